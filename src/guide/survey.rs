//! Where a level's goals are, and whether a wall around them proves anything.

use reprise_engine::ecs::{Entity, With, World};
use reprise_engine::sim::Run;
use reprise_engine::value::{Rect, Vec2};

use crate::rules::components::*;
use crate::rules::grid::{TILE, cells_under};
use crate::rules::{Level, Reprise, Tiles};

/// The cells that the hero has to reach. A post is touched only from where nothing solid lies between the hero and
/// its foot, so for one of those it is the foot's.
pub(super) fn goals(level: &Level, world: &World<Parts>) -> Vec<Vec2> {
    let is_goal = |&cell: &Vec2| {
        level
            .tile_at(cell)
            .is_some_and(|tile| tile.prefab.has::<Goal>())
    };
    let posts = world
        .query::<With<(&Transform, &BoundingBox), Goal>>()
        .and_inactive();
    let bosses = world
        .query::<With<(&Transform, &BoundingBox), Boss>>()
        .and_inactive();
    let feet = posts.chain(bosses).flat_map(|(transform, bounds)| {
        let cells = cells_under(bounds.at(transform.position));
        // One row stands for the whole sky.
        Rect::new(cells.min.x, (cells.max.y - 1).max(-1), cells.size().x, 1).points()
    });
    Rect::at(Vec2::ZERO, level.size)
        .points()
        .filter(is_goal)
        .chain(feet)
        .collect()
}

/// Whether it is certain that the hero cannot pass a lasting wall, and no goal can come through one.
///
/// The hero moves only by sweeps, but for a respawn: at a checkpoint, or beside it if something solid is there.
pub(super) fn do_walls_hold(start: &Run<Reprise>) -> bool {
    let (level, world) = (&start.rules().level, &start.state().world);
    let tiles = Tiles::new(level, &start.state().globals);
    let stands_still =
        |it: Entity| !world.has::<Body>(it) && !world.has::<Path>(it) && world.parent(it).is_none();
    let is_in_its_cell = |it: &BoundingBox| {
        i32::from(it.width).max(i32::from(it.height) + i32::from(it.above)) <= TILE
    };
    let is_in_the_open =
        |at: &Transform| tiles.get((at.position - Vec2::new(0, 1)) / TILE).is_none();
    let is_post = |it: &BoundingBox| i32::from(it.width) <= TILE && it.above == 0;
    let is_harmless = |it: Entity| {
        let is_checkpoint_sound = || {
            stands_still(it)
                && world.get(it).is_some_and(is_post)
                && world.get(it).is_some_and(is_in_the_open)
        };
        !world.has::<Boss>(it)
            && !world.has::<Solid>(it)
            && (!world.has::<Goal>(it) || stands_still(it))
            && (!world.has::<Checkpoint>(it) || is_checkpoint_sound())
            && (!world.has::<Hero>(it) || world.get(it).is_some_and(is_in_its_cell))
    };
    let is_draggable = start.rules().is_sandbox
        || level
            .tile_kinds()
            .any(|tile| tile.prefab.has::<Draggable>());
    let mut goal_tiles = level.tile_kinds().filter(|tile| tile.prefab.has::<Goal>());
    world.entities().all(is_harmless)
        && goal_tiles.all(|tile| tile.prefab.get().is_some_and(is_in_its_cell))
        && level
            .spawned_later()
            .all(|it| !it.has::<Checkpoint>() && !it.has::<Solid>())
        && start.rules().start.is_none()
        && !(is_draggable || can_add_goals(level))
}

/// Whether play could bring a goal that is not there at the start: as a shot, or as what a prize block leaves.
pub(super) fn can_add_goals(level: &Level) -> bool {
    let mut leavings = level
        .tile_kinds()
        .filter_map(|tile| level.prefab(tile.prefab.get::<Prize>()?.leaves));
    leavings.any(|it| it.has::<Goal>())
        || level
            .spawned_later()
            .any(|it| it.has::<Goal>() || it.has::<Boss>() || it.has::<Carries>())
}
