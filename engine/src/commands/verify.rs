use std::path::{Path, PathBuf};

use super::shell::{in_parallel, print, replay_files, report_path};
use super::{Exit, Shell, junit};
use crate::app::{print_error, say};
use crate::files::write_atomically;
use crate::replay::{Against, Checking, LevelRef, Status, Verdict, verify_with};
use crate::sim::{Simulation, clock};
use crate::wording::{count, printable};
use crate::{Error, Result};

#[derive(clap::Args)]
pub(super) struct Verify {
    /// Replays of either form, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print a line of JSON for each file
    #[arg(long)]
    json: bool,
    /// On every tick, also copy, save, restore and roll back, demand equal states, and check the game's invariants
    #[arg(long)]
    paranoid: bool,
    /// Try the inputs on today's level, tuning and rules, ignoring checksums
    #[arg(long)]
    current: bool,
    /// Try the inputs on another level, ignoring checksums
    #[arg(long)]
    level: Option<PathBuf>,
    /// Also write a JUnit XML report
    #[arg(long, value_name = "FILE", value_parser = report_path)]
    junit: Option<PathBuf>,
}

impl Verify {
    pub fn run<S: Simulation>(self, shell: &Shell) -> Result<Exit> {
        let against = match self.level {
            Some(level) => Against::Level(LevelRef::find(level, Path::new(""), &shell.data)?),
            None if self.current => Against::Current,
            None => Against::ItsOwn,
        };
        let checking = Checking {
            against,
            paranoid: self.paranoid,
            ..Checking::printable(&shell.data)
        };
        let verdicts = in_parallel(
            &replay_files(&self.paths),
            |(path, refusal): &(PathBuf, Option<Error>)| {
                refusal.clone().map_or_else(
                    || verify_with::<S>(path, &checking),
                    |error| Verdict::refused(path, error),
                )
            },
        );
        for verdict in &verdicts {
            print(if self.json {
                verdict.to_json()
            } else {
                summary(verdict)
            })?;
            verdict
                .error()
                .into_iter()
                .for_each(|error| print_error("error", error));
        }
        if verdicts.len() > 1 && !self.json {
            let passed = verdicts
                .iter()
                .filter(|verdict| verdict.status() == Status::Ok)
                .count();
            say(format_args!(
                "{passed} of {} verified",
                count(verdicts.len(), "replay")
            ));
        }
        if let Some(path) = self.junit {
            write_atomically(&path, junit::report(S::NAME, &verdicts).as_bytes())?;
        }
        Ok(verdicts.iter().map(Exit::of).max().unwrap_or(Exit::Yes))
    }
}

/// One line for a person.
pub(super) fn summary(verdict: &Verdict) -> String {
    let start = format!("{:9} {}", verdict.status().name(), verdict.file.display());
    let Some(run) = &verdict.played else {
        return printable(&start);
    };
    let mut parts = vec![
        format!(
            "level {}{}",
            run.level,
            if run.stock { "" } else { " (not stock)" }
        ),
        format!(
            "{} in {} ({})",
            run.outcome,
            clock(run.ticks),
            count(run.ticks, "tick")
        ),
    ];
    parts.extend(run.particulars());
    parts.extend(
        run.marks
            .iter()
            .map(|mark| format!("marked {}", mark.name())),
    );
    parts.extend([count(run.checks, "checksum"), format!("hash {}", run.hash)]);
    let changes = if run.changes.is_empty() {
        String::new()
    } else {
        format!("; changed: {}", run.changes.join(", "))
    };
    printable(&format!("{start}: {}{changes}", parts.join(", ")))
}
