//! The level editor, worked with raw events.

use reprise::engine::draw::SCREEN;
use reprise::engine::input::{Key, MouseButton, RawInput};
use reprise::engine::text::Source;
use reprise::engine::value::Random;

use crate::player::{Player, pick};
use crate::sandbox::{Sandbox, eventually};

const LEVEL: &str = include_str!("yard.ron");

fn editing(sandbox: &Sandbox) -> Player {
    if !sandbox.path("yard.ron").exists() {
        sandbox.write("yard.ron", LEVEL);
    }
    let mut player = Player::start(sandbox, |folders| {
        reprise::editor(sandbox.path("yard.ron"), folders).unwrap()
    });
    player.ticks(1);
    player
}

/// The middle of a cell, until the view is moved.
fn cell(column: i32, row: i32) -> (i32, i32) {
    (144 + 16 * column, 71 + 16 * row)
}

/// Of the palette's terrain.
const BRICK: (i32, i32) = (68, 34);

impl Player {
    /// Saves, and returns the file.
    fn saved(&mut self, sandbox: &Sandbox) -> String {
        std::fs::remove_file(sandbox.path("yard.ron")).unwrap();
        self.chord(Key::LControl, Key::S)
            .until("it is saved", |_| sandbox.path("yard.ron").exists());
        sandbox.read("yard.ron")
    }
}

fn map(text: &str) -> Vec<String> {
    Source::new("", text)
        .root()
        .unwrap()
        .field("map")
        .unwrap()
        .parse()
        .unwrap()
}

/// A dialog dims the whole picture.
fn is_asking(player: &mut Player) -> bool {
    player
        .0
        .draw()
        .quads()
        .iter()
        .any(|quad| quad.target.size() == SCREEN && quad.tint.0[3] == 160)
}

fn autosaves(sandbox: &Sandbox) -> usize {
    std::fs::read_dir(sandbox.path("home/autosaves"))
        .into_iter()
        .flatten()
        .flatten()
        .filter(|it| it.path().extension().is_some())
        .count()
}

#[test]
fn the_tools_draw_what_they_say_and_a_save_changes_only_those_lines() {
    let sandbox = Sandbox::new();
    let mut player = editing(&sandbox);
    player
        .drag(cell(9, 0), cell(11, 2))
        .tap(&[Key::F])
        .click(BRICK)
        .click(cell(11, 0));
    player
        .tap(&[Key::R])
        .drag(cell(0, 3), cell(1, 2))
        .tap(&[Key::E])
        .drag(cell(5, 4), cell(6, 4));
    player.tap(&[Key::I]).click(cell(2, 1)).click(cell(3, 1));
    let rows = [
        (
            "\"............\",\n        //",
            "\".........#BB\",\n        //",
        ),
        ("..o.........", "..oo......#B"),
        ("............", "BB.........#"),
        ("P...w", "PB..w"),
        ("############", "#####..#####"),
    ];
    assert_eq!(
        player.saved(&sandbox),
        rows.into_iter()
            .fold(LEVEL.to_owned(), |text, (old, new)| text.replace(old, new))
    );
}

#[test]
fn a_selection_is_moved_and_pasted_with_its_entities_and_there_is_still_one_start() {
    let sandbox = Sandbox::new();
    let mut player = editing(&sandbox);
    player
        .tap(&[Key::V])
        .drag(cell(0, 1), cell(6, 3))
        .drag(cell(1, 2), cell(2, 1))
        .chord(Key::LControl, Key::C);
    player
        .point(cell(3, 0))
        .chord(Key::LControl, Key::V)
        .click(cell(5, 2));
    let text = player.saved(&sandbox);
    assert_eq!(
        map(&text)[..4],
        [
            "...o........",
            "....o.......",
            ".P...w......",
            "......w....F"
        ]
    );
    assert!(
        text.contains("at: (7, 0), components: (Path: (to: (2, 0), ticks: 200))),")
            && text.contains("at: (8, 1), comp"),
        "{text}"
    );
    player.chord(Key::LControl, Key::A).tap(&[Key::Delete]);
    assert_eq!(map(&player.saved(&sandbox)).concat().replace('.', ""), "P");
}

