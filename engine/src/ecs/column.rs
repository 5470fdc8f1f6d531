//! The storage of one component type.

use super::bits::refill;

/// A value a slot, whether or not that slot has the component. It grows to the highest slot used, and never shrinks.
pub struct Column<T> {
    pub(super) values: Vec<T>,
}

impl<T> Default for Column<T> {
    fn default() -> Self {
        Self { values: Vec::new() }
    }
}

impl<T: Copy> Column<T> {
    #[inline]
    pub(super) fn set(&mut self, slot: usize, value: T) {
        match self.values.get_mut(slot) {
            Some(old) => *old = value,
            None => self.grow_to_set(slot, value),
        }
    }

    #[cold]
    fn grow_to_set(&mut self, slot: usize, value: T) {
        // Any value will do for the absent ones, so a component needs no default.
        self.values.resize(slot + 1, value);
    }

    /// Becomes a copy of `source`, without allocating if it has been as large before.
    #[inline]
    pub fn copy_from(&mut self, source: &Self) {
        refill(&mut self.values, &source.values);
    }

    /// Lends the values to a query.
    #[inline]
    pub fn lend(&mut self) -> &mut [T] {
        &mut self.values
    }
}
