//! Draws the hero, the glow of its gun, and ghosts of other runs.

use reprise_engine::draw::{Anchor, Canvas, Color, Point, Sprite};
use reprise_engine::ecs::{Entity, With, Without};

use super::Moment;
use super::effects::Effects;
use super::entities::blended_position;
use super::theme::{posed_sprite, sprite_named};
use crate::rules::components::{Animation, Dead, Gun, Health, Hero, Pose, Transform};

/// The gun glows only after being held this long, so that a tap shows nothing.
const GLOW_AFTER_TICKS: u8 = 12;
/// The height climbed for each frame of the climbing animation.
const RUNG_PIXELS: i32 = 6;

/// The hero as it looks at one moment.
struct PosedHero {
    entity: Entity,
    feet: Point,
    faces_left: bool,
    sprite: Sprite,
}

pub(super) fn draw(moment: &Moment, effects: &Effects, clock: u32, canvas: &mut Canvas) {
    let Some(hero) = living_hero(moment, clock, canvas) else {
        return;
    };
    let world = &moment.now.world;
    let is_playing = !moment.now.finished();
    let may_flash = moment.cx.settings().flashing;

    let mut sprite = hero.sprite;
    if !is_playing && effects.has_hero_settled() {
        sprite = sprite_named("hero_win")
            .aged(clock)
            .flipped(hero.faces_left);
    }
    let alpha = match world.get::<Health>(hero.entity) {
        Some(health) if is_playing && health.safe_ticks > 0 => {
            invulnerable_alpha(health.safe_ticks, may_flash)
        }
        _ => 255,
    };
    let sprite = sprite
        .tinted(Color::WHITE.alpha(alpha))
        .stretched(1.0 - effects.stretch, 1.0 + effects.stretch)
        .anchored(Anchor::Bottom);
    canvas.sprite(sprite, hero.feet + Point::new(0.0, effects.settled_pixels));

    if is_playing
        && let Some(gun) = world.get::<Gun>(hero.entity)
        && let Some(glow) = gun_glow(gun, clock, may_flash)
    {
        let chest = hero.feet - Point::new(0.0, 9.0);
        canvas.sprite(glow.anchored(Anchor::Centre), chest);
    }
}

pub(super) fn draw_ghost(moment: &Moment, tint: Color, canvas: &mut Canvas) {
    if let Some(hero) = living_hero(moment, moment.now.level_tick(), canvas) {
        canvas.sprite(hero.sprite.tinted(tint).anchored(Anchor::Bottom), hero.feet);
    }
}

/// A hero that cannot be hurt blinks, or is steadily faint if the player has turned flashing off.
fn invulnerable_alpha(safe_ticks: u8, may_flash: bool) -> u8 {
    if may_flash {
        [255, 90][usize::from(safe_ticks / 4 % 2)]
    } else {
        160
    }
}

fn gun_glow(gun: &Gun, clock: u32, may_flash: bool) -> Option<Sprite> {
    if gun.is_charged() {
        let age_ticks = if may_flash { clock } else { 0 };
        Some(sprite_named("charged").aged(age_ticks))
    } else if gun.held_ticks > GLOW_AFTER_TICKS {
        Some(sprite_named("charging").aged(clock))
    } else {
        None
    }
}

fn living_hero(moment: &Moment, clock: u32, canvas: &Canvas) -> Option<PosedHero> {
    let world = &moment.now.world;
    let mut heroes = world.query::<Without<With<(Entity, &Animation, &Transform), Hero>, Dead>>();
    let (entity, &animation, transform) = heroes.next()?;
    let sprite = posed_sprite(animation, canvas).flipped(transform.faces_left);
    let sprite = match animation.pose {
        Pose::Climb => sprite.frame(transform.position.y.div_euclid(RUNG_PIXELS).unsigned_abs()),
        _ => sprite.aged(clock.saturating_sub(animation.since_tick)),
    };
    Some(PosedHero {
        entity,
        feet: blended_position(moment, entity)?,
        faces_left: transform.faces_left,
        sprite,
    })
}
