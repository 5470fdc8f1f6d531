//! Settling a tick's actions, and changing the context or the bindings between ticks.

use super::{Capture, Mapper, Report};
use crate::input::controls::ActionSet;
use crate::input::latch::Latch;
use crate::input::{ActionId, Bindings, GLOBAL, Opposite};

impl Mapper {
    /// Settles what is held for the next tick.
    pub fn tick(&mut self) {
        let (controls, options) = (&self.bindings.controls, &self.bindings.options);
        let mut wanted: ActionSet = 0;
        for action in controls.ids() {
            if self.latches[action.0].tick(options.turbo.get(&action).copied()) {
                wanted |= action.bit();
            }
        }
        let is_overruled = |action: ActionId| {
            let opposite = controls
                .info(action)
                .opposite
                .filter(|opposite| wanted & opposite.bit() != 0);
            opposite.is_some_and(|opposite| {
                let (mine, theirs) = (self.latches[action.0].stamp, self.latches[opposite.0].stamp);
                match options.opposite {
                    Opposite::Newest => mine <= theirs,
                    Opposite::Oldest => mine >= theirs,
                    Opposite::Cancel => true,
                }
            })
        };
        let held = wanted & !self.actions_where(is_overruled);
        self.held_before = std::mem::replace(&mut self.held, held);

        self.coming.interrupted |= self.focus.settling_ticks == 1 && !self.focus.has_it;
        self.focus.settling_ticks = self.focus.settling_ticks.saturating_sub(1);
        let Report {
            mut typed,
            mut strokes,
            ..
        } = std::mem::take(&mut self.report);
        typed.clear();
        strokes.clear();
        self.report = std::mem::replace(
            &mut self.coming,
            Report {
                typed,
                strokes,
                ..Report::default()
            },
        );
    }

    /// Makes a context the active one, beside the global one.
    ///
    /// A direction that is physically held counts at once. Any other action needs a fresh press, so that the key
    /// which closes a menu does not also jump.
    pub fn enter(&mut self, context: &'static str) {
        (self.context, self.capture) = (context, Capture::Off);
        self.look_again(
            self.actions_where(|action| self.bindings.controls.info(action).context == GLOBAL),
        );
    }

    /// Changes the bindings, which must be for the same controls. What they no longer cover is released.
    pub(crate) fn set_bindings(&mut self, bindings: Bindings) {
        let old = std::mem::replace(&mut self.bindings, bindings);
        let is_toggle = |bindings: &Bindings, action| bindings.options.toggle.contains(&action);
        self.look_again(self.actions_where(|action| {
            old.of(action) == self.bindings.of(action)
                && is_toggle(&old, action) == is_toggle(&self.bindings, action)
        }));
    }

    /// Releases all but the `kept` actions, and then takes up the directions that are physically held.
    fn look_again(&mut self, kept: ActionSet) {
        let (controls, options) = (&self.bindings.controls, &self.bindings.options);
        let directions = self.actions_where(|it| {
            controls.info(it).opposite.is_some() && !options.toggle.contains(&it)
        });
        for action in controls.ids().filter(|action| kept & action.bit() == 0) {
            self.latches[action.0] = Latch::default();
        }
        self.held &= kept;
        for down in &mut self.down {
            let taken_up = self.bindings.fired_by(down.press, self.context) & directions & !kept;
            down.actions = down.actions & kept | taken_up;
            self.presses += 1;
            for action in controls.ids().filter(|action| taken_up & action.bit() != 0) {
                (self.latches[action.0].down, self.latches[action.0].stamp) = (true, self.presses);
            }
        }
    }

    fn actions_where(&self, condition: impl Fn(ActionId) -> bool) -> ActionSet {
        self.bindings
            .controls
            .ids()
            .filter(|&action| condition(action))
            .fold(0, |set, action| set | action.bit())
    }
}
