//! The current tiles: the level's grid, which all states share, plus the cells that have changed.

use reprise_engine::value::{Name, Rect, Vec2};
use serde::{Deserialize, Serialize};

use super::grid::{DOWN, TILE, UP, cells_under, leading_edge};
use super::level::{Level, TileKind};

/// The cells that differ from the level's grid.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Changes {
    /// Sorted by cell.
    changed_cells: Vec<Change>,
    /// Whether a tile was ever dragged. Until then, only tiles that can change are looked up.
    is_rearranged: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Change {
    cell: Vec2,
    tile: Option<Name>,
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
        let index = self.find(cell).ok()?;
        let name = self.changed_cells[index].tile;
        Some(name.and_then(|name| level.tile_named(name)))
    }

    /// Replaces or removes a tile that can change.
    pub(super) fn set(&mut self, cell: Vec2, tile: Option<Name>) {
        match self.find(cell) {
            Ok(index) => self.changed_cells[index].tile = tile,
            Err(index) => self.changed_cells.insert(index, Change { cell, tile }),
        }
    }

    /// Puts a tile in an empty cell. If the level has the same tile there, the change is forgotten.
    pub(super) fn put_back(&mut self, level: &Level, cell: Vec2, tile: Name) {
        if let Ok(index) = self.find(cell)
            && let Some(original) = level.tile_at(cell)
            && original.name == tile
        {
            self.changed_cells.remove(index);
        } else {
            self.set(cell, Some(tile));
        }
    }

    /// Empties a cell for dragging, even if its tile could not otherwise change.
    pub(super) fn lift_out(&mut self, cell: Vec2) {
        self.set(cell, None);
        self.is_rearranged = true;
    }

    fn find(&self, cell: Vec2) -> Result<usize, usize> {
        self.changed_cells
            .binary_search_by_key(&cell, |change| change.cell)
    }
}

// A derived `clone_from` would allocate on every snapshot.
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

/// A level's tiles, with one state's changes applied.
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

    /// Whether the top of a cell can be stood on. Of a ladder, only the highest cell can.
    #[inline]
    pub fn is_floor(self, cell: Vec2) -> bool {
        let Some(tile) = self.get(cell) else {
            return false;
        };
        tile.is_solid || tile.is_one_way || (tile.is_ladder && !self.is_ladder(cell + UP))
    }

    #[inline]
    pub fn is_ladder(self, cell: Vec2) -> bool {
        self.get(cell).is_some_and(|tile| tile.is_ladder)
    }

    /// Whether a box is between the level's left and right edges.
    pub fn is_between_edges(self, area: Rect) -> bool {
        area.min.x >= 0 && area.max.x <= self.level.size.x * TILE
    }

    /// Whether a box reaches into a solid cell.
    #[inline]
    pub fn has_solid_in(self, area: Rect) -> bool {
        cells_under(area).points().any(|cell| self.is_solid(cell))
    }

    /// How much of a move along one axis a box can make before it meets a solid cell or, on the
    /// way down, a floor.
    #[inline(always)]
    pub fn sweep(self, area: Rect, direction: Vec2, distance: i32) -> i32 {
        // The leading side of the box, on an axis that points along `direction`.
        let front = match (direction.x, direction.y) {
            (1, _) => area.max.x,
            (-1, _) => -area.min.x,
            (_, 1) => area.max.y,
            _ => -area.min.y,
        };
        // Only a step that enters a new row or column of cells can meet anything new.
        let mut free = (-front).rem_euclid(TILE);
        while free < distance && !self.blocks(area.moved(direction * (free + 1)), direction) {
            free += TILE;
        }
        free.min(distance)
    }

    /// Whether a box that has just moved in a direction has run into a tile that stops it.
    fn blocks(self, area: Rect, direction: Vec2) -> bool {
        let mut entered = cells_under(leading_edge(area, direction)).points();
        if direction == DOWN {
            entered.any(|cell| self.is_floor(cell))
        } else {
            entered.any(|cell| self.is_solid(cell))
        }
    }
}
