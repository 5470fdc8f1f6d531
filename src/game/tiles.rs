//! The grid as it is now: the level's own, which all states share, and the cells that have changed.

use serde::{Deserialize, Serialize};

use super::Level;
use super::level::TileKind;
use crate::engine::value::{Name, Rect, Vec2};

/// The side of a cell, in pixels.
pub(crate) const TILE: i32 = 16;

/// Where something stands that stands in a cell.
pub(crate) fn feet_of(cell: Vec2) -> Vec2 {
    cell * TILE + Vec2::new(TILE / 2, TILE)
}

/// The cells that a box reaches into.
#[inline]
pub(super) fn cells_under(area: Rect) -> Rect {
    Rect { min: area.min / TILE, max: (area.max + Vec2::new(TILE - 1, TILE - 1)) / TILE }
}

/// The cells that are no longer as the level has them.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Changes {
    /// In order of cell.
    changed_cells: Vec<Change>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Change {
    cell: Vec2,
    tile: Option<Name>,
}

impl Changes {
    pub(super) fn set(&mut self, cell: Vec2, tile: Option<Name>) {
        match self.find(cell) {
            Ok(index) => self.changed_cells[index].tile = tile,
            Err(index) => self.changed_cells.insert(index, Change { cell, tile }),
        }
    }

    fn find(&self, cell: Vec2) -> Result<usize, usize> {
        self.changed_cells.binary_search_by_key(&cell, |change| change.cell)
    }
}

// Derived, `clone_from` would allocate on every snapshot.
impl Clone for Changes {
    fn clone(&self) -> Self {
        Self { changed_cells: self.changed_cells.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.changed_cells.clone_from(&source.changed_cells);
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Tiles<'a> {
    level: &'a Level,
    changes: &'a Changes,
}

impl<'a> Tiles<'a> {
    pub fn new(level: &'a Level, changes: &'a Changes) -> Self {
        Self { level, changes }
    }

    #[inline]
    pub fn get(self, cell: Vec2) -> Option<&'a TileKind> {
        let original = self.level.tile_at(cell)?;
        match original.can_change.then(|| self.changes.find(cell)) {
            Some(Ok(index)) => self.level.tile_named(self.changes.changed_cells[index].tile?),
            _ => Some(original),
        }
    }

    /// The left and right edges are walls of any height. Above and below, the level is open.
    #[inline]
    pub fn is_solid(self, cell: Vec2) -> bool {
        !(0..self.level.size.x).contains(&cell.x) || self.get(cell).is_some_and(|tile| tile.is_solid)
    }

    /// The first solid cell that a box reaches into.
    #[inline]
    pub fn solid_in(self, area: Rect) -> Option<Vec2> {
        cells_under(area).points().find(|&cell| self.is_solid(cell))
    }

    /// How much of a move along one axis a box can make before it meets a solid cell.
    #[inline]
    pub fn sweep(self, area: Rect, direction: Vec2, distance: i32) -> i32 {
        let front = match (direction.x, direction.y) {
            (1, _) => area.max.x,
            (-1, _) => -area.min.x,
            (_, 1) => area.max.y,
            _ => -area.min.y,
        };
        // Only a step that enters a new row or column of cells can meet anything new.
        let is_blocked =
            |&free: &i32| self.solid_in(leading_edge(area.moved(direction * (free + 1)), direction)).is_some();
        ((-front).rem_euclid(TILE)..distance).step_by(TILE as usize).find(is_blocked).unwrap_or(distance)
    }
}

/// The row or column of a box's pixels that is foremost in a direction.
#[inline]
pub(super) fn leading_edge(Rect { min, max }: Rect, direction: Vec2) -> Rect {
    let cut = |min, max, direction| match direction {
        1 => (max - 1, max),
        -1 => (min, min + 1),
        _ => (min, max),
    };
    let ((left, right), (top, bottom)) = (cut(min.x, max.x, direction.x), cut(min.y, max.y, direction.y));
    Rect { min: Vec2::new(left, top), max: Vec2::new(right, bottom) }
}
