//! Tests of replays, and the helpers that they share.

mod any_state;
mod format;
mod players;
mod pruning;
mod recording;
mod scrubbing;
mod toy;
mod verifying;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};

use proptest::collection::vec;
use proptest::prelude::*;
use toy::{CorrectToy, Toy, ToyAction};

use super::*;
use crate::files::{Data, Home};
use crate::sim::{Frame, Run, Setup, Simulation};
use crate::stop::Stop;
use crate::text::Source;
use crate::value::{Random, Vec2};

/// Random inputs that change five times a second, on average.
fn busy_inputs(ticks: u32, seed: u64) -> Inputs<ToyAction> {
    let mut random = Random::new(seed);
    let mut inputs = Inputs::default();
    let mut frame = Frame::EMPTY;
    while inputs.ticks() < ticks {
        let previous = frame;
        while frame == previous {
            frame = Frame::EMPTY;
            for key in ToyAction::KEYS {
                if random.chance(50) {
                    frame = frame.with(key);
                }
            }
        }
        let length = random.range(1..=23) as u32;
        let remaining = ticks - inputs.ticks();
        inputs.push(length.min(remaining), frame).unwrap();
    }
    inputs
}

/// A setup whose goal is out of reach.
fn endless<S: Simulation<Level = i32>>() -> Setup<S> {
    Setup::new(i32::MAX)
}

fn busy_replay<S: Simulation<Level = i32, Action = ToyAction>>(ticks: u32) -> Replay<S> {
    Replay::new("far", &endless(), busy_inputs(ticks, 1))
}

/// Verifies the bytes as a file named `a.replay`.
fn verdict_of(bytes: impl AsRef<[u8]>) -> Verdict {
    verdict_for_game::<CorrectToy>(bytes.as_ref(), false)
}

fn verdict_for_game<S: Simulation>(bytes: &[u8], paranoid: bool) -> Verdict {
    let path = Path::new("a.replay");
    let data = Data::new(S::files());
    let options = VerifyOptions {
        paranoid,
        ..VerifyOptions::new(&data)
    };
    verify::open_and_verify::<S>(path, &options, || ReplayFile::decode(path, bytes.to_vec()))
}

/// The figures of a replay that must have been playable.
fn played(verdict: &Verdict) -> &verdict::RunSummary {
    match &verdict.played {
        Some(played) => played,
        None => panic!("{}", verdict.to_json()),
    }
}

/// Starts to record a run of [`endless`], and returns the recorder with its updates.
fn start_recorder(
    home: &Path,
    prefix: RecordingPrefix<ToyAction>,
    destination: Destination,
) -> (Recorder<CorrectToy>, Receiver<Update>) {
    let (sender, updates) = mpsc::channel();
    let notify = move |update| {
        let _ = sender.send(update);
    };
    let level = LevelRef::Bundled("far".to_owned());
    let home = Home::at(home);
    let recorder = Recorder::start(level, endless(), prefix, destination, home, notify);
    (recorder, updates)
}
