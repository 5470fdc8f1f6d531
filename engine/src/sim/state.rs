use serde::{Deserialize, Serialize};

use super::{Frame, Simulation};
use crate::ecs::World;
use crate::value::Random;
use crate::{Result, codec};

/// Everything that changes during a run, as one plain value. `clone_from` takes a snapshot without allocating.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct State<S: Simulation> {
    pub(super) tick: u32,
    pub(super) finished: bool,
    /// The last frame, from which the next tick tells a press from a hold.
    pub(super) input: Frame<S::Action>,
    pub(super) random: Random,
    /// The game's state that belongs to no entity.
    pub globals: S::Globals,
    /// The entities.
    pub world: World<S::Components>,
}

impl<S: Simulation> State<S> {
    /// How many frames have been played. Tick 0 is the state before any input.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// Whether the run has reached its goal, which ends it.
    pub fn finished(&self) -> bool {
        self.finished
    }

    /// The frame that led to this state.
    pub fn input(&self) -> Frame<S::Action> {
        self.input
    }

    /// XXH3-64 of [`save`](Self::save), and the same on every machine. It leaves out the world's capacity, which the
    /// bytes end with, so that a game can raise that and keep its replays.
    pub fn hash(&self) -> u64 {
        let bytes = self.save();
        codec::hash(&bytes[..bytes.len() - size_of::<u32>()])
    }

    /// The state as bytes: little-endian, with each component under its name.
    pub fn save(&self) -> Vec<u8> {
        codec::encode_state(self)
    }

    /// The state that [`save`](Self::save) made these bytes of.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        codec::decode_state(bytes)
    }

    /// About how many bytes of memory a copy takes, allowing for the world to grow a little.
    pub(crate) fn footprint(&self) -> usize {
        size_of::<Self>() + self.world.footprint() * 3 / 2
    }
}

impl<S: Simulation> Clone for State<S> {
    fn clone(&self) -> Self {
        Self {
            random: self.random.clone(),
            globals: self.globals.clone(),
            world: self.world.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        let Self {
            tick,
            finished,
            input,
            random,
            globals,
            world,
        } = source;
        (self.tick, self.finished, self.input) = (*tick, *finished, *input);
        self.random.clone_from(random);
        self.globals.clone_from(globals);
        self.world.clone_from(world);
    }
}

impl<S: Simulation> PartialEq for State<S> {
    fn eq(&self, other: &Self) -> bool {
        let Self {
            tick,
            finished,
            input,
            random,
            globals,
            world,
        } = other;
        (self.tick, self.finished, self.input) == (*tick, *finished, *input)
            && (&self.random, &self.globals, &self.world) == (random, globals, world)
    }
}
