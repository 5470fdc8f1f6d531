//! Settles the level's bounds, and which tile each of its cells gets.

use reprise_engine::Result;
use reprise_engine::value::{Name, Rect, Vec2};

use super::collect::Placement;
use super::geometry::{nearest_cell, pixels_to_cells};
use super::map::Map;
use super::meaning::{Evidence, GOAL, GROUND, Meanings, Role};
use super::solids::choose_solids;
use crate::authoring::Draft;
use crate::import::{Extent, Warnings};
use crate::rules::components::{Hazard, Ladder, OneWay, Solid};

const DOOR: Name = Name::new("door");

/// A level's tiles and entities, in cells from its own top left.
pub(super) struct Layout {
    /// The cells of the map that the level has.
    pub bounds: Rect,
    /// In the order of painting.
    pub tiles: Vec<Placement>,
    pub entities: Vec<Placement>,
    /// For each cell, one more than the index of the tile that is on top, or else 0.
    cells: Vec<u32>,
}

impl Layout {
    /// Whatever turns out not to be solid after all becomes a picture in `meanings`.
    pub fn new(
        map: &Map,
        meanings: &mut Meanings,
        defaults: &Draft,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        settle_doors(meanings);
        let mut placements = choose_solids(map, meanings, defaults, warnings)?;
        let bounds = if meanings.is_explicit {
            extended_bounds(&placements, map, warnings)?
        } else {
            let bounds = guessed_bounds(&placements, map, warnings)?;
            placements.retain_mut(|placement| fit(placement, bounds, defaults));
            // The bounds are set, so this only checks the limits.
            extend(Extent::new(Some(bounds)), &placements, warnings)?;
            bounds
        };
        for placement in &mut placements {
            placement.area = placement.area.moved(-bounds.min);
        }
        let (mut tiles, entities): (Vec<_>, Vec<_>) = placements
            .into_iter()
            .partition(|placement| defaults.is_tile(placement.prefab));
        if !meanings.is_explicit {
            tiles.sort_by_cached_key(|tile| (precedence(tile, defaults), tile.source.layer));
        }

        let mut layout = Self {
            bounds,
            tiles,
            entities,
            cells: vec![0; (bounds.size().x * bounds.size().y) as usize],
        };
        layout.paint(meanings.is_explicit, warnings);
        Ok(layout)
    }

    /// All the level's cells.
    pub fn area(&self) -> Rect {
        Rect::at(Vec2::ZERO, self.bounds.size())
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    pub fn tile_at(&self, cell: Vec2) -> Option<&Placement> {
        let number = self.cells[self.index(cell)?];
        self.tiles.get((number as usize).checked_sub(1)?)
    }

    /// Where a cell is in a list of them, row by row.
    pub fn index(&self, cell: Vec2) -> Option<usize> {
        let index = || (cell.y * self.bounds.size().x + cell.x) as usize;
        self.area().contains(cell).then(index)
    }

    fn paint(&mut self, warns_of_overlaps: bool, warnings: &mut Warnings) {
        for (number, tile) in (1..).zip(&self.tiles) {
            let is_other = |cell| {
                self.tile_at(cell)
                    .is_some_and(|old| old.prefab != tile.prefab)
            };
            if warns_of_overlaps && tile.area.points().any(is_other) {
                let message =
                    "a cell holds one tile here, so this takes the place of some that are under it";
                warnings.add(&tile.source.span, message);
            }
            for cell in tile.area.points() {
                if let Some(index) = self.index(cell) {
                    self.cells[index] = number;
                }
            }
        }
    }
}

/// In a map that has a key and a goal, a door is a door. In one with a goal alone it is a picture.
fn settle_doors(meanings: &mut Meanings) {
    let mut has = |name| {
        let mut readings = meanings.readings_mut();
        readings.any(|reading| reading.role == Role::Prefab(name))
    };
    let has_key = has(Name::new("key"));
    if !has(GOAL) {
        return;
    }
    for reading in meanings.readings_mut() {
        if reading.role == Role::Door {
            let is_locked = has_key && reading.label.text.eq_ignore_ascii_case(DOOR.as_str());
            reading.role = if is_locked {
                Role::Prefab(DOOR)
            } else {
                Role::Picture
            };
        }
    }
}

/// Of two tiles that are guessed to be in one cell, the greater stays.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    Other,
    Hazard,
    Ledge,
    /// Among these, the higher layer's tile stays.
    Ground,
    Block,
    Ladder,
}

