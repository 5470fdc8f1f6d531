//! What happens when the hero touches things.

use super::{blocks, life, tiles};
use crate::engine::ecs::{Entity, With, Without};
use crate::engine::value::{Fixed, Rect, Vec2};
use crate::game::components::{Body, BoundingBox, Dead, Enemy, Goal, Hazard, Hero, Pickup, Transform};
use crate::game::tiles::cells_under;
use crate::game::{Event, TILE, Tick, feet_of};

/// A graze should not kill, so harm has to reach this far into the hero.
const HURT_MARGIN: i32 = 1;

pub(super) fn touch(tick: &mut Tick) {
    let alive = tick.world.query::<Without<(Entity, &Hero, &Transform, &BoundingBox, &Body), Dead>>().next();
    let Some((hero, &Hero { safe_ticks, .. }, transform, bounds, body)) = alive else { return };
    let mut touching = Touching {
        hero,
        area: bounds.at(transform.position),
        is_falling: body.velocity.y > Fixed::ZERO,
        is_safe: safe_ticks > 0,
        is_hurt: false,
        is_home: false,
    };
    cells_under(touching.area).points().for_each(|cell| touching.tile(tick, cell));
    tick.each::<Without<With<&BoundingBox, Transform>, Hero>>(|tick, other| touching.entity(tick, other));

    let has_fallen_out = touching.area.min.y >= tick.rules.level.size.y * TILE;
    if touching.is_home {
        tick.finish();
    } else if touching.is_hurt || has_fallen_out {
        life::kill(tick, hero);
    }
}

struct Touching {
    hero: Entity,
    area: Rect,
    is_falling: bool,
    is_safe: bool,
    is_hurt: bool,
    is_home: bool,
}

impl Touching {
    fn tile(&mut self, tick: &mut Tick, cell: Vec2) {
        let Some(prefab) = tiles!(tick).get(cell).map(|tile| &tile.prefab) else { return };
        let Some(area) = self.overlap(prefab.get(), feet_of(cell)) else { return };
        self.is_hurt |= prefab.has::<Hazard>() && self.is_harmed_by(area);
        self.is_home |= prefab.has::<Goal>();
        if let Some(&pickup) = prefab.get() {
            tick.globals.set(cell, None);
            self.collect(tick, pickup, area);
        }
    }

    fn entity(&mut self, tick: &mut Tick, other: Entity) {
        let feet = tick.world.get::<Transform>(other).map_or(Vec2::ZERO, |transform| transform.position);
        let Some(area) = self.overlap(tick.world.get(other), feet) else { return };
        let is_enemy = tick.world.has::<Enemy>(other);
        if is_enemy && self.is_falling {
            return self.stomp(tick, other);
        }
        self.is_hurt |= (is_enemy || tick.world.has::<Hazard>(other)) && !self.is_safe && self.is_harmed_by(area);
        if tick.world.has::<Goal>(other) {
            // The post is taller than its cell, but cannot be touched through a ceiling.
            let below_hero = Rect { min: Vec2::new(area.min.x, (self.area.max.y - 1).min(area.max.y - 1)), ..area };
            self.is_home |= tiles!(tick).solid_in(below_hero).is_none();
        }
        if let Some(&pickup) = tick.world.get(other) {
            tick.world.despawn(other);
            self.collect(tick, pickup, area);
        }
    }

    fn overlap(&self, bounds: Option<&BoundingBox>, feet: Vec2) -> Option<Rect> {
        Some(bounds?.at(feet)).filter(|area| area.overlaps(self.area))
    }

    fn is_harmed_by(&self, area: Rect) -> bool {
        self.area.grown(-HURT_MARGIN).overlaps(area)
    }

    fn collect(&self, tick: &mut Tick, pickup: Pickup, area: Rect) {
        blocks::earn(tick, self.hero, pickup);
        tick.events.emit(self.hero, Event::Collected { at: area.centre(), coins: pickup.coins });
    }

    fn stomp(&self, tick: &mut Tick, enemy: Entity) {
        if let Some((hero, body)) = tick.world.fetch::<(&mut Hero, &mut Body)>(self.hero) {
            (body.velocity.y, hero.coyote_ticks) = (-tick.rules.level.tuning.bounce_speed, 0);
        }
        tick.events.emit(enemy, Event::Stomped);
        tick.world.despawn(enemy);
    }
}
