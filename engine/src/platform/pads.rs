//! gilrs's events, as raw input. SFML's own joysticks have no standard layout and lose taps between polls.

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::{Axis, Button, EventType, Filter, GamepadId, Gilrs, GilrsBuilder};

use crate::input::{PadAxis, PadButton, PadId, PadKind, RawInput};

pub(super) struct Pads {
    /// `None` where the system has no support for pads.
    gilrs: Option<Gilrs>,
    /// Those that were plugged in before the start, of which gilrs sends no event.
    unannounced: Vec<GamepadId>,
}

impl Pads {
    pub fn new() -> Self {
        // The default filters would apply a dead zone of their own under the user's.
        let gilrs = GilrsBuilder::new()
            .with_default_filters(false)
            .with_force_feedback(false)
            .build()
            .ok();
        Self {
            unannounced: gilrs
                .iter()
                .flat_map(Gilrs::gamepads)
                .map(|(id, _)| id)
                .collect(),
            gilrs,
        }
    }

    pub fn poll(&mut self, mut handle: impl FnMut(RawInput)) {
        let Some(gilrs) = &mut self.gilrs else { return };
        self.unannounced
            .drain(..)
            .filter_map(|id| translate(gilrs, id, EventType::Connected))
            .for_each(&mut handle);
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            gilrs.update(&event);
            translate(gilrs, event.id, event.event)
                .into_iter()
                .for_each(&mut handle);
        }
    }
}

fn translate(gilrs: &Gilrs, id: GamepadId, event: EventType) -> Option<RawInput> {
    let pad = PadId(usize::from(id) as u32);
    let moved = |axis, value: f32| RawInput::PadMoved(pad, axis, (value * 100.0).round() as i8);
    Some(match event {
        EventType::Connected => RawInput::PadConnected(pad, kind(gilrs.gamepad(id).vendor_id())),
        EventType::Disconnected => RawInput::PadDisconnected(pad),
        EventType::ButtonPressed(pressed, _) => RawInput::PadDown(pad, button(pressed)?),
        EventType::ButtonReleased(released, _) => RawInput::PadUp(pad, button(released)?),
        EventType::ButtonChanged(Button::LeftTrigger2, value, _) => {
            moved(PadAxis::LeftTrigger, value)
        }
        EventType::ButtonChanged(Button::RightTrigger2, value, _) => {
            moved(PadAxis::RightTrigger, value)
        }
        EventType::AxisChanged(Axis::LeftStickX, value, _) => moved(PadAxis::LeftX, value),
        EventType::AxisChanged(Axis::LeftStickY, value, _) => moved(PadAxis::LeftY, -value),
        EventType::AxisChanged(Axis::RightStickX, value, _) => moved(PadAxis::RightX, value),
        EventType::AxisChanged(Axis::RightStickY, value, _) => moved(PadAxis::RightY, -value),
        _ => return None,
    })
}

fn kind(usb_vendor: Option<u16>) -> PadKind {
    match usb_vendor {
        Some(0x054c) => PadKind::PlayStation,
        Some(0x057e) => PadKind::Nintendo,
        _ => PadKind::Xbox,
    }
}

fn button(button: Button) -> Option<PadButton> {
    macro_rules! same_names {
        ($($name:ident)*) => {
            match button {
                $(Button::$name => Some(PadButton::$name),)*
                Button::LeftTrigger => Some(PadButton::LeftBumper),
                Button::RightTrigger => Some(PadButton::RightBumper),
                _ => None,
            }
        };
    }
    same_names!(South East West North Select Start Mode LeftThumb RightThumb DPadLeft DPadRight DPadUp DPadDown)
}
