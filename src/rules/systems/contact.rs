//! What happens when the hero touches things.

use reprise_engine::ecs::{Entity, Without, World};
use reprise_engine::sim::Split;
use reprise_engine::value::{Fixed, Rect, Vec2};

use super::{HERO, area_of, combat, hero, life, strike_pose, tiles};
use crate::rules::components::*;
use crate::rules::grid::{TILE, cells_under, feet_of};
use crate::rules::{Event, Prefab, Tick};

/// A graze should not hurt, so harm has to reach this far into the hero.
const HURT_MARGIN: i32 = 1;

pub(super) fn touch(tick: &mut Tick) {
    let living = tick
        .world
        .fetch::<Without<(&Body, &Transform, &BoundingBox), Dead>>(HERO);
    let Some((&Body { velocity, .. }, transform, bounds)) = living else {
        return;
    };
    let area = bounds.at(transform.position);
    let coin_area = area.grown(tick.rules.upgrades.coin_reach());
    let mut touching = Touching {
        area,
        coin_area,
        speed_down: velocity.y,
        hurt_from: None,
        is_killed: false,
        is_home: false,
    };
    for cell in cells_under(coin_area).points() {
        if let Some(tile) = tick.globals.tile(&tick.rules.level, cell) {
            touching.tile(tick, &tile.prefab, cell);
        }
    }
    let mut last = HERO;
    while let Some(other) = next_within(tick.world, coin_area, last) {
        touching.entity(tick, other);
        last = other;
    }

    let has_fallen_out = area.min.y >= tick.rules.level.size.y * TILE;
    if touching.is_home {
        tick.finish();
    } else if touching.is_killed || has_fallen_out {
        life::destroy(tick, HERO);
    } else if let Some(from_x) = touching.hurt_from {
        combat::hurt_hero(tick, from_x);
    }
}

/// It is a function of its own so that its loop, over all that is awake, keeps its values in registers.
#[inline(never)]
fn next_within(world: &World<Parts>, area: Rect, last: Entity) -> Option<Entity> {
    let later = world
        .query::<(Entity, &Transform, &BoundingBox)>()
        .after(last);
    later
        .first(|(_, at, bounds)| bounds.overlaps(at.position, area))
        .map(|it| it.0)
}

pub(super) fn earn(tick: &mut Tick, pickup: Pickup) {
    if let Some((score, health)) = tick
        .world
        .fetch_mut::<(&mut Score, Option<&mut Health>)>(HERO)
    {
        score.coins = score.coins.saturating_add(pickup.coins.into());
        score.keys = score.keys.saturating_add(pickup.keys.into());
        score.secrets = score.secrets.saturating_add(pickup.secrets.into());
        health
            .into_iter()
            .for_each(|health| health.lost = health.lost.saturating_sub(pickup.health));
    }
}

struct Touching {
    area: Rect,
    coin_area: Rect,
    speed_down: Fixed,
    hurt_from: Option<i32>,
    is_killed: bool,
    is_home: bool,
}

impl Touching {
    fn tile(&mut self, tick: &mut Tick, prefab: &Prefab, cell: Vec2) {
        let Some(area) = prefab
            .get::<BoundingBox>()
            .map(|bounds| bounds.at(feet_of(cell)))
        else {
            return;
        };
        if prefab
            .get()
            .is_some_and(|&pickup| self.collect(tick, pickup, area))
        {
            tick.globals.set(cell, None);
        }
        if area.overlaps(self.area) {
            self.is_home |= prefab.has::<Goal>();
            self.suffer(area, prefab.has::<Harmful>(), prefab.has::<Hazard>());
            prefab
                .get()
                .into_iter()
                .for_each(|&spring| self.spring(tick, spring, feet_of(cell)));
        }
    }

