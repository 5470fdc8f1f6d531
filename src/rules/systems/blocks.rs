//! What a bump, a shot or a key does to a solid tile.

use reprise_engine::ecs::Entity;
use reprise_engine::value::{Rect, Vec2};

use super::{HERO, contact, living_area, tiles};
use crate::rules::components::{Breakable, Door, Echo, Pickup, Prize, Score, Tough};
use crate::rules::grid::{DIRECTIONS, DOWN, UP, cells_beside};
use crate::rules::{Event, Tick, Tiles};

/// How far from the first cell a door opens, or a tough wall breaks.
const MAX_SPREAD_CELLS: i32 = 16;

/// Opens the prize block, or breaks the brick, that a hero's head hit in this tick.
#[inline(always)]
pub(super) fn bump(tick: &mut Tick, hero: Entity) {
    if !tick.events.is_empty() {
        bump_if_hit(tick, hero);
    }
}

#[inline(never)]
fn bump_if_hit(tick: &mut Tick, hero: Entity) {
    let bumped_cell = tick.events.read().find_map(|(entity, event)| match event {
        Event::Bumped { cell } if entity == Some(hero) => Some(cell),
        _ => None,
    });
    let Some(cell) = bumped_cell else {
        return;
    };
    match tiles!(tick)
        .get(cell)
        .and_then(|tile| tile.prefab.get::<Prize>())
    {
        Some(&prize) if !tick.world.has::<Echo>(hero) => open_prize_block(tick, hero, cell, prize),
        // An echo takes no coins.
        Some(_) => {}
        None => try_break(tick, hero, cell, false),
    }
}

fn open_prize_block(tick: &mut Tick, hero: Entity, cell: Vec2, prize: Prize) {
    let won = if tick.random.chance(prize.rare_percent) {
        prize.rare
    } else {
        prize.usual
    };
    if let Some(prefab) = tick.rules.level.prefab(won)
        && let Some(&pickup) = prefab.get::<Pickup>()
    {
        contact::award(tick, hero, pickup);
    }
    tick.globals.set(cell, Some(prize.leaves));
    tick.events.emit(hero, Event::Won { cell, prize: won });
}

/// Breaks the tile in a cell if it is breakable, or if it is tough and the hit is a charged shot.
pub(super) fn try_break(tick: &mut Tick, breaker: Entity, cell: Vec2, is_charged: bool) {
    let Some(tile) = tiles!(tick).get(cell) else {
        return;
    };
    let spread: &[Vec2] = if tile.prefab.has::<Breakable>() {
        &[]
    } else if tile.prefab.has::<Tough>() && is_charged {
        &[UP, DOWN]
    } else {
        return;
    };
    clear_tiles(tick, cell, spread, breaker, |cell| Event::Broke { cell });
}

/// Spends a key on a door that a hero is touching. All the heroes share their keys.
#[inline(always)]
pub(super) fn unlock(tick: &mut Tick, hero: Entity) {
    if let Some(area) = living_area(tick.world, hero)
        && let Some(score) = tick.world.get_mut::<Score>(HERO)
        && score.keys > 0
        && let Some(door) = door_beside(tiles!(tick), area)
    {
        score.keys -= 1;
        let unlocked = |cell| Event::Unlocked { cell };
        clear_tiles(tick, door, &DIRECTIONS, hero, unlocked);
    }
}

/// The first cell with a door that touches a side of a box.
fn door_beside(tiles: Tiles, area: Rect) -> Option<Vec2> {
    for direction in DIRECTIONS {
        for cell in cells_beside(area, direction) {
            if let Some(tile) = tiles.get(cell)
                && tile.prefab.has::<Door>()
            {
                return Some(cell);
            }
        }
    }
    None
}

/// Empties a cell, and the unbroken line of the same tile that leads from it in each direction.
/// Emits an event about `cause` for each cell.
fn clear_tiles(
    tick: &mut Tick,
    first: Vec2,
    directions: &[Vec2],
    cause: Entity,
    event_for: fn(Vec2) -> Event,
) {
    let name_at = |tick: &Tick, cell| tiles!(tick).get(cell).map(|tile| tile.name);
    let name = name_at(tick, first);
    tick.globals.set(first, None);
    tick.events.emit(cause, event_for(first));
    for &direction in directions {
        for steps in 1..=MAX_SPREAD_CELLS {
            let cell = first + direction * steps;
            if name_at(tick, cell) != name {
                break;
            }
            tick.globals.set(cell, None);
            tick.events.emit(cause, event_for(cell));
        }
    }
}
