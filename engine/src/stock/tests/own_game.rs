//! The stock scenes in a game with sticks, players, saves and a picture of another size.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::app::{App, Context, Cue, Folders, Next, SaveFile, Scene};
use crate::draw::{Canvas, Color};
use crate::input::{Key, RawInput};
use crate::replay::Replay;
use crate::sim::Run;
use crate::sim::crew::Crew;
use crate::stock::{self, ControlsScreen, Moment, OptionsScreen, Play, View};
use crate::value::{Name, Rect, Vec2};

struct CrewView;

impl View for CrewView {
    type Game = Crew;
    const TITLE: &'static str = "Crew";
    const SIZE: Vec2 = Vec2::new(160, 100);

    fn new(_: &Run<Crew>) -> Self {
        Self
    }

    fn update(&mut self, _: &Run<Crew>, cx: &mut Context) {
        let hum = Cue::new(Name::new("hum"));
        cx.play_cue(hum.volume(0.2));
        cx.play_cue(hum.volume(0.6).pitch(f64::NAN).pan(-3.0));
    }

    fn draw(&self, _: &Moment<Crew>, canvas: &mut Canvas) {
        canvas.fill(canvas.bounds(), Color::GOOD);
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Endings(Vec<(u32, bool)>);

impl SaveFile for Endings {
    const NAME: &'static str = "endings";
}

fn start(home: &Path, bindings: &str, scene: impl Scene + 'static) -> App {
    std::fs::write(home.join("bindings.ron"), bindings).unwrap();
    let bindings = stock::bindings::<CrewView>();
    let mut app = App::new(Folders::of::<Crew>(home), bindings, Box::new(scene)).unwrap();
    app.set_picture_size(CrewView::SIZE);
    app
}

fn play(home: &Path) -> Play<CrewView> {
    Play::new("far", &Folders::of::<Crew>(home).data).unwrap()
}

fn hold(app: &mut App, key: Key, ticks: u32) {
    app.handle(RawInput::KeyDown { key, printed: None });
    (0..ticks).for_each(|_| app.tick());
    app.handle(RawInput::KeyUp { key });
    app.tick();
}

#[test]
fn the_game_hears_of_each_win_and_loss_and_keeps_them_from_day_to_day() {
    let home = tempfile::tempdir().unwrap();
    for _ in 0..2 {
        let scene = play(home.path()).waiting_at_start().on_end(|ending, cx| {
            let end = (ending.state.tick(), ending.state.finished());
            cx.save(move |endings: &mut Endings| endings.0.push(end));
            Next::Push(Box::new(OptionsScreen::default()))
        });
        let mut app = start(home.path(), r#"(play: { Aim: "WASD", Quit: "X" })"#, scene);
        hold(&mut app, Key::D, 20);
        hold(&mut app, Key::Escape, 1);
        hold(&mut app, Key::X, 1);
    }
    let saved = std::fs::read_to_string(home.path().join("saves/endings.ron")).unwrap();
    let Endings(endings) = ron::from_str(&saved).unwrap();
    assert_eq!(endings, [(8, true), (1, false)].repeat(2));
}

#[test]
fn a_smaller_picture_fills_what_it_can_and_the_mouse_aims_in_its_pixels() {
    let home = tempfile::tempdir().unwrap();
    let scene = play(home.path()).with_seed(5).waiting_at_start();
    let mut app = start(home.path(), r#"(play: { Aim: "Mouse", Quit: "X" })"#, scene);
    app.resize(Vec2::new(800, 500));
    // The window has room for twice 384 × 216, and that for four times the game.
    let first_quad = app.draw().quads()[0];
    assert_eq!(first_quad.target, Rect::new(64, 16, 640, 400));

    let corner = app.viewport().min + first_quad.target.min;
    app.handle(RawInput::MouseMoved(corner + Vec2::new(12, 0) * 4));
    app.tick();
    hold(&mut app, Key::X, 1);
    let loudest = Cue::new(Name::new("hum")).volume(0.6).pan(-1.0);
    assert_eq!(Vec::from_iter(app.take_cues()), [loudest]);
    drop(app);

    let file = home.path().join("replays").read_dir().unwrap().next();
    let (replay, setup) = Replay::<Crew>::open(file.unwrap().unwrap().path()).unwrap();
    assert_eq!(
        format!("{:?}", replay.inputs()),
        "[(1, [Quit, Aim(32, 0)])]"
    );
    assert_eq!(setup.seed, 5);
}

#[test]
fn the_controls_screen_switches_a_whole_source_and_steps_an_option() {
    let home = tempfile::tempdir().unwrap();
    let mut app = start(
        home.path(),
        r#"(play: { Quit: "S" })"#,
        ControlsScreen::default(),
    );
    // The second Enter agrees to take S from Quit.
    let keys = [
        [Key::Down, Key::Enter, Key::Enter].as_slice(),
        &[Key::Down; 5],
        &[Key::Enter],
    ];
    keys.concat()
        .into_iter()
        .for_each(|key| hold(&mut app, key, 1));
    drop(app);

    let saved = std::fs::read_to_string(home.path().join("bindings.ron")).unwrap();
    for entry in ["Quit: []", r#"AimDown: ["S"]"#, "Aim: (dead_zone: 25)"] {
        assert!(saved.contains(entry), "{saved}");
    }
}
