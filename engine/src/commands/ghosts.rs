//! The flag `--ghost`, which `play`, `watch` and `render` share.

use std::path::PathBuf;
use std::slice;

use super::Environment;
use super::batch::{find_replays, in_parallel};
use super::environment::warn_if_truncated;
use crate::app::{print_error, print_message};
use crate::replay::{LevelRef, LoadedReplay, ReplayFile};
use crate::sim::Simulation;
use crate::stock::Ghosts;
use crate::{Error, Result};

#[derive(clap::Args)]
pub(super) struct GhostPaths {
    /// Show this replay as a ghost, or a folder's replays of the same level. It can be given again
    #[arg(long = "ghost", value_name = "REPLAY")]
    pub paths: Vec<PathBuf>,
}

impl GhostPaths {
    /// Loads the ghosts to show on `level`. If there are too many, the last ones are kept.
    pub fn load<S: Simulation>(
        &self,
        level: &LevelRef,
        environment: &Environment,
    ) -> Result<Ghosts<S>> {
        let mut replays = open_replays::<S>(&self.paths, Some(level), environment)?;
        let found = replays.len();
        let max = Ghosts::<S>::MAX;
        if found > max {
            print_message(format_args!(
                "  note: of {found} ghosts, only the last {max} are shown"
            ));
            replays.drain(..found - max);
        }
        let count = replays.len();
        let mut loaded = Vec::new();
        for opened in replays {
            loaded.push(
                LoadedReplay::new(opened, &environment.data, count).map_err(Error::unusable)?,
            );
        }
        Ok(Ghosts::of(loaded))
    }
}

/// Opens replays, and folders of them. Each path has to give at least one.
///
/// A file that is named has to open. A file in a folder is left out if it does not open, or if it
/// is of another level than `level`.
pub(super) fn open_replays<S: Simulation>(
    paths: &[PathBuf],
    level: Option<&LevelRef>,
    environment: &Environment,
) -> Result<Vec<ReplayFile<S>>> {
    let is_of_level = |opened: &ReplayFile<S>| {
        level.is_none_or(|level| {
            opened.level_or_bundled_id(&environment.data).slug() == level.slug()
        })
    };
    let mut replays = Vec::new();
    for path in paths {
        let items = find_replays(slice::from_ref(path));
        let results = in_parallel(&items, |item| match &item.error {
            Some(error) => Err(error.clone()),
            None => ReplayFile::<S>::open(&item.path).map_err(Error::from),
        });
        let is_folder = path.is_dir();
        let count_before = replays.len();
        for result in results {
            match result {
                Ok(opened) if is_folder && !is_of_level(&opened) => {}
                Ok(opened) => replays.push(opened),
                Err(error) if is_folder => print_error("warning", &error),
                Err(error) => return Err(error.unusable()),
            }
        }
        if replays.len() == count_before {
            let mut message = "this folder has no replays".to_owned();
            if let Some(level) = level {
                message += &format!(" of the level `{level}`");
            }
            return Err(Error::new(message).in_file(path.display()).unusable());
        }
    }
    for opened in &replays {
        warn_if_truncated(opened);
    }
    Ok(replays)
}
