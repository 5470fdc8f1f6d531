use super::{Key, MouseButton, PadAxis, PadButton, Wheel};
use crate::value::Vec2;

/// Tells connected pads apart. A pad may come back under a new id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PadId(pub u32);

/// Whose labels a pad's buttons have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum PadKind {
    #[default]
    Xbox,
    PlayStation,
    Nintendo,
}

/// What a window or a device reports, in terms that name no library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum RawInput {
    /// A key went down, or is repeating. `printed` is its label in the user's layout, if that is known ASCII.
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
    /// An axis is at so many percent of its travel, from -100 to 100.
    PadMoved(PadId, PadAxis, i8),
    FocusLost,
    FocusGained,
}
