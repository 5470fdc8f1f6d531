use reprise_engine::draw::{Canvas, Color, Sprite, Text};
use reprise_engine::value::Vec2;

use crate::campaign::Medal;
use crate::view::picture;

/// `size` is `medal` for the large picture, and `icon` for the small.
pub(super) fn medal_picture(size: &str, medal: Option<Medal>) -> Sprite {
    picture(&format!("{size}_{}", medal.map_or("none", Medal::name)))
}

/// Draws an icon with text to its right, and returns their width.
pub(super) fn counter(canvas: &mut Canvas, icon: &str, text: &str, at: Vec2) -> i32 {
    canvas.sprite(picture(icon), at);
    12 + canvas.text(
        text,
        at + Vec2::new(12, 2),
        Text::new(Color::TEXT).outlined(),
    )
}
