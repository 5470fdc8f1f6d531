//! The platformer's rules.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod changed_cells;
mod changes;
pub(crate) mod components;
mod event;
mod finder;
mod goal_distances;
pub(crate) mod grid;
pub(crate) mod invariants;
pub(crate) mod level;
mod platforms;
pub(crate) mod players;
mod solids;
mod spatial_index;
pub(crate) mod systems;
pub(crate) mod takes;
mod tape;
#[cfg(test)]
mod tests;
mod tiles;
pub(crate) mod tuning;
pub(crate) mod upgrades;

use std::sync::Arc;

pub(crate) use changes::Changes;
use components::{Draggable, Recorder, Score};
pub(crate) use event::Event;
use goal_distances::GoalDistances;
pub(crate) use level::{Level, Prefab, THEMES, TileKind, can_be_stood_on, check_entity_count};
pub(crate) use platforms::is_platform;
use reprise_engine::ecs::Entity;
use reprise_engine::sim::{Setup, State};
use reprise_engine::value::Vec2;
pub(crate) use tape::MAX_TAKE_TICKS;
pub(crate) use tiles::Tiles;
use upgrades::Upgrades;

reprise_engine::actions! {
    /// What a replay records.
    #[allow(missing_docs)]
    #[non_exhaustive]
    pub enum Action in "play" {
        Left, Right, Up, Down, Jump, Shoot, Dash, Grab,
        Echo, Retake, Discard, Clear,
    }
    opposites: [(Left, Right), (Up, Down)];
    pointer: Grab;
    optional: [Grab, Echo, Retake, Discard, Clear];
}

impl Action {
    /// The actions that wind a take back. They come last, and need a recorder.
    pub(crate) const FOR_ECHOES: [Self; 4] = [Self::Echo, Self::Retake, Self::Discard, Self::Clear];
}

/// The first player's hero, which is spawned first and never despawned. The partner and the echoes
/// are heroes too.
pub(crate) const HERO: Entity = Entity::FIRST;

/// The platformer, set up for one level.
pub struct Reprise {
    pub(crate) level: Arc<Level>,
    /// In the sandbox, the pointer can drag every tile.
    pub(crate) is_sandbox: bool,
    /// Where the hero's feet start, if not at the level's own start.
    pub(crate) start: Option<Vec2>,
    upgrades: Upgrades,
    pub(crate) has_recorder: bool,
    /// Whether there can be any hero but the first.
    has_company: bool,
    /// Whether a batch of ticks [parks](systems::parking) distant fixtures.
    can_park: bool,
    /// Only a run for two has these, to tell who is ahead.
    goal_distances: Option<GoalDistances>,
    /// No rule reads this. In a whole-game run, friends have nothing to say.
    pub(crate) is_whole_game: bool,
}

type Tick<'a> = reprise_engine::sim::Tick<'a, Reprise>;

impl Reprise {
    pub(crate) fn from_setup(setup: &Setup<Self>) -> Self {
        let has_recorder = setup.level.uses::<Recorder>();
        let is_for_two = setup.players > 1;
        let has_company = has_recorder || is_for_two;
        Self {
            level: Arc::clone(&setup.level),
            is_sandbox: setup.sandbox,
            start: setup.start,
            upgrades: Upgrades::new(&setup.upgrades, &setup.assists),
            has_recorder,
            has_company,
            can_park: systems::parking::is_worthwhile(&setup.level, has_company),
            goal_distances: is_for_two.then(|| GoalDistances::new(&setup.level)),
            is_whole_game: setup.series.is_some(),
        }
    }

    pub(crate) fn is_for_two(&self) -> bool {
        self.goal_distances.is_some()
    }

    /// Whether the pointer may pick up this kind of tile.
    pub(crate) fn can_drag(&self, tile: &TileKind) -> bool {
        self.is_sandbox || tile.prefab.has::<Draggable>()
    }
}

/// Counts the steps of a loop that grows with a crowd, so that tests need no clock.
#[inline(always)]
fn count_work(_steps: usize) {
    #[cfg(test)]
    tests::work::add(_steps);
}

/// The hero's score.
pub(crate) fn score(state: &State<Reprise>) -> Score {
    let score = state.world.query::<&Score>().next();
    score.copied().unwrap_or_default()
}
