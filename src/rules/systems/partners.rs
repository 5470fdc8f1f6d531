//! Keeping two players together: one who dies or falls far behind comes back beside the other.

use reprise_engine::ecs::Entity;
use reprise_engine::value::Vec2;

use super::{HERO, life, read_platforms, solids, spawning};
use crate::rules::components::*;
use crate::rules::grid::{LEFT, TILE, UP};
use crate::rules::players::{living_feet, partner, players};
use crate::rules::{Event, Tick};

/// How far apart two may be. The screen shows both up to this.
const MAX_GAP_PIXELS: Vec2 = Vec2::new(21 * TILE, 10 * TILE);
/// How far apart two may be in different rooms, which lets them go through a door one by one.
const MAX_GAP_BETWEEN_ROOMS_PIXELS: Vec2 = Vec2::new(4 * TILE, 4 * TILE);
/// How far behind the first the second starts, if there is room.
const START_GAP_PIXELS: i32 = 14;

pub(super) fn spawn_partner(tick: &mut Tick) {
    let Some(&Transform { position, .. }) = tick.world.get(HERO) else {
        return;
    };
    if let Some(partner) = tick.world.spawn_copy(HERO) {
        tick.world.insert(partner, Partner);
        tick.world.remove::<Score>(partner);
        place_behind(tick, partner, position);
    }
}

/// Puts a hero a step to the left of `feet` if it can walk there and stand, and otherwise on them.
fn place_behind(tick: &mut Tick, hero: Entity, feet: Vec2) {
    let bounds = tick
        .world
        .get::<BoundingBox>(hero)
        .copied()
        .unwrap_or_default();

    let solids = solids!(tick);
    let behind = feet + LEFT * solids.sweep(bounds.at(feet), LEFT, START_GAP_PIXELS);
    let can_stand = solids.supports(bounds.at(behind)) && !solids.overlaps(bounds.at(feet));
    spawning::place_body(tick, hero, if can_stand { behind } else { feet });
}

/// Takes the place of `life::respawn` in a run for two.
pub(super) fn keep_together(tick: &mut Tick) {
    let Some(partner) = partner(tick.world) else {
        return;
    };
    for dead in tick.world.query_mut::<&mut Dead>() {
        dead.ticks_left = dead.ticks_left.saturating_sub(1);
    }
    let is_due = |tick: &Tick, hero| {
        tick.world
            .get::<Dead>(hero)
            .is_some_and(|dead| dead.ticks_left == 0)
    };
    if players(tick.world).all(|hero| is_due(tick, hero)) {
        life::return_to_checkpoint(tick);
        life::revive(tick, partner);
        if let Some(feet) = living_feet(tick.world, HERO) {
            place_behind(tick, partner, feet);
        }
        return;
    }

    let leader = tick.rules.leader(tick.world);
    let follower = if leader == HERO { partner } else { HERO };
    let Some(feet) = safe_place(tick, leader) else {
        return;
    };
    if is_due(tick, follower) {
        life::revive(tick, follower);
    } else if !is_left_behind(tick, follower, feet) {
        return;
    }
    bring(tick, follower, feet);
}

/// Where a hero is, if another could appear there and not fall.
fn safe_place(tick: &Tick, hero: Entity) -> Option<Vec2> {
    let has_footing = tick.world.get::<Body>(hero)?.on_ground;
    living_feet(tick.world, hero).filter(|_| has_footing)
}

fn is_left_behind(tick: &Tick, follower: Entity, leader: Vec2) -> bool {
    let Some(feet) = living_feet(tick.world, follower) else {
        return false;
    };
    let max_gap = match tick.world.get::<Rooms>(HERO) {
        Some(rooms) if rooms.area_around(leader + UP).contains(feet + UP) => return false,
        Some(_) => MAX_GAP_BETWEEN_ROOMS_PIXELS,
        None => MAX_GAP_PIXELS,
    };
    let gap = leader - feet;
    gap.x.abs() > max_gap.x || gap.y.abs() > max_gap.y
}

fn bring(tick: &mut Tick, follower: Entity, feet: Vec2) {
    if let Some(hero) = tick.world.get_mut::<Hero>(follower) {
        hero.come_to_rest();
    }
    tick.world.insert(follower, Body::default());
    read_platforms(tick);
    spawning::place_body(tick, follower, feet);
    tick.events.emit(follower, Event::Respawned);
}
