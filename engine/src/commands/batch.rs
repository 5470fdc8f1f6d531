//! Working on many replays at once: finding the files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::files::{file_name, is_folder, is_stream, list_folder, real_path};
use crate::replay::{ReplayFile, is_replay_name};
use crate::sim::Simulation;
use crate::{Error, Result};

/// A replay to work on, or a folder that gave an error instead of replays.
pub(super) struct BatchItem {
    pub path: PathBuf,
    pub error: Option<Error>,
    /// Whether it was found in a folder, and not named by the user.
    pub is_from_folder: bool,
}

impl BatchItem {
    pub fn from_folder(path: PathBuf) -> Self {
        Self {
            path,
            error: None,
            is_from_folder: true,
        }
    }

    pub fn open<S: Simulation>(&self) -> Result<ReplayFile<S>> {
        match &self.error {
            Some(error) => Err(error.clone()),
            None => Ok(ReplayFile::open(&self.path)?),
        }
    }
}

/// Replaces each folder in `paths` with the files that are named like replays in it, at any depth.
///
/// A folder with none is an error, so that a typo does not pass unnoticed.
pub(super) fn find_replays(paths: &[PathBuf]) -> Vec<BatchItem> {
    let mut items = Vec::new();
    for path in paths {
        let mut error = None;
        if is_folder(path) {
            let count_before = items.len();
            search_folder(path, &mut BTreeSet::new(), &mut items);
            if items.len() > count_before {
                continue;
            }
            let empty = Error::new("there are no replays in this folder");
            error = Some(empty.in_file(path.display()).unusable());
        }
        items.push(BatchItem {
            path: path.clone(),
            error,
            is_from_folder: false,
        });
    }
    items
}

fn search_folder(folder: &Path, visited: &mut BTreeSet<PathBuf>, items: &mut Vec<BatchItem>) {
    // Symlinks can lead back to a folder above.
    if !visited.insert(real_path(folder)) {
        return;
    }
    let paths = match list_folder(folder) {
        Ok(paths) => paths,
        Err(error) => {
            items.push(BatchItem {
                error: Some(error),
                ..BatchItem::from_folder(folder.to_owned())
            });
            return;
        }
    };
    for path in paths {
        let is_hidden = file_name(&path).starts_with('.');
        if is_folder(&path) && !is_hidden {
            search_folder(&path, visited, items);
        } else if is_replay_name(&path) && !is_stream(&path) {
            // A pipe is left out, because reading it would wait for its other end.
            items.push(BatchItem::from_folder(path));
        }
    }
}
