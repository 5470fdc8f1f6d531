//! Decorations: those that a level places, and those that follow from the shape of the ground.

use std::collections::BTreeSet;

use reprise_engine::draw::{Anchor, Canvas, Color, Sprite};
use reprise_engine::ecs::{Entity, World};
use reprise_engine::value::{Rect, Vec2};

use super::entities::CULL_MARGIN_PIXELS;
use super::terrain::{Terrain, visible_cells};
use super::theme::{cell_hash, themed};
use super::{Moment, back_walls};
use crate::art::PlacedArt;
use crate::rules::components::*;
use crate::rules::grid::{DOWN, TILE, UP, feet_of};
use crate::rules::is_platform;

pub(super) fn draw(moment: &Moment, own_art: Option<&PlacedArt>, canvas: &mut Canvas) {
    let terrain = Terrain::of(moment);
    let world = &moment.now.world;
    let is_themed = !own_art.is_some_and(|placed| placed.art.has_terrain);
    if is_themed {
        back_walls::draw(terrain, canvas);
    }
    draw_platform_tracks(world, canvas);
    draw_placed_scenery(world, canvas);
    if is_themed {
        draw_props(terrain, world, canvas);
        draw_plants(terrain, canvas);
    }
}

fn draw_platform_tracks(world: &World<Parts>, canvas: &mut Canvas) {
    for (entity, path, bounds) in world.query::<(Entity, &Path, &BoundingBox)>() {
        if is_platform(world, entity) || world.has::<Driven>(entity) {
            let start = bounds.at(path.origin).centre();
            for (offset, travel) in path.stretches(world.get(entity)) {
                draw_track(start + offset, travel, canvas);
            }
        }
    }
}

/// Draws a chain between two pulleys, which shows where a platform will go.
fn draw_track(start: Vec2, travel: Vec2, canvas: &mut Canvas) {
    const LINK_PIXELS: i32 = 4;
    const MAX_LINKS: i32 = 400;
    let links = (travel.x.abs().max(travel.y.abs()) / LINK_PIXELS).min(MAX_LINKS);
    // The margin is a pulley's radius, with its outline.
    let visible = canvas.bounds().grown(5);
    let first = Rect::at(start, Vec2::new(1, 1));
    if links == 0 || !first.union(first.moved(travel)).overlaps(visible) {
        return;
    }
    for link in 0..=links {
        let offset = Vec2::new(travel.x * link / links, travel.y * link / links);
        if !visible.contains(start + offset) {
            continue;
        }
        let centre = Rect::at(start + offset, Vec2::ZERO);
        let is_pulley = link == 0 || link == links;
        let radius = if is_pulley { 3 } else { 1 };
        let color = if link % 2 == 0 {
            Color::BORDER
        } else {
            Color::PANEL
        };
        canvas.rounded(centre.grown(radius + 1), Color::INK.alpha(170));
        canvas.fill(centre.grown(radius.min(2)), color);
    }
}

fn draw_placed_scenery(world: &World<Parts>, canvas: &mut Canvas) {
    let visible = canvas.bounds().grown(CULL_MARGIN_PIXELS);
    for (scenery, animation, transform) in world.query::<(&Scenery, &Animation, &Transform)>() {
        if visible.contains(transform.position) {
            let sprite = Sprite::new(animation.name)
                .flipped(transform.faces_left)
                .anchored(Anchor::Bottom);
            canvas.sprite(sprite, transform.position + scenery.offset.to_i32());
        }
    }
}

/// Scatters the theme's large props over flat, open floor, away from the level's own landmarks.
fn draw_props(terrain: Terrain, world: &World<Parts>, canvas: &mut Canvas) {
    let props = themed(terrain.level.theme, "props", canvas).anchored(Anchor::Bottom);
    let cells = visible_cells(canvas).grown(2);
    let landmarks = landmark_cells(world, cells.grown(3));
    for cell in cells.points() {
        // Every fourth column can have a prop, and two in five of its cells do.
        let is_chosen = cell.x % 4 == 2 && cell_hash(cell) % 5 < 2;
        if !is_chosen {
            continue;
        }
        let space = Rect::new(-1, -2, 3, 3).moved(cell);
        let is_clear = |other: Vec2| {
            if other.y == cell.y {
                is_bare_floor(terrain, other)
            } else {
                is_bare(terrain, other)
            }
        };
        let has_landmark = |other| landmarks.contains(&other);
        if space.points().all(is_clear) && !space.grown(1).points().any(has_landmark) {
            canvas.sprite(props.frame(cell_hash(cell) / 5), feet_of(cell));
        }
    }
}

/// The cells of signs, friends, checkpoints, goals and placed scenery, within an area.
fn landmark_cells(world: &World<Parts>, area: Rect) -> BTreeSet<Vec2> {
    let mut cells = BTreeSet::new();
    for (entity, transform) in world.query::<(Entity, &Transform)>() {
        let cell = transform.position / TILE;
        if !area.contains(cell) {
            continue;
        }
        if world.has::<Speaks>(entity)
            || world.has::<Checkpoint>(entity)
            || world.has::<Goal>(entity)
            || world.has::<Scenery>(entity)
            || world.has::<Recorder>(entity)
            || world.has::<Plate>(entity)
            || world.has::<Gate>(entity)
        {
            cells.insert(cell);
        }
    }
    cells
}

/// Scatters the theme's plants over a third of the bare floors and ceilings.
fn draw_plants(terrain: Terrain, canvas: &mut Canvas) {
    let standing = themed(terrain.level.theme, "plants", canvas);
    let hanging = themed(terrain.level.theme, "hanging", canvas);
    for cell in visible_cells(canvas).points() {
        let hash = cell_hash(cell);
        if !hash.is_multiple_of(3) || !is_bare(terrain, cell) {
            continue;
        }
        if terrain.is_ground(cell + DOWN) {
            canvas.sprite(standing.frame(hash / 3), cell * TILE);
        } else if cell.y > 0 && terrain.is_ground(cell + UP) {
            canvas.sprite(hanging.frame(hash / 3), cell * TILE);
        }
    }
}

/// Whether a cell has no tile, and had none at the start. Otherwise a plant could spring up where a
/// coin is taken.
fn is_bare(terrain: Terrain, cell: Vec2) -> bool {
    terrain.level.tile_at(cell).is_none()
        && terrain.tiles.get(cell).is_none()
        && !terrain.is_ground(cell)
}

fn is_bare_floor(terrain: Terrain, cell: Vec2) -> bool {
    is_bare(terrain, cell) && terrain.is_ground(cell + DOWN)
}
