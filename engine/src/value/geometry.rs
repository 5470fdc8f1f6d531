//! Points and boxes in whole pixels.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

/// A point or a size, by default in whole pixels, with y down.
///
/// Files may spell it `(3, 4)`. Arithmetic wraps.
///
/// ```
/// use reprise_engine::value::Vec2;
///
/// let position = Vec2::new(40, 8) + Vec2::new(0, -9);
/// assert_eq!(position / 16, Vec2::new(2, -1));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Vec2<T = i32> {
    /// To the right.
    pub x: T,
    /// Downward.
    pub y: T,
}

impl<T> Vec2<T> {
    /// The pair `x`, `y`.
    #[inline]
    pub const fn new(x: T, y: T) -> Self {
        Self { x, y }
    }
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Self = Self::new(0, 0);

    /// The points of a straight line to `end`, which leaves out `self` and includes `end`.
    #[doc(hidden)]
    pub fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let delta = end - self;
        let steps = i64::from(delta.x.unsigned_abs().max(delta.y.unsigned_abs()));
        // `length * step / steps`, rounded to the nearest pixel.
        let along = move |length: i32, step: i64| {
            (2 * i64::from(length) * step + steps).div_euclid(2 * steps) as i32
        };
        (1..=steps).map(move |step| self + Self::new(along(delta.x, step), along(delta.y, step)))
    }
}

impl Vec2<i16> {
    /// The same point with `i32` coordinates.
    #[doc(hidden)]
    pub fn to_i32(self) -> Vec2 {
        Vec2::new(self.x.into(), self.y.into())
    }
}

impl<T: fmt::Debug> fmt::Debug for Vec2<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({:?}, {:?})", self.x, self.y)
    }
}

impl Add for Vec2 {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x.wrapping_add(other.x), self.y.wrapping_add(other.y))
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vec2 {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x.wrapping_sub(other.x), self.y.wrapping_sub(other.y))
    }
}

impl SubAssign for Vec2 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Neg for Vec2 {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Mul<i32> for Vec2 {
    type Output = Self;

    #[inline]
    fn mul(self, factor: i32) -> Self {
        Self::new(self.x.wrapping_mul(factor), self.y.wrapping_mul(factor))
    }
}

/// Rounds down, so that a position divided by the cell size is its cell on both sides of zero.
impl Div<i32> for Vec2 {
    type Output = Self;

    #[inline]
    fn div(self, divisor: i32) -> Self {
        // The compiler does not see that `div_euclid` by a power of two is a shift.
        if divisor > 0 && divisor.count_ones() == 1 {
            let shift = divisor.trailing_zeros();
            return Self::new(self.x >> shift, self.y >> shift);
        }
        Self::new(self.x.div_euclid(divisor), self.y.div_euclid(divisor))
    }
}

/// An axis-aligned box of whole pixels. It includes `min` and excludes `max`.
///
/// ```
/// use reprise_engine::value::{Rect, Vec2};
///
/// let tile = Rect::new(0, 0, 16, 16);
/// assert!(tile.overlaps(tile.moved(Vec2::new(15, 0))));
/// assert!(!tile.overlaps(tile.moved(Vec2::new(16, 0))));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rect {
    /// The top left pixel.
    pub min: Vec2,
    /// Just past the bottom right pixel.
    pub max: Vec2,
}

impl Rect {
    /// The box with its top left at `x`, `y`.
    #[inline]
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self {
            min: Vec2::new(x, y),
            max: Vec2::new(x.wrapping_add(width), y.wrapping_add(height)),
        }
    }

    /// The box with its top left at `min`.
    #[inline]
    pub const fn at(min: Vec2, size: Vec2) -> Self {
        Self::new(min.x, min.y, size.x, size.y)
    }

    /// The width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle, rounded down.
    #[inline]
    pub fn centre(self) -> Vec2 {
        self.min + self.size() / 2
    }

    /// The same box somewhere else.
    #[inline]
    #[must_use]
    pub fn moved(self, by: Vec2) -> Self {
        Self {
            min: self.min + by,
            max: self.max + by,
        }
    }

    /// Larger by `margin` on every side, or smaller if that is negative.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: i32) -> Self {
        Self {
            min: self.min - Vec2::new(margin, margin),
            max: self.max + Vec2::new(margin, margin),
        }
    }

    /// The smallest box that holds both.
    #[inline]
    #[doc(hidden)]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Vec2::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Vec2::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// Whether the two share a pixel. An empty box counts if it is strictly inside the other.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.min.x < other.max.x
            && other.min.x < self.max.x
            && self.min.y < other.max.y
            && other.min.y < self.max.y
    }

    /// Whether a pixel is inside.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        (self.min.x..self.max.x).contains(&point.x) && (self.min.y..self.max.y).contains(&point.y)
    }

    /// Every point inside, row by row.
    #[inline]
    pub fn points(self) -> impl Iterator<Item = Vec2> {
        // A box with no width has no points, so it starts at its end.
        let mut next = if self.min.x < self.max.x {
            self.min
        } else {
            self.max
        };
        std::iter::from_fn(move || {
            let point = next;
            if point.y >= self.max.y {
                return None;
            }
            next = if point.x + 1 < self.max.x {
                Vec2::new(point.x + 1, point.y)
            } else {
                Vec2::new(self.min.x, point.y + 1)
            };
            Some(point)
        })
    }
}
