use std::path::{Path, PathBuf};

use crate::files::{Data, Home};
use crate::sim::Simulation;

/// Where the application's files are.
#[derive(Clone)]
#[non_exhaustive]
pub struct Folders {
    /// The game's own files.
    pub data: Data,
    /// The user's.
    pub home: Home,
    /// The user's bindings file, which need not exist.
    pub bindings: PathBuf,
}

impl Folders {
    /// A game's built-in files, and all of the user's in one folder.
    pub fn of<S: Simulation>(home: impl AsRef<Path>) -> Self {
        let home = Home::at(home);
        Self {
            data: Data::new(S::files()),
            bindings: home.bindings(),
            home,
        }
    }
}
