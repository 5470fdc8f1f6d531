use super::{Color, DrawList, Point, Quad, SCREEN, Sprite, Text};
use crate::assets::Assets;
use crate::value::{Rect, Vec2};
use crate::wording::printable;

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
    scale: i32,
    camera: Point,
    /// The part of the picture that this is, in window pixels.
    area: Rect,
}

impl<'a> Canvas<'a> {
    /// How tall a capital letter of the built-in font is.
    pub(crate) const CAPITAL: i32 = 5;

    /// Starts a new picture in `list`, at so many window pixels to a world pixel.
    pub(crate) fn new(list: &'a mut DrawList, assets: &'a Assets, scale: i32) -> Self {
        Self::sized(list, assets, SCREEN, scale)
    }

    pub(crate) fn sized(
        list: &'a mut DrawList,
        assets: &'a Assets,
        size: Vec2,
        scale: i32,
    ) -> Self {
        let scale = scale.max(1);
        list.quads.clear();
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

    /// A canvas on the same picture with smaller pixels, where the window has them, for panels with much to say.
    #[doc(hidden)]
    pub fn finer(&mut self) -> Canvas<'_> {
        Canvas {
            list: self.list,
            scale: Self::finer_scale(self.scale),
            camera: Point::default(),
            ..*self
        }
    }

    pub(crate) fn finer_scale(scale: i32) -> i32 {
        if scale < 3 { scale } else { scale * 2 / 3 }
    }

    /// A canvas on some window pixels of the picture. What lies across its edge is not cut, so cover that afterwards.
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

    #[doc(hidden)]
    pub fn moved_to(self, camera: Point) -> Self {
        Self { camera, ..self }
    }

    /// The pixels that can be seen.
    pub fn bounds(&self) -> Rect {
        let (size, is_between) = (
            self.area.size() / self.scale,
            Point::from(self.camera.pixel()) != self.camera,
        );
        Rect::at(
            self.camera.pixel(),
            size + Vec2::new(1, 1) * i32::from(is_between),
        )
    }

    /// Fills all of the canvas but a rectangle.
    #[doc(hidden)]
    pub fn fill_around(&mut self, hole: Rect, color: Color) {
        let Rect { min, max } = self.bounds().grown(1);
        self.fill(
            Rect {
                min,
                max: Vec2::new(max.x, hole.min.y),
            },
            color,
        );
        self.fill(
            Rect {
                min: Vec2::new(min.x, hole.max.y),
                max,
            },
            color,
        );
        self.fill(
            Rect::new(min.x, hole.min.y, hole.min.x - min.x, hole.size().y),
            color,
        );
        self.fill(
            Rect::new(hole.max.x, hole.min.y, max.x - hole.max.x, hole.size().y),
            color,
        );
    }

    /// Draws a straight line of squares, from the pixel after `from`, so that the lines of a path do not overlap.
    #[doc(hidden)]
    pub fn line(&mut self, from: Vec2, to: Vec2, width: i32, color: Color) {
        let size = Vec2::new(width, width);
        from.line_to(to)
            .for_each(|point| self.fill(Rect::at(point - size / 2, size), color));
    }

    /// Fills a rectangle.
    pub fn fill(&mut self, rect: Rect, color: Color) {
        self.fill_at(rect.min, rect.size(), color);
    }

    /// Fills a rectangle whose corner may be between pixels.
    pub fn fill_at(&mut self, corner: impl Into<Point>, size: Vec2, color: Color) {
        self.push(corner.into(), size, self.assets.white, false, color);
    }

    /// Draws the outermost pixels of a rectangle.
    pub fn outline(&mut self, rect: Rect, color: Color) {
        let (Rect { min, max }, size) = (rect, rect.size());
        self.fill(Rect::new(min.x, min.y, size.x, 1), color);
        self.fill(Rect::new(min.x, max.y - 1, size.x, 1), color);
        self.fill(Rect::new(min.x, min.y + 1, 1, size.y - 2), color);
        self.fill(Rect::new(max.x - 1, min.y + 1, 1, size.y - 2), color);
    }

    /// Fills a rectangle but for its four corner pixels.
    pub fn rounded(&mut self, rect: Rect, color: Color) {
        let (Rect { min, max }, size) = (rect, rect.size());
        self.fill(Rect::new(min.x + 1, min.y, size.x - 2, 1), color);
        self.fill(Rect::new(min.x, min.y + 1, size.x, size.y - 2), color);
        self.fill(Rect::new(min.x + 1, max.y - 1, size.x - 2, 1), color);
    }

    /// Draws a box for text to stand in.
    pub fn panel(&mut self, rect: Rect, border: Color) {
        self.rounded(rect.grown(1), Color::INK);
        self.rounded(rect, border);
        self.rounded(rect.grown(-1), Color::PANEL);
    }

    /// Covers a share of the picture, from 0 to 1, with squares that grow in a wave from the right.
    #[doc(hidden)]
    pub fn curtain(&mut self, share: f64) {
        const CELL: i32 = 24;
        let (cells, canvas) = (SCREEN / CELL, &mut self.seen_from(Point::default()));
        for cell in Rect::at(Vec2::ZERO, cells).points().filter(|_| share > 0.0) {
            let lead = f64::from(cell.x + cell.y) / f64::from(cells.x + cells.y);
            let half =
                ((2.0 * share - 1.0 + lead).clamp(0.0, 1.0) * f64::from(CELL / 2)).round() as i32;
            canvas.fill(
                Rect::at(cell * CELL + Vec2::new(CELL / 2, CELL / 2), Vec2::ZERO).grown(half),
                Color::INK,
            );
        }
    }