    fn entity(&mut self, tick: &mut Tick, other: Entity) {
        let Some(area) = area_of(tick.world, other) else {
            return;
        };
        if tick
            .world
            .get(other)
            .copied()
            .is_some_and(|pickup| self.collect(tick, pickup, area))
        {
            tick.world.despawn(other);
        }
        if !area.overlaps(self.area) {
            return;
        }
        let world = &*tick.world;
        let (is_enemy, is_dazed) = (world.has::<Enemy>(other), world.has::<Dazed>(other));
        let is_harmful = world.has::<Harmful>(other) && !is_dazed;
        if is_enemy && !is_harmful && self.speed_down > Fixed::ZERO {
            return self.stomp(tick, other);
        }
        // One that outlives a stomp must not hurt the hero as it bounces clear.
        let is_flinching = world
            .get::<Health>(other)
            .is_some_and(|health| health.safe_ticks > 0);
        self.suffer(
            area,
            is_harmful || (is_enemy && !is_dazed && !is_flinching),
            world.has::<Hazard>(other),
        );

        // A post is taller than its cell, but cannot be touched through a ceiling.
        let below_hero = Rect {
            min: Vec2::new(area.min.x, self.area.max.y.min(area.max.y) - 1),
            ..area
        };
        let is_in_reach = || tiles!(tick).solid_in(below_hero).is_none();
        self.is_home |= world.has::<Goal>(other) && is_in_reach();
        if world.has::<Checkpoint>(other) && is_in_reach() {
            self.check_in(tick, other);
        }
        if let Some((&spring, transform)) = tick.world.fetch::<(&Spring, &Transform)>(other) {
            let at = transform.position;
            self.spring(tick, spring, at);
        }
    }

    fn suffer(&mut self, area: Rect, harms: bool, kills: bool) {
        if self.area.grown(-HURT_MARGIN).overlaps(area) {
            self.hurt_from = self.hurt_from.or(harms.then(|| area.centre().x));
            self.is_killed |= kills;
        }
    }

    fn collect(&self, tick: &mut Tick, pickup: Pickup, area: Rect) -> bool {
        let is_in_reach = area.overlaps(if pickup.coins > 0 {
            self.coin_area
        } else {
            self.area
        });
        if is_in_reach {
            earn(tick, pickup);
            tick.events.emit(
                HERO,
                Event::Collected {
                    at: area.centre(),
                    pickup,
                },
            );
        }
        is_in_reach
    }

    fn spring(&mut self, tick: &mut Tick, spring: Spring, at: Vec2) {
        let parts = tick.world.fetch_mut::<(&mut Hero, &mut Body)>(HERO);
        if let Some((hero, body)) =
            parts.filter(|(_, body)| body.velocity.y > -spring.speed.percent(75))
        {
            hero::bounce(hero, body, spring.speed, tick.rules.level.tuning.run_speed);
            hero.is_launched = true;
            tick.events.emit(HERO, Event::Sprang { at });
        }
    }

    fn stomp(&self, tick: &mut Tick, enemy: Entity) {
        let tuning = &tick.rules.level.tuning;
        if let Some((hero, body)) = tick.world.fetch_mut::<(&mut Hero, &mut Body)>(HERO) {
            hero::bounce(
                hero,
                body,
                tuning.bounce_speed,
                tuning.dash_jump_speed.max(tuning.run_speed),
            );
        }
        tick.events.emit(enemy, Event::Stomped);
        combat::hurt_enemy(tick, enemy, tuning.stomp_damage);
    }

    fn check_in(&self, tick: &mut Tick, post: Entity) {
        let Some((checkpoint, &Transform { position, .. })) =
            tick.world.fetch_mut::<(&mut Checkpoint, &Transform)>(post)
        else {
            return;
        };
        if !std::mem::replace(&mut checkpoint.is_reached, true) {
            earn(
                tick,
                Pickup {
                    health: u8::MAX,
                    ..Pickup::default()
                },
            );
            strike_pose(tick, post, Pose::On);
            tick.events.emit(post, Event::Reached);
            tick.events.emit(post, Split { at: position });
        }
        if let Some(hero) = tick.world.get_mut::<Hero>(HERO) {
            hero.respawn_at = position;
        }
    }
}
