//! Stamping a replay: fresh checksums, and a summary of how the run came out.

use std::fmt::Write;

use super::Replay;
use super::checks::{Check, Density};
use crate::Result;
use crate::sim::{MAX_COUNTERS, Run, Setup, Simulation, State};
use crate::stop::Stop;
use crate::text::{Entry, Node};
use crate::value::Name;

const INPUT_SUM: &str = "input_sum";
const RUNNER_ID: &str = "runner_id";

/// How the run came out when its checksums were made.
///
/// A stamp shows what an edit changed. A file can claim anything, so it is never reported as fact.
#[derive(Clone, Default, PartialEq)]
#[doc(hidden)]
pub struct Stamp {
    pub finished: bool,
    /// The names and values of `ticks` and the game's counters.
    figures: Vec<(Name, u32)>,
    /// In a player's recording, a checksum of the inputs.
    pub(super) input_sum: Option<u32>,
    /// In a player's recording, a number that tells their runs from other players'.
    pub(super) runner_id: Option<u32>,
}

impl Stamp {
    pub fn of<S: Simulation>(end: &State<S>) -> Self {
        let mut figures = vec![(Name::new("ticks"), end.tick())];
        for (name, count) in end.counts() {
            figures.push((Name::new(name), count));
        }
        Self {
            finished: end.finished(),
            figures,
            input_sum: None,
            runner_id: None,
        }
    }

    pub fn read(node: Node) -> Result<Self> {
        let mut stamp = Self::default();
        for Entry { key, value } in node.entries()? {
            if value.is_null() {
                continue;
            }
            match key.text()?.to_lowercase().as_str() {
                "finished" => stamp.finished = value.parse()?,
                INPUT_SUM => stamp.input_sum = Some(value.parse()?),
                RUNNER_ID => stamp.runner_id = Some(value.parse()?),
                name => stamp.read_figure(name, key, value)?,
            }
        }
        Ok(stamp)
    }

    fn read_figure(&mut self, name: &str, key: Node, value: Node) -> Result<()> {
        if self.figures.len() > MAX_COUNTERS {
            return Err(key.error("there are too many figures"));
        }
        if !name.starts_with(char::is_alphabetic) || name.contains(['-', '.']) {
            return Err(key.expected("a counter's name"));
        }
        let name: Name = name.parse().map_err(|error| key.locate(error))?;
        self.figures.push((name, value.parse()?));
        Ok(())
    }

    /// Forgets the result if only so many ticks of it are left, or a cut would look like an edit.
    pub(super) fn cut_to(&mut self, ticks_left: u32) {
        let mut figures = self.figures.iter();
        if figures.any(|&(name, ticks)| name == Name::new("ticks") && ticks > ticks_left) {
            *self = Self {
                runner_id: self.runner_id,
                ..Self::default()
            };
        }
    }

    pub fn to_text(&self) -> String {
        let mut text = format!("(finished: {}", self.finished);
        for (name, value) in &self.figures {
            let _ = write!(text, ", {name}: {value}");
        }
        if let Some(sum) = self.input_sum {
            let _ = write!(text, ", {INPUT_SUM}: {sum:#010x}");
        }
        if let Some(id) = self.runner_id {
            let _ = write!(text, ", {RUNNER_ID}: {id:#010x}");
        }
        text + ")"
    }

    /// Describes each difference from this stamp to `new`, as in `ticks 900 → 912`.
    pub fn changes_to(&self, new: &Self) -> Vec<String> {
        let mut changes = Vec::new();
        if !self.finished && new.finished {
            changes.push("unfinished → finished".to_owned());
        } else if self.finished && !new.finished {
            changes.push("finished → unfinished".to_owned());
        }
        for (name, new_value) in &new.figures {
            let changed = self
                .figures
                .iter()
                .find(|(old_name, old_value)| old_name == name && old_value != new_value);
            if let Some((_, old_value)) = changed {
                changes.push(format!("{name} {old_value} → {new_value}"));
            }
        }
        changes
    }
}

impl<S: Simulation> Replay<S> {
    /// Replaces the checksums and the stamp with fresh ones, and returns the run at its end.
    pub(crate) fn stamp(&mut self, setup: &Setup<S>, density: Density) -> Run<S> {
        let run = self.rebuild_checks(setup, density, None);
        self.stamp_end(run.state());
        run
    }

    /// Stamps a replay whose inputs have changed, and drops the expectations that they miss.
    ///
    /// Returns a warning if any was dropped, or if `stop` left no time to make checksums.
    pub(crate) fn restamp(&mut self, setup: &Setup<S>, stop: &Stop) -> Option<String> {
        let run = self.rebuild_checks(setup, Density::EverySecond, Some(stop));
        let end = run.state();
        if !end.is_over() && end.tick() < self.inputs.ticks() {
            self.strip_checks();
            let warning = "there was no time to make checksums; `bless` adds them";
            return Some(warning.to_owned());
        }
        self.stamp_end(end);
        let missed = self.header.expect.missed(end);
        self.header.expect.retain_met(end);
        missed.map(|missed| format!("what no longer holds is left out of `expect`: {missed}"))
    }

    /// Sets the stamp from the run's last state, and adds that state's checksum if it is missing.
    pub(crate) fn stamp_end(&mut self, end: &State<S>) {
        let last_checked_tick = self.checks.last().map_or(0, |check| check.tick);
        if last_checked_tick < end.tick() {
            self.checks.push(Check::of(end));
        }
        self.header.stamped = Some(Stamp {
            input_sum: self.recorded_input_sum(),
            runner_id: self.header.runner_id(),
            ..Stamp::of(end)
        });
    }

    /// Removes the checksums. Only a recording keeps its stamp, by which a later edit shows.
    pub(crate) fn strip_checks(&mut self) {
        self.checks = Vec::new();
        if self.header.recorded.is_none() {
            self.header.stamped = None;
        }
    }
}
