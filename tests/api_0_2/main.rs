//! A program that uses all that release 0.2 added to the documented API.
//!
//! Like `api_0_1`, it is never changed to follow the API, and its `pub` functions are there to be
//! type-checked.

#![allow(clippy::type_complexity, reason = "signatures are spelled out in full")]
#![allow(
    missing_docs,
    reason = "items are `pub` only so that they count as used"
)]

pub mod drones;

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use drones::{Drones, Pilot};
use reprise::engine::app::{App, Context, Cue, Next, SaveFile, Scene};
use reprise::engine::assets::Image;
use reprise::engine::draw::{Canvas, Color, DrawList, Point, Quad, Sprite};
use reprise::engine::ecs::{About, Components, EventContext, EventFilter, Heard};
use reprise::engine::files::{BuiltIn, Data};
use reprise::engine::input::{Key, Mapper, PadAxis, PadButton, PadId, PadKind, RawInput};
use reprise::engine::replay::{self, Inputs, Verdict};
use reprise::engine::search::{self, Search, Unsolved};
use reprise::engine::sim::{
    Action, Assessment, Frame, Lost, Run, Setup, Simulation, Standing, State,
};
use reprise::engine::stock::{self, Ending, Moment, Online, Play, Recorder, Renderer, View};
use reprise::engine::text::Source;
use reprise::engine::ui::{self, Choices, Dialog};
use reprise::engine::value::{Angle, Name, Vec2};
use reprise::engine::{Result, built_in};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Score(u32);

impl SaveFile for Score {
    const NAME: &'static str = "score";
    const FORMAT: u32 = 2;
}

pub fn app(app: &mut App, cx: &mut Context, scene: Box<dyn Scene>) {
    let _: fn(&mut App, Vec2) = App::set_picture_size;
    let _: Vec<Cue> = app.take_cues().collect();
    let _: Next = Next::PopAndPush(1, scene);

    let cue = Cue::new(Name::new("a")).volume(0.5).pitch(2.0).pan(-1.0);
    let _: (Name, f64, f64, f64) = (cue.name, cue.volume, cue.pitch, cue.pan);
    cx.play_cue(cue);
    cx.notify(7);
    let _: fn(&Context, Vec2) -> Vec2 = Context::pointer_in;
    cx.save(|score: &mut Score| score.0 += 1);
    let _: &Score = cx.saved();
}

pub fn draw(canvas: &mut Canvas, list: &DrawList, quad: &Quad, sprite: Sprite, point: Point) {
    canvas.fitted(Vec2::ZERO, |canvas| canvas.cover(Color::TEXT));
    canvas.line(point, Vec2::ZERO, 1, Color::TEXT);
    canvas.circle(point, 4, Color::TEXT);
    canvas.ring(point, 4, 1, Color::TEXT);
    canvas.sprite(sprite.rotated(Angle(1)), point.rotated(Angle(1)));
    let _: (&[Arc<Image>], Vec2) = (list.textures(), list.size());
    let _: (usize, Angle) = (quad.texture, quad.rotation);
    let _: [(Point, Vec2); 6] = quad.triangles();
}

pub fn ui<T>(first: T, second: T, cx: &mut Context, canvas: &mut Canvas) {
    let mut choices = Choices::new([("First", first)], Vec2::ZERO);
    choices.set_details(|_: &T| Some(String::new()));
    let _: Option<&T> = choices.selected();
    let _: Option<&mut T> = choices.update(cx);
    choices.draw(canvas);

    let mut dialog = Dialog::new("Heading", vec![String::new()], vec![("Second", second)]);
    let _: &mut Choices<T> = &mut dialog.choices;
    let _: Next = dialog.update(cx, |_: &mut T, _: &mut Context| Next::Stay);
    dialog.draw(canvas);
    let _: fn(&mut Context) -> Next = ui::go_back;
}

