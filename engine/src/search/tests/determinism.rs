//! Games that are each not deterministic in one way.

use std::collections::{BTreeMap, HashMap};
use std::marker::PhantomData;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::files::{BuiltIn, Data};
use crate::search::check_determinism;
use crate::sim::crew::{Crew, Work};
use crate::sim::{Phase, Schedule, Setup, Simulation, Tick};
use crate::text::Node;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Drift {
    speed: Option<f32>,
}

crate::components! { struct Parts { Drift } }

/// Globals, and what goes wrong with them on tick 9.
trait Flaw: Clone + Default + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// What `read_level` gets wrong.
    const LEVEL_ERROR: i32 = 0;

    fn strike(_tick: &mut Tick<Flawed<Self>>) {}
}

struct Flawed<F>(i32, PhantomData<F>);

impl<F: Flaw> Simulation for Flawed<F> {
    const NAME: &'static str = "flawed";

    type Action = Work;
    type Components = Parts;
    type Globals = F;
    type Level = i32;

    fn files() -> Vec<BuiltIn> {
        vec![("levels/far.ron", b"1000"), ("levels/near.ron", b"10")]
    }

    fn read_level(node: Node, _: Option<&Data>) -> Result<i32> {
        Ok(node.parse::<i32>()? + F::LEVEL_ERROR)
    }

    fn new(setup: &Setup<Self>) -> Self {
        Self(*setup.level, PhantomData)
    }

    fn schedule(&self) -> Schedule<Self> {
        Schedule::<Self>::default().add(Phase::Update, "strike", |tick| {
            if tick.number == 9 {
                F::strike(tick);
            }
        })
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Holder<T> {
    held: T,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Room {
    seen: HashMap<u8, u8>,
}

impl Flaw for Holder<BTreeMap<u8, Room>> {
    fn strike(tick: &mut Tick<Flawed<Self>>) {
        tick.globals.held.insert(1, Room::default());
    }
}

impl Flaw for () {
    fn strike(tick: &mut Tick<Flawed<Self>>) {
        tick.world.spawn((Drift { speed: None },));
    }
}

impl Flaw for Holder<u32> {
    fn strike(tick: &mut Tick<Flawed<Self>>) {
        static CALLS: AtomicU32 = AtomicU32::new(0);
        tick.globals.held = CALLS.fetch_add(1, Ordering::Relaxed);
    }
}

impl Flaw for Holder<u64> {
    fn strike(tick: &mut Tick<Flawed<Self>>) {
        tick.globals.held = std::process::id().into();
    }
}

impl Flaw for Holder<i32> {
    fn strike(tick: &mut Tick<Flawed<Self>>) {
        static FIRST_LEVEL: OnceLock<i32> = OnceLock::new();
        tick.globals.held = *FIRST_LEVEL.get_or_init(|| tick.rules.0);
    }
}

impl Flaw for bool {
    fn strike(tick: &mut Tick<Flawed<Self>>) {
        tick.events.emit(None, std::process::id());
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Cached {
    #[serde(skip)]
    is_warm: bool,
}

impl Flaw for Cached {
    fn strike(tick: &mut Tick<Flawed<Self>>) {
        tick.globals.is_warm = true;
    }
}

impl Flaw for u8 {
    const LEVEL_ERROR: i32 = 1;
}

fn fault_of<F: Flaw>() -> String {
    let error = check_determinism::<Flawed<F>>().unwrap_err();
    assert_eq!(error.file(), Some("level `far`, tick 9"));
    error.message().to_owned()
}

#[test]
fn a_sound_game_passes() {
    check_determinism::<Crew>().unwrap();
}

#[test]
fn a_float_or_a_hash_map_is_found_before_it_holds_anything() {
    assert_eq!(fault_of::<()>(), "`Drift.speed` holds a float");
    let nested = fault_of::<Holder<BTreeMap<u8, Room>>>();
    assert_eq!(nested, "`globals.held.seen` holds a `HashMap`");
}

#[test]
fn state_that_a_copy_or_a_save_lacks_is_found() {
    let outside = "rolling back and replaying gives another state (globals.held: 0 → 1)";
    assert_eq!(fault_of::<Holder<u32>>(), outside);
    let skipped = "a saved and restored state differs (in a field that is not serialized)";
    assert_eq!(fault_of::<Cached>(), skipped);
}

#[test]
fn what_differs_only_between_processes_is_found() {
    let fault = fault_of::<Holder<u64>>();
    let own = std::process::id();
    let start = format!("a second process plays otherwise (globals.held: {own} → ");
    assert!(fault.starts_with(&start), "{fault}");
}

#[test]
fn what_one_level_leaves_in_a_static_for_the_next_is_found() {
    assert!(fault_of::<Holder<i32>>().ends_with("(globals.held: 1000 → 10)"));
}

#[test]
fn events_that_differ_are_found() {
    let own = std::process::id();
    assert!(fault_of::<bool>().contains(&format!("(events: [{own}] → ")));
}

#[test]
fn a_level_that_a_replay_would_change_is_found() {
    let error = check_determinism::<Flawed<u8>>().unwrap_err();
    assert_eq!(error.file(), Some("level `far`, tick 0"));
    assert!(error.message().starts_with("the level is another"));
}
