//! Turns raw events into presses and releases, first of controls and then of actions.

use super::{
    Capture, HeldControl, Keystroke, MAX_HELD_CONTROLS, MAX_PADS, MAX_STROKES, MAX_TYPED_BYTES,
    Mapper,
};
use crate::input::action_set::ActionSet;
use crate::input::binding::{Control, Modifiers, Press};
use crate::input::latch::Latch;
use crate::input::names::Modifier;
use crate::input::pad::{Axis, Pad};
use crate::input::{ActionId, Key, PLAY, PadId, PadKind, RawInput};

impl Mapper {
    /// Takes in one raw event, which counts from the next [`tick`](Self::tick).
    pub fn handle(&mut self, event: RawInput) {
        match event {
            RawInput::KeyDown { key, printed } => self.press_key(key, printed),
            RawInput::KeyUp { key } => self.release(Control::Key(key), None),
            RawInput::Text(character) => self.type_character(character),
            RawInput::MouseDown(button) => self.press(Control::Mouse(button), None, None),
            RawInput::MouseUp(button) => self.release(Control::Mouse(button), None),
            RawInput::MouseMoved(pointer) => {
                self.next_report.pointer_moved |= pointer != self.pointer;
                self.pointer = pointer;
            }
            RawInput::Scrolled(notch) => {
                self.press(Control::Wheel(notch), None, None);
                self.release(Control::Wheel(notch), None);
            }
            RawInput::PadConnected(id, kind) => {
                if let Some(pad) = self.find_or_add_pad(id) {
                    pad.kind = kind;
                }
            }
            RawInput::PadDisconnected(id) => self.disconnect_pad(id),
            RawInput::PadDown(id, button) => self.press_pad_button(id, Control::Pad(button)),
            RawInput::PadUp(id, button) => self.release(Control::Pad(button), Some(id)),
            RawInput::PadMoved(id, axis, percent) => self.move_axis(id, Axis::Named(axis), percent),
            RawInput::NumberedPadDown(id, number) => {
                self.press_pad_button(id, Control::NumberedButton(number));
            }
            RawInput::NumberedPadUp(id, number) => {
                self.release(Control::NumberedButton(number), Some(id));
            }
            RawInput::NumberedPadMoved(id, number, percent) => {
                self.move_axis(id, Axis::Numbered(number), percent);
            }
            RawInput::AppleKeyboard => self.is_apple_keyboard = true,
            RawInput::FocusLost => self.lose_focus(),
            RawInput::FocusGained => self.has_focus = true,
        }
    }

    fn press_key(&mut self, key: Key, printed: Option<char>) {
        // With a modifier down, or after a dead key, the character that a key types is not its
        // label. A dead key is one that prints, and yet typed nothing.
        let is_unmodified = self.held_modifiers().count() == 0;
        self.last_key = (is_unmodified && !self.awaits_text).then_some(key);
        if key.modifier().is_none() {
            self.awaits_text = key.is_printing();
        }
        if !self.is_down(key) {
            self.push_stroke(Keystroke::Key(key));
        }
        self.press(Control::Key(key), printed, None);
    }

    fn type_character(&mut self, character: char) {
        self.awaits_text = false;
        if self.is_cmd_held() {
            return;
        }
        if let Some(key) = self.last_key.take() {
            self.next_report.labels_changed |= self.labels.learn(key, character);
        }
        let fits = self.next_report.typed.len() + character.len_utf8() <= MAX_TYPED_BYTES;
        if fits && !character.is_control() {
            self.next_report.typed.push(character);
            self.push_stroke(Keystroke::Char(character));
        }
    }

    fn push_stroke(&mut self, stroke: Keystroke) {
        if self.next_report.keystrokes.len() < MAX_STROKES {
            self.next_report.keystrokes.push(stroke);
        }
    }

    /// Releases everything, because no releases are sent while another window has focus.
    fn lose_focus(&mut self) {
        self.has_focus = false;
        self.next_report.interrupted |= self.focus_grace_ticks == 0;
        self.held_controls.clear();
        self.latches.fill(Latch::default());
    }

    /// Returns `None` if the pad is new and there is no room for it.
    fn find_or_add_pad(&mut self, id: PadId) -> Option<&mut Pad> {
        if self.pads.len() < MAX_PADS && self.pads.iter().all(|pad| pad.id != id) {
            self.pads.push(Pad::new(id, PadKind::default()));
        }
        self.pads.iter_mut().find(|pad| pad.id == id)
    }

    fn active_pad(&self, id: PadId) -> Option<&Pad> {
        self.pads.iter().find(|pad| pad.id == id && pad.is_active)
    }

