//! What happens when the hero touches tiles and entities.

use reprise_engine::ecs::{Entity, Without, World};
use reprise_engine::sim::Split;
use reprise_engine::value::{Fixed, Rect, Vec2};

use super::{HERO, area_of, combat, echoes, hero, input_of, life, set_pose, tiles};
use crate::rules::components::*;
use crate::rules::grid::{TILE, cells_under, feet_of};
use crate::rules::players::players;
use crate::rules::{Action, Event, Prefab, Tick};

/// A graze should not hurt, so harm has to reach this far into the hero.
const HURT_MARGIN_PIXELS: i32 = 1;
/// A spring leaves alone a hero that is already rising at this share of the spring's speed.
const SPRING_RETRIGGER_PERCENT: u8 = 75;

/// Handles all that a hero touches. Finishing outranks dying, which outranks being hurt.
#[inline(always)]
pub(super) fn touch(tick: &mut Tick, hero: Entity) {
    type Living<'a> = Without<(&'a Body, &'a Transform, &'a BoundingBox), Dead>;

    let Some((body, transform, bounds)) = tick.world.fetch::<Living>(hero) else {
        return;
    };
    let hero_area = bounds.at(transform.position);
    let coin_area = hero_area.grown(tick.rules.upgrades.coin_reach_pixels());
    let mut contacts = Contacts {
        hero,
        is_echo: hero != HERO && tick.world.has::<Echo>(hero),
        hero_area,
        coin_area,
        is_falling: body.velocity.y > Fixed::ZERO,
        hurt_from_x: None,
        is_killed: false,
        is_at_goal: false,
    };
    for cell in cells_under(coin_area).points() {
        if let Some(tile) = tick.globals.tile(&tick.rules.level, cell) {
            contacts.touch_tile(tick, &tile.prefab, cell);
        }
    }
    let mut last = HERO;
    while let Some(other) = next_overlapping(tick.world, coin_area, last) {
        contacts.touch_entity(tick, other);
        last = other;
    }

    let has_fallen_out = hero_area.min.y >= tick.rules.level.size.y * TILE;
    // Down gives in to spikes, so that a pit of them is no trap for an invincible hero.
    let is_spared =
        tick.rules.upgrades.is_invincible && !input_of(tick, hero).held.has(Action::Down);
    if contacts.is_at_goal && !contacts.is_echo {
        tick.finish();
    } else if contacts.is_killed && !is_spared || has_fallen_out {
        life::kill(tick, hero);
    } else if let Some(from_x) = contacts.hurt_from_x {
        combat::hurt_hero(tick, hero, from_x);
    }
}

/// The first entity after `last` whose box overlaps an area.
// Never inlined, so that this loop over every active entity keeps its values in registers.
#[inline(never)]
fn next_overlapping(world: &World<Parts>, area: Rect, last: Entity) -> Option<Entity> {
    let entities = world.query::<(Entity, &Transform, &BoundingBox)>();
    let (entity, ..) = entities
        .after(last)
        .find_first(|(_, transform, bounds)| bounds.overlaps(transform.position, area))?;
    Some(entity)
}

/// The hero's contacts in one tick. The outcomes that exclude each other are applied at the end.
struct Contacts {
    hero: Entity,
    is_echo: bool,
    hero_area: Rect,
    /// The hero's box, grown by the reach of its magnet.
    coin_area: Rect,
    /// Whether the hero was moving down before any bounce in this tick.
    is_falling: bool,
    /// The centre of the first harmful thing that was touched.
    hurt_from_x: Option<i32>,
    is_killed: bool,
    is_at_goal: bool,
}

impl Contacts {
    fn touch_tile(&mut self, tick: &mut Tick, prefab: &Prefab, cell: Vec2) {
        let Some(bounds) = prefab.get::<BoundingBox>() else {
            return;
        };
        let area = bounds.at(feet_of(cell));
        if let Some(&pickup) = prefab.get::<Pickup>()
            && self.try_collect(tick, pickup, area)
        {
            tick.globals.set(cell, None);
        }
        if !area.overlaps(self.hero_area) {
            return;
        }
        self.is_at_goal |= prefab.has::<Goal>();
        self.record_harm(area, prefab.has::<Harmful>(), prefab.has::<Hazard>());
        if let Some(&spring) = prefab.get::<Spring>() {
            launch_from_spring(tick, self.hero, spring, feet_of(cell));
        }
    }

