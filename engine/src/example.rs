//! The smallest game there is, for the examples in this crate's documentation.
//!
//! A dot walks to a goal on its right. `examples/orchard` is a better game to learn from.

use crate::Result;
use crate::draw::{Canvas, Color};
use crate::files::{BuiltIn, Data};
use crate::sim::{Counter, Phase, Run, Schedule, Setup, Simulation, State, Tick};
use crate::stock::{Moment, View};
use crate::text::Node;
use crate::value::{Rect, Vec2};

crate::actions! {
    pub enum Action in "play" { Left, Right, Jump }
    opposites: [(Left, Right)];
}

crate::components! {
    pub struct Parts {}
}

/// The rules. A level is the goal's distance, and the state is the dot's.
pub struct Walk {
    goal: i32,
}

impl Simulation for Walk {
    const NAME: &'static str = "walk";
    const COUNTERS: &'static [Counter<Self>] =
        &[("distance", |state| state.globals.unsigned_abs())];

    type Action = Action;
    type Components = Parts;
    type Globals = i32;
    type Level = i32;

    fn files() -> Vec<BuiltIn> {
        let bindings = br#"(play: { Left: "A", Right: "D", Jump: "Space" })"#;
        vec![
            ("levels/meadow.ron", b"100"),
            ("bindings/default.ron", bindings),
        ]
    }

    fn read_level(node: Node, _: Option<&Data>) -> Result<i32> {
        node.parse()
    }

    fn new(setup: &Setup<Self>) -> Self {
        Self { goal: *setup.level }
    }

    fn schedule(&self) -> Schedule<Self> {
        Schedule::default().add(Phase::Update, "walk", walk)
    }

    fn player(state: &State<Self>) -> Option<Vec2> {
        Some(Vec2::new(state.globals, 100))
    }
}

fn walk(tick: &mut Tick<Walk>) {
    *tick.globals += tick.input.axis(Action::Left, Action::Right);
    if *tick.globals >= tick.rules.goal {
        tick.finish();
    }
}

/// The looks: a white square.
pub struct WalkView;

impl View for WalkView {
    type Game = Walk;
    const TITLE: &'static str = "Walk";

    fn new(_: &Run<Walk>) -> Self {
        Self
    }

    fn draw(&self, moment: &Moment<Walk>, canvas: &mut Canvas) {
        canvas.fill(Rect::new(moment.now.globals, 100, 4, 4), Color::WHITE);
    }
}
