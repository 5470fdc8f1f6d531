use std::path::{Path, PathBuf};

use super::searching::{Effort, Output, describe, replay_path};
use super::shell::print;
use super::{Exit, Shell};
use crate::Result;
use crate::app::print_error;
use crate::replay::{Against, LevelRef, Opened};
use crate::search::Repaired;
use crate::sim::Simulation;
use crate::wording::count;

#[derive(clap::Args)]
pub(super) struct Repair {
    /// A replay of either form
    replay: PathBuf,
    /// Make it finish this level [default: today's version of its own]
    #[arg(long)]
    level: Option<PathBuf>,
    /// The replay to write. It is linked if the old one was
    #[arg(short, long, value_name = "OUT", value_parser = replay_path)]
    output: PathBuf,
    #[command(flatten)]
    effort: Effort,
}

impl Repair {
    pub fn run<S: Simulation>(self, shell: &Shell) -> Result<Exit> {
        let opened = Opened::<S>::open(&self.replay)?;
        opened
            .cut
            .iter()
            .for_each(|cut| print_error("warning", cut));
        let other = self
            .level
            .map(|level| LevelRef::find(level, Path::new(""), &shell.data))
            .transpose()?;
        let setup = opened.setup(
            &shell.data,
            &other.clone().map_or(Against::Current, Against::Level),
        )?;
        let (header, old) = (&opened.replay.header, opened.replay.inputs());
        // A linked replay's own level is the one that has changed, unless the run is being moved to another.
        let origin = opened.setup(&shell.data, &Against::ItsOwn).ok();
        let origin = origin.filter(|_| header.pinned.is_some() || other.is_some());

        let found = self.effort.bounded().spend("Repairing", |search| {
            search.repair(&setup, old, origin.as_ref())
        })?;
        let level = other.map_or_else(|| opened.level(&shell.data), Ok)?;
        let mut output =
            Output::of_level(self.output.clone(), &level, setup).linked_if(header.pinned.is_none());
        output.header.inherit(header);
        let Repaired {
            inputs,
            kept: (start, ending),
        } = match found {
            Ok(repaired) => repaired,
            Err(unsolved) => return output.give_up(unsolved),
        };
        let new = inputs.ticks() - start - ending;
        let kept = match (new, ending) {
            (0, 0) => format!(
                "The old run still finishes: kept all {}",
                count(start, "tick")
            ),
            (_, 0) => format!(
                "Kept the first {start} of {}, and found {new} new",
                count(old.ticks(), "tick")
            ),
            _ => format!(
                "Kept the first {start} and the last {ending} of {}, and found {new} new between them",
                count(old.ticks(), "tick")
            ),
        };
        print(format_args!(
            "Repaired {}\n{kept}",
            describe(&self.output, &output.save(inputs)?)
        ))?;
        Ok(Exit::Yes)
    }
}
