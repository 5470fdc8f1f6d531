//! Whole matches over a network in memory.

mod desyncs;
mod getting_in;
mod playing;

use std::sync::Arc;

use super::simulated::{Faults, Network};
use super::{Offer, Session};
use crate::replay::LevelRef;
use crate::sim::{Frame, Simulation, State};

/// Longer than any wait in a match.
const PATIENCE_TICKS: u32 = 3000;

struct Match<S: Simulation> {
    network: Network,
    sides: [Session<S>; 2],
    /// Each side's confirmed states, of all rounds.
    confirmed: [Vec<State<S>>; 2],
}

impl<S: Simulation> Match<S> {
    fn new(level: S::Level, seed: u64, faults: Faults) -> Self {
        let network = Network::new(seed, faults);
        let mut sides = network.links::<S>().map(Session::new);
        sides[0].offer(offer(level));
        Self {
            network,
            sides,
            confirmed: Default::default(),
        }
    }

    fn update_side(&mut self, player: usize, frame: Frame<S::Action>) {
        self.sides[player].update(frame);
        if let Some(round) = self.sides[player].round() {
            self.confirmed[player].extend(round.newly_confirmed().cloned());
        }
    }

    fn tick(&mut self, frames: [Frame<S::Action>; 2]) {
        self.update_side(0, frames[0]);
        self.update_side(1, frames[1]);
        self.network.tick();
    }

    /// Ticks with no input, and returns how often.
    #[track_caller]
    fn until(&mut self, has_happened: impl Fn(&Self) -> bool) -> u32 {
        for ticks in 0..PATIENCE_TICKS {
            if has_happened(self) {
                return ticks;
            }
            self.tick([Frame::EMPTY; 2]);
        }
        panic!("it never happened");
    }

    fn has_ended(&self) -> bool {
        self.sides.iter().all(|side| side.end().is_some())
    }
}

fn offer<S: Simulation>(level: S::Level) -> Offer<S> {
    Offer::new(LevelRef::Bundled("test".to_owned()), Arc::new(level), None).unwrap()
}
