//! The level's file: saving, the autosave, and the questions that keep work from being lost.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use reprise_engine::app::{Context, Next};
use reprise_engine::files::{read, write_atomically};
use reprise_engine::sim::TICKS_PER_SECOND;
use reprise_engine::text::Source;
use reprise_engine::ui::{Mailbox, Question};
use reprise_engine::wording::printable;
use reprise_engine::{Error, Result};

use super::autosave::{Autosave, Fingerprint, fingerprint, read_if_there};
use super::history::History;
use super::opening::Opening;
use crate::authoring::Draft;

const AUTOSAVE_TICKS: u32 = TICKS_PER_SECOND / 2;

pub(super) struct Document {
    pub path: PathBuf,
    pub is_edited: bool,
    /// What `check` would say.
    pub warnings: Vec<Error>,
    saved: Draft,
    /// The file as this editor last saw it. The saves, which run in order, keep it up.
    on_disk: Arc<Mutex<Fingerprint>>,
    autosave: Autosave,
    offer: Offer,
    /// The versions of the level that `is_edited` and the autosave are of.
    compared: u64,
    autosaved: u64,
    /// Until the next autosave may begin. The one under way holds a copy of `busy`.
    rest_ticks: u32,
    busy: Arc<()>,
    mail: Mailbox<Message>,
}

/// Unsaved work from last time.
enum Offer {
    Due(Box<(Draft, Fingerprint)>),
    Made,
    Settled,
}

pub(super) enum Message {
    /// Each of these four says how many scenes to close afterwards.
    Save {
        closing: usize,
        is_forced: bool,
    },
    Saved {
        closing: usize,
        draft: Box<Draft>,
    },
    ChangedOnDisk {
        closing: usize,
    },
    Discard {
        closing: usize,
    },
    TakeTheirs,
    Theirs(Box<Draft>),
    Recover(Option<Box<(Draft, Fingerprint)>>),
    Checked(Vec<Error>),
}

impl Document {
    pub fn new(
        Opening {
            path,
            draft,
            on_disk,
            autosave,
            unsaved,
            ..
        }: Opening,
    ) -> Self {
        Self {
            path,
            is_edited: false,
            warnings: Vec::new(),
            saved: draft,
            on_disk: Arc::new(Mutex::new(on_disk)),
            autosave,
            offer: unsaved.map_or(Offer::Settled, |work| Offer::Due(Box::new(work))),
            compared: 0,
            autosaved: 0,
            rest_ticks: 0,
            busy: Arc::default(),
            mail: Mailbox::default(),
        }
    }

    pub fn name(&self) -> String {
        printable(&self.path.file_name().unwrap_or_default().to_string_lossy())
    }

    pub fn question_of_leaving(&self, closing: usize) -> Option<Question<Message>> {
        let answers = vec![
            (
                "Save",
                Message::Save {
                    closing,
                    is_forced: false,
                },
            ),
            ("Leave without saving", Message::Discard { closing }),
        ];
        let lines = vec![format!("{} has changes that are not saved.", self.name())];
        self.is_edited
            .then(|| Question::new("Leave?", lines, answers, &self.mail.sender))
    }

    /// Returns what has to happen before any editing.
    pub fn read_mail(&mut self, history: &mut History, cx: &Context) -> Option<Next> {
        while let Some(letter) = self.mail.next() {
            if let Some(next) = self.answer(letter, history, cx) {
                return Some(next);
            }
        }
        match std::mem::replace(&mut self.offer, Offer::Settled) {
            Offer::Settled => None,
            // The question was cancelled. Editing on would write over the work that it offered.
            Offer::Made => {
                self.offer = Offer::Made;
                Some(Next::Pop(1))
            }
            Offer::Due(work) => {
                self.offer = Offer::Made;
                let mut lines = vec![format!("There is unsaved work on {}.", self.name())];
                lines.extend(
                    (work.1 != *lock(&self.on_disk))
                        .then(|| "The file has changed since.".to_owned()),
                );
                let answers = vec![
                    ("Recover it", Message::Recover(Some(work))),
                    ("Throw it away", Message::Recover(None)),
                ];
                Some(Question::new("Recover?", lines, answers, &self.mail.sender).ask())
            }
        }
    }

