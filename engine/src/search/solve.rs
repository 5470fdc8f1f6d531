//! Finding a run that finishes, or a shorter one.

use std::fmt;

use super::Search;
use super::beam::Beam;
use super::explore::Exploration;
use crate::replay::Inputs;
use crate::sim::{Run, Setup, Simulation, clock};
use crate::value::Vec2;
use crate::wording::count;
use crate::{Error, profile};

/// At this many nodes, a search restarts from its best run. With its entry in the archive, a node
/// takes about 100 bytes.
const MAX_NODES: usize = 4_000_000;
/// How many rounds to look for a shorter run after the last gain, on top of the rounds that it
/// takes to pass a gain on to the goal.
const PATIENCE_ROUNDS: u32 = 600;

/// The search for a shorter run has a beam before each exploration, for as long as the beams gain.
const BEAM_WIDTHS: [usize; 3] = [256, 1024, 4096];

/// Why a search ended with no run that finishes.
///
/// ```
/// # use reprise_engine::example::Walk;
/// use std::time::Duration;
///
/// use reprise_engine::{replay, search::Search, sim::Setup};
///
/// let setup = Setup::<Walk>::new(replay::level::<Walk>("meadow")?);
/// let unsolved = Search::default().time_limit(Duration::ZERO).solve(&setup).unwrap_err();
/// assert_eq!(unsolved.proof, None);
/// assert_eq!(unsolved.closest.ticks(), 0);
/// # Ok::<(), reprise_engine::Error>(())
/// ```
#[non_exhaustive]
pub struct Unsolved<S: Simulation> {
    /// Why no run can finish, if that was proved. Otherwise the search merely stopped.
    pub proof: Option<String>,
    /// The run that came closest.
    pub closest: Inputs<S::Action>,
    /// What the search never tried.
    #[doc(hidden)]
    pub blind_spot: Option<&'static str>,
    /// Where the closest run left the player.
    player: Option<Vec2>,
    progress_percent: u64,
    states_searched: usize,
}

/// What a search is content with.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Objective {
    AnyFinish,
    /// The search goes on after a finish, until it has long found no shorter run.
    ShortestRun,
}

impl Search {
    /// Finds a run that finishes.
    ///
    /// Without a time limit, this may never return on a level that cannot be finished.
    ///
    /// # Errors
    /// If the guide proves the level impossible or gives no state to go on from, or if the time
    /// runs out first.
    pub fn solve<S: Simulation>(&self, setup: &Setup<S>) -> Result<Inputs<S::Action>, Unsolved<S>> {
        let known = &Inputs::default();
        self.on_threads(|| self.started().find(setup, known, Objective::AnyFinish))
    }

    /// Finds a run that finishes sooner than `known`, or else returns `known` up to its finish.
    ///
    /// # Errors
    /// If `known` does not finish, and the search fails as [`solve`](Self::solve) can.
    pub fn shorten<S: Simulation>(
        &self,
        setup: &Setup<S>,
        known: &Inputs<S::Action>,
    ) -> Result<Inputs<S::Action>, Unsolved<S>> {
        let search = self.started();
        let known_ticks = known.finishing_tick(setup, &search.stop);
        search.shorten_finishing_at(setup, known, known_ticks)
    }

    /// Like [`shorten`](Self::shorten), given the tick on which `known` finishes, if it does.
    pub(crate) fn shorten_finishing_at<S: Simulation>(
        &self,
        setup: &Setup<S>,
        known: &Inputs<S::Action>,
        known_ticks: Option<u32>,
    ) -> Result<Inputs<S::Action>, Unsolved<S>> {
        let found = self.on_threads(|| self.started().find(setup, known, Objective::ShortestRun));
        // A coarse search sees only a coarse copy of the known run, which may not finish.
        let Some(known_ticks) = known_ticks else {
            return found;
        };
        match found {
            Ok(found) if found.ticks() < known_ticks => Ok(found),
            _ => {
                let mut known = known.clone();
                known.truncate(known_ticks);
                Ok(known)
            }
        }
    }

