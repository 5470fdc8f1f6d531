//! Fonts, rasterised into the atlas as they are loaded.

use std::collections::BTreeMap;

use super::Image;
use crate::value::{Rect, Vec2};
use crate::{Error, Result};

/// A glyph that is more than this many times the font's size is left out.
const MAX_GLYPH_EMS: usize = 8;

/// A font at one size, with every glyph rasterised ahead.
pub(crate) struct Font {
    glyphs: BTreeMap<char, Glyph>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Glyph {
    /// The glyph's index among the images that are packed into the atlas.
    image_index: usize,
    /// Where the glyph is in the atlas, once that is packed.
    pub atlas_rect: Rect,
    /// From the pen, which is level with the top of a capital letter, to the glyph's top left.
    pub offset: Vec2,
    /// How far the pen moves to the right afterwards.
    pub advance: i32,
}

impl Font {
    /// Reads a font file, and adds an image of each glyph to `images`.
    pub(super) fn load(bytes: &[u8], size_pixels: u32, images: &mut Vec<Image>) -> Result<Self> {
        let font = fontdue::Font::from_bytes(bytes, fontdue::FontSettings::default())
            .map_err(|cause| Error::new(format_args!("this is no readable font: {cause}")))?;
        let capital_height = font.metrics('H', size_pixels as f32).height as i32;
        let mut letters: Vec<char> = font.chars().keys().copied().collect();
        letters.sort_unstable();

        let mut glyphs = BTreeMap::new();
        for letter in letters {
            let metrics = font.metrics(letter, size_pixels as f32);
            if metrics.width.max(metrics.height) > MAX_GLYPH_EMS * size_pixels as usize {
                continue;
            }
            let size = Vec2::new(metrics.width as i32, metrics.height as i32);
            let glyph = Glyph {
                image_index: images.len(),
                atlas_rect: Rect::default(),
                offset: Vec2::new(metrics.xmin, capital_height - size.y - metrics.ymin),
                advance: metrics.advance_width.round() as i32,
            };
            glyphs.insert(letter, glyph);
            let (_, coverage) = font.rasterize(letter, size_pixels as f32);
            images.push(glyph_image(size, &coverage));
        }
        Ok(Self { glyphs })
    }

    /// Tells each glyph where its image was packed.
    pub(super) fn set_atlas_rects(&mut self, rects: &[Rect]) {
        for glyph in self.glyphs.values_mut() {
            glyph.atlas_rect = rects[glyph.image_index];
        }
    }

    /// Takes `letters` from a strip in the atlas, whose top is level with that of a capital.
    pub(super) fn replace_glyphs(&mut self, letters: &str, first_frame: Rect) {
        let width = first_frame.size().x;
        for (index, letter) in (0..).zip(letters.chars()) {
            let glyph = Glyph {
                atlas_rect: first_frame.moved(Vec2::new(index * width, 0)),
                advance: width + 1,
                ..Glyph::default()
            };
            self.glyphs.insert(letter, glyph);
        }
    }

    /// A letter's glyph, or a question mark if the font lacks it.
    pub fn glyph(&self, letter: char) -> Glyph {
        let glyph = self.glyphs.get(&letter).or_else(|| self.glyphs.get(&'?'));
        glyph.copied().unwrap_or_default()
    }

    /// The text, or as much of it as fits in `max_width` with an ellipsis after it.
    pub fn shortened(&self, text: &str, max_width: i32) -> String {
        if self.width(text) <= max_width {
            return text.to_owned();
        }
        let mut room = max_width - self.width("…");
        let mut shortened = String::new();
        for letter in text.chars() {
            room -= self.glyph(letter).advance;
            if room < 0 {
                break;
            }
            shortened.push(letter);
        }
        shortened + "…"
    }

    pub fn width(&self, text: &str) -> i32 {
        text.chars().map(|letter| self.glyph(letter).advance).sum()
    }

    /// Breaks text into lines of at most `max_width`, at spaces where it can.
    pub fn wrap<'t>(&self, text: &'t str, max_width: i32) -> Vec<&'t str> {
        let mut lines = Vec::new();
        let mut rest = text;
        while let Some(overflow) = self.first_overflow(rest, max_width) {
            let line_end = match rest[..overflow].rfind(' ') {
                Some(space) => space + 1,
                None => overflow,
            };
            lines.push(rest[..line_end].trim_end());
            rest = &rest[line_end..];
        }
        lines.push(rest);
        lines
    }

    /// The byte index of the first letter that goes past `max_width`. One letter always fits.
    fn first_overflow(&self, text: &str, max_width: i32) -> Option<usize> {
        let mut width = 0;
        for (index, letter) in text.char_indices() {
            width += self.glyph(letter).advance;
            if width > max_width && index > 0 {
                return Some(index);
            }
        }
        None
    }
}

/// A white image of a glyph. Its edges are hard, to suit pixel art.
fn glyph_image(size: Vec2, coverage: &[u8]) -> Image {
    let mut image = Image::filled(size, [0; 4]);
    for (point, &coverage) in Rect::at(Vec2::ZERO, size).points().zip(coverage) {
        let alpha = if coverage >= 128 { 255 } else { 0 };
        image.row_mut(point.y)[point.x as usize] = [255, 255, 255, alpha];
    }
    image
}
