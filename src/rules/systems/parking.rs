//! Parking: in a batch of ticks, a fixture that no body is near is left out of every system.
//!
//! A fixture is an entity that does nothing but stand still or follow a path, such as a checkpoint,
//! a moth or a lift. Its place is a function of the tick, so it can be made inactive, and be put
//! where it belongs once a body comes near or the state is wanted. No hash can tell.
//!
//! Each body has a zone, in which it can move with no parked fixture in reach. A rule that looks
//! for solids anywhere else calls [`unpark_near`] or [`unpark_all`] first.

use reprise_engine::ecs::{Entity, With, Without, World};
use reprise_engine::value::{Fixed, Name, Rect, Vec2};

use super::pushing::MAX_STEP_PIXELS;
use super::{HERO, Scratch};
use crate::rules::components::*;
use crate::rules::grid::{TILE, area_around};
use crate::rules::spatial_index::{ALL_IDS, SpatialIndex};
use crate::rules::{Level, Reprise, Tick, is_platform};

/// All that a fixture may have. A component that is not listed keeps its entity from being parked.
type FixtureParts<'a> = (
    (&'a Name, &'a Transform, &'a BoundingBox, &'a Animation),
    (&'a Path, &'a Waypoints, &'a Solid, &'a OneWay),
    (&'a Enemy, &'a Health, &'a Shield, &'a Harmful, &'a Hazard),
    (&'a Pickup, &'a Spring, &'a Checkpoint, &'a Goal),
    (&'a Speaks, &'a Scenery),
);

/// How far a body can go before its zone is made anew. Most enemies are slow, or stand still.
const FAST_ZONE_PIXELS: Vec2 = Vec2::new(40, 40);
const SLOW_ZONE_PIXELS: Vec2 = Vec2::new(12, 12);
/// How often the fixtures that no zone needs any more are parked.
const ROUND_TICKS: u32 = 64;
/// With fewer fixtures than this, and none on a path, watching the bodies costs more than it saves.
const MIN_STILL_FIXTURES: usize = 12;
/// Parking is given up if a tick's searches meet the fixtures this many times each, as in a pile.
const MAX_FINDS_PER_FIXTURE: usize = 16;

#[derive(Default)]
pub(super) struct Parking {
    is_on: bool,
    fixtures: Vec<Fixture>,
    /// All that each fixture ever covers. An id is a position in `fixtures`.
    index: SpatialIndex,
    /// The ids of the fixtures that are not parked.
    unparked: Vec<u32>,
    /// By the slot of its body.
    zones: Vec<Zone>,
    /// Zones of an earlier round are void.
    round: u32,
    next_round_tick: u32,
    finds: usize,
    /// The ticks that the flyers and the platforms have been moved for.
    flyer_tick: u32,
    pub platform_tick: u32,
    /// The ids of the parked fixtures that are needed now.
    found: Vec<u32>,
    /// The entities that are about to be made active, or inactive.
    switched: Vec<Entity>,
}

struct Fixture {
    entity: Entity,
    /// The tick that its place is of, while it is parked.
    parked_at: Option<u32>,
    /// The last round in which a zone needed it.
    needed_in: u32,
}

#[derive(Clone, Copy, Default)]
struct Zone {
    /// The body's generation, and the round.
    owner: (u32, u32),
    /// Where the body's feet may be.
    feet: Rect,
}

/// Several heroes carry each other, and echoes copy the room, so their levels park nothing.
pub(crate) fn is_worthwhile(level: &Level, has_company: bool) -> bool {
    let still = level.placements().filter(|(_, prefab, _)| {
        prefab.has::<BoundingBox>() && !prefab.has::<Body>() && !prefab.has::<Sleeper>()
    });
    !has_company && (level.uses::<Path>() || still.count() >= MIN_STILL_FIXTURES)
}

/// Begins to park. After the first time in a batch, the fixtures are known already.
pub(super) fn begin(tick: &mut Tick, is_first: bool) {
    let parking = &mut tick.scratch.get::<Scratch>().parking;
    if is_first {
        parking.find_fixtures(tick.number, tick.world);
    }
    parking.is_on = true;
    parking.next_round_tick = 0;
    parking.flyer_tick = tick.number;
    parking.platform_tick = tick.number;
}

