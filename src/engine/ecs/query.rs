//! What a query can ask for, and how each part reads its column.

use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::Range;

use super::bits::{locate, word_of};
use super::components::for_each_tuple;
use super::{Component, Components, Entity};

/// What to fetch from each matching entity.
///
/// | Part | Matches entities | Gives |
/// |---|---|---|
/// | `&T`, `&mut T` | with a `T` | the component |
/// | `Option<Q>` | all | what `Q` gives, where it matches |
/// | [`Entity`] | all | the id |
/// | [`With<Q, T>`], [`Without<Q, T>`] | that match `Q`, and have or lack a `T` | what `Q` gives |
/// | `(A, B, …)` | that match every part | a tuple |
pub trait Query<C: Components> {
    /// What the query gives for each entity.
    type Item<'w>;

    #[doc(hidden)]
    type Cursor<'w>: Cursor<Item = Self::Item<'w>>;
    /// A bit for each component borrowed. With one borrowed twice, there are fewer bits than `BORROW_COUNT`.
    #[doc(hidden)]
    const BORROWS: u128;
    #[doc(hidden)]
    const BORROW_COUNT: u32;
    #[doc(hidden)]
    fn open_mut<'w>(loans: &mut C::Loans<'w>, generations: &'w [NonZeroU32]) -> Self::Cursor<'w>;
}

/// A [`Query`] with no `&mut` in it.
#[diagnostic::on_unimplemented(note = "a query with `&mut` in it needs `query_mut`")]
pub trait ReadQuery<C: Components>: Query<C> {
    #[doc(hidden)]
    fn open<'w>(components: &'w C, generations: &'w [NonZeroU32]) -> Self::Cursor<'w>;
}

/// The query `Q`, for entities that also have a `T`.
pub struct With<Q, T>(PhantomData<(Q, T)>);

/// The query `Q`, for entities that have no `T`.
pub struct Without<Q, T>(PhantomData<(Q, T)>);

/// An open query. Slots are asked for in rising order, and only where the mask has them.
pub trait Cursor {
    type Item;

    fn mask(&self, word: usize) -> u64;

    fn at(&mut self, slot: usize) -> Self::Item;

    /// Adjacent slots at once, as slices where it can, which the compiler can vectorise.
    #[inline]
    fn run(&mut self, slots: Range<usize>) -> impl Iterator<Item = Self::Item> {
        slots.map(|slot| self.at(slot))
    }
}

pub struct Shared<'w, T> {
    values: &'w [T],
    present: &'w [u64],
}

impl<'w, T> Cursor for Shared<'w, T> {
    type Item = &'w T;

    #[inline]
    fn mask(&self, word: usize) -> u64 {
        word_of(self.present, word)
    }

    #[inline]
    fn at(&mut self, slot: usize) -> &'w T {
        &self.values[slot]
    }

    #[inline]
    fn run(&mut self, slots: Range<usize>) -> impl Iterator<Item = &'w T> {
        self.values[slots].iter()
    }
}

impl<C: Components, T: Component<C>> Query<C> for &T {
    type Item<'w> = &'w T;
    type Cursor<'w> = Shared<'w, T>;
    const BORROWS: u128 = 1 << T::INDEX;
    const BORROW_COUNT: u32 = 1;

    #[inline]
    fn open_mut<'w>(loans: &mut C::Loans<'w>, _: &'w [NonZeroU32]) -> Shared<'w, T> {
        let loan = T::loan(loans);
        let values: &mut [T] = std::mem::take(&mut loan.values);
        Shared { values, present: loan.present }
    }
}

impl<C: Components, T: Component<C>> ReadQuery<C> for &T {
    #[inline]
    fn open<'w>(components: &'w C, _: &'w [NonZeroU32]) -> Shared<'w, T> {
        let column = T::column(components);
        Shared { values: &column.values, present: &column.present }
    }
}

