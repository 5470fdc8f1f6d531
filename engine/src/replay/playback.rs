//! Playing a replay, with seeking, editing and recording on from any tick.

use std::sync::{Arc, Mutex};

use super::checks::Check;
use super::index::{self, Index, Indexer, lock};
use super::{Inputs, Landmark, LandmarkKind, Replay, Route, Track};
use crate::jobs::Job;
use crate::profile;
use crate::sim::{Frame, Run, Setup, Simulation, TICKS_PER_SECOND};

/// The memory budget for the snapshots of one playback.
const MAX_SNAPSHOT_BYTES: usize = 48 << 20;
/// How many ticks a seek can simulate without delaying a frame.
const MAX_CATCH_UP_TICKS: u32 = 60 * TICKS_PER_SECOND;

/// A replay that is being played, and can jump to any tick.
///
/// A background job plays ahead and keeps up to 48 MiB of snapshots, so that a seek has only a few
/// ticks to simulate.
///
/// ```
/// # use reprise_engine::example::{Action, Walk};
/// use reprise_engine::replay::{self, Inputs, Playback, Replay};
/// use reprise_engine::sim::{Frame, Setup};
///
/// let setup = Setup::<Walk>::new(replay::level::<Walk>("meadow")?);
/// let mut inputs = Inputs::default();
/// inputs.push(90, Frame::from_iter([Action::Right]))?;
/// let mut playback = Playback::new(Replay::new("meadow", &setup, inputs), &setup);
///
/// playback.seek(300);
/// assert_eq!(playback.run().state().tick(), 90);
/// assert!(!playback.step());
///
/// playback.seek(20);
/// assert!(playback.step());
/// assert_eq!(playback.run().state().tick(), 21);
/// # Ok::<(), reprise_engine::Error>(())
/// ```
pub struct Playback<S: Simulation> {
    inputs: Arc<Inputs<S::Action>>,
    run: Run<S>,
    index: Arc<Mutex<Index<S>>>,
    /// The expected last tick, for use until the index is complete.
    estimated_ticks: u32,
}

impl<S: Simulation> Playback<S> {
    /// Starts at tick 0.
    ///
    /// # Panics
    ///
    /// Panics if the job's thread cannot be started.
    pub fn new(replay: Replay<S>, setup: &Setup<S>) -> Self {
        Self::with_shared_budget(replay, setup, 1)
    }

    /// Like [`new`](Self::new), with one of `shares` equal parts of the memory budget.
    pub(crate) fn with_shared_budget(replay: Replay<S>, setup: &Setup<S>, shares: usize) -> Self {
        let max_bytes = MAX_SNAPSHOT_BYTES / shares.max(1);
        let playback = Self::unindexed(replay.inputs, setup, max_bytes);
        playback.spawn_indexer(playback.run.clone(), replay.checks);
        playback
    }

    /// Plays inputs that have no checksums.
    pub(crate) fn of_inputs(inputs: Inputs<S::Action>, setup: &Setup<S>) -> Self {
        let playback = Self::unindexed(inputs, setup, MAX_SNAPSHOT_BYTES);
        playback.spawn_indexer(playback.run.clone(), Vec::new());
        playback
    }

    /// A playback with no frames yet, for [`record`](Self::record) to add to.
    pub(crate) fn empty(setup: &Setup<S>) -> Self {
        Self::unindexed(Inputs::default(), setup, MAX_SNAPSHOT_BYTES)
    }

    fn unindexed(inputs: Inputs<S::Action>, setup: &Setup<S>, max_bytes: usize) -> Self {
        let run = Run::new(setup);
        let index = Index::new(run.state(), inputs.ticks(), max_bytes);
        Self {
            estimated_ticks: inputs.ticks(),
            inputs: Arc::new(inputs),
            run,
            index: Arc::new(Mutex::new(index)),
        }
    }

    /// The run at the current tick.
    pub fn run(&self) -> &Run<S> {
        &self.run
    }

    /// Plays one tick, with its events. At the end, it leaves no events and returns `false`.
    pub fn step(&mut self) -> bool {
        self.run.clear_events();
        self.inputs.play_next(&mut self.run)
    }

    /// Goes to a tick, or to the end if that comes first.
    ///
    /// A seek leaves no events, so subscribers do not react to the ticks that it passes.
    pub fn seek(&mut self, tick: u32) {
        let snapshot = lock(&self.index).snapshot_before(tick);
        let is_on_the_way = (snapshot.tick()..=tick).contains(&self.tick());
        if !is_on_the_way {
            self.run.restore(&snapshot);
        }
        let frames = self.inputs.frames_after(self.tick());
        let mut batch = self.run.batch();
        for frame in frames {
            if batch.tick() >= tick || batch.is_over() {
                break;
            }
            batch.step(&frame);
        }
        drop(batch);
        self.run.clear_events();
    }

    /// Whether the background job has reached the end, so that every seek is quick.
    pub fn is_indexed(&self) -> bool {
        lock(&self.index).end.is_some()
    }

    /// Drops the last step's events, for a view that goes on while the run stands still.
    pub(crate) fn stand_still(&mut self) {
        self.run.clear_events();
    }

