use super::tiles;
use crate::engine::value::{Name, Rect, Vec2};
use crate::game::components::{Animation, Body, BoundingBox, Transform, Walker};
use crate::game::{TILE, Tick, Tiles};

const WALK: Name = Name::new("walker_walk");
const IDLE: Name = Name::new("walker_idle");

pub(super) fn pace(tick: &mut Tick) {
    type Pacing<'a> = (&'a mut Walker, &'a mut Body, &'a mut Transform, &'a BoundingBox, Option<&'a mut Animation>);
    let tiles = tiles!(tick);
    for (walker, body, transform, bounds, animation) in tick.world.query_mut::<Pacing>() {
        if walker.ticks_left == 0 {
            walker.walking = !walker.walking;
            let (least, most) = if walker.walking { walker.walk_ticks } else { walker.rest_ticks };
            walker.ticks_left = tick.random.range(least.into()..=most.into()) as u16;
        }
        walker.ticks_left = walker.ticks_left.saturating_sub(1);

        let is_at_ledge = body.on_ground && !has_floor_ahead(bounds.at(transform.position), *transform, tiles);
        transform.faces_left ^= walker.walking && (body.against_wall || is_at_ledge);
        body.velocity.x = walker.speed * transform.facing() * i32::from(walker.walking);
        if let Some(animation) = animation {
            animation.play(if walker.walking { WALK } else { IDLE }, tick.number);
        }
    }
}

fn has_floor_ahead(area: Rect, transform: Transform, tiles: Tiles) -> bool {
    let toe = if transform.faces_left { area.min.x - 1 } else { area.max.x };
    tiles.is_solid(Vec2::new(toe, area.max.y) / TILE)
}
