//! Deserializing a saved world, and refusing one that contradicts itself.

use std::fmt;
use std::marker::PhantomData;
use std::num::NonZeroU32;

use serde::de::{self, DeserializeSeed, MapAccess};
use serde::{Deserialize, Deserializer};

use super::components::Visitor;
use super::slots::Slots;
use super::{Component, Components, Entity, Parent, World};

impl<'de, C: Components> Deserialize<'de> for World<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Saved::deserialize(deserializer)?
            .into_world()
            .ok_or_else(|| de::Error::custom("the saved world contradicts itself"))
    }
}

/// A world as it was read, not yet checked.
#[derive(Deserialize)]
#[serde(rename = "World", bound = "C: Components")]
struct Saved<C: Components> {
    /// Each slot's generation and status.
    slots: Vec<(NonZeroU32, u8)>,
    /// Each child's slot, with its parent.
    parents: Vec<(u32, Parent)>,
    components: SavedColumns<C>,
    capacity: u32,
}

impl<C: Components> Saved<C> {
    /// Builds the world, or gives `None` if the parts contradict each other.
    fn into_world(self) -> Option<World<C>> {
        let mut world = World {
            slots: Slots::from_saved(self.capacity, &self.slots)?,
            ..World::new(0)
        };
        for (slot, parent) in self.parents {
            let child = world.slots.checked_entity(slot)?;
            if !world.attach(child, parent.entity, parent.offset) {
                return None;
            }
        }
        for fill in self.components.fills {
            fill(&mut world)?;
        }
        Some(world)
    }
}

impl<C: Components> Slots<C> {
    /// The id that a slot has now, alive or not, if there is such a slot.
    fn checked_entity(&self, slot: u32) -> Option<Entity> {
        let slot = slot as usize;
        (slot < self.generations.len()).then(|| self.entity(slot))
    }
}

/// Puts one column's values in place, or gives `None` if one of their slots is not alive.
///
/// It runs only once the slots are known, because a huge slot number in a damaged file would
/// otherwise cause a huge allocation.
type FillColumn<C> = Box<dyn FnOnce(&mut World<C>) -> Option<()>>;

struct SavedColumns<C: Components> {
    fills: Vec<FillColumn<C>>,
}

impl<'de, C: Components> Deserialize<'de> for SavedColumns<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self { fills: Vec::new() })
    }
}

impl<'de, C: Components> de::Visitor<'de> for SavedColumns<C> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("columns by name")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        let key = ComponentName {
            known: C::NAMES,
            is_field: false,
        };
        while let Some(index) = map.next_key_seed(key)? {
            let read = ReadColumn {
                map: &mut map,
                input: PhantomData,
            };
            self.fills.push(C::visit(index, read)?);
        }
        Ok(self)
    }
}

/// Reads the map's next value as a list of `(slot, value)` pairs.
struct ReadColumn<'a, 'de, A> {
    map: &'a mut A,
    input: PhantomData<&'de ()>,
}

impl<'de, A: MapAccess<'de>, C: Components> Visitor<C> for ReadColumn<'_, 'de, A> {
    type Output = Result<FillColumn<C>, A::Error>;

    fn visit<T: Component<C>>(self) -> Self::Output {
        let pairs: Vec<(u32, T)> = self.map.next_value()?;
        Ok(Box::new(move |world| {
            for &(slot, value) in &pairs {
                let entity = world.slots.checked_entity(slot)?;
                if !world.insert(entity, value) {
                    return None;
                }
            }
            Some(())
        }))
    }
}

/// Reads a component's name as its index in the list.
#[derive(Clone, Copy)]
pub(super) struct ComponentName {
    pub known: &'static [&'static str],
    /// Whether the name is spelled as a struct's field, and not as a string.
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
