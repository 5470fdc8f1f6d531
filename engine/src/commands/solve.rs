use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::searching::{Effort, Output, describe, replay_path};
use super::shell::print;
use super::{Exit, Shell};
use crate::Result;
use crate::app::print_error;
use crate::replay::{LevelRef, Opened};
use crate::sim::{Setup, Simulation};
use crate::wording::count;

#[derive(clap::Args)]
pub(super) struct Solve {
    /// A bundled level's id, or a path
    level: PathBuf,
    /// The replay to write: NAME.replay for binary, or NAME.replay.ron for text
    #[arg(short, long, value_name = "OUT", value_parser = replay_path)]
    output: PathBuf,
    /// Look for a shorter run than this one, with its seed and upgrades
    #[arg(long, value_name = "REPLAY")]
    from: Option<PathBuf>,
    /// Change inputs only every N ticks: a rough stand-in for human hands
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u32).range(1..=600))]
    coarse: u32,
    /// Seed the run and the search [default: the level's own]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Name the level instead of embedding it, so that the replay follows edits
    #[arg(long)]
    link: bool,
    #[command(flatten)]
    effort: Effort,
}

impl Solve {
    pub fn run<S: Simulation>(self, shell: &Shell) -> Result<Exit> {
        let name = LevelRef::find(&self.level, Path::new(""), &shell.data)?;
        let level = Arc::new(shell.level::<S>(&name)?);
        let known = self.from.as_deref().map(Opened::<S>::open).transpose()?;
        known
            .iter()
            .flat_map(|opened| &opened.cut)
            .for_each(|cut| print_error("warning", cut));
        let known = known.map(|opened| opened.replay);
        let setup = known
            .as_ref()
            .map_or(Setup::new(Arc::clone(&level)), |known| {
                known.header.setup(level)
            });
        let setup = Setup {
            seed: self.seed.unwrap_or(setup.seed),
            rules: S::RULES,
            ..setup
        };

        let found = self
            .effort
            .bounded()
            .spend("Solving", |search| match &known {
                Some(known) => search.coarse(self.coarse).shorten(&setup, known.inputs()),
                None => search.coarse(self.coarse).solve(&setup),
            })?;
        let before = known.and_then(|known| known.inputs().finishing_tick(&setup));
        let output = Output::of_level(self.output.clone(), &name, setup).linked_if(self.link);
        let end = match found {
            Ok(inputs) => output.save(inputs)?,
            Err(unsolved) => return output.give_up(unsolved),
        };
        let gain = match before {
            Some(before) if before > end.tick() => {
                format!(
                    ", {} sooner than before",
                    count(before - end.tick(), "tick")
                )
            }
            Some(_) => "; no shorter run was found".to_owned(),
            None => String::new(),
        };
        print(format_args!(
            "Solved {}{gain}",
            describe(&self.output, &end)
        ))?;
        Ok(Exit::Yes)
    }
}
