//! Everything that stops a body: the tiles and the platforms.

use reprise_engine::value::{Rect, Vec2};

use super::components::BoundingBox;
use super::grid::{DOWN, TILE, cell_of, feet_of};
use super::platforms::Platforms;
use super::spatial_index::ALL_IDS;
use super::tiles::Tiles;

/// How far away a clear spot is looked for, in cells.
const CLEAR_SPOT_REACH_CELLS: i32 = 8;

/// Answers one body's collision queries.
#[derive(Clone, Copy)]
pub(super) struct Solids<'a> {
    pub tiles: Tiles<'a>,
    platforms: &'a Platforms,
}

impl<'a> Solids<'a> {
    #[inline(always)]
    pub fn new(tiles: Tiles<'a>, platforms: &'a mut Platforms) -> Self {
        Self {
            tiles,
            platforms: platforms.for_one_body(),
        }
    }

    /// Whether a box overlaps a solid tile or a solid platform.
    pub fn overlaps(self, area: Rect) -> bool {
        self.tiles.solid_in(area).is_some() || self.platforms.solid_in(area, ALL_IDS).is_some()
    }

    /// How much of a move along one axis a box can make.
    #[inline(always)]
    pub fn sweep(self, area: Rect, direction: Vec2, distance: i32) -> i32 {
        let free = self.tiles.sweep(area, direction, distance);
        self.platforms.sweep(area, direction, free, ALL_IDS)
    }

    /// Whether a box is standing on something.
    #[inline(always)]
    pub fn supports(self, area: Rect) -> bool {
        self.sweep(area, DOWN, 1) == 0
    }

    /// Where a box can stand clear of solids: at `feet`, or else in one of the nearest cells.
    ///
    /// If none is clear, the result is [`spot_in_sky`], which may not be clear either.
    pub fn nearest_clear_spot(self, bounds: BoundingBox, feet: Vec2) -> Vec2 {
        let is_clear = |feet| !self.overlaps(bounds.at(feet));
        if is_clear(feet) {
            return feet;
        }
        let clear_cell = nearest_cell(feet, CLEAR_SPOT_REACH_CELLS, |cell| is_clear(feet_of(cell)));
        clear_cell.map_or(spot_in_sky(feet), feet_of)
    }
}

/// The place just above the map, in the column of `feet`. No tile is there, but the level's edges
/// reach that high, and so can a platform.
pub(super) fn spot_in_sky(feet: Vec2) -> Vec2 {
    feet_of(Vec2::new(feet.x.div_euclid(TILE), -1))
}

/// The cell within reach that passes `fits` and whose feet are nearest to `feet`. A tie goes to
/// the upper cell, and then to the left one.
pub(super) fn nearest_cell(
    feet: Vec2,
    reach_cells: i32,
    mut fits: impl FnMut(Vec2) -> bool,
) -> Option<Vec2> {
    let own_cell = cell_of(feet);
    let in_reach = Rect::at(own_cell, Vec2::new(1, 1)).grown(reach_cells);
    let distance_squared = |&cell: &Vec2| {
        let offset = feet_of(cell) - feet;
        offset.x.pow(2) + offset.y.pow(2)
    };
    in_reach
        .points()
        .filter(|&cell| fits(cell))
        .min_by_key(distance_squared)
}
