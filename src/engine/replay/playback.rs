use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use super::Replay;
use super::stamp::Checker;
use crate::engine::profile;
use crate::engine::sim::{Run, Setup, Simulation, State, TICKS_PER_SECOND};

/// A replay that is being played, and can jump to any tick.
///
/// A worker thread plays ahead and keeps snapshots, so that a seek has only a few ticks to make up.
///
/// ```
/// use reprise::engine::replay::{Playback, Replay};
///
/// let (replay, setup) = Replay::<reprise::Reprise>::open("replays/1-1.replay.ron")?;
/// let mut playback = Playback::new(replay, &setup);
/// playback.seek(300);
/// playback.seek(120);
/// assert!(playback.step());
/// assert_eq!(playback.run().state().tick(), 121);
/// # Ok::<(), reprise::engine::Error>(())
/// ```
pub struct Playback<S: Simulation> {
    replay: Arc<Replay<S>>,
    run: Run<S>,
    /// In order of tick, from tick 0.
    snapshots: Vec<State<S>>,
    index: Receiver<Indexed<S>>,
    end: Option<End>,
}

enum Indexed<S: Simulation> {
    Snapshot(Box<State<S>>),
    End(End),
}

#[derive(Clone, Copy)]
struct End {
    tick: u32,
    first_bad_tick: Option<u32>,
}

impl<S: Simulation> Playback<S> {
    /// Starts at tick 0.
    pub fn new(replay: Replay<S>, setup: &Setup<S>) -> Self {
        let (replay, run, (sender, index)) = (Arc::new(replay), Run::new(setup), mpsc::channel());
        let (shared, ahead) = (Arc::clone(&replay), run.clone());
        let work = move || profile::scoped("index", || play_ahead(&shared, ahead, &sender));
        // Without the thread, seeking still works: from tick 0.
        let _ = thread::Builder::new().name("indexer".to_owned()).spawn(work);
        Self { replay, snapshots: vec![run.state().clone()], run, index, end: None }
    }

    /// The run at the present tick.
    pub fn run(&self) -> &Run<S> {
        &self.run
    }

    /// Plays one tick, with its events. Returns `false` at the end.
    pub fn step(&mut self) -> bool {
        let state = self.run.state();
        let frame = self.replay.inputs.frames_after(state.tick()).next().filter(|_| !state.finished());
        self.run.clear_events();
        frame.map(|frame| self.run.step(frame)).is_some()
    }

    /// Goes to a tick, or to the end if that comes first. It leaves no events, so no subscriber hears a seek.
    pub fn seek(&mut self, tick: u32) {
        self.collect();
        let nearest = &self.snapshots[self.snapshots.partition_point(|state| state.tick() <= tick) - 1];
        if !(nearest.tick()..=tick).contains(&self.run.state().tick()) {
            self.run.restore(nearest);
        }
        let from = self.run.state().tick();
        self.replay.inputs.frames_after(from).take((tick - from) as usize).for_each(|frame| self.run.step(frame));
        self.run.clear_events();
    }

    /// Takes in what the worker has found.
    pub(crate) fn collect(&mut self) {
        for news in self.index.try_iter() {
            match news {
                Indexed::Snapshot(state) => self.snapshots.push(*state),
                Indexed::End(end) => self.end = Some(end),
            }
        }
    }

    /// The last tick. Until the worker gets there, this is the number of frames.
    pub(crate) fn length(&self) -> u32 {
        self.end.map_or(self.replay.inputs.ticks(), |end| end.tick)
    }

    pub(crate) fn first_bad_tick(&self) -> Option<u32> {
        self.end?.first_bad_tick
    }
}

/// Stops as soon as nobody is listening.
fn play_ahead<S: Simulation>(replay: &Replay<S>, mut run: Run<S>, sender: &Sender<Indexed<S>>) -> Option<()> {
    const MOST_SNAPSHOTS: usize = 2048;
    // Counted as saved. In memory, with the gaps in its columns, a state takes a few times as much.
    const MOST_SAVED_BYTES: usize = 16 << 20;
    let snapshots = (MOST_SAVED_BYTES / run.state().save().len()).clamp(1, MOST_SNAPSHOTS) as u32;
    let interval = replay.inputs.ticks().div_ceil(snapshots).max(TICKS_PER_SECOND);

    let mut checker = Checker::new(&replay.checks);
    checker.visit(run.state());
    for frame in replay.inputs.frames_after(0) {
        if run.state().finished() {
            break;
        }
        run.step(frame);
        checker.visit(run.state());
        if run.state().tick().is_multiple_of(interval) {
            sender.send(Indexed::Snapshot(Box::new(run.state().clone()))).ok()?;
        }
    }
    // Whether the file was cut is not known here, so unchecked last ticks are let pass.
    checker.end(run.state().tick(), true);
    sender.send(Indexed::End(End { tick: run.state().tick(), first_bad_tick: checker.first_bad_tick })).ok()
}
