//! The level itself, as the editor shows it.

use reprise_engine::draw::{Anchor, Canvas, Color, Sprite};
use reprise_engine::value::{Name, Rect, Vec2};
use rustc_hash::FxHashMap;

use super::history::History;
use super::layout::{Layout, Lens};
use crate::authoring::{Brush, Draft};
use crate::rules::Prefab;
use crate::rules::components::*;
use crate::rules::grid::{TILE, feet_of};
use crate::view::{GROUND, TileArt, draw_sky, posed};

const VEIL: Color = Color::WHITE.alpha(150);
/// How far a picture or a path may reach from its cell and still be drawn.
const REACH: i32 = 48;

/// Its picture, the way that it faces.
pub(super) fn sprite_of(prefab: &Prefab, art: TileArt, canvas: &Canvas) -> Option<Sprite> {
    let animation = *prefab.get::<Animation>()?;
    let sprite = if prefab.has::<Tile>() {
        art.lone(animation.name)
    } else {
        posed(animation, canvas)
    };
    Some(
        sprite
            .flipped(prefab.get::<Transform>().is_some_and(|it| it.faces_left))
            .anchored(Anchor::Bottom),
    )
}

/// With its children. What has no picture is a square.
pub(super) fn draw_prefab(
    draft: &Draft,
    prefab: &Prefab,
    cell: Vec2,
    art: TileArt,
    tint: Color,
    canvas: &mut Canvas,
) {
    let mut feet = feet_of(cell)
        + prefab
            .get::<Scenery>()
            .map_or(Vec2::ZERO, |it| it.offset.widened());
    for (prefab, offset) in [(prefab, Vec2::ZERO)]
        .into_iter()
        .chain(draft.children(prefab).map(|it| (it.1, it.2)))
    {
        feet += offset;
        let above = prefab
            .get::<BoundingBox>()
            .filter(|_| !prefab.has::<Tile>())
            .map_or(0, |bounds| bounds.above.into());
        match sprite_of(prefab, art, canvas) {
            Some(sprite) => canvas.sprite(sprite.tinted(tint), feet - Vec2::new(0, above)),
            None => canvas.outline(Rect::new(-6, -14, 12, 12).moved(feet), color_of(prefab)),
        }
    }
}

/// For when a cell is too small for a picture.
fn color_of(prefab: &Prefab) -> Color {
    match () {
        () if prefab.has::<Hero>() || prefab.has::<Checkpoint>() => Color::GOOD,
        () if prefab.has::<Goal>() => Color::WHITE,
        () if prefab.has::<Enemy>() => Color::rgb(0xd0_60e0),
        () if prefab.has::<Hazard>() => Color::rgb(0xff_4040),
        () if prefab.has::<Pickup>() || prefab.has::<Prize>() => Color::HIGHLIGHT,
        () if prefab.has::<Veil>() || prefab.has::<Scenery>() => Color::rgb(0x6a_5a78),
        () if prefab
            .get::<Animation>()
            .is_some_and(|it| it.name == GROUND) =>
        {
            Color::rgb(0x98_6c58)
        }
        () if prefab.has::<Solid>() => Color::rgb(0xf5_9e38),
        () => Color::rgb(0x70_e8ff),
    }
}

pub(super) fn draw_level(history: &History, lens: Lens, layout: Layout, canvas: &mut Canvas) {
    let draft = history.now();
    let legend =
        draft
            .brushes()
            .into_iter()
            .filter_map(|brush| match (brush, draft.meaning(brush)?) {
                (Brush::Symbol(symbol), (_, prefab)) if prefab.has::<Tile>() => {
                    Some((symbol, prefab))
                }
                _ => None,
            });
    let tiles: FxHashMap<char, &Prefab> = legend.collect();
    let seen = draft.within(lens.cells_in_sight(layout));
    if lens.cell < TILE {
        draw_outside(lens.pixels_of(seen), layout, canvas);
        return draw_overview(
            history,
            &tiles,
            seen,
            lens,
            &mut layout.screen.window(canvas),
        );
    }
    draw_sky(draft.theme, &mut canvas.inset(layout.map, 1));
    draw_outside(lens.pixels_of(seen), layout, canvas);
    let window = &mut layout.screen.window(canvas);
    draw_grid(seen, lens, window);

    let Some(world) = &mut lens.world(layout, window) else {
        return;
    };
    let art = TileArt::new(draft.theme, world);
    let things = history
        .things
        .iter()
        .filter(|it| seen.grown(REACH).contains(it.1))
        .filter_map(|it| draft.thing(it.0));
    let (scenery, others): (Vec<_>, Vec<_>) = things.partition(|it| it.1.has::<Scenery>());
    scenery
        .into_iter()
        .for_each(|(_, prefab, cell)| draw_prefab(draft, prefab, cell, art, Color::WHITE, world));
    draw_tiles(draft, &tiles, seen, art, world);
    for (_, prefab, cell) in others {
        if let Some(end) = prefab.get::<Path>().map(|path| cell + path.to.widened()) {
            let middle = |cell| feet_of(cell) - Vec2::new(0, TILE / 2);
            let dots = middle(cell)
                .line_to(middle(end))
                .take((2 * REACH * TILE) as usize)
                .step_by(4);
            dots.for_each(|dot| world.fill(Rect::at(dot, Vec2::new(1, 1)), Color::TEXT));
            draw_prefab(draft, prefab, end, art, Color::WHITE.alpha(90), world);
        }
        draw_prefab(draft, prefab, cell, art, Color::WHITE, world);
    }
}

