//! The level editor, worked with raw events.

use std::fs;

use reprise::engine::draw::{Quad, SCREEN};
use reprise::engine::input::Key::{self, Delete, Down, Enter, Escape, Tab, Up};
use reprise::engine::input::MouseButton;
use reprise::engine::value::Random;
use serde_json::{Value, json};

use crate::player::{Player, pick};
use crate::sandbox::{Sandbox, map_rows};

const LEVEL: &str = include_str!("yard.ron");

/// Where the brick is in the palette.
const PALETTE_BRICK: (i32, i32) = (68, 34);

// The keys that choose tools.
const RECTANGLE: Key = Key::R;
const FILL: Key = Key::F;
const ERASER: Key = Key::E;
const PICKER: Key = Key::I;
const SELECT: Key = Key::V;

/// Opens `yard.ron` in the editor, after writing the file if it is missing.
fn open_editor(sandbox: &Sandbox) -> Player {
    if !sandbox.path("yard.ron").exists() {
        sandbox.write("yard.ron", LEVEL);
    }
    Player::editing(sandbox, "yard.ron")
}

/// The middle of a cell in window pixels, until the view is moved.
pub fn cell(column: i32, row: i32) -> (i32, i32) {
    (144 + 16 * column, 71 + 16 * row)
}

impl Player {
    /// Whether level select lists anything of the user's. The cursor has to be on the first level.
    pub fn lists_own_levels(&mut self) -> bool {
        // The rule of their heading is then two rows above the last.
        let is_rule = |quad: &Quad| quad.target.min.y == 167 && quad.target.size().x > 50;
        let is_listed = self.tap(&[Up]).find_quad(is_rule).is_some();
        self.tap(&[Key::Down]);
        is_listed
    }

    /// Saves the level, and returns the file's text.
    fn save_level(&mut self, sandbox: &Sandbox) -> String {
        let path = sandbox.path("yard.ron");
        fs::remove_file(&path).unwrap();
        self.ctrl(Key::S).until("it is saved", |_| path.exists());
        sandbox.read("yard.ron")
    }
}

/// The first two cells of the top row in a level's text.
fn top_left_cells(level: &str) -> String {
    map_rows(level)[0][..2].to_owned()
}

/// A dialog is recognised by the quad with which it dims the whole picture.
pub fn has_dialog(player: &mut Player) -> bool {
    let is_dimmer = |quad: &Quad| quad.target.size() == SCREEN && quad.tint.0[3] == 160;
    player.find_quad(is_dimmer).is_some()
}

fn count_autosaves(sandbox: &Sandbox) -> usize {
    let names = sandbox.names_in("home/autosaves");
    names.iter().filter(|name| name.ends_with(".ron")).count()
}

#[test]
fn the_tools_draw_what_they_say_and_a_save_changes_only_those_lines() {
    let sandbox = Sandbox::new();
    let mut player = open_editor(&sandbox);
    player.drag(cell(9, 0), cell(11, 2));
    player.tap(&[FILL]).click(PALETTE_BRICK).click(cell(11, 0));
    player.tap(&[RECTANGLE]).drag(cell(0, 3), cell(1, 2));
    player.tap(&[ERASER]).drag(cell(5, 4), cell(6, 4));
    player.tap(&[PICKER]).click(cell(2, 1)).click(cell(3, 1));
    let expected = LEVEL
        .replace(
            "\"............\",\n        //",
            "\".........#BB\",\n        //",
        )
        .replace("..o.........", "..oo......#B")
        .replace("............", "BB.........#")
        .replace("P...w", "PB..w")
        .replace("############", "#####..#####");
    assert_eq!(player.save_level(&sandbox), expected);
}

#[test]
fn a_selection_is_moved_and_pasted_with_its_entities_and_there_is_still_one_start() {
    let sandbox = Sandbox::new();
    let mut player = open_editor(&sandbox);
    player.tap(&[SELECT]).drag(cell(0, 1), cell(6, 3));
    player.drag(cell(1, 2), cell(2, 1)).ctrl(Key::C);
    player.point(cell(3, 0)).ctrl(Key::V).click(cell(5, 2));
    let text = player.save_level(&sandbox);
    let expected_rows = [
        "...o........",
        "....o.......",
        ".P...w......",
        "......w....F",
    ];
    assert_eq!(map_rows(&text)[..4], expected_rows);
    let moved_lift = "at: (7, 0), components: (Path: (to: (2, 0), ticks: 200))),";
    assert!(text.contains(moved_lift), "{text}");
    assert!(text.contains("at: (8, 1), comp"), "{text}");

    player.ctrl(Key::A).tap(&[Delete]);
    let cells = map_rows(&player.save_level(&sandbox)).concat();
    assert_eq!(cells.replace('.', ""), "P");
}

