//! `convert`, `bless`, `diff`, and trying old runs on new levels.

use std::fs;

use crate::sandbox::{Sandbox, WALK_REPLAY};

#[test]
fn converting_there_and_back_gives_the_same_bytes() {
    let sandbox = Sandbox::new();
    sandbox.ok("convert walk.replay.ron a.replay");
    sandbox.ok("convert a.replay b.replay.ron");
    sandbox.ok("convert b.replay.ron c.replay");
    let original = sandbox.read_bytes("a.replay");
    assert_eq!(sandbox.read_bytes("c.replay"), original);
    assert!(sandbox.read("b.replay.ron").contains("// tick 0"));
    for (flag, checks) in [("", 2), ("--dense", 70), ("--bare", 0)] {
        sandbox.ok(&format!("convert a.replay d.replay {flag}"));
        assert_eq!(sandbox.verdict("d.replay")["checks"], checks, "{flag}");
    }
}

#[test]
fn a_pinned_replay_outlives_its_level_and_a_linked_one_follows_it() {
    let sandbox = Sandbox::new();
    sandbox.ok("convert walk.replay.ron elsewhere/pinned.replay");
    sandbox.ok("convert elsewhere/pinned.replay deep/down/linked.replay.ron --link");
    let linked = sandbox.read("deep/down/linked.replay.ron");
    assert!(linked.contains("level: \"../../flat.ron\""));
    sandbox.ok("verify deep/down/linked.replay.ron");

    sandbox.edit("flat.ron", "..F", "#.F");
    sandbox
        .run("verify deep/down/linked.replay.ron")
        .exits(1)
        .says("desync")
        .says("bless");
    sandbox
        .run("verify elsewhere/pinned.replay --current")
        .exits(1)
        .says("no longer finishes")
        .says("finished → unfinished");
    fs::remove_file(sandbox.path("flat.ron")).unwrap();
    sandbox.ok("verify elsewhere/pinned.replay");
}

#[test]
fn another_level_fails_only_a_lost_finish() {
    let sandbox = Sandbox::new();
    let longer = "(map: [\"P...........F\", \"#############\"])";
    sandbox.write("longer.ron", longer);
    sandbox
        .ok("verify walk.replay.ron --level longer.ron")
        .says("coins 1 → 0");
    sandbox.run("verify walk.replay.ron --level 1-1").exits(1);
}

#[test]
fn a_cut_recording_plays_as_far_as_it_goes_and_converts_to_a_whole_file() {
    let sandbox = Sandbox::new();
    let long = "(level: \"flat.ron\", inputs: [(5000, [Left])])";
    sandbox.write("long.replay.ron", long);
    sandbox.ok("convert long.replay.ron long.replay");
    let bytes = sandbox.read_bytes("long.replay");
    sandbox.write("cut.replay", &bytes[..bytes.len() - 30]);
    let verdict = sandbox.run("verify --json cut.replay").exits(1).json();
    assert_eq!(verdict["ticks"], 3600);
    sandbox
        .run("state cut.replay")
        .exits(1)
        .says("tick: 3600")
        .says("cut short");
    sandbox.run("bless cut.replay").exits(1);
    sandbox
        .ok("convert cut.replay whole.replay")
        .says("cut short");
    assert_eq!(sandbox.verdict("whole.replay")["ticks"], 3600);
}

#[test]
fn bless_says_what_changed_and_keeps_comments_and_the_link() {
    let sandbox = Sandbox::new();
    sandbox.ok("bless walk.replay.ron");
    sandbox.edit("flat.ron", "..F", "F..");
    sandbox.run("verify walk.replay.ron").exits(1);
    sandbox.ok("state walk.replay.ron").says("warning");
    sandbox.ok("convert walk.replay.ron stale.replay");
    sandbox.run("verify stale.replay").exits(1);

    sandbox.ok("bless walk.replay.ron").says("ticks 70 → 55");
    sandbox.ok("verify walk.replay.ron");
    let blessed = sandbox.read("walk.replay.ron");
    let original_fields = WALK_REPLAY.trim_end_matches(")\n");
    assert!(blessed.starts_with(original_fields), "{blessed}");
    assert!(!blessed.contains("pinned"), "{blessed}");
    sandbox.ok("bless walk.replay.ron").says("unchanged");
}

