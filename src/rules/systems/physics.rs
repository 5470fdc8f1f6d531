//! Moves boxes by whole pixels, one axis at a time, and stops them at solids.

use reprise_engine::ecs::{Entity, Without};
use reprise_engine::value::{Fixed, Rect, Vec2};

use super::{Scratch, solids, tiles};
use crate::rules::components::{Body, BoundingBox, Dead, Gravity, Hero, Stance, Transform};
use crate::rules::grid::{DOWN, LEFT, RIGHT, TILE, UP};
use crate::rules::solids::Solids;
use crate::rules::tuning::MAX_SPEED;
use crate::rules::{Event, Tick, Tiles};

pub(super) fn apply_gravity(tick: &mut Tick) {
    for (body, gravity) in tick.world.query_mut::<(&mut Body, &Gravity)>().one_by_one() {
        body.velocity.y = body.velocity.y.approach(gravity.fall_speed, gravity.pull);
    }
}

/// Moves the bodies that are no heroes.
pub(super) fn move_bodies(tick: &mut Tick) {
    type Movable<'a> =
        Without<Without<(&'a mut Body, &'a mut Transform, &'a BoundingBox), Hero>, Dead>;

    let tiles = tiles!(tick);
    let platforms = &mut tick.scratch.get::<Scratch>().platforms;
    for (body, transform, &bounds) in tick.world.query_mut::<Movable>().one_by_one() {
        let mut mover = Mover::new(*body, *transform, bounds, Solids::new(tiles, platforms));
        mover.move_x(Fixed::ZERO, 0);
        mover.move_y(0);
        mover.write_to(body, transform);
    }
}

pub(super) fn carry_children(tick: &mut Tick) {
    tick.world.carry_children::<Transform>();
}

/// Only a hero keeps a platform's speed in the air, and is nudged round corners.
#[inline(always)]
pub(super) fn move_hero(tick: &mut Tick, entity: Entity) {
    type Movable<'a> = Without<
        (
            &'a mut Hero,
            &'a mut Body,
            &'a mut Transform,
            &'a BoundingBox,
        ),
        Dead,
    >;

    let Some((hero, body, transform, &bounds)) = tick.world.fetch_mut::<Movable>(entity) else {
        return;
    };
    let mut mover = Mover::new(*body, *transform, bounds, solids!(tick));
    let nudge_pixels = i32::from(tick.rules.level.tuning.corner_nudge_pixels);
    let was_on_ground = mover.body.on_ground;
    let drift = if was_on_ground {
        Fixed::ZERO
    } else {
        hero.drift
    };
    let is_dashing = hero.stance == Stance::Dashing;
    mover.move_x(drift, if is_dashing { nudge_pixels } else { 0 });
    let hit_ceiling = mover.move_y(nudge_pixels);
    mover.write_to(body, transform);

    if hit_ceiling && let Some(cell) = cell_overhead(mover.area, *transform, mover.solids.tiles) {
        tick.events.emit(entity, Event::Bumped { cell });
    }
    if mover.body.on_ground && !was_on_ground {
        tick.events.emit(entity, Event::Landed);
    }
    // Drift lasts only while the hero flies freely.
    if mover.body.on_ground || mover.body.against_wall || hero.stance != Stance::Free {
        hero.drift = Fixed::ZERO;
    }
}

/// A copy of a body's components for one move, with the solids around it.
struct Mover<'a> {
    body: Body,
    /// Where the body began the move.
    start: Transform,
    start_area: Rect,
    area: Rect,
    solids: Solids<'a>,
}

// Each direction has a call of its own, so that the inlined sweeps are made for just that one.
impl<'a> Mover<'a> {
    #[inline(always)]
    fn new(body: Body, start: Transform, bounds: BoundingBox, solids: Solids<'a>) -> Self {
        let area = bounds.at(start.position);
        Self {
            body,
            start,
            start_area: area,
            area,
            solids,
        }
    }

    #[inline(always)]
    fn write_to(&self, body: &mut Body, transform: &mut Transform) {
        *body = self.body;
        transform.position += self.area.min - self.start_area.min;
    }

    /// Moves sideways, and stops dead at a wall.
    #[inline(always)]
    fn move_x(&mut self, drift: Fixed, nudge_pixels: i32) {
        let pixels = take_whole_pixels(self.body.velocity.x + drift, &mut self.body.remainder.x);
        let is_unblocked = match pixels {
            0 => true,
            1.. => self.try_move(RIGHT, pixels, nudge_pixels, || &[UP, DOWN]),
            _ => self.try_move(LEFT, -pixels, nudge_pixels, || &[UP, DOWN]),
        };
        self.body.against_wall = !is_unblocked;
        if self.body.against_wall {
            self.body.velocity.x = Fixed::ZERO;
            self.body.remainder.x = Fixed::ZERO;
        }
    }