#[test]
fn paths_properties_the_theme_and_the_size_can_be_changed() {
    let sandbox = Sandbox::new();
    let mut player = editing(&sandbox);
    player
        .drag((133, 100), (104, 100))
        .tap(&[Key::V])
        .click(cell(4, 3));
    // The panel is now open, with the walker's properties from y = 85 down.
    player
        .click((300, 98))
        .tap(&[Key::Tab])
        .click(cell(6, 1))
        .drag(cell(8, 1), cell(9, 2))
        .tap(&[Key::Tab]);
    let ticks = (300, 85 + 9 * 6 + 4);
    player
        .click(ticks)
        .type_text("-1")
        .tap(&[Key::Enter])
        .until_it_shows("out of range");
    player
        .click(ticks)
        .type_text("75")
        .tap(&[Key::Enter, Key::Escape])
        .click((300, 107));
    let text = player.saved(&sandbox);
    let lines = [
        "\"..P..........F\", // ends at the goal",
        "// Slow on purpose.\n        (prefab: \"lift\", at: (8, 1), components: (Path: (to: (3, 1), ticks: 75))),",
        "(prefab: \"walker\", at: (6, 3), components: (Transform: (faces_left: false))),",
        "theme: \"cavern\"",
    ];
    assert!(lines.iter().all(|line| text.contains(line)), "{text}");
}

#[test]
fn any_edits_all_undone_give_the_first_level_back_and_all_redone_the_last() {
    use Key::*;
    for seed in 0..6 {
        let (sandbox, mut random) = (Sandbox::new(), Random::new(seed));
        let mut player = editing(&sandbox);
        for _ in 0..150 {
            let [from, to] = [0, 0].map(|_| (random.range(120..=383), random.range(50..=160)));
            match random.range(0..=9) {
                0..=3 => player.drag(from, to),
                4 => player.click((random.range(0..=80), random.range(16..=190))),
                5 => player.chord(LControl, pick(&mut random, &[A, C, X, V, V, Z, Y])),
                6 => player
                    .point(from)
                    .send(RawInput::MouseDown(MouseButton::Right))
                    .send(RawInput::MouseUp(MouseButton::Right)),
                7 => player.type_text(pick(&mut random, &["7", "3, 1", "x"])),
                _ => player.tap(&[pick(
                    &mut random,
                    &[B, R, F, E, I, V, V, Delete, Tab, RBracket, Home],
                )]),
            };
            player.0.draw();
        }
        // Whatever is being typed or pasted is put down first.
        (0..2).for_each(|_| _ = player.click(cell(0, 0)));
        (0..150).for_each(|_| _ = player.chord(LControl, Y));
        let last = player.saved(&sandbox);
        sandbox.ok("check yard.ron");
        (0..160).for_each(|_| _ = player.chord(LControl, Z));
        assert_eq!(player.saved(&sandbox), LEVEL);
        (0..160).for_each(|_| _ = player.chord(LControl, Y));
        assert!(player.saved(&sandbox) == last && last != LEVEL);
    }
}

#[test]
fn leaving_or_closing_the_window_with_unsaved_work_asks_first() {
    let sandbox = Sandbox::new();
    assert!(!editing(&sandbox).tap(&[Key::Escape]).0.is_running());
    assert!(
        !editing(&sandbox)
            .click(cell(0, 0))
            .tap(&[Key::Escape, Key::Down, Key::Enter])
            .0
            .is_running()
    );
    assert_eq!(
        (sandbox.read("yard.ron").as_str(), autosaves(&sandbox)),
        (LEVEL, 0)
    );

    let mut player = editing(&sandbox);
    player.click(cell(0, 0)).0.close();
    player
        .tap(&[Key::Enter])
        .until("it has saved and ended", |it| !it.0.is_running());
    drop(player);
    assert_eq!(
        (&map(&sandbox.read("yard.ron"))[0][..2], autosaves(&sandbox)),
        ("#.", 0)
    );
}

#[test]
fn unsaved_work_is_offered_until_it_is_taken_or_thrown_away() {
    let sandbox = Sandbox::new();
    let mut player = editing(&sandbox);
    player
        .click(cell(0, 0))
        .until("it is autosaved", |_| autosaves(&sandbox) == 2);
    std::mem::forget(player);

    assert!(!editing(&sandbox).tap(&[Key::Escape]).0.is_running());
    let mut player = editing(&sandbox);
    assert_eq!(
        &map(&player.tap(&[Key::Enter]).saved(&sandbox))[0][..2],
        "#."
    );
    player
        .until("the autosave is gone", |_| autosaves(&sandbox) == 0)
        .click(cell(1, 0));
    drop(player);
    assert_eq!(
        &map(&editing(&sandbox)
            .tap(&[Key::Down, Key::Enter])
            .saved(&sandbox))[0][..2],
        "#."
    );
}

