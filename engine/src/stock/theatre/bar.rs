//! The bar along the bottom: the timeline, the time, the held actions and the buttons.

use super::Theatre;
use super::layout::Layout;
use super::transport::Transport;
use crate::app::Context;
use crate::draw::{Anchor, Canvas, Color, Text};
use crate::replay::{Landmark, LandmarkKind, Playback};
use crate::sim::{Action, Simulation, TICKS_PER_SECOND, clock};
use crate::stock::draw_held;
use crate::ui::Buttons;
use crate::value::{Rect, Vec2};

/// While a replay plays undisturbed, the bar gets out of the way after so long.
const IDLE_TICKS: u32 = 4 * TICKS_PER_SECOND;
/// A click this near to a mark goes to the mark.
const SNAP_PIXELS: i32 = 2;
const DESYNC: Color = Color::rgb(0xe0_50ff);

#[derive(Default)]
pub(super) struct Bar {
    idle_ticks: u32,
    pub is_dragged: bool,
}

/// Ticks laid along a row of pixels.
#[derive(Clone, Copy)]
struct Track {
    place: Rect,
    length: u32,
}

impl Track {
    fn new(layout: Layout, length: u32) -> Self {
        Self {
            place: Rect::new(6, layout.bar.min.y + 5, layout.bar.size().x - 12, 3),
            length,
        }
    }

    fn x_of(self, tick: u32) -> i32 {
        let along = i64::from(self.place.size().x) * i64::from(tick.min(self.length))
            / i64::from(self.length.max(1));
        self.place.min.x + along as i32
    }

    fn tick_at(self, x: i32) -> u32 {
        let width = self.place.size().x;
        (i64::from((x - self.place.min.x).clamp(0, width)) * i64::from(self.length)
            / i64::from(width)) as u32
    }

    fn is_under(self, pointer: Vec2) -> bool {
        self.place.grown(6).contains(pointer) && pointer.y < self.place.max.y + 4
    }

    fn mark_near<S: Simulation>(self, x: i32, playback: &Playback<S>) -> Option<Landmark> {
        let apart = |landmark: &Landmark| (self.x_of(landmark.tick) - x).abs();
        playback
            .landmarks(|all| all.iter().copied().min_by_key(apart))
            .filter(|it| apart(it) <= SNAP_PIXELS)
    }
}

impl Bar {
    pub fn is_shown(&self) -> bool {
        self.idle_ticks <= IDLE_TICKS
    }

    /// Returns the tick that the user is dragging to.
    pub fn update<S: Simulation>(
        &mut self,
        playback: &Playback<S>,
        layout: Layout,
        is_busy: bool,
        cx: &Context,
    ) -> Option<u32> {
        let (input, track, pointer) = (
            &cx.input,
            Track::new(layout, playback.length()),
            layout.pointer(),
        );
        let is_used = is_busy
            || input.pointer_moved()
            || Theatre::ALL.iter().any(|&action| input.held(action));
        self.idle_ticks = if is_used || layout.bar.contains(pointer) {
            0
        } else {
            self.idle_ticks.saturating_add(1)
        };

        if input.pressed(Theatre::Click) && track.is_under(pointer) {
            self.is_dragged = true;
            return Some(
                track
                    .mark_near(pointer.x, playback)
                    .map_or(track.tick_at(pointer.x), |mark| mark.tick),
            );
        }
        let has_moved = self.is_dragged && input.pointer_moved();
        self.is_dragged &= input.held(Theatre::Click);
        has_moved.then(|| track.tick_at(pointer.x))
    }

    pub fn buttons(transport: &Transport, layout: Layout, cx: &Context) -> Buttons<Theatre> {
        let wanted = [
            (Theatre::Pause, "play/pause"),
            (Theatre::StepBack, "back"),
            (Theatre::StepForward, "step"),
            (Theatre::Slower, "slow"),
            (Theatre::Faster, "fast"),
            (Theatre::TakeOver, "take over"),
            (Theatre::PianoRoll, "edit"),
            (Theatre::Help, "help"),
            (
                Theatre::Reverse,
                if transport.is_reversed {
                    "forwards"
                } else {
                    "backwards"
                },
            ),
            (Theatre::Leave, "leave"),
        ];
        let room = Rect::new(
            0,
            layout.bar.min.y + 24,
            layout.bar.size().x,
            Buttons::<Theatre>::HEIGHT,
        );
        Buttons::of_actions(room, cx, wanted)
    }

