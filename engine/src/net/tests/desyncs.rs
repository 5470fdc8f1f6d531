//! A game that is broken on purpose.

use std::sync::atomic::{AtomicI32, Ordering};

use serde::{Deserialize, Serialize};

use super::*;
use crate::files::{BuiltIn, Data, Home};
use crate::net::{End, Recordings};
use crate::replay::{self, Destination};
use crate::sim::{Phase, Schedule, Setup, Tick};
use crate::stop::Stop;
use crate::text::Node;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Ball {
    height: i32,
}

crate::actions! { pub enum Kick in "play" { Kick } }
crate::components! { pub struct Parts { Ball } }

/// A level is the one tick on which the ball's height depends on something outside the state.
pub struct Broken {
    bad_tick: u32,
    computer: i32,
}

impl Simulation for Broken {
    const NAME: &'static str = "broken";
    const MAX_PLAYERS: usize = 2;

    type Action = Kick;
    type Components = Parts;
    type Globals = ();
    type Level = u32;

    fn files() -> Vec<BuiltIn> {
        Vec::new()
    }

    fn read_level(node: Node, _: Option<&Data>) -> crate::Result<u32> {
        node.parse()
    }

    fn new(setup: &Setup<Self>) -> Self {
        static COMPUTERS: AtomicI32 = AtomicI32::new(1);
        Self {
            bad_tick: *setup.level,
            computer: COMPUTERS.fetch_add(1, Ordering::Relaxed),
        }
    }

    fn schedule(&self) -> Schedule<Self> {
        Schedule::default()
            .add(Phase::Start, "spawn", |tick| {
                tick.world.spawn((Ball::default(),));
                bounce(tick);
            })
            .add(Phase::Update, "bounce", bounce)
    }
}

fn bounce(tick: &mut Tick<Broken>) {
    let is_bad = tick.number == tick.rules.bad_tick;
    for ball in tick.world.query_mut::<&mut Ball>() {
        ball.height = if is_bad { tick.rules.computer } else { 0 };
    }
}

#[test]
fn a_desync_of_one_tick_stops_both_sides_and_diff_names_the_tick_entity_and_field() {
    for (seed, bad_tick) in (0..).zip([0, 1, 7, 60, 333]) {
        let folder = tempfile::tempdir().unwrap();
        let mut game = Match::<Broken>::new(bad_tick, seed, Faults::BAD);
        let mut files = [(); 2].map(|()| {
            let home = Home::at(folder.path().join("home"));
            let destination = Destination::Named(folder.path().join("run.replay"));
            Recordings::new(home, destination, |_| {})
        });
        for _ in 0..PATIENCE_TICKS {
            game.tick([Frame::EMPTY; 2]);
            for (files, side) in files.iter_mut().zip(&game.sides) {
                if let Some(saving) = files.follow(side, &Stop::default()) {
                    saving.join();
                }
            }
        }

        let traces = ["host", "guest"].map(|side| format!("run-desync-{side}.jsonl"));
        for (player, side) in game.sides.iter().enumerate() {
            assert!(matches!(side.end(), Some(End::Desync)));
            assert!(game.confirmed[player].len() < bad_tick as usize + 30);
            let error = files[player].report_desync(side);
            assert!(error.help_text().unwrap().contains(&traces[player]));
        }
        let [host, guest] = traces.map(|name| folder.path().join(name));
        let lines = replay::diff::<Broken>(host, guest).unwrap();
        let start = format!("tick {bad_tick}, 0@1, Ball.height: ");
        assert!(
            lines.len() == 1 && lines[0].starts_with(&start),
            "{lines:?}"
        );
    }
}
