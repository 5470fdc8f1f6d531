//! A replay's `expect` field.

use crate::Result;
use crate::sim::{Simulation, State};
use crate::text::{Entry, Node};

/// What must come true.
#[derive(Clone, Default)]
#[doc(hidden)]
pub struct Expect {
    finish_by: Option<u32>,
    /// By index in `Simulation::COUNTERS`, with that name.
    counts: Vec<(usize, &'static str, u32)>,
}

impl Expect {
    pub fn read<S: Simulation>(node: Node) -> Result<Self> {
        let names: Vec<&str> = S::COUNTERS
            .iter()
            .map(|counter| counter.0)
            .chain(["finish_by"])
            .collect();
        let (mut expect, mut seen) = (Self::default(), Vec::new());
        for Entry { key, value } in node.entries()? {
            let index = key.one_of("expectation", &names)?;
            if seen.contains(&index) {
                return Err(key.repeated());
            }
            seen.push(index);
            match (S::COUNTERS.get(index), value.parse()?) {
                (Some((name, _)), count) => expect
                    .counts
                    .extend(Option::map(count, |count| (index, *name, count))),
                (None, tick) => expect.finish_by = tick,
            }
        }
        Ok(expect)
    }

    pub fn to_text(&self) -> Option<String> {
        let finish_by = self.finish_by.map(|tick| format!("finish_by: {tick}"));
        let counts = self
            .counts
            .iter()
            .map(|(_, name, count)| format!("{name}: {count}"));
        let parts: Vec<String> = finish_by.into_iter().chain(counts).collect();
        (!parts.is_empty()).then(|| format!("({})", parts.join(", ")))
    }

    /// Drops the parts that did not come true.
    pub fn retain_met<S: Simulation>(&mut self, end: &State<S>) {
        self.finish_by = self
            .finish_by
            .filter(|&tick| end.finished() && end.tick() <= tick);
        self.counts
            .retain(|&(index, _, expected)| S::COUNTERS[index].1(end) == expected);
    }

    /// What did not come true, in words.
    pub fn missed<S: Simulation>(&self, end: &State<S>) -> Option<String> {
        let late = self
            .finish_by
            .filter(|&tick| !end.finished() || end.tick() > tick)
            .map(|tick| {
                let how = if end.finished() {
                    "finished"
                } else {
                    "ended unfinished"
                };
                format!(
                    "expected to finish by tick {tick}, but {how} at tick {}",
                    end.tick()
                )
            });
        let miscounted = self.counts.iter().filter_map(|&(index, name, expected)| {
            let found = S::COUNTERS[index].1(end);
            (found != expected).then(|| format!("expected {name}: {expected}, found {found}"))
        });
        let missed: Vec<String> = late.into_iter().chain(miscounted).collect();
        (!missed.is_empty()).then(|| missed.join("; "))
    }
}
