//! Cells, pixels and directions.

use reprise_engine::value::{Rect, Vec2};

pub(crate) const UP: Vec2 = Vec2::new(0, -1);
pub(crate) const DOWN: Vec2 = Vec2::new(0, 1);

/// -1 is left, and 1 right.
pub(crate) const fn sideways(side: i32) -> Vec2 {
    Vec2::new(side, 0)
}

/// The side of a cell, in pixels.
pub(crate) const TILE: i32 = 16;

/// Where something stands that stands in a cell.
pub(crate) fn feet_of(cell: Vec2) -> Vec2 {
    cell * TILE + Vec2::new(TILE / 2, TILE)
}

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

/// The row or column of a box's pixels that is foremost in a direction.
#[inline]
pub(crate) fn leading_edge(Rect { min, max }: Rect, direction: Vec2) -> Rect {
    let cut = |min, max, direction| match direction {
        1 => (max - 1, max),
        -1 => (min, min + 1),
        _ => (min, max),
    };
    let ((left, right), (top, bottom)) = (
        cut(min.x, max.x, direction.x),
        cut(min.y, max.y, direction.y),
    );
    Rect {
        min: Vec2::new(left, top),
        max: Vec2::new(right, bottom),
    }
}
