//! `import` and `check` on levels. The maps in `tests/imports` were saved by Tiled 1.8.

use reprise::engine::text::Source;

use crate::sandbox::{Output, Sandbox};

const COURSE: &str = include_str!("../imports/course.txt");

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("tests/imports/{name}")).unwrap()
}

/// Imports to `out.ron`.
fn import(sandbox: &Sandbox, text: impl AsRef<[u8]>) -> Output {
    sandbox.write("in", text);
    sandbox.run("import in out.ron")
}

fn map(sandbox: &Sandbox) -> Vec<String> {
    Source::new("", sandbox.read("out.ron"))
        .root()
        .unwrap()
        .field("map")
        .unwrap()
        .parse()
        .unwrap()
}

/// How high the hero gets, in the course's pixels.
fn jump_height(sandbox: &Sandbox, held_ticks: u32) -> i64 {
    sandbox.write(
        "jump.replay.ron",
        format!("(level: \"out.ron\", inputs: [({held_ticks}, [Jump]), (60, [])])"),
    );
    let heights: Vec<i64> = sandbox
        .ok("trace jump.replay.ron")
        .lines()
        .iter()
        .map(|it| it["player"]["y"].as_i64().unwrap())
        .collect();
    4 * (heights[0] - heights.iter().min().unwrap())
}

#[test]
fn a_course_level_imports_with_no_warning_and_its_jump_reaches_what_it_did() {
    let sandbox = Sandbox::new();
    assert_eq!(import(&sandbox, COURSE).exits(0).err, "");
    insta::with_settings!({ snapshot_path => "../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("course-import", sandbox.read("out.ron"));
    });
    // There, the moves are 19.25, 18.5 and so on, and letting go ends them.
    assert_eq!(
        [jump_height(&sandbox, 60), jump_height(&sandbox, 4)],
        [256, 72]
    );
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
    let cases = [
        ("-20 20", "20 20", "17:20: warning: a positive jump", true),
        (
            "-20 20",
            "20 -20",
            "17:23: warning: the negative value",
            true,
        ),
        ("0.75", "-0.75", "17:27: warning: a negative gravity", true),
        (
            "Buster",
            "Buster 3",
            "17:39: warning: the values after",
            true,
        ),
        (
            "3 1 48 48 5 -20 20 0.75",
            "3 1 12 12 1.25 -5 5 0.1875",
            "17:1: warning: from the player's size",
            true,
        ),
        (
            "Player 3 1",
            "Player 224 96",
            "17:1: warning: the player's place is taken to be in pixels",
            true,
        ),
        (
            "Dec CloudSmall",
            "Tile CloudSmall",
            "12:6: warning: `CloudSmall` is written as a `Tile`",
            true,
        ),
        (
            "Question",
            "QBlock",
            "11:6: warning: `QBlock` is taken for `prize`",
            true,
        ),
        (
            "Block 9",
            "Obsidian 9",
            "14:6: warning: `Obsidian` is not known",
            true,
        ),
        (
            "Brick 1 3",
            "Brick 1.25 3",
            "10:1: warning: tiles are on whole cells",
            true,
        ),
        (
            "Tile Brick",
            "Tile Ground 0 0\nTile Ground 1 0\nTile Brick",
            "10:1: warning: this repeats an earlier line, so it is skipped (also on line 11)",
            true,
        ),
        (
            "Tile Brick",
            "NPC Tektite 0 0 4 4\nTile Brick",
            "10:1: warning: `NPC` is not a keyword",
            true,
        ),
        (
            "Tile Brick",
            "Enemy Crab 4 1 2\nTile Brick",
            "10:1: warning: `Enemy` is not a keyword of the format; it is taken",
            false,
        ),
        (
            "Brick 1 3",
            "Brick 1 0",
            "10:1: warning: a cell holds one tile",
            false,
        ),
        (
            "Player",
            "# Player",
            "in: warning: there is no `Player` line",
            false,
        ),
    ];
    let sandbox = Sandbox::new();
    import(&sandbox, COURSE);
    let clean = sandbox.read("out.ron");
    for (old, new, warning, is_the_same) in cases {
        import(&sandbox, COURSE.replace(old, new))
            .exits(0)
            .says(warning);
        assert_eq!(sandbox.read("out.ron") == clean, is_the_same, "{new}");
    }
    import(
        &sandbox,
        "Tile Ground 0 0\nTile Ground 64 0\nTile Brick 128 64",
    )
    .exits(0)
    .says("in pixels, 64 to a cell");
    assert_eq!(
        [&map(&sandbox)[10][..4], &map(&sandbox)[11][..4]],
        ["P.B.", "##.."]
    );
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
    sandbox.write(
        "game/assets.txt",
        "Texture T images\\pipe.png\nAnimation PipeTall T 2 5\nTexture G gone.png\nAnimation Ground G 1 0",
    );
    sandbox.write("in", COURSE);
    sandbox
        .ok("import in out.ron --assets game/assets.txt")
        .says("1:1: warning: `Ground` has the stock size, since there is no image");
    assert_eq!(
        map(&sandbox)[8..11]
            .iter()
            .map(|row| &row[4..9])
            .collect::<Vec<_>>(),
        [".....", ".III.", ".III."]
    );
}

#[test]
fn every_form_of_a_tiled_map_gives_the_same_level() {
    let expected = fixture("from-tiled.ron");
    let sandbox = Sandbox::new();
    for form in ["csv", "base64", "zlib", "gzip", "zstd", "infinite"] {
        let path = format!("{}/tests/imports/{form}.tmx", env!("CARGO_MANIFEST_DIR"));
        assert_eq!(sandbox.ok(&format!("import {path} out.ron")).err, "");
        assert_eq!(sandbox.read("out.ron"), expected, "{form}");
    }
    sandbox.write("moved.tmx", fixture("csv.tmx"));
    sandbox.ok("check moved.tmx");
    sandbox.ok("solve moved.tmx -o run.replay");
}

