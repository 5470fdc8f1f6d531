//! Sixty ticks a second, for a match that has no window to time it.

use std::time::{Duration, Instant};

use crate::sim::TICKS_PER_SECOND;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// After a longer pause than this, the lost ticks are not made up for.
const MAX_LAG: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(crate) struct Ticker {
    due: Option<Instant>,
}

impl Ticker {
    /// Sleeps until the next tick.
    pub fn wait(&mut self) {
        let now = Instant::now();
        let due = self.due.filter(|&due| now < due + MAX_LAG).unwrap_or(now);
        std::thread::sleep(due.saturating_duration_since(now));
        self.due = Some(due + TICK);
    }
}
