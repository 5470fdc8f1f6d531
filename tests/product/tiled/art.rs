//! A map is shown in its own images, and no rule depends on them.

use std::fs;

use reprise::RepriseView;
use reprise::engine::assets::Image;
use reprise::engine::input::Key;
use reprise::engine::value::Vec2;

use super::{
    BLUE, CYAN, FLOOR, GREEN, RED, WHITE, YELLOW, count_pixels, ends, floor, map, object_layer,
    tile_layer, tileset_image, write_map, write_room_and_run,
};
use crate::player::Player;
use crate::sandbox::Sandbox;

/// Where the room's top left is on the screen: it is centred, and at the bottom.
const ROOM_CORNER: Vec2 = Vec2::new(128, 152);
/// One tile, in the cell (3, 0), where nothing of the game's is in the way.
const ONE_TILE: &str = "...1.... ........ ........ ........";
const FLOOR_PIXELS: usize = 8 * 16 * 16;

/// Renders `map.tmx` after so many ticks of some input.
fn render(sandbox: &Sandbox, ticks: u32, input: &str) -> Image {
    let replay = format!(r#"(level: "map.tmx", inputs: [({ticks}, [{input}])])"#);
    sandbox.write("run.replay.ron", replay);
    render_replay(sandbox, "run.replay.ron")
}

fn render_replay(sandbox: &Sandbox, arguments: &str) -> Image {
    sandbox.ok(&format!("render {arguments} out.png"));
    Image::from_png(&sandbox.read_bytes("out.png")).unwrap()
}

/// The colours of the four quarters of a cell, in reading order.
fn quarters(picture: &Image, column: i32, row: i32) -> [[u8; 4]; 4] {
    let corner = ROOM_CORNER + Vec2::new(column, row) * 16;
    let color_at = |(x, y)| picture.row(corner.y + y)[(corner.x + x) as usize];
    [(4, 4), (12, 4), (4, 12), (12, 12)].map(color_at)
}

/// Renders the room with more layers over it.
fn render_room(tiles: &str, layers: &[String], ticks: u32) -> Image {
    let sandbox = Sandbox::new();
    write_map(
        &sandbox,
        &map(tiles, &[&[floor(), ends()], layers].concat()),
    );
    render(&sandbox, ticks, "")
}

#[test]
fn tiles_are_flipped_and_objects_are_rotated_as_in_tiled() {
    const HORIZONTAL: u32 = 1 << 31;
    const VERTICAL: u32 = 1 << 30;
    const DIAGONAL: u32 = 1 << 29;
    let clockwise = [BLUE, RED, WHITE, GREEN];
    for (flips, expected) in [
        (0, [RED, GREEN, BLUE, WHITE]),
        (HORIZONTAL, [GREEN, RED, WHITE, BLUE]),
        (VERTICAL, [BLUE, WHITE, RED, GREEN]),
        (DIAGONAL, [RED, BLUE, GREEN, WHITE]),
        (DIAGONAL | HORIZONTAL, clockwise),
    ] {
        let layer = tile_layer("", ONE_TILE).replace(",1,", &format!(",{},", flips | 1));
        assert_eq!(quarters(&render_room("", &[layer], 1), 3, 0), expected);
    }
    let rotated = object_layer("", &[r#"gid="1" x="48" y="0" rotation="90""#]);
    assert_eq!(quarters(&render_room("", &[rotated], 1), 3, 0), clockwise);
}

#[test]
fn layers_have_their_order_opacity_tint_offset_and_visibility() {
    let yellow = |attributes| tile_layer(attributes, &ONE_TILE.replace('1', "2"));
    let top_left = |over: String| {
        let picture = render_room("", &[tile_layer("", ONE_TILE), over], 1);
        quarters(&picture, 3, 0)[0]
    };
    assert_eq!(top_left(yellow("")), YELLOW);
    assert_eq!(top_left(yellow(r#"visible="0""#)), RED);
    assert_eq!(top_left(yellow(r#"offsetx="8""#)), RED);
    assert_eq!(
        top_left(yellow(r##"tintcolor="#00ff00""##)),
        [0, 250, 0, 255]
    );
    let in_group = format!(r#"<group opacity="0.5">{}</group>"#, yellow(""));
    assert_eq!(top_left(in_group), [252, 125, 0, 255]);
}

#[test]
fn a_tile_goes_through_its_frames() {
    let frames = r#"<frame tileid="1" duration="100"/><frame tileid="2" duration="200"/>"#;
    let tiles = format!(r#"<tile id="0"><animation>{frames}</animation></tile>"#);
    for (ticks, color) in [(5, YELLOW), (7, CYAN), (17, CYAN), (19, YELLOW)] {
        assert_eq!(quarters(&render_room(&tiles, &[], ticks), 3, 3)[0], color);
    }
}

#[test]
fn a_layer_with_parallax_lags_behind_the_camera() {
    // The middle of the screen is 64 pixels from the map's left edge, and half of that is 2 cells.
    let far = tile_layer(r#"parallaxx="0.5""#, ONE_TILE);
    assert_eq!(
        quarters(&render_room("", &[far], 1), 5, 0),
        [RED, GREEN, BLUE, WHITE]
    );
}

#[test]
fn an_image_layer_repeats_and_loses_its_transparent_colour() {
    let image = r#"<imagelayer repeatx="1"><image source="set.png" trans="ff0000"/></imagelayer>"#;
    let under = tile_layer("", &ONE_TILE.replace('1', "3"));
    let picture = render_room("", &[under, image.to_owned()], 1);
    assert_eq!(quarters(&picture, 3, 0), [CYAN, GREEN, BLUE, WHITE]);
    assert_eq!(quarters(&picture, 4, 0), [YELLOW; 4]);
}

#[test]
fn a_tile_of_any_size_fills_one_cell_and_a_larger_one_reaches_up_and_right() {
    for side in [8, 24, 70, 128] {
        let sandbox = Sandbox::new();
        let text = map("", &[floor()]).replace(r#""16""#, &format!(r#""{side}""#));
        sandbox.write("map.tmx", text);
        sandbox.write("set.png", tileset_image(side));
        assert_eq!(
            quarters(&render(&sandbox, 1, ""), 3, 3),
            [RED, GREEN, BLUE, WHITE]
        );
    }
    let sandbox = Sandbox::new();
    sandbox.write("large.png", tileset_image(32));
    let collection = r#"<tileset firstgid="5"><tile id="2" x="0" y="0" width="32" height="32">
        <image source="large.png"/></tile></tileset>"#;
    let layer = tile_layer("", "........ ...7.... ........ ........");
    write_map(
        &sandbox,
        &map("", &[collection.into(), floor(), layer, ends()]),
    );
    assert_eq!(quarters(&render(&sandbox, 1, ""), 4, 0), [GREEN; 4]);
}

#[test]
fn a_coins_picture_goes_when_it_is_taken() {
    let coins = [
        tile_layer(r#"name="coins""#, "........ ........ ..3..... ........"),
        object_layer(r#"name="coins""#, &[r#"gid="3" x="32" y="48""#]),
    ];
    for coin in coins {
        let sandbox = Sandbox::new();
        write_map(&sandbox, &map("", &[floor(), coin, ends()]));
        assert_eq!(count_pixels(&render(&sandbox, 1, ""), CYAN), 16 * 16);
        assert_eq!(count_pixels(&render(&sandbox, 30, "Right"), CYAN), 0);
    }
}

#[test]
fn a_floor_that_has_no_picture_is_drawn_in_the_theme() {
    let sandbox = Sandbox::new();
    let hidden = tile_layer(r#"name="collision" visible="0""#, FLOOR);
    write_map(
        &sandbox,
        &map("", &[hidden, tile_layer("", ONE_TILE), ends()]),
    );
    let with_art = render(&sandbox, 1, "");
    fs::remove_file(sandbox.path("set.png")).unwrap();
    let without_art = render(&sandbox, 1, "");
    assert_ne!(quarters(&with_art, 3, 0), quarters(&without_art, 3, 0));
    assert_eq!(quarters(&with_art, 3, 3), quarters(&without_art, 3, 3));
}

#[test]
fn a_layer_of_sky_and_ground_is_the_picture_of_the_collisions_over_it() {
    let sandbox = Sandbox::new();
    let picture = tile_layer("", "33333333 33333333 33333333 22222222");
    let bar = object_layer(r#"name="solid""#, &[r#"y="48" width="128" height="16""#]);
    write_map(&sandbox, &map("", &[picture, bar, ends()]));
    assert_eq!(count_pixels(&render(&sandbox, 1, ""), YELLOW), FLOOR_PIXELS);
}

#[test]
fn a_recording_is_the_same_without_its_pictures_and_is_then_shown_in_the_theme() {
    let sandbox = Sandbox::new();
    write_room_and_run(&sandbox);
    let floor_pixels = || count_pixels(&render_replay(&sandbox, "run.replay --tick 0"), YELLOW);
    assert_eq!(floor_pixels(), FLOOR_PIXELS);
    let mut theatre = Player::watching::<RepriseView>(&sandbox, sandbox.path("run.replay"));
    assert!(count_pixels(&theatre.ticks(1).pixels(), YELLOW) > 0);
    drop(theatre);
    let recording = sandbox.read_bytes("run.replay");

    fs::remove_file(sandbox.path("set.png")).unwrap();
    sandbox
        .ok("check map.tmx")
        .says("map.tmx:3:1: warning: `set.png` is not shown");
    sandbox.ok("solve map.tmx -o run.replay");
    assert!(sandbox.read_bytes("run.replay") == recording);
    assert_eq!(floor_pixels(), 0);
    fs::remove_file(sandbox.path("map.tmx")).unwrap();
    assert_eq!(floor_pixels(), 0);
}

#[test]
fn play_follows_a_saved_image_without_a_new_run_and_a_saved_map_with_one() {
    let sandbox = Sandbox::new();
    write_room_and_run(&sandbox);
    let mut player = Player::playing(&sandbox, sandbox.path("map.tmx"));
    assert_eq!(
        count_pixels(&player.ticks(30).pixels(), YELLOW),
        FLOOR_PIXELS
    );

    let repainted = Image::from_fn(Vec2::new(48, 16), |_| CYAN);
    sandbox.write("set.png", repainted.to_png().unwrap());
    player.until("the floor is cyan", |player| {
        count_pixels(&player.pixels(), CYAN) > 0
    });
    assert!(!player.shows("a new run begins"));

    sandbox.edit("map.tmx", "2,2,2,2,2,2,2,2", "2,2,2,0,2,2,2,2");
    player.until_it_shows("a new run begins");
}

#[test]
fn an_imported_level_keeps_its_art_and_shows_the_edits_to_it() {
    let sandbox = Sandbox::new();
    write_room_and_run(&sandbox);
    fs::create_dir(sandbox.path("levels")).unwrap();
    for level in ["levels/room.ron", "levels/room.json"] {
        sandbox.ok(&format!("import map.tmx {level}"));
        assert!(sandbox.read(level).contains(r#""../map.tmx""#));
        sandbox.edit(level, "########", "###.####");
        let mut player = Player::playing(&sandbox, sandbox.path(level));
        assert_eq!(
            count_pixels(&player.ticks(30).pixels(), YELLOW),
            FLOOR_PIXELS * 7 / 8
        );
    }
    fs::remove_file(sandbox.path("map.tmx")).unwrap();
    sandbox
        .ok("check levels/room.ron")
        .says("map.tmx` is missing");
}

#[test]
fn the_editor_and_its_playtest_show_the_art_and_the_saved_level_links_to_it() {
    let sandbox = Sandbox::new();
    write_room_and_run(&sandbox);
    let mut player = Player::editing(&sandbox, "map.tmx");
    assert!(count_pixels(&player.ticks(30).pixels(), YELLOW) > FLOOR_PIXELS / 2);
    player
        .ctrl(Key::S)
        .until("it is saved", |_| sandbox.path("map.ron").exists());
    assert!(sandbox.read("map.ron").contains(r#"art: "map.tmx""#));

    player.tap(&[Key::F5]);
    player.until("the playtest shows it all", |player| {
        count_pixels(&player.pixels(), YELLOW) == FLOOR_PIXELS
    });
}
