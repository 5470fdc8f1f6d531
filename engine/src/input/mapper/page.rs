//! What a web page asks of the mapper: which input to keep from the browser, and what each does.

use super::{Capture, Mapper};
use crate::input::binding::Control;
use crate::input::names::{Modifier, Named};
use crate::input::{Binding, Key, PadButton, RawInput};

impl Key {
    /// The key at the position that a browser calls `code`, such as `KeyW` or `ArrowUp`.
    pub(crate) fn from_browser_code(code: &str) -> Option<Self> {
        let prefixes = ["Key", "Digit", "Audio"];
        let name = prefixes.iter().find_map(|prefix| code.strip_prefix(prefix));
        Self::from_name(name.unwrap_or(code))
    }
}

/// Whom an event is meant for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Game,
    /// It would fire an action by accident, as Ctrl+R would whatever R is bound to.
    Browser,
    Either,
}

impl Mapper {
    /// Judges an event before it is handled.
    pub(crate) fn purpose_of(&self, event: RawInput) -> Purpose {
        let press = match event {
            RawInput::KeyDown { key, printed } => self.press_of(Control::Key(key), printed),
            RawInput::Scrolled(notch) => self.press_of(Control::Wheel(notch), None),
            _ => return Purpose::Either,
        };
        if self.capture != Capture::Off {
            return Purpose::Game;
        }
        let actions = self.bindings.controls.active_in(self.context);
        let matching: Vec<&Binding> = actions
            .flat_map(|action| self.bindings.inputs(action))
            .filter(|input| input.matches(press) || input.matches(press.cmd_as_ctrl()))
            .collect();
        let is_bound_chord = matching.iter().any(|input| input.modifiers.count() > 0);
        if matching.is_empty() || press.control.modifier().is_some() {
            Purpose::Either
        } else if self.holds_idle_ctrl() && !is_bound_chord {
            Purpose::Browser
        } else {
            Purpose::Game
        }
    }

    /// Whether Ctrl or Cmd is down, and is not itself bound to an action.
    fn holds_idle_ctrl(&self) -> bool {
        self.held_controls.iter().any(|held| {
            let modifier = held.press.control.modifier();
            matches!(modifier, Some(Modifier::Ctrl | Modifier::Super)) && held.actions.is_empty()
        })
    }

    /// The name of the first action that a pad's button fires at present.
    pub(crate) fn action_of(&self, button: PadButton) -> Option<&str> {
        let press = self.press_of(Control::Pad(button), None);
        let fired = self.bindings.fired_by(press, self.context);
        let controls = &self.bindings.controls;
        let action = controls.ids().find(|action| action.is_in(fired))?;
        Some(&controls.info(action).name)
    }

    /// The context that is active beside the global one.
    pub(crate) fn context(&self) -> &'static str {
        self.context
    }
}
