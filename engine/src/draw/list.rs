//! The draw list, and the quads in it.

use std::sync::Arc;

use super::{Color, Point, SCREEN};
use crate::assets::Image;
use crate::value::{Angle, Fixed, Rect, Vec2};

/// A rectangle of the atlas, stretched over a rectangle of the picture and multiplied by a colour.
///
/// [`DrawList`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Quad {
    /// Where the quad goes, in window pixels from the picture's top left.
    pub target: Rect,
    /// The rectangle of the atlas to draw.
    pub source: Rect,
    /// Whether the quad is mirrored left to right.
    pub flipped: bool,
    /// What each pixel is multiplied by.
    pub tint: Color,
    /// Which of the list's [textures](DrawList::textures) `source` is in.
    pub texture: usize,
    /// How far `target` is turned clockwise about its middle.
    pub rotation: Angle,
    /// How far a turned quad is then moved, by less than a pixel, so that it does not wobble.
    pub(super) shift: Vec2<Fixed>,
}

impl Quad {
    /// A quad that is yet to be placed.
    pub(super) fn of_atlas(source: Rect, flipped: bool, tint: Color) -> Self {
        Self {
            target: Rect::default(),
            source,
            flipped,
            tint,
            texture: 0,
            rotation: Angle(0),
            shift: Vec2::default(),
        }
    }

    /// The corners of two triangles, each as a position and the texel that goes there.
    pub fn triangles(&self) -> [(Point, Vec2); 6] {
        let Self { target, source, .. } = *self;
        let mut source_left = source.min.x;
        let mut source_right = source.max.x;
        if self.flipped {
            std::mem::swap(&mut source_left, &mut source_right);
        }
        let corner = |x, y, source_x, source_y| (self.turned(x, y), Vec2::new(source_x, source_y));
        let top_left = corner(target.min.x, target.min.y, source_left, source.min.y);
        let top_right = corner(target.max.x, target.min.y, source_right, source.min.y);
        let bottom_left = corner(target.min.x, target.max.y, source_left, source.max.y);
        let bottom_right = corner(target.max.x, target.max.y, source_right, source.max.y);
        [
            top_left,
            top_right,
            bottom_left,
            bottom_left,
            top_right,
            bottom_right,
        ]
    }

    pub(super) fn middle(&self) -> Point {
        Point::from(self.target.min).toward(self.target.max.into(), 0.5) + self.shift.into()
    }

    /// Where the rotation takes a point of `target`.
    fn turned(&self, x: i32, y: i32) -> Point {
        let point = Point::from((x, y));
        if self.rotation == Angle(0) {
            return point;
        }
        self.middle() + (point + self.shift.into() - self.middle()).rotated(self.rotation)
    }

    /// A box round all that the quad covers.
    pub(super) fn bounds(&self) -> Rect {
        if self.rotation == Angle(0) {
            return self.target;
        }
        let around = |(corner, _): (Point, _)| Rect::at(corner.pixel(), Vec2::new(1, 1));
        let corners = self.triangles().map(around);
        corners.into_iter().fold(corners[0], Rect::union)
    }
}

/// One picture, as quads to draw from back to front on black.
///
/// ```
/// # use reprise_engine::example::{Walk, WalkView};
/// # use reprise_engine::{app::{App, Folders}, stock::{self, Play}};
/// use reprise_engine::{draw::Color, value::Rect};
///
/// # let home = tempfile::tempdir().unwrap();
/// # let folders = Folders::of::<Walk>(home.path());
/// # let play = Play::<WalkView>::new("meadow", &folders.data)?;
/// # let mut app = App::new(folders, stock::bindings::<WalkView>(), Box::new(play))?;
/// // This game's view draws one white square.
/// app.tick();
/// let list = app.draw();
/// let square = list.quads().iter().find(|quad| quad.target == Rect::new(0, 100, 4, 4));
/// assert_eq!(square.unwrap().tint, Color::WHITE);
/// # Ok::<(), reprise_engine::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct DrawList {
    pub(super) quads: Vec<Quad>,
    /// The images that the quads are cut from.
    pub(crate) textures: Vec<Arc<Image>>,
    /// The picture's size, in window pixels.
    pub(super) size: Vec2,
}

impl Default for DrawList {
    fn default() -> Self {
        Self {
            quads: Vec::new(),
            textures: Vec::new(),
            size: SCREEN,
        }
    }
}

impl std::fmt::Debug for DrawList {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("DrawList")
            .field("quads", &self.quads)
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}

impl DrawList {
    /// What to draw, in order.
    pub fn quads(&self) -> &[Quad] {
        &self.quads
    }

    /// The images that the quads are cut from, to sample with no smoothing.
    ///
    /// The first is the game's atlas. An image never changes, so a renderer need upload one only
    /// when [`Arc::ptr_eq`] says that it is new.
    pub fn textures(&self) -> &[Arc<Image>] {
        &self.textures
    }

    /// The picture's size, in window pixels.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// The quads in order, split wherever the texture changes. Each batch is one draw call.
    #[cfg(any(feature = "window", page))]
    pub(crate) fn batches(&self) -> impl Iterator<Item = (usize, &[Quad])> {
        let batches = self.quads.chunk_by(|one, next| one.texture == next.texture);
        batches.map(|quads| (quads[0].texture, quads))
    }
}
