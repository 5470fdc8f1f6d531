//! What a bump, a shot or a key does to a solid tile.

use reprise_engine::ecs::Entity;
use reprise_engine::value::Vec2;

use super::{HERO, contact, living_hero, tiles};
use crate::rules::components::{Breakable, Door, Prize, Score, Tough};
use crate::rules::grid::{DOWN, UP, cells_under, leading_edge, sideways};
use crate::rules::{Event, Tick};

const WAYS: [Vec2; 4] = [UP, DOWN, sideways(-1), sideways(1)];
/// How far from the first cell a door opens, or a tough wall breaks.
const MAX_RUN: i32 = 16;

pub(super) fn bump(tick: &mut Tick) {
    let bump = tick.events.read().find_map(|(_, event)| match event {
        Event::Bumped { cell } => Some(cell),
        _ => None,
    });
    let Some(cell) = bump else { return };
    let Some(&prize) = tiles!(tick)
        .get(cell)
        .and_then(|tile| tile.prefab.get::<Prize>())
    else {
        return try_break(tick, HERO, cell, false);
    };
    let won = if tick.random.chance(prize.rare_percent) {
        prize.rare
    } else {
        prize.usual
    };
    if let Some(&pickup) = tick.rules.level.prefab(won).and_then(|prefab| prefab.get()) {
        contact::earn(tick, pickup);
    }
    tick.globals.set(cell, Some(prize.leaves));
    tick.events.emit(HERO, Event::Won { cell, prize: won });
}

pub(super) fn try_break(tick: &mut Tick, breaker: Entity, cell: Vec2, is_charged: bool) {
    let Some(prefab) = tiles!(tick).get(cell).map(|tile| &tile.prefab) else {
        return;
    };
    if prefab.has::<Breakable>() {
        clear(tick, cell, &[], |tick, cell| {
            tick.events.emit(breaker, Event::Broke { cell })
        });
    } else if prefab.has::<Tough>() && is_charged {
        clear(tick, cell, &[UP, DOWN], |tick, cell| {
            tick.events.emit(breaker, Event::Broke { cell })
        });
    }
}

pub(super) fn unlock(tick: &mut Tick) {
    let Some(area) = living_hero(tick.world) else {
        return;
    };
    let Some(score) = tick
        .world
        .get_mut::<Score>(HERO)
        .filter(|score| score.keys > 0)
    else {
        return;
    };
    let mut touched = WAYS
        .into_iter()
        .flat_map(|way| cells_under(leading_edge(area.moved(way), way)).points());
    if let Some(door) = touched.find(|&cell| {
        tiles!(tick)
            .get(cell)
            .is_some_and(|tile| tile.prefab.has::<Door>())
    }) {
        score.keys -= 1;
        clear(tick, door, &WAYS, |tick, cell| {
            tick.events.emit(HERO, Event::Unlocked { cell })
        });
    }
}

/// Empties a cell, and the unbroken lines of the same tile that lead from it.
fn clear(tick: &mut Tick, first: Vec2, ways: &[Vec2], tell: impl Fn(&mut Tick, Vec2)) {
    let name_at = |tick: &Tick, cell| tiles!(tick).get(cell).map(|tile| tile.name);
    let name = name_at(tick, first);
    tick.globals.set(first, None);
    tell(tick, first);
    for &way in ways {
        for cell in (1..=MAX_RUN).map(|steps| first + way * steps) {
            if name_at(tick, cell) != name {
                break;
            }
            tick.globals.set(cell, None);
            tell(tick, cell);
        }
    }
}
