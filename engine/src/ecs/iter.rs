//! The two ways to iterate over a query's matches.

use std::marker::PhantomData;
use std::ops::Range;

use super::bits::{WORD_BITS, locate};
use super::busy::BusyWords;
use super::cursor::Cursor;
use super::slots::{Slots, Word};
use super::{Components, Entity, Query, ReadQuery, World};

/// The entities that match a query, in slot order. `next` gives the first match.
///
/// The iterator borrows the world, so nothing can be spawned or despawned meanwhile: that is what a
/// [`Walk`] is for. `for_each` and other folds let the compiler vectorise runs of adjacent slots,
/// so in a dense world they beat `for`.
///
/// ```
/// # reprise_engine::components! { struct Parts {} }
/// # use reprise_engine::{ecs::World, value::Name};
/// let mut world = World::<Parts>::new(8);
/// let bat = world.spawn((Name::new("bat"),)).unwrap();
/// world.set_active(bat, false);
///
/// assert_eq!(world.query::<&Name>().count(), 0);
/// assert_eq!(world.query::<&Name>().and_inactive().count(), 1);
/// ```
pub struct Matches<'w, C: Components, Q: Query<C>> {
    cursor: Q::Cursor<'w>,
    words: &'w [Word<C>],
    /// The words after the current one that may have matches.
    later_words: BusyWords,
    /// The matches not yet taken from the current word.
    pending: u64,
    /// The slot of the current word's first bit.
    base_slot: usize,
    include_inactive: bool,
}

impl<'w, C: Components, Q: Query<C>> Matches<'w, C, Q> {
    #[inline]
    pub(super) fn new(slots: &'w Slots<C>, cursor: Q::Cursor<'w>) -> Self {
        Self {
            cursor,
            words: &slots.words,
            later_words: BusyWords::new(Q::busy_words(&slots.busy)),
            pending: 0,
            base_slot: 0,
            include_inactive: false,
        }
    }

    /// Includes inactive entities.
    #[inline]
    #[must_use]
    pub fn and_inactive(self) -> Self {
        Self {
            later_words: BusyWords::new(u64::MAX),
            include_inactive: true,
            ..self
        }
    }

    /// Takes the matches one by one, never in runs, which costs less when there are only a few.
    #[inline(always)]
    #[doc(hidden)]
    pub fn one_by_one(self) -> impl Iterator<Item = Q::Item<'w>> {
        OneByOne(self)
    }

    /// Leaves out an entity and all before it. Call this before taking any match.
    #[inline(always)]
    #[doc(hidden)]
    pub fn after(mut self, entity: Entity) -> Self {
        let (word_index, bit) = locate(entity.slot() + 1);
        self.later_words = self.later_words.starting_at(word_index + 1);
        self.pending = self.mask(word_index).unwrap_or(0) & !(bit - 1);
        self.base_slot = word_index * WORD_BITS;
        self
    }

    /// The first match that passes a test.
    ///
    /// The borrow ends with the call, so a loop over it may change the world.
    #[inline(always)]
    #[doc(hidden)]
    pub fn find_first(mut self, passes: impl Fn(&Q::Item<'w>) -> bool) -> Option<Q::Item<'w>> {
        loop {
            self.find_pending()?;
            let item = self.take_pending();
            if passes(&item) {
                return Some(item);
            }
        }
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn has_none(mut self) -> bool {
        self.find_pending().is_none()
    }

    /// The only match, or `None` if there are none or several.
    pub fn single(mut self) -> Option<Q::Item<'w>> {
        let first = self.next()?;
        self.next().is_none().then_some(first)
    }

    /// The matches in one word, or `None` past the last word.
    #[inline(always)]
    fn mask(&self, word_index: usize) -> Option<u64> {
        let word = self.words.get(word_index)?;
        Some(Q::mask(word) & word.candidates(self.include_inactive))
    }

    /// Moves on through the words until a match is pending. Gives `None` if there are no more.
    #[inline(always)]
    fn find_pending(&mut self) -> Option<()> {
        while self.pending == 0 {
            let word_index = self.later_words.next()?;
            self.pending = self.mask(word_index)?;
            self.base_slot = word_index.wrapping_mul(WORD_BITS);
        }
        Some(())
    }

    /// Takes the pending matches as a range of slots, if there are enough and all are adjacent.
    ///
    /// A run that reaches the end of its word goes on into the following words.
    #[inline(always)]
    fn take_run(&mut self) -> Option<Range<usize>> {
        const MIN_RUN_SLOTS: usize = 8;
        let gap_below = self.pending.trailing_zeros() as usize;
        let mut gap_above = self.pending.leading_zeros() as usize;
        if gap_below + gap_above + MIN_RUN_SLOTS > WORD_BITS {
            return None;
        }
        let unbroken = u64::MAX << (gap_below + gap_above) >> gap_above;
        if self.pending != unbroken {
            return None;
        }
        let start = self.base_slot + gap_below;
        let mut next_word = self.base_slot / WORD_BITS + 1;
        // A word continues the run if its matches are exactly its lowest bits, as in `0b0111`.
        while gap_above == 0
            && let Some(mask) = self.mask(next_word)
            && mask & mask.wrapping_add(1) == 0
        {
            next_word += 1;
            gap_above = mask.leading_zeros() as usize;
        }
        self.pending = 0;
        self.later_words = self.later_words.starting_at(next_word);
        Some(start..next_word * WORD_BITS - gap_above)
    }

    /// Takes the lowest pending match. There has to be one.
    #[inline(always)]
    fn take_pending(&mut self) -> Q::Item<'w> {
        let slot = self.base_slot | self.pending.trailing_zeros() as usize;
        self.pending &= self.pending - 1;
        self.cursor.at(slot)
    }
}

