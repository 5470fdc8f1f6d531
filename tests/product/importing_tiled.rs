//! `import` on Tiled maps. The maps in `tests/imports` were saved by Tiled 1.8.

use crate::importing::{fixture, import, imported_map};
use crate::sandbox::{PROJECT, Sandbox};

#[test]
fn every_form_of_a_tiled_map_gives_the_same_level() {
    let expected = fixture("from-tiled.ron");
    let sandbox = Sandbox::new();
    for form in ["csv", "base64", "zlib", "gzip", "zstd", "infinite"] {
        let path = format!("{PROJECT}/tests/imports/{form}.tmx");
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
    import(&sandbox, fixture("foreign.tmx"))
        .exits(0)
        .says("17:3: warning: tiles of `dungeon` that have no class are solid ground")
        .says("`brik` is no prefab, so its tiles are solid ground; did you mean `brick`?")
        .says("the layer `Sky` is skipped")
        .says("`Camera` is no prefab, so the object is skipped")
        .says("there is no start");
    assert_eq!(imported_map(&sandbox), ["P..F", "####"]);
}

#[test]
fn a_faulty_tiled_map_is_refused_at_its_line() {
    // Each case is a map, a text in it, that text's replacement, and the error.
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
    let note = "x".repeat(1_000_000);
    let cells = ["1"; 100].join(",");
    let map = format!(
        "<map version=\"1.8\" orientation=\"orthogonal\" width=\"1\" height=\"100\" \
            tilewidth=\"16\" tileheight=\"16\">
            <tileset firstgid=\"1\" name=\"set\" tilewidth=\"16\" tileheight=\"16\" \
                tilecount=\"1\" columns=\"0\">
                <tile id=\"0\" type=\"ground\">\
                    <properties><property name=\"note\" value=\"{note}\"/></properties>\
                </tile>
            </tileset>
            <layer id=\"1\" name=\"Tiles\" width=\"1\" height=\"100\">\
                <data encoding=\"csv\">{cells}</data>\
            </layer>
        </map>"
    );
    import(&Sandbox::new(), map)
        .exits(2)
        .says("the properties have more bytes than the limit");
}

#[test]
fn cells_that_are_out_of_place_in_a_tiled_map_are_refused() {
    let map_tag = concat!(
        r#"<map version="1.8" orientation="orthogonal" width="2" height="1" "#,
        r#"tilewidth="16" tileheight="16">"#
    );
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
        let map = format!(r#"{map_tag}<layer id="1" width="2" height="1">{inside}</layer></map>"#);
        sandbox.write("a.tmx", map);
        sandbox
            .run("check a.tmx")
            .exits(1)
            .says(&format!("`<{tag}>` is out of place"));
    }
}
