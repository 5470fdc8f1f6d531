//! The library of recordings, worked with raw events.

use reprise::engine::draw::Quad;
use reprise::engine::input::Key;

use crate::player::Player;
use crate::sandbox::{Sandbox, eventually};

const NEWER: &str = "1-1_2026-03-02_10-00-00.replay";
const OLDER: &str = "1-1_2026-03-01_10-00-00.replay";

const RENAME: Key = Key::N;
const KEEP: Key = Key::F;

fn sandbox_with_recordings() -> Sandbox {
    let sandbox = Sandbox::new();
    for (replay, name) in [
        ("replays/1-1-pinned.replay", NEWER),
        ("replays/recorded-pinned.replay", OLDER),
    ] {
        sandbox.copy_in(replay, &format!("home/replays/{name}"));
    }
    sandbox
}

/// Opens the library, and watches and leaves the newest recording to be sure that the list is in.
fn open_library(sandbox: &Sandbox) -> Player {
    let mut player = Player::in_library(sandbox);
    player.until("a recording plays", |player| {
        if player.app.music().is_none() {
            player.tap(&[Key::Space]);
        }
        player.app.music().is_some()
    });
    player.tap(&[Key::Escape]);
    player
}

#[test]
fn renaming_replaces_nothing_and_keeping_can_be_undone() {
    let sandbox = sandbox_with_recordings();
    let mut player = open_library(&sandbox);
    player.tap(&[RENAME]).type_text(OLDER).tap(&[Key::Enter]);
    player.until_it_shows("another recording has this name");
    player.tap(&[RENAME]).type_text("../out").tap(&[Key::Enter]);
    player.tap(&[Key::Escape, Key::Down, KEEP]);
    eventually("it is kept", || {
        sandbox.names_in("home/replays") == ["1-1_2026-03-01_10-00-00-kept.replay", NEWER]
    });
    drop(player);

    open_library(&sandbox)
        .tap(&[Key::Down, KEEP, Key::Up, RENAME])
        .type_text("très bien")
        .tap(&[Key::Enter]);
    assert_eq!(
        sandbox.names_in("home/replays"),
        [OLDER, "très bien.replay"]
    );
}

#[test]
fn deleting_asks_first_and_the_first_answer_is_no() {
    let sandbox = sandbox_with_recordings();
    open_library(&sandbox).tap(&[Key::Delete, Key::Enter]);
    assert_eq!(sandbox.names_in("home/replays"), [OLDER, NEWER]);
    open_library(&sandbox)
        .tap(&[Key::Delete, Key::Up, Key::Enter])
        .until_it_shows("Deleted");
    assert_eq!(sandbox.names_in("home/replays"), [OLDER]);
}

#[test]
fn a_damaged_file_is_shown_as_such() {
    let sandbox = sandbox_with_recordings();
    let mut bytes = std::fs::read("replays/1-1-pinned.replay").unwrap();
    bytes[99] ^= 1;
    sandbox.write("home/replays/1-1_2026-03-03_10-00-00.replay", bytes);
    let mut player = Player::in_library(&sandbox);
    // Only a row that has been read has a level, whose name starts at the left.
    let is_last_rows_level = |quad: &Quad| quad.target.min.x == 12 && quad.target.min.y == 62;
    player.until("the last row is read", |player| {
        player.find_quad(is_last_rows_level).is_some()
    });
    player.looks_like("library");
    player.tap(&[Key::Enter]).until_it_shows("damaged");
}
