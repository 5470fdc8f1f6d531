//! One kind of drawing: everything, text included, is a tinted rectangle cut from the atlas, or
//! from a level's own art.
//!
//! A [`Canvas`] makes a [`DrawList`]. The window draws that, and a software rasteriser draws the
//! same list with no display.

mod canvas;
mod color;
mod list;
mod point;
mod raster;
mod shapes;
mod style;
#[cfg(test)]
mod tests;

pub use canvas::Canvas;
pub use color::Color;
pub use list::{DrawList, Quad};
pub use point::Point;
pub use style::{Anchor, Sprite, Text};

use crate::value::Vec2;

/// The size of a scene's canvas, and of a game's picture unless its [`View`](crate::stock::View)
/// has another. A window shows it scaled by a whole number.
pub const SCREEN: Vec2 = Vec2::new(384, 216);
