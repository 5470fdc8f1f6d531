use std::sync::{Arc, Mutex};
use std::thread;

use super::checks::Check;
use super::index::{self, Index, lock};
use super::{Inputs, Landmark, Replay, Route};
use crate::profile;
use crate::sim::{Frame, Run, Setup, Simulation, TICKS_PER_SECOND};

/// For the snapshots of one playback.
const MAX_BYTES: usize = 48 << 20;
/// So many ticks can be made up without holding up a frame.
const SHORT_WAY: u32 = 60 * TICKS_PER_SECOND;

/// A replay that is being played, and can jump to any tick.
///
/// A worker thread plays ahead and keeps up to 48 MiB of snapshots, so that a seek has only a few ticks to make up.
///
/// ```no_run
/// # use reprise_engine::example::Walk;
/// use reprise_engine::replay::{Playback, Replay};
///
/// let (replay, setup) = Replay::<Walk>::open("best.replay")?;
/// let mut playback = Playback::new(replay, &setup);
/// playback.seek(300);
/// playback.seek(120);
/// assert!(playback.step());
/// assert_eq!(playback.run().state().tick(), 121);
/// # Ok::<(), reprise_engine::Error>(())
/// ```
pub struct Playback<S: Simulation> {
    inputs: Arc<Inputs<S::Action>>,
    run: Run<S>,
    index: Arc<Mutex<Index<S>>>,
    /// The last tick, as far as can be told until the index is complete.
    likely_length: u32,
}

impl<S: Simulation> Playback<S> {
    /// Starts at tick 0.
    pub fn new(replay: Replay<S>, setup: &Setup<S>) -> Self {
        Self::sharing(replay, setup, 1)
    }

    /// For one of so many playbacks, which together take the memory of one.
    pub(crate) fn sharing(replay: Replay<S>, setup: &Setup<S>, sharers: usize) -> Self {
        let playback = Self::unindexed(replay.inputs, setup, MAX_BYTES / sharers.max(1));
        playback.index_from(playback.run.clone(), replay.checks);
        playback
    }

    /// With no frames yet, for [`record`](Self::record) to add to.
    pub(crate) fn blank(setup: &Setup<S>) -> Self {
        Self::unindexed(Inputs::default(), setup, MAX_BYTES)
    }

    fn unindexed(inputs: Inputs<S::Action>, setup: &Setup<S>, most_bytes: usize) -> Self {
        let run = Run::new(setup);
        let index = Arc::new(Mutex::new(Index::new(
            run.state(),
            inputs.ticks(),
            most_bytes,
        )));
        Self {
            likely_length: inputs.ticks(),
            inputs: Arc::new(inputs),
            run,
            index,
        }
    }

    /// The run at the present tick.
    pub fn run(&self) -> &Run<S> {
        &self.run
    }

    /// Plays one tick, with its events. Returns `false` at the end.
    pub fn step(&mut self) -> bool {
        let frame = self
            .inputs
            .frames_after(self.tick())
            .next()
            .filter(|_| !self.run.state().finished());
        self.run.clear_events();
        frame.map(|frame| self.run.step(frame)).is_some()
    }

    /// Goes to a tick, or to the end if that comes first. It leaves no events, so no subscriber hears a seek.
    pub fn seek(&mut self, tick: u32) {
        let nearest = lock(&self.index).nearest(tick);
        if !(nearest.tick()..=tick).contains(&self.tick()) {
            self.run.restore(&nearest);
        }
        while self.tick() < tick && self.step() {}
        self.run.clear_events();
    }

    /// Whether the worker has reached the end, so that every seek is quick.
    pub fn is_indexed(&self) -> bool {
        lock(&self.index).end.is_some()
    }

    pub(crate) fn tick(&self) -> u32 {
        self.run.state().tick()
    }

    #[doc(hidden)]
    pub fn inputs(&self) -> &Inputs<S::Action> {
        &self.inputs
    }

    /// The last tick that a seek gets to at once.
    pub(crate) fn reach(&self) -> u32 {
        lock(&self.index).reach().saturating_add(SHORT_WAY)
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.run.state().finished() || self.tick() == self.inputs.ticks()
    }

    pub(crate) fn length(&self) -> u32 {
        lock(&self.index)
            .end
            .map_or(self.likely_length, |end| end.tick)
            .max(self.tick())
    }

    pub(crate) fn first_bad_tick(&self) -> Option<u32> {
        lock(&self.index).end?.first_bad_tick
    }

    /// Shows `look` the landmarks that are known so far, in order of tick.
    #[doc(hidden)]
    pub fn landmarks<T>(&self, look: impl FnOnce(&[Landmark]) -> T) -> T {
        look(&lock(&self.index).landmarks)
    }

    /// Where the player goes in the next so many ticks.
    pub(crate) fn route(&self, ticks: u32) -> Route {
        Route::trace(
            self.run.clone(),
            self.inputs.frames_after(self.tick()).take(ticks as usize),
        )
    }

    /// Changes to other inputs, and goes back to some tick before the first that differs.
    pub(crate) fn edit(&mut self, inputs: Inputs<S::Action>) {
        let after_end = self.inputs.ticks() - self.length();
        let start = self.fork(self.inputs.shared_ticks(&inputs));
        self.likely_length = inputs.ticks().saturating_sub(after_end);
        self.inputs = Arc::new(inputs);
        self.run.restore(start.state());
        self.index_from(start, Vec::new());
    }

    /// A copy that ends at the present tick, for [`record`](Self::record) to add to.
    pub(crate) fn branch(&self) -> Self {
        let mut branch = self.clone();
        let mut run = branch.fork(self.tick());
        Arc::make_mut(&mut branch.inputs).truncate(self.tick());
        branch
            .inputs
            .frames_after(run.state().tick())
            .for_each(|frame| index::extend(&branch.index, &mut run, frame));
        Self {
            likely_length: self.tick(),
            ..branch
        }
    }

    /// Plays a new frame, in place of all that came after the present tick. No worker may be indexing.
    pub(crate) fn record(&mut self, frame: Frame<S::Action>) {
        if self.run.state().finished() {
            return self.run.clear_events();
        }
        let tick = self.tick();
        if tick < self.inputs.ticks() {
            let kept = lock(&self.index).until(tick);
            self.index = Arc::new(Mutex::new(kept));
            Arc::make_mut(&mut self.inputs).truncate(tick);
        }
        // Past the limit on a replay's length, the run stands still.
        match Arc::make_mut(&mut self.inputs).push(1, frame) {
            Ok(()) => index::extend(&self.index, &mut self.run, frame),
            Err(_) => self.run.clear_events(),
        }
        self.likely_length = self.tick();
    }

    /// Changes to an index of its own, cut at the last snapshot that is not after a tick. Returns a run from there.
    fn fork(&mut self, tick: u32) -> Run<S> {
        let (old, mut run) = (Arc::clone(&self.index), self.run.clone());
        let old = lock(&old);
        run.restore(&old.nearest(tick));
        self.index = Arc::new(Mutex::new(old.until(run.state().tick())));
        run
    }

    fn index_from(&self, run: Run<S>, checks: Vec<Check>) {
        let (index, inputs) = (Arc::downgrade(&self.index), Arc::clone(&self.inputs));
        let work =
            move || profile::scoped("index", || index::complete(&index, run, &inputs, &checks));
        thread::Builder::new()
            .name("indexer".to_owned())
            .spawn(work)
            .expect("a thread can be started");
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
