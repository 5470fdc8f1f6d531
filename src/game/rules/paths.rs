//! Things that go to and fro: flyers, lifts that carry bodies, and solid blocks that also push and crush them.

use super::{area_of, life, living_hero, solids};
use crate::engine::ecs::{Entity, With, Without};
use crate::engine::value::{Fixed, Rect, Vec2};
use crate::game::components::{Body, BoundingBox, Dead, Hero, OneWay, Path, Solid, Transform};
use crate::game::solids::{DOWN, Solids, UP, gap, sideways};
use crate::game::{TILE, Tick};

/// However a path is timed, a step is shorter than a tile.
const LONGEST_STEP: i32 = 8;
const WAVE_TICKS: u32 = 28;

impl Path {
    /// Where the feet are on a tick.
    pub(in crate::game) fn position(self, tick: u32) -> Vec2 {
        let tick = tick.wrapping_add(self.phase_ticks.into());
        let along = |cells: i16| swing(i32::from(cells) * TILE, tick, self.ticks.into(), self.rest_ticks.into());
        let wave = swing(2 * i32::from(self.wave_pixels), tick, WAVE_TICKS, 0) - i32::from(self.wave_pixels);
        self.origin + Vec2::new(along(self.to.x), along(self.to.y) + wave)
    }

    /// Taken over several ticks, since each one's step is a whole number of pixels.
    fn sideways_speed(self, tick: u32) -> Fixed {
        let pixels = self.position(tick.saturating_add(4)).x - self.position(tick.saturating_sub(4)).x;
        Fixed(pixels.clamp(-8 * LONGEST_STEP, 8 * LONGEST_STEP) * Fixed::PIXEL.0 / 8)
    }
}

/// Rests at 0, eases to `length`, rests, and eases back.
fn swing(length: i32, tick: u32, ticks: u32, rest_ticks: u32) -> i32 {
    const WHOLE: i64 = 1 << 12;
    if length == 0 {
        return 0;
    }
    let leg = (ticks + rest_ticks).max(1);
    let time = i64::from((tick % leg).saturating_sub(rest_ticks)) * WHOLE / i64::from(ticks.max(1));
    let gone = (i64::from(length) * (time * time * (3 * WHOLE - 2 * time)) / WHOLE.pow(3)) as i32;
    if (tick / leg).is_multiple_of(2) { gone } else { length - gone }
}

pub(super) fn follow(tick: &mut Tick) {
    tick.each::<With<&Path, Transform>>(|tick, entity| {
        let parts = tick.world.fetch::<(&Path, &mut Transform, Option<&Solid>, Option<&OneWay>)>(entity);
        let Some((path, transform, solid, one_way)) = parts else { return };
        let path = *path;
        let (way, is_solid) = (path.position(tick.number) - transform.position, solid.is_some());
        if !is_solid && one_way.is_none() {
            transform.position += way;
            return transform.face(way.x);
        }
        for (direction, pixels) in [(sideways(way.x.signum()), way.x.abs()), (DOWN * way.y.signum(), way.y.abs())] {
            if let Some(from) = area_of(tick.world, entity).filter(|_| pixels > 0) {
                Step { platform: entity, is_solid, from, direction, pixels: pixels.min(LONGEST_STEP) }.take(tick);
            }
        }
        let rider = living_hero(tick.world)
            .filter(|&(_, hero)| area_of(tick.world, entity).is_some_and(|it| gap(hero, DOWN, it) == Some(0)));
        if let Some(hero) = rider.and_then(|(hero, _)| tick.world.get_mut::<Hero>(hero)) {
            hero.drift = path.sideways_speed(tick.number);
        }
    });
}

/// A platform's move along one axis.
struct Step {
    platform: Entity,
    is_solid: bool,
    from: Rect,
    direction: Vec2,
    pixels: i32,
}

impl Step {
    fn take(self, tick: &mut Tick) {
        shift(tick, self.platform, self.direction * self.pixels);
        tick.each::<Without<With<&BoundingBox, Body>, Dead>>(|tick, body| {
            let Some(area) = area_of(tick.world, body).filter(|area| area.overlaps(self.from.grown(LONGEST_STEP + 1)))
            else {
                return;
            };
            let is_riding =
                gap(area, DOWN, self.from) == Some(0) && tick.world.get(body).is_some_and(|it: &Body| it.on_ground);
            match self.displace(area, is_riding, solids!(tick)) {
                Some(by) => shift(tick, body, by),
                None => life::destroy(tick, body),
            }
        });
    }

    /// How a body has to move, or `None` if it is crushed.
    fn displace(&self, area: Rect, is_riding: bool, solids: Solids) -> Option<Vec2> {
        let in_the_way = gap(self.from, self.direction, area).filter(|_| self.is_solid || self.direction == UP);
        let wanted = match in_the_way {
            Some(gap) => (self.pixels - gap).max(0),
            None if is_riding => self.pixels,
            None => 0,
        };
        let others = solids.ignoring(self.platform);
        let moved = self.direction * others.sweep(area, self.direction, wanted);
        let area = area.moved(moved);
        if !solids.overlap(area) {
            return Some(moved);
        }
        // Squeezed, it slips out to whichever side is open, however little of it is clear of the platform.
        let across = Vec2::new(self.direction.y, self.direction.x);
        let breadth = if across.x == 0 { area.size().y } else { area.size().x };
        let mut ways_out = (1..breadth).flat_map(|pixels| [(across, pixels), (across * -1, pixels)]);
        let way_out = ways_out.find(|&(side, pixels)| {
            others.sweep(area, side, pixels) == pixels && !solids.overlap(area.moved(side * pixels))
        });
        way_out.map(|(side, pixels)| moved + side * pixels)
    }
}

fn shift(tick: &mut Tick, entity: Entity, by: Vec2) {
    if let Some(transform) = tick.world.get_mut::<Transform>(entity) {
        transform.position += by;
    }
}
