//! Moves boxes by whole pixels, one axis at a time, and stops them at solids.

use reprise_engine::ecs::{Entity, Events, Without};
use reprise_engine::value::{Fixed, Rect, Vec2};

use super::{Scratch, tiles};
use crate::rules::components::{Body, BoundingBox, Dead, Gravity, Hero, Stance, Transform};
use crate::rules::grid::{DOWN, TILE, UP, sideways};
use crate::rules::solids::Solids;
use crate::rules::tuning::MAX_SPEED;
use crate::rules::{Event, Tick};

pub(super) fn apply_gravity(tick: &mut Tick) {
    for (body, gravity) in tick.world.query_mut::<(&mut Body, &Gravity)>().one_by_one() {
        body.velocity.y = body.velocity.y.approach(gravity.fall_speed, gravity.pull);
    }
}

pub(super) fn move_bodies(tick: &mut Tick) {
    type Movable<'a> = (
        Entity,
        &'a mut Body,
        &'a mut Transform,
        &'a BoundingBox,
        Option<&'a mut Hero>,
    );

    let tiles = tiles!(tick);
    let platforms = &mut tick.scratch.get::<Scratch>().platforms;
    let nudge_pixels = i32::from(tick.rules.level.tuning.corner_nudge_pixels);
    let bodies = tick.world.query_mut::<Without<Movable, Dead>>();
    for (entity, body, transform, &bounds, hero) in bodies.one_by_one() {
        let mut mover = Mover {
            body: *body,
            transform: *transform,
            bounds,
            solids: Solids::new(tiles, platforms),
        };
        if let Some(hero) = hero {
            move_hero(&mut mover, entity, hero, nudge_pixels, tick.events);
        } else {
            mover.move_x(Fixed::ZERO, 0);
            mover.move_y(0);
        }
        *body = mover.body;
        *transform = mover.transform;
    }
}

pub(super) fn carry_children(tick: &mut Tick) {
    tick.world.carry_children::<Transform>();
}

/// Only a hero keeps a platform's speed in the air, and is nudged round corners.
#[inline(always)]
fn move_hero(
    mover: &mut Mover,
    entity: Entity,
    hero: &mut Hero,
    nudge_pixels: i32,
    events: &mut Events,
) {
    let was_on_ground = mover.body.on_ground;
    let drift = if was_on_ground {
        Fixed::ZERO
    } else {
        hero.drift
    };
    let is_dashing = hero.stance == Stance::Dashing;
    mover.move_x(drift, if is_dashing { nudge_pixels } else { 0 });
    let hit_ceiling = mover.move_y(nudge_pixels);

    if hit_ceiling && let Some(cell) = mover.cell_overhead() {
        events.emit(entity, Event::Bumped { cell });
    }
    if mover.body.on_ground && !was_on_ground {
        events.emit(entity, Event::Landed);
    }
    // Drift lasts only while the hero flies freely.
    if mover.body.on_ground || mover.body.against_wall || hero.stance != Stance::Free {
        hero.drift = Fixed::ZERO;
    }
}

/// A copy of a body's components for one move, with the solids around it.
struct Mover<'a> {
    body: Body,
    transform: Transform,
    bounds: BoundingBox,
    solids: Solids<'a>,
}

impl Mover<'_> {
    #[inline(always)]
    fn area(&self) -> Rect {
        self.bounds.at(self.transform.position)
    }

    /// Moves sideways, and stops dead at a wall.
    #[inline(always)]
    fn move_x(&mut self, drift: Fixed, nudge_pixels: i32) {
        let pixels = take_whole_pixels(self.body.velocity.x + drift, &mut self.body.remainder.x);
        let direction = sideways(pixels.signum());
        let is_unblocked = self.try_move(direction, pixels.abs(), nudge_pixels, &[UP, DOWN]);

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
        let direction = Vec2::new(0, pixels.signum());
        let is_rising = pixels < 0;
        // Only a rising body is nudged, and never against the way that it is going.
        let nudge_pixels = if is_rising { nudge_pixels } else { 0 };
        let heading = self.body.velocity.x.0.signum();
        let facing = self.transform.facing();
        let nudge_sides: &[Vec2] = if heading == 0 {
            &[sideways(facing), sideways(-facing)]
        } else {
            &[sideways(heading)]
        };
        let is_unblocked = self.try_move(direction, pixels.abs(), nudge_pixels, nudge_sides);

        self.body.on_ground =
            self.body.velocity.y >= Fixed::ZERO && self.solids.supports(self.area());
        if self.body.on_ground || !is_unblocked {
            self.body.velocity.y = Fixed::ZERO;
            self.body.remainder.y = Fixed::ZERO;
        }
        is_rising && !is_unblocked
    }

    /// Moves along one axis, and returns whether the body went the whole distance. A body that
    /// only clips a corner is nudged round it, toward one of `nudge_sides`.
    #[inline(always)]
    fn try_move(
        &mut self,
        direction: Vec2,
        distance: i32,
        nudge_pixels: i32,
        nudge_sides: &[Vec2],
    ) -> bool {
        if distance == 0 {
            return true;
        }
        let remaining = distance - self.advance(direction, distance);
        if remaining == 0 {
            return true;
        }
        nudge_pixels > 0 && self.nudge_round_corner(direction, remaining, nudge_pixels, nudge_sides)
    }

    /// Moves until something is in the way, and returns how far that was.
    #[inline(always)]
    fn advance(&mut self, direction: Vec2, distance: i32) -> i32 {
        let free = self.solids.sweep(self.area(), direction, distance);
        self.transform.position += direction * free;
        free
    }

    /// Takes the smallest step aside that clears the obstacle, and carries on. Returns whether the
    /// body then went the whole distance.
    #[cold]
    fn nudge_round_corner(
        &mut self,
        direction: Vec2,
        distance: i32,
        max_pixels: i32,
        sides: &[Vec2],
    ) -> bool {
        let area = self.area();
        for pixels in 1..=max_pixels {
            for &side in sides {
                let nudge = side * pixels;
                let has_room = self.solids.sweep(area, side, pixels) == pixels;
                if has_room && self.solids.sweep(area.moved(nudge), direction, 1) == 1 {
                    self.transform.position += nudge;
                    return self.advance(direction, distance) == distance;
                }
            }
        }
        false
    }

    /// The solid cell over the head that is nearest to its centre. A tie goes to the side that the
    /// body faces, so that left and right mirror each other.
    fn cell_overhead(&self) -> Option<Vec2> {
        let area = self.area();
        let row = (area.min.y - 1).div_euclid(TILE);
        let first_column = area.min.x.div_euclid(TILE);
        let last_column = (area.max.x - 1).div_euclid(TILE);
        (first_column..=last_column)
            .map(|column| Vec2::new(column, row))
            .filter(|&cell| self.solids.tiles.is_solid(cell))
            .min_by_key(|cell| {
                let offset = cell.x * TILE + TILE / 2 - self.transform.position.x;
                (offset.abs(), -offset * self.transform.facing())
            })
    }
}

/// Adds a tick's velocity to the remainder, and takes out the whole pixels. The result is at most
/// a tile, whatever values a data file has given the two.
fn take_whole_pixels(velocity: Fixed, remainder: &mut Fixed) -> i32 {
    *remainder = (*remainder + velocity).clamp(-MAX_SPEED, MAX_SPEED);
    remainder.take_pixels()
}
