//! One input as a file spells it, such as `Ctrl+S` or `Pad:LeftX-`.

use std::fmt;
use std::mem::discriminant;
use std::str::FromStr;

use super::names::{Modifier, Named};
use super::{Key, MouseButton, PadAxis, PadButton, Wheel};
use crate::Error;
use crate::wording::nearest;

/// Something that can be down or up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Control {
    Key(Key),
    /// A modifier's key on either side of the keyboard.
    Either(Modifier),
    Mouse(MouseButton),
    Wheel(Wheel),
    /// How far the pointer is from the player in one direction. Only a stick or an axis heeds it.
    Pointer {
        is_vertical: bool,
        positive: bool,
    },
    Pad(PadButton),
    /// Half an axis: the positive one, if `true`.
    Axis(PadAxis, bool),
    /// A pad's button that has no name.
    NumberedButton(u8),
    /// Half of an axis that has no name.
    NumberedAxis(u8, bool),
}

/// A set of modifiers, with one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Modifiers(u8);

/// A control, and the modifiers that have to be down when it is pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Binding {
    pub modifiers: Modifiers,
    pub control: Control,
}

/// A control that went down, and the modifiers that were down then.
#[derive(Clone, Copy, Debug)]
pub(super) struct Press {
    pub control: Control,
    /// The key's label in the user's layout, if it is known.
    pub printed: Option<char>,
    pub modifiers: Modifiers,
    /// Whether the `Super` among the modifiers is a Mac's Cmd, which also works as `Ctrl`.
    pub has_cmd: bool,
}

impl Modifiers {
    pub fn with(self, modifier: Modifier) -> Self {
        Self(self.0 | 1 << modifier as u8)
    }

    pub fn has(self, modifier: Modifier) -> bool {
        self.with(modifier) == self
    }

    fn super_as_ctrl(self) -> Self {
        Self(self.0 & !(1 << Modifier::Super as u8)).with(Modifier::Ctrl)
    }

    fn has_all(self, others: Self) -> bool {
        others.0 & !self.0 == 0
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }
}

/// Writes the start of a chord, such as `Ctrl+Shift+`.
impl fmt::Display for Modifiers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in Modifier::TABLE {
            if self.has(row.value) {
                write!(f, "{}+", row.name)?;
            }
        }
        Ok(())
    }
}

impl Control {
    pub fn modifier(self) -> Option<Modifier> {
        match self {
            Self::Key(key) => key.modifier(),
            _ => None,
        }
    }

    /// Whether this goes by degrees, and is not only down or up.
    pub fn is_analog(self) -> bool {
        matches!(
            self,
            Self::Axis(..) | Self::NumberedAxis(..) | Self::Pointer { .. }
        )
    }

    /// Whether pressing `pressed` counts as pressing this control, as `LShift` counts as `Shift`.
    fn covers(self, pressed: Self) -> bool {
        self == pressed || Some(self) == pressed.modifier().map(Self::Either)
    }

    /// Parses a control's name, which has to be in lower case and have no spaces.
    fn from_name(name: &str) -> Option<Self> {
        if let Some(control) = Self::from_key_name(name) {
            return Some(control);
        }
        if let Some(notch) = Wheel::from_name(name) {
            return Some(Self::Wheel(notch));
        }
        if let Some(direction) = strip_device(name, &["wheel"]) {
            return Wheel::from_name(&format!("wheel{direction}")).map(Self::Wheel);
        }
        if let Some(rest) = strip_device(name, &["mouse"]) {
            return Self::from_mouse_name(rest);
        }
        if let Some(rest) = strip_device(name, &["pad", "gamepad", "controller", "joy"]) {
            return Self::from_pad_name(rest);
        }
        Self::from_key_name(strip_device(name, &["key", "digit"])?)
    }

    fn from_key_name(name: &str) -> Option<Self> {
        match Key::from_name(name) {
            Some(key) => Some(Self::Key(key)),
            None => Modifier::from_name(name).map(Self::Either),
        }
    }

    fn from_mouse_name(name: &str) -> Option<Self> {
        if let [axis @ (b'x' | b'y'), sign @ (b'-' | b'+')] = *name.as_bytes() {
            return Some(Self::Pointer {
                is_vertical: axis == b'y',
                positive: sign == b'+',
            });
        }
        match MouseButton::from_name(name) {
            Some(button) => Some(Self::Mouse(button)),
            None => Wheel::from_name(name).map(Self::Wheel),
        }
    }

