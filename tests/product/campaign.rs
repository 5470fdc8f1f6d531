//! The game from its title screen on, with raw keys in, and pixels and the user's files out.

use reprise::engine::draw::SCREEN;
use reprise::engine::input::{Key, MouseButton, RawInput};
use reprise::engine::replay::Replay;
use reprise::engine::stock::Watch;
use reprise::engine::text::Source;
use reprise::engine::value::Vec2;
use reprise::{Action, Picture, Reprise};
use serde_json::{Value, json};

use crate::campaign_levels::CAMPAIGN;
use crate::player::Player;
use crate::sandbox::{FLAT, Sandbox};

const KEYS: [(Action, Key); 7] = [
    (Action::Left, Key::A),
    (Action::Right, Key::D),
    (Action::Up, Key::W),
    (Action::Down, Key::S),
    (Action::Jump, Key::Z),
    (Action::Shoot, Key::J),
    (Action::Dash, Key::C),
];

impl Player {
    fn at_title(sandbox: &Sandbox) -> Self {
        Self::start(sandbox, |folders| reprise::title(folders).unwrap())
    }

    /// Presses the keys of a level's bundled run, and shows `watch` each tick.
    fn perform(&mut self, id: &str, mut watch: impl FnMut(&mut Self, u32)) -> &mut Self {
        let (replay, _) = Replay::<Reprise>::open(format!("replays/{id}.replay.ron")).unwrap();
        for (tick, frame) in (1..).zip(replay.inputs().frames_after(0)) {
            KEYS.into_iter().for_each(|(action, key)| {
                _ = if frame.holds(action) {
                    self.down(key)
                } else {
                    self.up(key)
                }
            });
            watch(self.ticks(1), tick);
        }
        KEYS.into_iter()
            .fold(self, |player, (_, key)| player.up(key))
    }

    fn plays(&self, tune: &str) -> bool {
        self.0.music().is_some_and(|name| name.as_str() == tune)
    }
}

fn saved(sandbox: &Sandbox, file: &str, fields: &[&str]) -> Option<Value> {
    let source = Source::new(file, sandbox.read(&format!("home/{file}")));
    fields
        .iter()
        .try_fold(source.root().ok()?, |node, field| node.field(field))?
        .parse()
        .ok()
}

fn best(sandbox: &Sandbox, id: &str, chart: &str) -> Option<Value> {
    saved(sandbox, "progress.ron", &["levels", id, chart, "ticks"])
}

#[test]
fn the_campaign_plays_from_the_title_to_the_ending_and_the_shop() {
    let sandbox = Sandbox::new();
    let mut player = Player::at_title(&sandbox);
    assert!(player.ticks(200).looks_like("title").plays("title"));
    player
        .tap(&[Key::Down, Key::Down, Key::Enter])
        .looks_like("options")
        .tap(&[Key::Escape, Key::Up, Key::Enter]);
    player
        .looks_like("controls")
        .tap(&[Key::Escape, Key::Up, Key::Enter, Key::Down, Key::Enter])
        .looks_like("select-locked");
    player
        .tap(&[Key::Up, Key::Enter])
        .ticks(60)
        .looks_like("dialogue");
    for id in CAMPAIGN {
        if ["1-1", "2-1", "3-1", "3-boss"].contains(&id) {
            player.ticks(1).down(Key::Escape).ticks(1).up(Key::Escape);
        }
        let tunes = [
            ("3-boss", "boss"),
            ("1-", "meadow"),
            ("2-", "cavern"),
            ("3-", "tower"),
        ];
        assert!(
            player.plays(
                tunes
                    .into_iter()
                    .find(|(world, _)| id.starts_with(world))
                    .unwrap()
                    .1
            ),
            "{id}"
        );
        player.perform(id, |player, tick| {
            if tick == 600 {
                player.looks_like(&format!("play-{id}"));
            }
        });
        player.ticks(60);
        if id == "1-1" {
            player.looks_like("results");
        }
        let onward = if id == "1-2" { Key::Enter } else { Key::Z };
        player.down(onward).ticks(1).up(onward);
    }
    player
        .ticks(2)
        .tap(&[Key::Enter; 10])
        .ticks(60)
        .looks_like("ending")
        .tap(&[Key::Enter]);
    player.ticks(1).looks_like("select").tap(&[Key::Up; 2]);
    player
        .tap(&[Key::Enter, Key::Down, Key::Enter])
        .ticks(60)
        .looks_like("shop");
    drop(player);

    let recordings = sandbox.ok("replays --best --json").lines();
    assert_eq!(recordings.len(), CAMPAIGN.len());
    for recording in &recordings {
        assert_eq!(
            best(&sandbox, recording["level"].as_str().unwrap(), "best").as_ref(),
            Some(&recording["ticks"])
        );
    }
    let earned: u64 = recordings
        .iter()
        .map(|recording| recording["coins"].as_u64().unwrap())
        .sum();
    assert_eq!(
        saved(&sandbox, "progress.ron", &["coins"]),
        Some(json!(earned - 120))
    );
    assert_eq!(
        saved(&sandbox, "progress.ron", &["upgrades", "battery"]),
        Some(json!(true))
    );
}

