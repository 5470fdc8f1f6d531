//! The `Player` line, and the tuning that makes the hero move as it did in the course's game.

use std::ops::Range;

use reprise_engine::Result;
use reprise_engine::value::Fixed;

use super::records::Record;
use crate::import::Warnings;
use crate::rules::grid::TILE;
use crate::rules::tuning::MAX_SPEED;

const SYNTAX: &str = "Player X Y BOX_W BOX_H RUN JUMP MAX_SPEED GRAVITY BULLET";
/// The side of a cell in the course's own game.
pub(super) const STOCK_CELL_PIXELS: f64 = 64.0;
const MAX_BOX_PIXELS: i32 = 255;

/// A `Player` line, in the course's pixels and ticks, with every speed positive.
pub(super) struct Player {
    /// The x and y of the start, with y up.
    pub position: Option<[f64; 2]>,
    width: f64,
    height: f64,
    run_speed: f64,
    jump_speed: f64,
    max_speed: f64,
    gravity: f64,
    pub span: Range<usize>,
}

impl Player {
    /// The player of the course's own game.
    pub const STOCK: Self = Self {
        position: None,
        width: 48.0,
        height: 48.0,
        run_speed: 5.0,
        jump_speed: 20.0,
        max_speed: 20.0,
        gravity: 0.75,
        span: 0..0,
    };

    pub fn read(record: &Record, warnings: &mut Warnings) -> Result<Self> {
        let x = record.number(1, SYNTAX)?;
        let y = record.number(2, SYNTAX)?;
        let width = record.number(3, SYNTAX)?;
        let height = record.number(4, SYNTAX)?;
        let run_speed = record.number(5, SYNTAX)?;
        let mut jump_speed = record.number(6, SYNTAX)?;
        let mut max_speed = record.number(7, SYNTAX)?;
        let gravity = record.number(8, SYNTAX)?;

        let mut warn_at =
            |index: usize, message| warnings.add(&record.words[index].span(), message);
        if gravity < 0.0 {
            warn_at(8, "a negative gravity is taken to pull down");
        }
        if max_speed < 0.0 && jump_speed > 0.0 {
            std::mem::swap(&mut jump_speed, &mut max_speed);
            let message = "the negative value is taken for the jump, \
                           and the one before it for the maximum speed";
            warn_at(7, message);
        } else if jump_speed > 0.0 {
            let message = "a positive jump is taken to mean up; \
                           if your game has the maximum speed first, swap the two";
            warn_at(6, message);
        }
        // The first name after the gravity is the bullet's animation, which belongs there.
        let rest = &record.words[9..];
        let bullet_index = rest.iter().position(|word| word.number().is_none());
        for (index, word) in rest.iter().enumerate() {
            if Some(index) != bullet_index {
                warnings.add(&word.span(), "the values after the gravity are skipped");
            }
        }
        Ok(Self {
            position: Some([x, y]),
            width: width.abs(),
            height: height.abs(),
            run_speed: run_speed.abs(),
            jump_speed: jump_speed.abs(),
            max_speed: max_speed.abs(),
            gravity: gravity.abs(),
            span: record.span(),
        })
    }

    /// The side of a cell that suits the player's box.
    pub fn likely_cell_pixels(&self) -> f64 {
        match self.width.max(self.height) {
            ..=20.0 => 16.0,
            ..=36.0 => 32.0,
            _ => STOCK_CELL_PIXELS,
        }
    }

    /// The hero's components, as RON.
    pub fn components(&self, cell_pixels: f64, warnings: &mut Warnings) -> String {
        let mut convert = |side: f64| {
            let pixels = side * f64::from(TILE) / cell_pixels;
            self.round_into_range("box", pixels, MAX_BOX_PIXELS, warnings)
        };
        let width = convert(self.width);
        let height = convert(self.height);
        format!("(BoundingBox: (width: {width}, height: {height}))")
    }

    /// The fields of the level's `tuning`: full speed at once, a rise that ends when Jump is
    /// released, and no dash or wall jump.
    pub fn tuning(&self, cell_pixels: f64, warnings: &mut Warnings) -> Vec<(&'static str, i32)> {
        // From the course's pixels to our fixed point.
        let scale = f64::from(TILE * Fixed::PIXEL.0) / cell_pixels;
        let mut convert =
            |what, speed: f64| self.round_into_range(what, speed * scale, MAX_SPEED.0, warnings);

        // The course applies gravity and the speed limit before a jump's first move, and we after.
        let take_off_speed = (self.jump_speed - self.gravity).clamp(0.0, self.max_speed);
        let run_speed = convert("run", self.run_speed.min(self.max_speed));
        let rough_jump_speed = convert("jump", take_off_speed);
        let fall_speed = convert("maximum speed", self.max_speed);
        let gravity = convert("gravity", self.gravity);

        // Rounding the gravity changes the jump's height, which its speed makes up for.
        let height_pixels = jump_height_pixels(take_off_speed * scale, self.gravity * scale);
        let jump_speed = jump_speed_for_height(height_pixels, rough_jump_speed, gravity);
        if height_pixels < f64::from(2 * TILE) {
            let cells = height_pixels / f64::from(TILE);
            let message = format!(
                "this jump is only {cells:.1} cells high; \
                 if it was higher there, raise `jump_speed`"
            );
            warnings.add(&self.span, message);
        }
        vec![
            ("run_speed", run_speed),
            ("acceleration", MAX_SPEED.0),
            ("air_control_percent", 100),
            ("jump_speed", jump_speed),
            ("gravity_held", gravity),
            ("gravity_released", MAX_SPEED.0),
            ("gravity_falling", gravity),
            ("float_below_speed", 0),
            ("fall_speed", fall_speed),
            ("slide_speed", fall_speed),
            ("dashes", 0),
            ("wall_reach_pixels", 0),
        ]
    }

    /// Rounds a value and clamps it to `1..=max`, with a warning if it was out of that range.
    fn round_into_range(&self, what: &str, value: f64, max: i32, warnings: &mut Warnings) -> i32 {
        let clamped = (value.round() as i32).clamp(1, max);
        if f64::from(clamped) != value.round() {
            let message = format!("the {what} is out of this game's range, so the nearest is used");
            warnings.add(&self.span, message);
        }
        clamped
    }
}

/// The speed nearest to `rough_speed` whose jump has exactly this height. If no speed within a
/// quarter of `rough_speed` does, that is returned as it is.
fn jump_speed_for_height(height_pixels: f64, rough_speed: i32, gravity: i32) -> i32 {
    for change in 0..rough_speed / 4 {
        for speed in [rough_speed + change, rough_speed - change] {
            if speed <= MAX_SPEED.0
                && jump_height_pixels(speed.into(), gravity.into()) == height_pixels
            {
                return speed;
            }
        }
    }
    rough_speed
}

/// How many whole pixels a body rises if its first move is `speed`, and each next move is less by
/// `gravity`. Both are in our fixed point.
fn jump_height_pixels(speed: f64, gravity: f64) -> f64 {
    let ticks = (speed / gravity).ceil();
    let height = ticks * speed - gravity * ticks * (ticks - 1.0) / 2.0;
    (height / f64::from(Fixed::PIXEL.0)).floor()
}
