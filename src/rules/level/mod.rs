//! A level, with all that its rules read.

mod fit;
mod kit;
mod read;
mod warnings;

use std::collections::BTreeMap;

pub(crate) use kit::Kit;
pub(crate) use read::{MAX_CELLS, check_count};
use reprise_engine::ecs::Component;
use reprise_engine::value::{Name, Vec2};
use serde::Serialize;
pub(crate) use warnings::THEMES;

use super::components::{
    Breakable, Crumbles, Door, Ladder, OneWay, Parts, Pickup, Prize, Solid, Tough,
};
use super::tuning::Tuning;

pub(crate) type Prefab = reprise_engine::ecs::Prefab<Parts>;

/// It serializes as a level file that needs no other: with the whole tuning, and just the prefabs that it uses.
#[derive(PartialEq, Serialize)]
pub struct Level {
    pub(crate) name: String,
    pub(crate) theme: Name,
    pub(crate) seed: u64,
    map: Vec<String>,
    entities: Vec<Placement>,
    legend: BTreeMap<char, Name>,
    pub(crate) tuning: Tuning,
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
    pub(crate) entity_count: u32,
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
    pub is_one_way: bool,
    pub is_ladder: bool,
    /// Whether it can be broken, opened, made to crumble or picked up.
    pub can_go: bool,
    /// Whether a rule other than dragging can change its cell.
    pub can_change: bool,
}

impl TileKind {
    fn new(name: Name, prefab: &Prefab) -> Self {
        let can_go = prefab.has::<Breakable>()
            || prefab.has::<Tough>()
            || prefab.has::<Door>()
            || prefab.has::<Crumbles>()
            || prefab.has::<Pickup>();
        Self {
            name,
            prefab: prefab.clone(),
            is_solid: prefab.has::<Solid>(),
            is_one_way: prefab.has::<OneWay>(),
            is_ladder: prefab.has::<Ladder>(),
            can_go,
            can_change: can_go || prefab.has::<Prize>(),
        }
    }
}

impl Level {
    /// Reading the level has checked every name that its prefabs mention.
    pub(crate) fn prefab(&self, name: Name) -> Option<&Prefab> {
        self.prefabs.get(&name)
    }

    /// Whether any prefab, or any entity's changes to one, has a `T`.
    pub(super) fn uses<T: Component<Parts>>(&self) -> bool {
        self.prefabs
            .values()
            .chain(
                self.entities
                    .iter()
                    .filter_map(|it| it.components.as_deref()),
            )
            .any(Prefab::has::<T>)
    }

    /// Each entity to start with, and its cell.
    pub(super) fn placements(&self) -> impl Iterator<Item = (Name, &Prefab, Vec2)> {
        self.map_entities
            .iter()
            .chain(&self.entities)
            .filter_map(|placement| {
                let prefab = placement
                    .components
                    .as_deref()
                    .or_else(|| self.prefab(placement.prefab))?;
                Some((placement.prefab, prefab, placement.at))
            })
    }

    #[inline]
    pub(crate) fn tile_at(&self, cell: Vec2) -> Option<&TileKind> {
        // A negative number becomes a huge one, so one comparison sees to both sides.
        let [x, y, width] = [cell.x, cell.y, self.size.x].map(|it| it as u32 as u64);
        let kind = *self
            .cells
            .get(usize::try_from(y * width + x).ok().filter(|_| x < width)?)?;
        self.tile_kinds.get(usize::from(kind).wrapping_sub(1))
    }

    pub(crate) fn tile_kinds(&self) -> impl Iterator<Item = &TileKind> {
        self.tile_kinds.iter()
    }

    /// The prefabs that are fired during play.
    pub(crate) fn spawned_later(&self) -> impl Iterator<Item = &Prefab> {
        let changed = self
            .entities
            .iter()
            .filter_map(|entity| entity.components.as_deref());
        let mentions = self.prefabs.values().chain(changed).flat_map(fit::mentions);
        mentions
            .filter(|(component, ..)| !["Carries", "Prize"].contains(component))
            .filter_map(|(.., name)| self.prefab(name))
    }

    pub(crate) fn tile_named(&self, name: Name) -> Option<&TileKind> {
        self.tile_kinds.iter().find(|kind| kind.name == name)
    }
}
