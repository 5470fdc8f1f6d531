//! The recorder's background job: it appends to the file, and then compacts and verifies it.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::Duration;

use super::{Message, RecordingPrefix, Update};
use crate::files::{self, Data, Home};
use crate::jobs::Step;
use crate::replay::binary::Writer;
use crate::replay::checks::Check;
use crate::replay::recording::journal::Journal;
use crate::replay::recording::naming::slug_of;
use crate::replay::recording::{Destination, Identity};
use crate::replay::{Density, Header, Inputs, LevelRef, Mark, Replay, VerifyOptions, verify_with};
use crate::sim::{Frame, Setup, Simulation, State};
use crate::stop::Stop;
use crate::{Error, Result, profile, time};

/// How often frames are written. A killed game loses those since, and may lose a second at most.
const PIECE_INTERVAL: Duration = Duration::from_millis(250);

/// Tells the user what the recorder has done.
type Notify<'a> = &'a dyn Fn(Update);

/// The state of the recorder's job.
///
/// It keeps the whole replay, so a disk that fails and then recovers loses nothing.
pub(super) struct Recording<S: Simulation> {
    replay: Replay<S>,
    setup: Setup<S>,
    writer: Writer,
    /// `None` until the file has been created.
    journal: Option<Journal>,
    wanted_path: PathBuf,
    home: Home,
    is_automatic: bool,
    /// Whether the last write failed, so that the user is warned once and not on every try.
    is_failing: bool,
    /// The player rewinds a tick at a time, and only the tick that is reached needs writing.
    has_pending_rewind: bool,
}

impl<S: Simulation> Recording<S> {
    pub fn new(
        level: &LevelRef,
        setup: &Setup<S>,
        prefix: RecordingPrefix<S::Action>,
        destination: &Destination,
        home: Home,
    ) -> Result<Self> {
        let now = time::local_now();
        let wanted_path = destination.wanted_path(&home, &slug_of(level, setup), &now);
        let mut header = Header::pinned_to(level.name_in(&wanted_path), setup);
        header.set_recorded(&now);
        header.marks = prefix.marks;
        header.set_runner_name(&prefix.runner_name);
        header.series = header
            .series
            .map(|series| series.named_for(&wanted_path, Path::new("")));
        let writer = Writer::new(&header)?;
        let mut replay = Replay::from_parts(header, prefix.inputs);
        replay.rebuild_checks(setup, Density::EverySecond, None);
        Ok(Self {
            replay,
            setup: setup.clone(),
            writer,
            journal: None,
            wanted_path,
            home,
            is_automatic: matches!(destination, Destination::Automatic),
            is_failing: false,
            has_pending_rewind: false,
        })
    }

    /// Handles the waiting messages and writes a piece, or saves the file if the run has ended.
    pub fn step(&mut self, messages: &Receiver<Message<S>>, notify: Notify) -> Result<Step> {
        let (live_end, stop) = loop {
            match messages.try_recv() {
                Ok(Message::Frame(frame, check)) => {
                    if let Err(too_long) = self.add_frame(frame, check) {
                        let error = too_long
                            .help("the recording ends here")
                            .in_file(self.wanted_path.display());
                        notify(Update::Failed(error));
                        break (None, Stop::default());
                    }
                }
                Ok(Message::Mark(mark)) => self.add_mark(mark),
                Ok(Message::Rewind(tick)) => self.rewind(tick),
                Ok(Message::Replace(inputs)) => self.replace(inputs),
                Ok(Message::End(state, stop)) => break (Some(state), stop),
                Err(TryRecvError::Disconnected) => break (None, Stop::default()),
                Err(TryRecvError::Empty) => {
                    self.write_piece(notify);
                    return Ok(Step::After(PIECE_INTERVAL));
                }
            }
        };
        self.save(live_end.as_deref(), &stop, notify)?;
        Ok(Step::Done)
    }

    /// Fails if the replay is at the limit of its length.
    fn add_frame(&mut self, frame: Frame<S::Action>, check: Option<Check>) -> Result<()> {
        self.write_pending_rewind();
        self.replay.inputs.push(1, frame)?;
        if let Some(check) = check {
            self.replay.checks.push(check);
        }
        Ok(())
    }

    fn add_mark(&mut self, mark: Mark) {
        let is_new = self.replay.header.marks.insert(mark);
        if is_new {
            self.writer.mark(mark);
        }
    }

    fn rewind(&mut self, tick: u32) {
        if !self.has_pending_rewind {
            self.writer.catch_up(&self.replay);
            self.has_pending_rewind = true;
        }
        self.replay.rewind(tick);
    }

