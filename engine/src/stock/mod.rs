//! The scenes that serve any game: play, the theatre, the library, controls and options. A game supplies only a
//! [`View`].

mod controls;
mod ghosts;
mod library;
mod options;
mod overlays;
mod play;
mod presenter;
mod start_play;
mod theatre;
mod view;
mod viewer;

pub use controls::ControlsScreen;
pub use ghosts::gap;
pub(crate) use ghosts::{Ghost, Ghosts, ghost_color, run_name, stranger};
pub use library::Library;
pub use options::OptionsScreen;
pub use overlays::{draw_deaths, steps_of};
pub(crate) use overlays::{draw_held, draw_path};
pub(crate) use play::TakeOver;
pub use play::{Play, PlayOptions};
pub use presenter::Presenter;
pub use theatre::Watch;
pub use view::{Moment, Tile, View};
pub(crate) use viewer::Viewer;

use crate::app::Global;
use crate::input::{Bindings, Controls};
use crate::sim::Simulation;
use crate::text::Source;

crate::actions! {
    /// The actions of play that never reach the world.
    #[allow(missing_docs)]
    #[non_exhaustive]
    pub enum Session in "play" { Pause, Restart, Rewind }
    optional: [Restart, Rewind];
}

/// A game's controls and the stock scenes', with default inputs for the latter. An [`App`](super::app::App) starts
/// from these.
///
/// # Panics
/// If one of the game's actions has the context and the name of a stock one, such as `Pause` in `play`.
pub fn bindings<V: View>() -> Bindings {
    let controls = Controls::default()
        .with::<<V::Game as Simulation>::Action>()
        .with::<Session>();
    let controls = controls
        .with::<Global>()
        .with::<library::LibraryAction>()
        .with::<theatre::Theatre>()
        .with::<theatre::Roll>();
    let unbound = Bindings::new(V::controls(controls));
    let stock = Source::new("the stock bindings", include_str!("bindings.ron"));
    unbound
        .changed_by(&stock)
        .expect("the stock bindings name only stock actions")
        .0
}
