//! The game from its title screen on, with raw keys in, and pixels and the user's files out.

use std::cmp::Reverse;

use reprise::engine::draw::{Color, Quad, SCREEN};
use reprise::engine::input::Key::{self, Down, Enter, Escape, Left, Right, Up};
use reprise::engine::input::{MouseButton, RawInput};
use reprise::engine::replay::Replay;
use reprise::engine::text::Source;
use reprise::engine::value::{Rect, Vec2};
use reprise::{Action, Reprise, RepriseView};
use serde_json::{Value, json};

use crate::campaign_levels::{CAMPAIGN, STUDIO};
use crate::player::Player;
use crate::sandbox::{FLAT_LEVEL, Sandbox, eventually, file_of};

const KEYS: [(Action, Key); 8] = [
    (Action::Left, Key::A),
    (Action::Right, Key::D),
    (Action::Up, Key::W),
    (Action::Down, Key::S),
    (Action::Jump, Key::Z),
    (Action::Shoot, Key::J),
    (Action::Dash, Key::C),
    (Action::Echo, Key::E),
];

/// Progress in which the opening dialogue has been heard, so that the first level starts at once.
pub const PLAYED_BEFORE: &str = "(coins: 50, heard: [\"story.intro\"])";
const BATTERY_PRICE: u64 = 120;

impl Player {
    /// Presses the keys of a level's bundled run.
    pub fn play_run(&mut self, id: &str) -> &mut Self {
        self.play_run_with(id, |_, _| {})
    }

    fn play_run_with(&mut self, id: &str, mut after_tick: impl FnMut(&mut Self, u32)) -> &mut Self {
        let (replay, _) = Replay::<Reprise>::open(format!("replays/{id}.replay.ron")).unwrap();
        for (tick, frame) in (1..).zip(replay.inputs().frames_after(0)) {
            for (action, key) in KEYS {
                if frame.holds(action) {
                    self.down(key);
                } else {
                    self.up(key);
                }
            }
            self.ticks(1);
            after_tick(self, tick);
        }
        for (_, key) in KEYS {
            self.up(key);
        }
        self
    }
}

/// Starts the first level from the title screen.
pub fn in_first_level(sandbox: &Sandbox) -> Player {
    let mut player = Player::at_title(sandbox);
    player.tap(&[Enter]).hold(Enter, 1);
    player
}

/// The value at a path of fields in the user's saved progress.
pub fn progress(sandbox: &Sandbox, fields: &[&str]) -> Option<Value> {
    let source = Source::new("progress.ron", sandbox.read("home/progress.ron"));
    let mut node = source.root().ok()?;
    for field in fields {
        node = node.field(field)?;
    }
    node.parse().ok()
}

/// The time of a level's record, where `category` is `best` or `best_upgraded`.
pub fn record_ticks(sandbox: &Sandbox, id: &str, category: &str) -> Option<Value> {
    progress(sandbox, &["levels", id, category, "ticks"])
}

fn music_of(id: &str) -> &'static str {
    match id.split_once('-') {
        Some(("1", _)) => "meadow",
        Some(("2", _)) => "cavern",
        Some((_, "boss")) => "boss",
        Some(("3", _)) => "tower",
        Some(("4", _)) => "studio",
        _ => panic!("{id} is not in the campaign"),
    }
}

/// Plays a level from its opening dialogue, if it has one, through its results.
fn finish_level(player: &mut Player, id: &str) {
    let has_dialogue = ["1-1", "2-1", "3-1", "3-boss", "4-1", "4-4", "4-boss"].contains(&id);
    if has_dialogue {
        player.ticks(1).hold(Escape, 1);
    }
    assert!(player.hears_music(music_of(id)), "{id}");
    if id == "1-1" {
        player.wait_for_rivals();
    }
    player.play_run_with(id, |player, tick| {
        if tick == 600 {
            player.looks_like(&format!("play-{id}"));
        }
    });
    player.ticks(60);
    if id == "1-1" {
        eventually("the runs are compared", || player.shows_comparison());
        player.looks_like("results");
    }
    // Either key leaves the results.
    let continue_key = if id == "1-2" { Enter } else { Key::Z };
    player.hold(continue_key, 1);
}

