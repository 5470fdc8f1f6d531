//! `import` on course files, and `check` on levels.

use serde_json::Value;

use crate::sandbox::{Output, Sandbox, map_rows};

const COURSE: &str = include_str!("../imports/course.txt");
/// How many of a course's pixels make one of this game's.
const COURSE_SCALE: i64 = 4;

/// The text of a file in `tests/imports`.
pub fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("tests/imports/{name}")).unwrap()
}

/// Writes `text` to the file `in`, and imports that to `out.ron`.
pub fn import(sandbox: &Sandbox, text: impl AsRef<[u8]>) -> Output {
    sandbox.write("in", text);
    sandbox.run("import in out.ron")
}

pub fn imported_map(sandbox: &Sandbox) -> Vec<String> {
    map_rows(&sandbox.read("out.ron"))
}

/// How high the hero gets, in the course's pixels.
fn jump_height(sandbox: &Sandbox, held_ticks: u32) -> i64 {
    let jump = format!("(level: \"out.ron\", inputs: [({held_ticks}, [Jump]), (60, [])])");
    sandbox.write("jump.replay.ron", jump);
    let trace = sandbox.ok("trace jump.replay.ron").json_lines();
    let hero_y = |state: &Value| state["player"]["y"].as_i64().unwrap();
    let ground = hero_y(&trace[0]);
    let peak = trace.iter().map(hero_y).min().unwrap();
    COURSE_SCALE * (ground - peak)
}

#[test]
fn a_course_level_imports_with_no_warning_and_its_jump_reaches_what_it_did() {
    let sandbox = Sandbox::new();
    assert_eq!(import(&sandbox, COURSE).exits(0).err, "");
    insta::with_settings!({
        snapshot_path => "../snapshots",
        prepend_module_to_snapshot => false,
        omit_expression => true
    }, {
        insta::assert_snapshot!("course-import", sandbox.read("out.ron"));
    });
    // In the course's game, a jump rises by 19.25, 18.5 and so on, until the key is released.
    assert_eq!(jump_height(&sandbox, 60), 256);
    assert_eq!(jump_height(&sandbox, 4), 72);
    sandbox.ok("solve in -o direct.replay");
    sandbox.ok("verify direct.replay --level out.ron");

    import(&sandbox, COURSE.replace("5 -20 20 0.75", "6 -13 15 0.4")).exits(0);
    assert_eq!(jump_height(&sandbox, 60), 204);
}

#[test]
fn a_course_file_reads_the_same_however_it_is_laid_out() {
    let sandbox = Sandbox::new();
    import(&sandbox, COURSE);
    let clean = sandbox.read("out.ron");
    let forms = [
        COURSE.replace('\n', "\r\n\r\n").replace(' ', "\t"),
        COURSE.to_lowercase().replace(" buster", ""),
        COURSE.replace('\n', " "),
        COURSE.replace(' ', "\n"),
        format!("\u{feff}# mine\n{}", COURSE.replace("0.75", "0.75f").trim()),
    ];
    for form in forms {
        assert_eq!(import(&sandbox, &form).exits(0).err, "", "{form}");
        assert_eq!(sandbox.read("out.ron"), clean, "{form}");
    }
}

#[test]
fn whatever_is_guessed_or_skipped_in_a_course_file_has_its_line() {
    let sandbox = Sandbox::new();
    import(&sandbox, COURSE);
    let clean = sandbox.read("out.ron");

    // Each case is a text of the course, its replacement, and the warning.
    let giving_the_same_level = [
        ("-20 20", "20 20", "17:20: warning: a positive jump"),
        ("-20 20", "20 -20", "17:23: warning: the negative value"),
        ("0.75", "-0.75", "17:27: warning: a negative gravity"),
        ("Buster", "Buster 3", "17:39: warning: the values after"),
        (
            "3 1 48 48 5 -20 20 0.75",
            "3 1 12 12 1.25 -5 5 0.1875",
            "17:1: warning: from the player's size",
        ),
        (
            "Player 3 1",
            "Player 224 96",
            "17:1: warning: the player's place is taken to be in pixels",
        ),
        (
            "Dec CloudSmall",
            "Tile CloudSmall",
            "12:6: warning: `CloudSmall` is written as a `Tile`",
        ),
        (
            "Question",
            "QBlock",
            "11:6: warning: `QBlock` is taken for `prize`",
        ),
        (
            "Block 9",
            "Obsidian 9",
            "14:6: warning: `Obsidian` is not known",
        ),
        (
            "Brick 1 3",
            "Brick 1.25 3",
            "10:1: warning: tiles are on whole cells",
        ),
        (
            "Tile Brick",
            "Tile Ground 0 0\nTile Ground 1 0\nTile Brick",
            "10:1: warning: this repeats an earlier line, so it is skipped (also on line 11)",
        ),
        (
            "Tile Brick",
            "NPC Tektite 0 0 4 4\nTile Brick",
            "10:1: warning: `NPC` is not a keyword",
        ),
    ];
    let giving_another_level = [
        (
            "Tile Brick",
            "Enemy Crab 4 1 2\nTile Brick",
            "10:1: warning: `Enemy` is not a keyword of the format; it is taken",
        ),
        (
            "Brick 1 3",
            "Brick 1 0",
            "10:1: warning: a cell holds one tile",
        ),
        (
            "Player",
            "# Player",
            "in: warning: there is no `Player` line",
        ),
    ];
    let import_edited = |old: &str, new: &str| import(&sandbox, COURSE.replace(old, new)).exits(0);
    for (old, new, warning) in giving_the_same_level {
        import_edited(old, new).says(warning);
        assert_eq!(sandbox.read("out.ron"), clean, "{new}");
    }
    for (old, new, warning) in giving_another_level {
        import_edited(old, new).says(warning);
        assert_ne!(sandbox.read("out.ron"), clean, "{new}");
    }

    let in_pixels = "Tile Ground 0 0\nTile Ground 64 0\nTile Brick 128 64";
    import(&sandbox, in_pixels)
        .exits(0)
        .says("in pixels, 64 to a cell");
    let map = imported_map(&sandbox);
    assert_eq!(&map[10][..4], "P.B.");
    assert_eq!(&map[11][..4], "##..");
}

