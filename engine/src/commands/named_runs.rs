//! The words that stand for a replay where one is a ghost or is compared.

use std::path::Path;

use super::Environment;
use crate::files::is_missing;
use crate::replay::{LevelRef, PastRuns, PlayOn, ReplayFile};
use crate::sim::{Setup, Simulation};
use crate::{Error, Result};

/// Whether an argument means the user's record. A file of that name comes first.
pub(super) fn is_best(argument: &Path) -> bool {
    argument == "best" && is_missing(argument)
}

impl Environment {
    /// The bundled run of the level that an argument names, unless a file has that name.
    pub(super) fn bundled_run<S: Simulation>(
        &self,
        argument: &Path,
    ) -> Option<Result<ReplayFile<S>>> {
        let id = argument.to_str().filter(|_| is_missing(argument))?;
        ReplayFile::bundled(id, &self.data)
    }

    /// The user's record with a setup's seed and upgrades.
    pub(super) fn best_run<S: Simulation>(
        &self,
        level: &LevelRef,
        setup: &Setup<S>,
    ) -> Result<ReplayFile<S>> {
        let past = PastRuns::find(level, setup, &self.home()?, &self.data);
        let Some(path) = past.best_path else {
            let subject = setup
                .series
                .as_ref()
                .map_or(level.to_string(), |series| series.name.clone());
            let error = Error::new(format_args!("you have no best run of `{subject}` yet"));
            return Err(error
                .help("finish it with no assists, and with the same upgrades")
                .unusable());
        };
        let mut opened = ReplayFile::<S>::open(&path)?;
        // With its level inside, it can go by the name that the user has called it.
        let played_on = opened.setup(&self.data, &PlayOn::Recorded)?;
        opened.replay.header.pin(&played_on);
        opened.path.set_file_name("best.replay");
        Ok(opened)
    }
}
