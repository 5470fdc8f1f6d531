//! How sprites and text are drawn.

use super::{Color, Point};
use crate::assets::{Animation, Assets};
use crate::value::{Angle, Name, Rect, Vec2};

/// Which point of a sprite or text is put at the position given.
///
/// ```
/// use reprise_engine::draw::{Anchor, Canvas, Color, SCREEN, Text};
///
/// fn draw_score(score: u32, canvas: &mut Canvas) {
///     let style = Text::new(Color::TEXT).anchored(Anchor::TopRight);
///     canvas.text(&score.to_string(), (SCREEN.x - 4, 4), style);
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Anchor {
    /// The top left corner.
    TopLeft,
    /// The middle of the top edge.
    Top,
    /// The top right corner.
    TopRight,
    /// The middle.
    Centre,
    /// The middle of the bottom edge.
    Bottom,
}

impl Anchor {
    /// From the top left of a box of `size` to this point of it.
    pub(super) fn offset_in(self, size: Vec2) -> Vec2 {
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
    pub(super) rotation: Angle,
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
            rotation: Angle(0),
        }
    }

    /// Shows the frame that is due `age_ticks` after the animation began. The animation loops.
    pub fn aged(mut self, age_ticks: u32) -> Self {
        self.age_ticks = age_ticks;
        self
    }

    /// Shows nothing after the last frame, instead of looping.
    pub fn once(mut self) -> Self {
        self.plays_once = true;
        self
    }

    /// Multiplies each pixel by a colour.
    pub fn tinted(mut self, tint: Color) -> Self {
        self.tint = tint;
        self
    }

    /// Multiplies the width and the height by these factors, about the anchor.
    pub fn stretched(mut self, width: f64, height: f64) -> Self {
        self.stretch = Point::new(width, height);
        self
    }

    /// Turns the sprite clockwise, about the anchor.
    pub fn rotated(mut self, angle: Angle) -> Self {
        self.rotation = angle;
        self
    }

    /// Starts from this frame. The number wraps around.
    pub fn frame(mut self, frame: u32) -> Self {
        self.frame = frame;
        self
    }

    /// Places the sprite by another point than its top left.
    pub fn anchored(mut self, anchor: Anchor) -> Self {
        self.anchor = anchor;
        self
    }

    /// Mirrors the sprite left to right, if `flipped`.
    pub fn flipped(mut self, flipped: bool) -> Self {
        self.flipped = flipped;
        self
    }

    /// Shows only this part of the frame, or nothing if the part reaches outside the frame.
    pub fn part(mut self, part: Rect) -> Self {
        self.part = Some(part);
        self
    }

    /// Where in the atlas the current frame is, or `None` if a single play of it has ended.
    pub(super) fn current_frame(self, animation: Animation) -> Option<Rect> {
        let frames = animation.frames;
        let frames_played = self.age_ticks.checked_div(animation.ticks_per_frame);
        let frames_played = frames_played.unwrap_or(0);
        if self.plays_once && frames_played >= frames {
            return None;
        }
        let index = (self.frame % frames + frames_played % frames) % frames;
        let first = animation.first_frame;
        Some(first.moved(Vec2::new(index as i32 * first.size().x, 0)))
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
    pub(crate) font: Name,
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

    /// Uses another font of the asset list.
    pub const fn font(mut self, font: Name) -> Self {
        self.font = font;
        self
    }

    /// Makes the text `zoom` times as large.
    pub const fn zoom(mut self, zoom: i32) -> Self {
        self.zoom = zoom;
        self
    }

    /// Places the text by another point than its top left.
    pub const fn anchored(mut self, anchor: Anchor) -> Self {
        self.anchor = anchor;
        self
    }

    /// Adds a dark edge, to be legible on any background.
    pub const fn outlined(mut self) -> Self {
        self.outlined = true;
        self
    }
}
