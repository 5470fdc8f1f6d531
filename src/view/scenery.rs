//! Decorations: those that a level places, and those that follow from the shape of the ground.

use std::collections::BTreeSet;

use reprise_engine::draw::{Anchor, Canvas, Color, Sprite};
use reprise_engine::ecs::Entity;
use reprise_engine::value::{Rect, Vec2};

use super::Moment;
use super::terrain::{Looks, visible_cells};
use super::theme::{scatter, themed};
use super::tile_art::PLAIN_INTERIOR;
use crate::rules::components::*;
use crate::rules::grid::{TILE, feet_of};

const BACK_WALL: Color = Color::rgb(0xb8_b0c8);
/// In cells.
const MAX_ROOM: usize = 60;

pub(super) fn draw(moment: &Moment, canvas: &mut Canvas) {
    let (level, looks) = (&*moment.rules.level, Looks::of(moment));
    let walls = themed(level.theme, "ground", canvas)
        .frame(PLAIN_INTERIOR)
        .tinted(BACK_WALL);
    for cell in hideouts(looks, visible_cells(canvas).grown(12)) {
        canvas.sprite(walls, cell * TILE);
    }
    let world = &moment.now.world;
    for (platform, path, bounds) in world.query::<(Entity, &Path, &BoundingBox)>() {
        if world.has::<Solid>(platform) || world.has::<OneWay>(platform) {
            draw_track(
                bounds.at(path.origin).centre(),
                path.to.widened() * TILE,
                canvas,
            );
        }
    }
    let seen = canvas.bounds().grown(96);
    for (scenery, animation, at) in world
        .query::<(&Scenery, &Animation, &Transform)>()
        .filter(|it| seen.contains(it.2.position))
    {
        let sprite = Sprite::new(animation.name)
            .flipped(at.faces_left)
            .anchored(Anchor::Bottom);
        canvas.sprite(sprite, at.position + scenery.offset.widened());
    }
    draw_growth(moment, canvas);
}

/// The props and plants that no level places.
fn draw_growth(moment: &Moment, canvas: &mut Canvas) {
    let (level, looks, world) = (&*moment.rules.level, Looks::of(moment), &moment.now.world);
    let [props, plants, hanging] =
        ["props", "plants", "hanging"].map(|part| themed(level.theme, part, canvas));
    // A cell that once held a coin stays bare, so that nothing springs up where one is taken.
    let is_bare = |cell| {
        level.tile_at(cell).is_none() && looks.tiles.get(cell).is_none() && !looks.is_ground(cell)
    };
    let is_floor = |cell| is_bare(cell) && looks.is_ground(cell + Vec2::new(0, 1));

    let is_post = |it| {
        world.has::<Speaks>(it)
            || world.has::<Checkpoint>(it)
            || world.has::<Goal>(it)
            || world.has::<Scenery>(it)
    };
    let posts: Vec<Vec2> = world
        .query::<(Entity, &Transform)>()
        .filter(|it| is_post(it.0))
        .map(|it| it.1.position / TILE)
        .collect();
    for cell in visible_cells(canvas)
        .grown(2)
        .points()
        .filter(|cell| cell.x % 4 == 2 && scatter(*cell) % 5 < 2)
    {
        let room = Rect::new(-1, -2, 3, 3).moved(cell);
        let is_clear = |it: Vec2| {
            if it.y == cell.y {
                is_floor(it)
            } else {
                is_bare(it)
            }
        };
        if room.points().all(is_clear) && !posts.iter().any(|&post| room.grown(1).contains(post)) {
            canvas.sprite(
                props.frame(scatter(cell) / 5).anchored(Anchor::Bottom),
                feet_of(cell),
            );
        }
    }
    for cell in visible_cells(canvas)
        .points()
        .filter(|&cell| scatter(cell).is_multiple_of(3) && is_bare(cell))
    {
        if is_floor(cell) {
            canvas.sprite(plants.frame(scatter(cell) / 3), cell * TILE);
        } else if cell.y > 0 && looks.is_ground(cell - Vec2::new(0, 1)) {
            canvas.sprite(hanging.frame(scatter(cell) / 3), cell * TILE);
        }
    }
}

/// A chain between two pulleys, which shows where a platform will go.
fn draw_track(from: Vec2, way: Vec2, canvas: &mut Canvas) {
    const LINK_PIXELS: i32 = 4;
    const MAX_LINKS: i32 = 400;
    let links = (way.x.abs().max(way.y.abs()) / LINK_PIXELS).min(MAX_LINKS);
    let place = |link: i32| {
        Rect::at(
            from + Vec2::new(way.x * link / links, way.y * link / links),
            Vec2::ZERO,
        )
    };
    for link in (0..=links).filter(|_| links > 0) {
        let radius = if link == 0 || link == links { 3 } else { 1 };
        canvas.rounded(place(link).grown(radius + 1), Color::INK.alpha(170));
        canvas.fill(
            place(link).grown(radius.min(2)),
            if link % 2 == 0 {
                Color::BORDER
            } else {
                Color::PANEL
            },
        );
    }
}

/// The false walls in sight, and the small rooms that they seal. A wall behind those keeps the sky from showing.
fn hideouts(looks: Looks, seen: Rect) -> BTreeSet<Vec2> {
    let beside =
        |cell: Vec2| [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| cell + Vec2::new(x, y));
    let (mut hidden, mut outside) = (BTreeSet::new(), BTreeSet::new());
    for veil in seen.points().filter(|&cell| looks.is_veil(cell)) {
        hidden.insert(veil);
        for door in beside(veil) {
            let (mut room, mut open) = (BTreeSet::new(), vec![door]);
            while let Some(cell) = open.pop().filter(|_| room.len() <= MAX_ROOM) {
                if !looks.is_ground(cell)
                    && !hidden.contains(&cell)
                    && !outside.contains(&door)
                    && room.insert(cell)
                {
                    open.extend(beside(cell));
                }
            }
            if room.len() <= MAX_ROOM {
                &mut hidden
            } else {
                &mut outside
            }
            .extend(room);
        }
    }
    hidden
}
