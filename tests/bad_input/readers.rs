//! Each reader of users' files, with valid samples and what has to hold of whatever it accepts.
//!
//! The property tests and `scripts/fuzz` share this.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use reprise::engine::app::{App, Folders, Scene};
use reprise::engine::assets::Assets;
use reprise::engine::files::Data;
use reprise::engine::input::{Key, Mapper, RawInput};
use reprise::engine::net::{self, Offer};
use reprise::engine::replay::{self, Inputs, LevelRef, Replay, Status};
use reprise::engine::sim::{Action as _, Frame, Run, Setup, Simulation};
use reprise::engine::stock::{self, Play};
use reprise::engine::text::Source;
use reprise::engine::value::{Random, Vec2};
use reprise::engine::{Error, Result};
use reprise::{Action, Reprise, RepriseView};
use ron::extensions::Extensions;

use super::{packets, pieces};

/// One kind of file, and the code that reads it.
pub struct Reader {
    pub name: &'static str,
    /// Makes valid files to start from.
    pub samples: fn() -> Vec<Vec<u8>>,
    /// Takes a file and a folder to write in. Returns the reader's refusal, and panics at a fault.
    pub read: fn(&[u8], &Path) -> Result<()>,
}

/// `scripts/fuzz` finds the names in this text, so each stays on a line of its own.
pub const READERS: [Reader; 11] = [
    Reader {
        name: "binary-replay",
        samples: || vec![pieces::unpack(&sample_replay("a.replay"))],
        read: read_binary_replay,
    },
    Reader {
        name: "text-replay",
        samples: sample_text_replays,
        read: |bytes, folder| read_replay(bytes, &folder.join("a.ron")),
    },
    Reader {
        name: "packets",
        samples: packets::samples,
        read: packets::read,
    },
    Reader {
        name: "setup",
        samples: sample_setups,
        read: read_setup,
    },
    Reader {
        name: "bindings",
        samples: || project_files("bindings", ".ron"),
        read: read_bindings,
    },
    Reader {
        name: "level",
        samples: sample_levels,
        read: read_level,
    },
    Reader {
        name: "assets",
        samples: sample_asset_lists,
        read: read_assets,
    },
    Reader {
        name: "course",
        samples: || project_files("tests/imports", ".txt"),
        read: read_level,
    },
    Reader {
        name: "tiled",
        samples: sample_tiled_maps,
        read: read_level,
    },
    Reader {
        name: "pictures",
        samples: sample_levels,
        read: draw_level,
    },
    Reader {
        name: "tiled-art",
        samples: maps_with_everything,
        read: draw_level,
    },
];

/// How long an accepted level or replay is played for.
const PLAY_TICKS: u32 = 240;
/// A longer replay is not verified, since a day of play would only slow the fuzzer.
const MAX_VERIFIED_TICKS: u32 = 4 * PLAY_TICKS;

/// The repository's root. The fuzz target's manifest is in a folder below it.
static PROJECT: LazyLock<PathBuf> = LazyLock::new(|| {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .find(|folder| folder.join("assets").is_dir())
        .unwrap()
        .to_owned()
});

