//! The paths that the echoes will take, if the player stands still.
//!
//! An echo plays inputs, so its path is found by playing a copy of the run ahead.

use std::cell::RefCell;

use reprise_engine::draw::{Anchor, Canvas, Color};
use reprise_engine::sim::{Frame, Run, State};
use reprise_engine::value::{Rect, Vec2};

use super::Moment;
use super::echoes::echo_color;
use super::theme::sprite_named;
use crate::rules::Reprise;
use crate::rules::components::{Echo, Transform};
use crate::rules::players::are_all_dead;
use crate::rules::takes::{MAX_ECHOES, room_tick};

/// How often the paths are found again, since the player may have changed the room.
const REFRESH_TICKS: u32 = 10;
const TICKS_PER_DOT: u32 = 3;
/// How long past its tape an echo is followed, which lets it land.
const SETTLING_TICKS: u32 = 45;
/// A crowded level looks less far ahead, so that a frame costs no more than this.
const MAX_ENTITY_TICKS: u32 = 200_000;
const DOT_HEIGHT_PIXELS: i32 = 7;

/// It is brought up to date in drawing, so that a seek pays for only the tick that it shows.
pub(super) struct Forecast(RefCell<Paths>);

struct Paths {
    run: Run<Reprise>,
    /// The tick that the paths start from, and the room's tick then.
    made_at: Option<(u32, u32)>,
    paths: [Path; MAX_ECHOES],
}

#[derive(Default)]
struct Path {
    /// Where the feet are, on some of the room's ticks.
    dots: Vec<(u32, Vec2)>,
    is_fatal: bool,
}

impl Forecast {
    pub fn new(run: &Run<Reprise>) -> Self {
        Self(RefCell::new(Paths {
            run: run.clone(),
            made_at: None,
            paths: Default::default(),
        }))
    }

    pub fn draw(&self, moment: &Moment, canvas: &mut Canvas) {
        if moment.now.finished() || !moment.now.world.any::<Echo>() {
            return;
        }
        let mut forecast = self.0.borrow_mut();
        if !forecast.is_fresh(moment.now) {
            forecast.play_ahead(moment.now);
        }
        for echo in moment.now.world.query::<&Echo>() {
            let tape = usize::from(echo.tape);
            if let Some(path) = forecast.paths.get(tape) {
                path.draw(room_tick(moment.now), echo_color(tape), canvas);
            }
        }
    }
}

impl Paths {
    fn is_fresh(&self, state: &State<Reprise>) -> bool {
        self.made_at.is_some_and(|(tick, room_tick_then)| {
            let age_ticks = state.tick().wrapping_sub(tick);
            age_ticks < REFRESH_TICKS && room_tick(state) == room_tick_then + age_ticks
        })
    }

    fn play_ahead(&mut self, now: &State<Reprise>) {
        self.made_at = Some((now.tick(), room_tick(now)));
        self.paths = Default::default();
        self.run.restore(now);

        let takes = &now.globals.takes;
        let elapsed_ticks = takes.elapsed_ticks(room_tick(now));
        let ticks = takes.longest_echo_ticks().saturating_sub(elapsed_ticks);
        let affordable_ticks = MAX_ENTITY_TICKS / now.world.len().max(1);
        for _ in 0..(ticks + SETTLING_TICKS).min(affordable_ticks) {
            self.run.step(Frame::EMPTY);
            let state = self.run.state();
            // The hero's death, or a checkpoint, is about to take all the echoes away.
            if are_all_dead(&state.world) || state.globals.takes.echo_tapes().is_empty() {
                return;
            }
            for path in &mut self.paths {
                path.is_fatal = true;
            }
            let tick = room_tick(state);
            for (echo, transform) in state.world.query::<(&Echo, &Transform)>() {
                if let Some(path) = self.paths.get_mut(usize::from(echo.tape)) {
                    path.extend_to(tick, transform.position);
                }
            }
        }
    }
}

impl Path {
    fn extend_to(&mut self, tick: u32, feet: Vec2) {
        self.is_fatal = false;
        let has_moved = self.dots.last().is_none_or(|&(_, last)| last != feet);
        if has_moved && tick.is_multiple_of(TICKS_PER_DOT) {
            self.dots.push((tick, feet));
        }
    }

    fn draw(&self, now: u32, color: Color, canvas: &mut Canvas) {
        let ahead = &self.dots[self.dots.partition_point(|&(tick, _)| tick <= now)..];
        let Some((&(_, end), on_the_way)) = ahead.split_last() else {
            return;
        };
        for &(_, feet) in on_the_way {
            let dot = Rect::new(-1, -1 - DOT_HEIGHT_PIXELS, 2, 2).moved(feet);
            canvas.fill(dot, color.alpha(170));
        }
        if self.is_fatal {
            let skull = sprite_named("icon_skull")
                .tinted(color)
                .anchored(Anchor::Centre);
            canvas.sprite(skull, end - Vec2::new(0, DOT_HEIGHT_PIXELS));
        } else if !on_the_way.is_empty() {
            let outline = sprite_named("echo_idle").tinted(color.alpha(70));
            canvas.sprite(outline.anchored(Anchor::Bottom), end);
        }
    }
}
