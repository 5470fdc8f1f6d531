//! The hero's movement, top to bottom. Its numbers are in `assets/tuning.ron`.

use crate::engine::ecs::{Entity, Without};
use crate::engine::value::Name;
use crate::game::components::{Animation, Body, Dead, Hero, Transform};
use crate::game::tuning::Tuning;
use crate::game::{Action, Event, Tick};

pub(super) fn steer(tick: &mut Tick) {
    let tuning = &tick.rules.level.tuning;
    let direction = tick.input.axis(Action::Left, Action::Right);
    let (jump_pressed, jump_held) = (tick.pressed(Action::Jump), tick.input.holds(Action::Jump));
    for (entity, hero, body, transform) in
        tick.world.query_mut::<Without<(Entity, &mut Hero, &mut Body, &mut Transform), Dead>>()
    {
        if direction != 0 {
            transform.faces_left = direction < 0;
        }
        run(body, direction, tuning);
        fall(body, jump_held, tuning);
        if let Some(event) = try_jump(hero, body, jump_pressed, tuning) {
            tick.events.emit(entity, event);
        }
        hero.safe_ticks = hero.safe_ticks.saturating_sub(1);
    }
}

fn run(body: &mut Body, direction: i32, tuning: &Tuning) {
    let grip =
        if body.on_ground { tuning.acceleration } else { tuning.acceleration.percent(tuning.air_control_percent) };
    body.velocity.x = body.velocity.x.approach(tuning.run_speed * direction, grip);
}

/// Letting go of Jump cuts the rise short, and holding it floats for a moment at the top.
fn fall(body: &mut Body, jump_held: bool, tuning: &Tuning) {
    let gravity = match (body.velocity.y.0 < 0, jump_held) {
        (true, true) => tuning.gravity_held,
        (true, false) => tuning.gravity_released,
        (false, _) => tuning.gravity_falling,
    };
    let floats = jump_held && body.velocity.y.abs() < tuning.float_below_speed;
    body.velocity.y = body.velocity.y.approach(tuning.fall_speed, if floats { gravity.percent(50) } else { gravity });
}

/// A jump pressed just before landing, or just after leaving a ledge, still counts.
fn try_jump(hero: &mut Hero, body: &mut Body, pressed: bool, tuning: &Tuning) -> Option<Event> {
    let jumps = (pressed || hero.jump_buffer_ticks > 0) && (body.on_ground || hero.coyote_ticks > 0);
    if jumps {
        (hero.jump_buffer_ticks, hero.coyote_ticks) = (0, 0);
        body.velocity.y = -tuning.jump_speed;
        return Some(Event::Jumped);
    }
    hero.jump_buffer_ticks = if pressed { tuning.jump_buffer_ticks } else { hero.jump_buffer_ticks.saturating_sub(1) };
    hero.coyote_ticks = if body.on_ground { tuning.coyote_ticks } else { hero.coyote_ticks.saturating_sub(1) };
    None
}

pub(super) fn animate(tick: &mut Tick) {
    for (_, body, animation, dead) in tick.world.query_mut::<(&Hero, &Body, &mut Animation, Option<&Dead>)>() {
        let name = match (body.on_ground, body.velocity.x.0, body.velocity.y.0) {
            _ if dead.is_some() => const { Name::new("hero_hurt") },
            (true, 0, _) => const { Name::new("hero_idle") },
            (true, ..) => const { Name::new("hero_run") },
            (false, _, ..0) => const { Name::new("hero_jump") },
            (false, ..) => const { Name::new("hero_fall") },
        };
        animation.play(name, tick.number);
    }
}
