//! The level's file: saving, the autosave, and the questions that keep work from being lost.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use reprise_engine::app::{Context, Next};
use reprise_engine::assets::AssetNames;
use reprise_engine::files::{AtomicFile, Autosave, Unsaved, file_name, read, read_if_exists};
use reprise_engine::sim::TICKS_PER_SECOND;
use reprise_engine::text::Source;
use reprise_engine::ui::{Mailbox, Question};
use reprise_engine::wording::printable;
use reprise_engine::{Error, Result};

use super::autosave::{Fingerprint, UnsavedWork, fingerprint};
use super::history::History;
use super::opening::OpenedLevel;
use crate::authoring::Draft;
use crate::view::asset_warnings;

/// The shortest time from the end of one autosave to the start of the next.
const AUTOSAVE_COOLDOWN_TICKS: u32 = TICKS_PER_SECOND / 2;
/// A version that the history never has, since it counts from 1.
const NO_VERSION: u64 = 0;

pub(super) struct Document {
    pub path: PathBuf,
    /// Whether the level differs from `saved`.
    pub is_edited: bool,
    /// What `reprise check` would say about the level.
    pub warnings: Vec<Error>,
    pub saved: Draft,
    pub save_count: u64,
    /// The file as this editor last saw it. Saves and loads update it, in order, on the worker.
    on_disk: Arc<Mutex<Fingerprint>>,
    autosave: Autosave,
    recovery: Recovery,
    /// The version of the level for which `is_edited` was worked out.
    compared_version: u64,
    autosaved_version: u64,
    cooldown_ticks: u32,
    /// Each autosave holds a clone until it is done, so the count tells whether one is under way.
    autosave_token: Arc<()>,
    mailbox: Mailbox<Message>,
}

/// How far the offer to recover unsaved work from last time has got.
enum Recovery {
    ToOffer(Box<UnsavedWork>),
    Offered,
    /// The user has answered, or there was nothing to recover.
    Done,
}

/// An answer to a question, or a result from the worker.
pub(super) enum Message {
    Save(SaveRequest),
    Saved(SaveRequest, Box<Draft>),
    /// A save was held back, because another program has changed the file.
    ChangedOnDisk(SaveRequest),
    LeaveWithoutSaving {
        scenes_to_close: usize,
    },
    Reload,
    Reloaded(Box<Draft>),
    Recover(Box<UnsavedWork>),
    DeclineRecovery(Unsaved),
    /// The warnings that an autosave found in the level.
    Checked(Vec<Error>),
}

#[derive(Clone, Copy, Default)]
pub(super) struct SaveRequest {
    /// How many scenes to close once the level is saved.
    scenes_to_close: usize,
    /// Whether to overwrite another program's changes.
    is_forced: bool,
}

impl Document {
    pub fn new(opened: OpenedLevel) -> Self {
        let recovery = match opened.unsaved {
            Some(work) => Recovery::ToOffer(Box::new(work)),
            None => Recovery::Done,
        };
        Self {
            path: opened.path,
            is_edited: false,
            warnings: Vec::new(),
            saved: opened.draft,
            save_count: 0,
            on_disk: Arc::new(Mutex::new(opened.on_disk)),
            autosave: opened.autosave,
            recovery,
            compared_version: NO_VERSION,
            autosaved_version: NO_VERSION,
            cooldown_ticks: 0,
            autosave_token: Arc::default(),
            mailbox: Mailbox::default(),
        }
    }

    pub fn file_name(&self) -> String {
        printable(&file_name(&self.path))
    }

    /// The question of whether to save first, if there are unsaved changes.
    pub fn question_before_leaving(&self, scenes_to_close: usize) -> Option<Question<Message>> {
        if !self.is_edited {
            return None;
        }
        let save = Message::Save(SaveRequest {
            scenes_to_close,
            is_forced: false,
        });
        let leave = Message::LeaveWithoutSaving { scenes_to_close };
        let answers = vec![("Save", save), ("Leave without saving", leave)];
        let name = self.file_name();
        let lines = vec![format!("{name} has changes that are not saved.")];
        let sender = &self.mailbox.sender;
        Some(Question::new("Leave?", lines, answers, sender))
    }

