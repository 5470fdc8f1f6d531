//! Entities on a `Path`: flyers, lifts that carry bodies, and blocks that also push and crush them.

use reprise_engine::ecs::{Entity, WithEither, Without, World};
use reprise_engine::value::{Fixed, Vec2};

use super::pushing::MAX_STEP_PIXELS;
use super::{Scratch, life, tiles};
use crate::rules::Tick;
use crate::rules::components::{
    Body, BoundingBox, Dead, Hero, OneWay, Parts, Path, Solid, Transform, Waypoints,
};
use crate::rules::grid::TILE;
use crate::rules::platforms::{AnyPlatform, Platform};

/// How long a bob takes from top to bottom.
const WAVE_TICKS: u32 = 28;
/// A platform's speed is averaged over this many ticks before and after, since each tick's step is
/// a whole number of pixels.
const SPEED_SAMPLE_TICKS: u32 = 4;

impl Path {
    /// Where the feet are on a tick.
    #[inline(always)]
    pub(crate) fn position(self, waypoints: Option<&Waypoints>, tick: u32) -> Vec2 {
        let tick = tick.wrapping_add(self.phase_ticks.into());
        let progress = PingPong::at(tick, self.ticks.into(), self.rest_ticks.into());
        let amplitude = i32::from(self.wave_pixels);
        let bob = if amplitude == 0 {
            0
        } else {
            PingPong::at(tick, WAVE_TICKS, 0).along(2 * amplitude) - amplitude
        };
        let offset = if waypoints.is_some() {
            self.offset_round_corners(waypoints, progress)
        } else {
            let span = self.to.to_i32() * TILE;
            Vec2::new(progress.along(span.x), progress.along(span.y))
        };
        self.origin + offset + Vec2::new(0, bob)
    }

    /// The points that come after the near end, in cells from it.
    pub(crate) fn points(self, waypoints: Option<&Waypoints>) -> impl Iterator<Item = Vec2> {
        let via = waypoints.map_or(&[][..], |waypoints| waypoints.via.as_slice());
        via.iter().copied().chain([self.to]).map(Vec2::to_i32)
    }

    /// The start and the extent of each straight stretch, in pixels from the near end.
    pub(crate) fn stretches(
        self,
        waypoints: Option<&Waypoints>,
    ) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.points(waypoints).scan(Vec2::ZERO, |last, point| {
            let start = std::mem::replace(last, point * TILE);
            Some((start, *last - start))
        })
    }

    fn offset_round_corners(self, waypoints: Option<&Waypoints>, progress: PingPong) -> Vec2 {
        let length_of = |span: Vec2| (i64::from(span.x).pow(2) + i64::from(span.y).pow(2)).isqrt();
        let total: i64 = self
            .stretches(waypoints)
            .map(|(_, span)| length_of(span))
            .sum();
        let mut distance = i64::from(progress.along(total as i32));
        for (start, span) in self.stretches(waypoints) {
            let length = length_of(span);
            if distance < length {
                let part = |extent: i32| (i64::from(extent) * distance / length) as i32;
                return start + Vec2::new(part(span.x), part(span.y));
            }
            distance -= length;
        }
        self.to.to_i32() * TILE
    }

    /// The average horizontal speed around a tick.
    fn sideways_speed(self, waypoints: Option<&Waypoints>, tick: u32) -> Fixed {
        let before = self.position(waypoints, tick.saturating_sub(SPEED_SAMPLE_TICKS));
        let after = self.position(waypoints, tick.saturating_add(SPEED_SAMPLE_TICKS));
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
        let is_outward = (tick / leg_ticks).is_multiple_of(2);
        if ticks_travelled == 0 {
            return Self {
                eased: 0,
                is_outward,
            };
        }
        let time = i64::from(ticks_travelled * Self::ONE / travel_ticks.max(1));
        Self {
            // Smoothstep.
            eased: time * time * (3 * i64::from(Self::ONE) - 2 * time),
            is_outward,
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

/// Moves the entities on paths that are no platforms, and so go through everything.
pub(super) fn move_flyers(tick: &mut Tick) {
    type Flyer<'a> =
        Without<Without<(&'a Path, Option<&'a Waypoints>, &'a mut Transform), Solid>, OneWay>;

    for (path, waypoints, transform) in tick.world.query_mut::<Flyer>().one_by_one() {
        let offset = path.position(waypoints, tick.number) - transform.position;
        transform.position += offset;
        transform.face(offset.x);
    }
}

/// Moves the platforms that have paths, with the bodies that they carry or push. It also lists
/// every platform, for the systems that follow.
pub(super) fn move_platforms(tick: &mut Tick) {
    type Moving<'a> = (
        &'a Path,
        Option<&'a Waypoints>,
        &'a mut Transform,
        &'a BoundingBox,
        Option<&'a Solid>,
    );

    let Scratch {
        platforms, pusher, ..
    } = tick.scratch.get();
    platforms.clear();
    let number = tick.number;
    let moving = tick.world.query_mut::<WithEither<Moving, Solid, OneWay>>();
    for (path, waypoints, transform, &bounds, solid) in moving.one_by_one() {
        let lag = path.position(waypoints, number) - transform.position;
        let offset = Vec2::new(
            lag.x.clamp(-MAX_STEP_PIXELS, MAX_STEP_PIXELS),
            lag.y.clamp(-MAX_STEP_PIXELS, MAX_STEP_PIXELS),
        );
        transform.position += offset;
        platforms.push(Platform {
            feet: transform.position,
            bounds,
            is_solid: solid.is_some(),
            offset,
        });
    }
    let path_count = platforms.list().len();
    for still in tick
        .world
        .query::<Without<AnyPlatform, Path>>()
        .one_by_one()
    {
        platforms.push_still(still);
    }
    if path_count > 0 {
        pusher.start_tick(path_count);
        push_bodies(tick);
    }
}

/// Applies the platforms' moves to each body.
fn push_bodies(tick: &mut Tick) {
    type Living<'a> = Without<(Entity, &'a Body, &'a mut Transform, &'a BoundingBox), Dead>;

    let tiles = tiles!(tick);
    let Scratch {
        platforms,
        pusher,
        crushed,
        riders,
        ..
    } = tick.scratch.get();
    crushed.clear();
    for (entity, body, transform, bounds) in tick.world.query_mut::<Living>().one_by_one() {
        let area = bounds.at(transform.position);
        let Some(outcome) = pusher.outcome(area, body.on_ground, tiles, platforms) else {
            continue;
        };
        transform.position += outcome.offset;
        if outcome.is_crushed {
            crushed.push(entity);
        }
        if let Some(id) = outcome.stood_on {
            riders.push((entity, id));
        }
    }

    // A hero that stands on a platform keeps its sideways speed after leaving it.
    for (rider, id) in riders.drain(..) {
        if tick.world.has::<Hero>(rider)
            && let Some((path, waypoints)) = platform_path(tick.world, id)
            && let Some(hero) = tick.world.get_mut::<Hero>(rider)
        {
            hero.drift = path.sideways_speed(waypoints.as_ref(), tick.number);
        }
    }
    for index in 0..crushed.len() {
        let body = tick.scratch.get::<Scratch>().crushed[index];
        life::kill(tick, body);
    }
}

/// The path of the platform with an id.
fn platform_path(world: &World<Parts>, id: u32) -> Option<(Path, Option<Waypoints>)> {
    let paths = world.query::<WithEither<(&Path, Option<&Waypoints>), Solid, OneWay>>();
    let (path, waypoints) = paths.one_by_one().nth(id as usize)?;
    Some((*path, waypoints.copied()))
}
