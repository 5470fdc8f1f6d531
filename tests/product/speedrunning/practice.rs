//! Saved states, starts at checkpoints, and going from the results to a stretch.

use reprise::engine::input::Key::{self, Down, Enter, Escape, Right};
use reprise::engine::value::Random;
use serde_json::json;

use super::{by_length, on_track, states_of, ticks_of, track_sandbox};
use crate::campaign::{PLAYED_BEFORE, in_first_level};
use crate::player::{Player, pick};
use crate::sandbox::{PROJECT, Sandbox, eventually, file_of};
use crate::spy::Spy;

const SAVE: Key = Key::Num1;
const LOAD: Key = Key::Num2;
const NEXT_SLOT: Key = Key::Num3;
const LAST_CHECKPOINT: Key = Key::Num4;
const NEXT_CHECKPOINT: Key = Key::Num5;

#[test]
fn each_slot_brings_back_its_own_state_and_waits_there() {
    let sandbox = track_sandbox();
    let mut player = on_track(&sandbox);
    let first = player.hold(Key::D, 40).drawn();
    player.hold(SAVE, 1).hold(Key::D, 90).tap(&[NEXT_SLOT]);
    let second = player.drawn();
    player.hold(SAVE, 1).hold(Key::A, 30);

    assert_eq!(player.tap(&[LOAD]).ticks(30).drawn(), second);
    player.tap(&[NEXT_SLOT; 3]);
    assert_eq!(player.tap(&[LOAD]).drawn(), first);
    // A state outlasts a restart.
    player.tap(&[Key::R]).hold(Key::D, 5).tap(&[NEXT_SLOT]);
    assert_eq!(player.tap(&[LOAD]).drawn(), second);
}

#[test]
fn saving_alone_is_no_practice() {
    let sandbox = track_sandbox();
    on_track(&sandbox).tap(&[SAVE]).run_track([0; 3]);
    assert_eq!(sandbox.recordings()[0]["marks"], json!([]));
}

#[test]
fn any_practice_is_one_valid_marked_recording_also_as_a_kill_would_leave_it() {
    for seed in 0..4 {
        let sandbox = Sandbox::new();
        let random = &mut Random::new(seed);
        let mut player = Player::playing_with::<Spy>(&sandbox, "1-1");
        player.hold(Key::D, 20).tap(&[SAVE, LOAD]);
        let keys = [
            Key::D,
            Key::D,
            Key::Z,
            Key::Q,
            SAVE,
            LOAD,
            NEXT_SLOT,
            NEXT_CHECKPOINT,
        ];
        for _ in 0..80 {
            player.hold(pick(random, &keys), random.range(1..=70) as u32);
        }
        let hash = format!("{:016x}", player.hold(Key::D, 3).drawn().hash);
        // The last try that was played is the one that is kept.
        player.tap(&[LOAD]);
        eventually("the open file holds the last try", || {
            sandbox.recordings().iter().any(|run| run["hash"] == hash)
        });
        drop(player);

        let recordings = sandbox.recordings();
        assert_eq!(recordings.len(), 2, "the attempt before, and the practice");
        let practice = recordings.iter().find(|run| run["hash"] == hash).unwrap();
        assert_eq!(practice["status"], "ok");
        assert_eq!(practice["marks"], json!(["rewound", "practice"]));
        assert_eq!(sandbox.ok("splits 1-1 --json").json()["attempts"], 1);
    }
}

#[test]
fn a_checkpoint_that_was_never_reached_starts_as_the_bundled_run_passed_it() {
    let sandbox = Sandbox::new();
    let bundled = states_of("replays/1-1.replay.ron");
    let splits = sandbox.verdict(&format!("{PROJECT}/replays/1-1.replay.ron"));
    let at_split = |index: usize| bundled[ticks_of(&splits["splits"][index]) as usize];
    let mut player = Player::playing_with::<Spy>(&sandbox, "1-1");
    player.until("the bundled run is indexed", |player| {
        player.tap(&[NEXT_CHECKPOINT]).drawn() == at_split(1)
    });
    assert_eq!(player.tap(&[LAST_CHECKPOINT]).drawn(), at_split(0));
    assert_eq!(player.hold(Key::D, 9).tap(&[LOAD]).drawn(), at_split(0));
    assert_eq!(player.tap(&[LAST_CHECKPOINT]).drawn().tick, 0);
}

#[test]
fn a_finish_in_practice_counts_for_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("home/progress.ron", PLAYED_BEFORE);
    in_first_level(&sandbox)
        .tap(&[LOAD])
        .play_run("1-1")
        .ticks(60);
    assert_eq!(sandbox.recordings()[0]["outcome"], "finished");
    assert_eq!(sandbox.read("home/progress.ron"), PLAYED_BEFORE);
    assert_eq!(sandbox.ok("replays --best").out, "");
}

#[test]
fn the_worst_stretch_is_watched_in_a_loop_and_practised_beside_the_ghost() {
    let sandbox = track_sandbox();
    let mut player = on_track(&sandbox);
    player
        .run_track([0; 3])
        .tap(&[Key::R])
        .run_track([20, 200, 0]);
    player.until("the runs are compared", Player::shows_comparison);
    eventually("both runs are saved", || {
        by_length(&sandbox)
            .iter()
            .filter(|run| run["status"] == "ok")
            .count()
            == 2
    });
    let runs = by_length(&sandbox);
    let [fast, slow] = [0, 1].map(|index| states_of(file_of(&runs[index])));
    let first_split = |run: usize| ticks_of(&runs[run]["splits"][0]) as usize;

    player.tap(&[Right, Enter, Enter]);
    let mut seen = Vec::new();
    for _ in 0..900 {
        let shown = player.ticks(1).drawn();
        seen.extend(slow.iter().position(|&state| state == shown));
    }
    let start = *seen.iter().min().unwrap();
    assert_eq!(start, first_split(1) - 30);
    assert!(seen.iter().filter(|&&tick| tick == start).count() > 1);

    player.tap(&[Escape, Enter, Down, Enter]).ticks(5);
    assert_eq!(player.drawn(), slow[first_split(1)]);
    assert_eq!(player.ghosts(), [fast[first_split(0)]]);
}

#[test]
fn escape_on_the_results_leaves_and_a_late_press_chooses_nothing() {
    let sandbox = Sandbox::new();
    let mut player = Player::playing(&sandbox, sandbox.path("flat.ron"));
    player.hold(Key::D, 71).tap(&[Escape, Key::Space]).ticks(60);
    assert!(player.tap(&[Key::Space]).is_running());
    assert!(!player.tap(&[Escape]).is_running());
}

#[test]
fn cancelling_the_menu_of_practice_goes_back_to_the_pause_where_restart_works() {
    let sandbox = track_sandbox();
    let mut player = on_track(&sandbox);
    let start = player.tap(&[Key::R]).drawn();
    player.hold(Key::D, 30).tap(&[Escape]);
    let paused = player.drawn();
    player.tap(&[Down, Down, Down, Down, Enter]).ticks(2);
    assert_eq!(player.tap(&[Escape]).ticks(30).drawn(), paused);
    assert_eq!(player.tap(&[Key::R]).ticks(30).drawn(), start);
}
