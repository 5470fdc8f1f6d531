//! The checksums of a replay's states: making them, and holding a run to them.

use super::{Mark, Replay};
use crate::sim::{Run, Setup, Simulation, State, TICKS_PER_SECOND};

/// The low 32 bits of the state's hash at a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Check {
    pub tick: u32,
    pub sum: u32,
}

impl Check {
    pub fn of<S: Simulation>(state: &State<S>) -> Self {
        Self {
            tick: state.tick(),
            sum: state.hash() as u32,
        }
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

impl<S: Simulation> Replay<S> {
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

    /// A recording that no longer matches its checksums on its own level was edited, and is no longer a player's run.
    pub(crate) fn mark_if_edited(&mut self, setup: &Setup<S>) -> bool {
        if self.header.recorded.is_none() || self.header.pinned.is_none() {
            return false;
        }
        let mut checker = Checker::new(&self.checks);
        let last_tick = self
            .play(setup, |run| checker.visit(run.state()))
            .state()
            .tick();
        checker.end(last_tick, false);
        checker.first_bad_tick.is_some() && self.header.marks.insert(Mark::Tool)
    }

    /// How thickly the checksums lie, if there are any.
    pub(crate) fn density(&self) -> Option<Density> {
        let is_dense =
            self.checks.len() > 1 && self.checks.last()?.tick as usize <= self.checks.len();
        self.checks.first().map(|_| {
            if is_dense {
                Density::EveryTick
            } else {
                Density::EverySecond
            }
        })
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
        Self {
            left: checks,
            passed: 0,
            last_good_tick: 0,
            first_bad_tick: None,
        }
    }

    #[inline]
    pub fn visit<S: Simulation>(&mut self, state: &State<S>) {
        let Some((&check, rest)) = self
            .left
            .split_first()
            .filter(|(check, _)| check.tick == state.tick())
        else {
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
        self.first_bad_tick = self
            .first_bad_tick
            .or(unreached)
            .or(goes_on.then_some(self.last_good_tick + 1));
    }
}
