//! Each reader of users' files, for the property tests and `scripts/fuzz`.

use std::fs;
use std::path::{Path, PathBuf};

use reprise::engine::app::{Folders, Scene};
use reprise::engine::assets::Assets;
use reprise::engine::draw::Canvas;
use reprise::engine::files::Data;
use reprise::engine::input::{Key, Mapper, PadAxis, PadButton, PadId, RawInput};
use reprise::engine::net;
use reprise::engine::replay::{self, Replay, Status};
use reprise::engine::sim::{FULL_TILT, Run, Setup, Simulation};
use reprise::engine::stock::{self, Moment, Play, View};
use reprise::engine::text::Source;
use reprise::engine::value::Vec2;
use reprise::engine::{Error, Result};
use reprise::{Action, Reprise, RepriseView};

use super::drones::{Drones, Pilot};
use super::playing::{PLAY_TICKS, assert_playable, assert_playable_at_random, press_keys_and_draw};
use super::{packets, pieces, samples};

/// One kind of file, and the code that reads it.
pub struct Reader {
    pub name: &'static str,
    /// Makes valid files to start from.
    pub samples: fn() -> Vec<Vec<u8>>,
    /// Takes a file and a folder to write in. Returns the reader's refusal, and panics at a fault.
    pub read: fn(&[u8], &Path) -> Result<()>,
}

/// `scripts/fuzz` finds the names in this text, so each stays on a line of its own.
pub const READERS: &[Reader] = &[
    Reader {
        name: "binary-replay",
        samples: samples::binary_replays,
        read: read_binary_replay::<Reprise, 1>,
    },
    Reader {
        name: "binary-replay-2",
        samples: samples::binary_replays_of_format_2,
        read: read_binary_replay::<Reprise, 2>,
    },
    Reader {
        name: "binary-sticks",
        samples: samples::binary_replays_with_sticks,
        read: read_binary_replay::<Drones, 2>,
    },
    Reader {
        name: "text-replay",
        samples: samples::text_replays,
        read: read_replay::<Reprise>,
    },
    Reader {
        name: "text-sticks",
        samples: samples::text_replays_with_sticks,
        read: read_replay::<Drones>,
    },
    Reader {
        name: "page",
        samples: samples::pages,
        read: read_page,
    },
    Reader {
        name: "packets",
        samples: packets::samples,
        read: packets::read,
    },
    Reader {
        name: "setup",
        samples: samples::setups,
        read: read_setup,
    },
    Reader {
        name: "bindings",
        samples: samples::bindings,
        read: read_bindings,
    },
    Reader {
        name: "stick-bindings",
        samples: samples::bindings_with_sticks,
        read: read_bindings_with_sticks,
    },
    Reader {
        name: "level",
        samples: samples::levels,
        read: read_level,
    },
    Reader {
        name: "pack",
        samples: samples::packs,
        read: read_pack,
    },
    Reader {
        name: "assets",
        samples: samples::asset_lists,
        read: read_assets,
    },
    Reader {
        name: "course",
        samples: || samples::project_files("tests/imports", ".txt"),
        read: read_level,
    },
    Reader {
        name: "tiled",
        samples: samples::xml_maps,
        read: read_level,
    },
    Reader {
        name: "tiled-json",
        samples: samples::json_maps,
        read: read_level,
    },
    Reader {
        name: "import-rules",
        samples: samples::import_rules,
        read: read_import_rules,
    },
    Reader {
        name: "pictures",
        samples: samples::levels,
        read: draw_level,
    },
    Reader {
        name: "tiled-art",
        samples: samples::maps_with_everything,
        read: draw_level,
    },
];

/// A longer replay is not verified, since a day of play would only slow the fuzzer.
const MAX_VERIFIED_TICKS: u32 = 4 * PLAY_TICKS;

/// Writes a sample's two parts, of which the first may name the second. Returns the first's path.
fn write_parts(bytes: &[u8], folder: &Path, names: [&str; 2]) -> PathBuf {
    let parts = pieces::split_parts(bytes);
    fs::create_dir_all(folder).unwrap();
    for (index, name) in names.iter().enumerate() {
        let part = parts.get(index).copied().unwrap_or_default();
        fs::write(folder.join(name), part).unwrap();
    }
    folder.join(names[0])
}

/// Reads the bytes as they are, and then packed with valid checksums.
fn read_binary_replay<S: Simulation, const FORMAT: u32>(bytes: &[u8], folder: &Path) -> Result<()> {
    let _ = read_replay::<S>(bytes, folder);

    // The end piece has to give the total of ticks, which an edit may have changed. The error for
    // a file with no end piece reveals that total.
    let Err(error) = read_replay::<S>(&pieces::pack(bytes, FORMAT, None), folder) else {
        return Ok(());
    };
    match ticks_before_cut(&error.to_string()) {
        Some(ticks) => read_replay::<S>(&pieces::pack(bytes, FORMAT, Some(ticks)), folder),
        None => Err(error),
    }
}

fn ticks_before_cut(message: &str) -> Option<u32> {
    let (_, rest) = message.split_once("cut short after ")?;
    rest.split(' ').next()?.parse().ok()
}

fn read_replay<S: Simulation>(bytes: &[u8], folder: &Path) -> Result<()> {
    let path = folder.join("run");
    fs::write(&path, bytes).unwrap();
    let (replay, setup) = Replay::<S>::open(&path)?;
    if replay.inputs().ticks() <= MAX_VERIFIED_TICKS {
        let status = replay::verify::<S>(&path).status();
        assert!(!matches!(status, Status::Damaged | Status::Truncated));
    }
    let mut inputs = replay.inputs().clone();
    inputs.truncate(PLAY_TICKS);
    assert_playable(&setup, inputs, folder);
    Ok(())
}

