//! The checksums of a replay's states: making them, and comparing a run with them.

use super::Replay;
use crate::codec;
use crate::sim::{Batch, Run, Setup, Simulation, State, TICKS_PER_SECOND};
use crate::stop::Stop;

/// Fresh checksums are a second further apart for each this many bytes of globals.
///
/// Globals can grow with the length of a run, as a list of collected coins does. Hashing them every
/// second would then make verifying take the square of that length.
const GLOBALS_BYTES_PER_SECOND: usize = 16 << 10;

/// A checksum: the low 32 bits of the state's hash at a tick.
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

/// Which ticks get a checksum. The last tick always gets one.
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
    /// Replaces the checksums with fresh ones, and returns the run at its end.
    ///
    /// Unlike [`stamp`](Self::stamp), this adds nothing for the end, so the replay can still grow.
    pub(super) fn rebuild_checks(
        &mut self,
        setup: &Setup<S>,
        density: Density,
        stop: Option<&Stop>,
    ) -> Run<S> {
        let mut checks = Vec::new();
        let mut seconds_to_skip = 0;
        let run = self.play_until(setup, stop, |batch| {
            if batch.tick() == 0 || !density.covers(batch.tick()) {
                return;
            }
            if seconds_to_skip > 0 {
                seconds_to_skip -= 1;
                return;
            }
            let state = batch.run().state();
            checks.push(Check::of(state));
            if density == Density::EverySecond {
                let bytes = codec::encode_state(&state.globals).len();
                seconds_to_skip = bytes / GLOBALS_BYTES_PER_SECOND;
            }
        });
        self.checks = checks;
        run
    }

    /// The density of the checksums, or `None` if there are none.
    pub(crate) fn density(&self) -> Option<Density> {
        let last_tick = self.checks.last()?.tick;
        if self.checks.len() > 1 && last_tick as usize <= self.checks.len() {
            Some(Density::EveryTick)
        } else {
            Some(Density::EverySecond)
        }
    }
}

/// Compares a run with its checksums as it is played, up to the first mismatch.
pub(super) struct Checker<C> {
    /// A slice of checksums, or a vector of them.
    checks: C,
    /// How many checksums have matched.
    pub passed: u32,
    pub last_good_tick: u32,
    pub first_bad_tick: Option<u32>,
}

impl<C: AsRef<[Check]>> Checker<C> {
    pub fn new(checks: C) -> Self {
        Self {
            checks,
            passed: 0,
            last_good_tick: 0,
            first_bad_tick: None,
        }
    }

    /// Compares a state with the checksum for its tick, if there is one. Call it on every tick.
    #[inline]
    pub fn visit<S: Simulation>(&mut self, state: &State<S>) {
        let Some(check) = self.next_check() else {
            return;
        };
        if check.tick != state.tick() {
            return;
        }
        if check == Check::of(state) {
            self.passed += 1;
            self.last_good_tick = check.tick;
        } else {
            self.first_bad_tick = Some(check.tick);
        }
    }

    /// Like [`visit`](Self::visit), but asks for the state only if there is a checksum for it.
    #[inline]
    pub fn visit_batch<S: Simulation>(&mut self, batch: &mut Batch<S>) {
        if self
            .next_check()
            .is_some_and(|check| check.tick == batch.tick())
        {
            self.visit(batch.run().state());
        }
    }

    /// After a mismatch this stays the one that failed, whose tick does not come again.
    #[inline]
    fn next_check(&self) -> Option<Check> {
        self.checks.as_ref().get(self.passed as usize).copied()
    }

    /// Counts it as a desync if the run and its checksums do not end on the same tick.
    ///
    /// The run of a truncated file may go on past its last checksum.
    pub fn finish(&mut self, last_tick: u32, is_truncated: bool) {
        if self.first_bad_tick.is_some() {
            return;
        }
        if let Some(unreached) = self.next_check() {
            self.first_bad_tick = Some(unreached.tick);
        } else if self.passed > 0 && self.last_good_tick < last_tick && !is_truncated {
            self.first_bad_tick = Some(self.last_good_tick + 1);
        }
    }
}
