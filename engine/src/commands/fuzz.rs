//! The command `fuzz`, which plays at random and saves any violation.

use std::path::PathBuf;

use super::environment::{print, print_escaped, print_note};
use super::output::Output;
use super::searching::{SearchFlags, parse_replay_path};
use super::{Environment, Exit};
use crate::files::Kind;
use crate::search::{Coverage, Search};
use crate::sim::{Setup, Simulation};
use crate::wording::count;
use crate::{Error, Result};

#[derive(clap::Args)]
pub(super) struct Fuzz {
    /// A bundled level's id, or a path
    level: PathBuf,
    /// How many ticks to play
    #[arg(
        long,
        value_name = "N",
        default_value = "1000000",
        value_parser = clap::value_parser!(u64).range(1..)
    )]
    ticks: u64,
    /// Seed the runs and the random play [default: the level's own]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many play together [default: 1]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// Where to save a violation [default: LEVEL-violation.replay.ron, numbered if that is taken]
    #[arg(short, long, value_name = "OUT", value_parser = parse_replay_path)]
    output: Option<PathBuf>,
    #[command(flatten)]
    flags: SearchFlags,
}

impl Fuzz {
    pub fn run<S: Simulation>(self, environment: &Environment) -> Result<Exit> {
        if let Some(path) = &self.output {
            Kind::Replay.check_output(path)?;
        }
        let job = self.flags.start(Exit::Unable)?;
        let level_ref = environment.find_level(&self.level)?;
        let mut setup = Setup::<S>::new(environment.load_level::<S>(&level_ref)?);
        if let Some(seed) = self.seed {
            setup.seed = seed;
        }
        setup.players = Setup::<S>::check_players(self.players.unwrap_or(1))?;
        let fuzz = |search: Search| search.fuzz(&setup, self.ticks);
        let finding = match job.run("Fuzzing", fuzz) {
            Ok(coverage) if coverage.ticks == 0 => {
                let error = Error::new("stopped before any tick was checked");
                return Err(error.help("`--seconds` allows more time").unusable());
            }
            Ok(coverage) => {
                print_coverage(coverage, self.ticks)?;
                return Ok(Exit::Yes);
            }
            Err(finding) => *finding,
        };

        let tick = finding.inputs.ticks();
        print_escaped(&format!("Violation at tick {tick}: {}", finding.message))?;
        let default_name = format!("{}-violation.replay.ron", level_ref.slug());
        let mut path = self.output.clone().unwrap_or(default_name.into());
        let output = Output::new(&path, &level_ref, finding.setup, &job.stop);
        let replay = output.unplayed(finding.inputs, &finding.message);
        if self.output.is_some() {
            replay.save(&path)?;
        } else {
            path = replay.save_new(&path)?;
        }
        print_escaped(&format!("Saved {}", path.display()))?;
        Ok(Exit::No)
    }
}

fn print_coverage(coverage: Coverage, wanted_ticks: u64) -> Result<()> {
    let ticks = count(coverage.ticks, "tick");
    let regions = count(coverage.regions, "region");
    let finishes = count(coverage.finishes, "time");
    print(format_args!(
        "No violation in {ticks}: reached {regions}, and the goal {finishes}"
    ))?;
    if coverage.ticks < wanted_ticks {
        print_note(&format!(
            "it was stopped before the {wanted_ticks} that were asked for"
        ));
    }
    Ok(())
}
