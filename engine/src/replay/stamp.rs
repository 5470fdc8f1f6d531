//! Stamping a replay: fresh checksums, and a note of how the run came out.

use super::Replay;
use super::checks::{Check, Density};
use crate::Result;
use crate::sim::{MAX_COUNTERS, Run, Setup, Simulation, State};
use crate::text::{Entry, Node};
use crate::value::Name;

/// How the run came out when its checksums were made. It tells what an edit changed, and is never reported as fact.
#[derive(Clone, PartialEq)]
#[doc(hidden)]
pub struct Stamp {
    pub finished: bool,
    /// `ticks`, and the game's counters.
    figures: Vec<(Name, u32)>,
}

impl Stamp {
    pub fn of<S: Simulation>(end: &State<S>) -> Self {
        let counts = S::COUNTERS
            .iter()
            .map(|(name, count)| (Name::new(name), count(end)));
        Self {
            finished: end.finished(),
            figures: [(Name::new("ticks"), end.tick())]
                .into_iter()
                .chain(counts)
                .collect(),
        }
    }

    pub fn read(node: Node) -> Result<Self> {
        let mut stamp = Self {
            finished: false,
            figures: Vec::new(),
        };
        for Entry { key, value } in node.entries()? {
            match key.text()?.to_lowercase().as_str() {
                "finished" => stamp.finished = value.parse()?,
                _ if stamp.figures.len() > MAX_COUNTERS => {
                    return Err(key.error("there are too many figures"));
                }
                name if name.starts_with(char::is_alphabetic) && !name.contains(['-', '.']) => {
                    stamp.figures.push((
                        name.parse().map_err(|error| key.locate(error))?,
                        value.parse()?,
                    ));
                }
                _ => return Err(key.expected("a counter's name")),
            }
        }
        Ok(stamp)
    }

    pub fn to_text(&self) -> String {
        let figures: String = self
            .figures
            .iter()
            .map(|(name, value)| format!(", {name}: {value}"))
            .collect();
        format!("(finished: {}{figures})", self.finished)
    }

    /// `ticks 900 → 912`, and so on.
    pub fn changes_to(&self, new: &Self) -> Vec<String> {
        let outcome = if new.finished {
            "unfinished → finished"
        } else {
            "finished → unfinished"
        };
        let figures = new.figures.iter().filter_map(|(name, now)| {
            let (_, before) = self
                .figures
                .iter()
                .find(|(other, before)| other == name && before != now)?;
            Some(format!("{name} {before} → {now}"))
        });
        (self.finished != new.finished)
            .then(|| outcome.to_owned())
            .into_iter()
            .chain(figures)
            .collect()
    }
}

impl<S: Simulation> Replay<S> {
    /// Replaces the checksums with fresh ones, and returns the run at its end.
    pub(crate) fn stamp(&mut self, setup: &Setup<S>, density: Density) -> Run<S> {
        let run = self.check_along(setup, density);
        self.stamp_end(run.state());
        run
    }

    /// Stamps new inputs, and drops the expectations that they miss. Returns the last state, and a note of those.
    pub(crate) fn stamp_anew(&mut self, setup: &Setup<S>) -> (State<S>, Option<String>) {
        let end = self.stamp(setup, Density::EverySecond).state().clone();
        let missed = self.header.expect.missed(&end);
        self.header.expect.retain_met(&end);
        (
            end,
            missed.map(|missed| format!("what no longer holds is left out of `expect`: {missed}")),
        )
    }

    pub(crate) fn stamp_end(&mut self, end: &State<S>) {
        if self.checks.last().map_or(0, |check| check.tick) < end.tick() {
            self.checks.push(Check::of(end));
        }
        self.header.stamped = Some(Stamp::of(end));
    }

    pub(crate) fn strip_checks(&mut self) {
        (self.checks, self.header.stamped) = (Vec::new(), None);
    }
}
