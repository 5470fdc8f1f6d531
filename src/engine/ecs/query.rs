//! What a query can ask for.

use std::marker::PhantomData;
use std::num::NonZeroU32;

use super::components::for_each_tuple;
use super::cursor::{Cursor, Exclusive, Filtered, Ids, Optional, Shared};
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

impl<C: Components, T: Component<C>> Query<C> for &T {
    type Item<'w> = &'w T;
    type Cursor<'w> = Shared<'w, T>;
    const BORROWS: u128 = 1 << T::INDEX;
    const BORROW_COUNT: u32 = 1;

    #[inline]
    fn open_mut<'w>(loans: &mut C::Loans<'w>, _: &'w [NonZeroU32]) -> Shared<'w, T> {
        let (values, present) = T::loan(loans).take();
        Shared::new(values, present)
    }
}

impl<C: Components, T: Component<C>> ReadQuery<C> for &T {
    #[inline]
    fn open<'w>(components: &'w C, _: &'w [NonZeroU32]) -> Shared<'w, T> {
        Shared::new(&T::column(components).values, &T::column(components).present)
    }
}

impl<C: Components, T: Component<C>> Query<C> for &mut T {
    type Item<'w> = &'w mut T;
    type Cursor<'w> = Exclusive<'w, T>;
    const BORROWS: u128 = 1 << T::INDEX;
    const BORROW_COUNT: u32 = 1;

    #[inline]
    fn open_mut<'w>(loans: &mut C::Loans<'w>, _: &'w [NonZeroU32]) -> Exclusive<'w, T> {
        let (values, present) = T::loan(loans).take();
        Exclusive::new(values, present)
    }
}

impl<C: Components> Query<C> for Entity {
    type Item<'w> = Self;
    type Cursor<'w> = Ids<'w>;
    const BORROWS: u128 = 0;
    const BORROW_COUNT: u32 = 0;

    #[inline]
    fn open_mut<'w>(_: &mut C::Loans<'w>, generations: &'w [NonZeroU32]) -> Ids<'w> {
        Ids::new(generations)
    }
}

impl<C: Components> ReadQuery<C> for Entity {
    #[inline]
    fn open<'w>(_: &'w C, generations: &'w [NonZeroU32]) -> Ids<'w> {
        Ids::new(generations)
    }
}

impl<C: Components, Q: Query<C>> Query<C> for Option<Q> {
    type Item<'w> = Option<Q::Item<'w>>;
    type Cursor<'w> = Optional<Q::Cursor<'w>>;
    const BORROWS: u128 = Q::BORROWS;
    const BORROW_COUNT: u32 = Q::BORROW_COUNT;

    #[inline]
    fn open_mut<'w>(loans: &mut C::Loans<'w>, generations: &'w [NonZeroU32]) -> Self::Cursor<'w> {
        Optional::new(Q::open_mut(loans, generations))
    }
}

impl<C: Components, Q: ReadQuery<C>> ReadQuery<C> for Option<Q> {
    #[inline]
    fn open<'w>(components: &'w C, generations: &'w [NonZeroU32]) -> Self::Cursor<'w> {
        Optional::new(Q::open(components, generations))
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

macro_rules! tuple {
    ($($Q:ident $field:tt),*) => {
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
