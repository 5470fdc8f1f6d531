use std::path::PathBuf;

use super::shell::print;
use super::{Exit, Shell};
use crate::Result;
use crate::replay::{Timeline, diff};
use crate::sim::Simulation;

/// Two levels that have nothing in common differ in every field.
const MAX_LINES: usize = 20;

#[derive(clap::Args)]
pub(super) struct Diff {
    /// A replay of either form, or what `trace` printed
    a: PathBuf,
    /// Another
    b: PathBuf,
}

impl Diff {
    pub fn run<S: Simulation>(self, shell: &Shell) -> Result<Exit> {
        let ((one, first), (other, second)) = (
            Timeline::<S>::open(&self.a, &shell.data)?,
            Timeline::open(&self.b, &shell.data)?,
        );
        let exit = first
            .iter()
            .chain(&second)
            .map(Exit::warn)
            .max()
            .unwrap_or(Exit::Yes);
        let mut lines = diff(one, other)?;
        if lines.is_empty() {
            print("The two runs are the same on every tick.")?;
            return Ok(exit);
        }
        if lines.len() > MAX_LINES {
            let left_out = lines.len() - MAX_LINES + 1;
            lines.splice(
                MAX_LINES - 2..lines.len() - 1,
                [format!("… and {left_out} more")],
            );
        }
        print(lines.join("\n"))?;
        Ok(Exit::No)
    }
}
