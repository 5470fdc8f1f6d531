//! One system for each way that an enemy behaves. Each shows a pose before it strikes.

use reprise_engine::ecs::{Entity, With};
use reprise_engine::value::{Fixed, Rect, Vec2};

use super::{living_hero, spawning, tiles};
use crate::rules::components::*;
use crate::rules::grid::{DOWN, TILE};
use crate::rules::{Event, Tick, Tiles};

/// How long before a leap or a shot an enemy shows that it is coming.
const WARNING_TICKS: u16 = 20;
/// How long a turret's pose lasts after its shot.
const RECOIL_TICKS: u16 = 10;

/// What each behaviour moves.
type EnemyParts<'a> = (
    &'a mut Body,
    &'a mut Transform,
    &'a BoundingBox,
    &'a mut Animation,
);

pub(super) fn pace(tick: &mut Tick) {
    let tiles = tiles!(tick);
    for (walker, (body, transform, bounds, animation)) in
        tick.world.query_mut::<(&mut Walker, EnemyParts)>().few()
    {
        if walker.ticks_left == 0 {
            walker.walking = !walker.walking;
            let (least, most) = if walker.walking {
                walker.walk_ticks
            } else {
                walker.rest_ticks
            };
            walker.ticks_left = tick.random.range(least.into()..=most.into()) as u16;
        }
        walker.ticks_left = walker.ticks_left.saturating_sub(1);
        transform.faces_left ^= walker.walking && is_at_an_end(*body, *transform, *bounds, tiles);
        body.velocity.x = walker.speed * transform.facing() * i32::from(walker.walking);
        animation.play(
            if walker.walking {
                Pose::Walk
            } else {
                Pose::Idle
            },
            tick.number,
        );
    }
}

pub(super) fn hop(tick: &mut Tick) {
    let hero = hero_centre(tick);
    for (entity, hopper, (body, transform, bounds, animation)) in tick
        .world
        .query_mut::<(Entity, &mut Hopper, EnemyParts)>()
        .few()
    {
        if !body.on_ground {
            continue;
        }
        body.velocity.x = Fixed::ZERO;
        let seen = way_to(
            hero,
            bounds.at(transform.position),
            Vec2::new(hopper.sight.into(), 4 * TILE),
        );
        seen.into_iter().for_each(|way| transform.face(way.x));
        let pose = match hopper.ticks_left {
            0 => {
                hopper.ticks_left = WARNING_TICKS + 1;
                Pose::Idle
            }
            1 => {
                let (least, most) = hopper.rest_ticks;
                let rest_ticks = tick.random.range(least.into()..=most.into()) as u16;
                hopper.ticks_left = rest_ticks.saturating_add(WARNING_TICKS + 1);
                body.velocity = Vec2::new(hopper.speed * transform.facing(), -hopper.jump_speed);
                tick.events.emit(entity, Event::Hopped);
                Pose::Jump
            }
            ticks => {
                hopper.ticks_left -= u16::from(seen.is_some() || ticks != WARNING_TICKS + 1);
                if ticks <= WARNING_TICKS {
                    Pose::Alert
                } else {
                    Pose::Idle
                }
            }
        };
        animation.play(pose, tick.number);
    }
}

pub(super) fn aim(tick: &mut Tick) {
    let hero = hero_centre(tick);
    tick.each::<&Turret>(|tick, entity| {
        let parts = tick
            .world
            .fetch_mut::<(&mut Turret, &mut Transform, &BoundingBox, &mut Animation)>(entity);
        let Some((turret, transform, bounds, animation)) = parts else {
            return;
        };
        let area = bounds.at(transform.position);
        if turret.ticks == 0 {
            let Some(way) = way_to(hero, area, Vec2::new(turret.sight.into(), 5 * TILE)) else {
                return;
            };
            transform.face(way.x);
        }
        turret.ticks = turret.ticks.saturating_add(1)
            % turret.period_ticks.max(WARNING_TICKS + RECOIL_TICKS + 1);
        let is_firing = (1..=WARNING_TICKS + RECOIL_TICKS).contains(&turret.ticks);
        animation.play(
            if is_firing { Pose::Attack } else { Pose::Idle },
            tick.number,
        );
        if turret.ticks == WARNING_TICKS {
            let (shot, velocity) = (
                turret.shot,
                Vec2::new(turret.speed * transform.facing(), Fixed::ZERO),
            );
            spawning::launch(tick, shot, area.centre() - Vec2::new(0, 3), velocity);
            tick.events.emit(entity, Event::Spat);
        }
    });
}

