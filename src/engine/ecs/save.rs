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

use super::bits::{ones, word_of};
use super::column::Column;
use super::components::Visit;
use super::slots::{Slots, status};
use super::{Component, Components, Parent, World};

/// Which slots count, a word at a time.
type Mask<'a> = &'a dyn Fn(usize) -> u64;

impl<T: Copy> Column<T> {
    fn counted(&self, mask: Mask) -> impl Iterator<Item = (usize, &T)> {
        let slots = self.present.iter().enumerate().flat_map(move |(word, bits)| ones(word, bits & mask(word)));
        slots.map(|slot| (slot, &self.values[slot]))
    }
}

impl Slots {
    fn alive(&self) -> impl Fn(usize) -> u64 {
        |word| self.words.get(word).map_or(0, |word| word.alive)
    }
}

pub(super) fn columns_equal<C: Components>(one: &C, other: &C, mask: Mask) -> bool {
    struct Equal<'a, C>(&'a C, &'a C, Mask<'a>);

    impl<C: Components> Visit<C> for Equal<'_, C> {
        type Output = bool;

        fn visit<T: Component<C>>(self) -> bool {
            T::column(self.0).counted(self.2).eq(T::column(self.1).counted(self.2))
        }
    }

    (0..C::NAMES.len()).all(|index| C::visit(index, Equal(one, other, mask)))
}

impl<C: Components> PartialEq for World<C> {
    fn eq(&self, other: &Self) -> bool {
        let alive = self.slots.alive();
        self.capacity() == other.capacity()
            && self.slots.saved().eq(other.slots.saved())
            && self.family.parents.counted(&alive).eq(other.family.parents.counted(&alive))
            && columns_equal(&self.components, &other.components, &alive)
    }
}

/// A component type's presence bits.
struct Present<'a, C>(&'a C);

impl<'a, C: Components> Visit<C> for Present<'a, C> {
    type Output = &'a [u64];

    fn visit<T: Component<C>>(self) -> &'a [u64] {
        &T::column(self.0).present
    }
}

/// Serializes as one slot's components by name.
pub(super) struct Row<'a, C>(pub &'a C, pub usize);

impl<C: Components> Serialize for Row<'_, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Write<'a, C, S>(&'a Row<'a, C>, &'a mut S);

        impl<C: Components, S: SerializeStruct> Visit<C> for Write<'_, C, S> {
            type Output = Result<(), S::Error>;

            fn visit<T: Component<C>>(self) -> Self::Output {
                let component = T::column(self.0.0).get(self.0.1);
                component.map_or(Ok(()), |component| self.1.serialize_field(C::NAMES[T::INDEX], component))
            }
        }

        let mut row = serializer.serialize_struct("Prefab", C::NAMES.len())?;
        (0..C::NAMES.len()).try_for_each(|index| C::visit(index, Write(self, &mut row)))?;
        row.end()
    }
}

/// Serializes as a list of slots with their values.
struct Pairs<'a, T>(&'a Column<T>, Mask<'a>);

impl<T: Copy + Serialize> Serialize for Pairs<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let counts = self.0.present.iter().enumerate().map(|(word, bits)| (bits & self.1(word)).count_ones() as usize);
        let mut pairs = serializer.serialize_seq(Some(counts.sum()))?;
        self.0.counted(self.1).try_for_each(|(slot, value)| pairs.serialize_element(&(slot as u32, value)))?;
        pairs.end()
    }
}

/// Serializes as the [`Pairs`] of the component with this index.
struct NthColumn<'a, C>(&'a C, usize, Mask<'a>);

impl<C: Components> Serialize for NthColumn<'_, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Write<'a, C, S>(&'a C, Mask<'a>, S);

        impl<C: Components, S: Serializer> Visit<C> for Write<'_, C, S> {
            type Output = Result<S::Ok, S::Error>;

            fn visit<T: Component<C>>(self) -> Self::Output {
                Pairs(T::column(self.0), self.1).serialize(self.2)
            }
        }

        C::visit(self.1, Write(self.0, self.2, serializer))
    }
}

/// Serializes as the columns that are in use, by name and in order of name, so that the list can grow and be
/// reordered without changing a hash.
struct Columns<'a, C>(&'a C, Mask<'a>);

