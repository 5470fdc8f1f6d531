//! The platformer's rules.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

pub(crate) mod components;
mod event;
mod guide;
pub(crate) mod import;
mod invariants;
mod level;
mod rules;
pub(crate) mod sketch;
mod solids;
#[cfg(test)]
mod tests;
mod tiles;
mod tuning;
mod upgrades;

use std::sync::Arc;

use crate::engine::files::{BuiltIn, Data};
use crate::engine::sim::{Counter, Guide, Run, Schedule, Setup, Simulation, State};
use crate::engine::text::{Error, Node, Result, Source};
use crate::engine::value::Vec2;
use components::{Draggable, Hero, Parts, Score, Transform};
pub(crate) use event::Event;
pub(crate) use level::{Level, Prefab, THEMES, TileKind, check_count};
pub(crate) use tiles::{Changes, TILE, Tiles, area_of_cell, feet_of};
use upgrades::Upgrades;

crate::actions! {
    /// What a replay records.
    #[allow(missing_docs)]
    #[non_exhaustive]
    pub enum Action in "play" { Left, Right, Up, Down, Jump, Shoot, Dash, Grab }
    opposites: [(Left, Right), (Up, Down)];
    pointer: Grab;
    optional: [Grab];
}

/// The platformer, set up for one level.
pub struct Reprise {
    pub(crate) level: Arc<Level>,
    pub(crate) is_sandbox: bool,
    start: Option<Vec2>,
    upgrades: Upgrades,
}

type Tick<'a> = crate::engine::sim::Tick<'a, Reprise>;

impl Reprise {
    pub(crate) fn can_drag(&self, tile: &TileKind) -> bool {
        self.is_sandbox || tile.prefab.has::<Draggable>()
    }
}

impl Simulation for Reprise {
    const NAME: &'static str = "reprise";
    const UPGRADES: &'static [&'static str] = upgrades::NAMES;
    const COUNTERS: &'static [Counter<Self>] = &[
        ("deaths", |state| score(state).deaths),
        ("coins", |state| score(state).coins),
        ("secrets", |state| score(state).secrets),
    ];

    type Action = Action;
    type Components = Parts;
    type Globals = Changes;
    type Level = Level;

    fn files() -> Vec<BuiltIn> {
        include!(concat!(env!("OUT_DIR"), "/built_in.rs")).to_vec()
    }

    fn read_level(node: Node, data: Option<&Data>) -> Result<Level> {
        Level::read(node, data)
    }

    fn import_level(
        file: &Source,
        path: &std::path::Path,
        data: &Data,
    ) -> Option<Result<(String, Vec<Error>)>> {
        import::import(file, path, None, data)
    }

    fn doubt_level(level: &Level, node: Node) -> Vec<Error> {
        level.doubts(node)
    }

    fn new(setup: &Setup<Self>) -> Self {
        Self {
            level: Arc::clone(&setup.level),
            is_sandbox: setup.sandbox,
            start: setup.start,
            upgrades: Upgrades::new(&setup.upgrades),
        }
    }

    fn schedule(&self) -> Schedule<Self> {
        rules::schedule(&self.level)
    }

    fn capacity(&self) -> u32 {
        /// For shots, and whatever else play makes.
        const SPARE: u32 = 256;
        self.level.entity_count + SPARE
    }

    fn default_seed(level: &Level) -> u64 {
        level.seed
    }

    fn level_name(level: &Level) -> Option<&str> {
        Some(level.name.as_str()).filter(|name| !name.is_empty())
    }

    fn player(state: &State<Self>) -> Option<Vec2> {
        state
            .world
            .query::<(&Hero, &Transform)>()
            .next()
            .map(|(_, transform)| transform.position)
    }

    fn guide(start: &Run<Self>) -> Box<dyn Guide<Self>> {
        Box::new(guide::Scout::new(start))
    }

    fn check(&self, state: &State<Self>) -> Result<(), String> {
        invariants::check(&self.level, state)
    }
}

pub(crate) fn score(state: &State<Reprise>) -> Score {
    state
        .world
        .query::<&Score>()
        .next()
        .copied()
        .unwrap_or_default()
}
