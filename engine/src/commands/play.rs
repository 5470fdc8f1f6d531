//! The commands `play` and `watch`, which open a window.

use std::path::PathBuf;

use super::ghosts::GhostPaths;
use super::{Environment, Exit, open_window};
use crate::files::is_folder;
use crate::replay::Destination;
use crate::sim::{Setup, Simulation};
use crate::stock::{self, Hooks, PlayOptions, View};
use crate::{Error, Result};

#[derive(clap::Args)]
pub(super) struct Play {
    /// A bundled level's id, or the path of a level, a pack or a replay. The name of the game's own
    /// pack, such as `campaign`, starts a whole-game run
    level: PathBuf,
    /// Seed the run's random numbers [default: the level's own]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many play together [default: 1]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// Start with these upgrades, with commas between them
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    upgrades: Vec<String>,
    /// Record to this file. If it is taken, as by an earlier attempt, a number is added
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play in the game's sandbox mode, which marks the run as assisted
    #[arg(long)]
    sandbox: bool,
    /// Play a pack as one run, with one timer
    #[arg(long)]
    whole: bool,
    #[command(flatten)]
    ghosts: GhostPaths,
}

impl Play {
    fn has_options(&self) -> bool {
        self.seed.is_some()
            || !self.upgrades.is_empty()
            || self.record.is_some()
            || self.sandbox
            || !self.ghosts.paths.is_empty()
    }

    pub fn run<V: View>(self, environment: &Environment, hooks: &Hooks<V>) -> Result<Exit> {
        let players = self
            .players
            .map(Setup::<V::Game>::check_players)
            .transpose()?;
        if !self.whole
            && let Some(packs) = hooks.packs_for(&self.level, &environment.data)
        {
            if self.has_options() {
                let error = Error::new("a pack is played with no options but `--players`");
                return Err(error
                    .help("give them with one of its levels, or with `--whole`")
                    .unusable());
            }
            let scene = (packs.play)(&self.level, players.unwrap_or(1), &environment.data)
                .map_err(Error::unusable)?;
            return open_window::<V>(environment, scene);
        }
        let upgrades = parse_upgrades(&self.upgrades, V::Game::UPGRADES)?;
        let destination = destination(self.record)?;
        let whole_game = hooks.whole_game(&self.level, &environment.data)?;
        let is_whole = whole_game.is_some();
        if self.whole && !is_whole {
            return Err(Error::new("`--whole` takes a pack, and this is not one").unusable());
        }
        let options = PlayOptions {
            seed: self.seed,
            players,
            upgrades,
            sandbox: self.sandbox,
            destination,
            waits_at_start: is_whole,
            ..PlayOptions::default()
        };
        let play = match whole_game {
            Some(game) => stock::Play::<V>::whole_game(game),
            None => stock::Play::of_any(&self.level, &environment.data).map_err(Error::unusable)?,
        };
        let play = play.with_options(options);
        let ghosts = self.ghosts.load(play.name(), &play.setup(), environment)?;
        let play = play.with_ghosts(ghosts);
        if is_whole {
            return open_window::<V>(environment, Box::new(play));
        }
        let scene = (hooks.wrap_play)(play, &environment.data).map_err(Error::unusable)?;
        open_window::<V>(environment, scene)
    }
}

/// Where `--record` says to record to.
pub(super) fn destination(record: Option<PathBuf>) -> Result<Destination> {
    match record {
        Some(path) if is_folder(&path) => {
            let error = Error::new("this is a folder, and `--record` takes a file");
            Err(error.in_file(path.display()).unusable())
        }
        Some(path) => Ok(Destination::Named(path)),
        None => Ok(Destination::Automatic),
    }
}

/// Returns the named upgrades in the order and spelling of `known`. Blank names are ignored.
pub(super) fn parse_upgrades(
    names: &[String],
    known: &[&'static str],
) -> Result<Vec<&'static str>> {
    let is_same = |name: &str, upgrade: &str| name.trim().eq_ignore_ascii_case(upgrade);
    for name in names {
        let name = name.trim();
        if !name.is_empty() && !known.iter().any(|upgrade| is_same(name, upgrade)) {
            return Err(Error::unknown("upgrade", name, known.iter().copied()).unusable());
        }
    }
    let mut upgrades = known.to_vec();
    upgrades.retain(|upgrade| names.iter().any(|name| is_same(name, upgrade)));
    Ok(upgrades)
}

#[derive(clap::Args)]
pub(super) struct Watch {
    /// A replay of either form
    replay: Option<PathBuf>,
    #[command(flatten)]
    ghosts: GhostPaths,
}

impl Watch {
    pub fn run<V: View>(self, environment: &Environment) -> Result<Exit> {
        let Some(replay) = self.replay else {
            if !self.ghosts.paths.is_empty() {
                return Err(Error::new("a ghost needs a replay to be shown beside").unusable());
            }
            return open_window::<V>(environment, Box::new(stock::Library::<V>::default()));
        };
        let scene = stock::Watch::<V>::new(replay, &environment.data)?;
        let loaded = scene.loaded();
        let ghosts = self
            .ghosts
            .load(&loaded.level, &loaded.setup, environment)?;
        open_window::<V>(environment, Box::new(scene.with_ghosts(ghosts)))
    }
}
