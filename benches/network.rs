//! The cost of a rollback, and the stalls and the bytes of a match, on a network in memory.
//!
//! `docs/performance.md` has the figures.

use std::sync::Arc;
use std::time::{Duration, Instant};

use reprise::engine::files::Data;
use reprise::engine::net::simulated::{Faults, Network};
use reprise::engine::net::{Offer, Session};
use reprise::engine::replay::{self, LevelRef, Replay};
use reprise::engine::sim::{Frame, Simulation, TICKS_PER_SECOND};
use reprise::{Action, Reprise};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// The headers of IPv4 and UDP.
const HEADER_BYTES: usize = 28;
const MATCHES: u64 = 10;
const MATCH_TICKS: u32 = 60 * TICKS_PER_SECOND;

fn main() {
    println!("An update that rolls back eight ticks, with its packets and its hash:");
    for id in replay::level_ids(&Data::new(Reprise::files())) {
        time_rollbacks(&id);
    }
    println!("\nOf {MATCHES} minutes with 100 ms of round trip:");
    let steady = Faults {
        delay_ms: 50..=50,
        ..Faults::NONE
    };
    for (name, faults) in [("steady", steady), ("bad", Faults::BAD)] {
        for input_delay in [0, 2] {
            print!("{name:6}  input delay {input_delay}  ");
            count_stalls(&faults, input_delay);
        }
    }
}

fn start(id: &str, network: &Network) -> [Session<Reprise>; 2] {
    let level = Arc::new(replay::level::<Reprise>(id).unwrap());
    let mut sides = network.links::<Reprise>().map(Session::new);
    sides[0].offer(Offer::new(LevelRef::Bundled(id.to_owned()), level, None).unwrap());
    sides
}

/// Both play the level's bundled run. The guest also presses Down on every other tick, so that the
/// host's every prediction fails.
fn time_rollbacks(id: &str) {
    let (replay, _) = Replay::<Reprise>::open(format!("replays/{id}.replay.ron")).unwrap();
    let faults = Faults {
        delay_ms: 125..=125,
        ..Faults::NONE
    };
    let network = Network::new(1, faults);
    let [mut host, mut guest] = start(id, &network);
    let next_frame = |side: &Session<Reprise>| {
        let tick = side.round().map_or(0, |round| round.tick());
        let frame = replay.inputs().frames_after(tick).next()?;
        let frame = frame.player(0).without(Action::Down);
        let is_pressing = side.player() == 1 && tick % 2 == 1;
        Some(if is_pressing {
            frame.with(Action::Down)
        } else {
            frame
        })
    };
    let mut times = Vec::new();
    while let Some(frame) = next_frame(&host)
        && !host.round().is_some_and(|round| round.is_done())
    {
        guest.update(next_frame(&guest).unwrap_or_default());
        let start = Instant::now();
        host.update(frame);
        if host.round().is_some_and(|it| it.rolled_back_ticks == 8) {
            times.push(start.elapsed());
        }
        network.tick();
    }
    times.sort();
    let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    let share = |time: Duration| 100.0 * time.div_duration_f64(FRAME);
    println!(
        "{id:8} {:5} times  median {:4} µs, {:.2}% of a frame  99th percentile {:.2}%",
        times.len(),
        median.as_micros(),
        share(median),
        share(slow),
    );
}

/// A stall is an update of a side that plays no new tick, whether it lacks input or is ahead.
fn count_stalls(faults: &Faults, input_delay: u8) {
    let mut stalls = 0;
    let mut bytes = 0;
    for seed in 0..MATCHES {
        let network = Network::new(seed, faults.clone());
        let mut sides = start("1-1", &network);
        let tick_of = |side: &Session<Reprise>| side.round().map_or(0, |round| round.tick());
        while sides.iter().any(|side| tick_of(side) == 0) {
            sides.iter_mut().for_each(|side| side.update(Frame::EMPTY));
            network.tick();
        }
        for tick in 0..MATCH_TICKS {
            for side in &mut sides {
                let before = tick_of(side);
                side.input_delay = input_delay;
                let action = [Action::Left, Action::Jump, Action::Shoot][tick as usize / 9 % 3];
                side.update(Frame::from_iter([action]));
                stalls += u32::from(tick_of(side) == before);
            }
            let sent = network.tick().into_iter();
            bytes += sent.map(|it| it.bytes.len() + HEADER_BYTES).sum::<usize>();
        }
    }
    let minutes_of_a_side = 2.0 * MATCHES as f64;
    println!(
        "{:.1} stalled ticks a minute  {:.0} bytes a second each way",
        f64::from(stalls) / minutes_of_a_side,
        bytes as f64 / minutes_of_a_side / 60.0,
    );
}
