//! Saving an edited replay, and the questions on the way.

use std::path::PathBuf;

use super::Watch;
use crate::Error;
use crate::app::{Context, Next, Topic};
use crate::files::folder_of;
use crate::replay::{Inputs, Replay, Tape, split_name, unused_path, with_suffix};
use crate::sim::Action;
use crate::stock::View;
use crate::ui::{Mailbox, Naming, Question};
use crate::wording::plain;

pub(super) struct Saving<A> {
    /// Whether the file is one that this scene saved, and may save over.
    is_own_file: bool,
    /// What the next reload will bring, which is then no news.
    just_saved: Option<Inputs<A>>,
    leaves_once_saved: bool,
    mail: Mailbox<Letter<A>>,
}

enum Letter<A> {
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
            ("Save", Letter::Save),
            ("Leave without saving", Letter::Discard),
        ];
        Question::new(
            "Leave?",
            vec!["Your edits are not saved.".to_owned()],
            answers,
            &self.saving.mail.address,
        )
        .ask()
    }

    /// The first name that is offered is a new one, so that the original stays unless the user says otherwise.
    pub(super) fn ask_for_a_name(&mut self, then_leave: bool) -> Next {
        self.saving.leaves_once_saved = then_leave;
        let offered = if self.saving.is_own_file {
            self.tape.path.clone()
        } else {
            unused_path(&with_suffix(&self.tape.path, "edit"))
        };
        let (stem, ending) = split_name(&offered);
        let mut endings = vec![".replay".to_owned(), ".replay.ron".to_owned()];
        endings.sort_by_key(|it| *it != ending);
        let address = self.saving.mail.address.clone();
        Naming::ask(
            "Save as",
            folder_of(&offered),
            &stem,
            endings,
            move |path| _ = address.send(Letter::Named(path)),
        )
    }

    pub(super) fn read_mail(&mut self, cx: &mut Context) -> Option<Next> {
        match self.saving.mail.next()? {
            Letter::Save => Some(self.ask_for_a_name(true)),
            Letter::Discard => {
                self.is_edited = false;
                Some(Next::Pop(1))
            }
            Letter::Named(path)
                if path.exists() && !(self.saving.is_own_file && path == self.tape.path) =>
            {
                let mut lines = vec![plain(&format!(
                    "{} is there already.",
                    path.file_name()?.display()
                ))];
                lines.extend(
                    split_name(&path)
                        .1
                        .ends_with("ron")
                        .then(|| "Any comments in it would be lost.".to_owned()),
                );
                let answers = vec![("Replace it", Letter::Overwrite(path))];
                Some(
                    Question::new("Replace?", lines, answers, &self.saving.mail.address)
                        .ask_warily(),
                )
            }
            Letter::Named(path) | Letter::Overwrite(path) => {
                self.save(path, cx);
                None
            }
            Letter::Saved(path, inputs) => {
                cx.notices.mended(Topic::Replay);
                self.live = Tape::follow(&path, &cx.folders.data);
                self.is_edited = inputs != *self.screening.playback.inputs();
                self.tape.path = path;
                (self.saving.is_own_file, self.saving.just_saved) = (true, Some(inputs));
                (self.saving.leaves_once_saved && !self.is_edited).then_some(Next::Pop(1))
            }
        }
    }

    fn save(&self, path: PathBuf, cx: &Context) {
        let inputs = self.screening.playback.inputs().clone();
        let (mut replay, setup) = (
            self.tape.edited(inputs.clone(), &path),
            self.tape.setup.clone(),
        );
        let (address, teller) = (self.saving.mail.address.clone(), cx.notices.teller.clone());
        cx.worker.run("save replay", move || {
            let (_, note) = replay.stamp_anew(&setup);
            match replay.save(&path) {
                Ok(()) => {
                    teller.file("Saved", &path);
                    note.into_iter()
                        .for_each(|note| teller.warn(&Error::new(note)));
                    let _ = address.send(Letter::Saved(path, inputs));
                }
                Err(error) => teller.warn(&error.help("your edits are still here")),
            }
        });
    }

    /// For when the window closes, and nothing can be asked. If the replay's folder will not do, the user's has to.
    pub(super) fn rescue_edits(&self, cx: &Context) {
        let beside = with_suffix(&self.tape.path, "unsaved");
        let at_home = cx
            .folders
            .home
            .replays()
            .join(beside.file_name().unwrap_or_default());
        let copy = |path: PathBuf| {
            let path = unused_path(&path);
            (
                self.tape
                    .edited(self.screening.playback.inputs().clone(), &path),
                path,
            )
        };
        let ([first, second], setup, teller) = (
            [beside, at_home].map(copy),
            self.tape.setup.clone(),
            cx.notices.teller.clone(),
        );
        cx.worker.run("rescue edits", move || {
            let save = |(mut replay, path): (Replay<V::Game>, PathBuf)| {
                replay.stamp_anew(&setup);
                replay
                    .save(&path)
                    .map(|()| teller.file("Your edits are kept in", &path))
            };
            save(first)
                .or_else(|_| save(second))
                .unwrap_or_else(|error| teller.warn(&error));
        });
    }
}
