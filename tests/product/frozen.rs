//! The files that releases stored have to open whole for ever.
//!
//! Nothing in `tests/frozen` may be changed or made again.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use reprise::RepriseView;
use reprise::engine::app::{Context, Next, SaveFile, Scene};
use reprise::engine::draw::Canvas;
use reprise::engine::input::Key::{self, Down, Enter, Escape, Left, Right, Up};
use reprise::engine::text::Source;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::player::Player;
use crate::sandbox::{Sandbox, file_of};
use crate::theatre::{open_paused, save_as};
use crate::workshop::act;

/// Each release's folder, and the CRC of its files.
const RELEASES: [(&str, u32); 2] = [("0.1", 0x25e7_9c9d), ("0.2", 0x003d_ed4b)];

/// Every file under `folder`, sorted, as paths relative to it.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let entry = entry.unwrap();
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            for file in files_in(&entry.path()) {
                files.push(name.join(file));
            }
        } else {
            files.push(name);
        }
    }
    files.sort();
    files
}

/// A copy of a release's files, since the game may write to them.
pub fn release(name: &str) -> Sandbox {
    let folder = Path::new("tests/frozen").join(name);
    let sandbox = Sandbox::new();
    let mut crc = crc32fast::Hasher::new();
    for file in files_in(&folder) {
        let bytes = fs::read(folder.join(&file)).unwrap();
        crc.update(&bytes);
        sandbox.write(file.to_str().unwrap(), bytes);
    }
    let crc = crc.finalize();
    assert!(
        RELEASES.contains(&(name, crc)),
        "a file of release {name} was changed: the CRC is {crc:#x}"
    );
    sandbox
}

fn releases() -> impl Iterator<Item = Sandbox> {
    RELEASES.into_iter().map(|(name, _)| release(name))
}

/// Asserts that `new` has all that `old` has. A later version may add keys.
#[track_caller]
fn assert_includes(new: &Value, old: &Value, path: &str) {
    match (new, old) {
        (_, Value::Object(old_fields)) => {
            for (key, old_field) in old_fields {
                assert_includes(&new[key], old_field, &format!("{path}.{key}"));
            }
        }
        (Value::Array(new_items), Value::Array(old_items))
            if new_items.len() == old_items.len() =>
        {
            for (new_item, old_item) in new_items.iter().zip(old_items) {
                assert_includes(new_item, old_item, path);
            }
        }
        _ => assert_eq!(new, old, "{path}"),
    }
}

/// Reads a RON or JSON file.
fn parse_file(sandbox: &Sandbox, file: &str) -> Value {
    let source = Source::new(file, sandbox.read(file));
    source.root().unwrap().parse().unwrap()
}

/// What some files held before the game saved them again.
struct Resaving<'a> {
    sandbox: &'a Sandbox,
    before: Vec<(&'a str, Value)>,
}

impl<'a> Resaving<'a> {
    fn of(sandbox: &'a Sandbox, files: &[&'a str]) -> Self {
        let mut before = Vec::new();
        for &file in files {
            before.push((file, parse_file(sandbox, file)));
            // A save drops this comment, which shows that there was one.
            sandbox.write(file, format!("// Old.\n{}", sandbox.read(file)));
        }
        Self { sandbox, before }
    }

    /// Asserts that these files have been saved, and that no file has lost anything.
    fn assert_saved(self, files: &[&str]) {
        for file in files {
            let was_saved = !self.sandbox.read(file).contains("Old.");
            assert!(was_saved, "{file} was not saved again");
        }
        for (file, mut old) in self.before {
            old.as_object_mut().unwrap().remove("format");
            assert_includes(&parse_file(self.sandbox, file), &old, file);
        }
    }
}

#[test]
fn frozen_replays_keep_their_outcomes_and_hashes() {
    for sandbox in releases() {
        let verdicts = sandbox.run("verify --json replays").json_lines();
        let expected = sandbox.read("verdicts.jsonl");
        assert_eq!(verdicts.len(), expected.lines().count());
        for (mut new, line) in verdicts.into_iter().zip(expected.lines()) {
            new["file"] = file_of(&new).replace(std::path::MAIN_SEPARATOR, "/").into();
            let old: Value = line.parse().unwrap();
            assert_includes(&new, &old, &old["file"].to_string());
        }
    }
}

