//! The flag `--ghost`, which `play`, `watch`, `render` and `share` take.

use std::path::{Path, PathBuf};
use std::slice;

use rayon::prelude::*;

use super::Environment;
use super::batch::{BatchItem, find_replays};
use super::environment::{print_note, print_warnings, warn_if_truncated};
use super::named_runs::is_best;
use super::progress::progress_bar;
use crate::files::is_folder;
use crate::replay::{LevelRef, ReplayFile};
use crate::sim::{Setup, Simulation};
use crate::stock::{Ghosts, MAX_GHOSTS};
use crate::{Error, Result};

/// How many files are open at once. Each may embed a whole level.
const FILES_AT_ONCE: usize = 16;

#[derive(clap::Args)]
pub(super) struct GhostPaths {
    /// Show a ghost: a replay, a folder's replays of the same level, a bundled level's id for its
    /// run, or `best`. It can be given again
    #[arg(long = "ghost", value_name = "REPLAY")]
    pub paths: Vec<PathBuf>,
}

impl GhostPaths {
    /// Opens the ghosts to show on `level`. If there are too many, the last ones are kept.
    pub fn open<S: Simulation>(
        &self,
        level: &LevelRef,
        setup: &Setup<S>,
        environment: &Environment,
    ) -> Result<Vec<ReplayFile<S>>> {
        let choice = Choice {
            level: Some(level),
            setup: Some(setup),
            // One more shows whether any are left out.
            max_count: MAX_GHOSTS + 1,
            environment,
        };
        let mut replays = choice.open(&self.paths, Ok)?;
        if replays.len() > MAX_GHOSTS {
            print_note(&format!("only the last {MAX_GHOSTS} ghosts are shown"));
            replays.remove(0);
        }
        for opened in &replays {
            warn_if_truncated(opened);
        }
        Ok(replays)
    }

    /// Like [`open`](Self::open), and ready to be shown.
    pub fn load<S: Simulation>(
        &self,
        level: &LevelRef,
        setup: &Setup<S>,
        environment: &Environment,
    ) -> Result<Ghosts<S>> {
        let replays = self.open(level, setup, environment)?;
        Ghosts::load(replays, &environment.data).map_err(Error::unusable)
    }
}

/// Which replays to take from some files and folders.
pub(super) struct Choice<'a, S: Simulation> {
    /// A folder's replays of any other level are left out.
    pub level: Option<&'a LevelRef>,
    /// For ghosts, the setup whose record is `best`. Without one, every argument is a path.
    pub setup: Option<&'a Setup<S>>,
    /// Only so many are taken, from the end. Files before those are not opened without need.
    pub max_count: usize,
    pub environment: &'a Environment,
}

impl<S: Simulation> Choice<'_, S> {
    /// Opens the chosen replays, and returns what `take` makes of each, in order.
    ///
    /// A file that is named has to open, and a folder has to give at least one.
    pub fn open<T: Send>(
        &self,
        paths: &[PathBuf],
        take: impl Fn(ReplayFile<S>) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let mut last_first = Vec::new();
        for path in paths.iter().rev() {
            let wanted = self.max_count.saturating_sub(last_first.len()).max(1);
            last_first.extend(self.open_from_end(path, wanted, &take)?);
            last_first.truncate(self.max_count);
        }
        last_first.reverse();
        Ok(last_first)
    }

    /// Opens the replays of one path, the last first, until there are `wanted` or more.
    fn open_from_end<T: Send>(
        &self,
        path: &PathBuf,
        wanted: usize,
        take: &(impl Fn(ReplayFile<S>) -> Result<T> + Sync),
    ) -> Result<Vec<T>> {
        if let Some(named) = self.open_named(path) {
            return Ok(vec![take(named?)?]);
        }
        let is_folder = is_folder(path);
        let open = |item: &BatchItem| match item.open::<S>() {
            Ok(opened) if is_folder && !self.is_of_level(&opened) => Ok(None),
            Ok(opened) => take(opened).map(Some),
            Err(error) if is_folder => {
                print_warnings(&[error]);
                Ok(None)
            }
            Err(error) => Err(error.unusable()),
        };
        let items = find_replays(slice::from_ref(path));
        let bar = progress_bar(items.len());
        let mut taken = Vec::new();
        for chunk in items.rchunks(FILES_AT_ONCE) {
            let results: Result<Vec<Option<T>>> = chunk.par_iter().map(open).collect();
            taken.extend(results?.into_iter().flatten().rev());
            bar.inc(chunk.len() as u64);
            if taken.len() >= wanted {
                break;
            }
        }
        if taken.is_empty() {
            return Err(self.no_replays_error(path));
        }
        Ok(taken)
    }

    fn open_named(&self, argument: &Path) -> Option<Result<ReplayFile<S>>> {
        let setup = self.setup?;
        if is_best(argument) {
            return Some(self.environment.best_run(self.level?, setup));
        }
        self.environment.bundled_run(argument)
    }

    fn is_of_level(&self, opened: &ReplayFile<S>) -> bool {
        let own_level = opened.level_or_bundled_id(&self.environment.data);
        self.level
            .is_none_or(|level| own_level.slug() == level.slug())
    }

    fn no_replays_error(&self, folder: &Path) -> Error {
        let mut message = "this folder has no replays".to_owned();
        if let Some(level) = self.level {
            message += &format!(" of the level `{level}`");
        }
        Error::new(message).in_file(folder.display()).unusable()
    }
}
