//! Reprise's command line: the engine's commands, two of its own, and the title screen when there is none.

mod edit;
mod import;

use std::path::Path;
use std::process::ExitCode;

use reprise_engine::Result;
use reprise_engine::app::{Folders, Scene};
use reprise_engine::commands::{self, Exit, OwnCommand, Shell};

use crate::scenes::{Editor, Level, Opening, Title};
use crate::view::Picture;

#[derive(clap::Subcommand)]
enum Command {
    /// Open the level editor in a window
    #[command(after_help = "Examples:\n  reprise edit mine.ron")]
    Edit(edit::Edit),
    /// Turn a Tiled map or a course level.txt into a level
    #[command(
        after_help = "Examples:\n  reprise import map.tmx mine.ron\n  reprise import level.txt mine.ron --assets assets.txt"
    )]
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
    commands::main_around::<Picture, Command>(title, |play, data| {
        Ok(Box::new(Level::alone(play, data)?))
    })
}

/// The scene that the game opens with, from which an [`App`](reprise_engine::app::App) can reach all of it.
///
/// ```
/// use reprise::engine::app::{App, Folders};
/// use reprise::engine::stock;
///
/// # let home = tempfile::tempdir().unwrap();
/// let folders = Folders::of::<reprise::Reprise>(home.path());
/// let title = reprise::title(&folders)?;
/// App::new(folders, stock::bindings::<reprise::Picture>(), title)?.tick();
/// # Ok::<(), reprise::engine::Error>(())
/// ```
pub fn title(folders: &Folders) -> Result<Box<dyn Scene>> {
    Ok(Box::new(Title::new(&folders.data)?))
}

/// The level editor, on a file that need not exist.
pub fn editor(file: impl AsRef<Path>, folders: &Folders) -> Result<Box<dyn Scene>> {
    Ok(Box::new(Editor::new(Opening::of(
        file.as_ref(),
        &folders.data,
        &folders.home,
    )?)))
}