    /// Rewinds to where the new inputs part from the old, and goes on with the new.
    fn replace(&mut self, inputs: Inputs<S::Action>) {
        let common_ticks = self.replay.inputs.common_prefix_ticks(&inputs);
        self.rewind(common_ticks);
        if common_ticks == inputs.ticks() {
            return;
        }
        self.write_pending_rewind();
        // The checksums up to the rewind are in the file already, so they stay as they are.
        let mut checks = std::mem::take(&mut self.replay.checks);
        self.replay.inputs = inputs;
        self.replay
            .rebuild_checks(&self.setup, Density::EverySecond, None);
        self.replay.checks.retain(|check| check.tick > common_ticks);
        checks.append(&mut self.replay.checks);
        self.replay.checks = checks;
    }

    fn write_pending_rewind(&mut self) {
        if self.has_pending_rewind {
            self.writer.rewind(&self.replay);
            self.has_pending_rewind = false;
        }
    }

    /// Writes what is new to the file, and warns the user when that starts to fail.
    fn write_piece(&mut self, notify: Notify) {
        self.write_pending_rewind();
        self.writer.catch_up(&self.replay);
        let result = profile::scoped("append", || self.append_to_journal(notify));
        let was_failing = self.is_failing;
        self.is_failing = result.is_err();
        if !was_failing && let Err(error) = result {
            let help = "the game goes on, and will save the run if that becomes possible";
            notify(Update::Failed(error.help(help)));
        }
    }

    /// Moves the writer's output to the file, which is created first if necessary.
    fn append_to_journal(&mut self, notify: Notify) -> Result<()> {
        let journal = match &mut self.journal {
            Some(journal) => journal,
            None => {
                let journal = Journal::create(&self.wanted_path, &self.home)?;
                notify(Update::Started(journal.path.clone()));
                self.journal.insert(journal)
            }
        };
        journal.append(&mut self.writer.bytes)
    }

    /// Ends the journal, replaces it with a compact file, and verifies the result.
    ///
    /// `live_end` is the last state of the live run, if the game sent it.
    fn save(&mut self, live_end: Option<&State<S>>, stop: &Stop, notify: Notify) -> Result<()> {
        self.write_pending_rewind();
        if let Some(end) = live_end {
            self.replay.stamp_end(end);
        }
        self.writer.catch_up(&self.replay);
        self.writer.end();
        // The journal is completed first, because the disk may have no room for the compact file.
        let appended = self.append_to_journal(notify);
        let Some(journal) = self.journal.take() else {
            return appended;
        };
        let path = journal.path.clone();
        if self.is_automatic && self.replay.inputs.ticks() == 0 {
            let _ = files::remove(&path);
            return journal.close(|| Ok(()));
        }
        if files::is_stream(&path) {
            return journal.close(|| appended);
        }
        if let Some(stamp) = &mut self.replay.header.stamped {
            // With no id, a run is known as the user's by its name.
            stamp.runner_id = Identity::own_id::<S>(&self.home).unwrap_or_default();
        }
        journal.close(|| {
            let compacted = profile::scoped("save", || self.replay.save(&path));
            // Either the complete journal or the compact file is enough.
            appended.or(compacted)
        })?;
        notify(verify_saved(path, live_end, stop)?);
        Ok(())
    }
}

/// Checks that a saved recording plays to the live run's last state, and returns the update.
fn verify_saved<S: Simulation>(
    path: PathBuf,
    live_end: Option<&State<S>>,
    stop: &Stop,
) -> Result<Update> {
    let data = Data::new(S::files());
    let options = VerifyOptions {
        stop: Some(stop),
        ..VerifyOptions::new(&data)
    };
    let verdict = verify_with::<S>(&path, &options);
    if let Some(end) = live_end
        && stop.is_overdue()
    {
        return Ok(Update::Saved {
            path,
            ticks: end.tick(),
            outcome: end.outcome(),
            hash: end.hash_hex(),
        });
    }
    if let Some(unreadable) = verdict.error().filter(|error| error.is_unusable()) {
        return Err(unreadable.clone().help("the run is saved, but not checked"));
    }
    if verdict.error().is_none()
        && let Some(played) = &verdict.played
        && live_end.is_none_or(|end| end.hash_hex() == played.hash)
    {
        return Ok(Update::Saved {
            path,
            ticks: played.ticks,
            outcome: played.outcome,
            hash: played.hash.clone(),
        });
    }
    let cause = match verdict.error() {
        Some(error) => error.message(),
        None => "its last hash differs",
    };
    let message = format!("the recording does not replay as it was played: {cause}");
    Err(Error::new(message)
        .help("this is a fault in the game; `verify --paranoid` may find it")
        .in_file(path.display()))
}