    fn touch_entity(&mut self, tick: &mut Tick, other: Entity) {
        let Some(area) = area_of(tick.world, other) else {
            return;
        };
        if let Some(&pickup) = tick.world.get::<Pickup>(other)
            && self.try_collect(tick, pickup, area)
        {
            tick.world.despawn(other);
        }
        if !area.overlaps(self.hero_area) || tick.world.has::<Hero>(other) {
            return;
        }

        let is_enemy = tick.world.has::<Enemy>(other);
        let is_dazed = tick.world.has::<Dazed>(other);
        let is_harmful = tick.world.has::<Harmful>(other) && !is_dazed;
        if is_enemy && !is_harmful && self.is_falling {
            stomp(tick, self.hero, other);
            return;
        }
        // An enemy that survives a stomp must not hurt the hero as the hero bounces clear.
        let health = tick.world.get::<Health>(other);
        let is_flinching = health.is_some_and(|health| health.safe_ticks > 0);
        let hurts = is_harmful || (is_enemy && !is_dazed && !is_flinching);
        self.record_harm(area, hurts, tick.world.has::<Hazard>(other));

        if tick.world.has::<Goal>(other) && self.can_reach_post(tick, area) {
            self.is_at_goal = true;
        }
        if tick.world.has::<Checkpoint>(other) && !self.is_echo && self.can_reach_post(tick, area) {
            activate_checkpoint(tick, other);
        }
        if let Some((&spring, &transform)) = tick.world.fetch::<(&Spring, &Transform)>(other) {
            launch_from_spring(tick, self.hero, spring, transform.position);
        }
    }

    /// Whether no solid tile lies between the hero and the foot of a goal or checkpoint. Their
    /// posts are taller than a cell, but must not be touched through a ceiling.
    fn can_reach_post(&self, tick: &Tick, post: Rect) -> bool {
        let mut below_hero = post;
        below_hero.min.y = self.hero_area.max.y.min(post.max.y) - 1;
        tiles!(tick).solid_in(below_hero).is_none()
    }

    /// Notes that something in `area` hurts or kills the hero, unless it is only a graze.
    fn record_harm(&mut self, area: Rect, hurts: bool, kills: bool) {
        if !self.hero_area.grown(-HURT_MARGIN_PIXELS).overlaps(area) {
            return;
        }
        if hurts && self.hurt_from_x.is_none() {
            self.hurt_from_x = Some(area.centre().x);
        }
        self.is_killed |= kills;
    }

    /// Collects a pickup that is in reach, and returns whether it did. An echo takes only keys.
    fn try_collect(&self, tick: &mut Tick, pickup: Pickup, area: Rect) -> bool {
        let reach = if pickup.coins > 0 {
            self.coin_area
        } else {
            self.hero_area
        };
        if !area.overlaps(reach) || (self.is_echo && pickup.keys == 0) {
            return false;
        }
        award(tick, self.hero, pickup);
        let at = area.centre();
        tick.events.emit(self.hero, Event::Collected { at, pickup });
        true
    }
}

/// Adds a pickup's contents to the shared score, and to one hero's health.
pub(super) fn award(tick: &mut Tick, hero: Entity, pickup: Pickup) {
    if let Some(score) = tick.world.get_mut::<Score>(HERO) {
        score.coins = score.coins.saturating_add(pickup.coins.into());
        score.keys = score.keys.saturating_add(pickup.keys.into());
        score.secrets = score.secrets.saturating_add(pickup.secrets.into());
    }
    if let Some(health) = tick.world.fetch_mut::<Without<&mut Health, Dead>>(hero) {
        health.lost = health.lost.saturating_sub(pickup.health);
    }
}

fn launch_from_spring(tick: &mut Tick, entity: Entity, spring: Spring, at: Vec2) {
    if let Some((hero, body)) = tick.world.fetch_mut::<(&mut Hero, &mut Body)>(entity)
        && body.velocity.y > -spring.speed.percent(SPRING_RETRIGGER_PERCENT)
    {
        hero::bounce(hero, body, spring.speed, tick.rules.level.tuning.run_speed);
        hero.is_launched = true;
        tick.events.emit(entity, Event::Sprang { at });
    }
}

/// Bounces the hero off an enemy, and damages the enemy.
fn stomp(tick: &mut Tick, entity: Entity, enemy: Entity) {
    let tuning = &tick.rules.level.tuning;
    let up_speed = tuning.bounce_speed;
    let max_side_speed = tuning.dash_jump_speed.max(tuning.run_speed);
    if let Some((hero, body)) = tick.world.fetch_mut::<(&mut Hero, &mut Body)>(entity) {
        hero::bounce(hero, body, up_speed, max_side_speed);
    }
    tick.events.emit(enemy, Event::Stomped);
    combat::hurt_enemy(tick, enemy, tuning.stomp_damage);
}

/// Makes a checkpoint the place to respawn. The first touch also heals the hero, and is a split,
/// so nothing can wind back to before it.
fn activate_checkpoint(tick: &mut Tick, post: Entity) {
    let parts = tick.world.fetch_mut::<(&mut Checkpoint, &Transform)>(post);
    let Some((checkpoint, &Transform { position, .. })) = parts else {
        return;
    };
    if !checkpoint.is_reached {
        checkpoint.is_reached = true;
        let full_heal = Pickup {
            health: u8::MAX,
            ..Pickup::default()
        };
        for hero in players(tick.world) {
            award(tick, hero, full_heal);
        }
        set_pose(tick, post, Pose::On);
        tick.events.emit(post, Event::Reached);
        tick.events.emit(post, Split { at: position });
        echoes::end_session(tick);
    }
    if let Some(hero) = tick.world.get_mut::<Hero>(HERO) {
        hero.respawn_at = position;
    }
}