impl<'w, C: Components, Q: Query<C>> Iterator for Matches<'w, C, Q> {
    type Item = Q::Item<'w>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(item) = self.cursor.next_in_run() {
                return Some(item);
            }
            if self.pending != 0 {
                return Some(self.take_pending());
            }
            cold_path();
            self.find_pending()?;
            if let Some(run) = self.take_run() {
                self.cursor.start_run(run);
            }
        }
    }

    #[inline(always)]
    fn fold<B, F: FnMut(B, Self::Item) -> B>(mut self, mut accumulator: B, mut step: F) -> B {
        while let Some(item) = self.cursor.next_in_run() {
            accumulator = step(accumulator, item);
        }
        while self.find_pending().is_some() {
            if let Some(run) = self.take_run() {
                accumulator = self.cursor.whole_run(run).fold(accumulator, &mut step);
            }
            while self.pending != 0 {
                accumulator = step(accumulator, self.take_pending());
            }
        }
        accumulator
    }
}

struct OneByOne<'w, C: Components, Q: Query<C>>(Matches<'w, C, Q>);

impl<'w, C: Components, Q: Query<C>> Iterator for OneByOne<'w, C, Q> {
    type Item = Q::Item<'w>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.0.find_pending()?;
        Some(self.0.take_pending())
    }
}

/// Marks a path as rare, so that the compiler keeps it out of the loop round it.
#[cold]
#[inline]
fn cold_path() {}

/// A pass over the active entities that match `Q`, which leaves the world free to be changed.
///
/// Each entity is tested when its turn comes, in slot order. So one that was despawned, deactivated
/// or lost a component before its turn is skipped. One spawned during the pass is never visited. Do
/// not sweep meanwhile.
///
/// ```
/// # reprise_engine::components! { struct Parts {} }
/// # use reprise_engine::{ecs::World, value::Name};
/// let mut world = World::<Parts>::new(8);
/// world.spawn((Name::new("cell"),));
///
/// let mut cells = world.walk::<&Name>();
/// while let Some(cell) = cells.next(&world) {
///     world.spawn_copy(cell);
/// }
/// assert_eq!(world.len(), 2);
/// ```
pub struct Walk<Q> {
    next_slot: usize,
    /// The lowest free slot when the pass began. Between sweeps the lowest free slot only rises, so
    /// the fresh entities from here on were spawned during the pass.
    first_new_slot: usize,
    include_inactive: bool,
    query: PhantomData<Q>,
}

impl<Q> Walk<Q> {
    #[inline]
    pub(super) fn new(first_new_slot: usize) -> Self {
        Self {
            next_slot: 0,
            first_new_slot,
            include_inactive: false,
            query: PhantomData,
        }
    }

    /// Includes inactive entities.
    #[inline]
    #[must_use]
    pub fn and_inactive(self) -> Self {
        Self {
            include_inactive: true,
            ..self
        }
    }

    /// The next entity that matches now.
    #[inline]
    pub fn next<C: Components>(&mut self, world: &World<C>) -> Option<Entity>
    where
        Q: ReadQuery<C>,
    {
        let busy_words = match self.include_inactive {
            true => u64::MAX,
            false => Q::busy_words(&world.slots.busy),
        };
        loop {
            let (word_index, bit) = locate(self.next_slot);
            let busy_index = BusyWords::new(busy_words).starting_at(word_index).next()?;
            if busy_index != word_index {
                self.next_slot = busy_index * WORD_BITS;
                continue;
            }
            let word = world.slots.words.get(word_index)?;
            let pending = Q::mask(word) & word.candidates(self.include_inactive) & !(bit - 1);
            if pending == 0 {
                self.next_slot = (word_index + 1) * WORD_BITS;
                continue;
            }
            let slot = word_index * WORD_BITS + pending.trailing_zeros() as usize;
            self.next_slot = slot + 1;
            let (_, slot_bit) = locate(slot);
            let predates_pass = slot < self.first_new_slot || word.fresh & slot_bit == 0;
            if predates_pass {
                return Some(world.slots.entity(slot));
            }
        }
    }
}
