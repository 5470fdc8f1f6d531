use std::fmt;
use std::num::NonZeroU32;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The id of an entity: a slot's index and generation, printed `3@1`.
///
/// Once the entity is despawned its id is invalid forever. The slot's next occupant has the next generation, and a
/// slot whose generations run out is never used again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity {
    pub(super) index: u32,
    pub(super) generation: NonZeroU32,
}

impl Entity {
    /// The first that a new world spawns.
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
        let (index, generation) = if deserializer.is_human_readable() {
            let text = String::deserialize(deserializer)?;
            let parts = text
                .split_once('@')
                .and_then(|(index, generation)| index.parse().ok().zip(generation.parse().ok()));
            parts.ok_or_else(|| de::Error::custom("expected an entity, such as \"3@1\""))?
        } else {
            Deserialize::deserialize(deserializer)?
        };
        Ok(Self { index, generation })
    }
}