/// A page stands for its run, if it has one, and for its level. The `setup` reader draws its art.
fn read_page(bytes: &[u8], folder: &Path) -> Result<()> {
    let _ = read_replay::<Reprise>(bytes, folder);
    let path = folder.join("page.html");
    fs::write(&path, bytes).unwrap();
    reprise::editor(&path, &Folders::of::<Reprise>(folder.join("home"))).map(drop)
}

/// Reads the bytes as they are, and then packed. What is accepted is played by two, and drawn.
fn read_setup(bytes: &[u8], folder: &Path) -> Result<()> {
    let _ = net::read_setup::<Reprise>(bytes);
    let parts = pieces::split_parts(bytes);
    let replay = pieces::pack(&parts[1..].join(pieces::SEPARATOR), 2, Some(0));
    let packed = [&(replay.len() as u32).to_le_bytes(), &replay[..], parts[0]].concat();
    let (name, setup) = net::read_setup::<Reprise>(&packed)?;
    assert_playable_at_random(&setup, bytes.len(), folder);
    let play = Play::<RepriseView>::unsaved(name, setup.level).with_players(2);
    let home = tempfile::tempdir_in(folder).map_err(Error::new)?;
    press_keys_and_draw(Box::new(play), Folders::of::<Reprise>(home.path()));
    Ok(())
}

fn read_level(bytes: &[u8], folder: &Path) -> Result<()> {
    let path = write_parts(bytes, folder, ["level.txt", "own"]);
    let level = replay::level::<Reprise>(path.to_str().unwrap())?;
    assert_playable_at_random(&Setup::<Reprise>::new(level), bytes.len(), folder);
    Ok(())
}

fn read_import_rules(bytes: &[u8], folder: &Path) -> Result<()> {
    fs::write(folder.join("reprise-import.ron"), bytes).unwrap();
    read_level(include_bytes!("../imports/everything.tmj"), folder)
}

/// Checks that a pack which is sent on has all the levels that loaded, and plays as one run.
fn read_pack(bytes: &[u8], folder: &Path) -> Result<()> {
    let data = Data::new(Reprise::files());
    let path = write_parts(bytes, folder, ["a.pack.ron", "own.ron"]);
    let pack = (reprise::PACKS.read)(&path, &data)?;
    if pack.levels.is_empty() {
        return Err(Error::new("no level loads"));
    }

    let sent = tempfile::tempdir_in(folder).map_err(Error::new)?;
    for (name, bytes) in &pack.files {
        fs::write(sent.path().join(name), bytes).unwrap();
    }
    let path = sent.path().join(&pack.files[0].0);
    let received = (reprise::PACKS.read)(&path, &data).unwrap();
    assert_eq!(received.levels.len(), pack.levels.len());
    let whole_game = (reprise::PACKS.whole_game)(Some(&path), &data)?;
    assert_playable_at_random(&whole_game.setup, bytes.len(), folder);
    Ok(())
}

/// Gives a mapper with these bindings some inputs in each context, and checks it after each.
fn press_inputs<V: View>(bytes: &[u8], check: fn(&Mapper)) -> Result<()> {
    let source = Source::decode("bindings.ron", bytes.to_vec())?;
    let (bindings, _) = stock::bindings::<V>().changed_by(&source)?;
    let keys = [Key::A, Key::D, Key::W, Key::Space, Key::J, Key::C];
    let mut inputs = Vec::from(keys.map(|key| RawInput::KeyDown { key, printed: None }));
    inputs.extend([
        RawInput::PadDown(PadId(0), PadButton::South),
        RawInput::PadMoved(PadId(0), PadAxis::RightX, 100),
        RawInput::PadMoved(PadId(0), PadAxis::RightY, -100),
        RawInput::NumberedPadMoved(PadId(0), 2, -60),
    ]);

    let mut mapper = Mapper::new(bindings);
    for (context, players) in [("menu", 1), ("play", 1), ("theatre", 1), ("play", 2)] {
        mapper.set_players(players);
        mapper.enter(context);
        for &input in &inputs {
            mapper.handle(input);
            mapper.tick();
            check(&mapper);
        }
    }
    Ok(())
}

fn read_bindings(bytes: &[u8], _: &Path) -> Result<()> {
    press_inputs::<RepriseView>(bytes, |mapper| {
        let frame = mapper.frame::<Action>(Vec2::ZERO);
        assert!(!(frame.holds(Action::Left) && frame.holds(Action::Right)));
    })
}

/// Only a game with a view has bindings.
struct DronesView;

impl View for DronesView {
    type Game = Drones;

    const TITLE: &'static str = "Drones";

    fn new(_: &Run<Drones>) -> Self {
        Self
    }

    fn draw(&self, _: &Moment<Drones>, _: &mut Canvas) {}
}

/// Checks that no options tilt a stick out of its circle, give or take the rounding.
fn read_bindings_with_sticks(bytes: &[u8], _: &Path) -> Result<()> {
    press_inputs::<DronesView>(bytes, |mapper| {
        let frame = mapper.frame::<Pilot>(Vec2::ZERO);
        for stick in [Pilot::Move, Pilot::Aim] {
            let Vec2 { x, y } = frame.stick(stick);
            assert!(x * x + y * y <= (FULL_TILT + 1).pow(2), "({x}, {y})");
        }
    })
}

fn read_assets(bytes: &[u8], folder: &Path) -> Result<()> {
    write_parts(bytes, &folder.join("assets"), ["assets.txt", "own"]);
    Assets::load(&Data::new(Reprise::files()).overlaid(folder))?;
    Ok(())
}

/// Checks that any level that loads can be drawn, in play and in the editor.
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
