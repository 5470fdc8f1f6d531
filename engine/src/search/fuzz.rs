//! Playing at random, with every tick checked.
//!
//! Random play alone would never leave a level's first screen. So it is done in short episodes from
//! many start points: some along a route that a short search finds, and one wherever an episode
//! reaches a new region.

use std::fmt;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::checked_run::{CheckedRun, Violation, catch_quietly};
use super::explore::Exploration;
use super::random_player::RandomPlayer;
use super::{Condition, Search};
use crate::replay::{Inputs, MAX_TICKS};
use crate::sim::{Guide, Run, Setup, Simulation};
use crate::value::Random;
use crate::wording::count;

const EPISODES_PER_ROUND: usize = 16;
const EPISODE_TICKS: u32 = 400;
/// Each tick is redone from a copy. This often, it is also redone from a saved and loaded state.
const SAVE_PERIOD_TICKS: u32 = 64;

/// The search for a route gets one round for this many ticks of fuzzing, up to a limit.
const TICKS_PER_ROUTE_ROUND: u64 = 2000;
const MAX_ROUTE_ROUNDS: u64 = 2000;
const START_POINTS_ON_ROUTE: usize = 64;

/// The limits on the memory that the start points of one setup take, and on their number.
const MAX_POOL_BYTES: usize = 32 << 20;
const MAX_POOL_SIZE: usize = 1000;
/// Half of the episodes start from one of this many newest start points, to push further.
const RECENT_START_POINTS: usize = 8;
/// A state becomes a start point only if the player survives it by this long. Otherwise most
/// would be in mid-fall over a pit.
const SURVIVAL_TICKS: u32 = 20;
/// Start points come before this tick, so that no episode reaches the limit on a run's length.
const START_TICK_LIMIT: u32 = MAX_TICKS / 2;

/// How much [`Search::fuzz`] played without finding a violation.
///
/// ```
/// # use reprise_engine::example::Walk;
/// use reprise_engine::{replay, search::Search, sim::Setup};
///
/// let setup = Setup::<Walk>::new(replay::level::<Walk>("meadow")?);
/// let coverage = Search::default().fuzz(&setup, 1000).unwrap();
/// assert_eq!(coverage.ticks, 1000);
/// # Ok::<(), reprise_engine::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coverage {
    /// How many ticks were checked.
    pub ticks: u64,
    /// How many of the guide's regions were reached.
    pub regions: usize,
    /// How many times random play finished the level.
    pub finishes: u64,
}

/// A shrunk run that breaks an invariant on its last tick, from [`Search::fuzz`].
///
/// ```
/// # use reprise_engine::example::Walk;
/// use reprise_engine::{replay, search::Search, sim::Setup};
///
/// let setup = Setup::<Walk>::new(replay::level::<Walk>("meadow")?);
/// match Search::default().fuzz(&setup, 1000) {
///     Ok(coverage) => assert!(coverage.regions > 0),
///     Err(finding) => panic!("{} at tick {}", finding.message, finding.inputs.ticks()),
/// }
/// # Ok::<(), reprise_engine::Error>(())
/// ```
#[non_exhaustive]
pub struct Finding<S: Simulation> {
    /// The run's setup, which may be in the sandbox and have upgrades.
    pub setup: Setup<S>,
    /// The frames that lead to the violation.
    pub inputs: Inputs<S::Action>,
    /// What was wrong.
    pub message: String,
}

impl<S: Simulation> fmt::Debug for Finding<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            inputs, message, ..
        } = self;
        write!(f, "at tick {}, {message}, after {inputs:?}", inputs.ticks())
    }
}

impl Search {
    /// Plays `ticks` ticks at random, half of them in the sandbox with every upgrade.
    ///
    /// The first call installs a panic hook for the whole process. It silences the panics that a
    /// search catches, and passes all others to the hook that was there before.
    ///
    /// # Errors
    /// Returns a shrunk run if, on any tick, something panics, [`Simulation::check`] fails, the
    /// world is full, or a restored copy of the last state leads to a different state.
    pub fn fuzz<S: Simulation>(
        &self,
        setup: &Setup<S>,
        ticks: u64,
    ) -> Result<Coverage, Box<Finding<S>>> {
        let sandbox = Setup {
            sandbox: true,
            upgrades: S::UPGRADES.to_vec(),
            ..setup.clone()
        };
        let setups = [setup, &sandbox];
        let search = self.started();
        let mut failure = match self.on_threads(|| Fuzzer::new(&search, setups).run(ticks)) {
            Ok(coverage) => return Ok(coverage),
            Err(failure) => failure,
        };

        let setup = setups[failure.setup_index].clone();
        let same_fault = Condition::Violation(Some(failure.violation.fault));
        // Shrinking can fail, since a fault that depends on more than the state need not recur.
        if let Some(shrunk) = search.shrink_to(&setup, &failure.inputs, same_fault)
            && let Some(violation) = shrunk.violation
        {
            failure.inputs = shrunk.inputs;
            failure.violation = violation;
        }
        Err(Box::new(Finding {
            setup,
            inputs: failure.inputs,
            message: failure.violation.message,
        }))
    }
}

