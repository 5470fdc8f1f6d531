//! The smaller commands, and what all commands share: errors, exit codes and profiles.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use serde_json::json;

use crate::sandbox::{Output, PROJECT, REPRISE, Sandbox, file_of};

#[test]
fn a_cut_replay_fails_a_map_and_is_a_warning_to_the_solver() {
    let sandbox = Sandbox::new();
    sandbox.ok("convert walk.replay.ron whole.replay");
    let bytes = sandbox.read_bytes("whole.replay");
    sandbox.write("cut.replay", &bytes[..bytes.len() - 1]);
    sandbox
        .run("render cut.replay map.png --map")
        .exits(1)
        .says("cut short")
        .says("Wrote map.png");
    sandbox
        .ok("solve flat.ron --from cut.replay -o out.replay")
        .says("cut short");
}

#[test]
#[cfg_attr(windows, ignore = "needs `ulimit`")]
fn a_million_blank_lines_in_a_trace_do_not_hold_up_diff() {
    let sandbox = Sandbox::new();
    let trace = sandbox.ok("trace walk.replay.ron").out;
    sandbox.write("trace.jsonl", trace + &"\n".repeat(1_000_000));
    // Linear work takes a hundredth of this limit on processor time, and quadratic work takes many
    // times the limit. Unlike a deadline, it does not depend on how busy the machine is.
    let limited_diff = r#"ulimit -t 20 && "$0" diff trace.jsonl walk.replay.ron"#;
    let arguments = ["-c", limited_diff, REPRISE];
    Output::of(sandbox.command("sh").args(arguments)).exits(0);
}

#[test]
fn bad_input_gets_its_name_place_cause_and_exit_code() {
    let sandbox = Sandbox::new();
    sandbox.write("typo.ron", "(map: [\"P.x\"])");
    sandbox.write("keys.ron", "(play: { Jump: [\"Spcae\"] })");
    sandbox.write("lost.replay.ron", "(level: \"1-9\", inputs: [])");
    sandbox.write("comma.replay.ron", "(level: \"1-1\"\n inputs: [])");
    sandbox.write("picture.png", b"\x89PNG\r\n\x1a\n\0\0\0\x0d");
    let cases = [
        (
            "play gone.ron",
            2,
            "gone.ron: error: cannot read the file: no such file",
        ),
        ("play 1-9", 2, "unknown level `1-9`"),
        ("play typo.ron", 2, "typo.ron:1:11: error: unknown tile `x`"),
        (
            "solve walk.replay.ron -o a.replay",
            2,
            "this is a replay, not a level",
        ),
        ("play . --seed 3", 2, "a pack is played with no options"),
        (
            "play 1-1 --bindings gone.ron",
            2,
            "gone.ron: error: cannot read the file",
        ),
        ("play 1-1 --upgrades wings", 2, "unknown upgrade `wings`"),
        ("play 1-1 --seed many", 2, "--seed"),
        ("watch flat.ron", 2, "this is a level, not a replay"),
        (
            "verify picture.png",
            2,
            "picture.png: error: this is not a replay",
        ),
        (
            "verify lost.replay.ron",
            2,
            "lost.replay.ron:1:9: error: unknown level `1-9`",
        ),
        (
            "state comma.replay.ron",
            1,
            "comma.replay.ron:1:14: error: a comma is missing",
        ),
        (
            "state walk.replay.ron --tick 999",
            2,
            "there is no tick 999",
        ),
        (
            "convert walk.replay.ron flat.ron",
            2,
            "end the name in `.replay` for binary",
        ),
        (
            "convert walk.replay.ron ./walk.replay.ron",
            2,
            "would lose its comments",
        ),
        (
            "verify --junit walk.replay.ron lost.replay.ron",
            2,
            "this is a replay, and a JUnit report would replace it",
        ),
        ("check typo.ron", 1, "typo.ron:1:11: error"),
        (
            "check keys.ron",
            1,
            "keys.ron:1:17: error: unknown input `Spcae`\n  1 | (play: { Jump: [\"Spcae\"] })",
        ),
        ("check gone.ron flat.ron", 2, "ok flat.ron: a level"),
        (
            "bindings show --bindings keys.ron",
            2,
            "did you mean `Space`?",
        ),
        (
            "levels --data gone",
            2,
            "gone: error: cannot list the folder",
        ),
    ];
    for (arguments, code, message) in cases {
        sandbox.run(arguments).exits(code).says(message);
    }
}

#[test]
fn check_does_not_take_the_games_other_files_for_faulty_levels() {
    let sandbox = Sandbox::new();
    let other_files = [
        "assets/tuning.ron",
        "assets/campaign.ron",
        "assets/dialogue/hints.ron",
        "assets/dialogue/story.ron",
        "tests/frozen/0.1/home/settings.ron",
        "tests/frozen/0.1/home/progress.ron",
        "tests/frozen/0.1/home/keyboard.ron",
    ];
    for file in other_files {
        sandbox.copy_in(file, "other.ron");
        sandbox
            .run("check other.ron")
            .exits(2)
            .says("this is not a level, a pack, bindings or an asset list");
    }
    for (typo, message) in [
        ("(mpa: [\"P.F\"])", "did you mean `map`?"),
        ("(paly: {})", "did you mean `play`?"),
    ] {
        sandbox.write("typo.ron", typo);
        sandbox.run("check typo.ron").exits(1).says(message);
    }
}

