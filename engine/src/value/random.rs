//! Random numbers that are part of the state.

use std::fmt;
use std::ops::RangeInclusive;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

/// A seeded stream of random numbers.
///
/// The stream is ChaCha8, keyed with the seed's little-endian bytes and then zeros. Ranges are
/// derived here from whole 32-bit words, one a draw, so that no library update can change a replay.
///
/// ```
/// use reprise_engine::value::Random;
///
/// let mut one = Random::new(7);
/// let mut other = Random::new(7);
/// assert_eq!(one.range(1..=6), other.range(1..=6));
/// ```
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Position", into = "Position")]
pub struct Random {
    position: Position,
    stream: ChaCha8Rng,
}

/// A place in a stream, which is all that has to be saved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Position {
    seed: u64,
    /// How many 32-bit words have been drawn.
    drawn: u64,
}

impl Random {
    /// The start of the stream for a seed.
    pub fn new(seed: u64) -> Self {
        Position { seed, drawn: 0 }.into()
    }

    /// The next 32 bits.
    pub fn word(&mut self) -> u32 {
        self.position.drawn = self.position.drawn.wrapping_add(1);
        self.stream.next_u32()
    }

    /// A number in the range, or its start if it is empty.
    pub fn range(&mut self, range: RangeInclusive<i32>) -> i32 {
        let (min, max) = range.into_inner();
        let choices = u64::from(max.max(min).abs_diff(min)) + 1;
        let offset = (u64::from(self.word()) * choices) >> 32;
        min.wrapping_add_unsigned(offset as u32)
    }

    /// An index below `count`, or 0 if `count` is 0.
    pub(crate) fn index(&mut self, count: usize) -> usize {
        ((u64::from(self.word()) * count as u64) >> 32) as usize
    }

    /// True `percent` times in a hundred.
    pub fn chance(&mut self, percent: u8) -> bool {
        self.range(0..=99) < i32::from(percent)
    }
}

impl From<Position> for Random {
    fn from(position: Position) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&position.seed.to_le_bytes());
        let mut stream = ChaCha8Rng::from_seed(key);
        stream.set_word_pos(position.drawn.into());
        Self { position, stream }
    }
}

impl From<Random> for Position {
    fn from(random: Random) -> Self {
        random.position
    }
}

impl PartialEq for Random {
    fn eq(&self, other: &Self) -> bool {
        self.position == other.position
    }
}

impl fmt::Debug for Random {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.position.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_zero_is_the_published_chacha8_stream() {
        let mut random = Random::new(0);
        assert_eq!(
            [random.word(), random.word()].map(u32::swap_bytes),
            [0x3e00_ef2f, 0x895f_40d6]
        );
    }

    #[test]
    fn a_restored_stream_goes_on_where_it_was() {
        let mut random = Random::new(9);
        for _ in 0..200 {
            let mut restored = Random::from(random.position);
            assert_eq!(restored.word(), random.word());
        }
    }

    #[test]
    fn ranges_reach_both_ends_and_no_further() {
        let mut random = Random::new(1);
        let seen: std::collections::BTreeSet<i32> =
            (0..200).map(|_| random.range(-2..=2)).collect();
        assert!(seen.into_iter().eq(-2..=2));
        assert_eq!(random.range(RangeInclusive::new(5, 1)), 5);
    }
}