    /// The size of a sprite, if the asset list has it.
    pub fn sprite_size(&self, sprite: Sprite) -> Option<Vec2> {
        Some(self.assets.animation(sprite.name)?.first_frame.size())
    }

    /// Draws a sprite. One that the asset list lacks shows as a magenta square.
    pub fn sprite(&mut self, sprite: Sprite, at: impl Into<Point>) {
        let Some(animation) = self.assets.animation(sprite.name) else {
            let size = Vec2::new(8, 8);
            return self.fill_at(
                at.into() - sprite.anchor.within(size).into(),
                size,
                Color::rgb(0xff_00ff),
            );
        };
        let elapsed = sprite
            .age_ticks
            .checked_div(animation.ticks_per_frame)
            .unwrap_or(0);
        if sprite.plays_once && elapsed >= animation.frames {
            return;
        }
        let index =
            (sprite.frame % animation.frames + elapsed % animation.frames) % animation.frames;
        let frame = animation
            .first_frame
            .moved(Vec2::new(index as i32 * animation.first_frame.size().x, 0));
        let source = sprite.part.map_or(frame, |part| part.moved(frame.min));
        if frame.contains(source.min) && frame.contains(source.max - Vec2::new(1, 1)) {
            let stretched = |length: i32, by: f64| (f64::from(length) * by).round() as i32;
            let size = Vec2::new(
                stretched(source.size().x, sprite.stretch.x),
                stretched(source.size().y, sprite.stretch.y),
            );
            let corner = at.into() - sprite.anchor.within(size).into();
            match self
                .assets
                .visible_parts(sprite.name)
                .filter(|_| source == frame && size == frame.size() && !sprite.flipped)
            {
                Some(parts) => parts.iter().for_each(|part| {
                    self.push(
                        corner + part.min.into(),
                        part.size(),
                        part.moved(frame.min),
                        false,
                        sprite.tint,
                    );
                }),
                None => self.push(corner, size, source, sprite.flipped, sprite.tint),
            }
        }
    }

    /// How wide a line of text is.
    pub fn text_width(&self, text: &str, style: Text) -> i32 {
        self.assets.font(style.font).width(text) * style.zoom
    }

    /// Draws one line of text, and returns its width.
    pub fn text(&mut self, text: &str, at: impl Into<Point>, style: Text) -> i32 {
        let width = self.text_width(text, style);
        let capital = self.assets.font(style.font).glyph('H').place.size().y;
        // The last letter's advance includes a pixel of space.
        let corner = at.into()
            - style
                .anchor
                .within(Vec2::new(width - style.zoom, capital * style.zoom))
                .into();
        for offset in Rect::new(-1, -1, 3, 3)
            .points()
            .filter(|&offset| style.outlined && offset != Vec2::ZERO)
        {
            self.glyphs(
                text,
                corner + offset.into(),
                Text {
                    color: Color::INK,
                    ..style
                },
            );
        }
        self.glyphs(text, corner, style);
        width
    }

    /// Draws one line of a user's text, made plain, with an ellipsis in place of what is past `width`.
    #[doc(hidden)]
    pub fn text_within(
        &mut self,
        text: &str,
        at: impl Into<Point>,
        width: i32,
        style: Text,
    ) -> i32 {
        self.text(
            &self
                .assets
                .font(style.font)
                .shortened(&printable(text), width / style.zoom),
            at,
            style,
        )
    }

    /// Breaks text into lines of at most `width`, at spaces where it can.
    pub fn wrap<'t>(&self, text: &'t str, width: i32, style: Text) -> Vec<&'t str> {
        let font = self.assets.font(style.font);
        let (mut lines, mut rest) = (Vec::new(), text);
        loop {
            let mut used = 0;
            let overflow = rest.char_indices().find(|&(at, letter)| {
                used += font.glyph(letter).advance * style.zoom;
                used > width && at > 0
            });
            let Some((overflow, _)) = overflow else {
                return [lines, vec![rest]].concat();
            };
            let (line, others) = rest.split_at(
                rest[..overflow]
                    .rfind(' ')
                    .map_or(overflow, |space| space + 1),
            );
            lines.push(line.trim_end());
            rest = others;
        }
    }

    fn glyphs(&mut self, text: &str, mut pen: Point, style: Text) {
        let font = self.assets.font(style.font);
        for glyph in text.chars().map(|letter| font.glyph(letter)) {
            self.push(
                pen + (glyph.offset * style.zoom).into(),
                glyph.place.size() * style.zoom,
                glyph.place,
                false,
                style.color,
            );
            pen.x += f64::from(glyph.advance * style.zoom);
        }
    }

    fn push(&mut self, corner: Point, size: Vec2, source: Rect, flipped: bool, tint: Color) {
        // The two are rounded apart, so that things that stand still in the world keep their distances exactly.
        let window = |at: f64, camera: f64| {
            ((at * f64::from(self.scale)).round() - (camera * f64::from(self.scale)).round()) as i32
        };
        let target = Rect::at(
            Vec2::new(
                window(corner.x, self.camera.x),
                window(corner.y, self.camera.y),
            ),
            size * self.scale,
        );
        let target = target.moved(self.area.min);
        if size.x > 0 && size.y > 0 && target.overlaps(self.area) {
            self.list.quads.push(Quad {
                target,
                source,
                flipped,
                tint,
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Data;

    #[test]
    fn a_world_pixel_covers_so_many_window_pixels() {
        let (assets, mut list) = (
            Assets::load(&Data::new(Vec::new())).unwrap(),
            DrawList::default(),
        );
        Canvas::new(&mut list, &assets, 2).fill(Rect::new(0, 0, 40, 12), Color::PANEL);
        assert_eq!(
            list.rasterise(assets.atlas()).row(23)[79..81],
            [Color::PANEL.0, [0, 0, 0, 255]]
        );
    }
}
