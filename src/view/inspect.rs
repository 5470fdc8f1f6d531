//! The debug views.

use reprise_engine::draw::{Canvas, Color, Point, Text};
use reprise_engine::ecs::{Entity, World};
use reprise_engine::value::{Rect, Vec2};

use super::Moment;
use super::terrain::visible_cells;
use crate::rules::components::{BoundingBox, Enemy, Harmful, Hazard, Hero, Parts, Transform};
use crate::rules::grid::{TILE, area_of_cell, feet_of};
use crate::rules::{Level, Tiles};

/// A little more than its box, so that a small thing can be clicked.
pub(super) fn area_of(world: &World<Parts>, entity: Entity) -> Option<Rect> {
    let feet = world.get::<Transform>(entity)?.position;
    let cell = Rect::new(-TILE / 2, -TILE, TILE, TILE).moved(feet);
    Some(
        world
            .get::<BoundingBox>(entity)
            .map_or(cell, |bounds| bounds.at(feet).grown(2)),
    )
}

/// The boxes as the rules see them: at the last tick, on whole pixels.
pub(super) fn boxes(moment: &Moment, canvas: &mut Canvas) {
    let (tiles, world) = (
        Tiles::new(&moment.rules.level, &moment.now.globals),
        &moment.now.world,
    );
    let color = |harms: bool| if harms { Color::BAD } else { Color::HIGHLIGHT };
    for (cell, tile) in visible_cells(canvas)
        .points()
        .filter_map(|cell| Some((cell, tiles.get(cell)?)))
    {
        if tile.is_solid {
            canvas.outline(area_of_cell(cell), Color::DIM.alpha(150));
        } else if tile.is_ladder {
            canvas.outline(area_of_cell(cell).grown(-4), Color::DIM.alpha(150));
        } else if tile.is_one_way {
            canvas.fill(Rect::at(cell * TILE, Vec2::new(TILE, 1)), Color::DIM);
        } else if let Some(bounds) = tile.prefab.get::<BoundingBox>() {
            canvas.outline(bounds.at(feet_of(cell)), color(tile.prefab.has::<Hazard>()));
        }
    }
    for (entity, transform, bounds) in world.query::<(Entity, &Transform, &BoundingBox)>() {
        let harms = world.has::<Hazard>(entity)
            || world.has::<Harmful>(entity)
            || world.has::<Enemy>(entity);
        canvas.outline(
            bounds.at(transform.position),
            if world.has::<Hero>(entity) {
                Color::GOOD
            } else {
                color(harms)
            },
        );
    }
}

/// The cells, with their column and row as a level's `at` counts them.
pub(super) fn grid(level: &Level, camera: Point, canvas: &mut Canvas) {
    let canvas = &mut canvas.seen_from(camera);
    let whole = Rect::at(Vec2::ZERO, level.size);
    for cell in visible_cells(canvas)
        .points()
        .filter(|&cell| whole.contains(cell))
    {
        let (corner, line) = (cell * TILE, Color::WHITE.alpha(70));
        canvas.fill(Rect::at(corner, Vec2::new(TILE, 1)), line);
        canvas.fill(
            Rect::at(corner + Vec2::new(0, 1), Vec2::new(1, TILE - 1)),
            line,
        );
        if cell.x % 4 == 0 && cell.y % 2 == 0 {
            canvas.text(
                &format!("{},{}", cell.x, cell.y),
                corner + Vec2::new(3, 3),
                Text::new(Color::TEXT).outlined(),
            );
        }
    }
}
