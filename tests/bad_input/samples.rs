//! Valid files of each kind, for the edits to start from.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use reprise::Reprise;
use reprise::engine::files::Data;
use reprise::engine::net::Offer;
use reprise::engine::replay::{self, LevelRef, Replay};
use reprise::engine::sim::{Setup, Simulation};
use reprise::engine::stock::WholeGame;
use reprise::engine::value::Vec2;
use ron::extensions::Extensions;

use super::drones::Drones;
use super::pieces::{self, SEPARATOR};
use super::playing::random_inputs;

/// The repository's root. The fuzz target's manifest is in a folder below it.
static PROJECT: LazyLock<PathBuf> = LazyLock::new(|| {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .find(|folder| folder.join("assets").is_dir())
        .unwrap()
        .to_owned()
});

pub fn project_files(folder: &str, suffix: &str) -> Vec<Vec<u8>> {
    let mut paths: Vec<_> = fs::read_dir(PROJECT.join(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.to_str().unwrap().ends_with(suffix))
        .collect();
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

fn setup_of<S: Simulation>(level: &str) -> Setup<S> {
    Setup::new(replay::level::<S>(level).unwrap())
}

fn level_with_everything() -> Setup<Reprise> {
    let path = PROJECT.join("tests/bad_input/everything.ron");
    setup_of(path.to_str().unwrap())
}

/// One level as it was written, and with every tuning value, prefab and field spelled out.
pub fn levels() -> Vec<Vec<u8>> {
    let as_written = include_bytes!("everything.ron").to_vec();
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let spelled_out = options.to_string(&*level_with_everything().level).unwrap();
    vec![as_written, spelled_out.into_bytes()]
}

/// A random run, in the form that `file_name` implies.
fn replay_of<S: Simulation>(setup: &Setup<S>, file_name: &str) -> Vec<u8> {
    let replay = Replay::new("sample", setup, random_inputs::<S>(0, setup.players));
    replay.to_bytes(Path::new(file_name)).unwrap()
}

fn format_1_replay(file_name: &str) -> Vec<u8> {
    let mut setup = level_with_everything();
    setup.sandbox = true;
    setup.start = Some(Vec2::new(40, 80));
    setup.upgrades = vec!["magnet"];
    replay_of(&setup, file_name)
}

/// A run of two players with an assist, and a run of two levels.
fn format_2_replays(file_name: &str) -> [Vec<u8>; 2] {
    let mut duet = level_with_everything();
    duet.players = 2;
    duet.assists = vec!["extra_dashes"];

    let path = PROJECT.join("tests/imports/everything.tmx");
    let short = setup_of::<Reprise>(path.to_str().unwrap()).level;
    let levels = [short, Arc::clone(&duet.level)].map(|level| (LevelRef::File("a".into()), level));
    let whole_game = WholeGame::<Reprise>::new("pack", levels.into_iter()).unwrap();
    [duet, whole_game.setup].map(|setup| replay_of(&setup, file_name))
}

fn replay_with_sticks(file_name: &str) -> Vec<u8> {
    let mut setup = setup_of::<Drones>("field");
    setup.players = 3;
    replay_of(&setup, file_name)
}

pub fn binary_replays() -> Vec<Vec<u8>> {
    vec![pieces::unpack(&format_1_replay("a.replay"))]
}

pub fn binary_replays_of_format_2() -> Vec<Vec<u8>> {
    let files = format_2_replays("a.replay");
    files.map(|file| pieces::unpack(&file)).into()
}

pub fn binary_replays_with_sticks() -> Vec<Vec<u8>> {
    vec![pieces::unpack(&replay_with_sticks("a.replay"))]
}

pub fn text_replays() -> Vec<Vec<u8>> {
    let linked = "(level: \"1-1\", seed: 7, start: (90, 90), expect: (deaths: 0), \
        inputs: [(30, [Right, Grab(1, 2)])])";
    let mut samples = vec![format_1_replay("a.replay.ron"), linked.into()];
    samples.extend(format_2_replays("a.replay.ron"));
    samples
}

pub fn text_replays_with_sticks() -> Vec<Vec<u8>> {
    vec![replay_with_sticks("a.replay.ron")]
}

/// The presets, and a file of format 2.
pub fn bindings() -> Vec<Vec<u8>> {
    let mut samples = project_files("bindings", ".ron");
    samples.extend(project_files("tests/frozen/0.2/home", "bindings.ron"));
    samples
}

pub fn bindings_with_sticks() -> Vec<Vec<u8>> {
    project_files("tests/frozen/0.2/drones", "bindings.ron")
}

/// The maps that can be imported, with an absolute path to their tileset.
pub fn xml_maps() -> Vec<Vec<u8>> {
    let tileset_folder = PROJECT.join("assets/tiled/").display().to_string();
    let mut maps = Vec::new();
    for file in project_files("tests/imports", ".tmx") {
        let map = String::from_utf8(file).unwrap();
        if !map.contains("isometric") {
            maps.push(map.replace("../../assets/tiled/", &tileset_folder).into());
        }
    }
    maps
}

/// The second sample is an infinite map, and then the file `own` that is its tileset.
pub fn json_maps() -> Vec<Vec<u8>> {
    let map = r#"{"type": "map", "infinite": true, "width": 4, "height": 2,
        "tilewidth": 16, "tileheight": 16, "tilesets": [{"firstgid": 1, "source": "own"}],
        "layers": [{"type": "tilelayer", "name": "ground", "encoding": "base64", "chunks": [
            {"x": -2, "y": 3, "width": 3, "height": 1, "data": "AQAAAAEAAAACAAAA"},
            {"x": 1, "y": 3, "width": 3, "height": 1, "data": "AQAAAAEAAAABAAAA"}]}]}"#;
    let tileset = r#"{"type": "tileset", "name": "own", "tilewidth": 16, "tileheight": 16,
        "tilecount": 2, "tiles": [{"id": 1, "type": "spikes"}]}"#;
    let mut maps = project_files("tests/imports", ".tmj");
    maps.push([map, tileset].map(str::as_bytes).join(SEPARATOR));
    maps
}

