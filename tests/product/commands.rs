use std::fs;

use serde_json::json;

use crate::sandbox::{Output, Sandbox};

const REPLAYS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/replays");

#[test]
fn verify_prints_the_promised_keys_in_order() {
    let sandbox = Sandbox::new();
    let line = sandbox.ok("verify --json walk.replay.ron").json();
    let keys = "file status level stock seed rules upgrades marks ticks checks outcome splits hash deaths coins secrets player";
    assert!(
        line.as_object().unwrap().keys().eq(keys.split(' ')),
        "{line}"
    );
    assert_eq!(
        (&line["outcome"], &line["coins"], &line["player"]["y"]),
        (&json!("finished"), &json!(1), &json!(16))
    );
    assert_eq!(
        line["hash"],
        sandbox.ok("state --json walk.replay.ron").json()["hash"]
    );
}

#[test]
fn a_batch_keeps_its_order_goes_on_after_a_bad_file_and_exits_with_the_highest_code() {
    let sandbox = Sandbox::new();
    sandbox.ok("convert walk.replay.ron runs/b.replay");
    let bytes = fs::read(sandbox.path("runs/b.replay")).unwrap();
    sandbox.write("runs/a.replay", &bytes[..bytes.len() - 1]);
    sandbox.write("runs/c.replay.ron", "(level: \"1-1\" inputs: [])");
    sandbox.write(
        "runs/deep/d.replay.ron",
        "(level: \"1-1\", expect: (coins: 1), inputs: [])",
    );
    sandbox.write("runs/notes.txt", "not a replay");
    let statuses = |output: Output| {
        output
            .lines()
            .iter()
            .map(|line| line["status"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        statuses(sandbox.run("verify --json runs").exits(1)),
        ["truncated", "ok", "damaged", "failed"]
    );
    assert_eq!(
        statuses(
            sandbox
                .run("verify --json gone.replay flat.ron walk.replay.ron")
                .exits(2)
        ),
        ["unusable", "unusable", "ok"]
    );

    sandbox
        .run("verify runs gone.replay --junit report.xml")
        .exits(2);
    assert!(
        sandbox
            .read("report.xml")
            .contains(r#"<testsuites tests="5" failures="3" errors="1">"#)
    );
}

#[test]
fn a_cut_replay_fails_a_map_and_is_a_warning_to_the_solver() {
    let sandbox = Sandbox::new();
    sandbox.ok("convert walk.replay.ron whole.replay");
    let bytes = fs::read(sandbox.path("whole.replay")).unwrap();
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
fn a_million_blank_lines_in_a_trace_do_not_hold_up_diff() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "trace.jsonl",
        sandbox.ok("trace walk.replay.ron").out + &"\n".repeat(1_000_000),
    );
    // Linear work takes a hundredth of this limit on processor time, and quadratic work takes many
    // times the limit. Unlike a deadline, it does not depend on how busy the machine is.
    let limited_diff = r#"ulimit -t 20 && "$0" diff trace.jsonl walk.replay.ron"#;
    let arguments = ["-c", limited_diff, env!("CARGO_BIN_EXE_reprise")];
    Output::of(sandbox.command("sh").args(arguments)).exits(0);
}

#[test]
fn an_empty_folder_does_not_pass() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("empty")).unwrap();
    sandbox
        .run("verify empty")
        .exits(2)
        .says("there are no replays in this folder");
}

#[test]
fn no_state_leaks_between_replays_in_one_process() {
    let sandbox = Sandbox::new();
    let (a, b) = (
        format!("{REPLAYS}/1-1.replay.ron"),
        format!("{REPLAYS}/blocks.replay.ron"),
    );
    let verify = |files: &[&String]| {
        let mut command = sandbox.command(env!("CARGO_BIN_EXE_reprise"));
        Output::of(
            command
                .env("RAYON_NUM_THREADS", "1")
                .args(["verify", "--json", "--paranoid"])
                .args(files),
        )
        .exits(0)
        .out
    };
    assert_eq!(
        verify(&[&a, &b, &a]),
        verify(&[&a]) + &verify(&[&b]) + &verify(&[&a])
    );
}

