//! Entities on a `Path`: flyers, lifts that carry bodies, and blocks that also push and crush them.

use reprise_engine::ecs::{Entity, With, WithEither, Without, World};
use reprise_engine::value::{Fixed, Vec2};

use super::pushing::{MAX_STEP_PIXELS, is_out_of_reach};
use super::{Scratch, life, parking, tiles};
use crate::rules::Tick;
use crate::rules::components::{
    Body, BoundingBox, Dead, Hero, OneWay, Parts, Path, Solid, Transform, Waypoints,
};
use crate::rules::platforms::{AnyPlatform, Platform};

/// A platform's speed is averaged over this many ticks before and after, since each tick's step is
/// a whole number of pixels.
const SPEED_SAMPLE_TICKS: u32 = 4;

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
    if tick.world.may_have::<Solid>() || tick.world.may_have::<OneWay>() {
        return move_and_push(tick);
    }
    let scratch = tick.scratch.get::<Scratch>();
    scratch.platforms.clear();
    scratch.parking.platform_tick = tick.number;
}

#[inline(never)]
fn move_and_push(tick: &mut Tick) {
    let number = tick.number;
    let mut scratch = step_platforms(tick);
    if scratch
        .pushed
        .iter()
        .any(|(_, outcome)| outcome.has_gone_far)
    {
        scratch = step_again_with_all(tick);
    }
    scratch.parking.platform_tick = number;
    if !scratch.pushed.is_empty() {
        push_bodies(tick);
    }
}

/// Moves and lists the platforms, and works out what that does to the bodies.
#[inline(always)]
fn step_platforms<'a>(tick: &'a mut Tick) -> &'a mut Scratch {
    type Moving<'a> = (
        &'a Path,
        Option<&'a Waypoints>,
        &'a mut Transform,
        &'a BoundingBox,
        Option<&'a Solid>,
    );
    type Living<'a> = Without<(Entity, &'a Body, &'a Transform, &'a BoundingBox), Dead>;

    let scratch = tick.scratch.get::<Scratch>();
    let Scratch {
        platforms,
        pusher,
        pushed,
        ..
    } = scratch;
    platforms.clear();
    pushed.clear();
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
        let tiles = tiles!(tick);
        for (entity, body, transform, bounds) in tick.world.query::<Living>().one_by_one() {
            let area = bounds.at(transform.position);
            if !is_out_of_reach(area, platforms)
                && let Some(outcome) = pusher.outcome(area, body.on_ground, tiles, platforms)
            {
                pushed.push((entity, outcome));
            }
        }
    }
    scratch
}

/// Takes the step back, and repeats it with nothing parked. A body that is pushed far may meet a
/// parked fixture.
#[cold]
fn step_again_with_all<'a>(tick: &'a mut Tick) -> &'a mut Scratch {
    type Moving<'a> = WithEither<With<&'a mut Transform, Path>, Solid, OneWay>;

    let Scratch {
        platforms, parking, ..
    } = tick.scratch.get();
    if !parking.has_parked() {
        return tick.scratch.get();
    }
    for (transform, platform) in tick.world.query_mut::<Moving>().zip(platforms.list()) {
        transform.position -= platform.offset;
    }
    parking::unpark_all(tick);
    step_platforms(tick)
}

/// Applies the platforms' moves to the bodies that they are near.
fn push_bodies(tick: &mut Tick) {
    let pushed = &tick.scratch.get::<Scratch>().pushed;
    let mut is_any_crushed = false;
    for &(body, outcome) in pushed {
        if let Some(transform) = tick.world.get_mut::<Transform>(body) {
            transform.position += outcome.offset;
        }
        // A hero that stands on a platform keeps its sideways speed after leaving it.
        if let Some(id) = outcome.stood_on
            && tick.world.has::<Hero>(body)
            && let Some((path, waypoints)) = platform_path(tick.world, id)
            && let Some(hero) = tick.world.get_mut::<Hero>(body)
        {
            hero.drift = sideways_speed(path, waypoints.as_ref(), tick.number);
        }
        is_any_crushed |= outcome.is_crushed;
    }
    if is_any_crushed {
        for index in 0..pushed.len() {
            let (body, outcome) = tick.scratch.get::<Scratch>().pushed[index];
            if outcome.is_crushed {
                life::kill(tick, body);
            }
        }
    }
}

/// The path of the platform with an id.
fn platform_path(world: &World<Parts>, id: u32) -> Option<(Path, Option<Waypoints>)> {
    let paths = world.query::<WithEither<(&Path, Option<&Waypoints>), Solid, OneWay>>();
    let (path, waypoints) = paths.one_by_one().nth(id as usize)?;
    Some((*path, waypoints.copied()))
}

/// A platform's average horizontal speed around a tick.
fn sideways_speed(path: Path, waypoints: Option<&Waypoints>, tick: u32) -> Fixed {
    let before = path.position(waypoints, tick.saturating_sub(SPEED_SAMPLE_TICKS));
    let after = path.position(waypoints, tick.saturating_add(SPEED_SAMPLE_TICKS));
    let ticks = 2 * SPEED_SAMPLE_TICKS as i32;
    let max_pixels = ticks * MAX_STEP_PIXELS;
    let pixels = (after.x - before.x).clamp(-max_pixels, max_pixels);
    Fixed(pixels * Fixed::PIXEL.0 / ticks)
}
