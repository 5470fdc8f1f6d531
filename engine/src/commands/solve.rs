//! The command `solve`, which finds a run that finishes a level, or a shorter one.

use std::path::PathBuf;
use std::sync::Arc;

use super::environment::{print, warn_if_truncated};
use super::output::Output;
use super::searching::{SearchFlags, describe_finish, parse_replay_path};
use super::{Environment, Exit};
use crate::Result;
use crate::files::Kind;
use crate::replay::ReplayFile;
use crate::sim::{Setup, Simulation};
use crate::wording::count;

#[derive(clap::Args)]
pub(super) struct Solve {
    /// A bundled level's id, or a path
    level: PathBuf,
    /// The replay to write: NAME.replay for binary, or NAME.replay.ron for text
    #[arg(short, long, value_name = "OUT", value_parser = parse_replay_path)]
    output: PathBuf,
    /// Look for a shorter run than this one, with its seed and upgrades
    #[arg(long, value_name = "REPLAY")]
    from: Option<PathBuf>,
    /// Change inputs only every N ticks: a rough stand-in for human hands
    #[arg(
        long,
        value_name = "N",
        default_value = "1",
        value_parser = clap::value_parser!(u32).range(1..=600)
    )]
    coarse: u32,
    /// Seed the run and the search [default: the level's own]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many play together [default: 1]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// Name the level instead of embedding it, so that the replay follows edits
    #[arg(long)]
    link: bool,
    #[command(flatten)]
    flags: SearchFlags,
}

impl Solve {
    pub fn run<S: Simulation>(self, environment: &Environment) -> Result<Exit> {
        Kind::Replay.check_output(&self.output)?;
        let job = self.flags.with_default_time_limit().start(Exit::No)?;
        let level_ref = environment.find_level(&self.level)?;
        let level = Arc::new(environment.load_level::<S>(&level_ref)?);
        let mut known = None;
        if let Some(path) = &self.from {
            let opened = ReplayFile::<S>::open(path)?;
            opened.check_is_of_one_level()?;
            warn_if_truncated(&opened);
            known = Some(opened);
        }
        let mut setup = match &known {
            Some(known) => known.replay.header.setup(level),
            None => Setup::new(level),
        };
        setup.rules = S::RULES;
        setup.players = Setup::<S>::check_players(self.players.unwrap_or(setup.players))?;
        if let Some(seed) = self.seed {
            setup.seed = seed;
        }

        let known_inputs = known.as_ref().map(|known| known.replay.inputs());
        let known_ticks = known_inputs.and_then(|inputs| inputs.finishing_tick(&setup, &job.stop));
        let found = job.run("Solving", |search| {
            let search = search.coarse(self.coarse);
            match known_inputs {
                Some(inputs) => search.shorten_finishing_at(&setup, inputs, known_ticks),
                None => search.solve(&setup),
            }
        });

        let mut output =
            Output::new(&self.output, &level_ref, setup, &job.stop).linked_if(self.link);
        if let Some(known) = &known {
            output = output.made_from(known);
        }
        let inputs = match found {
            Ok(inputs) => inputs,
            Err(unsolved) => return output.report_unsolved(unsolved),
        };
        let mut result = describe_finish(&self.output, inputs.ticks());
        let gain = known_ticks.map(|ticks| ticks - inputs.ticks());
        if gain == Some(0) {
            output.save_unchanged(inputs, &environment.data)?;
            result += "; no shorter run was found";
        } else {
            output.save(inputs)?;
            if let Some(gain) = gain {
                result += &format!(", {} sooner than before", count(gain, "tick"));
            }
        }
        print(format_args!("Solved {result}"))?;
        Ok(Exit::Yes)
    }
}
