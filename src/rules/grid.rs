//! Cells, pixels and directions.

use reprise_engine::value::{Rect, Vec2};

pub(crate) const UP: Vec2 = Vec2::new(0, -1);
pub(crate) const DOWN: Vec2 = Vec2::new(0, 1);
pub(crate) const LEFT: Vec2 = sideways(-1);
pub(crate) const RIGHT: Vec2 = sideways(1);
/// The order breaks ties, such as which of two doors a key opens.
pub(crate) const DIRECTIONS: [Vec2; 4] = [UP, DOWN, LEFT, RIGHT];

/// A horizontal direction: `side` is -1 for left, and 1 for right.
pub(crate) const fn sideways(side: i32) -> Vec2 {
    Vec2::new(side, 0)
}

/// The side of a cell, in pixels.
pub(crate) const TILE: i32 = 16;

/// The middle of a cell's bottom edge, which is the position of an entity that stands in it.
pub(crate) fn feet_of(cell: Vec2) -> Vec2 {
    cell * TILE + Vec2::new(TILE / 2, TILE)
}

/// The cell that an entity at `feet` stands in. It reverses [`feet_of`].
#[inline]
pub(crate) fn cell_of(feet: Vec2) -> Vec2 {
    (feet + UP) / TILE
}

/// The pixels of a cell.
pub(crate) fn area_of_cell(cell: Vec2) -> Rect {
    Rect::at(cell * TILE, Vec2::new(TILE, TILE))
}

/// The cells that a box reaches into.
#[inline]
pub(crate) fn cells_under(area: Rect) -> Rect {
    Rect {
        min: area.min / TILE,
        max: (area.max + Vec2::new(TILE - 1, TILE - 1)) / TILE,
    }
}

/// The box that extends `reach` to each side of a point.
#[inline]
pub(crate) fn area_around(centre: Vec2, reach: Vec2) -> Rect {
    Rect {
        min: centre - reach,
        max: centre + reach,
    }
}

/// The row or column of a box's pixels that is foremost in a direction.
#[inline]
pub(super) fn leading_edge(area: Rect, direction: Vec2) -> Rect {
    let mut edge = area;
    match direction.x {
        1 => edge.min.x = area.max.x - 1,
        -1 => edge.max.x = area.min.x + 1,
        _ => {}
    }
    match direction.y {
        1 => edge.min.y = area.max.y - 1,
        -1 => edge.max.y = area.min.y + 1,
        _ => {}
    }
    edge
}

/// The pixels outside a box that it would pass over in a move of one pixel or more.
#[inline(always)]
pub(super) fn strip_ahead(area: Rect, direction: Vec2, distance: i32) -> Rect {
    let mut strip = area.moved(direction * distance);
    match (direction.x, direction.y) {
        (1, _) => strip.min.x = area.max.x,
        (-1, _) => strip.max.x = area.min.x,
        (_, 1) => strip.min.y = area.max.y,
        _ => strip.max.y = area.min.y,
    }
    strip
}

/// How far a box can go in a direction before it meets another, if it ever does.
#[inline]
pub(super) fn gap(area: Rect, direction: Vec2, other: Rect) -> Option<i32> {
    let overlaps_in_y = area.min.y < other.max.y && other.min.y < area.max.y;
    let overlaps_in_x = area.min.x < other.max.x && other.min.x < area.max.x;
    let gap = match (direction.x, direction.y) {
        (1, _) if overlaps_in_y => other.min.x - area.max.x,
        (-1, _) if overlaps_in_y => area.min.x - other.max.x,
        (_, 1) if overlaps_in_x => other.min.y - area.max.y,
        (_, -1) if overlaps_in_x => area.min.y - other.max.y,
        _ => return None,
    };
    (gap >= 0).then_some(gap)
}

/// The cells that hold the pixels just outside one side of a box.
#[inline]
pub(crate) fn cells_beside(area: Rect, direction: Vec2) -> impl Iterator<Item = Vec2> {
    cells_under(leading_edge(area.moved(direction), direction)).points()
}

/// Splits an offset into a horizontal and then a vertical move, each a direction and a distance.
#[inline]
pub(super) fn split_by_axis(offset: Vec2) -> [(Vec2, i32); 2] {
    [
        (sideways(offset.x.signum()), offset.x.abs()),
        (DOWN * offset.y.signum(), offset.y.abs()),
    ]
}
