//! A replay's `expect` field.

use crate::Result;
use crate::sim::{Simulation, State};
use crate::text::{Entry, Node};

const OUTCOMES: [&str; 3] = ["finished", "unfinished", "lost"];

/// What must be true at the end of the run.
#[derive(Clone, Default)]
#[doc(hidden)]
pub struct Expect {
    /// The last tick on which the run may finish.
    finish_by: Option<u32>,
    outcome: Option<&'static str>,
    counts: Vec<ExpectedCount>,
}

/// The value that one of the game's counters must end with.
#[derive(Clone)]
struct ExpectedCount {
    /// The counter's index in `Simulation::COUNTERS`.
    index: usize,
    name: &'static str,
    value: u32,
}

impl ExpectedCount {
    fn actual<S: Simulation>(&self, end: &State<S>) -> u32 {
        end.count(self.index)
    }
}

impl Expect {
    pub fn read<S: Simulation>(node: Node) -> Result<Self> {
        let mut names: Vec<&str> = S::COUNTERS.iter().map(|(name, _)| *name).collect();
        names.extend(["finish_by", "outcome"]);
        let mut expect = Self::default();
        let mut seen = Vec::new();
        for Entry { key, value } in node.entries()? {
            let index = key.one_of("expectation", &names)?;
            if seen.contains(&index) {
                return Err(key.repeated());
            }
            seen.push(index);
            if names[index] == "outcome" {
                if let Some(outcome) = value.non_null() {
                    expect.outcome = Some(OUTCOMES[outcome.one_of("outcome", &OUTCOMES)?]);
                }
                continue;
            }
            let Some(value) = value.parse::<Option<u32>>()? else {
                continue;
            };
            match S::COUNTERS.get(index) {
                Some(&(name, _)) => expect.counts.push(ExpectedCount { index, name, value }),
                None => expect.finish_by = Some(value),
            }
        }
        Ok(expect)
    }

    /// The field as RON, or `None` if nothing is expected.
    pub fn to_text(&self) -> Option<String> {
        let mut parts = Vec::new();
        if let Some(tick) = self.finish_by {
            parts.push(format!("finish_by: {tick}"));
        }
        parts.extend(self.outcome.map(|outcome| format!("outcome: {outcome}")));
        for count in &self.counts {
            parts.push(format!("{}: {}", count.name, count.value));
        }
        (!parts.is_empty()).then(|| format!("({})", parts.join(", ")))
    }

    /// Drops the expectations that the run missed.
    pub fn retain_met<S: Simulation>(&mut self, end: &State<S>) {
        self.finish_by = self.finish_by.filter(|&tick| finished_by(end, tick));
        self.outcome = self.outcome.filter(|&outcome| outcome == end.outcome());
        self.counts.retain(|count| count.actual(end) == count.value);
    }

    /// Describes the expectations that the run missed, if there are any.
    pub fn missed<S: Simulation>(&self, end: &State<S>) -> Option<String> {
        let mut missed = Vec::new();
        if let Some(tick) = self.finish_by
            && !finished_by(end, tick)
        {
            let outcome = if end.finished() {
                "finished"
            } else if end.lost() {
                "was lost"
            } else {
                "ended unfinished"
            };
            missed.push(format!(
                "expected to finish by tick {tick}, but {outcome} at tick {}",
                end.tick()
            ));
        }
        if let Some(outcome) = self.outcome.filter(|&outcome| outcome != end.outcome()) {
            missed.push(format!(
                "expected outcome: {outcome}, found {}",
                end.outcome()
            ));
        }
        for count @ ExpectedCount { name, value, .. } in &self.counts {
            let actual = count.actual(end);
            if actual != *value {
                missed.push(format!("expected {name}: {value}, found {actual}"));
            }
        }
        (!missed.is_empty()).then(|| missed.join("; "))
    }
}

fn finished_by<S: Simulation>(end: &State<S>, tick: u32) -> bool {
    end.finished() && end.tick() <= tick
}