#[test]
fn frozen_bindings_mean_what_they_did() {
    for sandbox in releases() {
        let shown = sandbox.ok("bindings show --json");
        let expected = parse_file(&sandbox, "bindings.json");
        assert_includes(&shown.json(), &expected, "bindings");
        assert_eq!(shown.err, "");

        sandbox.write("shown.ron", sandbox.ok("bindings show").out);
        let options_in = |file| -> Value {
            let source = Source::new(file, sandbox.read(file));
            let options = source.root().unwrap().field("options").unwrap();
            options.parse().unwrap()
        };
        let expected = options_in("home/bindings.ron");
        assert_includes(&options_in("shown.ron"), &expected, "options");
    }
}

#[test]
fn frozen_levels_load_with_all_that_they_say() {
    for sandbox in releases() {
        let expected = parse_file(&sandbox, "home/levels/twin.json");
        for level in ["home/levels/mine.ron", "home/levels/twin.json"] {
            // A pinned replay embeds the level as it was loaded.
            let linked = format!("(level: {level:?}, inputs: [])");
            sandbox.write("linked.replay.ron", linked);
            sandbox.ok("convert linked.replay.ron pinned.replay.ron");
            let loaded = &parse_file(&sandbox, "pinned.replay.ron")["pinned"];
            assert_includes(loaded, &expected, level);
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
        let resaving = Resaving::of(&sandbox, &files);

        // The user's levels join the list at some moment, which would move the shop's row.
        fs::remove_dir_all(sandbox.path("home/levels")).unwrap();

        let mut player = Player::at_title(&sandbox);
        // Turn the music up and down again in the options.
        player.tap(&[
            Up, Up, Up, Up, Enter, Right, Left, Escape, Down, Down, Down, Down,
        ]);
        // Switch an upgrade off and on again in the shop.
        // The cursor starts on the studio, under the ten levels that are finished.
        player
            .tap(&[Enter])
            .tap(&[Up; 12])
            .tap(&[Enter, Down, Enter, Enter]);
        assert_eq!(player.app.notices(), [""; 0]);
        drop(player);

        resaving.assert_saved(&files[..2]);
    }
}

#[test]
fn frozen_pages_history_identity_and_import_rules_give_the_answers_that_they_did() {
    let sandbox = release("0.2");
    let answers = parse_file(&sandbox, "answers.json");
    for (command, old) in answers.as_object().unwrap() {
        let new = Value::from(sandbox.ok(command).json_lines());
        assert_includes(&new, old, command);
    }
}

#[test]
fn frozen_preferences_and_notes_survive_the_game_saving_them_again() {
    let sandbox = release("0.2");
    let notes = sandbox.names_in("home/roll-notes").remove(0);
    let notes = format!("home/roll-notes/{notes}");
    let files = ["home/preferences.ron", &notes];
    let resaving = Resaving::of(&sandbox, &files);

    // Switch an assist on and off again.
    Player::at_title(&sandbox)
        .tap(&[Up, Up, Up, Up, Enter, Up, Up, Up, Enter])
        .tap(&[Down, Down, Enter, Enter]);
    let run = sandbox.names_in("home/replays").remove(0);
    open_paused::<RepriseView>(&sandbox, sandbox.path("home/replays").join(run))
        .tap(&[Key::M])
        .type_text("New")
        .tap(&[Enter]);
    resaving.assert_saved(&files);
}

#[test]
fn a_frozen_pack_goes_on_from_where_it_had_got_to() {
    let sandbox = release("0.2");
    fs::remove_dir_all(sandbox.path("home/replays")).unwrap();
    let pack = sandbox.path("home/levels/night.pack.ron");
    Player::start(&sandbox, |folders| {
        (reprise::PACKS.play)(&pack, 1, &folders.data).unwrap()
    })
    .until("it plays", |player| player.hears_music("meadow"))
    .hold(Key::D, 5);
    assert_eq!(sandbox.recordings()[0]["level"], "../levels/cave.tmj");
}

#[test]
fn frozen_levels_are_listed_in_the_order_that_they_were_given() {
    let sandbox = release("0.2");
    fs::remove_file(sandbox.path("home/levels/twin.json")).unwrap();
    // In natural order `yard` would be last. Duplicating the last level shows which is.
    act(&sandbox, 8, 2);
    let names = sandbox.names_in("home/levels");
    let is_mine = |name: &&String| name.starts_with("mine");
    assert_eq!(names.iter().filter(is_mine).count(), 2, "{names:?}");
}

/// Puts the autosave of `home/FILE` where the game looks for it. Its name ends in `suffix`.
///
/// An autosave is named by its file's whole path, which differs in each sandbox.
fn leave_autosave(sandbox: &Sandbox, file: &str, suffix: &str) {
    let path = sandbox.path("home").join(file).canonicalize().unwrap();
    let old_path = format!("/home/player/reprise/{file}");
    let stem = path.file_stem().unwrap().display();
    let extension = path.extension().unwrap().display();
    let hash_of = |path: &str| xxhash_rust::xxh3::xxh3_64(path.as_bytes());
    let path = path.to_str().unwrap();
    let old_name = format!("autosaves/{stem}-{:016x}-1", hash_of(&old_path));
    let new_name = format!("home/autosaves/{stem}-{:016x}{suffix}", hash_of(path));

    let work = sandbox.read_bytes(&format!("{old_name}.{extension}"));
    sandbox.write(&format!("{new_name}.{extension}"), work);
    let note = sandbox.read(&format!("{old_name}.for"));
    sandbox.write(&format!("{new_name}.for"), note.replace(&old_path, path));
}

#[test]
fn frozen_unsaved_work_on_a_level_is_recovered() {
    // Release 0.1 wrote the same files, with no number in their names.
    for suffix in ["-1", ""] {
        let sandbox = release("0.2");
        let level = "home/levels/yard.ron";
        leave_autosave(&sandbox, "levels/yard.ron", suffix);
        let old_text = sandbox.read(level);
        Player::editing(&sandbox, level)
            .tap(&[Enter])
            .ctrl(Key::S)
            .until("it is saved", |_| sandbox.read(level) != old_text);
        assert_eq!(parse_file(&sandbox, level)["map"][0], "P.o.#.F");
    }
}

#[test]
fn frozen_unsaved_edits_to_a_run_are_recovered() {
    let sandbox = release("0.2");
    leave_autosave(&sandbox, "replays/with-no-id.replay", "-1");
    let run = "home/replays/with-no-id.replay";
    let mut player = Player::watching::<RepriseView>(&sandbox, sandbox.path(run));
    player.app.wait_for_saves();
    save_as(player.ticks(1).tap(&[Enter]), "recovered.replay");

    let mut expected = sandbox.holds(run);
    expected.insert(0, "1 []".to_owned());
    assert_eq!(sandbox.holds("home/replays/recovered.replay"), expected);
}

/// A game's own save file.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Scores {
    best: BTreeMap<String, u32>,
}

impl SaveFile for Scores {
    const NAME: &'static str = "scores";
}

/// Adds one score, and ends.
struct Scoring;

impl Scene for Scoring {
    fn update(&mut self, cx: &mut Context) -> Next {
        cx.save(|scores: &mut Scores| {
            scores.best.insert("new".to_owned(), 1);
        });
        Next::Pop(1)
    }

    fn draw(&self, _: &Context, _: &mut Canvas, _: f64) {}
}

#[test]
fn a_frozen_save_file_of_a_game_survives_being_saved_again() {
    let sandbox = release("0.2");
    let files = ["home/saves/scores.ron"];
    let resaving = Resaving::of(&sandbox, &files);
    Player::start(&sandbox, |_| Box::new(Scoring)).ticks(1);
    resaving.assert_saved(&files);
}
