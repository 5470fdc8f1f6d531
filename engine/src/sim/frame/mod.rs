//! The input of one tick.

mod encoding;

use std::fmt;
use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

use super::{Action, analog_actions, is_analog};
use crate::value::Vec2;

/// How many players a frame has room for.
pub(crate) const MAX_PLAYERS: usize = 4;
const MAX_STICKS: usize = 4;
/// Each part of a stick goes from minus this to this.
pub const FULL_TILT: i32 = 127;

/// The actions held during one tick, with the sticks, and the pointer while it drags.
///
/// A frame is all the input that rules ever get. It has every player's, and its methods are about
/// the first: [`player`](Self::player) gives another's.
///
/// ```
/// # reprise_engine::actions! {
/// #     enum Move in "play" { Left, Jump, Grab, Aim } pointer: Grab; sticks: [Aim];
/// # }
/// use reprise_engine::{sim::Frame, value::Vec2};
///
/// let frame = Frame::from_iter([Move::Jump, Move::Left]).pointing(Vec2::new(40, 8));
/// assert!(frame.holds(Move::Grab));
/// assert_eq!(frame.to_string(), "[Left, Jump, Grab(40, 8)]");
///
/// let aiming = Frame::EMPTY.with_stick(Move::Aim, Vec2::new(-90, 127));
/// let both = frame.with_player(1, aiming);
/// assert_eq!(both.player(1).to_string(), "[Aim(-90, 127)]");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Frame<A> {
    players: [PlayerInput; MAX_PLAYERS],
    actions: PhantomData<A>,
}

/// One player's share of a frame. All that is not held is zero, so equal frames are equal bytes.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct PlayerInput {
    /// A bit for each held action, by its index.
    bits: u32,
    pointer: Vec2,
    /// One for each analog action, in order.
    sticks: [[i8; 2]; MAX_STICKS],
}

impl PlayerInput {
    pub const EMPTY: Self = Self {
        bits: 0,
        pointer: Vec2::ZERO,
        sticks: [[0; 2]; MAX_STICKS],
    };
}

/// The low end of an analog action's range.
pub(crate) fn min_tilt<A: Action>(action: A) -> i32 {
    if A::TRIGGERS.contains(&action) {
        0
    } else {
        -FULL_TILT
    }
}

/// Where an analog action is among a player's sticks.
#[inline]
fn slot_of<A: Action>(action: A) -> Option<usize> {
    let mut analog = analog_actions::<A>().take(MAX_STICKS);
    analog.position(|other| other == action)
}

impl<A: Action> Frame<A> {
    /// Nothing held.
    pub const EMPTY: Self = Self::from_inputs([PlayerInput::EMPTY; MAX_PLAYERS]);

    /// Whether an action is held. An analog one is, whenever it is off its centre.
    #[inline]
    pub fn holds(self, action: A) -> bool {
        self.bits() & (1 << action.index()) != 0
    }

    /// -1 or 1 if one of two directions is held, and 0 for neither or both.
    #[inline]
    pub fn axis(self, negative: A, positive: A) -> i32 {
        i32::from(self.holds(positive)) - i32::from(self.holds(negative))
    }

    /// How far a stick is tilted right and down, each up to [`FULL_TILT`].
    ///
    /// Live input stays within a circle, but a replay can hold the corners of the square.
    #[inline]
    pub fn stick(self, action: A) -> Vec2 {
        let [x, y] = slot_of(action).map_or([0; 2], |slot| self.players[0].sticks[slot]);
        Vec2::new(x.into(), y.into())
    }

    /// How far an axis is from its centre, or a trigger is pulled, up to [`FULL_TILT`].
    #[inline]
    pub fn amount(self, action: A) -> i32 {
        self.stick(action).x
    }

    /// The pointer in world pixels, while its action is held.
    #[inline]
    pub fn pointer(self) -> Option<Vec2> {
        let action = A::POINTER?;
        self.holds(action).then_some(self.players[0].pointer)
    }

    /// The held actions, in order.
    pub fn actions(self) -> impl Iterator<Item = A> {
        let bits = self.bits();
        let all = A::ALL.iter().copied();
        all.filter(move |action| bits & (1 << action.index()) != 0)
    }

    /// The input of one player alone, counted from 0. It is empty for one who is not playing.
    #[inline]
    #[must_use]
    pub fn player(self, player: usize) -> Self {
        let mut alone = Self::EMPTY;
        alone.players[0] = *self.players.get(player).unwrap_or(&PlayerInput::EMPTY);
        alone
    }

    /// This frame, with one player's input replaced.
    ///
    /// # Panics
    /// If `player` is over 3.
    #[must_use]
    pub fn with_player(mut self, player: usize, input: Self) -> Self {
        self.players[player] = input.players[0];
        self
    }

    /// This frame, with one more action held. An analog one at its centre goes fully right.
    #[must_use]
    pub fn with(mut self, action: A) -> Self {
        if is_analog(action) && !self.holds(action) {
            return self.with_stick(action, Vec2::new(FULL_TILT, 0));
        }
        self.players[0].bits |= 1 << action.index();
        self
    }

