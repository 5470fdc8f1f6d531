//! Drawing ghosts, and the time gaps to them.

use super::{BEST_NAME, Ghost, Ghosts};
use crate::draw::{Anchor, Canvas, Color, Point, Text};
use crate::replay::{Landmark, LandmarkKind, Playback};
use crate::sim::{Simulation, TICKS_PER_SECOND, clock};
use crate::stock::{Moment, View, time_gap};
use crate::value::{Rect, Vec2};

const GAP_SHOWN_TICKS: u32 = 3 * TICKS_PER_SECOND;
const NAME_WIDTH: i32 = 60;
/// Nearer to the player than this, a ghost fades and loses its name, so as not to hide the player.
const FADE_PIXELS: i32 = 24;
const MIN_ALPHA: i32 = 60;
const MAX_ALPHA: i32 = 170;

pub(crate) fn ghost_color(index: usize) -> Color {
    const COLORS: [u32; 8] = [
        0x70_e8ff, 0xff_90e0, 0xb0_ff80, 0xff_b860, 0xb8_a0ff, 0xff_f080, 0x60_ffc8, 0x80_a8ff,
    ];
    Color::rgb(COLORS[index % COLORS.len()])
}

/// When another run passed a checkpoint or the finish.
struct RivalTime<'a> {
    name: &'a str,
    color: Color,
    tick: u32,
}

impl<S: Simulation> Ghosts<S> {
    /// Draws the ghosts on a canvas in world pixels.
    pub(in crate::stock) fn draw<V: View<Game = S>>(&self, main: &Moment<S>, canvas: &mut Canvas) {
        if self.is_hidden {
            return;
        }
        for (index, ghost) in self.all().enumerate() {
            let level_index = ghost.playback.run().state().level_index();
            if !ghost.is_hidden && level_index == main.now.level_index() {
                ghost.draw::<V>(main, ghost_color(index), canvas);
            }
        }
    }

    /// For a while after a checkpoint, draws its time and the gap to each ghost that passed it too.
    pub(in crate::stock) fn draw_gaps(&self, main: &Playback<S>, canvas: &mut Canvas) {
        let split = main.landmarks(|landmarks| recent_split(landmarks, main.tick()));
        if let Some(split) = split.filter(|split| split.tick > self.start_tick) {
            draw_split(split, &self.rival_times(split.kind), canvas);
        }
    }

    fn rival_times(&self, kind: LandmarkKind) -> Vec<RivalTime<'_>> {
        let mut times = Vec::new();
        for (index, ghost) in self.all().enumerate() {
            if let Some(tick) = ghost.passing_tick(kind) {
                times.push(RivalTime {
                    name: &ghost.name,
                    color: ghost_color(index),
                    tick,
                });
            }
        }
        let mut best_splits = self.best_splits.iter();
        if self.all().all(|ghost| ghost.name != BEST_NAME)
            && let Some(&Landmark { tick, .. }) = best_splits.find(|split| split.kind == kind)
        {
            times.push(RivalTime {
                name: BEST_NAME,
                color: Color::TEXT,
                tick,
            });
        }
        times
    }
}

/// The last checkpoint or finish up to tick `now`, unless it was too long ago to show.
fn recent_split(landmarks: &[Landmark], now: u32) -> Option<Landmark> {
    let passed_count = landmarks.partition_point(|landmark| landmark.tick <= now);
    landmarks[..passed_count]
        .iter()
        .rev()
        .take_while(|landmark| now - landmark.tick < GAP_SHOWN_TICKS)
        .find(|landmark| landmark.kind != LandmarkKind::Death)
        .copied()
}

fn draw_split(split: Landmark, rivals: &[RivalTime], canvas: &mut Canvas) {
    let right = canvas.bounds().max.x - 8;
    let style = |color| Text::new(color).outlined().anchored(Anchor::TopRight);
    if split.kind != LandmarkKind::Finish {
        let heading = format!("Split  {}", clock(split.tick));
        canvas.text(&heading, (right, 19), style(Color::HIGHLIGHT));
    }
    for (row, rival) in (0..).zip(rivals) {
        let y = 29 + row * 9;
        let (gap_text, gap_color) = time_gap(split.tick, rival.tick);
        let gap_width = canvas.text(&gap_text, (right, y), style(gap_color));
        let name_right = right - gap_width.max(20) - 4;
        canvas.text_within(rival.name, (name_right, y), NAME_WIDTH, style(rival.color));
    }
}

impl<S: Simulation> Ghost<S> {
    fn draw<V: View<Game = S>>(&self, main: &Moment<S>, color: Color, canvas: &mut Canvas) {
        let run = self.playback.run();
        let (Some(before), Some(now)) = (S::player(&self.before), S::player(run.state())) else {
            return;
        };
        let distance = match S::player(main.now) {
            Some(player) => (player.x - now.x).abs().max((player.y - now.y).abs()),
            None => FADE_PIXELS,
        };
        let alpha = MIN_ALPHA + (MAX_ALPHA - MIN_ALPHA) * distance.min(FADE_PIXELS) / FADE_PIXELS;
        let is_new_level = self.before.level_index() != run.state().level_index();
        let blend = if is_new_level {
            1.0
        } else {
            self.own_blend(main.blend)
        };
        let moment = Moment {
            rules: run.rules(),
            blend,
            before: &self.before,
            now: run.state(),
            ..*main
        };
        V::draw_ghost(&moment, color.alpha(alpha as u8), canvas);

        let visible = canvas.bounds();
        let style = Text::new(color).outlined().anchored(Anchor::Centre);
        if !visible.grown(8).contains(now) {
            draw_edge_arrow(now, visible, style, canvas);
        } else if distance >= FADE_PIXELS {
            let feet = Point::from(before).toward(now.into(), blend);
            canvas.text_within(&self.name, feet - Point::new(0.0, 28.0), NAME_WIDTH, style);
        }
    }
}

/// Draws an arrow at the edge of the picture, toward a ghost that is beyond it.
fn draw_edge_arrow(ghost: Vec2, visible: Rect, style: Text, canvas: &mut Canvas) {
    let arrow = if ghost.x < visible.min.x {
        "◀"
    } else if ghost.x >= visible.max.x {
        "▶"
    } else if ghost.y < visible.min.y {
        "▲"
    } else {
        "▼"
    };
    let on_screen = ghost - visible.min - Vec2::new(0, 10);
    let mut screen = canvas.seen_from(Point::default());
    let Rect { min, max } = screen.bounds().grown(-5);
    let x = on_screen.x.min(max.x).max(min.x);
    let y = on_screen.y.min(max.y).max(min.y);
    screen.text(arrow, (x, y), style);
}
