//! Reprise's own scenes. Pause, the theatre, the library, controls and options are the engine's.

mod dialogue;
mod editor;
mod ending;
mod first_screen;
mod icons;
mod level;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod online;
mod play_wrapper;
mod results;
mod row_list;
mod select;
mod shop;
mod title;
mod workshop;

pub(crate) use editor::{Editor, OpenedLevel, Opening};
pub(crate) use level::LevelScene;
pub(crate) use select::LevelSelect;
pub(crate) use title::Title;
