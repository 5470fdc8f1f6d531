//! A game for tests, with four players and every kind of action.

use super::{Phase, Schedule, Setup, Simulation, State, Tick};
use crate::Result;
use crate::files::{BuiltIn, Data};
use crate::text::Node;
use crate::value::Vec2;

crate::actions! {
    pub enum Work in "play" { Quit, Aim, Grab, Steer, Throttle }
    triggers: [Work::Throttle],
    axes: [Steer];
    pointer: Work::Grab,
    sticks: [Aim]
}

crate::components! { pub struct Parts {} }

/// Each player moves by their stick and trigger. A level is how far right the last has to get.
pub struct Crew(Setup<Self>);

impl Simulation for Crew {
    const NAME: &'static str = "crew";
    const MAX_PLAYERS: usize = 4;

    type Action = Work;
    type Components = Parts;
    type Globals = [Vec2; 4];
    type Level = i32;

    fn files() -> Vec<BuiltIn> {
        vec![("levels/far.ron", b"1000")]
    }

    fn read_level(node: Node, _: Option<&Data>) -> Result<i32> {
        node.parse()
    }

    fn new(setup: &Setup<Self>) -> Self {
        Self(setup.clone())
    }

    fn schedule(&self) -> Schedule<Self> {
        Schedule::default().add(Phase::Update, "work", work)
    }

    fn position_of(state: &State<Self>, player: usize) -> Option<Vec2> {
        Some(state.globals[player])
    }
}

fn work(tick: &mut Tick<Crew>) {
    for player in 0..4 {
        let input = tick.input.player(player);
        tick.globals[player] += input.stick(Work::Aim) + input.stick(Work::Throttle);
        if tick.pressed_by(player, Work::Quit) {
            tick.lose();
        }
    }
    if tick.globals[tick.rules.0.players - 1].x >= *tick.rules.0.level {
        tick.finish();
    }
}

pub fn crew_of(players: usize, goal: i32) -> Setup<Crew> {
    Setup {
        players,
        ..Setup::new(goal)
    }
}
