//! Reprise's command line: the engine's commands, and the title screen when there is none.

use std::process::ExitCode;

use crate::engine::commands;
use crate::scenes::Title;
use crate::view::Picture;

/// Runs the `reprise` command with this process's arguments.
pub fn main() -> ExitCode {
    commands::main_with::<Picture>(|data| Ok(Box::new(Title::new(data)?)))
}
