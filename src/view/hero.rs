use reprise_engine::draw::{Anchor, Canvas, Color, Point, Sprite};
use reprise_engine::ecs::{Entity, With, Without};

use super::Moment;
use super::effects::Effects;
use super::entities::blended_position;
use super::theme::{picture, posed};
use crate::rules::components::{Animation, Dead, Gun, Health, Hero, Pose, Transform};

/// A tap shows no glow.
const GLOW_AFTER_TICKS: u8 = 12;
const RUNG_PIXELS: i32 = 6;

pub(super) fn draw(moment: &Moment, effects: &Effects, clock: u32, canvas: &mut Canvas) {
    let Some((entity, feet, posed)) = find(moment, clock, canvas) else {
        return;
    };
    let (health, gun) = (
        moment.now.world.get::<Health>(entity),
        moment.now.world.get::<Gun>(entity),
    );
    let (is_playing, flashes) = (!moment.now.finished(), moment.cx.settings().flashing);
    let is_left = moment
        .now
        .world
        .get::<Transform>(entity)
        .is_some_and(|it| it.faces_left);
    let sprite = if !is_playing && effects.is_cheering() {
        picture("hero_win").aged(clock).flipped(is_left)
    } else {
        posed
    };
    let alpha = match health.map_or(0, |health| health.safe_ticks) {
        ticks if ticks == 0 || !is_playing => 255,
        _ if !flashes => 160,
        ticks => [255, 90][usize::from(ticks / 4 % 2)],
    };
    let stretch = effects.stretch;
    let sprite = sprite
        .tinted(Color::WHITE.alpha(alpha))
        .stretched(1.0 - stretch, 1.0 + stretch);
    canvas.sprite(
        sprite.anchored(Anchor::Bottom),
        feet + Point::new(0.0, effects.settled_pixels),
    );

    if let Some(gun) =
        gun.filter(|gun| is_playing && (gun.held_ticks > GLOW_AFTER_TICKS || gun.is_charged()))
    {
        let glow = if gun.is_charged() {
            picture("charged")
        } else {
            picture("charging")
        };
        let age = if flashes || !gun.is_charged() {
            clock
        } else {
            0
        };
        canvas.sprite(
            glow.aged(age).anchored(Anchor::Centre),
            feet - Point::new(0.0, 9.0),
        );
    }
}

pub(super) fn draw_ghost(moment: &Moment, tint: Color, canvas: &mut Canvas) {
    if let Some((_, feet, sprite)) = find(moment, moment.now.tick(), canvas) {
        canvas.sprite(sprite.tinted(tint).anchored(Anchor::Bottom), feet);
    }
}

/// The hero while it lives, where its feet are, and its picture.
fn find(moment: &Moment, clock: u32, canvas: &Canvas) -> Option<(Entity, Point, Sprite)> {
    let mut heroes = moment
        .now
        .world
        .query::<Without<With<(Entity, &Animation, &Transform), Hero>, Dead>>();
    let (entity, &animation, transform) = heroes.next()?;
    let sprite = match animation.pose {
        Pose::Climb => posed(animation, canvas)
            .frame(transform.position.y.div_euclid(RUNG_PIXELS).unsigned_abs()),
        _ => posed(animation, canvas).aged(clock.saturating_sub(animation.since_tick)),
    };
    Some((
        entity,
        blended_position(moment, entity)?,
        sprite.flipped(transform.faces_left),
    ))
}
