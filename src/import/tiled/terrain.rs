//! Where on a layout there is room to stand.

use reprise_engine::value::{Rect, Vec2};

use super::layout::Layout;
use crate::authoring::Draft;
use crate::rules::components::{Hazard, Solid};
use crate::rules::grid::{DIRECTIONS, DOWN};
use crate::rules::{Prefab, can_be_stood_on};

#[derive(Clone, Copy)]
pub(super) struct Terrain<'a> {
    pub layout: &'a Layout,
    /// A draft, for the game's prefabs.
    pub defaults: &'a Draft,
}

impl Terrain<'_> {
    fn prefab_at(&self, cell: Vec2) -> Option<&Prefab> {
        self.defaults.prefab(self.layout.tile_at(cell)?.prefab)
    }

    pub fn is_solid(&self, cell: Vec2) -> bool {
        self.prefab_at(cell).is_some_and(Prefab::has::<Solid>)
    }

    /// Whether a cell is in the level, and neither blocks nor kills.
    pub fn is_free(&self, cell: Vec2) -> bool {
        let is_bad = |prefab: &Prefab| prefab.has::<Solid>() || prefab.has::<Hazard>();
        self.layout.area().contains(cell) && !self.prefab_at(cell).is_some_and(is_bad)
    }

    pub fn can_stand_in(&self, cell: Vec2) -> bool {
        self.is_free(cell) && self.prefab_at(cell + DOWN).is_some_and(can_be_stood_on)
    }

    /// Where something that is let go in a cell lands, unless it dies.
    pub fn landing(&self, from: Vec2) -> Option<Vec2> {
        let column = std::iter::successors(Some(from), |&cell| Some(cell + DOWN));
        column
            .take_while(|&cell| self.is_free(cell))
            .find(|&cell| self.can_stand_in(cell))
    }

    /// The nearest cell to stand in. Of two that are as near, the higher.
    pub fn nearest_floor(&self, to: Vec2) -> Option<Vec2> {
        let cells = self.layout.area().points();
        let floors = cells.filter(|&cell| self.can_stand_in(cell));
        floors.min_by_key(|&cell| distance(cell, to))
    }

    /// The cells to stand in, in the open space that has the most of them.
    ///
    /// The top row is left out, since it is usually the outside of the roof.
    pub fn main_floors(&self) -> Vec<Vec2> {
        let area = self.layout.area();
        let mut is_seen = vec![false; self.layout.cell_count()];
        let mut best = Vec::new();
        for first in area.points() {
            let mut floors = self.flood(first, &mut is_seen);
            floors.retain(|&cell| cell.y > 0 && self.can_stand_in(cell));
            if floors.len() > best.len() {
                best = floors;
            }
        }
        best
    }

    /// The cells that connect to `first` and are not solid, unless they have been seen.
    fn flood(&self, first: Vec2, is_seen: &mut [bool]) -> Vec<Vec2> {
        let mut cells = Vec::new();
        let mut visit = |cell, cells: &mut Vec<Vec2>| {
            if let Some(index) = self.layout.index(cell)
                && !std::mem::replace(&mut is_seen[index], true)
                && !self.is_solid(cell)
            {
                cells.push(cell);
            }
        };
        visit(first, &mut cells);
        let mut done = 0;
        while let Some(&cell) = cells.get(done) {
            for step in DIRECTIONS {
                visit(cell + step, &mut cells);
            }
            done += 1;
        }
        cells
    }
}

/// The steps between two cells, across and down.
pub(super) fn distance(one: Vec2, other: Vec2) -> i32 {
    (one.x - other.x).abs() + (one.y - other.y).abs()
}

/// The cells within `margin` of one.
pub(super) fn around(cell: Vec2, margin: i32) -> Rect {
    Rect::at(cell, Vec2::new(1, 1)).grown(margin)
}
