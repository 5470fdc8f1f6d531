//! The command `shrink`, which cuts a run down to the inputs that matter.

use std::path::PathBuf;

use super::environment::{print_escaped, print_note, warn_if_truncated};
use super::output::Output;
use super::searching::{SearchFlags, parse_replay_path};
use super::{Environment, Exit};
use crate::files::Kind;
use crate::replay::{Inputs, PlayOn, ReplayFile};
use crate::search::Condition;
use crate::sim::{Action, Simulation};
use crate::wording::count;
use crate::{Error, Result};

#[derive(clap::Args)]
pub(super) struct Shrink {
    /// A replay of either form
    replay: PathBuf,
    /// What the run has to come to: finish, loss, violation, or a counter, as in death or coins=12
    #[arg(long, value_name = "CONDITION")]
    keep: String,
    /// The replay to write. It is linked if the old one was
    #[arg(short, long, value_name = "OUT", value_parser = parse_replay_path)]
    output: PathBuf,
    #[command(flatten)]
    flags: SearchFlags,
}

impl Shrink {
    pub fn run<S: Simulation>(self, environment: &Environment) -> Result<Exit> {
        let condition = Condition::<S>::parse(&self.keep)?;
        Kind::Replay.check_output(&self.output)?;
        let job = self.flags.start(Exit::No)?;
        let opened = ReplayFile::<S>::open(&self.replay)?;
        warn_if_truncated(&opened);
        let setup = opened.setup(&environment.data, &PlayOn::Recorded)?;
        let header = &opened.replay.header;
        let old = opened.replay.inputs();

        let shrunk = job.run("Shrinking", |search| {
            search.shrink_to(&setup, old, condition)
        });
        let Some(shrunk) = shrunk else {
            let keep = &self.keep;
            let error = Error::new(if job.stop.is_overdue() {
                format!("stopped before the run came to `{keep}`")
            } else {
                format!("the run never comes to `{keep}`, so there is nothing to keep")
            });
            return Err(error.in_file(self.replay.display()));
        };

        let level_ref = opened.level_or_bundled_id(&environment.data);
        let is_linked = header.pinned.is_none();
        let mut output = Output::new(&self.output, &level_ref, setup, &job.stop)
            .linked_if(is_linked)
            .made_from(&opened);
        output.header.marks.extend(&header.marks);
        let sizes = format!("{} → {}", describe_size(old), describe_size(&shrunk.inputs));
        if let Some(violation) = &shrunk.violation {
            output.save_unplayed(shrunk.inputs, &violation.message)?;
        } else if shrunk.inputs == *old {
            output.save_unchanged(shrunk.inputs, &environment.data)?;
        } else {
            output.save(shrunk.inputs)?;
        }

        print_escaped(&format!("Shrank {}: {sizes}", self.output.display()))?;
        if let Some(violation) = &shrunk.violation {
            print_escaped(&violation.message)?;
        }
        if !shrunk.is_minimal {
            print_note("it was stopped early, so more might be cut");
        }
        Ok(Exit::Yes)
    }
}

fn describe_size<A: Action>(inputs: &Inputs<A>) -> String {
    let ticks = count(inputs.ticks(), "tick");
    let holds = count(inputs.holds().count(), "hold");
    format!("{ticks} in {holds}")
}