/// Software OpenGL pays for every pixel, so this keeps off what the panels will cover.
fn draw_outside(level: Rect, layout: Layout, canvas: &mut Canvas) {
    canvas
        .inset(layout.map, 1)
        .moved_to(layout.map.min.into())
        .fill_around(level, Color::VOID);
}

fn draw_tiles(
    draft: &Draft,
    tiles: &FxHashMap<char, &Prefab>,
    seen: Rect,
    art: TileArt,
    world: &mut Canvas,
) {
    let last = draft.size() - Vec2::new(1, 1);
    let look =
        |cell| -> Option<Name> { Some(tiles.get(&draft.symbol(cell))?.get::<Animation>()?.name) };
    let is_ground = |cell: Vec2| {
        look(Vec2::new(cell.x.clamp(0, last.x), cell.y.clamp(0, last.y))) == Some(GROUND)
    };
    for (cell, prefab) in seen
        .points()
        .filter_map(|cell| Some((cell, tiles.get(&draft.symbol(cell))?)))
    {
        let tint = if prefab.has::<Veil>() {
            VEIL
        } else {
            Color::WHITE
        };
        match look(cell) {
            Some(GROUND) => art.draw_ground(cell, is_ground, tint, world),
            Some(name) => world.sprite(
                art.joined(name, cell, look)
                    .tinted(tint)
                    .anchored(Anchor::Bottom),
                feet_of(cell),
            ),
            None => draw_prefab(draft, prefab, cell, art, tint, world),
        }
    }
}

fn draw_grid(seen: Rect, lens: Lens, window: &mut Canvas) {
    let (Rect { min, max }, line) = (lens.pixels_of(seen), Color::WHITE.alpha(48));
    (min.x..max.x)
        .step_by(lens.cell as usize)
        .for_each(|x| window.fill(Rect::new(x, min.y, 1, max.y - min.y), line));
    (min.y..max.y)
        .step_by(lens.cell as usize)
        .for_each(|y| window.fill(Rect::new(min.x, y, max.x - min.x, 1), line));
}

fn draw_overview(
    history: &History,
    tiles: &FxHashMap<char, &Prefab>,
    seen: Rect,
    lens: Lens,
    window: &mut Canvas,
) {
    let (draft, colors) = (
        history.now(),
        FxHashMap::from_iter(tiles.iter().map(|(symbol, it)| (symbol, color_of(it)))),
    );
    window.fill(lens.pixels_of(seen), Color::PANEL);
    for y in seen.min.y..seen.max.y {
        let mut x = seen.min.x;
        for run in draft.row(y)[seen.min.x as usize..seen.max.x as usize].chunk_by(char::eq) {
            if let Some(&color) = colors.get(&run[0]) {
                window.fill(lens.pixels_of(Rect::new(x, y, run.len() as i32, 1)), color);
            }
            x += run.len() as i32;
        }
    }
    for (_, prefab, cell) in history
        .things
        .iter()
        .filter(|it| seen.contains(it.1))
        .filter_map(|it| draft.thing(it.0))
    {
        window.fill(
            lens.pixels_of(Rect::at(cell, Vec2::new(1, 1)))
                .grown(i32::from(lens.cell < 4)),
            color_of(prefab),
        );
    }
}
