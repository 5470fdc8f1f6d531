//! Saving an edited replay, and the questions on the way.

use std::path::PathBuf;

use super::{GameAction, Watch};
use crate::Error;
use crate::app::{Context, ErrorTopic, Next};
use crate::files::{folder_of, is_missing, split_name, unused_path, with_suffix};
use crate::replay::{Inputs, LoadedReplay};
use crate::sim::Action;
use crate::stock::View;
use crate::ui::{Mailbox, NameDialog, Question};
use crate::wording::printable;

/// What the theatre remembers between the steps of a save.
pub(super) struct Saving<A> {
    /// Whether the file is one that this scene saved, and may save over.
    is_own_file: bool,
    /// The inputs of the last save, until the reload that it causes has come.
    just_saved: Option<Inputs<A>>,
    leaves_once_saved: bool,
    messages: Mailbox<Message<A>>,
}

/// An answer from a dialog, or the result of a save.
enum Message<A> {
    SaveAndLeave,
    DiscardAndLeave,
    NameChosen(PathBuf),
    Overwrite(PathBuf),
    Saved(PathBuf, Inputs<A>),
}

impl<A> Default for Saving<A> {
    fn default() -> Self {
        Self {
            is_own_file: false,
            just_saved: None,
            leaves_once_saved: false,
            messages: Mailbox::default(),
        }
    }
}

impl<A: Action> Saving<A> {
    /// Takes note of a reload, and returns whether this scene's own save caused it.
    pub fn note_reload(&mut self, reloaded: &Inputs<A>) -> bool {
        let is_own_save = self.just_saved.take().as_ref() == Some(reloaded);
        if !is_own_save {
            self.is_own_file = false;
        }
        is_own_save
    }
}

impl<V: View> Watch<V> {
    pub(super) fn ask_to_leave(&self) -> Next {
        let lines = vec!["Your edits are not saved.".to_owned()];
        let answers = vec![
            ("Save", Message::SaveAndLeave),
            ("Leave without saving", Message::DiscardAndLeave),
        ];
        Question::new("Leave?", lines, answers, &self.saving.messages.sender).ask()
    }

    /// Asks what to save as. A new name is offered at first, so that the original is kept.
    pub(super) fn ask_for_name(&mut self, then_leave: bool) -> Next {
        self.saving.leaves_once_saved = then_leave;
        let offered = if self.saving.is_own_file {
            self.loaded.path.clone()
        } else {
            unused_path(&with_suffix(&self.loaded.path, "edit"))
        };
        let (stem, offered_extension) = split_name(&offered);
        let mut extensions = vec![".replay".to_owned(), ".replay.ron".to_owned()];
        // The dialog starts on the first extension.
        if extensions[1] == offered_extension {
            extensions.reverse();
        }
        let sender = self.saving.messages.sender.clone();
        let on_answer = move |path| {
            sender.send(Message::NameChosen(path));
        };
        NameDialog::ask("Save as", folder_of(&offered), &stem, extensions, on_answer)
    }

    fn ask_to_overwrite(&self, path: PathBuf) -> Option<Next> {
        let name = path.file_name()?.display();
        let mut lines = vec![printable(&format!("{name} is there already."))];
        let (_, extension) = split_name(&path);
        if extension.ends_with("ron") {
            lines.push("Any comments in it would be lost.".to_owned());
        }
        let answers = vec![("Replace it", Message::Overwrite(path))];
        let question = Question::new("Replace?", lines, answers, &self.saving.messages.sender);
        Some(question.ask_defaulting_to_cancel())
    }

    /// Takes the next step of saving or leaving, if a dialog or the worker has answered.
    pub(super) fn update_saving(&mut self, cx: &mut Context) -> Option<Next> {
        match self.saving.messages.receive()? {
            Message::SaveAndLeave => return Some(self.ask_for_name(true)),
            Message::DiscardAndLeave => {
                // With this cleared, `unload` does not rescue the edits.
                self.is_edited = false;
                return Some(Next::Pop(1));
            }
            Message::NameChosen(path) => {
                let is_own_file = self.saving.is_own_file && path == self.loaded.path;
                if !is_missing(&path) && !is_own_file {
                    return self.ask_to_overwrite(path);
                }
                self.save(path, cx);
            }
            Message::Overwrite(path) => self.save(path, cx),
            Message::Saved(path, inputs) => {
                self.switch_to_saved_file(path, inputs, cx);
                if self.saving.leaves_once_saved && !self.is_edited {
                    return Some(Next::Pop(1));
                }
            }
        }
        None
    }

    /// Saves on the worker thread, which answers with [`Message::Saved`].
    fn save(&self, path: PathBuf, cx: &Context) {
        let inputs = self.viewer.playback.inputs().clone();
        let mut replay = self.loaded.edited(inputs.clone(), &path);
        let setup = self.loaded.setup.clone();
        let sender = self.saving.messages.sender.clone();
        let notifier = cx.notices.notifier.clone();
        let exit = cx.worker.exit.clone();
        cx.worker.run("save replay", move || {
            let warning = replay.restamp(&setup, &exit);
            if let Err(error) = replay.save(&path) {
                notifier.warn(&error.help("your edits are still here"));
                return;
            }
            notifier.toast_with_path("Saved", &path);
            if let Some(warning) = warning {
                notifier.warn(&Error::new(warning));
            }
            sender.send(Message::Saved(path, inputs));
        });
    }

    fn switch_to_saved_file(
        &mut self,
        path: PathBuf,
        saved: Inputs<GameAction<V>>,
        cx: &mut Context,
    ) {
        cx.notices.clear_error(ErrorTopic::Replay);
        self.live = LoadedReplay::follow(&path, &cx.folders.data);
        self.loaded.path = path;
        self.start_autosaving(cx);
        self.notes.follow(&saved, cx);
        // The user may have gone on editing while the save was under way.
        self.is_edited = saved != *self.viewer.playback.inputs();
        self.saving.is_own_file = true;
        self.saving.just_saved = Some(saved);
    }

    /// Saves the edits under a new name when the window closes and nothing can be asked.
    ///
    /// They go beside the replay, or into the user's own folder if that fails.
    pub(super) fn rescue_edits(&self, cx: &Context) {
        let mut beside = with_suffix(&self.loaded.path, "unsaved");
        // The replay may have come from a page.
        if beside.extension().is_none_or(|ending| ending != "ron") {
            beside.set_extension("replay");
        }
        let name = beside.file_name().unwrap_or_default();
        let at_home = cx.folders.home.replays().join(name);
        let copies = [beside, at_home].map(|path| {
            let inputs = self.viewer.playback.inputs().clone();
            (self.loaded.edited(inputs, &path), path)
        });
        let setup = self.loaded.setup.clone();
        let notifier = cx.notices.notifier.clone();
        let exit = cx.worker.exit.clone();
        let autosave = self.autosaving.autosave.clone();
        cx.worker.run("rescue edits", move || {
            let mut last_error = None;
            for (mut replay, path) in copies {
                replay.restamp(&setup, &exit);
                match replay.save_new(&path) {
                    Ok(path) => {
                        if let Some(autosave) = autosave {
                            autosave.remove();
                        }
                        return notifier.toast_with_path("Your edits are kept in", &path);
                    }
                    Err(error) => last_error = Some(error),
                }
            }
            if let Some(error) = last_error {
                notifier.warn(&error);
            }
        });
    }
}
