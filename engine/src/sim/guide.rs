//! All that a search has to know about a game.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::{Action, Frame, Simulation, State};

/// A game's moves and its measure of progress, made for one level. It steers a search, and no rule reads it.
pub trait Guide<S: Simulation>: Send + Sync {
    /// The frames that are worth holding from this state, the plainest first. Each one more slows the search.
    fn moves(&self, state: &State<S>) -> &[Frame<S::Action>];

    /// How a state stands, or `None` if it is not worth going on from, as after a death.
    fn standing(&self, state: &State<S>) -> Option<Standing>;

    /// Why no run can finish, if that is certain.
    fn impossible(&self) -> Option<String> {
        None
    }
}

/// How far a state is from finishing, and which other states it is like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub(crate) distance: u32,
    pub(crate) region: u64,
    pub(crate) kind: u64,
}

impl Standing {
    /// - `distance` guesses the ticks left. A wrong guess costs time, and never hides a solution.
    /// - `region` is coarse, such as the player's cell and keys. A search shares its effort among regions.
    /// - `detail` is whatever else matters, such as speed. Of the states alike in both, only the earliest is kept.
    pub fn new(distance: u32, region: impl Hash, detail: impl Hash) -> Self {
        let region = FxBuildHasher.hash_one(region);
        Self {
            distance,
            region,
            kind: FxBuildHasher.hash_one((region, detail)),
        }
    }
}

/// For a game with no guide of its own: it tries each action alone, and takes any counter that rises for progress.
pub(super) struct Blind<A>(Vec<Frame<A>>);

impl<A: Action> Blind<A> {
    pub fn new() -> Self {
        let alone = A::ALL
            .iter()
            .filter(|&&action| A::POINTER != Some(action))
            .map(|&it| Frame::EMPTY.with(it));
        Self([Frame::EMPTY].into_iter().chain(alone).collect())
    }
}

impl<S: Simulation> Guide<S> for Blind<S::Action> {
    fn moves(&self, _: &State<S>) -> &[Frame<S::Action>] {
        &self.0
    }

    fn standing(&self, state: &State<S>) -> Option<Standing> {
        const TICKS_A_COUNT: u32 = 120;
        let counted = S::COUNTERS
            .iter()
            .fold(0_u32, |sum, (_, count)| sum.saturating_add(count(state)));
        let distance = u32::from(u16::MAX).saturating_sub(counted) * TICKS_A_COUNT;
        Some(Standing::new(
            distance,
            (counted, S::player(state).map(|at| at / 16)),
            state.hash(),
        ))
    }
}
