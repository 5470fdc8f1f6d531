//! A hero's head is a thin ledge: an echo's for the players and for newer echoes, and a player's
//! for the other player.
//!
//! An older echo never lands on a newer one, which was not there when its take was recorded.

use reprise_engine::ecs::Entity;
use reprise_engine::value::{Fixed, Rect, Vec2};

use super::{HERO, Scratch, company_areas, input_of, is_on_ground, living_area, solids};
use crate::rules::components::{Body, Echo, Transform};
use crate::rules::grid::split_by_axis;
use crate::rules::{Action, Event, Tick};

/// How far a head reaches past each side of its box, as its picture does.
const BRIM_PIXELS: i32 = 2;

/// A hero before anything has moved in this tick.
#[derive(Clone, Copy)]
pub(super) struct Before {
    entity: Entity,
    area: Rect,
    on_ground: bool,
}

/// Lists the heroes in `Scratch::heroes`, each after those that it can stand on.
pub(super) fn note_places(tick: &mut Tick) {
    let world = &*tick.world;
    let heroes = &mut tick.scratch.get::<Scratch>().heroes;
    heroes.clear();
    let hero = living_area(world, HERO).map(|area| (HERO, area));
    for (entity, area) in company_areas(world).chain(hero) {
        let on_ground = is_on_ground(world, entity);
        heroes.push(Before {
            entity,
            area,
            on_ground,
        });
    }
    // The sort is stable, so the echoes stay in order. Of two players, the lower comes first.
    heroes.sort_by_key(|hero| (!world.has::<Echo>(hero.entity)).then_some(-hero.area.max.y));
}

/// Puts each hero on any head that it has come down on, and takes it along with that head.
pub(super) fn land_on_heads(tick: &mut Tick) {
    let heroes = std::mem::take(&mut tick.scratch.get::<Scratch>().heroes);
    for (index, &rider) in heroes.iter().enumerate().skip(1) {
        if input_of(tick, rider.entity).held.has(Action::Down) {
            continue;
        }
        for &bearer in &heroes[..index] {
            if try_stand_on(tick, rider, bearer).is_some() {
                break;
            }
        }
    }
    tick.scratch.get::<Scratch>().heroes = heroes;
}

/// Returns `Some` if the rider ends up on the bearer's head.
fn try_stand_on(tick: &mut Tick, rider: Before, bearer: Before) -> Option<()> {
    let mut area = living_area(tick.world, rider.entity)?;
    let head = living_area(tick.world, bearer.entity)?;
    let body = *tick.world.get::<Body>(rider.entity)?;
    let is_rising = body.velocity.y < Fixed::ZERO;

    let was_on_head = rider.on_ground && is_on_head(rider.area, bearer.area);
    let is_riding = was_on_head && !is_rising && !body.on_ground;
    let has_come_down = rider.area.max.y <= bearer.area.min.y && area.max.y >= head.min.y;
    let carried_x = if is_riding {
        head.min.x - bearer.area.min.x
    } else {
        0
    };
    let offset = Vec2::new(carried_x, head.min.y - area.max.y);
    if !(is_riding || has_come_down) || !is_on_head(area.moved(offset), head) {
        return None;
    }

    let start = area.min;
    for (direction, pixels) in split_by_axis(offset) {
        if pixels > 0 {
            area = area.moved(direction * solids!(tick).sweep(area, direction, pixels));
        }
    }
    let parts = tick
        .world
        .fetch_mut::<(&mut Transform, &mut Body)>(rider.entity);
    let (transform, body) = parts?;
    transform.position += area.min - start;
    if !is_on_head(area, head) {
        return None;
    }
    if !is_rising {
        if !rider.on_ground && !body.on_ground {
            tick.events.emit(rider.entity, Event::Landed);
        }
        body.on_ground = true;
        body.velocity.y = Fixed::ZERO;
        body.remainder.y = Fixed::ZERO;
    }
    Some(())
}

fn is_on_head(rider: Rect, bearer: Rect) -> bool {
    rider.max.y == bearer.min.y
        && rider.min.x < bearer.max.x + BRIM_PIXELS
        && rider.max.x > bearer.min.x - BRIM_PIXELS
}
