//! Finding a faster way through some rows of a run.

use std::ops::Range;

use super::Search;
use super::explore::{Exploration, Goal};
use crate::replay::{Inputs, Track};
use crate::sim::{Guide, Run, Setup, Simulation};
use crate::value::{Rect, Vec2};

/// How near to the old rows' last place the new ones have to end.
const ARRIVAL_PIXELS: i32 = 4;
/// The later rows are given up on once they stray so far from where they went before.
const MAX_DRIFT_PIXELS: i32 = 48;
/// How many rounds to go on for after the last gain.
const PATIENCE_ROUNDS: u32 = 400;

/// New inputs for some rows, which are fewer than the old.
pub(crate) struct Improvement<A> {
    pub rows: Inputs<A>,
    /// Whether the rows after them still go as they did.
    pub keeps_rest: bool,
}

impl Search {
    /// Looks for a way that keeps the rest of the run working, and failing that for any.
    ///
    /// Each of the two searches gets the whole time limit.
    pub(crate) fn improve<S: Simulation>(
        &self,
        setup: &Setup<S>,
        inputs: &Inputs<S::Action>,
        rows: Range<u32>,
    ) -> Option<Improvement<S::Action>> {
        let mut start = Run::new(setup);
        let guide = S::guide(&start);
        let track = Track::trace(start.clone(), inputs);
        let rows = rows.start..rows.end.min(track.ticks());
        let known = inputs.rows(rows.clone());
        self.play(&mut start, &inputs.rows(0..rows.start))?;
        let mut end = start.clone();
        self.play(&mut end, &known)?;

        let target = S::player(end.state())?;
        let has_arrived =
            |run: &Run<S>| !end.state().finished() && is_within(ARRIVAL_PIXELS, target, run);
        let keeps_rest = |run: &Run<S>| {
            has_arrived(run) && self.goes_as_before(run.clone(), inputs, &track, rows.end)
        };
        // The same place is less far on if a key has been left behind.
        let distance = |run: &Run<S>| Some(guide.standing(run.state())?.distance);
        let max_distance = distance(&end).map(|distance| distance.saturating_add(2));
        let is_as_far_on = |run: &Run<S>| has_arrived(run) && distance(run) <= max_distance;

        let goals: [(Goal<S>, bool); 2] = [(&keeps_rest, true), (&is_as_far_on, false)];
        goals.into_iter().find_map(|(goal, keeps_rest)| {
            let search = || self.started().reach_sooner(&*guide, &start, &known, goal);
            let rows = self.on_threads(search)?;
            Some(Improvement { rows, keeps_rest })
        })
    }

    /// Whether the inputs from `first_row` on take `run` the way of `track`, and to its finish.
    fn goes_as_before<S: Simulation>(
        &self,
        mut run: Run<S>,
        inputs: &Inputs<S::Action>,
        track: &Track,
        first_row: u32,
    ) -> bool {
        let old_positions = &track.positions[first_row as usize + 1..];
        for (frame, &old_position) in inputs.frames_after(first_row).zip(old_positions) {
            if self.step(&mut run, frame).is_none() {
                return false;
            }
            if run.state().finished() {
                return true;
            }
            if !is_within(MAX_DRIFT_PIXELS, old_position, &run) {
                return false;
            }
        }
        !track.is_finished
    }

    /// Inputs that take `start` to a goal in fewer ticks than `known`.
    fn reach_sooner<S: Simulation>(
        &self,
        guide: &dyn Guide<S>,
        start: &Run<S>,
        known: &Inputs<S::Action>,
        goal: Goal<S>,
    ) -> Option<Inputs<S::Action>> {
        let mut exploration = Exploration::new(self, guide, start, 0);
        exploration.other_goal = Some(goal);
        exploration.add_known_run(start, known);
        let mut rounds_since_gain = 0;
        while rounds_since_gain < PATIENCE_ROUNDS && !self.is_stopped() {
            let best_before = exploration.best;
            if !exploration.run_round() {
                break;
            }
            rounds_since_gain += 1;
            if exploration.best != best_before {
                rounds_since_gain = 0;
            }
        }
        exploration.best?;
        Some(exploration.best_inputs()).filter(|found| found.ticks() < known.ticks())
    }
}

fn is_within<S: Simulation>(pixels: i32, place: Vec2, run: &Run<S>) -> bool {
    let area = Rect::at(place, Vec2::new(1, 1)).grown(pixels);
    S::player(run.state()).is_some_and(|position| area.contains(position))
}
