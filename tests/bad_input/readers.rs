//! Each reader of users' files, with sound files to start from and all that has to hold of whatever it accepts.
//! The property tests and `scripts/fuzz` share this.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use reprise::engine::app::{App, Folders, Scene};
use reprise::engine::assets::Assets;
use reprise::engine::files::Data;
use reprise::engine::input::{Key, Mapper, RawInput};
use reprise::engine::replay::{self, Inputs, Replay, Status};
use reprise::engine::sim::{Action as _, Frame, Run, Setup, Simulation};
use reprise::engine::stock::{self, Play};
use reprise::engine::text::Source;
use reprise::engine::value::{Random, Vec2};
use reprise::engine::{Error, Result};
use reprise::{Action, Picture, Reprise};

use super::pieces;

pub struct Reader {
    pub name: &'static str,
    pub samples: fn() -> Vec<Vec<u8>>,
    /// Takes a folder to write in. It returns the reader's refusal, and panics at any fault.
    pub read: fn(&[u8], &Path) -> Result<()>,
}

pub const READERS: [Reader; 8] = [
    Reader {
        name: "binary-replay",
        samples: || vec![pieces::opened(&sample_replay("a.replay"))],
        read: binary_replay,
    },
    Reader {
        name: "text-replay",
        samples: text_replays,
        read: |bytes, folder| replay(bytes, &folder.join("a.ron")),
    },
    Reader {
        name: "bindings",
        samples: || project_files("bindings", ".ron"),
        read: bindings,
    },
    Reader {
        name: "level",
        samples: levels,
        read: level,
    },
    Reader {
        name: "assets",
        samples: asset_lists,
        read: assets,
    },
    Reader {
        name: "course",
        samples: || project_files("tests/imports", ".txt"),
        read: level,
    },
    Reader {
        name: "tiled",
        samples: tiled_maps,
        read: level,
    },
    Reader {
        name: "pictures",
        samples: levels,
        read: pictures,
    },
];

const TICKS: u32 = 240;
const KEYS: [Key; 6] = [Key::A, Key::D, Key::W, Key::Space, Key::J, Key::C];
static PROJECT: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    folders
        .find(|folder| folder.join("assets").is_dir())
        .unwrap()
        .to_owned()
});