pub fn input<S: Simulation>(pad: PadId) {
    let _: fn(&mut Mapper, usize) = Mapper::set_players;
    let _: fn(&Mapper, &State<S>, Vec2) -> Frame<S::Action> = Mapper::frame_for;
    let _: fn(&Mapper, usize, S::Action) -> String = Mapper::prompt_for;
    let _: [&[S::Action]; 3] = [S::Action::STICKS, S::Action::AXES, S::Action::TRIGGERS];
    let _: PadKind = PadKind::Unknown;
    let _: [RawInput; 3] = [
        RawInput::NumberedPadDown(pad, 0),
        RawInput::NumberedPadUp(pad, 0),
        RawInput::NumberedPadMoved(pad, 0, -100),
    ];
    let _: [reprise::Action; 4] = [
        reprise::Action::Echo,
        reprise::Action::Retake,
        reprise::Action::Discard,
        reprise::Action::Clear,
    ];
}

/// Each plainer name is the same type as its twin, whose members `api_0_1` uses.
pub fn plainer_names<C: Components, Out>(heard: Heard<C, Out>) {
    let _: EventContext<C, Out> = heard;
    let _: fn(About) -> EventFilter = |filter| filter;
    let _: fn(Standing) -> Assessment = |assessment| assessment;
    let _: fn(reprise::Picture) -> reprise::RepriseView = |view| view;
}

pub fn tools<S: Simulation>(search: &Search, setup: &Setup<S>, verdict: &Verdict, path: &Path) {
    let _: Vec<BuiltIn> = built_in!["drones.rs"];
    let _: fn(&Data) -> Vec<String> = replay::level_ids;
    let _: Result<String> = replay::transcript::<S>(path);
    let _: Result<Vec<String>> = replay::diff::<S>(path, path);
    let _: fn(&State<S>, &State<S>) -> Vec<String> = replay::diff_states;
    let _: (Option<u32>, Option<u64>) = (verdict.ticks(), verdict.hash());
    let _: (bool, bool) = (verdict.finished(), verdict.lost());
    let _: Option<u32> = verdict.counter("deaths");

    let inputs = Inputs::default();
    let _: fn() -> Result<()> = search::check_determinism::<S>;
    let _: Result<Inputs<S::Action>, Unsolved<S>> = search.repair(setup, &inputs, Some(setup));
    let _: Option<Inputs<S::Action>> = search.shrink(setup, &inputs, State::is_over);
}

pub fn stock<V: View, P: AsRef<Path>>(play: Play<V>, online: Online<V>, moment: Moment<V::Game>) {
    let _: Vec2 = V::SIZE;
    let _: fn(&mut V, usize) = V::follow_player;
    let _: Option<usize> = moment.own_player;
    let run = Run::new(&Setup::new(replay::level::<V::Game>("").unwrap()));
    let _: Moment<V::Game> = Moment::new(run.state(), &run, 0.5, moment.cx);

    let _: Play<V> = play
        .with_seed(7)
        .with_players(2)
        .with_upgrades(&["boots"])
        .waiting_at_start()
        .on_end(|ending: Ending<V::Game>, _: &mut Context| {
            let _: (&Setup<V::Game>, &State<V::Game>) = (ending.setup, ending.state);
            let _: (&str, Option<usize>) = (ending.level, ending.own_player);
            let _: bool = ending.is_assisted;
            Next::Stay
        });

    let _: fn(&Data) -> Result<Online<V>> = Online::host;
    let _: fn() -> Online<V> = Online::join;
    let _: Box<dyn Scene> = Box::new(online.on_result(|_: Ending<V::Game>, _: &mut Context| {}));

    let _: fn(&Setup<V::Game>, Inputs<_>, i32) -> Result<Renderer<V>> = Renderer::new;
    let _: fn(&mut Renderer<V>, u32) -> Image = Renderer::image;
    let _: fn(&mut Renderer<V>, RangeInclusive<u32>, P) -> Result<()> = Renderer::save_gif;
}

