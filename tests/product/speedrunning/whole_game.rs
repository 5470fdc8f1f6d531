//! Playing a whole pack as one run.

use reprise::engine::input::Key::{Enter, Up};
use serde_json::json;

use super::ticks_of;
use crate::campaign_levels::whole_game;
use crate::player::Player;
use crate::sandbox::{PROJECT, Sandbox, eventually, file_of};

#[test]
fn the_campaign_is_one_run_that_is_the_sum_of_its_levels_and_that_every_tool_takes() {
    let sandbox = Sandbox::new();
    let mut player = Player::at_title(&sandbox);
    player.tap(&[Enter, Up, Up, Up, Enter]).wait_for_rivals();
    for id in whole_game() {
        // The clock stands still between levels.
        player.ticks(100).play_run(id);
    }
    player.ticks(60);
    eventually("the runs are compared", || player.shows_comparison());
    player.looks_like("whole-game-results");
    drop(player);

    let mut ends = Vec::new();
    let mut coins = 0;
    for id in whole_game() {
        let level = sandbox.verdict(&format!("{PROJECT}/replays/{id}.replay.ron"));
        ends.push(ends.last().unwrap_or(&0) + ticks_of(&level["ticks"]));
        coins += ticks_of(&level["coins"]);
    }
    let total = ends.pop().unwrap();
    let run = sandbox.ok("replays --best --json").json();
    assert_eq!(sandbox.recordings().len(), 1);
    assert_eq!([&run["level"], &run["pack"]], ["1-1 to 4-boss", "campaign"]);
    assert_eq!(
        [&run["levels"], &run["stock"]],
        [&json!(whole_game()), &json!(true)]
    );
    assert_eq!([&run["ticks"], &run["coins"]], [total, coins]);
    assert_eq!(run["splits"], json!(ends));
    assert_eq!(
        sandbox.ok("splits campaign --json").json()["best_ticks"],
        total
    );
    assert_eq!(sandbox.ok("splits 1-1 --json").json()["attempts"], 0);

    let file = file_of(&run);
    sandbox.ok(&format!("convert {file} all.replay.ron"));
    assert!(sandbox.read("all.replay.ron").contains("format: 2,"));
    assert_eq!(sandbox.verdict("all.replay.ron")["hash"], run["hash"]);
    sandbox.ok("verify all.replay.ron --current");
    let table = sandbox.ok("compare all.replay.ron best").out;
    let is_name = |line: &&str| line.starts_with(char::is_uppercase) && !line.contains(':');
    assert_eq!(table.lines().filter(is_name).count(), whole_game().len());
    sandbox.ok("render all.replay.ron shot.png --tick 9000 --ghost best");
    let state = sandbox
        .ok(&format!("state {file} --json --tick {}", ends[2]))
        .json();
    assert_eq!(state["outcome"], "unfinished");
    sandbox
        .run("repair all.replay.ron -o x.replay")
        .exits(2)
        .says("whole-game");
    sandbox
        .run("solve 1-1 --from all.replay.ron -o x.replay")
        .exits(2);
}

#[test]
fn a_state_in_a_later_level_survives_saving_and_rolling_back() {
    let sandbox = Sandbox::new();
    sandbox.ok("convert walk.replay.ron walk-pinned.replay.ron --bare");
    let text = sandbox.read("walk-pinned.replay.ron");
    let (_, level) = text.split_once("pinned:").unwrap();
    let level = level.trim_end().strip_suffix(')').unwrap();
    let later = format!("(level: \"3-3\", pinned: {level})");
    let series = format!("(name: \"1-1\", later: [{later}, {later}])");
    sandbox.write(
        "three.replay.ron",
        format!("(level: \"flat.ron\", series: {series}, inputs: [(999, [Right])])"),
    );

    let one = sandbox.verdict("walk.replay.ron");
    let three = sandbox
        .ok("verify three.replay.ron --paranoid --json")
        .json();
    assert_eq!(three["ticks"], 3 * ticks_of(&one["ticks"]));
    assert_eq!(three["coins"], 3 * ticks_of(&one["coins"]));
    // Neither its names nor its levels' let it pass for a bundled level.
    assert_eq!(
        [&three["level"], &three["stock"]],
        [&json!("flat.ron to 3-3"), &json!(false)]
    );
}

#[test]
fn only_a_whole_pack_can_be_played_whole() {
    let sandbox = Sandbox::new();
    sandbox
        .run("play 1-1 --whole")
        .exits(2)
        .says("takes a pack");
    sandbox.write("a.pack.ron", r#"(levels: ["flat.ron", "gone.ron"])"#);
    sandbox
        .run("play a.pack.ron --whole")
        .exits(2)
        .says("gone.ron");
}
