//! How each part of an open query reads its column.

use std::num::NonZeroU32;
use std::ops::Range;
use std::slice;

use super::bits::locate;
use super::components::for_each_tuple;
use super::slots::Word;
use super::{Components, Entity, Query};

/// Slots are asked for in rising order, and only where the query matches: one at a time, or as a run of adjacent
/// ones. A run is read from slices, which the compiler can vectorise.
pub trait Cursor {
    type Item;

    fn at(&mut self, slot: usize) -> Self::Item;

    fn start_run(&mut self, slots: Range<usize>);

    fn next_in_run(&mut self) -> Option<Self::Item>;

    #[inline]
    fn whole_run(&mut self, slots: Range<usize>) -> impl Iterator<Item = Self::Item> {
        slots.map(|slot| self.at(slot))
    }
}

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

/// Takes each value off the front of what is left, which is how safe code hands out many `&mut`.
pub struct Exclusive<'w, T> {
    rest: &'w mut [T],
    passed: usize,
    run: slice::IterMut<'w, T>,
}

impl<'w, T> Exclusive<'w, T> {
    #[inline]
    pub(super) fn new(values: &'w mut [T]) -> Self {
        Self {
            rest: values,
            passed: 0,
            run: slice::IterMut::default(),
        }
    }

    #[inline(always)]
    fn split_off(&mut self, slots: Range<usize>) -> &'w mut [T] {
        let (taken, rest) = std::mem::take(&mut self.rest)[slots.start - self.passed..]
            .split_at_mut(slots.end - slots.start);
        (self.rest, self.passed) = (rest, slots.end);
        taken
    }
}

impl<'w, T> Cursor for Exclusive<'w, T> {
    type Item = &'w mut T;

    #[inline(always)]
    fn at(&mut self, slot: usize) -> &'w mut T {
        &mut self.split_off(slot..slot + 1)[0]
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

/// A part that matches every entity, and so has no slice to read a run from.
pub struct Everywhere<R> {
    reader: R,
    run: Range<usize>,
}

pub trait ReadSlot {
    type Item;

    fn read(&mut self, slot: usize) -> Self::Item;
}

pub type Ids<'w> = Everywhere<&'w [NonZeroU32]>;
pub type Optional<'w, C, Q> = Everywhere<Maybe<'w, C, Q>>;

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

pub struct Maybe<'w, C: Components, Q: Query<C>> {
    pub(super) cursor: Q::Cursor<'w>,
    pub(super) words: &'w [Word<C>],
}

impl<'w, C: Components, Q: Query<C>> ReadSlot for Maybe<'w, C, Q> {
    type Item = Option<Q::Item<'w>>;

    #[inline(always)]
    fn read(&mut self, slot: usize) -> Self::Item {
        let (word, bit) = locate(slot);
        (Q::mask(&self.words[word]) & bit != 0).then(|| self.cursor.at(slot))
    }
}

impl<R> Everywhere<R> {
    #[inline]
    pub(super) fn new(reader: R) -> Self {
        Self { reader, run: 0..0 }
    }
}

impl<R: ReadSlot> Cursor for Everywhere<R> {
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

macro_rules! tuple {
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
                nested!(zip $(self.$field.whole_run(slots.clone())),*).map(|nested!(pattern $($K),*)| ($($K,)*))
            }
        }
    };
}
for_each_tuple!(tuple);
