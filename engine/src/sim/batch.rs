//! Stepping many ticks when only some of their states are wanted.

use super::{Frame, Run, Simulation};
use crate::value::Vec2;

/// Work is put off only where states go unseen for this long, since catching up has its cost.
const MIN_LAZY_TICKS: u32 = 16;

/// A run whose game may put off work that no rule needs yet, such as moving distant platforms.
///
/// The state is then out of date, so it can be had only from [`run`](Self::run), which has the game
/// catch up, or once this is dropped. It is then just what single steps give.
#[doc(hidden)]
pub struct Batch<'a, S: Simulation> {
    run: &'a mut Run<S>,
    is_lazy: bool,
    /// Whether the game has been lazy before, in this batch and this level.
    has_been_lazy: bool,
    /// When the state was last seen, and for how long it had gone unseen then.
    seen_tick: u32,
    last_unseen_ticks: u32,
}

impl<S: Simulation> Run<S> {
    /// Begins a batch of steps.
    #[doc(hidden)]
    pub fn batch(&mut self) -> Batch<'_, S> {
        Batch {
            seen_tick: self.state().tick(),
            run: self,
            is_lazy: false,
            has_been_lazy: false,
            last_unseen_ticks: 0,
        }
    }
}

impl<S: Simulation> Batch<'_, S> {
    /// Like [`Run::step`].
    #[inline]
    pub fn step(&mut self, frame: &Frame<S::Action>) {
        if !self.is_lazy {
            self.consider_laziness();
        }
        self.run.step_in_level(frame);
        if self.is_over() {
            self.catch_up();
            self.has_been_lazy = false;
            self.run.go_on_to_next_level();
        }
    }

    /// The run, with its state up to date.
    pub fn run(&mut self) -> &Run<S> {
        if self.tick() > self.seen_tick {
            self.last_unseen_ticks = self.tick() - self.seen_tick;
            self.seen_tick = self.tick();
        }
        self.catch_up();
        self.run
    }

    #[inline]
    pub fn tick(&self) -> u32 {
        self.run.state().tick()
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.run.state().is_over()
    }

    /// Calls `visit` with the place of each split in the last step.
    #[inline(always)]
    pub(crate) fn for_each_split(&self, visit: impl FnMut(Vec2)) {
        if !self.run.events().is_empty() || self.run.state().level_tick() == 0 {
            self.run.splits().for_each(visit);
        }
    }

    fn consider_laziness(&mut self) {
        let unseen_ticks = self.tick() - self.seen_tick;
        let is_worth_it = unseen_ticks.max(self.last_unseen_ticks) >= MIN_LAZY_TICKS;
        if is_worth_it && !self.is_over() {
            let is_first = !std::mem::replace(&mut self.has_been_lazy, true);
            S::begin_laziness(&mut self.run.between_ticks(), is_first);
            self.is_lazy = true;
        }
    }

    fn catch_up(&mut self) {
        if std::mem::take(&mut self.is_lazy) {
            S::catch_up(&mut self.run.between_ticks());
        }
    }
}

impl<S: Simulation> Drop for Batch<'_, S> {
    fn drop(&mut self) {
        // A system that has panicked may have left anything half done.
        if !std::thread::panicking() {
            self.catch_up();
        }
    }
}
