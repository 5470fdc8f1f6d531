//! Saving an edited replay, and the questions on the way.

use std::path::PathBuf;

use super::Watch;
use crate::Error;
use crate::app::{Context, Next, Topic};
use crate::files::folder_of;
use crate::replay::{Inputs, LoadedReplay, Replay, split_name, unused_path, with_suffix};
use crate::sim::Action;
use crate::stock::View;
use crate::ui::{Mailbox, Naming, Question};
use crate::wording::printable;

pub(super) struct Saving<A> {
    /// Whether the file is one that this scene saved, and may save over.
    is_own_file: bool,
    /// What the next reload will bring, which is then no news.
    just_saved: Option<Inputs<A>>,
    leaves_once_saved: bool,
    mail: Mailbox<Message<A>>,
}

enum Message<A> {
    /// Save, and then leave.
    Save,
    Discard,
    Named(PathBuf),
    Overwrite(PathBuf),
    Saved(PathBuf, Inputs<A>),
}

impl<A> Default for Saving<A> {
    fn default() -> Self {
        Self {
            is_own_file: false,
            just_saved: None,
            leaves_once_saved: false,
            mail: Mailbox::default(),
        }
    }
}

impl<A: Action> Saving<A> {
    /// Takes note of a reload, and returns whether it came of this scene's own save.
    pub fn recognise(&mut self, reloaded: &Inputs<A>) -> bool {
        let is_own = self.just_saved.take().as_ref() == Some(reloaded);
        self.is_own_file &= is_own;
        is_own
    }
}

impl<V: View> Watch<V> {
    pub(super) fn ask_to_leave(&self) -> Next {
        let answers = vec![
            ("Save", Message::Save),
            ("Leave without saving", Message::Discard),
        ];
        Question::new(
            "Leave?",
            vec!["Your edits are not saved.".to_owned()],
            answers,
            &self.saving.mail.sender,
        )
        .ask()
    }

    /// The first name that is offered is a new one, so that the original stays unless the user says otherwise.
    pub(super) fn ask_for_a_name(&mut self, then_leave: bool) -> Next {
        self.saving.leaves_once_saved = then_leave;
        let offered = if self.saving.is_own_file {
            self.loaded.path.clone()
        } else {
            unused_path(&with_suffix(&self.loaded.path, "edit"))
        };
        let (stem, ending) = split_name(&offered);
        let mut endings = vec![".replay".to_owned(), ".replay.ron".to_owned()];
        endings.sort_by_key(|it| *it != ending);
        let sender = self.saving.mail.sender.clone();
        Naming::ask(
            "Save as",
            folder_of(&offered),
            &stem,
            endings,
            move |path| _ = sender.send(Message::Named(path)),
        )
    }

    pub(super) fn read_mail(&mut self, cx: &mut Context) -> Option<Next> {
        match self.saving.mail.next()? {
            Message::Save => Some(self.ask_for_a_name(true)),
            Message::Discard => {
                self.is_edited = false;
                Some(Next::Pop(1))
            }
            Message::Named(path)
                if path.exists() && !(self.saving.is_own_file && path == self.loaded.path) =>
            {
                let mut lines = vec![printable(&format!(
                    "{} is there already.",
                    path.file_name()?.display()
                ))];
                lines.extend(
                    split_name(&path)
                        .1
                        .ends_with("ron")
                        .then(|| "Any comments in it would be lost.".to_owned()),
                );
                let answers = vec![("Replace it", Message::Overwrite(path))];
                Some(
                    Question::new("Replace?", lines, answers, &self.saving.mail.sender)
                        .ask_warily(),
                )
            }
            Message::Named(path) | Message::Overwrite(path) => {
                self.save(path, cx);
                None
            }
            Message::Saved(path, inputs) => {
                cx.notices.clear_error(Topic::Replay);
                self.live = LoadedReplay::follow(&path, &cx.folders.data);
                self.is_edited = inputs != *self.viewer.playback.inputs();
                self.loaded.path = path;
                (self.saving.is_own_file, self.saving.just_saved) = (true, Some(inputs));
                (self.saving.leaves_once_saved && !self.is_edited).then_some(Next::Pop(1))
            }
        }
    }

    fn save(&self, path: PathBuf, cx: &Context) {
        let inputs = self.viewer.playback.inputs().clone();
        let (mut replay, setup) = (
            self.loaded.edited(inputs.clone(), &path),
            self.loaded.setup.clone(),
        );
        let (sender, notifier) = (self.saving.mail.sender.clone(), cx.notices.notifier.clone());
        cx.worker.run("save replay", move || {
            let (_, note) = replay.stamp_anew(&setup);
            match replay.save(&path) {
                Ok(()) => {
                    notifier.file("Saved", &path);
                    note.into_iter()
                        .for_each(|note| notifier.warn(&Error::new(note)));
                    let _ = sender.send(Message::Saved(path, inputs));
                }
                Err(error) => notifier.warn(&error.help("your edits are still here")),
            }
        });
    }

    /// For when the window closes, and nothing can be asked. If the replay's folder will not do, the user's has to.
    pub(super) fn rescue_edits(&self, cx: &Context) {
        let beside = with_suffix(&self.loaded.path, "unsaved");
        let at_home = cx
            .folders
            .home
            .replays()
            .join(beside.file_name().unwrap_or_default());
        let copy = |path: PathBuf| {
            let path = unused_path(&path);
            (
                self.loaded
                    .edited(self.viewer.playback.inputs().clone(), &path),
                path,
            )
        };
        let ([first, second], setup, notifier) = (
            [beside, at_home].map(copy),
            self.loaded.setup.clone(),
            cx.notices.notifier.clone(),
        );
        cx.worker.run("rescue edits", move || {
            let save = |(mut replay, path): (Replay<V::Game>, PathBuf)| {
                replay.stamp_anew(&setup);
                replay
                    .save(&path)
                    .map(|()| notifier.file("Your edits are kept in", &path))
            };
            save(first)
                .or_else(|_| save(second))
                .unwrap_or_else(|error| notifier.warn(&error));
        });
    }
}