    pub(crate) fn tick(&self) -> u32 {
        self.run.state().tick()
    }

    #[doc(hidden)]
    pub fn inputs(&self) -> &Inputs<S::Action> {
        &self.inputs
    }

    /// The last tick that a seek can reach without delaying a frame.
    pub(crate) fn seekable_until(&self) -> u32 {
        let indexed_until = lock(&self.index).indexed_until();
        indexed_until.saturating_add(MAX_CATCH_UP_TICKS)
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.run.state().is_over() || self.tick() == self.inputs.ticks()
    }

    /// The run's last tick, which is an estimate until the index is complete.
    pub(crate) fn length(&self) -> u32 {
        let last_tick = match lock(&self.index).end {
            Some(end) => end.tick,
            None => self.estimated_ticks,
        };
        last_tick.max(self.tick())
    }

    /// Where the run first fails its checksums. This is `None` until the index is complete.
    pub(crate) fn first_bad_tick(&self) -> Option<u32> {
        lock(&self.index).end?.first_bad_tick
    }

    /// Calls `read` with the landmarks that are known so far, in order of tick.
    #[doc(hidden)]
    pub fn landmarks<T>(&self, read: impl FnOnce(&[Landmark]) -> T) -> T {
        read(&lock(&self.index).landmarks)
    }

    /// The tick on which the run finishes, if it does and the index has got there.
    pub(crate) fn finish_tick(&self) -> Option<u32> {
        let last = self.landmarks(|landmarks| landmarks.last().copied())?;
        (last.kind == LandmarkKind::Finish).then_some(last.tick)
    }

    /// Where the player goes in the next `ticks`.
    pub(crate) fn route(&self, ticks: u32) -> Route {
        let frames = self.inputs.frames_after(self.tick()).take(ticks as usize);
        Route::trace(self.run.clone(), frames)
    }

    /// Plays the whole run afresh, and notes where the player is on each tick.
    pub(crate) fn track(&self) -> Track {
        let mut start = self.run.clone();
        start.restore(&lock(&self.index).snapshot_before(0));
        Track::trace(start, &self.inputs)
    }

    /// Replaces the inputs, and goes to the last snapshot before the first frame that differs.
    pub(crate) fn edit(&mut self, inputs: Inputs<S::Action>) {
        let ticks_after_finish = self.inputs.ticks() - self.length();
        let start = self.fork_index(self.inputs.common_prefix_ticks(&inputs));
        self.estimated_ticks = inputs.ticks().saturating_sub(ticks_after_finish);
        self.inputs = Arc::new(inputs);
        self.run.restore(start.state());
        self.spawn_indexer(start, Vec::new());
    }

    /// A copy that ends at the current tick, for [`record`](Self::record) to add to.
    pub(crate) fn branch(&self) -> Self {
        let tick = self.tick();
        let mut branch = self.clone();
        let mut run = branch.fork_index(tick);
        Arc::make_mut(&mut branch.inputs).truncate(tick);
        for frame in branch.inputs.frames_after(run.state().tick()) {
            index::index_tick(&branch.index, &mut run, frame);
        }
        branch.estimated_ticks = tick;
        branch
    }

    /// Plays a new frame, which replaces all frames after the current tick.
    ///
    /// No indexer may be running, so start from [`empty`](Self::empty) or [`branch`](Self::branch).
    pub(crate) fn record(&mut self, frame: Frame<S::Action>) {
        if self.run.state().is_over() {
            self.run.clear_events();
            return;
        }
        let tick = self.tick();
        if tick < self.inputs.ticks() {
            let truncated = lock(&self.index).truncated(tick);
            self.index = Arc::new(Mutex::new(truncated));
            Arc::make_mut(&mut self.inputs).truncate(tick);
        }
        match Arc::make_mut(&mut self.inputs).push(1, frame) {
            Ok(()) => index::index_tick(&self.index, &mut self.run, frame),
            // Past the limit on a replay's length, the run stands still.
            Err(_) => self.run.clear_events(),
        }
        self.estimated_ticks = self.tick();
    }

    /// Replaces the index with an unshared copy that ends at the last snapshot up to `tick`.
    ///
    /// Returns a run at that snapshot, from which to index the rest.
    fn fork_index(&mut self, tick: u32) -> Run<S> {
        let mut run = self.run.clone();
        let shared = Arc::clone(&self.index);
        let shared = lock(&shared);
        run.restore(&shared.snapshot_before(tick));
        self.index = Arc::new(Mutex::new(shared.truncated(run.state().tick())));
        run
    }

    /// Starts the job that indexes the inputs from the tick of `run` on.
    fn spawn_indexer(&self, run: Run<S>, checks: Vec<Check>) {
        let mut indexer = Indexer::new(&self.index, run, Arc::clone(&self.inputs), checks);
        let step = move || profile::scoped("index", || indexer.step());
        Job::start("indexer", Box::new(step));
    }
}

/// The copy shares the inputs and the snapshots.
impl<S: Simulation> Clone for Playback<S> {
    fn clone(&self) -> Self {
        Self {
            inputs: Arc::clone(&self.inputs),
            run: self.run.clone(),
            index: Arc::clone(&self.index),
            ..*self
        }
    }
}
