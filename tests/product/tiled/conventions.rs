//! What the layers, classes and names of other games' maps are taken for.

use super::{FLOOR, GOAL, START, ends, floor, import, map, object_layer, tile_layer, write_map};
use crate::importing::imported_map;
use crate::sandbox::Sandbox;

const ROOM: &str = "........ ........ P......F ########";
/// Tiles that would be a wall across the room, if they were solid.
const WALL: &str = "...2.... ...2.... ...2.... ........";

fn property(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

#[track_caller]
fn assert_level(tiles: &str, layers: &[String], expected: &str) {
    assert_eq!(import(&map(tiles, layers), "").0, expected, "{layers:?}");
}

#[test]
fn when_a_map_says_what_is_solid_its_other_layers_are_pictures() {
    let bar = r#"y="48" width="128" height="16""#;
    let polygon = r#"y="48"><polygon points="0,0 128,0 128,16 0,16"/>"#;
    let line = r#"y="48"><polyline points="0,0 128,0"/>"#;
    let floors = [
        floor(),
        tile_layer(r#"name="Collisions" visible="0""#, FLOOR),
        tile_layer(r#"name="solidTiles2""#, FLOOR),
        tile_layer(r#"name="Platforms""#, FLOOR),
        format!(r#"<group name="Walls">{}</group>"#, tile_layer("", FLOOR)),
        object_layer(r#"name="collision""#, &[bar]),
        object_layer(r#"name="Ground" visible="0""#, &[polygon]),
        object_layer(r#"name="colliders""#, &[line]),
        object_layer(
            r#"name="solid""#,
            &[r#"gid="1" y="64" width="128" height="16""#],
        ),
        object_layer(r#"name="Object Layer 1""#, &[bar]),
    ];
    for floor in floors {
        assert_level(
            "",
            &[tile_layer(r#"name="trees""#, WALL), floor, ends()],
            ROOM,
        );
    }
}

#[test]
fn a_layer_of_collisions_outranks_one_of_terrain_unless_it_is_only_a_few_walls() {
    let collision = tile_layer(r#"name="collision""#, FLOOR);
    assert_level(
        "",
        &[tile_layer(r#"name="walls""#, WALL), collision, ends()],
        ROOM,
    );

    let post = object_layer(
        r#"name="collision""#,
        &[r#"x="48" y="32" width="16" height="16""#],
    );
    assert_level(
        "",
        &[floor(), post, ends()],
        "........ ........ P..#...F ########",
    );
}

#[test]
fn a_tileset_can_say_which_tiles_are_solid() {
    let shape = r#"<objectgroup><object width="16" height="16"/></objectgroup>"#;
    let mixed = tile_layer(
        r#"name="Tile Layer 1""#,
        "...2.... ...2.... ...2.... 11111111",
    );
    for mark in [
        &property("collides", "true"),
        &property("type", "solid"),
        shape,
    ] {
        let tiles = format!(r#"<tile id="0">{mark}</tile>"#);
        assert_level(&tiles, &[mixed.clone(), ends()], ROOM);
    }
    let denial = format!(r#"<tile id="1">{}</tile>"#, property("solid", "false"));
    assert_level(&denial, &[mixed, ends()], ROOM);
}

#[test]
fn a_map_that_says_nothing_has_its_tiles_for_ground_but_not_its_sky() {
    let with_sky = tile_layer("", "22222222 22222222 22222222 11111111");
    let (level, output) = import(&map("", &[with_sky, ends()]), "");
    assert_eq!(level, ROOM);
    output.says("map.tmx:4:1: warning: the map does not say what is solid");
}

#[test]
fn the_usual_names_give_the_things_that_they_mean() {
    let cases = [
        ("OneWayPlatform", '='),
        ("Ladders", 'H'),
        ("kill_zone", '^'),
        ("CoinEntity", 'o'),
        ("gold key", 'K'),
        ("Enemies", 'w'),
        ("Slime Spawn", 'w'),
        ("bat2", 'm'),
        ("Respawn", '!'),
        ("Camera", '.'),
        ("monkey", '.'),
    ];
    let place = r#"x="48" y="32" width="16" height="16""#;
    for (name, symbol) in cases {
        let layers = [
            object_layer("", &[&format!(r#"type="{name}" {place}"#)]),
            object_layer("", &[&format!(r#"name="{name}" {place}"#)]),
            object_layer(&format!(r#"name="{name}""#), &[place]),
            tile_layer(
                &format!(r#"name="{name}""#),
                "........ ........ ...2.... ........",
            ),
        ];
        let expected = format!("........ ........ P..{symbol}...F ########");
        for layer in layers {
            assert_level("", &[floor(), layer, ends()], &expected);
        }
    }
}

#[test]
fn a_large_picture_of_a_coin_is_one_coin_and_a_long_rectangle_is_a_row() {
    let large = r#"type="coin" gid="2" x="16" y="48" width="32" height="32""#;
    let row = r#"type="coin" x="64" width="48" height="16""#;
    let coins = object_layer("", &[large, row]);
    assert_level(
        "",
        &[floor(), coins, ends()],
        "....ooo. ........ P.o....F ########",
    );
}

#[test]
fn slopes_become_steps_with_one_warning() {
    let slopes = [
        r#"x="16" y="48"><polygon points="0,0 32,-32 32,0"/>"#,
        r#"x="64" y="16"><polygon points="0,0 32,32 0,32"/>"#,
        r#"y="48" width="128" height="16""#,
    ];
    let layers = [object_layer(r#"name="collision""#, &slopes), ends()];
    let (level, output) = import(&map("", &layers), "");
    assert_eq!(level, "........ ..#.#... P##.##.F ########");
    assert_eq!(output.err.matches("warning").count(), 1);
    output.says("slopes become steps");
}

#[test]
fn of_several_starts_the_first_is_used_and_a_buried_one_moves() {
    let second = r#"type="start" x="48" y="32" width="16" height="16""#;
    let layers = [floor(), ends(), object_layer("", &[second])];
    let (level, output) = import(&map("", &layers), "");
    assert_eq!(level, ROOM);
    output.says("map.tmx:6:15: warning: this is a second start");

    let buried = object_layer("", &[r#"name="PlayerSpawn" x="20" y="60""#, GOAL]);
    let (level, output) = import(&map("", &[floor(), buried]), "");
    assert_eq!(level, "........ ........ .P.....F ########");
    output.says("so it moves to (1, 2)");
}

#[test]
fn with_no_goal_one_is_put_as_far_as_the_hero_can_get() {
    let start = object_layer("", &[START]);
    let (level, output) = import(&map("", &[floor(), start.clone()]), "");
    assert_eq!(level, ROOM);
    output.says("there is no goal, so one is put at the farthest place");

    // The cells on the right are further away, but sealed in.
    let sealed = tile_layer(r#"name="ground""#, "11111111 .....1.. .....1.. 11111111");
    assert_level("", &[sealed, start], "######## .....#.. P...F#.. ########");
}

#[test]
fn of_several_doors_the_farthest_is_the_goal() {
    let doors =
        [0, 80, 112].map(|x| format!(r#"type="door" x="{x}" y="32" width="16" height="16""#));
    let things = object_layer("", &[START, &doors[0], &doors[1], &doors[2]]);
    assert_level("", &[floor(), things], ROOM);
}

#[test]
fn a_map_with_a_wall_that_is_too_high_gets_a_higher_jump() {
    let sandbox = Sandbox::new();
    let walls = [
        r#"y="192" width="256" height="16""#,
        r#"x="128" y="48" width="128" height="144""#,
    ];
    let things = [
        r#"name="player" x="8" y="190""#,
        r#"name="exit" x="232" y="46""#,
    ];
    let layers = [
        object_layer(r#"name="collision""#, &walls),
        object_layer("", &things),
    ];
    let size = r#"width="16" height="13""#;
    write_map(
        &sandbox,
        &map("", &layers).replace(r#"width="8" height="4""#, size),
    );
    sandbox
        .ok("import map.tmx out.ron")
        .says("the usual jump is too low");
    assert_eq!(imported_map(&sandbox)[2], "..............F.");
    sandbox.ok("solve map.tmx -o run.replay");
}

#[test]
fn as_settles_a_layer_a_class_a_name_a_property_or_tiles() {
    let tiles = format!(
        r#"<tile id="1" type="Goo">{}</tile>"#,
        property("sticky", "true")
    );
    let goo = tile_layer(r#"name="Stuff""#, "........ ........ ...2.... ........");
    let named = object_layer("", &[r#"name="Bob" x="56" y="46""#]);
    let text = map(&tiles, &[floor(), goo, named, ends()]);
    assert_eq!(import(&text, "").0, ROOM);
    for name in [
        "stuff",
        "Goo",
        "Bob",
        "sticky",
        "sticky=true",
        "tiles:2",
        "tiles:9,2-3",
    ] {
        let (level, output) = import(&text, &format!("--as {name}=spring"));
        assert_eq!(level, "........ ........ P..S...F ########", "{name}");
        assert_eq!(output.err, "");
    }
    assert_eq!(
        import(&text, "--as Bob=start").0,
        "........ ........ ...P...F ########"
    );
    assert_eq!(
        import(&text, "--as Bob=goal").0,
        "........ ........ P..F.... ########"
    );
    assert_eq!(
        import(&text, "--as Stuff=ground").0,
        "........ ........ P..#...F ########"
    );
    import(&text, "--as Stuf=coin")
        .1
        .says("did you mean `Stuff`?");
}

#[test]
fn a_file_above_the_map_settles_a_whole_game_and_a_flag_outranks_it() {
    let sandbox = Sandbox::new();
    let stuff = tile_layer(r#"name="stuff""#, "........ ........ ...2.... ........");
    sandbox.write("world/one.tmx", map("", &[floor(), stuff, ends()]));
    sandbox.write(
        "walk.replay.ron",
        r#"(level: "world/one.tmx", inputs: [(99, [Right])])"#,
    );
    let coins = |flags: &str| {
        sandbox
            .ok(&format!("verify --json walk.replay.ron {flags}"))
            .json()["coins"]
            .clone()
    };
    assert_eq!(coins(""), 0);
    sandbox.write(
        "reprise-import.ron",
        r#"{ "stuff": "coin", "elsewhere": "spikes" }"#,
    );
    assert_eq!(coins(""), 1);
    assert_eq!(coins("--as stuff=gem"), 5);
    let checked = sandbox.ok("check reprise-import.ron").out;
    assert_eq!(checked, "ok reprise-import.ron: import rules\n");

    sandbox.write("reprise-import.ron", r#"{ "stuff": "coins" }"#);
    let checked = sandbox.run("check reprise-import.ron").exits(1);
    checked.says("1:12: error: unknown prefab `coins`");
    let refusal = sandbox.run("import world/one.tmx out.ron").exits(2);
    refusal.says("reprise-import.ron:1:12: error: unknown prefab `coins`");
    sandbox
        .run("levels --as stuff")
        .exits(2)
        .says("expected NAME=PREFAB");
    sandbox
        .run("levels --as tiles:9-1=coin")
        .exits(2)
        .says("no range of tiles");
}

#[test]
fn the_table_of_conventions_can_be_extended() {
    let sandbox = Sandbox::new();
    let goo = tile_layer(r#"name="goo""#, "........ ........ ...2.... ........");
    write_map(&sandbox, &map("", &[floor(), goo, ends()]));
    let table = include_str!("../../../assets/tiled/conventions.ron");
    let extended = table.replace(r#""lava","#, r#""lava", "goo","#);
    sandbox.write("data/assets/tiled/conventions.ron", extended);
    sandbox.ok("import map.tmx out.ron --data data");
    assert_eq!(imported_map(&sandbox)[2], "P..^...F");
}

#[test]
fn import_ends_with_what_it_took_each_layer_and_class_for() {
    let things = object_layer(r#"name="things""#, &[START, GOAL, r#"type="Shop""#]);
    let layers = [tile_layer(r#"name="Far trees""#, WALL), floor(), things];
    let (_, output) = import(&map("", &layers), "");
    assert_eq!(output.err, "");
    let expected = "\
Wrote out.ron: 8 by 4 cells
  ground  layer `ground`
  goal    class `goal`
  start   class `start`
  none    layer `Far trees`; class `Shop`
`none` is at most a picture. To change any of these, add a flag such as --as \"Far trees=ground\"
";
    assert_eq!(output.out, expected);
}

#[test]
fn nothing_is_guessed_about_a_map_whose_tiles_all_have_classes() {
    let things = [START, GOAL, r#"name="Enemy notes" x="56" y="46""#];
    let hidden = tile_layer(r#"name="collision" visible="0""#, WALL);
    let layers = [floor(), hidden, object_layer("", &things)];
    assert_level(r#"<tile id="0" type="ground"/>"#, &layers, ROOM);
}

#[test]
fn a_few_tiles_with_no_class_leave_a_map_one_that_is_made_for_this_game() {
    let door = r#"type="door" x="48" y="32" width="16" height="16""#;
    let floor = tile_layer("", "........ ........ ........ 11111112");
    let layers = [floor, ends(), object_layer("", &[door])];
    let (level, output) = import(&map(r#"<tile id="0" type="ground"/>"#, &layers), "");
    assert_eq!(level, "........ ........ P..D...F ########");
    output.says("tiles that have no class are solid ground");
}

#[test]
fn a_layer_of_collisions_may_be_nearly_all_rock() {
    let rock = tile_layer(r#"name="collision""#, "11111111 11111111 ...11111 11111111");
    let start = object_layer("", &[START]);
    assert_level("", &[rock, start], "######## ######## P.F##### ########");
}

#[test]
fn spikes_replace_the_ground_that_they_are_painted_over_but_not_under() {
    let spikes = tile_layer(r#"name="spikes""#, "........ ........ ........ ...2....");
    assert_level("", &[spikes.clone(), floor(), ends()], ROOM);
    assert_level(
        "",
        &[floor(), spikes, ends()],
        "........ ........ P......F ###^####",
    );
}

#[test]
fn gates_and_plates_are_the_games_own_only_beside_a_recorder() {
    let object = |class, column: i32| {
        format!(
            r#"type="{class}" x="{}" y="32" width="16" height="16""#,
            16 * column
        )
    };
    let [recorder, plate, gate] =
        [("recorder", 1), ("plate", 3), ("gate", 5)].map(|(class, column)| object(class, column));
    let rows_with =
        |objects: &[&str]| import(&map("", &[floor(), ends(), object_layer("", objects)]), "").0;
    assert!(rows_with(&[&recorder, &plate, &gate]).contains("PR._.|.F"));
    assert!(rows_with(&[&plate, &gate]).contains("P......F"));
}
