//! Records a run as it is played. All of the writing happens on a thread of its own.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use jiff::ZonedDateTime;

use super::Destination;
use super::journal::Journal;
use crate::files::{Data, Home};
use crate::replay::binary::Writer;
use crate::replay::checks::Check;
use crate::replay::{Checking, Density, Header, Inputs, LevelRef, Mark, Replay, verify_with};
use crate::sim::{Frame, Setup, Simulation, State};
use crate::{Error, Result, profile};

/// A kill loses what came since the last piece, and one second is the most that it may lose.
const PIECE_INTERVAL: Duration = Duration::from_millis(250);

/// What a recorder has to tell the user.
#[derive(Debug)]
pub(crate) enum Update {
    Started(PathBuf),
    /// The file is whole, and plays to the same hash as the live run.
    Saved {
        path: PathBuf,
        ticks: u32,
        outcome: &'static str,
        hash: String,
    },
    Trouble(Error),
}

/// What a recording holds before its first live tick.
pub(crate) struct Beginning<A> {
    pub inputs: Inputs<A>,
    pub marks: BTreeSet<Mark>,
}

impl<A> Default for Beginning<A> {
    fn default() -> Self {
        Self {
            inputs: Inputs::default(),
            marks: BTreeSet::new(),
        }
    }
}

pub(crate) struct Recorder<S: Simulation> {
    sender: Sender<Message<S>>,
    thread: JoinHandle<()>,
}

enum Message<S: Simulation> {
    Frame(Frame<S::Action>, Option<Check>),
    Mark(Mark),
    Rewind(u32),
    End(Box<State<S>>),
}

impl<S: Simulation> Recorder<S> {
    pub fn start(
        level: LevelRef,
        setup: Setup<S>,
        beginning: Beginning<S::Action>,
        destination: Destination,
        home: Home,
        tell: impl Fn(Update) + Send + 'static,
    ) -> Self {
        let (sender, messages) = mpsc::channel();
        let work = move || {
            let recording = Recording::begin(&level, &setup, beginning, &destination, home, &tell);
            if let Err(error) = recording.and_then(|recording| recording.follow(&messages)) {
                tell(Update::Trouble(error));
            }
        };
        let thread = thread::Builder::new()
            .name("recorder".to_owned())
            .spawn(work)
            .expect("a thread can be started");
        Self { sender, thread }
    }

    /// Call this after each step.
    pub fn record(&self, state: &State<S>) {
        self.send(Message::Frame(
            state.input(),
            Density::EverySecond
                .covers(state.tick())
                .then(|| Check::of(state)),
        ));
    }

    pub fn mark(&self, mark: Mark) {
        self.send(Message::Mark(mark));
    }

    /// Voids all that came after a tick.
    pub fn rewind(&self, tick: u32) {
        self.send(Message::Rewind(tick));
    }

    /// Returns at once. The file is finished when the thread is.
    pub fn finish(self, end: &State<S>) -> JoinHandle<()> {
        self.send(Message::End(Box::new(end.clone())));
        self.thread
    }

    fn send(&self, message: Message<S>) {
        // The thread only ends early after telling the user why.
        let _ = self.sender.send(message);
    }
}

/// The thread's side. It keeps the whole replay, so a disk that fails and then recovers loses nothing.
struct Recording<'a, S: Simulation> {
    replay: Replay<S>,
    writer: Writer,
    journal: Option<Journal>,
    wanted: PathBuf,
    home: Home,
    is_automatic: bool,
    in_trouble: bool,
    /// A rewind goes a tick at a time, and only where it has got to needs writing.
    owes_rewind: bool,
    tell: &'a dyn Fn(Update),
}

impl<'a, S: Simulation> Recording<'a, S> {
    fn begin(
        level: &LevelRef,
        setup: &Setup<S>,
        Beginning { inputs, marks }: Beginning<S::Action>,
        destination: &Destination,
        home: Home,
        tell: &'a dyn Fn(Update),
    ) -> Result<Self> {
        let now = ZonedDateTime::now();
        let wanted = destination.wanted(&home, level, &now);
        let recorded = Some(now.strftime("%Y-%m-%dT%H:%M:%S%:z").to_string());
        let header = Header {
            recorded,
            marks,
            ..Header::pinning(level.name_in(&wanted), setup)
        };
        let (writer, is_automatic) = (
            Writer::new(&header)?,
            matches!(destination, Destination::Automatic),
        );
        let mut replay = Replay::of(header, inputs);
        replay.check_along(setup, Density::EverySecond);
        Ok(Self {
            replay,
            writer,
            journal: None,
            wanted,
            home,
            is_automatic,
            in_trouble: false,
            owes_rewind: false,
            tell,
        })
    }

