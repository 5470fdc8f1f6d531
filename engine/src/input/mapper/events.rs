//! Raw events become presses and releases of controls, and those of actions.

use super::{Capture, Down, Mapper, Stroke};
use crate::input::binding::{Control, Modifiers, Press};
use crate::input::devices::{Crossing, Pad};
use crate::input::{PadId, PadKind, RawInput};

impl Mapper {
    /// Takes in one raw event.
    pub fn handle(&mut self, event: RawInput) {
        match event {
            RawInput::KeyDown { key, printed } => {
                self.last_key = Some(key).filter(|_| self.modifiers().count() == 0);
                if !self.is_down(key) {
                    self.note_stroke(Stroke::Key(key));
                }
                self.press(Control::Key(key), printed, None);
            }
            RawInput::KeyUp { key } => self.release(Control::Key(key), None),
            RawInput::Text(letter) => self.type_letter(letter),
            RawInput::MouseDown(button) => self.press(Control::Mouse(button), None, None),
            RawInput::MouseUp(button) => self.release(Control::Mouse(button), None),
            RawInput::MouseMoved(pointer) => {
                self.coming.pointer_moved |=
                    std::mem::replace(&mut self.pointer, pointer) != pointer;
            }
            RawInput::Scrolled(notch) => {
                self.press(Control::Wheel(notch), None, None);
                self.release(Control::Wheel(notch), None);
            }
            RawInput::PadConnected(id, kind) => {
                self.pad(id).into_iter().for_each(|pad| pad.kind = kind)
            }
            RawInput::PadDisconnected(id) => {
                self.coming.interrupted |=
                    self.is_on_pad && self.pad(id).is_some_and(|pad| pad.awake);
                self.pads.retain(|pad| pad.id != id);
                self.release_all(|down| down.pad == Some(id));
            }
            RawInput::PadDown(id, button) => {
                self.pad(id).into_iter().for_each(|pad| pad.awake = true);
                self.press_on_pad(id, Control::Pad(button));
            }
            RawInput::PadUp(id, button) => self.release(Control::Pad(button), Some(id)),
            RawInput::PadMoved(id, axis, percent) => {
                let (dead_zone, is_capturing) = (
                    self.bindings.options.dead_zone,
                    self.capture != Capture::Off,
                );
                let crossing = self
                    .pad(id)
                    .map(|pad| pad.move_axis(axis, percent, dead_zone, is_capturing));
                let Crossing { released, pressed } = crossing.unwrap_or_default();
                released
                    .into_iter()
                    .for_each(|side| self.release(Control::Axis(axis, side), Some(id)));
                pressed
                    .into_iter()
                    .for_each(|side| self.press_on_pad(id, Control::Axis(axis, side)));
            }
            // No releases are sent while another window has focus.
            RawInput::FocusLost => {
                self.focus.has_it = false;
                self.coming.interrupted |= self.focus.settling_ticks == 0;
                self.down.clear();
                self.latches.fill_with(Default::default);
            }
            RawInput::FocusGained => self.focus.has_it = true,
        }
    }

    fn type_letter(&mut self, letter: char) {
        if let Some(key) = self.last_key.take() {
            self.coming.learned |= self.labels.learn(key, letter);
        }
        if !letter.is_control() && self.coming.typed.len() + letter.len_utf8() <= Self::MAX_TYPED {
            self.coming.typed.push(letter);
            self.note_stroke(Stroke::Message(letter));
        }
    }

    fn note_stroke(&mut self, stroke: Stroke) {
        if self.coming.strokes.len() < Self::MAX_TYPED {
            self.coming.strokes.push(stroke);
        }
    }

    fn pad(&mut self, id: PadId) -> Option<&mut Pad> {
        if self.pads.len() < Self::MAX_PADS && self.pads.iter().all(|pad| pad.id != id) {
            self.pads.push(Pad::new(id, PadKind::default()));
        }
        self.pads.iter_mut().find(|pad| pad.id == id)
    }

    /// Unlike keys, pads go on reporting while another window has focus.
    fn press_on_pad(&mut self, id: PadId, control: Control) {
        if let Some(pad) = self
            .pads
            .iter()
            .find(|pad| pad.id == id && pad.awake && self.focus.has_it)
        {
            self.last_pad = pad.kind;
            self.press(control, None, Some(id));
        }
    }

    fn press(&mut self, control: Control, printed: Option<char>, pad: Option<PadId>) {
        let is_repeat = self
            .down
            .iter()
            .any(|down| (down.press.control, down.pad) == (control, pad));
        if is_repeat || self.down.len() == Self::MAX_DOWN {
            return;
        }
        (self.is_on_pad, self.focus.settling_ticks) = (pad.is_some(), 0);
        let press = Press {
            control,
            printed,
            modifiers: self.modifiers(),
        };
        let actions = if self.capture_press(press) {
            0
        } else {
            self.bindings.fired_by(press, self.context)
        };
        if actions == 0 {
            self.coming.idle_press = Some(press);
        }
        let newly_held = actions & !self.physically_held();
        self.down.push(Down {
            press,
            pad,
            actions,
        });
        self.presses += 1;
        for action in self
            .bindings
            .controls
            .ids()
            .filter(|action| newly_held & action.bit() != 0)
        {
            let is_toggle = |action| self.bindings.options.toggle.contains(&action);
            if is_toggle(action) && self.latches[action.0].down {
                self.latches[action.0].down = false;
                continue;
            }
            self.latches[action.0].press(self.presses);
            // Otherwise a direction that was toggled on would come back by itself.
            if let Some(opposite) = self
                .bindings
                .controls
                .info(action)
                .opposite
                .filter(|&it| is_toggle(it))
            {
                self.latches[opposite.0].down = false;
            }
        }
    }

    /// Returns whether the press was taken. Once there is an answer, the rest of the tick's are taken too.
    fn capture_press(&mut self, press: Press) -> bool {
        match self.capture {
            Capture::Off => return self.coming.captured.is_some(),
            _ if press.control.modifier().is_some() => {
                self.capture = Capture::Modifier(press.binding())
            }
            _ => (self.capture, self.coming.captured) = (Capture::Off, Some(press.binding())),
        }
        true
    }

    fn release(&mut self, control: Control, pad: Option<PadId>) {
        if let Capture::Modifier(binding) = self.capture
            && control.modifier().is_some()
        {
            (self.capture, self.coming.captured) = (Capture::Off, Some(binding));
        }
        self.release_all(|down| (down.press.control, down.pad) == (control, pad));
    }

    fn release_all(&mut self, is_released: impl Fn(&Down) -> bool) {
        let before = self.physically_held();
        self.down.retain(|down| !is_released(down));
        let ended = before & !self.physically_held();
        for action in self
            .bindings
            .controls
            .ids()
            .filter(|action| ended & action.bit() != 0)
        {
            self.latches[action.0].down &= self.bindings.options.toggle.contains(&action);
        }
    }

    fn modifiers(&self) -> Modifiers {
        self.down
            .iter()
            .filter_map(|down| down.press.control.modifier())
            .fold(Modifiers::default(), Modifiers::with)
    }
}
