//! What the two sides send each other, once they have a key.
//!
//! Each sends its whole [`Status`] on every tick. The newest says all that the earlier ones did, so
//! nothing has to be sent again, and one that is late or repeated is simply dropped.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) enum Message {
    Status(Status),
    /// A part of a round's setup, which the guest has asked for.
    Piece {
        round: u32,
        index: u32,
        bytes: Vec<u8>,
    },
}

#[derive(Serialize, Deserialize)]
pub(super) struct Status {
    /// The sender's ticks since it began.
    pub clock: u32,
    /// The receiver's clock as the sender last saw it, plus the ticks since. It gives the ping.
    pub echo: Option<u32>,
    /// Whether the sender's inputs come from a file.
    pub is_tool: bool,
    /// From the host: a round's number and the size of its setup, until the guest has that.
    pub offer: Option<(u32, u32)>,
    /// From the guest: pieces of that setup.
    pub wanted_pieces: Vec<u32>,
    pub report: Option<Report>,
    pub farewell: Option<Farewell>,
}

/// How far the sender is in a round.
#[derive(Serialize, Deserialize)]
pub(super) struct Report {
    pub round: u32,
    pub tick: u32,
    /// How far that is past the receiver's tick, as the sender last saw it.
    pub lead_ticks: i32,
    pub inputs: PackedInputs,
    /// Of the sender's newest confirmed state.
    pub check: Check,
    /// Where the round ends, once that is known. It comes before any input that is past it.
    pub last_tick: Option<u32>,
    /// Whether the sender has seen that both have the same state on the last tick.
    pub is_done: bool,
}

/// The inputs that the receiver has not yet acknowledged. Frames count from 0, and -1 is none.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct PackedInputs {
    pub first_frame: i32,
    /// As ggrs packs them.
    pub bytes: Vec<u8>,
    /// The last of the receiver's frames that the sender has.
    pub ack_frame: i32,
}

/// A hash of all the states up to a tick, so that a difference shows even if it has passed.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Check {
    pub tick: u32,
    pub digest: u64,
}

/// Why the sender is going.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Farewell {
    Left,
    Desync,
    BadSetup,
}
