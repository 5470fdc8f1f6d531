//! What play's menus ask it to do, and the other scenes that it can open.

use crate::app::Scene;
use crate::replay::{LoadedReplay, Stretch};
use crate::sim::Simulation;
use crate::stock::Ghost;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Request {
    Pause,
    Restart,
    /// Goes on to whatever the game has after this level.
    Continue,
    OpenPractice,
    /// Practises from a checkpoint, or with 0 from the start.
    Practise(usize),
    /// Practises again from the same start.
    Retry,
    SaveState,
    LoadState(usize),
    /// Watches the finished run, or a stretch of it.
    Watch(Option<Stretch>),
    PractiseStretch(Stretch),
    ChooseGhosts,
    Share,
    Leave,
}

/// Takes a run, the ghost to show beside it, and the stretch to go round and round.
type OpenTheatre<S> = fn(LoadedReplay<S>, Option<Ghost<S>>, Option<Stretch>) -> Box<dyn Scene>;

/// Opens the scenes that play cannot name without an import cycle.
pub(in crate::stock) struct Tools<S: Simulation> {
    pub open_library: fn() -> Box<dyn Scene>,
    pub open_theatre: OpenTheatre<S>,
}

// Deriving this would require it of `S` too.
impl<S: Simulation> Clone for Tools<S> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}