#[test]
fn a_map_with_other_tiles_imports_with_a_warning_for_each_guess() {
    let sandbox = Sandbox::new();
    let warnings = [
        "17:3: warning: tiles of `dungeon` that have no class are solid ground",
        "`brik` is no prefab, so its tiles are solid ground; did you mean `brick`?",
        "the layer `Sky` is skipped",
        "`Camera` is no prefab, so the object is skipped",
        "there is no start",
    ];
    warnings.into_iter().fold(
        import(&sandbox, fixture("foreign.tmx")).exits(0),
        Output::says,
    );
    assert_eq!(map(&sandbox), ["P..F", "####"]);
}

#[test]
fn a_faulty_tiled_map_is_refused_at_its_line() {
    let cases = [
        ("isometric.tmx", "", "", "2:1: error: the map is isometric"),
        (
            "csv.tmx",
            "1,1,1,1,1,1,0,0,",
            "1,",
            "expected 80 cells, found 73",
        ),
        (
            "zlib.tmx",
            "\"Tiles\" width=\"16\"",
            "\"Tiles\" width=\"2\"",
            "expected 10 cells, found more",
        ),
        (
            "csv.tmx",
            "\"Tiles\" width=\"16\"",
            "\"Tiles\" width=\"2000000\"",
            "more cells than the limit",
        ),
        ("csv.tmx", "reprise.tsx", "gone.tsx", "there is no file"),
        ("csv.tmx", "</map>", "", "cut short"),
        ("csv.tmx", "\"goal\"", "\"start\"", "this is a second start"),
        (
            "csv.tmx",
            "Path.ticks",
            "Path.tick",
            "did you mean `ticks`?",
        ),
    ];
    for (name, old, new, error) in cases {
        import(&Sandbox::new(), fixture(name).replace(old, new))
            .exits(2)
            .says(error);
    }
}

#[test]
fn a_tiles_properties_count_toward_a_limit_each_time_that_it_is_used() {
    let (note, cells) = ("x".repeat(1_000_000), ["1"; 100].join(","));
    let map = format!(
        r#"<map version="1.8" orientation="orthogonal" width="1" height="100" tilewidth="16" tileheight="16">
            <tileset firstgid="1" name="set" tilewidth="16" tileheight="16" tilecount="1" columns="0">
                <tile id="0" type="ground"><properties><property name="note" value="{note}"/></properties></tile>
            </tileset>
            <layer id="1" name="Tiles" width="1" height="100"><data encoding="csv">{cells}</data></layer>
        </map>"#
    );
    import(&Sandbox::new(), map)
        .exits(2)
        .says("the properties have more bytes than the limit");
}

#[test]
fn check_warns_of_a_missing_goal_and_of_what_is_inside_a_wall() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.ron",
        "(\n map: [\n  \"..#\",\n  \"P.g\",\n  \"###\",\n ],\n entities: [(prefab: \"sign\", at: (0, 2))],\n)",
    );
    let warnings = [
        "a.ron:2:7: warning: the level has no goal",
        "4:6: warning: `guard` at (2, 1) is inside a wall, so it is left out",
        "7:13: warning: `sign`",
    ];
    warnings
        .into_iter()
        .fold(sandbox.ok("check a.ron"), Output::says)
        .says("with 3 warnings");
    for level in std::fs::read_dir("levels").unwrap() {
        assert_eq!(
            sandbox
                .ok(&format!(
                    "check {}",
                    level.unwrap().path().canonicalize().unwrap().display()
                ))
                .err,
            ""
        );
    }
}

#[test]
fn a_level_gives_the_same_hashes_as_ron_and_as_json() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "run.replay.ron",
        "(level: \"out.ron\", inputs: [(40, [Right, Jump]), (40, [Shoot])])",
    );
    for input in [COURSE.to_owned(), fixture("csv.tmx")] {
        import(&sandbox, input).exits(0);
        sandbox.ok("import in out.json");
        assert!(serde_json::from_str::<serde_json::Value>(&sandbox.read("out.json")).is_ok());
        let [ron, json] = ["ron", "json"].map(|form| {
            sandbox
                .ok(&format!("verify --json run.replay.ron --level out.{form}"))
                .json()
        });
        assert_eq!(ron["hash"], json["hash"]);
    }
}

#[test]
fn cells_that_are_out_of_place_in_a_tiled_map_are_refused() {
    let data = r#"<data encoding="csv">0</data>"#;
    let chunk = r#"<data encoding="csv"><chunk x="0" y="0" width="1" height="1">0</chunk></data>"#;
    let inner_layer = format!(r#"<layer width="1" height="1">{data}</layer>"#);
    let twice = r#"<data encoding="csv">0,0</data><data encoding="csv">0</data>"#;
    for (inside, tag) in [
        (chunk, "chunk"),
        (&inner_layer, "layer"),
        (twice, "data"),
        ("<map/>", "map"),
    ] {
        let sandbox = Sandbox::new();
        let map = r#"<map version="1.8" orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">"#;
        sandbox.write(
            "a.tmx",
            format!(r#"{map}<layer id="1" width="2" height="1">{inside}</layer></map>"#),
        );
        sandbox
            .run("check a.tmx")
            .exits(1)
            .says(&format!("`<{tag}>` is out of place"));
    }
}
