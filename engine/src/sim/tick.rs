//! What a system is given, and the events that the engine itself understands.

use super::outcome::Outcome;
use super::{Frame, Scratch, Simulation};
use crate::ecs::{Entity, Events, ReadQuery, World};
use crate::value::{Random, Vec2};

/// Emitted, about no entity, on the tick that a run finishes.
///
/// ```
/// # use reprise_engine::example::{Action, Walk};
/// use reprise_engine::sim::{Finished, Frame, Run, Setup};
///
/// let mut run = Run::new(&Setup::<Walk>::new(1)); // The goal is one step away.
/// run.step(Frame::from_iter([Action::Right]));
/// assert!(run.events().read::<Finished>().eq([(None, Finished)]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finished;

/// Emitted, about no entity, on the tick that a run is lost. It is read as [`Finished`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lost;

/// The event for a game to emit at a checkpoint.
///
/// `verify` reports the tick as a split, and play shows the gap to each ghost.
///
/// ```
/// use reprise_engine::{ecs::Events, sim::Split, value::Vec2};
///
/// let mut events = Events::default(); // In a system, this is `tick.events`.
/// events.emit(None, Split { at: Vec2::new(320, 96) });
/// assert_eq!(events.read::<Split>().count(), 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Split {
    /// Where the checkpoint is, by which the splits of two runs are matched.
    pub at: Vec2,
}

/// What a system works with. The fields can be borrowed separately.
///
/// ```
/// # use reprise_engine::example::{Action, Walk};
/// use reprise_engine::sim::{Phase, Schedule, Tick};
///
/// fn leap(tick: &mut Tick<Walk>) {
///     if tick.pressed(Action::Jump) {
///         *tick.globals += tick.random.range(1..=6);
///     }
/// }
///
/// let schedule = Schedule::default().add(Phase::Update, "leap", leap);
/// assert_eq!(schedule.list().count(), 1);
/// ```
pub struct Tick<'a, S: Simulation> {
    /// The level and all else that never changes.
    pub rules: &'a S,
    /// The number of the tick that is being made: 0 in the start phase, then from 1.
    pub number: u32,
    /// What is held during this tick. `input.player(1)` is the second player's.
    pub input: Frame<S::Action>,
    /// The entities.
    pub world: &'a mut World<S::Components>,
    /// The state that belongs to no entity.
    pub globals: &'a mut S::Globals,
    /// The only source of random numbers.
    pub random: &'a mut Random,
    /// What has happened in this tick so far.
    pub events: &'a mut Events,
    /// Working memory, which is no part of the state.
    #[doc(hidden)]
    pub scratch: &'a mut Scratch,
    pub(super) last_input: &'a Frame<S::Action>,
    pub(super) outcome: &'a mut Outcome,
}

impl<S: Simulation> Tick<'_, S> {
    /// Whether an action is held now and was not a tick ago.
    #[inline]
    pub fn pressed(&self, action: S::Action) -> bool {
        self.input.holds(action) && !self.last_input.holds(action)
    }

    /// Like [`pressed`](Self::pressed), for any player. The first is 0.
    #[inline]
    pub fn pressed_by(&self, player: usize, action: S::Action) -> bool {
        self.input.player(player).holds(action) && !self.last_input.player(player).holds(action)
    }

    /// Makes this tick the run's last, with its goal reached.
    pub fn finish(&mut self) {
        if *self.outcome == Outcome::Unfinished {
            *self.outcome = Outcome::Finished;
            self.events.emit(None, Finished);
        }
    }

    /// Makes this tick the run's last, as a loss. Of this and `finish`, the first call counts.
    pub fn lose(&mut self) {
        if *self.outcome == Outcome::Unfinished {
            *self.outcome = Outcome::Lost;
            self.events.emit(None, Lost);
        }
    }

    /// Calls `rule` for each active entity that matches, with the whole tick to change.
    ///
    /// Entities are visited as in a [`Walk`](crate::ecs::Walk).
    #[inline]
    pub fn each<Q: ReadQuery<S::Components>>(&mut self, mut rule: impl FnMut(&mut Self, Entity)) {
        if self.world.query::<Q>().has_none() {
            return;
        }
        let mut walk = self.world.walk::<Q>();
        while let Some(entity) = walk.next(self.world) {
            rule(self, entity);
        }
    }
}
