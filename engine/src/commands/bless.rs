use std::path::PathBuf;

use super::shell::{in_parallel, print, replay_files};
use super::{Exit, Shell};
use crate::Result;
use crate::replay::bless;
use crate::sim::Simulation;
use crate::wording::printable;

#[derive(clap::Args)]
pub(super) struct Bless {
    /// Replays of either form, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also move to today's level, tuning and rules
    #[arg(long)]
    current: bool,
    /// Bless a run even if it no longer finishes
    #[arg(long)]
    force: bool,
}

impl Bless {
    pub fn run<S: Simulation>(self, shell: &Shell) -> Result<Exit> {
        let files = replay_files(&self.paths);
        let results = in_parallel(&files, |(path, refusal)| {
            refusal.clone().map_or_else(
                || bless::<S>(path, &shell.data, self.current, self.force),
                Err,
            )
        });
        let mut exit = Exit::Yes;
        for ((path, _), result) in files.iter().zip(results) {
            match result {
                Ok(changes) if changes.is_empty() => {
                    print(printable(&format!("unchanged {}", path.display())))?;
                }
                Ok(changes) => {
                    let changes = changes.join(", ");
                    print(printable(&format!(
                        "blessed   {}: {changes}",
                        path.display()
                    )))?;
                }
                Err(error) => exit = exit.max(Exit::report(&error)),
            }
        }
        Ok(exit)
    }
}
