//! What has to hold of every state. `fuzz` and `verify --paranoid` ask on each tick.

use super::components::{Body, BoundingBox, Hero, Transform};
use super::tuning::FASTEST;
use super::{Level, Reprise, TILE, Tiles};
use crate::engine::ecs::Entity;
use crate::engine::sim::State;

pub(super) fn check(level: &Level, state: &State<Reprise>) -> Result<(), String> {
    let (world, tiles) = (&state.world, Tiles::new(level, &state.globals));
    if world.query::<&Hero>().count() != 1 {
        return Err("there is not exactly one hero".to_owned());
    }
    for (entity, body, transform, bounds) in world.query::<(Entity, &Body, &Transform, &BoundingBox)>() {
        let fault = |fault: &str| Err(format!("{} at {:?} {fault}", world.label(entity), transform.position));
        if let Some(cell) = tiles.solid_in(bounds.at(transform.position)) {
            return fault(&format!("is inside the solid cell {cell:?}"));
        }
        // Arithmetic saturates or wraps, so an overflow shows as a value far out of range.
        if body.velocity.x.abs().max(body.velocity.y.abs()) > FASTEST {
            return fault("is faster than anything may be");
        }
        if transform.position.y > (level.size.y + 32) * TILE {
            return fault("has fallen out of the level and goes on falling");
        }
    }
    Ok(())
}
