//! The command `diff`, which finds where two runs first differ.

use std::path::PathBuf;

use super::environment::print;
use super::{Environment, Exit};
use crate::Result;
use crate::replay::{Timeline, diff_timelines};
use crate::sim::Simulation;

/// The output is capped, since two levels that have nothing in common differ in every field.
const MAX_LINES: usize = 20;

#[derive(clap::Args)]
pub(super) struct Diff {
    /// A replay of either form, or what `trace` printed
    a: PathBuf,
    /// Another
    b: PathBuf,
}

impl Diff {
    pub fn run<S: Simulation>(self, environment: &Environment) -> Result<Exit> {
        let (timeline_a, verdict_a) = Timeline::<S>::open(&self.a, &environment.data)?;
        let (timeline_b, verdict_b) = Timeline::<S>::open(&self.b, &environment.data)?;
        let mut exit = Exit::Yes;
        // A trace has no verdict.
        for verdict in [verdict_a, verdict_b].iter().flatten() {
            exit = exit.max(Exit::warn(verdict));
        }

        let mut lines = diff_timelines(timeline_a, timeline_b)?;
        if lines.is_empty() {
            print("The two runs are the same on every tick.")?;
            return Ok(exit);
        }
        if lines.len() > MAX_LINES {
            // The note and the last line take the last two places.
            let left_out = MAX_LINES - 2..lines.len() - 1;
            let note = format!("… and {} more", left_out.len());
            lines.splice(left_out, [note]);
        }
        print(lines.join("\n"))?;
        Ok(Exit::No)
    }
}