#[test]
fn what_cannot_be_read_in_a_course_file_is_an_error_with_its_line() {
    let cases = [
        ("Brick 1 3", "Brick 1", "10:1: error: Y is missing"),
        (
            "0.75",
            "0,75",
            "17:27: error: expected a number for GRAVITY",
        ),
        (
            "Brick 1 3",
            "Brick 1e30 3",
            "10:12: error: `1e30` is out of range",
        ),
        (
            "Brick 1 3",
            "Brick 900000 3",
            "10:1: error: 900001 by 12 is more cells than the limit",
        ),
    ];
    for (old, new, error) in cases {
        let sandbox = Sandbox::new();
        import(&sandbox, COURSE.replace(old, new))
            .exits(2)
            .says(error);
        assert!(!sandbox.path("out.ron").exists());
    }
}

#[test]
fn with_assets_a_tiles_size_comes_from_its_image() {
    let sandbox = Sandbox::new();
    let mut png = Vec::new();
    png::Encoder::new(&mut png, 384, 128)
        .write_header()
        .unwrap()
        .write_image_data(&[0; 384 * 128])
        .unwrap();
    sandbox.write("game/images/pipe.png", png);
    let assets = "Texture T images\\pipe.png\n\
        Animation PipeTall T 2 5\n\
        Texture G gone.png\n\
        Animation Ground G 1 0";
    sandbox.write("game/assets.txt", assets);
    sandbox.write("in", COURSE);
    sandbox
        .ok("import in out.ron --assets game/assets.txt")
        .says("1:1: warning: `Ground` has the stock size, since there is no image");
    let map = imported_map(&sandbox);
    let around_the_pipe: Vec<_> = map[8..11].iter().map(|row| &row[4..9]).collect();
    assert_eq!(around_the_pipe, [".....", ".III.", ".III."]);
}

#[test]
fn check_warns_of_a_missing_goal_and_of_what_is_inside_a_wall() {
    let sandbox = Sandbox::new();
    let level = r####"(
 map: [
  "..#",
  "P.g",
  "###",
 ],
 entities: [(prefab: "sign", at: (0, 2))],
)"####;
    sandbox.write("a.ron", level);
    sandbox
        .ok("check a.ron")
        .says("a.ron:2:7: warning: the level has no goal")
        .says("4:6: warning: `guard` at (2, 1) is inside a wall, so it is left out")
        .says("7:13: warning: `sign`")
        .says("with 3 warnings");
    sandbox.write("b.ron", r#"(map: ["P_|:F", "====="])"#);
    sandbox
        .ok("check b.ron")
        .says("channel 2 has a gate or a lift, but no plate")
        .says("with 1 warning");
    for entry in std::fs::read_dir("levels").unwrap() {
        let path = entry.unwrap().path().canonicalize().unwrap();
        assert_eq!(sandbox.ok(&format!("check {}", path.display())).err, "");
    }
}

#[test]
fn a_level_gives_the_same_hashes_as_ron_and_as_json() {
    let sandbox = Sandbox::new();
    let run = "(level: \"out.ron\", inputs: [(40, [Right, Jump]), (40, [Shoot])])";
    sandbox.write("run.replay.ron", run);
    let hash_on = |level: &str| {
        let output = sandbox.ok(&format!("verify --json run.replay.ron --level {level}"));
        output.json()["hash"].clone()
    };
    for input in [COURSE.to_owned(), fixture("csv.tmx")] {
        import(&sandbox, input).exits(0);
        sandbox.ok("import in out.json");
        assert!(serde_json::from_str::<Value>(&sandbox.read("out.json")).is_ok());
        assert_eq!(hash_on("out.ron"), hash_on("out.json"));
    }
}

#[test]
fn every_tile_of_the_bundled_tileset_has_a_prefabs_name() {
    let sandbox = Sandbox::new();
    let tileset = include_str!("../../assets/tiled/reprise.tsx");
    let mut flags = Vec::new();
    for tile in tileset.split(r#"type=""#).skip(1) {
        let (name, _) = tile.split_once('"').unwrap();
        flags.push(format!("--as any={name}"));
    }
    assert!(flags.len() > 50);
    // The flag takes only a prefab, whereas a map's class may be guessed from a near name.
    sandbox.ok(&format!("levels {}", flags.join(" ")));
}
