//! The input of one tick.

use std::fmt;
use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

use super::Action;
use crate::value::Vec2;

/// The actions held during one tick, and the pointer while it drags.
///
/// A frame is all the input that rules ever get.
///
/// ```
/// # reprise_engine::actions! { enum Move in "play" { Left, Jump, Grab } pointer: Grab; }
/// use reprise_engine::{sim::Frame, value::Vec2};
///
/// let frame = Frame::from_iter([Move::Jump, Move::Left]).pointing(Vec2::new(40, 8));
/// assert!(frame.holds(Move::Grab));
/// assert_eq!(frame.to_string(), "[Left, Jump, Grab(40, 8)]");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Frame<A> {
    /// A bit for each held action, by its index.
    bits: u32,
    /// Zero unless the pointer action is held, so that equal frames are equal bytes.
    pointer: Vec2,
    #[serde(skip)]
    actions: PhantomData<A>,
}

impl<A: Action> Frame<A> {
    /// Nothing held.
    pub const EMPTY: Self = Self {
        bits: 0,
        pointer: Vec2::ZERO,
        actions: PhantomData,
    };

    /// Whether an action is held.
    #[inline]
    pub fn holds(self, action: A) -> bool {
        self.bits & (1 << action.index()) != 0
    }

    /// -1 or 1 if one of two directions is held, and 0 for neither or both.
    #[inline]
    pub fn axis(self, negative: A, positive: A) -> i32 {
        i32::from(self.holds(positive)) - i32::from(self.holds(negative))
    }

    /// The pointer in world pixels, while its action is held.
    #[inline]
    pub fn pointer(self) -> Option<Vec2> {
        let action = A::POINTER?;
        self.holds(action).then_some(self.pointer)
    }

    /// The held actions, in order.
    pub fn actions(self) -> impl Iterator<Item = A> {
        A::ALL
            .iter()
            .copied()
            .filter(move |&action| self.holds(action))
    }

    /// This frame, with one more action held.
    #[must_use]
    pub fn with(self, action: A) -> Self {
        Self {
            bits: self.bits | (1 << action.index()),
            ..self
        }
    }

    /// This frame, with an action let go.
    #[must_use]
    pub fn without(self, action: A) -> Self {
        let pointer = if A::POINTER == Some(action) {
            Vec2::ZERO
        } else {
            self.pointer
        };
        Self {
            bits: self.bits & !(1 << action.index()),
            pointer,
            ..self
        }
    }

    /// This frame, with the pointer action held at a position.
    ///
    /// In a game with no pointer action, the frame is unchanged.
    #[must_use]
    pub fn pointing(self, pointer: Vec2) -> Self {
        match A::POINTER {
            Some(action) => Self {
                pointer,
                ..self.with(action)
            },
            None => self,
        }
    }

    /// A bit for each held action, by its index.
    pub(crate) fn bits(self) -> u32 {
        self.bits
    }
}

impl<A: Action> Default for Frame<A> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<A: Action> FromIterator<A> for Frame<A> {
    fn from_iter<I: IntoIterator<Item = A>>(actions: I) -> Self {
        actions.into_iter().fold(Self::EMPTY, Self::with)
    }
}

/// Formats the frame as a text replay spells it.
impl<A: Action> fmt::Display for Frame<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("[")?;
        for (index, action) in self.actions().enumerate() {
            if index > 0 {
                f.write_str(", ")?;
            }
            f.write_str(action.name())?;
            if A::POINTER == Some(action) {
                write!(f, "{:?}", self.pointer)?;
            }
        }
        f.write_str("]")
    }
}

impl<A: Action> fmt::Debug for Frame<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
