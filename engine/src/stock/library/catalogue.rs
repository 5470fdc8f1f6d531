//! What is known of the user's recordings. The list comes at once, and each file is played later, off the frame's
//! thread, those in sight first.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::time::SystemTime;

use jiff::civil::DateTime;

use crate::app::Context;
use crate::replay::{
    Checking, Verdict, automatic_moment, best_runs, is_being_recorded, list_recordings,
    toggle_kept, verify_with,
};
use crate::sim::Simulation;
use crate::ui::Mailbox;

/// So many files are asked for at a time. More would make those that scroll into sight wait.
const MAX_ASKED: usize = 24;

pub(super) struct Entry {
    pub path: PathBuf,
    /// When it was played, or else when the file was last changed.
    pub moment: DateTime,
    modified: Option<SystemTime>,
    pub reading: Reading,
}

pub(super) enum Reading {
    Unread,
    Asked,
    StillRecording,
    Read(Box<Verdict>),
}

#[derive(Default)]
pub(super) struct Catalogue {
    /// The newest first.
    pub entries: Vec<Entry>,
    pub is_listed: bool,
    pub best: BTreeSet<PathBuf>,
    reader: Option<Sender<PathBuf>>,
    news: Mailbox<Update>,
}

enum Update {
    Listed(Vec<Entry>),
    Read(PathBuf, Reading),
}

impl Entry {
    fn new(path: PathBuf) -> Self {
        let modified = path.metadata().and_then(|file| file.modified()).ok();
        let changed = || Some(jiff::ZonedDateTime::try_from(modified?).ok()?.datetime());
        let named = automatic_moment(&path).or_else(|| automatic_moment(&toggle_kept(&path)?));
        Self {
            moment: named.or_else(changed).unwrap_or_default(),
            path,
            modified,
            reading: Reading::Unread,
        }
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        if let Reading::Read(verdict) = &self.reading {
            Some(verdict)
        } else {
            None
        }
    }

    /// Pruning spares any file that does not have an automatic name.
    pub fn is_kept(&self) -> bool {
        automatic_moment(&self.path).is_none()
    }
}

impl Catalogue {
    /// Lists the folder anew, after any saves that are under way.
    pub fn refresh<S: Simulation>(&mut self, cx: &Context) {
        let (home, sender) = (cx.folders.home.clone(), self.news.sender.clone());
        cx.worker.run("list recordings", move || {
            let mut entries: Vec<Entry> =
                list_recordings(&home).into_iter().map(Entry::new).collect();
            entries.sort_by_key(|entry| std::cmp::Reverse((entry.moment, entry.modified)));
            let _ = sender.send(Update::Listed(entries));
        });
        if self.reader.is_none() {
            let ((reader, wanted), sender, data) = (
                mpsc::channel(),
                self.news.sender.clone(),
                cx.folders.data.clone(),
            );
            self.reader = Some(reader);
            cx.worker.run_detached("read recordings", move || {
                for path in wanted {
                    let reading = match is_being_recorded(&path) {
                        true => Reading::StillRecording,
                        false => Reading::Read(Box::new(verify_with::<S>(
                            &path,
                            &Checking::printable(&data),
                        ))),
                    };
                    let _ = sender.send(Update::Read(path, reading));
                }
            });
        }
    }

    /// `in_sight` are indices of entries.
    pub fn ask_for(&mut self, in_sight: &[usize]) {
        let asked = self
            .entries
            .iter()
            .filter(|entry| matches!(entry.reading, Reading::Asked))
            .count();
        let mut room = MAX_ASKED.saturating_sub(asked);
        for index in in_sight.iter().copied().chain(0..self.entries.len()) {
            if let (
                Entry {
                    path,
                    reading: reading @ Reading::Unread,
                    ..
                },
                Some(reader),
                1..,
            ) = (&mut self.entries[index], &self.reader, room)
            {
                (*reading, room) = (Reading::Asked, room - 1);
                let _ = reader.send(path.clone());
            }
        }
    }

    /// Returns whether there was any news.
    pub fn hear(&mut self) -> bool {
        let mut has_news = false;
        while let Some(news) = self.news.next() {
            has_news = true;
            match news {
                Update::Listed(entries) => self.replace(entries),
                Update::Read(path, reading) => {
                    if let Some(entry) = self
                        .entries
                        .iter_mut()
                        .find(|it| it.path.as_os_str() == path.as_os_str())
                    {
                        entry.reading = reading;
                    }
                }
            }
        }
        if has_news {
            let best = best_runs(self.entries.iter().filter_map(Entry::verdict)).into_iter();
            self.best = best
                .filter(|verdict| verdict.is_ranked())
                .map(|verdict| verdict.file.clone())
                .collect();
        }
        has_news
    }

    pub fn unread(&self) -> usize {
        self.entries
            .iter()
            .filter(|entry| matches!(entry.reading, Reading::Unread | Reading::Asked))
            .count()
    }

    /// What was read of a file that has not changed still holds.
    fn replace(&mut self, mut entries: Vec<Entry>) {
        let mut known: HashMap<_, _> = self
            .entries
            .drain(..)
            .map(|it| ((it.path, it.modified), it.reading))
            .collect();
        for entry in &mut entries {
            entry.reading = known
                .remove(&(entry.path.clone(), entry.modified))
                .unwrap_or(Reading::Unread);
        }
        (self.entries, self.is_listed) = (entries, true);
    }
}