#[test]
fn the_campaign_plays_from_the_title_to_the_ending_and_the_shop() {
    let sandbox = Sandbox::new();
    let mut player = Player::at_title(&sandbox);
    player.ticks(200).looks_like("title");
    assert!(player.hears_music("title"));
    player.tap(&[Up, Up, Up, Up, Enter]).looks_like("options");
    player.tap(&[Escape, Up, Enter]).looks_like("controls");
    player.tap(&[Escape, Up, Up, Up, Up, Enter]);
    player.tap(&[Down, Enter]).looks_like("select-locked");
    player.tap(&[Up, Enter]).ticks(60).looks_like("dialogue");
    for id in CAMPAIGN {
        finish_level(&mut player, id);
        if id == "1-3" {
            // The list comes back to show the studio, which can wait.
            player.ticks(2).until_it_shows("Overdub Studio is open");
            player.looks_like("select-studio");
            player.tap(&[Up; 7]).hold(Enter, 1);
        }
    }
    player.ticks(2);
    player.tap(&[Enter; 10]).ticks(60).looks_like("ending");
    player.tap(&[Enter]).ticks(1).looks_like("select");
    player.hold(Enter, 1);
    for id in STUDIO {
        finish_level(&mut player, id);
    }
    player.ticks(2);
    player
        .tap(&[Enter; 8])
        .ticks(60)
        .looks_like("studio-ending");
    // The cursor is on the bonus level. Enter the shop and buy the battery.
    player.tap(&[Enter]).ticks(1).tap(&[Down, Down, Enter]);
    player.tap(&[Down, Enter]).ticks(60).looks_like("shop");
    drop(player);

    let recordings = sandbox.ok("replays --best --json").json_lines();
    assert_eq!(recordings.len(), CAMPAIGN.len() + STUDIO.len());
    let mut coins_earned = 0;
    for recording in &recordings {
        let id = recording["level"].as_str().unwrap();
        let best = record_ticks(&sandbox, id, "best");
        assert_eq!(best.as_ref(), Some(&recording["ticks"]));
        coins_earned += recording["coins"].as_u64().unwrap();
    }
    let coins = progress(&sandbox, &["coins"]);
    assert_eq!(coins, Some(json!(coins_earned - BATTERY_PRICE)));
    let battery = progress(&sandbox, &["upgrades", "battery"]);
    assert_eq!(battery, Some(json!(true)));
}

#[test]
fn pause_the_debug_views_and_the_theatre_look_as_they_did() {
    let sandbox = Sandbox::new();
    let mut player = Player::playing(&sandbox, "1-2");
    player.ticks(5).tap(&[Escape]).looks_like("pause");
    player.tap(&[Escape]);
    player.tap(&[Key::F2, Key::F3]).looks_like("debug-grid");
    player.tap(&[Key::F3, Key::F1]).looks_like("debug-boxes");
    let before = player.pixels();
    assert!(player.tap(&[Key::F4]).pixels().row(160) != before.row(160));

    let mut watcher = Player::watching::<RepriseView>(&sandbox, "replays/bonus.replay.ron");
    watcher.ticks(300).looks_like("watch");
}

#[test]
fn one_key_restarts_from_the_results_and_only_a_faster_run_replaces_the_best() {
    let sandbox = Sandbox::new();
    sandbox.write("home/progress.ron", PLAYED_BEFORE);
    let mut player = in_first_level(&sandbox);
    player.play_run("1-1").ticks(5).hold(Key::R, 1).ticks(9);
    player.hold(Key::A, 1).ticks(30);
    // The restart's own tick is the first of the new run, so R goes down with the run's first keys.
    player.down(Key::R).play_run("1-1");
    drop(player);
    let mut lengths: Vec<_> = sandbox
        .recordings()
        .iter()
        .map(|recording| recording["ticks"].as_u64().unwrap())
        .collect();
    lengths.sort_by_key(|&ticks| Reverse(ticks));
    let whole_run = lengths[0];
    assert_eq!(lengths, [whole_run, whole_run, 31]);
    let best = || record_ticks(&sandbox, "1-1", "best");
    assert_eq!(best(), Some(json!(whole_run)));

    for (old_best, new_best) in [(1, 1), (99_999, whole_run)] {
        let levels = format!("{{\"1-1\": (best: (ticks: {old_best}))}}");
        let old_progress = format!("(heard: \"story.intro\", levels: {levels})");
        sandbox.write("home/progress.ron", old_progress);
        let mut player = Player::at_title(&sandbox);
        player.tap(&[Enter, Up]).down(Enter).ticks(1);
        player.play_run("1-1");
        drop(player);
        assert_eq!(best(), Some(json!(new_best)));
    }
}