    fn follow(mut self, messages: &Receiver<Message<S>>) -> Result<()> {
        let mut due = Instant::now();
        loop {
            if Instant::now() >= due {
                due = Instant::now() + PIECE_INTERVAL;
                self.write_piece();
            }
            match messages.recv_timeout(due.saturating_duration_since(Instant::now())) {
                Ok(Message::Frame(frame, check)) => {
                    self.write_rewind();
                    if let Err(too_long) = self.replay.inputs.push(1, frame) {
                        (self.tell)(Update::Trouble(
                            too_long
                                .help("the recording ends here")
                                .in_file(self.wanted.display()),
                        ));
                        return self.save(None);
                    }
                    self.replay.checks.extend(check);
                }
                Ok(Message::Mark(mark)) if self.replay.header.marks.insert(mark) => {
                    self.writer.mark(mark)
                }
                Ok(Message::Rewind(tick)) => {
                    if !std::mem::replace(&mut self.owes_rewind, true) {
                        self.writer.catch_up(&self.replay);
                    }
                    self.replay.rewind(tick);
                }
                Ok(Message::End(state)) => return self.save(Some(&state)),
                Err(RecvTimeoutError::Disconnected) => return self.save(None),
                Ok(Message::Mark(_)) | Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    fn write_rewind(&mut self) {
        if std::mem::take(&mut self.owes_rewind) {
            self.writer.rewind(&self.replay);
        }
    }

    fn write_piece(&mut self) {
        self.write_rewind();
        self.writer.catch_up(&self.replay);
        let result = profile::scoped("append", || self.append());
        let was_in_trouble = std::mem::replace(&mut self.in_trouble, result.is_err());
        if let (Err(error), false) = (result, was_in_trouble) {
            (self.tell)(Update::Trouble(error.help(
                "the game goes on, and will save the run if that becomes possible",
            )));
        }
    }

    fn append(&mut self) -> Result<()> {
        if self.journal.is_none() {
            let journal = self
                .journal
                .insert(Journal::create(&self.wanted, &self.home)?);
            (self.tell)(Update::Started(journal.path.clone()));
        }
        self.journal
            .as_mut()
            .map_or(Ok(()), |journal| journal.append(&mut self.writer.bytes))
    }

    fn save(mut self, live_end: Option<&State<S>>) -> Result<()> {
        self.write_rewind();
        live_end
            .into_iter()
            .for_each(|end| self.replay.stamp_end(end));
        self.writer.catch_up(&self.replay);
        self.writer.end();
        // The journal is made whole first, as the compact file needs room of its own.
        let appended = self.append();
        let Some(journal) = self.journal.take() else {
            return appended;
        };
        let path = journal.path.clone();
        if self.is_automatic && self.replay.inputs.ticks() == 0 {
            let _ = std::fs::remove_file(&path);
            journal.close();
            return Ok(());
        }
        profile::scoped("save", || self.replay.save(&path))
            .or_else(|error| appended.map_err(|_| error))?;
        journal.close();
        if !path.is_file() {
            return Ok(());
        }

        let verdict = verify_with::<S>(&path, &Checking::printable(&Data::new(S::files())));
        match (verdict.error(), &verdict.played) {
            (None, Some(played)) if live_end.is_none_or(|end| end.hash_text() == played.hash) => {
                (self.tell)(Update::Saved {
                    path,
                    ticks: played.ticks,
                    outcome: played.outcome,
                    hash: played.hash.clone(),
                });
                Ok(())
            }
            (error, _) => {
                let cause = error.map_or("its last hash differs", Error::message);
                let error = Error::new(format_args!(
                    "the recording does not replay as it was played: {cause}"
                ));
                Err(error
                    .help("this is a fault in the game; `verify --paranoid` may find it")
                    .in_file(path.display()))
            }
        }
    }
}
