//! The locations of the game's files and the user's.

use std::path::{Path, PathBuf};

use crate::files::{Data, Home};
use crate::sim::Simulation;

/// Where the application's files are.
///
/// ```
/// # use reprise_engine::example::Walk;
/// use reprise_engine::app::Folders;
///
/// let folders = Folders::of::<Walk>("saves");
/// assert_eq!(folders.bindings, std::path::Path::new("saves/bindings.ron"));
/// assert!(folders.data.bytes("levels/meadow.ron").is_ok());
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Folders {
    /// The game's own files.
    pub data: Data,
    /// The user's settings and recordings.
    pub home: Home,
    /// The user's bindings file, which need not exist.
    pub bindings: PathBuf,
}

impl Folders {
    /// Uses a game's built-in files, and keeps all of the user's files in the folder `home`.
    pub fn of<S: Simulation>(home: impl AsRef<Path>) -> Self {
        let home = Home::at(home);
        Self {
            data: Data::new(S::files()),
            bindings: home.bindings(),
            home,
        }
    }
}
