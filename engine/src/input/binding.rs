//! One input as a file spells it, such as `Ctrl+S` or `Pad:LeftX-`.

use std::fmt;
use std::str::FromStr;

use super::names::{Modifier, Named};
use super::{Key, MouseButton, PadAxis, PadButton, Wheel};
use crate::Error;
use crate::wording::nearest;

/// Something that can be down or up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Control {
    Key(Key),
    Either(Modifier),
    Mouse(MouseButton),
    Wheel(Wheel),
    Pad(PadButton),
    /// Half an axis: the positive one, if `true`.
    Axis(PadAxis, bool),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Modifiers(u8);

/// A control, and the modifiers that have to be down when it is pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Binding {
    pub modifiers: Modifiers,
    pub control: Control,
}

/// A control as it went down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Press {
    pub control: Control,
    pub printed: Option<char>,
    pub modifiers: Modifiers,
}

impl Modifiers {
    pub fn with(self, modifier: Modifier) -> Self {
        Self(self.0 | 1 << modifier as u8)
    }

    pub fn has(self, modifier: Modifier) -> bool {
        self.with(modifier) == self
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }
}

/// Each with its `+`.
impl fmt::Display for Modifiers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Modifier::TABLE
            .iter()
            .filter(|row| self.has(row.0))
            .try_for_each(|row| write!(f, "{}+", row.1))
    }
}

impl Control {
    pub fn modifier(self) -> Option<Modifier> {
        if let Self::Key(key) = self {
            key.modifier()
        } else {
            None
        }
    }

    /// Whether pressing `pressed` counts as pressing this.
    fn covers(self, pressed: Self) -> bool {
        self == pressed || Some(self) == pressed.modifier().map(Self::Either)
    }

    fn named(name: &str) -> Option<Self> {
        let after = |prefixes: &[&str]| {
            let rest = prefixes
                .iter()
                .find_map(|prefix| name.strip_prefix(prefix))?;
            Some(rest.strip_prefix(':').unwrap_or(rest))
        };
        let mouse = |name| {
            MouseButton::named(name)
                .map(Self::Mouse)
                .or(Wheel::named(name).map(Self::Wheel))
        };
        let key = |name| {
            Key::named(name)
                .map(Self::Key)
                .or(Modifier::named(name).map(Self::Either))
        };
        (key(name).or(Wheel::named(name).map(Self::Wheel)))
            .or_else(|| Wheel::named(&format!("wheel{}", after(&["wheel"])?)).map(Self::Wheel))
            .or_else(|| mouse(after(&["mouse"])?))
            .or_else(|| Self::on_pad(after(&["pad", "gamepad", "controller", "joy"])?))
            .or_else(|| key(after(&["key", "digit"])?))
    }

    fn on_pad(name: &str) -> Option<Self> {
        if let Some(trigger) =
            PadAxis::named(name.trim_end_matches('+')).filter(|axis| axis.is_trigger())
        {
            return Some(Self::Axis(trigger, true));
        }
        let half = |sign| {
            Some(Self::Axis(
                PadAxis::named(name.strip_suffix(sign)?)?,
                sign == '+',
            ))
        };
        let stick = half('+')
            .or(half('-'))
            .filter(|half| !matches!(half, Self::Axis(axis, _) if axis.is_trigger()));
        stick.or(PadButton::named(&name.replace('-', "")).map(Self::Pad))
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Key(key) => f.write_str(key.name()),
            Self::Either(modifier) => f.write_str(modifier.name()),
            Self::Mouse(button) => write!(f, "Mouse:{}", button.name()),
            Self::Wheel(notch) => write!(f, "Mouse:{}", notch.name()),
            Self::Pad(button) => write!(f, "Pad:{}", button.name()),
            Self::Axis(axis, _) if axis.is_trigger() => write!(f, "Pad:{}", axis.name()),
            Self::Axis(axis, positive) => {
                write!(f, "Pad:{}{}", axis.name(), if positive { '+' } else { '-' })
            }
        }
    }
}

impl Press {
    /// The key that a chord with Ctrl sees: the printed letter, as in other programs. With no Latin label known,
    /// as on a Russian layout, that is the key in the same position.
    fn by_letter(self) -> Option<Control> {
        let (Control::Key(key), Some(printed)) = (self.control, self.printed) else {
            return Some(self.control);
        };
        let letter = Key::named(printed.encode_utf8(&mut [0; 4])).filter(|key| key.is_letter());
        letter
            .or(Some(key).filter(|key| !key.is_letter()))
            .map(Control::Key)
    }