    fn from_pad_name(name: &str) -> Option<Self> {
        if let Some(number) = name.strip_prefix("button") {
            return number.parse().ok().map(Self::NumberedButton);
        }
        if let Some(half) = name.strip_prefix("axis") {
            let number = half.strip_suffix(['+', '-'])?.parse().ok()?;
            return Some(Self::NumberedAxis(number, half.ends_with('+')));
        }
        // A trigger has only a positive half, so its sign is optional.
        if let Some(axis) = PadAxis::from_name(name.trim_end_matches('+'))
            && axis.is_trigger()
        {
            return Some(Self::Axis(axis, true));
        }
        if let Some(unsigned) = name.strip_suffix(['+', '-'])
            && let Some(axis) = PadAxis::from_name(unsigned)
            && !axis.is_trigger()
        {
            return Some(Self::Axis(axis, name.ends_with('+')));
        }
        // People write `D-Pad` for `DPad`.
        PadButton::from_name(&name.replace('-', "")).map(Self::Pad)
    }
}

/// The rest of `name` after one of the `devices` and an optional colon.
fn strip_device<'a>(name: &'a str, devices: &[&str]) -> Option<&'a str> {
    let rest = devices
        .iter()
        .find_map(|device| name.strip_prefix(device))?;
    Some(rest.strip_prefix(':').unwrap_or(rest))
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Key(key) => f.write_str(key.name()),
            Self::Either(modifier) => f.write_str(modifier.name()),
            Self::Mouse(button) => write!(f, "Mouse:{}", button.name()),
            Self::Wheel(notch) => write!(f, "Mouse:{}", notch.name()),
            Self::Pointer {
                is_vertical,
                positive,
            } => {
                let axis = if is_vertical { 'Y' } else { 'X' };
                let sign = if positive { '+' } else { '-' };
                write!(f, "Mouse:{axis}{sign}")
            }
            Self::Pad(button) => write!(f, "Pad:{}", button.name()),
            Self::Axis(axis, _) if axis.is_trigger() => write!(f, "Pad:{}", axis.name()),
            Self::Axis(axis, true) => write!(f, "Pad:{}+", axis.name()),
            Self::Axis(axis, false) => write!(f, "Pad:{}-", axis.name()),
            Self::NumberedButton(number) => write!(f, "Pad:Button{number}"),
            Self::NumberedAxis(number, true) => write!(f, "Pad:Axis{number}+"),
            Self::NumberedAxis(number, false) => write!(f, "Pad:Axis{number}-"),
        }
    }
}

impl Press {
    /// The control that a Ctrl chord sees: the key of the printed letter, as in other programs.
    ///
    /// With no Latin label known, as on a Russian layout, it is the key in the same position.
    /// A letter's position with punctuation printed on it gives `None`.
    fn control_by_letter(self) -> Option<Control> {
        let (Control::Key(position), Some(printed)) = (self.control, self.printed) else {
            return Some(self.control);
        };
        match Key::from_name(printed.encode_utf8(&mut [0; 4])) {
            Some(key) if key.is_letter() => Some(Control::Key(key)),
            _ if position.is_letter() => None,
            _ => Some(self.control),
        }
    }

    /// This press with Ctrl in the place of Cmd, if Cmd was held.
    pub fn cmd_as_ctrl(self) -> Self {
        if !self.has_cmd {
            return self;
        }
        Self {
            modifiers: self.modifiers.super_as_ctrl(),
            has_cmd: false,
            ..self
        }
    }

    /// The binding that a user means by this press, when asked for a new input.
    ///
    /// A chord with Cmd is bound as one with Ctrl, so that the file suits every system.
    pub fn binding(self) -> Binding {
        let modifiers = self.cmd_as_ctrl().modifiers;
        let control = if modifiers.has(Modifier::Ctrl) {
            self.control_by_letter().unwrap_or(self.control)
        } else {
            self.control
        };
        Binding { modifiers, control }
    }
}

impl Binding {
    /// Whether a press fires this binding. Extra modifiers do not prevent that.
    pub(super) fn matches(self, press: Press) -> bool {
        let pressed = if self.follows_letter() {
            press.control_by_letter()
        } else {
            Some(press.control)
        };
        press.modifiers.has_all(self.modifiers)
            && pressed.is_some_and(|pressed| self.control.covers(pressed))
    }

    /// Whether this is Ctrl with a letter, which goes by the key's label instead of its position.
    pub fn follows_letter(self) -> bool {
        self.modifiers.has(Modifier::Ctrl)
            && matches!(self.control, Control::Key(key) if key.is_letter())
    }

    /// Whether one press can fire both.
    pub fn overlaps(self, other: Self) -> bool {
        self.modifiers == other.modifiers
            && (self.control.covers(other.control) || other.control.covers(self.control))
    }

