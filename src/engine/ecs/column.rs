//! The storage of one component type.

use super::bits::{locate, refill, word_of};

/// A value a slot, and a bit that says whether it counts. It grows to the highest slot used, and never shrinks.
pub struct Column<T> {
    pub(super) values: Vec<T>,
    pub(super) present: Vec<u64>,
}

/// A column on loan to a query. Any part of the query may read the bits, and one may take the values.
pub struct Loan<'w, T> {
    values: &'w mut [T],
    pub(super) present: &'w [u64],
}

impl<'w, T> Loan<'w, T> {
    #[inline]
    pub(super) fn take(&mut self) -> (&'w mut [T], &'w [u64]) {
        (std::mem::take(&mut self.values), self.present)
    }
}

impl<T> Default for Column<T> {
    fn default() -> Self {
        Self { values: Vec::new(), present: Vec::new() }
    }
}

impl<T: Copy> Column<T> {
    #[inline]
    pub(super) fn has(&self, index: usize) -> bool {
        let (word, bit) = locate(index);
        word_of(&self.present, word) & bit != 0
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Option<&T> {
        self.values.get(index).filter(|_| self.has(index))
    }

    #[inline]
    pub(super) fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        if self.has(index) { self.values.get_mut(index) } else { None }
    }

    #[inline]
    pub(super) fn set(&mut self, index: usize, value: T) {
        let (word, bit) = locate(index);
        match (self.values.get_mut(index), self.present.get_mut(word)) {
            (Some(slot), Some(present)) => (*slot, *present) = (value, *present | bit),
            _ => self.grow_to_set(index, value),
        }
    }

    #[cold]
    fn grow_to_set(&mut self, index: usize, value: T) {
        let (word, bit) = locate(index);
        // Any value will do for the absent ones, so a component needs no default.
        self.values.resize(index + 1, value);
        self.present.resize(word + 1, 0);
        self.present[word] |= bit;
    }

    pub(super) fn take(&mut self, index: usize) -> Option<T> {
        let value = self.get(index).copied();
        let (word, bit) = locate(index);
        self.forget(word, bit);
        value
    }

    /// Clears the slots whose bits are set in one word.
    #[inline]
    pub fn forget(&mut self, word: usize, mask: u64) {
        if let Some(present) = self.present.get_mut(word) {
            *present &= !mask;
        }
    }

    /// Becomes a copy of `source`, without allocating if it has been as large before.
    #[inline]
    pub fn copy_from(&mut self, source: &Self) {
        refill(&mut self.values, &source.values);
        refill(&mut self.present, &source.present);
    }

    /// Copies one slot's value, if it has one, from `source` or else from this column.
    #[inline]
    pub fn copy_slot(&mut self, source: Option<&Self>, from: usize, to: usize) {
        if let Some(&value) = source.unwrap_or(self).get(from) {
            self.set(to, value);
        }
    }

    /// Lends the column to a query.
    #[inline]
    pub fn lend(&mut self) -> Loan<'_, T> {
        Loan { values: &mut self.values, present: &self.present }
    }
}
