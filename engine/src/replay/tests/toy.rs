//! A tiny game, correct or broken on purpose, to try the checks on.

use std::sync::atomic::{AtomicI32, Ordering};

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::files::{BuiltIn, Data};
use crate::sim::{Counter, Phase, Schedule, Setup, Simulation, Tick};
use crate::text::Node;
use crate::value::Name;

crate::actions! {
    pub enum ToyAction in "play" { Left, Right, Up, Down, Jump, Shoot, Dash, Grab }
    pointer: Grab;
}

impl ToyAction {
    /// Every action but the pointer.
    pub const KEYS: [Self; 7] = [
        Self::Left,
        Self::Right,
        Self::Up,
        Self::Down,
        Self::Jump,
        Self::Shoot,
        Self::Dash,
    ];
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Cart {
    place: i32,
    /// A hash of every frame so far, so that any change of input changes the state.
    wear: u32,
}

crate::components! { pub struct Parts { Cart } }

pub const NO_FAULT: u8 = 0;
/// Cloning the state loses a field.
pub const FORGETFUL_COPY: u8 = 1;
/// Saving the state loses a field.
pub const FORGETFUL_SAVE: u8 = 2;
/// The rules keep a counter outside the state.
pub const STATE_IN_THE_RULES: u8 = 3;

/// The tick from which the broken games go wrong.
pub const FAULTY_TICK: u32 = 40;

/// Globals with a field for each of the forgetful faults to lose.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Extra<const FAULT: u8> {
    copied: u32,
    #[serde(skip)]
    unsaved: u32,
}

impl<const FAULT: u8> Clone for Extra<FAULT> {
    fn clone(&self) -> Self {
        let forgets = FAULT == FORGETFUL_COPY;
        Self {
            copied: if forgets { 0 } else { self.copied },
            unsaved: self.unsaved,
        }
    }
}

/// The player pushes a cart toward a goal. A level is the goal's position.
pub struct Toy<const FAULT: u8> {
    goal: i32,
    hidden: AtomicI32,
}

pub type CorrectToy = Toy<NO_FAULT>;

impl<const FAULT: u8> Simulation for Toy<FAULT> {
    const NAME: &'static str = "toy";
    const RULES: u32 = 2;
    const UPGRADES: &'static [&'static str] = &["oil", "sail"];
    const COUNTERS: &'static [Counter<Self>] = &[("place", |state| {
        let carts = state.world.query::<&Cart>();
        carts.map(|cart| cart.place.unsigned_abs()).sum()
    })];

    type Action = ToyAction;
    type Components = Parts;
    type Globals = Extra<FAULT>;
    type Level = i32;

    fn files() -> Vec<BuiltIn> {
        vec![
            ("levels/near.ron", b"10"),
            ("levels/far.ron", b"2147483647"),
        ]
    }

    fn read_level(node: Node, _: Option<&Data>) -> Result<i32> {
        node.parse()
    }

    fn new(setup: &Setup<Self>) -> Self {
        Self {
            goal: *setup.level,
            hidden: AtomicI32::new(0),
        }
    }

    fn schedule(&self) -> Schedule<Self> {
        Schedule::default()
            .add(Phase::Start, "build", |tick| {
                let cart = Cart { place: 0, wear: 0 };
                tick.world.spawn((Name::new("cart"), cart));
            })
            .add(Phase::Update, "push", push)
    }
}

fn push<const FAULT: u8>(tick: &mut Tick<Toy<FAULT>>) {
    let is_faulty_tick = tick.number >= FAULTY_TICK;
    if is_faulty_tick {
        tick.globals.copied += 1;
    }
    if is_faulty_tick && FAULT == FORGETFUL_SAVE {
        tick.globals.unsaved += 1;
    }
    let cart = tick.world.query_mut::<&mut Cart>().single().unwrap();
    cart.place += tick.input.axis(ToyAction::Left, ToyAction::Right);
    if is_faulty_tick && FAULT == STATE_IN_THE_RULES {
        cart.place += tick.rules.hidden.fetch_add(1, Ordering::Relaxed);
    }
    let noise = tick.input.bits() ^ tick.random.word();
    cart.wear = cart.wear.wrapping_mul(31).wrapping_add(noise);
    if cart.place >= tick.rules.goal {
        tick.finish();
    }
}
