//! Fixed-point lengths and speeds.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

/// A length or speed in 1/256 pixel, which is also how files spell it.
///
/// Arithmetic saturates, and rounds toward zero so that left and right mirror each other.
/// Division by zero saturates too, and 0 / 0 is 0.
///
/// ```
/// use reprise_engine::value::Fixed;
///
/// let mut travelled = Fixed(-640);
/// assert_eq!(travelled.take_pixels(), -2);
/// assert_eq!(travelled, Fixed(-128));
///
/// let half = Fixed::PIXEL / 2;
/// assert_eq!((Fixed::from_pixels(18) * half).sqrt(), Fixed::from_pixels(3));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Fixed(pub i32);

impl Fixed {
    /// No length at all.
    pub const ZERO: Self = Self(0);
    /// One pixel.
    pub const PIXEL: Self = Self(256);

    /// So many whole pixels.
    #[inline]
    pub const fn from_pixels(pixels: i32) -> Self {
        Self(pixels.saturating_mul(Self::PIXEL.0))
    }

    /// The whole pixels, rounded down.
    #[inline]
    pub const fn pixels(self) -> i32 {
        self.0.div_euclid(Self::PIXEL.0)
    }

    /// The square root, rounded down. That of a negative value is zero.
    #[must_use]
    pub fn sqrt(self) -> Self {
        Self::saturating((self.max(Self::ZERO).wide() * Self::PIXEL.wide()).isqrt())
    }

    #[inline]
    pub(super) fn wide(self) -> i64 {
        self.0.into()
    }

    #[inline]
    pub(super) fn saturating(wide: i64) -> Self {
        Self(wide.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }

    #[inline]
    pub(super) fn quotient(dividend: i64, divisor: i64) -> Self {
        let infinite = dividend.signum() * i64::MAX;
        Self::saturating(dividend.checked_div(divisor).unwrap_or(infinite))
    }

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
        Self::saturating(self.wide() * i64::from(percent) / 100)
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

impl Mul for Fixed {
    type Output = Self;

    #[inline]
    fn mul(self, factor: Self) -> Self {
        Self::saturating(self.wide() * factor.wide() / Self::PIXEL.wide())
    }
}

impl Div<i32> for Fixed {
    type Output = Self;

    #[inline]
    fn div(self, divisor: i32) -> Self {
        Self::quotient(self.wide(), divisor.into())
    }
}

impl Div for Fixed {
    type Output = Self;

    #[inline]
    fn div(self, divisor: Self) -> Self {
        Self::quotient(
            self.wide().saturating_mul(Self::PIXEL.wide()),
            divisor.wide(),
        )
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
