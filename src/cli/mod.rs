//! Reprise's command line: the engine's commands, two of its own, and the title screen when there is none.

mod edit;
mod import;

use std::path::Path;
use std::process::ExitCode;

use crate::engine::app::{Folders, Scene};
use crate::engine::commands::{self, Exit, OwnCommand, Shell};
use crate::engine::files::Data;
use crate::engine::text::Result;
use crate::scenes::{Editor, Level, Opening, Title};
use crate::view::Picture;

#[derive(clap::Subcommand)]
enum Command {
    /// Open the level editor in a window
    Edit(edit::Edit),
    /// Turn a Tiled map or a course level.txt into a level
    Import(import::Import),
}

impl OwnCommand for Command {
    fn run(self, shell: &Shell) -> Result<Exit> {
        match self {
            Self::Edit(command) => command.run(shell),
            Self::Import(command) => command.run(shell),
        }
    }
}

/// Runs the `reprise` command with this process's arguments.
pub fn main() -> ExitCode {
    commands::main_around::<Picture, Command>(title, |play, data| Ok(Box::new(Level::alone(play, data)?)))
}

/// The scene that the game opens with, from which an [`App`](crate::engine::app::App) can reach all of it.
pub fn title(data: &Data) -> Result<Box<dyn Scene>> {
    Ok(Box::new(Title::new(data)?))
}

/// The level editor, on a file that need not exist.
pub fn editor(file: impl AsRef<Path>, folders: &Folders) -> Result<Box<dyn Scene>> {
    Ok(Box::new(Editor::new(Opening::of(file.as_ref(), &folders.data, &folders.home)?)))
}
