//! The theatre, worked with raw events.

use std::collections::BTreeSet;
use std::path::Path;

use reprise::RepriseView;
use reprise::engine::draw::{Color, SCREEN};
use reprise::engine::input::Key::{self, Delete, Down, Enter, Escape, Insert, Tab};
use reprise::engine::input::MouseButton;
use reprise::engine::stock::View;
use reprise::engine::value::Random;
use serde_json::json;

use crate::player::{Player, pick};
use crate::sandbox::{PROJECT, Sandbox, WALK_REPLAY, file_of};
use crate::spy::{Spy, straight_run};

const BUNDLED_RUN: &str = "replays/1-2.replay.ron";
/// Where the timeline is, in a window as large as the picture.
const TIMELINE_Y: i32 = 184;
/// How long a take-over waits before the player has control.
const LEAD_IN_TICKS: u32 = 90;

/// Opens a replay in the theatre, paused at tick 0.
pub fn open_paused<V: View>(sandbox: &Sandbox, replay: impl AsRef<Path>) -> Player {
    let mut player = Player::watching::<V>(sandbox, replay);
    player.tap(&[Key::Space, Key::Home]);
    player
}

/// The middle of a cell of the piano roll, while the roll is not scrolled.
pub fn cell(column: i32, row: i32) -> (i32, i32) {
    (290 + 12 * column, 36 + 8 * row)
}

pub fn save_as(player: &mut Player, name: &str) {
    player.ctrl(Key::S).type_text(name).tap(&[Enter]);
    player.until_it_shows(&format!("Saved {name}"));
}

/// Drags on the timeline, or taps a key that seeks or changes the speed.
fn scrub_at_random(player: &mut Player, random: &mut Random) {
    use Key::*;
    let keys = [
        Space, Up, Down, Left, Right, Hyphen, Equal, B, Home, End, PageUp, PageDown, Tab,
    ];
    if random.range(0..=3) == 0 {
        let from = (random.range(0..=383), TIMELINE_Y);
        let to = (random.range(-9..=400), 90);
        player.drag(from, to);
    } else {
        player.tap(&[pick(random, &keys)]);
        player.ticks(random.range(0..=5) as u32);
    }
}

#[test]
fn random_scrubbing_shows_only_the_states_of_a_straight_run() {
    let straight = straight_run(BUNDLED_RUN);
    let mut random = Random::new(1);
    let mut player = open_paused::<Spy>(&Sandbox::new(), BUNDLED_RUN);
    let mut visited = BTreeSet::new();
    for _ in 0..400 {
        scrub_at_random(&mut player, &mut random);
        let drawn = player.drawn();
        if drawn.tick > 0 {
            assert_eq!(drawn, straight[drawn.tick as usize - 1]);
        }
        visited.insert(drawn.tick);
    }
    assert!(visited.len() > 100);
}

#[test]
fn the_keys_and_the_timeline_go_where_they_say() {
    use Key::*;
    let sandbox = Sandbox::new();
    let verdict = sandbox.verdict(&format!("{PROJECT}/{BUNDLED_RUN}"));
    let last_tick = verdict["ticks"].as_u64().unwrap() as u32;
    let first_split = verdict["splits"][0].as_u64().unwrap() as u32;
    let mut player = open_paused::<Spy>(&sandbox, BUNDLED_RUN);
    player.until("it is indexed", |player| {
        player.tap(&[End, PageUp]).drawn().tick > 0
    });

    let mut tick_after = |keys: &[Key]| player.tap(keys).drawn().tick;
    assert_eq!(tick_after(&[Home, Right, Period, Period, Comma]), 121);
    assert_eq!(tick_after(&[PageDown]), first_split);
    // A tap takes two ticks, here backwards at twice the speed.
    assert_eq!(tick_after(&[Equal, B]), first_split - 4);
    assert_eq!(tick_after(&[Space, End]), last_tick);

    let a_quarter_along = (6 + 93, TIMELINE_Y);
    assert_eq!(player.click(a_quarter_along).drawn().tick, last_tick / 4);
}

