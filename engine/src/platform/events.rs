//! SFML's events, as raw input.

use sfml::window::{Event, Key as Printed, Scancode, mouse};

use crate::input::{Key, MouseButton, RawInput, Wheel};
use crate::value::Vec2;

#[derive(Default)]
pub(super) struct Translator {
    /// A touchpad scrolls by fractions of a notch. Down and right, then up and left, are negative and positive.
    scrolled: [f32; 2],
}

impl Translator {
    pub fn translate(&mut self, event: Event, mut handle: impl FnMut(RawInput)) {
        if let Event::MouseMoved { x, y } | Event::MouseButtonPressed { x, y, .. } = event {
            handle(RawInput::MouseMoved(Vec2::new(x, y)));
        }
        let input = match event {
            Event::KeyPressed { scan, code, .. } => key(scan).map(|key| RawInput::KeyDown {
                key,
                printed: label(code),
            }),
            Event::KeyReleased { scan, .. } => key(scan).map(|key| RawInput::KeyUp { key }),
            Event::TextEntered { unicode } => Some(RawInput::Text(unicode)),
            Event::MouseButtonPressed { button, .. } => {
                Some(RawInput::MouseDown(mouse_button(button)))
            }
            Event::MouseButtonReleased { button, .. } => {
                Some(RawInput::MouseUp(mouse_button(button)))
            }
            Event::MouseWheelScrolled { wheel, delta, .. } => {
                self.scroll(wheel, delta).map(RawInput::Scrolled)
            }
            Event::LostFocus => Some(RawInput::FocusLost),
            Event::GainedFocus => Some(RawInput::FocusGained),
            _ => None,
        };
        input.into_iter().for_each(handle);
    }

    fn scroll(&mut self, wheel: mouse::Wheel, delta: f32) -> Option<Wheel> {
        let (scrolled, forward, back) = match wheel {
            mouse::Wheel::VerticalWheel => {
                (&mut self.scrolled[0], Wheel::WheelUp, Wheel::WheelDown)
            }
            mouse::Wheel::HorizontalWheel => {
                (&mut self.scrolled[1], Wheel::WheelLeft, Wheel::WheelRight)
            }
        };
        *scrolled += delta;
        (scrolled.abs() >= 1.0).then(|| {
            if std::mem::take(scrolled) > 0.0 {
                forward
            } else {
                back
            }
        })
    }
}

fn mouse_button(button: mouse::Button) -> MouseButton {
    match button {
        mouse::Button::Left => MouseButton::Left,
        mouse::Button::Right => MouseButton::Right,
        mouse::Button::Middle => MouseButton::Middle,
        mouse::Button::XButton1 => MouseButton::Back,
        mouse::Button::XButton2 => MouseButton::Forward,
    }
}

/// The letter on a key, or the mark on one that is a letter in another Latin layout.
fn label(printed: Printed) -> Option<char> {
    match printed {
        Printed::Comma => Some(','),
        Printed::Period => Some('.'),
        Printed::Semicolon => Some(';'),
        Printed::Quote => Some('\''),
        Printed::Slash => Some('/'),
        _ => ('a'..='z').nth(usize::try_from(printed as i32 - Printed::A as i32).ok()?),
    }
}

fn key(position: Scancode) -> Option<Key> {
    macro_rules! same_names {
        ($($name:ident)*) => {
            match position {
                $(Scancode::$name => Some(Key::$name),)*
                _ => None,
            }
        };
    }
    same_names!(
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z Num1 Num2 Num3 Num4 Num5 Num6 Num7 Num8 Num9 Num0
        Hyphen Equal LBracket RBracket Backslash Semicolon Apostrophe Grave Comma Period Slash NonUsBackslash
        Enter Escape Backspace Tab Space CapsLock Left Right Up Down Insert Delete Home End PageUp PageDown
        PrintScreen ScrollLock Pause Menu Application LShift RShift LControl RControl LAlt RAlt LSystem RSystem
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24
        Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 Numpad0
        NumLock NumpadDivide NumpadMultiply NumpadMinus NumpadPlus NumpadEqual NumpadEnter NumpadDecimal
        VolumeMute VolumeUp VolumeDown MediaPlayPause MediaStop MediaNextTrack MediaPreviousTrack
    )
}
