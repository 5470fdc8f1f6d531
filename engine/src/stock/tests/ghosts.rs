//! The ghosts that a scene is started with.

use std::path::Path;

use super::{GHOST_AREA, Stepper};
use crate::app::{App, Folders, Scene};
use crate::files::Data;
use crate::input::{Key, RawInput};
use crate::replay::ReplayFile;
use crate::sim::Simulation;
use crate::stock::{Ghost, Ghosts, Play, Watch, bindings};

/// Writes `friend.replay.ron`, and loads it as `--ghost` does.
fn given_ghost(folder: &Path) -> Ghosts<Stepper> {
    let path = folder.join("friend.replay.ron");
    std::fs::write(&path, r#"(level: "one", inputs: [(500, [])])"#).unwrap();
    let replays = vec![ReplayFile::open(&path).unwrap()];
    Ghosts::load(replays, &Data::new(Stepper::files())).unwrap()
}

/// Taps the keys, and returns whether a ghost is drawn after that.
fn shows_ghost_after(app: &mut App, keys: &[Key]) -> bool {
    for &key in keys {
        app.handle(RawInput::KeyDown { key, printed: None });
        app.tick();
        app.handle(RawInput::KeyUp { key });
        app.tick();
    }
    let quads = app.draw().quads();
    quads.iter().any(|quad| quad.target == GHOST_AREA)
}

#[test]
fn the_menu_switches_them_in_play_and_in_the_theatre() {
    use Key::{Enter, Escape, G, Up};
    let home = tempfile::tempdir().unwrap();
    let ghosts = given_ghost(home.path());
    let folders = Folders::of::<Stepper>(home.path());
    let play = Play::<Stepper>::new("one", &folders.data).unwrap();
    let run = home.path().join("friend.replay.ron");
    let theatre = Watch::<Stepper>::new(run, &folders.data).unwrap();
    let cases: [(Box<dyn Scene>, &[Key]); 2] = [
        (
            Box::new(play.with_ghosts(ghosts.clone())),
            &[Escape, Up, Up, Up, Enter],
        ),
        (Box::new(theatre.with_ghosts(ghosts)), &[G]),
    ];
    for (scene, keys_to_menu) in cases {
        let mut app = App::new(folders.clone(), bindings::<Stepper>(), scene).unwrap();
        assert!(shows_ghost_after(&mut app, keys_to_menu));
        assert!(!shows_ghost_after(&mut app, &[Enter]));
        assert!(shows_ghost_after(&mut app, &[Enter]));
    }
}

#[test]
fn they_set_the_pace_unless_another_run_is_being_raced() {
    let home = tempfile::tempdir().unwrap();
    let mut ghosts = given_ghost(home.path());
    let run = ghosts.pacemaker().unwrap().playback.clone();
    ghosts.own = Some(Ghost::new("Rival", run));
    assert_eq!(ghosts.pacemaker().unwrap().name, "friend");
    ghosts.is_race = true;
    assert_eq!(ghosts.pacemaker().unwrap().name, "Rival");
}
