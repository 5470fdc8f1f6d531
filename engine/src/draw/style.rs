//! How sprites and text are drawn.

use super::{Color, Point};
use crate::assets::Assets;
use crate::value::{Name, Rect, Vec2};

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
///
/// ```
/// use reprise_engine::draw::{Anchor, Canvas, Point, Sprite};
/// use reprise_engine::value::Name;
///
/// const WALK: Sprite = Sprite::new(Name::new("walker_walk"));
///
/// fn draw_walker(feet: Point, faces_left: bool, tick: u32, canvas: &mut Canvas) {
///     canvas.sprite(WALK.aged(tick).flipped(faces_left).anchored(Anchor::Bottom), feet);
/// }
/// ```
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
        Self {
            plays_once: true,
            ..self
        }
    }

    /// With each pixel multiplied by a colour.
    pub fn tinted(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// So many times as wide and as tall, about its anchor.
    pub fn stretched(self, width: f64, height: f64) -> Self {
        Self {
            stretch: Point::new(width, height),
            ..self
        }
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
        Self {
            part: Some(part),
            ..self
        }
    }
}

/// How to draw a line of text.
///
/// ```
/// use reprise_engine::draw::{Anchor, Color, Text};
///
/// const HEADING: Text = Text::new(Color::HIGHLIGHT).zoom(2).outlined().anchored(Anchor::Top);
/// ```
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
        Self {
            font: Assets::TEXT_FONT,
            color,
            zoom: 1,
            anchor: Anchor::TopLeft,
            outlined: false,
        }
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
        Self {
            outlined: true,
            ..self
        }
    }
}