    fn answer(&mut self, letter: Message, history: &mut History, cx: &Context) -> Option<Next> {
        match letter {
            Message::Save { closing, is_forced } => {
                self.save(history.now(), closing, is_forced, cx)
            }
            Message::Saved { closing, draft } => {
                (self.is_edited, self.saved, self.autosaved) =
                    (*draft != *history.now(), *draft, 0);
                return (closing > 0 && !self.is_edited).then_some(Next::Pop(closing));
            }
            Message::ChangedOnDisk { closing } => {
                let answers = vec![
                    (
                        "Save over it",
                        Message::Save {
                            closing,
                            is_forced: true,
                        },
                    ),
                    ("Load it instead", Message::TakeTheirs),
                ];
                let lines = vec![format!("Another program has changed {}.", self.name())];
                return Some(
                    Question::new("Changed", lines, answers, &self.mail.sender).ask_warily(),
                );
            }
            Message::Discard { closing } => {
                self.is_edited = false;
                return Some(Next::Pop(closing));
            }
            Message::TakeTheirs => self.load(cx),
            Message::Theirs(draft) => {
                self.saved = (*draft).clone();
                replace(history, *draft);
                cx.notices
                    .notifier
                    .toast("Loaded the file. Undo brings yours back.");
            }
            Message::Recover(work) => {
                self.offer = Offer::Settled;
                if let Some((draft, on_disk)) = work.map(|work| *work) {
                    *lock(&self.on_disk) = on_disk;
                    replace(history, draft);
                }
            }
            Message::Checked(warnings) => self.warnings = warnings,
        }
        None
    }

    /// Keeps the autosave and the doubts up with the level.
    pub fn follow(&mut self, history: &History, cx: &Context) {
        if std::mem::replace(&mut self.compared, history.version) != history.version {
            self.is_edited = *history.now() != self.saved;
        }
        self.rest_ticks = if Arc::strong_count(&self.busy) > 1 {
            AUTOSAVE_TICKS
        } else {
            self.rest_ticks.saturating_sub(1)
        };
        if self.rest_ticks == 0
            && self.autosaved != history.version
            && matches!(self.offer, Offer::Settled)
        {
            (self.rest_ticks, self.autosaved) = (AUTOSAVE_TICKS, history.version);
            self.autosave(history.now(), cx);
        }
    }

    /// With nothing unsaved, this removes the autosave.
    pub fn autosave(&self, draft: &Draft, cx: &Context) {
        if !matches!(self.offer, Offer::Settled) {
            return;
        }
        let (draft, autosave, is_edited) = (draft.clone(), self.autosave.clone(), self.is_edited);
        let (sender, busy, on_disk) = (
            self.mail.sender.clone(),
            Arc::clone(&self.busy),
            Arc::clone(&self.on_disk),
        );
        cx.worker.run("autosave", move || {
            if !is_edited {
                autosave.remove();
            }
            let warnings = draft.prove().and_then(|proof| {
                is_edited
                    .then(|| autosave.write(&proof.bytes, *lock(&on_disk)))
                    .transpose()?;
                Ok(proof.warnings)
            });
            let _ = sender.send(Message::Checked(
                warnings.unwrap_or_else(|error| vec![error]),
            ));
            drop(busy);
        });
    }

    pub fn save(&self, draft: &Draft, closing: usize, is_forced: bool, cx: &Context) {
        let (draft, path, notifier) = (
            Box::new(draft.clone()),
            self.path.clone(),
            cx.notices.notifier.clone(),
        );
        self.on_the_worker(cx, move |on_disk| {
            let there = read_if_there(&path)?.as_deref().and_then(fingerprint);
            if there.is_some() && there != *on_disk && !is_forced {
                return Ok(Message::ChangedOnDisk { closing });
            }
            let bytes = draft
                .prove()
                .map_err(|error| error.in_file(path.display()))?
                .bytes;
            write_atomically(&path, &bytes)?;
            *on_disk = fingerprint(&bytes);
            notifier.file("Saved", &path);
            Ok(Message::Saved { closing, draft })
        });
    }

    fn load(&self, cx: &Context) {
        let (path, data) = (self.path.clone(), cx.folders.data.clone());
        self.on_the_worker(cx, move |on_disk| {
            let bytes = read(&path)?;
            let there = fingerprint(&bytes);
            let draft = Draft::read(Source::decode(path.display().to_string(), bytes)?, &data)?;
            *on_disk = there;
            Ok(Message::Theirs(Box::new(draft)))
        });
    }

    fn on_the_worker(
        &self,
        cx: &Context,
        job: impl FnOnce(&mut Fingerprint) -> Result<Message> + Send + 'static,
    ) {
        let (on_disk, sender, notifier) = (
            Arc::clone(&self.on_disk),
            self.mail.sender.clone(),
            cx.notices.notifier.clone(),
        );
        cx.worker.run("save or load a level", move || {
            match job(&mut lock(&on_disk)) {
                Ok(letter) => drop(sender.send(letter)),
                Err(error) => notifier.warn(&error),
            }
        });
    }
}

/// As one step, to be undone like any other.
fn replace(history: &mut History, new: Draft) {
    history.change_anew(|draft| *draft = new);
    history
        .settle()
        .expect("a level that was read is within the limits");
}

fn lock(on_disk: &Mutex<Fingerprint>) -> MutexGuard<'_, Fingerprint> {
    on_disk.lock().unwrap_or_else(PoisonError::into_inner)
}
