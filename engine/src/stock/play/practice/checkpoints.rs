//! The checkpoints that practice can start from.
//!
//! A start is the state of a real run as it passed there, with its keys, doors and enemies.

use crate::replay::{LandmarkKind, Playback};
use crate::sim::Simulation;
use crate::value::Vec2;

pub(super) struct Checkpoint<'a, S: Simulation> {
    pub place: Vec2,
    run: &'a Playback<S>,
    tick: u32,
}

impl<S: Simulation> Checkpoint<'_, S> {
    /// The run, at the checkpoint.
    pub fn playback(&self) -> Playback<S> {
        let mut playback = self.run.clone();
        playback.seek(self.tick);
        playback
    }
}

/// The checkpoints of one run, in order.
pub(super) fn checkpoints_of<S: Simulation>(run: &Playback<S>) -> Vec<Checkpoint<'_, S>> {
    let mut checkpoints = Vec::new();
    for landmark in run.landmarks(<[_]>::to_vec) {
        if let LandmarkKind::Split(place) = landmark.kind {
            let tick = landmark.tick;
            checkpoints.push(Checkpoint { place, run, tick });
        }
    }
    checkpoints
}

/// Each checkpoint that any of the runs passed, in the order of the route, from the first that did.
pub(super) fn merged<'a, S: Simulation>(
    runs: impl Iterator<Item = &'a Playback<S>>,
) -> Vec<Checkpoint<'a, S>> {
    let mut all: Vec<Checkpoint<S>> = Vec::new();
    for run in runs {
        let mut next_index = 0;
        for checkpoint in checkpoints_of(run) {
            match all.iter().position(|known| known.place == checkpoint.place) {
                Some(index) => next_index = index,
                None => all.insert(next_index, checkpoint),
            }
            next_index += 1;
        }
    }
    all
}
