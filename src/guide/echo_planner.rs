//! The distance to the goal, by way of the plates that echoes have to be left on.
//!
//! Each recorder is a stage, which ends at the next recorder toward the goal. Within a stage there
//! is a distance field for each set of held channels, in which a plate leads back to the recorder.

use std::collections::BTreeMap;

use reprise_engine::ecs::{Entity, With, World};
use reprise_engine::sim::{Run, State};
use reprise_engine::value::{Rect, Vec2};

use super::cost_map::{CostMap, DistanceField};
use super::footholds;
use super::frontier::Target;
use super::hero_state::HeroState;
use super::pathfinder::Pathfinder;
use crate::rules::components::*;
use crate::rules::grid::{TILE, UP, cell_of, cells_under};
use crate::rules::takes::{MAX_ECHOES, room_tick};
use crate::rules::{HERO, MAX_TAKE_TICKS, Reprise, Tiles};

/// What a take adds to a distance. It is more than the wait for the echo is ever taken to cost,
/// so that winding back on a plate always counts as progress.
const TAKE_PIXELS: u32 = 600;
/// The planner stops adding fields at either of these totals, and the search goes on without them.
const MAX_FIELDS: usize = 256;
const MAX_FIELD_CELLS: usize = 1 << 22;

/// The channels that echoes hold, sorted.
type Held = [Option<u8>; MAX_ECHOES];

/// Where a state is in the plan.
#[derive(Clone, Copy, Hash)]
pub(super) struct EchoState {
    /// The feet of the recorder whose takes are running, and what its echoes are to hold.
    stage: Option<(Vec2, Held)>,
    /// How many echoes are alive, and how many plates are down, which differ if the plan fails.
    counts: [usize; 2],
}

pub(super) struct EchoPlanner {
    recorders: Vec<(Vec2, Rect)>,
    plates: Vec<(u8, Rect)>,
    fields: BTreeMap<(Vec2, Held), DistanceField>,
    /// The field for when no take is running.
    between_stages: DistanceField,
}

impl EchoPlanner {
    /// Returns `None` for a level that has no use for an echo on a plate.
    pub fn new(start: &Run<Reprise>, pathfinder: &Pathfinder) -> Option<Self> {
        let world = &start.state().world;
        let area = |at: &Transform, bounds: &BoundingBox| bounds.at(at.position);
        let plates = world.query::<(&Plate, &Transform, &BoundingBox)>();
        let plates =
            Vec::from_iter(plates.map(|(plate, at, bounds)| (plate.channel, area(at, bounds))));
        let recorders = world.query::<With<(&Transform, &BoundingBox), Recorder>>();
        let mut recorders =
            Vec::from_iter(recorders.map(|(at, bounds)| (at.position, area(at, bounds))));
        if plates.is_empty() || recorders.is_empty() {
            return None;
        }
        recorders.sort_by_key(|&(feet, _)| {
            pathfinder
                .distance_through_doors(feet + UP)
                .unwrap_or(u32::MAX)
        });

        let mut builder = Builder {
            start,
            plates: &plates,
            cost_maps: BTreeMap::new(),
            fields: BTreeMap::new(),
        };
        let mut entrances = pathfinder.goal_targets();
        let mut exits = entrances.clone();
        for &(feet, _) in &recorders {
            if let Some(distance) = builder.plan(feet, Held::default(), &exits) {
                let cell = cell_of(feet);
                entrances.push(Target { cell, distance });
                let distance = distance + TAKE_PIXELS;
                exits = vec![Target { cell, distance }];
            }
        }
        Some(Self {
            between_stages: builder
                .cost_map(Held::default())
                .distance_field(entrances, &[]),
            fields: builder.fields,
            recorders,
            plates,
        })
    }

    pub fn read(&self, state: &State<Reprise>) -> EchoState {
        let world = &state.world;
        let plates = world.query::<With<&Animation, Plate>>();
        let session = state.globals.takes.session.as_ref();
        EchoState {
            stage: session.map(|session| (session.recorder, self.held_in(state))),
            counts: [
                world.query::<&Echo>().count(),
                plates.filter(|look| look.pose == Pose::On).count(),
            ],
        }
    }

    pub fn distance_pixels(&self, echoes: EchoState, point: Vec2) -> Option<u32> {
        match echoes.stage {
            Some(stage) => self.fields.get(&stage)?.at_point(point),
            None => self.between_stages.at_point(point),
        }
    }