    /// The binding that a user means who presses this.
    pub fn binding(self) -> Binding {
        let control = if self.modifiers.has(Modifier::Ctrl) {
            self.by_letter()
        } else {
            None
        };
        Binding {
            modifiers: self.modifiers,
            control: control.unwrap_or(self.control),
        }
    }
}

impl Binding {
    pub(super) fn matches(self, press: Press) -> bool {
        let control = if self.follows_letter() {
            press.by_letter()
        } else {
            Some(press.control)
        };
        self.modifiers.0 & !press.modifiers.0 == 0
            && control.is_some_and(|control| self.control.covers(control))
    }

    pub fn follows_letter(self) -> bool {
        self.modifiers.has(Modifier::Ctrl)
            && matches!(self.control, Control::Key(key) if key.is_letter())
    }

    /// Whether one press can fire both.
    pub fn overlaps(self, other: Self) -> bool {
        self.modifiers == other.modifiers
            && (self.control.covers(other.control) || other.control.covers(self.control))
    }

    /// Whether both are keys with labels, or both others such as arrows, or both another kind of control.
    pub(super) fn is_like(self, other: Self) -> bool {
        match (self.control, other.control) {
            (Control::Key(one), Control::Key(other)) => {
                one.depends_on_layout() == other.depends_on_layout()
            }
            (one, other) => std::mem::discriminant(&one) == std::mem::discriminant(&other),
        }
    }

    pub fn is_key(self) -> bool {
        matches!(self.control, Control::Key(_) | Control::Either(_))
    }

    pub fn is_on_pad(self) -> bool {
        matches!(self.control, Control::Pad(_) | Control::Axis(..))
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
        let squeezed = text
            .to_lowercase()
            .replace(|letter: char| letter.is_whitespace() || letter == '_', "");
        let (mut modifiers, mut rest) = (Modifiers::default(), squeezed.as_str());
        while let Some((first, others)) = rest
            .split_once('+')
            .filter(|(_, others)| !others.is_empty())
        {
            let Some(modifier) =
                Modifier::named(first).or(Key::named(first).and_then(Key::modifier))
            else {
                return Err(Error::new(format_args!("`{text}` is no chord"))
                    .help("only `Ctrl`, `Shift`, `Alt` and `Super` can come before a `+`"));
            };
            (modifiers, rest) = (modifiers.with(modifier), others);
        }
        Control::named(rest)
            .map(|control| Self { modifiers, control })
            .ok_or_else(|| unknown(text, modifiers, rest))
    }
}

fn unknown(text: &str, modifiers: Modifiers, control: &str) -> Error {
    let error = Error::new(format_args!("unknown input `{text}`"));
    let names: Vec<_> = input_names().collect();
    let spellings = names
        .iter()
        .map(|(name, _)| name)
        .chain(names.iter().flat_map(|(_, others)| others));
    let near = nearest(control, spellings.map(String::as_str))
        .and_then(|near| near.parse::<Binding>().ok());
    let is_one_letter = control.chars().count() == 1;
    match near {
        _ if control.is_empty() => error.help("to unbind an action, give it an empty list: `[]`"),
        _ if is_one_letter => {
            error.help("a key is named for its position on a US keyboard, not for its label")
        }
        _ if control.contains(',') => {
            error.help("give each input its own quotes: `[\"A\", \"B\"]`")
        }
        Some(near) => error.help(format_args!("did you mean `{modifiers}{near}`?")),
        None => error.help("`bindings inputs` lists every name"),
    }
}

/// Every control's name, with its other names.
pub(crate) fn input_names() -> impl Iterator<Item = (String, Vec<String>)> {
    fn rows<T: Named>(control: impl Fn(T) -> Control) -> Vec<(String, Vec<String>)> {
        let row = |&(value, name, others): &(T, &str, &[&str])| {
            let full = control(value).to_string();
            (
                full.clone(),
                others
                    .iter()
                    .map(|other| full.replace(name, other))
                    .collect(),
            )
        };
        T::TABLE.iter().map(row).collect()
    }
    let positive = rows(|axis| Control::Axis(axis, true));
    let negative = rows(|axis| Control::Axis(axis, false))
        .into_iter()
        .filter(|(name, _)| name.ends_with('-'));
    let buttons = [
        rows(Control::Key),
        rows(Control::Either),
        rows(Control::Mouse),
        rows(Control::Wheel),
        rows(Control::Pad),
    ];
    buttons
        .into_iter()
        .flatten()
        .chain(negative)
        .chain(positive)
}
