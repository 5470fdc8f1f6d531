//! One action between ticks: presses are queued, so that none is lost however short or quick it is.

use crate::sim::TICKS_PER_SECOND;

/// More presses than this between two ticks come from a stall, and playing them all late would only feel like lag.
const MAX_QUEUED: u8 = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Latch {
    /// Whether the player is holding it now, or has toggled it on.
    pub down: bool,
    /// When it last went down, counted in presses of any action.
    pub stamp: u64,
    queued: u8,
    /// How many ticks in a row it has been held.
    ticks: u32,
}

impl Latch {
    pub fn press(&mut self, stamp: u64) {
        (self.down, self.stamp, self.queued) = (true, stamp, (self.queued + 1).min(MAX_QUEUED));
    }

    /// Whether the action is held for this tick.
    pub fn tick(&mut self, turbo: Option<u8>) -> bool {
        self.ticks = match (self.queued, self.ticks) {
            (0, ticks) if self.down => ticks.saturating_add(1),
            (0, _) => 0,
            (_, 0) => {
                self.queued -= 1;
                1
            }
            // A new press while the last is still showing: one tick up comes first.
            (_, _) => 0,
        };
        let in_first_half = |rate| {
            (self.ticks - 1) % TICKS_PER_SECOND * u32::from(rate) % TICKS_PER_SECOND * 2
                < TICKS_PER_SECOND
        };
        self.ticks > 0 && turbo.is_none_or(in_first_half)
    }

    /// Whether a menu should act again on this tick of a hold.
    pub fn repeats(self) -> bool {
        const DELAY_TICKS: u32 = 20;
        const PERIOD_TICKS: u32 = 5;
        self.ticks >= DELAY_TICKS && self.ticks.is_multiple_of(PERIOD_TICKS)
    }
}
