//! Reprise's own scenes. Pause, the theatre, the library, controls and options are the engine's.

mod dialogue;
mod editor;
mod ending;
mod level;
mod results;
mod select;
mod shop;
mod title;

pub(crate) use editor::{Editor, Opening};
pub(crate) use level::Level;
pub(crate) use title::Title;

use crate::campaign::Medal;
use crate::engine::draw::{Canvas, Color, Sprite, Text};

use crate::engine::value::{Name, Vec2};

/// A picture by a name that may come from a data file.
fn picture(name: impl AsRef<str>) -> Sprite {
    Sprite::new(name.as_ref().parse().unwrap_or(Name::new("unnamed")))
}

/// `size` is `medal` for the large picture, and `icon` for the small.
fn medal_picture(size: &str, medal: Option<Medal>) -> Sprite {
    picture(format!("{size}_{}", medal.map_or("none", Medal::name)))
}

/// An icon, and text to its right.
fn counter(canvas: &mut Canvas, icon: &str, text: &str, at: Vec2) -> i32 {
    canvas.sprite(picture(icon), at);
    12 + canvas.text(text, at + Vec2::new(12, 2), Text::new(Color::TEXT).outlined())
}