/// Puts every fixture back, and parks no more.
pub(super) fn end(tick: &mut Tick) {
    unpark_all(tick);
    tick.scratch.get::<Scratch>().parking.is_on = false;
}

/// Gives each body that has left its zone a new one, just before anything on a path moves.
pub(super) fn watch_bodies(tick: &mut Tick) {
    type Bodies<'a> = With<(Entity, &'a Transform), Body>;

    let parking = &mut tick.scratch.get::<Scratch>().parking;
    if !parking.is_on {
        return;
    }
    let is_new_round = tick.number >= parking.next_round_tick;
    if is_new_round {
        parking.round += 1;
        parking.next_round_tick = tick.number.saturating_add(ROUND_TICKS);
    }
    parking.finds = 0;
    for (body, transform) in tick.world.query::<Bodies>().one_by_one() {
        if !parking.is_in_zone(body, transform.position) {
            parking.make_zone(body, transform.position, tick.world, tick.rules);
        }
    }
    parking.unpark_found(tick.world);
    if is_new_round && parking.is_on {
        parking.park_unneeded(tick.world);
    }
    parking.flyer_tick = tick.number;
}

/// Unparks whatever a body that appears in an area could meet in this tick.
#[inline]
pub(super) fn unpark_near(tick: &mut Tick, area: Rect) {
    let Scratch {
        parking, platforms, ..
    } = tick.scratch.get();
    if parking.is_on {
        parking.find_in(area.grown(reach_pixels(area)));
        if parking.unpark_found(tick.world) {
            platforms.read(tick.world);
        }
    }
}

/// The list of platforms is out of date after this.
pub(super) fn unpark_all(tick: &mut Tick) {
    let parking = &mut tick.scratch.get::<Scratch>().parking;
    if parking.is_on {
        parking.find_all();
        parking.unpark_found(tick.world);
        parking.next_round_tick = 0;
    }
}

/// How far from its box a body can meet anything in one tick.
///
/// Platforms push it one step at most, or else `paths::move_platforms` unparks everything. If it is
/// squeezed, it slips out by up to its own size. Then it moves by itself, by a tile at most.
fn reach_pixels(area: Rect) -> i32 {
    let size = area.size();
    2 * MAX_STEP_PIXELS + size.x.max(size.y).max(TILE) + 2
}

/// How much further a hero reaches: by a nudge along each axis, a wall jump and its coin magnet.
fn hero_reach_pixels(rules: &Reprise) -> i32 {
    let tuning = &rules.level.tuning;
    2 * i32::from(tuning.corner_nudge_pixels)
        + i32::from(tuning.wall_reach_pixels)
        + rules.upgrades.coin_reach_pixels()
}

impl Parking {
    pub fn has_parked(&self) -> bool {
        self.is_on && self.unparked.len() < self.fixtures.len()
    }

    fn find_fixtures(&mut self, tick: u32, world: &World<Parts>) {
        self.fixtures.clear();
        let candidates = world.query::<Without<Without<Entity, Body>, Sleeper>>();
        let areas = candidates.one_by_one().filter_map(|entity| {
            let area = fixture_area(entity, tick, world)?;
            self.fixtures.push(Fixture {
                entity,
                parked_at: None,
                needed_in: self.round,
            });
            Some(area)
        });
        self.index.build((0..).zip(areas));
        self.unparked.clear();
        self.unparked.extend(0..self.fixtures.len() as u32);
    }

    #[inline(always)]
    fn is_in_zone(&self, body: Entity, feet: Vec2) -> bool {
        let zone = self.zones.get(body.index() as usize);
        zone.is_some_and(|it| it.owner == (body.generation(), self.round) && it.feet.contains(feet))
    }

    #[inline(never)]
    fn make_zone(&mut self, body: Entity, feet: Vec2, world: &World<Parts>, rules: &Reprise) {
        let slot = body.index() as usize;
        if slot >= self.zones.len() {
            self.zones.resize(slot + 1, Zone::default());
        }
        let Body { velocity, .. } = world.get(body).copied().unwrap_or_default();
        let is_slow = body != HERO && velocity.x.abs() + velocity.y.abs() < Fixed::PIXEL;
        let margin = if is_slow {
            SLOW_ZONE_PIXELS
        } else {
            FAST_ZONE_PIXELS
        };
        let zone = area_around(feet, margin);
        self.zones[slot] = Zone {
            owner: (body.generation(), self.round),
            feet: zone,
        };
        let bounds = world.get::<BoundingBox>(body).copied().unwrap_or_default();
        let mut reach = reach_pixels(bounds.at(feet));
        if body == HERO {
            reach += hero_reach_pixels(rules);
        }
        self.find_in(bounds.at(zone.min).union(bounds.at(zone.max)).grown(reach));
    }

