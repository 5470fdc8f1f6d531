//! The ready-made ("stock") scenes: play, the replay theatre, the library, controls and options.
//!
//! They serve any game, which supplies only a [`View`].

mod controls;
mod delta_graph;
pub(crate) mod export;
mod figures;
mod ghosts;
mod hooks;
mod lamps;
mod library;
#[cfg(not(target_family = "wasm"))]
mod online;
mod options;
mod overlays;
mod play;
mod presenter;
mod recorder;
pub(crate) mod share;
mod start_play;
#[cfg(test)]
mod tests;
mod theatre;
mod view;
mod viewer;

pub use controls::ControlsScreen;
pub(crate) use delta_graph::draw_delta_graph;
pub use export::Renderer;
pub(crate) use figures::seconds;
pub use figures::{compare_with_best, time_gap};
pub(crate) use ghosts::{
    Ghost, GhostMenu, Ghosts, MAX_GHOSTS, PendingComparison, Rivals, ghost_color,
    level_mismatch_warning, run_name,
};
pub use hooks::{Hooks, Packs, WholeGame};
pub use library::Library;
#[cfg(not(target_family = "wasm"))]
pub(crate) use online::Hosting;
#[cfg(not(target_family = "wasm"))]
pub use online::Online;
pub use options::OptionsScreen;
pub(crate) use overlays::draw_path;
pub use overlays::{draw_deaths, draw_winding_tape, route_segments};
pub(crate) use play::TakeOver;
pub use play::{Attempt, Ending, Play, PlayOptions, RESULTS_CARD};
pub use presenter::Presenter;
pub use recorder::Recorder;
#[cfg(not(target_family = "wasm"))]
pub(crate) use recorder::print_update;
pub use share::{PortablePack, Sharing, share_pack};
pub use theatre::Watch;
pub use view::{Moment, Tile, View};
pub(crate) use viewer::Viewer;

use crate::app::{Global, default_bindings};
use crate::files::Data;
use crate::input::{Bindings, Controls};
use crate::sim::Simulation;
use crate::text::Source;

crate::actions! {
    /// The actions of play that are not recorded, and never reach the world.
    ///
    /// ```
    /// # use reprise_engine::example::WalkView;
    /// use reprise_engine::input::{Key, Mapper, RawInput};
    /// use reprise_engine::stock::{self, Session};
    ///
    /// let mut mapper = Mapper::new(stock::bindings::<WalkView>());
    /// mapper.enter("play");
    /// mapper.handle(RawInput::KeyDown { key: Key::R, printed: None });
    /// mapper.tick();
    /// assert!(mapper.pressed(Session::Restart));
    /// ```
    #[allow(missing_docs)]
    #[non_exhaustive]
    pub enum Session in "play" { Pause, Restart, Rewind }
    optional: [Restart, Rewind];
}

/// A game's controls and the stock scenes', with the default inputs of both.
///
/// An [`App`](super::app::App) starts from these bindings.
///
/// ```
/// # use reprise_engine::example::WalkView;
/// use reprise_engine::input::Mapper;
/// use reprise_engine::stock::{self, Session};
///
/// let mapper = Mapper::new(stock::bindings::<WalkView>());
/// assert_eq!(mapper.prompt(Session::Restart), "R");
/// assert_eq!(mapper.prompt(reprise_engine::example::Action::Jump), "Space");
/// ```
///
/// # Panics
/// If one of the game's actions has the context and the name of a stock one, such as `Pause` in
/// `play`.
pub fn bindings<V: View>() -> Bindings {
    let base = base_bindings::<V>();
    // Making an `App` reports a broken file.
    default_bindings(&base, &Data::new(V::Game::files())).unwrap_or(base)
}

/// Like [`bindings`], before the game's `bindings/default.ron`, which an overlay may replace.
pub(crate) fn base_bindings<V: View>() -> Bindings {
    let controls = Controls::default()
        .with_recorded::<<V::Game as Simulation>::Action>(V::Game::MAX_PLAYERS)
        .with::<Session>()
        .with::<Global>()
        .with::<library::LibraryAction>()
        .with::<theatre::Theatre>()
        .with::<theatre::Roll>();
    let mut controls = V::controls(controls);
    controls.assists = V::Game::ASSISTS;
    let mut files = vec![include_str!("bindings.ron")];
    if controls.add_newer::<Sharing>() {
        files.push(share::DEFAULT_BINDINGS);
    }
    if controls.add_newer::<play::Practise>() {
        files.push(play::PRACTICE_BINDINGS);
    }
    if controls.add_newer::<theatre::Study>() {
        files.push(theatre::STUDY_BINDINGS);
    }
    if controls.add_newer::<library::Claim>() {
        files.push(library::CLAIM_BINDINGS);
    }
    let mut bindings = Bindings::new(controls);
    for text in files {
        let changed = bindings.changed_by(&Source::new("the stock bindings", text));
        (bindings, _) = changed.expect("the stock bindings name only stock actions");
    }
    bindings
}