impl<C: Components> Serialize for Columns<'_, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_used = |&index: &usize| {
            let present = C::visit(index, Present(self.0));
            (0..present.len()).any(|word| word_of(present, word) & self.1(word) != 0)
        };
        let mut used: Vec<usize> = (0..C::NAMES.len()).filter(is_used).collect();
        used.sort_unstable_by_key(|&index| C::NAMES[index]);
        serializer.collect_map(used.iter().map(|&index| (C::NAMES[index], NthColumn(self.0, index, self.1))))
    }
}

impl Serialize for Slots {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.saved())
    }
}

impl<C: Components> Serialize for World<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let alive = self.slots.alive();
        let mut world = serializer.serialize_struct("World", 4)?;
        world.serialize_field("slots", &self.slots)?;
        world.serialize_field("parents", &Pairs(&self.family.parents, &alive))?;
        world.serialize_field("components", &Columns(&self.components, &alive))?;
        // Last, so that `State::hash` can leave it out.
        world.serialize_field("capacity", &self.capacity())?;
        world.end()
    }
}

impl<'de, C: Components> Deserialize<'de> for World<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "World", bound = "C: Components")]
        struct Saved<C> {
            slots: Vec<(NonZeroU32, u8)>,
            parents: Vec<(u32, Parent)>,
            components: SavedColumns<C>,
            capacity: u32,
        }

        let Saved { capacity, slots, parents, components } = Saved::<C>::deserialize(deserializer)?;
        let invalid = || de::Error::custom("the saved world contradicts itself");
        let mut world = Self { slots: Slots::restored(capacity, &slots).ok_or_else(invalid)?, ..Self::new(0) };
        let is_alive = |slot: u32| matches!(slots.get(slot as usize), Some((_, status::ACTIVE | status::INACTIVE)));
        let attach = |&(slot, parent): &(u32, Parent)| {
            is_alive(slot) && world.attach(world.slots.entity(slot as usize), parent.entity, parent.offset)
        };
        if !parents.iter().all(attach) || !components.0.into_iter().all(|fill| fill(&mut world.components, &is_alive)) {
            return Err(invalid());
        }
        Ok(world)
    }
}

/// Puts a column's values in place, if all their slots are alive. It is run once the slots are known, because a
/// wild slot number would otherwise be a wild allocation.
type Fill<C> = Box<dyn FnOnce(&mut C, &dyn Fn(u32) -> bool) -> bool>;

struct SavedColumns<C>(Vec<Fill<C>>);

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
                Ok(Box::new(move |components, is_alive| {
                    let mut put = |&(slot, value): &(u32, T)| T::column_mut(components).set(slot as usize, value);
                    pairs.iter().all(|pair| is_alive(pair.0).then(|| put(pair)).is_some())
                }))
            }
        }

        while let Some(index) = map.next_key_seed(ComponentName { known: C::NAMES, is_field: false })? {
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
        if self.is_field { deserializer.deserialize_identifier(self) } else { deserializer.deserialize_str(self) }
    }
}

impl de::Visitor<'_> for ComponentName {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a component's name")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<usize, E> {
        self.known.iter().position(|known| *known == name).ok_or_else(|| E::unknown_field(name, self.known))
    }
}

impl<C: Components> World<C> {
    /// `7@2 walker`, also for an entity that was despawned since the last sweep.
    pub(crate) fn label(&self, entity: super::Entity) -> String {
        let is_known = self.slots.is(entity, |word| word.alive | word.despawned);
        let name = self.components.labels().get(entity.slot()).filter(|_| is_known);
        name.map_or(entity.to_string(), |name| format!("{entity} {name}"))
    }

    /// For people and scripts: each entity by id, with its components by name. A tag is `null`.
    pub(crate) fn describe(&self) -> Map<String, Value> {
        self.entities().map(|entity| (entity.to_string(), self.describe_one(entity))).collect()
    }

    /// The entity has to be alive.
    pub(crate) fn describe_one(&self, entity: super::Entity) -> Value {
        let mut row = json!(Row(&self.components, entity.slot()));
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
        self.describe().iter().try_for_each(|(entity, row)| writeln!(f, "{entity} {row}"))
    }
}
