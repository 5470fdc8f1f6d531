//! The hero's gun.

use reprise_engine::ecs::{Entity, With, Without, World};
use reprise_engine::value::{Fixed, Vec2};

use super::{HERO, blocks, combat, spawning, tiles};
use crate::rules::components::{
    Body, BoundingBox, Dazed, Dead, Enemy, Gun, Hero, Parts, Shield, Shot, Stance, Transform,
};
use crate::rules::grid::{cells_under, leading_edge, sideways};
use crate::rules::{Action, Event, Tick};

/// A press fires at once, and letting go after a full charge fires again.
pub(super) fn fire(tick: &mut Tick) {
    let (is_pressed, is_held) = (tick.pressed(Action::Shoot), tick.input.holds(Action::Shoot));
    let armed = tick
        .world
        .fetch_mut::<Without<(&mut Gun, &Hero, &Transform, &BoundingBox), Dead>>(HERO);
    let Some((gun, hero, transform, bounds)) = armed else {
        return;
    };
    let was_charged = gun.is_charged();
    gun.ticks_left = gun.ticks_left.saturating_sub(1);
    gun.held_ticks = if is_held {
        gun.held_ticks
            .saturating_add(1)
            .min(gun.charge_ticks.max(1))
    } else {
        0
    };
    let (shot, event) = match (was_charged, gun.is_charged()) {
        (true, false) => (gun.charged_shot, Event::FiredCharged),
        _ if is_pressed && gun.ticks_left == 0 => (gun.shot, Event::Fired),
        (false, true) => return tick.events.emit(HERO, Event::Charged),
        _ => return,
    };
    gun.ticks_left = gun.reload_ticks;
    let away_from_wall = if hero.stance == Stance::Sliding {
        -1
    } else {
        1
    };
    let velocity = Vec2::new(gun.speed * transform.facing() * away_from_wall, Fixed::ZERO);
    // A shot starts inside the hero, so that it cannot start beyond a wall.
    let centre = bounds.at(transform.position).centre();
    spawning::launch(tick, shot, centre, velocity);
    tick.events.emit(HERO, event);
}

pub(super) fn hit(tick: &mut Tick) {
    tick.each::<&Shot>(|tick, entity| {
        let Some((&shot, &transform, &body, bounds)) =
            tick.world
                .fetch::<(&Shot, &Transform, &Body, &BoundingBox)>(entity)
        else {
            return;
        };
        let area = bounds.at(transform.position);
        let enemies = tick
            .world
            .query::<With<(Entity, &Transform, &BoundingBox), Enemy>>();
        let struck = enemies
            .few()
            .find(|(_, at, bounds)| bounds.overlaps(at.position, area));
        let flies_on = match struck {
            Some((enemy, ..)) if !shot.is_charged && is_shielded(tick.world, enemy, transform) => {
                tick.events.emit(entity, Event::Deflected);
                false
            }
            Some((enemy, ..)) => {
                tick.events.emit(enemy, Event::Shot);
                combat::hurt_enemy(tick, enemy, shot.damage) && shot.is_charged
            }
            None => true,
        };
        if flies_on && body.against_wall {
            let ahead = sideways(transform.facing());
            let cells = cells_under(leading_edge(area.moved(ahead), ahead)).points();
            for cell in cells {
                if tiles!(tick).is_solid(cell) {
                    tick.events.emit(entity, Event::Struck { cell });
                    blocks::try_break(tick, entity, cell, shot.is_charged);
                }
            }
        }
        if !flies_on || body.against_wall {
            tick.world.despawn(entity);
        }
    });
}

fn is_shielded(world: &World<Parts>, enemy: Entity, shot: Transform) -> bool {
    let is_head_on = world
        .get::<Transform>(enemy)
        .is_some_and(|enemy| enemy.faces_left != shot.faces_left);
    world
        .get::<Shield>(enemy)
        .is_some_and(|shield| shield.is_all_round || is_head_on)
        && !world.has::<Dazed>(enemy)
}
