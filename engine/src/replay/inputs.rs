//! The frames of a run, run-length encoded.

use std::marker::PhantomData;

use crate::sim::{
    Action, Frame, MAX_PLAYERS, PlayerInput, Run, Setup, Simulation, TICKS_PER_SECOND,
};
use crate::stop::Stop;
use crate::{Error, Result, codec};

/// The limit on a replay's length: 24 hours.
pub(crate) const MAX_TICKS: u32 = 24 * 60 * 60 * TICKS_PER_SECOND;

/// The error for a replay that goes past [`MAX_TICKS`].
pub(super) fn too_long() -> Error {
    let message = format!("longer than the limit of 24 hours ({MAX_TICKS} ticks)");
    Error::new(message).unusable()
}

/// The tick that comes `ticks` after `start`, or an error if that is past [`MAX_TICKS`].
#[inline]
pub(super) fn add_ticks(start: u32, ticks: u32) -> Result<u32> {
    match start.checked_add(ticks) {
        Some(end) if end <= MAX_TICKS => Ok(end),
        _ => Err(too_long()),
    }
}

/// The frames of a run, stored as holds: a frame, and how many ticks it lasts.
///
/// ```
/// # use reprise_engine::example::Action;
/// use reprise_engine::{replay::Inputs, sim::Frame};
///
/// let right = Frame::from_iter([Action::Right]);
/// let mut inputs = Inputs::default();
/// inputs.push(30, right)?;
/// inputs.push(12, right)?;
/// assert!(inputs.holds().eq([(42, right)]));
///
/// inputs.truncate(40);
/// assert_eq!(inputs.ticks(), 40);
/// assert!(inputs.frames_after(38).eq([right, right]));
/// # Ok::<(), reprise_engine::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Inputs<A> {
    holds: Vec<Hold>,
    /// The other players' input in each hold, up to the last in which they have any.
    ///
    /// It is kept apart so that a run of one player takes no room for four.
    others: Vec<Others>,
    actions: PhantomData<A>,
}

/// A frame that lasts from the end of the previous hold. Adjacent holds have different frames.
#[derive(Clone, PartialEq, Eq)]
struct Hold {
    last_tick: u32,
    first_player: PlayerInput,
}

type Others = [PlayerInput; MAX_PLAYERS - 1];
const NO_OTHERS: Others = [PlayerInput::EMPTY; _];

impl<A> Default for Inputs<A> {
    fn default() -> Self {
        Self {
            holds: Vec::new(),
            others: Vec::new(),
            actions: PhantomData,
        }
    }
}

impl<A: Action> Inputs<A> {
    /// The length in ticks.
    pub fn ticks(&self) -> u32 {
        self.holds.last().map_or(0, |hold| hold.last_tick)
    }

    /// Appends a frame that lasts for `ticks`.
    ///
    /// # Errors
    ///
    /// Fails, and adds nothing, if the inputs would be longer than 24 hours.
    pub fn push(&mut self, ticks: u32, frame: Frame<A>) -> Result<()> {
        let last_tick = add_ticks(self.ticks(), ticks)?;
        let count = self.holds.len();
        if count > 0 && self.frame_of_hold(count - 1) == frame {
            self.holds[count - 1].last_tick = last_tick;
        } else if ticks > 0 {
            let [first_player, others @ ..] = frame.inputs();
            self.holds.push(Hold {
                last_tick,
                first_player,
            });
            if others != NO_OTHERS {
                self.others.resize(count, NO_OTHERS);
                self.others.push(others);
            }
        }
        Ok(())
    }

    /// Keeps the first `ticks` frames, and drops the rest.
    pub fn truncate(&mut self, ticks: u32) {
        if ticks == 0 {
            *self = Self::default();
            return;
        }
        let last_kept = self.holds.partition_point(|hold| hold.last_tick < ticks);
        self.holds.truncate(last_kept + 1);
        self.others.truncate(last_kept + 1);
        while self.others.last() == Some(&NO_OTHERS) {
            self.others.pop();
        }
        if let Some(last) = self.holds.last_mut() {
            last.last_tick = last.last_tick.min(ticks);
        }
    }

