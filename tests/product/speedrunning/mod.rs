//! Getting faster: practice, splits, comparisons, whole-game runs, ghosts and assists.

mod assists;
mod comparing;
mod ownership;
mod practice;
mod roll;
mod splits;
mod whole_game;

use std::path::Path;

use reprise::engine::draw::{Color, Quad};
use reprise::engine::input::Key;
use serde_json::Value;

use crate::player::Player;
use crate::sandbox::Sandbox;
use crate::spy::{Spy, StateId, straight_run};

/// A flat run past two checkpoints.
const TRACK: &str = r#"(name: "Track", map: [
    "P...................!...................!...................F",
    "=============================================================",
])"#;
/// Holding Right takes the hero past the next checkpoint of the track in this long.
const SEGMENT_TICKS: u32 = 150;

fn track_sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("track.ron", TRACK.replace('=', "#"));
    sandbox
}

fn on_track(sandbox: &Sandbox) -> Player {
    Player::playing_with::<Spy>(sandbox, sandbox.path("track.ron"))
}

impl Player {
    /// Runs the track to its results, and stands still for so long in each segment.
    fn run_track(&mut self, waits: [u32; 3]) -> &mut Self {
        for wait in waits {
            self.hold(Key::S, wait).hold(Key::D, SEGMENT_TICKS);
        }
        self.hold(Key::D, 100).ticks(1)
    }

    /// Waits in the menu of ghosts until that lists any. The game's picture stands still meanwhile.
    pub fn wait_for_rivals(&mut self) -> &mut Self {
        let is_cursor = |quad: &Quad| quad.tint == Color::HIGHLIGHT && quad.target.size().x > 99;
        self.tap(&[Key::Escape, Key::Up, Key::Up, Key::Up, Key::Enter]);
        self.until("a ghost is listed", |player| {
            player.find_quad(is_cursor).is_some()
        });
        self.tap(&[Key::Escape]).hold(Key::Escape, 1)
    }

    /// Whether the results have their graph, which is made in the background.
    pub fn shows_comparison(&mut self) -> bool {
        let fills = [Color::GOOD.alpha(70), Color::BAD.alpha(70)];
        self.find_quad(|quad| fills.contains(&quad.tint)).is_some()
    }
}

fn ticks_of(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

/// The recordings, from the shortest to the longest.
fn by_length(sandbox: &Sandbox) -> Vec<Value> {
    let mut recordings = sandbox.recordings();
    recordings.sort_by_key(|recording| ticks_of(&recording["ticks"]));
    recordings
}

/// A run's states, by tick. The first stands in for tick 0.
fn states_of(path: impl AsRef<Path>) -> Vec<StateId> {
    [vec![StateId::default()], straight_run(path)].concat()
}
