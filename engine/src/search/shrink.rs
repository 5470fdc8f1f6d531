//! Cutting a run down until removing any one piece of its input loses a condition.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Search;
use super::condition::{Condition, Met};
use super::inspector::Violation;
use crate::replay::{Inputs, frames_of};
use crate::sim::{Action, Frame, Run, Setup, Simulation};
use crate::wording::count;

/// How many holds' cuts are tried side by side. The first that works is taken, so this changes only the speed.
const HOLDS_AT_ONCE: usize = 4;

type Holds<A> = Vec<(u32, Frame<A>)>;

pub(crate) struct Shrunk<A> {
    pub inputs: Inputs<A>,
    pub violation: Option<Violation>,
    /// `false` if the search was stopped while more might still be cut.
    pub is_minimal: bool,
}

/// Starts so many ticks into a hold, and brings the player back to the same place.
#[derive(Clone, Copy)]
struct Detour {
    after_ticks: u32,
    ticks: u32,
}

/// A way to make the holds from some index on smaller.
#[derive(Clone, Copy)]
enum Cut<A> {
    Drop {
        holds: usize,
    },
    Shorten {
        ticks: u32,
    },
    Skip(Detour),
    /// Lets go of an action in so many holds.
    Release {
        action: A,
        holds: usize,
    },
    /// Lets go of all actions but one, such as two that cancel out.
    Isolate {
        action: A,
    },
    /// Makes a hold part of the next, or the next part of it.
    Merge {
        into_next: bool,
    },
}

impl<A: Action> Cut<A> {
    /// The boldest first.
    fn all(holds: &[(u32, Frame<A>)], detour: Option<Detour>) -> Vec<Self> {
        let (ticks, frame) = holds[0];
        let mut cuts = Vec::from_iter(detour.map(Self::Skip));
        cuts.push(Self::Drop { holds: 1 });
        for action in frame.actions() {
            cuts.extend((frame.actions().count() > 2).then_some(Self::Isolate { action }));
            let press = holds
                .iter()
                .take_while(|(_, frame)| frame.holds(action))
                .count();
            cuts.push(Self::Release {
                action,
                holds: press,
            });
            cuts.extend((press > 1).then_some(Self::Release { action, holds: 1 }));
        }
        cuts.extend(
            [true, false]
                .map(|into_next| Self::Merge { into_next })
                .into_iter()
                .filter(|_| holds.len() > 1),
        );
        cuts.extend(
            (0..u32::BITS)
                .rev()
                .map(|power| 1 << power)
                .filter(|&less| less < ticks)
                .map(|ticks| Self::Shorten { ticks }),
        );
        cuts
    }

    fn make(self, holds: &[(u32, Frame<A>)], at: usize) -> Holds<A> {
        let mut cut = holds.to_vec();
        match self {
            Self::Drop { holds: count } => drop(cut.drain(at..holds.len().min(at + count))),
            Self::Shorten { ticks } => cut[at].0 -= ticks,
            Self::Skip(Detour { after_ticks, ticks }) => {
                cut.truncate(at + 1);
                cut[at].0 = after_ticks;
                cut.extend(
                    Inputs::of_holds(holds[at..].iter().copied()).holds_after(after_ticks + ticks),
                );
            }
            Self::Release { action, holds } => cut[at..at + holds]
                .iter_mut()
                .for_each(|it| it.1 = it.1.without(action)),
            Self::Isolate { action } => {
                cut[at].1 = cut[at]
                    .1
                    .actions()
                    .filter(|&other| other != action)
                    .fold(cut[at].1, Frame::without);
            }
            Self::Merge { into_next: true } => cut[at].1 = cut[at + 1].1,
            Self::Merge { into_next: false } => cut[at + 1].1 = cut[at].1,
        }
        cut
    }
}

