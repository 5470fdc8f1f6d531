//! How entities sleep, wake and die, and how the hero respawns.

use reprise_engine::ecs::{Entity, ReadQuery, Without};

use super::{HERO, area_of, boss, despawn_missiles, parking, read_platforms, solids, spawning};
use crate::rules::components::{
    Body, Dead, Echo, Gun, Health, Hero, Lifespan, Missile, Partner, Parts, Score, Transform,
};
use crate::rules::grid::TILE;
use crate::rules::{Event, Tick};

/// How far below the level a falling body is removed.
const DESPAWN_DEPTH_CELLS: i32 = 2;

/// Despawns an entity if it is a body that is inside a solid.
pub(super) fn remove_if_buried(tick: &mut Tick, entity: Entity) {
    if tick.world.has::<Body>(entity)
        && let Some(area) = area_of(tick.world, entity)
        && solids!(tick).overlaps(area)
    {
        tick.world.despawn(entity);
    }
}

/// Kills an entity. A player's hero waits to respawn, and any other entity is despawned.
pub(super) fn kill(tick: &mut Tick, entity: Entity) {
    if entity != HERO && !tick.world.has::<Partner>(entity) {
        if tick.world.has::<Echo>(entity) {
            tick.events.emit(entity, Event::Faded);
        }
        tick.world.despawn(entity);
        return;
    }
    if let Some(score) = tick.world.get_mut::<Score>(HERO) {
        score.deaths = score.deaths.saturating_add(1);
    }
    if let Some(health) = tick.world.get_mut::<Health>(entity) {
        health.lost = health.most;
    }
    if let Some(gun) = tick.world.get_mut::<Gun>(entity) {
        gun.held_ticks = 0;
    }
    let ticks_left = tick.rules.level.tuning.respawn_ticks;
    tick.world.insert(entity, Body::default());
    tick.world.insert(entity, Dead { ticks_left });
    tick.events.emit(entity, Event::Died);
}

/// Counts down while a lone hero is dead, and then brings it back.
pub(super) fn respawn(tick: &mut Tick) {
    let Some(dead) = tick.world.get_mut::<Dead>(HERO) else {
        return;
    };
    dead.ticks_left = dead.ticks_left.saturating_sub(1);
    if dead.ticks_left == 0 {
        return_to_checkpoint(tick);
    }
}

/// Brings the first player back at the checkpoint, and resets any fight.
#[cold]
pub(super) fn return_to_checkpoint(tick: &mut Tick) {
    revive(tick, HERO);
    parking::unpark_all(tick);
    read_platforms(tick);
    if let Some(&Hero { respawn_at, .. }) = tick.world.get(HERO) {
        spawning::place_body(tick, HERO, respawn_at);
    }
    despawn_missiles(tick);
    boss::restart_phase(tick);
    tick.events.emit(HERO, Event::Respawned);
}

/// Makes a dead hero whole, where it is.
pub(super) fn revive(tick: &mut Tick, entity: Entity) {
    if let Some((hero, transform)) = tick.world.fetch_mut::<(&mut Hero, &mut Transform)>(entity) {
        hero.come_to_rest();
        transform.faces_left = false;
    }
    if let Some(health) = tick.world.get_mut::<Health>(entity) {
        health.lost = 0;
        health.safe_ticks = tick.rules.level.tuning.safe_ticks;
    }
    tick.world.remove::<Dead>(entity);
}

/// Despawns the entities whose lifespan is over.
pub(super) fn age(tick: &mut Tick) {
    let mut is_any_over = false;
    for lifespan in tick
        .world
        .query_mut::<Without<&mut Lifespan, Hero>>()
        .one_by_one()
    {
        lifespan.ticks_left = lifespan.ticks_left.saturating_sub(1);
        is_any_over |= lifespan.ticks_left == 0;
    }
    if is_any_over {
        despawn_each::<Without<&Lifespan, Hero>>(tick, |lifespan| lifespan.ticks_left == 0);
    }
}

/// Despawns the bodies that have fallen out of the level, and the missiles that have hit a solid.
pub(super) fn remove_spent_bodies(tick: &mut Tick) {
    // A player's hero comes back, however far it has fallen.
    type Moving<'a> = Without<(&'a Body, &'a Transform, Option<&'a Missile>), Partner>;

    let max_y = (tick.rules.level.size.y + DESPAWN_DEPTH_CELLS) * TILE;
    let is_spent = move |(body, transform, missile): (&Body, &Transform, Option<&Missile>)| {
        let has_hit_solid = body.against_wall || body.on_ground;
        transform.position.y > max_y || (has_hit_solid && missile.is_some())
    };
    if tick
        .world
        .query::<Moving>()
        .after(HERO)
        .one_by_one()
        .any(is_spent)
    {
        despawn_each::<Moving>(tick, is_spent);
    }
}

/// Despawns the active entities that match a query and pass a test, apart from the first hero.
#[inline(never)]
fn despawn_each<Q: ReadQuery<Parts>>(tick: &mut Tick, is_due: impl Fn(Q::Item<'_>) -> bool) {
    tick.each::<Q>(|tick, entity| {
        if entity != HERO && tick.world.fetch::<Q>(entity).is_some_and(&is_due) {
            tick.world.despawn(entity);
        }
    });
}
