//! One search for the goal: rounds of visits, made in parallel and then recorded in order.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::Search;
use super::archive::{Archive, Visit};
use super::random_player::random_move;
use super::tree::{NodeId, ROOT, Snapshot, Tree};
use crate::replay::{Inputs, MAX_TICKS};
use crate::sim::{Assessment, Frame, Guide, Run, Simulation, State};
use crate::value::Random;

/// A round's size is fixed, so that the result does not depend on the number of threads.
const VISITS_PER_ROUND: usize = 48;
/// About how long a move is held.
const MOVE_TICKS: u32 = 6;
const MOVES_PER_WALK: usize = 16;

pub(super) type Goal<'a, S> = &'a (dyn Fn(&Run<S>) -> bool + Sync);

pub(super) struct Exploration<'a, S: Simulation> {
    search: &'a Search,
    guide: &'a dyn Guide<S>,
    pub tree: Tree<S>,
    archive: Archive,
    random: Random,
    /// One for each thread, so that no visit has to allocate a world.
    workspaces: Vec<Mutex<Workspace<S>>>,
    /// Inputs change only on multiples of this.
    input_period_ticks: u32,
    /// [`MOVE_TICKS`], rounded to a whole number of input periods.
    pub move_ticks: u32,
    /// A state that this accepts counts as a finish too.
    pub other_goal: Option<Goal<'a, S>>,
    /// The earliest finish so far.
    pub best: Option<NodeId>,
    pub closest: Closest,
}

/// The node that is nearest to the goal. Of two that are as near, the older one sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Closest {
    pub distance: u32,
    node: NodeId,
}

/// A thread's scratch worlds, aligned so that no two threads share a cache line.
#[repr(align(128))]
struct Workspace<S: Simulation> {
    run: Run<S>,
    branch_point: State<S>,
    moves: Vec<Frame<S::Action>>,
}

/// Where holding a frame led.
struct Step<A> {
    frame: Frame<A>,
    tick: u32,
    /// Whether the run finished, and sooner than the best so far.
    finished: bool,
    /// Whether the run is worth going on with.
    can_continue: bool,
    /// How the state stands, if the archive has none like it that is as early.
    novel_standing: Option<Assessment>,
}

impl<A> Step<A> {
    fn is_useful(&self) -> bool {
        self.finished || self.novel_standing.is_some()
    }
}

struct VisitResult<S: Simulation> {
    /// A branch's steps each start from its node. A random walk's follow one another.
    steps: Vec<Step<S::Action>>,
    snapshot: Option<Snapshot<S>>,
}

impl<'a, S: Simulation> Exploration<'a, S> {
    pub fn new(search: &'a Search, guide: &'a dyn Guide<S>, start: &Run<S>, seed: u64) -> Self {
        let input_period_ticks = search.coarse_ticks.max(1);
        let periods_per_move = ((MOVE_TICKS + input_period_ticks / 2) / input_period_ticks).max(1);

        let mut archive = Archive::default();
        let mut closest = Closest {
            distance: u32::MAX,
            node: ROOT,
        };
        if let Some(standing) = guide.standing(start.state()) {
            archive.add(ROOT, standing, 0, false);
            closest.distance = standing.distance;
        }

        let mut workspaces = Vec::new();
        for _ in 0..rayon::current_num_threads() {
            workspaces.push(Mutex::new(Workspace {
                run: start.clone(),
                branch_point: start.state().clone(),
                moves: Vec::new(),
            }));
        }

        Self {
            search,
            guide,
            tree: Tree::new(start.state(), VISITS_PER_ROUND),
            archive,
            random: Random::new(seed),
            workspaces,
            input_period_ticks,
            move_ticks: input_period_ticks * periods_per_move,
            other_goal: None,
            best: start.state().finished().then_some(ROOT),
            closest,
        }
    }

    /// Records a known run, so that the search can go on from anywhere along it.
    pub fn add_known_run(&mut self, start: &Run<S>, inputs: &Inputs<S::Action>) {
        let period = self.input_period_ticks;
        let sampled_frames = inputs.frames_after(0).step_by(period as usize);
        let coarse_inputs = Inputs::from_holds(sampled_frames.map(|frame| (period, frame)));

        let mut run = start.clone();
        let mut node = ROOT;
        for (mut ticks_left, frame) in coarse_inputs.holds() {
            while ticks_left > 0 && !run.state().is_over() {
                let ticks = ticks_left.min(self.move_ticks);
                ticks_left -= ticks;
                let Some(step) = self.hold(&mut run, frame, ticks) else {
                    return;
                };
                node = self.record(node, &step);
            }
        }
    }

    /// The inputs of the earliest finish, or else of the run that came closest.
    pub fn best_inputs(&self) -> Inputs<S::Action> {
        self.tree.inputs(self.best.unwrap_or(self.closest.node))
    }