    /// Notes that the fixtures which ever come into an area are needed.
    fn find_in(&mut self, area: Rect) {
        if self.finds > MAX_FINDS_PER_FIXTURE * self.fixtures.len() {
            if std::mem::take(&mut self.is_on) {
                self.find_all();
            }
            return;
        }
        for (id, _) in self.index.search(area, ALL_IDS) {
            self.finds += 1;
            let fixture = &mut self.fixtures[id as usize];
            if std::mem::replace(&mut fixture.needed_in, self.round) != self.round
                && fixture.parked_at.is_some()
            {
                self.found.push(id);
            }
        }
    }

    fn find_all(&mut self) {
        self.found.clear();
        for (id, fixture) in (0..).zip(&self.fixtures) {
            if fixture.parked_at.is_some() {
                self.found.push(id);
            }
        }
    }

    /// Returns whether there were any.
    #[inline]
    fn unpark_found(&mut self, world: &mut World<Parts>) -> bool {
        if self.found.is_empty() {
            return false;
        }
        self.move_and_activate_found(world);
        true
    }

    #[inline(never)]
    fn move_and_activate_found(&mut self, world: &mut World<Parts>) {
        type Moving<'a> = (&'a Path, Option<&'a Waypoints>, &'a mut Transform);

        self.switched.clear();
        for id in self.found.drain(..) {
            let fixture = &mut self.fixtures[id as usize];
            let parked_at = fixture.parked_at.take().unwrap_or_default();
            let is_platform = is_platform(world, fixture.entity);
            if let Some((path, waypoints, transform)) = world.fetch_mut::<Moving>(fixture.entity) {
                if is_platform {
                    transform.position = path.position(waypoints, self.platform_tick);
                } else {
                    path.fly(waypoints, parked_at..self.flyer_tick, transform);
                }
            }
            self.switched.push(fixture.entity);
            self.unparked.push(id);
        }
        world.set_all_active(&self.switched, true);
    }

    #[inline(never)]
    fn park_unneeded(&mut self, world: &mut World<Parts>) {
        self.switched.clear();
        self.unparked.retain(|&id| {
            let fixture = &mut self.fixtures[id as usize];
            if !world.contains(fixture.entity) {
                return false;
            }
            let health = world.get::<Health>(fixture.entity);
            let is_recovering = health.is_some_and(|health| health.safe_ticks > 0);
            if fixture.needed_in == self.round || is_recovering {
                return true;
            }
            fixture.parked_at = Some(self.flyer_tick);
            self.switched.push(fixture.entity);
            false
        });
        world.set_all_active(&self.switched, false);
    }
}

/// All that an entity ever covers, if it is a fixture.
fn fixture_area(entity: Entity, tick: u32, world: &World<Parts>) -> Option<Rect> {
    type Placed<'a> = (&'a Transform, Option<&'a BoundingBox>, Option<&'a Path>);

    let (transform, bounds, path) = world.fetch::<Placed>(entity)?;
    // With neither, it costs no system anything.
    let is_costly = bounds.is_some() || path.is_some();
    let is_alone = || world.parent(entity).is_none() && world.children(entity).next().is_none();
    if !(is_costly && world.has_only::<FixtureParts>(entity) && is_alone()) {
        return None;
    }
    let bounds = bounds.copied().unwrap_or_default();
    let Some(path) = path else {
        return Some(bounds.at(transform.position));
    };
    // A platform that cannot keep up with its path is not where the tick alone would put it.
    let waypoints = world.get::<Waypoints>(entity);
    let can_lag = is_platform(world, entity) && path.max_step_pixels(waypoints) > MAX_STEP_PIXELS;
    if can_lag || transform.position != path.position(waypoints, tick) {
        return None;
    }
    let feet = path.extent(waypoints);
    Some(bounds.at(feet.min).union(bounds.at(feet.max)))
}