    fn ask_to_recover(&self, work: Box<UnsavedWork>) -> Next {
        let mut lines = vec![format!("There is unsaved work on {}.", self.file_name())];
        if work.file.based_on != *lock(&self.on_disk) {
            lines.push("The file has changed since.".to_owned());
        }
        let decline = Message::DeclineRecovery(work.file.clone());
        let answers = vec![
            ("Recover it", Message::Recover(work)),
            ("Throw it away", decline),
        ];
        Question::new("Recover?", lines, answers, &self.mailbox.sender).ask()
    }

    fn ask_to_overwrite(&self, request: SaveRequest) -> Next {
        let forced = SaveRequest {
            is_forced: true,
            ..request
        };
        let answers = vec![
            ("Save over it", Message::Save(forced)),
            ("Load it instead", Message::Reload),
        ];
        let lines = vec![format!("Another program has changed {}.", self.file_name())];
        Question::new("Changed", lines, answers, &self.mailbox.sender).ask_defaulting_to_cancel()
    }

    /// Handles the waiting messages. Returns a change of scene that must come before any editing.
    pub fn handle_messages(&mut self, history: &mut History, cx: &Context) -> Option<Next> {
        while let Some(message) = self.mailbox.receive() {
            if let Some(next) = self.handle(message, history, cx) {
                return Some(next);
            }
        }
        if matches!(self.recovery, Recovery::Done) {
            return None;
        }
        match std::mem::replace(&mut self.recovery, Recovery::Offered) {
            Recovery::ToOffer(work) => Some(self.ask_to_recover(work)),
            // The question was cancelled, so the work that it offered waits for another time.
            _ => Some(Next::Pop(1)),
        }
    }

    fn handle(&mut self, message: Message, history: &mut History, cx: &Context) -> Option<Next> {
        match message {
            Message::Save(request) => self.start_saving(history.draft(), request, cx),
            Message::Saved(request, draft) => {
                self.is_edited = *draft != *history.draft();
                self.saved = *draft;
                self.save_count += 1;
                // The next autosave removes the old one, or bases it on the new file.
                self.autosaved_version = NO_VERSION;
                if request.scenes_to_close > 0 && !self.is_edited {
                    return Some(Next::Pop(request.scenes_to_close));
                }
            }
            Message::ChangedOnDisk(request) => return Some(self.ask_to_overwrite(request)),
            Message::LeaveWithoutSaving { scenes_to_close } => {
                self.is_edited = false;
                return Some(Next::Pop(scenes_to_close));
            }
            Message::Reload => self.start_reloading(cx),
            Message::Reloaded(draft) => {
                self.saved = (*draft).clone();
                replace_draft(history, *draft);
                let notifier = &cx.notices.notifier;
                notifier.toast("Loaded the file. Undo brings yours back.");
            }
            Message::Recover(work) => {
                self.recovery = Recovery::Done;
                *lock(&self.on_disk) = work.file.based_on;
                self.autosave.adopt(work.file);
                replace_draft(history, work.draft);
            }
            Message::DeclineRecovery(file) => {
                self.recovery = Recovery::Done;
                cx.worker.run("discard unsaved work", || file.discard());
            }
            Message::Checked(warnings) => self.warnings = warnings,
        }
        None
    }

    /// Keeps `is_edited`, the autosave and the warnings up to date with the level.
    pub fn update(&mut self, history: &History, cx: &Context) {
        if self.compared_version != history.version {
            self.compared_version = history.version;
            self.is_edited = *history.draft() != self.saved;
        }
        let is_autosaving = Arc::strong_count(&self.autosave_token) > 1;
        self.cooldown_ticks = if is_autosaving {
            AUTOSAVE_COOLDOWN_TICKS
        } else {
            self.cooldown_ticks.saturating_sub(1)
        };
        if self.cooldown_ticks == 0
            && self.autosaved_version != history.version
            && matches!(self.recovery, Recovery::Done)
        {
            self.cooldown_ticks = AUTOSAVE_COOLDOWN_TICKS;
            self.autosaved_version = history.version;
            self.autosave(history.draft(), cx);
        }
    }

