//! What must be true of every state. `fuzz` and `verify --paranoid` check it on each tick.

use reprise_engine::ecs::{Entity, Without, World};
use reprise_engine::sim::State;
use reprise_engine::value::Vec2;

use super::components::{Body, BoundingBox, Dead, Echo, Hero, Parts, Transform};
use super::grid::{TILE, cells_under};
use super::platforms::Platforms;
use super::solids::{Solids, spot_in_sky};
use super::{HERO, Reprise, Tiles};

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
        let overlaps = Solids::new(tiles, &mut platforms).overlaps(bounds.at(position));
        let is_excused = || {
            world.has::<Hero>(entity)
                && may_have_lacked_room(*bounds, position, world, tiles, &platforms)
        };
        let fault = if overlaps && !is_excused() {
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

/// Whether a hero overlaps only solids that it could have been put inside.
///
/// Any other body that has no room is left out, but a hero is put [in the sky](spot_in_sky),
/// whatever is there, and old replays depend on that. It can move within those solids, and out of
/// them, but into no other.
fn may_have_lacked_room(
    bounds: BoundingBox,
    feet: Vec2,
    world: &World<Parts>,
    tiles: Tiles,
    platforms: &Platforms,
) -> bool {
    let area = bounds.at(feet);
    let is_in_tile = cells_under(area)
        .points()
        .any(|cell| tiles.get(cell).is_some_and(|tile| tile.is_solid));
    let is_in_platform_below_sky = platforms.list().iter().any(|platform| {
        let reaches_sky = platform.area().min.y < 0;
        platform.is_solid && !reaches_sky && platform.area().overlaps(area)
    });

    // A hero that fits in a column is put beyond an edge only by a checkpoint that is out there.
    let respawn_at = world.get::<Hero>(HERO).map_or(feet, |hero| hero.respawn_at);
    let may_cross_edge = i32::from(bounds.width) > TILE
        || !tiles.is_between_edges(bounds.at(spot_in_sky(respawn_at)));

    !is_in_tile && !is_in_platform_below_sky && (may_cross_edge || tiles.is_between_edges(area))
}
