//! What releases stored has to open whole for ever. Nothing in `tests/frozen` may be changed or made again.

use std::fs;
use std::path::{Path, PathBuf};

use reprise::engine::input::Key;
use reprise::engine::text::Source;
use serde_json::Value;

use crate::player::Player;
use crate::sandbox::Sandbox;

/// Each release's folder, and the CRC of its files.
const RELEASES: [(&str, u32); 1] = [("0.1", 0x25e7_9c9d)];

/// In order, as paths from `folder`.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => files.extend(
                files_in(&entry.path())
                    .iter()
                    .map(|file| Path::new(&entry.file_name()).join(file)),
            ),
            false => files.push(entry.file_name().into()),
        }
    }
    files.sort();
    files
}

/// A copy of each release's files, since the game may write to them.
fn releases() -> impl Iterator<Item = Sandbox> {
    RELEASES.into_iter().map(|(release, expected_crc)| {
        let (folder, sandbox) = (Path::new("tests/frozen").join(release), Sandbox::new());
        let mut crc = crc32fast::Hasher::new();
        for file in files_in(&folder) {
            let bytes = fs::read(folder.join(&file)).unwrap();
            crc.update(&bytes);
            sandbox.write(file.to_str().unwrap(), bytes);
        }
        assert_eq!(
            crc.finalize(),
            expected_crc,
            "a file of release {release} was changed"
        );
        sandbox
    })
}

/// A later version may add keys.
#[track_caller]
fn assert_holds(new: &Value, old: &Value, place: &str) {
    match (old, new.as_array()) {
        (Value::Object(old), _) => old
            .iter()
            .for_each(|(key, old)| assert_holds(&new[key], old, &format!("{place}.{key}"))),
        (Value::Array(old), Some(new)) if old.len() == new.len() => {
            new.iter()
                .zip(old)
                .for_each(|(new, old)| assert_holds(new, old, place));
        }
        _ => assert_eq!(new, old, "{place}"),
    }
}

fn value_of(sandbox: &Sandbox, file: &str) -> Value {
    Source::new(file, sandbox.read(file))
        .root()
        .unwrap()
        .parse()
        .unwrap()
}

#[test]
fn frozen_replays_keep_their_outcomes_and_hashes() {
    for sandbox in releases() {
        let verdicts = sandbox.run("verify --json replays").lines();
        let expected: Vec<Value> = sandbox
            .read("verdicts.jsonl")
            .lines()
            .map(|it| it.parse().unwrap())
            .collect();
        assert_eq!(verdicts.len(), expected.len());
        verdicts
            .iter()
            .zip(&expected)
            .for_each(|(new, old)| assert_holds(new, old, &old["file"].to_string()));
    }
}

#[test]
fn frozen_bindings_mean_what_they_did() {
    for sandbox in releases() {
        let shown = sandbox.ok("bindings show --json");
        assert_holds(
            &shown.json(),
            &value_of(&sandbox, "bindings.json"),
            "bindings",
        );
        assert_eq!(shown.err, "");

        sandbox.write("shown.ron", sandbox.ok("bindings show").out);
        let options = |file| {
            Source::new(file, sandbox.read(file))
                .root()
                .unwrap()
                .field("options")
                .unwrap()
                .parse()
        };
        assert_holds(
            &options("shown.ron").unwrap(),
            &options("home/bindings.ron").unwrap(),
            "options",
        );
    }
}

#[test]
fn frozen_levels_load_with_all_that_they_say() {
    for sandbox in releases() {
        for level in ["home/levels/mine.ron", "home/levels/twin.json"] {
            sandbox.write(
                "linked.replay.ron",
                format!("(level: {level:?}, inputs: [])"),
            );
            sandbox.ok("convert linked.replay.ron pinned.replay.ron");
            let loaded = &value_of(&sandbox, "pinned.replay.ron")["pinned"];
            assert_holds(loaded, &value_of(&sandbox, "home/levels/twin.json"), level);
        }
    }
}

#[test]
fn frozen_settings_and_progress_survive_the_game_saving_them_again() {
    for sandbox in releases() {
        let files = [
            "home/settings.ron",
            "home/progress.ron",
            "home/keyboard.ron",
        ];
        let before = files.map(|file| value_of(&sandbox, file));
        files
            .iter()
            .for_each(|file| sandbox.write(file, format!("// Old.\n{}", sandbox.read(file))));

        let mut player = Player::start(&sandbox, |folders| reprise::title(folders).unwrap());
        // The music up and down again, and an upgrade off and on again.
        player.tap(&[
            Key::Down,
            Key::Down,
            Key::Enter,
            Key::Right,
            Key::Left,
            Key::Escape,
            Key::Up,
            Key::Up,
        ]);
        player.tap(&[
            Key::Enter,
            Key::Up,
            Key::Up,
            Key::Enter,
            Key::Down,
            Key::Enter,
            Key::Enter,
        ]);
        assert_eq!(player.0.notices(), [""; 0]);
        drop(player);

        assert!(
            files[..2]
                .iter()
                .all(|file| !sandbox.read(file).contains("Old.")),
            "they were not saved again"
        );
        for (file, mut old) in files.into_iter().zip(before) {
            old.as_object_mut().unwrap().remove("format");
            assert_holds(&value_of(&sandbox, file), &old, file);
        }
    }
}
