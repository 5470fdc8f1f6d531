//! One search for the goal: rounds of visits, made in parallel and then taken into the archive in order.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::Search;
use super::archive::{Archive, Visit};
use super::tree::{NodeId, ROOT, Tree, Waypoint};
use crate::replay::{Inputs, MAX_TICKS};
use crate::sim::{Frame, Guide, Run, Simulation, Standing, State};
use crate::value::Random;

/// Fixed, so that the result does not depend on the number of threads.
const VISITS_A_ROUND: usize = 48;
/// About how long a move is held.
const MOVE_TICKS: u32 = 6;
const MOVES_A_WANDER: usize = 16;

pub(super) struct Exploration<'a, S: Simulation> {
    search: &'a Search,
    guide: &'a dyn Guide<S>,
    pub tree: Tree<S>,
    archive: Archive,
    random: Random,
    /// One for each thread, so that no visit has to allocate a world.
    benches: Vec<Mutex<Bench<S>>>,
    /// Inputs change only on multiples of this.
    grain_ticks: u32,
    pub move_ticks: u32,
    /// The soonest finish.
    pub best: Option<NodeId>,
    /// The lowest distance, and where.
    pub closest: (u32, NodeId),
}

/// Aligned so that two threads' benches share no cache line.
#[repr(align(128))]
struct Bench<S: Simulation> {
    run: Run<S>,
    fork: State<S>,
}

/// Where holding a frame led.
struct Step<A> {
    frame: Frame<A>,
    tick: u32,
    finished: bool,
    /// Only if the state is news.
    standing: Option<Standing>,
}

impl<A> Step<A> {
    fn is_news(&self) -> bool {
        self.finished || self.standing.is_some()
    }
}

/// The steps of a branch each start from its node, and those of a wander follow one another.
type Harvest<S> = (Vec<Step<<S as Simulation>::Action>>, Option<Waypoint<S>>);

impl<'a, S: Simulation> Exploration<'a, S> {
    pub fn new(search: &'a Search, guide: &'a dyn Guide<S>, start: &Run<S>, seed: u64) -> Self {
        let grain_ticks = search.coarse.max(1);
        let bench = || {
            Mutex::new(Bench {
                run: start.clone(),
                fork: start.state().clone(),
            })
        };
        let standing = guide.standing(start.state());
        let mut archive = Archive::default();
        standing
            .into_iter()
            .for_each(|standing| archive.add(ROOT, standing, 0, false));
        Self {
            search,
            guide,
            tree: Tree::new(start.state(), VISITS_A_ROUND),
            archive,
            random: Random::new(seed),
            benches: std::iter::repeat_with(bench)
                .take(rayon::current_num_threads())
                .collect(),
            grain_ticks,
            move_ticks: grain_ticks * ((MOVE_TICKS + grain_ticks / 2) / grain_ticks).max(1),
            best: start.state().finished().then_some(ROOT),
            closest: (
                standing.map_or(u32::MAX, |standing| standing.distance),
                ROOT,
            ),
        }
    }

    /// Takes in a known run, so that the search can go on from anywhere along it.
    pub fn follow(&mut self, start: &Run<S>, inputs: &Inputs<S::Action>) {
        let (mut run, mut node) = (start.clone(), ROOT);
        let on_the_grain = inputs.frames_after(0).step_by(self.grain_ticks as usize);
        for (mut ticks, frame) in
            Inputs::of_holds(on_the_grain.map(|frame| (self.grain_ticks, frame))).holds()
        {
            while ticks > 0 && !run.state().finished() && !self.search.is_stopped() {
                let piece = ticks.min(self.move_ticks);
                ticks -= piece;
                let (step, _) = self.hold(&mut run, frame, piece);
                node = self.take(node, &step);
            }
        }
    }

