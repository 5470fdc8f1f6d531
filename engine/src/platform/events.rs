//! Translates SFML's events into raw input.

use sfml::window::{Event, Key as KeyCode, Scancode, mouse};

use crate::input::{Key, MouseButton, RawInput, Wheel};
use crate::value::Vec2;

/// Translates events, and adds up a touchpad's scrolling, which comes in fractions of a notch.
#[derive(Default)]
pub(super) struct Translator {
    /// The fraction of a notch scrolled so far. Down is negative.
    scrolled_up: f32,
    /// The fraction of a notch scrolled so far. Right is negative.
    scrolled_left: f32,
}

impl Translator {
    /// Passes `handle` the raw input, if any, that an event stands for.
    pub fn translate(&mut self, event: Event, mut handle: impl FnMut(RawInput)) {
        match event {
            Event::KeyPressed { scan, code, .. } => {
                if let Some(key) = key_at(scan) {
                    let printed = printed_label(code);
                    handle(RawInput::KeyDown { key, printed });
                }
            }
            Event::KeyReleased { scan, .. } => {
                if let Some(key) = key_at(scan) {
                    handle(RawInput::KeyUp { key });
                }
            }
            Event::TextEntered { unicode } => handle(RawInput::Text(unicode)),
            Event::MouseMoved { x, y } => handle(RawInput::MouseMoved(Vec2::new(x, y))),
            Event::MouseButtonPressed { button, x, y } => {
                handle(RawInput::MouseMoved(Vec2::new(x, y)));
                handle(RawInput::MouseDown(mouse_button(button)));
            }
            Event::MouseButtonReleased { button, .. } => {
                handle(RawInput::MouseUp(mouse_button(button)));
            }
            Event::MouseWheelScrolled { wheel, delta, .. } => {
                if let Some(notch) = self.scroll(wheel, delta) {
                    handle(RawInput::Scrolled(notch));
                }
            }
            Event::LostFocus => handle(RawInput::FocusLost),
            Event::GainedFocus => handle(RawInput::FocusGained),
            _ => {}
        }
    }

    /// Adds to the scrolling so far, and returns a notch once there is a whole one.
    fn scroll(&mut self, wheel: mouse::Wheel, delta: f32) -> Option<Wheel> {
        let (scrolled, positive, negative) = match wheel {
            mouse::Wheel::VerticalWheel => {
                (&mut self.scrolled_up, Wheel::WheelUp, Wheel::WheelDown)
            }
            mouse::Wheel::HorizontalWheel => {
                (&mut self.scrolled_left, Wheel::WheelLeft, Wheel::WheelRight)
            }
        };
        *scrolled += delta;
        let notch = if *scrolled >= 1.0 {
            positive
        } else if *scrolled <= -1.0 {
            negative
        } else {
            return None;
        };
        *scrolled = 0.0;
        Some(notch)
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

/// The letter on a key, or the punctuation on a key that has a letter in another Latin layout.
fn printed_label(code: KeyCode) -> Option<char> {
    match code {
        KeyCode::Comma => Some(','),
        KeyCode::Period => Some('.'),
        KeyCode::Semicolon => Some(';'),
        KeyCode::Quote => Some('\''),
        KeyCode::Slash => Some('/'),
        _ => {
            let alphabet_index = usize::try_from(code as i32 - KeyCode::A as i32).ok()?;
            ('a'..='z').nth(alphabet_index)
        }
    }
}

fn key_at(position: Scancode) -> Option<Key> {
    macro_rules! same_names {
        ($($name:ident)*) => {
            match position {
                $(Scancode::$name => Some(Key::$name),)*
                _ => None,
            }
        };
    }
    same_names!(
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
        Num1 Num2 Num3 Num4 Num5 Num6 Num7 Num8 Num9 Num0
        Hyphen Equal LBracket RBracket Backslash Semicolon Apostrophe Grave Comma Period Slash
        NonUsBackslash
        Enter Escape Backspace Tab Space CapsLock
        Left Right Up Down Insert Delete Home End PageUp PageDown
        PrintScreen ScrollLock Pause Menu Application
        LShift RShift LControl RControl LAlt RAlt LSystem RSystem
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24
        Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 Numpad0
        NumLock NumpadDivide NumpadMultiply NumpadMinus NumpadPlus NumpadEqual NumpadEnter
        NumpadDecimal
        VolumeMute VolumeUp VolumeDown MediaPlayPause MediaStop MediaNextTrack MediaPreviousTrack
    )
}
