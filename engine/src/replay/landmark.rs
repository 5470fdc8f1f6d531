//! The moments of a run that are worth marking, and the way that its player went.

use crate::sim::{Finished, Frame, Run, Simulation, Split, State};
use crate::value::Vec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Landmark {
    pub tick: u32,
    pub kind: LandmarkKind,
}

/// Two runs have passed the same checkpoint if these are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum LandmarkKind {
    Death,
    Split(Vec2),
    Finish,
}

/// Plays one tick, and tells `note` what was worth marking in it.
#[inline]
pub(super) fn step_and_spot<S: Simulation>(
    run: &mut Run<S>,
    frame: Frame<S::Action>,
    mut note: impl FnMut(Landmark),
) {
    let deaths_before = deaths(run.state());
    run.step(frame);
    let (tick, events) = (run.state().tick(), run.events());
    let splits = events
        .read::<Split>()
        .map(|(_, split)| LandmarkKind::Split(split.at));
    let death = (deaths(run.state()) > deaths_before).then_some(LandmarkKind::Death);
    let finish = events.read::<Finished>().map(|_| LandmarkKind::Finish);
    splits
        .chain(death)
        .chain(finish)
        .for_each(|kind| note(Landmark { tick, kind }));
}

#[inline]
fn deaths<S: Simulation>(state: &State<S>) -> u32 {
    S::COUNTERS
        .iter()
        .find(|(name, _)| *name == S::DEATH_COUNTER)
        .map_or(0, |(_, count)| count(state))
}

/// Where the player went, and where it died.
#[derive(Clone, Default)]
#[doc(hidden)]
pub struct Route {
    /// Standing still adds none.
    pub points: Vec<Vec2>,
    pub deaths: Vec<Vec2>,
    pub is_finished: bool,
}

impl Route {
    pub fn trace<S: Simulation>(
        mut run: Run<S>,
        frames: impl Iterator<Item = Frame<S::Action>>,
    ) -> Self {
        let mut route = Self {
            points: Vec::from_iter(S::player(run.state())),
            ..Self::default()
        };
        for frame in frames {
            if run.state().finished() {
                break;
            }
            let mut has_died = false;
            step_and_spot(&mut run, frame, |landmark| {
                has_died |= landmark.kind == LandmarkKind::Death
            });
            let player = S::player(run.state());
            route.deaths.extend(player.filter(|_| has_died));
            route
                .points
                .extend(player.filter(|player| route.points.last() != Some(player)));
        }
        Self {
            is_finished: run.state().finished(),
            ..route
        }
    }
}
