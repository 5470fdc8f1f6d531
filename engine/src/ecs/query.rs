//! What a query can ask for.

use std::marker::PhantomData;

use super::components::for_each_tuple;
use super::cursor::{Cursor, Exclusive, Ids, Maybe, Optional, Shared};
use super::slots::{Slots, Word};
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
    /// Which of 64 slots match.
    #[doc(hidden)]
    #[inline(always)]
    fn mask(_word: &Word<C>) -> u64 {
        u64::MAX
    }
    /// No slot from this one on matches.
    #[doc(hidden)]
    #[inline]
    fn end(_components: &C) -> usize {
        usize::MAX
    }
    #[doc(hidden)]
    fn open_mut<'w>(loans: &mut C::Loans<'w>, slots: &'w Slots<C>) -> Self::Cursor<'w>;
}

/// A [`Query`] with no `&mut` in it.
#[diagnostic::on_unimplemented(note = "a query with `&mut` in it needs `query_mut`")]
pub trait ReadQuery<C: Components>: Query<C> {
    #[doc(hidden)]
    fn open<'w>(components: &'w C, slots: &'w Slots<C>) -> Self::Cursor<'w>;
}

/// The query `Q`, for entities that also have a `T`.
pub struct With<Q, T>(PhantomData<(Q, T)>);

/// The query `Q`, for entities that have no `T`.
pub struct Without<Q, T>(PhantomData<(Q, T)>);

macro_rules! reference {
    ($Cursor:ident $(, $mutable:tt)?) => {
        impl<C: Components, T: Component<C>> Query<C> for &$($mutable)? T {
            type Item<'w> = &'w $($mutable)? T;
            type Cursor<'w> = $Cursor<'w, T>;
            const BORROWS: u128 = 1 << T::INDEX;
            const BORROW_COUNT: u32 = 1;

            #[inline(always)]
            fn mask(word: &Word<C>) -> u64 {
                word.with::<T>()
            }

            #[inline]
            fn end(components: &C) -> usize {
                T::column(components).values.len()
            }

            #[inline]
            fn open_mut<'w>(loans: &mut C::Loans<'w>, _: &'w Slots<C>) -> $Cursor<'w, T> {
                $Cursor::new(std::mem::take::<&mut [T]>(T::loan(loans)))
            }
        }
    };
}
reference!(Shared);
reference!(Exclusive, mut);

impl<C: Components, T: Component<C>> ReadQuery<C> for &T {
    #[inline]
    fn open<'w>(components: &'w C, _: &'w Slots<C>) -> Shared<'w, T> {
        Shared::new(&T::column(components).values)
    }
}

impl<C: Components> Query<C> for Entity {
    type Item<'w> = Self;
    type Cursor<'w> = Ids<'w>;
    const BORROWS: u128 = 0;
    const BORROW_COUNT: u32 = 0;

    #[inline]
    fn open_mut<'w>(_: &mut C::Loans<'w>, slots: &'w Slots<C>) -> Ids<'w> {
        Ids::new(&slots.generations)
    }
}

impl<C: Components> ReadQuery<C> for Entity {
    #[inline]
    fn open<'w>(_: &'w C, slots: &'w Slots<C>) -> Ids<'w> {
        Ids::new(&slots.generations)
    }
}

impl<C: Components, Q: Query<C>> Query<C> for Option<Q> {
    type Item<'w> = Option<Q::Item<'w>>;
    type Cursor<'w> = Optional<'w, C, Q>;
    const BORROWS: u128 = Q::BORROWS;
    const BORROW_COUNT: u32 = Q::BORROW_COUNT;

    #[inline]
    fn open_mut<'w>(loans: &mut C::Loans<'w>, slots: &'w Slots<C>) -> Self::Cursor<'w> {
        Optional::new(Maybe {
            cursor: Q::open_mut(loans, slots),
            words: &slots.words,
        })
    }
}

impl<C: Components, Q: ReadQuery<C>> ReadQuery<C> for Option<Q> {
    #[inline]
    fn open<'w>(components: &'w C, slots: &'w Slots<C>) -> Self::Cursor<'w> {
        Optional::new(Maybe {
            cursor: Q::open(components, slots),
            words: &slots.words,
        })
    }
}

/// The query `Q`, for entities that also have an `A` or a `B`.
#[doc(hidden)]
pub struct WithEither<Q, A, B>(PhantomData<(Q, A, B)>);

/// `$mask` gives the slots of a word that pass, and `$end` a slot from which none do.
macro_rules! filter {
    ($Filter:ident<$($T:ident),+>, |$word:ident| $mask:expr, |$components:ident| $end:expr) => {
        impl<C: Components, Q: Query<C>, $($T: Component<C>),+> Query<C> for $Filter<Q, $($T),+> {
            type Item<'w> = Q::Item<'w>;
            type Cursor<'w> = Q::Cursor<'w>;
            const BORROWS: u128 = Q::BORROWS;
            const BORROW_COUNT: u32 = Q::BORROW_COUNT;

            #[inline(always)]
            fn mask($word: &Word<C>) -> u64 {
                Q::mask($word) & $mask
            }

            #[inline]
            fn end($components: &C) -> usize {
                Q::end($components).min($end)
            }

            #[inline]
            fn open_mut<'w>(loans: &mut C::Loans<'w>, slots: &'w Slots<C>) -> Self::Cursor<'w> {
                Q::open_mut(loans, slots)
            }
        }

        impl<C: Components, Q: ReadQuery<C>, $($T: Component<C>),+> ReadQuery<C> for $Filter<Q, $($T),+> {
            #[inline]
            fn open<'w>(components: &'w C, slots: &'w Slots<C>) -> Self::Cursor<'w> {
                Q::open(components, slots)
            }
        }
    };
}
filter!(With<T>, |word| word.with::<T>(), |components| <&T>::end(
    components
));
filter!(Without<T>, |word| !word.with::<T>(), |components| {
    usize::MAX
});
filter!(WithEither<A, B>, |word| word.with::<A>() | word.with::<B>(), |components| {
    <&A>::end(components).max(<&B>::end(components))
});

macro_rules! tuple {
    ($($Q:ident $field:tt),*) => {
        impl<C: Components, $($Q: Query<C>),*> Query<C> for ($($Q,)*) {
            type Item<'w> = ($($Q::Item<'w>,)*);
            type Cursor<'w> = ($($Q::Cursor<'w>,)*);
            const BORROWS: u128 = $($Q::BORROWS)|*;
            const BORROW_COUNT: u32 = 0 $(+ $Q::BORROW_COUNT)*;

            #[inline(always)]
            fn mask(word: &Word<C>) -> u64 {
                $($Q::mask(word))&*
            }

            #[inline]
            fn end(components: &C) -> usize {
                usize::MAX$(.min($Q::end(components)))*
            }

            #[inline]
            fn open_mut<'w>(loans: &mut C::Loans<'w>, slots: &'w Slots<C>) -> Self::Cursor<'w> {
                ($($Q::open_mut(loans, slots),)*)
            }
        }

        impl<C: Components, $($Q: ReadQuery<C>),*> ReadQuery<C> for ($($Q,)*) {
            #[inline]
            fn open<'w>(components: &'w C, slots: &'w Slots<C>) -> Self::Cursor<'w> {
                ($($Q::open(components, slots),)*)
            }
        }
    };
}
for_each_tuple!(tuple);
