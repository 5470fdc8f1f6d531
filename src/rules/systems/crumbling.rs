//! Tiles that give way under the hero, and come back.

use reprise_engine::ecs::{Entity, World};
use reprise_engine::value::Vec2;

use super::{Company, HERO, has_body_in, is_on_ground, living_area, tiles};
use crate::rules::components::{Crumbles, Crumbling, Parts, Transform};
use crate::rules::finder::Finder;
use crate::rules::grid::{DOWN, area_of_cell, cells_beside, feet_of};
use crate::rules::{Event, Tick};

/// Runs the timers, and starts one for each crumbling tile that a hero stands on.
pub(super) fn crumble(tick: &mut Tick) {
    let mut bodies = Finder::default();
    tick.each::<&Crumbling>(|tick, timer| update_timer(tick, timer, &mut bodies));
    crack_under(tick, HERO);
    if tick.rules.has_company {
        tick.each::<Company>(crack_under);
    }
}

#[inline(always)]
fn crack_under(tick: &mut Tick, hero: Entity) {
    if let Some(area) = living_area(tick.world, hero)
        && is_on_ground(tick.world, hero)
    {
        for cell in cells_beside(area, DOWN) {
            try_start_timer(tick, cell);
        }
    }
}

/// Whether a cell's tile is about to crumble, or has crumbled and is due to come back.
pub(super) fn has_timer(world: &World<Parts>, cell: Vec2, timers: &mut Finder) -> bool {
    let areas = world
        .query::<(Entity, &Crumbling)>()
        .one_by_one()
        .map(|(entity, timer)| (entity, area_of_cell(timer.cell)));
    timers.first_in(area_of_cell(cell), world, areas).is_some()
}

fn try_start_timer(tick: &mut Tick, cell: Vec2) {
    if let Some(tile) = tiles!(tick).get(cell)
        && let Some(crumbles) = tile.prefab.get::<Crumbles>()
        && !has_timer(tick.world, cell, &mut Finder::default())
    {
        let timer = Crumbling {
            cell,
            tile: tile.name,
            is_gone: false,
            ticks_left: crumbles.hold_ticks,
        };
        let transform = Transform::at(feet_of(cell));
        if let Some(entity) = tick.world.spawn((tile.name, timer, transform)) {
            tick.events.emit(entity, Event::Cracked);
        }
    }
}

/// Counts down, and at zero removes the tile or brings it back.
fn update_timer(tick: &mut Tick, entity: Entity, bodies: &mut Finder) {
    let Some(timer) = tick.world.get_mut::<Crumbling>(entity) else {
        return;
    };
    timer.ticks_left = timer.ticks_left.saturating_sub(1);
    if timer.ticks_left > 0 {
        return;
    }
    let Crumbling { cell, tile, .. } = *timer;
    let current = tiles!(tick).get(cell);

    if !timer.is_gone
        && let Some(current) = current
        && current.name == tile
        && let Some(crumbles) = current.prefab.get::<Crumbles>()
    {
        timer.is_gone = true;
        timer.ticks_left = crumbles.gone_ticks;
        tick.globals.set(cell, None);
        tick.events.emit(entity, Event::Crumbled);
    } else if timer.is_gone && current.is_none() {
        // The tile waits to come back until no body is in its cell.
        if !has_body_in(tick.world, cell, bodies) {
            tick.globals.put_back(&tick.rules.level, cell, tile);
            tick.world.despawn(entity);
        }
    } else {
        // The pointer has taken the tile away, or put another there.
        tick.world.despawn(entity);
    }
}