    /// Makes one round of visits. Returns `false` if there is no state to go on from.
    pub fn run_round(&mut self) -> bool {
        if self.archive.is_empty() {
            return false;
        }
        let visits: Vec<Visit> = (0..VISITS_PER_ROUND)
            .map(|turn| self.archive.next_visit(turn, &mut self.random))
            .collect();
        let results: Vec<VisitResult<S>> = visits
            .par_iter()
            .with_max_len(1)
            .map(|&visit| self.visit(visit))
            .collect();

        for (visit, result) in visits.into_iter().zip(results) {
            if let Some(snapshot) = result.snapshot {
                self.tree.cache(snapshot);
            }
            match visit {
                Visit::Branch { node } => {
                    for step in &result.steps {
                        self.record(node, step);
                    }
                }
                Visit::RandomWalk { mut node, .. } => {
                    for step in &result.steps {
                        node = self.record(node, step);
                    }
                }
            }
        }
        true
    }

    fn visit(&self, visit: Visit) -> VisitResult<S> {
        let (Visit::Branch { node } | Visit::RandomWalk { node, .. }) = visit;
        if self.tree.tick(node) >= self.last_useful_tick() || self.search.is_stopped() {
            return VisitResult {
                steps: Vec::new(),
                snapshot: None,
            };
        }
        let thread = rayon::current_thread_index().unwrap_or(0);
        let workspace = &self.workspaces[thread % self.workspaces.len()];
        let mut workspace = workspace.lock().unwrap_or_else(PoisonError::into_inner);

        let snapshot = self.tree.seek(node, &mut workspace.run, self.search);
        let steps = match visit {
            Visit::Branch { .. } => self.branch(&mut workspace),
            Visit::RandomWalk { seed, .. } => self.random_walk(&mut workspace, seed),
        };
        VisitResult { steps, snapshot }
    }

    /// Tries each of the guide's moves from the workspace's state, and returns the useful steps.
    fn branch(&self, workspace: &mut Workspace<S>) -> Vec<Step<S::Action>> {
        let Workspace {
            run,
            branch_point,
            moves,
        } = workspace;
        branch_point.clone_from(run.state());
        let mut steps = Vec::new();
        self.guide.list_moves(branch_point, moves);
        for &frame in &*moves {
            run.restore(branch_point);
            let Some(step) = self.hold(run, frame, self.move_ticks) else {
                break;
            };
            if step.is_useful() {
                steps.push(step);
            }
        }
        steps
    }

    /// Makes random moves in a row, and returns the steps up to the last useful one.
    fn random_walk(&self, workspace: &mut Workspace<S>, seed: u32) -> Vec<Step<S::Action>> {
        let Workspace { run, moves, .. } = workspace;
        let random = &mut Random::new(seed.into());
        // Some walks change moves often. Others hold one for long, which is how a search waits.
        let change_percent = [60, 30, 8][random.index(3)];
        let periods_per_move = (self.move_ticks / self.input_period_ticks) as usize;

        let mut steps = Vec::with_capacity(MOVES_PER_WALK);
        let mut frame = run.state().input();
        while steps.len() < MOVES_PER_WALK {
            let mut ticks = self.move_ticks;
            if steps.is_empty() || random.chance(change_percent) {
                self.guide.list_moves(run.state(), moves);
                frame = random_move(moves, random);
                let periods = 1 + random.index(periods_per_move) as u32;
                ticks = periods * self.input_period_ticks;
            }
            let Some(step) = self.hold(run, frame, ticks) else {
                break;
            };
            let can_continue = step.can_continue;
            steps.push(step);
            if !can_continue {
                break;
            }
        }
        while steps.last().is_some_and(|step| !step.is_useful()) {
            steps.pop();
        }
        steps
    }

    /// Plays one frame for some ticks, and judges the state that results, unless it is stopped.
    fn hold(
        &self,
        run: &mut Run<S>,
        frame: Frame<S::Action>,
        ticks: u32,
    ) -> Option<Step<S::Action>> {
        let mut is_at_goal = false;
        for _ in 0..ticks {
            self.search.step(run, frame)?;
            if let Some(is_goal) = self.other_goal
                && run.state().tick() <= self.last_useful_tick()
                && is_goal(run)
            {
                is_at_goal = true;
                break;
            }
        }
        let state = run.state();
        is_at_goal |= state.finished();
        let tick = state.tick();
        let is_in_time = tick <= self.last_useful_tick();
        let mut standing = self.guide.standing(state);
        if !is_in_time || is_at_goal || state.lost() {
            standing = None;
        }
        Some(Step {
            frame,
            tick,
            finished: is_at_goal && is_in_time,
            can_continue: standing.is_some(),
            novel_standing: standing.filter(|&standing| self.archive.is_novel(standing, tick)),
        })
    }

    /// Adds a step to the tree, and to the archive if it is novel. Returns its node.
    fn record(&mut self, parent: NodeId, step: &Step<S::Action>) -> NodeId {
        let node = self.tree.add(parent, step.tick, step.frame);
        // Both tests are made again, since another visit of the same round may have done better.
        if step.finished && step.tick <= self.last_useful_tick() {
            self.best = Some(node);
        }
        if let Some(standing) = step.novel_standing
            && self.archive.is_novel(standing, step.tick)
        {
            let has_solution = self.best.is_some();
            self.archive.add(node, standing, step.tick, has_solution);
            let distance = standing.distance;
            self.closest = self.closest.min(Closest { distance, node });
        }
        node
    }

    /// The last tick on which a finish would beat the best so far.
    fn last_useful_tick(&self) -> u32 {
        match self.best {
            Some(best) => self.tree.tick(best).saturating_sub(1),
            None => MAX_TICKS,
        }
    }
}