fn project_files(folder: &str, suffix: &str) -> Vec<Vec<u8>> {
    let mut paths: Vec<_> = fs::read_dir(PROJECT.join(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.to_str().unwrap().ends_with(suffix))
        .collect();
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

fn load_level(path: &Path) -> Result<Setup<Reprise>> {
    replay::level::<Reprise>(path.to_str().unwrap()).map(Setup::new)
}

fn level_with_everything() -> Setup<Reprise> {
    load_level(&PROJECT.join("tests/bad_input/everything.ron")).unwrap()
}

/// One level as it was written, and with every tuning value, prefab and field spelled out.
fn sample_levels() -> Vec<Vec<u8>> {
    let as_written = include_bytes!("everything.ron").to_vec();
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let spelled_out = options.to_string(&*level_with_everything().level).unwrap();
    vec![as_written, spelled_out.into_bytes()]
}

/// A replay in the format that `file_name` implies.
fn sample_replay(file_name: &str) -> Vec<u8> {
    let mut setup = level_with_everything();
    setup.sandbox = true;
    setup.start = Some(Vec2::new(40, 80));
    setup.upgrades = vec!["magnet"];

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(file_name);
    let replay = Replay::new("everything", &setup, random_inputs(0));
    replay.save(&path).unwrap();
    fs::read(path).unwrap()
}

fn sample_text_replays() -> Vec<Vec<u8>> {
    let linked = "(level: \"1-1\", seed: 7, start: (90, 90), expect: (deaths: 0), \
        inputs: [(30, [Right, Grab(1, 2)])])";
    vec![sample_replay("a.replay.ron"), linked.into()]
}

/// The maps that can be imported, with an absolute path to their tileset.
fn sample_tiled_maps() -> Vec<Vec<u8>> {
    let tileset_folder = PROJECT.join("assets/tiled/").display().to_string();
    let mut maps = project_files("tests/imports", ".tmj");
    for file in project_files("tests/imports", ".tmx") {
        let map = String::from_utf8(file).unwrap();
        if !map.contains("isometric") {
            maps.push(map.replace("../../assets/tiled/", &tileset_folder).into());
        }
    }
    maps
}

/// One map as XML and as JSON, with its images inside it.
fn maps_with_everything() -> Vec<Vec<u8>> {
    let forms = ["everything.tmx", "everything.tmj"];
    forms
        .map(|name| project_files("tests/imports", name))
        .concat()
}

/// Each sample has two parts: an asset list, and the file `own` that the list names.
fn sample_asset_lists() -> Vec<Vec<u8>> {
    let sample = |list: &str, file: &str| {
        let own = fs::read(PROJECT.join("assets").join(file)).unwrap();
        [list.as_bytes(), pieces::SEPARATOR, &own].concat()
    };
    let art = "Texture a own\nAnimation b a 2 4\nFont text fonts/Tiny5.ttf 8\nGlyphs text a 01";
    let audio = "Sound a own\nMusic b own\n# Note\nTexture \"c\" sprites/pole.png";
    vec![
        sample(art, "sprites/flag.png"),
        sample(audio, "sounds/talk.wav"),
        sample("Dialogue a own", "dialogue/shop.ron"),
    ]
}

/// Reads the bytes as they are, and then packed with valid checksums.
fn read_binary_replay(bytes: &[u8], folder: &Path) -> Result<()> {
    let path = folder.join("a.replay");
    let _ = read_replay(bytes, &path);

    // The end piece has to give the total of ticks, which an edit may have changed. The error for
    // a file with no end piece reveals that total.
    let Err(error) = read_replay(&pieces::pack(bytes, None), &path) else {
        return Ok(());
    };
    match ticks_before_cut(&error.to_string()) {
        Some(ticks) => read_replay(&pieces::pack(bytes, Some(ticks)), &path),
        None => Err(error),
    }
}

/// What a host offers: a map's art, and then the parts of a replay with no inputs.
fn sample_setups() -> Vec<Vec<u8>> {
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
    vec![[art, parts[0], parts[1]].join(pieces::SEPARATOR)]
}

/// Reads the bytes as they are, and then packed. What is accepted is played by two, and drawn.
fn read_setup(bytes: &[u8], folder: &Path) -> Result<()> {
    let _ = net::read_setup::<Reprise>(bytes);
    let parts = pieces::split_parts(bytes);
    let replay = pieces::pack(&parts[1..].join(pieces::SEPARATOR), Some(0));
    let packed = [&(replay.len() as u32).to_le_bytes(), &replay[..], parts[0]].concat();
    let (name, setup) = net::read_setup::<Reprise>(&packed)?;
    assert_playable(&setup, random_inputs(bytes.len()), &folder.join("a"));
    let play = Play::<RepriseView>::unsaved(name, setup.level).with_players(2);
    let home = tempfile::tempdir_in(folder).map_err(Error::new)?;
    press_keys_and_draw(Box::new(play), Folders::of::<Reprise>(home.path()));
    Ok(())
}

fn ticks_before_cut(message: &str) -> Option<u32> {
    let (_, rest) = message.split_once("cut short after ")?;
    rest.split(' ').next()?.parse().ok()
}

fn read_replay(bytes: &[u8], path: &Path) -> Result<()> {
    fs::write(path, bytes).unwrap();
    let (replay, setup) = Replay::<Reprise>::open(path)?;
    if replay.inputs().ticks() <= MAX_VERIFIED_TICKS {
        let status = replay::verify::<Reprise>(path).status();
        assert!(!matches!(status, Status::Damaged | Status::Truncated));
    }
    let mut inputs = replay.inputs().clone();
    inputs.truncate(PLAY_TICKS);
    assert_playable(&setup, inputs, path);
    Ok(())
}

fn read_level(bytes: &[u8], folder: &Path) -> Result<()> {
    let path = folder.join("level.txt");
    fs::write(&path, bytes).unwrap();
    assert_playable(&load_level(&path)?, random_inputs(bytes.len()), &path);
    Ok(())
}

/// Checks that the world's invariants hold on every tick, that the solver can judge the last
/// state, and that a recording of the run verifies. The recording is saved next to `beside`.
fn assert_playable(setup: &Setup<Reprise>, inputs: Inputs<Action>, beside: &Path) {
    let mut run = Run::new(setup);
    let guide = Reprise::guide(&run);
    for frame in inputs.frames_after(0) {
        run.step(frame);
        let tick = run.state().tick();
        assert_eq!(run.rules().check(run.state()), Ok(()), "at tick {tick}");
    }
    guide.standing(run.state());

    // The hash chooses the format, so that each gets half of the cases.
    let file_name = if run.state().hash() & 1 == 0 {
        "copy.replay"
    } else {
        "copy.replay.ron"
    };
    let path = beside.with_file_name(file_name);
    Replay::new("copy", setup, inputs).save(&path).unwrap();
    let verdict = replay::verify::<Reprise>(&path);
    assert_eq!(verdict.status(), Status::Ok, "{:?}", verdict.error());
}

fn random_inputs(seed: usize) -> Inputs<Action> {
    let percent_held = |action| if action == Action::Right { 70 } else { 25 };
    let mut random = Random::new(seed as u64);
    let mut inputs = Inputs::default();
    while inputs.ticks() < PLAY_TICKS {
        let mut frame: Frame<Action> = Action::ALL
            .iter()
            .copied()
            .filter(|&action| random.chance(percent_held(action)))
            .collect();
        let pointer = Vec2::new(random.range(-20..=120), random.range(-20..=120));
        if frame.holds(Action::Grab) {
            frame = frame.pointing(pointer);
        }
        inputs.push(random.range(1..=16) as u32, frame).unwrap();
    }
    inputs
}

/// Checks that no bindings give a frame with both Left and Right.
fn read_bindings(bytes: &[u8], _: &Path) -> Result<()> {
    let source = Source::decode("bindings.ron", bytes.to_vec())?;
    let (bindings, _) = stock::bindings::<RepriseView>().changed_by(&source)?;
    let mut mapper = Mapper::new(bindings);
    for context in ["menu", "play", "theatre"] {
        mapper.enter(context);
        for key in [Key::A, Key::D, Key::W, Key::Space, Key::J, Key::C] {
            mapper.handle(RawInput::KeyDown { key, printed: None });
            mapper.tick();
            let frame = mapper.frame::<Action>(Vec2::ZERO);
            assert!(!(frame.holds(Action::Left) && frame.holds(Action::Right)));
        }
    }
    Ok(())
}

fn read_assets(bytes: &[u8], folder: &Path) -> Result<()> {
    let parts = pieces::split_parts(bytes);
    let own = parts.get(1).copied().unwrap_or_default();
    fs::create_dir_all(folder.join("assets")).unwrap();
    fs::write(folder.join("assets/assets.txt"), parts[0]).unwrap();
    fs::write(folder.join("assets/own"), own).unwrap();
    Assets::load(&Data::new(Reprise::files()).overlaid(folder))?;
    Ok(())
}

/// Checks that any level that loads can be drawn, in play with the debug views and in the editor.
fn draw_level(bytes: &[u8], folder: &Path) -> Result<()> {
    let home = tempfile::tempdir_in(folder).map_err(Error::new)?;
    let path = folder.join("level.ron");
    fs::write(&path, bytes).unwrap();
    let folders = Folders::of::<Reprise>(home.path());
    let play: Box<dyn Scene> = Box::new(Play::<RepriseView>::new(&path, &folders.data)?);
    for scene in [play, reprise::editor(&path, &folders).unwrap()] {
        press_keys_and_draw(scene, folders.clone());
    }
    Ok(())
}

fn press_keys_and_draw(scene: Box<dyn Scene>, folders: Folders) {
    let mut app = App::new(folders, stock::bindings::<RepriseView>(), scene).unwrap();
    for key in [Key::D, Key::Space, Key::J, Key::F1, Key::F3] {
        app.handle(RawInput::KeyDown { key, printed: None });
        for _ in 0..12 {
            app.tick();
        }
        app.draw();
    }
    app.pixels();
}
