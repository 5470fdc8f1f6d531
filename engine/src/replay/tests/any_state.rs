//! Games whose globals are of awkward types: ones that JSON cannot hold, and hash maps.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::*;
use crate::Result;
use crate::files::BuiltIn;
use crate::sim::{Phase, Schedule};
use crate::text::Node;

#[derive(Clone, Copy, PartialEq, Serialize, serde::Deserialize)]
struct Wide(u128);

crate::components! { struct Parts { Wide } }

/// Marks a cell in the map `M` on each tick. A level is how many cells there are.
struct Marker<M>(i32, std::marker::PhantomData<M>);

impl<M> Simulation for Marker<M>
where
    M: Extend<(Vec2, u8)> + Clone + Default + PartialEq + Serialize + DeserializeOwned,
    M: Send + Sync + 'static,
{
    const NAME: &'static str = "marker";

    type Action = ToyAction;
    type Components = Parts;
    type Globals = M;
    type Level = i32;

    fn files() -> Vec<BuiltIn> {
        Vec::new()
    }

    fn read_level(node: Node, _: Option<&Data>) -> Result<i32> {
        node.parse()
    }

    fn new(setup: &Setup<Self>) -> Self {
        Self(*setup.level, std::marker::PhantomData)
    }

    fn schedule(&self) -> Schedule<Self> {
        Schedule::<Self>::default()
            .add(Phase::Start, "spawn", |tick| {
                tick.world.spawn((Wide(u128::MAX),));
            })
            .add(Phase::Update, "mark", |tick| {
                let cell = Vec2::new(tick.number as i32 % tick.rules.0, 0);
                tick.globals.extend([(cell, tick.input.bits() as u8)]);
            })
    }
}

type Ordered = Marker<BTreeMap<Vec2, u8>>;
type Unordered = Marker<HashMap<Vec2, u8>>;
/// Its order depends on its history, but is the same in every run.
type FixedHasher = Marker<rustc_hash::FxHashMap<Vec2, u8>>;

/// Saves a run of 100 ticks with one action held.
fn save<S>(path: &Path, cells: i32, action: ToyAction)
where
    S: Simulation<Level = i32, Action = ToyAction>,
{
    let inputs = Inputs::from_holds([(100, Frame::from_iter([action]))]);
    let replay = Replay::<S>::new("cells", &Setup::new(cells), inputs);
    replay.save(path).unwrap();
}

#[test]
fn a_state_that_json_cannot_hold_is_printed_and_compared() {
    let folder = tempfile::tempdir().unwrap();
    let left = folder.path().join("left.replay");
    let right = folder.path().join("right.replay");
    save::<Ordered>(&left, 2, ToyAction::Left);
    save::<Ordered>(&right, 2, ToyAction::Right);

    let text = transcript::<Ordered>(&left).unwrap();
    assert!(text.contains("\n(0, 0): 1\n(1, 0): 1\n"), "{text}");
    assert!(text.contains(&format!("Wide: {}\n", u128::MAX)), "{text}");

    let data = Data::new(Vec::new());
    let open = |path| Timeline::<Ordered>::open(path, &data).unwrap().0;
    let lines = diff_timelines(open(&left), open(&right)).unwrap();
    assert_eq!(lines[0], "tick 1, globals.(1, 0): 1 → 2");
}

#[test]
fn a_hash_map_is_named_as_the_cause_of_a_desync_and_is_not_blessed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.replay");
    save::<Unordered>(&path, 50, ToyAction::Left);
    let saved = std::fs::read(&path).unwrap();

    let refusal = bless::<Unordered>(&path, &Data::new(Vec::new()), false, true).unwrap_err();
    assert_eq!(std::fs::read(&path).unwrap(), saved);
    let verdict = verdict_for_game::<Unordered>(&saved, false);
    assert_eq!(verdict.status(), Status::Desync);
    for error in [&refusal, verdict.error().unwrap()] {
        assert!(error.message().contains("not deterministic"), "{error}");
        let help = error.help_text().unwrap();
        assert!(
            help.contains("HashMap") && !help.contains("bless"),
            "{help}"
        );
    }
}

#[test]
fn a_stale_replay_of_a_deterministic_game_can_still_be_blessed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.replay.ron");
    save::<FixedHasher>(&path, 50, ToyAction::Left);
    let text = std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, text.replace("Left", "Right")).unwrap();

    let verdict = verify::<FixedHasher>(&path);
    let help = verdict.error().unwrap().help_text().unwrap();
    assert!(help.contains("bless"), "{help}");
    bless::<FixedHasher>(&path, &Data::new(Vec::new()), false, false).unwrap();
    assert_eq!(verify::<FixedHasher>(&path).status(), Status::Ok);
}
