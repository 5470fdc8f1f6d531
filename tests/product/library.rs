//! The library of recordings, worked with raw events.

use reprise::Picture;
use reprise::engine::input::Key;
use reprise::engine::stock::Library;

use crate::player::Player;
use crate::sandbox::{Sandbox, eventually};

const NEWER: &str = "1-1_2026-03-02_10-00-00.replay";
const OLDER: &str = "1-1_2026-03-01_10-00-00.replay";

fn stocked() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        &format!("home/replays/{NEWER}"),
        std::fs::read("replays/1-1-pinned.replay").unwrap(),
    );
    sandbox.write(
        &format!("home/replays/{OLDER}"),
        std::fs::read("replays/recorded-pinned.replay").unwrap(),
    );
    sandbox
}

fn files(sandbox: &Sandbox) -> Vec<String> {
    let entries = std::fs::read_dir(sandbox.path("home/replays")).unwrap();
    let mut names: Vec<_> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

/// With the newest recording watched and left again, which shows that the list has come.
fn opened(sandbox: &Sandbox) -> Player {
    let mut player = Player::start(sandbox, |_| Box::new(Library::<Picture>::default()));
    player.until("a recording plays", |it| {
        it.0.music().is_some() || it.tap(&[Key::Space]).0.music().is_some()
    });
    player.tap(&[Key::Escape]);
    player
}

#[test]
fn renaming_replaces_nothing_and_keeping_can_be_undone() {
    let sandbox = stocked();
    let mut player = opened(&sandbox);
    player
        .tap(&[Key::N])
        .type_text(OLDER)
        .tap(&[Key::Enter])
        .until_it_shows("another recording has this name");
    player
        .tap(&[Key::N])
        .type_text("../out")
        .tap(&[Key::Enter, Key::Escape, Key::Down, Key::F]);
    eventually("it is kept", || {
        files(&sandbox) == ["1-1_2026-03-01_10-00-00-kept.replay", NEWER]
    });
    drop(player);

    opened(&sandbox)
        .tap(&[Key::Down, Key::F, Key::Up, Key::N])
        .type_text("très bien")
        .tap(&[Key::Enter]);
    assert_eq!(files(&sandbox), [OLDER, "très bien.replay"]);
}

#[test]
fn deleting_asks_first_and_the_first_answer_is_no() {
    let sandbox = stocked();
    opened(&sandbox).tap(&[Key::Delete, Key::Enter]);
    assert_eq!(files(&sandbox), [OLDER, NEWER]);
    opened(&sandbox)
        .tap(&[Key::Delete, Key::Up, Key::Enter])
        .until_it_shows("Deleted");
    assert_eq!(files(&sandbox), [OLDER]);
}

#[test]
fn a_damaged_file_is_shown_as_such() {
    let sandbox = stocked();
    let mut bytes = std::fs::read("replays/1-1-pinned.replay").unwrap();
    bytes[99] ^= 1;
    sandbox.write("home/replays/1-1_2026-03-03_10-00-00.replay", bytes);
    let mut player = Player::start(&sandbox, |_| Box::new(Library::<Picture>::default()));
    // Only a row that has been read has a level, whose name starts at the left.
    let has_level = |it: &mut Player| {
        it.0.draw()
            .quads()
            .iter()
            .any(|quad| quad.target.min.x == 12 && quad.target.min.y == 62)
    };
    player
        .until("the last row is read", has_level)
        .looks_like("library");
    player.tap(&[Key::Enter]).until_it_shows("damaged");
}