    pub fn draw<S: Simulation>(
        &self,
        playback: &Playback<S>,
        transport: &Transport,
        title: &str,
        layout: Layout,
        cx: &Context,
        canvas: &mut Canvas,
    ) {
        let (bar, tick, held) = (layout.bar, playback.tick(), playback.run().state().input());
        let track = Track::new(layout, playback.length());
        if !self.is_shown() {
            canvas.fill(
                Rect::new(0, bar.max.y - 3, track.x_of(tick), 3),
                Color::HIGHLIGHT,
            );
            draw_held(held, bar.max - Vec2::new(5, 15), canvas);
            return;
        }
        canvas.fill(
            bar.grown(1),
            Color::INK.alpha(if layout.roll.size().x > 0 { 255 } else { 235 }),
        );
        draw_track(track, playback, canvas);
        Self::buttons(transport, layout, cx).draw(cx, canvas);

        let (y, right) = (
            bar.min.y + 16,
            draw_held(held, Vec2::new(bar.max.x - 6, bar.min.y + 14), canvas) - 6,
        );
        canvas.text(
            &transport.describe(playback.is_at_end()),
            (6, y),
            Text::new(Color::HIGHLIGHT),
        );
        // The room for each number is that of the largest, so that nothing jitters.
        let (time, whole) = (clock(tick), clock(playback.length()));
        let mut x = 62 + cx.font().width(&whole.replace(char::is_numeric, "0"));
        canvas.text(&time, (62, y), Text::new(Color::TEXT));
        x += 8 + canvas.text(&format!(" / {whole}"), (x, y), Text::new(Color::DIM));
        canvas.text(&format!("tick {tick}"), (x, y), Text::new(Color::TEXT));
        x += 8 + cx
            .font()
            .width(&format!("tick {}", playback.length()).replace(char::is_numeric, "0"));
        let desync = playback
            .first_bad_tick()
            .map(|bad| (format!("Desync from tick {bad}"), DESYNC));
        let (note, color) = desync.unwrap_or((title.to_owned(), Color::DIM));
        canvas.text_within(&note, (x, y), right - x, Text::new(color));

        if track.is_under(layout.pointer()) && !self.is_dragged {
            draw_tip(track, playback, layout.pointer().x, canvas);
        }
    }
}

fn draw_track<S: Simulation>(track: Track, playback: &Playback<S>, canvas: &mut Canvas) {
    let (Rect { min, max }, now) = (track.place, track.x_of(playback.tick()));
    canvas.fill(track.place, Color::PANEL);
    canvas.fill(
        Rect {
            min,
            max: Vec2::new(track.x_of(playback.reach()), max.y),
        },
        Color::BORDER,
    );
    canvas.fill(
        Rect {
            min,
            max: Vec2::new(now, max.y),
        },
        Color::DIM,
    );
    if let Some(bad) = playback.first_bad_tick().map(|tick| track.x_of(tick)) {
        (bad..max.x)
            .step_by(4)
            .for_each(|x| canvas.fill(Rect::new(x, min.y, 2, 3), DESYNC));
        canvas.fill(Rect::new(bad - 1, min.y - 3, 2, 9), DESYNC);
    }
    let mut marks: Vec<_> = playback.landmarks(|all| {
        all.iter()
            .map(|it| (track.x_of(it.tick), look(it.kind)))
            .collect()
    });
    marks.dedup();
    for (x, (_, sign, color)) in marks {
        canvas.text(
            sign,
            (x, min.y + 1),
            Text::new(color).outlined().anchored(Anchor::Centre),
        );
    }
    canvas.rounded(Rect::new(now - 2, min.y - 4, 5, 11), Color::INK);
    canvas.rounded(Rect::new(now - 1, min.y - 3, 3, 9), Color::HIGHLIGHT);
}

fn draw_tip<S: Simulation>(track: Track, playback: &Playback<S>, x: i32, canvas: &mut Canvas) {
    let text = match track.mark_near(x, playback) {
        Some(mark) => format!("{}  {}", look(mark.kind).0, clock(mark.tick)),
        None => clock(track.tick_at(x)),
    };
    let width = canvas.text_width(&text, Text::new(Color::TEXT)) + 7;
    let tip = Rect::new(
        (x - width / 2).clamp(2, track.place.max.x - width),
        track.place.min.y - 19,
        width,
        11,
    );
    canvas.panel(tip, Color::BORDER);
    canvas.text(&text, tip.min + Vec2::new(4, 3), Text::new(Color::TEXT));
}

/// Its name, its sign and its colour.
fn look(kind: LandmarkKind) -> (&'static str, &'static str, Color) {
    match kind {
        LandmarkKind::Death => ("Death", "x", Color::BAD),
        LandmarkKind::Split(_) => ("Checkpoint", "◆", Color::GOOD),
        LandmarkKind::Finish => ("Finish", "■", Color::TEXT),
    }
}
