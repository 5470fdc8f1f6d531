//! Draws the hero, the glow of its gun, and ghosts of other runs.

use reprise_engine::draw::{Anchor, Canvas, Color, Point, Sprite, Text};
use reprise_engine::ecs::{Entity, Without};
use reprise_engine::value::Name;

use super::Moment;
use super::effects::{Effects, HeroMotion};
use super::entities::blended_position;
use super::theme::{posed_sprite, sprite_named};
use crate::rules::HERO;
use crate::rules::components::{Animation, Dead, Echo, Gun, Health, Partner, Pose, Transform};
use crate::rules::players::{partner, players};
use crate::rules::takes::room_tick;

/// The gun glows only after being held this long, so that a tap shows nothing.
const GLOW_AFTER_TICKS: u8 = 12;
/// The height climbed for each frame of the climbing animation.
const RUNG_PIXELS: i32 = 6;
/// Each of two players has a marker overhead, since their shells are small.
const PLAYER_COLORS: [Color; 2] = [Color::rgb(0xf5_634a), Color::rgb(0x86_eeda)];
const MARKER_HEIGHT_PIXELS: f64 = 26.0;
const MARKER_MARGIN_PIXELS: i32 = 7;

/// The hero as it looks at one moment.
pub(super) struct PosedHero {
    entity: Entity,
    pub feet: Point,
    faces_left: bool,
    pub sprite: Sprite,
}

pub(super) fn draw(moment: &Moment, effects: &Effects, clock: u32, canvas: &mut Canvas) {
    // The first player is in front.
    for entity in partner(&moment.now.world).into_iter().chain([HERO]) {
        if let Some(hero) = posed_hero(moment, entity, clock, canvas) {
            let player = usize::from(entity != HERO);
            if moment.rules.is_for_two() && !moment.now.finished() {
                draw_marker(hero.feet, PLAYER_COLORS[player], canvas);
            }
            draw_player(moment, &hero, &effects.heroes[player], clock, canvas);
        }
    }
}

/// Points at a player from overhead, or from the edge of the screen if they are beyond it.
fn draw_marker(feet: Point, color: Color, canvas: &mut Canvas) {
    let wanted = feet - Point::new(0.0, MARKER_HEIGHT_PIXELS);
    let room = canvas.bounds().grown(-MARKER_MARGIN_PIXELS);
    let [min, max] = [room.min, room.max].map(Point::from);
    let arrow = match wanted {
        Point { x, .. } if x < min.x => "◀",
        Point { x, .. } if x > max.x => "▶",
        Point { y, .. } if y < min.y => "▲",
        _ => "▼",
    };
    let at = Point::new(
        wanted.x.max(min.x).min(max.x),
        wanted.y.max(min.y).min(max.y),
    );
    canvas.text(arrow, at, Text::new(color).outlined().anchored(Anchor::Top));
}

fn draw_player(
    moment: &Moment,
    hero: &PosedHero,
    motion: &HeroMotion,
    clock: u32,
    canvas: &mut Canvas,
) {
    let world = &moment.now.world;
    let is_playing = !moment.now.finished();
    let may_flash = moment.cx.settings().flashing;

    let mut sprite = hero.sprite;
    if !is_playing && motion.has_settled() {
        let name = if hero.entity == HERO {
            "hero_win"
        } else {
            "partner_win"
        };
        sprite = sprite_named(name).aged(clock).flipped(hero.faces_left);
    }
    let alpha = match world.get::<Health>(hero.entity) {
        Some(health) if is_playing && health.safe_ticks > 0 => {
            invulnerable_alpha(health.safe_ticks, may_flash)
        }
        _ => 255,
    };
    let sprite = sprite
        .tinted(Color::WHITE.alpha(alpha))
        .stretched(1.0 - motion.stretch, 1.0 + motion.stretch)
        .anchored(Anchor::Bottom);
    canvas.sprite(sprite, hero.feet + Point::new(0.0, motion.settled_pixels));
    draw_gun_glow(moment, hero, clock, canvas);
}

pub(super) fn draw_gun_glow(moment: &Moment, hero: &PosedHero, clock: u32, canvas: &mut Canvas) {
    if !moment.now.finished()
        && let Some(gun) = moment.now.world.get::<Gun>(hero.entity)
        && let Some(glow) = gun_glow(gun, clock, moment.cx.settings().flashing)
    {
        let chest = hero.feet - Point::new(0.0, 9.0);
        canvas.sprite(glow.anchored(Anchor::Centre), chest);
    }
}

pub(super) fn draw_ghost(moment: &Moment, tint: Color, canvas: &mut Canvas) {
    for entity in players(&moment.now.world) {
        if let Some(hero) = posed_hero(moment, entity, room_tick(moment.now), canvas) {
            canvas.sprite(hero.sprite.tinted(tint).anchored(Anchor::Bottom), hero.feet);
        }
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

/// Returns `None` for a hero that is dead.
pub(super) fn posed_hero(
    moment: &Moment,
    entity: Entity,
    clock: u32,
    canvas: &Canvas,
) -> Option<PosedHero> {
    let world = &moment.now.world;
    let (&(mut animation), transform) =
        world.fetch::<Without<(&Animation, &Transform), Dead>>(entity)?;
    if world.has::<Echo>(entity) {
        animation.name = Name::new("echo");
    } else if world.has::<Partner>(entity) {
        animation.name = Name::new("partner");
    }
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
