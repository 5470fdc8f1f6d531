//! Bitsets, with a bit a slot.

pub(super) const WORD_BITS: usize = 64;

/// The word that holds a slot's bit, and that bit.
#[inline]
pub(super) fn locate(index: usize) -> (usize, u64) {
    (index / WORD_BITS, 1 << (index % WORD_BITS))
}

/// The slots whose bits are set in one word, in order.
#[inline]
pub(super) fn ones(word: usize, mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (mask != 0).then(|| word * WORD_BITS + mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        index
    })
}

/// A set of component types, with a bit for each by its place in the list.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Types(u128);

impl Types {
    pub fn insert(&mut self, index: usize) {
        self.0 |= 1 << index;
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        ones(0, self.0 as u64).chain(ones(1, (self.0 >> WORD_BITS) as u64))
    }
}

impl FromIterator<usize> for Types {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        Self(indices.into_iter().fold(0, |bits, index| bits | 1 << index))
    }
}

/// Copies into the room that `target` already has.
#[inline]
pub(super) fn refill<T: Copy>(target: &mut Vec<T>, source: &[T]) {
    target.clear();
    // Most columns of a small world are empty, and a call to copy nothing still costs.
    if !source.is_empty() {
        target.extend_from_slice(source);
    }
}