/// Does one random thing in the piano roll.
fn edit_at_random(player: &mut Player, random: &mut Random) {
    use Key::*;
    let from = cell(random.range(-2..=7), random.range(0..=12));
    let to = cell(random.range(-2..=7), random.range(0..=12));
    let keys = [Insert, Delete, Num1, Num2, Num5, Num7, Down, Left, Right];
    match random.range(0..=3) {
        0 => player.drag(from, to),
        1 => player.ctrl(pick(random, &[C, V, D, Z, Y])),
        _ => player.tap(&[pick(random, &keys)]),
    };
}

#[test]
fn after_random_edits_the_picture_is_that_of_a_cold_run_and_undoing_them_all_gives_the_file_back() {
    for seed in 0..4 {
        let sandbox = Sandbox::new();
        sandbox.copy_in(BUNDLED_RUN, "run.replay.ron");
        let mut player = open_paused::<Spy>(&sandbox, sandbox.path("run.replay.ron"));
        player.tap(&[Tab, Key::Right]);
        let mut random = Random::new(seed);
        for _ in 0..60 {
            edit_at_random(&mut player, &mut random);
        }
        let drawn = player.tap(&[Key::Right]).drawn();
        save_as(&mut player, "edited.replay");
        assert!(straight_run(sandbox.path("edited.replay")).contains(&drawn));
        let original = sandbox.holds("run.replay.ron");
        assert_ne!(sandbox.holds("edited.replay"), original);
        sandbox.ok("verify edited.replay");

        for _ in 0..60 {
            player.ctrl(Key::Z);
        }
        save_as(&mut player, "undone.replay.ron");
        assert_eq!(sandbox.holds("undone.replay.ron"), original);
    }
}

#[test]
fn the_roll_paints_inserts_deletes_and_aims() {
    let sandbox = Sandbox::new();
    let mut player = open_paused::<Spy>(&sandbox, sandbox.path("walk.replay.ron"));
    player.tap(&[Tab]);
    player.drag(cell(4, 6), cell(4, 3)).click(cell(0, 9));
    player.drag(cell(-2, 0), cell(-2, 1)).tap(&[Delete, Insert]);
    player.point((122, 89));
    player.mouse_down(MouseButton::Right).ticks(1);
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
    assert_eq!(sandbox.verdict("new.replay.ron")["marks"], json!(["tool"]));
    assert_eq!(sandbox.read("walk.replay.ron"), WALK_REPLAY);
}

#[test]
fn edits_are_never_lost_and_no_file_is_replaced_unasked() {
    let sandbox = Sandbox::new();
    let mut player = open_paused::<Spy>(&sandbox, sandbox.path("walk.replay.ron"));
    player.tap(&[Tab, Insert]);
    player.ctrl(Key::S).type_text("walk").tap(&[Enter; 2]);
    assert!(
        player.tap(&[Escape; 3]).is_running(),
        "it asks before leaving, and Back cancels"
    );
    sandbox.edit("walk.replay.ron", "200", "150");
    player.until_it_shows("your edits stay");
    drop(player);
    assert_eq!(sandbox.holds("walk.replay.ron"), ["150 [Right]"]);
    let unsaved = sandbox.holds("walk-unsaved.replay.ron");
    assert_eq!(unsaved, ["1 []", "200 [Right]"]);

    let mut player = open_paused::<Spy>(&sandbox, sandbox.path("walk.replay.ron"));
    player.tap(&[Tab, Delete, Escape, Escape, Enter, Tab, Enter]);
    player.until("it has saved and left", |player| !player.is_running());
    assert_eq!(sandbox.holds("walk-edit.replay"), ["149 [Right]"]);
}

#[test]
fn edits_that_a_crash_left_are_offered_until_they_are_taken_or_thrown_away() {
    let sandbox = Sandbox::new();
    let open = || {
        let mut player = Player::watching::<Spy>(&sandbox, sandbox.path("walk.replay.ron"));
        player.app.wait_for_saves();
        player.ticks(1);
        player
    };
    // What a kill would leave is what is on the disk while the theatre is open.
    let crash_after_an_edit = || {
        let mut player = open();
        player.tap(&[Tab, Key::Home, Insert]).app.wait_for_saves();
        let entries = std::fs::read_dir(sandbox.path("home/autosaves")).unwrap();
        let paths = entries.map(|entry| entry.unwrap().path());
        let left: Vec<_> = paths
            .map(|path| (std::fs::read(&path).unwrap(), path))
            .collect();
        drop(player);
        for (bytes, path) in left {
            std::fs::write(path, bytes).unwrap();
        }
    };

    crash_after_an_edit();
    assert!(open().tap(&[Escape]).is_running(), "Back only cancels");
    save_as(open().tap(&[Enter]), "recovered.replay");
    assert_eq!(sandbox.holds("recovered.replay"), ["1 []", "200 [Right]"]);

    crash_after_an_edit();
    open().tap(&[Down, Enter]);
    assert!(!open().tap(&[Escape]).is_running(), "nothing is asked");
}

