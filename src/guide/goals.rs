//! Where a level's goals are, and whether a wall around them proves that they cannot be reached.

use reprise_engine::ecs::{Entity, With, World};
use reprise_engine::sim::Run;
use reprise_engine::value::Vec2;

use super::SKY_ROW;
use crate::rules::components::*;
use crate::rules::grid::{TILE, cell_of, cells_under};
use crate::rules::{Level, Prefab, Reprise, Tiles};

/// The cells in which the hero can finish: goal tiles, and the bottom row of each goal post and
/// boss. A post is touched only from where nothing solid lies between the hero and its foot.
pub(super) fn find(level: &Level, world: &World<Parts>) -> Vec<Vec2> {
    type Placed<'a> = (&'a Transform, &'a BoundingBox);

    let mut goals = Vec::new();
    for cell in level.bounds().points() {
        if let Some(tile) = level.tile_at(cell)
            && tile.prefab.has::<Goal>()
        {
            goals.push(cell);
        }
    }
    let posts = world.query::<With<Placed, Goal>>().and_inactive();
    let bosses = world.query::<With<Placed, Boss>>().and_inactive();
    for (transform, bounds) in posts.chain(bosses) {
        let cells = cells_under(bounds.at(transform.position));
        let bottom_row = (cells.max.y - 1).max(SKY_ROW);
        for column in cells.min.x..cells.max.x {
            goals.push(Vec2::new(column, bottom_row));
        }
    }
    goals
}

/// Whether play could bring a goal that is not there at the start: as a projectile, or as the tile
/// that a prize block leaves.
pub(super) fn can_appear_later(level: &Level) -> bool {
    let prize_leaves_goal = level
        .tile_kinds()
        .filter_map(|tile| level.prefab(tile.prefab.get::<Prize>()?.leaves))
        .any(Prefab::has::<Goal>);
    let projectile_may_be_goal = level
        .projectiles()
        .any(|prefab| prefab.has::<Goal>() || prefab.has::<Boss>() || prefab.has::<Carries>());
    prize_leaves_goal || projectile_may_be_goal
}

/// Whether it is certain that the hero cannot pass a permanent wall, and that no goal can come
/// through one.
///
/// The hero moves only by sweeps, except when it respawns: at a checkpoint, or beside it if
/// something solid is there.
pub(super) fn are_walls_impassable(start: &Run<Reprise>) -> bool {
    let rules = start.rules();
    let level = &rules.level;
    let world = &start.state().world;
    let tiles = Tiles::of(start);

    let can_drag_tiles = rules.is_sandbox || level.tile_kinds().any(|tile| rules.can_drag(tile));
    let has_large_goal_tile = level
        .tile_kinds()
        .any(|tile| tile.prefab.has::<Goal>() && !fits_in_cell(tile.prefab.get()));
    let projectile_affects_respawn = level
        .projectiles()
        .any(|prefab| prefab.has::<Checkpoint>() || prefab.has::<Solid>());
    let has_risky_entity = world
        .entities()
        .any(|entity| may_bypass_walls(world, tiles, entity));

    rules.start.is_none()
        && !rules.is_for_two()
        && !can_drag_tiles
        && !has_large_goal_tile
        && !projectile_affects_respawn
        && !has_risky_entity
        && !can_appear_later(level)
}

/// Whether an entity might get the hero past a wall, or let it finish through one.
fn may_bypass_walls(world: &World<Parts>, tiles: Tiles, entity: Entity) -> bool {
    world.has::<Boss>(entity)
        || world.has::<Solid>(entity)
        || world.has::<Gate>(entity)
        || (world.has::<Goal>(entity) && !is_stationary(world, entity))
        || (world.has::<Checkpoint>(entity) && !is_plain_checkpoint(world, tiles, entity))
        || (world.has::<Hero>(entity) && !fits_in_cell(world.get(entity)))
}

/// Whether a checkpoint is a fixed post, no wider than a cell, that stands in an empty cell.
fn is_plain_checkpoint(world: &World<Parts>, tiles: Tiles, entity: Entity) -> bool {
    let Some((transform, bounds)) = world.fetch::<(&Transform, &BoundingBox)>(entity) else {
        return false;
    };
    let cell = cell_of(transform.position);
    is_stationary(world, entity)
        && i32::from(bounds.width) <= TILE
        && bounds.above == 0
        && tiles.get(cell).is_none()
}

fn is_stationary(world: &World<Parts>, entity: Entity) -> bool {
    !world.has::<Body>(entity) && !world.has::<Path>(entity) && world.parent(entity).is_none()
}

/// Whether there is a box, and it stays inside the cell that it stands in.
fn fits_in_cell(bounds: Option<&BoundingBox>) -> bool {
    let Some(bounds) = bounds else {
        return false;
    };
    let top = i32::from(bounds.height) + i32::from(bounds.above);
    i32::from(bounds.width) <= TILE && top <= TILE
}
