use super::Moment;
use crate::engine::draw::{Anchor, Canvas, Point, Sprite};
use crate::engine::ecs::{Entity, World};
use crate::engine::value::Fixed;
use crate::game::components::{Animation, Body, BoundingBox, Dead, Hero, Parts, Shot, Transform};

/// A move longer than this between two ticks is a jump cut, with no places in between.
const LONGEST_STEP: f64 = 24.0;

/// With the part of a pixel that the body has travelled, so that a speed of 2¼ looks even.
pub(super) fn exact_position(world: &World<Parts>, entity: Entity) -> Option<Point> {
    let mover = world.parent(entity).map_or(entity, |parent| parent.entity);
    let remainder = world.get::<Body>(mover).map(|body| body.remainder).unwrap_or_default();
    let pixels = |part: Fixed| f64::from(part.0) / f64::from(Fixed::PIXEL.0);
    Some(Point::from(world.get::<Transform>(entity)?.position) + Point::new(pixels(remainder.x), pixels(remainder.y)))
}

pub(super) fn blended_position(moment: &Moment, entity: Entity) -> Option<Point> {
    let now = exact_position(&moment.now.world, entity)?;
    let is_near = |before: &Point| (now.x - before.x).abs().max((now.y - before.y).abs()) <= LONGEST_STEP;
    Some(
        exact_position(&moment.before.world, entity)
            .filter(is_near)
            .map_or(now, |before| before.toward(now, moment.blend)),
    )
}

pub(super) fn draw(moment: &Moment, clock: u32, canvas: &mut Canvas) {
    let world = &moment.now.world;
    let shown =
        || world.query::<(Entity, &Animation, &Transform, Option<&Hero>)>().filter(|it| !world.has::<Dead>(it.0));
    let hero_in_front = shown().filter(|it| it.3.is_none()).chain(shown().filter(|it| it.3.is_some()));
    for (entity, animation, transform, hero) in hero_in_front {
        let blinks = hero.is_some_and(|hero| hero.safe_ticks % 8 >= 6) && !moment.now.finished();
        let Some(feet) = blended_position(moment, entity).filter(|_| !blinks) else { continue };
        let sprite =
            Sprite::new(animation.name).aged(clock.saturating_sub(animation.since_tick)).flipped(transform.faces_left);
        match world.get::<BoundingBox>(entity).filter(|_| world.has::<Shot>(entity)) {
            Some(bounds) => {
                canvas.sprite(sprite.anchored(Anchor::Centre), feet - Point::new(0.0, f64::from(bounds.height / 2)))
            }
            None => canvas.sprite(sprite.anchored(Anchor::Bottom), feet),
        }
    }
}
