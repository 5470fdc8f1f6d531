//! The command `solve`, which finds a run that finishes a level, or a shorter one.

use std::path::PathBuf;
use std::sync::Arc;

use super::environment::{print, warn_if_truncated};
use super::searching::{Output, SearchFlags, describe_result, parse_replay_path};
use super::{Environment, Exit};
use crate::Result;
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
    /// Name the level instead of embedding it, so that the replay follows edits
    #[arg(long)]
    link: bool,
    #[command(flatten)]
    flags: SearchFlags,
}

impl Solve {
    pub fn run<S: Simulation>(self, environment: &Environment) -> Result<Exit> {
        let level_ref = environment.find_level(&self.level)?;
        let level = Arc::new(environment.load_level::<S>(&level_ref)?);
        let mut known = None;
        if let Some(path) = &self.from {
            let opened = ReplayFile::<S>::open(path)?;
            warn_if_truncated(&opened);
            known = Some(opened.replay);
        }
        let mut setup = match &known {
            Some(known) => known.header.setup(level),
            None => Setup::new(level),
        };
        setup.rules = S::RULES;
        if let Some(seed) = self.seed {
            setup.seed = seed;
        }

        let flags = self.flags.with_default_time_limit();
        let found = flags.run("Solving", |search| {
            let search = search.coarse(self.coarse);
            match &known {
                Some(known) => search.shorten(&setup, known.inputs()),
                None => search.solve(&setup),
            }
        })?;

        let known_ticks = known.and_then(|known| known.inputs().finishing_tick(&setup));
        let output = Output::new(&self.output, &level_ref, setup).linked_if(self.link);
        let end = match found {
            Ok(inputs) => output.save(inputs)?,
            Err(unsolved) => return output.report_unsolved(unsolved),
        };
        let gain = match known_ticks {
            Some(ticks) if ticks > end.tick() => {
                format!(", {} sooner than before", count(ticks - end.tick(), "tick"))
            }
            Some(_) => "; no shorter run was found".to_owned(),
            None => String::new(),
        };
        let result = describe_result(&self.output, &end);
        print(format_args!("Solved {result}{gain}"))?;
        Ok(Exit::Yes)
    }
}
