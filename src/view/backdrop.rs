//! Draws the parallax layers behind the level, and the motes that drift in the air.

use reprise_engine::draw::{Canvas, Point, SCREEN};
use reprise_engine::value::{Name, Rect, Vec2};

use super::theme::{cell_hash, themed};
use crate::rules::Level;
use crate::rules::grid::TILE;

struct Layer {
    /// The theme's sprite is named after this, as in `meadow_sky`.
    part: &'static str,
    /// The share of the camera's sideways movement by which the layer scrolls.
    parallax: f64,
    drift_pixels_per_tick: f64,
    /// How far the layer can sink as the camera climbs.
    max_sink_pixels: f64,
}

/// From back to front.
const LAYERS: [Layer; 4] = [
    Layer {
        part: "sky",
        parallax: 0.0,
        drift_pixels_per_tick: 0.0,
        max_sink_pixels: 0.0,
    },
    Layer {
        part: "clouds",
        parallax: 0.06,
        drift_pixels_per_tick: 0.03,
        max_sink_pixels: 0.0,
    },
    Layer {
        part: "far",
        parallax: 0.15,
        drift_pixels_per_tick: 0.0,
        max_sink_pixels: 40.0,
    },
    Layer {
        part: "near",
        parallax: 0.35,
        drift_pixels_per_tick: 0.0,
        max_sink_pixels: 90.0,
    },
];
const MOTE_COUNT: i32 = 14;

pub(super) fn draw_layers(level: &Level, camera: Point, time_ticks: f64, canvas: &mut Canvas) {
    let lowest_camera_y = f64::from(level.size.y * TILE - SCREEN.y);
    let climbed = (lowest_camera_y - camera.y).max(0.0);
    for layer in LAYERS {
        let sprite = themed(level.theme, layer.part, canvas);
        let Some(size) = canvas.sprite_size(sprite) else {
            continue;
        };
        let scrolled = camera.x * layer.parallax + time_ticks * layer.drift_pixels_per_tick;
        let left = -scrolled.rem_euclid(size.x.into());
        // A layer sinks ever more slowly, so that it stays in sight however tall the level is.
        let top = layer.max_sink_pixels * climbed / (climbed + 2.0 * f64::from(SCREEN.y));
        for copy in 0..=SCREEN.x / size.x + 1 {
            canvas.sprite(sprite, Point::new(left + f64::from(copy * size.x), top));
        }
    }
}

/// Draws the sky alone, stretched over all of the canvas.
pub(crate) fn draw_sky(theme: Name, canvas: &mut Canvas) {
    let sky = themed(theme, "sky", canvas);
    let Some(size) = canvas.sprite_size(sky) else {
        return;
    };
    // The sky's first column is free of the sun and the stars.
    let column = sky.part(Rect::new(0, 0, 1, size.y));
    let bounds = canvas.bounds();
    let scale_x = f64::from(bounds.size().x);
    let scale_y = f64::from(bounds.size().y) / f64::from(size.y);
    canvas.sprite(column.stretched(scale_x, scale_y), bounds.min);
}

/// Each mote's place follows from the time and the camera alone, so a seek does not disturb it.
pub(super) fn draw_motes(level: &Level, camera: Point, time_ticks: f64, canvas: &mut Canvas) {
    let sprite = themed(level.theme, "mote", canvas).aged(time_ticks as u32);
    for mote in 0..MOTE_COUNT {
        let random_fraction = |index| f64::from(cell_hash(Vec2::new(mote, index)) % 1000) / 1000.0;
        let start_x = random_fraction(0) * f64::from(SCREEN.x);
        let start_y = random_fraction(1) * f64::from(SCREEN.y);
        let nearness = random_fraction(2);

        let parallax = 0.8 + 0.5 * nearness;
        let sway = (time_ticks / 50.0 + nearness * 9.0).sin() * 7.0;
        let moved_x = -camera.x * parallax - time_ticks * (0.08 + 0.15 * nearness);
        let moved_y = -camera.y * parallax + sway - time_ticks * 0.04;
        let x = wrap_off_screen(start_x + moved_x, SCREEN.x);
        let y = wrap_off_screen(start_y + moved_y, SCREEN.y);
        canvas.sprite(sprite.frame(mote as u32), Point::new(x, y));
    }
}

/// Wraps a coordinate to a little more than the screen's side, so that a mote jumps out of sight.
fn wrap_off_screen(coordinate: f64, side_pixels: i32) -> f64 {
    coordinate.rem_euclid(f64::from(side_pixels + 8)) - 6.0
}
