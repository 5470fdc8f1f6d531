//! Packs images into one, on shelves.

use super::Image;
use crate::value::{Rect, Vec2};
use crate::{Error, Result};

/// Room around each image, so that a card that samples a hair outside it finds nothing.
const GAP: i32 = 1;

/// The atlas, and where each image is in it.
pub(super) fn pack(images: &[Image]) -> Result<(Image, Vec<Rect>)> {
    let mut tallest_first: Vec<usize> = (0..images.len()).collect();
    tallest_first.sort_by_key(|&index| -images[index].size().y);
    let (mut places, mut next, mut size) =
        (vec![Rect::default(); images.len()], Vec2::ZERO, Vec2::ZERO);
    for index in tallest_first {
        if next.x + images[index].size().x > Image::MAX_SIDE {
            next = Vec2::new(0, size.y + GAP);
        }
        let place = Rect::at(next, images[index].size());
        (places[index], next.x) = (place, place.max.x + GAP);
        size = Vec2::new(size.x.max(place.max.x), size.y.max(place.max.y));
    }
    if size.y > Image::MAX_SIDE {
        return Err(too_much_art());
    }
    let mut atlas = Image::filled(size, [0; 4]);
    for (image, place) in images.iter().zip(&places) {
        for y in 0..image.size().y {
            atlas.row_mut(place.min.y + y)[place.min.x as usize..place.max.x as usize]
                .copy_from_slice(image.row(y));
        }
    }
    Ok((atlas, places))
}

/// The parts of a large picture that are not clear, from its own top left. Software OpenGL pays for every pixel of
/// a quad, and a backdrop is mostly clear ones.
pub(super) fn visible_parts(atlas: &Image, picture: Rect) -> Option<Vec<Rect>> {
    const BLOCK: i32 = 12;
    const MIN_SIDE: i32 = 128;
    let size = Some(picture.size()).filter(|size| size.x.min(size.y) >= MIN_SIDE)?;
    let mut parts: Vec<Rect> = Vec::new();
    for block in Rect::at(Vec2::ZERO, (size + Vec2::new(BLOCK - 1, BLOCK - 1)) / BLOCK).points() {
        let min = block * BLOCK;
        let block = Rect {
            min,
            max: Vec2::new((min.x + BLOCK).min(size.x), (min.y + BLOCK).min(size.y)),
        };
        if block
            .moved(picture.min)
            .points()
            .any(|at| atlas.row(at.y)[at.x as usize][3] > 0)
        {
            match parts
                .last_mut()
                .filter(|last| last.min.y == min.y && last.max.x == min.x)
            {
                Some(last) => last.max = block.max,
                None => parts.push(block),
            }
        }
    }
    Some(parts)
}

pub(super) fn too_much_art() -> Error {
    Error::new(format_args!(
        "the art is past the limit of one atlas of {0}×{0} pixels",
        Image::MAX_SIDE
    ))
}