fn project_files(folder: &str, ending: &str) -> Vec<Vec<u8>> {
    let mut paths: Vec<_> = fs::read_dir(PROJECT.join(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.sort();
    paths
        .iter()
        .filter(|path| path.to_str().unwrap().ends_with(ending))
        .map(|path| fs::read(path).unwrap())
        .collect()
}

fn load(path: &Path) -> Result<Setup<Reprise>> {
    replay::level::<Reprise>(path.to_str().unwrap()).map(Setup::new)
}

fn everything() -> Setup<Reprise> {
    load(&PROJECT.join("tests/bad_input/everything.ron")).unwrap()
}

/// The second spells out every tuning value, prefab and field.
fn levels() -> Vec<Vec<u8>> {
    let options =
        ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    vec![
        include_bytes!("everything.ron").to_vec(),
        options
            .to_string(&*everything().level)
            .unwrap()
            .into_bytes(),
    ]
}

fn sample_replay(name: &str) -> Vec<u8> {
    let (folder, mut setup) = (tempfile::tempdir().unwrap(), everything());
    (setup.sandbox, setup.start, setup.upgrades) = (true, Some(Vec2::new(40, 80)), vec!["magnet"]);
    Replay::new("everything", &setup, random_inputs(0))
        .save(folder.path().join(name))
        .unwrap();
    fs::read(folder.path().join(name)).unwrap()
}

fn text_replays() -> Vec<Vec<u8>> {
    let linked = r#"(level: "1-1", seed: 7, start: (90, 90), expect: (deaths: 0), inputs: [(30, [Right, Grab(1, 2)])])"#;
    vec![sample_replay("a.replay.ron"), linked.into()]
}

fn tiled_maps() -> Vec<Vec<u8>> {
    let tileset = PROJECT.join("assets/tiled/").display().to_string();
    let rooted = |map| {
        String::from_utf8(map)
            .unwrap()
            .replace("../../assets/tiled/", &tileset)
            .into_bytes()
    };
    let is_sound = |map: &Vec<u8>| memchr::memmem::find(map, b"isometric").is_none();
    project_files("tests/imports", ".tmx")
        .into_iter()
        .filter(is_sound)
        .map(rooted)
        .collect()
}

/// Each is a list, and then the file `own` that it names.
fn asset_lists() -> Vec<Vec<u8>> {
    let lists = [
        (
            "Texture a own\nAnimation b a 2 4\nFont text fonts/Tiny5.ttf 8\nGlyphs text a 01",
            "sprites/flag.png",
        ),
        (
            "Sound a own\nMusic b own\n# Note\nTexture \"c\" sprites/pole.png",
            "sounds/talk.wav",
        ),
        ("Dialogue a own", "dialogue/shop.ron"),
    ];
    let own = |file| fs::read(PROJECT.join("assets").join(file)).unwrap();
    lists
        .map(|(list, file)| [list.as_bytes(), pieces::BREAK, &own(file)].concat())
        .to_vec()
}

fn binary_replay(bytes: &[u8], folder: &Path) -> Result<()> {
    let path = folder.join("a.replay");
    let _ = replay(bytes, &path);
    // An edit to the frames changes their total, which the last piece has to give and the refusal tells.
    let Err(error) = replay(&pieces::sealed(bytes, None), &path) else {
        return Ok(());
    };
    let ticks = error
        .to_string()
        .split_once("cut short after ")
        .and_then(|(_, rest)| rest.split(' ').next()?.parse().ok());
    ticks.map_or(Err(error), |ticks| {
        replay(&pieces::sealed(bytes, Some(ticks)), &path)
    })
}

fn replay(bytes: &[u8], path: &Path) -> Result<()> {
    fs::write(path, bytes).unwrap();
    let (replay, setup) = Replay::<Reprise>::open(path)?;
    // A day of play would only slow the search.
    if replay.inputs().ticks() <= 4 * TICKS {
        assert!(!matches!(
            replay::verify::<Reprise>(path).status(),
            Status::Damaged | Status::Truncated
        ));
    }
    let mut inputs = replay.inputs().clone();
    inputs.truncate(TICKS);
    play(&setup, inputs, path);
    Ok(())
}

fn level(bytes: &[u8], folder: &Path) -> Result<()> {
    let path = folder.join("level.txt");
    fs::write(&path, bytes).unwrap();
    play(&load(&path)?, random_inputs(bytes.len()), &path);
    Ok(())
}

/// The world's invariants hold on every tick, the solver can judge the end, and a recording of it verifies.
fn play(setup: &Setup<Reprise>, inputs: Inputs<Action>, beside: &Path) {
    let mut run = Run::new(setup);
    let guide = Reprise::guide(&run);
    for frame in inputs.frames_after(0) {
        run.step(frame);
        assert_eq!(
            run.rules().check(run.state()),
            Ok(()),
            "at tick {}",
            run.state().tick()
        );
    }
    guide.standing(run.state());

    let path = beside.with_file_name(if run.state().hash() & 1 == 0 {
        "copy.replay"
    } else {
        "copy.replay.ron"
    });
    Replay::new("copy", setup, inputs).save(&path).unwrap();
    let verdict = replay::verify::<Reprise>(&path);
    assert_eq!(verdict.status(), Status::Ok, "{:?}", verdict.error());
}

fn random_inputs(seed: usize) -> Inputs<Action> {
    let (mut random, mut inputs) = (Random::new(seed as u64), Inputs::default());
    while inputs.ticks() < TICKS {
        let odds = |action| if action == Action::Right { 70 } else { 25 };
        let frame: Frame<Action> = Action::ALL
            .iter()
            .copied()
            .filter(|&it| random.chance(odds(it)))
            .collect();
        let pointer = Vec2::new(random.range(-20..=120), random.range(-20..=120));
        let frame = if frame.holds(Action::Grab) {
            frame.pointing(pointer)
        } else {
            frame
        };
        inputs.push(random.range(1..=16) as u32, frame).unwrap();
    }
    inputs
}

fn bindings(bytes: &[u8], _: &Path) -> Result<()> {
    let (bindings, _) = stock::bindings::<Picture>()
        .changed_by(&Source::decode("bindings.ron", bytes.to_vec())?)?;
    let mut mapper = Mapper::new(bindings);
    for context in ["menu", "play", "theatre"] {
        mapper.enter(context);
        for key in KEYS {
            mapper.handle(RawInput::KeyDown { key, printed: None });
            mapper.tick();
            let frame = mapper.frame::<Action>(Vec2::ZERO);
            assert!(!(frame.holds(Action::Left) && frame.holds(Action::Right)));
        }
    }
    Ok(())
}

fn assets(bytes: &[u8], folder: &Path) -> Result<()> {
    fs::create_dir_all(folder.join("assets")).unwrap();
    for (name, part) in ["assets/assets.txt", "assets/own"]
        .into_iter()
        .zip(pieces::parts(bytes).chain([&[][..]]))
    {
        fs::write(folder.join(name), part).unwrap();
    }
    Assets::load(&Data::new(Reprise::files()).overlaid(folder)).map(drop)
}

/// Whatever level loads can be drawn, in play with the debug views and in the editor.
fn pictures(bytes: &[u8], folder: &Path) -> Result<()> {
    let (path, home) = (
        folder.join("level.ron"),
        tempfile::tempdir_in(folder).map_err(Error::new)?,
    );
    fs::write(&path, bytes).unwrap();
    let folders = Folders::of::<Reprise>(home.path());
    let play: Box<dyn Scene> = Box::new(Play::<Picture>::new(&path, &folders.data)?);
    for scene in [play, reprise::editor(&path, &folders).unwrap()] {
        let mut app = App::new(folders.clone(), stock::bindings::<Picture>(), scene).unwrap();
        for key in [Key::D, Key::Space, Key::J, Key::F1, Key::F3] {
            app.handle(RawInput::KeyDown { key, printed: None });
            (0..12).for_each(|_| app.tick());
            app.draw();
        }
        app.pixels();
    }
    Ok(())
}
