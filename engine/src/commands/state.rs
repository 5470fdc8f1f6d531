//! The commands `state` and `trace`, which print the states of a replay.

use std::path::PathBuf;

use super::environment::print;
use super::{Environment, Exit};
use crate::replay::{PlayOn, ReplayFile, VerifyOptions};
use crate::sim::Simulation;
use crate::stop::Stop;
use crate::{Error, Result};

#[derive(clap::Args)]
pub(super) struct State {
    /// A replay of either form
    replay: PathBuf,
    /// Which tick, where 0 is before any input [default: the last]
    #[arg(long, value_name = "N")]
    tick: Option<u32>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

impl State {
    pub fn run<S: Simulation>(self, environment: &Environment) -> Result<Exit> {
        let opened = ReplayFile::<S>::open(&self.replay)?;
        let mut state_at_tick = None;
        let (verdict, run, _) = opened.verify_as_recorded(&environment.data, |batch| {
            if Some(batch.tick()) == self.tick {
                state_at_tick = Some(batch.run().state().clone());
            }
        })?;
        let exit = Exit::warn(&verdict);
        if let Some(tick) = self.tick
            && state_at_tick.is_none()
        {
            let last_tick = run.state().tick();
            let message = format!("there is no tick {tick}: the run ends at tick {last_tick}");
            let error = Error::new(message).in_file(self.replay.display());
            return Err(error.unusable());
        }
        let state = state_at_tick.as_ref().unwrap_or(run.state());
        if self.json {
            print(state.describe().to_json())?;
        } else {
            print(format!("{state:?}").trim_end())?;
        }
        Ok(exit)
    }
}

#[derive(clap::Args)]
pub(super) struct Trace {
    /// A replay of either form
    replay: PathBuf,
}

impl Trace {
    pub fn run<S: Simulation>(self, environment: &Environment) -> Result<Exit> {
        let opened = ReplayFile::<S>::open(&self.replay)?;
        let setup = opened.setup(&environment.data, &PlayOn::Recorded)?;
        let stop = Stop::default();
        let options = VerifyOptions {
            stop: Some(&stop),
            ..VerifyOptions::new(&environment.data)
        };
        // Printing ends at the first error, or once the pipe is closed, and playing soon after.
        let mut is_pipe_open = Ok(true);
        let (verdict, _) = opened.verify(&setup, &options, |batch| {
            if is_pipe_open == Ok(true) {
                is_pipe_open = print(batch.run().state().describe().to_json());
            } else {
                stop.ask();
            }
        });
        is_pipe_open?;
        if stop.is_overdue() && !verdict.is_truncated {
            return Ok(Exit::Yes);
        }
        Ok(Exit::warn(&verdict))
    }
}
