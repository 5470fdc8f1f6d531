//! `engine::value` and `engine::profile`.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{Add, AddAssign, Div, Mul, Neg, RangeInclusive, Sub, SubAssign};
use std::str::FromStr;

use reprise::engine::value::{Fixed, Name, Random, Rect, Vec2};
use reprise::engine::{Error, profile};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Auto, yields};

pub fn fixed() {
    implements!(Fixed: Copy + Debug + Default + Ord + Hash + Serialize + DeserializeOwned + Auto);
    implements!(Fixed: Add<Output = Fixed> + Sub<Output = Fixed> + AddAssign + SubAssign);
    implements!(Fixed: Mul<i32, Output = Fixed> + Neg<Output = Fixed>);
    const _: [Fixed; 3] = [Fixed::ZERO, Fixed::PIXEL, Fixed(1_i32)];
    let _: fn(&mut Fixed) -> i32 = Fixed::take_pixels;
    let _: fn(Fixed, Fixed, Fixed) -> Fixed = Fixed::approach;
    let _: fn(Fixed, u8) -> Fixed = Fixed::percent;
    let _: fn(Fixed) -> Fixed = Fixed::abs;
}

pub fn name() {
    implements!(Name: Copy + Debug + Default + Ord + Hash + Serialize + DeserializeOwned + Auto);
    implements!(Name: Display + FromStr<Err = Error>);
    const _: Name = Name::new("hero");
    let _: fn(&str) -> Name = Name::new;
    let _: fn(&Name) -> &str = Name::as_str;
}

pub fn random() {
    implements!(Random: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Auto);
    let _: fn(u64) -> Random = Random::new;
    let _: fn(&mut Random) -> u32 = Random::word;
    let _: fn(&mut Random, RangeInclusive<i32>) -> i32 = Random::range;
    let _: fn(&mut Random, u8) -> bool = Random::chance;
}

pub fn vec2<T>(x: T, y: T) {
    implements!(Vec2: Copy + Debug + Default + Ord + Hash + Serialize + DeserializeOwned + Auto);
    implements!(Vec2<Fixed>: Copy + Debug + Default + Ord + Hash + Serialize + DeserializeOwned);
    implements!(Vec2: Add<Output = Vec2> + Sub<Output = Vec2> + AddAssign);
    implements!(Vec2: Mul<i32, Output = Vec2> + Div<i32, Output = Vec2>);
    const _: [Vec2; 2] = [Vec2::ZERO, Vec2::new(1_i32, 2_i32)];
    let _: Vec2<T> = Vec2 { x, y };
    let _: fn(T, T) -> Vec2<T> = Vec2::new;
}

pub fn rect(min: Vec2, max: Vec2) {
    implements!(Rect: Copy + Debug + Default + Eq + Hash + Serialize + DeserializeOwned + Auto);
    const _: [Rect; 2] = [Rect::new(0, 0, 1, 1), Rect::at(Vec2::ZERO, Vec2::ZERO)];
    let _: fn(i32, i32, i32, i32) -> Rect = Rect::new;
    let _: fn(Vec2, Vec2) -> Rect = Rect::at;
    let _: fn(Rect) -> Vec2 = Rect::size;
    let _: fn(Rect) -> Vec2 = Rect::centre;
    let _: fn(Rect, Vec2) -> Rect = Rect::moved;
    let _: fn(Rect, i32) -> Rect = Rect::grown;
    let _: fn(Rect, Rect) -> bool = Rect::overlaps;
    let _: fn(Rect, Vec2) -> bool = Rect::contains;
    yields::<Vec2>(Rect::points(Rect { min, max }));
}

pub fn profile<T, F: FnOnce() -> T>() {
    let _: fn(&'static str, F) -> T = profile::scoped::<T>;
}

#[test]
fn fixed_point_saturates_and_rounds_toward_zero() {
    let mut travelled = -Fixed::PIXEL * 2 - Fixed::PIXEL.percent(50);
    assert_eq!(travelled, Fixed(-640));
    assert_eq!(travelled.take_pixels(), -2);
    assert_eq!(travelled.abs(), Fixed(128));
    assert_eq!(travelled.approach(Fixed::ZERO, Fixed::PIXEL), Fixed::ZERO);
    assert_eq!(Fixed(i32::MAX) + Fixed::PIXEL, Fixed(i32::MAX));
}
