//! The debug view of how long frames take.

use std::collections::VecDeque;
use std::time::Duration;

use crate::draw::{Canvas, Color, Text};
use crate::value::{Rect, Vec2};

const MAX_FRAMES: usize = 150;
/// The height of the graph, at a pixel a millisecond.
const MAX_MILLIS: i32 = 34;
/// The length of a tick, rounded up. A frame that takes longer is marked as slow.
const TICK_MILLIS: i32 = 17;

/// How long the latest frames took, oldest first.
#[derive(Default)]
pub(super) struct FrameTimes(VecDeque<Duration>);

impl FrameTimes {
    pub fn add(&mut self, elapsed: Duration) {
        if self.0.len() == MAX_FRAMES {
            self.0.pop_front();
        }
        self.0.push_back(elapsed);
    }

    /// Draws a bar for each frame, under a line of statistics.
    pub fn draw(&self, quad_count: usize, canvas: &mut Canvas) {
        let canvas = &mut canvas.with_finer_pixels();
        let top = canvas.bounds().max.y - 40 - MAX_MILLIS;
        let graph = Rect::new(6, top, MAX_FRAMES as i32, MAX_MILLIS);
        let mut graph_and_summary = graph;
        graph_and_summary.min.y -= 9;
        canvas.rounded(graph_and_summary.grown(3), Color::INK.alpha(220));

        for (x, elapsed) in (graph.min.x..).zip(&self.0) {
            let height = elapsed.as_millis().clamp(1, MAX_MILLIS as u128) as i32;
            let color = if height > TICK_MILLIS {
                Color::BAD
            } else {
                Color::GOOD
            };
            canvas.fill(Rect::new(x, graph.max.y - height, 1, height), color);
        }
        let tick_line = Rect::new(graph.min.x, graph.max.y - TICK_MILLIS, graph.size().x, 1);
        canvas.fill(tick_line, Color::BORDER);

        let corner = graph.min - Vec2::new(0, 8);
        canvas.text(&self.summary(quad_count), corner, Text::new(Color::TEXT));
    }

    fn summary(&self, quad_count: usize) -> String {
        let total: Duration = self.0.iter().sum();
        let fps = self.0.len() as f64 / total.as_secs_f64().max(f64::EPSILON);
        let worst = self.0.iter().max().unwrap_or(&Duration::ZERO);
        let worst_millis = worst.as_secs_f64() * 1000.0;
        format!("{fps:.0} fps   worst {worst_millis:.1} ms   {quad_count} quads")
    }
}