pub(super) fn charge(tick: &mut Tick) {
    let (hero, tiles) = (hero_centre(tick), tiles!(tick));
    for (entity, charger, (body, transform, bounds, animation)) in tick
        .world
        .query_mut::<(Entity, &mut Charger, EnemyParts)>()
        .few()
    {
        charger.ticks_left = charger.ticks_left.saturating_sub(1);
        let seen = way_to(
            hero,
            bounds.at(transform.position),
            Vec2::new(charger.sight.into(), TILE),
        );
        match (charger.mood, charger.ticks_left, seen) {
            (Mood::Calm, 0, Some(way)) => {
                transform.face(way.x);
                (charger.mood, charger.ticks_left) = (Mood::Alert, charger.alert_ticks);
                tick.events.emit(entity, Event::Alerted);
            }
            (Mood::Alert, 0, _) => charger.mood = Mood::Attacking,
            _ => {}
        }
        if charger.mood == Mood::Attacking && is_at_an_end(*body, *transform, *bounds, tiles) {
            (charger.mood, charger.ticks_left) = (Mood::Calm, charger.rest_ticks);
        }
        body.velocity.x =
            charger.speed * transform.facing() * i32::from(charger.mood == Mood::Attacking);
        animation.play(pose_of(charger.mood), tick.number);
    }
}

pub(super) fn drop(tick: &mut Tick) {
    // No further than the screen shows, so that it is never heard before it is seen.
    const DEPTH: i32 = 8 * TILE;
    let (hero, tiles) = (hero_centre(tick), tiles!(tick));
    tick.world
        .query_mut::<(Entity, &mut Dropper, EnemyParts)>()
        .few()
        .for_each(|(entity, dropper, (body, transform, bounds, animation))| {
            let area = bounds.at(transform.position);
            let is_in_view =
                |way: Vec2| way.y > 0 && tiles.sweep(area, DOWN, way.y - TILE) == way.y - TILE;
            match dropper.mood {
                Mood::Calm
                    if way_to(hero, area, Vec2::new(dropper.sight.into(), DEPTH))
                        .is_some_and(is_in_view) =>
                {
                    dropper.mood = Mood::Alert;
                    tick.events.emit(entity, Event::Alerted);
                }
                Mood::Alert if dropper.alert_ticks == 0 => dropper.mood = Mood::Attacking,
                Mood::Alert => dropper.alert_ticks -= 1,
                Mood::Attacking => {
                    body.velocity.y = body
                        .velocity
                        .y
                        .approach(dropper.speed, dropper.speed.percent(10))
                }
                Mood::Calm => {}
            }
            animation.play(pose_of(dropper.mood), tick.number);
        });
    if !tick
        .world
        .query::<With<&Body, Dropper>>()
        .few()
        .any(|body| body.on_ground)
    {
        return;
    }
    tick.each::<&Dropper>(|tick, entity| {
        if tick
            .world
            .get::<Body>(entity)
            .is_some_and(|body| body.on_ground)
        {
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

#[inline]
pub(super) fn hero_centre(tick: &Tick) -> Option<Vec2> {
    living_hero(tick.world).map(Rect::centre)
}

/// From the middle of a box to the hero, if that is within sight.
fn way_to(hero: Option<Vec2>, area: Rect, sight: Vec2) -> Option<Vec2> {
    Some(hero? - area.centre()).filter(|way| way.x.abs() <= sight.x && way.y.abs() <= sight.y)
}

/// At a wall or a ledge.
fn is_at_an_end(body: Body, transform: Transform, bounds: BoundingBox, tiles: Tiles) -> bool {
    let area = bounds.at(transform.position);
    let toe = if transform.faces_left {
        area.min.x - 1
    } else {
        area.max.x
    };
    let has_floor = |x| tiles.is_floor(Vec2::new(x, area.max.y) / TILE);
    // A lift has no tiles to tell its edge by, so from one of those it walks off.
    body.against_wall
        || (body.on_ground
            && !has_floor(toe)
            && (has_floor(area.min.x) || has_floor(area.max.x - 1)))
}
