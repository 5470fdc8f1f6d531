use super::shell::{in_parallel, print};
use super::{Exit, Shell, verify};
use crate::Result;
use crate::app::say;
use crate::replay::{Checking, Verdict, best_runs, list_recordings, verify_with};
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
    pub fn run<S: Simulation>(self, shell: &Shell) -> Result<Exit> {
        let (home, checking) = (shell.home()?, Checking::printable(&shell.data));
        let verdicts = in_parallel(&list_recordings(&home), |path| {
            verify_with::<S>(path, &checking)
        });
        let mut listed: Vec<&Verdict> = if self.best {
            best_runs(&verdicts)
        } else {
            verdicts.iter().collect()
        };
        listed.retain(|verdict| {
            let run = verdict.played.as_ref();
            (verdict.is_ranked() || !self.best)
                && (self.level.is_none() || run.map(|run| &run.level) == self.level.as_ref())
        });
        for verdict in &listed {
            print(if self.json {
                verdict.to_json()
            } else {
                verify::summary(verdict)
            })?;
        }
        if listed.is_empty() {
            say(printable(&format!(
                "There are none in {}",
                home.replays().display()
            )));
        }
        Ok(Exit::Yes)
    }
}
