//! The commands that print states.

use std::path::PathBuf;

use serde_json::json;

use super::shell::print;
use super::{Exit, Shell};
use crate::replay::Opened;
use crate::sim::Simulation;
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
    pub fn run<S: Simulation>(self, shell: &Shell) -> Result<Exit> {
        let opened = Opened::<S>::open(&self.replay)?;
        let mut wanted = None;
        let (verdict, run, _) = opened.judge_as_it_is(&shell.data, |run| {
            if Some(run.state().tick()) == self.tick {
                wanted = Some(run.state().clone());
            }
        })?;
        let exit = Exit::warn(&verdict);
        if let (Some(tick), None) = (self.tick, &wanted) {
            let error = Error::new(format_args!(
                "there is no tick {tick}: the run ends at tick {}",
                run.state().tick()
            ));
            return Err(error.in_file(self.replay.display()).unusable());
        }
        let state = wanted.as_ref().unwrap_or(run.state());
        print(if self.json {
            json!(state.describe()).to_string()
        } else {
            format!("{state:?}").trim_end().to_owned()
        })?;
        Ok(exit)
    }
}

#[derive(clap::Args)]
pub(super) struct Trace {
    /// A replay of either form
    replay: PathBuf,
}

impl Trace {
    pub fn run<S: Simulation>(self, shell: &Shell) -> Result<Exit> {
        let opened = Opened::<S>::open(&self.replay)?;
        let mut is_read = Ok(true);
        let (verdict, ..) = opened.judge_as_it_is(&shell.data, |run| {
            if is_read == Ok(true) {
                is_read = print(json!(run.state().describe()));
            }
        })?;
        is_read.map(|_| Exit::warn(&verdict))
    }
}
