//! Draws the level itself, as the editor shows it.

use std::collections::BTreeSet;

use reprise_engine::draw::{Anchor, Canvas, Color, Sprite};
use reprise_engine::value::{Name, Rect, Vec2};
use rustc_hash::FxHashMap;

use super::camera::Camera;
use super::history::History;
use super::layout::Layout;
use super::overview::{Overview, color_of};
use crate::art::{ArtFrame, PlacedArt};
use crate::authoring::{Brush, Draft};
use crate::rules::Prefab;
use crate::rules::components::*;
use crate::rules::grid::{TILE, feet_of};
use crate::view::{
    GROUND, Terminal, TileArt, channel_color, draw_in_box, draw_sky, draw_wires, fits_its_box,
    posed_sprite,
};

const VEIL_TINT: Color = Color::WHITE.alpha(150);
const PATH_END_TINT: Color = Color::WHITE.alpha(90);
/// A dark line beside a light one, so that one of them shows on any sky.
const GRID_LINES: [(i32, Color); 2] = [(0, Color::INK.alpha(56)), (1, Color::WHITE.alpha(40))];
/// It has to show on both light and dark art.
const GROUND_EDGE_COLOR: Color = Color::rgb(0xff_8020);
/// How far a sprite or a path may reach from its own cell and still be drawn.
const MAX_REACH_CELLS: i32 = 48;
const MAX_PATH_PIXELS: usize = (2 * MAX_REACH_CELLS * TILE) as usize;
const PATH_DOT_SPACING: usize = 4;

/// The prefab of each symbol that stands for a tile.
type TileLegend<'a> = FxHashMap<char, &'a Prefab>;

pub(super) fn draw_level(
    history: &History,
    overview: &Overview,
    camera: Camera,
    layout: Layout,
    canvas: &mut Canvas,
) {
    let draft = history.draft();
    let legend = tile_legend(draft);
    let visible = draft.clamp_to_map(camera.visible_cells(layout));
    let has_sprites = camera.cell_size >= TILE;
    let own_art = history.placed_art();
    match &own_art {
        _ if !has_sprites => {}
        Some(placed) => draw_own_art(placed, draft, camera, layout, canvas),
        None => draw_sky(draft.theme, &mut canvas.inset(layout.map, 1)),
    }
    draw_void_around(camera.cells_to_window(visible), layout, canvas);
    let window = &mut layout.screen.window_canvas(canvas);
    if !has_sprites {
        overview.draw(history, visible, camera, window);
        return;
    }
    draw_grid(visible, camera, window);
    if let Some(world) = &mut camera.world_canvas(layout, window) {
        draw_sprites(history, &legend, own_art.as_ref(), visible, world);
    }
}

/// Draws every layer in its own place, and under all that can be edited.
fn draw_own_art(
    placed: &PlacedArt,
    draft: &Draft,
    camera: Camera,
    layout: Layout,
    canvas: &mut Canvas,
) {
    let scene = ArtFrame {
        placed,
        ticks: 0,
        focus: None,
        is_gone: &|cell, name| tile_in(draft, cell) != Some(name),
    };
    if let Some(world) = &mut camera.world_canvas(layout, canvas) {
        if !scene.draw_background(world) {
            draw_sky(draft.theme, world);
        }
        scene.draw_back(world);
        scene.draw_front(world);
    }
}

fn tile_in(draft: &Draft, cell: Vec2) -> Option<Name> {
    let (name, _) = draft.prefab_for(Brush::Symbol(draft.symbol(cell)))?;
    Some(name)
}

/// Outlines the cells of one kind, since art does not show which of it counts.
fn draw_edges(draft: &Draft, cell: Vec2, color: Color, world: &mut Canvas) {
    let far = TILE - 1;
    let edges = [
        (Vec2::new(0, -1), Rect::new(0, 0, TILE, 1)),
        (Vec2::new(0, 1), Rect::new(0, far, TILE, 1)),
        (Vec2::new(-1, 0), Rect::new(0, 0, 1, TILE)),
        (Vec2::new(1, 0), Rect::new(far, 0, 1, TILE)),
    ];
    for (side, edge) in edges {
        if draft.symbol(cell + side) != draft.symbol(cell) {
            world.fill(edge.moved(cell * TILE), color);
        }
    }
}

