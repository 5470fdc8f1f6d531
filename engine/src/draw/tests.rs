//! Shapes and sprites, as the rasteriser draws them.

use super::{Anchor, Canvas, Color, DrawList, Sprite};
use crate::assets::{Assets, Image};
use crate::files::Data;
use crate::value::{Angle, Name, Rect, Vec2};

/// The sprite is 4 × 2, and only its top row and its bottom left pixel are not clear.
const HOOK: Sprite = Sprite::new(Name::new("hook"));

/// Draws on 8 × 6 pixels, and returns the rows with `#` wherever they are not black.
fn drawn(draw: impl FnOnce(&mut Canvas)) -> Vec<String> {
    let pixel = |at: Vec2| [if at.y == 0 || at.x == 0 { 255 } else { 0 }; 4];
    let png = Image::from_fn(Vec2::new(4, 2), pixel).to_png().unwrap();
    let list = ("assets/assets.txt", &b"Texture hook hook.png"[..]);
    let assets = Assets::load(&Data::new(vec![list, ("assets/hook.png", png.leak())])).unwrap();
    let mut list = DrawList::default();
    draw(&mut Canvas::with_size(
        &mut list,
        &assets,
        Vec2::new(8, 6),
        1,
    ));
    let picture = list.rasterise();
    let letter = |pixel: &[u8; 4]| if pixel[0] == 0 { '.' } else { '#' };
    (0..6)
        .map(|y| picture.row(y).iter().map(letter).collect())
        .collect()
}

#[test]
fn a_sprite_turns_clockwise_about_its_anchor() {
    let turned = HOOK.rotated(Angle::degrees(90));
    let rows = drawn(|canvas| {
        canvas.sprite(turned, (3, 1));
        canvas.sprite(turned.flipped(true).anchored(Anchor::Centre), (6, 3));
    });
    assert_eq!(
        rows[..5],
        ["........", ".##...#.", "..#...#.", "..#...#.", "..#..##."]
    );
}

#[test]
fn a_ring_is_a_circle_without_its_middle() {
    let ring = drawn(|canvas| canvas.ring((4, 3), 3, 1, Color::WHITE));
    assert_eq!(ring[..3], ["..####..", ".##..##.", ".#....#."]);
    let circle = drawn(|canvas| canvas.circle((4, 3), 3, Color::WHITE));
    assert_eq!(circle[3..], [".######.", ".######.", "..####.."]);
    let huge = drawn(|canvas| canvas.circle((4, 3), i32::MAX, Color::WHITE));
    assert_eq!(huge, ["########"; 6]);
}

#[test]
fn a_line_joins_its_ends_even_from_far_off_the_picture() {
    let rows = drawn(|canvas| {
        canvas.line((-500, -500), (4, 4), 1, Color::WHITE);
        canvas.line((7, 1), (7, 4), 2, Color::WHITE);
        canvas.line((1, 5), (1, 5), 2, Color::WHITE);
    });
    assert_eq!(
        rows,
        [
            "#.......", ".#....##", "..#...##", "...#..##", "........", "........"
        ]
    );
}

#[test]
fn a_fitted_picture_is_enlarged_centred_and_cut_at_its_edges() {
    let rows = drawn(|canvas| {
        canvas.fitted(Vec2::new(2, 3), |small| {
            small.fill(Rect::new(1, 1, 9, 1), Color::WHITE)
        });
    });
    assert_eq!(rows[1..5], ["........", "....##..", "....##..", "........"]);
}
