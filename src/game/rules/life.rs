//! How entities begin, sleep and end.

use super::{physics, tiles};
use crate::engine::ecs::{Entity, With, Without};
use crate::engine::value::{Name, Rect, Vec2};
use crate::game::components::{Animation, Body, BoundingBox, Carries, Dead, Hero, Lifespan, Score, Sleeper, Transform};
use crate::game::level::Prefab;
use crate::game::{Event, TILE, Tick, feet_of};

/// How far from the hero a sleeper is awake. This is a rule, so it is not the window's size, though it is larger.
const WAKING_REACH: Vec2 = Vec2::new(400, 288);
/// The hero cannot come from out of reach into sight between two looks.
const WAKING_PERIOD_TICKS: u32 = 4;

pub(super) fn populate(tick: &mut Tick) {
    let level = &*tick.rules.level;
    for (name, prefab, cell) in level.placements() {
        let start = tick.rules.start.filter(|_| prefab.has::<Hero>()).map(|start| {
            Vec2::new(start.x.clamp(TILE / 2, level.size.x * TILE - TILE / 2), start.y.clamp(0, level.size.y * TILE))
        });
        let position = start.unwrap_or(feet_of(cell));
        let entity = spawn(tick, name, prefab, Transform { position, ..prefab.get().copied().unwrap_or_default() });
        if let Some(hero) = entity.and_then(|entity| tick.world.get_mut::<Hero>(entity)) {
            hero.respawn_at = position;
        }
    }
}

pub(super) fn spawn_named(tick: &mut Tick, name: Name, transform: Transform) -> Option<Entity> {
    spawn(tick, name, tick.rules.level.prefab(name)?, transform)
}

fn spawn(tick: &mut Tick, name: Name, prefab: &Prefab, transform: Transform) -> Option<Entity> {
    let entity = tick.world.spawn_prefab(prefab)?;
    tick.world.insert(entity, prefab.get().copied().unwrap_or(name));
    tick.world.insert(entity, transform);
    if let Some(animation) = tick.world.get_mut::<Animation>(entity) {
        animation.since_tick = tick.number;
    }
    settle(tick, entity);
    if let Some(&Carries { prefab, offset }) = prefab.get()
        && let Some(child) = spawn_named(tick, prefab, Transform { position: transform.position + offset, ..transform })
    {
        tick.world.attach(child, entity, offset);
    }
    Some(entity)
}

/// Lets a body that was put on the ground jump on its first tick.
fn settle(tick: &mut Tick, entity: Entity) {
    if let Some((body, transform, bounds)) = tick.world.fetch::<(&mut Body, &Transform, &BoundingBox)>(entity) {
        body.on_ground = physics::is_supported(bounds.at(transform.position), tiles!(tick));
    }
}

pub(super) fn wake_and_sleep(tick: &mut Tick) {
    let hero = tick.world.query::<With<&Transform, Hero>>().next();
    let Some(hero) = hero.filter(|_| tick.number % WAKING_PERIOD_TICKS == 1) else { return };
    let reach = Rect { min: hero.position - WAKING_REACH, max: hero.position + WAKING_REACH };
    let mut sleepers = tick.world.walk::<With<&Transform, Sleeper>>().and_inactive();
    while let Some(sleeper) = sleepers.next(tick.world) {
        let is_near = tick.world.get::<Transform>(sleeper).is_some_and(|it| reach.contains(it.position));
        if is_near != tick.world.is_active(sleeper) {
            tick.world.set_active(sleeper, is_near);
        }
    }
}

pub(super) fn kill(tick: &mut Tick, hero: Entity) {
    if let Some(score) = tick.world.get_mut::<Score>(hero) {
        score.deaths = score.deaths.saturating_add(1);
    }
    tick.world.insert(hero, Body::default());
    tick.world.insert(hero, Dead { ticks_left: tick.rules.level.tuning.respawn_ticks });
    tick.events.emit(hero, Event::Died);
}

pub(super) fn respawn(tick: &mut Tick) {
    let waiting = tick.world.query_mut::<(Entity, &mut Dead, &mut Hero, &mut Transform)>().next();
    let Some((entity, dead, hero, transform)) = waiting else { return };
    dead.ticks_left = dead.ticks_left.saturating_sub(1);
    if dead.ticks_left == 0 {
        *hero = Hero { respawn_at: hero.respawn_at, safe_ticks: tick.rules.level.tuning.safe_ticks, ..Hero::default() };
        *transform = Transform { position: hero.respawn_at, faces_left: false };
        tick.world.remove::<Dead>(entity);
        settle(tick, entity);
        tick.events.emit(entity, Event::Respawned);
    }
}

pub(super) fn expire(tick: &mut Tick) {
    tick.each::<Without<&Lifespan, Hero>>(|tick, entity| {
        let Some(lifespan) = tick.world.get_mut::<Lifespan>(entity) else { return };
        lifespan.ticks_left = lifespan.ticks_left.saturating_sub(1);
        if lifespan.ticks_left == 0 {
            tick.world.despawn(entity);
        }
    });
    let out_of_sight = (tick.rules.level.size.y + 2) * TILE;
    tick.each::<Without<&Body, Hero>>(|tick, entity| {
        if tick.world.get::<Transform>(entity).is_some_and(|transform| transform.position.y > out_of_sight) {
            tick.world.despawn(entity);
        }
    });
}
