//! The cursor and the scrolling of a list.

use std::ops::Range;

use crate::draw::{Canvas, Color};
use crate::value::Rect;

/// The index so many steps on, going round at either end.
pub fn wrapped(index: usize, steps: isize, count: usize) -> usize {
    (index as isize + steps).rem_euclid(count.max(1) as isize) as usize
}

/// The first row to show, moved no further than it takes to have `index` among the rows that fit.
pub fn revealing(index: usize, first: usize, fitting: usize) -> usize {
    first.clamp((index + 1).saturating_sub(fitting), index)
}

/// Shows which of so many rows are in sight, on a track `gap` pixels right of the list, unless all of them are.
pub fn draw_thumb(
    list: Rect,
    gap: i32,
    shown: Range<usize>,
    rows: usize,
    color: Color,
    canvas: &mut Canvas,
) {
    if rows > shown.len() {
        let along = |part: usize| (list.size().y as usize * part / rows) as i32;
        canvas.fill(
            Rect::new(
                list.max.x + gap,
                list.min.y + along(shown.start),
                2,
                along(shown.len()).max(4),
            ),
            color,
        );
    }
}
