//! The command `bless`, which writes fresh checksums into replays.

use std::path::PathBuf;

use super::batch::{find_replays, in_parallel};
use super::environment::print_escaped;
use super::{Environment, Exit};
use crate::Result;
use crate::replay::bless;
use crate::sim::Simulation;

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
    pub fn run<S: Simulation>(self, environment: &Environment) -> Result<Exit> {
        let items = find_replays(&self.paths);
        let results = in_parallel(&items, |item| match &item.error {
            Some(error) => Err(error.clone()),
            None => bless::<S>(&item.path, &environment.data, self.current, self.force),
        });
        let mut exit = Exit::Yes;
        for (item, result) in items.iter().zip(results) {
            let path = item.path.display();
            match result {
                Ok(changes) if changes.is_empty() => {
                    print_escaped(&format!("unchanged {path}"))?;
                }
                Ok(changes) => {
                    print_escaped(&format!("blessed   {path}: {}", changes.join(", ")))?;
                }
                Err(error) => exit = exit.max(Exit::report(&error)),
            }
        }
        Ok(exit)
    }
}
