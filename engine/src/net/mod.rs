//! Two players over a network, with rollback. `docs/architecture.md` gives the reasons.
//!
//! ```text
//! Socket ─▶ Link ─▶ Session ─▶ Round ─▶ confirmed states ─▶ Recordings
//! packets   signed  levels     ggrs
//! ```
//!
//! Each part is updated once a tick and counts time in ticks, so tests need no clock.

// What is public here is for the tests and the benchmark.
#![allow(missing_docs)]

mod code;
mod handshake;
mod link;
mod messages;
mod pace;
mod recordings;
mod rollback;
mod round;
mod session;
mod setup;
mod signing;
pub mod simulated;
mod socket;
#[cfg(test)]
mod tests;
mod ticker;
mod transfer;

pub use code::Code;
pub use link::Link;
pub(crate) use recordings::Recordings;
pub(crate) use rollback::MAX_INPUT_DELAY;
pub use round::Round;
pub use session::{End, Session};
pub use setup::{Offer, read_setup};
pub use socket::Socket;
pub(crate) use socket::{DEFAULT_PORT, Udp, find_host, own_addresses};
pub(crate) use ticker::Ticker;

use crate::sim::TICKS_PER_SECOND;

/// The players' numbers.
const HOST: usize = 0;
const GUEST: usize = 1;

/// How long the other side gets to answer, or to get on with the match.
const TIMEOUT_TICKS: u32 = 8 * TICKS_PER_SECOND;
