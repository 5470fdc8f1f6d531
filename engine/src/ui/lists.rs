//! The cursor and the scrolling of a list.

use std::ops::Range;

use crate::draw::{Canvas, Color};
use crate::value::Rect;

const MIN_THUMB_HEIGHT: i32 = 4;

/// Moves an index by `steps` in a list of `count` items, wrapping round at either end.
pub fn wrap_index(index: usize, steps: isize, count: usize) -> usize {
    (index as isize + steps).rem_euclid(count.max(1) as isize) as usize
}

/// The first row to show, after scrolling no further than it takes to bring `index` into sight.
pub fn scroll_to_show(index: usize, first_shown: usize, rows_shown: usize) -> usize {
    first_shown.clamp((index + 1).saturating_sub(rows_shown), index)
}

/// Draws a scroll bar's thumb `gap` pixels right of a list, unless all of its rows are shown.
pub fn draw_scrollbar(
    list: Rect,
    gap: i32,
    shown: Range<usize>,
    row_count: usize,
    color: Color,
    canvas: &mut Canvas,
) {
    if row_count <= shown.len() {
        return;
    }
    let to_pixels = |rows: usize| (list.size().y as usize * rows / row_count) as i32;
    let top = list.min.y + to_pixels(shown.start);
    let height = to_pixels(shown.len()).max(MIN_THUMB_HEIGHT);
    canvas.fill(Rect::new(list.max.x + gap, top, 2, height), color);
}
