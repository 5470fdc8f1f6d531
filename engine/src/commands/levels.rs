use serde_json::json;

use super::shell::print;
use super::{Exit, Shell};
use crate::Result;
use crate::replay::{LevelRef, level_ids};
use crate::sim::Simulation;
use crate::wording::printable;

#[derive(clap::Args)]
pub(super) struct Levels {
    /// Print a line of JSON for each level, with `id` and `name`
    #[arg(long)]
    json: bool,
}

impl Levels {
    pub fn run<S: Simulation>(self, shell: &Shell) -> Result<Exit> {
        let mut exit = Exit::Yes;
        for id in level_ids(&shell.data) {
            match LevelRef::Bundled(id.clone()).load::<S>(&shell.data) {
                Ok(level) => {
                    let name = S::level_name(&level).unwrap_or(&id);
                    print(if self.json {
                        json!({"id": id, "name": name}).to_string()
                    } else {
                        printable(&format!("{id:8} {name}"))
                    })?;
                }
                Err(error) => exit = Exit::report(&error.unusable()),
            }
        }
        Ok(exit)
    }
}
