use crate::sim::{Action, Frame, Run, Setup, Simulation, TICKS_PER_SECOND};
use crate::{Error, Result};

/// The limit on a replay's length: 24 hours.
pub(crate) const MAX_TICKS: u32 = 24 * 60 * 60 * TICKS_PER_SECOND;

pub(super) fn too_long() -> Error {
    Error::new(format_args!(
        "longer than the limit of 24 hours ({MAX_TICKS} ticks)"
    ))
    .unusable()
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
/// # Ok::<(), reprise_engine::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Inputs<A> {
    /// Each hold's last tick, and its frame.
    holds: Vec<(u32, Frame<A>)>,
}

impl<A> Default for Inputs<A> {
    fn default() -> Self {
        Self { holds: Vec::new() }
    }
}

impl<A: Action> Inputs<A> {
    /// How many ticks there are.
    pub fn ticks(&self) -> u32 {
        self.holds.last().map_or(0, |&(end, _)| end)
    }

    /// Adds a frame for some ticks. Refuses to go past 24 hours.
    pub fn push(&mut self, ticks: u32, frame: Frame<A>) -> Result<()> {
        let end = self
            .ticks()
            .checked_add(ticks)
            .filter(|&end| end <= MAX_TICKS)
            .ok_or_else(too_long)?;
        match self.holds.last_mut() {
            Some(last) if last.1 == frame => last.0 = end,
            _ if ticks == 0 => {}
            _ => self.holds.push((end, frame)),
        }
        Ok(())
    }

    /// Drops everything after a tick.
    pub fn truncate(&mut self, ticks: u32) {
        let kept = if ticks == 0 {
            0
        } else {
            self.holds.partition_point(|&(end, _)| end < ticks) + 1
        };
        self.holds.truncate(kept);
        if let Some((end, _)) = self.holds.last_mut() {
            *end = ticks.min(*end);
        }
    }

    /// Each hold's length and frame.
    pub fn holds(&self) -> impl Iterator<Item = (u32, Frame<A>)> {
        self.holds_after(0)
    }

    /// The frames that follow the state at `tick`, one a tick.
    pub fn frames_after(&self, tick: u32) -> impl Iterator<Item = Frame<A>> {
        frames_of(self.holds_after(tick))
    }

    /// When these inputs finish a run, if they do.
    pub(crate) fn finishing_tick<S: Simulation<Action = A>>(
        &self,
        setup: &Setup<S>,
    ) -> Option<u32> {
        let mut run = Run::new(setup);
        self.frames_after(0).for_each(|frame| run.step(frame));
        run.state().finished().then(|| run.state().tick())
    }

    /// Whatever would go past 24 hours is left out.
    pub(crate) fn of_holds(holds: impl IntoIterator<Item = (u32, Frame<A>)>) -> Self {
        let mut inputs = Self::default();
        let _ = holds
            .into_iter()
            .try_for_each(|(ticks, frame)| inputs.push(ticks, frame));
        inputs
    }

    pub(crate) fn holds_after(&self, mut tick: u32) -> impl Iterator<Item = (u32, Frame<A>)> {
        let rest = &self.holds[self.holds.partition_point(|&(end, _)| end <= tick)..];
        rest.iter()
            .map(move |&(end, frame)| (end - std::mem::replace(&mut tick, end), frame))
    }
}

/// The frames of some holds, one a tick.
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
