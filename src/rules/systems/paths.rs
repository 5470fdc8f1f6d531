//! Entities on a `Path`: flyers, lifts that carry bodies, and blocks that also push and crush them.

use reprise_engine::ecs::{Entity, With, WithEither, Without, World};
use reprise_engine::value::{Fixed, Rect, Vec2};

use super::{HERO, area_of, body_areas, is_on_ground, life, living_hero_area, solids};
use crate::rules::Tick;
use crate::rules::components::{
    Body, BoundingBox, Dead, Hero, OneWay, Parts, Path, Solid, Transform,
};
use crate::rules::grid::{DOWN, TILE, UP, split_by_axis};
use crate::rules::solids::{Solids, gap};

/// The most that a platform moves along an axis in a tick. It is less than a tile, however the
/// path is timed.
const MAX_STEP_PIXELS: i32 = 8;
/// How long a bob takes from top to bottom.
const WAVE_TICKS: u32 = 28;
/// A platform's speed is averaged over this many ticks before and after, since each tick's step is
/// a whole number of pixels.
const SPEED_SAMPLE_TICKS: u32 = 4;

impl Path {
    /// Where the feet are on a tick.
    #[inline(always)]
    pub(crate) fn position(self, tick: u32) -> Vec2 {
        let tick = tick.wrapping_add(self.phase_ticks.into());
        let progress = PingPong::at(tick, self.ticks.into(), self.rest_ticks.into());
        let amplitude = i32::from(self.wave_pixels);
        let bob = if amplitude == 0 {
            0
        } else {
            PingPong::at(tick, WAVE_TICKS, 0).along(2 * amplitude) - amplitude
        };
        let span = self.to.to_i32() * TILE;
        self.origin + Vec2::new(progress.along(span.x), progress.along(span.y) + bob)
    }

    /// The average horizontal speed around a tick.
    fn sideways_speed(self, tick: u32) -> Fixed {
        let before = self.position(tick.saturating_sub(SPEED_SAMPLE_TICKS));
        let after = self.position(tick.saturating_add(SPEED_SAMPLE_TICKS));
        let ticks = 2 * SPEED_SAMPLE_TICKS as i32;
        let max_pixels = ticks * MAX_STEP_PIXELS;
        let pixels = (after.x - before.x).clamp(-max_pixels, max_pixels);
        Fixed(pixels * Fixed::PIXEL.0 / ticks)
    }
}

/// A moment of a round trip that rests at the start, eases to the end, rests, and eases back.
#[derive(Clone, Copy)]
struct PingPong {
    /// How much of the current leg is done, out of `ONE` cubed.
    eased: i64,
    is_outward: bool,
}

impl PingPong {
    /// The fixed-point scale of time within a leg.
    const ONE: u32 = 1 << 12;

    #[inline]
    fn at(tick: u32, travel_ticks: u32, rest_ticks: u32) -> Self {
        let leg_ticks = (travel_ticks + rest_ticks).max(1);
        let ticks_travelled = (tick % leg_ticks).saturating_sub(rest_ticks);
        let time = i64::from(ticks_travelled * Self::ONE / travel_ticks.max(1));
        Self {
            // Smoothstep.
            eased: time * time * (3 * i64::from(Self::ONE) - 2 * time),
            is_outward: (tick / leg_ticks).is_multiple_of(2),
        }
    }

    /// The distance from the start, on a trip of this length.
    #[inline]
    fn along(self, length: i32) -> i32 {
        // Most paths go along one axis, so skip the arithmetic for the other.
        if length == 0 {
            return 0;
        }
        let done = (i64::from(length) * self.eased / i64::from(Self::ONE).pow(3)) as i32;
        if self.is_outward { done } else { length - done }
    }
}

/// Moves every entity along its path, in slot order.
pub(super) fn follow(tick: &mut Tick) {
    let mut last = None;
    while let Some((platform, path)) = move_until_platform_near_body(tick, last) {
        move_platform_and_bodies(tick, platform, path);
        last = Some(platform);
    }
}

/// The fast path: moves the entities after `last` that can touch no body. Stops at the first
/// platform that a body may be on or in the way of, and returns it unmoved.
fn move_until_platform_near_body(tick: &mut Tick, last: Option<Entity>) -> Option<(Entity, Path)> {
    type Follower<'a> = (
        Entity,
        &'a Path,
        &'a mut Transform,
        Option<WithEither<&'a BoundingBox, Solid, OneWay>>,
    );

    let near_bodies = NearBodies::new(tick.world);
    let mut followers = tick.world.query_mut::<Follower>();
    if let Some(last) = last {
        followers = followers.after(last);
    }
    for (entity, path, transform, platform_bounds) in followers.one_by_one() {
        if let Some(bounds) = platform_bounds
            && near_bodies.overlaps(bounds, transform.position)
        {
            return Some((entity, *path));
        }
        let offset = path.position(tick.number) - transform.position;
        if platform_bounds.is_some() {
            transform.position += Vec2::new(
                offset.x.clamp(-MAX_STEP_PIXELS, MAX_STEP_PIXELS),
                offset.y.clamp(-MAX_STEP_PIXELS, MAX_STEP_PIXELS),
            );
        } else {
            transform.position += offset;
            transform.face(offset.x);
        }
    }
    None
}

