//! The bar along the bottom: the timeline, the time, the held actions and the buttons.

use super::layout::Layout;
use super::notes::Markers;
use super::timeline::{DESYNC_COLOR, Timeline};
use super::{Theatre, Watch};
use crate::app::Context;
use crate::draw::{Canvas, Color, Text};
use crate::replay::Playback;
use crate::sim::{Action, Simulation, TICKS_PER_SECOND, clock};
use crate::stock::View;
use crate::stock::lamps::Lamps;
use crate::ui::Buttons;
use crate::value::{Rect, Vec2};

/// While a replay plays undisturbed, the bar gets out of the way after so long.
const MAX_IDLE_TICKS: u32 = 4 * TICKS_PER_SECOND;
const TIME_X: i32 = 62;
/// The lamps shorten their names to leave this much for the note beside the time.
const NOTE_WIDTH: i32 = 64;

#[derive(Default)]
pub(super) struct Bar {
    idle_ticks: u32,
    /// Whether the user is dragging along the timeline.
    pub is_dragged: bool,
}

impl Bar {
    pub fn is_shown(&self) -> bool {
        self.idle_ticks <= MAX_IDLE_TICKS
    }

    /// Follows the pointer, and returns the tick that the user has clicked or dragged to.
    pub fn update<S: Simulation>(
        &mut self,
        playback: &Playback<S>,
        markers: &Markers,
        layout: Layout,
        must_show: bool,
        cx: &Context,
    ) -> Option<u32> {
        let input = &cx.input;
        let pointer = layout.pointer();
        let is_in_use = must_show
            || input.pointer_moved()
            || Theatre::ALL.iter().any(|&action| input.held(action))
            || layout.bar.contains(pointer);
        if is_in_use {
            self.idle_ticks = 0;
        } else {
            self.idle_ticks = self.idle_ticks.saturating_add(1);
        }

        let timeline = Timeline::new(layout, playback.length());
        let is_on_timeline = timeline.is_under(pointer) || layout.graph.contains(pointer);
        if input.pressed(Theatre::Click) && is_on_timeline {
            self.is_dragged = true;
            return match timeline.mark_near(pointer.x, playback, markers) {
                Some((tick, _)) => Some(tick),
                None => Some(timeline.tick_at(pointer.x)),
            };
        }
        let has_moved = self.is_dragged && input.pointer_moved();
        if !input.held(Theatre::Click) {
            self.is_dragged = false;
        }
        has_moved.then(|| timeline.tick_at(pointer.x))
    }

    /// Where the buttons go.
    pub fn button_row(layout: Layout) -> Rect {
        let bar = layout.bar;
        Rect::new(0, bar.min.y + 24, bar.size().x, Buttons::<Theatre>::HEIGHT)
    }
}

impl<V: View> Watch<V> {
    pub(super) fn draw_bar(&self, layout: Layout, cx: &Context, canvas: &mut Canvas) {
        let playback = &self.viewer.playback;
        let markers = self.notes.markers();
        let bar = layout.bar;
        let held = if self.roll.is_open {
            let selected_row = playback.inputs().frames_after(playback.tick()).next();
            selected_row.unwrap_or_default()
        } else {
            playback.run().state().input()
        };
        let timeline = Timeline::new(layout, playback.length());
        if !self.bar.is_shown() {
            let progress = Rect::new(0, bar.max.y - 3, timeline.x_of(playback.tick()), 3);
            canvas.fill(progress, Color::HIGHLIGHT);
            let top_right = bar.max - Vec2::new(5, 15);
            Lamps::new(held, playback.run(), top_right.x, canvas).draw(top_right, canvas);
            return;
        }
        let alpha = if self.roll.is_open { 255 } else { 235 };
        canvas.fill(bar.union(layout.graph).grown(1), Color::INK.alpha(alpha));
        if layout.graph.size().y > 0 {
            self.draw_comparison(layout.graph, canvas);
        }
        timeline.draw(playback, markers, canvas);

        let y = bar.min.y + 16;
        let status = self.transport.describe(playback.is_at_end());
        canvas.text(&status, (6, y), Text::new(Color::HIGHLIGHT));
        let note_x = draw_time(playback.tick(), playback.length(), y, cx, canvas);

        let top_right = Vec2::new(bar.max.x - 6, bar.min.y + 14);
        let mut room = top_right.x - note_x;
        let lamps = Lamps::new(held, playback.run(), room - NOTE_WIDTH, canvas);
        // In a small window, even the initials of several players may not fit.
        if lamps.width(canvas) <= room {
            lamps.draw(top_right, canvas);
            room -= lamps.width(canvas);
        }
        let (note, color) = match playback.first_bad_tick() {
            Some(tick) => (format!("Desync from tick {tick}"), DESYNC_COLOR),
            None => (self.title(), Color::DIM),
        };
        canvas.text_within(&note, (note_x, y), room - 6, Text::new(color));

        if timeline.is_under(layout.pointer()) && !self.bar.is_dragged {
            timeline.draw_tooltip(layout.pointer().x, playback, markers, canvas);
        }
    }
}

/// Draws the time, the replay's length and the tick. Returns the x at which more text can start.
fn draw_time(tick: u32, length_ticks: u32, y: i32, cx: &Context, canvas: &mut Canvas) -> i32 {
    // Each number gets the room of its largest value, so that nothing jitters.
    let room_for = |largest: &str| cx.font().width(&largest.replace(char::is_numeric, "0"));
    let length = clock(length_ticks);
    canvas.text(&clock(tick), (TIME_X, y), Text::new(Color::TEXT));
    let mut x = TIME_X + room_for(&length);
    x += canvas.text(&format!(" / {length}"), (x, y), Text::new(Color::DIM)) + 8;
    canvas.text(&format!("tick {tick}"), (x, y), Text::new(Color::TEXT));
    x + room_for(&format!("tick {length_ticks}")) + 8
}
