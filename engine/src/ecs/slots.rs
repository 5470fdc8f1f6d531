//! Which slots are in use, by which generation, and with which components.

use std::num::NonZeroU32;
use std::ops::Range;

use super::bits::{Types, WORD_BITS, locate, ones, refill};
use super::{Component, Components, Entity};

/// The state of 64 slots. All their bitsets lie together, so that a query finds one word and reads the rest beside it.
pub struct Word<C: Components> {
    /// Not free: alive, despawned or retired.
    taken: u64,
    pub(super) alive: u64,
    pub(super) active: u64,
    /// Despawned since the last sweep.
    pub(super) despawned: u64,
    /// Spawned since the last sweep. Only walks read this, so it is no part of the state.
    pub(super) fresh: u64,
    /// Which have each component, by its place in the list.
    pub(super) present: C::Presence,
}

impl<C: Components> Word<C> {
    const EMPTY: Self = Self {
        taken: 0,
        alive: 0,
        active: 0,
        despawned: 0,
        fresh: 0,
        present: C::ABSENT,
    };

    #[inline(always)]
    pub(super) fn with<T: Component<C>>(&self) -> u64 {
        self.present.as_ref()[T::INDEX]
    }

    #[inline(always)]
    pub(super) fn candidates(&self, inactive_too: bool) -> u64 {
        if inactive_too {
            self.alive
        } else {
            self.active
        }
    }
}

impl<C: Components> Clone for Word<C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C: Components> Copy for Word<C> {}

/// A slot's state, as it is saved and hashed.
mod status {
    pub const FREE: u8 = 0;
    pub const ACTIVE: u8 = 1;
    pub const INACTIVE: u8 = 2;
    pub const DESPAWNED: u8 = 3;
    pub const RETIRED: u8 = 4;
}

pub struct Slots<C: Components> {
    pub(super) capacity: u32,
    pub(super) living: u32,
    /// For a free slot, the generation of its next occupant.
    pub(super) generations: Vec<NonZeroU32>,
    pub(super) words: Vec<Word<C>>,
    /// No word before this one has a free slot.
    first_open_word: usize,
    /// The words that the next sweep has to look at.
    unswept: Range<usize>,
}

const NO_WORDS: Range<usize> = Range {
    start: usize::MAX,
    end: 0,
};

impl<C: Components> Slots<C> {
    pub(super) fn new(capacity: u32) -> Self {
        Self {
            capacity,
            living: 0,
            generations: Vec::new(),
            words: Vec::new(),
            first_open_word: 0,
            unswept: NO_WORDS,
        }
    }

    pub(super) fn copy_from(&mut self, source: &Self) {
        refill(&mut self.generations, &source.generations);
        refill(&mut self.words, &source.words);
        (self.capacity, self.living) = (source.capacity, source.living);
        (self.first_open_word, self.unswept) = (source.first_open_word, source.unswept.clone());
    }

    #[inline]
    pub(super) fn entity(&self, index: usize) -> Entity {
        Entity {
            index: index as u32,
            generation: self.generations[index],
        }
    }

    /// Whether the id is its slot's current one, and its bit is set in the mask that `pick` chooses.
    #[inline]
    pub(super) fn is(&self, entity: Entity, pick: impl FnOnce(&Word<C>) -> u64) -> bool {
        let (word, bit) = locate(entity.slot());
        self.generations.get(entity.slot()) == Some(&entity.generation)
            && pick(&self.words[word]) & bit != 0
    }

    /// Notes that a slot has these components.
    #[inline]
    pub(super) fn give(&mut self, index: usize, types: impl IntoIterator<Item = usize>) {
        let (word, bit) = locate(index);
        let present = self.words[word].present.as_mut();
        types
            .into_iter()
            .for_each(|component| present[component] |= bit);
    }

    #[inline]
    pub(super) fn take_away(&mut self, index: usize, component: usize) {
        let (word, bit) = locate(index);
        self.words[word].present.as_mut()[component] &= !bit;
    }

    pub(super) fn types_of(&self, index: usize) -> Types {
        let (word, bit) = locate(index);
        (0..C::NAMES.len())
            .filter(|&component| self.words[word].present.as_ref()[component] & bit != 0)
            .collect()
    }

    /// The words of the slots below `end`, so that a rare component costs no pass over a large world.
    #[inline(always)]
    pub(super) fn words_below(&self, end: impl FnOnce() -> usize) -> &[Word<C>] {
        match self.words.len() {
            0 | 1 => &self.words,
            all => &self.words[..end().div_ceil(WORD_BITS).min(all)],
        }
    }

