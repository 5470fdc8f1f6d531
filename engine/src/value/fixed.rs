//! Fixed-point lengths and speeds.

use std::fmt;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

/// A length or speed in 1/256 pixel, which is also how files spell it.
///
/// Arithmetic saturates, and rounds toward zero so that left and right mirror each other.
///
/// ```
/// use reprise_engine::value::Fixed;
///
/// let mut travelled = Fixed(-640);
/// assert_eq!(travelled.take_pixels(), -2);
/// assert_eq!(travelled, Fixed(-128));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Fixed(pub i32);

impl Fixed {
    /// No length at all.
    pub const ZERO: Self = Self(0);
    /// One pixel.
    pub const PIXEL: Self = Self(256);

    /// Removes the whole pixels and returns their number, leaving the remainder.
    #[inline]
    pub fn take_pixels(&mut self) -> i32 {
        let pixels = self.0 / Self::PIXEL.0;
        self.0 %= Self::PIXEL.0;
        pixels
    }

    /// Moves toward `target` by at most `step`.
    #[inline]
    #[must_use]
    pub fn approach(self, target: Self, step: Self) -> Self {
        if self < target {
            (self + step).min(target)
        } else {
            (self - step).max(target)
        }
    }

    /// This value times `percent` / 100.
    #[inline]
    #[must_use]
    pub fn percent(self, percent: u8) -> Self {
        let scaled = i64::from(self.0) * i64::from(percent) / 100;
        Self(scaled.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }

    /// The absolute value.
    #[inline]
    #[must_use]
    pub fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }
}

impl fmt::Debug for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Add for Fixed {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Fixed {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<i32> for Fixed {
    type Output = Self;

    #[inline]
    fn mul(self, factor: i32) -> Self {
        Self(self.0.saturating_mul(factor))
    }
}

impl Neg for Fixed {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl AddAssign for Fixed {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Fixed {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