pub(super) fn tile_legend(draft: &Draft) -> TileLegend<'_> {
    let mut legend = TileLegend::default();
    for brush in draft.brushes() {
        if let Brush::Symbol(symbol) = brush
            && let Some((_, prefab)) = draft.prefab_for(brush)
            && prefab.has::<Tile>()
        {
            legend.insert(symbol, prefab);
        }
    }
    legend
}

/// The prefab and the cell of each entity within `cells`.
pub(super) fn entities_in(history: &History, cells: Rect) -> Vec<(&Prefab, Vec2)> {
    let mut entities = Vec::new();
    for &(entity_ref, cell) in &history.entities {
        if cells.contains(cell)
            && let Some((_, prefab, _)) = history.draft().entity(entity_ref)
        {
            entities.push((prefab, cell));
        }
    }
    entities
}

/// Fills the map area around the level. Software OpenGL pays for every pixel, so this keeps off
/// what the panels will cover.
fn draw_void_around(level: Rect, layout: Layout, canvas: &mut Canvas) {
    canvas
        .inset(layout.map, 1)
        .with_camera(layout.map.min.into())
        .fill_around(level, Color::VOID);
}

fn draw_grid(visible: Rect, camera: Camera, window: &mut Canvas) {
    let Rect { min, max } = camera.cells_to_window(visible);
    let spacing = camera.cell_size as usize;
    for (offset, color) in GRID_LINES {
        for x in (min.x..max.x).step_by(spacing) {
            window.fill(Rect::new(x + offset, min.y, 1, max.y - min.y), color);
        }
        for y in (min.y..max.y).step_by(spacing) {
            window.fill(Rect::new(min.x, y + offset, max.x - min.x, 1), color);
        }
    }
}

/// Draws the scenery, then the tiles, and then the other entities with their paths.
fn draw_sprites(
    history: &History,
    legend: &TileLegend,
    own_art: Option<&PlacedArt>,
    visible: Rect,
    world: &mut Canvas,
) {
    let draft = history.draft();
    let art = TileArt::new(draft.theme, world);
    let entities = entities_in(history, visible.grown(MAX_REACH_CELLS));
    for &(prefab, cell) in &entities {
        if prefab.has::<Scenery>() {
            draw_prefab(draft, prefab, cell, art, Color::WHITE, world);
        }
    }
    draw_tiles(draft, legend, own_art, visible, art, world);
    draw_channels(draft, &entities, world);
    for (prefab, cell) in entities {
        if prefab.has::<Scenery>() {
            continue;
        }
        if let Some(path) = prefab.get::<Path>() {
            let mut end = cell;
            for point in path.points(prefab.get()) {
                draw_dotted_line(end, cell + point, world);
                end = cell + point;
            }
            draw_prefab(draft, prefab, end, art, PATH_END_TINT, world);
        }
        draw_prefab(draft, prefab, cell, art, Color::WHITE, world);
    }
}

fn draw_channels(draft: &Draft, entities: &[(&Prefab, Vec2)], world: &mut Canvas) {
    let mut plates = Vec::new();
    let mut gates = BTreeSet::new();
    for &(prefab, cell) in entities {
        let Some(channel) = channel_of(prefab) else {
            continue;
        };
        let terminal = Terminal {
            channel,
            feet: feet_of(cell),
            is_on: false,
        };
        if prefab.has::<Plate>() {
            plates.push(terminal);
        } else {
            gates.insert(terminal);
        }
    }
    if !plates.is_empty() {
        let hero = draft.prefab(Name::new("hero"));
        let rooms = hero.and_then(|hero| hero.get::<Rooms>().copied());
        draw_wires(plates, gates, rooms, 0, world);
    }
}

fn channel_of(prefab: &Prefab) -> Option<u8> {
    let plate = prefab.get::<Plate>().map(|plate| plate.channel);
    let gate = prefab.get::<Gate>().map(|gate| gate.channel);
    let lift = prefab.get::<Driven>().map(|lift| lift.channel);
    plate.or(gate).or(lift)
}

/// A plate or a gate has its channel's colour, and takes only the opacity of `tint`.
pub(super) fn tint_of(prefab: &Prefab, tint: Color) -> Color {
    match channel_of(prefab) {
        Some(channel) if !prefab.has::<Driven>() => channel_color(channel).alpha(tint.0[3]),
        _ => tint,
    }
}

