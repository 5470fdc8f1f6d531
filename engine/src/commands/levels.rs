//! The command `levels`, which lists the bundled levels.

use serde_json::json;

use super::environment::{print, print_escaped};
use super::{Environment, Exit};
use crate::Result;
use crate::replay::{LevelRef, level_ids};
use crate::sim::Simulation;

#[derive(clap::Args)]
pub(super) struct Levels {
    /// Print a line of JSON for each level, with `id` and `name`
    #[arg(long)]
    json: bool,
}

impl Levels {
    pub fn run<S: Simulation>(self, environment: &Environment) -> Result<Exit> {
        let mut exit = Exit::Yes;
        for id in level_ids(&environment.data) {
            let level = match LevelRef::Bundled(id.clone()).load::<S>(&environment.data) {
                Ok(level) => level,
                Err(error) => {
                    exit = Exit::report(&error.unusable());
                    continue;
                }
            };
            let name = S::level_name(&level).unwrap_or(&id);
            if self.json {
                print(json!({"id": id, "name": name}))?;
            } else {
                print_escaped(&format!("{id:8} {name}"))?;
            }
        }
        Ok(exit)
    }
}
