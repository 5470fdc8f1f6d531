//! What must be true of every state. `fuzz` and `verify --paranoid` check it on each tick.

use reprise_engine::ecs::{Entity, Without};
use reprise_engine::sim::State;

use super::components::{Body, BoundingBox, Dead, Echo, Hero, Transform};
use super::grid::TILE;
use super::platforms::Platforms;
use super::solids::Solids;
use super::{Reprise, Tiles};

/// The rules remove a body long before it is this far below the level.
const MAX_CELLS_BELOW_LEVEL: i32 = 32;

/// Describes the first invariant that a state breaks, if any.
pub(crate) fn check(rules: &Reprise, state: &State<Reprise>) -> Result<(), String> {
    type LivingBody<'a> = Without<(Entity, &'a Body, &'a Transform, &'a BoundingBox), Dead>;

    let level = &*rules.level;
    let world = &state.world;
    if world.query::<Without<&Hero, Echo>>().count() != 1 + usize::from(rules.is_for_two()) {
        return Err("there is not exactly one hero for each player".to_owned());
    }
    if world.query::<&Echo>().count() > state.globals.takes.echo_tapes().len() {
        return Err("there are more echoes than tapes".to_owned());
    }
    let tiles = Tiles::new(level, &state.globals);
    let mut platforms = Platforms::default();
    platforms.read(world);
    for (entity, body, transform, bounds) in world.query::<LivingBody>() {
        let position = transform.position;
        let solids = Solids::new(tiles, &mut platforms);
        let fault = if solids.overlaps(bounds.at(position)) {
            "is inside a solid"
        } else if body.is_too_fast() {
            // Arithmetic saturates or wraps, so an overflow shows as a value far out of range.
            "is faster than anything may be"
        } else if position.y > (level.size.y + MAX_CELLS_BELOW_LEVEL) * TILE {
            "has fallen out of the level and goes on falling"
        } else {
            continue;
        };
        return Err(format!("{} at {position:?} {fault}", world.label(entity)));
    }
    Ok(())
}