fn wall_before_the_goal(level: &str) -> String {
    let column = level.lines().find_map(|line| line.find(".F")).unwrap();
    level
        .lines()
        .map(|line| {
            if line.len() > column {
                format!("{}#{}\n", &line[..column], &line[column + 1..])
            } else {
                format!("{line}\n")
            }
        })
        .collect()
}

#[test]
fn halving_the_jump_or_walling_off_the_goal_fails_the_linked_replays_but_not_the_pinned() {
    let breakages = [
        (
            "assets/tuning.ron",
            include_str!("../../assets/tuning.ron").replace("jump_speed: 1280", "jump_speed: 640"),
        ),
        (
            "levels/1-1.ron",
            wall_before_the_goal(include_str!("../../levels/1-1.ron")),
        ),
    ];
    for (file, content) in breakages {
        let sandbox = Sandbox::new();
        sandbox.write(&format!("data/{file}"), content);
        let verify = |name| {
            Output::of(sandbox.command(env!("CARGO_BIN_EXE_reprise")).args([
                "verify",
                "--data",
                "data",
                &format!("{REPLAYS}/{name}"),
            ]))
        };
        verify("1-1.replay.ron").exits(1).says("expected to finish");
        verify("1-1-pinned.replay").exits(0);
    }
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
        ("play walk.replay.ron", 2, "this is a replay, not a level"),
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
            "a report would replace this file",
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
    let others = [
        "assets/tuning",
        "assets/campaign",
        "assets/dialogue/hints",
        "assets/dialogue/story",
    ];
    let saved =
        ["settings", "progress", "keyboard"].map(|name| format!("tests/frozen/0.1/home/{name}"));
    for file in others.map(String::from).into_iter().chain(saved) {
        sandbox.write("other.ron", fs::read(format!("{file}.ron")).unwrap());
        sandbox
            .run("check other.ron")
            .exits(2)
            .says("this is not a level, bindings or an asset list");
    }
    for (slip, message) in [
        ("(mpa: [\"P.F\"])", "did you mean `map`?"),
        ("(paly: {})", "did you mean `play`?"),
    ] {
        sandbox.write("slip.ron", slip);
        sandbox.run("check slip.ron").exits(1).says(message);
    }
}

#[test]
fn with_no_display_the_headless_commands_are_named() {
    let sandbox = Sandbox::new();
    for arguments in ["", "play 1-1", "watch walk.replay.ron"] {
        sandbox
            .run(arguments)
            .exits(2)
            .says("display")
            .says("try `verify`");
    }
    Output::of(
        sandbox
            .command(env!("CARGO_BIN_EXE_reprise"))
            .env("DISPLAY", ":63999"),
    )
    .exits(2)
    .says("try `verify`");
    assert!(!sandbox.path("home").exists());
}

#[test]
fn text_in_a_replay_cannot_steer_the_terminal_or_the_xml() {
    let sandbox = Sandbox::new();
    sandbox.ok("convert walk.replay.ron evil.replay.ron");
    sandbox.edit(
        "evil.replay.ron",
        "\"flat.ron\"",
        r#""\u{1b}[2J</system-out>]]>\u{0}\n", expect: (coins: 9)"#,
    );
    let output = sandbox
        .run("verify evil.replay.ron --junit report.xml")
        .exits(1);
    let xml = sandbox.read("report.xml");
    assert!(
        [&output.out, &output.err, &xml]
            .iter()
            .all(|text| !text.contains(['\u{1b}', '\0']))
    );
    assert_eq!(
        (
            output.out.lines().count(),
            xml.matches("</system-out>").count()
        ),
        (1, 1)
    );
}

#[test]
fn a_replay_cannot_make_a_private_file_show_in_a_log() {
    let sandbox = Sandbox::new();
    sandbox.write("secret.txt", "token = hunter2");
    sandbox.edit("walk.replay.ron", "flat.ron", "secret.txt");
    assert!(
        !format!(
            "{:?}",
            sandbox
                .run("verify walk.replay.ron")
                .exits(2)
                .says("is not a level")
        )
        .contains("hunter2")
    );
}

