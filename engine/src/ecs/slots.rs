//! Which slots are in use, by which generation, and with which components.

use std::num::NonZeroU32;
use std::ops::Range;

use super::bits::{TypeSet, WORD_BITS, copy_into, locate, set_slots};
use super::busy::Busy;
use super::{Component, Components, Entity};

/// The state of 64 slots, with one bit for each in every field.
///
/// All their bitsets lie together, so that a query finds one word and reads the rest beside it.
pub struct Word<C: Components> {
    /// Not free: alive, despawned or retired.
    taken: u64,
    pub(super) alive: u64,
    pub(super) active: u64,
    /// Despawned since the last sweep.
    pub(super) despawned: u64,
    /// Spawned since the last sweep. Only walks read this, so it is no part of the state.
    pub(super) fresh: u64,
    /// For each component type, by its index in the list, the slots that have it.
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

    /// The slots that have a `T`, alive or not.
    #[inline(always)]
    pub(super) fn having<T: Component<C>>(&self) -> u64 {
        self.present.as_ref()[T::INDEX]
    }

    /// The slots that a query may visit.
    #[inline(always)]
    pub(super) fn candidates(&self, include_inactive: bool) -> u64 {
        if include_inactive {
            self.alive
        } else {
            self.active
        }
    }

    /// The status of the slot with this bit.
    #[inline]
    fn status(&self, bit: u64) -> u8 {
        if self.active & bit != 0 {
            status::ACTIVE
        } else if self.alive & bit != 0 {
            status::INACTIVE
        } else if self.despawned & bit != 0 {
            status::DESPAWNED
        } else if self.taken & bit != 0 {
            status::RETIRED
        } else {
            status::FREE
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
    /// The slot's generations have run out, so it is never used again.
    pub const RETIRED: u8 = 4;
}

/// The allocator of entity ids, and the record of which components each entity has.
pub struct Slots<C: Components> {
    pub(super) capacity: u32,
    /// How many entities are alive.
    pub(super) alive_count: u32,
    /// For a free slot, the generation of its next occupant.
    pub(super) generations: Vec<NonZeroU32>,
    pub(super) words: Vec<Word<C>>,
    pub(super) busy: Busy<C>,
    /// No word before this one has a free slot.
    first_open_word: usize,
    /// The words that the next sweep has to look at.
    unswept: Range<usize>,
}

/// An empty range whose ends give way to any word's index under `min` and `max`.
const NO_WORDS: Range<usize> = Range {
    start: usize::MAX,
    end: 0,
};

impl<C: Components> Slots<C> {
    pub(super) fn new(capacity: u32) -> Self {
        Self {
            capacity,
            alive_count: 0,
            generations: Vec::new(),
            words: Vec::new(),
            busy: Busy::NONE,
            first_open_word: 0,
            unswept: NO_WORDS,
        }
    }

    pub(super) fn copy_from(&mut self, source: &Self) {
        copy_into(&mut self.generations, &source.generations);
        copy_into(&mut self.words, &source.words);
        self.busy.copy_from(&source.busy);
        self.capacity = source.capacity;
        self.alive_count = source.alive_count;
        self.first_open_word = source.first_open_word;
        self.unswept = source.unswept.clone();
    }

    /// The id with a slot's current generation, alive or not.
    #[inline]
    pub(super) fn entity(&self, slot: usize) -> Entity {
        Entity {
            index: slot as u32,
            generation: self.generations[slot],
        }
    }

    /// Whether the id is its slot's current one, and its bit is set in the word's `mask`.
    #[inline]
    pub(super) fn matches(&self, entity: Entity, mask: impl FnOnce(&Word<C>) -> u64) -> bool {
        let (word_index, bit) = locate(entity.slot());
        self.generations.get(entity.slot()) == Some(&entity.generation)
            && mask(&self.words[word_index]) & bit != 0
    }

    /// Notes that a slot has the component types with these indices.
    #[inline]
    pub(super) fn mark_present(&mut self, slot: usize, types: impl IntoIterator<Item = usize>) {
        let (word_index, bit) = locate(slot);
        let present = self.words[word_index].present.as_mut();
        // A `TypeSet` iterates as a chain, which `for_each` runs faster than `for` does.
        types.into_iter().for_each(|index| {
            present[index] |= bit;
            self.busy.add(index, word_index);
        });
    }

    #[inline]
    pub(super) fn mark_absent(&mut self, slot: usize, type_index: usize) {
        let (word_index, bit) = locate(slot);
        self.words[word_index].present.as_mut()[type_index] &= !bit;
    }

    pub(super) fn types_of(&self, slot: usize) -> TypeSet {
        let (word_index, bit) = locate(slot);
        (0..C::NAMES.len())
            .filter(|&index| self.words[word_index].present.as_ref()[index] & bit != 0)
            .collect()
    }

    /// For each word, the living entities that have the component type with this index.
    pub(super) fn owner_bits(&self, type_index: usize) -> impl Iterator<Item = u64> {
        self.words
            .iter()
            .map(move |word| word.alive & word.present.as_ref()[type_index])
    }

    /// For each component type, whether any living entity has one: zero if none does.
    pub(super) fn used_types(&self) -> C::Presence {
        let mut used = C::ABSENT;
        for word in &self.words {
            for (used, present) in used.as_mut().iter_mut().zip(word.present.as_ref()) {
                *used |= present & word.alive;
            }
        }
        used
    }

    /// Lists the slots of the living entities that have the component type with this index.
    pub(super) fn list_owners(&self, type_index: usize, owners: &mut Vec<u32>) {
        owners.clear();
        for (word_index, bits) in self.owner_bits(type_index).enumerate() {
            for slot in set_slots(word_index, bits) {
                owners.push(slot as u32);
            }
        }
    }

    /// The lowest free slot, which may be beyond the capacity.
    #[inline]
    pub(super) fn lowest_free(&self) -> usize {
        let mut word_index = self.first_open_word;
        while let Some(word) = self.words.get(word_index)
            && word.taken == u64::MAX
        {
            word_index += 1;
        }
        let first_slot = word_index * WORD_BITS;
        let taken_count = match self.words.get(word_index) {
            Some(word) => word.taken.trailing_ones() as usize,
            None => 0,
        };
        first_slot + taken_count
    }

    /// Makes an active entity in the lowest free slot, unless the world is full.
    #[inline]
    pub(super) fn allocate(&mut self) -> Option<Entity> {
        let slot = self.lowest_free();
        self.first_open_word = slot / WORD_BITS;
        if slot >= self.capacity as usize {
            return None;
        }
        if slot == self.generations.len() {
            self.push_free(NonZeroU32::MIN);
        }
        let (word, bit) = self.mark_unswept(slot);
        word.taken |= bit;
        word.alive |= bit;
        word.active |= bit;
        word.fresh |= bit;
        self.alive_count += 1;
        Some(self.entity(slot))
    }

    #[inline]
    pub(super) fn despawn(&mut self, slot: usize) {
        let (word, bit) = self.mark_unswept(slot);
        word.alive &= !bit;
        word.active &= !bit;
        word.despawned |= bit;
        self.alive_count -= 1;
    }

    /// It is quickest if the slots of each word come together.
    pub(super) fn set_active(&mut self, slots: impl Iterator<Item = usize>, active: bool) {
        let mut slots = slots.map(locate).peekable();
        while let Some((word_index, bit)) = slots.next() {
            let word = &mut self.words[word_index];
            word.active = if active {
                word.active | bit
            } else {
                word.active & !bit
            };
            if slots.peek().is_none_or(|&(next, _)| next != word_index) {
                self.busy.update(word_index, word);
            }
        }
    }

    /// The entities despawned since the last sweep, in slot order.
    #[inline]
    pub(super) fn despawned(&self) -> impl Iterator<Item = Entity> {
        self.unswept
            .clone()
            .flat_map(|word_index| set_slots(word_index, self.words[word_index].despawned))
            .map(|slot| self.entity(slot))
    }

    /// Whether anything was spawned or despawned since the last sweep.
    #[inline]
    pub(super) fn has_changed(&self) -> bool {
        !self.unswept.is_empty()
    }

    /// Frees the despawned slots.
    #[inline]
    pub(super) fn sweep(&mut self) {
        if self.has_changed() {
            self.sweep_changed_words();
        }
    }

    #[inline(never)]
    fn sweep_changed_words(&mut self) {
        for word_index in std::mem::replace(&mut self.unswept, NO_WORDS) {
            let word = &mut self.words[word_index];
            word.fresh = 0;
            let despawned = std::mem::take(&mut word.despawned);
            if despawned == 0 {
                continue;
            }
            word.taken &= !despawned;
            for present in word.present.as_mut() {
                *present &= !despawned;
            }
            self.busy.update(word_index, word);
            for slot in set_slots(word_index, despawned) {
                match self.generations[slot].checked_add(1) {
                    Some(next) => self.generations[slot] = next,
                    None => {
                        // Retire the slot: a reused generation would bring a stale id back to life.
                        let (_, bit) = locate(slot);
                        word.taken |= bit;
                    }
                }
            }
            self.first_open_word = self.first_open_word.min(word_index);
        }
    }

    /// Each slot's generation and status.
    pub(super) fn saved(&self) -> impl ExactSizeIterator<Item = (NonZeroU32, u8)> {
        self.generations
            .iter()
            .enumerate()
            .map(|(slot, &generation)| {
                let (word_index, bit) = locate(slot);
                (generation, self.words[word_index].status(bit))
            })
    }

    /// The inverse of [`saved`](Self::saved). Gives `None` for too many slots or an unknown status.
    pub(super) fn from_saved(capacity: u32, saved: &[(NonZeroU32, u8)]) -> Option<Self> {
        let mut slots = Self::new(capacity);
        for (slot, &(generation, status)) in saved.iter().enumerate() {
            slots.push_free(generation);
            let (word, bit) = slots.mark_unswept(slot);
            let bit_if = |condition: bool| if condition { bit } else { 0 };
            let is_alive = matches!(status, status::ACTIVE | status::INACTIVE);
            word.taken |= bit_if(status != status::FREE);
            word.alive |= bit_if(is_alive);
            word.active |= bit_if(status == status::ACTIVE);
            word.despawned |= bit_if(status == status::DESPAWNED);
            slots.alive_count += u32::from(is_alive);
        }
        let is_valid = saved.len() <= capacity as usize
            && saved.iter().all(|&(_, status)| status <= status::RETIRED);
        is_valid.then_some(slots)
    }

    /// Adds a free slot at the end.
    fn push_free(&mut self, generation: NonZeroU32) {
        self.generations.push(generation);
        let word_count = self.generations.len().div_ceil(WORD_BITS);
        self.words.resize(word_count, Word::EMPTY);
    }

    /// Makes the next sweep look at a slot's word. Returns that word and the slot's bit.
    #[inline]
    fn mark_unswept(&mut self, slot: usize) -> (&mut Word<C>, u64) {
        let (word_index, bit) = locate(slot);
        let start = self.unswept.start.min(word_index);
        let end = self.unswept.end.max(word_index + 1);
        self.unswept = start..end;
        (&mut self.words[word_index], bit)
    }
}
