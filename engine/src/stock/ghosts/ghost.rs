//! One other run, kept in step with the main one.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use super::run_name;
use crate::jobs;
use crate::replay::{Comparison, LandmarkKind, LoadedReplay, Playback, Track, rescale};
use crate::sim::{Simulation, State};
use crate::wording::printable;

/// A replay that is kept at the main run's tick.
#[doc(hidden)]
pub struct Ghost<S: Simulation> {
    pub name: String,
    pub playback: Playback<S>,
    /// How far the ghost's clock is ahead of the main run's, as when the two start a stretch level.
    pub offset_ticks: i32,
    /// Whether the ghost is left undrawn. The gaps to it show all the same.
    pub is_hidden: bool,
    /// The time that the run is slowed down or sped up to, as for a medal.
    paced_ticks: Option<u32>,
    /// The state a tick before the playback's, to blend from.
    pub(super) before: State<S>,
    /// The main run's tick with the offset, which goes on after the ghost has ended.
    clock_tick: u32,
    tracing: Arc<Tracing>,
}

/// A track that the copies of a ghost share, and that is made when one of them first needs it.
#[derive(Default)]
struct Tracing {
    has_started: AtomicBool,
    track: OnceLock<Arc<Track>>,
}

/// A comparison that is being made in the background.
pub(crate) type PendingComparison = Arc<OnceLock<Comparison>>;

impl<S: Simulation> Ghost<S> {
    pub fn new(name: &str, mut playback: Playback<S>) -> Self {
        playback.seek(0);
        Self {
            name: printable(name),
            before: playback.run().state().clone(),
            playback,
            offset_ticks: 0,
            is_hidden: false,
            paced_ticks: None,
            clock_tick: 0,
            tracing: Arc::default(),
        }
    }

    /// A ghost that goes by its runner's name, or else by its file's.
    pub fn of_file(replay: &LoadedReplay<S>) -> Self {
        let runner = replay.header.runner_name().map(str::to_owned);
        let name = runner.unwrap_or_else(|| run_name(&replay.path));
        Self::new(&name, replay.playback.clone())
    }

    /// The same run, at the even pace that finishes it in `ticks`.
    pub fn paced(&self, name: &str, ticks: u32) -> Self {
        Self {
            paced_ticks: Some(ticks),
            ..Self::new(name, self.playback.clone())
        }
    }

    /// A copy that is drawn, whether or not this one is.
    pub fn shown(&self) -> Self {
        Self {
            is_hidden: false,
            ..self.clone()
        }
    }

    /// The length of the ghost's run, in ticks.
    pub fn length(&self) -> u32 {
        self.paced_ticks.unwrap_or_else(|| self.playback.length())
    }

    /// The main run's tick when the ghost passes a split or the finish, if it does.
    pub(super) fn passing_tick(&self, kind: LandmarkKind) -> Option<u32> {
        let landmark = self
            .playback
            .landmarks(|all| all.iter().copied().find(|landmark| landmark.kind == kind))?;
        let tick = rescale(landmark.tick, self.playback.length(), self.length());
        tick.checked_add_signed(-self.offset_ticks)
    }

    /// The ghost's track, once it is ready. The first call starts to make it in the background.
    pub(crate) fn track(&self) -> Option<&Arc<Track>> {
        if !self.tracing.has_started.swap(true, Ordering::Relaxed) {
            let ghost = self.clone();
            jobs::run_once("reader", Box::new(move || drop(ghost.trace())));
        }
        self.tracing.track.get()
    }

    /// Makes the track now, unless that has been done.
    pub(crate) fn trace(&self) -> Arc<Track> {
        let trace = || match self.paced_ticks {
            Some(ticks) => Arc::new(self.playback.track().paced(ticks)),
            None => Arc::new(self.playback.track()),
        };
        Arc::clone(self.tracing.track.get_or_init(trace))
    }

    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.tracing, &other.tracing)
    }

    /// Starts to compare a run with this one, which comes second.
    pub(crate) fn compare(&self, run: &Playback<S>) -> PendingComparison {
        let pending = PendingComparison::default();
        let result = Arc::clone(&pending);
        let ghost = self.clone();
        let run = run.clone();
        let compare = move || drop(result.set(Comparison::new(&run.track(), &ghost.trace())));
        jobs::run_once("reader", Box::new(compare));
        pending
    }

    pub(super) fn follow(&mut self, main_tick: u32) {
        let clock_tick = main_tick.saturating_add_signed(self.offset_ticks);
        let has_moved = std::mem::replace(&mut self.clock_tick, clock_tick) != clock_tick;
        let tick = self.own_time(1.0).ceil() as u32;
        // A slowed ghost is still on its way to the same tick.
        if self.paced_ticks.is_some() && has_moved && tick == self.playback.tick() {
            return;
        }
        // If the main run has not moved, `before` becomes the current state: nothing to blend.
        if has_moved {
            self.playback.seek(tick.saturating_sub(1));
        }
        self.before.clone_from(self.playback.run().state());
        self.playback.seek(tick);
    }

    /// How far to blend from `before`, when the main run is `blend` of the way through its tick.
    pub(super) fn own_blend(&self, blend: f64) -> f64 {
        let ticks_short = f64::from(self.playback.tick()) - self.own_time(blend);
        (1.0 - ticks_short).clamp(0.0, 1.0)
    }

    /// The time in the ghost's own run, in ticks.
    fn own_time(&self, blend: f64) -> f64 {
        let time = f64::from(self.clock_tick) - 1.0 + blend;
        match self.paced_ticks {
            Some(ticks) => time * f64::from(self.playback.length()) / f64::from(ticks.max(1)),
            None => time,
        }
    }
}

// Deriving this would require it of `S` too.
impl<S: Simulation> Clone for Ghost<S> {
    fn clone(&self) -> Self {
        Self {
            name: self.name.clone(),
            playback: self.playback.clone(),
            before: self.before.clone(),
            tracing: Arc::clone(&self.tracing),
            ..*self
        }
    }
}
