//! The theatre, worked with raw events.

use reprise::Picture;
use reprise::engine::draw::SCREEN;
use reprise::engine::input::{Key, MouseButton, RawInput};
use reprise::engine::stock::{View, Watch};
use reprise::engine::value::Random;
use serde_json::json;

use crate::player::{Player, pick};
use crate::sandbox::Sandbox;
use crate::witness::{Witness, headless};

const LEVEL_RUN: &str = "replays/1-2.replay.ron";
/// In a window as large as the picture.
const TIMELINE_Y: i32 = 184;

/// Paused at tick 0.
fn watching<V: View>(sandbox: &Sandbox, replay: impl AsRef<std::path::Path>) -> Player {
    let mut player = Player::start(sandbox, |it| {
        Box::new(Watch::<V>::new(replay, &it.data).unwrap())
    });
    player.tap(&[Key::Space, Key::Home]);
    player
}

/// The middle of a cell of the roll, while that is not scrolled.
fn cell(column: i32, row: i32) -> (i32, i32) {
    (290 + 12 * column, 27 + 8 * row)
}

fn save_as<'a>(player: &'a mut Player, name: &str) -> &'a mut Player {
    player
        .chord(Key::LControl, Key::S)
        .type_text(name)
        .tap(&[Key::Enter])
        .until_it_shows(&format!("Saved {name}"))
}

#[test]
fn random_scrubbing_shows_only_the_states_of_a_straight_run() {
    use Key::*;
    let (straight, mut random) = (headless(LEVEL_RUN), Random::new(1));
    let mut player = watching::<Witness>(&Sandbox::new(), LEVEL_RUN);
    let mut visited = std::collections::BTreeSet::new();
    for _ in 0..400 {
        let keys = [
            Space, Up, Down, Left, Right, Hyphen, Equal, B, Home, End, PageUp, PageDown, Tab,
        ];
        match random.range(0..=3) {
            0 => player.drag(
                (random.range(0..=383), TIMELINE_Y),
                (random.range(-9..=400), 90),
            ),
            _ => player
                .tap(&[pick(&mut random, &keys)])
                .ticks(random.range(0..=5) as u32),
        };
        let (tick, hash) = player.drawn();
        assert!(
            tick == 0 || straight[tick as usize - 1] == (tick, hash),
            "at tick {tick}"
        );
        visited.insert(tick);
    }
    assert!(visited.len() > 100);
}

#[test]
fn the_keys_and_the_timeline_go_where_they_say() {
    let sandbox = Sandbox::new();
    let verdict = sandbox
        .ok(&format!(
            "verify --json {}/{LEVEL_RUN}",
            env!("CARGO_MANIFEST_DIR")
        ))
        .json();
    let (length, split) = (
        verdict["ticks"].as_u64().unwrap() as u32,
        verdict["splits"][0].as_u64().unwrap() as u32,
    );
    let mut player = watching::<Witness>(&sandbox, LEVEL_RUN);
    player.until("it is indexed", |it| {
        it.tap(&[Key::End, Key::PageUp]).drawn().0 > 0
    });
    let mut after = |keys: &[Key]| player.tap(keys).drawn().0;
    assert_eq!(
        after(&[Key::Home, Key::Right, Key::Period, Key::Period, Key::Comma]),
        121
    );
    assert_eq!(after(&[Key::PageDown]), split);
    assert_eq!(
        after(&[Key::Equal, Key::B]),
        split - 4,
        "two ticks, backwards at twice the speed"
    );
    assert_eq!(after(&[Key::Space, Key::End]), length);
    assert_eq!(player.click((6 + 93, TIMELINE_Y)).drawn().0, length / 4);
}

#[test]
fn after_random_edits_the_picture_is_that_of_a_cold_run_and_undoing_them_all_gives_the_file_back() {
    use Key::*;
    for seed in 0..4 {
        let (sandbox, mut random) = (Sandbox::new(), Random::new(seed));
        sandbox.write("run.replay.ron", std::fs::read(LEVEL_RUN).unwrap());
        let mut player = watching::<Witness>(&sandbox, sandbox.path("run.replay.ron"));
        player.tap(&[Tab, Right]);
        for _ in 0..60 {
            let [from, to] = [0, 0].map(|_| cell(random.range(-2..=7), random.range(0..=14)));
            match random.range(0..=3) {
                0 => player.drag(from, to),
                1 => player.chord(LControl, pick(&mut random, &[C, V, D, Z, Y])),
                _ => player.tap(&[pick(
                    &mut random,
                    &[Insert, Delete, Num1, Num2, Num5, Num7, Down, Left, Right],
                )]),
            };
        }
        let drawn = player.tap(&[Right]).drawn();
        save_as(&mut player, "edited.replay");
        assert!(headless(sandbox.path("edited.replay")).contains(&drawn));
        assert_ne!(
            sandbox.holds("edited.replay"),
            sandbox.holds("run.replay.ron")
        );
        sandbox.ok("verify edited.replay");

        (0..60).for_each(|_| _ = player.chord(LControl, Z));
        save_as(&mut player, "undone.replay.ron");
        assert_eq!(
            sandbox.holds("undone.replay.ron"),
            sandbox.holds("run.replay.ron")
        );
    }
}

