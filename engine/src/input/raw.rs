//! Input events as the platform reports them, before any binding applies.

use super::{Key, MouseButton, PadAxis, PadButton, Wheel};
use crate::value::Vec2;

/// Tells connected pads apart. A pad may come back under a new id.
///
/// See [`PadKind`] for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PadId(pub u32);

/// The make of a pad, which decides how prompts label its buttons.
///
/// ```
/// # use reprise_engine::{example::WalkView, stock};
/// use reprise_engine::input::{Mapper, Menu, PadButton, PadId, PadKind, RawInput};
///
/// let mut mapper = Mapper::new(stock::bindings::<WalkView>());
/// mapper.handle(RawInput::PadConnected(PadId(0), PadKind::PlayStation));
/// mapper.handle(RawInput::PadDown(PadId(0), PadButton::South));
/// assert_eq!(mapper.prompt(Menu::Confirm), "Cross");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum PadKind {
    #[default]
    Xbox,
    PlayStation,
    Nintendo,
    /// A pad with no known layout, whose buttons have only numbers.
    Unknown,
}

/// An event from the window or a device, independent of the library that reported it.
///
/// ```
/// # use reprise_engine::{example::WalkView, stock};
/// use reprise_engine::input::{Mapper, RawInput};
///
/// let mut mapper = Mapper::new(stock::bindings::<WalkView>());
/// mapper.handle(RawInput::Text('é'));
/// mapper.tick();
/// assert_eq!(mapper.typed(), "é");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum RawInput {
    /// A key went down, or is repeating.
    ///
    /// `printed` is the key's label in the user's layout, if that is known and is ASCII.
    KeyDown {
        key: Key,
        printed: Option<char>,
    },
    KeyUp {
        key: Key,
    },
    /// The character that the last key typed.
    Text(char),
    MouseDown(MouseButton),
    MouseUp(MouseButton),
    /// The pointer is at this pixel of the window.
    MouseMoved(Vec2),
    Scrolled(Wheel),
    PadConnected(PadId, PadKind),
    PadDisconnected(PadId),
    PadDown(PadId, PadButton),
    PadUp(PadId, PadButton),
    /// An axis moved to this percentage of its travel, from -100 to 100.
    PadMoved(PadId, PadAxis, i8),
    FocusLost,
    FocusGained,
    /// Like `PadDown`, for a button that has no name. Buttons are numbered from 0.
    NumberedPadDown(PadId, u8),
    NumberedPadUp(PadId, u8),
    /// Like `PadMoved`, for an axis that has no name. Axes are numbered from 0.
    NumberedPadMoved(PadId, u8, i8),
    /// The keyboard is a Mac's. From now on Cmd works as Ctrl in chords, and prompts show it.
    #[doc(hidden)]
    AppleKeyboard,
}
