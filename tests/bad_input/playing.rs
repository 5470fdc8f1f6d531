//! What has to hold of any level or replay that a reader accepts.

use std::path::Path;

use reprise::RepriseView;
use reprise::engine::app::{App, Folders, Scene};
use reprise::engine::input::{Key, RawInput};
use reprise::engine::replay::{self, Inputs, Replay, Status};
use reprise::engine::sim::{Action, FULL_TILT, Frame, Run, Setup, Simulation};
use reprise::engine::stock;
use reprise::engine::value::{Random, Vec2};

/// How long an accepted level or replay is played for.
pub const PLAY_TICKS: u32 = 240;

/// Checks that the world's invariants hold on every tick, that the solver can judge the last
/// state, and that a recording of the run verifies. The recording is saved in `folder`.
pub fn assert_playable<S: Simulation>(setup: &Setup<S>, inputs: Inputs<S::Action>, folder: &Path) {
    let mut run = Run::new(setup);
    for frame in inputs.frames_after(0) {
        run.step(frame);
        let tick = run.state().tick();
        assert_eq!(run.rules().check(run.state()), Ok(()), "at tick {tick}");
    }
    // The solver refuses a run of several levels.
    if setup.series.is_none() {
        S::guide(&Run::new(setup)).standing(run.state());
    }

    // The hash chooses the format, so that each gets half of the cases.
    let file_name = if run.state().hash() & 1 == 0 {
        "copy.replay"
    } else {
        "copy.replay.ron"
    };
    let path = folder.join(file_name);
    Replay::new("copy", setup, inputs).save(&path).unwrap();
    let verdict = replay::verify::<S>(&path);
    assert_eq!(verdict.status(), Status::Ok, "{:?}", verdict.error());
}

pub fn assert_playable_at_random<S: Simulation>(setup: &Setup<S>, seed: usize, folder: &Path) {
    assert_playable(setup, random_inputs::<S>(seed, setup.players), folder);
}

pub fn random_inputs<S: Simulation>(seed: usize, players: usize) -> Inputs<S::Action> {
    let mut random = Random::new(seed as u64);
    let mut inputs = Inputs::default();
    while inputs.ticks() < PLAY_TICKS {
        let mut frame = Frame::EMPTY;
        for player in 0..players {
            frame = frame.with_player(player, random_frame(&mut random));
        }
        inputs.push(random.range(1..=16) as u32, frame).unwrap();
    }
    inputs
}

fn random_frame<A: Action>(random: &mut Random) -> Frame<A> {
    let percent_held = |action: A| if action.name() == "Right" { 70 } else { 25 };
    let mut frame: Frame<A> = A::ALL
        .iter()
        .copied()
        .filter(|&action| random.chance(percent_held(action)))
        .collect();
    let pointer = Vec2::new(random.range(-20..=120), random.range(-20..=120));
    if A::POINTER.is_some_and(|action| frame.holds(action)) {
        frame = frame.pointing(pointer);
    }
    for stick in [A::STICKS, A::AXES, A::TRIGGERS].concat() {
        let [x, y] = [(); 2].map(|()| random.range(-FULL_TILT..=FULL_TILT));
        frame = frame.with_stick(stick, Vec2::new(x, y));
    }
    frame
}

/// Draws a scene, in play with the debug views too.
pub fn press_keys_and_draw(scene: Box<dyn Scene>, folders: Folders) {
    let mut app = App::new(folders, stock::bindings::<RepriseView>(), scene).unwrap();
    for key in [Key::D, Key::Space, Key::J, Key::F1, Key::F3] {
        app.handle(RawInput::KeyDown { key, printed: None });
        for _ in 0..12 {
            app.tick();
        }
        app.draw();
    }
    app.pixels();
}
