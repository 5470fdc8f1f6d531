//! A game's rules, and runs of them.
//!
//! The next state depends on the state and one [`Frame`] alone. A game implements [`Simulation`].
//! Everything after this module (recording, seeking, verifying) works on a [`Run`].

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod action;
mod batch;
mod counter;
#[cfg(test)]
pub(crate) mod crew;
mod describe;
mod frame;
mod guide;
mod outcome;
mod run;
mod schedule;
mod scratch;
mod series;
mod setup;
mod simulation;
mod state;
mod tick;

pub use action::Action;
pub(crate) use action::{analog_actions, is_analog};
pub use batch::Batch;
pub use counter::Counter;
pub(crate) use counter::MAX_COUNTERS;
pub(crate) use describe::Description;
pub use frame::{FULL_TILT, Frame};
pub(crate) use frame::{MAX_PLAYERS, PlayerInput, min_tilt};
pub use guide::{Assessment, Guide, Standing};
pub use run::Run;
pub use schedule::{Phase, Schedule, System};
#[doc(hidden)]
pub use scratch::Scratch;
pub use series::Series;
pub use setup::Setup;
pub use simulation::Simulation;
pub use state::State;
pub use tick::{Finished, Lost, Split, Tick};

/// How many ticks make a second, whatever the frame rate.
pub const TICKS_PER_SECOND: u32 = 60;

/// Formats ticks as a time, to the hundredth: `0:07.25`, or `1:02:03.00` past an hour.
///
/// ```
/// assert_eq!(reprise_engine::sim::clock(3735), "1:02.25");
/// ```
pub fn clock(ticks: u32) -> String {
    let total_seconds = ticks / TICKS_PER_SECOND;
    let hours = total_seconds / 3600;
    let minutes = total_seconds / 60 % 60;
    let seconds = total_seconds % 60;
    let hundredths = ticks % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND;
    if hours == 0 {
        format!("{minutes}:{seconds:02}.{hundredths:02}")
    } else {
        format!("{hours}:{minutes:02}:{seconds:02}.{hundredths:02}")
    }
}
