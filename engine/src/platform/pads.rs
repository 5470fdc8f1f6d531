//! Translates gilrs's pad events into raw input.
//!
//! SFML's own joysticks are not used, as they have no standard layout and lose taps between polls.

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::{Axis, Button, EventType, Filter, GamepadId, Gilrs, GilrsBuilder};

use crate::input::{PadAxis, PadButton, PadId, PadKind, RawInput};

const SONY_USB_VENDOR: u16 = 0x054c;
const NINTENDO_USB_VENDOR: u16 = 0x057e;

/// The source of every pad's events.
pub(super) struct Pads {
    /// `None` where the system has no support for pads.
    gilrs: Option<Gilrs>,
    /// The pads that were plugged in before the start, for which gilrs sends no `Connected` event.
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
        let unannounced = match &gilrs {
            Some(gilrs) => gilrs.gamepads().map(|(id, _)| id).collect(),
            None => Vec::new(),
        };
        Self { gilrs, unannounced }
    }

    /// Passes `handle` every event since the last call.
    pub fn poll(&mut self, mut handle: impl FnMut(RawInput)) {
        let Some(gilrs) = &mut self.gilrs else { return };
        for id in self.unannounced.drain(..) {
            if let Some(input) = translate(gilrs, id, EventType::Connected) {
                handle(input);
            }
        }
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            gilrs.update(&event);
            if let Some(input) = translate(gilrs, event.id, event.event) {
                handle(input);
            }
        }
    }
}

fn translate(gilrs: &Gilrs, id: GamepadId, event: EventType) -> Option<RawInput> {
    let pad = PadId(usize::from(id) as u32);
    let moved = |axis, value: f32| RawInput::PadMoved(pad, axis, (value * 100.0).round() as i8);
    Some(match event {
        EventType::Connected => {
            let usb_vendor = gilrs.gamepad(id).vendor_id();
            RawInput::PadConnected(pad, pad_kind(usb_vendor))
        }
        EventType::Disconnected => RawInput::PadDisconnected(pad),
        EventType::ButtonPressed(button, _) => RawInput::PadDown(pad, pad_button(button)?),
        EventType::ButtonReleased(button, _) => RawInput::PadUp(pad, pad_button(button)?),
        EventType::ButtonChanged(Button::LeftTrigger2, value, _) => {
            moved(PadAxis::LeftTrigger, value)
        }
        EventType::ButtonChanged(Button::RightTrigger2, value, _) => {
            moved(PadAxis::RightTrigger, value)
        }
        // gilrs's Y axes are positive upward, and the engine's are positive downward.
        EventType::AxisChanged(Axis::LeftStickX, value, _) => moved(PadAxis::LeftX, value),
        EventType::AxisChanged(Axis::LeftStickY, value, _) => moved(PadAxis::LeftY, -value),
        EventType::AxisChanged(Axis::RightStickX, value, _) => moved(PadAxis::RightX, value),
        EventType::AxisChanged(Axis::RightStickY, value, _) => moved(PadAxis::RightY, -value),
        _ => return None,
    })
}

fn pad_kind(usb_vendor: Option<u16>) -> PadKind {
    match usb_vendor {
        Some(SONY_USB_VENDOR) => PadKind::PlayStation,
        Some(NINTENDO_USB_VENDOR) => PadKind::Nintendo,
        _ => PadKind::Xbox,
    }
}

/// gilrs calls the bumpers `LeftTrigger` and `RightTrigger`, and adds a `2` for the real triggers.
fn pad_button(button: Button) -> Option<PadButton> {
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
    same_names!(
        South East West North Select Start Mode LeftThumb RightThumb
        DPadLeft DPadRight DPadUp DPadDown
    )
}
