//! Moving tiles with the pointer. A tile in the air passes over other tiles, and never through a body.

use reprise_engine::ecs::Entity;
use reprise_engine::value::{Rect, Vec2};

use super::{area_of, bodies, tiles};
use crate::rules::components::{Animation, BoundingBox, Crumbling, Dragged, Solid, Transform};
use crate::rules::grid::{DOWN, TILE, area_of_cell, feet_of, sideways};
use crate::rules::solids::{gap, nearest_cell};
use crate::rules::{Action, Event, Tick};

const PIXELS_A_TICK: i32 = 12;
/// With no free cell this near, a tile that was let go hangs where it is until there is one.
const DROPPING_REACH: i32 = 8;
const WHOLE_CELL: BoundingBox = BoundingBox {
    width: TILE as u8,
    height: TILE as u8,
    above: 0,
};

pub(super) fn drag(tick: &mut Tick) {
    let pointer = tick.input.pointer();
    if pointer.is_none() && !tick.world.any::<Dragged>() {
        return;
    }
    tick.each::<&Dragged>(|tick, entity| {
        let Some(dragged) = tick.world.get_mut::<Dragged>(entity) else {
            return;
        };
        dragged.is_held &= pointer.is_some();
        match (*dragged, pointer) {
            (
                Dragged {
                    is_held: true,
                    grip,
                    ..
                },
                Some(pointer),
            ) => pull(tick, entity, pointer, grip),
            (dragged, _) => put_down(tick, entity, dragged),
        }
    });
    if let Some(pointer) = pointer.filter(|_| tick.pressed(Action::Grab)) {
        pick_up(tick, pointer);
    }
}

fn pick_up(tick: &mut Tick, pointer: Vec2) -> Option<()> {
    let cell = pointer / TILE;
    let tile = tiles!(tick)
        .get(cell)
        .filter(|tile| tick.rules.can_drag(tile))?;
    let (dragged, position) = (
        Dragged {
            tile: tile.name,
            grip: feet_of(cell) - pointer,
            is_held: true,
        },
        feet_of(cell),
    );
    let entity = tick.world.spawn((
        tile.name,
        dragged,
        WHOLE_CELL,
        Transform {
            position,
            faces_left: false,
        },
    ))?;
    tile.prefab
        .get::<Animation>()
        .map(|&animation| tick.world.insert(entity, animation));
    tile.prefab
        .get::<Solid>()
        .map(|&solid| tick.world.insert(entity, solid));
    tick.globals.lift_out(cell);
    tick.events.emit(entity, Event::Grabbed);
    Some(())
}

fn pull(tick: &mut Tick, entity: Entity, pointer: Vec2, grip: Vec2) {
    let Some(start) = area_of(tick.world, entity) else {
        return;
    };
    let (first, last) = (
        feet_of(Vec2::ZERO),
        feet_of(tick.rules.level.size - Vec2::new(1, 1)),
    );
    let Some(&Transform { position, .. }) = tick.world.get(entity) else {
        return;
    };
    let way_x = pointer.x.saturating_add(grip.x).clamp(first.x, last.x) - position.x;
    let way_y = pointer.y.saturating_add(grip.y).clamp(first.y, last.y) - position.y;

    let mut moved = Vec2::ZERO;
    for (direction, pixels) in [
        (sideways(way_x.signum()), way_x.abs()),
        (DOWN * way_y.signum(), way_y.abs()),
    ] {
        let gaps = bodies(tick.world).filter_map(|body| gap(start.moved(moved), direction, body));
        moved += direction * gaps.fold(pixels.min(PIXELS_A_TICK), i32::min);
    }
    tick.world.insert(
        entity,
        Transform {
            position: position + moved,
            faces_left: false,
        },
    );
}

fn put_down(tick: &mut Tick, entity: Entity, dragged: Dragged) {
    let Some(&Transform { position, .. }) = tick.world.get(entity) else {
        return;
    };
    let is_free = |cell| {
        Rect::at(Vec2::ZERO, tick.rules.level.size).contains(cell)
            && tiles!(tick).get(cell).is_none()
            && !bodies(tick.world).any(|body| body.overlaps(area_of_cell(cell)))
            && tick
                .world
                .query::<&Crumbling>()
                .all(|timer| timer.cell != cell)
    };
    if let Some(cell) = nearest_cell(position, DROPPING_REACH, is_free) {
        tick.globals.put_back(&tick.rules.level, cell, dragged.tile);
        tick.events.emit(entity, Event::Dropped { cell });
        tick.world.despawn(entity);
    }
}
