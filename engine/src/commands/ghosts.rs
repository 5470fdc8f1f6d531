//! The flag `--ghost`, which `play`, `watch` and `render` share.

use std::path::PathBuf;

use super::Shell;
use super::shell::{in_parallel, replay_files};
use crate::app::{print_error, say};
use crate::replay::{LevelRef, LoadedReplay, Opened};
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
    pub fn load<S: Simulation>(&self, level: &LevelRef, shell: &Shell) -> Result<Ghosts<S>> {
        let mut replays = open_replays::<S>(&self.paths, Some(level), shell)?;
        if replays.len() > Ghosts::<S>::MAX {
            say(format_args!(
                "  note: of {} ghosts, only the last {} are shown",
                replays.len(),
                Ghosts::<S>::MAX
            ));
            replays.drain(..replays.len() - Ghosts::<S>::MAX);
        }
        let sharers = replays.len();
        let tapes = replays
            .into_iter()
            .map(|opened| LoadedReplay::of(opened, &shell.data, sharers).map_err(Error::unusable));
        Ok(Ghosts::of(tapes.collect::<Result<Vec<_>>>()?))
    }
}

/// Each file that is named has to open. Of a folder's, those that do not or are of another level are left out.
pub(super) fn open_replays<S: Simulation>(
    paths: &[PathBuf],
    level: Option<&LevelRef>,
    shell: &Shell,
) -> Result<Vec<Opened<S>>> {
    let mut replays = Vec::new();
    for path in paths {
        let open = |(file, refusal): &(PathBuf, Option<Error>)| {
            refusal
                .clone()
                .map_or_else(|| Ok(Opened::<S>::open(file)?), Err)
        };
        let (found, before) = (
            in_parallel(&replay_files(std::slice::from_ref(path)), open),
            replays.len(),
        );
        for opened in found {
            let is_wanted = |it: &Opened<S>| {
                level.is_none_or(|level| it.level_or_its_name(&shell.data).slug() == level.slug())
            };
            match opened {
                Ok(opened) if !path.is_dir() || is_wanted(&opened) => replays.push(opened),
                Ok(_) => {}
                Err(error) if path.is_dir() => print_error("warning", &error),
                Err(error) => return Err(error.unusable()),
            }
        }
        if replays.len() == before {
            let which = level
                .map(|level| format!(" of the level `{level}`"))
                .unwrap_or_default();
            return Err(
                Error::new(format_args!("this folder has no replays{which}"))
                    .in_file(path.display())
                    .unusable(),
            );
        }
    }
    replays
        .iter()
        .flat_map(|opened| &opened.cut)
        .for_each(|cut| print_error("warning", cut));
    Ok(replays)
}
