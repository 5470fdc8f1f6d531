//! Boxes on whole pixels, moved one axis at a time against the solid tiles.

use super::tiles;
use crate::engine::ecs::{Entity, Without};
use crate::engine::value::{Fixed, Rect, Vec2};
use crate::game::components::{Body, BoundingBox, Dead, Gravity, Hero, Transform};
use crate::game::tuning::FASTEST;
use crate::game::{Event, TILE, Tick, Tiles};

const UP: Vec2 = Vec2::new(0, -1);
const DOWN: Vec2 = Vec2::new(0, 1);

pub(super) fn gravity(tick: &mut Tick) {
    for (body, gravity) in tick.world.query_mut::<(&mut Body, &Gravity)>() {
        body.velocity.y = body.velocity.y.approach(gravity.fall_speed, gravity.pull);
    }
}

pub(super) fn move_bodies(tick: &mut Tick) {
    type Moving<'a> = (Entity, &'a mut Body, &'a mut Transform, &'a BoundingBox, Option<&'a Hero>);
    let (tiles, nudge) = (tiles!(tick), tick.rules.level.tuning.corner_nudge_pixels);
    for (entity, body, transform, bounds, hero) in tick.world.query_mut::<Without<Moving, Dead>>() {
        let across = whole_pixels(body.velocity.x, &mut body.remainder.x);
        body.against_wall = !slide(transform, *bounds, Vec2::new(across.signum(), 0), across.abs(), tiles);
        if body.against_wall {
            (body.velocity.x, body.remainder.x) = (Fixed::ZERO, Fixed::ZERO);
        }

        let (down, start_y) = (whole_pixels(body.velocity.y, &mut body.remainder.y), transform.position.y);
        let mut is_free = slide(transform, *bounds, Vec2::new(0, down.signum()), down.abs(), tiles);
        if hero.is_some() && !is_free && down < 0 {
            let left_to_rise = transform.position.y - start_y - down;
            is_free = nudge_round_corner(transform, *bounds, body.velocity.x, nudge, tiles)
                && slide(transform, *bounds, UP, left_to_rise, tiles);
            if !is_free {
                tick.events.emit(entity, Event::Bumped { cell: cell_overhead(*transform, *bounds, tiles) });
            }
        }

        let was_on_ground = body.on_ground;
        body.on_ground = body.velocity.y >= Fixed::ZERO && is_supported(bounds.at(transform.position), tiles);
        if body.on_ground || !is_free {
            (body.velocity.y, body.remainder.y) = (Fixed::ZERO, Fixed::ZERO);
        }
        if hero.is_some() && body.on_ground && !was_on_ground {
            tick.events.emit(entity, Event::Landed);
        }
    }
}

pub(super) fn is_supported(area: Rect, tiles: Tiles) -> bool {
    tiles.sweep(area, DOWN, 1) == 0
}

/// Whatever a data file has put in them, the two give a move of at most a tile.
fn whole_pixels(velocity: Fixed, remainder: &mut Fixed) -> i32 {
    *remainder = (*remainder + velocity).clamp(-FASTEST, FASTEST);
    remainder.take_pixels()
}

/// Returns whether it went the whole distance.
fn slide(transform: &mut Transform, bounds: BoundingBox, direction: Vec2, distance: i32, tiles: Tiles) -> bool {
    let free = tiles.sweep(bounds.at(transform.position), direction, distance);
    transform.position += direction * free;
    free == distance
}

/// A head that only clips a corner slips round it, though never against the way that it is going.
fn nudge_round_corner(transform: &mut Transform, bounds: BoundingBox, speed: Fixed, most: u8, tiles: Tiles) -> bool {
    let area = bounds.at(transform.position);
    let sides = [transform.facing(), -transform.facing()].into_iter().filter(|side| side * speed.0.signum() >= 0);
    let mut shifts =
        (1..=i32::from(most)).flat_map(|pixels| sides.clone().map(move |side| (Vec2::new(side, 0), pixels)));
    let shift = shifts.find(|&(side, pixels)| {
        tiles.sweep(area, side, pixels) == pixels && tiles.sweep(area.moved(side * pixels), UP, 1) == 1
    });
    shift.map(|(side, pixels)| transform.position += side * pixels).is_some()
}

/// Of the solid cells over the head, the one nearest its centre. Facing settles a tie, so left and right are alike.
fn cell_overhead(transform: Transform, bounds: BoundingBox, tiles: Tiles) -> Vec2 {
    let area = bounds.at(transform.position);
    let cells = (area.min.x.div_euclid(TILE)..=(area.max.x - 1).div_euclid(TILE))
        .map(|x| Vec2::new(x, (area.min.y - 1).div_euclid(TILE)));
    let offset = |cell: &Vec2| cell.x * TILE + TILE / 2 - transform.position.x;
    let solid = cells.filter(|&cell| tiles.is_solid(cell));
    solid.min_by_key(|cell| (offset(cell).abs(), -offset(cell) * transform.facing())).unwrap_or_default()
}
