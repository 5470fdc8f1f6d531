//! Two players on one screen.

use reprise::Reprise;
use reprise::engine::input::Key::{Down, Enter, Left, Right, Tab, Up};
use reprise::engine::replay::{self, Replay};
use reprise::engine::search::Search;
use reprise::engine::sim::{Frame, Run, Setup};
use serde_json::json;

use crate::campaign::{PLAYED_BEFORE, progress, record_ticks};
use crate::campaign_levels::{CAMPAIGN, STUDIO};
use crate::player::Player;
use crate::sandbox::{HANG_TIMEOUT, Sandbox, file_of};

fn setup_for_two(id: &str) -> Setup<Reprise> {
    let mut setup = Setup::new(replay::level::<Reprise>(id).unwrap());
    setup.players = 2;
    setup
}

#[test]
fn two_share_a_keyboard_and_get_one_recording_and_a_record_of_their_own() {
    let sandbox = Sandbox::new();
    // The title's second row, and Tab in the list, both lead to a run for two.
    for keys in [[Down, Enter], [Enter, Tab]] {
        sandbox.write("home/progress.ron", PLAYED_BEFORE);
        let mut player = Player::at_title(&sandbox);
        player.tap(&keys).tap(&[Enter]);
        player.down(Left).play_run("1-1").ticks(60);
    }

    let [run, again] = &sandbox.recordings()[..] else {
        panic!("there should be two recordings")
    };
    assert_eq!(run["hash"], again["hash"]);
    assert_eq!(
        (&run["players"], &run["outcome"]),
        (&json!(2), &json!("finished"))
    );
    assert_eq!(
        record_ticks(&sandbox, "1-1", "best_together").as_ref(),
        Some(&run["ticks"])
    );
    assert_eq!(record_ticks(&sandbox, "1-1", "best"), None);
    assert_eq!(progress(&sandbox, &["format"]), Some(json!(2)));
    let (replay, _) = Replay::<Reprise>::open(sandbox.path(file_of(run))).unwrap();
    let first_frame = replay.inputs().frames_after(0).next().unwrap();
    assert_eq!(first_frame.to_string(), "[Right, Dash] | [Left]");
}

#[test]
fn a_first_player_who_would_have_no_key_is_told_when_two_start() {
    let sandbox = Sandbox::new();
    sandbox.write("home/progress.ron", PLAYED_BEFORE);
    // The level has no recorder, so it does not need Echo.
    let bindings = r#"(play: { Left: "Left", Echo: "Period", Dash: "Shift" })"#;
    sandbox.write("home/bindings.ron", bindings);
    let mut alone = Player::at_title(&sandbox);
    assert!(!alone.tap(&[Enter, Enter]).ticks(5).shows("no key left"));
    let mut two = Player::at_title(&sandbox);
    two.tap(&[Down, Enter, Enter]);
    two.until_it_shows("player 1 has no key left for Left. ");
}

#[test]
fn two_look_as_they_did() {
    let sandbox = Sandbox::new();
    sandbox.write("home/progress.ron", PLAYED_BEFORE);
    let mut player = Player::at_title(&sandbox);
    player
        .tap(&[Down, Enter, Enter])
        .hold(Right, 80)
        .looks_like("together");
}

#[test]
fn two_can_finish_each_level_of_the_main_story() {
    for id in CAMPAIGN {
        let search = Search::default().coarse(6).time_limit(HANG_TIMEOUT);
        search.solve(&setup_for_two(id)).expect(id);
    }
}

#[test]
fn either_of_two_can_play_the_studios_runs_while_the_other_stands_by() {
    for (id, player) in STUDIO.into_iter().flat_map(|id| [(id, 0), (id, 1)]) {
        let (replay, _) = Replay::<Reprise>::open(format!("replays/{id}.replay.ron")).unwrap();
        let frames = Vec::from_iter(replay.inputs().frames_after(0));
        // The second starts a step behind, and may need that much longer.
        let last_step = [frames[frames.len() - 1]; 10];
        let mut run = Run::new(&setup_for_two(id));
        for frame in frames.into_iter().chain(last_step) {
            run.step(Frame::EMPTY.with_player(player, frame));
        }
        assert!(run.state().finished(), "{id}, player {player}");
    }
}

#[test]
fn the_duets_are_listed_for_two_alone_and_are_open_from_the_start() {
    let sandbox = Sandbox::new();
    // Above the list's last three rows, which are the whole game, the shop and the way back.
    let to_last_level = [Up, Up, Up, Up, Enter];
    let mut player = Player::at_title(&sandbox);
    assert!(
        !player
            .tap(&[Enter])
            .tap(&to_last_level)
            .hears_music("tower")
    );
    assert!(
        player
            .tap(&[Tab, Down, Down, Down, Enter])
            .hears_music("tower")
    );
}

#[test]
fn a_short_fuzz_for_two_finds_no_violation() {
    for id in ["2-2", "3-1", "3-boss", "4-2", "4-4", "4-boss", "bonus"] {
        Search::default()
            .fuzz(&setup_for_two(id), 30_000)
            .expect(id);
    }
}
