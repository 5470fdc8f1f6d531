use std::time::Duration;

use crate::sim::TICKS_PER_SECOND;

/// The accumulator counts in units that make a tick at any speed a whole number, so the rate never drifts.
const TICK: u128 = 1_000_000_000 * 100;
/// After a stall the game goes on from where it was, rather than racing through what the player never saw.
const MAX_TICKS_AT_ONCE: u128 = 8;

/// Turns real time into whole ticks.
#[derive(Default)]
pub(super) struct Clock {
    owed: u128,
}

impl Clock {
    /// How many ticks are due after `elapsed` more time at `speed` percent.
    pub fn advance(&mut self, elapsed: Duration, speed: u8) -> u32 {
        self.owed += elapsed.as_nanos() * u128::from(TICKS_PER_SECOND) * u128::from(speed);
        let ticks = (self.owed / TICK).min(MAX_TICKS_AT_ONCE);
        self.owed %= TICK;
        ticks as u32
    }

    /// How far the present is from the last tick to the next, from 0 to 1.
    pub fn blend(&self) -> f64 {
        self.owed as f64 / TICK as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_hour_is_exactly_so_many_ticks_at_any_frame_rate() {
        for (frame_micros, speed, expected) in [
            (40_000, 100, 216_000),
            (6_250, 100, 216_000),
            (1_000, 35, 75_600),
        ] {
            let mut clock = Clock::default();
            let frames = 0..3_600_000_000 / frame_micros;
            assert_eq!(
                frames
                    .map(|_| clock.advance(Duration::from_micros(frame_micros), speed))
                    .sum::<u32>(),
                expected
            );
        }
    }

    #[test]
    fn a_stall_is_not_made_up_for() {
        let mut clock = Clock::default();
        assert_eq!(clock.advance(Duration::from_secs(60), 100), 8);
        assert_eq!(clock.advance(Duration::from_millis(1), 100), 0);
    }
}
