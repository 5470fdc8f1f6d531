//! Records a run as it is played. All of the writing happens in a background job.

mod job;

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, OnceLock};

use job::Recording;

use super::Destination;
use crate::Error;
use crate::files::Home;
use crate::jobs::{Job, Step};
use crate::replay::checks::Check;
use crate::replay::{Density, Inputs, LevelRef, Mark};
use crate::sim::{Frame, Setup, Simulation, State};
use crate::stop::Stop;

/// What a recorder has to tell the user.
#[derive(Debug)]
pub(crate) enum Update {
    /// The file has been created.
    Started(PathBuf),
    /// The file is complete. Unless there was no time to check, it plays to the live hash.
    Saved {
        path: PathBuf,
        ticks: u32,
        outcome: &'static str,
        hash: String,
    },
    /// The recording could not be written, or does not verify.
    Failed(Error),
}

/// What a recording holds before its first live tick.
pub(crate) struct RecordingPrefix<A> {
    pub inputs: Inputs<A>,
    pub marks: BTreeSet<Mark>,
    /// It is empty if the player has given none.
    pub runner_name: String,
}

impl<A> Default for RecordingPrefix<A> {
    fn default() -> Self {
        Self {
            inputs: Inputs::default(),
            marks: BTreeSet::new(),
            runner_name: String::new(),
        }
    }
}

/// The path of a recording, once its recorder has made the file.
pub(crate) type RecordingPath = Arc<OnceLock<PathBuf>>;

/// The game's handle on the job that records its run.
pub(crate) struct Recorder<S: Simulation> {
    pub path: RecordingPath,
    sender: Sender<Message<S>>,
    job: Job,
}

/// What the game sends to the recorder's job.
enum Message<S: Simulation> {
    Frame(Frame<S::Action>, Option<Check>),
    Mark(Mark),
    Rewind(u32),
    Replace(Inputs<S::Action>),
    End(Box<State<S>>, Stop),
}

impl<S: Simulation> Recorder<S> {
    /// Starts the job, which calls `notify` with each update.
    pub fn start(
        level: LevelRef,
        setup: Setup<S>,
        prefix: RecordingPrefix<S::Action>,
        destination: Destination,
        home: Home,
        notify: impl Fn(Update) + Send + 'static,
    ) -> Self {
        let (sender, messages) = mpsc::channel();
        let path = RecordingPath::default();
        let made_path = Arc::clone(&path);
        let notify = move |update| {
            if let Update::Started(path) = &update {
                let _ = made_path.set(path.clone());
            }
            notify(update);
        };
        // Embedding the level takes a while, so it is left to the job's first step.
        let mut recording =
            LazyCell::new(move || Recording::new(&level, &setup, prefix, &destination, home));
        let step = move || {
            let stepped = match &mut *recording {
                Ok(recording) => recording.step(&messages, &notify),
                Err(error) => Err(error.clone()),
            };
            stepped.unwrap_or_else(|error| {
                notify(Update::Failed(error));
                Step::Done
            })
        };
        let job = Job::start("recorder", Box::new(step));
        Self { path, sender, job }
    }

    /// Records the frame that led to `state`. Call this after each step.
    pub fn record(&self, state: &State<S>) {
        let is_checked = Density::EverySecond.covers(state.tick());
        let check = is_checked.then(|| Check::of(state));
        self.send(Message::Frame(state.input(), check));
    }

    pub fn mark(&self, mark: Mark) {
        self.send(Message::Mark(mark));
    }

    /// Drops everything that was recorded after `tick`.
    pub fn rewind(&self, tick: u32) {
        self.send(Message::Rewind(tick));
    }

    /// Puts other inputs in the place of all that was recorded, as when a saved state is loaded.
    pub fn replace(&self, inputs: Inputs<S::Action>) {
        self.send(Message::Replace(inputs));
    }

    /// Ends the recording without waiting. The file is finished when the returned job is.
    ///
    /// `stop` can cut short the check of the saved file, and never the saving.
    pub fn finish(self, end: &State<S>, stop: Stop) -> Job {
        self.send(Message::End(Box::new(end.clone()), stop));
        self.job.wake();
        self.job
    }

    fn send(&self, message: Message<S>) {
        // The job only ends early after telling the user why.
        let _ = self.sender.send(message);
    }
}
