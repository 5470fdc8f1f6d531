//! Things that go to and fro: flyers, lifts that carry bodies, and solid blocks that also push and crush them.

use reprise_engine::ecs::{Entity, With, WithEither, Without, World};
use reprise_engine::value::{Fixed, Rect, Vec2};

use super::{HERO, area_of, bodies, life, living_hero, solids};
use crate::rules::Tick;
use crate::rules::components::{
    Body, BoundingBox, Dead, Hero, OneWay, Parts, Path, Solid, Transform,
};
use crate::rules::grid::{DOWN, TILE, UP, sideways};
use crate::rules::solids::{Solids, gap};

/// However a path is timed, a step is shorter than a tile.
const MAX_STEP: i32 = 8;
const WAVE_TICKS: u32 = 28;

impl Path {
    /// Where the feet are on a tick.
    #[inline(always)]
    pub(crate) fn position(self, tick: u32) -> Vec2 {
        let tick = tick.wrapping_add(self.phase_ticks.into());
        let (along, height) = (
            swing(tick, self.ticks.into(), self.rest_ticks.into()),
            i32::from(self.wave_pixels),
        );
        let wave = if height == 0 {
            0
        } else {
            swing(tick, WAVE_TICKS, 0)(2 * height) - height
        };
        let way = self.to.widened() * TILE;
        self.origin + Vec2::new(along(way.x), along(way.y) + wave)
    }

    /// Taken over several ticks, since each one's step is a whole number of pixels.
    fn sideways_speed(self, tick: u32) -> Fixed {
        let pixels =
            self.position(tick.saturating_add(4)).x - self.position(tick.saturating_sub(4)).x;
        Fixed(pixels.clamp(-8 * MAX_STEP, 8 * MAX_STEP) * Fixed::PIXEL.0 / 8)
    }
}

/// Gives how much of a length has been gone. It rests at 0, eases to the whole, rests, and eases back.
#[inline]
fn swing(tick: u32, ticks: u32, rest_ticks: u32) -> impl Fn(i32) -> i32 {
    const WHOLE: u32 = 1 << 12;
    let leg = (ticks + rest_ticks).max(1);
    let time = i64::from((tick % leg).saturating_sub(rest_ticks) * WHOLE / ticks.max(1));
    let (share, is_outward) = (
        time * time * (3 * i64::from(WHOLE) - 2 * time),
        (tick / leg).is_multiple_of(2),
    );
    move |length| {
        // Most paths go along one axis.
        if length == 0 {
            return 0;
        }
        let gone = (i64::from(length) * share / i64::from(WHOLE).pow(3)) as i32;
        if is_outward { gone } else { length - gone }
    }
}

pub(super) fn follow(tick: &mut Tick) {
    let mut last = None;
    while let Some((platform, path)) = move_all_up_to_a_busy_one(tick, last) {
        move_among_bodies(tick, platform, path);
        last = Some(platform);
    }
}

/// Goes on in order from `last`, and stops at the first platform that a body may be on or in the way of.
fn move_all_up_to_a_busy_one(tick: &mut Tick, last: Option<Entity>) -> Option<(Entity, Path)> {
    type Mover<'a> = (
        Entity,
        &'a Path,
        &'a mut Transform,
        Option<WithEither<&'a BoundingBox, Solid, OneWay>>,
    );
    let crowd = Crowd::of(tick.world);
    let movers = tick.world.query_mut::<Mover>();
    let movers = if let Some(last) = last {
        movers.after(last)
    } else {
        movers
    };
    for (entity, path, transform, platform) in movers.few() {
        if platform.is_some_and(|bounds| crowd.is_at(bounds, transform.position)) {
            return Some((entity, *path));
        }
        let way = path.position(tick.number) - transform.position;
        if platform.is_some() {
            transform.position += Vec2::new(
                way.x.clamp(-MAX_STEP, MAX_STEP),
                way.y.clamp(-MAX_STEP, MAX_STEP),
            );
        } else {
            transform.position += way;
            transform.face(way.x);
        }
    }
    None
}

/// The places from which a platform could get to a body in one tick. The last area holds all the bodies that the others
/// have no room for.
struct Crowd {
    areas: [Rect; 4],
    count: usize,
    whole: Rect,
}

impl Crowd {
    fn of(world: &World<Parts>) -> Self {
        let mut crowd = Self {
            areas: Default::default(),
            count: 0,
            whole: Rect::default(),
        };
        for area in bodies(world).map(|area| area.grown(2 * MAX_STEP + 1)) {
            crowd.whole = if crowd.count == 0 {
                area
            } else {
                crowd.whole.joined(area)
            };
            match crowd.areas.get_mut(crowd.count) {
                Some(free) => (*free, crowd.count) = (area, crowd.count + 1),
                None => crowd.areas[3] = crowd.areas[3].joined(area),
            }
        }
        crowd
    }

    #[inline]
    fn is_at(&self, bounds: &BoundingBox, feet: Vec2) -> bool {
        bounds.overlaps(feet, self.whole)
            && self.areas[..self.count]
                .iter()
                .any(|&area| bounds.overlaps(feet, area))
    }
}

fn move_among_bodies(tick: &mut Tick, platform: Entity, path: Path) {
    let Some(transform) = tick.world.get::<Transform>(platform) else {
        return;
    };
    let (way, is_solid) = (
        path.position(tick.number) - transform.position,
        tick.world.has::<Solid>(platform),
    );
    for (direction, pixels) in [
        (sideways(way.x.signum()), way.x.abs()),
        (DOWN * way.y.signum(), way.y.abs()),
    ] {
        if let Some(from) = (pixels > 0)
            .then(|| area_of(tick.world, platform))
            .flatten()
        {
            Step {
                platform,
                is_solid,
                from,
                direction,
                pixels: pixels.min(MAX_STEP),
            }
            .take(tick);
        }
    }
    if let Some((rider, platform)) = living_hero(tick.world).zip(area_of(tick.world, platform))
        && gap(rider, DOWN, platform) == Some(0)
        && let Some(hero) = tick.world.get_mut::<Hero>(HERO)
    {
        hero.drift = path.sideways_speed(tick.number);
    }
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
            let Some(area) = area_of(tick.world, body)
                .filter(|area| area.overlaps(self.from.grown(MAX_STEP + 1)))
            else {
                return;
            };
            let is_riding = gap(area, DOWN, self.from) == Some(0)
                && tick.world.get(body).is_some_and(|it: &Body| it.on_ground);
            match self.displace(area, is_riding, solids!(tick)) {
                Some(by) => shift(tick, body, by),
                None => life::destroy(tick, body),
            }
        });
    }

    /// How a body has to move, or `None` if it is crushed.
    fn displace(&self, area: Rect, is_riding: bool, solids: Solids) -> Option<Vec2> {
        let in_the_way =
            gap(self.from, self.direction, area).filter(|_| self.is_solid || self.direction == UP);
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
        let breadth = if across.x == 0 {
            area.size().y
        } else {
            area.size().x
        };
        let mut ways_out =
            (1..breadth).flat_map(|pixels| [(across, pixels), (across * -1, pixels)]);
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
