//! The command `verify`, which plays replays through and checks them.

use std::path::PathBuf;

use super::batch::{BatchItem, find_replays};
use super::environment::print;
use super::queue::work_through;
use super::{Environment, Exit, junit};
use crate::Result;
use crate::app::{print_error, print_message};
use crate::files::{Kind, write_atomically};
use crate::replay::{PlayOn, Status, Verdict, VerifyOptions, verify_with};
use crate::sim::{Simulation, clock};
use crate::wording::{count, printable};

#[derive(clap::Args)]
pub(super) struct Verify {
    /// Replays of either form, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print a line of JSON for each file
    #[arg(long)]
    json: bool,
    /// On every tick, also copy, save, restore and roll back, demand equal states, and check the
    /// game's invariants
    #[arg(long)]
    paranoid: bool,
    /// Try the inputs on today's level, tuning and rules, ignoring checksums
    #[arg(long)]
    current: bool,
    /// Try the inputs on another level, ignoring checksums
    #[arg(long)]
    level: Option<PathBuf>,
    /// Also write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

impl Verify {
    pub fn run<S: Simulation>(self, environment: &Environment) -> Result<Exit> {
        if let Some(path) = &self.junit {
            Kind::JUnit.check_output(path)?;
        }
        let against = match &self.level {
            Some(level) => PlayOn::Level(environment.find_level(level)?),
            None if self.current => PlayOn::Current,
            None => PlayOn::Recorded,
        };
        let options = VerifyOptions {
            against,
            paranoid: self.paranoid,
            ..VerifyOptions::new(&environment.data)
        };
        let verify = |item: &BatchItem| match &item.error {
            Some(error) => Verdict::refused(&item.path, error.clone()),
            None => verify_with::<S>(&item.path, &options),
        };
        let verdicts = work_through(&find_replays(&self.paths), verify, |_, verdict| {
            print_verdict(verdict, self.json)?;
            if let Some(error) = verdict.error() {
                print_error("error", error);
            }
            Ok(())
        })?;
        self.sum_up(S::NAME, &verdicts)
    }

    fn sum_up(&self, game_name: &str, verdicts: &[Verdict]) -> Result<Exit> {
        let mut exit = Exit::Yes;
        let mut passed = 0;
        for verdict in verdicts {
            if verdict.status() == Status::Ok {
                passed += 1;
            }
            exit = exit.max(Exit::of_verdict(verdict));
        }
        if verdicts.len() > 1 && !self.json {
            let total = count(verdicts.len(), "replay");
            print_message(format_args!("{passed} of {total} verified"));
        }
        if let Some(path) = &self.junit {
            write_atomically(path, junit::report(game_name, verdicts).as_bytes())?;
        }
        Ok(exit)
    }
}

pub(super) fn print_verdict(verdict: &Verdict, as_json: bool) -> Result<bool> {
    if as_json {
        print(verdict.to_json())
    } else {
        print(summary(verdict))
    }
}

/// A verdict on one line, for a person to read.
pub(super) fn summary(verdict: &Verdict) -> String {
    let heading = format!("{:9} {}", verdict.status().name(), verdict.file.display());
    let Some(run) = &verdict.played else {
        return printable(&heading);
    };
    let stock_note = if run.stock { "" } else { " (not stock)" };
    let ticks = count(run.ticks, "tick");
    let mut parts = vec![
        format!("level {}{stock_note}", run.level),
        format!("{} in {} ({ticks})", run.outcome, clock(run.ticks)),
    ];
    parts.extend(run.details());
    for mark in &run.marks {
        parts.push(format!("marked {}", mark.name()));
    }
    parts.push(count(run.checks, "checksum"));
    parts.push(format!("hash {}", run.hash));

    let mut line = format!("{heading}: {}", parts.join(", "));
    if !run.changes.is_empty() {
        line += &format!("; changed: {}", run.changes.join(", "));
    }
    printable(&line)
}
