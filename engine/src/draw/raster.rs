//! The software rasteriser, which turns a draw list into pixels with no display.

use super::{Color, DrawList, Point, Quad};
use crate::assets::Image;
use crate::value::{Angle, Rect};

impl DrawList {
    /// Draws the list in software.
    pub(crate) fn rasterise(&self) -> Image {
        let mut picture = Image::filled(self.size, [0, 0, 0, 255]);
        self.rasterise_onto(&mut picture);
        picture
    }

    /// Draws over a picture of the list's size.
    pub(crate) fn rasterise_onto(&self, picture: &mut Image) {
        // For each visible column of a quad, the column of the atlas that it shows.
        let mut atlas_columns = Vec::new();
        for quad in &self.quads {
            let Quad {
                target,
                source,
                flipped,
                tint,
                texture,
                rotation,
                ..
            } = *quad;
            let atlas = &self.textures[texture];
            if rotation != Angle(0) {
                rasterise_rotated(quad, atlas, picture);
                continue;
            }
            let columns = target.min.x.max(0)..target.max.x.min(self.size.x);
            let rows = target.min.y.max(0)..target.max.y.min(self.size.y);

            atlas_columns.clear();
            atlas_columns.extend(columns.clone().map(|x| {
                let offset = texel_offset(x - target.min.x, target.size().x, source.size().x);
                if flipped {
                    source.max.x - 1 - offset
                } else {
                    source.min.x + offset
                }
            }));
            for y in rows {
                let offset = texel_offset(y - target.min.y, target.size().y, source.size().y);
                let texels = atlas.row(source.min.y + offset);
                let pixels = picture.row_mut(y).iter_mut().skip(columns.start as usize);
                for (pixel, &column) in pixels.zip(&atlas_columns) {
                    match texels[column as usize] {
                        [.., 0] => {}
                        opaque @ [.., 255] if tint == Color::WHITE => *pixel = opaque,
                        texel => blend(pixel, texel, tint),
                    }
                }
            }
        }
    }
}

/// Turns the centre of each pixel back, to find the texel under it.
fn rasterise_rotated(quad: &Quad, atlas: &Image, picture: &mut Image) {
    let Rect { min, max } = quad.bounds();
    let size = Point::from(quad.target.size());
    let texels = Point::from(quad.source.size());
    let middle = quad.middle();
    let along = Point::new(1.0, 0.0).rotated(quad.rotation);
    for y in min.y.max(0)..max.y.min(picture.size().y) {
        for x in min.x.max(0)..max.x.min(picture.size().x) {
            let offset = Point::from((x, y)) + Point::new(0.5, 0.5) - middle;
            let across = (offset.x * along.x + offset.y * along.y) / size.x + 0.5;
            let down = (offset.y * along.x - offset.x * along.y) / size.y + 0.5;
            if !(0.0..1.0).contains(&across) || !(0.0..1.0).contains(&down) {
                continue;
            }
            let mut texel = Point::new(across * texels.x, down * texels.y).pixel();
            if quad.flipped {
                texel.x = quad.source.size().x - 1 - texel.x;
            }
            texel += quad.source.min;
            let pixel = &mut picture.row_mut(y)[x as usize];
            blend(pixel, atlas.row(texel.y)[texel.x as usize], quad.tint);
        }
    }
}

/// Which of `texels` a pixel shows when they are stretched over `pixels`.
///
/// Each pixel takes the texel under its centre, as on a graphics card.
#[inline]
fn texel_offset(pixel_offset: i32, pixels: i32, texels: i32) -> i32 {
    if texels == pixels {
        return pixel_offset;
    }
    let centre_in_halves = 2 * i64::from(pixel_offset) + 1;
    (centre_in_halves * i64::from(texels) / (2 * i64::from(pixels))) as i32
}

/// Draws a tinted texel over a pixel, whose own alpha stays as it is.
fn blend(pixel: &mut [u8; 4], texel: [u8; 4], Color(tint): Color) {
    let multiply = |one: u8, other: u8| ((u32::from(one) * u32::from(other) + 127) / 255) as u8;
    let alpha = multiply(texel[3], tint[3]);
    for channel in 0..3 {
        let tinted = multiply(texel[channel], tint[channel]);
        pixel[channel] = multiply(tinted, alpha) + multiply(pixel[channel], 255 - alpha);
    }
}
