//! The bar's timeline, with its marks for deaths, checkpoints, the finish, markers and a desync.

use super::layout::Layout;
use super::notes::Markers;
use crate::draw::{Anchor, Canvas, Color, Text};
use crate::replay::{Landmark, LandmarkKind, Playback, rescale};
use crate::sim::{Simulation, clock};
use crate::value::{Rect, Vec2};
use crate::wording::printable;

pub(super) const DESYNC_COLOR: Color = Color::rgb(0xe0_50ff);
pub(super) const MARKER_COLOR: Color = Color::rgb(0x70_e8ff);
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

    pub fn over(area: Rect, length_ticks: u32) -> Self {
        Self { area, length_ticks }
    }

    pub fn x_of(self, tick: u32) -> i32 {
        let width = self.area.size().x as u32;
        let offset = rescale(tick.min(self.length_ticks), self.length_ticks, width);
        self.area.min.x + offset as i32
    }

    pub fn tick_at(self, x: i32) -> u32 {
        let width = self.area.size().x;
        let offset = (x - self.area.min.x).clamp(0, width);
        rescale(offset as u32, width as u32, self.length_ticks)
    }

    /// Whether the pointer is near enough to grab the timeline.
    pub fn is_under(self, pointer: Vec2) -> bool {
        self.area.grown(6).contains(pointer) && pointer.y < self.area.max.y + 4
    }

    /// The tick and the name of the landmark or the marker that a click at `x` snaps to.
    pub fn mark_near<'a, S: Simulation>(
        self,
        x: i32,
        playback: &Playback<S>,
        markers: &'a Markers,
    ) -> Option<(u32, &'a str)> {
        let distance = |(tick, _): &(u32, &str)| (self.x_of(*tick) - x).abs();
        let markers = markers.iter().map(|(&tick, name)| (tick, name.as_str()));
        let nearest = playback.landmarks(|all| {
            let landmarks = all.iter().map(|mark| (mark.tick, Look::of(mark.kind).name));
            markers.chain(landmarks).min_by_key(distance)
        })?;
        (distance(&nearest) <= SNAP_PIXELS).then_some(nearest)
    }

    pub fn draw<S: Simulation>(
        self,
        playback: &Playback<S>,
        markers: &Markers,
        canvas: &mut Canvas,
    ) {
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

        let place = |landmark: &Landmark| (self.x_of(landmark.tick), Look::of(landmark.kind));
        let mut looks: Vec<_> = playback.landmarks(|all| all.iter().map(place).collect());
        looks.extend(markers.keys().map(|&tick| (self.x_of(tick), Look::MARKER)));
        looks.dedup();
        for (x, look) in looks {
            let style = Text::new(look.color).outlined().anchored(Anchor::Centre);
            canvas.text(look.symbol, (x, top + 1), style);
        }

        let playhead_x = self.x_of(playback.tick());
        canvas.rounded(Rect::new(playhead_x - 2, top - 4, 5, 11), Color::INK);
        canvas.rounded(Rect::new(playhead_x - 1, top - 3, 3, 9), Color::HIGHLIGHT);
    }

    /// Draws the time, or the landmark, that a click at `x` would go to.
    pub fn draw_tooltip<S: Simulation>(
        self,
        x: i32,
        playback: &Playback<S>,
        markers: &Markers,
        canvas: &mut Canvas,
    ) {
        let text = match self.mark_near(x, playback, markers) {
            Some((tick, name)) => format!("{}  {}", printable(name), clock(tick)),
            None => clock(self.tick_at(x)),
        };
        let style = Text::new(Color::TEXT);
        let width = canvas.text_width(&text, style) + 7;
        let left = (x - width / 2).min(self.area.max.x - width).max(2);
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
struct Look {
    name: &'static str,
    symbol: &'static str,
    color: Color,
}

impl Look {
    const MARKER: Self = Self {
        name: "Marker",
        symbol: "▼",
        color: MARKER_COLOR,
    };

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
