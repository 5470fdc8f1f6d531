//! The Assist page, and what each assist does to a run and its recording.

use reprise::engine::input::Key::{self, Down, Enter, Escape, Left, Up};
use serde_json::json;

use crate::player::Player;
use crate::sandbox::Sandbox;

const OPTIONS_TO_ASSIST: [Key; 4] = [Up, Up, Up, Enter];

/// How some inputs end on a map, with these assists.
fn ending(map: [&str; 2], inputs: &str, assists: &str) -> (String, u64) {
    let sandbox = Sandbox::new();
    sandbox.write("a.ron", format!("(map: {map:?})"));
    let replay = format!("(level: \"a.ron\", assists: [{assists}], inputs: {inputs})");
    sandbox.write("a.replay.ron", replay);
    let verdict = sandbox.verdict("a.replay.ron");
    assert_eq!(verdict["marks"] == json!(["assisted"]), !assists.is_empty());
    (
        verdict["outcome"].as_str().unwrap().to_owned(),
        verdict["deaths"].as_u64().unwrap(),
    )
}

#[test]
fn an_invincible_hero_walks_over_spikes_unless_it_gives_in() {
    let map = ["P.^^.w.w.w.w..F", "###############"];
    let walk = "[(130, [Right])]";
    assert_eq!(ending(map, walk, "").0, "unfinished");
    assert_eq!(
        ending(map, walk, "invincibility"),
        ("finished".to_owned(), 0)
    );
    assert_eq!(
        ending(map, "[(20, [Right]), (2, [Down])]", "invincibility").1,
        1
    );
}

#[test]
fn extra_dashes_cross_a_gap_that_one_cannot() {
    let map = ["P..........F", "##........##"];
    let dashes = "(1, [Right, Dash]), (21, [Right]), ".repeat(3);
    let inputs = format!("[(8, [Right]), (16, [Right, Jump]), {dashes} (30, [Right])]");
    assert_eq!(ending(map, &inputs, "").0, "unfinished");
    assert_eq!(ending(map, &inputs, "extra_dashes").0, "finished");
}

#[test]
fn each_assist_is_marked_in_the_recording_and_the_settings_stay_as_they_were() {
    let sandbox = Sandbox::new();
    let mut player = Player::at_title(&sandbox);
    player.tap(&[Up, Up, Up, Up, Enter]).tap(&OPTIONS_TO_ASSIST);
    player
        .tap(&[Left, Down, Enter, Down, Enter])
        .looks_like("assist");
    drop(player);
    assert!(!sandbox.path("home/settings.ron").exists());
    sandbox.ok("bindings show").says("speed: 90");

    Player::playing(&sandbox, sandbox.path("flat.ron")).hold(Key::D, 100);
    let run = sandbox.recordings().remove(0);
    assert_eq!(run["status"], "ok");
    assert_eq!(run["marks"], json!(["slowed", "assisted"]));
    assert_eq!(run["assists"], json!(["invincibility", "extra_dashes"]));
}

#[test]
fn an_assist_waits_for_the_restart_but_the_timer_hides_at_once() {
    let sandbox = Sandbox::new();
    let mut player = Player::playing(&sandbox, sandbox.path("flat.ron"));
    let has_clock = |player: &mut Player| {
        let clock = player.find_quad(|quad| (quad.target.min.x, quad.target.min.y) == (334, 6));
        clock.is_some()
    };
    assert!(has_clock(player.ticks(5)));
    player
        .tap(&[Escape, Down, Down, Down, Enter])
        .tap(&OPTIONS_TO_ASSIST);
    player
        .tap(&[Down, Enter, Down, Down, Enter])
        .tap(&[Escape; 3]);
    player.until_it_shows("when you restart");
    assert!(!has_clock(&mut player));
    player.tap(&[Key::R]).hold(Key::D, 100);
    drop(player);
    let marks = super::by_length(&sandbox)
        .into_iter()
        .map(|mut run| run["marks"].take());
    assert_eq!(Vec::from_iter(marks), [json!([]), json!(["assisted"])]);
}
