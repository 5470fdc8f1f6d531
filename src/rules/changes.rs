//! The state that belongs to no entity, and how it is saved.

use std::fmt;

use reprise_engine::value::{Name, Vec2};
use serde::de::{self, SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::changed_cells::ChangedCells;
use super::level::{Level, TileKind};
use super::takes::Takes;

/// The cells that differ from the level's grid, and the takes that have been recorded.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Changes {
    pub(super) changed_cells: ChangedCells,
    /// Whether a tile was ever dragged. Until then, only tiles that can change are looked up.
    pub(super) is_rearranged: bool,
    #[serde(default, skip_serializing_if = "Takes::is_blank")]
    pub(crate) takes: Takes,
}

impl Changes {
    /// The tile that is currently in a cell. The result borrows only the level.
    #[inline(always)]
    pub(super) fn tile<'a>(&self, level: &'a Level, cell: Vec2) -> Option<&'a TileKind> {
        let original = level.tile_at(cell);
        if self.is_rearranged || original?.can_change {
            self.changed_tile(level, cell).unwrap_or(original)
        } else {
            original
        }
    }

    /// `None` if the cell has not changed, and `Some(None)` if it has been emptied.
    #[inline(never)]
    fn changed_tile<'a>(&self, level: &'a Level, cell: Vec2) -> Option<Option<&'a TileKind>> {
        let name = self.changed_cells.get(cell)?;
        Some(name.and_then(|name| level.tile_named(name)))
    }

    /// Replaces or removes a tile that can change.
    pub(super) fn set(&mut self, cell: Vec2, tile: Option<Name>) {
        self.changed_cells.set(cell, tile);
    }

    /// Puts a tile in an empty cell. If the level has the same tile there, the change is forgotten.
    pub(super) fn put_back(&mut self, level: &Level, cell: Vec2, tile: Name) {
        let is_original = level.tile_at(cell).is_some_and(|kind| kind.name == tile);
        let is_forgotten = is_original && self.changed_cells.remove(cell);
        if !is_forgotten {
            self.set(cell, Some(tile));
        }
    }

    /// Empties a cell for dragging, even if its tile could not otherwise change.
    pub(super) fn lift_out(&mut self, cell: Vec2) {
        self.set(cell, None);
        self.is_rearranged = true;
    }
}

// A derived `clone_from` would allocate on every snapshot.
impl Clone for Changes {
    fn clone(&self) -> Self {
        Self {
            changed_cells: self.changed_cells.clone(),
            is_rearranged: self.is_rearranged,
            takes: self.takes.clone(),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.changed_cells.clone_from(&source.changed_cells);
        self.is_rearranged = source.is_rearranged;
        self.takes.clone_from(&source.takes);
    }
}

// As bytes, a flag says whether takes follow, so that a run with none hashes as in release 0.1.
const IS_REARRANGED: u8 = 1;
const HAS_TAKES: u8 = 2;

impl Serialize for Changes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return Self::serialize(self, serializer);
        }
        let has_takes = !self.takes.is_blank();
        let flags = IS_REARRANGED * u8::from(self.is_rearranged) + HAS_TAKES * u8::from(has_takes);
        let mut parts = serializer.serialize_tuple(2 + usize::from(has_takes))?;
        parts.serialize_element(&self.changed_cells)?;
        parts.serialize_element(&flags)?;
        if has_takes {
            parts.serialize_element(&self.takes)?;
        }
        parts.end()
    }
}

impl<'de> Deserialize<'de> for Changes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            Self::deserialize(deserializer)
        } else {
            deserializer.deserialize_tuple(3, ChangesVisitor)
        }
    }
}

struct ChangesVisitor;

impl<'de> Visitor<'de> for ChangesVisitor {
    type Value = Changes;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the changed cells, their flags and any takes")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Changes, A::Error> {
        let missing = |index| de::Error::invalid_length(index, &self);
        let changed_cells = parts.next_element()?.ok_or_else(|| missing(0))?;
        let flags: u8 = parts.next_element()?.ok_or_else(|| missing(1))?;
        if flags > IS_REARRANGED | HAS_TAKES {
            return Err(de::Error::custom("the changed cells have an unknown flag"));
        }
        let takes = match flags & HAS_TAKES {
            0 => Takes::default(),
            _ => parts.next_element()?.ok_or_else(|| missing(2))?,
        };
        Ok(Changes {
            changed_cells,
            is_rearranged: flags & IS_REARRANGED != 0,
            takes,
        })
    }
}
