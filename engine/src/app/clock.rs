//! The fixed-step accumulator.

use std::time::Duration;

use crate::sim::TICKS_PER_SECOND;

/// The accumulator counts nanoseconds times ticks a second times percent of speed. A tick is then
/// a whole number of units at any speed, so the rate never drifts.
const UNITS_PER_TICK: u128 = 1_000_000_000 * 100;
/// After a stall the game goes on from where it was, instead of racing through unseen ticks.
const MAX_TICKS_AT_ONCE: u128 = 8;

/// Turns real time into whole ticks.
#[derive(Default)]
pub(super) struct Clock {
    accumulator: u128,
}

impl Clock {
    /// Adds elapsed time, and returns how many ticks are due.
    pub fn advance(&mut self, elapsed: Duration, speed_percent: u8) -> u32 {
        let units_per_nanosecond = u128::from(TICKS_PER_SECOND) * u128::from(speed_percent);
        self.accumulator += elapsed.as_nanos() * units_per_nanosecond;
        let ticks = (self.accumulator / UNITS_PER_TICK).min(MAX_TICKS_AT_ONCE);
        self.accumulator %= UNITS_PER_TICK;
        ticks as u32
    }

    /// How far the present is from the last tick to the next, from 0 to 1.
    pub fn blend(&self) -> f64 {
        self.accumulator as f64 / UNITS_PER_TICK as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_hour_is_exactly_so_many_ticks_at_any_frame_rate() {
        const HOUR_MICROS: u64 = 3_600_000_000;
        for (frame_micros, speed_percent, expected_ticks) in [
            (40_000, 100, 216_000),
            (6_250, 100, 216_000),
            (1_000, 35, 75_600),
        ] {
            let mut clock = Clock::default();
            let mut ticks = 0;
            for _ in 0..HOUR_MICROS / frame_micros {
                ticks += clock.advance(Duration::from_micros(frame_micros), speed_percent);
            }
            assert_eq!(ticks, expected_ticks);
        }
    }

    #[test]
    fn a_stall_is_not_made_up_for() {
        let mut clock = Clock::default();
        assert_eq!(clock.advance(Duration::from_secs(60), 100), 8);
        assert_eq!(clock.advance(Duration::from_millis(1), 100), 0);
    }
}