    /// Checks the level and writes the autosave, or removes that if nothing is unsaved.
    pub fn autosave(&self, draft: &Draft, cx: &Context) {
        if !matches!(self.recovery, Recovery::Done) {
            return;
        }
        let draft = draft.clone();
        let autosave = self.autosave.clone();
        let is_edited = self.is_edited;
        let sender = self.mailbox.sender.clone();
        let token = Arc::clone(&self.autosave_token);
        let on_disk = Arc::clone(&self.on_disk);
        let assets = AssetNames::of(&cx.assets);
        cx.worker.run("autosave", move || {
            if !is_edited {
                autosave.remove();
            }
            let result = draft.check().and_then(|checked| {
                if is_edited {
                    autosave.write(&checked.bytes, *lock(&on_disk))?;
                }
                let missing = asset_warnings(&checked.level, None, &assets);
                Ok([checked.warnings, missing].concat())
            });
            let warnings = result.unwrap_or_else(|error| vec![error]);
            sender.send(Message::Checked(warnings));
            drop(token);
        });
    }

    /// Saves the level in the background, and leaves the editor open.
    pub fn save(&self, draft: &Draft, cx: &Context) {
        self.start_saving(draft, SaveRequest::default(), cx);
    }

    fn start_saving(&self, draft: &Draft, request: SaveRequest, cx: &Context) {
        let draft = Box::new(draft.clone());
        let path = self.path.clone();
        let notifier = cx.notices.notifier.clone();
        self.run_on_worker(cx, move |on_disk| {
            let file = AtomicFile::new(&path)?;
            if let Some(bytes) = read_if_exists(&path)?
                && fingerprint(&bytes) != *on_disk
                && !request.is_forced
            {
                return Ok(Message::ChangedOnDisk(request));
            }
            let checked = draft
                .check()
                .map_err(|error| error.in_file(path.display()))?;
            file.replace_with(&checked.bytes)?;
            *on_disk = fingerprint(&checked.bytes);
            notifier.toast_with_path("Saved", &path);
            Ok(Message::Saved(request, draft))
        });
    }

    fn start_reloading(&self, cx: &Context) {
        let path = self.path.clone();
        let data = cx.folders.data.clone();
        self.run_on_worker(cx, move |on_disk| {
            let bytes = read(&path)?;
            let new_fingerprint = fingerprint(&bytes);
            let source = Source::decode(path.display().to_string(), bytes)?;
            let draft = Draft::read(source, &data)?;
            *on_disk = new_fingerprint;
            Ok(Message::Reloaded(Box::new(draft)))
        });
    }

    /// Runs `job` on the worker with `on_disk` locked. Its message comes back to this document,
    /// and its error is shown as a warning.
    fn run_on_worker(
        &self,
        cx: &Context,
        job: impl FnOnce(&mut Fingerprint) -> Result<Message> + Send + 'static,
    ) {
        let on_disk = Arc::clone(&self.on_disk);
        let sender = self.mailbox.sender.clone();
        let notifier = cx.notices.notifier.clone();
        cx.worker.run("save or load a level", move || {
            match job(&mut lock(&on_disk)) {
                Ok(message) => {
                    sender.send(message);
                }
                Err(error) => notifier.warn(&error),
            }
        });
    }
}

/// Replaces the whole level in one step, which can be undone like any other.
fn replace_draft(history: &mut History, new: Draft) {
    history.restart_step(|draft| *draft = new);
    history
        .commit()
        .expect("a level that was read is within the limits");
}

fn lock(on_disk: &Mutex<Fingerprint>) -> MutexGuard<'_, Fingerprint> {
    on_disk.lock().unwrap_or_else(PoisonError::into_inner)
}