#[test]
fn upgraded_slowed_and_edited_runs_count_as_finished_but_set_no_plain_record() {
    let upgraded = "(heard: \"story.intro\", upgrades: {\"battery\": true})";
    let edited = include_str!("../../levels/1-1.ron").replace("First steps", "Edited");
    let cases = [
        ("home/progress.ron", upgraded, true),
        ("home/bindings.ron", "(options: (speed: 50))", false),
        ("data/levels/1-1.ron", &edited, false),
    ];
    for (file, content, is_upgraded) in cases {
        let sandbox = Sandbox::new();
        sandbox.write("home/progress.ron", PLAYED_BEFORE);
        sandbox.write(file, content);
        in_first_level(&sandbox).play_run("1-1");

        let finished = progress(&sandbox, &["levels", "1-1", "has_tape"]);
        assert!(finished.is_some(), "{file}");
        assert_eq!(record_ticks(&sandbox, "1-1", "best"), None);
        let upgraded_record = record_ticks(&sandbox, "1-1", "best_upgraded");
        assert_eq!(upgraded_record.is_some(), is_upgraded);
    }
}

#[test]
fn a_best_holds_on_a_changed_level_only_if_its_run_still_finishes_as_soon() {
    let sandbox = Sandbox::new();
    sandbox.write("home/progress.ron", PLAYED_BEFORE);
    in_first_level(&sandbox).play_run("1-1");
    let saved = sandbox.read("home/progress.ron");

    let select = || {
        let mut player = Player::at_title(&sandbox);
        player.tap(&[Enter, Up]);
        player
    };
    // The letters of the card's line with the best time.
    let best_line = |player: &mut Player| -> Vec<_> {
        let line = Rect::new(30, 37, 100, 11);
        let is_letter = |quad: &&Quad| quad.tint == Color::TEXT && line.contains(quad.target.min);
        player
            .quads()
            .iter()
            .filter(is_letter)
            .map(|quad| quad.source)
            .collect()
    };
    let with_time = best_line(&mut select());
    let level = include_str!("../../levels/1-1.ron");

    sandbox.write(
        "data/levels/1-1.ron",
        level.replace("First steps", "Renamed"),
    );
    select().until("the best is carried over", |player| {
        best_line(player) == with_time
    });

    let slower = level.replacen("name:", "tuning: (run_speed: 1), name:", 1);
    sandbox.write("data/levels/1-1.ron", slower);
    let mut player = select();
    for _ in 0..30 {
        assert_ne!(best_line(player.ticks(1)), with_time);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert_eq!(sandbox.read("home/progress.ron"), saved);
}

#[test]
fn the_shop_refuses_the_poor_and_switches_what_is_owned() {
    let sandbox = Sandbox::new();
    sandbox.write("home/progress.ron", "(coins: 100)");
    let mut player = Player::at_title(&sandbox);
    let to_shop = [Enter, Up, Up, Enter];
    // Buy the magnet, switch it off, and try to buy the battery.
    player.tap(&to_shop).tap(&[Enter, Enter, Down, Enter]);
    drop(player);
    assert_eq!(progress(&sandbox, &["coins"]), Some(json!(40)));
    let upgrades = progress(&sandbox, &["upgrades"]);
    assert_eq!(upgrades, Some(json!({"magnet": false})));
}

#[test]
fn a_broken_campaign_is_still_reported_after_a_visit_to_the_shop_or_a_level() {
    let sandbox = Sandbox::new();
    sandbox.write("data/assets/campaign.ron", "(");
    let report = "last good campaign";
    let mut player = Player::at_title(&sandbox);
    player.tap(&[Enter]).until_it_shows(report);
    // Into the shop and out again.
    player.tap(&[Up, Up, Enter, Escape]);
    assert!(player.shows(report));
    // Into the first level.
    player.tap(&[Down, Down, Enter]).ticks(60);
    assert!(!player.shows(report));
    // Past the story, and out through the pause menu.
    player.tap(&[Escape]).ticks(60).tap(&[Escape, Up, Enter]);
    assert!(player.shows(report));
}

#[test]
fn the_preview_follows_its_level_while_the_cursor_is_elsewhere() {
    let sandbox = Sandbox::new();
    let mut player = Player::at_title(&sandbox);
    let sky = |player: &mut Player| player.pixels().row(0)[0];
    let meadow = sky(player.tap(&[Enter, Up]).ticks(60));
    sandbox.write("data/levels/1-1.ron", include_str!("../../levels/2-1.ron"));
    player.until("the cavern shows", |player| sky(player) != meadow);
}

#[test]
fn a_damaged_save_is_set_aside_and_reported_and_a_newer_one_is_left_alone() {
    let sandbox = Sandbox::new();
    let damaged_saves = ["(coins: 12, levels: {", "(coins: many)", "\0\0\0\0", ""];
    for (number, damaged) in (1..).zip(damaged_saves) {
        sandbox.write("home/progress.ron", damaged);
        let backup = format!("progress.damaged-{number}.ron");
        let mut player = in_first_level(&sandbox);
        player.ticks(2);
        assert!(player.shows(&format!("kept as {backup}")), "{damaged}");
        drop(player);
        assert_eq!(sandbox.read(&format!("home/{backup}")), damaged);
        assert_eq!(progress(&sandbox, &["format"]), Some(json!(1)));
    }
    let newer = "(format: 3, treasure: 9)";
    sandbox.write("home/progress.ron", newer);
    assert!(in_first_level(&sandbox).ticks(2).shows("progress.ron:1:10"));
    assert_eq!(sandbox.read("home/progress.ron"), newer);
}

#[test]
fn options_are_saved_and_calm_the_picture() {
    let sandbox = Sandbox::new();
    Player::at_title(&sandbox)
        .tap(&[Up, Up, Up, Up, Enter]) // open the options
        .tap(&[Left]) // music
        .tap(&[Down, Right]) // effects
        .tap(&[Down, Down, Right, Right]) // scale
        .tap(&[Down, Enter]); // shake
    let settings = Player::at_title(&sandbox).app.settings();
    assert_eq!(settings.music_volume, 70);
    assert_eq!(settings.effects_volume, 90);
    assert_eq!(settings.scale, 2);
    assert!(!settings.shake);

    // A death shakes the picture, unless that is switched off.
    let floor = "#".repeat(24);
    sandbox.write("spikes.ron", format!("(map: [\"P^\", \"{floor}\"])"));
    let floor_moves = || {
        let mut player = Player::playing(&sandbox, sandbox.path("spikes.ron"));
        let mut floor_after_a_step = || {
            player.down(Key::D).ticks(1);
            let floor = player.find_quad(|quad| quad.source.size().y == 8);
            floor.unwrap().target
        };
        let first = floor_after_a_step();
        (0..20).any(|_| floor_after_a_step() != first)
    };
    assert!(!floor_moves());
    sandbox.write("home/settings.ron", "(shake: true)");
    assert!(floor_moves());
}

#[test]
fn talking_to_a_friend_stops_the_clock() {
    let sandbox = Sandbox::new();
    sandbox.write("home/progress.ron", PLAYED_BEFORE);
    let mut player = in_first_level(&sandbox);
    player.hold(Key::D, 18).tap(&[Key::W]);
    player.ticks(300).tap(&[Enter; 3]).ticks(4);
    drop(player);
    assert_eq!(sandbox.recordings()[0]["ticks"], 18 + 1 + 4);
}

/// Drags a crate from column 3 to column 7 in a window of this size, and returns the last hash.
fn hash_after_drag(window: Vec2) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("crate.ron", FLAT_LEVEL.replace("P..o", "P..C"));
    let mut player = Player::playing(&sandbox, sandbox.path("crate.ron"));
    player.app.resize(window);
    let viewport = player.app.viewport();
    let scale = viewport.size().x / SCREEN.x;
    let mouse_over = |column: i32| {
        // The level is centred, at the bottom of the screen.
        let on_screen = Vec2::new(104 + 16 * column + 8, 192);
        RawInput::MouseMoved(viewport.min + on_screen * scale)
    };
    player.send(mouse_over(3));
    player.mouse_down(MouseButton::Left).ticks(2);
    player.send(mouse_over(7)).ticks(9);
    player.mouse_up(MouseButton::Left).ticks(2);
    drop(player);

    let recordings = sandbox.recordings();
    let file = file_of(&recordings[0]);
    let state = sandbox.ok(&format!("state --json {file}")).json();
    assert_eq!(
        state["globals"]["changed_cells"][1],
        json!({"cell": {"x": 7, "y": 0}, "tile": "crate"})
    );
    state["hash"].clone()
}

#[test]
fn a_drag_moves_the_same_tile_to_the_same_cell_at_any_window_size() {
    let expected = hash_after_drag(SCREEN);
    assert_eq!(hash_after_drag(Vec2::new(1280, 720)), expected);
    assert_eq!(hash_after_drag(Vec2::new(801, 999)), expected);
}
