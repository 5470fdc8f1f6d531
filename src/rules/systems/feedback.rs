//! The boss that only echoes can beat. It always faces the nearest hero, and only its back is soft.

use reprise_engine::ecs::Entity;
use reprise_engine::value::Vec2;

use super::boss::Fight;
use super::targets::Targets;
use crate::rules::Tick;
use crate::rules::components::{Act, Feedback, Transform};
use crate::rules::grid::TILE;

const FLYING_PIXELS_PER_TICK: i32 = 3;
/// The rest between two shots.
const REST_TICKS: u16 = 110;
const WIND_UP_TICKS: u16 = 40;
/// It holds its fire at the start of a take, so that the echoes can get to their places.
const GRACE_TICKS: u32 = 240;

/// Plays one tick of the boss's act. Returns the next act, if this one is over.
pub(super) fn continue_act(fight: &mut Fight, feedback: Feedback, tick: &mut Tick) -> Option<Act> {
    if let Some(hero) = fight.hero_centre
        && fight.boss.act != Act::Dying
    {
        fight.transform.face(hero.x - fight.transform.position.x);
    }
    let takes = &tick.globals.takes;
    let is_in_grace = takes.session.is_some() && takes.elapsed_ticks(tick.number) < GRACE_TICKS;
    match fight.boss.act {
        Act::Hunting if is_in_grace => None,
        Act::WindingUp if is_in_grace => Some(Act::Hunting),
        Act::Roaring => fly_to_perch(fight, feedback).then_some(Act::Hunting),
        Act::Hunting => (fight.boss.ticks >= REST_TICKS).then_some(Act::WindingUp),
        Act::WindingUp if fight.boss.ticks >= WIND_UP_TICKS => {
            fight.fire_volley(tick, fight.hero_centre?, 1);
            Some(Act::Hunting)
        }
        Act::WindingUp => None,
        // It waits and dies as any boss does.
        _ => fight.continue_act(tick),
    }
}

/// Moves toward the perch of this phase, and returns whether the boss is there.
fn fly_to_perch(fight: &mut Fight, feedback: Feedback) -> bool {
    let cells = match fight.boss.phase {
        0 => feedback.perches.0,
        1 => feedback.perches.1,
        _ => feedback.perches.2,
    };
    let offset = fight.boss.origin + cells.to_i32() * TILE - fight.transform.position;
    let limit = |pixels: i32| pixels.clamp(-FLYING_PIXELS_PER_TICK, FLYING_PIXELS_PER_TICK);
    fight.transform.position += Vec2::new(limit(offset.x), limit(offset.y));
    offset == Vec2::ZERO
}

/// Whether a shot comes from behind the boss. Someone has to be there, which a lone hero never is.
pub(super) fn is_hit_from_behind(tick: &Tick, boss: Entity, shot: Transform) -> bool {
    let Some(boss) = tick.world.get::<Transform>(boss) else {
        return false;
    };
    let targets = Targets::new(tick);
    let is_at_side = |side: i32| {
        targets
            .all()
            .any(|hero| (hero.x - boss.position.x) * side > 0)
    };
    shot.faces_left == boss.faces_left && is_at_side(-1) && is_at_side(1)
}
