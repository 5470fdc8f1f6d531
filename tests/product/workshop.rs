//! The Editor menu and what it opens, worked with raw events.

use std::fs;

use reprise::engine::draw::Quad;
use reprise::engine::input::Key::{self, Delete, Down, Enter, Escape, LShift, Tab, Up};
use reprise::engine::value::Vec2;

use crate::editor::{cell, has_dialog};
use crate::packs::flat_level;
use crate::player::Player;
use crate::sandbox::Sandbox;

const PACK: &str = "home/levels/night.pack.ron";

/// The pack `night` of the levels `a` and `b`.
fn with_pack() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("home/levels/a.ron", flat_level("a"));
    sandbox.write("home/levels/b.ron", flat_level("b"));
    sandbox.write(
        PACK,
        "(\n    levels: [\n        \"a.ron\", // easy\n        \"b.ron\",\n    ],\n)",
    );
    sandbox
}

/// Opens the menu, and chooses an action on a row. Both are counted from 0, without headings.
pub fn act(sandbox: &Sandbox, row: usize, action: usize) -> Player {
    let mut player = Player::at_title(sandbox);
    player.tap(&[Up, Up, Enter]);
    player.until("the rows are listed", |player| {
        let is_in_fifth_row = |y| (72..83).contains(&y);
        player
            .find_quad(|quad| is_in_fifth_row(quad.target.min.y) && quad.target.size().y < 8)
            .is_some()
    });
    player.tap(&vec![Down; row]).tap(&[Enter]);
    player.tap(&vec![Down; action]).tap(&[Enter]);
    player
}

fn listed(sandbox: &Sandbox) -> String {
    let text = sandbox.read(PACK);
    let list = text.split(['[', ']']).nth(1).unwrap();
    list.split_whitespace().collect()
}

#[test]
fn levels_are_moved_renamed_duplicated_and_deleted_and_their_pack_follows() {
    let sandbox = with_pack();
    let (first, second) = (4, 5);
    let (rename, duplicate, move_down, medals, delete) = (1, 2, 4, 5, 7);
    act(&sandbox, first, move_down).ticks(1);
    assert_eq!(listed(&sandbox), r#""b.ron","a.ron",//easy"#);

    act(&sandbox, second, rename)
        .type_text("b")
        .tap(&[Enter])
        .until_it_shows("there is a `b.ron` already");
    act(&sandbox, second, rename)
        .type_text("Yard")
        .tap(&[Enter]);
    assert_eq!(sandbox.read("home/levels/Yard.ron"), flat_level("Yard"));

    act(&sandbox, first, duplicate).ticks(1);
    act(&sandbox, second, medals)
        .type_text("1.5 2, 3")
        .tap(&[Enter]);
    act(&sandbox, first, delete).tap(&[Up, Enter]);
    assert_eq!(
        listed(&sandbox),
        r#"(level:"b-2.ron",medals:(90,120,180)),"Yard.ron",//easy"#
    );
    assert_eq!(
        sandbox.names_in("home/levels"),
        ["Yard.ron", "b-2.ron", "night.pack.ron"]
    );
    assert_eq!(sandbox.read("home/deleted/b.ron"), flat_level("b"));
}

#[test]
fn a_duplicate_of_a_pack_has_levels_of_its_own_and_a_deleted_one_leaves_them() {
    let sandbox = with_pack();
    let (pack, duplicate, delete) = (3, 5, 8);
    act(&sandbox, pack, duplicate).ticks(1);
    act(&sandbox, pack, delete).tap(&[Up, Enter]);
    assert_eq!(sandbox.names_in("home/deleted"), ["night.pack.ron"]);
    let expected = ["a-2.ron", "a.ron", "b-2.ron", "b.ron", "night-2.pack.ron"];
    assert_eq!(sandbox.names_in("home/levels"), expected);
    sandbox
        .ok("check home/levels/night-2.pack.ron")
        .says("a-2.ron")
        .says("b-2.ron");
}

#[test]
fn a_renamed_level_keeps_its_best_time() {
    let sandbox = with_pack();
    let (pack, play, first, rename) = (3, 1, 4, 1);
    let mut player = act(&sandbox, pack, play);
    player.until("it plays", |player| {
        player.tap(&[Enter]).hears_music("meadow")
    });
    player.hold(Key::D, 150);
    drop(player);
    act(&sandbox, first, rename).type_text("c").tap(&[Enter]);

    // With the renamed level still finished, the pack goes on from the second.
    let mut player = act(&sandbox, pack, play);
    player.until("it plays", |player| {
        player.tap(&[Enter]).hears_music("meadow")
    });
    player.hold(Key::D, 150);
    drop(player);
    let is_second = |run: &serde_json::Value| run["level"] == "../levels/b.ron";
    assert!(sandbox.recordings().iter().any(is_second));
}

/// Plays from the start with a wait, finishes, and comes back to the editor.
fn play_through(player: &mut Player, wait_ticks: u32) {
    player.down(LShift).tap(&[Enter]).up(LShift);
    player.until("it plays", |player| player.hears_music("meadow"));
    // The clock starts with the first action.
    player.ticks(200).hold(Key::W, 1);
    player.ticks(wait_ticks).hold(Key::D, 150).ticks(2);
}

#[test]
fn the_authors_best_run_is_kept_beside_the_level_and_a_slower_one_leaves_it() {
    let sandbox = Sandbox::new();
    let ticks_after = |wait_ticks| {
        play_through(&mut Player::editing(&sandbox, "flat.ron"), wait_ticks);
        let verdict = sandbox.verdict("flat.author.replay");
        assert_eq!(verdict["status"], "ok");
        verdict["ticks"].as_u64().unwrap()
    };
    let first = ticks_after(60);
    assert!(first < 200);
    assert_eq!(ticks_after(120), first);
    assert!(ticks_after(0) < first);
}

#[test]
fn the_authors_ghost_stays_out_of_a_level_with_a_recorder_until_that_is_finished() {
    let sandbox = Sandbox::new();
    sandbox.write("pack/a.ron", flat_level("a").replace("P..", "PR."));
    play_through(&mut Player::editing(&sandbox, "pack/a.ron"), 0);
    fs::remove_dir_all(sandbox.path("home")).unwrap();
    let play = || {
        let mut player = Player::in_pack(&sandbox, "pack");
        player.app.wait_for_saves();
        player.hold(Key::S, 30);
        player
    };
    let count_heroes = |player: &mut Player| {
        let is_hero = |quad: &&Quad| quad.source.size() == Vec2::new(24, 24);
        player.quads().iter().filter(is_hero).count()
    };
    let mut unsolved = play();
    assert_eq!(count_heroes(&mut unsolved), 1);
    unsolved.hold(Key::D, 150);
    drop(unsolved);

    // Without its recording, the player's own best cannot be the ghost.
    fs::remove_dir_all(sandbox.path("home/replays")).unwrap();
    assert!(count_heroes(&mut play()) > 1);
}

#[test]
fn a_run_from_the_pointer_clears_nothing() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("tests/product/yard.ron", "yard.ron");
    let mut player = Player::editing(&sandbox, "yard.ron");
    player.point(cell(9, 3)).tap(&[Enter]);
    player.until("it plays", |player| player.hears_music("meadow"));
    player.hold(Key::D, 150).ticks(2);
    drop(player);
    assert_eq!(sandbox.recordings()[0]["outcome"], "finished");
    assert!(!sandbox.path("yard.author.replay").exists());
}

