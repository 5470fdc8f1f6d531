//! The state of one action between ticks.

use crate::sim::TICKS_PER_SECOND;

/// More presses between two ticks come from a stall, and playing them late would feel like lag.
const MAX_QUEUED_PRESSES: u8 = 4;
const REPEAT_DELAY_TICKS: u32 = 20;
const REPEAT_PERIOD_TICKS: u32 = 5;

/// Queues an action's presses, so that none is lost however short or quick it is.
#[derive(Clone, Copy, Default)]
pub(super) struct Latch {
    /// Whether the player is holding the action now, or has toggled it on.
    pub is_down: bool,
    /// When the action last went down, counted in presses of any control.
    pub press_number: u64,
    queued_presses: u8,
    /// How many ticks in a row the action has been held.
    held_ticks: u32,
}

impl Latch {
    pub fn press(&mut self, press_number: u64) {
        self.is_down = true;
        self.press_number = press_number;
        self.queued_presses = (self.queued_presses + 1).min(MAX_QUEUED_PRESSES);
    }

    /// Advances by one tick, and returns whether the action is held in it.
    pub fn tick(&mut self, turbo_rate: Option<u8>) -> bool {
        if self.queued_presses == 0 && self.is_down {
            self.held_ticks = self.held_ticks.saturating_add(1);
        } else if self.queued_presses > 0 && self.held_ticks == 0 {
            self.queued_presses -= 1;
            self.held_ticks = 1;
        } else {
            // The action was released, or was pressed again and needs one tick up first.
            self.held_ticks = 0;
            return false;
        }
        turbo_rate.is_none_or(|rate| self.is_turbo_down(rate))
    }

    /// Turbo holds the action for the first half of each of its `rate` cycles a second.
    fn is_turbo_down(self, rate: u8) -> bool {
        let tick_in_second = (self.held_ticks - 1) % TICKS_PER_SECOND;
        let phase = tick_in_second * u32::from(rate) % TICKS_PER_SECOND;
        phase * 2 < TICKS_PER_SECOND
    }

    /// Whether a menu should act again on this tick of a hold.
    pub fn repeats(self) -> bool {
        self.held_ticks >= REPEAT_DELAY_TICKS && self.held_ticks.is_multiple_of(REPEAT_PERIOD_TICKS)
    }
}
