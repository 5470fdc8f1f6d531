//! Keeping the two sides level, so that neither does all the predicting.

/// The leads are averaged over this many reports, which evens out the network's jitter.
const WINDOW_REPORTS: i64 = 45;
/// A side that is ahead waits one tick in this many, which hardly shows.
const TICKS_BETWEEN_WAITS: u32 = 5;
const MAX_OWED_WAITS: i64 = 8;

#[derive(Default)]
pub(super) struct Pace {
    /// How far this side was past the other's tick, in the last report.
    pub lead_ticks: i32,
    lead_difference_sum: i64,
    reports: i64,
    owed_waits: i64,
    ticks_since_wait: u32,
}

impl Pace {
    /// Each side sees the other late, and so thinks that it leads. The difference is what is real.
    pub fn observe(&mut self, own_tick: u32, their_tick: u32, their_lead_ticks: i32) {
        self.lead_ticks = own_tick.wrapping_sub(their_tick) as i32;
        if self.owed_waits > 0 {
            return;
        }
        self.lead_difference_sum += i64::from(self.lead_ticks) - i64::from(their_lead_ticks);
        self.reports += 1;
        if self.reports == WINDOW_REPORTS {
            let ticks_ahead = self.lead_difference_sum / (2 * WINDOW_REPORTS);
            self.owed_waits = ticks_ahead.clamp(0, MAX_OWED_WAITS);
            self.lead_difference_sum = 0;
            self.reports = 0;
        }
    }

    /// Call this once a tick.
    pub fn must_wait(&mut self) -> bool {
        self.ticks_since_wait += 1;
        let must_wait = self.owed_waits > 0 && self.ticks_since_wait >= TICKS_BETWEEN_WAITS;
        if must_wait {
            self.owed_waits -= 1;
            self.ticks_since_wait = 0;
        }
        must_wait
    }
}
