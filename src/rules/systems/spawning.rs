//! Making entities from prefabs.

use reprise_engine::ecs::{Entity, Without};
use reprise_engine::value::{Fixed, Name, Vec2};

use super::{HERO, life, solids};
use crate::rules::Tick;
use crate::rules::components::{
    Animation, Body, Boss, BoundingBox, Carries, Gun, Health, Hero, Path, Transform,
};
use crate::rules::grid::{TILE, feet_of};
use crate::rules::level::Prefab;

/// The hero comes first, so that its id is known and the columns that only it uses stay one slot long.
pub(super) fn populate(tick: &mut Tick) {
    let level = &*tick.rules.level;
    let placements = |heroes| {
        level
            .placements()
            .filter(move |(_, prefab, _)| prefab.has::<Hero>() == heroes)
    };
    for (name, prefab, cell) in placements(true).chain(placements(false)) {
        spawn(
            tick,
            name,
            prefab,
            Transform {
                position: feet_of(cell),
                ..prefab.get().copied().unwrap_or_default()
            },
        );
    }
    tick.each::<Without<&Body, Hero>>(life::remove_if_buried);
    let hero = tick
        .world
        .fetch_mut::<(&mut Hero, &Transform, Option<&mut Health>, Option<&mut Gun>)>(HERO);
    let Some((hero, transform, health, gun)) = hero else {
        return;
    };
    let inside = |start: Vec2| {
        Vec2::new(
            start.x.clamp(TILE / 2, level.size.x * TILE - TILE / 2),
            start.y.clamp(0, level.size.y * TILE),
        )
    };
    hero.respawn_at = tick.rules.start.map_or(transform.position, inside);
    tick.rules.upgrades.fit(health, gun);
    let start = hero.respawn_at;
    set_down(tick, HERO, start);
}

/// Spawns something that flies, with its middle at `centre`, unless that is inside a solid.
pub(super) fn launch(
    tick: &mut Tick,
    name: Name,
    centre: Vec2,
    velocity: Vec2<Fixed>,
) -> Option<Entity> {
    let prefab = tick.rules.level.prefab(name)?;
    let bounds: BoundingBox = prefab.get().copied().unwrap_or_default();
    let position = centre - bounds.at(Vec2::ZERO).centre();
    if solids!(tick).overlap(bounds.at(position)) {
        return None;
    }
    let entity = spawn(
        tick,
        name,
        prefab,
        Transform {
            position,
            faces_left: velocity.x < Fixed::ZERO,
        },
    )?;
    tick.world.get_mut::<Body>(entity)?.velocity = velocity;
    Some(entity)
}

/// Puts a body at a place, or if something solid is there now, as near as it fits.
pub(super) fn set_down(tick: &mut Tick, entity: Entity, feet: Vec2) {
    let Some(&bounds) = tick.world.get::<BoundingBox>(entity) else {
        return;
    };
    let position = solids!(tick).clear_spot(bounds, feet);
    // It can then jump on its first tick.
    let on_ground = solids!(tick).support(bounds.at(position));
    if let Some((transform, body)) = tick.world.fetch_mut::<(&mut Transform, &mut Body)>(entity) {
        (transform.position, body.on_ground) = (position, on_ground);
    }
}

fn spawn(tick: &mut Tick, name: Name, prefab: &Prefab, mut transform: Transform) -> Option<Entity> {
    let entity = tick.world.spawn_prefab(prefab)?;
    if let Some(animation) = tick.world.get_mut::<Animation>(entity) {
        animation.since_tick = tick.number;
    }
    if let Some(boss) = tick.world.get_mut::<Boss>(entity) {
        boss.origin = transform.position;
    }
    if let Some(path) = tick.world.get_mut::<Path>(entity) {
        path.origin = transform.position;
        transform.position = path.position(tick.number);
    }
    tick.world
        .insert(entity, prefab.get().copied().unwrap_or(name));
    tick.world.insert(entity, transform);
    if let Some(&Carries {
        prefab: name,
        offset,
    }) = prefab.get()
    {
        let offset = offset.widened();
        let place = Transform {
            position: transform.position + offset,
            ..transform
        };
        if let Some(child) = tick
            .rules
            .level
            .prefab(name)
            .and_then(|prefab| spawn(tick, name, prefab, place))
        {
            tick.world.attach(child, entity, offset);
        }
    }
    Some(entity)
}