/// A broad phase: the areas from which a platform could reach a body in one tick.
struct NearBodies {
    /// One area for each body. When they run out, the last one grows to cover the other bodies.
    areas: [Rect; Self::MAX_AREAS],
    count: usize,
    /// The box around all the areas.
    union: Rect,
}

impl NearBodies {
    const MAX_AREAS: usize = 4;
    /// A step along each axis, and a pixel for a body that only touches the platform.
    const MARGIN_PIXELS: i32 = 2 * MAX_STEP_PIXELS + 1;

    fn new(world: &World<Parts>) -> Self {
        let mut areas = [Rect::default(); Self::MAX_AREAS];
        let mut count = 0;
        let mut union = Rect::default();
        for body in body_areas(world) {
            let area = body.grown(Self::MARGIN_PIXELS);
            union = if count == 0 { area } else { union.union(area) };
            if count < Self::MAX_AREAS {
                areas[count] = area;
                count += 1;
            } else {
                let last = &mut areas[Self::MAX_AREAS - 1];
                *last = last.union(area);
            }
        }
        Self {
            areas,
            count,
            union,
        }
    }

    #[inline]
    fn overlaps(&self, bounds: &BoundingBox, feet: Vec2) -> bool {
        bounds.overlaps(feet, self.union)
            && self.areas[..self.count]
                .iter()
                .any(|&area| bounds.overlaps(feet, area))
    }
}

/// The slow path: moves a platform one axis at a time, with the bodies that it carries or pushes.
fn move_platform_and_bodies(tick: &mut Tick, platform: Entity, path: Path) {
    let Some(transform) = tick.world.get::<Transform>(platform) else {
        return;
    };
    let offset = path.position(tick.number) - transform.position;
    let is_solid = tick.world.has::<Solid>(platform);
    for (direction, pixels) in split_by_axis(offset) {
        if pixels > 0
            && let Some(start_area) = area_of(tick.world, platform)
        {
            let step = PlatformStep {
                platform,
                is_solid,
                start_area,
                direction,
                pixels: pixels.min(MAX_STEP_PIXELS),
            };
            step.apply(tick);
        }
    }

    // A hero that stands on the platform keeps its sideways speed after leaving it.
    if let Some(hero_area) = living_hero_area(tick.world)
        && let Some(platform_area) = area_of(tick.world, platform)
        && gap(hero_area, DOWN, platform_area) == Some(0)
        && let Some(hero) = tick.world.get_mut::<Hero>(HERO)
    {
        hero.drift = path.sideways_speed(tick.number);
    }
}

/// A platform's move along one axis.
struct PlatformStep {
    platform: Entity,
    is_solid: bool,
    /// The platform's box before the move.
    start_area: Rect,
    direction: Vec2,
    pixels: i32,
}

impl PlatformStep {
    /// Moves the platform, and carries, pushes or crushes each body near it.
    fn apply(self, tick: &mut Tick) {
        translate(tick, self.platform, self.direction * self.pixels);
        let reach = self.start_area.grown(MAX_STEP_PIXELS + 1);
        tick.each::<Without<With<&BoundingBox, Body>, Dead>>(|tick, body| {
            let Some(area) = area_of(tick.world, body) else {
                return;
            };
            if !area.overlaps(reach) {
                return;
            }
            let is_riding =
                gap(area, DOWN, self.start_area) == Some(0) && is_on_ground(tick.world, body);
            match self.displacement(area, is_riding, solids!(tick)) {
                Some(offset) => translate(tick, body, offset),
                None => life::kill(tick, body),
            }
        });
    }

    /// How far the body with this box has to move, or `None` if it is crushed.
    fn displacement(&self, area: Rect, is_riding: bool, solids: Solids) -> Option<Vec2> {
        // A one-way platform pushes only upward.
        let can_push = self.is_solid || self.direction == UP;
        let distance = match gap(self.start_area, self.direction, area) {
            Some(gap) if can_push => (self.pixels - gap).max(0),
            _ if is_riding => self.pixels,
            _ => 0,
        };
        let other_solids = solids.ignoring(self.platform);
        let offset = self.direction * other_solids.sweep(area, self.direction, distance);
        let moved = area.moved(offset);
        if solids.overlaps(moved) {
            Some(offset + self.squeeze_out(moved, solids)?)
        } else {
            Some(offset)
        }
    }

    /// The shortest move across the platform's direction that frees a squeezed body. It slips out
    /// to whichever side is open, however little of it is clear of the platform.
    fn squeeze_out(&self, area: Rect, solids: Solids) -> Option<Vec2> {
        let other_solids = solids.ignoring(self.platform);
        let across = Vec2::new(self.direction.y, self.direction.x);
        let size = area.size();
        let breadth = if across.x == 0 { size.y } else { size.x };
        for pixels in 1..breadth {
            for side in [across, across * -1] {
                let has_room = other_solids.sweep(area, side, pixels) == pixels;
                if has_room && !solids.overlaps(area.moved(side * pixels)) {
                    return Some(side * pixels);
                }
            }
        }
        None
    }
}

fn translate(tick: &mut Tick, entity: Entity, offset: Vec2) {
    if let Some(transform) = tick.world.get_mut::<Transform>(entity) {
        transform.position += offset;
    }
}
