//! Enemies sleep while they are far from every hero. Unlike parking, this is a rule.

use reprise_engine::ecs::{Entity, With, World};
use reprise_engine::value::{Rect, Vec2};

use super::{HERO, Scratch, area_of, company_areas, life, parking, read_platforms};
use crate::rules::Tick;
use crate::rules::components::{Parts, Sleeper, Solid, Transform};
use crate::rules::grid::area_around;

/// How far from the hero a sleeper is awake. This is a rule, so it does not follow the window's
/// size, but it is larger.
const WAKING_REACH_PIXELS: Vec2 = Vec2::new(400, 288);
/// How often sleepers are checked. In this time, the hero cannot get from out of reach into sight.
const WAKING_PERIOD_TICKS: u32 = 4;
/// In a batch, how far the heroes can go before the sleepers are listed again.
const LIST_MARGIN_PIXELS: i32 = 320;

type Sleepers<'a> = With<(Entity, &'a Transform), Sleeper>;

/// The sleepers that may wake soon. Outside a batch, they are listed anew each time.
#[derive(Default)]
pub(super) struct NearbySleepers {
    is_kept: bool,
    /// Whatever sleeps in here is in the list.
    area: Rect,
    /// In no order, each with the place where it fell asleep. It may have been woken since.
    list: Vec<(Entity, Vec2)>,
    due: Vec<Entity>,
}

impl NearbySleepers {
    pub fn keep_between_ticks(&mut self, is_kept: bool) {
        self.is_kept = is_kept;
        self.area = Rect::default();
    }

    /// Moves the sleepers that fell asleep in `awake_area` from the list to `due`.
    fn find_due(&mut self, awake_area: Rect, world: &World<Parts>) {
        if !self.is_kept || self.area.union(awake_area) != self.area {
            self.area = awake_area.grown(if self.is_kept { LIST_MARGIN_PIXELS } else { 0 });
            self.list.clear();
            for (sleeper, transform) in world.query::<Sleepers>().and_inactive().one_by_one() {
                if self.area.contains(transform.position) && !world.is_active(sleeper) {
                    self.list.push((sleeper, transform.position));
                }
            }
        }
        self.due.clear();
        self.list.retain(|&(sleeper, place)| {
            let is_due = awake_area.contains(place);
            if is_due {
                self.due.push(sleeper);
            }
            !is_due
        });
    }

    /// Adds an entity that has just fallen asleep, and the sleepers among its descendants.
    fn add(&mut self, entity: Entity, world: &World<Parts>) {
        if let Some((sleeper, transform)) = world.fetch::<Sleepers>(entity)
            && self.area.contains(transform.position)
        {
            self.list.push((sleeper, transform.position));
        }
        for child in world.children(entity) {
            self.add(child, world);
        }
    }
}

/// Deactivates the sleepers that are far from every hero, and activates the others.
#[inline]
pub(super) fn wake_and_sleep(tick: &mut Tick) {
    if tick.number % WAKING_PERIOD_TICKS == 1
        && let Some(area) = awake_area(tick)
    {
        fall_asleep_outside(area, tick);
        wake_inside(area, tick);
    }
}

fn awake_area(tick: &Tick) -> Option<Rect> {
    let hero = tick.world.get::<Transform>(HERO)?;
    let mut area = area_around(hero.position, WAKING_REACH_PIXELS);
    if tick.rules.has_company {
        for (_, other) in company_areas(tick.world) {
            area = area.union(area_around(other.centre(), WAKING_REACH_PIXELS));
        }
    }
    Some(area)
}

fn fall_asleep_outside(area: Rect, tick: &mut Tick) {
    let is_outside = |(_, transform): &(Entity, &Transform)| !area.contains(transform.position);
    let mut last = HERO;
    while let Some((sleeper, _)) = tick
        .world
        .query::<Sleepers>()
        .after(last)
        .find_first(is_outside)
    {
        tick.world.set_active(sleeper, false);
        tick.scratch
            .get::<Scratch>()
            .sleepers
            .add(sleeper, tick.world);
        last = sleeper;
    }
}

fn wake_inside(area: Rect, tick: &mut Tick) {
    let sleepers = &mut tick.scratch.get::<Scratch>().sleepers;
    sleepers.find_due(area, tick.world);
    sleepers.due.sort_unstable_by_key(|sleeper| sleeper.index());
    let mut has_read_platforms = false;
    for index in 0..sleepers.due.len() {
        let sleeper = tick.scratch.get::<Scratch>().sleepers.due[index];
        let transform = tick.world.get::<Transform>(sleeper);
        if !transform.is_some_and(|it| area.contains(it.position)) || tick.world.is_active(sleeper)
        {
            continue;
        }
        tick.world.set_active(sleeper, true);
        if !has_read_platforms || tick.world.has::<Solid>(sleeper) {
            read_platforms(tick);
            has_read_platforms = true;
        }
        if let Some(area) = area_of(tick.world, sleeper) {
            parking::unpark_near(tick, area);
        }
        // Tiles and platforms ignore a sleeping body, so one may have been put on top of it.
        life::remove_if_buried(tick, sleeper);
    }
}
