//! Reprise's own scenes. Pause, the theatre, the library, controls and options are the engine's.

mod dialogue;
mod editor;
mod ending;
mod first_screen;
mod icons;
mod level;
mod results;
mod select;
mod shop;
mod title;

pub(crate) use editor::{Editor, OpenedLevel};
pub(crate) use level::LevelScene;
pub(crate) use title::Title;
