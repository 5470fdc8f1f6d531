//! A finished run's splits, beside the best run's and the best segments.

use crate::draw::{Anchor, Canvas, Color, Text};
use crate::replay::{AttemptSummary, Landmark, Splits, segment_name};
use crate::sim::{Setup, Simulation, clock};
use crate::stock::{seconds, time_gap};
use crate::value::{Rect, Vec2};

const ROW_HEIGHT: i32 = 8;
/// Of more segments than this, the last are shown.
const MAX_ROWS: usize = 10;
/// How far from the panel's right edge each column of times ends.
const COLUMN_INSETS: [i32; 3] = [76, 38, 6];

type Cell = (String, Color);

pub(super) struct SplitTable {
    /// Each segment's name, its own time, the run's time at its end, and the gap to the best run.
    rows: Vec<(String, [Cell; 3])>,
    footer: [String; 2],
}

impl SplitTable {
    /// `past` lacks this run. `best_splits` stand in for a best run whose recording is gone.
    pub fn new<S: Simulation>(
        run: &AttemptSummary,
        setup: &Setup<S>,
        past: &Splits,
        best_splits: &[Landmark],
    ) -> Self {
        let stand_in = AttemptSummary::of_landmarks(best_splits, u32::MAX, true);
        let best_segments = past.best().unwrap_or(&stand_in).segments();
        let mut rows = Vec::new();
        let segments = run.segments();
        // A run that skips a checkpoint keeps the numbers of the later ones.
        let skips_any = segments.len() < best_segments.len();
        for (index, segment) in segments.into_iter().enumerate() {
            let best = past.best_segment(segment);
            let is_gold = run.fair && best.is_some_and(|best| segment.ticks < best);
            let in_best_run = best_segments.iter().position(|best| best.to == segment.to);
            let gap =
                in_best_run.map(|best| time_gap(segment.end_tick, best_segments[best].end_tick));
            let index = in_best_run.filter(|_| skips_any).unwrap_or(index);
            let color = if is_gold {
                Color::HIGHLIGHT
            } else {
                Color::DIM
            };
            let cells = [
                (seconds(segment.ticks), color),
                (clock(segment.end_tick), Color::TEXT),
                gap.unwrap_or(("-".to_owned(), Color::BORDER)),
            ];
            rows.push((segment_name(setup, index, segment.to.is_none()), cells));
        }
        rows.drain(..rows.len().saturating_sub(MAX_ROWS));

        let mut all = past.clone();
        all.add(run.clone());
        let sum = all
            .sum_of_best()
            .map(|sum| format!("Sum of best {}", clock(sum)));
        let attempt = format!("Attempt {}", all.attempt_count());
        Self {
            rows,
            footer: [attempt, sum.unwrap_or_default()],
        }
    }

    pub fn height(&self) -> i32 {
        self.rows.len() as i32 * ROW_HEIGHT + 28
    }

    pub fn draw(&self, panel: Rect, canvas: &mut Canvas) {
        canvas.panel(panel, Color::BORDER);
        let mut pen = panel.min + Vec2::new(6, 5);
        let headings = ["Segment", "Time", "To best"].map(|text| (text.to_owned(), Color::BORDER));
        draw_row(("Splits", Color::HIGHLIGHT), &headings, pen, panel, canvas);
        pen.y += 2;
        for (name, cells) in &self.rows {
            pen.y += ROW_HEIGHT;
            draw_row((name, Color::TEXT), cells, pen, panel, canvas);
        }
        pen.y += ROW_HEIGHT + 3;
        let [attempt, sum] = &self.footer;
        canvas.text(attempt, pen, Text::new(Color::DIM));
        let right_style = Text::new(Color::DIM).anchored(Anchor::TopRight);
        canvas.text(sum, (panel.max.x - 6, pen.y), right_style);
    }
}

fn draw_row(name: (&str, Color), cells: &[Cell; 3], pen: Vec2, panel: Rect, canvas: &mut Canvas) {
    let name_width = panel.max.x - COLUMN_INSETS[0] - 30 - pen.x;
    canvas.text_within(name.0, pen, name_width, Text::new(name.1));
    for ((text, color), inset) in cells.iter().zip(COLUMN_INSETS) {
        let style = Text::new(*color).anchored(Anchor::TopRight);
        canvas.text(text, (panel.max.x - inset, pen.y), style);
    }
}