#[test]
fn bless_refuses_a_lost_finish_without_force_and_a_failed_expectation_always() {
    let sandbox = Sandbox::new();
    sandbox.ok("bless walk.replay.ron");
    sandbox.ok("convert walk.replay.ron pinned.replay.ron");
    sandbox.edit("flat.ron", "..F", "#.F");
    let before = sandbox.read("walk.replay.ron");
    sandbox
        .run("bless walk.replay.ron")
        .exits(1)
        .says("--force");
    assert_eq!(sandbox.read("walk.replay.ron"), before);
    sandbox
        .ok("bless walk.replay.ron --force")
        .says("finished → unfinished");

    sandbox.ok("bless pinned.replay.ron").says("unchanged");
    sandbox.run("bless pinned.replay.ron --current").exits(1);
    sandbox
        .ok("bless pinned.replay.ron --current --force")
        .says("today's level");
    assert_eq!(
        sandbox.verdict("pinned.replay.ron")["outcome"],
        "unfinished"
    );

    sandbox.edit("walk.replay.ron", "inputs", "expect: (deaths: 3), inputs");
    sandbox
        .run("bless walk.replay.ron --force")
        .exits(1)
        .says("expected deaths: 3, found 0");
}

#[test]
fn a_recording_whose_inputs_were_edited_is_marked_when_it_gets_fresh_checksums() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("replays/recorded-pinned.replay", "played.replay");
    sandbox.ok("convert played.replay edited.replay.ron");
    sandbox.ok("bless edited.replay.ron").says("unchanged");
    sandbox.edit("edited.replay.ron", "[Right]", "[Left]");
    sandbox
        .ok("convert edited.replay.ron dense.replay --dense")
        .says("does not keep the failing checksums");
    sandbox.ok("bless edited.replay.ron").says("marked tool");
    let output = sandbox.ok("verify --json dense.replay edited.replay.ron");
    for verdict in output.json_lines() {
        assert_eq!(verdict["marks"][0], "tool");
    }
}

#[test]
fn diff_names_the_first_tick_entity_and_field_for_replays_and_traces() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "hop.replay.ron",
        "(level: \"flat.ron\", inputs: [(5, [Right]), (4, [Right, Up]), (99, [Right, Jump])])",
    );
    sandbox.write("walk.jsonl", sandbox.ok("trace walk.replay.ron").out);
    sandbox.write("hop.jsonl", sandbox.ok("trace hop.replay.ron").out);
    let output = sandbox
        .run("diff walk.replay.ron hop.replay.ron")
        .exits(1)
        .says("tick 6, input: [Right] → [Right, Up]");
    let first_line = "tick 10, 0@1 hero, Transform.position.y: 16 → 11\n";
    assert!(output.out.starts_with(first_line), "{}", output.out);
    let from_traces = sandbox.run("diff walk.jsonl hop.jsonl").exits(1);
    assert_eq!(from_traces.out, output.out);
    sandbox.ok("diff walk.jsonl walk.replay.ron");

    let trace = sandbox.read("walk.jsonl");
    let first_lines: Vec<_> = trace.lines().take(8).collect();
    sandbox.write("short.jsonl", first_lines.join("\r\n"));
    sandbox
        .run("diff short.jsonl walk.jsonl")
        .exits(1)
        .says("tick 8, only the second run goes on");
}

#[test]
fn a_line_of_a_trace_past_the_limit_is_refused_by_name() {
    let sandbox = Sandbox::new();
    let trace = sandbox.ok("trace walk.replay.ron").out;
    let padding = " ".repeat(64 << 20);
    sandbox.write("long.jsonl", trace.replacen('\n', &padding, 1));
    sandbox
        .run("diff long.jsonl walk.replay.ron")
        .exits(2)
        .says("long.jsonl:1: error: larger than the limit of 64 MiB");
}
