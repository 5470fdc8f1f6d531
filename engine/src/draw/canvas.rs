//! Drawing shapes, sprites and text into a draw list.

use std::sync::Arc;

use super::{Color, DrawList, Point, Quad, Sprite, Text};
use crate::assets::{Assets, Image};
use crate::value::{Angle, Fixed, Rect, Vec2};
use crate::wording::printable;

const MISSING_SPRITE_SIZE: Vec2 = Vec2::new(8, 8);
const MISSING_SPRITE_COLOR: Color = Color::rgb(0xff_00ff);

/// Draws in world pixels, into a list in window pixels. What is off the picture is left out.
///
/// ```
/// use reprise_engine::draw::{Anchor, Canvas, Color, Text};
/// use reprise_engine::value::Rect;
///
/// fn draw_button(label: &str, place: Rect, canvas: &mut Canvas) {
///     canvas.panel(place, Color::BORDER);
///     canvas.text(label, place.centre(), Text::new(Color::TEXT).anchored(Anchor::Centre));
/// }
/// ```
pub struct Canvas<'a> {
    list: &'a mut DrawList,
    assets: &'a Assets,
    /// How many window pixels wide a world pixel is.
    scale: i32,
    /// The place in the world that is at the top left of `area`.
    camera: Point,
    /// The part of the picture that this canvas covers, in window pixels.
    area: Rect,
}

impl<'a> Canvas<'a> {
    /// How tall a capital letter of the built-in font is.
    pub(crate) const CAPITAL_HEIGHT: i32 = 5;

    /// Starts a picture of `size` world pixels in `list`, at `scale` window pixels to each.
    pub(crate) fn with_size(
        list: &'a mut DrawList,
        assets: &'a Assets,
        size: Vec2,
        scale: i32,
    ) -> Self {
        let scale = scale.max(1);
        list.quads.clear();
        list.textures.clear();
        list.textures.push(Arc::clone(assets.atlas()));
        list.size = size * scale;
        Self {
            area: Rect::at(Vec2::ZERO, list.size),
            list,
            assets,
            scale,
            camera: Point::default(),
        }
    }