    /// Each hold's length in ticks, and its frame.
    pub fn holds(&self) -> impl Iterator<Item = (u32, Frame<A>)> {
        self.holds_after(0)
    }

    /// The frames that follow the state at `tick`, one for each tick.
    pub fn frames_after(&self, tick: u32) -> impl Iterator<Item = Frame<A>> {
        frames_of(self.holds_after(tick))
    }

    pub(crate) fn hash(&self) -> u64 {
        codec::hash(&codec::encode_state(&Vec::from_iter(self.holds())))
    }

    /// The tick on which these inputs finish a run, if they do before `stop` is overdue.
    pub(crate) fn finishing_tick<S: Simulation<Action = A>>(
        &self,
        setup: &Setup<S>,
        stop: &Stop,
    ) -> Option<u32> {
        let mut run = Run::new(setup);
        while !stop.is_overdue() && self.play_next(&mut run) {}
        let end = run.state();
        end.finished().then_some(end.tick())
    }

    /// Plays the run's next frame. Returns `false` if there is none, or if the run is over.
    pub(super) fn play_next<S: Simulation<Action = A>>(&self, run: &mut Run<S>) -> bool {
        if run.state().is_over() {
            return false;
        }
        let Some(frame) = self.frames_after(run.state().tick()).next() else {
            return false;
        };
        run.step(frame);
        true
    }

    /// Collects holds, and stops at the first one that would go past 24 hours.
    pub(crate) fn from_holds(holds: impl IntoIterator<Item = (u32, Frame<A>)>) -> Self {
        let mut inputs = Self::default();
        for (ticks, frame) in holds {
            if inputs.push(ticks, frame).is_err() {
                break;
            }
        }
        inputs
    }

    /// The holds that follow the state at `tick`. The first may be the remainder of a hold.
    pub(crate) fn holds_after(&self, tick: u32) -> impl Iterator<Item = (u32, Frame<A>)> {
        let first = self.holds.partition_point(|hold| hold.last_tick <= tick);
        let mut start = tick;
        (first..self.holds.len()).map(move |index| {
            let last_tick = self.holds[index].last_tick;
            let ticks = last_tick - start;
            start = last_tick;
            (ticks, self.frame_of_hold(index))
        })
    }

    #[inline]
    fn frame_of_hold(&self, index: usize) -> Frame<A> {
        let [second, third, fourth] = *self.others.get(index).unwrap_or(&NO_OTHERS);
        Frame::from_inputs([self.holds[index].first_player, second, third, fourth])
    }

    /// The inputs of one player alone.
    pub(crate) fn of_player(&self, player: usize) -> Self {
        let holds = self.holds();
        Self::from_holds(holds.map(|(ticks, frame)| (ticks, frame.player(player))))
    }

    /// These inputs with one player's replaced. The shorter of the two goes on with nothing held.
    pub(crate) fn with_player(&self, player: usize, track: &Self) -> Self {
        let end = self.ticks().max(track.ticks());
        let mut joined = Self::default();
        while joined.ticks() < end {
            let tick = joined.ticks();
            let idle = (end - tick, Frame::EMPTY);
            let (own_ticks, frame) = self.holds_after(tick).next().unwrap_or(idle);
            let (track_ticks, input) = track.holds_after(tick).next().unwrap_or(idle);
            let pushed = joined.push(own_ticks.min(track_ticks), frame.with_player(player, input));
            pushed.expect("neither is past the limit");
        }
        joined
    }
}

/// Expands holds to one frame for each tick.
pub(crate) fn frames_of<A: Action>(
    holds: impl Iterator<Item = (u32, Frame<A>)>,
) -> impl Iterator<Item = Frame<A>> {
    holds.flat_map(|(ticks, frame)| std::iter::repeat_n(frame, ticks as usize))
}

impl<A: Action> std::fmt::Debug for Inputs<A> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.holds()).finish()
    }
}
