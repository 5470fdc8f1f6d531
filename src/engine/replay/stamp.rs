//! What a replay says about its own result: checksums, expectations, and a note of how it last came out.

use super::{Mark, Replay};
use crate::engine::sim::{Run, Setup, Simulation, State, TICKS_PER_SECOND};
use crate::engine::text::{Entry, Node, Result};
use crate::engine::value::Name;

/// The low 32 bits of the state's hash at a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Check {
    pub tick: u32,
    pub sum: u32,
}

impl Check {
    pub fn of<S: Simulation>(state: &State<S>) -> Self {
        Self { tick: state.tick(), sum: state.hash() as u32 }
    }
}

/// Which ticks get a checksum, beside the last.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Density {
    EverySecond,
    EveryTick,
}

impl Density {
    pub(super) fn covers(self, tick: u32) -> bool {
        self == Self::EveryTick || tick.is_multiple_of(TICKS_PER_SECOND)
    }
}

/// What must come true.
#[derive(Clone, Default)]
pub(crate) struct Expect {
    finish_by: Option<u32>,
    /// By index in `Simulation::COUNTERS`, with that name.
    counts: Vec<(usize, &'static str, u32)>,
}

impl Expect {
    pub fn read<S: Simulation>(node: Node) -> Result<Self> {
        let names: Vec<&str> = S::COUNTERS.iter().map(|counter| counter.0).chain(["finish_by"]).collect();
        let (mut expect, mut seen) = (Self::default(), Vec::new());
        for Entry { key, value } in node.entries()? {
            let index = key.one_of("expectation", &names)?;
            if seen.contains(&index) {
                return Err(key.repeated());
            }
            seen.push(index);
            match (S::COUNTERS.get(index), value.parse()?) {
                (Some((name, _)), count) => expect.counts.extend(Option::map(count, |count| (index, *name, count))),
                (None, tick) => expect.finish_by = tick,
            }
        }
        Ok(expect)
    }

    pub fn to_text(&self) -> Option<String> {
        let finish_by = self.finish_by.map(|tick| format!("finish_by: {tick}"));
        let counts = self.counts.iter().map(|(_, name, count)| format!("{name}: {count}"));
        let parts: Vec<String> = finish_by.into_iter().chain(counts).collect();
        (!parts.is_empty()).then(|| format!("({})", parts.join(", ")))
    }

    /// Drops the parts that did not come true.
    pub fn retain_met<S: Simulation>(&mut self, end: &State<S>) {
        self.finish_by = self.finish_by.filter(|&tick| end.finished() && end.tick() <= tick);
        self.counts.retain(|&(index, _, expected)| S::COUNTERS[index].1(end) == expected);
    }

    /// What did not come true, in words.
    pub fn missed<S: Simulation>(&self, end: &State<S>) -> Option<String> {
        let late = self.finish_by.filter(|&tick| !end.finished() || end.tick() > tick).map(|tick| {
            let how = if end.finished() { "finished" } else { "ended unfinished" };
            format!("expected to finish by tick {tick}, but {how} at tick {}", end.tick())
        });
        let miscounted = self.counts.iter().filter_map(|&(index, name, expected)| {
            let found = S::COUNTERS[index].1(end);
            (found != expected).then(|| format!("expected {name}: {expected}, found {found}"))
        });
        let missed: Vec<String> = late.into_iter().chain(miscounted).collect();
        (!missed.is_empty()).then(|| missed.join("; "))
    }
}

/// How the run came out when its checksums were made. It tells what an edit changed, and is never reported as fact.
#[derive(Clone, PartialEq)]
pub(crate) struct Stamp {
    pub finished: bool,
    /// `ticks`, and the game's counters.
    figures: Vec<(Name, u32)>,
}

impl Stamp {
    pub fn of<S: Simulation>(end: &State<S>) -> Self {
        let counts = S::COUNTERS.iter().map(|(name, count)| (Name::new(name), count(end)));
        Self {
            finished: end.finished(),
            figures: [(Name::new("ticks"), end.tick())].into_iter().chain(counts).collect(),
        }
    }

    pub fn read(node: Node) -> Result<Self> {
        const MOST_FIGURES: usize = 64;
        let mut stamp = Self { finished: false, figures: Vec::new() };
        for Entry { key, value } in node.entries()? {
            match key.text()?.to_lowercase().as_str() {
                _ if stamp.figures.len() == MOST_FIGURES => return Err(key.error("there are too many figures")),
                "finished" => stamp.finished = value.parse()?,
                name if name.starts_with(char::is_alphabetic) && !name.contains(['-', '.']) => {
                    stamp.figures.push((name.parse().map_err(|error| key.locate(error))?, value.parse()?));
                }
                _ => return Err(key.expected("a counter's name")),
            }
        }
        Ok(stamp)
    }

