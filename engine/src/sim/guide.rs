//! All that a search has to know about a game.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::{Action, FULL_TILT, Frame, Simulation, State, is_analog};
use crate::value::Rect;

/// A game's moves and its measure of progress, made for one level.
///
/// A guide steers a search, and no rule reads it.
///
/// ```
/// # use reprise_engine::example::{Action, Walk};
/// use reprise_engine::sim::{Assessment, Frame, Guide, Run, Setup, State};
///
/// struct GoRight {
///     moves: Vec<Frame<Action>>,
/// }
///
/// impl Guide<Walk> for GoRight {
///     fn moves(&self, _: &State<Walk>) -> &[Frame<Action>] {
///         &self.moves
///     }
///
///     fn standing(&self, state: &State<Walk>) -> Option<Assessment> {
///         let x = state.globals;
///         Some(Assessment::new(x.abs_diff(100), x / 16, x))
///     }
/// }
///
/// let guide = GoRight { moves: vec![Frame::from_iter([Action::Right])] };
/// let run = Run::new(&Setup::<Walk>::new(100));
/// assert_eq!(guide.standing(run.state()), Some(Assessment::new(100, 0, 0)));
/// ```
pub trait Guide<S: Simulation>: Send + Sync {
    /// The frames that are worth holding from this state, the simplest first.
    ///
    /// Each extra move slows the search.
    fn moves(&self, state: &State<S>) -> &[Frame<S::Action>];

    /// Like [`moves`](Self::moves), for a guide that makes some of them anew for each state.
    #[doc(hidden)]
    fn list_moves(&self, state: &State<S>, moves: &mut Vec<Frame<S::Action>>) {
        self.moves(state).clone_into(moves);
    }

    /// Assesses a state: how near the goal it stands, and which states it is like.
    ///
    /// Return `None` for a state that is not worth going on from, as after a death.
    fn standing(&self, state: &State<S>) -> Option<Assessment>;

    /// Why no run can finish, if that is certain.
    fn impossible(&self) -> Option<String> {
        None
    }

    /// What the search never tries in this level, to say when it finds no way.
    #[doc(hidden)]
    fn blind_spot(&self) -> Option<&'static str> {
        None
    }
}

/// How far a state is from finishing, and which other states it is like.
///
/// ```
/// use reprise_engine::sim::Assessment;
///
/// let cell = (3, 5);
/// let running = Assessment::new(90, cell, "running");
/// assert_ne!(running, Assessment::new(90, cell, "falling"));
/// ```
pub type Assessment = Standing;

/// Another name for [`Assessment`]: where a state stands in a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// A guess at the ticks left.
    pub(crate) distance: u32,
    /// The hash of the region.
    pub(crate) region: u64,
    /// The hash of the region and the detail. States that share it count as duplicates.
    pub(crate) kind: u64,
}

impl Assessment {
    /// Assesses a state.
    ///
    /// - `distance` guesses the ticks left. A wrong guess costs time, and never hides a solution.
    /// - `region` is coarse, such as the player's cell and keys. A search shares its effort among
    ///   regions.
    /// - `detail` is whatever else matters, such as speed. Of the states alike in both, only the
    ///   earliest is kept.
    pub fn new(distance: u32, region: impl Hash, detail: impl Hash) -> Self {
        let region = FxBuildHasher.hash_one(region);
        Self {
            distance,
            region,
            kind: FxBuildHasher.hash_one((region, detail)),
        }
    }
}

/// The guide for a game that has none of its own.
///
/// It tries each action of each player alone, with a stick in eight directions, and takes any
/// counter that rises for progress.
pub(super) struct DefaultGuide<A> {
    moves: Vec<Frame<A>>,
}

impl<A: Action> DefaultGuide<A> {
    pub fn new(players: usize) -> Self {
        let mut moves = vec![Frame::EMPTY];
        for player in 0..players {
            for input in A::ALL.iter().copied().flat_map(ways_to_hold) {
                let frame = Frame::EMPTY.with_player(player, input);
                if !moves.contains(&frame) {
                    moves.push(frame);
                }
            }
        }
        Self { moves }
    }
}

fn ways_to_hold<A: Action>(action: A) -> Vec<Frame<A>> {
    if is_analog(action) {
        let directions = Rect::new(-1, -1, 3, 3).points();
        let tilted = |direction| Frame::EMPTY.with_stick(action, direction * FULL_TILT);
        directions.map(tilted).collect()
    } else if A::POINTER == Some(action) {
        Vec::new()
    } else {
        vec![Frame::EMPTY.with(action)]
    }
}

impl<S: Simulation> Guide<S> for DefaultGuide<S::Action> {
    fn moves(&self, _: &State<S>) -> &[Frame<S::Action>] {
        &self.moves
    }

    fn standing(&self, state: &State<S>) -> Option<Assessment> {
        /// The real goal is unknown, so aim for a total that a game is unlikely to reach.
        const GOAL_TOTAL: u32 = u16::MAX as u32;
        const TICKS_PER_COUNT: u32 = 120;
        const REGION_PIXELS: i32 = 16;

        let mut total = 0_u32;
        for (_, count) in S::COUNTERS {
            total = total.saturating_add(count(state));
        }
        let distance = GOAL_TOTAL.saturating_sub(total) * TICKS_PER_COUNT;
        let cell = S::player(state).map(|position| position / REGION_PIXELS);
        Some(Assessment::new(distance, (total, cell), state.hash()))
    }
}