    fn disconnect_pad(&mut self, id: PadId) {
        if let Some(kind) = self.active_pad(id).map(|pad| pad.kind) {
            let player = self.seats.leave(id, kind);
            self.next_report.seat_change = player.map(|player| (player, false));
            self.next_report.interrupted |= player.is_some() || self.is_on_pad();
        }
        self.pads.retain(|pad| pad.id != id);
        self.release_where(|held| held.pad == Some(id));
    }

    fn move_axis(&mut self, id: PadId, axis: Axis, percent: i8) {
        let dead_zone = self.bindings.options.dead_zone;
        let is_capturing = self.capture != Capture::Off;
        let Some(pad) = self.find_or_add_pad(id) else {
            return;
        };
        let change = pad.move_axis(axis, percent, dead_zone, is_capturing);
        if let Some(half) = change.released {
            self.release(axis.half(half), Some(id));
        }
        if let Some(half) = change.pressed {
            self.press_on_pad(id, axis.half(half));
        }
    }

    fn press_pad_button(&mut self, id: PadId, button: Control) {
        if let Some(pad) = self.find_or_add_pad(id) {
            pad.is_active = true;
        }
        self.press_on_pad(id, button);
    }

    fn press_on_pad(&mut self, id: PadId, control: Control) {
        // Unlike keys, pads go on reporting while another window has focus.
        if self.has_focus
            && let Some(pad) = self.active_pad(id)
        {
            self.last_pad_kind = pad.kind;
            if self.context == PLAY
                && let Some(player) = self.seats.join(id, self.last_pad_kind)
            {
                self.next_report.seat_change = Some((player, true));
            }
            self.press(control, None, Some(id));
        }
    }

    fn press(&mut self, control: Control, printed: Option<char>, pad: Option<PadId>) {
        let is_repeat = self.held_controls.iter().any(|held| held.is(control, pad));
        if is_repeat || self.held_controls.len() == MAX_HELD_CONTROLS {
            return;
        }
        self.last_pad = pad;
        self.focus_grace_ticks = 0;

        let press = self.press_of(control, printed);
        let actions = if self.capture_press(press) {
            ActionSet::EMPTY
        } else {
            self.actions_of(press, pad)
        };
        self.next_report.last_press = Some(press);
        if actions.is_empty() {
            self.next_report.unused_press = Some(press);
        }

        let newly_held = actions & !self.physically_held();
        self.held_controls.push(HeldControl {
            press,
            pad,
            actions,
        });
        self.press_count += 1;
        for action in self.bindings.controls.ids() {
            if action.is_in(newly_held) {
                self.press_action(action);
            }
        }
    }

    pub(super) fn press_of(&self, control: Control, printed: Option<char>) -> Press {
        Press {
            control,
            printed,
            modifiers: self.held_modifiers(),
            has_cmd: self.is_cmd_held(),
        }
    }

    fn press_action(&mut self, action: ActionId) {
        let options = &self.bindings.options;
        let latch = &mut self.latches[action.0];
        if options.is_toggle(action) && latch.is_down {
            latch.is_down = false;
            return;
        }
        latch.press(self.press_count);
        // Switch off an opposite direction that was toggled on, or it would come back by itself.
        if let Some(opposite) = self.bindings.controls.info(action).opposite
            && options.is_toggle(opposite)
        {
            self.latches[opposite.0].is_down = false;
        }
    }

    /// Offers a press to the capture, and returns whether the capture consumed it.
    fn capture_press(&mut self, press: Press) -> bool {
        if self.capture == Capture::Off {
            // A capture that has just finished consumes the rest of its tick's presses too.
            return self.next_report.captured.is_some();
        }
        if press.control.modifier().is_some() {
            self.capture = Capture::Modifier(press.binding());
        } else {
            self.capture = Capture::Off;
            self.next_report.captured = Some(press.binding());
        }
        true
    }

    fn release(&mut self, control: Control, pad: Option<PadId>) {
        if let Capture::Modifier(binding) = self.capture
            && control.modifier().is_some()
        {
            self.capture = Capture::Off;
            self.next_report.captured = Some(binding);
        }
        self.release_where(|held| held.is(control, pad));
    }

    /// Releases some controls, and then the actions that no other control holds. Toggles stay on.
    fn release_where(&mut self, is_released: impl Fn(&HeldControl) -> bool) {
        let held_before = self.physically_held();
        self.held_controls.retain(|held| !is_released(held));
        let released = held_before & !self.physically_held();
        for action in self.bindings.controls.ids() {
            if action.is_in(released) && !self.bindings.options.is_toggle(action) {
                self.latches[action.0].is_down = false;
            }
        }
    }

    fn is_cmd_held(&self) -> bool {
        self.is_apple_keyboard && self.held_modifiers().has(Modifier::Super)
    }

    fn held_modifiers(&self) -> Modifiers {
        self.held_controls
            .iter()
            .filter_map(|held| held.press.control.modifier())
            .fold(Modifiers::default(), Modifiers::with)
    }
}
