//! Where a run's player was on each tick.

use crate::replay::{Inputs, LandmarkKind, step_with_landmarks};
use crate::sim::{Run, Simulation};
use crate::value::Vec2;

/// Two runs are at the same place when they are no further apart than this.
pub(super) const NEAR_PIXELS: i32 = 24;

/// All that comparing needs of a run.
#[derive(Clone, Default)]
pub(crate) struct Track {
    /// By tick, from tick 0.
    pub positions: Vec<Vec2>,
    /// Each split's place and tick.
    pub splits: Vec<(Vec2, u32)>,
    pub death_ticks: Vec<u32>,
    pub is_finished: bool,
    /// Whether each split leads to another level, where the same positions are other places.
    pub is_series: bool,
}

impl Track {
    /// Plays inputs from a run at tick 0.
    pub fn trace<S: Simulation>(mut run: Run<S>, inputs: &Inputs<S::Action>) -> Self {
        let mut track = Self::default();
        let mut position = S::player(run.state()).unwrap_or_default();
        track.positions.push(position);
        for frame in inputs.frames_after(0) {
            if run.state().is_over() {
                break;
            }
            step_with_landmarks(&mut run, frame, |landmark| match landmark.kind {
                LandmarkKind::Split(place) => track.splits.push((place, landmark.tick)),
                LandmarkKind::Death => track.death_ticks.push(landmark.tick),
                LandmarkKind::Finish => {}
            });
            position = S::player(run.state()).unwrap_or(position);
            track.positions.push(position);
        }
        track.is_finished = run.state().finished();
        track.is_series = run.is_series();
        track
    }

    pub fn ticks(&self) -> u32 {
        self.positions.len() as u32 - 1
    }

    pub(super) fn at(&self, tick: u32) -> Vec2 {
        self.positions[tick as usize]
    }

    pub fn split_tick(&self, place: Vec2) -> Option<u32> {
        let (_, tick) = self.splits.iter().find(|(other, _)| *other == place)?;
        Some(*tick)
    }

    /// The same run at an even pace that makes it last `ticks`.
    pub fn paced(&self, ticks: u32) -> Self {
        let stretch = |tick| rescale(tick, self.ticks(), ticks);
        let position = |tick| self.at(rescale(tick, ticks, self.ticks()));
        let splits = self.splits.iter();
        Self {
            positions: (0..=ticks).map(position).collect(),
            splits: Vec::from_iter(splits.map(|&(place, tick)| (place, stretch(tick)))),
            death_ticks: self.death_ticks.iter().copied().map(stretch).collect(),
            ..*self
        }
    }
}

/// The tick that is as far through `to_length` as `tick` is through `from_length`.
pub(crate) fn rescale(tick: u32, from_length: u32, to_length: u32) -> u32 {
    let scaled = u64::from(tick) * u64::from(to_length) / u64::from(from_length.max(1));
    scaled.min(u32::MAX.into()) as u32
}

/// The square of a distance, which saturates.
pub(super) fn distance_squared(one: Vec2, other: Vec2) -> u64 {
    let across = u64::from(one.x.abs_diff(other.x)).pow(2);
    across.saturating_add(u64::from(one.y.abs_diff(other.y)).pow(2))
}

pub(super) fn is_near(one: Vec2, other: Vec2) -> bool {
    distance_squared(one, other) <= NEAR_PIXELS.pow(2) as u64
}
