//! Moving tiles with the pointer. A dragged tile passes over other tiles, but never through a body.

use reprise_engine::ecs::Entity;
use reprise_engine::value::{Name, Vec2};

use super::{area_of, crumbling, has_body_in, living_bodies, tiles};
use crate::rules::components::{Animation, BoundingBox, Dragged, Solid, Transform};
use crate::rules::finder::Finder;
use crate::rules::grid::{TILE, feet_of, gap, split_by_axis};
use crate::rules::solids::nearest_cell;
use crate::rules::{Action, Event, Tick};

/// How fast a dragged tile follows the pointer, along each axis.
const MAX_PIXELS_PER_TICK: i32 = 12;
/// With no free cell this near, a released tile hangs where it is until there is one.
const DROP_REACH_CELLS: i32 = 8;
const WHOLE_CELL: BoundingBox = BoundingBox {
    width: TILE as u8,
    height: TILE as u8,
    above: 0,
};

/// Moves the held tile, drops the released ones, and picks up a tile on a press of Grab.
pub(super) fn drag(tick: &mut Tick) {
    let is_grabbing = |player| tick.input.player(player).holds(Action::Grab);
    if is_grabbing(0) || is_grabbing(1) || tick.world.may_have::<Dragged>() {
        drag_with_pointer(tick);
    }
}

#[inline(never)]
fn drag_with_pointer(tick: &mut Tick) {
    // There is one pointer, which is the second player's while the first does not use it.
    let is_partners = tick.rules.is_for_two() && !tick.input.holds(Action::Grab);
    let player = usize::from(is_partners);
    let pointer = if is_partners {
        tick.input.player(player).pointer()
    } else {
        tick.input.pointer()
    };
    let mut bodies = Finder::default();
    let mut timers = Finder::default();
    tick.each::<&Dragged>(|tick, entity| {
        let Some(dragged) = tick.world.get_mut::<Dragged>(entity) else {
            return;
        };
        if dragged.is_held
            && let Some(pointer) = pointer
        {
            let grip = dragged.grip;
            follow_pointer(tick, entity, pointer, grip);
        } else {
            dragged.is_held = false;
            let tile = dragged.tile;
            try_drop(tick, entity, tile, &mut bodies, &mut timers);
        }
    });
    if tick.pressed_by(player, Action::Grab)
        && let Some(pointer) = pointer
    {
        try_pick_up(tick, pointer);
    }
}

/// Turns the tile under the pointer into an entity, if it can be dragged.
fn try_pick_up(tick: &mut Tick, pointer: Vec2) {
    let cell = pointer / TILE;
    let Some(tile) = tiles!(tick).get(cell) else {
        return;
    };
    if !tick.rules.can_drag(tile) {
        return;
    }
    let position = feet_of(cell);
    let dragged = Dragged {
        tile: tile.name,
        grip: position - pointer,
        is_held: true,
    };
    let components = (tile.name, dragged, WHOLE_CELL, Transform::at(position));
    let Some(entity) = tick.world.spawn(components) else {
        return;
    };
    if let Some(&animation) = tile.prefab.get::<Animation>() {
        tick.world.insert(entity, animation);
    }
    if tile.prefab.has::<Solid>() {
        tick.world.insert(entity, Solid);
    }
    tick.globals.lift_out(cell);
    tick.events.emit(entity, Event::Grabbed);
}

/// Moves a held tile toward the pointer, staying on the map and stopping at bodies.
fn follow_pointer(tick: &mut Tick, entity: Entity, pointer: Vec2, grip: Vec2) {
    let Some(area) = area_of(tick.world, entity) else {
        return;
    };
    let Some(&Transform { position, .. }) = tick.world.get(entity) else {
        return;
    };
    let min = feet_of(Vec2::ZERO);
    let max = feet_of(tick.rules.level.size - Vec2::new(1, 1));
    let target = Vec2::new(
        pointer.x.saturating_add(grip.x).clamp(min.x, max.x),
        pointer.y.saturating_add(grip.y).clamp(min.y, max.y),
    );

    let mut moved = Vec2::ZERO;
    for (direction, pixels) in split_by_axis(target - position) {
        let mut free = pixels.min(MAX_PIXELS_PER_TICK);
        for (_, body) in living_bodies(tick.world) {
            if let Some(gap) = gap(area.moved(moved), direction, body) {
                free = free.min(gap);
            }
        }
        moved += direction * free;
    }
    tick.world.insert(entity, Transform::at(position + moved));
}

/// Puts a released tile back in the grid, if there is a free cell near it.
fn try_drop(tick: &mut Tick, entity: Entity, tile: Name, bodies: &mut Finder, timers: &mut Finder) {
    let Some(&Transform { position, .. }) = tick.world.get(entity) else {
        return;
    };
    let is_free = |cell| {
        tick.rules.level.bounds().contains(cell)
            && tiles!(tick).get(cell).is_none()
            && !has_body_in(tick.world, cell, bodies)
            && !crumbling::has_timer(tick.world, cell, timers)
    };
    if let Some(cell) = nearest_cell(position, DROP_REACH_CELLS, is_free) {
        tick.globals.put_back(&tick.rules.level, cell, tile);
        tick.events.emit(entity, Event::Dropped { cell });
        tick.world.despawn(entity);
    }
}
