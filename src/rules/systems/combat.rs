//! Losing health.

use reprise_engine::ecs::Entity;
use reprise_engine::value::Vec2;

use super::{HERO, life};
use crate::rules::components::{Body, Boss, Health, Hero, Stance, Transform};
use crate::rules::tuning::MAX_SPEED;
use crate::rules::{Event, Tick};

/// An enemy that has been hit is safe for this long.
const FLINCH_TICKS: u8 = 6;

pub(super) fn recover(tick: &mut Tick) {
    tick.world
        .query_mut::<&mut Health>()
        .few()
        .for_each(|health| health.safe_ticks = health.safe_ticks.saturating_sub(1));
}

/// Costs the hero one health, and knocks it away from `from_x`.
pub(super) fn hurt_hero(tick: &mut Tick, from_x: i32) {
    let tuning = &tick.rules.level.tuning;
    match take_health(tick, HERO, 1, tuning.safe_ticks) {
        None => {}
        Some(0) => life::destroy(tick, HERO),
        Some(_) => {
            let Some((hero, body, transform)) = tick
                .world
                .fetch_mut::<(&mut Hero, &mut Body, &mut Transform)>(HERO)
            else {
                return;
            };
            transform.face(from_x - transform.position.x);
            body.velocity = Vec2::new(
                tuning.knockback_speed * -transform.facing(),
                -(tuning.knockback_speed * 2).min(MAX_SPEED),
            );
            (hero.stance, hero.stance_ticks, hero.coyote_ticks) =
                (Stance::Reeling, tuning.knockback_ticks, 0);
            tick.events.emit(HERO, Event::Hurt);
        }
    }
}

/// Returns whether that was the end of it. The boss makes an exit of its own.
pub(super) fn hurt_enemy(tick: &mut Tick, enemy: Entity, damage: u8) -> bool {
    let is_defeated =
        take_health(tick, enemy, damage, FLINCH_TICKS) == Some(0) && !tick.world.has::<Boss>(enemy);
    if is_defeated {
        tick.events.emit(enemy, Event::Defeated);
        tick.world.despawn(enemy);
    }
    is_defeated
}

/// Returns the health that is left, or `None` if the entity is safe.
fn take_health(tick: &mut Tick, entity: Entity, damage: u8, safe_ticks: u8) -> Option<u8> {
    let Some(health) = tick.world.get_mut::<Health>(entity) else {
        return Some(0);
    };
    if health.safe_ticks > 0 {
        return None;
    }
    (health.lost, health.safe_ticks) = (
        health.lost.saturating_add(damage).min(health.most),
        safe_ticks,
    );
    Some(health.left())
}
