//! The integer maths, against floats.

#![allow(clippy::float_arithmetic, clippy::disallowed_types)]

use std::f64::consts::TAU;

use proptest::prelude::*;

use super::{Angle, Fixed, Vec2};
use crate::seeded;

fn radians(angle: Angle) -> f64 {
    f64::from(angle.0) / 65536.0 * TAU
}

fn is_within(value: Fixed, exact: f64, tolerance: f64) -> bool {
    let saturated = exact.clamp(i32::MIN.into(), i32::MAX.into());
    (f64::from(value.0) - saturated).abs() <= tolerance
}

/// Tiny, ordinary and extreme values alike.
fn fixed() -> impl Strategy<Value = Fixed> {
    let extremes = prop::sample::select(vec![0, i32::MIN, i32::MAX]);
    prop_oneof![-3..=3, -100_000..100_000, any::<i32>(), extremes].prop_map(Fixed)
}

#[test]
fn every_angle_has_the_nearest_sine_and_comes_back_from_its_vector() {
    let length = Fixed::from_pixels(1000);
    let mut bytes = Vec::new();
    for angle in (0..=u16::MAX).map(Angle) {
        let (sin, cos) = radians(angle).sin_cos();
        assert!(is_within(angle.sin(), sin * 256.0, 0.501), "{angle:?}");
        assert!(is_within(angle.cos(), cos * 256.0, 0.501), "{angle:?}");
        let vector = Vec2::polar(length, angle);
        assert!(is_within(vector.x, cos * 256_000.0, 0.501), "{angle:?}");
        assert_eq!(vector.angle(), angle);
        bytes.extend(Vec2::polar(Fixed(1 << 30), angle).y.0.to_le_bytes());
    }
    // Replays of other people's games depend on these very bits.
    assert_eq!(crc32fast::hash(&bytes), 676_857_807);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn arithmetic_is_within_a_step_of_the_truth_or_saturates(a in fixed(), b in fixed()) {
        let [x, y] = [a, b].map(|value| f64::from(value.0));
        prop_assert!(is_within(a * b, x * y / 256.0, 1.0));
        prop_assert!(is_within(a.sqrt(), (x.max(0.0) * 256.0).sqrt(), 1.0));
        if a == Fixed::ZERO {
            prop_assert_eq!([a / b, a / b.0], [Fixed::ZERO; 2]);
        } else {
            prop_assert!(is_within(a / b, x * 256.0 / y, 1.0));
            prop_assert!(is_within(a / b.0, x / y, 1.0));
        }
    }

    #[test]
    fn a_vector_keeps_its_direction_at_any_length(a in fixed(), b in fixed(), length in 0..100_000) {
        let vector = Vec2::new(a, b);
        let [x, y] = [a, b].map(|value| f64::from(value.0));
        prop_assert!(is_within(vector.length(), x.hypot(y), 1.0));
        prop_assert!(is_within(vector.dot(vector), (x * x + y * y) / 256.0, 1.0));
        let error = (radians(vector.angle()) - y.atan2(x)).sin().abs();
        prop_assert!(error <= radians(Angle(1)) * 0.51);

        let scaled = vector.with_length(Fixed(length));
        let factor = f64::from(length) / x.hypot(y).max(1.0);
        prop_assert!(is_within(scaled.x, x * factor, 2.0) && is_within(scaled.y, y * factor, 2.0));
        let half_turned = vector.rotated(Angle::degrees(180));
        prop_assert!(is_within(half_turned.x, -x, 8.0));
    }
}
