//! Draws every entity that has an animation, except for heroes and scenery.

use reprise_engine::draw::{Anchor, Canvas, Color, Point, Sprite};
use reprise_engine::ecs::{Entity, Without, World};
use reprise_engine::value::Fixed;

use super::Moment;
use super::platforms::{draw_in_box, fits_its_box};
use super::theme::posed_sprite;
use super::tile_art::TileArt;
use super::wires::channel_color;
use crate::rules::components::*;

/// An entity whose feet are further than this off the screen is not drawn.
pub(super) const CULL_MARGIN_PIXELS: i32 = 96;

/// Whether one tick's move is too long to interpolate, as a respawn is.
pub(super) fn is_teleport(moved: Point) -> bool {
    const MAX_STEP_PIXELS: f64 = 24.0;
    moved.x.abs().max(moved.y.abs()) > MAX_STEP_PIXELS
}

/// An entity's position with its fraction of a pixel, so that a speed of 2¼ looks even.
pub(super) fn exact_position(world: &World<Parts>, entity: Entity) -> Option<Point> {
    let whole_pixels = Point::from(world.get::<Transform>(entity)?.position);
    // A child moves with its parent's body.
    let mover = world.parent(entity).map_or(entity, |parent| parent.entity);
    let Some(body) = world.get::<Body>(mover) else {
        return Some(whole_pixels);
    };
    let to_pixels = |value: Fixed| f64::from(value.0) / f64::from(Fixed::PIXEL.0);
    Some(whole_pixels + Point::new(to_pixels(body.remainder.x), to_pixels(body.remainder.y)))
}

/// An entity's position, interpolated between the last two ticks.
pub(super) fn blended_position(moment: &Moment, entity: Entity) -> Option<Point> {
    let now = exact_position(&moment.now.world, entity)?;
    match exact_position(&moment.before.world, entity) {
        Some(before) if !is_teleport(now - before) => Some(before.toward(now, moment.blend)),
        _ => Some(now),
    }
}

pub(super) fn draw(moment: &Moment, clock: u32, canvas: &mut Canvas) {
    let world = &moment.now.world;
    let visible = canvas.bounds().grown(CULL_MARGIN_PIXELS);
    for is_front_pass in [false, true] {
        let entities = world.query::<Without<(Entity, &Animation, &Transform), Hero>>();
        for (entity, &animation, transform) in entities {
            let bounds = world.get::<BoundingBox>(entity);
            let filled_box = bounds.filter(|_| fits_its_box(animation.name));
            let is_in_sight = match filled_box {
                Some(bounds) => bounds.overlaps(transform.position, visible),
                None => visible.contains(transform.position),
            };
            if is_in_sight
                && is_in_front(world, entity) == is_front_pass
                && !world.has::<Scenery>(entity)
                && let Some(feet) = blended_position(moment, entity)
            {
                let sprite = sprite_of(moment, entity, animation, canvas)
                    .aged(clock.saturating_sub(animation.since_tick))
                    .flipped(transform.faces_left);
                if let Some(&bounds) = filled_box {
                    draw_in_box(sprite, bounds, feet, canvas);
                    continue;
                }
                let (anchor, height_pixels) = anchor_of(world, entity);
                let position = feet - Point::new(0.0, height_pixels.into());
                canvas.sprite(sprite.anchored(anchor), position);
            }
        }
    }
}

/// Enemies, bodies and their children are drawn in front of the other entities.
fn is_in_front(world: &World<Parts>, entity: Entity) -> bool {
    world.has::<Enemy>(entity) || world.has::<Body>(entity) || world.parent(entity).is_some()
}

/// An entity's sprite, which flashes just after it has been hurt.
fn sprite_of(moment: &Moment, entity: Entity, animation: Animation, canvas: &Canvas) -> Sprite {
    let world = &moment.now.world;
    let sprite = if world.has::<Dragged>(entity) {
        TileArt::new(moment.rules.level.theme, canvas).standalone_sprite(animation.name)
    } else {
        posed_sprite(animation, canvas)
    };
    let plate = world.get::<Plate>(entity).map(|plate| plate.channel);
    let gate = world.get::<Gate>(entity).map(|gate| gate.channel);
    if let Some(channel) = plate.or(gate) {
        return sprite.tinted(channel_color(channel));
    }
    let health = world.get::<Health>(entity);
    let was_just_hurt = health.is_some_and(|health| health.safe_ticks > 2);
    if was_just_hurt && moment.cx.settings().flashing {
        sprite.tinted(Color::BAD)
    } else {
        sprite.tinted(Color::WHITE)
    }
}

/// The point by which an entity's sprite is placed, and how many pixels above its feet that is.
fn anchor_of(world: &World<Parts>, entity: Entity) -> (Anchor, u8) {
    let bounds = world
        .get::<BoundingBox>(entity)
        .copied()
        .unwrap_or_default();
    if world.has::<Shot>(entity) || world.has::<Missile>(entity) {
        (Anchor::Centre, bounds.height / 2)
    } else {
        (Anchor::Bottom, bounds.above)
    }
}
