//! What is known of the user's recordings.
//!
//! The list comes at once. Each file is verified later in the background, those in sight first.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, SystemTime};

use jiff::civil::DateTime;

use crate::app::Context;
use crate::files::{Data, info};
use crate::jobs::{self, Queue};
use crate::replay::{
    Identity, KnownRecording, Verdict, automatic_name_time, automatic_recordings,
    is_being_recorded, list_recordings, records, toggle_kept,
};
use crate::sim::Simulation;
use crate::time;
use crate::ui::Mailbox;

/// How many files may wait for the reader. More would delay those that scroll into sight.
const MAX_QUEUED: usize = 24;
const SLOW: Duration = Duration::from_secs(1);
/// How many slow files are read side by side. Each takes memory, and time from the window.
const MAX_SLOW_FILES: usize = 4;

/// One recording.
pub(super) struct Entry {
    pub path: PathBuf,
    /// When the run was played, or else when the file was last changed.
    pub date: DateTime,
    modified: Option<SystemTime>,
    pub state: ReadState,
    /// Whether the name looks automatic, and yet is not the one that the game gave it.
    is_renamed: bool,
    /// Whether someone else played the run.
    pub is_theirs: bool,
}

/// How far the reader has got with a file.
pub(super) enum ReadState {
    Unread,
    Queued,
    StillRecording,
    Read(Box<Verdict>, Box<KnownRecording>),
}

#[derive(Default)]
pub(super) struct Catalogue {
    /// The newest first.
    pub entries: Vec<Entry>,
    /// Whether the first listing of the folder has arrived.
    pub is_listed: bool,
    /// The files of the best runs.
    pub best: BTreeSet<PathBuf>,
    pub identity: Identity,
    /// The queue of the reader, once that has started.
    reader: Option<Queue<PathBuf>>,
    updates: Mailbox<Update>,
}

enum Update {
    Listed(Vec<Entry>, Identity),
    Read(PathBuf, ReadState),
}

impl Entry {
    fn new(path: PathBuf) -> Self {
        let modified = info(&path).ok().and_then(|info| info.modified);
        let date = date_in_name(&path).or_else(|| local_date(modified?));
        Self {
            path,
            date: date.unwrap_or_default(),
            modified,
            state: ReadState::Unread,
            is_renamed: false,
            is_theirs: false,
        }
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        match &self.state {
            ReadState::Read(verdict, _) => Some(verdict),
            _ => None,
        }
    }

    pub fn seen(&self) -> Option<&KnownRecording> {
        match &self.state {
            ReadState::Read(_, seen) => Some(seen),
            _ => None,
        }
    }

    /// The level that was played, once the file has been read.
    pub fn level(&self) -> Option<&str> {
        Some(self.verdict()?.played.as_ref()?.subject())
    }

    pub fn is_finished(&self) -> bool {
        let run = self.verdict().and_then(|verdict| verdict.played.as_ref());
        run.is_some_and(|run| run.finished)
    }

    fn recorded(&self) -> Option<&str> {
        self.verdict()?.played.as_ref()?.recorded.as_deref()
    }

    /// Takes in what was read. A file that was copied in or renamed is dated by what it says itself.
    fn set_state(&mut self, state: ReadState) {
        self.state = state;
        let recorded = self.recorded().and_then(|date| date.parse().ok());
        if let Some(date) = date_in_name(&self.path).or(recorded) {
            self.date = date;
        }
    }

    /// Whether pruning spares the file, as it does any that has no automatic name.
    pub fn is_kept(&self) -> bool {
        self.is_renamed || automatic_name_time(&self.path).is_none()
    }
}

/// The date in an automatic name, also after the file has been marked as kept.
fn date_in_name(path: &Path) -> Option<DateTime> {
    automatic_name_time(path).or_else(|| automatic_name_time(&toggle_kept(path)?))
}

fn local_date(moment: SystemTime) -> Option<DateTime> {
    let zone = time::local_now().time_zone().clone();
    Some(zone.to_datetime(moment.try_into().ok()?))
}

fn read<S: Simulation>(path: &Path, data: &Data) -> ReadState {
    if is_being_recorded(path) {
        return ReadState::StillRecording;
    }
    let (verdict, seen) = KnownRecording::examine::<S>(path, data);
    ReadState::Read(Box::new(verdict), Box::new(seen))
}

