//! What tools draw over a game's picture: the way that a player went, and a winding tape.

use crate::app::Context;
use crate::draw::{Canvas, Color, SCREEN};
use crate::replay::Route;
use crate::value::{Rect, Vec2};

/// A move longer than this in one tick is a respawn, which is no part of a path.
const MAX_STEP_PIXELS: i32 = 32;
const DEATH_COLOR: Color = Color::rgb(0xff_4040);

/// Draws a tint, with the moving bands that a videotape shows as it winds.
#[doc(hidden)]
pub fn draw_winding_tape(tint: Color, ticks: u32, cx: &Context, canvas: &mut Canvas) {
    canvas.cover(tint);
    if !cx.settings().flashing {
        return;
    }
    let scroll = (ticks % SCREEN.y as u32) as i32 * 2;
    for (offset, height) in [(0, 2), (5, 1), (110, 3), (118, 1)] {
        let top = (offset - scroll).rem_euclid(SCREEN.y);
        canvas.fill(Rect::new(0, top, SCREEN.x, height), Color::WHITE.alpha(50));
    }
}

/// The line segments that a route is drawn with.
#[doc(hidden)]
pub fn route_segments(route: &Route) -> impl Iterator<Item = [Vec2; 2]> {
    // A player's position is under its feet, where a line would be lost in the edge of the ground.
    let lift = Vec2::new(0, 3);
    let is_near = |from, to| {
        Rect::at(from, Vec2::ZERO)
            .grown(MAX_STEP_PIXELS)
            .contains(to)
    };
    route
        .points
        .array_windows()
        .filter(move |&&[from, to]| is_near(from, to))
        .map(move |&[from, to]| [from - lift, to - lift])
}

/// Draws a route as a line, on a canvas in world pixels.
pub(crate) fn draw_path(route: &Route, width: i32, color: Color, canvas: &mut Canvas) {
    let visible = canvas.bounds().grown(MAX_STEP_PIXELS);
    for [from, to] in route_segments(route) {
        if visible.contains(from) {
            canvas.stepped_line(from, to, width, color);
        }
    }
}

/// Draws a cross for each death. A death outside the level is shown at the level's edge.
#[doc(hidden)]
pub fn draw_deaths(deaths: &[Vec2], level: Rect, canvas: &mut Canvas) {
    let Rect { min, max } = level.grown(-6);
    for death in deaths {
        // `clamp` would panic in a level so small that `min` is past `max`.
        let x = death.x.min(max.x).max(min.x);
        let y = (death.y - 6).min(max.y).max(min.y);
        let at = Vec2::new(x, y);
        for (width, color) in [(4, Color::INK), (2, DEATH_COLOR)] {
            canvas.stepped_line(at - Vec2::new(4, 4), at + Vec2::new(3, 3), width, color);
            canvas.stepped_line(at + Vec2::new(4, -4), at + Vec2::new(-3, 3), width, color);
        }
    }
}
