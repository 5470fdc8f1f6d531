//! Tests of reading levels.

use super::*;

#[test]
fn a_level_changes_the_tuning_the_legend_and_single_entities() {
    let level = r#####"(
        map: ["P$..", "####"],
        tuning: (run_speed: 256),
        prefabs: { "hoard": (Tile: (), Pickup: (coins: 50), BoundingBox: (width: 8, height: 8)) },
        legend: { '$': "hoard" },
        entities: [(prefab: "walker", at: (3, 0), components: (Walker: (speed: 0)))],
    )"#####;
    let mut game = Game::from_text(level);
    assert_eq!(game.hold(20, &[Right]).score().coins, 50);
    assert_eq!(game.hero().x, 27);
    for (_, transform) in game.world().query::<(&Walker, &Transform)>() {
        assert_eq!(transform.position.x, 56);
    }
}

#[test]
fn a_level_reads_back_from_its_embedded_form_and_from_json() {
    let text = r##"(
        map: ["P? h", "#"],
        entities: [(prefab: "goal", at: (2, 0), components: (Hazard: ()))],
    )"##;
    let level = read_level(text).unwrap();
    let ron = reprise_engine::text::to_ron(&level, 2).unwrap();
    let json = serde_json::to_string(&level).unwrap();
    for text in [ron, json] {
        let source = Source::new("pinned", &text);
        let read_back = Reprise::read_level(source.root().unwrap(), None).unwrap();
        assert!(read_back == level, "{text}");
    }
}

#[test]
fn faults_in_a_level_are_placed_and_explained() {
    let cases = [
        (
            r#"(map: ["P.f"])"#,
            "1:11: unknown tile `f`; did you mean `F`, for `goal`?",
        ),
        (
            r#"(map: ["P", ".P"])"#,
            "1:15: this is a second start; a level has exactly one",
        ),
        (
            r#"(map: ["F"])"#,
            "1:7: the level has no start; put a `P` on the map",
        ),
        (
            r#"(map: "P", tuning: (run_speed: 9999))"#,
            "1:32: 9999 is out of range: expected 0 to 4096",
        ),
        (
            r#"(map: "P", legend: {'x': "wlaker"})"#,
            "1:26: unknown prefab `wlaker`; did you mean `walker`?",
        ),
        (
            r#"(map: "P", prefabs: {"a": (Hazrd: ())})"#,
            "1:28: unknown component `Hazrd`; did you mean `Hazard`?",
        ),
        (
            r#"(map: "P", prefabs: {"a": (Door: ())})"#,
            "1:34: `Door` needs `Solid`",
        ),
        (
            r#"(map: "P", prefabs: {"helmet": (Tile: ())})"#,
            "1:32: `helmed_walker` uses `helmet`, which now is a tile, and an entity is needed",
        ),
        (
            r#"(map: "P", prefabs: {"a": (Carries: (prefab: "a", offset: (0, 0)))})"#,
            "1:37: children nest deeper than the limit of 4",
        ),
        (
            r#"(map: "P", entities: [("goal", (0, 0))])"#,
            "1:23: expected names with values, as in `(name: value)`, found a list",
        ),
        (
            r#"(map: "P", entities: [(prefab: "goal", at: (1, 0))])"#,
            "1:44: (1, 0) is off the map, which is 1 by 1 cells",
        ),
    ];
    for (text, expected) in cases {
        let error = read_level(text).err().unwrap();
        assert_eq!(error.summary(), format!("level.ron:{expected}"));
    }
}

#[test]
fn a_level_past_a_limit_is_refused_by_name() {
    let read_map = |first_row: &str, empty_rows| {
        let other_rows = "\"\",".repeat(empty_rows);
        read_level(&format!("(map: [\"{first_row}\", {other_rows}])"))
    };
    let wide_row = format!("P{}", ".".repeat(1999));
    assert!(read_map(&wide_row, 1999).is_ok());
    let error = read_map(&wide_row, 2000).err().unwrap();
    assert!(error.message().contains("limit of 4000000"));

    let row_with_walkers = |count| format!("P{}", "w".repeat(count));
    assert!(read_map(&row_with_walkers(99_999), 0).is_ok());
    let error = read_map(&row_with_walkers(100_000), 0).err().unwrap();
    assert!(error.message().contains("limit of 100000"));
}
