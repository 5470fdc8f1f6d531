//! The debug overlays: collision boxes and the grid.

use reprise_engine::draw::{Canvas, Color, Text};
use reprise_engine::ecs::{Entity, World};
use reprise_engine::value::{Rect, Vec2};

use super::Moment;
use super::terrain::visible_cells;
use crate::rules::components::{BoundingBox, Enemy, Harmful, Hazard, Hero, Parts, Transform};
use crate::rules::grid::{TILE, area_of_cell, feet_of};
use crate::rules::{Level, Tiles};

/// A little more than an entity's box, so that a small one can be clicked. With no box, a cell.
pub(super) fn clickable_area(world: &World<Parts>, entity: Entity) -> Option<Rect> {
    let feet = world.get::<Transform>(entity)?.position;
    match world.get::<BoundingBox>(entity) {
        Some(bounds) => Some(bounds.at(feet).grown(2)),
        None => Some(Rect::new(-TILE / 2, -TILE, TILE, TILE).moved(feet)),
    }
}

/// Draws the boxes as the rules see them: at the last tick, on whole pixels.
pub(super) fn draw_boxes(moment: &Moment, canvas: &mut Canvas) {
    let tiles = Tiles::new(&moment.rules.level, &moment.now.globals);
    for cell in visible_cells(canvas).points() {
        let Some(tile) = tiles.get(cell) else {
            continue;
        };
        if tile.is_solid {
            canvas.outline(area_of_cell(cell), Color::DIM.alpha(150));
        } else if tile.is_ladder {
            canvas.outline(area_of_cell(cell).grown(-4), Color::DIM.alpha(150));
        } else if tile.is_one_way {
            canvas.fill(Rect::at(cell * TILE, Vec2::new(TILE, 1)), Color::DIM);
        } else if let Some(bounds) = tile.prefab.get::<BoundingBox>() {
            let color = box_color(tile.prefab.has::<Hazard>());
            canvas.outline(bounds.at(feet_of(cell)), color);
        }
    }
    let world = &moment.now.world;
    for (entity, transform, bounds) in world.query::<(Entity, &Transform, &BoundingBox)>() {
        let is_harmful = world.has::<Hazard>(entity)
            || world.has::<Harmful>(entity)
            || world.has::<Enemy>(entity);
        let color = if world.has::<Hero>(entity) {
            Color::GOOD
        } else {
            box_color(is_harmful)
        };
        canvas.outline(bounds.at(transform.position), color);
    }
}

fn box_color(is_harmful: bool) -> Color {
    if is_harmful {
        Color::BAD
    } else {
        Color::HIGHLIGHT
    }
}

/// Draws the cells' edges, and labels some with their column and row as a level's `at` counts them.
pub(super) fn draw_grid(level: &Level, canvas: &mut Canvas) {
    let line_color = Color::WHITE.alpha(70);
    let label_style = Text::new(Color::TEXT).outlined();
    for cell in visible_cells(canvas).points() {
        if !level.bounds().contains(cell) {
            continue;
        }
        let corner = cell * TILE;
        let top_edge = Rect::new(0, 0, TILE, 1).moved(corner);
        let left_edge = Rect::new(0, 1, 1, TILE - 1).moved(corner);
        canvas.fill(top_edge, line_color);
        canvas.fill(left_edge, line_color);
        if cell.x % 4 == 0 && cell.y % 2 == 0 {
            let label = format!("{},{}", cell.x, cell.y);
            canvas.text(&label, corner + Vec2::new(3, 3), label_style);
        }
    }
}
