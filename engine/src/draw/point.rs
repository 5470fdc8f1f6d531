//! Positions between pixels.

use std::ops::{Add, Sub};

use crate::value::{Angle, Fixed, Vec2};

/// A position in world pixels, with fractions.
///
/// Drawing rounds it to window pixels, so motion is even on a fast screen.
///
/// ```
/// use reprise_engine::{draw::Point, value::Vec2};
///
/// let between = Point::from((10, 0)).toward((13, 0).into(), 0.5);
/// assert_eq!(between.x, 11.5);
/// assert_eq!(between.pixel(), Vec2::new(11, 0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// To the right.
    pub x: f64,
    /// Downward.
    pub y: f64,
}

impl Point {
    /// The point `x`, `y`.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The point that is `share` of the way to `other`, where 0 is `self` and 1 is `other`.
    #[must_use]
    pub fn toward(self, other: Self, share: f64) -> Self {
        Self::new(
            self.x + (other.x - self.x) * share,
            self.y + (other.y - self.y) * share,
        )
    }

    /// This point turned clockwise about the origin.
    #[must_use]
    pub fn rotated(self, angle: Angle) -> Self {
        // The integers give every machine the same picture.
        const LENGTH: i32 = 1 << 24;
        let unit = Vec2::polar(Fixed(LENGTH), angle);
        let [cos, sin] = [unit.x, unit.y].map(|part| f64::from(part.0) / f64::from(LENGTH));
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }

    /// The pixel that this point is in.
    pub fn pixel(self) -> Vec2 {
        Vec2::new(self.x.floor() as i32, self.y.floor() as i32)
    }
}

impl From<Vec2> for Point {
    fn from(pixel: Vec2) -> Self {
        Self::new(pixel.x.into(), pixel.y.into())
    }
}

impl From<Vec2<Fixed>> for Point {
    fn from(point: Vec2<Fixed>) -> Self {
        let pixels = |part: Fixed| f64::from(part.0) / f64::from(Fixed::PIXEL.0);
        Self::new(pixels(point.x), pixels(point.y))
    }
}

impl From<(i32, i32)> for Point {
    fn from((x, y): (i32, i32)) -> Self {
        Vec2::new(x, y).into()
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}