pub fn recorder<S: Simulation>() {
    let _: fn(&str, &Setup<S>, &Context) -> Recorder<S> = Recorder::start;
    let _: fn(&mut Recorder<S>, &State<S>, &Context) = Recorder::record;
    let _: fn(Recorder<S>, &State<S>, &Context) = Recorder::finish;
}

#[test]
fn each_player_steers_their_own_drone_until_time_is_up() {
    let mut setup = Setup::<Drones>::new(replay::level::<Drones>("field").unwrap());
    setup.players = 2;
    let mut run = Run::new(&setup);
    assert_eq!(run.players(), 2);

    // The second drone faces down, and full thrust adds a pixel a tick to its speed.
    let thrust = Frame::EMPTY.with_stick(Pilot::Thrust, Vec2::new(127, 0));
    for _ in 0..3 {
        run.step(Frame::EMPTY.with_player(1, thrust));
    }
    let places = [0, 1].map(|player| Drones::position_of(run.state(), player));
    assert_eq!(places, [Some(Vec2::ZERO), Some(Vec2::new(40, 6))]);

    while !run.state().is_over() {
        run.step(Frame::EMPTY);
    }
    assert!(run.state().lost());
    assert_eq!(run.events().read::<Lost>().count(), 1);
}

#[test]
fn the_frozen_replays_keep_their_outcomes_and_hashes() {
    let folder = Path::new("tests/frozen/0.2/drones");
    let verdicts = std::fs::read_to_string(folder.join("verdicts.jsonl")).unwrap();
    assert!(!verdicts.is_empty());
    for line in verdicts.lines() {
        let old: serde_json::Value = line.parse().unwrap();
        let new = replay::verify::<Drones>(folder.join(old["file"].as_str().unwrap()));
        assert_eq!(new.status(), replay::Status::Ok, "{line}");
        assert_eq!(format!("{:016x}", new.hash().unwrap()), old["hash"]);
        assert_eq!(new.lost(), old["outcome"] == "lost", "{line}");
    }
}

struct DronesView;

impl View for DronesView {
    type Game = Drones;

    const TITLE: &'static str = "Drones";
    const SIZE: Vec2 = Vec2::new(480, 270);

    fn new(_: &Run<Drones>) -> Self {
        Self
    }

    fn draw(&self, _: &Moment<Drones>, _: &mut Canvas) {}

    fn follow_player(&mut self, _: usize) {}
}

#[test]
fn the_frozen_bindings_of_sticks_mean_what_they_did() {
    let file = Source::new("", include_str!("../frozen/0.2/drones/bindings.ron"));
    let (bindings, _) = stock::bindings::<DronesView>().changed_by(&file).unwrap();
    let mut mapper = Mapper::new(bindings);
    mapper.handle(RawInput::PadDown(PadId(0), PadButton::South));
    mapper.set_players(2);
    mapper.enter("play");
    for key in [Key::W, Key::O, Key::Space, Key::L] {
        mapper.handle(RawInput::KeyDown { key, printed: None });
    }
    // This is half of the travel past the dead zone. The curve squares it, and y is inverted.
    mapper.handle(RawInput::PadMoved(PadId(0), PadAxis::RightY, 55));
    mapper.tick();

    let mut setup = Setup::<Drones>::new(replay::level::<Drones>("field").unwrap());
    setup.players = 2;
    let frame = mapper.frame_for(Run::new(&setup).state(), Vec2::ZERO);
    assert_eq!(frame.stick(Pilot::Move), Vec2::new(0, -127));
    assert_eq!(frame.stick(Pilot::Aim), Vec2::new(0, -32));
    assert_eq!(frame.amount(Pilot::Turn), 127);
    assert_eq!(frame.amount(Pilot::Thrust), 127);
    assert_eq!(frame.player(1).stick(Pilot::Move), Vec2::new(127, 0));
}
