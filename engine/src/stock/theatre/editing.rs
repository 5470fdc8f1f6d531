//! Playing other inputs than before, because the piano roll or the file has changed them.

use super::layout::Layout;
use super::roll::{Change, Desk, Grid};
use super::{GameAction, Roll, Watch};
use crate::Error;
use crate::app::{Context, Next, Topic};
use crate::replay::{Inputs, LoadedReplay};
use crate::sim::Simulation;
use crate::stock::{Ghost, View};

impl<V: View> Watch<V> {
    pub(super) fn work_roll(&mut self, layout: Layout, cx: &mut Context) -> Option<Next> {
        let grid = Grid::new::<GameAction<V>>(layout);
        let asked = self.roll.asked(grid, cx);
        if asked == Some(Roll::Save) {
            return Some(self.ask_for_a_name(false));
        }
        if self.roll.is_open {
            let (tick, pointed) = (self.position(), self.pointed_place(layout));
            let player = V::Game::player(self.viewer.run().state()).unwrap_or_default();
            let desk = Desk {
                inputs: self.viewer.playback.inputs(),
                tick,
                pointed,
                player,
                grid,
            };
            let change = self.roll.update(asked, &desk, cx).unwrap_or_else(|error| {
                cx.notices.notifier.warn(&error);
                None
            });
            self.transport.is_paused |= change.is_some();
            match change {
                Some(Change {
                    inputs: Some(inputs),
                    tick,
                }) => self.play_inputs(inputs, tick, cx),
                Some(Change { inputs: None, tick }) => self.go_to(tick, cx),
                None => {}
            }
        }
        None
    }

    pub(super) fn follow_file(&mut self, cx: &mut Context) {
        match self.live.poll() {
            Some(Ok(loaded)) => self.reload(loaded, cx),
            Some(Err(error)) => cx.notices.show_error(
                Topic::Replay,
                error,
                "The last good replay stays until this is mended.",
            ),
            None => {}
        }
        self.loaded
            .cut
            .take()
            .into_iter()
            .for_each(|cut| cx.notices.notifier.warn(&cut));
        if let Some(tick) = self
            .loaded
            .playback
            .first_bad_tick()
            .filter(|_| !self.has_warned_of_desync)
        {
            self.has_warned_of_desync = true;
            cx.notices.notifier.warn(&Error::new(format_args!(
                "the replay's checksums fail from tick {tick}"
            )));
        }
    }

    /// Unsaved edits win over the file. Otherwise the file's change is one more step to undo.
    fn reload(&mut self, loaded: LoadedReplay<V::Game>, cx: &mut Context) {
        let (tick, shown) = (self.position(), self.viewer.playback.inputs().clone());
        self.roll.let_go(&shown);
        let inputs = if self.is_edited {
            shown.clone()
        } else {
            loaded.playback.inputs().clone()
        };
        self.roll.history.note(&shown, &inputs);
        if !self.saving.recognise(loaded.playback.inputs()) {
            cx.notices.clear_error(Topic::Replay);
            cx.notices.notifier.toast(if self.is_edited {
                "The file changed, and your edits stay"
            } else {
                "Reloaded the replay"
            });
        }
        (self.viewer.playback, self.loaded, self.has_warned_of_desync) =
            (loaded.playback.clone(), loaded, false);
        self.play_inputs(inputs, tick, cx);
    }

    /// While they differ from the file's, that is shown as a ghost.
    fn play_inputs(&mut self, inputs: Inputs<GameAction<V>>, tick: u32, cx: &mut Context) {
        self.is_edited = inputs != *self.loaded.playback.inputs();
        if self.is_edited {
            self.viewer.playback.edit(inputs);
        } else {
            self.viewer.playback = self.loaded.playback.clone();
        }
        self.viewer.ghosts.own = self
            .is_edited
            .then(|| Ghost::new("Unedited", self.loaded.playback.clone()));
        self.path = None;
        self.viewer.seek(tick.min(self.viewer.reach()), cx);
        self.go_to(tick, cx);
    }
}
