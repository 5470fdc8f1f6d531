use std::path::{Path, PathBuf};

use super::searching::{Effort, Output, replay_path};
use super::shell::print;
use super::{Exit, Shell};
use crate::Result;
use crate::app::say;
use crate::replay::{LevelRef, unused_path};
use crate::search::{Coverage, Finding};
use crate::sim::{Setup, Simulation};
use crate::wording::{count, printable};

#[derive(clap::Args)]
pub(super) struct Fuzz {
    /// A bundled level's id, or a path
    level: PathBuf,
    /// How many ticks to play
    #[arg(long, value_name = "N", default_value = "1000000", value_parser = clap::value_parser!(u64).range(1..))]
    ticks: u64,
    /// Seed the runs and the random play [default: the level's own]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Where to save a violation [default: LEVEL-violation.replay.ron, numbered if that is taken]
    #[arg(short, long, value_name = "OUT", value_parser = replay_path)]
    output: Option<PathBuf>,
    #[command(flatten)]
    effort: Effort,
}

impl Fuzz {
    pub fn run<S: Simulation>(self, shell: &Shell) -> Result<Exit> {
        let name = LevelRef::find(&self.level, Path::new(""), &shell.data)?;
        let setup = Setup::<S>::new(shell.level::<S>(&name)?);
        let setup = Setup {
            seed: self.seed.unwrap_or(setup.seed),
            ..setup
        };
        match self
            .effort
            .spend("Fuzzing", |search| search.fuzz(&setup, self.ticks))?
        {
            Ok(Coverage {
                ticks,
                regions,
                finishes,
            }) => {
                let (regions, finishes) = (count(regions, "region"), count(finishes, "time"));
                print(format_args!(
                    "No violation in {}: reached {regions}, and the goal {finishes}",
                    count(ticks, "tick")
                ))?;
                if ticks < self.ticks {
                    say(format_args!(
                        "  note: it was stopped before the {} that were asked for",
                        self.ticks
                    ));
                }
                Ok(Exit::Yes)
            }
            Err(finding) => {
                let Finding {
                    setup,
                    inputs,
                    message,
                } = *finding;
                let usual =
                    || unused_path(Path::new(&format!("{}-violation.replay.ron", name.slug())));
                let (path, tick) = (self.output.unwrap_or_else(usual), inputs.ticks());
                print(printable(&format!("Violation at tick {tick}: {message}")))?;
                Output::of_level(path.clone(), &name, setup).save_unplayed(inputs, &message)?;
                print(printable(&format!("Saved {}", path.display())))?;
                Ok(Exit::No)
            }
        }
    }
}
