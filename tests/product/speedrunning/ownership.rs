//! Whose a run is, records from release 0.1, and choosing ghosts.

use reprise::engine::input::Key::{self, Down, Enter, Escape, Up};
use serde_json::{Value, json};

use super::{on_track, states_of, track_sandbox};
use crate::campaign::record_ticks;
use crate::player::Player;
use crate::sandbox::{PROJECT, Sandbox, file_of};
use crate::spy::Spy;

fn best_ticks(sandbox: &Sandbox, level: &str) -> Value {
    sandbox.ok(&format!("splits {level} --json")).json()["best_ticks"].take()
}

/// A run of `1-1` as release 0.1 had it, with no mark and no runner's id.
fn add_old_record(sandbox: &Sandbox, name: &str) {
    let old = format!("{PROJECT}/tests/frozen/0.1/replays/levels/1-1.replay");
    sandbox.ok(&format!("convert {old} old.replay.ron"));
    sandbox.edit("old.replay.ron", "marks: [tool],", "");
    sandbox.ok(&format!("convert old.replay.ron home/replays/{name}"));
}

#[test]
fn a_friends_run_stays_theirs_under_their_name_until_it_is_claimed() {
    let friend = track_sandbox();
    let mut player = Player::at_title(&friend);
    player.tap(&[Up, Up, Up, Up, Enter, Up, Up, Enter, Enter]);
    player.type_text("Zoë \"Z\"").tap(&[Enter]);
    drop(player);
    on_track(&friend).run_track([0; 3]);
    let theirs = friend.recordings().remove(0);
    assert_eq!(theirs["runner"], "Zoë \"Z\"");
    // A named run still opens in release 0.1.
    friend.ok(&format!("convert {} run.replay.ron", file_of(&theirs)));
    assert!(friend.read("run.replay.ron").contains("format: 1,"));

    let sandbox = track_sandbox();
    let name = file_of(&theirs).rsplit(['/', '\\']).next().unwrap();
    sandbox.write(
        &format!("home/replays/{name}"),
        friend.read_bytes(file_of(&theirs)),
    );
    assert_eq!(best_ticks(&sandbox, "track.ron"), json!(null));

    let mut player = Player::in_library(&sandbox);
    player.until("it is claimed", |player| {
        player.tap(&[Key::M, Down, Enter]).app.wait_for_saves();
        // With no question open, Enter has begun to watch.
        if player.app.music().is_some() {
            player.tap(&[Escape]);
        }
        best_ticks(&sandbox, "track.ron") == theirs["ticks"]
    });
}

#[test]
fn a_run_that_was_played_here_cannot_be_disowned() {
    let sandbox = track_sandbox();
    on_track(&sandbox).run_track([0; 3]);
    let best = best_ticks(&sandbox, "track.ron");
    let mut player = Player::in_library(&sandbox);
    player.until("it is watched", |player| {
        player.tap(&[Key::M, Up, Enter]).app.music().is_some()
    });
    drop(player);
    assert!(best.is_u64());
    assert_eq!(best_ticks(&sandbox, "track.ron"), best);
}

#[test]
fn a_run_with_no_id_is_the_users_if_it_was_there_before_the_first_that_has_one() {
    let sandbox = track_sandbox();
    add_old_record(&sandbox, "mine.replay");
    on_track(&sandbox).hold(Key::D, 5);
    let renamed = sandbox.path("home/replays/renamed.replay");
    std::fs::rename(sandbox.path("home/replays/mine.replay"), renamed).unwrap();
    assert_eq!(best_ticks(&sandbox, "1-1"), 1205);

    let sandbox = track_sandbox();
    on_track(&sandbox).hold(Key::D, 5);
    add_old_record(&sandbox, "from-a-friend.replay");
    assert_eq!(best_ticks(&sandbox, "1-1"), json!(null));
    assert_eq!(sandbox.ok("replays --best").out, "");
}

#[test]
fn a_record_from_the_first_release_holds_on_a_level_that_has_changed_since() {
    let sandbox = Sandbox::new();
    add_old_record(&sandbox, "1-1_2026-01-01_10-00-00.replay");
    let record = sandbox.ok("replays --best --json").json();
    assert_eq!(
        [&record["stock"], &record["ticks"]],
        [&json!(false), &json!(1205)]
    );
    let mut player = Player::playing_with::<Spy>(&sandbox, "1-1");
    player.until("it is the ghost", |player| !player.ghosts().is_empty());

    // With its recording gone, the time in the progress still stands against a slower run.
    let sandbox = Sandbox::new();
    sandbox.write(
        "home/progress.ron",
        "(heard: \"story.intro\", levels: {\"1-1\": (best: (ticks: 1100))})",
    );
    let mut player = Player::at_title(&sandbox);
    player.tap(&[Enter, Up, Enter]).play_run("1-1");
    drop(player);
    assert_eq!(best_ticks(&sandbox, "1-1"), 1205);
    assert_eq!(record_ticks(&sandbox, "1-1", "best"), Some(json!(1100)));
}

#[test]
fn a_ghost_that_is_chosen_on_screen_is_raced_and_remembered() {
    let sandbox = Sandbox::new();
    let bundled = states_of("replays/1-1.replay.ron");
    let mut player = Player::playing_with::<Spy>(&sandbox, "1-1");
    player.ticks(30).tap(&[Escape, Up, Up, Up, Enter]);
    player.until("the bundled run is on", |player| {
        !player.tap(&[Enter]).ghosts().is_empty()
    });
    drop(player);

    let mut player = Player::playing_with::<Spy>(&sandbox, "1-1");
    player.until("it is found", |player| !player.ghosts().is_empty());
    assert_eq!(
        player.tap(&[Key::R]).hold(Key::S, 40).ghosts(),
        [bundled[40]]
    );
}