/// Splits each value off the front of what is left, which is how safe code hands out many `&mut`.
pub struct Exclusive<'w, T> {
    rest: &'w mut [T],
    passed: usize,
    present: &'w [u64],
}

impl<'w, T> Exclusive<'w, T> {
    #[inline]
    fn split_off(&mut self, slots: Range<usize>) -> &'w mut [T] {
        let (taken, rest) = std::mem::take(&mut self.rest)[slots.start - self.passed..].split_at_mut(slots.len());
        (self.rest, self.passed) = (rest, slots.end);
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
    fn at(&mut self, slot: usize) -> &'w mut T {
        &mut self.split_off(slot..slot + 1)[0]
    }

    #[inline]
    fn run(&mut self, slots: Range<usize>) -> impl Iterator<Item = &'w mut T> {
        self.split_off(slots).iter_mut()
    }
}

impl<C: Components, T: Component<C>> Query<C> for &mut T {
    type Item<'w> = &'w mut T;
    type Cursor<'w> = Exclusive<'w, T>;
    const BORROWS: u128 = 1 << T::INDEX;
    const BORROW_COUNT: u32 = 1;

    #[inline]
    fn open_mut<'w>(loans: &mut C::Loans<'w>, _: &'w [NonZeroU32]) -> Exclusive<'w, T> {
        let loan = T::loan(loans);
        Exclusive { rest: std::mem::take(&mut loan.values), passed: 0, present: loan.present }
    }
}

pub struct Ids<'w>(&'w [NonZeroU32]);

impl Cursor for Ids<'_> {
    type Item = Entity;

    #[inline]
    fn mask(&self, _: usize) -> u64 {
        u64::MAX
    }

    #[inline]
    fn at(&mut self, slot: usize) -> Entity {
        Entity { index: slot as u32, generation: self.0[slot] }
    }
}

impl<C: Components> Query<C> for Entity {
    type Item<'w> = Self;
    type Cursor<'w> = Ids<'w>;
    const BORROWS: u128 = 0;
    const BORROW_COUNT: u32 = 0;

    #[inline]
    fn open_mut<'w>(_: &mut C::Loans<'w>, generations: &'w [NonZeroU32]) -> Ids<'w> {
        Ids(generations)
    }
}

impl<C: Components> ReadQuery<C> for Entity {
    #[inline]
    fn open<'w>(_: &'w C, generations: &'w [NonZeroU32]) -> Ids<'w> {
        Ids(generations)
    }
}

pub struct Optional<K>(K);

impl<K: Cursor> Cursor for Optional<K> {
    type Item = Option<K::Item>;

    #[inline]
    fn mask(&self, _: usize) -> u64 {
        u64::MAX
    }

    #[inline]
    fn at(&mut self, slot: usize) -> Self::Item {
        let (word, bit) = locate(slot);
        (self.0.mask(word) & bit != 0).then(|| self.0.at(slot))
    }
}

impl<C: Components, Q: Query<C>> Query<C> for Option<Q> {
    type Item<'w> = Option<Q::Item<'w>>;
    type Cursor<'w> = Optional<Q::Cursor<'w>>;
    const BORROWS: u128 = Q::BORROWS;
    const BORROW_COUNT: u32 = Q::BORROW_COUNT;

    #[inline]
    fn open_mut<'w>(loans: &mut C::Loans<'w>, generations: &'w [NonZeroU32]) -> Self::Cursor<'w> {
        Optional(Q::open_mut(loans, generations))
    }
}

impl<C: Components, Q: ReadQuery<C>> ReadQuery<C> for Option<Q> {
    #[inline]
    fn open<'w>(components: &'w C, generations: &'w [NonZeroU32]) -> Self::Cursor<'w> {
        Optional(Q::open(components, generations))
    }
}

pub struct Filtered<'w, K, const WANTED: bool> {
    cursor: K,
    present: &'w [u64],
}

