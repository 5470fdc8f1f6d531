//! Bitsets as slices of words, with a bit a slot.

pub(super) const WORD_BITS: usize = 64;

/// The word that holds a slot's bit, and that bit.
#[inline]
pub(super) fn locate(index: usize) -> (usize, u64) {
    (index / WORD_BITS, 1 << (index % WORD_BITS))
}

/// A word of a bitset, which goes on with zeros past its end.
#[inline]
pub(super) fn word_of(bits: &[u64], word: usize) -> u64 {
    bits.get(word).copied().unwrap_or(0)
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

/// Copies into the room that `target` already has.
#[inline]
pub(super) fn refill<T: Copy>(target: &mut Vec<T>, source: &[T]) {
    target.clear();
    // Most columns of a small world are empty, and a call to copy nothing still costs.
    if !source.is_empty() {
        target.extend_from_slice(source);
    }
}
