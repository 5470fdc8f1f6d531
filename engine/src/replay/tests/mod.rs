mod format;
mod recording;
mod scrubbing;
mod toy;
mod verifying;

use std::path::{Path, PathBuf};

use proptest::prelude::*;
use toy::{Push, Sound, Toy};

use super::*;
use crate::files::Data;
use crate::sim::{Frame, Run, Setup, Simulation};
use crate::text::Source;
use crate::value::{Random, Vec2};

/// Five changes of input a second, on average.
fn busy_inputs(ticks: u32, seed: u64) -> Inputs<Push> {
    let (mut inputs, mut random, mut frame) = (Inputs::default(), Random::new(seed), Frame::EMPTY);
    while inputs.ticks() < ticks {
        let last = frame;
        while frame == last {
            frame = Push::KEYS
                .into_iter()
                .filter(|_| random.chance(50))
                .collect();
        }
        inputs
            .push(
                (random.range(1..=23) as u32).min(ticks - inputs.ticks()),
                frame,
            )
            .unwrap();
    }
    inputs
}

/// Its goal is out of reach.
fn endless<S: Simulation<Level = i32>>() -> Setup<S> {
    Setup::new(i32::MAX)
}

fn busy_replay<S: Simulation<Level = i32, Action = Push>>(ticks: u32) -> Replay<S> {
    Replay::new("far", &endless(), busy_inputs(ticks, 1))
}

fn judge<S: Simulation>(bytes: &[u8], paranoid: bool) -> Verdict {
    let (data, path) = (Data::new(S::files()), Path::new("a.replay"));
    let judged = Opened::<S>::decode(path, bytes.to_vec()).and_then(|opened| {
        let checking = Checking {
            paranoid,
            ..Checking::printable(&data)
        };
        Ok(opened
            .judge(&opened.setup(&data, &Against::ItsOwn)?, &checking, |_| {})
            .0)
    });
    judged.unwrap_or_else(|refusal| Verdict::refused(path, refusal))
}

fn played(verdict: &Verdict) -> &verify::Played {
    verdict
        .played
        .as_ref()
        .unwrap_or_else(|| panic!("{}", verdict.to_json()))
}
