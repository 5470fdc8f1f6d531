//! What tools draw over a game's picture: the held actions, and the way that a player went.

use crate::app::Context;
use crate::draw::{Anchor, Canvas, Color, SCREEN, Text};
use crate::replay::Route;
use crate::sim::{Action, FULL_TILT, Frame, Run, Simulation, is_analog};
use crate::value::{Rect, Vec2};

/// A move longer than this in one tick is a respawn, which is no part of a path.
const MAX_STEP_PIXELS: i32 = 32;
const LAMP_SIDE: i32 = 9;
const DEATH_COLOR: Color = Color::rgb(0xff_4040);

/// An arrow if the action is a direction, and otherwise its name.
pub(super) fn symbol(action: impl Action) -> &'static str {
    match action.name() {
        "Left" => "◀",
        "Right" => "▶",
        "Up" => "▲",
        "Down" => "▼",
        name => name,
    }
}

/// Draws a lamp for each action of each player, lit while it is held. Returns the row's left edge.
pub(crate) fn draw_held_actions<S: Simulation>(
    frame: Frame<S::Action>,
    run: &Run<S>,
    top_right: Vec2,
    canvas: &mut Canvas,
) -> i32 {
    let players = run.players();
    let mut corner = top_right;
    for player in (0..players).rev() {
        let input = frame.player(player);
        for &action in run.rules().actions().iter().rev() {
            if is_analog(action) {
                corner.x -= LAMP_SIDE;
                let area = Rect::at(corner, Vec2::new(LAMP_SIDE, LAMP_SIDE));
                canvas.rounded(area.grown(1), Color::INK);
                draw_stick(input.stick(action), area, Color::HIGHLIGHT, canvas);
            } else {
                // Several players have room only for initials.
                let letters = if players > 1 { 1 } else { usize::MAX };
                let label = String::from_iter(symbol(action).chars().take(letters));
                corner.x -= draw_lamp(&label, input.holds(action), corner, canvas);
            }
            corner.x -= 1;
        }
        if players > 1 {
            let style = Text::new(Color::DIM).outlined().anchored(Anchor::TopRight);
            let label = format!("P{}", player + 1);
            corner.x -= canvas.text(&label, corner + Vec2::new(-2, 2), style) + 7;
        }
    }
    corner.x
}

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

/// Draws a stick from above: a line from the middle of `area`, which reaches its edge at full tilt.
pub(super) fn draw_stick(tilt: Vec2, area: Rect, color: Color, canvas: &mut Canvas) {
    canvas.rounded(area, Color::PANEL);
    let radius = (area.size().x.min(area.size().y) - 1) / 2;
    let middle = area.min + (area.size() - Vec2::new(1, 1)) / 2;
    let scaled = |part: i32| (2 * part * radius + part.signum() * FULL_TILT) / (2 * FULL_TILT);
    let tip = middle + Vec2::new(scaled(tilt.x), scaled(tilt.y));
    let middle_color = if tilt == Vec2::ZERO {
        Color::BORDER
    } else {
        Color::TEXT
    };
    canvas.fill(Rect::at(middle, Vec2::new(1, 1)), middle_color);
    canvas.stepped_line(middle, tip, 1, color);
}

/// Returns the lamp's width.
fn draw_lamp(label: &str, is_lit: bool, top_right: Vec2, canvas: &mut Canvas) -> i32 {
    let (fill, text_color) = if is_lit {
        (Color::HIGHLIGHT, Color::INK)
    } else {
        (Color::PANEL, Color::BORDER)
    };
    let style = Text::new(text_color).anchored(Anchor::Top);
    let width = (canvas.text_width(label, style) + 5).max(LAMP_SIDE);
    let lamp = Rect::new(top_right.x - width, top_right.y, width, LAMP_SIDE);
    canvas.rounded(lamp.grown(1), Color::INK);
    canvas.rounded(lamp, fill);
    canvas.text(label, (lamp.centre().x, lamp.min.y + 2), style);
    width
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
