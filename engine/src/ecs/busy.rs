//! Which words of slots a query has to look at.

use super::bits::WORD_BITS;
use super::slots::Word;
use super::{Component, Components};

/// For each component type, a bit for each word in which an active entity may have one.
///
/// A query goes straight to those words, so it costs what is active, however much else there is.
pub struct Busy<C: Components>(C::Presence);

/// This bit stands for its own word and all later ones, and is never cleared.
const LAST_BUSY_BIT: usize = WORD_BITS - 1;

impl<C: Components> Busy<C> {
    pub(super) const NONE: Self = Self(C::ABSENT);

    pub(super) fn copy_from(&mut self, source: &Self) {
        self.0 = source.0;
    }

    #[inline]
    pub(super) fn add(&mut self, type_index: usize, word_index: usize) {
        self.0.as_mut()[type_index] |= busy_bit(word_index);
    }

    #[inline(always)]
    pub(super) fn having<T: Component<C>>(&self) -> u64 {
        self.0.as_ref()[T::INDEX]
    }

    /// Sets one word's bits anew.
    #[inline(never)]
    pub(super) fn update(&mut self, word_index: usize, word: &Word<C>) {
        let bit = busy_bit(word_index);
        let kept = if word_index < LAST_BUSY_BIT {
            !bit
        } else {
            u64::MAX
        };
        for (busy, present) in self.0.as_mut().iter_mut().zip(word.present.as_ref()) {
            *busy = *busy & kept | if present & word.active == 0 { 0 } else { bit };
        }
    }
}

#[inline(always)]
fn busy_bit(word_index: usize) -> u64 {
    1 << word_index.min(LAST_BUSY_BIT)
}

/// The indices of the words that some bits of [`Busy`] stand for. They may go past the last word.
#[derive(Clone, Copy)]
pub(super) struct BusyWords {
    bits: u64,
    /// The next of the words that share the last bit.
    next_late_word: usize,
}

impl BusyWords {
    #[inline(always)]
    pub fn new(bits: u64) -> Self {
        Self {
            bits,
            next_late_word: LAST_BUSY_BIT,
        }
    }

    /// Leaves out the words before `word_index`.
    #[inline(always)]
    pub fn starting_at(self, word_index: usize) -> Self {
        Self {
            bits: self.bits & !(busy_bit(word_index) - 1),
            next_late_word: word_index.max(LAST_BUSY_BIT),
        }
    }

    #[inline(always)]
    pub fn next(&mut self) -> Option<usize> {
        if self.bits == 0 {
            return None;
        }
        let word_index = self.bits.trailing_zeros() as usize;
        if word_index < LAST_BUSY_BIT {
            self.bits &= self.bits - 1;
            return Some(word_index);
        }
        self.next_late_word += 1;
        Some(self.next_late_word - 1)
    }
}
