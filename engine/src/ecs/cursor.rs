//! How each part of an open query reads its column.

use std::num::NonZeroU32;
use std::ops::Range;
use std::slice;

use super::bits::locate;
use super::components::for_each_tuple;
use super::slots::Word;
use super::{Components, Entity, Query};

/// Reads what a query gives for each matching slot.
///
/// Slots are asked for in rising order, and only where the query matches: one at a time, or as a
/// run of adjacent ones. A run is read from slices, which the compiler can vectorise.
pub trait Cursor {
    type Item;

    fn at(&mut self, slot: usize) -> Self::Item;

    /// Begins a run, to be read with `next_in_run`.
    fn start_run(&mut self, slots: Range<usize>);

    fn next_in_run(&mut self) -> Option<Self::Item>;

    /// Reads a run all at once, for a fold.
    #[inline]
    fn whole_run(&mut self, slots: Range<usize>) -> impl Iterator<Item = Self::Item> {
        slots.map(|slot| self.at(slot))
    }
}

/// The cursor of `&T`.
pub struct Shared<'w, T> {
    values: &'w [T],
    run: slice::Iter<'w, T>,
}

impl<'w, T> Shared<'w, T> {
    #[inline]
    pub(super) fn new(values: &'w [T]) -> Self {
        Self {
            values,
            run: slice::Iter::default(),
        }
    }
}

impl<'w, T> Cursor for Shared<'w, T> {
    type Item = &'w T;

    #[inline(always)]
    fn at(&mut self, slot: usize) -> &'w T {
        &self.values[slot]
    }

    #[inline]
    fn start_run(&mut self, slots: Range<usize>) {
        self.run = self.values[slots].iter();
    }

    #[inline]
    fn next_in_run(&mut self) -> Option<&'w T> {
        self.run.next()
    }

    #[inline]
    fn whole_run(&mut self, slots: Range<usize>) -> impl Iterator<Item = &'w T> {
        self.values[slots].iter()
    }
}

/// The cursor of `&mut T`.
///
/// It splits each value off the front of what is left, which is how safe code hands out many
/// `&mut`.
pub struct Exclusive<'w, T> {
    rest: &'w mut [T],
    /// The slot of the first value in `rest`.
    rest_start: usize,
    run: slice::IterMut<'w, T>,
}

impl<'w, T> Exclusive<'w, T> {
    #[inline]
    pub(super) fn new(values: &'w mut [T]) -> Self {
        Self {
            rest: values,
            rest_start: 0,
            run: slice::IterMut::default(),
        }
    }

    /// Takes these slots' values out of `rest`, and skips all before them.
    #[inline(always)]
    fn split_off(&mut self, slots: Range<usize>) -> &'w mut [T] {
        let from_start = &mut std::mem::take(&mut self.rest)[slots.start - self.rest_start..];
        let (taken, rest) = from_start.split_at_mut(slots.end - slots.start);
        self.rest = rest;
        self.rest_start = slots.end;
        taken
    }
}

impl<'w, T> Cursor for Exclusive<'w, T> {
    type Item = &'w mut T;

    #[inline(always)]
    fn at(&mut self, slot: usize) -> &'w mut T {
        // Slots rise, so nothing wraps. Not checking for that leaves one test an item.
        let skipped = slot.wrapping_sub(self.rest_start);
        assert!(skipped < self.rest.len());
        let (taken, rest) = std::mem::take(&mut self.rest).split_at_mut(skipped + 1);
        self.rest = rest;
        self.rest_start = slot.wrapping_add(1);
        &mut taken[skipped]
    }

    #[inline]
    fn start_run(&mut self, slots: Range<usize>) {
        self.run = self.split_off(slots).iter_mut();
    }

    #[inline]
    fn next_in_run(&mut self) -> Option<&'w mut T> {
        self.run.next()
    }

    #[inline]
    fn whole_run(&mut self, slots: Range<usize>) -> impl Iterator<Item = &'w mut T> {
        self.split_off(slots).iter_mut()
    }
}

/// The cursor of a part that matches every entity, and so has no slice to read a run from.
pub struct SlotBySlot<R> {
    reader: R,
    run: Range<usize>,
}

/// How a [`SlotBySlot`] cursor reads one slot.
pub trait ReadSlot {
    type Item;

    fn read(&mut self, slot: usize) -> Self::Item;
}

/// The cursor of `Entity`, which reads the slots' generations.
pub type Ids<'w> = SlotBySlot<&'w [NonZeroU32]>;

/// The cursor of `Option<Q>`.
pub type Optional<'w, C, Q> = SlotBySlot<IfMatching<'w, C, Q>>;

impl ReadSlot for &[NonZeroU32] {
    type Item = Entity;

    #[inline]
    fn read(&mut self, slot: usize) -> Entity {
        Entity {
            index: slot as u32,
            generation: self[slot],
        }
    }
}

/// Reads `Q` from the slots that match it, and `None` from the others.
pub struct IfMatching<'w, C: Components, Q: Query<C>> {
    pub(super) cursor: Q::Cursor<'w>,
    pub(super) words: &'w [Word<C>],
}

impl<'w, C: Components, Q: Query<C>> ReadSlot for IfMatching<'w, C, Q> {
    type Item = Option<Q::Item<'w>>;

    #[inline(always)]
    fn read(&mut self, slot: usize) -> Self::Item {
        let (word_index, bit) = locate(slot);
        let is_match = Q::mask(&self.words[word_index]) & bit != 0;
        is_match.then(|| self.cursor.at(slot))
    }
}

impl<R> SlotBySlot<R> {
    #[inline]
    pub(super) fn new(reader: R) -> Self {
        Self { reader, run: 0..0 }
    }
}

impl<R: ReadSlot> Cursor for SlotBySlot<R> {
    type Item = R::Item;

    #[inline(always)]
    fn at(&mut self, slot: usize) -> R::Item {
        self.reader.read(slot)
    }

    #[inline]
    fn start_run(&mut self, slots: Range<usize>) {
        self.run = slots;
    }

    #[inline]
    fn next_in_run(&mut self) -> Option<R::Item> {
        self.run.next().map(|slot| self.reader.read(slot))
    }
}

/// `a, b, c` becomes `a.zip(b.zip(c))`, and the matching pattern `(a, (b, c))`.
macro_rules! nested {
    (zip $only:expr) => { $only };
    (zip $first:expr, $($rest:expr),+) => { $first.zip(nested!(zip $($rest),+)) };
    (pattern $only:ident) => { $only };
    (pattern $first:ident, $($rest:ident),+) => { ($first, nested!(pattern $($rest),+)) };
}

macro_rules! impl_tuple_cursor {
    ($($K:ident $field:tt),*) => {
        impl<$($K: Cursor),*> Cursor for ($($K,)*) {
            type Item = ($($K::Item,)*);

            #[inline(always)]
            fn at(&mut self, slot: usize) -> Self::Item {
                ($(self.$field.at(slot),)*)
            }

            #[inline]
            fn start_run(&mut self, slots: Range<usize>) {
                $(self.$field.start_run(slots.clone());)*
            }

            #[inline]
            fn next_in_run(&mut self) -> Option<Self::Item> {
                Some(($(self.$field.next_in_run()?,)*))
            }

            #[inline]
            #[allow(non_snake_case)]
            fn whole_run(&mut self, slots: Range<usize>) -> impl Iterator<Item = Self::Item> {
                nested!(zip $(self.$field.whole_run(slots.clone())),*)
                    .map(|nested!(pattern $($K),*)| ($($K,)*))
            }
        }
    };
}
for_each_tuple!(impl_tuple_cursor);