#[test]
fn the_roll_paints_inserts_deletes_and_aims() {
    let sandbox = Sandbox::new();
    let mut player = watching::<Witness>(&sandbox, sandbox.path("walk.replay.ron"));
    player
        .tap(&[Key::Tab])
        .drag(cell(4, 6), cell(4, 3))
        .click(cell(0, 9));
    player
        .drag(cell(-2, 0), cell(-2, 1))
        .tap(&[Key::Delete, Key::Insert]);
    player
        .point((122, 89))
        .send(RawInput::MouseDown(MouseButton::Right))
        .ticks(1);
    save_as(&mut player, "new.replay.ron");
    let expected = [
        "1 [Grab(192, 108)]",
        "1 [Right]",
        "4 [Right, Jump]",
        "2 [Right]",
        "1 [Left]",
        "190 [Right]",
    ];
    assert_eq!(sandbox.holds("new.replay.ron"), expected);
    assert_eq!(
        sandbox.ok("verify --json new.replay.ron").json()["marks"],
        json!(["tool"])
    );
    assert_eq!(sandbox.read("walk.replay.ron"), crate::sandbox::WALK);
}

#[test]
fn edits_are_never_lost_and_no_file_is_replaced_unasked() {
    let sandbox = Sandbox::new();
    let mut player = watching::<Witness>(&sandbox, sandbox.path("walk.replay.ron"));
    player
        .tap(&[Key::Tab, Key::Insert])
        .chord(Key::LControl, Key::S)
        .type_text("walk")
        .tap(&[Key::Enter; 2]);
    assert!(
        player.tap(&[Key::Escape; 3]).0.is_running(),
        "it asks before leaving, and Back cancels"
    );
    sandbox.edit("walk.replay.ron", "200", "150");
    player.until_it_shows("your edits stay");
    drop(player);
    assert_eq!(sandbox.holds("walk.replay.ron"), ["150 [Right]"]);
    assert_eq!(
        sandbox.holds("walk-unsaved.replay.ron"),
        ["1 []", "200 [Right]"]
    );

    let mut player = watching::<Witness>(&sandbox, sandbox.path("walk.replay.ron"));
    player.tap(&[
        Key::Tab,
        Key::Delete,
        Key::Escape,
        Key::Escape,
        Key::Enter,
        Key::Tab,
        Key::Enter,
    ]);
    player.until("it has saved and left", |it| !it.0.is_running());
    assert_eq!(sandbox.holds("walk-edit.replay"), ["149 [Right]"]);
}

#[test]
fn taking_over_makes_a_new_replay_that_starts_as_the_old_one_did() {
    for (keys, ticks, marks) in [
        (vec![], 0, json!([])),
        (vec![Key::Down; 20], 20, json!(["taken_over", "tool"])),
    ] {
        let sandbox = Sandbox::new();
        let mut player = watching::<Witness>(&sandbox, sandbox.path("walk.replay.ron"));
        // What is held during the lead-in does not count until that is over.
        player
            .tap(&keys)
            .down(Key::Enter)
            .ticks(1)
            .down(Key::A)
            .ticks(90 + 12);
        assert_eq!(
            player.ghosts(),
            [headless(sandbox.path("walk.replay.ron"))[ticks + 11]]
        );
        drop(player);
        let [branch] = &sandbox.recordings()[..] else {
            panic!("there should be one recording")
        };
        assert_eq!(
            (&branch["status"], &branch["marks"]),
            (&json!("ok"), &marks)
        );
        let holds = sandbox.holds(branch["file"].as_str().unwrap());
        assert_eq!(
            holds,
            ["20 [Right]", "12 [Left]"][usize::from(ticks == 0)..]
        );
        assert_eq!(sandbox.read("walk.replay.ron"), crate::sandbox::WALK);
    }
}

#[test]
fn the_pause_menu_of_a_take_over_leads_back_and_no_deeper() {
    let sandbox = Sandbox::new();
    let mut player = watching::<Picture>(&sandbox, sandbox.path("walk.replay.ron"));
    player
        .tap(&[Key::Enter])
        .ticks(5)
        .tap(&[Key::Escape])
        .tap(&[Key::Down; 4])
        .tap(&[Key::Enter]);
    // Only the theatre has a roll to save.
    save_as(player.tap(&[Key::Tab]), "back");
}

#[test]
fn the_inspector_the_roll_and_a_desync_look_as_they_did() {
    let sandbox = Sandbox::new();
    sandbox.write("run.replay.ron", std::fs::read(LEVEL_RUN).unwrap());
    sandbox.ok("convert run.replay.ron stale.replay.ron");
    sandbox.edit("stale.replay.ron", "(900, 0x", "(901, 0x");
    let mut player = watching::<Picture>(&sandbox, sandbox.path("stale.replay.ron"));
    player.0.resize(SCREEN * 3);
    player
        .until_it_shows("checksums fail from tick 901")
        .tap(&[Key::PageDown])
        .click((500, 380))
        .looks_like("inspector");
    player
        .click((20, 150))
        .tap(&[Key::Tab])
        .point((1060, 300))
        .ticks(1)
        .looks_like("roll");
}
