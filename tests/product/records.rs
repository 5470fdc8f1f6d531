//! What a verdict may claim of a run: its level, its marks, and that it is a record.

use reprise::engine::input::Key;
use serde_json::json;

use crate::player::Player;
use crate::sandbox::{PROJECT, Sandbox, file_of};

/// Records a walk to the goal, and returns its file. It stands still at first.
fn record_walk(sandbox: &Sandbox) -> String {
    let mut player = Player::playing(sandbox, sandbox.path("flat.ron"));
    player.ticks(17).hold(Key::D, 100);
    drop(player);
    file_of(&sandbox.recordings()[0]).to_owned()
}

#[test]
fn a_stock_run_is_reported_under_the_level_that_it_is() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!(
        "convert {PROJECT}/replays/1-1.replay.ron run.replay.ron"
    ));
    let text = sandbox.read("run.replay.ron");
    for name in ["3-3 ", "3\u{2010}3", "../levels/3-3.ron"] {
        sandbox.write(
            "run.replay.ron",
            text.replace("\"1-1\"", &format!("\"{name}\"")),
        );
        let verdict = sandbox.verdict("run.replay.ron");
        assert_eq!(
            [&verdict["level"], &verdict["stock"]],
            [&json!("1-1"), &json!(true)]
        );
    }
}

#[test]
fn an_edited_recording_is_marked_whichever_way_it_loses_its_checksums() {
    let sandbox = Sandbox::new();
    let recording = record_walk(&sandbox);
    let marks_after = |first_flags: &str, edit: &str, second_flags: &str| {
        sandbox.ok(&format!("convert {recording} a.replay.ron {first_flags}"));
        sandbox.edit("a.replay.ron", "(17, [])", edit);
        sandbox.ok(&format!("convert a.replay.ron b.replay.ron {second_flags}"));
        sandbox.ok("bless b.replay.ron");
        sandbox.verdict("b.replay.ron")["marks"].clone()
    };
    let all_flags = ["", "--bare", "--link", "--link --bare"];
    for first in all_flags {
        for second in all_flags {
            let edited = marks_after(first, "(3, [])", second);
            assert_eq!(edited, json!(["tool"]), "{first}, then {second}");
        }
        assert_eq!(marks_after(first, "(17, [])", "--bare"), json!([]));
    }
    // With no checksums to fail, the edit shows even without `bless`.
    sandbox.ok(&format!("convert {recording} a.replay.ron --bare"));
    sandbox.edit("a.replay.ron", "(17, [])", "(17, [Down])");
    assert_eq!(sandbox.verdict("a.replay.ron")["marks"], json!(["tool"]));
}

#[test]
fn a_file_that_a_replay_names_is_quoted_only_if_it_is_a_level() {
    let sandbox = Sandbox::new();
    let files = [
        ("keys.json", "{\"name\": \"me\", \"hunter2\": 1}", false),
        ("keys.json", "{\"token\": hunter2}", false),
        ("keys.ron", "(hunter2: 1)", false),
        ("level.json", "{\"map\": [\"P.F\"], \"hunter2\": 1}", true),
        ("level.ron", "(map: [\"P.F\"] hunter2)", true),
    ];
    for (name, content, is_quoted) in files {
        sandbox.write(name, content);
        sandbox.write("a.replay.ron", format!("(level: \"{name}\", inputs: [])"));
        let output = sandbox.run("verify a.replay.ron").exits(2);
        assert_eq!(output.err.contains("hunter2"), is_quoted, "{output:?}");
    }
}

#[test]
fn the_list_of_records_follows_the_folder_and_never_takes_the_caches_word() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!(
        "convert {PROJECT}/replays/1-1-pinned.replay run.replay.ron --bare"
    ));
    let fair = sandbox.read("run.replay.ron").replace("marks: [tool],", "");
    let unfinished = "(level: \"1-1\", inputs: [(5, [])])";
    sandbox.write("short.replay.ron", unfinished);
    sandbox.ok("convert short.replay.ron home/replays/a.replay");
    let best = || sandbox.ok("replays --best --json").json_lines();
    assert_eq!(best().len(), 0);

    sandbox.write("home/replays/b.replay.ron", fair);
    assert!(file_of(&best()[0]).ends_with("b.replay.ron"));
    sandbox.edit(
        "home/replays-cache.json",
        "\"finished\":false",
        "\"finished\":true",
    );
    assert!(file_of(&best()[0]).ends_with("b.replay.ron"));
    sandbox.write("home/replays-cache.json", "{");
    assert_eq!(best().len(), 1);
    sandbox.write("home/replays/b.replay.ron", unfinished);
    assert_eq!(best().len(), 0);
}

#[test]
fn fuzzing_that_checked_nothing_is_no_pass() {
    let output = Sandbox::new().run("fuzz flat.ron --seconds 0");
    assert_eq!(output.exits(2).says("stopped before").out, "");
}

#[test]
fn ghosts_are_chosen_before_the_rest_of_a_folder_is_opened() {
    let sandbox = Sandbox::new();
    sandbox.ok("convert walk.replay.ron runs/run-10.replay");
    for number in 11..50 {
        sandbox.write(
            &format!("runs/run-{number}.replay"),
            sandbox.read_bytes("runs/run-10.replay"),
        );
    }
    sandbox.write("runs/old.replay", "opening this would warn");
    let output = sandbox.ok("render walk.replay.ron out.png --ghost runs");
    assert_eq!(output.err.trim(), "note: only the last 16 ghosts are shown");
}

#[test]
fn recordings_are_found_by_their_levels_file() {
    let sandbox = Sandbox::new();
    Player::playing(&sandbox, sandbox.path("flat.ron")).hold(Key::D, 9);
    let count_of = |level| {
        sandbox
            .ok(&format!("replays --level {level}"))
            .out
            .lines()
            .count()
    };
    assert_eq!(["flat.ron", "1-1"].map(count_of), [1, 0]);
}

#[test]
fn a_recording_that_was_cut_is_not_taken_for_an_edited_one() {
    let sandbox = Sandbox::new();
    Player::playing(&sandbox, sandbox.path("flat.ron")).hold(Key::D, 9);
    let whole = sandbox.read_bytes(file_of(&sandbox.recordings()[0]));
    sandbox.write("cut.replay", &whole[..whole.len() - 20]);
    let cut = sandbox.run("verify --json cut.replay").exits(1).json();
    assert_eq!((&cut["ticks"], &cut["marks"]), (&json!(0), &json!([])));
    sandbox.ok("convert cut.replay rest.replay");
    assert_eq!(sandbox.verdict("rest.replay")["marks"], json!([]));
}
