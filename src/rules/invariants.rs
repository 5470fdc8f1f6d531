//! What has to hold of every state. `fuzz` and `verify --paranoid` ask on each tick.

use reprise_engine::ecs::{Entity, Without};
use reprise_engine::sim::State;

use super::components::{Body, BoundingBox, Dead, Hero, Transform};
use super::solids::Solids;
use super::tuning::MAX_SPEED;
use super::{Level, Reprise, Tiles};
use crate::rules::grid::TILE;

pub(crate) fn check(level: &Level, state: &State<Reprise>) -> Result<(), String> {
    let (world, solids) = (
        &state.world,
        Solids::new(Tiles::new(level, &state.globals), &state.world),
    );
    if world.query::<&Hero>().count() != 1 {
        return Err("there is not exactly one hero".to_owned());
    }
    for (entity, body, transform, bounds) in
        world.query::<Without<(Entity, &Body, &Transform, &BoundingBox), Dead>>()
    {
        let fault = |fault: &str| {
            Err(format!(
                "{} at {:?} {fault}",
                world.label(entity),
                transform.position
            ))
        };
        if solids.overlap(bounds.at(transform.position)) {
            return fault("is inside a solid");
        }
        // Arithmetic saturates or wraps, so an overflow shows as a value far out of range.
        if body.velocity.x.abs().max(body.velocity.y.abs()) > MAX_SPEED {
            return fault("is faster than anything may be");
        }
        if transform.position.y > (level.size.y + 32) * TILE {
            return fault("has fallen out of the level and goes on falling");
        }
    }
    Ok(())
}
