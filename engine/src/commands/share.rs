//! The command `share`, which writes a run, a level, a pack or the whole game as one web page.

use std::path::{Path, PathBuf};

use super::environment::{print_escaped, print_warnings};
use super::ghosts::GhostPaths;
use super::{Environment, Exit};
use crate::assets::Assets;
use crate::files::{Kind, is_file, is_stream, write_atomically};
use crate::page::Player;
use crate::replay::{Art, LevelRef, Portable, ReplayFile};
use crate::sim::{Setup, Simulation};
use crate::stock::share::{Subject, default_player, make_page};
use crate::stock::{Hooks, View, level_mismatch_warning};
use crate::{Error, Result};

#[derive(clap::Args)]
pub(super) struct Share {
    /// A replay, a pack, or a level's id or path [default: the whole game]
    thing: Option<PathBuf>,
    /// The page to write
    #[arg(short, long, value_name = "OUT.html")]
    output: PathBuf,
    #[command(flatten)]
    ghosts: GhostPaths,
    /// Take the game from this page or wasm module [default: the page beside the program]
    #[arg(long, value_name = "FILE")]
    player: Option<PathBuf>,
}

impl Share {
    pub fn run<V: View>(self, environment: &Environment, hooks: &Hooks<V>) -> Result<Exit> {
        Kind::Page.check_output(&self.output)?;
        let data = &environment.data;
        let mut exit = Exit::Yes;
        let mut ghosts = Vec::new();
        let packs = self
            .thing
            .as_ref()
            .and_then(|thing| hooks.packs_for(thing, data));
        let has_ghosts = !self.ghosts.paths.is_empty();
        let subject = match (&self.thing, packs) {
            (None, _) | (_, Some(_)) if has_ghosts => {
                return Err(Error::new("a ghost needs a replay or a level").unusable());
            }
            (None, _) => Subject::Game,
            (Some(thing), Some(packs)) => {
                let pack = (packs.read)(thing, data).map_err(Error::unusable)?;
                print_warnings(&pack.faults);
                print_warnings(&pack.warnings);
                if !pack.faults.is_empty() {
                    exit = Exit::No;
                }
                Subject::Pack(pack)
            }
            (Some(thing), None) => {
                let (subject, level) = open::<V::Game>(thing, environment, &mut exit)?;
                let (Subject::Level(portable) | Subject::Run(portable)) = &subject else {
                    unreachable!("a file is a level or a run");
                };
                for opened in self.ghosts.open(&level, &portable.setup, environment)? {
                    let file = opened.path.clone();
                    let ghost_level = opened.level_or_bundled_id(data);
                    let (ghost, _) = Portable::of_run(opened, Art::Skip, data)?;
                    let mismatch =
                        level_mismatch_warning(&ghost_level, &ghost.setup, &level, &portable.setup);
                    if let Some(warning) = mismatch {
                        print_warnings(&[warning.in_file(file.display())]);
                    }
                    ghosts.push(ghost);
                }
                subject
            }
        };
        if !matches!(subject, Subject::Run(_)) {
            self.check_no_run_is_replaced::<V::Game>()?;
        }
        let player = match &self.player {
            Some(path) => Player::open(path, V::Game::NAME)?,
            None => default_player::<V>(&|| Ok(()))?,
        };
        // Broken art is better reported here than in someone else's browser.
        Assets::load(data).map_err(Error::unusable)?;

        let page = make_page::<V>(&subject, &ghosts, &player, data).map_err(Error::unusable)?;
        write_atomically(&self.output, &page)?;
        let megabytes = page.len() as f64 / 1e6;
        print_escaped(&format!(
            "Wrote {}: {megabytes:.1} MB",
            self.output.display()
        ))?;
        Ok(exit)
    }

    /// A page that someone has sent may be the only copy of their run.
    fn check_no_run_is_replaced<S: Simulation>(&self) -> Result<()> {
        if is_file(&self.output) && ReplayFile::<S>::open(&self.output).is_ok() {
            return Err(
                Error::new("this page holds a run, and one with none would replace it")
                    .help("give the output another name, or move this file away")
                    .in_file(self.output.display())
                    .unusable(),
            );
        }
        Ok(())
    }
}

/// Opens a replay or a level. A replay's faults are warned of, and may raise `exit`.
fn open<S: Simulation>(
    thing: &Path,
    environment: &Environment,
    exit: &mut Exit,
) -> Result<(Subject<S>, LevelRef)> {
    let level = environment.find_level(thing)?;
    let is_run = match &level {
        LevelRef::Bundled(_) => false,
        // A pipe can be read only once, which leaves no way to look at its kind.
        LevelRef::File(path) if is_stream(path) => true,
        LevelRef::File(path) => {
            is_file(path) && matches!(Kind::of_file(path)?, Some(Kind::Replay | Kind::Page))
        }
    };
    if !is_run {
        let setup = Setup::new(environment.load_level::<S>(&level)?);
        print_warnings(&level.load_art::<S>(&setup.level, &environment.data));
        return Ok((Subject::Level(Portable::of_level(&level, setup)), level));
    }
    let opened = ReplayFile::<S>::open(thing)?;
    let level = opened.level_or_bundled_id(&environment.data);
    let (run, verdict) = Portable::of_run(opened, Art::Load, &environment.data)?;
    *exit = Exit::warn(&verdict);
    Ok((Subject::Run(run), level))
}
