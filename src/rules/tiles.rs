//! The current tiles: the level's grid, which all states share, plus the cells that have changed.

use reprise_engine::sim::Run;
use reprise_engine::value::{Rect, Vec2};

use super::grid::{TILE, UP, area_of_cell, cells_under};
use super::level::{Level, TileKind};
use super::{Changes, Reprise};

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

    /// The tiles of a run's current state.
    pub fn of(run: &'a Run<Reprise>) -> Self {
        Self::new(&run.rules().level, &run.state().globals)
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
        // From the leading side of the box to a line between cells, along `direction`.
        let to_line = match (direction.x, direction.y) {
            (1, _) => area.max.x.wrapping_neg(),
            (-1, _) => area.min.x,
            (_, 1) => area.max.y.wrapping_neg(),
            _ => area.min.y,
        };
        // Only a step that enters a new row or column of cells can meet anything new.
        let mut free = to_line.rem_euclid(TILE);
        while free < distance && !self.blocks(area.moved(direction * (free + 1)), direction) {
            free += TILE;
        }
        free.min(distance)
    }

    /// Whether a box that has just moved in a direction has run into a tile that stops it.
    #[inline(always)]
    fn blocks(self, area: Rect, direction: Vec2) -> bool {
        let first = area.min / TILE;
        let last = (area.max - Vec2::new(1, 1)) / TILE;
        let mut rows = first.y..last.y + 1;
        let mut columns = first.x..last.x + 1;
        match (direction.x, direction.y) {
            (1, _) => rows.any(|row| self.is_solid(Vec2::new(last.x, row))),
            (-1, _) => rows.any(|row| self.is_solid(Vec2::new(first.x, row))),
            (_, 1) => columns.any(|column| self.is_floor(Vec2::new(column, last.y))),
            _ => columns.any(|column| self.is_solid(Vec2::new(column, first.y))),
        }
    }
}
