//! How entities sleep and end, and how the hero comes back.

use reprise_engine::ecs::{Entity, Matches, With, Without, World};
use reprise_engine::value::{Rect, Vec2};

use super::{HERO, area_of, boss, solids, spawning};
use crate::rules::components::{
    Body, Dead, Gun, Health, Hero, Lifespan, Missile, Parts, Score, Sleeper, Transform,
};
use crate::rules::grid::TILE;
use crate::rules::{Event, Tick};

/// How far from the hero a sleeper is awake. This is a rule, so it is not the window's size, though it is larger.
const WAKING_REACH: Vec2 = Vec2::new(400, 288);
/// The hero cannot come from out of reach into sight between two looks.
const WAKING_PERIOD_TICKS: u32 = 4;

pub(super) fn wake_and_sleep(tick: &mut Tick) {
    if tick.number % WAKING_PERIOD_TICKS != 1 {
        return;
    }
    let Some(hero) = tick.world.get::<Transform>(HERO) else {
        return;
    };
    let reach = Rect {
        min: hero.position - WAKING_REACH,
        max: hero.position + WAKING_REACH,
    };

    let mut last = HERO;
    while let Some((sleeper, _)) = sleepers(tick.world)
        .after(last)
        .first(|(_, at)| !reach.contains(at.position))
    {
        tick.world.set_active(sleeper, false);
        last = sleeper;
    }
    let next_to_wake = |world: &World<Parts>, last| {
        let later = sleepers(world).and_inactive().after(last);
        later
            .first(|&(sleeper, at)| reach.contains(at.position) && !world.is_active(sleeper))
            .map(|it| it.0)
    };
    last = HERO;
    while let Some(sleeper) = next_to_wake(tick.world, last) {
        tick.world.set_active(sleeper, true);
        // Nothing makes room for a sleeper, so it may have been built over.
        remove_if_buried(tick, sleeper);
        last = sleeper;
    }
}

#[inline]
fn sleepers(world: &World<Parts>) -> Matches<'_, Parts, With<(Entity, &Transform), Sleeper>> {
    world.query()
}

pub(super) fn remove_if_buried(tick: &mut Tick, entity: Entity) {
    let area = area_of(tick.world, entity).filter(|_| tick.world.has::<Body>(entity));
    if area.is_some_and(|area| solids!(tick).overlap(area)) {
        tick.world.despawn(entity);
    }
}

/// The hero dies, and anything else is gone.
pub(super) fn destroy(tick: &mut Tick, entity: Entity) {
    let Some((_, score, health, gun)) =
        tick.world
            .fetch_mut::<(&Hero, &mut Score, Option<&mut Health>, Option<&mut Gun>)>(entity)
    else {
        tick.world.despawn(entity);
        return;
    };
    score.deaths = score.deaths.saturating_add(1);
    health
        .into_iter()
        .for_each(|health| health.lost = health.most);
    gun.into_iter().for_each(|gun| gun.held_ticks = 0);
    tick.world.insert(entity, Body::default());
    tick.world.insert(
        entity,
        Dead {
            ticks_left: tick.rules.level.tuning.respawn_ticks,
        },
    );
    tick.events.emit(entity, Event::Died);
}

pub(super) fn respawn(tick: &mut Tick) {
    let waiting = tick
        .world
        .fetch_mut::<(&mut Dead, &mut Hero, &mut Transform, Option<&mut Health>)>(HERO);
    let Some((dead, hero, transform, health)) = waiting else {
        return;
    };
    dead.ticks_left = dead.ticks_left.saturating_sub(1);
    if dead.ticks_left > 0 {
        return;
    }
    let respawn_at = hero.respawn_at;
    (*hero, transform.faces_left) = (
        Hero {
            respawn_at,
            ..Hero::default()
        },
        false,
    );
    if let Some(health) = health {
        (health.lost, health.safe_ticks) = (0, tick.rules.level.tuning.safe_ticks);
    }
    tick.world.remove::<Dead>(HERO);
    spawning::set_down(tick, HERO, respawn_at);
    tick.each::<&Missile>(|tick, missile| _ = tick.world.despawn(missile));
    boss::start_phase_again(tick);
    tick.events.emit(HERO, Event::Respawned);
}

pub(super) fn expire(tick: &mut Tick) {
    tick.each::<Without<&Lifespan, Hero>>(|tick, entity| {
        let Some(lifespan) = tick.world.get_mut::<Lifespan>(entity) else {
            return;
        };
        lifespan.ticks_left = lifespan.ticks_left.saturating_sub(1);
        if lifespan.ticks_left == 0 {
            tick.world.despawn(entity);
        }
    });
    let out_of_sight = (tick.rules.level.size.y + 2) * TILE;
    type Movers<'a> = (Entity, &'a Body, &'a Transform);
    let mut last = HERO;
    while let Some((spent, ..)) =
        tick.world
            .query::<Movers>()
            .after(last)
            .first(|&(entity, body, at)| {
                at.position.y > out_of_sight
                    || ((body.against_wall || body.on_ground) && tick.world.has::<Missile>(entity))
            })
    {
        tick.world.despawn(spent);
        last = spent;
    }
}
