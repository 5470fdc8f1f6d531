//! Angles, with trigonometry in integers. Games' hashes depend on every bit of the results.

use std::ops::{Add, AddAssign, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use super::Fixed;

/// The sines in this module have 30 bits after the point.
const ONE: i64 = 1 << 30;
const HALF_PI: i64 = 1_686_629_713;
const QUARTER: u16 = 1 << 14;

/// A direction or a turn, in 1/65536 of a circle, which is also how files spell it.
///
/// Zero points right, and since y is down, it grows clockwise. Arithmetic wraps round.
///
/// ```
/// use reprise_engine::value::{Angle, Fixed};
///
/// let angle = Angle::degrees(300) + Angle::degrees(90);
/// assert_eq!(angle.sin(), Fixed::PIXEL / 2);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Angle(pub u16);

impl Angle {
    /// The nearest angle to so many degrees.
    pub const fn degrees(degrees: i32) -> Self {
        Self(((degrees.rem_euclid(360) * (1 << 16) + 180) / 360) as u16)
    }

    /// The sine, to the nearest 1/256. [`Vec2::rotated`](super::Vec2::rotated) is more exact.
    pub fn sin(self) -> Fixed {
        round(self.exact_sin() * Fixed::PIXEL.wide())
    }

    /// The cosine, to the nearest 1/256.
    pub fn cos(self) -> Fixed {
        round(self.exact_cos() * Fixed::PIXEL.wide())
    }

    pub(super) fn exact_sin(self) -> i64 {
        let into_half = self.0 % (2 * QUARTER);
        let from_level = into_half.min(2 * QUARTER - into_half);
        let radians = HALF_PI * i64::from(from_level) / i64::from(QUARTER);
        // Taylor's series, from its last term to its first.
        let squared = radians * radians / ONE;
        let mut factor = ONE;
        for power in [15, 13, 11, 9, 7, 5, 3] {
            factor = ONE - squared * factor / ONE / (power * (power - 1));
        }
        let sine = radians * factor / ONE;
        if self.0 == into_half { sine } else { -sine }
    }

    pub(super) fn exact_cos(self) -> i64 {
        (self + Self(QUARTER)).exact_sin()
    }

    /// The direction from the origin to a point, or zero for the origin itself.
    pub(super) fn toward(x: i64, y: i64) -> Self {
        // A binary search in the first quadrant, for the angle whose line is nearest the point.
        let side = |angle: Self| y.abs() * angle.exact_cos() - x.abs() * angle.exact_sin();
        let mut angle = Self(0);
        for bit in (0..QUARTER.ilog2()).rev() {
            let further = angle + Self(1 << bit);
            if side(further) > 0 {
                angle = further;
            }
        }
        if side(angle) > -side(angle + Self(1)) {
            angle += Self(1);
        }
        if x < 0 {
            angle = Self(2 * QUARTER) - angle;
        }
        if y < 0 { -angle } else { angle }
    }
}

/// Takes a product with a sine back to the nearest `Fixed`, alike on both sides of zero.
pub(super) fn round(product: i64) -> Fixed {
    Fixed::saturating((product + product.signum() * ONE / 2) / ONE)
}

impl Add for Angle {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Angle {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl AddAssign for Angle {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Angle {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