#[test]
fn a_signs_words_are_typed_and_can_become_a_talk() {
    let sandbox = Sandbox::new();
    let level = r#"(map: ["P.F"], entities: [(prefab: "sign", at: (1, 0))])"#;
    sandbox.write("sign.ron", level);
    let mut player = Player::editing(&sandbox, "sign.ron");
    let (sign_in_tree, words_button) = ((300, 48), (300, 80));
    player.tap(&[Tab]).click(sign_in_tree).click(words_button);
    assert!(has_dialog(&mut player));
    player.type_text("Note: mind the gap!").tap(&[Escape]);
    player.ctrl(Key::S).until_it_shows("Saved");
    assert!(
        sandbox
            .read("sign.ron")
            .contains(r#"["Note: mind the gap!"]"#)
    );

    player
        .click(words_button)
        .type_text("Hello")
        .tap(&[Enter])
        .type_text("Cass: Hi");
    player.tap(&[Tab, Escape]).ctrl(Key::S).ticks(1);
    drop(player);
    let text = sandbox.read("sign.ron");
    assert!(
        text.contains(r#"[("Sign", "Hello"), ("Cass", "Hi")]"#),
        "{text}"
    );
}

#[test]
fn a_level_that_does_not_load_is_mended_at_its_error_and_keeps_its_line_ends() {
    let sandbox = Sandbox::new();
    sandbox.write("home/levels/bad.ron", "(map: [\r\n\"P$F\",\r\n])\r\n");
    let mut player = act(&sandbox, 3, 0);
    let is_text_area = |quad: &Quad| quad.target.size().x > 360 && quad.target.min.y > 50;
    player.until("its text shows", |player| {
        player.find_quad(is_text_area).is_some()
    });
    player.tap(&[Delete]).type_text("o").ctrl(Key::S);
    player.until("the editor has it", |player| {
        player.ctrl(Key::S).shows("Saved bad.ron")
    });
    assert_eq!(
        sandbox.read("home/levels/bad.ron"),
        "(map: [\r\n\"PoF\",\r\n])\r\n"
    );
}

#[test]
fn a_replay_opens_as_a_copy_of_its_level_and_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.ok("solve flat.ron -o run.replay");
    fs::remove_file(sandbox.path("flat.ron")).unwrap();
    let replay = sandbox.read_bytes("run.replay");
    Player::editing(&sandbox, "run.replay")
        .ctrl(Key::S)
        .until_it_shows("Saved flat.ron");
    assert_eq!(sandbox.read_bytes("run.replay"), replay);
    assert!(sandbox.read("home/levels/flat.ron").contains("P..o......F"));
}
