//! What a bump or a shot does to a solid tile.

use super::tiles;
use crate::engine::ecs::Entity;
use crate::engine::value::Vec2;
use crate::game::components::{Breakable, Pickup, Prize, Score};
use crate::game::{Event, Tick};

pub(super) fn bump(tick: &mut Tick) {
    let bump = tick.events.read().find_map(|heard| match heard {
        (Some(hero), Event::Bumped { cell }) => Some((hero, cell)),
        _ => None,
    });
    let Some((hero, cell)) = bump else { return };
    let Some(&prize) = tiles!(tick).get(cell).and_then(|tile| tile.prefab.get::<Prize>()) else {
        return try_break(tick, hero, cell);
    };
    let won = if tick.random.chance(prize.rare_percent) { prize.rare } else { prize.usual };
    if let Some(&pickup) = tick.rules.level.prefab(won).and_then(|prefab| prefab.get()) {
        earn(tick, hero, pickup);
    }
    tick.globals.set(cell, Some(prize.leaves));
    tick.events.emit(hero, Event::Won { cell, prize: won });
}

pub(super) fn try_break(tick: &mut Tick, breaker: Entity, cell: Vec2) {
    if tiles!(tick).get(cell).is_some_and(|tile| tile.prefab.has::<Breakable>()) {
        tick.globals.set(cell, None);
        tick.events.emit(breaker, Event::Broke { cell });
    }
}

pub(super) fn earn(tick: &mut Tick, hero: Entity, pickup: Pickup) {
    if let Some(score) = tick.world.get_mut::<Score>(hero) {
        score.coins = score.coins.saturating_add(pickup.coins.into());
    }
}
