//! The id of an entity.

use std::fmt;
use std::num::NonZeroU32;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The id of an entity: a slot's index and generation, printed `3@1`.
///
/// Once the entity is despawned its id is invalid forever. The slot's next occupant has the next
/// generation, and a slot whose generations run out is never used again.
///
/// ```
/// # reprise_engine::components! { struct Parts {} }
/// let mut world = reprise_engine::ecs::World::<Parts>::new(8);
/// let old = world.spawn(()).unwrap();
/// world.despawn(old);
/// world.sweep();
///
/// let new = world.spawn(()).unwrap();
/// assert_eq!(new.index(), old.index());
/// assert_eq!(new.generation(), old.generation() + 1);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity {
    pub(super) index: u32,
    pub(super) generation: NonZeroU32,
}

impl Entity {
    /// The first entity that a new world spawns.
    #[doc(hidden)]
    pub const FIRST: Self = Self {
        index: 0,
        generation: NonZeroU32::MIN,
    };

    /// The slot, which no other living entity has.
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many entities have had the slot, this one included.
    pub fn generation(self) -> u32 {
        self.generation.get()
    }

    #[inline]
    pub(super) fn slot(self) -> usize {
        self.index as usize
    }
}

impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{}", self.index, self.generation)
    }
}

impl fmt::Debug for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Entity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            (self.index, self.generation).serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Entity {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            let text = String::deserialize(deserializer)?;
            parse(&text).ok_or_else(|| de::Error::custom("expected an entity, such as \"3@1\""))
        } else {
            let (index, generation) = Deserialize::deserialize(deserializer)?;
            Ok(Self { index, generation })
        }
    }
}

/// Reads an id as it is printed: `3@1`.
fn parse(text: &str) -> Option<Entity> {
    let (index, generation) = text.split_once('@')?;
    Some(Entity {
        index: index.parse().ok()?,
        generation: generation.parse().ok()?,
    })
}