/// One map as XML and as JSON, with its images inside it.
pub fn maps_with_everything() -> Vec<Vec<u8>> {
    let forms = ["everything.tmx", "everything.tmj"];
    forms
        .map(|name| project_files("tests/imports", name))
        .concat()
}

pub fn import_rules() -> Vec<Vec<u8>> {
    let rules = r#"{ "tiles:1-2,9": "ground", "Coin": "gem", "oneWay=true": "ladder",
        "note": "walker", "sky": "none", "exit": "goal", "Player": "start" }"#;
    vec![rules.into()]
}

/// Each sample has two parts: a pack, and the level `own.ron` that it names.
pub fn packs() -> Vec<Vec<u8>> {
    let pack = r#"(format: 1, name: "night", author: "someone",
        levels: ["own.ron", "missing.ron", (level: "own.ron", medals: (900, 1400, 2200))])"#;
    let level = r#"(name: "yard", map: ["P.o.F", "=====", ".#..."])"#;
    vec![[pack, level].map(str::as_bytes).join(SEPARATOR)]
}

/// Each sample has two parts: an asset list, and the file `own` that the list names.
pub fn asset_lists() -> Vec<Vec<u8>> {
    let sample = |list: &str, file: &str| {
        let own = fs::read(PROJECT.join("assets").join(file)).unwrap();
        [list.as_bytes(), SEPARATOR, &own].concat()
    };
    let art = "Texture a own\nAnimation b a 2 4\nFont text fonts/Tiny5.ttf 8\nGlyphs text a 01";
    let audio = "Sound a own\nMusic b own\n# Note\nTexture \"c\" sprites/pole.png";
    vec![
        sample(art, "sprites/flag.png"),
        sample(audio, "sounds/talk.wav"),
        sample("Dialogue a own", "dialogue/shop.ron"),
    ]
}

/// The pages of a run and of a map with its art, less their style and script, which nothing reads.
pub fn pages() -> Vec<Vec<u8>> {
    let without = |page: String, start: &str, end: &str| {
        let (before, rest) = page.split_once(start).unwrap();
        before.to_owned() + rest.split_once(end).unwrap().1
    };
    let mut samples = Vec::new();
    for name in ["run.html", "map.html"] {
        let page = fs::read_to_string(PROJECT.join("tests/frozen/0.2/pages").join(name)).unwrap();
        samples.push(without(page, "<style>", "</script>").into());
    }
    samples
}

/// What a host offers: a map's art, and then the parts of a replay with no inputs.
pub fn setups() -> Vec<Vec<u8>> {
    let name = LevelRef::File(PROJECT.join("tests/imports/everything.tmx"));
    let data = Data::new(Reprise::files());
    let level = name.load::<Reprise>(&data).unwrap();
    name.load_art::<Reprise>(&level, &data);
    let offer = Offer::<Reprise>::new(name, level.into(), None).unwrap();
    let (length, rest) = offer.bytes.split_first_chunk().unwrap();
    let (replay, art) = rest.split_at(u32::from_le_bytes(*length) as usize);
    assert!(!art.is_empty());
    let unpacked = pieces::unpack(replay);
    let parts = pieces::split_parts(&unpacked);
    vec![[art, parts[0], parts[1]].join(SEPARATOR)]
}
