//! The seek index of a replay: snapshots to seek from, and landmarks.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::Inputs;
use super::checks::{Check, Checker};
use super::landmark::{Landmark, step_with_landmarks};
use crate::codec;
use crate::jobs::Step;
use crate::sim::{Frame, Run, Simulation, State, TICKS_PER_SECOND};

/// Snapshots start a second apart. The interval doubles whenever they would not fit.
const MIN_INTERVAL_TICKS: u32 = TICKS_PER_SECOND;
const MAX_SNAPSHOTS: usize = 2048;
/// How many ticks the indexer plays in one step. In a web page, a frame may have to wait for these.
const TICKS_PER_STEP: usize = 256;

/// What has been found so far by playing a replay from its start.
pub(super) struct Index<S: Simulation> {
    /// In order of tick, starting at tick 0.
    snapshots: Vec<Snapshot<S>>,
    interval_ticks: u32,
    used_bytes: usize,
    max_bytes: usize,
    pub landmarks: Vec<Landmark>,
    /// `None` until the whole replay is indexed.
    pub end: Option<End>,
}

struct Snapshot<S: Simulation> {
    /// An edited replay shares the states from before the edit with the original.
    state: Arc<State<S>>,
    bytes: usize,
}

/// How the indexed run ended.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub tick: u32,
    pub first_bad_tick: Option<u32>,
}

impl<S: Simulation> Index<S> {
    /// An index that holds only `start`, with an interval that suits a replay of `ticks`.
    pub fn new(start: &State<S>, ticks: u32, max_bytes: usize) -> Self {
        let capacity = (max_bytes / snapshot_bytes(start)).clamp(1, MAX_SNAPSHOTS) as u32;
        let wanted = ticks / MIN_INTERVAL_TICKS;
        let spacing = wanted.div_ceil(capacity).next_power_of_two();
        let mut index = Self::empty(MIN_INTERVAL_TICKS * spacing, max_bytes);
        index.add_snapshot(start);
        index
    }

    fn empty(interval_ticks: u32, max_bytes: usize) -> Self {
        Self {
            snapshots: Vec::new(),
            interval_ticks,
            used_bytes: 0,
            max_bytes,
            landmarks: Vec::new(),
            end: None,
        }
    }

    /// The last snapshot at or before `tick`.
    pub fn snapshot_before(&self, tick: u32) -> Arc<State<S>> {
        let last = self.count_snapshots_until(tick) - 1;
        Arc::clone(&self.snapshots[last].state)
    }

    /// The last tick that a seek can reach by playing at most one interval.
    pub fn indexed_until(&self) -> u32 {
        if self.end.is_some() {
            return u32::MAX;
        }
        let last_tick = self.snapshot_before(u32::MAX).tick();
        last_tick.saturating_add(self.interval_ticks)
    }

    /// A copy without anything that came after `tick`.
    pub fn truncated(&self, tick: u32) -> Self {
        let mut copy = Self::empty(self.interval_ticks, self.max_bytes);
        for snapshot in &self.snapshots[..self.count_snapshots_until(tick)] {
            copy.snapshots.push(Snapshot {
                state: Arc::clone(&snapshot.state),
                bytes: snapshot.bytes,
            });
            copy.used_bytes += snapshot.bytes;
        }
        let landmarks = self.landmarks.iter().copied();
        copy.landmarks = landmarks
            .take_while(|landmark| landmark.tick <= tick)
            .collect();
        copy
    }

    fn count_snapshots_until(&self, tick: u32) -> usize {
        self.snapshots
            .partition_point(|snapshot| snapshot.state.tick() <= tick)
    }

    /// Adds a snapshot, then drops every other one until they fit.
    fn add_snapshot(&mut self, state: &State<S>) {
        let bytes = snapshot_bytes(state);
        let state = Arc::new(state.clone());
        self.snapshots.push(Snapshot { state, bytes });
        self.used_bytes += bytes;
        while self.is_over_budget() {
            self.interval_ticks *= 2;
            self.snapshots
                .retain(|snapshot| snapshot.state.tick().is_multiple_of(self.interval_ticks));
            self.used_bytes = self.snapshots.iter().map(|snapshot| snapshot.bytes).sum();
        }
    }

    /// The snapshot of tick 0 is always allowed, however large it is.
    fn is_over_budget(&self) -> bool {
        let count = self.snapshots.len();
        count > MAX_SNAPSHOTS || (self.used_bytes > self.max_bytes && count > 1)
    }
}

/// An estimate of the memory that a copy of the state takes.
fn snapshot_bytes<S: Simulation>(state: &State<S>) -> usize {
    state.estimated_bytes() + 2 * codec::encode_state(&state.globals).len()
}

/// Ignores poisoning, because a panic elsewhere can leave an index incomplete but never wrong.
pub(super) fn lock<S: Simulation>(index: &Mutex<Index<S>>) -> MutexGuard<'_, Index<S>> {
    index.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Plays and indexes the tick after the last indexed one. Most ticks do not need the lock.
#[inline]
pub(super) fn index_tick<S: Simulation>(
    index: &Mutex<Index<S>>,
    run: &mut Run<S>,
    frame: Frame<S::Action>,
) {
    step_with_landmarks(run, frame, |landmark| lock(index).landmarks.push(landmark));
    let tick = run.state().tick();
    if tick.is_multiple_of(MIN_INTERVAL_TICKS) {
        let mut index = lock(index);
        if tick.is_multiple_of(index.interval_ticks) {
            index.add_snapshot(run.state());
        }
    }
}

/// The job that indexes inputs from a run's tick on. It ends early once nobody holds the index.
pub(super) struct Indexer<S: Simulation> {
    index: Weak<Mutex<Index<S>>>,
    run: Run<S>,
    inputs: Arc<Inputs<S::Action>>,
    checker: Checker<Vec<Check>>,
}

impl<S: Simulation> Indexer<S> {
    pub fn new(
        index: &Arc<Mutex<Index<S>>>,
        run: Run<S>,
        inputs: Arc<Inputs<S::Action>>,
        checks: Vec<Check>,
    ) -> Self {
        let mut checker = Checker::new(checks);
        checker.visit(run.state());
        Self {
            index: Arc::downgrade(index),
            run,
            inputs,
            checker,
        }
    }

    pub fn step(&mut self) -> Step {
        let Some(index) = self.index.upgrade() else {
            return Step::Done;
        };
        let frames = self.inputs.frames_after(self.run.state().tick());
        for (count, frame) in frames.enumerate() {
            let is_abandoned = Arc::strong_count(&index) == 1;
            if self.run.state().is_over() || is_abandoned {
                break;
            }
            if count == TICKS_PER_STEP {
                return Step::Now;
            }
            index_tick(&index, &mut self.run, frame);
            self.checker.visit(self.run.state());
        }
        let tick = self.run.state().tick();
        // The file may have been truncated, so ticks after the last checksum are allowed.
        self.checker.finish(tick, true);
        lock(&index).end = Some(End {
            tick,
            first_bad_tick: self.checker.first_bad_tick,
        });
        Step::Done
    }
}
