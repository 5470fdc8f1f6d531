//! The stock scenes with a game whose recorded actions have a context of their own.

mod ghosts;
mod own_game;

use super::{Moment, Play, View, bindings};
use crate::Result;
use crate::app::{App, Folders};
use crate::draw::{Canvas, Color};
use crate::files::{BuiltIn, Data};
use crate::input::{Key, Mapper, RawInput};
use crate::sim::{Phase, Run, Schedule, Setup, Simulation, State, Tick};
use crate::text::{Node, Source};
use crate::value::{Rect, Vec2};

crate::actions! { enum Move in "game" { Step } }
crate::components! { struct Parts {} }

const GHOST_AREA: Rect = Rect::new(50, 100, 7, 7);

struct Stepper;

impl Simulation for Stepper {
    const NAME: &'static str = "stepper";

    type Action = Move;
    type Components = Parts;
    type Globals = i32;
    type Level = i32;

    fn files() -> Vec<BuiltIn> {
        vec![
            ("levels/one.ron", b"1"),
            ("bindings/default.ron", br#"(game: { Step: "D" })"#),
        ]
    }

    fn read_level(node: Node, _: Option<&Data>) -> Result<i32> {
        node.parse()
    }

    fn new(_: &Setup<Self>) -> Self {
        Self
    }

    fn schedule(&self) -> Schedule<Self> {
        Schedule::default().add(Phase::Update, "step", step)
    }

    fn player(state: &State<Self>) -> Option<Vec2> {
        Some(Vec2::new(state.globals, 100))
    }
}

fn step(tick: &mut Tick<Stepper>) {
    *tick.globals += i32::from(tick.pressed(Move::Step));
}

impl View for Stepper {
    type Game = Self;
    const TITLE: &'static str = "Stepper";

    fn new(_: &Run<Self>) -> Self {
        Self
    }

    fn draw(&self, moment: &Moment<Self>, canvas: &mut Canvas) {
        canvas.fill(Rect::new(moment.now.globals, 100, 7, 7), Color::WHITE);
    }

    fn draw_ghost(_: &Moment<Self>, tint: Color, canvas: &mut Canvas) {
        canvas.fill(GHOST_AREA, tint);
    }
}

#[test]
fn recorded_actions_work_in_play_whatever_their_context() {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::of::<Stepper>(home.path());
    let play = Play::<Stepper>::new("one", &folders.data).unwrap();
    let mut app = App::new(folders, bindings::<Stepper>(), Box::new(play)).unwrap();
    app.handle(RawInput::KeyDown {
        key: Key::D,
        printed: None,
    });
    app.tick();
    let after_one_step = Rect::new(1, 100, 7, 7);
    assert!(
        app.draw()
            .quads()
            .iter()
            .any(|quad| quad.target == after_one_step)
    );
}

#[test]
fn they_conflict_with_the_actions_of_play_and_are_off_in_menus() {
    let file = Source::new("mine.ron", r#"(game: { Step: ["R", "Enter"] })"#);
    let (changed, warnings) = bindings::<Stepper>().changed_by(&file).unwrap();
    let messages: Vec<_> = warnings.iter().map(|warning| warning.message()).collect();
    assert_eq!(
        messages,
        ["`R` now fires `game.Step`, and no longer `Restart`"]
    );

    let mut mapper = Mapper::new(changed);
    mapper.enter("play");
    assert!(mapper.is_in::<Move>());
    mapper.enter("menu");
    mapper.handle(RawInput::KeyDown {
        key: Key::R,
        printed: None,
    });
    mapper.tick();
    assert!(!mapper.held(Move::Step) && !mapper.is_in::<Move>());
}
