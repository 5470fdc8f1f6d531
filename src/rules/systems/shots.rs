//! The hero's gun, and what its shots hit.

use reprise_engine::ecs::{Entity, With, Without, World};
use reprise_engine::value::{Fixed, Rect, Vec2};

use super::{blocks, combat, feedback, input_of, spawning, tiles};
use crate::rules::components::{
    Body, BoundingBox, Dazed, Dead, Enemy, Feedback, Gun, Hero, Parts, Shield, Shot, Stance,
    Transform,
};
use crate::rules::finder::Finder;
use crate::rules::grid::{cells_beside, sideways};
use crate::rules::{Action, Event, Tick};

/// A press fires at once, and releasing after a full charge fires again.
#[inline(always)]
pub(super) fn fire(tick: &mut Tick, entity: Entity) {
    type Armed<'a> = Without<(&'a mut Gun, &'a Hero, &'a Transform, &'a BoundingBox), Dead>;

    let input = input_of(tick, entity);
    let is_pressed = input.pressed.has(Action::Shoot);
    let Some((gun, hero, transform, bounds)) = tick.world.fetch_mut::<Armed>(entity) else {
        return;
    };
    let was_charged = gun.is_charged();
    gun.ticks_left = gun.ticks_left.saturating_sub(1);
    gun.held_ticks = if input.held.has(Action::Shoot) {
        let full_charge_ticks = gun.charge_ticks.max(1);
        gun.held_ticks.saturating_add(1).min(full_charge_ticks)
    } else {
        0
    };

    let (shot, event) = if was_charged && !gun.is_charged() {
        (gun.charged_shot, Event::FiredCharged)
    } else if is_pressed && gun.ticks_left == 0 {
        (gun.shot, Event::Fired)
    } else {
        if !was_charged && gun.is_charged() {
            tick.events.emit(entity, Event::Charged);
        }
        return;
    };
    gun.ticks_left = gun.reload_ticks;

    // A sliding hero faces the wall, and fires away from it.
    let side = if hero.stance == Stance::Sliding {
        -transform.facing()
    } else {
        transform.facing()
    };
    let velocity = Vec2::new(gun.speed * side, Fixed::ZERO);
    // A shot starts inside the hero, so that it cannot start beyond a wall.
    let centre = bounds.at(transform.position).centre();
    spawning::launch(tick, shot, centre, velocity);
    tick.events.emit(entity, event);
}

/// Applies each shot to the enemy or the wall that it has met, and removes the spent shots.
pub(super) fn resolve_hits(tick: &mut Tick) {
    type ShotParts<'a> = (&'a Shot, &'a Transform, &'a Body, &'a BoundingBox);

    let mut enemies = Finder::default();
    tick.each::<&Shot>(|tick, entity| {
        let Some((&shot, &transform, &body, bounds)) = tick.world.fetch::<ShotParts>(entity) else {
            return;
        };
        let area = bounds.at(transform.position);
        let passes_enemies = match enemies.first_in(area, tick.world, enemy_areas(tick.world)) {
            Some(enemy) if is_deflected(tick, enemy, shot, transform) => {
                tick.events.emit(entity, Event::Deflected);
                false
            }
            Some(enemy) => {
                tick.events.emit(enemy, Event::Shot);
                let is_defeated = combat::hurt_enemy(tick, enemy, shot.damage);
                is_defeated && shot.is_charged
            }
            None => true,
        };
        if passes_enemies && body.against_wall {
            for cell in cells_beside(area, sideways(transform.facing())) {
                if tiles!(tick).is_solid(cell) {
                    tick.events.emit(entity, Event::Struck { cell });
                    blocks::try_break(tick, entity, cell, shot.is_charged);
                }
            }
        }
        if !passes_enemies || body.against_wall {
            tick.world.despawn(entity);
        }
    });
}

#[inline(always)]
fn enemy_areas(world: &World<Parts>) -> impl Iterator<Item = (Entity, Rect)> {
    let enemies = world.query::<With<(Entity, &Transform, &BoundingBox), Enemy>>();
    enemies
        .one_by_one()
        .map(|(enemy, transform, bounds)| (enemy, bounds.at(transform.position)))
}

fn is_deflected(tick: &Tick, enemy: Entity, shot: Shot, transform: Transform) -> bool {
    if tick.world.has::<Feedback>(enemy) {
        return !feedback::is_hit_from_behind(tick, enemy, transform);
    }
    !shot.is_charged && is_shielded(tick.world, enemy, transform)
}

/// Whether an enemy has a shield up on the side that a shot comes from.
fn is_shielded(world: &World<Parts>, enemy: Entity, shot: Transform) -> bool {
    let Some(shield) = world.get::<Shield>(enemy) else {
        return false;
    };
    let is_head_on = world
        .get::<Transform>(enemy)
        .is_some_and(|enemy| enemy.faces_left != shot.faces_left);
    (shield.is_all_round || is_head_on) && !world.has::<Dazed>(enemy)
}
