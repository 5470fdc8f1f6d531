//! `reprise edit`: opens the level editor.

use std::path::PathBuf;

use reprise_engine::commands::{Exit, Shell, open_window};
use reprise_engine::{Error, Result};

use crate::view::Picture;

#[derive(clap::Args)]
pub(super) struct Edit {
    /// A level file. A missing one starts a new level, and a bundled level's id opens a copy
    file: PathBuf,
}

impl Edit {
    pub fn run(self, shell: &Shell) -> Result<Exit> {
        let folders = shell.folders()?;
        let editor = super::editor(self.file, &folders).map_err(Error::unusable)?;
        open_window::<Picture>(shell, editor)
    }
}