#[test]
fn saving_over_a_file_that_changed_on_disk_asks_first() {
    for (keys, name, corner) in [
        (&[Key::Enter][..], "Theirs", ".."),
        (&[Key::Down, Key::Enter], "Yard", "#."),
    ] {
        let sandbox = Sandbox::new();
        let mut player = editing(&sandbox);
        sandbox.edit("yard.ron", "Yard", "Theirs");
        player
            .click(cell(0, 0))
            .chord(Key::LControl, Key::S)
            .until("it asks", is_asking)
            .tap(keys);
        drop(player);
        let text = sandbox.read("yard.ron");
        assert!(
            text.contains(name) && map(&text)[0].starts_with(corner),
            "{text}"
        );
    }
}

#[test]
fn recovered_work_is_not_saved_unasked_over_what_changed_meanwhile() {
    let sandbox = Sandbox::new();
    editing(&sandbox).click(cell(0, 0));
    sandbox.edit("yard.ron", "Yard", "Theirs");
    editing(&sandbox)
        .tap(&[Key::Enter])
        .chord(Key::LControl, Key::S)
        .until("it asks", is_asking);
    assert!(sandbox.read("yard.ron").contains("Theirs"));
}

#[test]
fn a_json_level_stays_json() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "yard.ron",
        serde_json::json!({"map": map(LEVEL), "entities": [{"prefab": "lift", "at": [6, 1]}]})
            .to_string(),
    );
    let text = editing(&sandbox)
        .click(cell(0, 0))
        .tap(&[Key::V])
        .drag(cell(6, 1), cell(5, 1))
        .saved(&sandbox);
    let level: serde_json::Value = serde_json::from_str(&text).unwrap();
    assert_eq!(
        (
            level["map"][0].as_str(),
            level["entities"][0]["at"][0].as_i64()
        ),
        (Some("#..........."), Some(5))
    );
}

#[test]
fn playing_from_the_cursor_and_solving_leave_their_routes() {
    let sandbox = Sandbox::new();
    let mut player = editing(&sandbox);
    player.0.resize(SCREEN * 3);
    let has = |color: [u8; 4]| {
        move |it: &mut Player| {
            it.0.draw()
                .quads()
                .iter()
                .filter(|quad| quad.tint.0 == color && quad.target.size().x == 2)
                .count()
                > 30
        }
    };
    player
        .tap(&[Key::Home, Key::Hyphen, Key::Hyphen])
        .point((720, 310))
        .tap(&[Key::Enter]);
    eventually("it plays", || player.ticks(1).0.music().is_some());
    player
        .down(Key::A)
        .ticks(30)
        .up(Key::A)
        .tap(&[Key::Enter])
        .until("the run is drawn", has([0xff, 0xd8, 0x4f, 0xff]));
    player
        .tap(&[Key::F6])
        .until("the solution is drawn", has([0xff, 0x60, 0xd0, 0xff]));
    player.tap(&[Key::V]).click((672, 278)).looks_like("editor");
    drop(player);
    assert_eq!(sandbox.recordings()[0]["marks"][0], "moved_start");
}

#[test]
fn a_level_that_is_made_from_the_title_is_in_level_select() {
    let sandbox = Sandbox::new();
    let mut player = Player::start(&sandbox, |folders| reprise::title(folders).unwrap());
    player
        .tap(&[Key::Up, Key::Up, Key::Enter])
        .until("the levels are listed", is_asking)
        .tap(&[Key::Enter])
        .type_text("mine")
        .tap(&[Key::Enter]);
    player.until("it is saved", |it| {
        it.chord(Key::LControl, Key::S).shows("Saved mine.ron")
    });
    drop(player);

    let mut player = Player::start(&sandbox, |folders| reprise::title(folders).unwrap());
    // The last row in sight is then a heading, which has a rule.
    let has_it = |it: &mut Player| {
        it.0.draw()
            .quads()
            .iter()
            .any(|quad| (quad.target.min.y, quad.target.max.y) == (189, 190))
    };
    player
        .tap(&[Key::Enter])
        .until("it is listed", has_it)
        .tap(&[Key::Up, Key::Up]);
    player.until("it plays", |it| {
        it.tap(&[Key::Enter])
            .0
            .music()
            .is_some_and(|tune| tune.as_str() == "meadow")
    });
    player.down(Key::D).ticks(300);
    drop(player);
    let run = &sandbox.recordings()[0];
    assert_eq!(
        (run["level"].as_str(), run["outcome"].as_str()),
        (Some("../levels/mine.ron"), Some("finished"))
    );
}
