//! What is far behind the level, and what drifts in the air.

use reprise_engine::draw::{Canvas, Point, SCREEN};
use reprise_engine::value::{Name, Rect, Vec2};

use super::theme::{scatter, themed};
use crate::rules::Level;
use crate::rules::grid::TILE;

/// Each layer's name, how much it follows the camera, how far it drifts a tick, and how far it can sink in a climb.
const LAYERS: [(&str, f64, f64, f64); 4] = [
    ("sky", 0.0, 0.0, 0.0),
    ("clouds", 0.06, 0.03, 0.0),
    ("far", 0.15, 0.0, 40.0),
    ("near", 0.35, 0.0, 90.0),
];
const MOTES: i32 = 14;

pub(super) fn draw(level: &Level, camera: Point, time_ticks: f64, canvas: &mut Canvas) {
    let climbed = (f64::from(level.size.y * TILE - SCREEN.y) - camera.y).max(0.0);
    for (part, parallax, drift, most_sunk) in LAYERS {
        let sprite = themed(level.theme, part, canvas);
        let Some(size) = canvas.sprite_size(sprite) else {
            continue;
        };
        let left = -(camera.x * parallax + time_ticks * drift).rem_euclid(size.x.into());
        // It sinks ever more slowly, so that it never leaves the picture however tall the level is.
        let top = most_sunk * climbed / (climbed + 2.0 * f64::from(SCREEN.y));
        for copy in 0..=SCREEN.x / size.x + 1 {
            canvas.sprite(sprite, Point::new(left + f64::from(copy * size.x), top));
        }
    }
}

/// The sky alone, stretched over all of the canvas.
pub(crate) fn draw_sky(theme: Name, canvas: &mut Canvas) {
    let (sky, seen) = (themed(theme, "sky", canvas), canvas.bounds());
    let Some(size) = canvas.sprite_size(sky) else {
        return;
    };
    // Its first column is free of the sun and the stars.
    let column = sky.part(Rect::new(0, 0, 1, size.y));
    canvas.sprite(
        column.stretched(
            seen.size().x.into(),
            f64::from(seen.size().y) / f64::from(size.y),
        ),
        seen.min,
    );
}

/// Each mote's place follows from the time and the camera alone, so that a seek does not disturb them.
pub(super) fn draw_motes(level: &Level, camera: Point, time_ticks: f64, canvas: &mut Canvas) {
    let sprite = themed(level.theme, "mote", canvas);
    for mote in 0..MOTES {
        let [across, down, pace] =
            [0, 1, 2].map(|part| f64::from(scatter(Vec2::new(mote, part)) % 1000) / 1000.0);
        let wrap = |share: f64, moved: f64, side: i32| {
            (share * f64::from(side) + moved).rem_euclid(f64::from(side + 8)) - 6.0
        };
        let sway = (time_ticks / 50.0 + pace * 9.0).sin() * 7.0;
        let depth = 0.8 + 0.5 * pace;
        let x = wrap(
            across,
            -camera.x * depth - time_ticks * (0.08 + 0.15 * pace),
            SCREEN.x,
        );
        let y = wrap(down, -camera.y * depth + sway - time_ticks * 0.04, SCREEN.y);
        canvas.sprite(
            sprite.frame(mote as u32).aged(time_ticks as u32),
            Point::new(x, y),
        );
    }
}
