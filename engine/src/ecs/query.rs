//! What a query can ask for.

use std::marker::PhantomData;

use super::busy::Busy;
use super::components::for_each_tuple;
use super::cursor::{Cursor, Exclusive, Ids, IfMatching, Optional, Shared};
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
///
/// ```
/// # reprise_engine::components! { struct Parts {} }
/// use reprise_engine::ecs::{Entity, World};
/// use reprise_engine::value::Name;
///
/// let mut world = World::<Parts>::new(8);
/// let coin = world.spawn((Name::new("coin"),)).unwrap();
/// let bare = world.spawn(()).unwrap();
///
/// let all: Vec<_> = world.query::<(Entity, Option<&Name>)>().collect();
/// assert_eq!(all, [(coin, Some(&Name::new("coin"))), (bare, None)]);
/// ```
pub trait Query<C: Components> {
    /// What the query gives for each entity.
    type Item<'w>;

    #[doc(hidden)]
    type Cursor<'w>: Cursor<Item = Self::Item<'w>>;
    /// A bit for each component borrowed. With one borrowed twice, there are fewer bits than
    /// `BORROW_COUNT`.
    #[doc(hidden)]
    const BORROWED_TYPES: u128;
    #[doc(hidden)]
    const BORROW_COUNT: u32;
    /// The slots of a word that match.
    #[doc(hidden)]
    #[inline(always)]
    fn mask(_word: &Word<C>) -> u64 {
        u64::MAX
    }
    /// The words that may have active matches.
    #[doc(hidden)]
    #[inline(always)]
    fn busy_words(_busy: &Busy<C>) -> u64 {
        u64::MAX
    }
    /// Makes the cursor, taking the columns that it reads out of `borrows`.
    #[doc(hidden)]
    fn open_mut<'w>(borrows: &mut C::Borrows<'w>, slots: &'w Slots<C>) -> Self::Cursor<'w>;
}

/// Stops the build if a query borrows a component twice.
///
/// The compiler points at the caller of the function whose `const` block fails. So that block has
/// to be in the public method itself, and not in a helper.
pub(super) const fn assert_distinct<C: Components, Q: Query<C>>() {
    assert!(
        Q::BORROWED_TYPES.count_ones() == Q::BORROW_COUNT,
        "this query borrows a component twice"
    );
}

/// A [`Query`] with no `&mut` in it.
///
/// ```
/// # reprise_engine::components! { struct Parts {} }
/// use reprise_engine::ecs::{Entity, ReadQuery, World};
///
/// fn count<Q: ReadQuery<Parts>>(world: &World<Parts>) -> usize {
///     world.query::<Q>().count()
/// }
/// assert_eq!(count::<Entity>(&World::new(8)), 0);
/// ```
#[diagnostic::on_unimplemented(note = "a query with `&mut` in it needs `query_mut`")]
pub trait ReadQuery<C: Components>: Query<C> {
    #[doc(hidden)]
    fn open<'w>(components: &'w C, slots: &'w Slots<C>) -> Self::Cursor<'w>;
}

/// The query `Q`, for entities that also have a `T`.
///
/// ```
/// # reprise_engine::components! { struct Parts {} }
/// use reprise_engine::ecs::{Entity, With, World};
/// use reprise_engine::value::Name;
///
/// let mut world = World::<Parts>::new(8);
/// let named = world.spawn((Name::new("coin"),));
/// world.spawn(());
/// assert_eq!(world.query::<With<Entity, Name>>().single(), named);
/// ```
pub struct With<Q, T>(PhantomData<(Q, T)>);

/// The query `Q`, for entities that have no `T`.
///
/// ```
/// # reprise_engine::components! { struct Parts {} }
/// use reprise_engine::ecs::{Entity, Without, World};
/// use reprise_engine::value::Name;
///
/// let mut world = World::<Parts>::new(8);
/// world.spawn((Name::new("coin"),));
/// let unnamed = world.spawn(());
/// assert_eq!(world.query::<Without<Entity, Name>>().single(), unnamed);
/// ```
pub struct Without<Q, T>(PhantomData<(Q, T)>);

/// The query `Q`, for entities that also have an `A` or a `B`.
#[doc(hidden)]
pub struct WithEither<Q, A, B>(PhantomData<(Q, A, B)>);

macro_rules! impl_reference_query {
    ($Cursor:ident $(, $mutable:tt)?) => {
        impl<C: Components, T: Component<C>> Query<C> for &$($mutable)? T {
            type Item<'w> = &'w $($mutable)? T;
            type Cursor<'w> = $Cursor<'w, T>;
            const BORROWED_TYPES: u128 = 1 << T::INDEX;
            const BORROW_COUNT: u32 = 1;

            #[inline(always)]
            fn mask(word: &Word<C>) -> u64 {
                word.having::<T>()
            }

            #[inline(always)]
            fn busy_words(busy: &Busy<C>) -> u64 {
                busy.having::<T>()
            }

            #[inline]
            fn open_mut<'w>(borrows: &mut C::Borrows<'w>, _: &'w Slots<C>) -> $Cursor<'w, T> {
                $Cursor::new(std::mem::take::<&mut [T]>(T::borrowed_column(borrows)))
            }
        }
    };
}
impl_reference_query!(Shared);
impl_reference_query!(Exclusive, mut);

