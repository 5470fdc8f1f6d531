//! The command `repair`, which makes an old run finish a changed level.

use std::path::PathBuf;

use super::environment::{print, warn_if_truncated};
use super::output::Output;
use super::searching::{SearchFlags, describe_finish, parse_replay_path};
use super::{Environment, Exit};
use crate::Result;
use crate::files::Kind;
use crate::replay::{PlayOn, ReplayFile};
use crate::search::Repaired;
use crate::sim::{Action, Simulation};
use crate::wording::count;

#[derive(clap::Args)]
pub(super) struct Repair {
    /// A replay of either form
    replay: PathBuf,
    /// Make it finish this level [default: today's version of its own]
    #[arg(long)]
    level: Option<PathBuf>,
    /// The replay to write. It is linked if the old one was
    #[arg(short, long, value_name = "OUT", value_parser = parse_replay_path)]
    output: PathBuf,
    #[command(flatten)]
    flags: SearchFlags,
}

impl Repair {
    pub fn run<S: Simulation>(self, environment: &Environment) -> Result<Exit> {
        Kind::Replay.check_output(&self.output)?;
        let job = self.flags.with_default_time_limit().start(Exit::No)?;
        let opened = ReplayFile::<S>::open(&self.replay)?;
        opened.check_is_of_one_level()?;
        warn_if_truncated(&opened);
        let header = &opened.replay.header;
        let old = opened.replay.inputs();
        let is_linked = header.pinned.is_none();

        let against = match &self.level {
            Some(level) => PlayOn::Level(environment.find_level(level)?),
            None => PlayOn::Current,
        };
        let setup = opened.setup(&environment.data, &against)?;
        // A linked replay's own level is the one that has changed, so the old version is unknown,
        // unless the run is being moved to another level.
        let old_setup = if is_linked && self.level.is_none() {
            None
        } else {
            opened.setup(&environment.data, &PlayOn::Recorded).ok()
        };

        let found = job.run("Repairing", |search| {
            search.repair_counting(&setup, old, old_setup.as_ref())
        });

        let level_ref = match against {
            PlayOn::Level(level_ref) => level_ref,
            _ => opened.level(&environment.data)?,
        };
        let mut output = Output::new(&self.output, &level_ref, setup, &job.stop)
            .linked_if(is_linked)
            .made_from(&opened);
        output.header.inherit(header);
        let repaired = match found {
            Ok(repaired) => repaired,
            Err(unsolved) => return output.report_unsolved(unsolved),
        };
        let kept = describe_kept(&repaired, old.ticks());
        let result = describe_finish(&self.output, repaired.inputs.ticks());
        if repaired.kept_start_ticks == repaired.inputs.ticks() {
            output.save_unchanged(repaired.inputs, &environment.data)?;
        } else {
            output.save(repaired.inputs)?;
        }
        print(format_args!("Repaired {result}\n{kept}"))?;
        Ok(Exit::Yes)
    }
}

/// Says how much of a repaired run is the old one's, and how much is new.
fn describe_kept<A: Action>(repaired: &Repaired<A>, old_ticks: u32) -> String {
    let start = repaired.kept_start_ticks;
    let end = repaired.kept_end_ticks;
    let new = repaired.inputs.ticks() - start - end;
    let old = count(old_ticks, "tick");
    if end > 0 {
        format!(
            "Kept the first {start} and the last {end} of {old}, and found {new} new between them"
        )
    } else if new > 0 {
        format!("Kept the first {start} of {old}, and found {new} new")
    } else {
        format!(
            "The old run still finishes: kept all {}",
            count(start, "tick")
        )
    }
}
