//! A graph of how far one run is behind another as it goes on.

use crate::draw::{Canvas, Color};
use crate::replay::{Comparison, rescale};
use crate::sim::TICKS_PER_SECOND;
use crate::value::Rect;

/// The graph's height stands for at least this much, so that a close race looks close.
const MIN_RANGE_TICKS: i32 = TICKS_PER_SECOND as i32 / 2;

/// Draws the gap along the first run's ticks: red above the line where that run is behind, and green
/// below it where it is ahead. Returns the gaps at the graph's top and bottom.
pub(crate) fn draw_delta_graph(
    comparison: &Comparison,
    area: Rect,
    canvas: &mut Canvas,
) -> [i32; 2] {
    let last_column = (area.size().x - 1) as u32;
    let gap_in = |column| comparison.gap_at(rescale(column, last_column, comparison.ticks[0]));
    let gaps: Vec<i32> = (0..=last_column).map_while(gap_in).collect();
    let bottom = gaps.iter().copied().fold(0, i32::min);
    let top = gaps
        .iter()
        .copied()
        .fold(bottom + MIN_RANGE_TICKS, i32::max)
        .max(0);
    let y_of = |gap: i32| {
        let depth = rescale(
            top.abs_diff(gap),
            top.abs_diff(bottom),
            area.size().y as u32 - 1,
        );
        area.min.y + depth as i32
    };

    let zero_y = y_of(0);
    canvas.fill(
        Rect::new(area.min.x, zero_y, area.size().x, 1),
        Color::BORDER,
    );
    let mut last_y = zero_y;
    for (x, &gap) in (area.min.x..).zip(&gaps) {
        let y = y_of(gap);
        let color = if gap > 0 { Color::BAD } else { Color::GOOD };
        let column_to = |other_y: i32| Rect::new(x, y.min(other_y), 1, (y - other_y).abs() + 1);
        canvas.fill(column_to(zero_y), color.alpha(70));
        canvas.fill(column_to(last_y), color);
        last_y = y;
    }
    [top, bottom]
}