impl Search {
    /// Returns `None` if the run does not meet the condition to begin with.
    pub(crate) fn shrink<S: Simulation>(
        &self,
        setup: &Setup<S>,
        inputs: &Inputs<S::Action>,
        condition: Condition,
    ) -> Option<Shrunk<S::Action>> {
        let search = &self.started();
        let (start, holds) = (Run::new(setup), Vec::from_iter(inputs.holds()));
        let met = condition.first_met(&start, &holds)?;
        let condition = met
            .violation
            .as_ref()
            .map_or(condition, |it| Condition::Violation(Some(it.fault)));
        let mut shrinker = Shrinker {
            search,
            start,
            condition,
            inputs: inputs.clone(),
            met,
        };
        shrinker.inputs.truncate(shrinker.met.tick);
        self.on_threads(|| {
            // Every cut leaves fewer ticks, or else fewer holds or actions, so this ends.
            let mut has_cut = true;
            while has_cut && !search.is_stopped() {
                let longest = shrinker.inputs.holds().count().next_power_of_two().ilog2();
                let dropped = (1..longest)
                    .rev()
                    .filter(|power| shrinker.sweep(1 << power))
                    .count();
                has_cut = shrinker.sweep(1) || dropped > 0;
            }
        });
        Some(Shrunk {
            inputs: shrinker.inputs,
            violation: shrinker.met.violation,
            is_minimal: !search.is_stopped(),
        })
    }
}

struct Shrinker<'a, S: Simulation> {
    search: &'a Search,
    start: Run<S>,
    condition: Condition,
    /// They end on the tick that the condition is met.
    inputs: Inputs<S::Action>,
    met: Met,
}

impl<S: Simulation> Shrinker<'_, S> {
    /// Goes through the run once, dropping `stride` holds at a time, or with 1 trying every cut of every hold.
    /// Returns whether anything was cut.
    fn sweep(&mut self, stride: usize) -> bool {
        let (mut run, mut has_cut) = (self.start.clone(), false);
        while !self.search.is_stopped() {
            self.search
                .report(|| format!("down to {}", count(self.inputs.ticks(), "tick")));
            let rest: Holds<_> = self.inputs.holds_after(run.state().tick()).collect();
            let detours = if stride == 1 {
                detours(run.clone(), &rest)
            } else {
                Vec::new()
            };
            let cuts_at = |at| {
                let cuts = if stride == 1 {
                    Cut::all(&rest[at..], detours[at])
                } else {
                    vec![Cut::Drop { holds: stride }]
                };
                cuts.into_iter().map(move |cut| (at, cut))
            };
            let cuts: Vec<_> = (0..rest.len())
                .step_by(stride)
                .take(HOLDS_AT_ONCE)
                .flat_map(cuts_at)
                .collect();
            let working = cuts.into_par_iter().find_map_first(|(at, cut)| {
                let cut = cut.make(&rest, at);
                Some((at, self.condition.first_met(&run, &cut)?, cut))
            });
            let settled = working
                .as_ref()
                .map_or(stride * HOLDS_AT_ONCE, |(at, ..)| *at);
            if let Some((_, met, cut)) = working {
                self.inputs.truncate(run.state().tick());
                self.inputs = Inputs::of_holds(self.inputs.holds().chain(cut));
                self.inputs.truncate(met.tick);
                (self.met, has_cut) = (met, true);
            }
            // The last tick is never played here, since it may be the one that panics.
            let ticks: u32 = rest.iter().take(settled).map(|(ticks, _)| ticks).sum();
            if run.state().tick() + ticks >= self.inputs.ticks() {
                break;
            }
            self.inputs
                .frames_after(run.state().tick())
                .take(ticks as usize)
                .for_each(|frame| run.step(frame));
        }
        has_cut
    }
}

/// For each of the first holds, the longest detour that starts in it.
fn detours<S: Simulation>(
    mut run: Run<S>,
    holds: &[(u32, Frame<S::Action>)],
) -> Vec<Option<Detour>> {
    let (mut path, mut last_visits) = (Vec::new(), FxHashMap::default());
    // The last tick is not played, since it may be the one that panics.
    let mut frames = frames_of(holds.iter().copied()).peekable();
    while let Some(frame) = frames.next() {
        let player = S::player(run.state());
        last_visits.extend(player.map(|player| (player, path.len())));
        path.push(player);
        if frames.peek().is_some() {
            run.step(frame);
        }
    }
    let mut places = path.into_iter().enumerate();
    let longest_in = |&(ticks, _): &(u32, _)| {
        let starts = (0..ticks).zip(places.by_ref());
        let detours = starts.filter_map(|(after_ticks, (tick, player))| {
            Some(Detour {
                after_ticks,
                ticks: (last_visits[&player?] - tick) as u32,
            })
        });
        detours
            .filter(|detour| detour.ticks > 0)
            .max_by_key(|detour| detour.ticks)
    };
    holds.iter().take(HOLDS_AT_ONCE).map(longest_in).collect()
}
