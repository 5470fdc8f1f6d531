//! The command `splits`, its file for LiveSplit, and driving a LiveSplit Server.

use std::io::Read;
use std::net::TcpListener;

use reprise::engine::input::Key;
use serde_json::json;

use super::{by_length, on_track, ticks_of, track_sandbox};
use crate::sandbox::{Output, PROJECT, Sandbox};

/// The lines in which `.ci/read-lss` says what `livesplit-core` makes of a file.
fn read_lss(sandbox: &Sandbox, file: &str) -> Vec<String> {
    let mut cargo = sandbox.command(env!("CARGO"));
    cargo.args(["run", "--quiet", "--locked", "--manifest-path"]);
    cargo.arg(format!("{PROJECT}/.ci/read-lss/Cargo.toml"));
    cargo.args([
        "--target-dir",
        concat!(env!("CARGO_TARGET_TMPDIR"), "/read-lss"),
        file,
    ]);
    let printed = Output::of(&mut cargo).exits(0).out;
    printed.lines().map(str::to_owned).collect()
}

#[test]
fn splits_sum_the_best_segments_and_livesplit_reads_them() {
    let sandbox = track_sandbox();
    sandbox.edit("track.ron", "Track", "<Tr&ck>");
    let mut player = on_track(&sandbox);
    player.run_track([0, 30, 12]).tap(&[Key::R]);
    player.run_track([50, 0, 12]).tap(&[Key::R]);
    // This would be the best run, had it not been rewound.
    player.hold(Key::D, 9).hold(Key::Q, 2).run_track([0; 3]);
    player.tap(&[Key::R]).hold(Key::D, 20);
    drop(player);
    let best = ticks_of(&by_length(&sandbox)[2]["ticks"]);

    let splits = sandbox.ok("splits track.ron --json -o track.lss").json();
    assert_eq!([&splits["attempts"], &splits["finished"]], [4, 3]);
    assert_eq!(splits["best_ticks"], best);
    let middle = &splits["segments"][1];
    let gain = ticks_of(&middle["ticks"]) - ticks_of(&middle["best_ticks"]);
    assert!(gain >= 30, "{splits}");
    let sum: u64 = (0..3)
        .map(|index| ticks_of(&splits["segments"][index]["best_ticks"]))
        .sum();
    assert_eq!(splits["sum_of_best_ticks"], sum);
    assert!(sum <= best - gain);

    let mut expected = vec![
        "Reprise: <Tr&ck>".to_owned(),
        "4 attempts, 4 dated".to_owned(),
    ];
    for (index, name) in ["Checkpoint 1", "Checkpoint 2", "Finish"]
        .iter()
        .enumerate()
    {
        let segment = &splits["segments"][index];
        let [split, best] = [&segment["split_ticks"], &segment["best_ticks"]];
        expected.push(format!("{name}: at {split}, best {best} of 2"));
    }
    assert_eq!(read_lss(&sandbox, "track.lss"), expected);
    sandbox.ok("splits track.ron -o track.lss");
    sandbox.run("splits track.ron -o track.ron").exits(2);
}

#[test]
fn the_splits_of_a_game_that_was_never_played_name_its_levels() {
    let sandbox = Sandbox::new();
    sandbox.ok("splits campaign -o all.lss").says("0 attempts");
    let segments = &read_lss(&sandbox, "all.lss")[2..];
    assert_eq!(segments[0], "First steps: at none, best none of 0");
    assert_eq!(segments.len(), 17);
    assert_eq!(
        sandbox.ok("splits 1-1 --json").json()["best_ticks"],
        json!(null)
    );
    sandbox.run("splits nowhere").exits(2);
}

/// Listens where the sandbox's game will look for LiveSplit.
fn mock_server(sandbox: &Sandbox, is_on: bool) -> TcpListener {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port();
    let switch = if is_on { "livesplit: true," } else { "" };
    sandbox.write(
        "home/preferences.ron",
        format!("({switch} livesplit_port: {port})"),
    );
    server
}

#[test]
fn a_livesplit_server_is_started_split_and_reset() {
    let sandbox = track_sandbox();
    let server = mock_server(&sandbox, true);
    let mut player = on_track(&sandbox);
    player.run_track([0; 3]).tap(&[Key::R]).hold(Key::D, 20);
    // Practice ends the attempt, and is not timed.
    player.tap(&[Key::Num2]).run_track([0; 3]);
    drop(player);

    let mut received = String::new();
    server
        .accept()
        .unwrap()
        .0
        .read_to_string(&mut received)
        .unwrap();
    let lines: Vec<&str> = received.split_terminator("\r\n").collect();
    let commands = lines
        .iter()
        .filter(|line| !line.starts_with("setgametime "));
    let start = "reset starttimer pausegametime";
    assert_eq!(
        Vec::from_iter(commands.copied()).join(" "),
        format!("{start} split split split {start} reset")
    );
    sandbox.ok("splits track.ron -o track.lss");
    let file = sandbox.read("track.lss");
    for pair in lines.windows(2).filter(|pair| pair[1] == "split") {
        let time = pair[0].strip_prefix("setgametime ").unwrap();
        assert!(file.contains(time), "{time}");
    }
}

#[test]
fn livesplit_is_left_alone_unless_asked_for_and_its_absence_is_no_fault() {
    let sandbox = track_sandbox();
    let server = mock_server(&sandbox, false);
    on_track(&sandbox).run_track([0; 3]);
    server.set_nonblocking(true).unwrap();
    assert!(server.accept().is_err());

    drop(mock_server(&sandbox, true));
    on_track(&sandbox)
        .hold(Key::D, 5)
        .until_it_shows("No LiveSplit Server");
}
