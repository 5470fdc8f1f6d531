//! The state of a run: copying, comparing, saving and hashing it.

use serde::{Deserialize, Serialize};

use super::outcome::Outcome;
use super::series::Stage;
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
    #[serde(rename = "finished")]
    pub(super) outcome: Outcome,
    /// The last frame, from which the next tick tells a press from a hold.
    pub(super) input: Frame<S::Action>,
    pub(super) random: Random,
    /// The game's state that belongs to no entity.
    pub globals: S::Globals,
    /// The entities.
    pub world: World<S::Components>,
    /// `save` adds this only after the first level, so that other states keep their bytes.
    #[serde(skip)]
    pub(super) stage: Stage,
}

impl<S: Simulation> State<S> {
    /// How many frames have been played. Tick 0 is the state before any input.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// The ticks since this level began, which is the tick that rules see.
    #[doc(hidden)]
    pub fn level_tick(&self) -> u32 {
        self.tick.saturating_sub(self.stage.start_tick)
    }

    /// How many levels a whole-game run has left behind.
    pub(crate) fn level_index(&self) -> usize {
        self.stage.index as usize
    }

    /// The value of the counter at `index` in [`Simulation::COUNTERS`], over all levels so far.
    pub(crate) fn count(&self, index: usize) -> u32 {
        let (_, count) = S::COUNTERS[index];
        let earlier = self.stage.earlier_counts.get(index).unwrap_or(&0);
        earlier.saturating_add(count(self))
    }

    /// Each counter's name and value.
    pub(crate) fn counts(&self) -> impl Iterator<Item = (&'static str, u32)> {
        let counters = S::COUNTERS.iter().enumerate();
        counters.map(|(index, &(name, _))| (name, self.count(index)))
    }

    /// Whether the run has reached its goal, which ends it.
    pub fn finished(&self) -> bool {
        self.outcome == Outcome::Finished
    }

    /// Whether the run has ended as a loss.
    pub fn lost(&self) -> bool {
        self.outcome == Outcome::Lost
    }

    /// Whether the run has [`finished`](Self::finished) or is [`lost`](Self::lost).
    pub fn is_over(&self) -> bool {
        self.outcome != Outcome::Unfinished
    }

    /// The frame that led to this state.
    pub fn input(&self) -> Frame<S::Action> {
        self.input
    }

    /// XXH3-64 of [`save`](Self::save), and the same on every machine.
    ///
    /// The hash leaves out the world's capacity, so that a game can raise that and keep its
    /// replays.
    pub fn hash(&self) -> u64 {
        let mut bytes = codec::encode_state(self);
        // The encoding ends with the world, and the world with its capacity.
        bytes.truncate(bytes.len() - size_of::<u32>());
        codec::hash(&self.with_stage(bytes))
    }

    fn with_stage(&self, mut bytes: Vec<u8>) -> Vec<u8> {
        if self.stage.index > 0 {
            bytes.extend(codec::encode_state(&self.stage));
        }
        bytes
    }

    /// The state as bytes: little-endian, with each component under its name.
    pub fn save(&self) -> Vec<u8> {
        self.with_stage(codec::encode_state(self))
    }

    /// Reads a state from the bytes that [`save`](Self::save) made.
    ///
    /// # Errors
    /// If the bytes do not decode, have some left over, or hold a world that contradicts itself.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let (mut state, rest) = codec::decode_state_start::<Self>(bytes)?;
        if !rest.is_empty() {
            let stage = codec::decode_state::<Stage>(rest).ok();
            let stage = stage.filter(|stage| stage.index > 0);
            state.stage = stage.ok_or_else(codec::left_over_error)?;
        }
        Ok(state)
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
            stage: self.stage.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        let Self {
            tick,
            outcome,
            input,
            random,
            globals,
            world,
            stage,
        } = source;
        self.tick = *tick;
        self.outcome = *outcome;
        self.input = *input;
        self.random.clone_from(random);
        self.globals.clone_from(globals);
        self.world.clone_from(world);
        self.stage.clone_from(stage);
    }
}

impl<S: Simulation> PartialEq for State<S> {
    fn eq(&self, other: &Self) -> bool {
        let Self {
            tick,
            outcome,
            input,
            random,
            globals,
            world,
            stage,
        } = other;
        self.tick == *tick
            && self.outcome == *outcome
            && self.input == *input
            && self.random == *random
            && self.globals == *globals
            && self.world == *world
            && self.stage == *stage
    }
}