#[test]
fn paths_properties_the_theme_and_the_size_can_be_changed() {
    let sandbox = Sandbox::new();
    let mut player = open_editor(&sandbox);
    // Drag the level's left edge outward.
    player.drag((133, 100), (104, 100));
    // The panel has the walker's properties from y = 76 down.
    player.tap(&[SELECT]).click(cell(4, 3)).tap(&[Tab]);
    player.click((300, 89)).tap(&[Tab]);
    // Select the lift, and move the end of its path.
    player.click(cell(6, 1));
    player.drag(cell(8, 1), cell(9, 2)).tap(&[Tab]);

    let ticks_field = (300, 76 + 9 * 6 + 4);
    player.click(ticks_field).type_text("-1").tap(&[Enter]);
    player.until_it_shows("out of range");
    // The click that ends the typing also selects the level in the tree.
    player.click(ticks_field).type_text("75").click((300, 20));
    let theme_field = (300, 98);
    let second_choice = (300, 41);
    player.click(theme_field).click(second_choice);

    let text = player.save_level(&sandbox);
    let expected_lines = [
        "\"..P..........F\", // ends at the goal",
        "// Slow on purpose.\n        \
         (prefab: \"lift\", at: (8, 1), components: (Path: (to: (3, 1), ticks: 75))),",
        "(prefab: \"walker\", at: (6, 3), components: (Transform: (faces_left: false))),",
        "theme: \"cavern\"",
    ];
    for line in expected_lines {
        assert!(text.contains(line), "{text}");
    }
}

/// Does one random thing with the mouse or the keyboard.
fn edit_at_random(player: &mut Player, random: &mut Random) {
    use Key::*;
    let from = (random.range(120..=383), random.range(50..=160));
    let to = (random.range(120..=383), random.range(50..=160));
    let keys = [B, R, F, E, I, V, V, Delete, Tab, RBracket, Home];
    match random.range(0..=9) {
        0..=3 => player.drag(from, to),
        4 => {
            let in_palette = (random.range(0..=80), random.range(16..=190));
            player.click(in_palette)
        }
        5 => player.ctrl(pick(random, &[A, C, X, V, V, Z, Y])),
        6 => player
            .point(from)
            .mouse_down(MouseButton::Right)
            .mouse_up(MouseButton::Right),
        7 => player.type_text(pick(random, &["7", "3, 1", "x"])),
        _ => player.tap(&[pick(random, &keys)]),
    };
}

#[test]
fn any_edits_all_undone_give_the_first_level_back_and_all_redone_the_last() {
    for seed in 0..6 {
        let sandbox = Sandbox::new();
        let mut random = Random::new(seed);
        let mut player = open_editor(&sandbox);
        for _ in 0..150 {
            edit_at_random(&mut player, &mut random);
            player.app.draw();
        }
        // Two clicks finish whatever is being typed or pasted.
        player.click(cell(0, 0)).click(cell(0, 0));
        for _ in 0..150 {
            player.ctrl(Key::Y);
        }
        let edited = player.save_level(&sandbox);
        assert_ne!(edited, LEVEL);
        sandbox.ok("check yard.ron");

        for _ in 0..160 {
            player.ctrl(Key::Z);
        }
        assert_eq!(player.save_level(&sandbox), LEVEL);
        for _ in 0..160 {
            player.ctrl(Key::Y);
        }
        assert_eq!(player.save_level(&sandbox), edited);
    }
}

#[test]
fn leaving_or_closing_the_window_with_unsaved_work_asks_first() {
    let sandbox = Sandbox::new();
    assert!(!open_editor(&sandbox).tap(&[Escape]).is_running());

    // Leave, and discard the work.
    let mut player = open_editor(&sandbox);
    player.click(cell(0, 0)).tap(&[Escape, Down, Enter]);
    assert!(!player.is_running());
    drop(player);
    assert_eq!(sandbox.read("yard.ron"), LEVEL);
    assert_eq!(count_autosaves(&sandbox), 0);

    // Close the window, and save the work.
    let mut player = open_editor(&sandbox);
    player.click(cell(0, 0));
    player.app.close();
    player.tap(&[Enter]);
    player.until("it has saved and ended", |player| !player.is_running());
    drop(player);
    assert_eq!(top_left_cells(&sandbox.read("yard.ron")), "#.");
    assert_eq!(count_autosaves(&sandbox), 0);
}

