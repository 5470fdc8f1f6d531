//! Where the hero can take off from, and how high it then gets.

use reprise_engine::ecs::{With, World};
use reprise_engine::value::{Fixed, Rect, Vec2};

use crate::rules::components::{
    BoundingBox, Hazard, OneWay, Parts, Path, Solid, Spring, Transform,
};
use crate::rules::grid::{DOWN, TILE, UP, cells_under, leading_edge, sideways};
use crate::rules::{Level, Tiles};

/// Wall jumps climb between two walls with at most so many cells between them.
const WIDEST_SHAFT: i32 = 5;
/// How many places along its path a platform is looked at.
const PATH_SAMPLES: u32 = 64;

/// Each cell with an effort: two for each cell of height that it gives.
pub(super) fn footholds(level: &Level, tiles: Tiles, world: &World<Parts>) -> Vec<(Vec2, u8)> {
    let effort = |speed: Fixed| {
        let pixels = speed.0.pow(2) / (2 * level.tuning.gravity_held.0.max(1)) / Fixed::PIXEL.0;
        (2 * pixels / TILE + 2).min(u8::MAX.into()) as u8
    };
    let (jump, wall_jump) = (
        effort(level.tuning.jump_speed),
        effort(level.tuning.wall_jump_speed),
    );
    let is_wall = |cell| tiles.get(cell).is_some_and(|tile| tile.is_solid);
    let is_in_shaft = |cell: Vec2| {
        let has_wall_behind = |side: i32| is_wall(cell + sideways(-side));
        let faces_wall =
            |side| (1..=WIDEST_SHAFT).any(|cells| is_wall(cell + sideways(side * cells)));
        level.tuning.wall_reach_pixels > 0
            && [-1, 1]
                .into_iter()
                .any(|side| has_wall_behind(side) && faces_wall(side))
    };
    let on_the_map = Rect {
        min: UP,
        max: level.size,
    }
    .points()
    .filter_map(|cell| match tiles.get(cell) {
        Some(tile) if tile.prefab.has::<Spring>() => tile
            .prefab
            .get()
            .map(|it: &Spring| (cell, effort(it.speed))),
        Some(tile) if tile.prefab.has::<Hazard>() || (tile.is_solid && !tile.can_change) => None,
        Some(tile) if tile.is_ladder => Some((cell, jump)),
        _ if tiles.is_floor(cell + DOWN) => Some((cell, jump)),
        _ => is_in_shaft(cell).then_some((cell, wall_jump)),
    });

    type Platform<'a> = (&'a Transform, &'a BoundingBox, Option<&'a Path>);
    let solid = world.query::<With<Platform, Solid>>().and_inactive();
    let tops = solid
        .chain(world.query::<With<Platform, OneWay>>().and_inactive())
        .flat_map(|(at, &bounds, path)| {
            let round = path.map_or(0, |path| {
                2 * (u32::from(path.ticks) + u32::from(path.rest_ticks))
            });
            let place = move |sample| {
                path.map_or(at.position, |path| {
                    path.position(round * sample / PATH_SAMPLES)
                })
            };
            (0..PATH_SAMPLES).flat_map(move |sample| {
                cells_under(leading_edge(bounds.at(place(sample)).moved(UP), UP)).points()
            })
        });
    on_the_map.chain(tops.map(|cell| (cell, jump))).collect()
}