impl Catalogue {
    /// Lists the folder anew, after any saves that are under way.
    pub fn refresh<S: Simulation>(&mut self, cx: &Context) {
        let home = cx.folders.home.clone();
        let updates = self.updates.sender.clone();
        let notifier = cx.notices.notifier.clone();
        cx.worker.run("list recordings", move || {
            let entries = list_recordings(&home).into_iter().map(Entry::new).collect();
            let identity = Identity::read(&home).inspect_err(|error| notifier.warn(error));
            updates.send(Update::Listed(entries, identity.unwrap_or_default()));
        });
        if self.reader.is_none() {
            self.start_reader::<S>(cx);
        }
    }

    fn start_reader<S: Simulation>(&mut self, cx: &Context) {
        let updates = self.updates.sender.clone();
        let data = cx.folders.data.clone();
        let mut slow_files = Vec::new();
        let read_in_turn = move |path: PathBuf| {
            let updates = updates.clone();
            let data = data.clone();
            let (on_done, done) = mpsc::channel();
            let work = move || {
                let state = read::<S>(&path, &data);
                updates.send(Update::Read(path, state));
                let _ = on_done.send(());
            };
            jobs::run_once("reader", Box::new(work));
            // A slow file goes on by itself, so that it holds up no other.
            if jobs::receive(&done, Some(SLOW)).is_none() {
                slow_files.retain(|done: &Receiver<()>| done.try_recv().is_err());
                if slow_files.len() < MAX_SLOW_FILES {
                    slow_files.push(done);
                } else {
                    jobs::receive(&done, None);
                }
            }
        };
        self.reader = Some(Queue::start("reader", read_in_turn));
    }

    /// Fills the reader's queue with unread files, starting with the entries at these indices.
    pub fn queue_unread(&mut self, in_sight: &[usize]) {
        let Some(reader) = &self.reader else { return };
        let mut queued = self
            .entries
            .iter()
            .filter(|entry| matches!(entry.state, ReadState::Queued))
            .count();
        for index in in_sight.iter().copied().chain(0..self.entries.len()) {
            if queued >= MAX_QUEUED {
                break;
            }
            let entry = &mut self.entries[index];
            if matches!(entry.state, ReadState::Unread) {
                entry.state = ReadState::Queued;
                queued += 1;
                reader.push(entry.path.clone());
            }
        }
    }

    /// Takes in what the background jobs have found, and returns whether there was anything.
    pub fn poll(&mut self) -> bool {
        let mut has_changed = false;
        while let Some(update) = self.updates.receive() {
            has_changed = true;
            match update {
                Update::Listed(entries, identity) => {
                    self.identity = identity;
                    self.replace_entries(entries);
                }
                Update::Read(path, state) => self.set_state(&path, state),
            }
        }
        if has_changed {
            self.entries
                .sort_by_key(|entry| Reverse((entry.date, entry.modified)));
            self.rank();
        }
        has_changed
    }

    /// Works out which of the files that have been read are records, and which were renamed.
    fn rank(&mut self) {
        for entry in &mut self.entries {
            let is_played = entry.recorded().is_some();
            entry.is_theirs =
                is_played && entry.seen().is_some_and(|seen| !self.identity.owns(seen));
        }
        let paths =
            |found: Vec<&KnownRecording>| found.iter().map(|seen| seen.path.clone()).collect();
        let seen = || self.entries.iter().filter_map(Entry::seen);
        self.best = paths(records(seen(), &self.identity));
        // A numbered name can be judged only beside the others, so all have to be read first.
        if self.unread_count() > 0 {
            return;
        }
        let automatic: BTreeSet<PathBuf> = paths(automatic_recordings(seen()));
        for entry in &mut self.entries {
            let is_sound = entry
                .verdict()
                .is_some_and(|verdict| verdict.error().is_none());
            entry.is_renamed = is_sound && !automatic.contains(&entry.path);
        }
    }

    pub fn unread_count(&self) -> usize {
        self.entries
            .iter()
            .filter(|entry| matches!(entry.state, ReadState::Unread | ReadState::Queued))
            .count()
    }

    fn set_state(&mut self, path: &Path, state: ReadState) {
        let mut entries = self.entries.iter_mut();
        if let Some(entry) = entries.find(|entry| entry.path.as_os_str() == path.as_os_str()) {
            entry.set_state(state);
        }
    }

    /// Takes a new listing, and keeps what was read of each file that has not changed.
    fn replace_entries(&mut self, mut entries: Vec<Entry>) {
        let mut old_states: HashMap<_, _> = self
            .entries
            .drain(..)
            .map(|entry| ((entry.path, entry.modified), entry.state))
            .collect();
        for entry in &mut entries {
            if let Some(state) = old_states.remove(&(entry.path.clone(), entry.modified)) {
                entry.set_state(state);
            }
        }
        self.entries = entries;
        self.is_listed = true;
    }
}
