//! The traits of `engine::sim`, implemented with only the required items and with all of them.
//!
//! The types of the bare game derive no more than 0.1 asked for.

use std::path::Path;

use reprise::engine::files::{BuiltIn, Data};
use reprise::engine::sim::{
    Action, Counter, Finished, Frame, Guide, Phase, Run, Schedule, Setup, Simulation, Standing,
    State, Tick,
};
use reprise::engine::text::{Node, Source};
use reprise::engine::value::Vec2;
use reprise::engine::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::ecs::{Parts, Position};
use crate::macros::declared::Empty;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press;

impl Action for Press {
    const CONTEXT: &'static str = "play";
    const ALL: &'static [Self] = &[Self];
    const NAMES: &'static [&'static str] = &["Press"];

    fn index(self) -> usize {
        0
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct BareGlobals;

#[derive(PartialEq, Serialize)]
pub struct BareLevel;

/// A game with only the required items.
pub struct Bare;

impl Simulation for Bare {
    const NAME: &'static str = "bare";

    type Action = Press;
    type Components = Empty;
    type Globals = BareGlobals;
    type Level = BareLevel;

    fn files() -> Vec<BuiltIn> {
        Vec::new()
    }

    fn read_level(_: Node, _: Option<&Data>) -> Result<BareLevel> {
        Ok(BareLevel)
    }

    fn new(_: &Setup<Self>) -> Self {
        Self
    }

    fn schedule(&self) -> Schedule<Self> {
        Schedule::default()
    }
}

pub struct BareGuide;

impl Guide<Bare> for BareGuide {
    fn moves(&self, _: &State<Bare>) -> &[Frame<Press>] {
        &[]
    }

    fn standing(&self, _: &State<Bare>) -> Option<Standing> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Back,
    Forth,
}

impl Action for Step {
    const CONTEXT: &'static str = "play";
    const ALL: &'static [Self] = &[Self::Back, Self::Forth];
    const NAMES: &'static [&'static str] = &["Back", "Forth"];
    const OPPOSITES: &'static [(Self, Self)] = &[(Self::Back, Self::Forth)];
    const POINTER: Option<Self> = None;
    const OPTIONAL: &'static [Self] = &[Self::Back];

    fn index(self) -> usize {
        self as usize
    }

    fn name(self) -> &'static str {
        Self::NAMES[self.index()]
    }
}

/// A game with every item: walk to the goal. Its level is the goal, and its globals count presses.
pub struct Race {
    goal: i32,
}

fn enter(tick: &mut Tick<Race>) {
    tick.world.spawn((Position(Vec2::ZERO),));
}

fn walk(tick: &mut Tick<Race>) {
    *tick.globals += u32::from(tick.pressed(Step::Forth));
    tick.each::<&Position>(|tick, runner| {
        let Position(at) = tick.world.get_mut::<Position>(runner).unwrap();
        at.x += tick.input.axis(Step::Back, Step::Forth);
        if at.x == tick.rules.goal {
            tick.finish();
        }
    });
}

impl Simulation for Race {
    const NAME: &'static str = "race";
    const RULES: u32 = 2;
    const UPGRADES: &'static [&'static str] = &["boots"];
    const COUNTERS: &'static [Counter<Self>] = &[("presses", |state| state.globals)];

    type Action = Step;
    type Components = Parts;
    type Globals = u32;
    type Level = i32;

    fn files() -> Vec<BuiltIn> {
        vec![("levels/short.ron", b"3")]
    }

    fn read_level(node: Node, _: Option<&Data>) -> Result<i32> {
        node.parse()
    }

    fn import_level(_: &Source, _: &Path, _: &Data) -> Option<Result<(String, Vec<Error>)>> {
        None
    }

    fn doubt_level(_: &i32, _: Node) -> Vec<Error> {
        Vec::new()
    }

    fn new(setup: &Setup<Self>) -> Self {
        Self { goal: *setup.level }
    }

    fn schedule(&self) -> Schedule<Self> {
        Schedule::default()
            .add(Phase::Update, "walk", walk)
            .add(Phase::Start, "enter", enter)
    }

    fn capacity(&self) -> u32 {
        1
    }

    fn default_seed(_: &i32) -> u64 {
        7
    }

    fn level_name(_: &i32) -> Option<&str> {
        Some("The track")
    }

    fn player(state: &State<Self>) -> Option<Vec2> {
        state.world.query::<&Position>().single().map(|at| at.0)
    }

    fn guide(_: &Run<Self>) -> Box<dyn Guide<Self>> {
        Box::new(RaceGuide([Frame::EMPTY.with(Step::Forth)]))
    }

    fn check(&self, _: &State<Self>) -> Result<(), String> {
        Ok(())
    }
}

struct RaceGuide([Frame<Step>; 1]);

impl Guide<Race> for RaceGuide {
    fn moves(&self, _: &State<Race>) -> &[Frame<Step>] {
        &self.0
    }

    fn standing(&self, state: &State<Race>) -> Option<Standing> {
        Some(Standing::new(0, Race::player(state)?, ()))
    }

    fn impossible(&self) -> Option<String> {
        None
    }
}

#[test]
fn a_run_steps_finishes_and_is_restored() {
    let setup = Setup::<Race>::new(3);
    assert_eq!((setup.rules, setup.seed), (2, 7));
    let mut run = Run::new(&setup);
    let start = run.state().clone();

    for _ in 0..3 {
        assert!(!run.state().finished());
        run.step(Frame::from_iter([Step::Forth]));
    }
    assert!(run.state().finished());
    assert_eq!((run.state().tick(), run.state().globals), (3, 1));
    assert_eq!(Race::player(run.state()), Some(Vec2::new(3, 0)));
    assert!(run.events().read::<Finished>().eq([(None, Finished)]));

    run.restore(&start);
    assert_eq!(run.state().tick(), 0);
    assert_eq!(Race::player(run.state()), Some(Vec2::ZERO));
}

#[test]
fn the_items_left_out_keep_their_defaults() {
    assert_eq!(Bare::RULES, 1);
    assert_eq!((Bare::UPGRADES.len(), Bare::COUNTERS.len()), (0, 0));
    assert_eq!(Bare.capacity(), 1024);
    assert_eq!(Bare::default_seed(&BareLevel), 0);
    assert_eq!(Bare::level_name(&BareLevel), None);
    assert_eq!(BareGuide.impossible(), None);
    assert_eq!(Press.name(), "Press");
}