#[test]
fn unsaved_work_is_offered_until_it_is_taken_or_thrown_away() {
    let sandbox = Sandbox::new();
    let mut player = open_editor(&sandbox);
    player.click(cell(0, 0));
    player.until("it is autosaved", |_| count_autosaves(&sandbox) == 1);
    drop(player);

    assert!(!open_editor(&sandbox).tap(&[Escape]).is_running());

    let mut player = open_editor(&sandbox);
    let taken = player.tap(&[Enter]).save_level(&sandbox);
    assert_eq!(top_left_cells(&taken), "#.");
    player.until("the autosave is gone", |_| count_autosaves(&sandbox) == 0);
    player.click(cell(1, 0));
    drop(player);

    let mut player = open_editor(&sandbox);
    let thrown_away = player.tap(&[Down, Enter]).save_level(&sandbox);
    assert_eq!(top_left_cells(&thrown_away), "#.");
}

#[test]
fn two_windows_on_one_level_each_keep_their_own_unsaved_work() {
    let sandbox = Sandbox::new();
    let mut first = open_editor(&sandbox);
    first.click(cell(0, 0));
    first.until("it is autosaved", |_| count_autosaves(&sandbox) == 1);
    let mut second = open_editor(&sandbox);
    assert!(!has_dialog(&mut second), "work in progress is not offered");
    drop(open_editor(&sandbox));
    second.click(cell(1, 0));
    drop((first, second));

    let recover = || {
        let mut player = open_editor(&sandbox);
        let saved = player.tap(&[Enter]).save_level(&sandbox);
        player.ticks(1).app.wait_for_saves();
        player.ticks(1);
        top_left_cells(&saved)
    };
    assert_eq!([recover(), recover()], ["#.", ".#"]);
}

#[test]
fn saving_over_a_file_that_changed_on_disk_asks_first() {
    for (answer, name, corner) in [
        (&[Enter][..], "Theirs", ".."),
        (&[Down, Enter], "Yard", "#."),
    ] {
        let sandbox = Sandbox::new();
        let mut player = open_editor(&sandbox);
        sandbox.edit("yard.ron", "Yard", "Theirs");
        player.click(cell(0, 0)).ctrl(Key::S);
        player.until("it asks", has_dialog).tap(answer);
        drop(player);
        let text = sandbox.read("yard.ron");
        assert!(text.contains(name), "{text}");
        assert_eq!(top_left_cells(&text), corner, "{text}");
    }
}

#[test]
fn recovered_work_is_not_saved_unasked_over_what_changed_meanwhile() {
    let sandbox = Sandbox::new();
    open_editor(&sandbox).click(cell(0, 0));
    sandbox.edit("yard.ron", "Yard", "Theirs");
    open_editor(&sandbox)
        .tap(&[Enter])
        .ctrl(Key::S)
        .until("it asks", has_dialog);
    assert!(sandbox.read("yard.ron").contains("Theirs"));
}

#[test]
fn a_json_level_stays_json() {
    let sandbox = Sandbox::new();
    let level = json!({"map": map_rows(LEVEL), "entities": [{"prefab": "lift", "at": [6, 1]}]});
    sandbox.write("yard.ron", level.to_string());
    let mut player = open_editor(&sandbox);
    player.click(cell(0, 0));
    player.tap(&[SELECT]).drag(cell(6, 1), cell(5, 1));
    let saved: Value = serde_json::from_str(&player.save_level(&sandbox)).unwrap();
    assert_eq!(saved["map"][0], "#...........");
    assert_eq!(saved["entities"][0]["at"][0], 5);
}

/// Whether the picture has a dotted line of this colour.
fn has_route(player: &mut Player, color: [u8; 4]) -> bool {
    let is_dot = |quad: &&Quad| quad.tint.0 == color && quad.target.size().x == 2;
    player.quads().iter().filter(is_dot).count() > 30
}

