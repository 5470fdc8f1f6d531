//! A world as a whole: comparing, saving, restoring and describing it. All of it follows from the component list.
//!
//! What a despawned entity leaves behind is no part of the state, so everything here looks at living ones only.

use std::fmt;
use std::marker::PhantomData;
use std::num::NonZeroU32;

use serde::de::{self, DeserializeSeed, MapAccess};
use serde::ser::{SerializeSeq, SerializeStruct};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::bits::{Types, ones};
use super::components::Visit;
use super::slots::Slots;
use super::{Component, Components, Entity, Parent, World};

impl<C: Components> Slots<C> {
    /// For each word, the living entities that have the component with this index.
    fn owner_bits(&self, index: usize) -> impl Iterator<Item = u64> {
        self.words
            .iter()
            .map(move |word| word.alive & word.present.as_ref()[index])
    }

    /// The id that a slot has now, alive or not, if there is such a slot.
    fn occupant(&self, slot: u32) -> Option<Entity> {
        ((slot as usize) < self.generations.len()).then(|| self.entity(slot as usize))
    }

    fn owners(&self, index: usize) -> impl Iterator<Item = usize> {
        self.owner_bits(index)
            .enumerate()
            .flat_map(|(word, bits)| ones(word, bits))
    }
}

/// Whether the component with this index is the same in both, in these slots.
pub(super) fn columns_equal<C: Components>(
    index: usize,
    one: &C,
    other: &C,
    slots: impl Iterator<Item = usize>,
) -> bool {
    struct Equal<'a, C, I>(&'a C, &'a C, I);

    impl<C: Components, I: Iterator<Item = usize>> Visit<C> for Equal<'_, C, I> {
        type Output = bool;

        fn visit<T: Component<C>>(mut self) -> bool {
            self.2
                .all(|slot| T::column(self.0).values[slot] == T::column(self.1).values[slot])
        }
    }

    C::visit(index, Equal(one, other, slots))
}

impl<C: Components> PartialEq for World<C> {
    fn eq(&self, other: &Self) -> bool {
        let is_same = |index| {
            self.slots
                .owner_bits(index)
                .eq(other.slots.owner_bits(index))
                && columns_equal(
                    index,
                    &self.components,
                    &other.components,
                    self.slots.owners(index),
                )
        };
        self.capacity() == other.capacity()
            && self.slots.saved().eq(other.slots.saved())
            && self.family.parents().eq(other.family.parents())
            && (0..C::NAMES.len()).all(is_same)
    }
}

/// Serializes as one slot's components by name.
pub(super) struct Row<'a, C> {
    pub components: &'a C,
    pub slot: usize,
    pub types: Types,
}

impl<C: Components> Serialize for Row<'_, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Write<'a, C, S>(&'a Row<'a, C>, &'a mut S);

        impl<C: Components, S: SerializeStruct> Visit<C> for Write<'_, C, S> {
            type Output = Result<(), S::Error>;

            fn visit<T: Component<C>>(self) -> Self::Output {
                self.1.serialize_field(
                    C::NAMES[T::INDEX],
                    &T::column(self.0.components).values[self.0.slot],
                )
            }
        }

        let mut row = serializer.serialize_struct("Prefab", C::NAMES.len())?;
        self.types
            .iter()
            .try_for_each(|index| C::visit(index, Write(self, &mut row)))?;
        row.end()
    }
}

/// Serializes as a list of slots, with their values of the component that has this index.
struct NthColumn<'a, C: Components>(&'a World<C>, usize);

impl<C: Components> Serialize for NthColumn<'_, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Write<'a, C: Components, S>(&'a World<C>, S);

        impl<C: Components, S: Serializer> Visit<C> for Write<'_, C, S> {
            type Output = Result<S::Ok, S::Error>;

            fn visit<T: Component<C>>(self) -> Self::Output {
                let Self(
                    World {
                        slots, components, ..
                    },
                    serializer,
                ) = self;
                let count = slots
                    .owner_bits(T::INDEX)
                    .map(|bits| bits.count_ones() as usize)
                    .sum();
                let (mut pairs, values) = (
                    serializer.serialize_seq(Some(count))?,
                    &T::column(components).values,
                );
                slots
                    .owners(T::INDEX)
                    .try_for_each(|slot| pairs.serialize_element(&(slot as u32, &values[slot])))?;
                pairs.end()
            }
        }

        C::visit(self.1, Write(self.0, serializer))
    }
}

/// Serializes as the columns that are in use, by name and in order of name, so that the list can grow and be
/// reordered without changing a hash.
struct Columns<'a, C: Components>(&'a World<C>);

impl<C: Components> Serialize for Columns<'_, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_used = |&index: &usize| self.0.slots.owner_bits(index).any(|bits| bits != 0);
        let mut used: Vec<usize> = (0..C::NAMES.len()).filter(is_used).collect();
        used.sort_unstable_by_key(|&index| C::NAMES[index]);
        serializer.collect_map(
            used.iter()
                .map(|&index| (C::NAMES[index], NthColumn(self.0, index))),
        )
    }
}

