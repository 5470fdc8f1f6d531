//! The grid as it is now: the level's own, which all states share, and the cells that have changed.

use reprise_engine::value::{Name, Rect, Vec2};
use serde::{Deserialize, Serialize};

use super::grid::{DOWN, TILE, UP, cells_under, leading_edge};
use super::level::{Level, TileKind};

/// The cells that are no longer as the level has them.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Changes {
    /// In order of cell.
    changed_cells: Vec<Change>,
    /// Whether a tile was ever dragged. Until then, most cells need no looking up.
    is_rearranged: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Change {
    cell: Vec2,
    tile: Option<Name>,
}

impl Changes {
    /// The tile that is in a cell now. It borrows only the level.
    #[inline(always)]
    pub(super) fn tile<'a>(&self, level: &'a Level, cell: Vec2) -> Option<&'a TileKind> {
        let original = level.tile_at(cell);
        if self.is_rearranged || original?.can_change {
            self.changed(level, cell).unwrap_or(original)
        } else {
            original
        }
    }

    #[inline(never)]
    fn changed<'a>(&self, level: &'a Level, cell: Vec2) -> Option<Option<&'a TileKind>> {
        Some(
            self.changed_cells[self.find(cell).ok()?]
                .tile
                .and_then(|name| level.tile_named(name)),
        )
    }

    pub(super) fn set(&mut self, cell: Vec2, tile: Option<Name>) {
        match self.find(cell) {
            Ok(index) => self.changed_cells[index].tile = tile,
            Err(index) => self.changed_cells.insert(index, Change { cell, tile }),
        }
    }

    /// Puts a tile in an empty cell.
    pub(super) fn put_back(&mut self, level: &Level, cell: Vec2, tile: Name) {
        match self.find(cell) {
            Ok(index) if level.tile_at(cell).is_some_and(|it| it.name == tile) => {
                _ = self.changed_cells.remove(index)
            }
            _ => self.set(cell, Some(tile)),
        }
    }

    /// Empties a cell of any kind.
    pub(super) fn lift_out(&mut self, cell: Vec2) {
        self.set(cell, None);
        self.is_rearranged = true;
    }

    fn find(&self, cell: Vec2) -> Result<usize, usize> {
        self.changed_cells
            .binary_search_by_key(&cell, |change| change.cell)
    }
}

// Derived, `clone_from` would allocate on every snapshot.
impl Clone for Changes {
    fn clone(&self) -> Self {
        Self {
            changed_cells: self.changed_cells.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.changed_cells.clone_from(&source.changed_cells);
        self.is_rearranged = source.is_rearranged;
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

    #[inline(always)]
    pub fn get(self, cell: Vec2) -> Option<&'a TileKind> {
        self.changes.tile(self.level, cell)
    }

    /// The left and right edges are walls of any height. Above and below, the level is open.
    #[inline(always)]
    pub fn is_solid(self, cell: Vec2) -> bool {
        !(0..self.level.size.x).contains(&cell.x)
            || self.get(cell).is_some_and(|tile| tile.is_solid)
    }

    /// Whether the top of a cell can be stood on.
    #[inline]
    pub fn is_floor(self, cell: Vec2) -> bool {
        let is_ladder = |cell| self.get(cell).is_some_and(|tile| tile.is_ladder);
        let is_floor =
            |it: &TileKind| it.is_solid || it.is_one_way || (it.is_ladder && !is_ladder(cell + UP));
        self.get(cell).is_some_and(is_floor)
    }

    /// Whether a box is between the level's left and right edges.
    pub fn spans(self, area: Rect) -> bool {
        area.min.x >= 0 && area.max.x <= self.level.size.x * TILE
    }

    /// The first solid cell that a box reaches into.
    #[inline]
    pub fn solid_in(self, area: Rect) -> Option<Vec2> {
        cells_under(area).points().find(|&cell| self.is_solid(cell))
    }

    /// How much of a move along one axis a box can make before it meets a solid cell, or on the way down a floor.
    #[inline(always)]
    pub fn sweep(self, area: Rect, direction: Vec2, distance: i32) -> i32 {
        let front = match (direction.x, direction.y) {
            (1, _) => area.max.x,
            (-1, _) => -area.min.x,
            (_, 1) => area.max.y,
            _ => -area.min.y,
        };
        // Only a step that enters a new row or column of cells can meet anything new.
        let mut free = (-front).rem_euclid(TILE);
        while free < distance && !self.bar(area.moved(direction * (free + 1)), direction) {
            free += TILE;
        }
        free.min(distance)
    }

    /// Whether a box that has just moved has run into anything.
    fn bar(self, area: Rect, direction: Vec2) -> bool {
        let mut entered = cells_under(leading_edge(area, direction)).points();
        if direction == DOWN {
            entered.any(|cell| self.is_floor(cell))
        } else {
            entered.any(|cell| self.is_solid(cell))
        }
    }
}
