//! Recording a take, winding the room back, and the echoes that then play.

use std::sync::Arc;

use reprise_engine::ecs::{Entity, With, World};
use reprise_engine::value::{Fixed, Vec2};

use super::{HERO, input_of, living_area, set_pose};
use crate::rules::components::*;
use crate::rules::players::{partner, players};
use crate::rules::takes::{MAX_ECHOES, Room, Session};
use crate::rules::{Action, Event, Tick};

/// Runs before all else, since it may replace the world. Later systems see the room's own time.
pub(super) fn run_tape(tick: &mut Tick) {
    tick.number = tick.globals.takes.room_tick(tick.number);
    if tick.globals.takes.session.is_some() {
        wind_back_if_wanted(tick);
    }
    if let Some((recorder, position)) = touched_recorder(tick)
        && can_begin_at(tick, position)
    {
        begin_session(tick, recorder, position);
    }
    if tick.globals.takes.session.is_some() {
        record(tick);
        tick.each::<&Echo>(stop_at_end_of_tape);
    }
}

fn wind_back_if_wanted(tick: &mut Tick) {
    let echo_count = tick.globals.takes.echo_tapes().len();
    let presser = |action| (0..2).find(|&player| tick.pressed_by(player, action));
    let is_due = |hero| {
        tick.world
            .get::<Dead>(hero)
            .is_some_and(|dead| dead.ticks_left <= 1)
    };
    let is_respawn_due = players(tick.world).all(is_due);

    if let Some(player) = presser(Action::Echo) {
        wind_back(tick, player, MAX_ECHOES);
    } else if let Some(player) = presser(Action::Retake) {
        wind_back(tick, player, echo_count);
    } else if let Some(player) = presser(Action::Discard) {
        wind_back(tick, player, echo_count.saturating_sub(1));
    } else if let Some(player) = presser(Action::Clear) {
        wind_back(tick, player, 0);
    } else if is_respawn_due && echo_count > 0 {
        wind_back(tick, 0, echo_count);
    } else if is_respawn_due {
        give_up_take(tick);
    }
}

/// After a death with no echoes, undoes a take that is still running, and lets the players respawn.
///
/// A retake would be no way out of a take that began with no way to survive.
fn give_up_take(tick: &mut Tick) {
    if !tick.globals.takes.tape.is_full() {
        wind_back(tick, 0, 0);
        for hero in players(tick.world) {
            tick.world.insert(hero, Body::default());
            tick.world.insert(hero, Dead { ticks_left: 1 });
        }
    }
    end_session(tick);
}

/// Returns the room to the start of the take. Of the tapes, with one player's take last, the first
/// `max_echoes` are kept, and play.
fn wind_back(tick: &mut Tick, player: usize, max_echoes: usize) {
    let mut takes = std::mem::take(&mut tick.globals.takes);
    let Some(session) = takes.session.as_mut().map(Arc::make_mut) else {
        return;
    };
    let hero = players(tick.world).nth(player).unwrap_or(HERO);
    let from = tick
        .world
        .get::<Transform>(hero)
        .map_or(Vec2::ZERO, |hero| hero.position);
    let first_tape = std::mem::take(&mut takes.tape);
    let partner_tape = std::mem::take(&mut takes.partner_tape);
    let mut tape = if hero == HERO {
        first_tape
    } else {
        partner_tape
    };
    tape.player = player as u8;
    tape.ended_at = from;
    session.echo_tapes.push(tape);
    session.echo_tapes.truncate(max_echoes);

    let deaths = tick.world.get::<Score>(HERO).map(|score| score.deaths);
    tick.world.clone_from(&session.room.world);
    tick.globals
        .changed_cells
        .clone_from(&session.room.changed_cells);
    tick.globals.is_rearranged = session.room.is_rearranged;
    tick.random.clone_from(&session.room.random);
    // Like the clock, the count of deaths is the player's and not the room's.
    if let Some(score) = tick.world.get_mut::<Score>(HERO) {
        score.deaths = deaths.unwrap_or_default();
    }
    for (index, tape) in (0..).zip(&session.echo_tapes) {
        spawn_echo(tick.world, tape.player, Echo { tape: index });
    }
    let elapsed_ticks = tick.number.saturating_sub(session.start_tick);
    tick.number -= elapsed_ticks;
    takes.wound_back_ticks += elapsed_ticks;
    tick.globals.takes = takes;
    tick.events.emit(hero, Event::WoundBack { from });
}

