//! A level, with all that its rules read.

mod kit;
mod read;

use std::collections::BTreeMap;

use serde::Serialize;

use super::components::Parts;
use super::tuning::Tuning;
use crate::engine::value::{Name, Vec2};

pub(crate) type Prefab = crate::engine::ecs::Prefab<Parts>;

/// It serializes as a level file that needs no other: with the whole tuning, and just the prefabs that it uses.
#[derive(PartialEq, Serialize)]
pub struct Level {
    pub(crate) name: String,
    pub(crate) theme: Name,
    pub(super) seed: u64,
    map: Vec<String>,
    entities: Vec<Placement>,
    legend: BTreeMap<char, Name>,
    pub(super) tuning: Tuning,
    prefabs: BTreeMap<Name, Prefab>,

    // The rest follows from the above.
    /// In cells.
    #[serde(skip)]
    pub(crate) size: Vec2,
    /// Row by row: 0 for an empty cell, and else one more than an index in `tile_kinds`.
    #[serde(skip)]
    cells: Vec<u8>,
    #[serde(skip)]
    tile_kinds: Vec<TileKind>,
    /// Those on the map, in reading order.
    #[serde(skip)]
    map_entities: Vec<Placement>,
    /// Children included.
    #[serde(skip)]
    pub(super) entity_count: u32,
}

#[derive(PartialEq, Serialize)]
struct Placement {
    prefab: Name,
    /// A column and a row.
    at: Vec2,
    /// The prefab, with this entity's changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    components: Option<Box<Prefab>>,
}

/// A prefab that has the `Tile` tag, with the answers that are needed on every tick.
#[derive(PartialEq)]
pub(crate) struct TileKind {
    pub name: Name,
    pub prefab: Prefab,
    pub is_solid: bool,
    pub can_change: bool,
}

impl Level {
    /// Reading the level has checked every name that its prefabs mention.
    pub(crate) fn prefab(&self, name: Name) -> Option<&Prefab> {
        self.prefabs.get(&name)
    }

    /// Each entity to start with, and its cell.
    pub(super) fn placements(&self) -> impl Iterator<Item = (Name, &Prefab, Vec2)> {
        self.map_entities.iter().chain(&self.entities).filter_map(|placement| {
            let prefab = placement.components.as_deref().or_else(|| self.prefab(placement.prefab))?;
            Some((placement.prefab, prefab, placement.at))
        })
    }

    #[inline]
    pub(super) fn tile_at(&self, cell: Vec2) -> Option<&TileKind> {
        let is_inside = (0..self.size.x).contains(&cell.x) && (0..self.size.y).contains(&cell.y);
        let kind = is_inside.then(|| self.cells[(cell.y * self.size.x + cell.x) as usize])?;
        self.tile_kinds.get(usize::from(kind.checked_sub(1)?))
    }

    pub(super) fn tile_named(&self, name: Name) -> Option<&TileKind> {
        self.tile_kinds.iter().find(|kind| kind.name == name)
    }
}
