use std::path::PathBuf;

use super::searching::{Effort, Output, replay_path};
use super::shell::print;
use super::{Exit, Shell};
use crate::app::{print_error, say};
use crate::replay::{Against, Inputs, Opened};
use crate::search::Condition;
use crate::sim::{Action, Simulation};
use crate::wording::{count, printable};
use crate::{Error, Result};

#[derive(clap::Args)]
pub(super) struct Shrink {
    /// A replay of either form
    replay: PathBuf,
    /// What the run has to come to: finish, violation, or a counter, as in death or coins=12
    #[arg(long, value_name = "CONDITION")]
    keep: String,
    /// The replay to write. It is linked if the old one was
    #[arg(short, long, value_name = "OUT", value_parser = replay_path)]
    output: PathBuf,
    #[command(flatten)]
    effort: Effort,
}

impl Shrink {
    pub fn run<S: Simulation>(self, shell: &Shell) -> Result<Exit> {
        let condition = Condition::parse::<S>(&self.keep)?;
        let opened = Opened::<S>::open(&self.replay)?;
        opened
            .cut
            .iter()
            .for_each(|cut| print_error("warning", cut));
        let setup = opened.setup(&shell.data, &Against::ItsOwn)?;
        let (header, old) = (&opened.replay.header, opened.replay.inputs());
        let Some(shrunk) = self
            .effort
            .spend("Shrinking", |search| search.shrink(&setup, old, condition))?
        else {
            let error = Error::new(format_args!(
                "the run never comes to `{}`, so there is nothing to keep",
                self.keep
            ));
            return Err(error.in_file(self.replay.display()));
        };

        let level = opened.level_or_its_name(&shell.data).name_in(&self.output);
        let mut output =
            Output::new(self.output.clone(), level, setup).linked_if(header.pinned.is_none());
        output.header.marks.extend(&header.marks);
        let sizes = format!("{} → {}", size(old), size(&shrunk.inputs));
        match &shrunk.violation {
            Some(violation) => output.save_unplayed(shrunk.inputs, &violation.message)?,
            None => drop(output.save(shrunk.inputs)?),
        }
        print(printable(&format!(
            "Shrank {}: {sizes}",
            self.output.display()
        )))?;
        shrunk
            .violation
            .iter()
            .try_for_each(|violation| print(printable(&violation.message)).map(drop))?;
        if !shrunk.is_minimal {
            say("  note: it was stopped early, so more might be cut");
        }
        Ok(Exit::Yes)
    }
}

fn size<A: Action>(inputs: &Inputs<A>) -> String {
    format!(
        "{} in {}",
        count(inputs.ticks(), "tick"),
        count(inputs.holds().count(), "hold")
    )
}
