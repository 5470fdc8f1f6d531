//! Cutting a run down until removing any one piece of its input loses a condition.

use rayon::prelude::*;

use super::Search;
use super::checked_run::Violation;
use super::condition::{Condition, Met};
use super::cut::{Cut, Hold, longest_detours};
use crate::replay::Inputs;
use crate::sim::{Run, Setup, Simulation, State};
use crate::wording::count;

/// At how many holds cuts are tried in parallel. The first cut that works is taken, so this
/// changes only the speed.
const HOLDS_PER_BATCH: usize = 4;

pub(crate) struct Shrunk<A> {
    pub inputs: Inputs<A>,
    /// The violation on the last tick, if the condition asks for one.
    pub violation: Option<Violation>,
    /// `false` if the search was stopped while more might still be cut.
    pub is_minimal: bool,
}

impl Search {
    /// Cuts `inputs` down to the fewest that still lead to a state that `keep` is true of.
    ///
    /// Returns `None` if they lead to none, or if the time is up before they are seen to.
    ///
    /// ```
    /// # use reprise_engine::example::{Action, Walk};
    /// use reprise_engine::sim::{Frame, Setup};
    /// use reprise_engine::{replay::Inputs, search::Search};
    ///
    /// let mut inputs = Inputs::default();
    /// inputs.push(20, Frame::from_iter([Action::Left]))?;
    /// inputs.push(90, Frame::from_iter([Action::Right, Action::Jump]))?;
    /// let setup = Setup::<Walk>::new(100);
    /// let shrunk = Search::default().shrink(&setup, &inputs, |state| state.globals >= 5);
    /// assert!(shrunk.unwrap().holds().eq([(5, Frame::from_iter([Action::Right]))]));
    /// # Ok::<(), reprise_engine::Error>(())
    /// ```
    pub fn shrink<S: Simulation>(
        &self,
        setup: &Setup<S>,
        inputs: &Inputs<S::Action>,
        keep: impl Fn(&State<S>) -> bool + Send + Sync,
    ) -> Option<Inputs<S::Action>> {
        Some(self.shrink_to(setup, inputs, Condition::of(keep))?.inputs)
    }

    /// Like [`shrink`](Self::shrink), for any condition, and says more of the result.
    pub(crate) fn shrink_to<S: Simulation>(
        &self,
        setup: &Setup<S>,
        inputs: &Inputs<S::Action>,
        mut condition: Condition<S>,
    ) -> Option<Shrunk<S::Action>> {
        let search = &self.started();
        let start = Run::new(setup);
        let holds: Vec<_> = inputs.holds().collect();
        let met = condition.first_met(&search.wrapping_up(), &start, &holds)?;
        if let Some(violation) = &met.violation {
            condition = Condition::Violation(Some(violation.fault));
        }
        let mut inputs = inputs.clone();
        inputs.truncate(met.tick);

        let mut shrinker = Shrinker {
            search,
            start,
            condition,
            inputs,
            met,
        };
        self.on_threads(|| shrinker.run());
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
    condition: Condition<'a, S>,
    /// The simplest inputs so far. They end on the tick that the condition is met.
    inputs: Inputs<S::Action>,
    met: Met,
}

/// A cut after which the run still meets the condition.
struct WorkingCut<A> {
    /// How many holds come before the cut.
    index: usize,
    /// The holds, with the cut made.
    holds: Vec<Hold<A>>,
    met: Met,
}

impl<S: Simulation> Shrinker<'_, S> {
    /// Makes passes, from coarse to fine, until none cuts anything.
    ///
    /// This ends because every cut leaves fewer ticks, or else fewer holds or actions.
    fn run(&mut self) {
        let mut has_cut = true;
        while has_cut && !self.search.is_stopped() {
            has_cut = false;
            let powers = self.inputs.holds().count().next_power_of_two().ilog2();
            for power in (1..powers).rev() {
                has_cut |= self.pass(1 << power);
            }
            has_cut |= self.pass(1);
        }
    }

    /// Goes through the run once, and returns whether anything was cut.
    ///
    /// It tries to remove `stride` holds at a time, or with a stride of 1, every cut of every hold.
    fn pass(&mut self, stride: usize) -> bool {
        let mut run = self.start.clone();
        let mut has_cut = false;
        while !self.search.is_stopped() {
            self.search
                .report(|| format!("down to {}", count(self.inputs.ticks(), "tick")));
            let tick = run.state().tick();
            let rest: Vec<_> = self.inputs.holds_after(tick).collect();

            let mut settled_holds = stride * HOLDS_PER_BATCH;
            if let Some(cut) = self.first_working_cut(&run, &rest, stride) {
                settled_holds = cut.index;
                self.inputs.truncate(tick);
                self.inputs = Inputs::from_holds(self.inputs.holds().chain(cut.holds));
                self.inputs.truncate(cut.met.tick);
                self.met = cut.met;
                has_cut = true;
            }

            let settled = rest.iter().take(settled_holds);
            let settled_ticks: u32 = settled.map(|(ticks, _)| ticks).sum();
            // The last tick is never played here, since it may be the one that panics.
            if tick + settled_ticks >= self.inputs.ticks() {
                break;
            }
            for frame in self.inputs.frames_after(tick).take(settled_ticks as usize) {
                if self.search.step(&mut run, frame).is_none() {
                    break;
                }
            }
        }
        has_cut
    }

    /// Tries one batch of cuts on the `holds` that follow `run`.
    fn first_working_cut(
        &self,
        run: &Run<S>,
        holds: &[Hold<S::Action>],
        stride: usize,
    ) -> Option<WorkingCut<S::Action>> {
        let mut cuts = Vec::new();
        if stride == 1 {
            let detours = longest_detours(self.search, run.clone(), holds, HOLDS_PER_BATCH)?;
            for (index, detour) in detours.into_iter().enumerate() {
                for cut in Cut::all(&holds[index..], detour) {
                    cuts.push((index, cut));
                }
            }
        } else {
            for index in (0..holds.len()).step_by(stride).take(HOLDS_PER_BATCH) {
                cuts.push((index, Cut::Remove { count: stride }));
            }
        }
        cuts.into_par_iter().find_map_first(|(index, cut)| {
            let holds = cut.apply(holds, index);
            let met = self.condition.first_met(self.search, run, &holds)?;
            Some(WorkingCut { index, holds, met })
        })
    }
}