impl<C: Components> Serialize for Slots<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.saved())
    }
}

impl<C: Components> Serialize for World<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let parents: Vec<(u32, Parent)> = self
            .family
            .parents()
            .map(|(slot, parent)| (slot as u32, parent))
            .collect();
        let mut world = serializer.serialize_struct("World", 4)?;
        world.serialize_field("slots", &self.slots)?;
        world.serialize_field("parents", &parents)?;
        world.serialize_field("components", &Columns(self))?;
        // Last, so that `State::hash` can leave it out.
        world.serialize_field("capacity", &self.capacity())?;
        world.end()
    }
}

impl<'de, C: Components> Deserialize<'de> for World<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "World", bound = "C: Components")]
        struct Saved<C: Components> {
            slots: Vec<(NonZeroU32, u8)>,
            parents: Vec<(u32, Parent)>,
            components: SavedColumns<C>,
            capacity: u32,
        }

        let Saved {
            capacity,
            slots,
            parents,
            components,
        } = Saved::<C>::deserialize(deserializer)?;
        let invalid = || de::Error::custom("the saved world contradicts itself");
        let mut world = Self {
            slots: Slots::restored(capacity, &slots).ok_or_else(invalid)?,
            ..Self::new(0)
        };
        let attach = |&(slot, parent): &(u32, Parent)| {
            world
                .slots
                .occupant(slot)
                .is_some_and(|child| world.attach(child, parent.entity, parent.offset))
        };
        if !parents.iter().all(attach) || !components.0.into_iter().all(|fill| fill(&mut world)) {
            return Err(invalid());
        }
        Ok(world)
    }
}

/// Puts a column's values in place, if all their slots are alive. It is run once the slots are known, because a
/// wild slot number would otherwise be a wild allocation.
type Fill<C> = Box<dyn FnOnce(&mut World<C>) -> bool>;

struct SavedColumns<C: Components>(Vec<Fill<C>>);

impl<'de, C: Components> Deserialize<'de> for SavedColumns<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de, C: Components> de::Visitor<'de> for SavedColumns<C> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("columns by name")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        struct Read<'a, 'de, A>(&'a mut A, PhantomData<&'de ()>);

        impl<'de, A: MapAccess<'de>, C: Components> Visit<C> for Read<'_, 'de, A> {
            type Output = Result<Fill<C>, A::Error>;

            fn visit<T: Component<C>>(self) -> Self::Output {
                let pairs: Vec<(u32, T)> = self.0.next_value()?;
                Ok(Box::new(move |world| {
                    pairs.iter().all(|&(slot, value)| {
                        world
                            .slots
                            .occupant(slot)
                            .is_some_and(|it| world.insert(it, value))
                    })
                }))
            }
        }

        while let Some(index) = map.next_key_seed(ComponentName {
            known: C::NAMES,
            is_field: false,
        })? {
            self.0.push(C::visit(index, Read(&mut map, PhantomData))?);
        }
        Ok(self)
    }
}

/// Reads a component's name as its index in the list.
pub(super) struct ComponentName {
    pub known: &'static [&'static str],
    pub is_field: bool,
}

impl<'de> DeserializeSeed<'de> for ComponentName {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        if self.is_field {
            deserializer.deserialize_identifier(self)
        } else {
            deserializer.deserialize_str(self)
        }
    }
}

impl de::Visitor<'_> for ComponentName {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a component's name")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<usize, E> {
        self.known
            .iter()
            .position(|known| *known == name)
            .ok_or_else(|| E::custom(format_args!("unknown component `{name}`")))
    }
}

impl<C: Components> World<C> {
    /// `7@2 walker`, also for an entity that was despawned since the last sweep.
    #[doc(hidden)]
    pub fn label(&self, entity: Entity) -> String {
        // `Name` is first in every list.
        let is_named = self.slots.is(entity, |word| {
            (word.alive | word.despawned) & word.present.as_ref()[0]
        });
        let name = self
            .components
            .labels()
            .values
            .get(entity.slot())
            .filter(|_| is_named);
        name.map_or(entity.to_string(), |name| format!("{entity} {name}"))
    }

    /// For people and scripts: each entity by id, with its components by name. A tag is `null`.
    pub(crate) fn describe(&self) -> Map<String, Value> {
        self.entities()
            .map(|entity| (entity.to_string(), self.describe_one(entity)))
            .collect()
    }

    /// The entity has to be alive.
    pub(crate) fn describe_one(&self, entity: Entity) -> Value {
        let slot = entity.slot();
        let mut row = json!(Row {
            components: &self.components,
            slot,
            types: self.slots.types_of(slot)
        });
        if let Some(parent) = self.parent(entity) {
            row["parent"] = json!(parent);
        }
        if !self.is_active(entity) {
            row["inactive"] = Value::Null;
        }
        row
    }
}

impl<C: Components> fmt::Debug for World<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.describe()
            .iter()
            .try_for_each(|(entity, row)| writeln!(f, "{entity} {row}"))
    }
}
