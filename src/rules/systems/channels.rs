//! Plates, and the gates and lifts that are on their channels.

use reprise_engine::ecs::Entity;
use reprise_engine::value::Rect;

use super::{HERO, area_of, company_areas, living_area, living_bodies, set_pose, tiles};
use crate::rules::components::*;
use crate::rules::finder::Finder;
use crate::rules::grid::{UP, cell_of};
use crate::rules::{Event, Tick};

/// How long a gate waits after its last plate is let go, which forgives a hop.
const LINGER_TICKS: u8 = 10;

/// Whether each channel is on.
type Channels = [bool; 1 << u8::BITS];

pub(super) fn switch(tick: &mut Tick) {
    let mut channels: Channels = [false; _];
    tick.each::<&Plate>(|tick, plate| update_plate(tick, plate, &mut channels));
    let mut bodies = Finder::default();
    tick.each::<&Gate>(|tick, gate| update_gate(tick, gate, &channels, &mut bodies));
    for (driven, path) in tick.world.query_mut::<(&mut Driven, &mut Path)>() {
        drive(
            driven,
            path,
            channels[usize::from(driven.channel)],
            tick.number,
        );
    }
}

fn update_plate(tick: &mut Tick, entity: Entity, channels: &mut Channels) {
    let parts = tick
        .world
        .fetch::<(&Plate, &Transform, &BoundingBox, &Animation)>(entity);
    let Some((plate, transform, bounds, animation)) = parts else {
        return;
    };
    let cell = cell_of(transform.position);
    // A crate does not fall, so it may be in the plate's cell or the one above.
    let has_crate = [cell, cell + UP]
        .into_iter()
        .filter_map(|cell| tiles!(tick).get(cell))
        .any(|tile| tile.prefab.has::<Draggable>());
    let is_pressed = has_crate || has_hero_in(tick, bounds.at(transform.position));
    channels[usize::from(plate.channel)] |= is_pressed;

    let (pose, event) = match is_pressed {
        true => (Pose::On, Event::PlatePressed),
        false => (Pose::Idle, Event::PlateReleased),
    };
    if animation.pose != pose {
        set_pose(tick, entity, pose);
        tick.events.emit(entity, event);
    }
}

fn has_hero_in(tick: &Tick, area: Rect) -> bool {
    let others = company_areas(tick.world).map(|(_, other)| other);
    let mut heroes = others.chain(living_area(tick.world, HERO));
    heroes.any(|hero| hero.overlaps(area))
}

fn update_gate(tick: &mut Tick, entity: Entity, channels: &Channels, bodies: &mut Finder) {
    let Some(gate) = tick.world.get_mut::<Gate>(entity) else {
        return;
    };
    gate.ticks_left = match channels[usize::from(gate.channel)] {
        true => LINGER_TICKS,
        false => gate.ticks_left.saturating_sub(1),
    };
    let should_be_open = (gate.ticks_left > 0) != gate.is_inverted;
    let is_open = !tick.world.has::<Solid>(entity);

    if should_be_open && !is_open {
        tick.world.remove::<Solid>(entity);
        set_pose(tick, entity, Pose::On);
        tick.events.emit(entity, Event::GateOpened);
    } else if is_open
        && !should_be_open
        && let Some(area) = area_of(tick.world, entity)
        && bodies
            .first_in(area, tick.world, living_bodies(tick.world))
            .is_none()
    {
        tick.world.insert(entity, Solid);
        set_pose(tick, entity, Pose::Idle);
        tick.events.emit(entity, Event::GateShut);
    }
}

/// A path's place follows from the tick, so this sets its phase to put it where it has been driven.
fn drive(driven: &mut Driven, path: &mut Path, is_on: bool, tick: u32) {
    let travel_ticks = u32::from(path.ticks);
    let leg_ticks = (travel_ticks + u32::from(path.rest_ticks)).max(1);
    let ticks = match is_on {
        true => driven.ticks.saturating_add(1),
        false => driven.ticks.saturating_sub(1),
    };
    driven.ticks = ticks.min(path.ticks);

    let ticks_to_far_end = travel_ticks - u32::from(driven.ticks);
    let round_trip_ticks = 2 * leg_ticks;
    let wanted = match is_on {
        true => leg_ticks - ticks_to_far_end,
        false => round_trip_ticks - u32::from(driven.ticks),
    };
    let phase = (wanted + round_trip_ticks - tick % round_trip_ticks) % round_trip_ticks;
    path.phase_ticks = phase as u16;
}
