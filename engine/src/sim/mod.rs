//! A game's rules, and runs of them: the next state depends on the state and one [`Frame`] alone.
//!
//! A game implements [`Simulation`]. Everything after this module (recording, seeking, verifying) works on a [`Run`].

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod action;
mod counter;
mod describe;
mod frame;
mod guide;
mod run;
mod schedule;
mod simulation;
mod state;
mod tick;

pub use action::Action;
pub use counter::Counter;
pub(crate) use counter::MAX_COUNTERS;
pub(crate) use describe::{Description, inline};
pub use frame::Frame;
pub use guide::{Guide, Standing};
pub use run::Run;
pub use schedule::{Phase, Schedule, System};
pub use simulation::{Setup, Simulation};
pub use state::State;
pub use tick::{Finished, Split, Tick};

/// A tick is this fraction of a second, whatever the frame rate.
pub const TICKS_PER_SECOND: u32 = 60;

/// A number of ticks as a time, to the hundredth: `0:07.25`, or `1:02:03.00` past an hour.
///
/// ```
/// assert_eq!(reprise_engine::sim::clock(3735), "1:02.25");
/// ```
pub fn clock(ticks: u32) -> String {
    let (seconds, hundredths) = (
        ticks / TICKS_PER_SECOND,
        ticks % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND,
    );
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}.{hundredths:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}.{hundredths:02}"),
    }
}