    /// Moves up or down, and stops dead at a ceiling or a floor. Returns whether it hit a ceiling.
    #[inline(always)]
    fn move_y(&mut self, nudge_pixels: i32) -> bool {
        let pixels = take_whole_pixels(self.body.velocity.y, &mut self.body.remainder.y);
        let Self { body, start, .. } = *self;
        // Only a rising body is nudged.
        let is_unblocked = match pixels {
            0 => true,
            1.. => self.try_move(DOWN, pixels, 0, || &[]),
            _ => self.try_move(UP, -pixels, nudge_pixels, || nudge_sides(body, start)),
        };

        self.body.on_ground =
            self.body.velocity.y >= Fixed::ZERO && self.solids.supports(self.area);
        if self.body.on_ground || !is_unblocked {
            self.body.velocity.y = Fixed::ZERO;
            self.body.remainder.y = Fixed::ZERO;
        }
        pixels < 0 && !is_unblocked
    }

    /// Moves along one axis, and returns whether the body went the whole distance. A body that
    /// only clips a corner is nudged round it, toward one of `nudge_sides`.
    #[inline(always)]
    fn try_move(
        &mut self,
        direction: Vec2,
        distance: i32,
        nudge_pixels: i32,
        nudge_sides: impl FnOnce() -> &'static [Vec2],
    ) -> bool {
        let free = self.solids.sweep(self.area, direction, distance);
        self.area = self.area.moved(direction * free);
        if free == distance || nudge_pixels == 0 {
            return free == distance;
        }
        let corner = Corner {
            solids: self.solids,
            area: self.area,
            direction,
        };
        let (offset, is_unblocked) = corner.round(distance - free, nudge_pixels, nudge_sides());
        self.area = self.area.moved(offset);
        is_unblocked
    }
}

/// A rising body is never nudged against the way that it is going.
fn nudge_sides(body: Body, transform: Transform) -> &'static [Vec2] {
    match body.velocity.x.0 {
        1.. => &[RIGHT],
        ..0 => &[LEFT],
        0 if transform.faces_left => &[LEFT, RIGHT],
        0 => &[RIGHT, LEFT],
    }
}

/// A box that has been stopped on its way in a direction.
struct Corner<'a> {
    solids: Solids<'a>,
    area: Rect,
    direction: Vec2,
}

impl Corner<'_> {
    /// Finds the smallest step aside that clears the obstacle, and carries on from there.
    ///
    /// Returns the whole move, and whether it covers all of `distance`.
    #[cold]
    fn round(self, distance: i32, max_pixels: i32, sides: &[Vec2]) -> (Vec2, bool) {
        let Self {
            solids,
            area,
            direction,
        } = self;
        for pixels in 1..=max_pixels {
            for &side in sides {
                let nudge = side * pixels;
                if solids.sweep(area, side, pixels) == pixels
                    && let free @ 1.. = solids.sweep(area.moved(nudge), direction, distance)
                {
                    return (nudge + direction * free, free == distance);
                }
            }
        }
        (Vec2::ZERO, false)
    }
}

/// The solid cell over a head that is nearest to its centre. A tie goes to the side that the body
/// faces, so that left and right mirror each other.
#[cold]
fn cell_overhead(area: Rect, transform: Transform, tiles: Tiles) -> Option<Vec2> {
    let row = (area.min.y - 1).div_euclid(TILE);
    let first_column = area.min.x.div_euclid(TILE);
    let last_column = (area.max.x - 1).div_euclid(TILE);
    (first_column..=last_column)
        .map(|column| Vec2::new(column, row))
        .filter(|&cell| tiles.is_solid(cell))
        .min_by_key(|cell| {
            let offset = cell.x * TILE + TILE / 2 - transform.position.x;
            (offset.abs(), -offset * transform.facing())
        })
}

/// Adds a tick's velocity to the remainder, and takes out the whole pixels. The result is at most
/// a tile, whatever values a data file has given the two.
#[inline(always)]
fn take_whole_pixels(velocity: Fixed, remainder: &mut Fixed) -> i32 {
    let max = i64::from(MAX_SPEED.0);
    let sum = i64::from(remainder.0) + i64::from(velocity.0);
    *remainder = Fixed(sum.clamp(-max, max) as i32);
    remainder.take_pixels()
}
