//! Files that are saved while the game runs.

use reprise::Picture;
use reprise::engine::input::Key;
use reprise::engine::stock::Watch;

use crate::player::Player;
use crate::sandbox::Sandbox;

const TUNING: &str = include_str!("../../assets/tuning.ron");

/// Whether a key makes the hero jump.
fn jumps(player: &mut Player, key: Key) -> bool {
    player.ticks(60).0.take_sounds().for_each(drop);
    player
        .tap(&[key])
        .0
        .take_sounds()
        .any(|sound| sound.as_str() == "jump")
}

#[test]
fn saved_bindings_take_effect_and_a_typo_keeps_the_last_good_ones() {
    let sandbox = Sandbox::new();
    let mut player = Player::playing(&sandbox, "1-1");
    sandbox.write("home/bindings.ron", "(play: { Jump: \"K\" })");
    player.until_it_shows("Reloaded bindings.ron");
    assert!(jumps(&mut player, Key::K) && !jumps(&mut player, Key::Space));

    let typo = "(play: { Jump: \"Kay\" })";
    sandbox.write("home/bindings.ron", typo);
    player.until_it_shows("bindings.ron:1:16: unknown input `Kay`");
    assert!(jumps(&mut player, Key::K) && player.shows("last good"));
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
    assert!(player.shows("default controls are in use") && jumps(&mut player, Key::Space));
}

#[test]
fn a_change_of_rules_starts_a_new_recording_and_both_verify() {
    let prefabs = include_str!("../../assets/prefabs.ron");
    let changes = [
        ("data/assets/tuning.ron", TUNING.replace("576", "300")),
        (
            "data/assets/prefabs.ron",
            prefabs.replace("speed: 128,", "speed: 200,"),
        ),
        (
            "data/levels/1-1.ron",
            include_str!("../../levels/1-1.ron").replace("oo", "o."),
        ),
    ];
    for (file, content) in changes {
        let sandbox = Sandbox::new();
        let mut player = Player::playing(&sandbox, "1-1");
        // Paused, as the game is while a designer is in another window.
        player.down(Key::D).ticks(30).tap(&[Key::Escape]);
        sandbox.write(file, content);
        player
            .until_it_shows("a new run begins")
            .tap(&[Key::Escape])
            .ticks(9);
        drop(player);
        let mut results: Vec<_> = sandbox
            .recordings()
            .iter()
            .map(|it| format!("{} {} {}", it["status"], it["ticks"], it["stock"]))
            .collect();
        results.sort();
        assert_eq!(results, ["\"ok\" 10 false", "\"ok\" 30 true"], "{file}");
    }
}

#[test]
fn a_broken_rules_file_is_shown_and_the_run_goes_on_through_its_mending() {
    let sandbox = Sandbox::new();
    let mut player = Player::playing(&sandbox, "1-1");
    sandbox.write("data/assets/tuning.ron", TUNING.replace("576", "fast"));
    player.until_it_shows("tuning.ron:4:16: expected a whole number");
    sandbox.write(
        "data/assets/tuning.ron",
        format!("// Only a comment differs.\n{TUNING}"),
    );
    player.until("the error goes", |player| !player.shows("tuning.ron"));
    drop(player);
    assert_eq!(sandbox.recordings().len(), 1);
}

#[test]
fn saved_art_shows_and_broken_art_leaves_the_last_good() {
    let sandbox = Sandbox::new();
    let mut player = Player::playing(&sandbox, "1-1");
    let before = player.tap(&[Key::Escape]).0.pixels();
    sandbox.write(
        "data/assets/sprites/meadow_sky.png",
        include_bytes!("../../assets/sprites/meadow_far.png"),
    );
    player.until("the sky changes", |player| player.0.pixels() != before);

    let top_row = player.0.pixels().row(0).to_vec();
    sandbox.write("data/assets/sprites/meadow_sky.png", "oops");
    player.until_it_shows("no readable PNG");
    assert_eq!(player.0.pixels().row(0), top_row);
}

#[test]
fn a_watched_replay_is_reloaded_at_the_same_tick() {
    let sandbox = Sandbox::new();
    let mut player = Player::start(&sandbox, |it| {
        Box::new(Watch::<Picture>::new(sandbox.path("walk.replay.ron"), &it.data).unwrap())
    });
    let hero = |player: &mut Player| {
        player
            .0
            .draw()
            .quads()
            .iter()
            .find(|quad| quad.source.size().y == 24)
            .unwrap()
            .target
    };
    let before = hero(player.ticks(10).tap(&[Key::Space]));
    sandbox.edit(
        "walk.replay.ron",
        "(200, [Right])",
        "(20, [Right]), (9, [Jump])",
    );
    assert_eq!(hero(player.until_it_shows("Reloaded the replay")), before);
}
