use super::{Frame, Simulation};
use crate::ecs::{Entity, Events, ReadQuery, World};
use crate::value::{Random, Vec2};

/// Emitted, about no entity, on the tick that a run finishes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finished;

/// Emit this at a checkpoint. `verify` reports the tick as a split, and play shows the gap to each ghost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Split {
    /// Where the checkpoint is, by which the splits of two runs are matched.
    pub at: Vec2,
}

/// What a system works with. The fields can be borrowed separately.
pub struct Tick<'a, S: Simulation> {
    /// The level and all else that never changes.
    pub rules: &'a S,
    /// The number of the tick that is being made: 0 in the start phase, then from 1.
    pub number: u32,
    /// What is held during this tick.
    pub input: Frame<S::Action>,
    /// The entities.
    pub world: &'a mut World<S::Components>,
    /// The state that belongs to no entity.
    pub globals: &'a mut S::Globals,
    /// The only source of chance.
    pub random: &'a mut Random,
    /// What has happened in this tick so far.
    pub events: &'a mut Events,
    pub(super) last_input: Frame<S::Action>,
    pub(super) finished: &'a mut bool,
}

impl<S: Simulation> Tick<'_, S> {
    /// Whether an action is held now and was not a tick ago.
    #[inline]
    pub fn pressed(&self, action: S::Action) -> bool {
        self.input.holds(action) && !self.last_input.holds(action)
    }

    /// Makes this tick the run's last.
    pub fn finish(&mut self) {
        if !std::mem::replace(self.finished, true) {
            self.events.emit(None, Finished);
        }
    }

    /// Calls `rule` for each active entity that matches, with the whole tick to change. It follows the rules of a
    /// [`Walk`](crate::ecs::Walk).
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