#[test]
#[cfg_attr(
    not(target_os = "linux"),
    ignore = "other systems always have a display"
)]
fn with_no_display_the_headless_commands_are_named() {
    let sandbox = Sandbox::new();
    for arguments in [
        "",
        "play 1-1",
        "play walk.replay.ron",
        "watch walk.replay.ron",
    ] {
        sandbox
            .run(arguments)
            .exits(2)
            .says("display")
            .says("try `verify`");
    }
    Output::of(sandbox.reprise().env("DISPLAY", ":63999"))
        .exits(2)
        .says("try `verify`");
    assert!(!sandbox.path("home").exists());
}

#[test]
fn every_bundled_file_passes_check_with_no_warning() {
    let sandbox = Sandbox::new();
    let project = Path::new(PROJECT);
    let mut check = sandbox.reprise();
    check.arg("check");
    for folder in ["bindings", "levels"] {
        for entry in fs::read_dir(project.join(folder)).unwrap() {
            check.arg(entry.unwrap().path());
        }
    }
    check.arg(project.join("assets/assets.txt"));
    let output = Output::of(&mut check).exits(0).says("an asset list");
    assert_eq!(output.err, "");

    let levels = sandbox.ok("levels --json").json_lines();
    assert_eq!(levels[0], json!({"id": "1-1", "name": "First steps"}));
}

#[test]
fn bindings_are_shown_found_and_started_from_a_preset() {
    let sandbox = Sandbox::new();
    let defaults = sandbox.ok("bindings show --json").json();
    let default_path = sandbox.ok("bindings init --home other").out;
    let default_file = sandbox.read(default_path.trim());
    for context in defaults.as_object().unwrap().values() {
        for action in context.as_object().unwrap().keys() {
            let is_listed = default_file.contains(&format!("{action}: ["));
            assert!(is_listed, "the default file lacks {action}");
        }
    }

    let classic_path = sandbox.ok("bindings init classic").out;
    assert_eq!(classic_path, sandbox.ok("bindings path").out);
    let classic = sandbox.ok("bindings show --json").json();
    assert_eq!(classic["play"]["Jump"][0], "W");
    assert_eq!(classic["global"]["Screenshot"], json!(["X"]));
    sandbox.run("bindings init").exits(2).says("already");

    sandbox.write("shown.ron", sandbox.ok("bindings show").out);
    let read_back = sandbox.ok("bindings show --json --bindings shown.ron");
    assert_eq!(read_back.json(), classic);
    sandbox
        .ok("bindings inputs")
        .says("Pad:LeftX-")
        .says("Mouse:WheelUp");
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_home_flag_the_bindings_are_in_the_usual_folder() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.reprise();
    command
        .env_remove("REPRISE_HOME")
        .env("XDG_CONFIG_HOME", sandbox.path("xdg"))
        .args(["bindings", "path"]);
    let output = Output::of(&mut command);
    let expected = sandbox.path("xdg/reprise/bindings.ron");
    assert_eq!(output.out.trim(), expected.to_str().unwrap());
}

#[test]
fn only_unassisted_runs_on_a_stock_level_and_its_seed_are_records() {
    let sandbox = Sandbox::new();
    let assisted = include_str!("../../replays/1-1.replay.ron");
    let unassisted = assisted.replace("marks: [tool],", "");
    sandbox.write("home/replays/tool.replay.ron", assisted);
    sandbox.write("home/replays/honest.replay.ron", unassisted);
    sandbox.ok("convert home/replays/honest.replay.ron home/replays/doctored.replay.ron --bare");
    sandbox.edit("home/replays/doctored.replay.ron", ".F", "F.");
    let doctored = sandbox.verdict("home/replays/doctored.replay.ron");
    assert_eq!(doctored["stock"], false);
    let best = sandbox.ok("replays --best --level 1-1 --json").json();
    assert!(file_of(&best).ends_with("honest.replay.ron"));
}

#[test]
#[cfg_attr(feature = "no-profiler", ignore = "writes a profile")]
fn a_profile_has_nested_named_scopes_from_worker_threads() {
    let sandbox = Sandbox::new();
    sandbox.ok("verify walk.replay.ron walk.replay.ron --profile trace.json");
    let events: Vec<serde_json::Value> = serde_json::from_str(&sandbox.read("trace.json")).unwrap();
    let mut stacks_by_thread = BTreeMap::<_, Vec<&str>>::new();
    let mut seen = BTreeSet::new();
    for event in &events {
        let stack = stacks_by_thread.entry(event["tid"].as_u64()).or_default();
        // In Chrome's trace format, the phase `B` begins a scope and `E` ends one.
        match event["ph"].as_str().unwrap() {
            "B" => stack.push(event["name"].as_str().unwrap()),
            "E" => assert_eq!(stack.pop(), event["name"].as_str()),
            _ => {}
        }
        seen.insert(stack.join(" > "));
    }
    assert!(seen.contains("verify > tick > steer hero"), "{seen:?}");
    assert!(seen.contains("verify > load"), "{seen:?}");
    assert!(stacks_by_thread.values().all(Vec::is_empty));
}
