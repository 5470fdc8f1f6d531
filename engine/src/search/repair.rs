//! Making an old run finish again.
//!
//! The result is the old run's start as far as that works, then a new stretch, and then the old
//! ending if it fits.

use rayon::prelude::*;

use super::solve::Objective;
use super::{Search, Unsolved};
use crate::replay::Inputs;
use crate::sim::{Guide, Run, Setup, Simulation};
use crate::value::Vec2;

/// The old ending is tried where the player comes this near the old path.
const JOIN_PIXELS: u32 = 2;
/// An ending is given up once the player strays this far from the old path.
const MAX_STRAY_PIXELS: u32 = 48;
/// Where the old run stood still, only this many ticks at each end of the pause are tried.
const PAUSE_END_TICKS: usize = 16;

/// Without the old path, endings are tried blind, for this long after the two runs diverge.
const BLIND_WINDOW_TICKS: u32 = 360;
/// How often in that window endings are tried.
const BLIND_PERIOD_TICKS: u32 = 6;
/// How much earlier or later in the old run a blind ending may start.
const MAX_BLIND_SHIFT_TICKS: u32 = 120;
/// How long a blind ending may go without getting nearer the goal.
const MAX_STALL_TICKS: u32 = 240;

/// How often an ending is checked for being on course.
const CHECK_PERIOD_TICKS: u32 = 8;
/// A shorter ending than this works by coincidence, and does not count as kept.
const MIN_ENDING_TICKS: u32 = 30;

pub(crate) struct Repaired<A> {
    pub inputs: Inputs<A>,
    /// How many ticks at the start are the old run's.
    pub kept_start_ticks: u32,
    /// How many ticks at the end are the old run's.
    pub kept_end_ticks: u32,
}

/// Where a run went.
struct PlayerPath {
    /// One for each tick, from 0.
    points: Vec<PathPoint>,
    finished: bool,
}

struct PathPoint {
    player: Option<Vec2>,
    /// Whether the guide sees no way on from here, as after a death.
    is_lost: bool,
}

impl PlayerPath {
    /// Returns `None` if the search is stopped first.
    fn trace<S: Simulation>(
        search: &Search,
        start: &Run<S>,
        guide: &dyn Guide<S>,
        inputs: &Inputs<S::Action>,
    ) -> Option<Self> {
        let mut run = start.clone();
        let mut frames = inputs.frames_after(0);
        let mut points = Vec::new();
        loop {
            points.push(PathPoint {
                player: S::player(run.state()),
                is_lost: run.state().lost() || guide.standing(run.state()).is_none(),
            });
            let finished = run.state().finished();
            match frames.next() {
                Some(frame) if !run.state().is_over() => search.step(&mut run, frame)?,
                _ => return Some(Self { points, finished }),
            }
        }
    }

    fn at(&self, tick: u32) -> Option<&PathPoint> {
        self.points.get(tick as usize)
    }

    /// The first tick on which this run is lost and the `old` one was not.
    fn first_new_loss(&self, old: Option<&Self>) -> Option<u32> {
        for (tick, point) in (0..).zip(&self.points) {
            let old_point = old.and_then(|old| old.at(tick));
            let was_lost = old_point.is_some_and(|point| point.is_lost);
            if point.is_lost && !was_lost {
                return Some(tick);
            }
        }
        None
    }
}

impl PathPoint {
    /// Whether both players exist, and are within `pixels` of each other on each axis.
    fn is_near(&self, player: Option<Vec2>, pixels: u32) -> bool {
        let (Some(one), Some(other)) = (self.player, player) else {
            return false;
        };
        one.x.abs_diff(other.x) <= pixels && one.y.abs_diff(other.y) <= pixels
    }
}

impl Search {
    /// Makes `old` finish on `setup`, and keeps as much of its start and its end as it can.
    ///
    /// `old_setup` is what it was made on. With that, more of it is kept.
    ///
    /// # Errors
    /// If no way to finish is found.
    ///
    /// ```
    /// # use reprise_engine::example::Walk;
    /// use reprise_engine::{search::Search, sim::Setup};
    ///
    /// let [near, far] = [60, 90].map(Setup::<Walk>::new);
    /// let old = Search::default().solve(&near)?;
    /// assert_eq!(Search::default().repair(&far, &old, Some(&near))?.ticks(), 90);
    /// # Ok::<(), reprise_engine::Error>(())
    /// ```
    pub fn repair<S: Simulation>(
        &self,
        setup: &Setup<S>,
        old: &Inputs<S::Action>,
        old_setup: Option<&Setup<S>>,
    ) -> Result<Inputs<S::Action>, Unsolved<S>> {
        Ok(self.repair_counting(setup, old, old_setup)?.inputs)
    }

