//! The engine, which knows nothing of the platformer. Each module imports only from those listed before it.
//!
//! | Module | Job |
//! |---|---|
//! | [`text`], [`files`], [`profile`] | Users' files, with located errors; tracing |
//! | [`value`], [`ecs`], [`sim`] | Fixed point and random numbers; entities and events; rules and runs |
//! | [`input`] | Raw events, bindings, the mapper |
//! | [`replay`] | The formats; recording, seeking, verifying, diffing |
//! | [`search`] | Solving, repairing, shrinking, fuzzing |
//! | [`assets`], [`draw`] | Art and sound; the draw list and the software rasteriser |
//! | [`app`] | The scene stack and the fixed-step loop |
//! | [`stock`] | The scenes that serve any game: play, the theatre, the library, controls |
//! | [`commands`] | The command line that serves any game |

pub mod app;
pub mod assets;
mod codec;
pub mod commands;
pub mod draw;
pub mod ecs;
mod export;
pub mod files;
pub mod input;
#[cfg(feature = "window")]
mod platform;
pub mod profile;
pub mod replay;
pub mod search;
pub mod sim;
pub mod stock;
pub mod text;
pub(crate) mod ui;
pub mod value;

pub use text::{Error, Result};

/// Property tests draw the same cases on every run.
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
