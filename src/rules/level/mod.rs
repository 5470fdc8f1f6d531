//! A level, with all that its rules read.

mod art_link;
mod constraints;
mod library;
mod overrides;
mod read;
mod warnings;
mod words;
mod write;

use std::collections::BTreeMap;

pub(crate) use art_link::ArtLink;
pub(crate) use library::{PrefabLibrary, is_for_echoes};
pub(crate) use overrides::{
    changed_prefab, component_names, missing_components, without_components,
};
pub(crate) use read::{DEFAULT_THEME, FORMAT, MAX_CELLS, check_entity_count, parse_or};
use reprise_engine::assets::ArtSlot;
use reprise_engine::ecs::Component;
use reprise_engine::value::{Name, Rect, Vec2};
use serde::Serialize;
pub(crate) use warnings::THEMES;
use words::Words;
pub(crate) use words::{Dialogues, check_line, lines_named, read_dialogues};

use super::components::{
    Breakable, Crumbles, Door, Ladder, OneWay, Parts, Path, Pickup, Prize, Solid, Tile, Tough,
};
use super::tuning::Tuning;

pub(crate) type Prefab = reprise_engine::ecs::Prefab<Parts>;

/// Whether a prefab is `Solid` or `OneWay`, be it a tile or an entity.
pub(crate) fn can_be_stood_on(prefab: &Prefab) -> bool {
    prefab.has::<Solid>() || prefab.has::<OneWay>()
}

/// Whether a prefab makes a platform, which is an entity that can be stood on.
fn makes_platform(prefab: &Prefab) -> bool {
    can_be_stood_on(prefab) && !prefab.has::<Tile>()
}

/// The tile number of a cell that has no tile.
const EMPTY_CELL: u8 = 0;

/// A level as the rules run it.
#[derive(PartialEq)]
pub struct Level {
    pub(crate) name: String,
    pub(crate) theme: Name,
    pub(crate) seed: u64,
    map: Vec<String>,
    /// The entities that are listed apart from the map.
    entities: Vec<Placement>,
    legend: BTreeMap<char, Name>,
    pub(crate) tuning: Tuning,
    prefabs: BTreeMap<Name, Prefab>,

    /// The level's own pictures, for the view alone.
    pub(crate) art: ArtSlot,
    pub(crate) words: Words,

    // The remaining fields are derived from those above.
    /// The map's size in cells.
    pub(crate) size: Vec2,
    /// Tile numbers, row by row: `EMPTY_CELL`, or one more than an index in `tile_kinds`.
    cells: Vec<u8>,
    /// Sorted by name.
    tile_kinds: Vec<TileKind>,
    /// The entities that are drawn on the map, in reading order.
    map_entities: Vec<Placement>,
    /// How many entities the level starts with, children included.
    pub(crate) entity_count: u32,
}

/// An entity that the level starts with.
#[derive(PartialEq, Serialize)]
struct Placement {
    prefab: Name,
    /// A column and a row.
    at: Vec2,
    /// The prefab, with this entity's changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    components: Option<Box<Prefab>>,
    /// The prefab's components that this entity lacks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    without: Vec<String>,
}

/// A prefab that has the `Tile` tag, with the properties that every tick reads cached.
#[derive(PartialEq)]
pub(crate) struct TileKind {
    pub name: Name,
    pub prefab: Prefab,
    pub is_solid: bool,
    pub is_one_way: bool,
    pub is_ladder: bool,
    /// Whether the tile can be broken, opened, made to crumble or picked up.
    pub is_removable: bool,
    /// Whether a rule other than dragging can change its cell.
    pub can_change: bool,
}

impl TileKind {
    fn new(name: Name, prefab: &Prefab) -> Self {
        let is_removable = prefab.has::<Breakable>()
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
            is_removable,
            can_change: is_removable || prefab.has::<Prize>(),
        }
    }

    /// Whether the tile is solid, and no rule but dragging can change its cell.
    pub fn is_permanent_wall(&self) -> bool {
        self.is_solid && !self.can_change
    }
}

impl Level {
    /// All the map's cells.
    pub(crate) fn bounds(&self) -> Rect {
        Rect::at(Vec2::ZERO, self.size)
    }

    /// Looks up a prefab. Any name that another prefab refers to is found, since reading the level
    /// has checked them all.
    pub(crate) fn prefab(&self, name: Name) -> Option<&Prefab> {
        self.prefabs.get(&name)
    }

    /// A placed entity's prefab, with that entity's changes.
    fn prefab_of<'a>(&'a self, placement: &'a Placement) -> Option<&'a Prefab> {
        match &placement.components {
            Some(changed) => Some(changed),
            None => self.prefab(placement.prefab),
        }
    }

    /// The named prefabs, and the changed copies that single entities have.
    fn all_prefabs(&self) -> impl Iterator<Item = &Prefab> {
        let entities = self.entities.iter();
        let changed = entities.filter_map(|entity| entity.components.as_deref());
        self.prefabs.values().chain(changed)
    }

    /// Whether any prefab, or any entity's changes to one, has a `T`.
    pub(crate) fn uses<T: Component<Parts>>(&self) -> bool {
        self.all_prefabs().any(Prefab::has::<T>)
    }

    /// Whether anything but a platform has a path.
    pub(super) fn has_flyers(&self) -> bool {
        self.all_prefabs()
            .any(|prefab| prefab.has::<Path>() && !can_be_stood_on(prefab))
    }

    /// Whether any entity is solid or can be stood on.
    pub(super) fn has_platforms(&self) -> bool {
        self.all_prefabs().any(makes_platform)
    }

    /// The name, prefab and cell of each entity that the level starts with.
    pub(super) fn placements(&self) -> impl Iterator<Item = (Name, &Prefab, Vec2)> {
        let placements = self.map_entities.iter().chain(&self.entities);
        placements.filter_map(|placement| {
            let prefab = self.prefab_of(placement)?;
            Some((placement.prefab, prefab, placement.at))
        })
    }

    /// The tile that the level starts with in a cell.
    #[inline]
    pub(crate) fn tile_at(&self, cell: Vec2) -> Option<&TileKind> {
        // The casts make a negative coordinate huge, so one comparison checks both bounds.
        let x = u64::from(cell.x as u32);
        let y = u64::from(cell.y as u32);
        let width = u64::from(self.size.x as u32);
        if x >= width {
            return None;
        }
        let index = usize::try_from(y * width + x).ok()?;
        let number = *self.cells.get(index)?;
        // `EMPTY_CELL` wraps to an index that is out of range.
        self.tile_kinds.get(usize::from(number).wrapping_sub(1))
    }

    pub(crate) fn tile_kinds(&self) -> impl Iterator<Item = &TileKind> {
        self.tile_kinds.iter()
    }

    pub(crate) fn tile_named(&self, name: Name) -> Option<&TileKind> {
        Some(&self.tile_kinds[self.tile_index(name)?])
    }

    fn tile_index(&self, name: Name) -> Option<usize> {
        let kinds = &self.tile_kinds;
        kinds.binary_search_by(|kind| kind.name.cmp(&name)).ok()
    }

    /// The prefabs that are fired during play.
    pub(crate) fn projectiles(&self) -> impl Iterator<Item = &Prefab> {
        self.all_prefabs()
            .flat_map(constraints::references)
            .filter(|reference| !matches!(reference.component, "Carries" | "Prize"))
            .filter_map(|reference| self.prefab(reference.target))
    }
}
