//! A 2D platformer in which every run is a recording, and the small engine under it.
//!
//! The goals, in order:
//!
//! 1. The same inputs give the same run, on any machine and in any later release.
//! 2. A user's files are never lost, and never silently misread.
//! 3. A game is only its rules and its looks: rebinding, recording, seeking, verifying and snapshot
//!    tests come free.
//! 4. A state is cheap to step and to copy, in safe Rust.
//!
//! To make a game of your own, start at [`engine::sim::Simulation`] and [`engine::stock::View`]. To
//! drive this one from a program, start at [`Reprise`] and [`engine::sim::Run`].

// See clippy.toml. Tests may use the disk directly.
#![cfg_attr(not(test), deny(clippy::disallowed_methods))]

mod art;
mod authoring;
mod cli;
mod game;
mod guide;
mod import;
mod packs;
mod rules;
mod scenes;
mod view;

#[doc(hidden)]
pub use cli::PACKS;
pub use cli::{editor, main, title};
#[doc(inline)]
pub use reprise_engine as engine;
pub use reprise_engine::{actions, components};
pub use rules::{Action, Reprise};
pub use view::RepriseView;
/// Another name for [`RepriseView`], the platformer's view. It is the same type, not an image.
pub use view::RepriseView as Picture;
