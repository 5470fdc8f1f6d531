//! The bar's timeline, with its marks for deaths, checkpoints, the finish and a desync.

use super::layout::Layout;
use crate::draw::{Anchor, Canvas, Color, Text};
use crate::replay::{Landmark, LandmarkKind, Playback};
use crate::sim::{Simulation, clock};
use crate::value::{Rect, Vec2};

pub(super) const DESYNC_COLOR: Color = Color::rgb(0xe0_50ff);
/// A click this near to a landmark goes to the landmark.
const SNAP_PIXELS: i32 = 2;

/// Ticks laid along a row of pixels.
#[derive(Clone, Copy)]
pub(super) struct Timeline {
    area: Rect,
    length_ticks: u32,
}

impl Timeline {
    pub fn new(layout: Layout, length_ticks: u32) -> Self {
        let area = Rect::new(6, layout.bar.min.y + 5, layout.bar.size().x - 12, 3);
        Self { area, length_ticks }
    }

    pub fn x_of(self, tick: u32) -> i32 {
        let width = i64::from(self.area.size().x);
        let tick = i64::from(tick.min(self.length_ticks));
        let offset = width * tick / i64::from(self.length_ticks.max(1));
        self.area.min.x + offset as i32
    }

    pub fn tick_at(self, x: i32) -> u32 {
        let width = self.area.size().x;
        let offset = (x - self.area.min.x).clamp(0, width);
        (i64::from(offset) * i64::from(self.length_ticks) / i64::from(width)) as u32
    }

    /// Whether the pointer is near enough to grab the timeline.
    pub fn is_under(self, pointer: Vec2) -> bool {
        self.area.grown(6).contains(pointer) && pointer.y < self.area.max.y + 4
    }

    /// The landmark that a click at `x` snaps to.
    pub fn landmark_near<S: Simulation>(self, x: i32, playback: &Playback<S>) -> Option<Landmark> {
        let distance = |landmark: &Landmark| (self.x_of(landmark.tick) - x).abs();
        let nearest = playback.landmarks(|all| all.iter().copied().min_by_key(distance))?;
        (distance(&nearest) <= SNAP_PIXELS).then_some(nearest)
    }

    pub fn draw<S: Simulation>(self, playback: &Playback<S>, canvas: &mut Canvas) {
        let top = self.area.min.y;
        canvas.fill(self.area, Color::PANEL);
        canvas.fill(self.part_until(playback.seekable_until()), Color::BORDER);
        canvas.fill(self.part_until(playback.tick()), Color::DIM);

        if let Some(bad_tick) = playback.first_bad_tick() {
            let bad_x = self.x_of(bad_tick);
            for x in (bad_x..self.area.max.x).step_by(4) {
                canvas.fill(Rect::new(x, top, 2, 3), DESYNC_COLOR);
            }
            canvas.fill(Rect::new(bad_x - 1, top - 3, 2, 9), DESYNC_COLOR);
        }

        let place = |landmark: &Landmark| (self.x_of(landmark.tick), Marker::of(landmark.kind));
        let mut markers: Vec<_> = playback.landmarks(|all| all.iter().map(place).collect());
        markers.dedup();
        for (x, marker) in markers {
            let style = Text::new(marker.color).outlined().anchored(Anchor::Centre);
            canvas.text(marker.symbol, (x, top + 1), style);
        }

        let playhead_x = self.x_of(playback.tick());
        canvas.rounded(Rect::new(playhead_x - 2, top - 4, 5, 11), Color::INK);
        canvas.rounded(Rect::new(playhead_x - 1, top - 3, 3, 9), Color::HIGHLIGHT);
    }

    /// Draws the time, or the landmark, that a click at `x` would go to.
    pub fn draw_tooltip<S: Simulation>(self, x: i32, playback: &Playback<S>, canvas: &mut Canvas) {
        let text = match self.landmark_near(x, playback) {
            Some(Landmark { tick, kind }) => format!("{}  {}", Marker::of(kind).name, clock(tick)),
            None => clock(self.tick_at(x)),
        };
        let style = Text::new(Color::TEXT);
        let width = canvas.text_width(&text, style) + 7;
        let left = (x - width / 2).clamp(2, self.area.max.x - width);
        let tooltip = Rect::new(left, self.area.min.y - 19, width, 11);
        canvas.panel(tooltip, Color::BORDER);
        canvas.text(&text, tooltip.min + Vec2::new(4, 3), style);
    }

    fn part_until(self, tick: u32) -> Rect {
        let mut part = self.area;
        part.max.x = self.x_of(tick);
        part
    }
}

/// How a kind of landmark is shown.
#[derive(PartialEq)]
struct Marker {
    name: &'static str,
    symbol: &'static str,
    color: Color,
}

impl Marker {
    fn of(kind: LandmarkKind) -> Self {
        let (name, symbol, color) = match kind {
            LandmarkKind::Death => ("Death", "x", Color::BAD),
            LandmarkKind::Split(_) => ("Checkpoint", "◆", Color::GOOD),
            LandmarkKind::Finish => ("Finish", "■", Color::TEXT),
        };
        Self {
            name,
            symbol,
            color,
        }
    }
}
