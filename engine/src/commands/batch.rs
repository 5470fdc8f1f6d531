//! Working on many replays at once: finding the files, and using every core.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::Error;
use crate::files::list_folder;
use crate::replay::is_replay_name;

/// A replay to work on, or a folder that gave an error instead of replays.
pub(super) struct BatchItem {
    pub path: PathBuf,
    pub error: Option<Error>,
}

/// Replaces each folder in `paths` with the files that are named like replays in it, at any depth.
///
/// A folder with none is an error, so that a typo does not pass unnoticed.
pub(super) fn find_replays(paths: &[PathBuf]) -> Vec<BatchItem> {
    let mut items = Vec::new();
    for path in paths {
        let mut error = None;
        if path.is_dir() {
            let count_before = items.len();
            search_folder(path, &mut BTreeSet::new(), &mut items);
            if items.len() > count_before {
                continue;
            }
            let empty = Error::new("there are no replays in this folder");
            error = Some(empty.in_file(path.display()).unusable());
        }
        let path = path.clone();
        items.push(BatchItem { path, error });
    }
    items
}

fn search_folder(folder: &Path, visited: &mut BTreeSet<PathBuf>, items: &mut Vec<BatchItem>) {
    let Ok(real_path) = folder.canonicalize() else {
        return;
    };
    // Symlinks can lead back to a folder above.
    if !visited.insert(real_path) {
        return;
    }
    let paths = match list_folder(folder) {
        Ok(paths) => paths,
        Err(error) => {
            items.push(BatchItem {
                path: folder.to_owned(),
                error: Some(error),
            });
            return;
        }
    };
    for path in paths {
        let name = path.file_name().unwrap_or_default();
        let is_hidden = name.as_encoded_bytes().starts_with(b".");
        if path.is_dir() && !is_hidden {
            search_folder(&path, visited, items);
        } else if is_replay_name(&path) {
            items.push(BatchItem { path, error: None });
        }
    }
}

/// A progress bar that shows only on a terminal.
pub(super) fn progress_bar(steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {eta}")
        .expect("the template is valid");
    ProgressBar::new(steps as u64).with_style(style)
}

/// Maps `items` on all cores, with a progress bar. The results keep their order.
pub(super) fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    if items.len() < 2 {
        return items.iter().map(work).collect();
    }
    let bar = progress_bar(items.len());
    let work_and_count = |item: &T| {
        let result = work(item);
        bar.inc(1);
        result
    };
    let results = items
        .par_iter()
        .with_max_len(1)
        .map(work_and_count)
        .collect();
    bar.finish_and_clear();
    results
}
