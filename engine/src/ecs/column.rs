//! The storage of one component type.

use super::bits::copy_into;

/// One value for each slot, whether or not that slot has the component.
///
/// A column grows to the highest slot used, and never shrinks.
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
        // The slots in between lack the component, so any value will do and `T` needs no default.
        self.values.resize(slot + 1, value);
    }

    /// Becomes a copy of `source`, without allocating if it has been as large before.
    #[inline]
    pub fn copy_from(&mut self, source: &Self) {
        copy_into(&mut self.values, &source.values);
    }

    /// Lends the values to a query.
    #[inline]
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.values
    }
}
