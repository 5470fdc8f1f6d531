//! Boxes on whole pixels, moved one axis at a time against the solids.

use reprise_engine::ecs::Without;
use reprise_engine::value::{Fixed, Vec2};

use super::{HERO, solids};
use crate::rules::components::{Body, BoundingBox, Dead, Gravity, Hero, Stance, Transform};
use crate::rules::grid::{DOWN, TILE, UP, sideways};
use crate::rules::solids::Solids;
use crate::rules::tuning::MAX_SPEED;
use crate::rules::{Event, Tick};

pub(super) fn gravity(tick: &mut Tick) {
    for (body, gravity) in tick.world.query_mut::<(&mut Body, &Gravity)>().few() {
        body.velocity.y = body.velocity.y.approach(gravity.fall_speed, gravity.pull);
    }
}

pub(super) fn move_bodies(tick: &mut Tick) {
    tick.each::<Without<(&Body, &Transform, &BoundingBox), Dead>>(|tick, entity| {
        let parts = tick
            .world
            .fetch::<(&Body, &Transform, &BoundingBox)>(entity);
        let Some((&body, &transform, &bounds)) = parts else {
            return;
        };
        let hero = if entity == HERO {
            tick.world.get::<Hero>(HERO)
        } else {
            None
        };
        let (stance, was_on_ground) = (hero.map(|hero| hero.stance), body.on_ground);
        let drift = hero
            .filter(|_| !was_on_ground)
            .map_or(Fixed::ZERO, |hero| hero.drift);
        let nudge = stance.map_or(0, |_| tick.rules.level.tuning.corner_nudge_pixels.into());
        let solids = solids!(tick).within(bounds.at(transform.position).grown(TILE + 2 + nudge));
        let mut moving = Moving {
            body,
            transform,
            bounds,
            solids,
        };

        moving.across(
            drift,
            if stance == Some(Stance::Dashing) {
                nudge
            } else {
                0
            },
        );
        let is_bumped = moving.up_or_down(nudge);
        if let Some(cell) = (is_bumped && stance.is_some())
            .then(|| moving.cell_overhead())
            .flatten()
        {
            tick.events.emit(entity, Event::Bumped { cell });
        }
        if moving.body.on_ground && !was_on_ground && stance.is_some() {
            tick.events.emit(entity, Event::Landed);
        }

        let Moving {
            body, transform, ..
        } = moving;
        let Some(parts) = tick.world.fetch_mut::<(&mut Body, &mut Transform)>(entity) else {
            return;
        };
        (*parts.0, *parts.1) = (body, transform);
        if stance
            .is_some_and(|stance| body.on_ground || body.against_wall || stance != Stance::Free)
            && let Some(hero) = tick.world.get_mut::<Hero>(HERO)
        {
            hero.drift = Fixed::ZERO;
        }
    });
}

struct Moving<'a> {
    body: Body,
    transform: Transform,
    bounds: BoundingBox,
    solids: Solids<'a>,
}

impl Moving<'_> {
    fn across(&mut self, drift: Fixed, nudge: i32) {
        let pixels = whole_pixels(self.body.velocity.x + drift, &mut self.body.remainder.x);
        self.body.against_wall =
            !self.slide(sideways(pixels.signum()), pixels.abs(), nudge, &[UP, DOWN]);
        if self.body.against_wall {
            (self.body.velocity.x, self.body.remainder.x) = (Fixed::ZERO, Fixed::ZERO);
        }
    }

    /// Returns whether it was stopped on the way up.
    fn up_or_down(&mut self, nudge: i32) -> bool {
        let pixels = whole_pixels(self.body.velocity.y, &mut self.body.remainder.y);
        // A nudge never goes against the way that the body is going.
        let (going, facing) = (self.body.velocity.x.0.signum(), self.transform.facing());
        let sides = if going == 0 {
            &[sideways(facing), sideways(-facing)][..]
        } else {
            &[sideways(going)]
        };
        let is_free = self.slide(
            Vec2::new(0, pixels.signum()),
            pixels.abs(),
            if pixels < 0 { nudge } else { 0 },
            sides,
        );

        let area = self.bounds.at(self.transform.position);
        self.body.on_ground = self.body.velocity.y >= Fixed::ZERO && self.solids.support(area);
        if self.body.on_ground || !is_free {
            (self.body.velocity.y, self.body.remainder.y) = (Fixed::ZERO, Fixed::ZERO);
        }
        !is_free && pixels < 0
    }

    /// Returns whether it went the whole distance. If it only clips a corner, it slips round by one of `sides`.
    #[inline(always)]
    fn slide(&mut self, direction: Vec2, distance: i32, nudge: i32, sides: &[Vec2]) -> bool {
        distance == 0 || {
            let free = self.advance(direction, distance);
            free == distance
                || (nudge > 0 && self.slip_round(direction, distance - free, nudge, sides))
        }
    }

    #[inline(always)]
    fn advance(&mut self, direction: Vec2, distance: i32) -> i32 {
        let free = self
            .solids
            .sweep(self.bounds.at(self.transform.position), direction, distance);
        self.transform.position += direction * free;
        free
    }

    #[cold]
    fn slip_round(&mut self, direction: Vec2, distance: i32, nudge: i32, sides: &[Vec2]) -> bool {
        let (area, solids) = (self.bounds.at(self.transform.position), self.solids);
        let mut shifts =
            (1..=nudge).flat_map(|pixels| sides.iter().map(move |&side| (side, pixels)));
        let shift = shifts.find(|&(side, pixels)| {
            solids.sweep(area, side, pixels) == pixels
                && solids.sweep(area.moved(side * pixels), direction, 1) == 1
        });
        shift.is_some_and(|(side, pixels)| {
            self.transform.position += side * pixels;
            self.advance(direction, distance) == distance
        })
    }

    /// Of the solid cells over the head, the one nearest its centre. Facing settles a tie, so left and right are alike.
    fn cell_overhead(&self) -> Option<Vec2> {
        let area = self.bounds.at(self.transform.position);
        let cells = (area.min.x.div_euclid(TILE)..=(area.max.x - 1).div_euclid(TILE))
            .map(|x| Vec2::new(x, (area.min.y - 1).div_euclid(TILE)));
        let offset = |cell: &Vec2| cell.x * TILE + TILE / 2 - self.transform.position.x;
        let solid = cells.filter(|&cell| self.solids.tiles.is_solid(cell));
        solid.min_by_key(|cell| (offset(cell).abs(), -offset(cell) * self.transform.facing()))
    }
}

/// Whatever a data file has put in them, the two give a move of at most a tile.
fn whole_pixels(velocity: Fixed, remainder: &mut Fixed) -> i32 {
    *remainder = (*remainder + velocity).clamp(-MAX_SPEED, MAX_SPEED);
    remainder.take_pixels()
}
