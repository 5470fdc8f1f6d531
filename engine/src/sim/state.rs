//! The state of a run: copying, comparing, saving and hashing it.

use serde::{Deserialize, Serialize};

use super::{Frame, Simulation};
use crate::ecs::World;
use crate::value::Random;
use crate::{Result, codec};

/// Everything that changes during a run, as one plain value.
///
/// `clone_from` takes a snapshot without allocating.
///
/// ```
/// # use reprise_engine::example::{Action, Walk};
/// use reprise_engine::sim::{Frame, Run, Setup, State};
///
/// let mut run = Run::new(&Setup::<Walk>::new(100));
/// run.step(Frame::from_iter([Action::Right]));
///
/// let loaded = State::<Walk>::load(&run.state().save())?;
/// assert_eq!(loaded.tick(), 1);
/// assert_eq!(loaded.hash(), run.state().hash());
/// # Ok::<(), reprise_engine::Error>(())
/// ```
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

    /// XXH3-64 of [`save`](Self::save), and the same on every machine.
    ///
    /// The hash leaves out the world's capacity, which the
    /// bytes end with, so that a game can raise that and keep its replays.
    pub fn hash(&self) -> u64 {
        let bytes = self.save();
        let capacity_start = bytes.len() - size_of::<u32>();
        codec::hash(&bytes[..capacity_start])
    }

    /// The state as bytes: little-endian, with each component under its name.
    pub fn save(&self) -> Vec<u8> {
        codec::encode_state(self)
    }

    /// Reads a state from the bytes that [`save`](Self::save) made.
    ///
    /// # Errors
    /// If the bytes do not decode, have some left over, or hold a world that contradicts itself.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        codec::decode_state(bytes)
    }

    /// About how many bytes of memory a copy takes, allowing for the world to grow a little.
    pub(crate) fn estimated_bytes(&self) -> usize {
        size_of::<Self>() + self.world.estimated_bytes() * 3 / 2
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
        self.tick = *tick;
        self.finished = *finished;
        self.input = *input;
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
        self.tick == *tick
            && self.finished == *finished
            && self.input == *input
            && self.random == *random
            && self.globals == *globals
            && self.world == *world
    }
}
