//! Serializing a world, for saves and hashes.
//!
//! What a despawned entity leaves behind is no part of the state, so only living entities'
//! components are written.

use serde::ser::{SerializeMap, SerializeSeq, SerializeStruct};
use serde::{Serialize, Serializer};

use super::bits::TypeSet;
use super::components::Visitor;
use super::slots::Slots;
use super::{Component, Components, Parent, World};
use crate::text::PREFAB_STRUCT;

impl<C: Components> Serialize for World<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let parents: Vec<(u32, Parent)> = self
            .hierarchy
            .parents()
            .map(|(slot, parent)| (slot as u32, parent))
            .collect();
        let mut world = serializer.serialize_struct("World", 4)?;
        world.serialize_field("slots", &self.slots)?;
        world.serialize_field("parents", &parents)?;
        world.serialize_field("components", &UsedColumns { world: self })?;
        // The capacity goes last, so that `State::hash` can leave it out.
        world.serialize_field("capacity", &self.capacity())?;
        world.end()
    }
}

impl<C: Components> Serialize for Slots<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.saved())
    }
}

/// Serializes as a map of the columns that are in use.
///
/// They are keyed and sorted by name, so that the component list can grow and be reordered without
/// changing a hash.
struct UsedColumns<'a, C: Components> {
    world: &'a World<C>,
}

impl<C: Components> Serialize for UsedColumns<'_, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let slots = &self.world.slots;
        let used = slots.used_types();
        let used = used.as_ref();
        let count = used.iter().filter(|&&bits| bits != 0).count();
        let mut columns = serializer.serialize_map(Some(count))?;
        let mut owners = Vec::with_capacity(slots.generations.len());
        for &type_index in &const { indices_by_name(C::NAMES) }[..C::NAMES.len()] {
            if used[type_index] != 0 {
                slots.list_owners(type_index, &mut owners);
                let column = SparseColumn {
                    world: self.world,
                    type_index,
                    owners: &owners,
                };
                columns.serialize_entry(C::NAMES[type_index], &column)?;
            }
        }
        columns.end()
    }
}

/// The indices of `names` in byte order of name. It is `const` so that no hash has to sort them.
const fn indices_by_name(names: &[&str]) -> [usize; u128::BITS as usize] {
    let mut indices = [0; _];
    let mut index = 0;
    while index < names.len() {
        let mut rank = 0;
        let mut others = names;
        while let [other, rest @ ..] = others {
            rank += is_before(other.as_bytes(), names[index].as_bytes()) as usize;
            others = rest;
        }
        indices[rank] = index;
        index += 1;
    }
    indices
}

/// `left < right`, which a `const fn` cannot write.
const fn is_before(left: &[u8], right: &[u8]) -> bool {
    match (left, right) {
        (_, []) => false,
        ([], _) => true,
        ([a, left @ ..], [b, right @ ..]) if *a == *b => is_before(left, right),
        ([a, ..], [b, ..]) => *a < *b,
    }
}

/// Serializes one column as a list of `(slot, value)` pairs.
struct SparseColumn<'a, C: Components> {
    world: &'a World<C>,
    type_index: usize,
    owners: &'a [u32],
}

impl<C: Components> Serialize for SparseColumn<'_, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct WriteColumn<'a, C, S> {
            components: &'a C,
            slots: &'a [u32],
            serializer: S,
        }

        impl<C: Components, S: Serializer> Visitor<C> for WriteColumn<'_, C, S> {
            type Output = Result<S::Ok, S::Error>;

            fn visit<T: Component<C>>(self) -> Self::Output {
                let values = &T::column(self.components).values;
                let mut pairs = self.serializer.serialize_seq(Some(self.slots.len()))?;
                for &slot in self.slots {
                    pairs.serialize_element(&(slot, &values[slot as usize]))?;
                }
                pairs.end()
            }
        }

        let write = WriteColumn {
            components: &self.world.components,
            slots: self.owners,
            serializer,
        };
        C::visit(self.type_index, write)
    }
}

/// Serializes as one slot's components by name.
pub(super) struct Row<'a, C> {
    pub components: &'a C,
    pub slot: usize,
    pub types: TypeSet,
}

impl<C: Components> Serialize for Row<'_, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct WriteField<'a, C, S> {
            row: &'a Row<'a, C>,
            fields: &'a mut S,
        }

        impl<C: Components, S: SerializeStruct> Visitor<C> for WriteField<'_, C, S> {
            type Output = Result<(), S::Error>;

            fn visit<T: Component<C>>(self) -> Self::Output {
                // With its type erased, a component is compiled once and not for every format.
                let value: &dyn erased_serde::Serialize =
                    &T::column(self.row.components).values[self.row.slot];
                self.fields.serialize_field(C::NAMES[T::INDEX], value)
            }
        }

        let mut fields = serializer.serialize_struct(PREFAB_STRUCT, C::NAMES.len())?;
        for index in self.types.iter() {
            let write = WriteField {
                row: self,
                fields: &mut fields,
            };
            C::visit(index, write)?;
        }
        fields.end()
    }
}
