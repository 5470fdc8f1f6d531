//! The small edits that shrinking tries on a run's holds.

use rustc_hash::FxHashMap;

use super::Search;
use crate::replay::{Inputs, frames_of};
use crate::sim::{Action, Frame, Run, Simulation};

/// A number of ticks, and the frame that is held for them.
pub(super) type Hold<A> = (u32, Frame<A>);

/// A stretch of a run that brings the player back to where it began.
#[derive(Clone, Copy)]
pub(super) struct Detour {
    /// How far into its first hold the detour starts.
    offset_ticks: u32,
    ticks: u32,
}

/// A way to make a run simpler, starting at one of its holds.
#[derive(Clone, Copy)]
pub(super) enum Cut<A> {
    /// Removes this many holds.
    Remove { count: usize },
    /// Takes this many ticks off the hold.
    Shorten { ticks: u32 },
    /// Removes a detour that starts in the hold.
    Skip(Detour),
    /// Lets go of an action in this many holds.
    Release {
        player: usize,
        action: A,
        count: usize,
    },
    /// Lets go of all of a player's actions but one, which also removes two that cancel out.
    Isolate { player: usize, action: A },
    /// Gives the hold the frame of the next.
    MergeIntoNext,
    /// Gives the next hold the frame of this one.
    AbsorbNext,
}

impl<A: Action> Cut<A> {
    /// Every cut that starts at the first of `holds`, the boldest first.
    pub fn all(holds: &[Hold<A>], detour: Option<Detour>) -> Vec<Self> {
        let (hold_ticks, frame) = holds[0];
        let mut cuts = Vec::new();
        if let Some(detour) = detour {
            cuts.push(Self::Skip(detour));
        }
        cuts.push(Self::Remove { count: 1 });
        for player in 0..frame.player_count() {
            let input = frame.player(player);
            for action in input.actions() {
                if input.actions().count() > 2 {
                    cuts.push(Self::Isolate { player, action });
                }
                let is_held = |(_, frame): &&Hold<A>| frame.player(player).holds(action);
                let count = holds.iter().take_while(is_held).count();
                let release = |count| Self::Release {
                    player,
                    action,
                    count,
                };
                cuts.push(release(count));
                if count > 1 {
                    cuts.push(release(1));
                }
            }
        }
        if holds.len() > 1 {
            cuts.push(Self::MergeIntoNext);
            cuts.push(Self::AbsorbNext);
        }
        for power in (0..u32::BITS).rev() {
            let ticks = 1 << power;
            if ticks < hold_ticks {
                cuts.push(Self::Shorten { ticks });
            }
        }
        cuts
    }

    /// A copy of `original` with this cut made at the hold `index`.
    pub fn apply(self, original: &[Hold<A>], index: usize) -> Vec<Hold<A>> {
        let (hold_ticks, frame) = original[index];
        let mut holds = original.to_vec();
        match self {
            Self::Remove { count } => {
                holds.drain(index..original.len().min(index + count));
            }
            Self::Shorten { ticks } => holds[index] = (hold_ticks - ticks, frame),
            Self::Skip(detour) => {
                let rest = Inputs::from_holds(original[index..].iter().copied());
                holds.truncate(index);
                holds.push((detour.offset_ticks, frame));
                holds.extend(rest.holds_after(detour.offset_ticks + detour.ticks));
            }
            Self::Release {
                player,
                action,
                count,
            } => {
                for (_, frame) in &mut holds[index..index + count] {
                    *frame = frame.map_player(player, |input| input.without(action));
                }
            }
            Self::Isolate { player, action } => {
                let input = frame.player(player);
                let others = input.actions().filter(|&other| other != action);
                let isolated = others.fold(input, Frame::without);
                holds[index] = (hold_ticks, frame.with_player(player, isolated));
            }
            Self::MergeIntoNext => {
                let (_, next_frame) = original[index + 1];
                holds[index] = (hold_ticks, next_frame);
            }
            Self::AbsorbNext => {
                let (next_ticks, _) = original[index + 1];
                holds[index + 1] = (next_ticks, frame);
            }
        }
        holds
    }
}

/// For each of the first `count` holds that follow `run`, the longest detour that starts in it.
///
/// Returns `None` if the search is stopped first.
pub(super) fn longest_detours<S: Simulation>(
    search: &Search,
    mut run: Run<S>,
    holds: &[Hold<S::Action>],
    count: usize,
) -> Option<Vec<Option<Detour>>> {
    let mut path = Vec::new();
    let mut last_visit_ticks = FxHashMap::default();
    let mut frames = frames_of(holds.iter().copied()).peekable();
    while let Some(frame) = frames.next() {
        let player = S::player(run.state());
        if let Some(position) = player {
            last_visit_ticks.insert(position, path.len());
        }
        path.push(player);
        // The last tick is not played, since it may be the one that panics.
        if frames.peek().is_some() {
            search.step(&mut run, frame)?;
        }
    }

    let mut detours = Vec::new();
    let mut hold_start_tick = 0;
    for &(hold_ticks, _) in holds.iter().take(count) {
        let mut longest: Option<Detour> = None;
        for offset_ticks in 0..hold_ticks {
            let tick = hold_start_tick + offset_ticks as usize;
            let Some(position) = path[tick] else {
                continue;
            };
            let ticks = (last_visit_ticks[&position] - tick) as u32;
            if ticks > 0 && longest.is_none_or(|longest| ticks >= longest.ticks) {
                longest = Some(Detour {
                    offset_ticks,
                    ticks,
                });
            }
        }
        detours.push(longest);
        hold_start_tick += hold_ticks as usize;
    }
    Some(detours)
}