    pub fn to_text(&self) -> String {
        let figures: String = self.figures.iter().map(|(name, value)| format!(", {name}: {value}")).collect();
        format!("(finished: {}{figures})", self.finished)
    }

    /// `ticks 900 → 912`, and so on.
    pub fn changes_to(&self, new: &Self) -> Vec<String> {
        let outcome = if new.finished { "unfinished → finished" } else { "finished → unfinished" };
        let figures = new.figures.iter().filter_map(|(name, now)| {
            let (_, before) = self.figures.iter().find(|(other, before)| other == name && before != now)?;
            Some(format!("{name} {before} → {now}"))
        });
        (self.finished != new.finished).then(|| outcome.to_owned()).into_iter().chain(figures).collect()
    }
}

impl<S: Simulation> Replay<S> {
    /// Plays to the end, showing `visit` tick 0 and each tick after it.
    pub(crate) fn play(&self, setup: &Setup<S>, mut visit: impl FnMut(&Run<S>)) -> Run<S> {
        let mut run = Run::new(setup);
        visit(&run);
        for frame in self.inputs.frames_after(0) {
            if run.state().finished() {
                break;
            }
            run.step(frame);
            visit(&run);
        }
        run
    }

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
        (end, missed.map(|missed| format!("what no longer holds is left out of `expect`: {missed}")))
    }

    /// Like [`stamp`](Self::stamp), for a replay that is to go on.
    pub(super) fn check_along(&mut self, setup: &Setup<S>, density: Density) -> Run<S> {
        let mut checks = Vec::new();
        let run = self.play(setup, |run| {
            let tick = run.state().tick();
            checks.extend((tick > 0 && density.covers(tick)).then(|| Check::of(run.state())));
        });
        self.checks = checks;
        run
    }

    pub(crate) fn stamp_end(&mut self, end: &State<S>) {
        if self.checks.last().map_or(0, |check| check.tick) < end.tick() {
            self.checks.push(Check::of(end));
        }
        self.header.stamped = Some(Stamp::of(end));
    }

    /// A recording that no longer matches its checksums on its own level was edited, and is no longer a player's run.
    pub(crate) fn mark_if_edited(&mut self, setup: &Setup<S>) -> bool {
        if self.header.recorded.is_none() || self.header.pinned.is_none() {
            return false;
        }
        let mut checker = Checker::new(&self.checks);
        let last_tick = self.play(setup, |run| checker.visit(run.state())).state().tick();
        checker.end(last_tick, false);
        checker.first_bad_tick.is_some() && self.header.marks.insert(Mark::Tool)
    }

    pub(crate) fn strip_checks(&mut self) {
        (self.checks, self.header.stamped) = (Vec::new(), None);
    }

    /// How thickly the checksums lie, if there are any.
    pub(crate) fn density(&self) -> Option<Density> {
        let is_dense = self.checks.len() > 1 && self.checks.last()?.tick as usize <= self.checks.len();
        self.checks.first().map(|_| if is_dense { Density::EveryTick } else { Density::EverySecond })
    }
}

/// Compares a run with its checksums as it is played.
pub(super) struct Checker<'a> {
    left: &'a [Check],
    pub passed: u32,
    pub last_good_tick: u32,
    pub first_bad_tick: Option<u32>,
}

impl<'a> Checker<'a> {
    pub fn new(checks: &'a [Check]) -> Self {
        Self { left: checks, passed: 0, last_good_tick: 0, first_bad_tick: None }
    }

    #[inline]
    pub fn visit<S: Simulation>(&mut self, state: &State<S>) {
        let Some((&check, rest)) = self.left.split_first().filter(|(check, _)| check.tick == state.tick()) else {
            return;
        };
        if check == Check::of(state) {
            (self.left, self.passed, self.last_good_tick) = (rest, self.passed + 1, check.tick);
        } else {
            (self.left, self.first_bad_tick) = (&[], Some(check.tick));
        }
    }

    /// A checksum for a tick that the run never reached is a desync too. So are ticks after a whole file's last.
    pub fn end(&mut self, last_tick: u32, is_cut: bool) {
        let goes_on = self.passed > 0 && self.last_good_tick < last_tick && !is_cut;
        let unreached = self.left.first().map(|check| check.tick);
        self.first_bad_tick = self.first_bad_tick.or(unreached).or(goes_on.then_some(self.last_good_tick + 1));
    }
}
