//! Where and how things are drawn.

use std::ops::{Add, Sub};

use crate::engine::assets::Assets;
use crate::engine::value::{Name, Rect, Vec2};

/// Red, green, blue and alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

#[allow(missing_docs)]
impl Color {
    pub const WHITE: Self = Self::rgb(0xff_ffff);
    pub const INK: Self = Self::rgb(0x1c_1228);
    pub const PANEL: Self = Self::rgb(0x35_2650);
    pub const BORDER: Self = Self::rgb(0x77_739c);
    pub const DIM: Self = Self::rgb(0xb4_b0d0);
    pub const TEXT: Self = Self::rgb(0xff_fbf0);
    pub const HIGHLIGHT: Self = Self::rgb(0xff_d84f);
    pub const GOOD: Self = Self::rgb(0x8c_e070);
    pub const BAD: Self = Self::rgb(0xff_7a70);
    /// What a tool shows where there is no picture.
    pub(crate) const VOID: Self = Self::rgb(0x10_0a18);

    /// An opaque colour from `0xRRGGBB`.
    pub const fn rgb(rgb: u32) -> Self {
        Self((rgb << 8 | 0xff).to_be_bytes())
    }

    /// The same colour, with another alpha.
    #[must_use]
    pub const fn alpha(self, alpha: u8) -> Self {
        Self([self.0[0], self.0[1], self.0[2], alpha])
    }
}

/// A position in world pixels, with fractions. Drawing rounds it to window pixels, so motion is even on a fast screen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    /// The point `x`, `y`.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The point that is `share` of the way to another.
    #[must_use]
    pub fn toward(self, other: Self, share: f64) -> Self {
        Self::new(self.x + (other.x - self.x) * share, self.y + (other.y - self.y) * share)
    }

    /// The pixel that this is in.
    pub fn pixel(self) -> Vec2 {
        Vec2::new(self.x.floor() as i32, self.y.floor() as i32)
    }
}

impl From<Vec2> for Point {
    fn from(pixel: Vec2) -> Self {
        Self::new(pixel.x.into(), pixel.y.into())
    }
}

impl From<(i32, i32)> for Point {
    fn from((x, y): (i32, i32)) -> Self {
        Vec2::new(x, y).into()
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// Which point of a sprite or text is put at the position given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Anchor {
    TopLeft,
    Top,
    TopRight,
    Centre,
    Bottom,
}

impl Anchor {
    pub(super) fn within(self, size: Vec2) -> Vec2 {
        match self {
            Self::TopLeft => Vec2::ZERO,
            Self::Top => Vec2::new(size.x / 2, 0),
            Self::TopRight => Vec2::new(size.x, 0),
            Self::Centre => size / 2,
            Self::Bottom => Vec2::new(size.x / 2, size.y),
        }
    }
}

/// A frame of an animation, and how to draw it.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Sprite {
    pub(super) name: Name,
    pub(super) frame: u32,
    pub(super) age_ticks: u32,
    pub(super) plays_once: bool,
    pub(super) anchor: Anchor,
    pub(super) flipped: bool,
    pub(super) part: Option<Rect>,
    pub(super) tint: Color,
    pub(super) stretch: Point,
}

impl Sprite {
    /// The first frame of an animation, or a whole texture, by its top left corner.
    pub const fn new(name: Name) -> Self {
        Self {
            name,
            frame: 0,
            age_ticks: 0,
            plays_once: false,
            anchor: Anchor::TopLeft,
            flipped: false,
            part: None,
            tint: Color::WHITE,
            stretch: Point::new(1.0, 1.0),
        }
    }

    /// The frame that shows so many ticks after the animation began. It loops.
    pub fn aged(self, age_ticks: u32) -> Self {
        Self { age_ticks, ..self }
    }

    /// Shows nothing after the last frame, instead of looping.
    pub fn once(self) -> Self {
        Self { plays_once: true, ..self }
    }

    /// With each pixel multiplied by a colour.
    pub fn tinted(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// So many times as wide and as tall, about its anchor.
    pub fn stretched(self, width: f64, height: f64) -> Self {
        Self { stretch: Point::new(width, height), ..self }
    }

    /// Starts from this frame. The number wraps around.
    pub fn frame(self, frame: u32) -> Self {
        Self { frame, ..self }
    }

    /// Placed by another point than the top left.
    pub fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    /// Mirrored left to right, if `flipped`.
    pub fn flipped(self, flipped: bool) -> Self {
        Self { flipped, ..self }
    }

    /// Only this part of the frame.
    pub fn part(self, part: Rect) -> Self {
        Self { part: Some(part), ..self }
    }
}

/// How to draw a line of text.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Text {
    pub(super) font: Name,
    pub(super) color: Color,
    pub(super) zoom: i32,
    pub(super) anchor: Anchor,
    pub(super) outlined: bool,
}

impl Text {
    /// Plain text in the font named `text`, by the top left of its first capital letter.
    pub const fn new(color: Color) -> Self {
        Self { font: Assets::TEXT_FONT, color, zoom: 1, anchor: Anchor::TopLeft, outlined: false }
    }

    /// In another font of the asset list.
    pub const fn font(self, font: Name) -> Self {
        Self { font, ..self }
    }

    /// So many times as large.
    pub const fn zoom(self, zoom: i32) -> Self {
        Self { zoom, ..self }
    }

    /// Placed by another point than the top left.
    pub const fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    /// With a dark edge, to be legible on any background.
    pub const fn outlined(self) -> Self {
        Self { outlined: true, ..self }
    }
}