struct Fuzzer<'a, S: Simulation> {
    search: &'a Search,
    guide: Box<dyn Guide<S>>,
    /// One for the given setup, and one for the sandbox.
    pools: [Pool<S>; 2],
    /// How many states fit in [`MAX_POOL_BYTES`].
    max_states: usize,
    random: Random,
    coverage: Coverage,
}

/// The start points of one setup, and the regions that have been reached in it.
struct Pool<S: Simulation> {
    /// Oldest first. The first is tick 0, and is never evicted.
    start_points: Vec<StartPoint<S>>,
    seen_regions: FxHashSet<u64>,
}

/// A state to start episodes from, and the inputs that lead to it.
struct StartPoint<S: Simulation> {
    run: Run<S>,
    inputs: Inputs<S::Action>,
}

/// An episode that is yet to be played.
struct Plan {
    setup_index: usize,
    start_index: usize,
    ticks: u32,
    seed: u32,
}

/// What came of a stretch of random play.
struct Episode<S: Simulation> {
    /// The inputs from tick 0, those of the start point included.
    inputs: Inputs<S::Action>,
    ticks: u32,
    finished: bool,
    violation: Option<Violation>,
    new_regions: Vec<u64>,
    /// The last state in a new region that the player survived.
    new_start: Option<Run<S>>,
}

/// A violation, before shrinking.
struct Failure<A> {
    setup_index: usize,
    inputs: Inputs<A>,
    violation: Violation,
}

impl<'a, S: Simulation> Fuzzer<'a, S> {
    fn new(search: &'a Search, setups: [&Setup<S>; 2]) -> Self {
        let pools = setups.map(Pool::new);
        let start = pools[0].start();
        Self {
            search,
            guide: S::guide(start),
            max_states: (MAX_POOL_BYTES / start.state().estimated_bytes()).max(1),
            pools,
            random: Random::new(setups[0].seed),
            coverage: Coverage::default(),
        }
    }

    fn run(mut self, total_ticks: u64) -> Result<Coverage, Failure<S::Action>> {
        // A panic ends the search for a route, and is left for the episodes to find and shrink.
        let _ = catch_quietly(|| {
            let route = self.find_route(total_ticks);
            for pool in &mut self.pools {
                let max_count = self.max_states.min(START_POINTS_ON_ROUTE);
                pool.add_start_points_along(&route, max_count, self.search);
            }
        });

        while self.coverage.ticks < total_ticks && !self.search.is_stopped() {
            let plans = self.plan_round(total_ticks - self.coverage.ticks);
            let episodes: Vec<Episode<S>> = plans
                .par_iter()
                .with_max_len(1)
                .map(|plan| self.play(plan))
                .collect();
            for (plan, episode) in plans.iter().zip(episodes) {
                self.record(plan.setup_index, episode)?;
            }

            let [given, sandbox] = &self.pools;
            let only_in_sandbox = sandbox.seen_regions.difference(&given.seen_regions);
            self.coverage.regions = given.seen_regions.len() + only_in_sandbox.count();
            self.search
                .report(|| format!("{} of {}", self.coverage.ticks, count(total_ticks, "tick")));
        }
        Ok(self.coverage)
    }

    /// Searches briefly for the goal, and returns the run that gets furthest.
    fn find_route(&self, total_ticks: u64) -> Inputs<S::Action> {
        // On a slow level, the route must leave time for what is to be checked.
        let search = &self
            .search
            .clone()
            .with_stop(self.search.stop.with_third_of_time());
        let mut exploration = Exploration::new(search, &*self.guide, self.pools[0].start(), 0);
        let rounds = (total_ticks / TICKS_PER_ROUTE_ROUND).min(MAX_ROUTE_ROUNDS);
        for _ in 0..rounds {
            if exploration.best.is_some() || search.is_stopped() || !exploration.run_round() {
                break;
            }
        }
        exploration.best_inputs()
    }

