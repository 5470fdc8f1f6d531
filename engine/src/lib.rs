//! A small 2D game engine in which every run is a recording.
//!
//! A game gives its rules as a [`sim::Simulation`] and its looks as a [`stock::View`]. From those
//! two, [`commands::main`] makes a program with rebinding, recording, seeking, ghosts, verifying
//! and a solver. `examples/orchard` is the least that makes a game, and `examples/skirmish` has
//! menus, saves, sticks and two players.
//!
//! There is one pipeline. Raw input goes through the user's bindings ([`input`]) and becomes one
//! [`sim::Frame`] a tick. A [`sim::Run`] consumes frames, and cannot tell whether they come from a
//! player or from a file ([`replay`]).
//!
//! ```
//! # use reprise_engine::example::{Action, Walk};
//! use reprise_engine::replay;
//! use reprise_engine::sim::{Frame, Run, Setup};
//!
//! let setup = Setup::<Walk>::new(replay::level::<Walk>("meadow")?);
//! let mut run = Run::new(&setup);
//! while !run.state().finished() {
//!     run.step(Frame::from_iter([Action::Right]));
//! }
//! assert_eq!(run.state().tick(), 100);
//! # Ok::<(), reprise_engine::Error>(())
//! ```
//!
//! In these examples, `Walk` and `WalkView` stand for your game's rules and looks.
//!
//! Items that are hidden from this documentation serve the `reprise` platformer, and any release
//! may change them.

// See clippy.toml. Tests may use the disk directly.
#![cfg_attr(not(test), deny(clippy::disallowed_methods))]

pub mod app;
pub mod assets;
mod codec;
pub mod commands;
pub mod draw;
pub mod ecs;
mod error;
#[doc(hidden)]
pub mod example;
pub mod files;
pub mod input;
mod jobs;
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod net;
mod page;
#[cfg(feature = "window")]
mod platform;
pub mod profile;
pub mod replay;
pub mod search;
pub mod sim;
pub mod stock;
mod stop;
pub mod text;
mod time;
pub mod ui;
pub mod value;
#[cfg(page)]
mod web;
#[doc(hidden)]
pub mod wording;

pub use error::{Error, Result};

/// Makes property tests draw the same cases on every run.
#[cfg(test)]
pub(crate) fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
