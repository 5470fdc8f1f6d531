//! The command `compare`, and the words that stand for runs.

use serde_json::{Value, json};

use super::ticks_of;
use crate::campaign::{PLAYED_BEFORE, in_first_level};
use crate::campaign_levels::whole_game;
use crate::sandbox::Sandbox;

fn column(comparison: &Value, run: usize) -> Vec<u64> {
    let stretches = comparison["stretches"].as_array().unwrap().iter();
    stretches
        .map(|stretch| ticks_of(&stretch["ticks"][run]))
        .collect()
}

#[test]
fn a_late_start_is_charged_to_the_first_stretch_alone() {
    let sandbox = Sandbox::new();
    let map = "P".to_owned() + &".".repeat(150) + "F";
    sandbox.write(
        "long.ron",
        format!("(map: [{map:?}, {:?}])", "#".repeat(152)),
    );
    for (name, wait) in [("fast", 0), ("slow", 400)] {
        let inputs = format!("[({wait}, []), (2000, [Right])]");
        sandbox.write(
            &format!("{name}.replay.ron"),
            format!("(level: \"long.ron\", inputs: {inputs})"),
        );
    }
    let comparison = sandbox
        .ok("compare slow.replay.ron fast.replay.ron --json")
        .json();
    let mut expected = column(&comparison, 1);
    assert!(expected.len() > 3);
    expected[0] += 400;
    assert_eq!(column(&comparison, 0), expected);

    let table = sandbox.ok("compare slow.replay.ron fast.replay.ron --plot gap.png");
    table.says("+6.66  A's worst");
    assert!(sandbox.read_bytes("gap.png").starts_with(b"\x89PNG"));
    sandbox
        .run("compare slow.replay.ron fast.replay.ron --plot long.ron")
        .exits(2);
}

#[test]
fn the_stretches_of_two_routes_through_each_level_are_short_and_add_up() {
    let sandbox = Sandbox::new();
    for id in whole_game() {
        let comparison = sandbox.ok(&format!("compare {id} {id} --json")).json();
        assert_eq!(column(&comparison, 0), column(&comparison, 1), "{id}");
    }
    for id in ["1-1", "2-1"] {
        sandbox.ok(&format!("solve {id} -o other.replay"));
        let comparison = sandbox
            .ok(&format!("compare other.replay {id} --json"))
            .json();
        let columns = [0, 1].map(|run| column(&comparison, run));
        let sums = columns.clone().map(|column| column.iter().sum::<u64>());
        assert_eq!(comparison["ticks"], json!(sums));
        let faster = &columns[usize::from(sums[1] < sums[0])];
        assert!(faster.iter().all(|&ticks| ticks <= 360), "{faster:?}");
    }
}

#[test]
fn an_id_is_the_bundled_run_and_best_is_the_users_record() {
    let sandbox = Sandbox::new();
    sandbox
        .run("compare best 1-1")
        .exits(2)
        .says("no best run of `1-1`");
    sandbox.run("compare best best").exits(2);
    sandbox
        .run("compare 1-1 1-2")
        .exits(2)
        .says("different levels");

    sandbox.write("home/progress.ron", PLAYED_BEFORE);
    in_first_level(&sandbox).play_run("1-1");
    let ticks = sandbox.recordings()[0]["ticks"].take();
    let comparison = sandbox.ok("compare best 1-1 --json").json();
    assert_eq!(comparison["ticks"], json!([ticks, ticks]));

    sandbox.write("idle.replay.ron", r#"(level: "1-1", inputs: [(30, [])])"#);
    let render = |ghost: &str| {
        sandbox.ok(&format!("render idle.replay.ron shot.png {ghost}"));
        sandbox.read_bytes("shot.png")
    };
    assert!(render("--ghost best") != render(""));
    assert!(render("--ghost 1-1") != render(""));
}
