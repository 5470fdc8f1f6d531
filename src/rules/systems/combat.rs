//! Damage, knockback and invulnerability.

use reprise_engine::ecs::Entity;

use super::life;
use crate::rules::components::{Body, Boss, Health, Hero, Stance, Transform};
use crate::rules::tuning::MAX_SPEED;
use crate::rules::{Event, Tick};

/// How much health any hit costs the hero.
const DAMAGE_TO_HERO: u8 = 1;
/// How many times faster a knockback is upward than sideways.
const KNOCKBACK_UP_FACTOR: i32 = 2;
/// How long an enemy is invulnerable after a hit.
const FLINCH_TICKS: u8 = 6;

/// What a hit did to its target.
#[derive(PartialEq)]
enum Hit {
    /// The target was invulnerable.
    Ignored,
    Survived,
    Fatal,
}

/// Counts down every entity's invulnerability.
pub(super) fn recover(tick: &mut Tick) {
    tick.world
        .query_mut::<&mut Health>()
        .one_by_one()
        .for_each(|health| health.safe_ticks = health.safe_ticks.saturating_sub(1));
}

/// Damages a hero, and knocks it away from `from_x`.
pub(super) fn hurt_hero(tick: &mut Tick, entity: Entity, from_x: i32) {
    if tick.rules.upgrades.is_invincible {
        return;
    }
    let safe_ticks = tick.rules.level.tuning.safe_ticks;
    match deal_damage(tick, entity, DAMAGE_TO_HERO, safe_ticks) {
        Hit::Ignored => {}
        Hit::Survived => knock_hero_back(tick, entity, from_x),
        Hit::Fatal => life::kill(tick, entity),
    }
}

fn knock_hero_back(tick: &mut Tick, entity: Entity, from_x: i32) {
    type HeroParts<'a> = (&'a mut Hero, &'a mut Body, &'a mut Transform);

    let tuning = &tick.rules.level.tuning;
    let Some((hero, body, transform)) = tick.world.fetch_mut::<HeroParts>(entity) else {
        return;
    };
    transform.face(from_x - transform.position.x);
    let up_speed = (tuning.knockback_speed * KNOCKBACK_UP_FACTOR).min(MAX_SPEED);
    body.velocity.x = tuning.knockback_speed * -transform.facing();
    body.velocity.y = -up_speed;
    hero.stance = Stance::Reeling;
    hero.stance_ticks = tuning.knockback_ticks;
    hero.coyote_ticks = 0;
    tick.events.emit(entity, Event::Hurt);
}

/// Damages an enemy, and returns whether that defeated it. The boss's own system handles its death.
pub(super) fn hurt_enemy(tick: &mut Tick, enemy: Entity, damage: u8) -> bool {
    let hit = deal_damage(tick, enemy, damage, FLINCH_TICKS);
    let is_defeated = hit == Hit::Fatal && !tick.world.has::<Boss>(enemy);
    if is_defeated {
        tick.events.emit(enemy, Event::Defeated);
        tick.world.despawn(enemy);
    }
    is_defeated
}

/// Takes health from an entity, which is then invulnerable for `safe_ticks`.
fn deal_damage(tick: &mut Tick, entity: Entity, damage: u8, safe_ticks: u8) -> Hit {
    let Some(health) = tick.world.get_mut::<Health>(entity) else {
        return Hit::Fatal;
    };
    if health.safe_ticks > 0 {
        return Hit::Ignored;
    }
    health.lost = health.lost.saturating_add(damage).min(health.most);
    health.safe_ticks = safe_ticks;
    if health.remaining() == 0 {
        Hit::Fatal
    } else {
        Hit::Survived
    }
}
