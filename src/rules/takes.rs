//! What the state keeps for echoes: the room to wind back to, and the tapes.

use std::sync::Arc;

use reprise_engine::ecs::World;
use reprise_engine::sim::State;
use reprise_engine::value::{Random, Vec2};
use serde::{Deserialize, Serialize, Serializer};

use super::Reprise;
use super::changed_cells::ChangedCells;
use super::components::Parts;
use super::tape::Tape;

pub(crate) const MAX_ECHOES: usize = 3;

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Takes {
    /// How far the room's time is behind the clock.
    pub(super) wound_back_ticks: u32,
    /// The take that is being recorded.
    pub tape: Tape,
    /// The second player's part of it.
    pub(super) partner_tape: Tape,
    /// This changes only on winding back, so copies of the state share it.
    pub session: Option<Arc<Session>>,
}

/// All the takes that begin from one touch of a recorder.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Session {
    /// Where the recorder stands.
    pub recorder: Vec2,
    /// The room's tick at the start of each take.
    pub start_tick: u32,
    /// The oldest is first.
    pub echo_tapes: Vec<Tape>,
    #[serde(serialize_with = "room_unless_printed")]
    pub(super) room: Room,
}

/// The state as it was when the recorder was touched.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Room {
    pub world: World<Parts>,
    pub changed_cells: ChangedCells,
    pub is_rearranged: bool,
    pub random: Random,
}

/// The room is a copy of an earlier state, which would only clutter what `state` and `diff` print.
fn room_unless_printed<S: Serializer>(room: &Room, serializer: S) -> Result<S::Ok, S::Error> {
    if serializer.is_human_readable() {
        serializer.serialize_str("as at start_tick")
    } else {
        room.serialize(serializer)
    }
}

impl Takes {
    pub(super) fn is_blank(&self) -> bool {
        self.session.is_none() && self.wound_back_ticks == 0
    }

    pub fn echo_tapes(&self) -> &[Tape] {
        self.session
            .as_ref()
            .map_or(&[], |session| &session.echo_tapes)
    }

    /// How long the echoes play.
    pub fn longest_echo_ticks(&self) -> u32 {
        self.echo_tapes().iter().map(Tape::ticks).max().unwrap_or(0)
    }

    /// How long the current take and its echoes have been running, at a tick of the room.
    pub fn elapsed_ticks(&self, room_tick: u32) -> u32 {
        let start_tick = self.session.as_ref().map(|session| session.start_tick);
        room_tick.saturating_sub(start_tick.unwrap_or(room_tick))
    }

    /// The tick that lifts and animations are at, when the level's clock is at `tick`.
    pub fn room_tick(&self, tick: u32) -> u32 {
        tick.saturating_sub(self.wound_back_ticks)
    }
}

/// The tick that a state's lifts and animations are at.
pub(crate) fn room_tick(state: &State<Reprise>) -> u32 {
    state.globals.takes.room_tick(state.level_tick())
}

// A derived `clone_from` would allocate on every snapshot.
impl Clone for Takes {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.wound_back_ticks = source.wound_back_ticks;
        self.tape.clone_from(&source.tape);
        self.partner_tape.clone_from(&source.partner_tape);
        self.session.clone_from(&source.session);
    }
}
