//! The one list of a game's component types, and all that follows from it.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::bits::Types;
use super::column::Column;
use crate::value::Name;

/// Plain data: what a component has to be. Derive `Clone, Copy, PartialEq, Serialize, Deserialize`.
///
/// Leave out floats and `usize`, which differ from machine to machine, and `#[serde(skip)]`, which hides a field
/// from saves and hashes.
pub trait Plain: Copy + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Copy + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static> Plain for T {}

/// A list of component types. Declare one with [`components!`](crate::components).
pub trait Components: Default + Send + Sync + 'static {
    /// The types' names, as data files and reports spell them.
    const NAMES: &'static [&'static str];

    /// A word of bits for each type.
    #[doc(hidden)]
    type Presence: Copy + AsRef<[u64]> + AsMut<[u64]> + Send + Sync;
    #[doc(hidden)]
    const ABSENT: Self::Presence;
    #[doc(hidden)]
    type Loans<'w>;
    #[doc(hidden)]
    fn lend(&mut self) -> Self::Loans<'_>;
    #[doc(hidden)]
    fn labels(&self) -> &Column<Name>;
    #[doc(hidden)]
    fn copy_from(&mut self, source: &Self);
    #[doc(hidden)]
    fn visit<V: Visit<Self>>(index: usize, visitor: V) -> V::Output;
}

/// A type in the list `C`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component of `{C}`",
    note = "add it to the `components!` list"
)]
pub trait Component<C: Components>: Plain {
    #[doc(hidden)]
    const INDEX: usize;
    #[doc(hidden)]
    fn column(components: &C) -> &Column<Self>;
    #[doc(hidden)]
    fn column_mut(components: &mut C) -> &mut Column<Self>;
    #[doc(hidden)]
    fn loan<'a, 'w: 'a>(loans: &'a mut C::Loans<'w>) -> &'a mut &'w mut [Self];
}

/// A closure that is generic over the component type.
pub trait Visit<C: Components> {
    /// What the closure returns.
    type Output;

    /// Runs it for one type.
    fn visit<T: Component<C>>(self) -> Self::Output;
}

/// Copies some of a slot's components to another slot, from `source` or else within `target`.
pub(super) fn copy_slot<C: Components>(
    types: Types,
    source: Option<&C>,
    from: usize,
    target: &mut C,
    to: usize,
) {
    struct Copying<'a, C>(Option<&'a C>, usize, &'a mut C, usize);

    impl<C: Components> Visit<C> for Copying<'_, C> {
        type Output = ();

        fn visit<T: Component<C>>(self) {
            let Self(source, from, target, to) = self;
            let value = T::column(source.unwrap_or(target)).values[from];
            T::column_mut(target).set(to, value);
        }
    }

    types
        .iter()
        .for_each(|index| C::visit(index, Copying(source, from, target, to)));
}

/// A tuple of components to spawn an entity with.
pub trait Bundle<C: Components> {
    #[doc(hidden)]
    const INDICES: &'static [usize];
    #[doc(hidden)]
    fn put(self, components: &mut C, index: usize);
}

impl<C: Components> Bundle<C> for () {
    const INDICES: &'static [usize] = &[];

    fn put(self, _: &mut C, _: usize) {}
}

/// Calls a macro for each length of tuple.
macro_rules! for_each_tuple {
    ($macro:ident) => {
        $macro!(A 0);
        $macro!(A 0, B 1);
        $macro!(A 0, B 1, D 2);
        $macro!(A 0, B 1, D 2, E 3);
        $macro!(A 0, B 1, D 2, E 3, F 4);
        $macro!(A 0, B 1, D 2, E 3, F 4, G 5);
        $macro!(A 0, B 1, D 2, E 3, F 4, G 5, H 6);
        $macro!(A 0, B 1, D 2, E 3, F 4, G 5, H 6, I 7);
    };
}
pub(super) use for_each_tuple;

macro_rules! bundle {
    ($($T:ident $field:tt),*) => {
        impl<C: Components, $($T: Component<C>),*> Bundle<C> for ($($T,)*) {
            const INDICES: &'static [usize] = &[$($T::INDEX),*];

            #[inline]
            fn put(self, components: &mut C, index: usize) {
                $($T::column_mut(components).set(index, self.$field);)*
            }
        }
    };
}
for_each_tuple!(bundle);

/// Lists a game's component types, up to 127 of them.
///
/// One line here is all that a new type needs to be despawned, copied, hashed, saved, diffed and named in data
/// files. Neither the order of the list nor a type that no entity has affects a hash. A type of no size is a tag.
/// [`Name`](crate::value::Name) is in every list.
///
/// ```
/// # use serde::{Deserialize, Serialize};
/// #[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
/// pub struct Health(u8);
/// #[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
/// pub struct Frozen;
///
/// reprise_engine::components! {
///     /// Everything that an entity can have.
///     pub struct Parts {
///         Health,
///         Frozen,
///     }
/// }
/// ```
#[macro_export]
macro_rules! components {
    ($(#[$meta:meta])* $vis:vis struct $List:ident { $($T:ident),* $(,)? }) => {
        $crate::components!(@expand $(#[$meta])* $vis $List Name: $crate::value::Name $(, $T: $T)*);
    };
    (@expand $(#[$meta:meta])* $vis:vis $List:ident $($field:ident: $T:ty),*) => {
        $(#[$meta])*
        #[derive(Default)]
        #[allow(non_snake_case)]
        $vis struct $List {
            $($field: $crate::ecs::internal::Column<$T>,)*
        }

        const _: () = {
            use $crate::ecs as __ecs;

            enum __Index {
                $($field,)*
            }

            #[allow(non_snake_case)]
            $vis struct __Loans<'w> {
                $($field: &'w mut [$T],)*
            }

            impl __ecs::Components for $List {
                const NAMES: &'static [&'static str] = &[$(stringify!($field)),*];

                type Presence = [u64; [$(stringify!($field)),*].len()];
                const ABSENT: Self::Presence = [0; _];
                type Loans<'w> = __Loans<'w>;

                #[inline(always)]
                fn lend(&mut self) -> __Loans<'_> {
                    __Loans { $($field: self.$field.lend(),)* }
                }

                fn labels(&self) -> &__ecs::internal::Column<$crate::value::Name> {
                    &self.Name
                }

                fn copy_from(&mut self, source: &Self) {
                    $(self.$field.copy_from(&source.$field);)*
                }

                fn visit<__V: __ecs::internal::Visit<Self>>(index: usize, visitor: __V) -> __V::Output {
                    match index {
                        $(_ if index == __Index::$field as usize => visitor.visit::<$T>(),)*
                        _ => unreachable!("the index comes from `NAMES`"),
                    }
                }
            }

            $(impl __ecs::Component<$List> for $T {
                const INDEX: usize = __Index::$field as usize;

                #[inline]
                fn column(components: &$List) -> &__ecs::internal::Column<Self> {
                    &components.$field
                }

                #[inline]
                fn column_mut(components: &mut $List) -> &mut __ecs::internal::Column<Self> {
                    &mut components.$field
                }

                #[inline]
                fn loan<'a, 'w: 'a>(loans: &'a mut __Loans<'w>) -> &'a mut &'w mut [Self] {
                    &mut loans.$field
                }
            })*
        };
    };
}
