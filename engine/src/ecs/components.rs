//! The one list of a game's component types, and all that follows from it.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::bits::TypeSet;
use super::column::Column;
use crate::value::Name;

/// Plain data, which every component has to be.
///
/// Derive `Clone, Copy, PartialEq, Serialize, Deserialize`. Leave out floats and `usize`, which
/// differ from machine to machine, and `#[serde(skip)]`, which hides a field from saves and hashes.
///
/// ```
/// fn round_trip<T: reprise_engine::ecs::Plain>(value: T) -> T {
///     ron::from_str(&ron::to_string(&value).unwrap()).unwrap()
/// }
/// assert_eq!(round_trip((3_u8, true)), (3, true));
/// ```
pub trait Plain: Copy + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Copy + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static> Plain for T {}

/// A list of component types. Declare one with [`components!`](crate::components).
///
/// ```
/// use reprise_engine::ecs::Components;
///
/// reprise_engine::components! { struct Parts {} }
/// assert_eq!(Parts::NAMES, ["Name"]);
/// ```
pub trait Components: Default + Send + Sync + 'static {
    /// The types' names, as data files and reports spell them.
    const NAMES: &'static [&'static str];

    /// An array with one word of presence bits for each type.
    #[doc(hidden)]
    type Presence: Copy + AsRef<[u64]> + AsMut<[u64]> + Send + Sync;
    /// No bits set for any type.
    #[doc(hidden)]
    const ABSENT: Self::Presence;
    /// A mutable slice of each column, from which a query takes the ones that it needs.
    #[doc(hidden)]
    type Borrows<'w>;
    #[doc(hidden)]
    fn borrow_columns(&mut self) -> Self::Borrows<'_>;
    #[doc(hidden)]
    fn name_column(&self) -> &Column<Name>;
    #[doc(hidden)]
    fn copy_from(&mut self, source: &Self);
    /// Runs the visitor for the type with this index in the list.
    #[doc(hidden)]
    fn visit<V: Visitor<Self>>(index: usize, visitor: V) -> V::Output;
}

/// A type in the list `C`.
///
/// ```
/// # reprise_engine::components! { struct Parts {} }
/// use reprise_engine::ecs::{Component, World};
/// use reprise_engine::value::Name;
///
/// fn count<T: Component<Parts>>(world: &World<Parts>) -> usize {
///     world.query::<&T>().count()
/// }
/// assert_eq!(count::<Name>(&World::new(8)), 0);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component of `{C}`",
    note = "add it to the `components!` list"
)]
pub trait Component<C: Components>: Plain {
    /// The type's position in the list.
    #[doc(hidden)]
    const INDEX: usize;
    #[doc(hidden)]
    fn column(components: &C) -> &Column<Self>;
    #[doc(hidden)]
    fn column_mut(components: &mut C) -> &mut Column<Self>;
    #[doc(hidden)]
    fn borrowed_column<'a, 'w: 'a>(borrows: &'a mut C::Borrows<'w>) -> &'a mut &'w mut [Self];
}

/// A closure that is generic over the component type.
pub trait Visitor<C: Components> {
    /// What the closure returns.
    type Output;

    /// Runs the closure for one type.
    fn visit<T: Component<C>>(self) -> Self::Output;
}

/// Copies some of a slot's components to another slot, from `source` or else within `target`.
pub(super) fn copy_slot<C: Components>(
    types: TypeSet,
    source: Option<&C>,
    from: usize,
    target: &mut C,
    to: usize,
) {
    struct CopyComponent<'a, C> {
        source: Option<&'a C>,
        from: usize,
        target: &'a mut C,
        to: usize,
    }

    impl<C: Components> Visitor<C> for CopyComponent<'_, C> {
        type Output = ();

        fn visit<T: Component<C>>(self) {
            let source = self.source.unwrap_or(self.target);
            let value = T::column(source).values[self.from];
            T::column_mut(self.target).set(self.to, value);
        }
    }

    types.iter().for_each(|index| {
        let copy = CopyComponent {
            source,
            from,
            target,
            to,
        };
        C::visit(index, copy);
    });
}