/// Copies a player's hero, unless that was dead as the take began.
fn spawn_echo(world: &mut World<Parts>, player: u8, echo: Echo) {
    if let Some(original) = players(world).nth(player.into())
        && !world.has::<Dead>(original)
        && let Some(copy) = world.spawn_copy(original)
    {
        world.insert(copy, echo);
        world.remove::<Score>(copy);
        world.remove::<Partner>(copy);
    }
}

/// The recorder that a living player is touching, and where it stands.
fn touched_recorder(tick: &Tick) -> Option<(Entity, Vec2)> {
    type Placed<'a> = (Entity, &'a Transform, &'a BoundingBox);

    players(tick.world).find_map(|hero| {
        let area = living_area(tick.world, hero)?;
        let mut recorders = tick.world.query::<With<Placed, Recorder>>();
        let (recorder, transform, _) =
            recorders.find(|(_, transform, bounds)| bounds.overlaps(transform.position, area))?;
        Some((recorder, transform.position))
    })
}

/// Whether no take is running. A recorder also leaves alone the echoes that it has made.
fn can_begin_at(tick: &Tick, recorder: Vec2) -> bool {
    let takes = &tick.globals.takes;
    let Some(session) = &takes.session else {
        return true;
    };
    takes.tape.is_full() && (session.echo_tapes.is_empty() || session.recorder != recorder)
}

fn begin_session(tick: &mut Tick, recorder: Entity, position: Vec2) {
    end_session(tick);
    set_pose(tick, recorder, Pose::On);
    // The room must not keep the echoes that have just been despawned.
    tick.world.sweep();
    let room = Room {
        world: tick.world.clone(),
        changed_cells: tick.globals.changed_cells.clone(),
        is_rearranged: tick.globals.is_rearranged,
        random: tick.random.clone(),
    };
    tick.globals.takes.session = Some(Arc::new(Session {
        recorder: position,
        start_tick: tick.number,
        echo_tapes: Vec::new(),
        room,
    }));
    tick.events.emit(recorder, Event::TakeBegan);
}

/// Leaves the room as it is for good: the take is dropped, and the echoes fade.
pub(super) fn end_session(tick: &mut Tick) {
    if tick.globals.takes.session.take().is_none() {
        return;
    }
    tick.globals.takes.tape.erase();
    tick.globals.takes.partner_tape.erase();
    tick.each::<&Echo>(|tick, echo| {
        tick.events.emit(echo, Event::Faded);
        tick.world.despawn(echo);
    });
    tick.each::<&Recorder>(|tick, recorder| set_pose(tick, recorder, Pose::Idle));
}

fn record(tick: &mut Tick) {
    if tick.globals.takes.tape.is_full() {
        return;
    }
    if let Some(partner) = partner(tick.world) {
        let input = input_of(tick, partner);
        tick.globals.takes.partner_tape.record(input);
    }
    let input = input_of(tick, HERO);
    tick.globals.takes.tape.record(input);
    if tick.globals.takes.tape.is_full() {
        tick.events.emit(HERO, Event::TapeRanOut);
    }
}

/// An echo stops dead where its tape ends, so that it stays on a plate that it was running over.
fn stop_at_end_of_tape(tick: &mut Tick, entity: Entity) {
    let takes = &tick.globals.takes;
    let parts = tick
        .world
        .fetch_mut::<(&Echo, &mut Hero, &mut Body)>(entity);
    if let Some((echo, hero, body)) = parts
        && let Some(tape) = takes.echo_tapes().get(usize::from(echo.tape))
        && tape.ticks() == takes.elapsed_ticks(tick.number)
    {
        body.velocity.x = Fixed::ZERO;
        hero.drift = Fixed::ZERO;
        hero.jump_buffer_ticks = 0;
        hero.dash_buffer_ticks = 0;
    }
}