    #[inline]
    pub(super) fn lowest_free(&self) -> usize {
        let mut word = self.first_open_word;
        while self
            .words
            .get(word)
            .is_some_and(|word| word.taken == u64::MAX)
        {
            word += 1;
        }
        word * WORD_BITS
            + self
                .words
                .get(word)
                .map_or(0, |word| word.taken.trailing_ones() as usize)
    }

    #[inline]
    pub(super) fn occupy(&mut self) -> Option<Entity> {
        let index = self.lowest_free();
        self.first_open_word = index / WORD_BITS;
        if index >= self.capacity as usize {
            return None;
        }
        if index == self.generations.len() {
            self.push_free(NonZeroU32::MIN);
        }
        let (word, bit) = self.touch(index);
        word.taken |= bit;
        word.alive |= bit;
        word.active |= bit;
        word.fresh |= bit;
        self.living += 1;
        Some(self.entity(index))
    }

    #[inline]
    pub(super) fn despawn(&mut self, index: usize) {
        let (word, bit) = self.touch(index);
        word.alive &= !bit;
        word.active &= !bit;
        word.despawned |= bit;
        self.living -= 1;
    }

    pub(super) fn set_active(&mut self, index: usize, active: bool) {
        let (word, bit) = locate(index);
        let mask = &mut self.words[word].active;
        *mask = if active { *mask | bit } else { *mask & !bit };
    }

    #[inline]
    pub(super) fn despawned(&self) -> impl Iterator<Item = Entity> {
        self.unswept
            .clone()
            .flat_map(|word| ones(word, self.words[word].despawned))
            .map(|index| self.entity(index))
    }

    #[inline]
    pub(super) fn has_changed(&self) -> bool {
        !self.unswept.is_empty()
    }

    /// Frees the despawned slots.
    #[inline]
    pub(super) fn sweep(&mut self) {
        for at in std::mem::replace(&mut self.unswept, NO_WORDS) {
            let word = &mut self.words[at];
            word.fresh = 0;
            let despawned = std::mem::take(&mut word.despawned);
            if despawned == 0 {
                continue;
            }
            word.taken &= !despawned;
            word.present
                .as_mut()
                .iter_mut()
                .for_each(|present| *present &= !despawned);
            for index in ones(at, despawned) {
                match self.generations[index].checked_add(1) {
                    Some(next) => self.generations[index] = next,
                    // Retired: a reused generation would bring a stale id back to life.
                    None => word.taken |= locate(index).1,
                }
            }
            self.first_open_word = self.first_open_word.min(at);
        }
    }

    /// Each slot's generation and status.
    pub(super) fn saved(&self) -> impl ExactSizeIterator<Item = (NonZeroU32, u8)> {
        self.generations
            .iter()
            .enumerate()
            .map(|(index, &generation)| {
                let (word, bit) = locate(index);
                let Word {
                    taken,
                    alive,
                    active,
                    despawned,
                    ..
                } = self.words[word];
                let status = match () {
                    () if active & bit != 0 => status::ACTIVE,
                    () if alive & bit != 0 => status::INACTIVE,
                    () if despawned & bit != 0 => status::DESPAWNED,
                    () if taken & bit != 0 => status::RETIRED,
                    () => status::FREE,
                };
                (generation, status)
            })
    }

    pub(super) fn restored(capacity: u32, saved: &[(NonZeroU32, u8)]) -> Option<Self> {
        let mut slots = Self::new(capacity);
        for (index, &(generation, status)) in saved.iter().enumerate() {
            slots.push_free(generation);
            let (word, bit) = slots.touch(index);
            let bit_if = |condition: bool| if condition { bit } else { 0 };
            let is_alive = matches!(status, status::ACTIVE | status::INACTIVE);
            word.taken |= bit_if(status != status::FREE);
            word.alive |= bit_if(is_alive);
            word.active |= bit_if(status == status::ACTIVE);
            word.despawned |= bit_if(status == status::DESPAWNED);
            slots.living += u32::from(is_alive);
        }
        (saved.len() <= capacity as usize && saved.iter().all(|slot| slot.1 <= status::RETIRED))
            .then_some(slots)
    }

    fn push_free(&mut self, generation: NonZeroU32) {
        self.generations.push(generation);
        self.words
            .resize(self.generations.len().div_ceil(WORD_BITS), Word::EMPTY);
    }

    #[inline]
    fn touch(&mut self, index: usize) -> (&mut Word<C>, u64) {
        let (word, bit) = locate(index);
        self.unswept = self.unswept.start.min(word)..self.unswept.end.max(word + 1);
        (&mut self.words[word], bit)
    }
}
