//! Deciding a tick's actions, and changing the context or the bindings between ticks.

use std::mem;

use super::{Capture, HeldControl, Mapper};
use crate::input::action_set::ActionSet;
use crate::input::latch::Latch;
use crate::input::{ActionId, Bindings, GLOBAL, Opposite};

impl Mapper {
    /// Starts a new tick, and decides from the events so far which actions are held in it.
    pub fn tick(&mut self) {
        let mut wanted = ActionSet::EMPTY;
        for action in self.bindings.controls.ids() {
            let turbo_rate = self.bindings.options.turbo_rate(action);
            if self.latches[action.0].tick(turbo_rate) {
                wanted.insert(action);
            }
        }
        let overruled = self.actions_where(|action| self.loses_to_opposite(action, wanted));
        self.held_before = self.held;
        self.held = wanted & !overruled;
        self.update_sticks();

        // Focus that is still lost when the grace period ends was really lost.
        self.next_report.interrupted |= self.focus_grace_ticks == 1 && !self.has_focus;
        self.focus_grace_ticks = self.focus_grace_ticks.saturating_sub(1);

        mem::swap(&mut self.report, &mut self.next_report);
        self.next_report.clear();
    }

    /// Whether an action's opposite is among the `wanted` actions, and overrules it.
    fn loses_to_opposite(&self, action: ActionId, wanted: ActionSet) -> bool {
        let Some(opposite) = self.bindings.controls.info(action).opposite else {
            return false;
        };
        if !opposite.is_in(wanted) {
            return false;
        }
        let own_press = self.latches[action.0].press_number;
        let opposite_press = self.latches[opposite.0].press_number;
        match self.bindings.options.opposite {
            Opposite::Newest => own_press <= opposite_press,
            Opposite::Oldest => own_press >= opposite_press,
            Opposite::Cancel => true,
        }
    }

    /// Makes a context the active one, beside the global one.
    ///
    /// A direction that is physically held counts at once. Any other action needs a fresh press,
    /// so that the key which closes a menu does not also jump.
    pub fn enter(&mut self, context: &'static str) {
        self.context = context;
        self.capture = Capture::Off;
        let controls = &self.bindings.controls;
        let global_actions = controls.actions_where(|action| action.context == GLOBAL);
        self.reset_actions_except(global_actions);
    }

    /// Changes the bindings, which must be for the same controls.
    ///
    /// An action whose inputs or toggle changed is released.
    pub(crate) fn set_bindings(&mut self, bindings: Bindings) {
        let old = mem::replace(&mut self.bindings, bindings);
        let new = &self.bindings;
        let unchanged = self.actions_where(|action| {
            old.inputs(action) == new.inputs(action)
                && old.options.is_toggle(action) == new.options.is_toggle(action)
        });
        self.reset_actions_except(unchanged);
    }

    /// Releases all but the `kept` actions, and resumes the directions that are physically held.
    fn reset_actions_except(&mut self, kept: ActionSet) {
        let controls = &self.bindings.controls;
        for action in controls.ids() {
            if !action.is_in(kept) {
                self.latches[action.0] = Latch::default();
            }
        }
        self.held = self.held & kept;
        self.held_by_buttons = self.held_by_buttons & kept;

        let directions = self.actions_where(|action| {
            controls.info(action).opposite.is_some() && !self.bindings.options.is_toggle(action)
        });
        for index in 0..self.held_controls.len() {
            let HeldControl { press, pad, .. } = self.held_controls[index];
            let resumed = self.actions_of(press, pad) & directions & !kept;
            let held = &mut self.held_controls[index];
            held.actions = (held.actions & kept) | resumed;
            self.press_count += 1;
            for action in controls.ids() {
                if action.is_in(resumed) {
                    let latch = &mut self.latches[action.0];
                    latch.is_down = true;
                    latch.press_number = self.press_count;
                }
            }
        }
    }

    fn actions_where(&self, condition: impl Fn(ActionId) -> bool) -> ActionSet {
        let actions = self.bindings.controls.ids();
        actions.filter(|&action| condition(action)).collect()
    }
}
