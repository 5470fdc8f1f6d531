//! A run's deaths, splits and finish, and the path that its player took.

use crate::sim::{Finished, Frame, Run, Simulation, State};
use crate::value::Vec2;

/// An event that is marked on a run's timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Landmark {
    pub tick: u32,
    pub kind: LandmarkKind,
}

/// What happened at a landmark. Equal splits in two runs are the same checkpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum LandmarkKind {
    Death,
    Split(Vec2),
    Finish,
}

/// Plays one tick, and calls `on_landmark` for each landmark in it.
#[inline]
#[doc(hidden)]
pub fn step_with_landmarks<S: Simulation>(
    run: &mut Run<S>,
    frame: Frame<S::Action>,
    mut on_landmark: impl FnMut(Landmark),
) {
    let deaths_before = count_deaths(run.state());
    run.step(frame);
    let tick = run.state().tick();
    let mut report = |kind| on_landmark(Landmark { tick, kind });
    for place in run.splits() {
        report(LandmarkKind::Split(place));
    }
    if count_deaths(run.state()) > deaths_before {
        report(LandmarkKind::Death);
    }
    for _ in run.events().read::<Finished>() {
        report(LandmarkKind::Finish);
    }
}

/// The value of the game's death counter, or 0 if it has none.
#[inline]
fn count_deaths<S: Simulation>(state: &State<S>) -> u32 {
    for (name, count) in S::COUNTERS {
        if *name == S::DEATH_COUNTER {
            return count(state);
        }
    }
    0
}

/// Where the player went, and where it died.
#[derive(Clone, Default)]
#[doc(hidden)]
pub struct Route {
    /// The player's positions in order. Standing still adds no point.
    pub points: Vec<Vec2>,
    pub deaths: Vec<Vec2>,
    pub is_finished: bool,
}

impl Route {
    /// Plays `frames` from the run's current tick, and follows the player through that level.
    pub fn trace<S: Simulation>(
        mut run: Run<S>,
        frames: impl Iterator<Item = Frame<S::Action>>,
    ) -> Self {
        let mut route = Self::default();
        if let Some(start) = S::player(run.state()) {
            route.points.push(start);
        }
        let level_index = run.state().level_index();
        for frame in frames {
            if run.state().is_over() {
                break;
            }
            let deaths_before = count_deaths(run.state());
            run.step(frame);
            if run.state().level_index() != level_index {
                route.is_finished = true;
                return route;
            }
            let Some(position) = S::player(run.state()) else {
                continue;
            };
            if count_deaths(run.state()) > deaths_before {
                route.deaths.push(position);
            }
            if route.points.last() != Some(&position) {
                route.points.push(position);
            }
        }
        route.is_finished = run.state().finished();
        route
    }
}
