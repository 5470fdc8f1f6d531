//! The plain values that a state is made of.
//!
//! Each behaves alike on every machine, in debug and release builds.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod fixed;
mod geometry;
mod name;
mod random;

pub use fixed::Fixed;
pub use geometry::{Rect, Vec2};
pub use name::Name;
pub use random::Random;