#[test]
fn pause_the_debug_views_and_the_theatre_look_as_they_did() {
    let sandbox = Sandbox::new();
    let mut player = Player::playing(&sandbox, "1-2");
    player
        .ticks(5)
        .tap(&[Key::Escape])
        .looks_like("pause")
        .tap(&[Key::Escape, Key::F2, Key::F3])
        .looks_like("debug-grid");
    player.tap(&[Key::F3, Key::F1]).looks_like("debug-boxes");
    let before = player.0.pixels();
    assert!(player.tap(&[Key::F4]).0.pixels().row(160) != before.row(160));

    let watch = |it: &reprise::engine::app::Folders| {
        Watch::<Picture>::new("replays/bonus.replay.ron", &it.data).unwrap()
    };
    Player::start(&sandbox, |it| Box::new(watch(it)))
        .ticks(300)
        .looks_like("watch");
}

const PLAYED_BEFORE: &str = "(coins: 50, heard: [\"story.intro\"])";

/// Starts the first level from the title screen.
fn in_first_level(sandbox: &Sandbox) -> Player {
    let mut player = Player::at_title(sandbox);
    player
        .tap(&[Key::Enter])
        .down(Key::Enter)
        .ticks(1)
        .up(Key::Enter);
    player
}

#[test]
fn one_key_restarts_from_the_results_and_only_a_faster_run_replaces_the_best() {
    let sandbox = Sandbox::new();
    sandbox.write("home/progress.ron", PLAYED_BEFORE);
    let mut player = in_first_level(&sandbox);
    player
        .perform("1-1", |_, _| {})
        .ticks(5)
        .down(Key::R)
        .ticks(1)
        .up(Key::R)
        .ticks(30);
    // The restart's own tick is the first of the new run, so this one has the key down then.
    player.down(Key::R).perform("1-1", |_, _| {});
    drop(player);
    let mut ticks: Vec<_> = sandbox
        .recordings()
        .iter()
        .map(|it| it["ticks"].clone())
        .collect();
    ticks.sort_by_key(|it| std::cmp::Reverse(it.as_u64()));
    assert_eq!(ticks, [ticks[0].clone(), ticks[0].clone(), json!(31)]);
    assert_eq!(best(&sandbox, "1-1", "best").as_ref(), Some(&ticks[0]));

    for (old, kept) in [(1, json!(1)), (99_999, ticks[0].clone())] {
        sandbox.write(
            "home/progress.ron",
            format!("(heard: \"story.intro\", levels: {{\"1-1\": (best: (ticks: {old}))}})"),
        );
        Player::at_title(&sandbox)
            .tap(&[Key::Enter, Key::Up])
            .down(Key::Enter)
            .ticks(1)
            .perform("1-1", |_, _| {});
        assert_eq!(best(&sandbox, "1-1", "best"), Some(kept));
    }
}

#[test]
fn upgraded_slowed_and_edited_runs_count_as_finished_but_set_no_plain_record() {
    let cases = [
        (
            "home/progress.ron",
            "(heard: \"story.intro\", upgrades: {\"battery\": true})".to_owned(),
            true,
        ),
        (
            "home/bindings.ron",
            "(options: (speed: 50))".to_owned(),
            false,
        ),
        (
            "data/levels/1-1.ron",
            include_str!("../../levels/1-1.ron").replace("First steps", "Edited"),
            false,
        ),
    ];
    for (file, content, is_upgraded) in cases {
        let sandbox = Sandbox::new();
        sandbox.write("home/progress.ron", PLAYED_BEFORE);
        sandbox.write(file, content);
        let mut player = in_first_level(&sandbox);
        player.perform("1-1", |_, _| {});
        drop(player);
        assert!(
            saved(&sandbox, "progress.ron", &["levels", "1-1", "has_tape"]).is_some(),
            "{file}"
        );
        assert_eq!(
            (
                best(&sandbox, "1-1", "best"),
                best(&sandbox, "1-1", "best_upgraded").is_some()
            ),
            (None, is_upgraded)
        );
    }
}

#[test]
fn the_shop_refuses_the_poor_and_switches_what_is_owned() {
    let sandbox = Sandbox::new();
    sandbox.write("home/progress.ron", "(coins: 100)");
    let to_shop = [Key::Enter, Key::Up, Key::Up, Key::Enter];
    Player::at_title(&sandbox)
        .tap(&to_shop)
        .tap(&[Key::Enter, Key::Enter, Key::Down, Key::Enter]);
    assert_eq!(saved(&sandbox, "progress.ron", &["coins"]), Some(json!(40)));
    assert_eq!(
        saved(&sandbox, "progress.ron", &["upgrades"]),
        Some(json!({"magnet": false}))
    );
}