fn precedence(tile: &Placement, defaults: &Draft) -> Precedence {
    let prefab = defaults.prefab(tile.prefab).expect("it is a tile");
    // A shape often overlaps the ground by a little, but a tile is where it is meant to be.
    let is_exact = tile.source.object.is_none();
    let has_class = tile.source.reading.evidence == Evidence::Class;
    if prefab.has::<Ladder>() {
        Precedence::Ladder
    } else if tile.prefab == GROUND {
        Precedence::Ground
    } else if prefab.has::<Solid>() || tile.is_overridden() {
        Precedence::Block
    } else if is_exact && (has_class || prefab.has::<Hazard>()) {
        Precedence::Ground
    } else if prefab.has::<OneWay>() {
        Precedence::Ledge
    } else if prefab.has::<Hazard>() {
        Precedence::Hazard
    } else {
        Precedence::Other
    }
}

/// A finite map keeps its size, unless something is outside it. An infinite map is as large as what
/// is on it.
fn extended_bounds(placements: &[Placement], map: &Map, warnings: &mut Warnings) -> Result<Rect> {
    let stated = map.size.map(|size| Rect::at(Vec2::ZERO, size));
    for Placement { area, source, .. } in placements {
        if stated.is_some_and(|stated| stated.union(*area) != stated) {
            let message = "this is outside the map, which is extended to take it in";
            warnings.add(&source.span, message);
        }
    }
    let mut extent = Extent::new(None);
    if let Some(stated) = stated {
        let checked = extent.add(stated);
        checked.map_err(|error| warnings.locate(&map.span, error))?;
    }
    extend(extent, placements, warnings)
}

/// Other games put walls and notes outside a finite map, where no player sees them, so it keeps its
/// size. An infinite map takes in its pictures too.
fn guessed_bounds(placements: &[Placement], map: &Map, warnings: &Warnings) -> Result<Rect> {
    let mut extent = Extent::new(None);
    if let Some(size) = map.size {
        let checked = extent.add(Rect::at(Vec2::ZERO, size));
        checked.map_err(|error| warnings.locate(&map.span, error))?;
        return extend(extent, &[], warnings);
    }
    for layer in &map.layers {
        if !layer.style.is_visible || layer.has_parallax() {
            continue;
        }
        let offset = nearest_cell(pixels_to_cells(map, layer.style.offset));
        for (cell, _) in layer.cells() {
            let checked = extent.add(Rect::at(cell + offset, Vec2::new(1, 1)));
            checked.map_err(|error| warnings.locate(&layer.span, error))?;
        }
    }
    extend(extent, placements, warnings)
}

fn extend(mut extent: Extent, placements: &[Placement], warnings: &Warnings) -> Result<Rect> {
    for Placement { area, source, .. } in placements {
        let checked = extent.add(*area);
        checked.map_err(|error| warnings.locate(&source.span, error))?;
    }
    Ok(extent.bounds.unwrap_or(Rect::new(0, 0, 1, 1)))
}

/// Crops a tile to the bounds, or moves an entity into them. Returns whether anything is left.
fn fit(placement: &mut Placement, bounds: Rect, defaults: &Draft) -> bool {
    let clamp = |point: Vec2, max: Vec2| {
        let x = point.x.clamp(bounds.min.x, max.x);
        Vec2::new(x, point.y.clamp(bounds.min.y, max.y))
    };
    let Rect { min, max } = placement.area;
    let is_inside = placement.area.overlaps(bounds);
    if defaults.is_tile(placement.prefab) {
        placement.area = Rect {
            min: clamp(min, bounds.max),
            max: clamp(max, bounds.max),
        };
        return is_inside;
    }
    let one_cell = Vec2::new(1, 1);
    placement.area = Rect::at(clamp(min, bounds.max - one_cell), one_cell);
    true
}
