//! Files that are saved while the game runs.

use reprise::RepriseView;
use reprise::engine::input::Key;

use crate::player::Player;
use crate::sandbox::Sandbox;

const TUNING: &str = include_str!("../../assets/tuning.ron");

/// Whether a key makes the hero jump.
fn jumps(player: &mut Player, key: Key) -> bool {
    player.ticks(60);
    // Discard the earlier sounds.
    player.app.take_sounds().for_each(drop);
    player.tap(&[key]);
    let mut sounds = player.app.take_sounds();
    sounds.any(|sound| sound.as_str() == "jump")
}

#[test]
fn saved_bindings_take_effect_and_a_typo_keeps_the_last_good_ones() {
    let sandbox = Sandbox::new();
    let mut player = Player::playing(&sandbox, "1-1");
    sandbox.write("home/bindings.ron", "(play: { Jump: \"K\" })");
    player.until_it_shows("Reloaded bindings.ron");
    assert!(jumps(&mut player, Key::K));
    assert!(!jumps(&mut player, Key::Space));

    let typo = "(play: { Jump: \"Kay\" })";
    sandbox.write("home/bindings.ron", typo);
    player.until_it_shows("bindings.ron:1:16: unknown input `Kay`");
    assert!(jumps(&mut player, Key::K));
    assert!(player.shows("last good"));
    assert_eq!(sandbox.read("home/bindings.ron"), typo);

    std::fs::remove_file(sandbox.path("home/bindings.ron")).unwrap();
    player.until("the error goes", |player| !player.shows("Kay"));
    assert!(jumps(&mut player, Key::Space));
}

#[test]
fn a_file_that_is_broken_at_the_start_means_the_defaults_and_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("home/bindings.ron", "(play: { Jump: \"K\"");
    let mut player = Player::playing(&sandbox, "1-1");
    assert!(player.shows("default controls are in use"));
    assert!(jumps(&mut player, Key::Space));
}

#[test]
fn a_change_of_rules_starts_a_new_recording_and_both_verify() {
    let prefabs = include_str!("../../assets/prefabs.ron").replace("speed: 128,", "speed: 200,");
    let level = include_str!("../../levels/1-1.ron").replace("oo", "o.");
    let changes = [
        ("data/assets/tuning.ron", TUNING.replace("576", "300")),
        ("data/assets/prefabs.ron", prefabs),
        ("data/levels/1-1.ron", level),
    ];
    for (file, content) in changes {
        let sandbox = Sandbox::new();
        let mut player = Player::playing(&sandbox, "1-1");
        // The game is paused, as it is while a designer is in another window.
        player.down(Key::D).ticks(30).tap(&[Key::Escape]);
        sandbox.write(file, content);
        player.until_it_shows("a new run begins");
        player.tap(&[Key::Escape]).ticks(9);
        drop(player);
        let mut results: Vec<_> = sandbox
            .recordings()
            .iter()
            .map(|run| format!("{} {} {}", run["status"], run["ticks"], run["stock"]))
            .collect();
        results.sort();
        assert_eq!(results, ["\"ok\" 10 false", "\"ok\" 30 true"], "{file}");
    }
}

#[test]
fn a_broken_rules_file_is_shown_and_the_run_goes_on_through_its_fix() {
    let sandbox = Sandbox::new();
    let mut player = Player::playing(&sandbox, "1-1");
    sandbox.write("data/assets/tuning.ron", TUNING.replace("576", "fast"));
    player.until_it_shows("tuning.ron:4:16: expected a whole number");
    let fixed = format!("// Only a comment differs.\n{TUNING}");
    sandbox.write("data/assets/tuning.ron", fixed);
    player.until("the error goes", |player| !player.shows("tuning.ron"));
    drop(player);
    assert_eq!(sandbox.recordings().len(), 1);
}

#[test]
fn saved_art_shows_and_broken_art_leaves_the_last_good() {
    let sandbox = Sandbox::new();
    let mut player = Player::playing(&sandbox, "1-1");
    let before = player.tap(&[Key::Escape]).pixels();
    let sky = "data/assets/sprites/meadow_sky.png";
    sandbox.copy_in("assets/sprites/meadow_far.png", sky);
    player.until("the sky changes", |player| player.pixels() != before);

    let top_row = player.pixels().row(0).to_vec();
    sandbox.write(sky, "oops");
    player.until_it_shows("no readable PNG");
    assert_eq!(player.pixels().row(0), top_row);
}

#[test]
fn a_watched_replay_is_reloaded_at_the_same_tick() {
    let sandbox = Sandbox::new();
    let mut player = Player::watching::<RepriseView>(&sandbox, sandbox.path("walk.replay.ron"));
    let hero_box = |player: &mut Player| {
        let hero = player.find_quad(|quad| quad.source.size().y == 24);
        hero.unwrap().target
    };
    player.ticks(10).tap(&[Key::Space]);
    let before = hero_box(&mut player);
    let new_inputs = "(20, [Right]), (9, [Jump])";
    sandbox.edit("walk.replay.ron", "(200, [Right])", new_inputs);
    player.until_it_shows("Reloaded the replay");
    assert_eq!(hero_box(&mut player), before);
}
