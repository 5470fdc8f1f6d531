//! One system for each way that an enemy behaves. Every attack is announced by a pose.

use reprise_engine::ecs::Entity;
use reprise_engine::value::{Fixed, Random, Rect, Vec2};

use super::targets::Targets;
use super::{is_on_ground, spawning, tiles};
use crate::rules::components::*;
use crate::rules::grid::{DOWN, TILE};
use crate::rules::{Event, Tick, Tiles};

/// How long before a leap or a shot an enemy shows that it is coming.
const WARNING_TICKS: u16 = 20;
/// A hopper's countdown waits here, just before the warning, until it sees the hero.
const HOPPER_READY_TICKS: u16 = WARNING_TICKS + 1;
/// How long a turret's pose lasts after its shot.
const RECOIL_TICKS: u16 = 10;
/// How far above a turret's centre its shot starts.
const MUZZLE_HEIGHT_PIXELS: i32 = 3;
/// How much of its top speed a falling dropper gains each tick.
const DROPPER_ACCELERATION_PERCENT: u8 = 10;

// How far up and down each enemy sees, in pixels. Its component says how far it sees sideways.
const HOPPER_SIGHT_Y: i32 = 4 * TILE;
const TURRET_SIGHT_Y: i32 = 5 * TILE;
const CHARGER_SIGHT_Y: i32 = TILE;
/// No further than the screen shows, so that a dropper is never heard before it is seen.
const DROPPER_SIGHT_Y: i32 = 8 * TILE;

/// The components that every moving enemy has.
type EnemyParts<'a> = (
    &'a mut Body,
    &'a mut Transform,
    &'a BoundingBox,
    &'a mut Animation,
);

/// Walkers alternate between walking and resting, and turn round at walls and ledges.
pub(super) fn update_walkers(tick: &mut Tick) {
    let tiles = tiles!(tick);
    let walkers = tick.world.query_mut::<(&mut Walker, EnemyParts)>();
    for (walker, (body, transform, bounds, animation)) in walkers.one_by_one() {
        if walker.ticks_left == 0 {
            walker.walking = !walker.walking;
            let range = if walker.walking {
                walker.walk_ticks
            } else {
                walker.rest_ticks
            };
            walker.ticks_left = random_ticks(tick.random, range);
        }
        walker.ticks_left = walker.ticks_left.saturating_sub(1);

        if walker.walking {
            if is_at_wall_or_ledge(*body, *transform, *bounds, tiles) {
                transform.faces_left = !transform.faces_left;
            }
            body.velocity.x = walker.speed * transform.facing();
            animation.play(Pose::Walk, tick.number);
        } else {
            body.velocity.x = Fixed::ZERO;
            animation.play(Pose::Idle, tick.number);
        }
    }
}

/// Hoppers count down while on the ground: a rest, a wait for the hero, a warning, and the leap.
pub(super) fn update_hoppers(tick: &mut Tick) {
    let targets = Targets::new(tick);
    let hoppers = tick.world.query_mut::<(Entity, &mut Hopper, EnemyParts)>();
    for (entity, hopper, (body, transform, bounds, animation)) in hoppers.one_by_one() {
        if !body.on_ground {
            continue;
        }
        body.velocity.x = Fixed::ZERO;
        let area = bounds.at(transform.position);
        let to_hero = offset_if_seen(&targets, area, hopper.sight, HOPPER_SIGHT_Y);
        if let Some(to_hero) = to_hero {
            transform.face(to_hero.x);
        }
        let pose = match hopper.ticks_left {
            // The countdown has not started yet.
            0 => {
                hopper.ticks_left = HOPPER_READY_TICKS;
                Pose::Idle
            }
            1 => {
                let rest_ticks = random_ticks(tick.random, hopper.rest_ticks);
                hopper.ticks_left = rest_ticks.saturating_add(HOPPER_READY_TICKS);
                body.velocity = Vec2::new(hopper.speed * transform.facing(), -hopper.jump_speed);
                tick.events.emit(entity, Event::Hopped);
                Pose::Jump
            }
            2..=WARNING_TICKS => {
                hopper.ticks_left -= 1;
                Pose::Alert
            }
            HOPPER_READY_TICKS if to_hero.is_none() => Pose::Idle,
            _ => {
                hopper.ticks_left -= 1;
                Pose::Idle
            }
        };
        animation.play(pose, tick.number);
    }
}

/// Turrets start a period when they see the hero: a warning, the shot, the recoil, and a rest.
pub(super) fn update_turrets(tick: &mut Tick) {
    type TurretParts<'a> = (
        &'a mut Turret,
        &'a mut Transform,
        &'a BoundingBox,
        &'a mut Animation,
    );
    const ATTACK_TICKS: u16 = WARNING_TICKS + RECOIL_TICKS;

    let targets = Targets::new(tick);
    let mut is_any_firing = false;
    for (turret, transform, bounds, animation) in tick.world.query_mut::<TurretParts>().one_by_one()
    {
        if turret.ticks == 0 {
            let area = bounds.at(transform.position);
            let Some(to_hero) = offset_if_seen(&targets, area, turret.sight, TURRET_SIGHT_Y) else {
                continue;
            };
            transform.face(to_hero.x);
        }
        let period_ticks = turret.period_ticks.max(ATTACK_TICKS + 1);
        turret.ticks = turret.ticks.saturating_add(1) % period_ticks;
        let pose = match turret.ticks {
            1..=ATTACK_TICKS => Pose::Attack,
            _ => Pose::Idle,
        };
        animation.play(pose, tick.number);
        is_any_firing |= turret.ticks == WARNING_TICKS;
    }
    if is_any_firing {
        tick.each::<&Turret>(fire_if_due);
    }
}

