//! Keeping a copy of unsaved edits, and offering the edits that a crash left.

use super::{GameAction, Watch};
use crate::Result;
use crate::app::{Context, Next};
use crate::files::{Autosave, Unsaved, file_name};
use crate::replay::{Inputs, ReplayFile};
use crate::sim::{Simulation, TICKS_PER_SECOND};
use crate::stock::View;
use crate::ui::{Mailbox, Question};
use crate::wording::printable;

const EXTENSION: &str = "replay";
/// The shortest time between two autosaves.
const COOLDOWN_TICKS: u32 = TICKS_PER_SECOND / 2;

pub(super) struct Autosaving<A> {
    /// `None` until the scene is loaded, when the user's folder is known.
    pub autosave: Option<Autosave>,
    /// Whether the inputs or the file have changed since the last autosave.
    pub is_due: bool,
    cooldown_ticks: u32,
    messages: Mailbox<Message<A>>,
}

enum Message<A> {
    Found(Found<A>),
    Recover(Found<A>),
    Discard(Found<A>),
}

/// Edits that a crash left. Each answer to the question has a copy.
#[derive(Clone)]
struct Found<A> {
    inputs: Inputs<A>,
    unsaved: Unsaved,
}

impl<A> Default for Autosaving<A> {
    fn default() -> Self {
        Self {
            autosave: None,
            is_due: false,
            cooldown_ticks: 0,
            messages: Mailbox::default(),
        }
    }
}

impl<V: View> Watch<V> {
    /// From now on, autosaves are for the file that is shown. The old file's is deleted.
    pub(super) fn start_autosaving(&mut self, cx: &Context) {
        self.remove_autosave(cx);
        let autosave = Autosave::new(&self.loaded.path, EXTENSION, &cx.folders.home);
        self.autosaving.autosave = Some(autosave);
        self.autosaving.is_due = true;
    }

    /// Looks for edits that a crash left, in the background.
    pub(super) fn look_for_unsaved_edits(&self, cx: &Context) {
        let Some(autosave) = self.autosaving.autosave.clone() else {
            return;
        };
        let sender = self.autosaving.messages.sender.clone();
        let notifier = cx.notices.notifier.clone();
        cx.worker.run("find unsaved edits", move || {
            match find::<V::Game>(&autosave) {
                Ok(Some(found)) => {
                    sender.send(Message::Found(found));
                }
                Ok(None) => {}
                Err(error) => notifier.warn(&error),
            }
        });
    }

    /// Takes the next step of the offer to recover edits, if there is one.
    pub(super) fn update_recovery(&mut self, cx: &mut Context) -> Option<Next> {
        match self.autosaving.messages.receive()? {
            Message::Found(found) => return Some(self.ask_to_recover(found)),
            Message::Recover(found) => {
                let autosave = self.autosaving.autosave.clone()?;
                let Found { inputs, unsaved } = found;
                cx.worker
                    .run("recover edits", move || autosave.adopt(unsaved));
                let first_edit = self.viewer.playback.inputs().common_prefix_ticks(&inputs);
                self.edit_in_one_step(inputs, first_edit, cx);
            }
            Message::Discard(found) => cx.worker.run("discard edits", || found.unsaved.discard()),
        }
        None
    }

    fn ask_to_recover(&self, found: Found<GameAction<V>>) -> Next {
        let name = file_name(&self.loaded.path);
        let lines = vec![printable(&format!("There are unsaved edits to {name}."))];
        let answers = vec![
            ("Recover them", Message::Recover(found.clone())),
            ("Throw them away", Message::Discard(found)),
        ];
        Question::new("Recover?", lines, answers, &self.autosaving.messages.sender).ask()
    }

    /// Brings the autosave up to date, at most twice a second.
    pub(super) fn update_autosave(&mut self, cx: &Context) {
        let autosaving = &mut self.autosaving;
        autosaving.cooldown_ticks = autosaving.cooldown_ticks.saturating_sub(1);
        if !autosaving.is_due || autosaving.cooldown_ticks > 0 {
            return;
        }
        autosaving.is_due = false;
        if self.is_edited {
            autosaving.cooldown_ticks = COOLDOWN_TICKS;
            self.write_autosave(cx);
        } else {
            self.remove_autosave(cx);
        }
    }

    fn write_autosave(&self, cx: &Context) {
        let Some(autosave) = self.autosaving.autosave.clone() else {
            return;
        };
        let path = self.loaded.path.with_extension(EXTENSION);
        let replay = self
            .loaded
            .edited(self.viewer.playback.inputs().clone(), &path);
        let notifier = cx.notices.notifier.clone();
        cx.worker.run("autosave", move || {
            let written = replay
                .to_bytes(&path)
                .and_then(|bytes| autosave.write(&bytes, None));
            if let Err(error) = written {
                notifier.warn(&error.help("your edits are here, but would not survive a crash"));
            }
        });
    }

    pub(super) fn remove_autosave(&self, cx: &Context) {
        if let Some(autosave) = self.autosaving.autosave.clone() {
            cx.worker.run("autosave", move || autosave.remove());
        }
    }
}

fn find<S: Simulation>(autosave: &Autosave) -> Result<Option<Found<S::Action>>> {
    let Some((unsaved, bytes)) = autosave.find_unsaved()? else {
        return Ok(None);
    };
    match ReplayFile::<S>::decode(unsaved.path(), bytes) {
        Ok(opened) => Ok(Some(Found {
            inputs: opened.replay.inputs().clone(),
            unsaved,
        })),
        Err(failure) => Err(unsaved.set_aside(failure.error)),
    }
}