/// A tuple of up to eight components to spawn an entity with.
///
/// ```
/// # reprise_engine::components! { struct Parts {} }
/// # use reprise_engine::{ecs::World, value::Name};
/// let mut world = World::<Parts>::new(8);
/// let bare = world.spawn(()).unwrap();
/// let named = world.spawn((Name::new("coin"),)).unwrap();
/// assert!(world.has::<Name>(named) && !world.has::<Name>(bare));
/// ```
pub trait Bundle<C: Components> {
    #[doc(hidden)]
    const INDICES: &'static [usize];
    #[doc(hidden)]
    fn write_to(self, components: &mut C, slot: usize);
}

impl<C: Components> Bundle<C> for () {
    const INDICES: &'static [usize] = &[];

    fn write_to(self, _: &mut C, _: usize) {}
}

/// Calls a macro for each length of tuple, with a type parameter and an index for each field.
///
/// The parameters skip `C`, which names the component list.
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

macro_rules! impl_bundle {
    ($($T:ident $field:tt),*) => {
        impl<C: Components, $($T: Component<C>),*> Bundle<C> for ($($T,)*) {
            const INDICES: &'static [usize] = &[$($T::INDEX),*];

            #[inline]
            fn write_to(self, components: &mut C, slot: usize) {
                $($T::column_mut(components).set(slot, self.$field);)*
            }
        }
    };
}
for_each_tuple!(impl_bundle);

/// Lists a game's component types, up to 127 of them.
///
/// One line here is all that a new type needs to be despawned, copied, hashed, saved, diffed and
/// named in data files. Neither the order of the list nor a type that no entity has affects a hash.
/// A type of no size is a tag. [`Name`](crate::value::Name) is in every list.
///
/// ```
/// # use serde::{Deserialize, Serialize};
/// #[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
/// pub struct Health(u8);
/// mod weather {
///     #[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
///     pub struct Frozen;
/// }
///
/// reprise_engine::components! {
///     /// Everything that an entity can have.
///     pub struct Parts {
///         Health,
///         weather::Frozen,
///     }
/// }
///
/// let mut world = reprise_engine::ecs::World::<Parts>::new(8);
/// let yeti = world.spawn((Health(9), weather::Frozen)).unwrap();
/// assert!(world.has::<weather::Frozen>(yeti));
/// assert_eq!(<Parts as reprise_engine::ecs::Components>::NAMES, ["Name", "Health", "Frozen"]);
/// ```
#[macro_export]
macro_rules! components {
    (
        $(#[$meta:meta])*
        $vis:vis struct $List:ident {
            $($a:ident $(:: $b:ident $(:: $c:ident $(:: $d:ident $(:: $e:ident)?)?)?)?),* $(,)?
        }
    ) => {
        // A type is named for the end of its path. A pattern can pick out only the start of a
        // list, so each path is also passed backwards.
        $crate::components!(@name $(#[$meta])* $vis $List $(
            [$($($($($e)? $d)? $c)? $b)? $a] $a $(:: $b $(:: $c $(:: $d $(:: $e)?)?)?)?
        ),*);
    };
    (@name $(#[$meta:meta])* $vis:vis $List:ident $([$name:ident $($module:ident)*] $T:ty),*) => {
        $crate::components!(
            @expand $(#[$meta])* $vis $List Name: $crate::value::Name $(, $name: $T)*
        );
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
            $vis struct __Borrows<'w> {
                $($field: &'w mut [$T],)*
            }

            impl __ecs::Components for $List {
                const NAMES: &'static [&'static str] = &[$(stringify!($field)),*];

                type Presence = [u64; [$(stringify!($field)),*].len()];
                const ABSENT: Self::Presence = [0; _];
                type Borrows<'w> = __Borrows<'w>;

                #[inline(always)]
                fn borrow_columns(&mut self) -> __Borrows<'_> {
                    __Borrows { $($field: self.$field.as_mut_slice(),)* }
                }

                fn name_column(&self) -> &__ecs::internal::Column<$crate::value::Name> {
                    &self.Name
                }

                fn copy_from(&mut self, source: &Self) {
                    $(self.$field.copy_from(&source.$field);)*
                }

                fn visit<__V: __ecs::internal::Visitor<Self>>(
                    index: usize,
                    visitor: __V,
                ) -> __V::Output {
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
                fn borrowed_column<'a, 'w: 'a>(
                    borrows: &'a mut __Borrows<'w>,
                ) -> &'a mut &'w mut [Self] {
                    &mut borrows.$field
                }
            })*
        };
    };
    ($($other:tt)*) => {
        compile_error!(
            "expected `struct Parts { Health, physics::Body }`; give a generic type an alias"
        );
    };
}