#[test]
fn taking_over_makes_a_new_replay_that_starts_as_the_old_one_did() {
    let cases = [
        (0, json!([]), vec!["12 [Left]"]),
        (
            20,
            json!(["taken_over", "tool"]),
            vec!["20 [Right]", "12 [Left]"],
        ),
    ];
    for (start_tick, marks, holds) in cases {
        let sandbox = Sandbox::new();
        let mut player = open_paused::<Spy>(&sandbox, sandbox.path("walk.replay.ron"));
        player.tap(&vec![Down; start_tick]).down(Enter).ticks(1);
        // A key that is held during the lead-in does not count until that is over.
        player.down(Key::A).ticks(LEAD_IN_TICKS + 12);
        let original = straight_run(sandbox.path("walk.replay.ron"));
        assert_eq!(player.ghosts(), [original[start_tick + 11]]);
        drop(player);

        let [branch] = &sandbox.recordings()[..] else {
            panic!("there should be one recording")
        };
        assert_eq!(branch["status"], "ok");
        assert_eq!(branch["marks"], marks);
        assert_eq!(sandbox.holds(file_of(branch)), holds);
        assert_eq!(sandbox.read("walk.replay.ron"), WALK_REPLAY);
    }
}

#[test]
fn the_pause_menu_of_a_take_over_leads_back_and_no_deeper() {
    let sandbox = Sandbox::new();
    let mut player = open_paused::<RepriseView>(&sandbox, sandbox.path("walk.replay.ron"));
    player.tap(&[Enter]).ticks(5);
    player.tap(&[Escape]).tap(&[Down; 6]).tap(&[Enter]);
    // Only the theatre has a roll to save.
    player.tap(&[Tab]);
    save_as(&mut player, "back");
}

#[test]
fn the_inspector_the_roll_and_a_desync_look_as_they_did() {
    let sandbox = Sandbox::new();
    sandbox.copy_in(BUNDLED_RUN, "run.replay.ron");
    sandbox.ok("convert run.replay.ron stale.replay.ron");
    sandbox.edit("stale.replay.ron", "(900, 0x", "(901, 0x");
    let mut player = open_paused::<RepriseView>(&sandbox, sandbox.path("stale.replay.ron"));
    player.app.resize(SCREEN * 3);
    player.until_it_shows("checksums fail from tick 901");
    player.tap(&[Key::PageDown]);
    player.click((500, 380)).looks_like("inspector");
    player.click((20, 150)).tap(&[Tab]);
    player.point((1060, 300)).ticks(1).looks_like("roll");
}

#[test]
fn the_roll_shows_the_path_ahead_unless_it_has_been_switched_off() {
    let picture_after = |keys: &[Key]| {
        let mut player = open_paused::<RepriseView>(&Sandbox::new(), BUNDLED_RUN);
        player.tap(keys).pixels()
    };
    let with_path = picture_after(&[Tab]);
    assert!(picture_after(&[Key::P, Tab]) == with_path);
    assert!(picture_after(&[Tab, Key::P]) != with_path);
}

#[test]
fn in_a_small_window_the_lamps_of_a_run_with_echoes_stay_clear_of_the_time() {
    /// Where the text of the time and the tick ends.
    const TIME_END_X: i32 = 165;
    let sandbox = Sandbox::new();
    let mut player = open_paused::<RepriseView>(&sandbox, "replays/4-1.replay.ron");
    let row = TIMELINE_Y + 6..TIMELINE_Y + 18;
    let quads = player.quads().iter();
    let lamps = quads.filter(|quad| quad.tint == Color::PANEL && row.contains(&quad.target.min.y));
    let left = lamps.map(|quad| quad.target.min.x).min().unwrap();
    assert!(left > TIME_END_X, "{left}");
}