    /// Like [`repair`](Self::repair), and counts what is kept.
    pub(crate) fn repair_counting<S: Simulation>(
        &self,
        setup: &Setup<S>,
        old: &Inputs<S::Action>,
        old_setup: Option<&Setup<S>>,
    ) -> Result<Repaired<S::Action>, Unsolved<S>> {
        let search = &self.started();
        let start = Run::new(setup);
        let guide = &*S::guide(&start);
        // The old run may be the answer, and so is still tried when the time is only just up.
        let tracing = &search.wrapping_up();
        let Some(path) = PlayerPath::trace(tracing, &start, guide, old) else {
            return Err(Unsolved::untried(None));
        };
        let old_path = old_setup.and_then(|old_setup| {
            let old_start = Run::new(old_setup);
            PlayerPath::trace(tracing, &old_start, &*S::guide(&old_start), old)
        });
        let new_loss_tick = path.first_new_loss(old_path.as_ref());

        let mut kept = old.clone();
        // Without the old path, there is no telling a new death from one that the run always had.
        if path.finished && (new_loss_tick.is_none() || old_path.is_none()) {
            kept.truncate(path.points.len() as u32 - 1);
            return Ok(Repaired {
                kept_start_ticks: kept.ticks(),
                kept_end_ticks: 0,
                inputs: kept,
            });
        }
        if let Some(tick) = new_loss_tick {
            kept.truncate(tick);
        }

        self.on_threads(|| {
            let found = search.find(setup, &kept, Objective::AnyFinish)?;
            let splicer = Splicer {
                search,
                guide,
                old,
                old_path: old_path.as_ref(),
                divergence_tick: found.common_prefix_ticks(old),
            };
            Ok(splicer.splice(start, found))
        })
    }
}

/// Looks for the first tick of a new run from which the rest of the old one finishes.
struct Splicer<'a, S: Simulation> {
    search: &'a Search,
    guide: &'a dyn Guide<S>,
    old: &'a Inputs<S::Action>,
    old_path: Option<&'a PlayerPath>,
    /// How many ticks the two runs share at the start.
    divergence_tick: u32,
}

/// A stretch of the old run that finishes the new one.
struct Ending {
    /// The tick of the new run that the stretch follows.
    new_tick: u32,
    /// The tick of the old run that the stretch follows.
    old_tick: u32,
    ticks: u32,
}

impl<S: Simulation> Splicer<'_, S> {
    /// Replaces the end of `found` with the old ending, if that fits anywhere.
    fn splice(&self, start: Run<S>, mut found: Inputs<S::Action>) -> Repaired<S::Action> {
        let mut kept_end_ticks = 0;
        if let Some(ending) = self.find_ending(start, &found) {
            found.truncate(ending.new_tick);
            found = Inputs::from_holds(found.holds().chain(self.old.holds_after(ending.old_tick)));
            found.truncate(ending.new_tick + ending.ticks);
            kept_end_ticks = ending.ticks;
        }
        Repaired {
            inputs: found,
            kept_start_ticks: self.divergence_tick,
            kept_end_ticks,
        }
    }

    fn find_ending(&self, mut run: Run<S>, found: &Inputs<S::Action>) -> Option<Ending> {
        for frame in found.frames_after(0) {
            let new_tick = run.state().tick();
            self.search
                .report(|| format!("trying the old ending from tick {new_tick}"));
            let old_ticks = self.candidate_ticks(&run);
            let ending = old_ticks.into_par_iter().find_map_first(|old_tick| {
                let ticks = self.ticks_to_finish(run.clone(), old_tick)?;
                Some(Ending {
                    new_tick,
                    old_tick,
                    ticks,
                })
            });
            if ending.is_some() {
                return ending;
            }
            self.search.step(&mut run, frame)?;
        }
        None
    }

    /// The ticks of the old run whose inputs are worth trying on `run`, the earliest first.
    fn candidate_ticks(&self, run: &Run<S>) -> Vec<u32> {
        let tick = run.state().tick();
        let Some(ticks_apart) = tick.checked_sub(self.divergence_tick) else {
            return Vec::new();
        };
        let old_ticks = self.divergence_tick..self.old.ticks();

        let Some(old_path) = self.old_path else {
            if ticks_apart > BLIND_WINDOW_TICKS || !ticks_apart.is_multiple_of(BLIND_PERIOD_TICKS) {
                return Vec::new();
            }
            return old_ticks
                .filter(|old_tick| old_tick.abs_diff(tick) <= MAX_BLIND_SHIFT_TICKS)
                .collect();
        };

        let player = S::player(run.state());
        let mut nearby = Vec::new();
        for old_tick in old_ticks {
            if let Some(point) = old_path.at(old_tick)
                && point.is_near(player, JOIN_PIXELS)
            {
                nearby.push(old_tick);
            }
        }
        if nearby.len() > 2 * PAUSE_END_TICKS {
            nearby.drain(PAUSE_END_TICKS..nearby.len() - PAUSE_END_TICKS);
        }
        nearby
    }

    /// How many ticks the old inputs after `old_tick` take to finish `run`, if they do.
    fn ticks_to_finish(&self, mut run: Run<S>, old_tick: u32) -> Option<u32> {
        let mut min_distance = u32::MAX;
        let mut ticks_at_min_distance = 0;
        for (ticks, frame) in (1..).zip(self.old.frames_after(old_tick)) {
            self.search.step(&mut run, frame)?;
            if run.state().finished() {
                return (ticks >= MIN_ENDING_TICKS).then_some(ticks);
            }
            if ticks % CHECK_PERIOD_TICKS != 0 {
                continue;
            }

            let standing = self.guide.standing(run.state());
            let old_point = self.old_path.and_then(|path| path.at(old_tick + ticks));
            let is_on_course = if let Some(old_point) = old_point {
                let is_newly_lost = standing.is_none() && !old_point.is_lost;
                old_point.is_near(S::player(run.state()), MAX_STRAY_PIXELS) && !is_newly_lost
            } else {
                let distance = standing?.distance;
                if distance < min_distance {
                    min_distance = distance;
                    ticks_at_min_distance = ticks;
                }
                ticks - ticks_at_min_distance < MAX_STALL_TICKS
            };
            if !is_on_course {
                break;
            }
        }
        None
    }
}
