//! Draws the walls behind tunnels and secret rooms, which keep the sky from showing there.

use std::collections::BTreeSet;

use reprise_engine::draw::{Canvas, Color};
use reprise_engine::value::{Name, Rect, Vec2};

use super::indoors::{Indoors, neighbours};
use super::terrain::{Terrain, visible_cells};
use super::theme::themed;
use super::tile_art::{PLAIN_INTERIOR, draw_joined};
use crate::rules::grid::TILE;

/// These themes' backdrops are indoors, so they have no sky to hide.
const INDOOR_THEMES: [Name; 2] = [Name::new("cavern"), Name::new("studio")];
const SECRET_WALL_TINT: Color = Color::rgb(0xb8_b0c8);
/// A larger space behind a false wall is no secret room.
const MAX_ROOM_CELLS: usize = 60;
/// A false wall this far off the screen may still seal a room that is on it.
const ROOM_SEARCH_MARGIN_CELLS: i32 = 12;

pub(super) fn draw(terrain: Terrain, canvas: &mut Canvas) {
    if !INDOOR_THEMES.contains(&terrain.level.theme) {
        draw_tunnel_walls(terrain, canvas);
    }
    // These go on top, since a secret room with a tunnel's lighter wall would catch the eye.
    draw_secret_walls(terrain, canvas);
}

fn draw_tunnel_walls(terrain: Terrain, canvas: &mut Canvas) {
    let wall = themed(terrain.level.theme, "wall", canvas);
    let cells = visible_cells(canvas);
    // A cell's edges depend on its neighbours, so those are looked up too.
    let mut indoors = Indoors::new(|cell| terrain.is_ground(cell));
    let walled: BTreeSet<Vec2> = cells
        .grown(1)
        .points()
        .filter(|&cell| indoors.contains(cell))
        .collect();
    let is_walled = |cell| walled.contains(&cell);
    let hides_sky = |cell| is_walled(cell) || terrain.is_ground(cell);
    for cell in cells.points() {
        let around = neighbours(cell);
        if is_walled(cell) {
            draw_joined(wall, cell, hides_sky, canvas);
        } else if around.into_iter().any(is_walled)
            && around.into_iter().all(hides_sky)
            && terrain.is_ground(cell)
        {
            // The ground's corners are rounded, and would let specks of sky through.
            canvas.sprite(wall.frame(PLAIN_INTERIOR), cell * TILE);
        }
    }
}

/// Draws darkened ground behind false walls and the rooms that they seal.
fn draw_secret_walls(terrain: Terrain, canvas: &mut Canvas) {
    let wall = themed(terrain.level.theme, "ground", canvas)
        .frame(PLAIN_INTERIOR)
        .tinted(SECRET_WALL_TINT);
    let searched = visible_cells(canvas).grown(ROOM_SEARCH_MARGIN_CELLS);
    for cell in secret_cells(terrain, searched) {
        canvas.sprite(wall, cell * TILE);
    }
}

/// The false walls in an area, and the small rooms that they seal.
fn secret_cells(terrain: Terrain, area: Rect) -> BTreeSet<Vec2> {
    let mut secret = BTreeSet::new();
    let mut outdoors = BTreeSet::new();
    for wall in area.points().filter(|&cell| terrain.is_false_wall(cell)) {
        secret.insert(wall);
        for entrance in neighbours(wall) {
            if outdoors.contains(&entrance) {
                continue;
            }
            let room = flood_room(terrain, entrance, &secret);
            if room.len() <= MAX_ROOM_CELLS {
                secret.extend(room);
            } else {
                outdoors.extend(room);
            }
        }
    }
    secret
}

/// The open cells that connect to `entrance`, except `known` ones. It stops once past the limit.
fn flood_room(terrain: Terrain, entrance: Vec2, known: &BTreeSet<Vec2>) -> BTreeSet<Vec2> {
    let mut room = BTreeSet::new();
    let mut pending = vec![entrance];
    while room.len() <= MAX_ROOM_CELLS
        && let Some(cell) = pending.pop()
    {
        if !terrain.is_ground(cell) && !known.contains(&cell) && room.insert(cell) {
            pending.extend(neighbours(cell));
        }
    }
    room
}
