//! The current tiles: the level's grid, which all states share, plus the cells that have changed.

use reprise_engine::value::{Rect, Vec2};

use super::Changes;
use super::grid::{DOWN, TILE, UP, area_of_cell, cells_under, leading_edge};
use super::level::{Level, TileKind};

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
    #[inline(always)]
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

    /// The pixels of the first solid cell that a box reaches into.
    #[inline]
    pub fn solid_in(self, area: Rect) -> Option<Rect> {
        let cell = cells_under(area)
            .points()
            .find(|&cell| self.is_solid(cell))?;
        Some(area_of_cell(cell))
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
    #[inline(always)]
    fn blocks(self, area: Rect, direction: Vec2) -> bool {
        if direction == DOWN {
            self.has_floor_in_last_row(area)
        } else {
            self.solid_in(leading_edge(area, direction)).is_some()
        }
    }

    /// Every body that stands on a tile asks this on every tick, so it has a loop of its own.
    #[inline(always)]
    fn has_floor_in_last_row(self, area: Rect) -> bool {
        let first = area.min / TILE;
        let last = (area.max - Vec2::new(1, 1)) / TILE;
        for column in first.x..last.x + 1 {
            if self.is_floor(Vec2::new(column, last.y)) {
                return true;
            }
        }
        false
    }
}
