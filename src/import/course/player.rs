//! The `Player` line, and the tuning that moves the hero as it did there.

use reprise_engine::Result;
use reprise_engine::value::Fixed;

use super::records::Record;
use crate::import::Warnings;
use crate::rules::grid::TILE;
use crate::rules::tuning::MAX_SPEED;

const SHAPE: &str = "Player X Y BOX_W BOX_H RUN JUMP MAX_SPEED GRAVITY BULLET";
pub(super) const STOCK_GRID: f64 = 64.0;

/// In the course's pixels and ticks, with every speed positive.
pub(super) struct Player {
    pub at: Option<[f64; 2]>,
    size: [f64; 2],
    run: f64,
    jump: f64,
    fastest: f64,
    gravity: f64,
    span: std::ops::Range<usize>,
}

impl Player {
    pub const STOCK: Self = Self {
        at: None,
        size: [48.0; 2],
        run: 5.0,
        jump: 20.0,
        fastest: 20.0,
        gravity: 0.75,
        span: 0..0,
    };

    pub fn read(record: &Record, warnings: &mut Warnings) -> Result<Self> {
        let numbers: Vec<f64> = (1..=8)
            .map(|index| record.number(index, SHAPE))
            .collect::<Result<_>>()?;
        let [x, y, width, height, run, mut jump, mut fastest, gravity] = numbers[..] else {
            unreachable!("there are eight")
        };
        let span = |index: usize| record.words[index].span();
        if gravity < 0.0 {
            warnings.add(span(8), "a negative gravity is taken to pull down");
        }
        if fastest < 0.0 && jump > 0.0 {
            (jump, fastest) = (fastest, jump);
            warnings
                .add(span(7), "the negative value is taken for the jump, and the one before it for the maximum speed");
        } else if jump > 0.0 {
            warnings.add(
                span(6),
                "a positive jump is taken to mean up; if your game has the maximum speed first, swap the two",
            );
        }
        let extra = record.words[9..]
            .iter()
            .filter(|word| word.number().is_some());
        let more_names = record.words[9..]
            .iter()
            .filter(|word| word.number().is_none())
            .skip(1);
        extra
            .chain(more_names)
            .for_each(|word| warnings.add(word.span(), "the values after the gravity are skipped"));
        let [width, height, run, jump, fastest, gravity] =
            [width, height, run, jump, fastest, gravity].map(f64::abs);
        Ok(Self {
            at: Some([x, y]),
            size: [width, height],
            run,
            jump,
            fastest,
            gravity,
            span: record.span(),
        })
    }

    pub fn span(&self) -> std::ops::Range<usize> {
        self.span.clone()
    }

    /// The size of a cell that suits the player's box.
    pub fn likely_grid(&self) -> f64 {
        match self.size[0].max(self.size[1]) {
            ..=20.0 => 16.0,
            ..=36.0 => 32.0,
            _ => STOCK_GRID,
        }
    }

    /// The hero's components.
    pub fn components(&self, grid: f64, warnings: &mut Warnings) -> String {
        let [width, height] = self
            .size
            .map(|side| self.fit("box", side * f64::from(TILE) / grid, 1, 255, warnings));
        format!("(BoundingBox: (width: {width}, height: {height}))")
    }

    /// The level's `tuning`: full speed at once, a rise that ends when Jump is let go, and no dash or wall jump.
    pub fn tuning(&self, grid: f64, warnings: &mut Warnings) -> Vec<(&'static str, i32)> {
        let scale = f64::from(TILE * Fixed::PIXEL.0) / grid;
        // There, gravity and the limit come before the first move of a jump. Here they come after.
        let take_off = (self.jump - self.gravity).clamp(0.0, self.fastest);
        let speeds = [
            ("run", self.run.min(self.fastest)),
            ("jump", take_off),
            ("maximum speed", self.fastest),
            ("gravity", self.gravity),
        ];
        let [run, jump, fall, gravity] =
            speeds.map(|(what, speed)| self.fit(what, speed * scale, 1, MAX_SPEED.0, warnings));

        // Rounding the gravity changes the height, which the take-off makes up for.
        let pixels =
            |speed: f64, gravity: f64| (rise(speed, gravity) / f64::from(Fixed::PIXEL.0)).floor();
        let wanted = pixels(take_off * scale, self.gravity * scale);
        let mut near = (0..jump / 4)
            .flat_map(|by| [jump + by, jump - by])
            .filter(|speed| *speed <= MAX_SPEED.0);
        let jump = near
            .find(|&speed| pixels(speed.into(), gravity.into()) == wanted)
            .unwrap_or(jump);
        if wanted < f64::from(2 * TILE) {
            let cells = wanted / f64::from(TILE);
            warnings.add(
                self.span(),
                format!("this jump is only {cells:.1} cells high; if it was higher there, raise `jump_speed`"),
            );
        }
        vec![
            ("run_speed", run),
            ("acceleration", MAX_SPEED.0),
            ("air_control_percent", 100),
            ("jump_speed", jump),
            ("gravity_held", gravity),
            ("gravity_released", MAX_SPEED.0),
            ("gravity_falling", gravity),
            ("float_below_speed", 0),
            ("fall_speed", fall),
            ("slide_speed", fall),
            ("dashes", 0),
            ("wall_reach_pixels", 0),
        ]
    }

    fn fit(&self, what: &str, value: f64, least: i32, most: i32, warnings: &mut Warnings) -> i32 {
        let fitted = (value.round() as i32).clamp(least, most);
        if f64::from(fitted) != value.round() {
            warnings.add(
                self.span(),
                format!("the {what} is out of this game's range, so the nearest is used"),
            );
        }
        fitted
    }
}

/// How far a body goes whose first move is `speed`, and each next one less by `gravity`.
fn rise(speed: f64, gravity: f64) -> f64 {
    let ticks = (speed / gravity).ceil();
    ticks * speed - gravity * ticks * (ticks - 1.0) / 2.0
}
