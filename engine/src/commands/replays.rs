//! The command `replays`, which lists the user's recordings.

use super::batch::in_parallel;
use super::verify::print_verdict;
use super::{Environment, Exit};
use crate::Result;
use crate::app::print_message;
use crate::replay::{Verdict, VerifyOptions, best_runs, list_recordings, verify_with};
use crate::sim::Simulation;
use crate::wording::printable;

#[derive(clap::Args)]
pub(super) struct Replays {
    /// Only the recordings of this level
    #[arg(long, value_name = "ID")]
    level: Option<String>,
    /// Only the records: the fastest unassisted run of each stock level and set of upgrades
    #[arg(long)]
    best: bool,
    /// Print a line of JSON for each file, as `verify` does
    #[arg(long)]
    json: bool,
}

impl Replays {
    pub fn run<S: Simulation>(self, environment: &Environment) -> Result<Exit> {
        let home = environment.home()?;
        let checking = VerifyOptions::new(&environment.data);
        let paths = list_recordings(&home);
        let verdicts = in_parallel(&paths, |path| verify_with::<S>(path, &checking));

        let mut listed: Vec<&Verdict> = verdicts.iter().collect();
        if self.best {
            listed = best_runs(&verdicts);
            listed.retain(|verdict| verdict.is_ranked());
        }
        if let Some(level) = &self.level {
            listed.retain(|verdict| {
                verdict
                    .played
                    .as_ref()
                    .is_some_and(|run| run.level == *level)
            });
        }

        for verdict in &listed {
            print_verdict(verdict, self.json)?;
        }
        if listed.is_empty() {
            let message = format!("There are none in {}", home.replays().display());
            print_message(printable(&message));
        }
        Ok(Exit::Yes)
    }
}
