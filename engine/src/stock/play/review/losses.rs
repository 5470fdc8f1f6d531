//! The stretches in which a finished run lost most to a rival.

use crate::draw::{Anchor, Canvas, Color, Text};
use crate::replay::{Playback, Stretch, rescale};
use crate::sim::{Simulation, clock};
use crate::stock::{Ghost, PendingComparison, draw_delta_graph, time_gap};
use crate::value::{Rect, Vec2};
use crate::wording::count;

pub(super) const HEIGHT: i32 = 80;
const SHOWN_COUNT: usize = 3;
const ROW_HEIGHT: i32 = 11;

pub(super) struct Losses<S: Simulation> {
    /// Never empty.
    rivals: Vec<Ghost<S>>,
    rival_index: usize,
    comparison: PendingComparison,
}

impl<S: Simulation> Losses<S> {
    /// Starts with the first rival that was faster, as that has most to teach.
    pub fn new(run: &Playback<S>, rivals: Vec<Ghost<S>>) -> Option<Self> {
        let faster = rivals.iter().position(|rival| rival.length() < run.tick());
        let rival_index = faster.unwrap_or(0);
        Some(Self {
            comparison: rivals.get(rival_index)?.compare(run),
            rivals,
            rival_index,
        })
    }

    pub fn rival(&self) -> &Ghost<S> {
        &self.rivals[self.rival_index]
    }

    pub fn has_other_rivals(&self) -> bool {
        self.rivals.len() > 1
    }

    pub fn next_rival(&mut self, run: &Playback<S>) {
        self.rival_index = (self.rival_index + 1) % self.rivals.len();
        self.comparison = self.rival().compare(run);
    }

    pub fn choose_rival(&mut self, rival: Ghost<S>, run: &Playback<S>) {
        self.rivals.retain(|known| !known.is_same_as(&rival));
        self.comparison = rival.compare(run);
        self.rivals.insert(0, rival);
        self.rival_index = 0;
    }

    /// The worst first. There are none until the comparison is ready.
    pub fn stretches(&self) -> Vec<Stretch> {
        let comparison = self.comparison.get();
        comparison.map_or(Vec::new(), |comparison| comparison.costliest(SHOWN_COUNT))
    }

    pub fn row_area(panel: Rect, index: usize) -> Rect {
        let top = panel.max.y - 3 - (SHOWN_COUNT - index) as i32 * ROW_HEIGHT;
        Rect::new(panel.min.x + 3, top, panel.size().x - 6, ROW_HEIGHT)
    }

    pub fn draw(&self, panel: Rect, selected: Option<usize>, canvas: &mut Canvas) {
        canvas.panel(panel, Color::BORDER);
        let pen = panel.min + Vec2::new(6, 5);
        canvas.text("Where the time went", pen, Text::new(Color::HIGHLIGHT));
        let against = format!("against {}", self.rival().name);
        let style = Text::new(Color::DIM).anchored(Anchor::TopRight);
        canvas.text_within(&against, (panel.max.x - 6, pen.y), 96, style);
        let Some(comparison) = self.comparison.get() else {
            return;
        };

        let graph = Rect::new(pen.x, pen.y + 10, panel.size().x - 12, 26);
        let x_of =
            |tick| graph.min.x + rescale(tick, comparison.ticks[0], graph.size().x as u32) as i32;
        let stretches = self.stretches();
        for (index, stretch) in stretches.iter().enumerate() {
            let is_selected = selected == Some(index);
            let left = x_of(stretch.start_ticks[0]);
            let width = x_of(stretch.end_ticks()[0]) - left;
            let band = Rect::new(left, graph.min.y, (width - 1).max(1), graph.size().y);
            canvas.fill(
                band,
                Color::HIGHLIGHT.alpha(if is_selected { 90 } else { 25 }),
            );
            draw_row(stretch, Self::row_area(panel, index), is_selected, canvas);
        }
        draw_delta_graph(comparison, graph, canvas);
        if stretches.is_empty() {
            let style = Text::new(Color::GOOD).anchored(Anchor::Centre);
            canvas.text(
                "No stretch cost you much",
                Self::row_area(panel, 1).centre(),
                style,
            );
        }
    }
}

/// When a stretch was, and what happened in it.
pub(super) fn describe(stretch: &Stretch) -> String {
    let from = clock(stretch.start_ticks[0]);
    let to = clock(stretch.end_ticks()[0]);
    match stretch.deaths[0] {
        0 => format!("{from} to {to}"),
        deaths => format!("{from} to {to}, {}", count(deaths, "death")),
    }
}

fn draw_row(stretch: &Stretch, area: Rect, is_selected: bool, canvas: &mut Canvas) {
    if is_selected {
        canvas.rounded(area, Color::HIGHLIGHT);
    }
    let style = |color| Text::new(if is_selected { Color::INK } else { color });
    canvas.text(
        &describe(stretch),
        area.min + Vec2::new(3, 3),
        style(Color::TEXT),
    );
    let (loss, color) = time_gap(stretch.ticks[0], stretch.ticks[1]);
    let top_right = (area.max.x - 3, area.min.y + 3);
    canvas.text(&loss, top_right, style(color).anchored(Anchor::TopRight));
}
