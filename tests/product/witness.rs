//! A view that draws nothing, and tells which states it was shown, each as its tick and its hash.

use std::cell::{Cell, RefCell};
use std::path::Path;

use reprise::Reprise;
use reprise::engine::app::Context;
use reprise::engine::draw::{Canvas, Color};
use reprise::engine::replay::Replay;
use reprise::engine::sim::{Run, State};
use reprise::engine::stock::{Moment, View};

use crate::player::Player;

pub type Sight = (u32, u64);

thread_local! {
    static SEEN: RefCell<Vec<Sight>> = RefCell::default();
    static DRAWN: Cell<Sight> = Cell::default();
    static GHOSTS: RefCell<Vec<Sight>> = RefCell::default();
}

pub struct Witness;

fn sight(state: &State<Reprise>) -> Sight {
    (state.tick(), state.hash())
}

impl View for Witness {
    type Game = Reprise;

    const TITLE: &'static str = "Witness";

    fn new(_: &Run<Reprise>) -> Self {
        Self
    }

    fn update(&mut self, run: &Run<Reprise>, _: &mut Context) {
        SEEN.with_borrow_mut(|seen| seen.push(sight(run.state())));
    }

    fn draw(&self, moment: &Moment<Reprise>, _: &mut Canvas) {
        DRAWN.set(sight(moment.now));
    }

    fn draw_ghost(moment: &Moment<Reprise>, _: Color, _: &mut Canvas) {
        GHOSTS.with_borrow_mut(|ghosts| ghosts.push(sight(moment.now)));
    }
}

impl Player {
    pub fn drawn(&mut self) -> Sight {
        self.0.draw();
        DRAWN.get()
    }

    pub fn ghosts(&mut self) -> Vec<Sight> {
        GHOSTS.take();
        self.0.draw();
        GHOSTS.take()
    }
}

/// Those that the view was updated with since the last call.
pub fn seen() -> Vec<Sight> {
    let mut seen = SEEN.take();
    seen.dedup();
    seen
}

/// A straight run, from tick 1.
pub fn headless(path: impl AsRef<Path>) -> Vec<Sight> {
    let (replay, setup) = Replay::<Reprise>::open(path).unwrap();
    let mut run = Run::new(&setup);
    replay
        .inputs()
        .frames_after(0)
        .map(|frame| (run.step(frame), sight(run.state())).1)
        .collect()
}