    /// Searches for a finish from anywhere along `known`.
    pub(super) fn find<S: Simulation>(
        &self,
        setup: &Setup<S>,
        known: &Inputs<S::Action>,
        objective: Objective,
    ) -> Result<Inputs<S::Action>, Unsolved<S>> {
        let start = Run::new(setup);
        let guide = profile::scoped("guide", || S::guide(&start));
        if let Some(proof) = guide.impossible() {
            return Err(Unsolved::untried(Some(proof)));
        }
        let start_standing = guide.standing(start.state());
        let mut solver = Solver {
            search: self,
            objective,
            start_distance: start_standing.map_or(1, |standing| standing.distance.max(1)),
            rounds_since_gain: 0,
        };

        let mut widths = BEAM_WIDTHS
            .iter()
            .filter(|_| objective == Objective::ShortestRun);
        let mut run_beam = |tick_to_beat: u32| {
            let beam = Beam::new(self, &*guide, &start, *widths.next()?)?;
            profile::scoped("beam", || beam.run(tick_to_beat))
        };
        let faster = run_beam(known.ticks());
        let mut has_finished = faster.is_some();
        let mut best_inputs = faster.unwrap_or_else(|| known.clone());
        let mut states_searched = 0;
        let mut seed = setup.seed;
        let closest_distance = loop {
            let mut exploration = Exploration::new(self, &*guide, &start, seed);
            exploration.add_known_run(&start, &best_inputs);
            let is_full = solver.run_rounds(&mut exploration);
            // The time may be up before the exploration has played the known run through.
            if exploration.best.is_some() || !has_finished {
                best_inputs = exploration.best_inputs();
            }
            has_finished |= exploration.best.is_some();
            states_searched += exploration.tree.len();
            seed = seed.wrapping_add(1);
            if is_full {
                continue;
            }
            if !has_finished {
                break exploration.closest.distance;
            }
            drop(exploration);
            let Some(inputs) = run_beam(best_inputs.ticks()) else {
                return Ok(best_inputs);
            };
            best_inputs = inputs;
            solver.rounds_since_gain = 0;
        };

        let player = self.wrapping_up().player_after(start, &best_inputs);
        Err(Unsolved {
            proof: None,
            closest: best_inputs,
            blind_spot: guide.blind_spot(),
            player,
            progress_percent: solver.progress_percent(closest_distance),
            states_searched,
        })
    }

    fn player_after<S: Simulation>(
        &self,
        mut run: Run<S>,
        inputs: &Inputs<S::Action>,
    ) -> Option<Vec2> {
        self.play(&mut run, inputs)?;
        S::player(run.state())
    }
}

/// The part of a search for a finish that lasts across its restarts.
struct Solver<'a> {
    search: &'a Search,
    objective: Objective,
    /// The guide's distance from the start to the goal, and at least 1.
    start_distance: u32,
    rounds_since_gain: u32,
}

impl Solver<'_> {
    /// Explores until the search should end or restart. Returns `true` if the tree is full.
    fn run_rounds<S: Simulation>(&mut self, exploration: &mut Exploration<S>) -> bool {
        let max_nodes = exploration.tree.len() + MAX_NODES;
        while !self.is_done(exploration) && !self.search.is_stopped() {
            let best_before = exploration.best;
            if !profile::scoped("round", || exploration.run_round()) {
                break;
            }
            if exploration.tree.len() > max_nodes {
                return true;
            }
            if exploration.best == best_before {
                self.rounds_since_gain = self.rounds_since_gain.saturating_add(1);
            } else {
                self.rounds_since_gain = 0;
            }
            self.search.report(|| self.describe_progress(exploration));
        }
        false
    }

    fn is_done<S: Simulation>(&self, exploration: &Exploration<S>) -> bool {
        let Some(best) = exploration.best else {
            return false;
        };
        let rounds_to_pass_gain_on = 2 * exploration.tree.tick(best) / exploration.move_ticks;
        self.objective == Objective::AnyFinish
            || self.rounds_since_gain >= PATIENCE_ROUNDS + rounds_to_pass_gain_on
    }

    fn describe_progress<S: Simulation>(&self, exploration: &Exploration<S>) -> String {
        if let Some(best) = exploration.best {
            return format!("the best so far is {}", clock(exploration.tree.tick(best)));
        }
        let percent = self.progress_percent(exploration.closest.distance);
        let states = count(exploration.tree.len(), "state");
        format!("{percent}% of the way, {states}")
    }

    /// How much of the way an unfinished run at `distance` from the goal has come, up to 99.
    fn progress_percent(&self, distance: u32) -> u64 {
        let whole = u64::from(self.start_distance);
        let left = u64::from(distance).min(whole);
        (100 - 100 * left / whole).min(99)
    }
}

impl<S: Simulation> Unsolved<S> {
    /// The result of a search that has not tried any run.
    pub(super) fn untried(proof: Option<String>) -> Self {
        Self {
            proof,
            closest: Inputs::default(),
            blind_spot: None,
            player: None,
            progress_percent: 0,
            states_searched: 0,
        }
    }
}

impl<S: Simulation> fmt::Display for Unsolved<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(proof) = &self.proof {
            return write!(f, "the level is impossible: {proof}");
        }
        let states = count(self.states_searched, "state");
        let percent = self.progress_percent;
        write!(
            f,
            "no way was found in {states}; the closest run got about {percent}% of the way"
        )?;
        if let Some(player) = self.player {
            write!(f, ", to pixel {player:?}")?;
        }
        write!(f, ", by tick {}", self.closest.ticks())?;
        match self.blind_spot {
            Some(blind_spot) => write!(f, "; {blind_spot}"),
            None => Ok(()),
        }
    }
}

impl<S: Simulation> fmt::Debug for Unsolved<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<S: Simulation> From<Unsolved<S>> for Error {
    fn from(unsolved: Unsolved<S>) -> Self {
        Self::new(unsolved)
    }
}