#[inline(never)]
fn fire_if_due(tick: &mut Tick, entity: Entity) {
    if let Some((turret, transform, bounds)) = tick
        .world
        .fetch::<(&Turret, &Transform, &BoundingBox)>(entity)
        && turret.ticks == WARNING_TICKS
    {
        let muzzle = bounds.at(transform.position).centre() - Vec2::new(0, MUZZLE_HEIGHT_PIXELS);
        let velocity = Vec2::new(turret.speed * transform.facing(), Fixed::ZERO);
        spawning::launch(tick, turret.shot, muzzle, velocity);
        tick.events.emit(entity, Event::Spat);
    }
}

/// Chargers see the hero, give a warning, rush to a wall or a ledge, and rest.
pub(super) fn update_chargers(tick: &mut Tick) {
    let targets = Targets::new(tick);
    let tiles = tiles!(tick);
    let chargers = tick.world.query_mut::<(Entity, &mut Charger, EnemyParts)>();
    for (entity, charger, (body, transform, bounds, animation)) in chargers.one_by_one() {
        charger.ticks_left = charger.ticks_left.saturating_sub(1);
        if charger.ticks_left == 0 {
            let area = bounds.at(transform.position);
            if charger.mood == Mood::Alert {
                charger.mood = Mood::Attacking;
            } else if charger.mood == Mood::Calm
                && let Some(to_hero) =
                    offset_if_seen(&targets, area, charger.sight, CHARGER_SIGHT_Y)
            {
                transform.face(to_hero.x);
                charger.mood = Mood::Alert;
                charger.ticks_left = charger.alert_ticks;
                tick.events.emit(entity, Event::Alerted);
            }
        }
        if charger.mood == Mood::Attacking && is_at_wall_or_ledge(*body, *transform, *bounds, tiles)
        {
            charger.mood = Mood::Calm;
            charger.ticks_left = charger.rest_ticks;
        }
        body.velocity.x = match charger.mood {
            Mood::Attacking => charger.speed * transform.facing(),
            Mood::Calm | Mood::Alert => Fixed::ZERO,
        };
        animation.play(pose_of(charger.mood), tick.number);
    }
}

/// Droppers see the hero below them, give a warning, fall, and burst on the ground.
pub(super) fn update_droppers(tick: &mut Tick) {
    let targets = Targets::new(tick);
    let tiles = tiles!(tick);
    let mut has_any_landed = false;
    let droppers = tick.world.query_mut::<(Entity, &mut Dropper, EnemyParts)>();
    for (entity, dropper, (body, transform, bounds, animation)) in droppers.one_by_one() {
        match dropper.mood {
            Mood::Calm => {
                let area = bounds.at(transform.position);
                if let Some(to_hero) =
                    offset_if_seen(&targets, area, dropper.sight, DROPPER_SIGHT_Y)
                    && to_hero.y > 0
                    && can_fall(area, to_hero.y - TILE, tiles)
                {
                    dropper.mood = Mood::Alert;
                    tick.events.emit(entity, Event::Alerted);
                }
            }
            Mood::Alert if dropper.alert_ticks == 0 => dropper.mood = Mood::Attacking,
            Mood::Alert => dropper.alert_ticks -= 1,
            Mood::Attacking => {
                let acceleration = dropper.speed.percent(DROPPER_ACCELERATION_PERCENT);
                body.velocity.y = body.velocity.y.approach(dropper.speed, acceleration);
            }
        }
        animation.play(pose_of(dropper.mood), tick.number);
        has_any_landed |= body.on_ground;
    }
    if has_any_landed {
        burst_landed_droppers(tick);
    }
}

#[cold]
fn burst_landed_droppers(tick: &mut Tick) {
    tick.each::<&Dropper>(|tick, entity| {
        if is_on_ground(tick.world, entity) {
            tick.events.emit(entity, Event::Defeated);
            tick.world.despawn(entity);
        }
    });
}

fn pose_of(mood: Mood) -> Pose {
    match mood {
        Mood::Calm => Pose::Idle,
        Mood::Alert => Pose::Alert,
        Mood::Attacking => Pose::Attack,
    }
}

/// Draws a duration from an inclusive range.
fn random_ticks(random: &mut Random, (min, max): (u16, u16)) -> u16 {
    random.range(min.into()..=max.into()) as u16
}

/// The offset from the middle of an enemy's box to the nearest hero within its sight.
#[inline(always)]
fn offset_if_seen(targets: &Targets, area: Rect, sight_x: u8, sight_y: i32) -> Option<Vec2> {
    targets.nearest_offset(area.centre(), Vec2::new(sight_x.into(), sight_y))
}

/// Whether no tile would stop a box from falling so far.
#[inline]
fn can_fall(area: Rect, pixels: i32, tiles: Tiles) -> bool {
    tiles.sweep(area, DOWN, pixels) == pixels
}

#[inline(always)]
fn is_at_wall_or_ledge(
    body: Body,
    transform: Transform,
    bounds: BoundingBox,
    tiles: Tiles,
) -> bool {
    if body.against_wall {
        return true;
    }
    let area = bounds.at(transform.position);
    let ahead_x = if transform.faces_left {
        area.min.x - 1
    } else {
        area.max.x
    };
    let cell_below = |x| Vec2::new(x, area.max.y) / TILE;
    if !body.on_ground || tiles.is_floor(cell_below(ahead_x)) {
        return false;
    }
    // A lift has no tiles to find its edge by, so an enemy that stands on one walks off.
    tiles.is_floor(cell_below(area.min.x)) || tiles.is_floor(cell_below(area.max.x - 1))
}