    /// A canvas on the same picture, on which `camera` is the top left corner.
    pub fn seen_from(&mut self, camera: Point) -> Canvas<'_> {
        Canvas {
            list: self.list,
            camera,
            ..*self
        }
    }

    /// Draws a picture of another size, in the middle at the largest whole scale that fits.
    ///
    /// A scene draws at its game's [size](crate::stock::View::SIZE) this way. What is round the
    /// picture becomes black.
    pub fn fitted(&mut self, size: Vec2, draw: impl FnOnce(&mut Canvas)) {
        let canvas = &mut self.centred(size);
        let area = canvas.area;
        draw(canvas);
        let whole = Rect::at(Vec2::ZERO, self.list.size);
        if area != whole {
            self.inset(whole, 1).fill_around(area, Color::rgb(0));
        }
    }

    /// Like [`fitted`](Self::fitted), but what is round the canvas stays.
    pub(crate) fn centred(&mut self, size: Vec2) -> Canvas<'_> {
        let (area, scale) = Self::fit(size, self.list.size);
        self.inset(area, scale)
    }

    /// Where a picture of `size` goes in a larger one, and at what scale.
    pub(crate) fn fit(size: Vec2, room: Vec2) -> (Rect, i32) {
        let scale = (room.x / size.x.max(1)).min(room.y / size.y.max(1)).max(1);
        (Rect::at((room - size * scale) / 2, size * scale), scale)
    }

    /// A canvas on all of the window's picture, which may be larger than a scene's.
    pub(crate) fn whole(&mut self) -> Canvas<'_> {
        let mut area = Rect::at(Vec2::ZERO, self.list.size);
        // It ends on a whole pixel of its own.
        area.max = -(-area.max / self.scale) * self.scale;
        self.inset(area, self.scale)
    }

    /// Lays a colour over everything, as behind a dialog.
    pub fn cover(&mut self, color: Color) {
        let mut whole = self.whole();
        whole.fill(whole.bounds(), color);
    }

    /// A canvas on the same picture with smaller pixels if the scale allows, for dense panels.
    #[doc(hidden)]
    pub fn with_finer_pixels(&mut self) -> Canvas<'_> {
        self.inset(
            Rect::at(Vec2::ZERO, self.list.size),
            Self::finer_scale(self.scale),
        )
    }

    pub(crate) fn finer_scale(scale: i32) -> i32 {
        if scale < 3 { scale } else { scale * 2 / 3 }
    }

    /// A canvas on an `area` of the picture, which is in window pixels.
    ///
    /// What lies across its edge is not clipped, so cover that afterwards.
    #[doc(hidden)]
    pub fn inset(&mut self, area: Rect, scale: i32) -> Canvas<'_> {
        Canvas {
            list: self.list,
            assets: self.assets,
            scale,
            camera: Point::default(),
            area,
        }
    }

    /// Like [`seen_from`](Self::seen_from), but consumes the canvas.
    #[doc(hidden)]
    pub fn with_camera(self, camera: Point) -> Self {
        Self { camera, ..self }
    }

    /// The world pixels that can be seen.
    pub fn bounds(&self) -> Rect {
        let corner = self.camera.pixel();
        let mut size = self.area.size() / self.scale;
        // A camera between pixels sees part of one more row and column.
        if Point::from(corner) != self.camera {
            size += Vec2::new(1, 1);
        }
        Rect::at(corner, size)
    }

    /// Fills a rectangle.
    pub fn fill(&mut self, rect: Rect, color: Color) {
        self.fill_at(rect.min, rect.size(), color);
    }

    /// Fills a rectangle whose corner may be between pixels.
    pub fn fill_at(&mut self, corner: impl Into<Point>, size: Vec2, color: Color) {
        self.push_quad(corner.into(), size, self.assets.white, false, color);
    }

    /// Fills a rectangle that is turned about its middle.
    pub(super) fn fill_rotated(
        &mut self,
        middle: Point,
        size: Point,
        rotation: Angle,
        tint: Color,
    ) {
        self.push_rotated(
            middle,
            size,
            Quad::of_atlas(self.assets.white, false, tint),
            rotation,
        );
    }

    /// The size of a sprite, if the asset list has it.
    pub fn sprite_size(&self, sprite: Sprite) -> Option<Vec2> {
        Some(self.assets.animation(sprite.name)?.first_frame.size())
    }

    /// Draws a sprite. One that the asset list lacks shows as a magenta square.
    pub fn sprite(&mut self, sprite: Sprite, at: impl Into<Point>) {
        let Some(animation) = self.assets.animation(sprite.name) else {
            let corner = at.into() - sprite.anchor.offset_in(MISSING_SPRITE_SIZE).into();
            self.fill_at(corner, MISSING_SPRITE_SIZE, MISSING_SPRITE_COLOR);
            return;
        };
        if let Some(frame) = sprite.current_frame(animation) {
            self.draw_frame(sprite, frame, at.into());
        }
    }

    /// Draws the atlas's rectangle `frame` in the style of `sprite`.
    fn draw_frame(&mut self, sprite: Sprite, frame: Rect, at: Point) {
        let source = sprite.part.map_or(frame, |part| part.moved(frame.min));
        if !frame.contains(source.min) || !frame.contains(source.max - Vec2::new(1, 1)) {
            return;
        }
        let stretch = |length: i32, factor: f64| (f64::from(length) * factor).round() as i32;
        let size = Vec2::new(
            stretch(source.size().x, sprite.stretch.x),
            stretch(source.size().y, sprite.stretch.y),
        );
        let corner = at - sprite.anchor.offset_in(size).into();

        if sprite.rotation != Angle(0) {
            let to_middle = corner.toward(corner + size.into(), 0.5) - at;
            let middle = at + to_middle.rotated(sprite.rotation);
            let quad = Quad::of_atlas(source, sprite.flipped, sprite.tint);
            return self.push_rotated(middle, size.into(), quad, sprite.rotation);
        }
        let is_unchanged = source == frame && size == frame.size() && !sprite.flipped;
        if is_unchanged && let Some(parts) = self.assets.visible_parts(sprite.name) {
            for part in parts {
                let part_corner = corner + part.min.into();
                let part_source = part.moved(frame.min);
                self.push_quad(part_corner, part.size(), part_source, false, sprite.tint);
            }
        } else {
            self.push_quad(corner, size, source, sprite.flipped, sprite.tint);
        }
    }

    /// How many window pixels wide a world pixel is.
    #[doc(hidden)]
    pub fn scale(&self) -> i32 {
        self.scale
    }

    /// Stretches the rectangle `source` of an image that is not in the atlas between two corners.
    ///
    /// Each corner is rounded on its own, so that tiles of any size meet without a gap.
    #[doc(hidden)]
    pub fn image(&mut self, image: &Arc<Image>, source: Rect, corners: [Point; 2], tint: Color) {
        let [min, max] = corners.map(|corner| self.to_window(corner));
        let target = Rect { min, max };
        if target.size().x <= 0 || target.size().y <= 0 || !target.overlaps(self.area) {
            return;
        }
        let textures = &mut self.list.textures;
        let known = textures.iter().position(|known| Arc::ptr_eq(known, image));
        let texture = known.unwrap_or(textures.len());
        if known.is_none() {
            textures.push(Arc::clone(image));
        }
        self.list.quads.push(Quad {
            target,
            texture,
            ..Quad::of_atlas(source, false, tint)
        });
    }

    /// How wide a line of text is.
    pub fn text_width(&self, text: &str, style: Text) -> i32 {
        self.assets.font(style.font).width(text) * style.zoom
    }

    /// Draws one line of text, and returns its width.
    pub fn text(&mut self, text: &str, at: impl Into<Point>, style: Text) -> i32 {
        let width = self.text_width(text, style);
        let capital_height = self.assets.font(style.font).glyph('H').atlas_rect.size().y;
        // The last letter's advance includes a pixel of space.
        let size = Vec2::new(width - style.zoom, capital_height * style.zoom);
        let corner = at.into() - style.anchor.offset_in(size).into();
        if style.outlined {
            self.draw_text_outline(text, corner, style);
        }
        self.draw_glyphs(text, corner, style);
        width
    }

    /// Draws one line of a user's text, made printable, and cut to `width` with an ellipsis.
    #[doc(hidden)]
    pub fn text_within(
        &mut self,
        text: &str,
        at: impl Into<Point>,
        width: i32,
        style: Text,
    ) -> i32 {
        let font = self.assets.font(style.font);
        let shortened = font.shortened(&printable(text), width / style.zoom);
        self.text(&shortened, at, style)
    }

    /// Breaks text into lines of at most `width`, at spaces where it can.
    pub fn wrap<'t>(&self, text: &'t str, width: i32, style: Text) -> Vec<&'t str> {
        self.assets.font(style.font).wrap(text, width / style.zoom)
    }

    /// Draws dark copies of the text, one pixel off in each of the eight directions.
    fn draw_text_outline(&mut self, text: &str, corner: Point, mut style: Text) {
        style.color = Color::INK;
        for offset in Rect::new(-1, -1, 3, 3).points() {
            if offset != Vec2::ZERO {
                self.draw_glyphs(text, corner + offset.into(), style);
            }
        }
    }

    fn draw_glyphs(&mut self, text: &str, mut pen: Point, style: Text) {
        let font = self.assets.font(style.font);
        for letter in text.chars() {
            let glyph = font.glyph(letter);
            let corner = pen + (glyph.offset * style.zoom).into();
            let size = glyph.atlas_rect.size() * style.zoom;
            self.push_quad(corner, size, glyph.atlas_rect, false, style.color);
            pen.x += f64::from(glyph.advance * style.zoom);
        }
    }

    /// Adds a quad whose `corner` and `size` are in world pixels, unless it cannot be seen.
    fn push_quad(&mut self, corner: Point, size: Vec2, source: Rect, flipped: bool, tint: Color) {
        let target = Rect::at(self.to_window(corner), size * self.scale);
        if size.x > 0 && size.y > 0 && target.overlaps(self.area) {
            let quad = Quad::of_atlas(source, flipped, tint);
            self.list.quads.push(Quad { target, ..quad });
        }
    }

    /// Like [`push_quad`](Self::push_quad), for one that is placed by its `middle`.
    fn push_rotated(&mut self, middle: Point, size: Point, mut quad: Quad, rotation: Angle) {
        let scaled = |length: f64| (length * f64::from(self.scale)).round() as i32;
        let corner = middle - Point::default().toward(size, 0.5);
        let size = Vec2::new(scaled(size.x), scaled(size.y));
        quad.target = Rect::at(self.to_window(corner), size);
        quad.rotation = rotation;
        let rounded_off = |length: f64| {
            let exact = length * f64::from(self.scale);
            Fixed(((exact - exact.round()) * f64::from(Fixed::PIXEL.0)) as i32)
        };
        quad.shift = Vec2::new(rounded_off(corner.x), rounded_off(corner.y));
        if size.x > 0 && size.y > 0 && quad.bounds().overlaps(self.area) {
            self.list.quads.push(quad);
        }
    }

    fn to_window(&self, point: Point) -> Vec2 {
        // The point and the camera are rounded separately, so that things that stand still in the
        // world keep their distances exactly.
        let scaled = |world: f64| (world * f64::from(self.scale)).round();
        let x = (scaled(point.x) - scaled(self.camera.x)) as i32;
        let y = (scaled(point.y) - scaled(self.camera.y)) as i32;
        self.area.min + Vec2::new(x, y)
    }
}