    /// How long it is until every echo is at rest or, at the next recorder, until it can be used.
    pub fn wait_ticks(&self, state: &State<Reprise>, hero: &HeroState) -> u32 {
        let takes = &state.globals.takes;
        let Some(session) = &takes.session else {
            return 0;
        };
        let is_next =
            |&(feet, area): &(Vec2, Rect)| feet != session.recorder && area.contains(hero.centre);
        let ticks = if self.recorders.iter().any(is_next) {
            MAX_TAKE_TICKS
        } else {
            takes.longest_echo_ticks()
        };
        ticks.saturating_sub(takes.elapsed_ticks(room_tick(state)))
    }

    /// Whether an echo that ended here would hold a channel that none does yet.
    pub fn is_echo_useful(&self, state: &State<Reprise>, hero: &HeroState) -> bool {
        let takes = &state.globals.takes;
        let can_add_echo = takes.session.is_some()
            && takes.echo_tapes().len() < MAX_ECHOES
            && !takes.tape.is_full();
        let channel = self.channel_under(&state.world, hero.transform.position);
        can_add_echo
            && hero.body.on_ground
            && channel.is_some()
            && !self.held_in(state).contains(&channel)
    }

    fn held_in(&self, state: &State<Reprise>) -> Held {
        let mut held = Held::default();
        for (channel, tape) in held.iter_mut().zip(state.globals.takes.echo_tapes()) {
            *channel = self.channel_under(&state.world, tape.ended_at);
        }
        held.sort_unstable();
        held
    }

    fn channel_under(&self, world: &World<Parts>, feet: Vec2) -> Option<u8> {
        let hero = world.get::<BoundingBox>(HERO)?.at(feet);
        let &(channel, _) = self.plates.iter().find(|(_, plate)| plate.overlaps(hero))?;
        Some(channel)
    }
}

struct Builder<'a> {
    start: &'a Run<Reprise>,
    plates: &'a [(u8, Rect)],
    cost_maps: BTreeMap<Held, CostMap>,
    fields: BTreeMap<(Vec2, Held), DistanceField>,
}

impl Builder<'_> {
    /// Makes the fields from one set of held channels on, and returns the recorder's distance.
    fn plan(&mut self, recorder: Vec2, held: Held, exits: &[Target]) -> Option<u32> {
        if !self.fields.contains_key(&(recorder, held)) {
            let level_size = self.start.rules().level.size;
            let cell_count = (level_size.x * level_size.y) as usize;
            if self.fields.len() >= MAX_FIELDS.min(MAX_FIELD_CELLS / cell_count) {
                return None;
            }
            let mut targets = exits.to_vec();
            for &(channel, area) in self.plates {
                if let Some(more) = with_channel(held, channel)
                    && let Some(distance) = self.plan(recorder, more, exits)
                {
                    let cell = area.centre() / TILE;
                    let distance = distance + TAKE_PIXELS;
                    targets.push(Target { cell, distance });
                }
            }
            let field = self.cost_map(held).distance_field(targets, &[]);
            self.fields.insert((recorder, held), field);
        }
        self.fields[&(recorder, held)].at_point(recorder + UP)
    }

    /// The level as it is while some channels are held.
    fn cost_map(&mut self, held: Held) -> &CostMap {
        self.cost_maps.entry(held).or_insert_with(|| {
            let level = &self.start.rules().level;
            let world = switched(&self.start.state().world, held);
            let tiles = Tiles::of(self.start);
            let gates = world.query::<With<(&Gate, &Transform, &BoundingBox), Solid>>();
            let walls =
                gates.flat_map(|(_, at, bounds)| cells_under(bounds.at(at.position)).points());
            CostMap::new(level, &footholds::find(level, tiles, &world), walls)
        })
    }
}

/// Adds a channel, unless it is there already or no echo is left for it.
fn with_channel(mut held: Held, channel: u8) -> Option<Held> {
    if held[0].is_some() || held.contains(&Some(channel)) {
        return None;
    }
    held[0] = Some(channel);
    held.sort_unstable();
    Some(held)
}

/// A copy of the starting world, with the held channels' gates switched and other lifts at rest.
fn switched(start: &World<Parts>, held: Held) -> World<Parts> {
    let mut world = start.clone();
    for (entity, gate) in start.query::<(Entity, &Gate)>() {
        if !held.contains(&Some(gate.channel)) {
            continue;
        }
        if gate.is_inverted {
            world.insert(entity, Solid);
        } else {
            world.remove::<Solid>(entity);
        }
    }
    for (entity, driven) in start.query::<(Entity, &Driven)>() {
        if !held.contains(&Some(driven.channel)) {
            world.remove::<Path>(entity);
        }
    }
    world
}
