use super::{Color, SCREEN};
use crate::assets::Image;
use crate::value::{Rect, Vec2};

/// A rectangle of the atlas, stretched over a rectangle of the picture and multiplied by a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Quad {
    /// In window pixels, from the picture's top left.
    pub target: Rect,
    /// In the atlas.
    pub source: Rect,
    /// Whether it is mirrored left to right.
    pub flipped: bool,
    /// What each pixel is multiplied by.
    pub tint: Color,
}

/// One picture, from back to front, on black.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DrawList {
    pub(super) quads: Vec<Quad>,
    /// In window pixels.
    pub(super) size: Vec2,
}

impl Default for DrawList {
    fn default() -> Self {
        Self {
            quads: Vec::new(),
            size: SCREEN,
        }
    }
}

impl DrawList {
    /// What to draw, in order.
    pub fn quads(&self) -> &[Quad] {
        &self.quads
    }

    /// Draws the list in software.
    pub(crate) fn rasterise(&self, atlas: &Image) -> Image {
        let mut picture = Image::filled(self.size, [0, 0, 0, 255]);
        self.rasterise_onto(&mut picture, atlas);
        picture
    }

    /// Draws over a picture of the list's size.
    pub(crate) fn rasterise_onto(&self, picture: &mut Image, atlas: &Image) {
        let mut texel_columns = Vec::new();
        for &Quad {
            target,
            source,
            flipped,
            tint,
        } in &self.quads
        {
            // Each pixel takes the texel under its centre, as a graphics card does.
            let texel = |at: i32, from: i32, length: i32, texels: i32| match texels == length {
                true => at - from,
                false => {
                    ((2 * i64::from(at - from) + 1) * i64::from(texels) / (2 * i64::from(length)))
                        as i32
                }
            };
            let columns = target.min.x.max(0)..target.max.x.min(self.size.x);
            let column = |x| texel(x, target.min.x, target.size().x, source.size().x);
            texel_columns.clear();
            texel_columns.extend(columns.clone().map(|x| {
                if flipped {
                    source.max.x - 1 - column(x)
                } else {
                    source.min.x + column(x)
                }
            }));
            for y in target.min.y.max(0)..target.max.y.min(self.size.y) {
                let texels = atlas
                    .row(source.min.y + texel(y, target.min.y, target.size().y, source.size().y));
                for (pixel, &x) in picture
                    .row_mut(y)
                    .iter_mut()
                    .skip(columns.start as usize)
                    .zip(&texel_columns)
                {
                    match texels[x as usize] {
                        [.., 0] => {}
                        texel @ [.., 255] if tint == Color::WHITE => *pixel = texel,
                        texel => blend(pixel, texel, tint),
                    }
                }
            }
        }
    }
}

fn blend(pixel: &mut [u8; 4], texel: [u8; 4], tint: Color) {
    let times = |one: u8, other: u8| ((u32::from(one) * u32::from(other) + 127) / 255) as u8;
    let alpha = times(texel[3], tint.0[3]);
    for channel in 0..3 {
        pixel[channel] = times(times(texel[channel], tint.0[channel]), alpha)
            + times(pixel[channel], 255 - alpha);
    }
}
