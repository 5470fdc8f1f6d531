//! What playing a replay through has found: snapshots to seek from, and landmarks.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::Inputs;
use super::checks::{Check, Checker};
use super::landmark::{Landmark, step_and_spot};
use crate::codec;
use crate::sim::{Frame, Run, Simulation, State, TICKS_PER_SECOND};

/// The snapshots are a second apart, or two, four and so on once they would not fit.
const MIN_INTERVAL: u32 = TICKS_PER_SECOND;
const MAX_SNAPSHOTS: usize = 2048;

pub(super) struct Index<S: Simulation> {
    /// In order of tick, from tick 0, each with its size. An edited replay shares those before the edit.
    snapshots: Vec<(Arc<State<S>>, usize)>,
    interval: u32,
    bytes: usize,
    most_bytes: usize,
    pub landmarks: Vec<Landmark>,
    pub end: Option<End>,
}

#[derive(Clone, Copy)]
pub(super) struct End {
    pub tick: u32,
    pub first_bad_tick: Option<u32>,
}

impl<S: Simulation> Index<S> {
    pub fn new(start: &State<S>, ticks: u32, most_bytes: usize) -> Self {
        let fitting = (most_bytes / size_of_snapshot(start)).clamp(1, MAX_SNAPSHOTS) as u32;
        let interval = MIN_INTERVAL * (ticks / MIN_INTERVAL).div_ceil(fitting).next_power_of_two();
        let mut index = Self {
            snapshots: Vec::new(),
            interval,
            bytes: 0,
            most_bytes,
            landmarks: Vec::new(),
            end: None,
        };
        index.keep(start);
        index
    }

    /// The last snapshot that is not after a tick.
    pub fn nearest(&self, tick: u32) -> Arc<State<S>> {
        Arc::clone(
            &self.snapshots[self
                .snapshots
                .partition_point(|(state, _)| state.tick() <= tick)
                - 1]
            .0,
        )
    }

    /// Up to this tick, a seek has no more than the usual interval to make up.
    pub fn reach(&self) -> u32 {
        if self.end.is_some() {
            u32::MAX
        } else {
            self.nearest(u32::MAX).tick().saturating_add(self.interval)
        }
    }

    /// A copy that knows nothing of what came after a tick.
    pub fn until(&self, tick: u32) -> Self {
        let snapshots: Vec<_> = self
            .snapshots
            .iter()
            .take_while(|(state, _)| state.tick() <= tick)
            .cloned()
            .collect();
        let landmarks = self
            .landmarks
            .iter()
            .take_while(|landmark| landmark.tick <= tick)
            .copied()
            .collect();
        Self {
            bytes: snapshots.iter().map(|(_, bytes)| bytes).sum(),
            snapshots,
            landmarks,
            end: None,
            ..*self
        }
    }

    fn keep(&mut self, state: &State<S>) {
        let bytes = size_of_snapshot(state);
        self.snapshots.push((Arc::new(state.clone()), bytes));
        self.bytes += bytes;
        while self.snapshots.len() > MAX_SNAPSHOTS
            || (self.bytes > self.most_bytes && self.snapshots.len() > 1)
        {
            self.interval *= 2;
            self.snapshots
                .retain(|(state, _)| state.tick().is_multiple_of(self.interval));
            self.bytes = self.snapshots.iter().map(|(_, bytes)| bytes).sum();
        }
    }
}

fn size_of_snapshot<S: Simulation>(state: &State<S>) -> usize {
    state.footprint() + 2 * codec::encode_state(&state.globals).len()
}

/// A panic elsewhere leaves an index short, never wrong.
pub(super) fn lock<S: Simulation>(index: &Mutex<Index<S>>) -> MutexGuard<'_, Index<S>> {
    index.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Plays the tick after the last one that is indexed. It takes the lock only when there is something to add.
#[inline]
pub(super) fn extend<S: Simulation>(
    index: &Mutex<Index<S>>,
    run: &mut Run<S>,
    frame: Frame<S::Action>,
) {
    step_and_spot(run, frame, |landmark| lock(index).landmarks.push(landmark));
    if run.state().tick().is_multiple_of(MIN_INTERVAL) {
        let mut index = lock(index);
        if run.state().tick().is_multiple_of(index.interval) {
            index.keep(run.state());
        }
    }
}

/// Indexes the rest of the inputs. It stops as soon as nobody else holds the index.
pub(super) fn complete<S: Simulation>(
    index: &Weak<Mutex<Index<S>>>,
    mut run: Run<S>,
    inputs: &Inputs<S::Action>,
    checks: &[Check],
) {
    let Some(index) = index.upgrade() else { return };
    let mut checker = Checker::new(checks);
    checker.visit(run.state());
    for frame in inputs.frames_after(run.state().tick()) {
        if run.state().finished() || Arc::strong_count(&index) == 1 {
            break;
        }
        extend(&index, &mut run, frame);
        checker.visit(run.state());
    }
    // Whether the file was cut is not known here, so unchecked last ticks are let pass.
    checker.end(run.state().tick(), true);
    lock(&index).end = Some(End {
        tick: run.state().tick(),
        first_bad_tick: checker.first_bad_tick,
    });
}
