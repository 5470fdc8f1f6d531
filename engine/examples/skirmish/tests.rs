//! The game's tests. None needs a display.

use reprise_engine::app::{App, Folders};
use reprise_engine::input::{Key, PadAxis, PadButton, PadId, RawInput};
use reprise_engine::replay::{self, Replay, Status};
use reprise_engine::stock::{self, View};
use reprise_engine::{search, value::Vec2};

use crate::Title;
use crate::rules::{Pilot, Skirmish};
use crate::view::SkirmishView;

#[test]
fn is_deterministic() {
    search::check_determinism::<Skirmish>().unwrap();
}

#[test]
fn replays() {
    insta::glob!("replays/*", |path| {
        insta::assert_snapshot!(replay::transcript::<Skirmish>(path).unwrap());
    });
}

fn tap(app: &mut App, keys: &[Key]) {
    for &key in keys {
        app.handle(RawInput::KeyDown { key, printed: None });
        app.handle(RawInput::KeyUp { key });
        (0..2).for_each(|_| app.tick());
    }
}

#[test]
fn a_keyboard_and_a_pad_lose_together_and_try_again() {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::of::<Skirmish>(home.path());
    let bindings = stock::bindings::<SkirmishView>();
    let mut app = App::new(folders, bindings, Box::new(Title::new())).unwrap();
    app.set_picture_size(SkirmishView::SIZE);
    tap(&mut app, &[Key::Down, Key::Down, Key::Down, Key::Enter]);
    tap(&mut app, &[Key::Up, Key::Up, Key::Up, Key::Enter]);

    app.handle(RawInput::PadDown(PadId(7), PadButton::Mode));
    app.handle(RawInput::PadUp(PadId(7), PadButton::Mode));
    app.handle(RawInput::PadMoved(PadId(7), PadAxis::LeftX, 70));
    tap(&mut app, &[Key::W]);
    (0..3600).for_each(|_| app.tick());
    tap(&mut app, &[Key::Enter]);
    drop(app);

    let files = home.path().join("replays").read_dir().unwrap();
    let mut paths = Vec::from_iter(files.map(|file| file.unwrap().path()));
    paths.sort_by_key(|path| replay::verify::<Skirmish>(path).ticks());
    assert_eq!(paths.len(), 2);
    let lost = replay::verify::<Skirmish>(&paths[1]);
    assert_eq!(lost.status(), Status::Ok);
    assert!(lost.lost());

    let (replay, setup) = Replay::<Skirmish>::open(&paths[1]).unwrap();
    let first = replay.inputs().frames_after(0).next().unwrap();
    assert_eq!(setup.players, 2);
    assert_eq!(first.stick(Pilot::Move), Vec2::new(0, -127));
    // 70% of the travel is five eighths of what is past the dead zone.
    assert_eq!(first.player(1).stick(Pilot::Move), Vec2::new(79, 0));
}
