//! Everything that has an animation, but for the hero and scenery.

use reprise_engine::draw::{Anchor, Canvas, Color, Point};
use reprise_engine::ecs::{Entity, Without, World};
use reprise_engine::value::Fixed;

use super::Moment;
use super::theme::posed;
use super::tile_art::TileArt;
use crate::rules::components::*;

/// Whether a move between two ticks is too long to have had places in between, as a respawn is.
pub(super) fn is_jump_cut(moved: Point) -> bool {
    const MAX_STEP: f64 = 24.0;
    moved.x.abs().max(moved.y.abs()) > MAX_STEP
}

/// With the part of a pixel that the body has travelled, so that a speed of 2¼ looks even.
pub(super) fn exact_position(world: &World<Parts>, entity: Entity) -> Option<Point> {
    let mover = world.parent(entity).map_or(entity, |parent| parent.entity);
    let remainder = world
        .get::<Body>(mover)
        .map(|body| body.remainder)
        .unwrap_or_default();
    let pixels = |part: Fixed| f64::from(part.0) / f64::from(Fixed::PIXEL.0);
    Some(
        Point::from(world.get::<Transform>(entity)?.position)
            + Point::new(pixels(remainder.x), pixels(remainder.y)),
    )
}

pub(super) fn blended_position(moment: &Moment, entity: Entity) -> Option<Point> {
    let now = exact_position(&moment.now.world, entity)?;
    let before =
        exact_position(&moment.before.world, entity).filter(|&before| !is_jump_cut(now - before));
    Some(before.map_or(now, |before| before.toward(now, moment.blend)))
}

pub(super) fn draw(moment: &Moment, clock: u32, canvas: &mut Canvas) {
    let world = &moment.now.world;
    let shown =
        || world.query::<Without<(Entity, &Animation, &Transform, Option<&BoundingBox>), Hero>>();
    let is_lively = |entity| {
        world.has::<Enemy>(entity) || world.has::<Body>(entity) || world.parent(entity).is_some()
    };
    let back_to_front = shown()
        .filter(|it| !is_lively(it.0))
        .chain(shown().filter(|it| is_lively(it.0)));
    let seen = canvas.bounds().grown(96);
    for (entity, &animation, transform, bounds) in
        back_to_front.filter(|it| seen.contains(it.2.position) && !world.has::<Scenery>(it.0))
    {
        let (Some(feet), bounds) = (
            blended_position(moment, entity),
            bounds.copied().unwrap_or_default(),
        ) else {
            continue;
        };
        let sprite = match world.has::<Dragged>(entity) {
            true => TileArt::new(moment.rules.level.theme, canvas).lone(animation.name),
            false => posed(animation, canvas),
        };
        let is_flinching = world
            .get::<Health>(entity)
            .is_some_and(|it| it.safe_ticks > 2);
        let tint = if is_flinching && moment.cx.settings().flashing {
            Color::BAD
        } else {
            Color::WHITE
        };
        let sprite = sprite
            .aged(clock.saturating_sub(animation.since_tick))
            .flipped(transform.faces_left)
            .tinted(tint);
        let (anchor, above) = match world.has::<Shot>(entity) || world.has::<Missile>(entity) {
            true => (Anchor::Centre, bounds.height / 2),
            false => (Anchor::Bottom, bounds.above),
        };
        canvas.sprite(
            sprite.anchored(anchor),
            feet - Point::new(0.0, above.into()),
        );
    }
}
