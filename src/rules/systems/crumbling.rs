//! Tiles that give way under the hero, and come back.

use reprise_engine::ecs::Entity;

use super::{HERO, bodies, living_hero, tiles};
use crate::rules::components::{Body, Crumbles, Crumbling, Transform};
use crate::rules::grid::{DOWN, area_of_cell, cells_under, feet_of, leading_edge};
use crate::rules::{Event, Tick};

pub(super) fn crumble(tick: &mut Tick) {
    tick.each::<&Crumbling>(keep_time);

    let Some(area) = living_hero(tick.world) else {
        return;
    };
    if !tick
        .world
        .get::<Body>(HERO)
        .is_some_and(|body| body.on_ground)
    {
        return;
    }
    for cell in cells_under(leading_edge(area.moved(DOWN), DOWN)).points() {
        let Some((tile, crumbles)) = tiles!(tick)
            .get(cell)
            .and_then(|it| Some((it.name, it.prefab.get::<Crumbles>()?)))
        else {
            continue;
        };
        let timer = Crumbling {
            cell,
            tile,
            is_gone: false,
            ticks_left: crumbles.hold_ticks,
        };
        if tick
            .world
            .query::<&Crumbling>()
            .all(|other| other.cell != cell)
            && let Some(entity) = tick.world.spawn((
                tile,
                timer,
                Transform {
                    position: feet_of(cell),
                    faces_left: false,
                },
            ))
        {
            tick.events.emit(entity, Event::Cracked);
        }
    }
}

fn keep_time(tick: &mut Tick, entity: Entity) {
    let Some(timer) = tick.world.get_mut::<Crumbling>(entity) else {
        return;
    };
    timer.ticks_left = timer.ticks_left.saturating_sub(1);
    let Crumbling {
        cell,
        tile,
        is_gone,
        ticks_left: 0,
    } = *timer
    else {
        return;
    };
    let there = tiles!(tick).get(cell);
    match (
        is_gone,
        there
            .filter(|it| it.name == tile)
            .and_then(|it| it.prefab.get::<Crumbles>()),
    ) {
        (false, Some(crumbles)) => {
            (timer.is_gone, timer.ticks_left) = (true, crumbles.gone_ticks);
            tick.globals.set(cell, None);
            tick.events.emit(entity, Event::Crumbled);
        }
        (true, _) if there.is_none() => {
            if !bodies(tick.world).any(|body| body.overlaps(area_of_cell(cell))) {
                tick.globals.put_back(&tick.rules.level, cell, tile);
                tick.world.despawn(entity);
            }
        }
        // The pointer has taken the tile away, or put another there.
        _ => drop(tick.world.despawn(entity)),
    }
}
