//! Playing other inputs than before, because the piano roll or the file has changed them.

use super::layout::Layout;
use super::roll::EditContext;
use super::{GameAction, Roll, Watch};
use crate::Error;
use crate::app::{Context, ErrorTopic, Next};
use crate::replay::{Inputs, LoadedReplay};
use crate::sim::Simulation;
use crate::stock::View;

impl<V: View> Watch<V> {
    /// Gives this tick's input to the piano roll, and plays the change that it makes.
    pub(super) fn update_roll(&mut self, layout: Layout, cx: &mut Context) -> Option<Next> {
        let grid = self.grid(layout);
        let action = self.roll.requested_action(grid, cx);
        // Saving also works while the roll is closed.
        if action == Some(Roll::Save) {
            return Some(self.ask_for_name(false));
        }
        if !self.roll.is_open {
            return None;
        }
        let state = self.viewer.run().state();
        let position_of = |player| V::Game::position_of(state, player).unwrap_or_default();
        let edit = EditContext {
            inputs: self.viewer.playback.inputs(),
            tick: self.position(),
            world_pointer: self.world_pointer(layout),
            positions: std::array::from_fn(position_of),
            grid,
        };
        match self.roll.update(action, &edit, cx) {
            Ok(Some(change)) => {
                self.transport.is_paused = true;
                match change.inputs {
                    Some(inputs) => self.play_inputs(inputs, change.tick, cx),
                    None => self.go_to(change.tick, cx),
                }
            }
            Ok(None) => {}
            Err(error) => cx.notices.notifier.warn(&error),
        }
        None
    }

    pub(super) fn reload_if_changed(&mut self, cx: &mut Context) {
        match self.live.poll() {
            Some(Ok(loaded)) => self.reload(loaded, cx),
            Some(Err(error)) => {
                let note = "The last good replay stays until this is fixed.";
                cx.notices.show_error(ErrorTopic::Replay, error, note);
            }
            None => {}
        }
    }

    /// Warns that the file ends early, or that its checksums fail, once for each load.
    pub(super) fn warn_of_faults(&mut self, cx: &Context) {
        if let Some(cut) = self.loaded.truncation.take() {
            cx.notices.notifier.warn(&cut);
        }
        if !self.has_warned_of_desync
            && let Some(tick) = self.loaded.playback.first_bad_tick()
        {
            self.has_warned_of_desync = true;
            let warning = Error::new(format_args!("the replay's checksums fail from tick {tick}"));
            cx.notices.notifier.warn(&warning);
        }
    }

    /// Takes in a new version of the file, as one more step to undo. Unsaved edits win over it.
    fn reload(&mut self, loaded: LoadedReplay<V::Game>, cx: &mut Context) {
        let tick = self.position();
        let shown = self.viewer.playback.inputs();
        self.roll.end_drag(shown);
        let inputs = if self.is_edited {
            shown.clone()
        } else {
            loaded.playback.inputs().clone()
        };
        self.roll.history.record(shown, &inputs);

        let is_own_save = self.saving.note_reload(loaded.playback.inputs());
        if !is_own_save {
            cx.notices.clear_error(ErrorTopic::Replay);
            let message = if self.is_edited {
                "The file changed, and your edits stay"
            } else {
                "Reloaded the replay"
            };
            cx.notify(message);
        }
        self.viewer.playback = loaded.playback.clone();
        self.viewer.ghosts.own = None;
        self.notes.follow(loaded.playback.inputs(), cx);
        self.loaded = loaded;
        self.has_warned_of_desync = false;
        self.play_inputs(inputs, tick, cx);
    }

    /// Opens the roll on other inputs, as one step that can be undone.
    pub(super) fn edit_in_one_step(
        &mut self,
        inputs: Inputs<GameAction<V>>,
        tick: u32,
        cx: &mut Context,
    ) {
        let shown = self.viewer.playback.inputs();
        self.roll.end_drag(shown);
        self.roll.history.record(shown, &inputs);
        self.roll.open_afresh();
        self.transport.is_paused = true;
        self.play_inputs(inputs, tick, cx);
    }

    /// Shows these inputs at `tick`. While they differ from the file's, the file runs as a ghost.
    pub(super) fn play_inputs(
        &mut self,
        inputs: Inputs<GameAction<V>>,
        tick: u32,
        cx: &mut Context,
    ) {
        self.is_edited = inputs != *self.loaded.playback.inputs();
        self.autosaving.is_due = true;
        if self.is_edited {
            self.viewer.playback.edit(inputs);
        } else {
            self.viewer.playback = self.loaded.playback.clone();
        }
        self.show_own_ghost();
        if let Some(comparing) = &mut self.comparing {
            comparing.is_stale = true;
        }
        self.path = None;
        // The view has to start afresh now, even if the index has yet to reach `tick`.
        self.viewer.seek(tick.min(self.viewer.seekable_until()), cx);
        self.go_to(tick, cx);
    }
}
