//! How each part of an open query reads its column.

use std::num::NonZeroU32;
use std::ops::Range;
use std::slice;

use super::Entity;
use super::bits::{locate, word_of};
use super::components::for_each_tuple;

/// Slots are asked for in rising order, and only where the mask has them: one at a time, or as a run of adjacent
/// ones. A run is read from slices, which the compiler can vectorise.
pub trait Cursor {
    type Item;

    fn mask(&self, word: usize) -> u64;
    /// Whether no word from this one on can match, so that a rare component costs no pass over a large world.
    fn is_past(&self, word: usize) -> bool;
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
    present: &'w [u64],
    run: slice::Iter<'w, T>,
}

impl<'w, T> Shared<'w, T> {
    #[inline]
    pub(super) fn new(values: &'w [T], present: &'w [u64]) -> Self {
        Self { values, present, run: slice::Iter::default() }
    }
}

impl<'w, T> Cursor for Shared<'w, T> {
    type Item = &'w T;

    #[inline]
    fn mask(&self, word: usize) -> u64 {
        word_of(self.present, word)
    }

    #[inline]
    fn is_past(&self, word: usize) -> bool {
        word >= self.present.len()
    }

    #[inline]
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
    rest: slice::IterMut<'w, T>,
    passed: usize,
    present: &'w [u64],
    run: slice::IterMut<'w, T>,
}

impl<'w, T> Exclusive<'w, T> {
    #[inline]
    pub(super) fn new(values: &'w mut [T], present: &'w [u64]) -> Self {
        Self { rest: values.iter_mut(), passed: 0, present, run: slice::IterMut::default() }
    }

    #[inline]
    fn split_off(&mut self, slots: Range<usize>) -> &'w mut [T] {
        let (taken, rest) = std::mem::take(&mut self.rest).into_slice()[slots.start - self.passed..]
            .split_at_mut(slots.end - slots.start);
        (self.rest, self.passed) = (rest.iter_mut(), slots.end);
        taken
    }
}

impl<'w, T> Cursor for Exclusive<'w, T> {
    type Item = &'w mut T;

    #[inline]
    fn mask(&self, word: usize) -> u64 {
        word_of(self.present, word)
    }

    #[inline]
    fn is_past(&self, word: usize) -> bool {
        word >= self.present.len()
    }

    #[inline]
    fn at(&mut self, slot: usize) -> &'w mut T {
        let skipped = slot - std::mem::replace(&mut self.passed, slot + 1);
        self.rest.nth(skipped).expect("a column has a value wherever it has a bit")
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
pub type Optional<K> = Everywhere<K>;

impl ReadSlot for &[NonZeroU32] {
    type Item = Entity;

    #[inline]
    fn read(&mut self, slot: usize) -> Entity {
        Entity { index: slot as u32, generation: self[slot] }
    }
}

impl<K: Cursor> ReadSlot for K {
    type Item = Option<K::Item>;

    #[inline]
    fn read(&mut self, slot: usize) -> Self::Item {
        let (word, bit) = locate(slot);
        (self.mask(word) & bit != 0).then(|| self.at(slot))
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

    #[inline]
    fn mask(&self, _: usize) -> u64 {
        u64::MAX
    }

    #[inline]
    fn is_past(&self, _: usize) -> bool {
        false
    }

    #[inline]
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

pub struct Filtered<'w, K, const WANTED: bool> {
    pub(super) cursor: K,
    pub(super) present: &'w [u64],
}

impl<K: Cursor, const WANTED: bool> Cursor for Filtered<'_, K, WANTED> {
    type Item = K::Item;

    #[inline]
    fn mask(&self, word: usize) -> u64 {
        let present = word_of(self.present, word);
        self.cursor.mask(word) & if WANTED { present } else { !present }
    }

    #[inline]
    fn is_past(&self, word: usize) -> bool {
        (WANTED && word >= self.present.len()) || self.cursor.is_past(word)
    }

    #[inline]
    fn at(&mut self, slot: usize) -> K::Item {
        self.cursor.at(slot)
    }

    #[inline]
    fn start_run(&mut self, slots: Range<usize>) {
        self.cursor.start_run(slots);
    }

    #[inline]
    fn next_in_run(&mut self) -> Option<K::Item> {
        self.cursor.next_in_run()
    }

    #[inline]
    fn whole_run(&mut self, slots: Range<usize>) -> impl Iterator<Item = K::Item> {
        self.cursor.whole_run(slots)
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

            #[inline]
            fn mask(&self, word: usize) -> u64 {
                $(self.$field.mask(word))&*
            }

            #[inline]
            fn is_past(&self, word: usize) -> bool {
                $(self.$field.is_past(word))||*
            }

            #[inline]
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
