//! What a match leaves behind: a recording of each round, and a trace after a desync.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::{HOST, Round, Session};
use crate::files::{self, Home, MAX_FILE_BYTES, split_name};
use crate::jobs::Job;
use crate::replay::{Destination, Mark, Recorder, RecordingPath, RecordingPrefix, Update};
use crate::sim::Simulation;
use crate::stop::Stop;
use crate::{Error, Result};

/// Records the confirmed frames, and never a prediction.
pub(crate) struct Recordings<S: Simulation> {
    pub runner_name: String,
    /// The recording of the last round that is over.
    pub last_path: RecordingPath,
    home: Home,
    destination: Destination,
    notify: Arc<dyn Fn(Update) + Send + Sync>,
    /// A round gets its recorder with its first confirmed tick.
    recorder: Option<Recorder<S>>,
}

impl<S: Simulation> Recordings<S> {
    pub fn new(
        home: Home,
        destination: Destination,
        notify: impl Fn(Update) + Send + Sync + 'static,
    ) -> Self {
        Self {
            runner_name: String::new(),
            last_path: RecordingPath::default(),
            home,
            destination,
            notify: Arc::new(notify),
            recorder: None,
        }
    }

    /// Call this after each update. Once a round is over, it returns the job that saves it.
    pub fn follow(&mut self, session: &Session<S>, stop: &Stop) -> Option<Job> {
        let round = session.round()?;
        for state in round.newly_confirmed() {
            if self.recorder.is_none() {
                self.recorder = Some(self.start(round, session.has_tool()));
            }
            self.recorder.as_ref()?.record(state);
        }
        let is_over = round.is_done() || session.end().is_some();
        let recorder = self.recorder.take_if(|_| is_over)?;
        self.last_path = recorder.path.clone();
        Some(recorder.finish(round.confirmed(), stop.clone()))
    }

    fn start(&self, round: &Round<S>, has_tool: bool) -> Recorder<S> {
        let prefix = RecordingPrefix {
            marks: BTreeSet::from_iter(has_tool.then_some(Mark::Tool)),
            runner_name: self.runner_name.clone(),
            ..RecordingPrefix::default()
        };
        let notify = Arc::clone(&self.notify);
        Recorder::start(
            round.level.clone(),
            round.setup.clone(),
            prefix,
            self.destination.clone(),
            self.home.clone(),
            move |update| notify(update),
        )
    }

    /// Saves the last states as they were played, which playing the recording may not repeat.
    ///
    /// Returns the error that tells the user of the desync, and of that file.
    pub fn report_desync(&self, session: &Session<S>) -> Error {
        let error = Error::new("the two games have gone out of step, which is a fault in the game");
        match self.save_trace(session) {
            Ok(path) => error.help(format_args!(
                "to see where, get the other player's file too, and give both to `diff`: {}",
                path.display()
            )),
            Err(cause) => error.help(format_args!("no trace is saved: {}", cause.summary())),
        }
    }

    fn save_trace(&self, session: &Session<S>) -> Result<PathBuf> {
        let round = session.round();
        let round = round.ok_or_else(|| Error::new("nothing was played"))?;
        let mut trace = String::new();
        for state in round.recently_confirmed() {
            if trace.len() < MAX_FILE_BYTES {
                trace += &state.describe().to_json();
                trace += "\n";
            }
        }
        let side = if session.player() == HOST {
            "host"
        } else {
            "guest"
        };
        let beside = match &self.destination {
            Destination::Named(path) => path.clone(),
            Destination::Automatic => self.home.replays().join(round.level.slug()),
        };
        let (stem, _) = split_name(&beside);
        let path = beside.with_file_name(format!("{stem}-desync-{side}.jsonl"));
        files::write_numbered(&path, trace.as_bytes())
    }
}
