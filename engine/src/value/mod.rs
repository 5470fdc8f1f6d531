//! The plain values that a state is made of.
//!
//! Each behaves alike on every machine, in debug and release builds.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod angle;
mod fixed;
mod geometry;
mod name;
mod random;
#[cfg(test)]
mod tests;
mod vector;

pub use angle::Angle;
pub use fixed::Fixed;
pub use geometry::{Rect, Vec2};
pub use name::Name;
pub use random::Random;