    /// This frame, with an action let go.
    #[must_use]
    pub fn without(mut self, action: A) -> Self {
        if A::POINTER == Some(action) {
            self.players[0].pointer = Vec2::ZERO;
        }
        self.players[0].bits &= !(1 << action.index());
        self.with_stick(action, Vec2::ZERO)
    }

    /// This frame, with a stick tilted. Each part is cut to its range.
    ///
    /// An axis or a trigger takes only `x`. For any other action, the frame is unchanged.
    #[must_use]
    pub fn with_stick(mut self, action: A, tilt: Vec2) -> Self {
        let Some(slot) = slot_of(action) else {
            return self;
        };
        let y = if A::STICKS.contains(&action) {
            tilt.y
        } else {
            0
        };
        let parts = [tilt.x, y].map(|part| part.clamp(min_tilt(action), FULL_TILT) as i8);
        let input = &mut self.players[0];
        input.sticks[slot] = parts;
        input.bits &= !(1 << action.index());
        input.bits |= u32::from(parts != [0; 2]) << action.index();
        self
    }

    /// This frame, with the pointer action held at a position.
    ///
    /// In a game with no pointer action, the frame is unchanged.
    #[must_use]
    pub fn pointing(mut self, pointer: Vec2) -> Self {
        let Some(action) = A::POINTER else {
            return self;
        };
        self.players[0].pointer = pointer;
        self.with(action)
    }

    /// This frame, with a change made to one player's input.
    pub(crate) fn map_player(self, player: usize, change: impl FnOnce(Self) -> Self) -> Self {
        self.with_player(player, change(self.player(player)))
    }

    /// Drops every player's actions but these, which are the first of all the actions.
    pub(crate) fn only(mut self, actions: &[A]) -> Self {
        for &action in &A::ALL[actions.len()..] {
            for player in 0..MAX_PLAYERS {
                self = self.map_player(player, |input| input.without(action));
            }
        }
        self
    }

    /// This frame, without the input of any player past the first `count`.
    #[inline]
    pub(crate) fn first_players(mut self, count: usize) -> Self {
        for input in self.players.iter_mut().skip(count) {
            *input = PlayerInput::EMPTY;
        }
        self
    }

    /// How many players there are up to the last who holds anything, and at least one.
    #[inline(always)]
    pub(crate) fn player_count(self) -> usize {
        let last = self.players.iter().rposition(|input| input.bits != 0);
        last.unwrap_or(0) + 1
    }

    /// A bit for each held action, by its index.
    #[inline]
    pub(crate) fn bits(self) -> u32 {
        self.players[0].bits
    }

    #[inline]
    pub(crate) fn inputs(self) -> [PlayerInput; MAX_PLAYERS] {
        self.players
    }

    /// The reverse of [`inputs`](Self::inputs).
    #[inline]
    pub(crate) const fn from_inputs(players: [PlayerInput; MAX_PLAYERS]) -> Self {
        Self {
            players,
            actions: PhantomData,
        }
    }

    /// Makes a frame of inputs that were read from somewhere, and drops what no frame can hold.
    pub(crate) fn from_unchecked(inputs: &[PlayerInput]) -> Self {
        let mut frame = Self::EMPTY;
        for (player, &input) in inputs.iter().take(MAX_PLAYERS).enumerate() {
            let unchecked = Self::from_inputs([input; MAX_PLAYERS]);
            let mut checked = Self::EMPTY;
            for action in unchecked.actions() {
                checked = checked.with(action);
                checked = checked.with_stick(action, unchecked.stick(action));
            }
            if let Some(pointer) = unchecked.pointer() {
                checked = checked.pointing(pointer);
            }
            frame = frame.with_player(player, checked);
        }
        frame
    }

    /// A held action as a text replay spells it, such as `Jump` or `Aim(-90, 127)`.
    pub(crate) fn spell(self, action: A) -> String {
        let name = action.name();
        if A::POINTER == Some(action) {
            format!("{name}{:?}", self.players[0].pointer)
        } else if A::STICKS.contains(&action) {
            format!("{name}{:?}", self.stick(action))
        } else if is_analog(action) {
            format!("{name}({})", self.amount(action))
        } else {
            name.to_owned()
        }
    }
}

impl<A: Action> Default for Frame<A> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<A: Action> FromIterator<A> for Frame<A> {
    fn from_iter<I: IntoIterator<Item = A>>(actions: I) -> Self {
        actions.into_iter().fold(Self::EMPTY, Self::with)
    }
}

/// Formats each player's input as a text replay spells it. For reading, `|` parts the players.
impl<A: Action> fmt::Display for Frame<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for player in 0..self.player_count() {
            let input = self.player(player);
            let actions = Vec::from_iter(input.actions().map(|action| input.spell(action)));
            let separator = if player == 0 { "" } else { " | " };
            write!(f, "{separator}[{}]", actions.join(", "))?;
        }
        Ok(())
    }
}

impl<A: Action> fmt::Debug for Frame<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