#[test]
fn a_broken_campaign_is_still_reported_after_a_visit_to_the_shop_or_a_level() {
    let sandbox = Sandbox::new();
    sandbox.write("data/assets/campaign.ron", "(");
    let mut player = Player::at_title(&sandbox);
    player
        .tap(&[Key::Enter])
        .until_it_shows("last good campaign");
    assert!(
        player
            .tap(&[Key::Up, Key::Up, Key::Enter, Key::Escape])
            .shows("last good campaign")
    );
    assert!(
        !player
            .tap(&[Key::Down, Key::Down, Key::Enter])
            .ticks(60)
            .shows("last good campaign")
    );
    // Past the story, and out through the pause menu.
    assert!(
        player
            .tap(&[Key::Escape])
            .ticks(60)
            .tap(&[Key::Escape, Key::Up, Key::Enter])
            .shows("last good campaign")
    );
}

#[test]
fn the_preview_follows_its_level_while_the_cursor_is_elsewhere() {
    let sandbox = Sandbox::new();
    let mut player = Player::at_title(&sandbox);
    let sky = |player: &mut Player| player.0.pixels().row(0)[0];
    let meadow = sky(player.tap(&[Key::Enter, Key::Up]).ticks(60));
    sandbox.write("data/levels/1-1.ron", include_str!("../../levels/2-1.ron"));
    player.until("the cavern shows", |player| sky(player) != meadow);
}

#[test]
fn a_damaged_save_is_set_aside_and_reported_and_a_newer_one_is_left_alone() {
    let sandbox = Sandbox::new();
    for (number, damaged) in (1..).zip(["(coins: 12, levels: {", "(coins: many)", "\0\0\0\0", ""]) {
        sandbox.write("home/progress.ron", damaged);
        assert!(
            in_first_level(&sandbox)
                .ticks(2)
                .shows(&format!("kept as progress.damaged-{number}.ron")),
            "{damaged}"
        );
        assert_eq!(
            sandbox.read(&format!("home/progress.damaged-{number}.ron")),
            damaged
        );
        assert_eq!(saved(&sandbox, "progress.ron", &["format"]), Some(json!(1)));
    }
    let newer = "(format: 2, treasure: 9)";
    sandbox.write("home/progress.ron", newer);
    assert!(in_first_level(&sandbox).ticks(2).shows("progress.ron:1:10"));
    assert_eq!(sandbox.read("home/progress.ron"), newer);
}

#[test]
fn options_are_saved_and_calm_the_picture() {
    let sandbox = Sandbox::new();
    let (down, left, right) = (Key::Down, Key::Left, Key::Right);
    Player::at_title(&sandbox).tap(&[
        down,
        down,
        Key::Enter,
        left,
        down,
        right,
        down,
        down,
        right,
        right,
        down,
        Key::Enter,
    ]);
    let settings = Player::at_title(&sandbox).0.settings();
    assert_eq!(
        (
            settings.music_volume,
            settings.effects_volume,
            settings.scale,
            settings.shake
        ),
        (70, 90, 2, false)
    );

    // A death shakes the picture, unless that is switched off.
    sandbox.write(
        "spikes.ron",
        format!("(map: [\"P^\", \"{}\"])", "#".repeat(24)),
    );
    let floor_moves = || {
        let mut player = Player::playing(&sandbox, sandbox.path("spikes.ron"));
        let mut floor = || {
            player
                .down(Key::D)
                .ticks(1)
                .0
                .draw()
                .quads()
                .iter()
                .find(|it| it.source.size().y == 8)
                .unwrap()
                .target
        };
        let first = floor();
        (0..20).any(|_| floor() != first)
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
    player
        .down(Key::D)
        .ticks(18)
        .up(Key::D)
        .tap(&[Key::W])
        .ticks(300)
        .tap(&[Key::Enter; 3])
        .ticks(4);
    drop(player);
    assert_eq!(sandbox.recordings()[0]["ticks"], 18 + 1 + 4);
}

#[test]
fn a_drag_moves_the_same_tile_to_the_same_cell_at_any_window_size() {
    let hashes = [SCREEN, Vec2::new(1280, 720), Vec2::new(801, 999)].map(|window| {
        let sandbox = Sandbox::new();
        sandbox.write("crate.ron", FLAT.replace("P..o", "P..C"));
        let mut player = Player::playing(&sandbox, sandbox.path("crate.ron"));
        player.0.resize(window);
        let (corner, scale) = (
            player.0.viewport().min,
            player.0.viewport().size().x / SCREEN.x,
        );
        // The level is centred, at the bottom of the screen.
        let over = |column: i32| {
            RawInput::MouseMoved(corner + Vec2::new(104 + 16 * column + 8, 192) * scale)
        };
        player
            .send(over(3))
            .send(RawInput::MouseDown(MouseButton::Left))
            .ticks(2)
            .send(over(7))
            .ticks(9);
        player.send(RawInput::MouseUp(MouseButton::Left)).ticks(2);
        drop(player);
        let state = sandbox
            .ok(&format!(
                "state --json {}",
                sandbox.recordings()[0]["file"].as_str().unwrap()
            ))
            .json();
        assert_eq!(
            state["globals"]["changed_cells"][1],
            json!({"cell": {"x": 7, "y": 0}, "tile": "crate"})
        );
        state["hash"].clone()
    });
    assert!(hashes[0] == hashes[1] && hashes[1] == hashes[2]);
}
