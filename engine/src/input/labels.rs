//! What to call an input on screen: what is printed on the user's own keyboard or pad.

use std::collections::BTreeMap;

use super::binding::{Control, Modifiers};
use super::names::{Modifier, Named};
use super::{Binding, Key, PadAxis, PadButton, PadKind, Wheel};
use crate::Result;
use crate::text::{Source, to_ron};

/// The labels of the user's keys.
///
/// No window system call gives them, so they are learned as the keys are pressed.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Labels(BTreeMap<Key, char>);

impl Labels {
    /// Reads what [`to_text`](Self::to_text) wrote, and skips unknown keys.
    pub fn read(file: &Source) -> Result<Self> {
        let by_name: BTreeMap<String, char> = file.root()?.parse()?;
        let mut by_key = BTreeMap::new();
        for (name, label) in by_name {
            if let Some(key) = Key::from_name(&name) {
                by_key.insert(key, label);
            }
        }
        Ok(Self(by_key))
    }

    pub fn to_text(&self) -> Result<String> {
        let mut by_name = BTreeMap::new();
        for (key, &label) in &self.0 {
            by_name.insert(key.name(), label);
        }
        let ron = to_ron(&by_name, 1)?;
        Ok(format!(
            "// The labels of your keys, learned as you press them.\n{ron}\n"
        ))
    }

    /// Notes the character that a key typed, and returns whether the labels changed.
    pub(super) fn learn(&mut self, key: Key, typed: char) -> bool {
        // A letter with no single capital, such as `ß`, stays as it is.
        let mut capitals = typed.to_uppercase();
        let label = match (capitals.next(), capitals.next()) {
            (Some(capital), None) => capital,
            _ => typed,
        };
        if !key.depends_on_layout() || typed.is_control() || self.0.get(&key) == Some(&label) {
            return false;
        }
        // A key that changed its label means another layout, in which the rest are wrong too.
        if self.0.contains_key(&key) {
            self.0.clear();
        }
        self.0.insert(key, label);
        true
    }

    /// Whether [`label`](Self::label) is sure to be what the user sees on the key.
    pub(super) fn is_known(&self, binding: Binding) -> bool {
        let Control::Key(key) = binding.control else {
            return true;
        };
        binding.follows_letter() || !key.depends_on_layout() || self.0.contains_key(&key)
    }

    /// What to call a binding on screen.
    pub fn label(&self, binding: Binding, pad: PadKind, is_apple_keyboard: bool) -> String {
        let control = match binding.control {
            Control::Key(Key::LSystem) if is_apple_keyboard => "LCmd".to_owned(),
            Control::Key(Key::RSystem) if is_apple_keyboard => "RCmd".to_owned(),
            Control::Either(Modifier::Super) if is_apple_keyboard => "Cmd".to_owned(),
            Control::Key(key) => match self.0.get(&key) {
                Some(learned) if !binding.follows_letter() => learned.to_string(),
                _ => key_label(key).to_owned(),
            },
            Control::Either(modifier) => modifier.name().to_owned(),
            Control::Mouse(button) => format!("{} click", button.name()),
            Control::Wheel(notch) => wheel_label(notch).to_owned(),
            Control::Pointer {
                is_vertical,
                positive,
            } => {
                let arrows = if is_vertical {
                    ["▲", "▼"]
                } else {
                    ["◀", "▶"]
                };
                format!("Mouse {}", arrows[usize::from(positive)])
            }
            Control::Pad(button) => button_label(button, pad).to_owned(),
            Control::Axis(axis, positive) => axis_label(axis, positive, pad).to_owned(),
            Control::NumberedButton(number) => format!("Button {number}"),
            Control::NumberedAxis(number, true) => format!("Axis {number}+"),
            Control::NumberedAxis(number, false) => format!("Axis {number}-"),
        };
        if is_apple_keyboard {
            apple_chord_start(binding.modifiers) + &control
        } else {
            format!("{}{control}", binding.modifiers)
        }
    }
}

/// The start of a chord as it is pressed on a Mac, such as `Cmd+Shift+`.
fn apple_chord_start(modifiers: Modifiers) -> String {
    let mut start = String::new();
    for row in Modifier::TABLE {
        if modifiers.has(row.value) {
            start += match row.value {
                Modifier::Ctrl if modifiers.has(Modifier::Super) => "Ctrl+",
                Modifier::Ctrl | Modifier::Super => "Cmd+",
                Modifier::Shift => "Shift+",
                Modifier::Alt => "Option+",
            };
        }
    }
    start
}

/// A key's label on a US keyboard.
fn key_label(key: Key) -> &'static str {
    match key {
        Key::Left => "◀",
        Key::Right => "▶",
        Key::Up => "▲",
        Key::Down => "▼",
        Key::Escape => "Esc",
        _ if (Key::Num1..=Key::Slash).contains(&key) => Key::TABLE[key as usize].aliases[0],
        _ => key.name(),
    }
}

fn wheel_label(notch: Wheel) -> &'static str {
    match notch {
        Wheel::WheelUp => "Wheel ▲",
        Wheel::WheelDown => "Wheel ▼",
        Wheel::WheelLeft => "Wheel ◀",
        Wheel::WheelRight => "Wheel ▶",
    }
}

/// Picks from the labels of an Xbox, a PlayStation and a Nintendo pad.
fn label_on(pad: PadKind, [xbox, playstation, nintendo]: [&str; 3]) -> &str {
    match pad {
        PadKind::Xbox | PadKind::Unknown => xbox,
        PadKind::PlayStation => playstation,
        PadKind::Nintendo => nintendo,
    }
}

fn button_label(button: PadButton, pad: PadKind) -> &'static str {
    let by_kind = match button {
        PadButton::South => ["A", "Cross", "B"],
        PadButton::East => ["B", "Circle", "A"],
        PadButton::West => ["X", "Square", "Y"],
        PadButton::North => ["Y", "Triangle", "X"],
        PadButton::LeftBumper => ["LB", "L1", "L"],
        PadButton::RightBumper => ["RB", "R1", "R"],
        PadButton::Select => ["View", "Share", "-"],
        PadButton::Start => ["Menu", "Options", "+"],
        PadButton::Mode => ["Guide", "PS", "Home"],
        PadButton::LeftThumb => ["LS", "L3", "LS"],
        PadButton::RightThumb => ["RS", "R3", "RS"],
        PadButton::DPadLeft => ["D-pad ◀"; 3],
        PadButton::DPadRight => ["D-pad ▶"; 3],
        PadButton::DPadUp => ["D-pad ▲"; 3],
        PadButton::DPadDown => ["D-pad ▼"; 3],
    };
    label_on(pad, by_kind)
}

fn axis_label(axis: PadAxis, positive: bool, pad: PadKind) -> &'static str {
    let side = usize::from(positive);
    match axis {
        PadAxis::LeftX => ["L stick ◀", "L stick ▶"][side],
        PadAxis::LeftY => ["L stick ▲", "L stick ▼"][side],
        PadAxis::RightX => ["R stick ◀", "R stick ▶"][side],
        PadAxis::RightY => ["R stick ▲", "R stick ▼"][side],
        PadAxis::LeftTrigger => label_on(pad, ["LT", "L2", "ZL"]),
        PadAxis::RightTrigger => label_on(pad, ["RT", "R2", "ZR"]),
    }
}
