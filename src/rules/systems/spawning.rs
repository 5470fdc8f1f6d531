//! Making entities from prefabs.

use reprise_engine::ecs::{Entity, Without};
use reprise_engine::value::{Fixed, Name, Vec2};

use super::{HERO, life, parking, read_platforms, solids};
use crate::rules::Tick;
use crate::rules::components::{
    Animation, Body, Boss, BoundingBox, Carries, Gun, Health, Hero, Path, Transform,
};
use crate::rules::grid::{TILE, feet_of};
use crate::rules::level::Prefab;

/// Spawns the entities that the level starts with.
pub(super) fn populate(tick: &mut Tick) {
    let level = &*tick.rules.level;
    // The hero comes first, so that its id is known and the columns that only it uses stay one
    // slot long.
    for is_hero_pass in [true, false] {
        for (name, prefab, cell) in level.placements() {
            if prefab.has::<Hero>() == is_hero_pass {
                let mut transform = prefab.get::<Transform>().copied().unwrap_or_default();
                transform.position = feet_of(cell);
                spawn(tick, name, prefab, transform);
            }
        }
    }
    read_platforms(tick);
    tick.each::<Without<&Body, Hero>>(life::remove_if_buried);
    set_up_hero(tick);
}

/// Applies the run's upgrades to the hero, and puts the hero at the run's start.
fn set_up_hero(tick: &mut Tick) {
    type HeroParts<'a> = (
        &'a mut Hero,
        &'a Transform,
        Option<&'a mut Health>,
        Option<&'a mut Gun>,
    );

    let Some((hero, transform, health, gun)) = tick.world.fetch_mut::<HeroParts>(HERO) else {
        return;
    };
    let level_size = tick.rules.level.size;
    let start = match tick.rules.start {
        Some(start) => Vec2::new(
            start.x.clamp(TILE / 2, level_size.x * TILE - TILE / 2),
            start.y.clamp(0, level_size.y * TILE),
        ),
        None => transform.position,
    };
    hero.respawn_at = start;
    tick.rules.upgrades.apply(health, gun);
    place_body(tick, HERO, start);
}

/// Spawns a projectile with its middle at `centre`, unless it would be inside a solid.
pub(super) fn launch(tick: &mut Tick, name: Name, centre: Vec2, velocity: Vec2<Fixed>) {
    let Some(prefab) = tick.rules.level.prefab(name) else {
        return;
    };
    let bounds = prefab.get::<BoundingBox>().copied().unwrap_or_default();
    let position = centre - bounds.at(Vec2::ZERO).centre();
    parking::unpark_near(tick, bounds.at(position));
    if solids!(tick).overlaps(bounds.at(position)) {
        return;
    }
    let transform = Transform {
        position,
        faces_left: velocity.x < Fixed::ZERO,
    };
    if let Some(entity) = spawn(tick, name, prefab, transform)
        && let Some(body) = tick.world.get_mut::<Body>(entity)
    {
        body.velocity = velocity;
    }
}

/// Puts a body at `feet` or, if something solid is there, as near as it fits.
pub(super) fn place_body(tick: &mut Tick, entity: Entity, feet: Vec2) {
    let Some(&bounds) = tick.world.get::<BoundingBox>(entity) else {
        return;
    };
    let position = solids!(tick).nearest_clear_spot(bounds, feet);
    // Knowing that it is on the ground lets the body jump on its first tick.
    let on_ground = solids!(tick).supports(bounds.at(position));
    if let Some((transform, body)) = tick.world.fetch_mut::<(&mut Transform, &mut Body)>(entity) {
        transform.position = position;
        body.on_ground = on_ground;
    }
}

/// Spawns a prefab and the children that it carries. Returns `None` if the world is full.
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
        transform.position = path.position(prefab.get(), tick.number);
    }
    let entity_name = prefab.get::<Name>().copied().unwrap_or(name);
    tick.world.insert(entity, entity_name);
    tick.world.insert(entity, transform);

    if let Some(carries) = prefab.get::<Carries>()
        && let Some(child_prefab) = tick.rules.level.prefab(carries.prefab)
    {
        let offset = carries.offset.to_i32();
        let child_transform = Transform {
            position: transform.position + offset,
            ..transform
        };
        if let Some(child) = spawn(tick, carries.prefab, child_prefab, child_transform) {
            tick.world.attach(child, entity, offset);
        }
    }
    Some(entity)
}
