//! The commands that open a window.

use std::path::PathBuf;

use super::ghosts::GhostPaths;
use super::{AroundPlay, Exit, Shell};
use crate::app::{App, Scene};
use crate::replay::Destination;
use crate::sim::Simulation;
use crate::stock::{self, PlayOptions, View};
use crate::{Error, Result};

#[derive(clap::Args)]
pub(super) struct Play {
    /// A bundled level's id, or a path
    level: PathBuf,
    /// Seed the run's random numbers [default: the level's own]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start with these upgrades, with commas between them
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    upgrades: Vec<String>,
    /// Record to this file. If it is taken, as by an earlier attempt, a number is added
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play in the game's sandbox mode, which marks the run as assisted
    #[arg(long)]
    sandbox: bool,
    #[command(flatten)]
    ghosts: GhostPaths,
}

impl Play {
    pub fn run<V: View>(self, shell: &Shell, around: AroundPlay<V>) -> Result<Exit> {
        let known = V::Game::UPGRADES;
        let wanted = || {
            self.upgrades
                .iter()
                .map(|name| name.trim())
                .filter(|name| !name.is_empty())
        };
        if let Some(unknown) =
            wanted().find(|name| !known.iter().any(|it| it.eq_ignore_ascii_case(name)))
        {
            return Err(Error::unknown("upgrade", unknown, known.iter().copied()).unusable());
        }
        if let Some(folder) = self.record.as_ref().filter(|path| path.is_dir()) {
            return Err(Error::new("this is a folder, and `--record` takes a file")
                .in_file(folder.display())
                .unusable());
        }
        let upgrades = known
            .iter()
            .copied()
            .filter(|it| wanted().any(|name| it.eq_ignore_ascii_case(name)))
            .collect();
        let destination = self
            .record
            .map_or(Destination::Automatic, Destination::Named);
        let options = PlayOptions {
            seed: self.seed,
            upgrades,
            sandbox: self.sandbox,
            start: None,
            destination,
        };
        let scene = stock::Play::<V>::new(self.level, &shell.data).map_err(Error::unusable)?;
        let ghosts = self.ghosts.load(scene.name(), shell)?;
        open_window::<V>(
            shell,
            around(scene.with(options).racing(ghosts), &shell.data).map_err(Error::unusable)?,
        )
    }
}

#[derive(clap::Args)]
pub(super) struct Watch {
    /// A replay of either form
    replay: Option<PathBuf>,
    #[command(flatten)]
    ghosts: GhostPaths,
}

impl Watch {
    pub fn run<V: View>(self, shell: &Shell) -> Result<Exit> {
        let Some(replay) = self.replay else {
            if !self.ghosts.paths.is_empty() {
                return Err(Error::new("a ghost needs a replay to be shown beside").unusable());
            }
            return open_window::<V>(shell, Box::new(stock::Library::<V>::default()));
        };
        let scene = stock::Watch::<V>::new(replay, &shell.data)?;
        let ghosts = self.ghosts.load(&scene.loaded().level, shell)?;
        open_window::<V>(shell, Box::new(scene.beside(ghosts)))
    }
}

#[doc(hidden)]
pub fn open_window<V: View>(shell: &Shell, first: Box<dyn Scene>) -> Result<Exit> {
    let folders = shell.folders()?;
    let start = || {
        let app = App::new(folders, stock::bindings::<V>(), first)?;
        app.tidy_recordings::<V::Game>();
        Ok(app)
    };
    run_in_window(V::TITLE, start)
        .map(|()| Exit::Yes)
        .map_err(Error::unusable)
}

#[cfg(feature = "window")]
fn run_in_window(title: &str, start: impl FnOnce() -> Result<App>) -> Result<()> {
    crate::platform::check_display().map_err(no_window)?;
    crate::platform::run(title, start)
}

#[cfg(not(feature = "window"))]
fn run_in_window(_: &str, _: impl FnOnce() -> Result<App>) -> Result<()> {
    Err(no_window(
        "this build cannot use a display, as it was made without the feature `window`",
    ))
}

fn no_window(cause: impl std::fmt::Display) -> Error {
    Error::new(cause)
        .help("only the commands that open a window need one: try `verify`, `render` or `solve`")
}
