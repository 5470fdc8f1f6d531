//! A tiny game, sound or broken on purpose, to try the checks on.

use std::sync::atomic::{AtomicI32, Ordering};

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::files::{BuiltIn, Data};
use crate::sim::{Counter, Phase, Schedule, Setup, Simulation, Tick};
use crate::text::Node;
use crate::value::Name;

crate::actions! {
    pub enum Push in "play" { Left, Right, Up, Down, Jump, Shoot, Dash, Grab }
    pointer: Grab;
}

impl Push {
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
    /// Depends on every frame so far.
    wear: u32,
}

crate::components! { pub struct Parts { Cart } }

pub const NO_FAULT: u8 = 0;
pub const FORGETFUL_COPY: u8 = 1;
pub const FORGETFUL_SAVE: u8 = 2;
pub const STATE_IN_THE_RULES: u8 = 3;

/// The tick from which the broken games go wrong.
pub const FAULTY_TICK: u32 = 40;

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Extra<const FAULT: u8> {
    copied: u32,
    #[serde(skip)]
    unsaved: u32,
}

impl<const FAULT: u8> Clone for Extra<FAULT> {
    fn clone(&self) -> Self {
        Self {
            copied: if FAULT == FORGETFUL_COPY {
                0
            } else {
                self.copied
            },
            unsaved: self.unsaved,
        }
    }
}

/// A cart is pushed toward a goal, whose place is the level.
pub struct Toy<const FAULT: u8> {
    goal: i32,
    hidden: AtomicI32,
}

pub type Sound = Toy<NO_FAULT>;

impl<const FAULT: u8> Simulation for Toy<FAULT> {
    const NAME: &'static str = "toy";
    const RULES: u32 = 2;
    const UPGRADES: &'static [&'static str] = &["oil", "sail"];
    const COUNTERS: &'static [Counter<Self>] = &[("place", |state| {
        state
            .world
            .query::<&Cart>()
            .map(|cart| cart.place.unsigned_abs())
            .sum()
    })];

    type Action = Push;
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
                _ = tick
                    .world
                    .spawn((Name::new("cart"), Cart { place: 0, wear: 0 }))
            })
            .add(Phase::Update, "push", push)
    }
}

fn push<const FAULT: u8>(tick: &mut Tick<Toy<FAULT>>) {
    let is_due = tick.number >= FAULTY_TICK;
    tick.globals.copied += u32::from(is_due);
    tick.globals.unsaved += u32::from(is_due && FAULT == FORGETFUL_SAVE);
    let cart = tick.world.query_mut::<&mut Cart>().single().unwrap();
    cart.place += tick.input.axis(Push::Left, Push::Right);
    cart.place += tick.rules.hidden.fetch_add(
        (is_due && FAULT == STATE_IN_THE_RULES).into(),
        Ordering::Relaxed,
    );
    cart.wear = cart
        .wear
        .wrapping_mul(31)
        .wrapping_add(tick.input.bits() ^ tick.random.word());
    if cart.place >= tick.rules.goal {
        tick.finish();
    }
}
