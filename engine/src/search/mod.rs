//! Automatic play: solving a level, repairing a run, shrinking one, and playing at random.
//!
//! All four step the real simulation, on whole worlds side by side. Work is handed out in rounds of
//! a fixed size and gathered in order, so the result does not depend on the number of threads. A
//! game helps with a [`Guide`](super::sim::Guide) and
//! [`Simulation::check`]. Start at [`Search`], or for a test of the rules at [`check_determinism`].

mod archive;
mod beam;
mod checked_run;
mod condition;
mod cut;
mod determinism;
mod explore;
mod fuzz;
mod improve;
mod random_player;
mod repair;
mod shrink;
mod solve;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub(crate) use condition::Condition;
pub use determinism::check_determinism;
pub use fuzz::{Coverage, Finding};
pub(crate) use improve::Improvement;
pub(crate) use repair::Repaired;
pub use solve::Unsolved;

use crate::replay::Inputs;
use crate::sim::{Frame, Run, Simulation};
use crate::stop::Stop;

/// The options of a search. By default it uses every core, and has no time limit.
///
/// ```
/// # use reprise_engine::example::Walk;
/// use reprise_engine::{replay, search::Search, sim::Setup};
///
/// let setup = Setup::<Walk>::new(replay::level::<Walk>("meadow")?);
/// let inputs = Search::default().coarse(6).solve(&setup)?;
/// assert!(inputs.ticks() < 60 * 60);
/// assert!(Search::default().fuzz(&setup, 10_000).is_ok());
/// # Ok::<(), reprise_engine::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Search {
    threads: usize,
    coarse_ticks: u32,
    time_limit: Option<Duration>,
    /// It takes on the time limit as a search starts.
    stop: Stop,
    on_progress: Option<Arc<dyn Fn(String) + Send + Sync>>,
}

impl Search {
    /// Uses this many threads, or with 0 one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Leaves one core for drawing the window.
    #[doc(hidden)]
    pub fn sparing_one_core(self) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get());
        self.threads((cores - 1).max(1))
    }

    /// Changes a solution's inputs only every `ticks` ticks, as a rough model of a human player.
    pub fn coarse(mut self, ticks: u32) -> Self {
        self.coarse_ticks = ticks;
        self
    }

    /// Stops each search, with the best result so far, once it has run for this long.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = Some(limit);
        self
    }

    /// Stops, with the best result so far, once this flag is set.
    #[doc(hidden)]
    pub fn with_stop_flag(self, flag: Arc<AtomicBool>) -> Self {
        self.with_stop(Stop::on_flag(flag))
    }

    /// Stops, with the best result so far, once `stop` is due.
    pub(crate) fn with_stop(mut self, stop: Stop) -> Self {
        self.stop = stop;
        self
    }

    /// Calls `on_progress` now and then, with a few words on how far the search has got.
    #[doc(hidden)]
    pub fn on_progress(mut self, on_progress: impl Fn(String) + Send + Sync + 'static) -> Self {
        self.on_progress = Some(Arc::new(on_progress));
        self
    }

    /// A copy whose time limit is running. A search within another keeps the outer deadline.
    fn started(&self) -> Self {
        Self {
            stop: self.stop.with_time_limit(self.time_limit),
            ..self.clone()
        }
    }

    #[inline]
    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.is_due()
    }

    /// Plays one tick, or returns `None` if the search has to stop.
    ///
    /// A search plays every tick this way, so however slow the level, it stops within one.
    #[inline]
    #[must_use]
    fn step<S: Simulation>(&self, run: &mut Run<S>, frame: Frame<S::Action>) -> Option<()> {
        (!self.is_stopped()).then(|| run.step(frame))
    }

    /// Plays all of `inputs`, or returns `None` if the search has to stop.
    #[must_use]
    fn play<S: Simulation>(&self, run: &mut Run<S>, inputs: &Inputs<S::Action>) -> Option<()> {
        let mut frames = inputs.frames_after(0);
        frames.try_for_each(|frame| self.step(run, frame))
    }

    /// A search that goes on a moment longer than this one, to tell what this one has found.
    fn wrapping_up(&self) -> Self {
        self.clone().with_stop(self.stop.with_grace())
    }

    fn report(&self, message: impl FnOnce() -> String) {
        if let Some(on_progress) = &self.on_progress {
            on_progress(message());
        }
    }

    /// Runs `work` in a new thread pool, or in rayon's global one if threads cannot be started.
    fn on_threads<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        let builder = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads)
            .thread_name(|index| format!("search {index}"));
        match builder.build() {
            Ok(pool) => pool.install(work),
            Err(_) => work(),
        }
    }
}
