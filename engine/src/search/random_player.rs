//! The source of random input for fuzzing.

use crate::sim::{Action, FULL_TILT, Frame, Guide, Run, Simulation, analog_actions, is_analog};
use crate::value::{Random, Vec2};

/// The chance that an action is one of a player's favourites.
const FAVOURITE_PERCENT: u8 = 20;
/// The chance that an action is held when the player mashes buttons.
const MASHED_PERCENT: u8 = 35;

/// Each player has habits of its own, so that some episodes run far and some mash every button.
pub(super) struct RandomPlayer<A> {
    max_hold_ticks: i32,
    /// How often a hold is random buttons rather than one of the guide's moves.
    mashing_percent: u8,
    /// A move with none of these actions is drawn a second time.
    favourites: Frame<A>,
    /// Where the pointer is, during a drag.
    pointer: Option<Vec2>,
}

impl<A: Action> RandomPlayer<A> {
    pub fn new(random: &mut Random) -> Self {
        Self {
            max_hold_ticks: [3, 12, 24, 40][random.index(4)],
            mashing_percent: [10, 30, 90][random.index(3)],
            favourites: random_actions(FAVOURITE_PERCENT, random),
            pointer: None,
        }
    }

    /// Returns a frame, and how many ticks to hold it for.
    pub fn next_hold<S: Simulation<Action = A>>(
        &mut self,
        run: &Run<S>,
        guide: &dyn Guide<S>,
        random: &mut Random,
    ) -> (Frame<A>, u32) {
        let state = run.state();
        let moves = guide.moves(state);
        let mut frame = random_move(moves, random);
        if !self.favourites.actions().any(|action| frame.holds(action)) {
            frame = random_move(moves, random);
        }
        if random.chance(self.mashing_percent) {
            for player in 0..run.players() {
                frame = frame.with_player(player, random_actions(MASHED_PERCENT, random));
            }
        }

        let player = S::player(state).unwrap_or_default();
        self.pointer = next_pointer(self.pointer, player, random);
        if let Some(pointer) = self.pointer {
            frame = frame.pointing(pointer);
        }

        let ticks = random.range(1..=self.max_hold_ticks) as u32;
        (frame.only(run.rules().actions()), ticks)
    }
}

/// One of `moves`, or the empty frame if there are none.
pub(super) fn random_move<A: Action>(moves: &[Frame<A>], random: &mut Random) -> Frame<A> {
    let index = random.index(moves.len());
    moves.get(index).copied().unwrap_or_default()
}

/// Holds each button but the pointer's with a chance of `percent`, and each stick with twice that.
fn random_actions<A: Action>(percent: u8, random: &mut Random) -> Frame<A> {
    let buttons = A::ALL.iter().copied().filter(|&action| !is_analog(action));
    let held = buttons.filter(|&action| random.chance(percent) && A::POINTER != Some(action));
    let mut frame = Frame::from_iter(held);
    for stick in analog_actions() {
        if random.chance(2 * percent) {
            frame = frame.with_stick(stick, Vec2::new(random_tilt(random), random_tilt(random)));
        }
    }
    frame
}

/// Often an end of the range or next to nothing, since that is where arithmetic fails.
fn random_tilt(random: &mut Random) -> i32 {
    let any = random.range(-FULL_TILT..=FULL_TILT);
    [any, any, any, any.signum() * FULL_TILT, any.signum(), 0][random.index(6)]
}

/// A drag starts near the player and goes on for a while. Now and then it jumps anywhere at all.
fn next_pointer(pointer: Option<Vec2>, player: Vec2, random: &mut Random) -> Option<Vec2> {
    let percentile = random.range(0..=99);
    let mut offset = |max: i32| Vec2::new(random.range(-max..=max), random.range(-max..=max));
    match (pointer, percentile) {
        (None, ..25) => Some(player + offset(48)),
        (None, _) | (Some(_), ..20) => None,
        (Some(_), ..22) => Some(offset(i32::MAX)),
        (Some(_), ..50) => Some(player + offset(24)),
        (Some(pointer), _) => Some(pointer + offset(40)),
    }
}