    /// Plans episodes for the two setups in turn, of at most `ticks_left` in all.
    fn plan_round(&mut self, mut ticks_left: u64) -> Vec<Plan> {
        // A world too large to keep many of is too large to play many of at once.
        let episodes = EPISODES_PER_ROUND.min(self.pools.len() * self.max_states);
        let mut plans = Vec::with_capacity(episodes);
        for turn in 0..episodes {
            let ticks = ticks_left.min(EPISODE_TICKS.into());
            ticks_left -= ticks;

            let setup_index = turn % self.pools.len();
            let pool_size = self.pools[setup_index].start_points.len();
            let choices = if self.random.chance(50) {
                pool_size.min(RECENT_START_POINTS)
            } else {
                pool_size
            };
            plans.push(Plan {
                setup_index,
                start_index: pool_size - 1 - self.random.index(choices),
                ticks: ticks as u32,
                seed: self.random.word(),
            });
        }
        plans
    }

    /// Plays one episode, until its ticks are used up, it finishes or it finds a violation.
    fn play(&self, plan: &Plan) -> Episode<S> {
        let pool = &self.pools[plan.setup_index];
        let start = &pool.start_points[plan.start_index];
        let mut episode = Episode {
            inputs: start.inputs.clone(),
            ticks: 0,
            finished: false,
            violation: None,
            new_regions: Vec::new(),
            new_start: None,
        };
        if self.search.is_stopped() {
            return episode;
        }
        let mut checked = CheckedRun::new(start.run.clone(), SAVE_PERIOD_TICKS);
        let random = &mut Random::new(plan.seed.into());
        let mut player = RandomPlayer::new(random);
        // A state in a new region, which becomes a start point if the player survives it.
        let mut candidate: Option<Run<S>> = None;

        while episode.ticks < plan.ticks {
            let (frame, hold_ticks) = player.next_hold(&checked.run, &*self.guide, random);
            for _ in 0..hold_ticks.min(plan.ticks - episode.ticks) {
                episode.ticks += 1;
                let pushed = episode.inputs.push(1, frame);
                pushed.expect("no start point is near the limit on length");
                episode.violation = checked.step(frame).err();
                episode.finished = checked.run.state().finished();
                if episode.violation.is_some()
                    || checked.run.state().is_over()
                    || self.search.is_stopped()
                {
                    return episode;
                }
            }

            let tick = checked.run.state().tick();
            let region = match self.guide.standing(checked.run.state()) {
                Some(standing) if tick < START_TICK_LIMIT => standing.region,
                _ => {
                    candidate = None;
                    continue;
                }
            };
            if let Some(run) = &candidate
                && run.state().tick() + SURVIVAL_TICKS <= tick
            {
                episode.new_start = candidate.take();
            }
            if !pool.seen_regions.contains(&region) {
                episode.new_regions.push(region);
                if candidate.is_none() {
                    candidate = Some(checked.run.clone());
                }
            }
        }
        episode
    }

    /// Adds an episode to the coverage and to its setup's pool, unless it found a violation.
    fn record(
        &mut self,
        setup_index: usize,
        episode: Episode<S>,
    ) -> Result<(), Failure<S::Action>> {
        let mut inputs = episode.inputs;
        if let Some(violation) = episode.violation {
            return Err(Failure {
                setup_index,
                inputs,
                violation,
            });
        }
        self.coverage.ticks += u64::from(episode.ticks);
        self.coverage.finishes += u64::from(episode.finished);

        let pool = &mut self.pools[setup_index];
        pool.seen_regions.extend(episode.new_regions);
        if let Some(run) = episode.new_start {
            inputs.truncate(run.state().tick());
            pool.start_points.push(StartPoint { run, inputs });
        }
        let pool_size = pool.start_points.len();
        if pool_size > self.max_states.min(MAX_POOL_SIZE) {
            let evicted = 1 + self.random.index(pool_size - 1);
            pool.start_points.remove(evicted);
        }
        Ok(())
    }
}

impl<S: Simulation> Pool<S> {
    fn new(setup: &Setup<S>) -> Self {
        let start = StartPoint {
            run: Run::new(setup),
            inputs: Inputs::default(),
        };
        Self {
            start_points: vec![start],
            seen_regions: FxHashSet::default(),
        }
    }

    /// The run at tick 0.
    fn start(&self) -> &Run<S> {
        &self.start_points[0].run
    }

    /// Adds up to `max_count` start points, evenly spaced along a route from tick 0.
    fn add_start_points_along(
        &mut self,
        route: &Inputs<S::Action>,
        max_count: usize,
        search: &Search,
    ) {
        let spacing_ticks = route.ticks().div_ceil(max_count as u32);
        let mut run = self.start().clone();
        for (tick, frame) in (1..START_TICK_LIMIT).zip(route.frames_after(0)) {
            if search.step(&mut run, frame).is_none() {
                break;
            }
            if tick.is_multiple_of(spacing_ticks) && !run.state().is_over() {
                let mut inputs = route.clone();
                inputs.truncate(tick);
                self.start_points.push(StartPoint {
                    run: run.clone(),
                    inputs,
                });
            }
        }
    }
}