impl<C: Components, T: Component<C>> ReadQuery<C> for &T {
    #[inline]
    fn open<'w>(components: &'w C, _: &'w Slots<C>) -> Shared<'w, T> {
        Shared::new(&T::column(components).values)
    }
}

impl<C: Components> Query<C> for Entity {
    type Item<'w> = Self;
    type Cursor<'w> = Ids<'w>;
    const BORROWED_TYPES: u128 = 0;
    const BORROW_COUNT: u32 = 0;

    #[inline]
    fn open_mut<'w>(_: &mut C::Borrows<'w>, slots: &'w Slots<C>) -> Ids<'w> {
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
    const BORROWED_TYPES: u128 = Q::BORROWED_TYPES;
    const BORROW_COUNT: u32 = Q::BORROW_COUNT;

    #[inline]
    fn open_mut<'w>(borrows: &mut C::Borrows<'w>, slots: &'w Slots<C>) -> Self::Cursor<'w> {
        Optional::new(IfMatching {
            cursor: Q::open_mut(borrows, slots),
            words: &slots.words,
        })
    }
}

impl<C: Components, Q: ReadQuery<C>> ReadQuery<C> for Option<Q> {
    #[inline]
    fn open<'w>(components: &'w C, slots: &'w Slots<C>) -> Self::Cursor<'w> {
        Optional::new(IfMatching {
            cursor: Q::open(components, slots),
            words: &slots.words,
        })
    }
}

/// Implements a query that narrows `Q`.
///
/// `mask` gives the slots of a word that pass, and `busy_words` the words that may have any.
macro_rules! impl_filter_query {
    (
        $Filter:ident<$($T:ident),+>,
        mask: |$word:ident| $mask:expr,
        busy_words: |$busy:ident| $busy_words:expr,
    ) => {
        impl<C: Components, Q: Query<C>, $($T: Component<C>),+> Query<C> for $Filter<Q, $($T),+> {
            type Item<'w> = Q::Item<'w>;
            type Cursor<'w> = Q::Cursor<'w>;
            const BORROWED_TYPES: u128 = Q::BORROWED_TYPES;
            const BORROW_COUNT: u32 = Q::BORROW_COUNT;

            #[inline(always)]
            fn mask($word: &Word<C>) -> u64 {
                Q::mask($word) & $mask
            }

            #[inline(always)]
            fn busy_words($busy: &Busy<C>) -> u64 {
                Q::busy_words($busy) & $busy_words
            }

            #[inline]
            fn open_mut<'w>(borrows: &mut C::Borrows<'w>, slots: &'w Slots<C>) -> Self::Cursor<'w> {
                Q::open_mut(borrows, slots)
            }
        }

        impl<C: Components, Q: ReadQuery<C>, $($T: Component<C>),+> ReadQuery<C>
            for $Filter<Q, $($T),+>
        {
            #[inline]
            fn open<'w>(components: &'w C, slots: &'w Slots<C>) -> Self::Cursor<'w> {
                Q::open(components, slots)
            }
        }
    };
}
impl_filter_query! {
    With<T>,
    mask: |word| word.having::<T>(),
    busy_words: |busy| busy.having::<T>(),
}
impl_filter_query! {
    Without<T>,
    mask: |word| !word.having::<T>(),
    busy_words: |busy| u64::MAX,
}
impl_filter_query! {
    WithEither<A, B>,
    mask: |word| word.having::<A>() | word.having::<B>(),
    busy_words: |busy| busy.having::<A>() | busy.having::<B>(),
}

macro_rules! impl_tuple_query {
    ($($Q:ident $field:tt),*) => {
        impl<C: Components, $($Q: Query<C>),*> Query<C> for ($($Q,)*) {
            type Item<'w> = ($($Q::Item<'w>,)*);
            type Cursor<'w> = ($($Q::Cursor<'w>,)*);
            const BORROWED_TYPES: u128 = $($Q::BORROWED_TYPES)|*;
            const BORROW_COUNT: u32 = 0 $(+ $Q::BORROW_COUNT)*;

            #[inline(always)]
            fn mask(word: &Word<C>) -> u64 {
                $($Q::mask(word))&*
            }

            #[inline(always)]
            fn busy_words(busy: &Busy<C>) -> u64 {
                $($Q::busy_words(busy))&*
            }

            #[inline]
            fn open_mut<'w>(borrows: &mut C::Borrows<'w>, slots: &'w Slots<C>) -> Self::Cursor<'w> {
                ($($Q::open_mut(borrows, slots),)*)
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
for_each_tuple!(impl_tuple_query);
