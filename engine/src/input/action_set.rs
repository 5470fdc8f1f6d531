//! Actions of any context by number, and sets of them.

use std::ops::{BitAnd, BitOr, Not};

/// An action's index in [`Controls`](super::Controls).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[doc(hidden)]
pub struct ActionId(pub usize);

impl ActionId {
    pub(super) fn is_in(self, set: ActionSet) -> bool {
        set.0[self.0 / WORD_BITS] >> (self.0 % WORD_BITS) & 1 != 0
    }
}

const WORD_BITS: usize = u64::BITS as usize;
const WORDS: usize = 6;

/// A set of actions, with one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct ActionSet([u64; WORDS]);

impl ActionSet {
    pub const EMPTY: Self = Self([0; WORDS]);
    pub const CAPACITY: usize = WORDS * WORD_BITS;

    pub fn insert(&mut self, action: ActionId) {
        self.0[action.0 / WORD_BITS] |= 1 << (action.0 % WORD_BITS);
    }

    pub fn remove(&mut self, action: ActionId) {
        self.0[action.0 / WORD_BITS] &= !(1 << (action.0 % WORD_BITS));
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }
}

impl FromIterator<ActionId> for ActionSet {
    fn from_iter<I: IntoIterator<Item = ActionId>>(actions: I) -> Self {
        let mut set = Self::EMPTY;
        for action in actions {
            set.insert(action);
        }
        set
    }
}

impl BitAnd for ActionSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for ActionSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Not for ActionSet {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(u64::not))
    }
}
