//! A hero's buttons in one tick, and over a take.

use reprise_engine::sim::TICKS_PER_SECOND;
use reprise_engine::value::Vec2;
use serde::{Deserialize, Serialize};

use super::Action::{self, Dash, Down, Jump, Left, Right, Shoot, Up};

pub(crate) const MAX_TAKE_TICKS: u32 = 15 * TICKS_PER_SECOND;

/// A bit for each of the actions that steer a hero, in the order of `Action`.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Buttons(u8);

impl Buttons {
    #[inline(always)]
    pub fn matching(is_on: impl Fn(Action) -> bool) -> Self {
        let mut bits = 0;
        for action in [Left, Right, Up, Down, Jump, Shoot, Dash] {
            bits |= u8::from(is_on(action)) << action as u8;
        }
        Self(bits)
    }

    #[inline(always)]
    pub fn has(self, action: Action) -> bool {
        u32::from(self.0) >> action as u8 & 1 == 1
    }

    /// -1 for the first action, 1 for the second, and otherwise 0.
    #[inline(always)]
    pub fn axis(self, negative: Action, positive: Action) -> i32 {
        i32::from(self.has(positive)) - i32::from(self.has(negative))
    }
}

/// What steers one hero in one tick.
#[derive(Clone, Copy, Default)]
pub(super) struct Input {
    pub held: Buttons,
    /// Those that were not held a tick ago.
    pub pressed: Buttons,
}

/// The inputs of one take.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tape {
    /// Each is the tick that it lasts until, what it holds, and what its first tick presses.
    holds: Vec<(u16, Buttons, Buttons)>,
    /// Whose take it was. The first player is 0.
    pub(super) player: u8,
    /// Where the hero was when the take ended. Only the solver reads this.
    pub ended_at: Vec2,
}

impl Tape {
    pub fn ticks(&self) -> u32 {
        self.holds.last().map_or(0, |&(end, ..)| end.into())
    }

    pub fn is_full(&self) -> bool {
        self.ticks() >= MAX_TAKE_TICKS
    }

    pub(super) fn erase(&mut self) {
        self.holds.clear();
    }

    /// Adds a tick to a tape that is not full.
    pub(super) fn record(&mut self, input: Input) {
        let new_end = self.ticks() as u16 + 1;
        match self.holds.last_mut() {
            Some((end, held, _)) if *held == input.held => *end = new_end,
            _ => self.holds.push((new_end, input.held, input.pressed)),
        }
    }

    /// The input of a tick, counted from 0. Past the end, nothing is held.
    pub(super) fn input(&self, tick: u32) -> Input {
        let ends_by_then = |&(end, ..): &(u16, _, _)| u32::from(end) <= tick;
        let (past, rest) = self
            .holds
            .split_at(self.holds.partition_point(ends_by_then));
        let Some(&(_, held, pressed)) = rest.first() else {
            return Input::default();
        };
        let start = past.last().map_or(0, |&(end, ..)| end.into());
        Input {
            held,
            pressed: if tick == start { pressed } else { Buttons(0) },
        }
    }
}

// A derived `clone_from` would allocate on every snapshot.
impl Clone for Tape {
    fn clone(&self) -> Self {
        let holds = self.holds.clone();
        Self { holds, ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.holds.clone_from(&source.holds);
        self.player = source.player;
        self.ended_at = source.ended_at;
    }
}