#[test]
fn playing_from_the_cursor_and_solving_leave_their_routes() {
    const YELLOW: [u8; 4] = [0xff, 0xd8, 0x4f, 0xff];
    const PINK: [u8; 4] = [0xff, 0x60, 0xd0, 0xff];

    let sandbox = Sandbox::new();
    let mut player = open_editor(&sandbox);
    player.app.resize(SCREEN * 3);
    player.tap(&[Tab, Key::Home, Key::Hyphen]);
    player.point((580, 310)).tap(&[Enter]);
    player.until("it plays", |player| player.app.music().is_some());
    // A key that is still held from the run must not pan the picture that is compared below.
    player
        .down(Key::A)
        .ticks(30)
        .tap(&[Enter])
        .ticks(9)
        .up(Key::A);
    player.until("the run is drawn", |player| has_route(player, YELLOW));
    player.tap(&[Key::F6]);
    player.until("the solution is drawn", |player| has_route(player, PINK));
    player.until("it is cleared by the solver", |player| {
        let is_in_corner = |quad: &Quad| quad.target.min.x > 1000 && quad.target.max.y < 30;
        player
            .find_quad(|quad| is_in_corner(quad) && quad.tint.0 == YELLOW)
            .is_some()
    });
    player.tap(&[SELECT]).click((532, 278)).looks_like("editor");
    drop(player);
    assert_eq!(sandbox.recordings()[0]["marks"][0], "moved_start");
}

#[test]
fn a_level_that_is_made_from_the_title_is_in_level_select() {
    let sandbox = Sandbox::new();
    let mut player = Player::at_title(&sandbox);
    player.tap(&[Up, Up, Enter]);
    player.tap(&[Enter]).type_text("mine").tap(&[Enter]);
    player.until("it is saved", |player| {
        player.ctrl(Key::S).shows("Saved mine.ron")
    });
    drop(player);

    let mut player = Player::at_title(&sandbox);
    player.tap(&[Enter]);
    player.until("it is listed", Player::lists_own_levels);
    player.tap(&[Up, Up]);
    player.until("it plays", |player| {
        player.tap(&[Enter]).hears_music("meadow")
    });
    player.down(Key::D).ticks(300);
    drop(player);
    let recording = &sandbox.recordings()[0];
    assert_eq!(recording["level"], "../levels/mine.ron");
    assert_eq!(recording["outcome"], "finished");
}

#[test]
fn a_drag_out_of_the_map_area_changes_only_cells_that_show() {
    // The start is in the middle of a level that is far wider than the window.
    let empty = ".".repeat(60);
    let ground = "#".repeat(121);
    let level = format!(r#"(map: ["{empty}.{empty}", "{empty}P{empty}", "{ground}"])"#);
    // The map area is from x = 81 to 384, and the start's column begins at x = 232.
    let visible_columns = 50..70;
    let at_row = |x, row: i32| (x, 87 + 16 * row);

    // Each case gives a tool, the row to drag along, and what the drag leaves in it.
    let cases = [
        (Key::B, 0, '#'),
        (RECTANGLE, 0, '#'),
        (ERASER, 2, '.'),
        (SELECT, 2, '.'),
    ];
    for (tool, row, left_behind) in cases {
        let sandbox = Sandbox::new();
        sandbox.write("yard.ron", &level);
        let mut player = open_editor(&sandbox);
        for end in [5, -300, 700] {
            player.tap(&[tool]).drag(at_row(240, row), at_row(end, row));
            player.tap(&[Delete]);
        }
        let rows = map_rows(&player.save_level(&sandbox));
        let changed = rows[row as usize].match_indices(left_behind);
        let columns: Vec<usize> = changed.map(|(column, _)| column).collect();
        assert_eq!(columns, Vec::from_iter(visible_columns.clone()), "{tool:?}");
    }
}

#[test]
fn an_entity_that_is_dragged_under_the_palette_stops_in_sight() {
    let sandbox = Sandbox::new();
    let empty = ".".repeat(60);
    let level = format!(r#"(map: ["{empty}w{empty}", "{empty}P{empty}", "{empty}"])"#);
    sandbox.write("yard.ron", level);
    let mut player = open_editor(&sandbox);
    player.tap(&[SELECT]).drag((240, 87), (5, 87));
    assert_eq!(
        map_rows(&player.save_level(&sandbox))[0].find('w'),
        Some(50)
    );
}

#[test]
fn a_level_with_null_fields_and_raw_names_is_edited_and_keeps_its_comments() {
    let sandbox = Sandbox::new();
    let level = LEVEL
        .replace("map:", "tuning: None, legend: None,\u{2028}r#map:")
        .replace("\"Yard\"", "None");
    let level = format!("#![type = \"level\"]\n{level}");
    sandbox.write("yard.ron", &level);
    let mut player = open_editor(&sandbox);
    player.click(cell(0, 1));
    let expected = level.replace("..o.........", "#.o.........");
    assert_eq!(player.save_level(&sandbox), expected);
}
