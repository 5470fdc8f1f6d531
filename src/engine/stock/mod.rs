//! The scenes that serve any game: play, pause, watch, controls and options. A game supplies only a [`View`].

mod choices;
mod controls;
mod options;
mod pause;
mod play;
mod view;
mod watch;

pub(crate) use choices::{BACK_SOUND, CONFIRM_SOUND, Choices, MOVE_SOUND, hints, key_cap};
pub use controls::ControlsScreen;
pub use options::OptionsScreen;
pub use play::Play;
pub(crate) use play::PlayOptions;
pub(crate) use view::Stage;
pub use view::{Moment, View};
pub use watch::Watch;

use crate::engine::app::Global;
use crate::engine::input::{Bindings, Controls};
use crate::engine::sim::Simulation;
use crate::engine::text::Source;

crate::actions! {
    /// The actions of play that never reach the world.
    #[allow(missing_docs)]
    #[non_exhaustive]
    pub enum Session in "play" { Pause, Restart }
    optional: [Restart];
}

crate::actions! {
    /// The actions of watching a replay.
    #[allow(missing_docs)]
    #[non_exhaustive]
    pub enum Theatre in "theatre" { Pause, StepBack, StepForward, SkipBack, SkipForward, Slower, Faster, Restart, Leave }
    optional: [Pause, StepBack, StepForward, SkipBack, SkipForward, Slower, Faster, Restart];
}

/// A game's controls and the stock scenes', with default inputs for the latter. An [`App`](super::app::App) starts
/// from these.
pub fn bindings<V: View>() -> Bindings {
    let controls = Controls::default().with::<<V::Game as Simulation>::Action>().with::<Session>();
    let unbound = Bindings::new(V::controls(controls.with::<Global>().with::<Theatre>()));
    let stock = Source::new("the stock bindings", include_str!("bindings.ron"));
    unbound.changed_by(&stock).expect("the stock bindings name only stock actions").0
}