    /// Whether both are the same kind of control. Keys whose labels depend on the layout are one
    /// kind, and the other keys, such as arrows, are another.
    pub(super) fn is_same_kind(self, other: Self) -> bool {
        match (self.control, other.control) {
            (Control::Key(one), Control::Key(other)) => {
                one.depends_on_layout() == other.depends_on_layout()
            }
            (one, other) => discriminant(&one) == discriminant(&other),
        }
    }

    pub fn is_key(self) -> bool {
        matches!(self.control, Control::Key(_) | Control::Either(_))
    }

    pub fn is_pointer(self) -> bool {
        matches!(self.control, Control::Pointer { .. })
    }

    pub fn is_on_pad(self) -> bool {
        matches!(self.control, Control::Pad(_) | Control::Axis(..)) || self.is_numbered()
    }

    pub(super) fn is_numbered(self) -> bool {
        matches!(
            self.control,
            Control::NumberedButton(_) | Control::NumberedAxis(..)
        )
    }
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.modifiers, self.control)
    }
}

impl FromStr for Binding {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let normalised = text
            .to_lowercase()
            .replace(|letter: char| letter.is_whitespace() || letter == '_', "");
        let mut modifiers = Modifiers::default();
        let mut rest = normalised.as_str();
        // A `+` at the very end belongs to the control's name, as in `Pad:LeftX+`.
        while let Some((name, after_plus)) = rest.split_once('+')
            && !after_plus.is_empty()
        {
            let modifier_of_key = Key::from_name(name).and_then(Key::modifier);
            let Some(modifier) = Modifier::from_name(name).or(modifier_of_key) else {
                return Err(Error::new(format_args!("`{text}` is no chord"))
                    .help("only `Ctrl`, `Shift`, `Alt` and `Super` can come before a `+`"));
            };
            modifiers = modifiers.with(modifier);
            rest = after_plus;
        }
        match Control::from_name(rest) {
            Some(control) => Ok(Self { modifiers, control }),
            None => Err(unknown_input_error(text, modifiers, rest)),
        }
    }
}

fn unknown_input_error(text: &str, modifiers: Modifiers, control: &str) -> Error {
    let error = Error::new(format_args!("unknown input `{text}`"));
    if control.is_empty() {
        error.help("to unbind an action, give it an empty list: `[]`")
    } else if control.chars().count() == 1 {
        error.help("a key is named for its position on a US keyboard, not for its label")
    } else if control.contains(',') {
        error.help("give each input its own quotes: `[\"A\", \"B\"]`")
    } else if control.starts_with("pad:button") || control.starts_with("pad:axis") {
        error
            .help("write a number from 0 to 255, as in `Pad:Button3`, `Pad:Axis2-` or `Pad:Axis2+`")
    } else if let Some(suggestion) = nearest_input(control) {
        error.help(format_args!("did you mean `{modifiers}{suggestion}`?"))
    } else {
        error.help("`bindings inputs` lists every name")
    }
}

/// The input whose name or alias is nearest to a misspelled one.
fn nearest_input(misspelled: &str) -> Option<Binding> {
    let (names, aliases): (Vec<String>, Vec<Vec<String>>) = input_names().unzip();
    let spellings = names.iter().chain(aliases.iter().flatten());
    nearest(misspelled, spellings.map(String::as_str))?
        .parse()
        .ok()
}

/// Every control's name, with its aliases. Number 0 stands for all of a pad's numbers.
pub(crate) fn input_names() -> impl Iterator<Item = (String, Vec<String>)> {
    let mut negative_halves = names_of(|axis| Control::Axis(axis, false));
    // A trigger has no negative half.
    negative_halves.retain(|(name, _)| name.ends_with('-'));
    let numbered = [
        Control::NumberedButton(0),
        Control::NumberedAxis(0, false),
        Control::NumberedAxis(0, true),
    ];
    let groups = [
        names_of(Control::Key),
        names_of(Control::Either),
        names_of(Control::Mouse),
        names_of(Control::Wheel),
        ["Mouse:X-", "Mouse:X+", "Mouse:Y-", "Mouse:Y+"]
            .map(|name| (name.to_owned(), Vec::new()))
            .into(),
        names_of(Control::Pad),
        negative_halves,
        names_of(|axis| Control::Axis(axis, true)),
        numbered
            .map(|control| (control.to_string(), Vec::new()))
            .into(),
    ];
    groups.into_iter().flatten()
}

/// The full name and aliases, such as `Pad:South` and `Pad:A`, of each control of one kind.
fn names_of<T: Named>(to_control: fn(T) -> Control) -> Vec<(String, Vec<String>)> {
    let mut names = Vec::new();
    for row in T::TABLE {
        let full_name = to_control(row.value).to_string();
        let full_alias = |alias: &&str| full_name.replace(row.name, alias);
        let aliases = row.aliases.iter().map(full_alias).collect();
        names.push((full_name, aliases));
    }
    names
}
