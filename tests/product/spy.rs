//! A view that draws nothing, and records which states it was shown.

use std::cell::{Cell, RefCell};
use std::path::Path;

use reprise::Reprise;
use reprise::engine::app::Context;
use reprise::engine::draw::{Canvas, Color};
use reprise::engine::replay::Replay;
use reprise::engine::sim::{Run, State};
use reprise::engine::stock::{Moment, View};

use crate::player::Player;

/// Identifies one state of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StateId {
    pub tick: u32,
    pub hash: u64,
}

impl StateId {
    fn of(state: &State<Reprise>) -> Self {
        Self {
            tick: state.tick(),
            hash: state.hash(),
        }
    }
}

thread_local! {
    static UPDATES: RefCell<Vec<StateId>> = RefCell::default();
    static DRAWN: Cell<StateId> = Cell::default();
    static GHOSTS: RefCell<Vec<StateId>> = RefCell::default();
}

/// A scene makes its own view, so this records into thread-locals, where a test can reach.
pub struct Spy;

impl View for Spy {
    type Game = Reprise;

    const TITLE: &'static str = "Spy";

    fn new(_: &Run<Reprise>) -> Self {
        Self
    }

    fn update(&mut self, run: &Run<Reprise>, _: &mut Context) {
        UPDATES.with_borrow_mut(|updates| updates.push(StateId::of(run.state())));
    }

    fn draw(&self, moment: &Moment<Reprise>, _: &mut Canvas) {
        DRAWN.set(StateId::of(moment.now));
    }

    fn draw_ghost(moment: &Moment<Reprise>, _: Color, _: &mut Canvas) {
        GHOSTS.with_borrow_mut(|ghosts| ghosts.push(StateId::of(moment.now)));
    }
}

impl Player {
    /// Draws the picture, and returns the state that the spy was asked to draw.
    pub fn drawn(&mut self) -> StateId {
        self.app.draw();
        DRAWN.get()
    }

    /// Draws the picture, and returns the states that the spy was asked to draw as ghosts.
    pub fn ghosts(&mut self) -> Vec<StateId> {
        GHOSTS.take();
        self.app.draw();
        GHOSTS.take()
    }
}

/// The states that the spy was updated with since the last call, without consecutive repeats.
pub fn take_updates() -> Vec<StateId> {
    let mut updates = UPDATES.take();
    updates.dedup();
    updates
}

/// The states of a replay from tick 1, when it is played straight through with no application.
pub fn straight_run(path: impl AsRef<Path>) -> Vec<StateId> {
    let (replay, setup) = Replay::<Reprise>::open(path).unwrap();
    let mut run = Run::new(&setup);
    let mut states = Vec::new();
    for frame in replay.inputs().frames_after(0) {
        run.step(frame);
        states.push(StateId::of(run.state()));
    }
    states
}
