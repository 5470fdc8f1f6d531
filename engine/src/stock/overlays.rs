//! What tools draw over a game's picture: the held actions, and the way that a player went.

use crate::draw::{Anchor, Canvas, Color, Text};
use crate::replay::Route;
use crate::sim::{Action, Frame};
use crate::value::{Rect, Vec2};

/// A move longer than this in one tick is a respawn, which is no part of a path.
const MAX_STEP: i32 = 32;

/// An arrow for a direction, and else the action's name.
pub(super) fn symbol(action: impl Action) -> &'static str {
    match action.name() {
        "Left" => "◀",
        "Right" => "▶",
        "Up" => "▲",
        "Down" => "▼",
        name => name,
    }
}

/// A row of lamps, one for each action. Returns its left edge.
pub(crate) fn draw_held<A: Action>(frame: Frame<A>, top_right: Vec2, canvas: &mut Canvas) -> i32 {
    let mut left = top_right.x;
    for &action in A::ALL.iter().rev() {
        let (fill, ink) = if frame.holds(action) {
            (Color::HIGHLIGHT, Color::INK)
        } else {
            (Color::PANEL, Color::BORDER)
        };
        let width = (canvas.text_width(symbol(action), Text::new(ink)) + 5).max(9);
        let lamp = Rect::new(left - width, top_right.y, width, 9);
        canvas.rounded(lamp.grown(1), Color::INK);
        canvas.rounded(lamp, fill);
        canvas.text(
            symbol(action),
            (lamp.centre().x, lamp.min.y + 2),
            Text::new(ink).anchored(Anchor::Top),
        );
        left -= width + 1;
    }
    left
}

/// The lines that a route is drawn with.
#[doc(hidden)]
pub fn steps_of(route: &Route) -> impl Iterator<Item = [Vec2; 2]> {
    let steps = route
        .points
        .array_windows()
        .filter(|&&[from, to]| Rect::at(from, Vec2::ZERO).grown(MAX_STEP).contains(to));
    // A player's position is under its feet, where a line would be lost in the edge of the ground.
    steps.map(|step| step.map(|at| at - Vec2::new(0, 3)))
}

/// On a canvas in world pixels.
pub(crate) fn draw_path(route: &Route, width: i32, color: Color, canvas: &mut Canvas) {
    let seen = canvas.bounds().grown(MAX_STEP);
    steps_of(route)
        .filter(|[from, _]| seen.contains(*from))
        .for_each(|[from, to]| canvas.line(from, to, width, color));
}

/// A cross for each. One that is out of the level is shown at the edge.
#[doc(hidden)]
pub fn draw_deaths(deaths: &[Vec2], level: Rect, canvas: &mut Canvas) {
    let Rect { min, max } = level.grown(-6);
    for death in deaths {
        let at = Vec2::new(
            death.x.min(max.x).max(min.x),
            (death.y - 6).min(max.y).max(min.y),
        );
        for (width, color) in [(4, Color::INK), (2, Color::rgb(0xff_4040))] {
            canvas.line(at - Vec2::new(4, 4), at + Vec2::new(3, 3), width, color);
            canvas.line(at + Vec2::new(4, -4), at + Vec2::new(-3, 3), width, color);
        }
    }
}