fn draw_dotted_line(from_cell: Vec2, to_cell: Vec2, world: &mut Canvas) {
    let middle = |cell| feet_of(cell) - Vec2::new(0, TILE / 2);
    let pixels = middle(from_cell).line_to(middle(to_cell));
    for dot in pixels.take(MAX_PATH_PIXELS).step_by(PATH_DOT_SPACING) {
        world.fill(Rect::at(dot, Vec2::new(2, 2)), Color::INK);
        world.fill(Rect::at(dot, Vec2::new(1, 1)), Color::TEXT);
    }
}

fn draw_tiles(
    draft: &Draft,
    legend: &TileLegend,
    own_art: Option<&PlacedArt>,
    visible: Rect,
    art: TileArt,
    world: &mut Canvas,
) {
    let animation_at = |cell| -> Option<Name> {
        let prefab = legend.get(&draft.symbol(cell))?;
        Some(prefab.get::<Animation>()?.name)
    };
    // Ground at the level's edge is drawn as if it went on past it.
    let last = draft.size() - Vec2::new(1, 1);
    let is_ground_at = |cell: Vec2| {
        let nearest = Vec2::new(cell.x.clamp(0, last.x), cell.y.clamp(0, last.y));
        animation_at(nearest) == Some(GROUND)
    };
    for cell in visible.points() {
        let Some(prefab) = legend.get(&draft.symbol(cell)) else {
            continue;
        };
        if own_art.is_some_and(|placed| placed.tile_in(cell) == tile_in(draft, cell)) {
            let color = if is_ground(prefab) {
                GROUND_EDGE_COLOR
            } else {
                color_of(prefab)
            };
            draw_edges(draft, cell, color, world);
            continue;
        }
        let tint = if prefab.has::<Veil>() {
            VEIL_TINT
        } else {
            Color::WHITE
        };
        match animation_at(cell) {
            Some(GROUND) => art.draw_ground(cell, is_ground_at, tint, world),
            Some(name) => {
                let sprite = art.connected_sprite(name, cell, animation_at).tinted(tint);
                world.sprite(sprite.anchored(Anchor::Bottom), feet_of(cell));
            }
            None => draw_prefab(draft, prefab, cell, art, tint, world),
        }
    }
}

/// Draws a prefab in a cell, with its children. A part that has no sprite is a square outline.
pub(super) fn draw_prefab(
    draft: &Draft,
    prefab: &Prefab,
    cell: Vec2,
    art: TileArt,
    tint: Color,
    world: &mut Canvas,
) {
    let mut feet = feet_of(cell);
    if let Some(scenery) = prefab.get::<Scenery>() {
        feet += scenery.offset.to_i32();
    }
    draw_part(prefab, feet, art, tint, world);
    for (_, child, offset) in draft.descendants(prefab) {
        feet += offset;
        draw_part(child, feet, art, tint, world);
    }
}

fn draw_part(prefab: &Prefab, feet: Vec2, art: TileArt, tint: Color, world: &mut Canvas) {
    let Some(sprite) = sprite_of(prefab, art, world) else {
        world.outline(Rect::new(-6, -14, 12, 12).moved(feet), color_of(prefab));
        return;
    };
    let tint = tint_of(prefab, tint);
    if let (Some(&bounds), Some(animation)) = (prefab.get(), prefab.get::<Animation>())
        && fits_its_box(animation.name)
    {
        return draw_in_box(sprite.tinted(tint), bounds, feet.into(), world);
    }
    let lift = match prefab.get::<BoundingBox>() {
        Some(bounds) if !prefab.has::<Tile>() => bounds.above.into(),
        _ => 0,
    };
    world.sprite(sprite.tinted(tint), feet - Vec2::new(0, lift));
}

/// A prefab's sprite, facing the way that the prefab does and anchored at its feet.
pub(super) fn sprite_of(prefab: &Prefab, art: TileArt, canvas: &Canvas) -> Option<Sprite> {
    let animation = *prefab.get::<Animation>()?;
    let sprite = if prefab.has::<Tile>() {
        art.standalone_sprite(animation.name)
    } else {
        posed_sprite(animation, canvas)
    };
    let transform = prefab.get::<Transform>();
    let faces_left = transform.is_some_and(|transform| transform.faces_left);
    Some(sprite.flipped(faces_left).anchored(Anchor::Bottom))
}

pub(super) fn is_ground(prefab: &Prefab) -> bool {
    let animation = prefab.get::<Animation>();
    animation.is_some_and(|animation| animation.name == GROUND)
}
