//! Bitsets of slots and of component types.

pub(super) const WORD_BITS: usize = 64;

/// The index of the word that holds a slot's bit, and a mask of that bit.
#[inline]
pub(super) fn locate(slot: usize) -> (usize, u64) {
    (slot / WORD_BITS, 1 << (slot % WORD_BITS))
}

/// The slots whose bits are set in one word, in order.
#[inline]
pub(super) fn set_slots(word_index: usize, mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let slot = (mask != 0).then(|| word_index * WORD_BITS + mask.trailing_zeros() as usize);
        // Clear the lowest set bit.
        mask &= mask.wrapping_sub(1);
        slot
    })
}

/// A set of component types, with a bit for each by its index in the list.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct TypeSet(u128);

impl TypeSet {
    pub fn insert(&mut self, index: usize) {
        self.0 |= 1 << index;
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let low = set_slots(0, self.0 as u64);
        let high = set_slots(1, (self.0 >> WORD_BITS) as u64);
        low.chain(high)
    }
}

impl FromIterator<usize> for TypeSet {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        Self(indices.into_iter().fold(0, |bits, index| bits | 1 << index))
    }
}

/// Makes `target` a copy of `source`, reusing its allocation.
#[inline]
pub(super) fn copy_into<T: Copy>(target: &mut Vec<T>, source: &[T]) {
    target.clear();
    // Most columns of a small world are empty, and a call to copy nothing still costs.
    if !source.is_empty() {
        target.extend_from_slice(source);
    }
}