#[test]
fn every_bundled_file_passes_check_with_no_warning() {
    let sandbox = Sandbox::new();
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = ["bindings", "levels"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(root.join(folder)).unwrap())
        .map(|it| it.unwrap().path());
    let mut check = sandbox.command(env!("CARGO_BIN_EXE_reprise"));
    let output = Output::of(
        check
            .arg("check")
            .args(files)
            .arg(root.join("assets/assets.txt")),
    )
    .exits(0)
    .says("an asset list");
    assert_eq!(output.err, "");
    assert_eq!(
        sandbox.ok("levels --json").lines()[0],
        json!({"id": "1-1", "name": "First steps"})
    );
}

#[test]
fn bindings_are_shown_found_and_started_from_a_preset() {
    let sandbox = Sandbox::new();
    let defaults = sandbox.ok("bindings show --json").json();
    let commented = sandbox.ok("bindings init --home other").out;
    for action in defaults
        .as_object()
        .unwrap()
        .values()
        .flat_map(|context| context.as_object().unwrap().keys())
    {
        assert!(
            sandbox
                .read(commented.trim())
                .contains(&format!("{action}: [")),
            "the default file lacks {action}"
        );
    }

    assert_eq!(
        sandbox.ok("bindings init classic").out,
        sandbox.ok("bindings path").out
    );
    let classic = sandbox.ok("bindings show --json").json();
    assert_eq!(
        (
            &classic["play"]["Jump"][0],
            &classic["global"]["Screenshot"]
        ),
        (&json!("W"), &json!(["X"]))
    );
    sandbox.run("bindings init").exits(2).says("already");

    sandbox.write("shown.ron", sandbox.ok("bindings show").out);
    assert_eq!(
        sandbox
            .ok("bindings show --json --bindings shown.ron")
            .json(),
        classic
    );
    sandbox
        .ok("bindings inputs")
        .says("Pad:LeftX-")
        .says("Mouse:WheelUp");
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_home_flag_the_bindings_are_in_the_usual_folder() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(env!("CARGO_BIN_EXE_reprise"));
    let output = Output::of(
        command
            .env_remove("REPRISE_HOME")
            .env("XDG_CONFIG_HOME", sandbox.path("xdg"))
            .args(["bindings", "path"]),
    );
    assert_eq!(
        output.out.trim(),
        sandbox.path("xdg/reprise/bindings.ron").to_str().unwrap()
    );
}

#[test]
fn only_unassisted_runs_on_a_stock_level_and_its_seed_are_records() {
    let sandbox = Sandbox::new();
    let run = include_str!("../../replays/1-1.replay.ron").replace("marks: [tool],", "");
    sandbox.write(
        "home/replays/tool.replay.ron",
        include_str!("../../replays/1-1.replay.ron"),
    );
    sandbox.write("home/replays/honest.replay.ron", &run);
    sandbox.ok("convert home/replays/honest.replay.ron home/replays/doctored.replay.ron --bare");
    sandbox.edit("home/replays/doctored.replay.ron", ".F", "F.");
    assert_eq!(
        sandbox
            .ok("verify --json home/replays/doctored.replay.ron")
            .json()["stock"],
        false
    );
    assert!(
        sandbox.ok("replays --best --level 1-1 --json").json()["file"]
            .as_str()
            .unwrap()
            .ends_with("honest.replay.ron")
    );
}

#[cfg(not(feature = "no-profiler"))]
#[test]
fn a_profile_has_nested_named_scopes_from_worker_threads() {
    let sandbox = Sandbox::new();
    sandbox.ok("verify walk.replay.ron walk.replay.ron --profile trace.json");
    let events: Vec<serde_json::Value> = serde_json::from_str(&sandbox.read("trace.json")).unwrap();
    let (mut stacks, mut seen) = (
        std::collections::BTreeMap::<_, Vec<&str>>::new(),
        std::collections::BTreeSet::new(),
    );
    for event in &events {
        let stack = stacks.entry(event["tid"].as_u64()).or_default();
        match event["ph"].as_str().unwrap() {
            "B" => stack.push(event["name"].as_str().unwrap()),
            "E" => assert_eq!(stack.pop(), event["name"].as_str()),
            _ => {}
        }
        seen.insert(stack.join(" > "));
    }
    assert!(
        seen.contains("verify > tick > steer hero") && seen.contains("verify > load"),
        "{seen:?}"
    );
    assert!(stacks.values().all(Vec::is_empty));
}
