//! Reprise's command line: the engine's commands, and the title screen when there is none.

use std::process::ExitCode;

use crate::engine::app::Scene;
use crate::engine::commands;
use crate::engine::files::Data;
use crate::engine::text::Result;
use crate::scenes::{Level, Title};
use crate::view::Picture;

/// Runs the `reprise` command with this process's arguments.
pub fn main() -> ExitCode {
    commands::main_around::<Picture>(title, |play, data| Ok(Box::new(Level::alone(play, data)?)))
}

/// The scene that the game opens with, from which an [`App`](crate::engine::app::App) can reach all of it.
pub fn title(data: &Data) -> Result<Box<dyn Scene>> {
    Ok(Box::new(Title::new(data)?))
}
