//! Letting the machine play: solving a level, repairing a run, shrinking one, and playing at random.
//!
//! All four step the real simulation, on whole worlds side by side. Work is dealt out in rounds of a fixed size and
//! gathered in order, so the result does not depend on the number of threads. A game helps with a
//! [`Guide`](super::sim::Guide) and [`Simulation::check`](super::sim::Simulation::check).
//!
//! ```
//! # use reprise_engine::example::Walk;
//! use reprise_engine::{replay, search::Search, sim::Setup};
//!
//! let setup = Setup::<Walk>::new(replay::level::<Walk>("meadow")?);
//! let inputs = Search::default().coarse(6).solve(&setup)?;
//! assert!(inputs.ticks() < 60 * 60);
//! assert!(Search::default().fuzz(&setup, 10_000).is_ok());
//! # Ok::<(), reprise_engine::Error>(())
//! ```

mod archive;
mod condition;
mod explore;
mod fuzz;
mod hands;
mod inspector;
mod repair;
mod shrink;
mod solve;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

pub(crate) use condition::Condition;
pub use fuzz::{Coverage, Finding};
pub(crate) use repair::Repaired;
pub use solve::Unsolved;

/// How to search. By default it uses every core, and has no time limit.
#[derive(Clone, Default)]
#[must_use]
pub struct Search {
    threads: usize,
    coarse: u32,
    time_limit: Option<Duration>,
    /// Set as a search starts.
    deadline: Option<Instant>,
    stop: Arc<AtomicBool>,
    progress: Option<Arc<dyn Fn(String) + Send + Sync>>,
}

impl Search {
    /// Uses so many threads, or with 0 one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Changes the inputs of a solution only every so many ticks: a rough stand-in for human hands.
    pub fn coarse(self, ticks: u32) -> Self {
        Self {
            coarse: ticks,
            ..self
        }
    }

    /// Stops each search, with the best result so far, once it has run for this long.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self {
            time_limit: Some(limit),
            ..self
        }
    }

    /// Stops, with the best result so far, once this flag is raised.
    #[doc(hidden)]
    pub fn stopped_by(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop, ..self }
    }

    /// Is told in a few words, now and then, how far the search has got.
    #[doc(hidden)]
    pub fn reporting(self, progress: impl Fn(String) + Send + Sync + 'static) -> Self {
        Self {
            progress: Some(Arc::new(progress)),
            ..self
        }
    }

    /// A copy whose clock is running. A search within another keeps that one's deadline.
    fn started(&self) -> Self {
        Self {
            deadline: self
                .deadline
                .or_else(|| Instant::now().checked_add(self.time_limit?)),
            ..self.clone()
        }
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
            || self
                .deadline
                .is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn report(&self, words: impl FnOnce() -> String) {
        if let Some(progress) = &self.progress {
            progress(words());
        }
    }

    /// Where threads cannot be started, the work falls to rayon's own pool.
    fn on_threads<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads)
            .thread_name(|it| format!("search {it}"));
        match pool.build() {
            Ok(pool) => pool.install(work),
            Err(_) => work(),
        }
    }
}