impl<K: Cursor, const WANTED: bool> Cursor for Filtered<'_, K, WANTED> {
    type Item = K::Item;

    #[inline]
    fn mask(&self, word: usize) -> u64 {
        let present = word_of(self.present, word);
        self.cursor.mask(word) & if WANTED { present } else { !present }
    }

    #[inline]
    fn at(&mut self, slot: usize) -> K::Item {
        self.cursor.at(slot)
    }

    #[inline]
    fn run(&mut self, slots: Range<usize>) -> impl Iterator<Item = K::Item> {
        self.cursor.run(slots)
    }
}

macro_rules! filter {
    ($Filter:ident, $wanted:literal) => {
        impl<C: Components, Q: Query<C>, T: Component<C>> Query<C> for $Filter<Q, T> {
            type Item<'w> = Q::Item<'w>;
            type Cursor<'w> = Filtered<'w, Q::Cursor<'w>, $wanted>;
            const BORROWS: u128 = Q::BORROWS;
            const BORROW_COUNT: u32 = Q::BORROW_COUNT;

            #[inline]
            fn open_mut<'w>(loans: &mut C::Loans<'w>, generations: &'w [NonZeroU32]) -> Self::Cursor<'w> {
                Filtered { cursor: Q::open_mut(loans, generations), present: T::loan(loans).present }
            }
        }

        impl<C: Components, Q: ReadQuery<C>, T: Component<C>> ReadQuery<C> for $Filter<Q, T> {
            #[inline]
            fn open<'w>(components: &'w C, generations: &'w [NonZeroU32]) -> Self::Cursor<'w> {
                Filtered { cursor: Q::open(components, generations), present: &T::column(components).present }
            }
        }
    };
}
filter!(With, true);
filter!(Without, false);

/// `a, b, c` becomes `a.zip(b.zip(c))`, and the matching pattern `(a, (b, c))`.
macro_rules! nested {
    (zip $only:expr) => { $only };
    (zip $first:expr, $($rest:expr),+) => { $first.zip(nested!(zip $($rest),+)) };
    (pattern $only:ident) => { $only };
    (pattern $first:ident, $($rest:ident),+) => { ($first, nested!(pattern $($rest),+)) };
}

macro_rules! tuple {
    ($($Q:ident $field:tt),*) => {
        impl<$($Q: Cursor),*> Cursor for ($($Q,)*) {
            type Item = ($($Q::Item,)*);

            #[inline]
            fn mask(&self, word: usize) -> u64 {
                $(self.$field.mask(word))&*
            }

            #[inline]
            fn at(&mut self, slot: usize) -> Self::Item {
                ($(self.$field.at(slot),)*)
            }

            #[inline]
            #[allow(non_snake_case)]
            fn run(&mut self, slots: Range<usize>) -> impl Iterator<Item = Self::Item> {
                nested!(zip $(self.$field.run(slots.clone())),*).map(|nested!(pattern $($Q),*)| ($($Q,)*))
            }
        }

        impl<C: Components, $($Q: Query<C>),*> Query<C> for ($($Q,)*) {
            type Item<'w> = ($($Q::Item<'w>,)*);
            type Cursor<'w> = ($($Q::Cursor<'w>,)*);
            const BORROWS: u128 = $($Q::BORROWS)|*;
            const BORROW_COUNT: u32 = 0 $(+ $Q::BORROW_COUNT)*;

            #[inline]
            fn open_mut<'w>(loans: &mut C::Loans<'w>, generations: &'w [NonZeroU32]) -> Self::Cursor<'w> {
                ($($Q::open_mut(loans, generations),)*)
            }
        }

        impl<C: Components, $($Q: ReadQuery<C>),*> ReadQuery<C> for ($($Q,)*) {
            #[inline]
            fn open<'w>(components: &'w C, generations: &'w [NonZeroU32]) -> Self::Cursor<'w> {
                ($($Q::open(components, generations),)*)
            }
        }
    };
}
for_each_tuple!(tuple);