    /// Returns `false` if there is nowhere to go on from.
    pub fn round(&mut self) -> bool {
        if self.archive.is_empty() {
            return false;
        }
        let visits: Vec<Visit> = (0..VISITS_A_ROUND)
            .map(|turn| self.archive.choose(turn, &mut self.random))
            .collect();
        let harvests: Vec<Harvest<S>> = visits
            .par_iter()
            .with_max_len(1)
            .map(|&visit| self.visit(visit))
            .collect();
        for (visit, (steps, waypoint)) in visits.into_iter().zip(harvests) {
            waypoint
                .into_iter()
                .for_each(|waypoint| self.tree.save(waypoint));
            match visit {
                Visit::Branch(node) => steps.iter().for_each(|step| _ = self.take(node, step)),
                Visit::Wander(node, _) => {
                    _ = steps.iter().fold(node, |node, step| self.take(node, step))
                }
            }
        }
        true
    }

    fn visit(&self, visit: Visit) -> Harvest<S> {
        let (Visit::Branch(node) | Visit::Wander(node, _)) = visit;
        if self.tree.tick(node) >= self.last_useful_tick() || self.search.is_stopped() {
            return (Vec::new(), None);
        }
        let bench = &self.benches[rayon::current_thread_index().unwrap_or(0) % self.benches.len()];
        let Bench { run, fork } = &mut *bench.lock().unwrap_or_else(PoisonError::into_inner);
        let waypoint = self.tree.visit(node, run);
        let steps = match visit {
            Visit::Branch(_) => self.branch(run, fork),
            Visit::Wander(_, seed) => self.wander(run, &mut Random::new(seed.into())),
        };
        (steps, waypoint)
    }

    fn branch(&self, run: &mut Run<S>, fork: &mut State<S>) -> Vec<Step<S::Action>> {
        fork.clone_from(run.state());
        let try_move = |&frame| {
            run.restore(fork);
            self.hold(run, frame, self.move_ticks).0
        };
        self.guide
            .moves(fork)
            .iter()
            .map(try_move)
            .filter(Step::is_news)
            .collect()
    }

    fn wander(&self, run: &mut Run<S>, random: &mut Random) -> Vec<Step<S::Action>> {
        // Some wanders fidget, and some hold one move for long, which is how a search comes to wait.
        let change_percent = [60, 30, 8][random.index(3)];
        let (mut steps, mut frame) = (Vec::with_capacity(MOVES_A_WANDER), run.state().input());
        while steps.len() < MOVES_A_WANDER {
            let mut ticks = self.move_ticks;
            if steps.is_empty() || random.chance(change_percent) {
                let moves = self.guide.moves(run.state());
                frame = moves
                    .get(random.index(moves.len()))
                    .copied()
                    .unwrap_or_default();
                ticks = self.grain_ticks
                    * (1 + random.index((ticks / self.grain_ticks) as usize) as u32);
            }
            let (step, goes_on) = self.hold(run, frame, ticks);
            steps.push(step);
            if !goes_on {
                break;
            }
        }
        steps.truncate(
            steps
                .iter()
                .rposition(Step::is_news)
                .map_or(0, |last| last + 1),
        );
        steps
    }

    /// Also returns whether the run is worth going on with.
    fn hold(
        &self,
        run: &mut Run<S>,
        frame: Frame<S::Action>,
        ticks: u32,
    ) -> (Step<S::Action>, bool) {
        (0..ticks).for_each(|_| run.step(frame));
        let (state, tick) = (run.state(), run.state().tick());
        let is_in_time = tick <= self.last_useful_tick();
        let standing = self
            .guide
            .standing(state)
            .filter(|_| is_in_time && !state.finished());
        let news = standing.filter(|&standing| self.archive.is_news(standing, tick));
        (
            Step {
                frame,
                tick,
                finished: state.finished() && is_in_time,
                standing: news,
            },
            standing.is_some(),
        )
    }

    fn take(&mut self, parent: NodeId, step: &Step<S::Action>) -> NodeId {
        let node = self.tree.add(parent, step.tick, step.frame);
        if step.finished && step.tick <= self.last_useful_tick() {
            self.best = Some(node);
        }
        // Another visit of the same round may have got there first.
        if let Some(standing) = step
            .standing
            .filter(|&standing| self.archive.is_news(standing, step.tick))
        {
            self.archive
                .add(node, standing, step.tick, self.best.is_some());
            self.closest = self.closest.min((standing.distance, node));
        }
        node
    }

    fn last_useful_tick(&self) -> u32 {
        self.best
            .map_or(MAX_TICKS, |best| self.tree.tick(best).saturating_sub(1))
    }
}
