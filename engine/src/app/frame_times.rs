//! The debug view of how long frames take.

use std::collections::VecDeque;
use std::time::Duration;

use crate::draw::{Canvas, Color, Text};
use crate::value::{Rect, Vec2};

const MAX_FRAMES: usize = 150;
/// The height of the graph, at a pixel a millisecond.
const MAX_MILLIS: i32 = 34;
const TICK_MILLIS: i32 = 17;

#[derive(Default)]
pub(super) struct FrameTimes(VecDeque<Duration>);

impl FrameTimes {
    pub fn add(&mut self, elapsed: Duration) {
        if self.0.len() == MAX_FRAMES {
            self.0.pop_front();
        }
        self.0.push_back(elapsed);
    }

    pub fn draw(&self, quads: usize, canvas: &mut Canvas) {
        let canvas = &mut canvas.finer();
        let graph = Rect::new(
            6,
            canvas.bounds().max.y - 40 - MAX_MILLIS,
            MAX_FRAMES as i32,
            MAX_MILLIS,
        );
        canvas.rounded(
            Rect {
                min: graph.min - Vec2::new(0, 9),
                ..graph
            }
            .grown(3),
            Color::INK.alpha(220),
        );
        for (x, elapsed) in (graph.min.x..).zip(&self.0) {
            let height = elapsed.as_millis().clamp(1, MAX_MILLIS as u128) as i32;
            let color = if height > TICK_MILLIS {
                Color::BAD
            } else {
                Color::GOOD
            };
            canvas.fill(Rect::new(x, graph.max.y - height, 1, height), color);
        }
        canvas.fill(
            Rect::new(graph.min.x, graph.max.y - TICK_MILLIS, graph.size().x, 1),
            Color::BORDER,
        );
        let rate = self.0.len() as f64
            / self
                .0
                .iter()
                .sum::<Duration>()
                .as_secs_f64()
                .max(f64::EPSILON);
        let worst = self.0.iter().max().map_or(0.0, Duration::as_secs_f64) * 1000.0;
        let summary = format!("{rate:.0} fps   worst {worst:.1} ms   {quads} quads");
        canvas.text(
            &summary,
            graph.min - Vec2::new(0, 8),
            Text::new(Color::TEXT),
        );
    }
}
