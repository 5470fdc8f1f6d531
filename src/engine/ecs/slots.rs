//! Which slots are in use, and by which generation.

use std::num::NonZeroU32;
use std::ops::Range;

use super::Entity;
use super::bits::{WORD_BITS, locate, ones, refill};

/// The state of 64 slots.
#[derive(Clone, Copy, Default)]
pub(super) struct Word {
    /// Not free: alive, despawned or retired.
    pub taken: u64,
    pub alive: u64,
    pub active: u64,
    /// Despawned since the last sweep.
    pub despawned: u64,
    /// Spawned since the last sweep. Only walks read this, so it is no part of the state.
    pub fresh: u64,
}

/// A slot's state, as it is saved and hashed.
pub(super) mod status {
    pub const FREE: u8 = 0;
    pub const ACTIVE: u8 = 1;
    pub const INACTIVE: u8 = 2;
    pub const DESPAWNED: u8 = 3;
    pub const RETIRED: u8 = 4;
}

pub(super) struct Slots {
    pub capacity: u32,
    pub living: u32,
    /// For a free slot, the generation of its next occupant.
    pub generations: Vec<NonZeroU32>,
    pub words: Vec<Word>,
    /// No word before this one has a free slot.
    first_open_word: usize,
    /// The words that the next sweep has to look at.
    unswept: Range<usize>,
}

const NO_WORDS: Range<usize> = Range { start: usize::MAX, end: 0 };

impl Slots {
    pub fn new(capacity: u32) -> Self {
        Self { capacity, living: 0, generations: Vec::new(), words: Vec::new(), first_open_word: 0, unswept: NO_WORDS }
    }

    pub fn copy_from(&mut self, source: &Self) {
        refill(&mut self.generations, &source.generations);
        refill(&mut self.words, &source.words);
        (self.capacity, self.living) = (source.capacity, source.living);
        (self.first_open_word, self.unswept) = (source.first_open_word, source.unswept.clone());
    }

    #[inline]
    pub fn entity(&self, index: usize) -> Entity {
        Entity { index: index as u32, generation: self.generations[index] }
    }

    /// Whether the id is its slot's current one, and its bit is set in the mask that `pick` chooses.
    #[inline]
    pub fn is(&self, entity: Entity, pick: impl FnOnce(&Word) -> u64) -> bool {
        let (word, bit) = locate(entity.slot());
        self.generations.get(entity.slot()) == Some(&entity.generation) && pick(&self.words[word]) & bit != 0
    }

    #[inline]
    pub fn lowest_free(&self) -> usize {
        let mut word = self.first_open_word;
        while self.words.get(word).is_some_and(|word| word.taken == u64::MAX) {
            word += 1;
        }
        word * WORD_BITS + self.words.get(word).map_or(0, |word| word.taken.trailing_ones() as usize)
    }

    #[inline]
    pub fn occupy(&mut self) -> Option<Entity> {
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
    pub fn despawn(&mut self, index: usize) {
        let (word, bit) = self.touch(index);
        word.alive &= !bit;
        word.active &= !bit;
        word.despawned |= bit;
        self.living -= 1;
    }

    pub fn set_active(&mut self, index: usize, active: bool) {
        let (word, bit) = locate(index);
        let mask = &mut self.words[word].active;
        *mask = if active { *mask | bit } else { *mask & !bit };
    }

    #[inline]
    pub fn despawned(&self) -> impl Iterator<Item = Entity> {
        self.unswept.clone().flat_map(|word| ones(word, self.words[word].despawned)).map(|index| self.entity(index))
    }

    #[inline]
    pub fn has_changed(&self) -> bool {
        !self.unswept.is_empty()
    }

    /// Frees the despawned slots, and tells `freed` of each word's worth.
    #[inline]
    pub fn sweep(&mut self, mut freed: impl FnMut(usize, u64)) {
        for at in std::mem::replace(&mut self.unswept, NO_WORDS) {
            let word = &mut self.words[at];
            word.fresh = 0;
            let despawned = std::mem::take(&mut word.despawned);
            if despawned == 0 {
                continue;
            }
            word.taken &= !despawned;
            for index in ones(at, despawned) {
                match self.generations[index].checked_add(1) {
                    Some(next) => self.generations[index] = next,
                    // Retired: a reused generation would bring a stale id back to life.
                    None => word.taken |= locate(index).1,
                }
            }
            self.first_open_word = self.first_open_word.min(at);
            freed(at, despawned);
        }
    }

    /// Each slot's generation and status.
    pub fn saved(&self) -> impl ExactSizeIterator<Item = (NonZeroU32, u8)> {
        self.generations.iter().enumerate().map(|(index, &generation)| {
            let (word, bit) = locate(index);
            let Word { taken, alive, active, despawned, .. } = self.words[word];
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

    pub fn restored(capacity: u32, saved: &[(NonZeroU32, u8)]) -> Option<Self> {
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
        (saved.len() <= capacity as usize && saved.iter().all(|slot| slot.1 <= status::RETIRED)).then_some(slots)
    }

    fn push_free(&mut self, generation: NonZeroU32) {
        self.generations.push(generation);
        self.words.resize(self.generations.len().div_ceil(WORD_BITS), Word::default());
    }

    #[inline]
    fn touch(&mut self, index: usize) -> (&mut Word, u64) {
        let (word, bit) = locate(index);
        self.unswept = self.unswept.start.min(word)..self.unswept.end.max(word + 1);
        (&mut self.words[word], bit)
    }
}
