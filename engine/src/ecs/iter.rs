//! Going over a query's matches.

use std::marker::PhantomData;
use std::ops::Range;

use super::bits::{WORD_BITS, locate};
use super::cursor::Cursor;
use super::slots::Word;
use super::{Components, Entity, Query, ReadQuery, World};

/// The entities that match a query, in slot order. `next` gives the first match.
///
/// It borrows the world, so nothing can be spawned or despawned meanwhile: that is what a [`Walk`] is for.
/// `for_each` and other folds let the compiler vectorise runs of adjacent slots, so in a dense world they beat `for`.
pub struct Matches<'w, C: Components, Q: Query<C>> {
    cursor: Q::Cursor<'w>,
    words: &'w [Word<C>],
    next_word: usize,
    /// The matches that are left in the word before `next_word`.
    left: u64,
    /// The slot of that word's first bit.
    base: usize,
    inactive_too: bool,
}

impl<'w, C: Components, Q: Query<C>> Matches<'w, C, Q> {
    #[inline]
    pub(super) fn new(words: &'w [Word<C>], cursor: Q::Cursor<'w>) -> Self {
        Self {
            cursor,
            words,
            next_word: 0,
            left: 0,
            base: 0,
            inactive_too: false,
        }
    }

    /// Includes inactive entities.
    #[inline]
    #[must_use]
    pub fn and_inactive(self) -> Self {
        Self {
            inactive_too: true,
            ..self
        }
    }

    /// Takes the matches one by one and never in runs, which costs less where there are only a few.
    #[inline(always)]
    #[doc(hidden)]
    pub fn few(mut self) -> impl Iterator<Item = Q::Item<'w>> {
        std::iter::from_fn(
            #[inline(always)]
            move || self.refill().map(|()| self.next_left()),
        )
    }

    /// Leaves out an entity and all before it. Call this before taking any match.
    #[inline]
    #[doc(hidden)]
    pub fn after(self, entity: Entity) -> Self {
        let (word, bit) = locate(entity.slot() + 1);
        Self {
            left: self.mask(word).unwrap_or(0) & !(bit - 1),
            next_word: word + 1,
            base: word * WORD_BITS,
            ..self
        }
    }

    /// The first match that passes a test. The borrow ends with the call, so a loop over it may change the world.
    #[inline(always)]
    #[doc(hidden)]
    pub fn first(mut self, passes: impl Fn(&Q::Item<'w>) -> bool) -> Option<Q::Item<'w>> {
        loop {
            self.refill()?;
            let item = self.next_left();
            if passes(&item) {
                return Some(item);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn has_none(mut self) -> bool {
        self.refill().is_none()
    }

    /// The only match, or `None` if there are none or several.
    pub fn single(mut self) -> Option<Q::Item<'w>> {
        self.next().filter(|_| self.next().is_none())
    }

    #[inline(always)]
    fn mask(&self, at: usize) -> Option<u64> {
        self.words
            .get(at)
            .map(|word| Q::mask(word) & word.candidates(self.inactive_too))
    }

    /// Moves on to the next word that has a match.
    #[inline(always)]
    fn refill(&mut self) -> Option<()> {
        while self.left == 0 {
            self.left = self.mask(self.next_word)?;
            (self.base, self.next_word) =
                (self.next_word.wrapping_mul(WORD_BITS), self.next_word + 1);
        }
        Some(())
    }

    /// If the matches that are `left` are all adjacent, takes them, with those that follow on.
    #[inline(always)]
    fn take_run(&mut self) -> Option<Range<usize>> {
        const MIN_RUN: usize = 8;
        let (below, mut above) = (
            self.left.trailing_zeros() as usize,
            self.left.leading_zeros() as usize,
        );
        if below + above + MIN_RUN > WORD_BITS || self.left != u64::MAX << (below + above) >> above
        {
            return None;
        }
        let start = self.base + below;
        while above == 0
            && let Some(mask) = self
                .mask(self.next_word)
                .filter(|mask| mask & mask.wrapping_add(1) == 0)
        {
            (self.next_word, above) = (self.next_word + 1, mask.leading_zeros() as usize);
        }
        self.left = 0;
        Some(start..self.next_word * WORD_BITS - above)
    }

    #[inline(always)]
    fn next_left(&mut self) -> Q::Item<'w> {
        let slot = self.base | self.left.trailing_zeros() as usize;
        self.left &= self.left - 1;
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
            if self.left != 0 {
                return Some(self.next_left());
            }
            seldom();
            self.refill()?;
            if let Some(run) = self.take_run() {
                self.cursor.start_run(run);
            }
        }
    }

    #[inline(always)]
    fn fold<B, F: FnMut(B, Self::Item) -> B>(mut self, mut folded: B, mut step: F) -> B {
        while let Some(item) = self.cursor.next_in_run() {
            folded = step(folded, item);
        }
        while self.refill().is_some() {
            if let Some(run) = self.take_run() {
                folded = self.cursor.whole_run(run).fold(folded, &mut step);
            }
            while self.left != 0 {
                folded = step(folded, self.next_left());
            }
        }
        folded
    }
}

/// Marks a path as rare, so that the compiler keeps it out of the loop round it.
#[cold]
#[inline]
fn seldom() {}

/// A pass over the active entities that match `Q`, which leaves the world free to be changed.
///
/// Each entity is judged when its turn comes, in slot order. So one that was despawned, put to sleep or lost a
/// component before its turn is skipped. One spawned during the pass is never visited. Do not sweep meanwhile.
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
    /// Between sweeps the lowest free slot only rises, so the fresh entities from here on came after the pass began.
    horizon: usize,
    inactive_too: bool,
    query: PhantomData<Q>,
}

impl<Q> Walk<Q> {
    #[inline]
    pub(super) fn new(horizon: usize) -> Self {
        Self {
            next_slot: 0,
            horizon,
            inactive_too: false,
            query: PhantomData,
        }
    }

    /// Includes inactive entities.
    #[inline]
    #[must_use]
    pub fn and_inactive(self) -> Self {
        Self {
            inactive_too: true,
            ..self
        }
    }

    /// The next entity that matches now.
    #[inline]
    pub fn next<C: Components>(&mut self, world: &World<C>) -> Option<Entity>
    where
        Q: ReadQuery<C>,
    {
        let words = world.slots.words_below(|| Q::end(&world.components));
        loop {
            let (at, bit) = locate(self.next_slot);
            let word = words.get(at)?;
            let left = Q::mask(word) & word.candidates(self.inactive_too) & !(bit - 1);
            if left == 0 {
                self.next_slot = (at + 1) * WORD_BITS;
                continue;
            }
            let slot = at * WORD_BITS + left.trailing_zeros() as usize;
            self.next_slot = slot + 1;
            if slot < self.horizon || word.fresh & locate(slot).1 == 0 {
                return Some(world.slots.entity(slot));
            }
        }
    }
}
