use std::collections::BTreeMap;

use super::Image;
use crate::value::{Rect, Vec2};
use crate::{Error, Result};

/// A font at one size, with every glyph drawn ahead.
pub(crate) struct Font {
    glyphs: BTreeMap<char, Glyph>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Glyph {
    /// Which of the images it is, and then where that is in the atlas.
    image: usize,
    pub place: Rect,
    /// From the pen, which is level with the top of a capital letter.
    pub offset: Vec2,
    pub advance: i32,
}

impl Font {
    /// Draws each glyph into `images`. Edges are hard, to suit pixel art.
    pub(super) fn draw(bytes: &[u8], pixels: u32, images: &mut Vec<Image>) -> Result<Self> {
        let font = fontdue::Font::from_bytes(bytes, fontdue::FontSettings::default())
            .map_err(|cause| Error::new(format_args!("this is no readable font: {cause}")))?;
        let capital_height = font.metrics('H', pixels as f32).height as i32;
        let mut letters: Vec<char> = font.chars().keys().copied().collect();
        letters.sort_unstable();
        let mut glyphs = BTreeMap::new();
        for letter in letters {
            let metrics = font.metrics(letter, pixels as f32);
            if metrics.width.max(metrics.height) > 8 * pixels as usize {
                continue;
            }
            let size = Vec2::new(metrics.width as i32, metrics.height as i32);
            let mut image = Image::filled(size, [0; 4]);
            for (at, coverage) in Rect::at(Vec2::ZERO, size)
                .points()
                .zip(font.rasterize(letter, pixels as f32).1)
            {
                image.row_mut(at.y)[at.x as usize] =
                    [255, 255, 255, if coverage >= 128 { 255 } else { 0 }];
            }
            let offset = Vec2::new(metrics.xmin, capital_height - size.y - metrics.ymin);
            let advance = metrics.advance_width.round() as i32;
            glyphs.insert(
                letter,
                Glyph {
                    image: images.len(),
                    place: Rect::default(),
                    offset,
                    advance,
                },
            );
            images.push(image);
        }
        Ok(Self { glyphs })
    }

    pub(super) fn place(&mut self, places: &[Rect]) {
        self.glyphs
            .values_mut()
            .for_each(|glyph| glyph.place = places[glyph.image]);
    }

    /// Takes these letters from a strip in the atlas, whose top is level with that of a capital.
    pub(super) fn replace(&mut self, letters: &str, first: Rect) {
        for (index, letter) in (0..).zip(letters.chars()) {
            let place = first.moved(Vec2::new(index * first.size().x, 0));
            self.glyphs.insert(
                letter,
                Glyph {
                    place,
                    advance: first.size().x + 1,
                    ..Glyph::default()
                },
            );
        }
    }

    pub fn glyph(&self, letter: char) -> Glyph {
        self.glyphs
            .get(&letter)
            .or_else(|| self.glyphs.get(&'?'))
            .copied()
            .unwrap_or_default()
    }

    /// The text, or as much of it as fits before an ellipsis.
    pub fn shortened(&self, text: &str, width: i32) -> String {
        if self.width(text) <= width {
            return text.to_owned();
        }
        let mut room = width - self.width("…");
        let fitting = text.chars().take_while(|&letter| {
            room -= self.glyph(letter).advance;
            room >= 0
        });
        fitting.chain(['…']).collect()
    }

    pub fn width(&self, text: &str) -> i32 {
        text.chars().map(|letter| self.glyph(letter).advance).sum()
    }
}
