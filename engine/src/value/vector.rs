//! Positions and velocities between pixels.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use super::angle::round;
use super::{Angle, Fixed, Vec2};

/// Each part behaves as a [`Fixed`] does.
///
/// ```
/// use reprise_engine::value::{Angle, Fixed, Vec2};
///
/// let to_target = Vec2::from_pixels(Vec2::new(30, -40));
/// assert_eq!(to_target.length(), Fixed::from_pixels(50));
///
/// let velocity = to_target.with_length(Fixed::from_pixels(5));
/// assert_eq!(velocity.rotated(Angle::degrees(90)).pixels(), Vec2::new(4, 3));
/// ```
impl Vec2<Fixed> {
    /// So many whole pixels.
    #[inline]
    pub const fn from_pixels(pixels: Vec2) -> Self {
        Self::new(Fixed::from_pixels(pixels.x), Fixed::from_pixels(pixels.y))
    }

    /// The vector of this length in this direction.
    pub fn polar(length: Fixed, angle: Angle) -> Self {
        Self::new(length, Fixed::ZERO).rotated(angle)
    }

    /// The pixel that this point is in.
    #[inline]
    pub const fn pixels(self) -> Vec2 {
        Vec2::new(self.x.pixels(), self.y.pixels())
    }

    /// The length, rounded down.
    #[inline]
    pub fn length(self) -> Fixed {
        Fixed::saturating(self.squared_length().isqrt() as i64)
    }

    /// The direction. That of the zero vector is zero.
    pub fn angle(self) -> Angle {
        Angle::toward(self.x.wide(), self.y.wide())
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> Fixed {
        let sum = (self.x.wide() * other.x.wide()).saturating_add(self.y.wide() * other.y.wide());
        Fixed::saturating(sum / Fixed::PIXEL.wide())
    }

    /// The same direction at another length. The zero vector stays as it is.
    #[must_use]
    pub fn with_length(self, length: Fixed) -> Self {
        // The length of a short vector is far from whole, so it gets 16 more bits.
        let own_length = (u128::from(self.squared_length()) << 32).isqrt().max(1) as i128;
        self.map(|part| {
            let product = i128::from(part.wide() * length.wide()) << 16;
            Fixed::saturating((product / own_length) as i64)
        })
    }

    /// This vector turned clockwise, to the nearest 1/256.
    #[must_use]
    pub fn rotated(self, angle: Angle) -> Self {
        let sin = angle.exact_sin();
        let cos = angle.exact_cos();
        let x = self.x.wide() * cos - self.y.wide() * sin;
        let y = self.x.wide() * sin + self.y.wide() * cos;
        Self::new(round(x), round(y))
    }

    #[inline]
    fn squared_length(self) -> u64 {
        let squared = |part: Fixed| part.wide().unsigned_abs().pow(2);
        squared(self.x) + squared(self.y)
    }

    #[inline]
    fn map(self, change: impl Fn(Fixed) -> Fixed) -> Self {
        Self::new(change(self.x), change(self.y))
    }
}

impl Add for Vec2<Fixed> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2<Fixed> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Vec2<Fixed> {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        self.map(Fixed::neg)
    }
}

impl AddAssign for Vec2<Fixed> {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2<Fixed> {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// By an `i32` or a `Fixed`.
impl<T: Copy> Mul<T> for Vec2<Fixed>
where
    Fixed: Mul<T, Output = Fixed>,
{
    type Output = Self;

    #[inline]
    fn mul(self, factor: T) -> Self {
        self.map(|part| part * factor)
    }
}

/// By an `i32` or a `Fixed`.
impl<T: Copy> Div<T> for Vec2<Fixed>
where
    Fixed: Div<T, Output = Fixed>,
{
    type Output = Self;

    #[inline]
    fn div(self, divisor: T) -> Self {
        self.map(|part| part / divisor)
    }
}
