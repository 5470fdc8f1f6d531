//! A beam search for a faster run: many runs advance side by side, and the most promising go on.
//!
//! An [exploration](super::explore) is good at finding a way, but has to pass each gain on to the
//! goal by luck. Here every run of a layer is on the same tick, so a gain is never lost.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Search;
use super::tree::{NodeId, ROOT, Tree};
use crate::replay::Inputs;
use crate::sim::{Assessment, Frame, Guide, Run, Simulation, State, TICKS_PER_SECOND};

/// The limit on the states of two layers.
const MAX_BYTES: usize = 192 << 20;
const MOVE_TICKS: u32 = 4;
/// If a whole beam were in one region, its last run would count as this much further from the goal.
const CROWDING_TICKS: u64 = 600;
/// A beam that gets no nearer to the goal for this long is stuck.
const PATIENCE_TICKS: u32 = 20 * TICKS_PER_SECOND;
/// How many runs one thread takes at a time.
const RUNS_PER_TASK: usize = 8;

pub(super) struct Beam<'a, S: Simulation> {
    search: &'a Search,
    guide: &'a dyn Guide<S>,
    start: &'a Run<S>,
    /// How many runs go on from each layer.
    width: usize,
    /// How long each move is held.
    move_ticks: u32,
}

/// Where one move leads from one run of a layer.
#[derive(Clone, Copy)]
struct Candidate<A> {
    parent: usize,
    frame: Frame<A>,
    outcome: Outcome,
}

#[derive(Clone, Copy)]
enum Outcome {
    FinishedAt(u32),
    Standing(Assessment),
}

impl<'a, S: Simulation> Beam<'a, S> {
    /// A beam of `width` runs, or `None` if so many do not fit in memory.
    pub fn new(
        search: &'a Search,
        guide: &'a dyn Guide<S>,
        start: &'a Run<S>,
        width: usize,
    ) -> Option<Self> {
        let fits = 2 * width * start.state().estimated_bytes() <= MAX_BYTES;
        fits.then(|| Self {
            search,
            guide,
            start,
            width,
            move_ticks: MOVE_TICKS.next_multiple_of(search.coarse_ticks.max(1)),
        })
    }

    /// A run that finishes before `tick_to_beat`. A beam can miss one that there is.
    pub fn run(&self, tick_to_beat: u32) -> Option<Inputs<S::Action>> {
        let mut tree = Tree::new(self.start.state(), 0);
        let mut nodes: Vec<NodeId> = vec![ROOT];
        let mut states = vec![self.start.state().clone()];
        let mut spare_states = Vec::new();
        let mut seen_kinds = FxHashSet::default();
        let mut tick = self.start.state().tick();
        let mut min_distance = u32::MAX;
        let mut last_gain_tick = tick;

        while !nodes.is_empty()
            && tick < tick_to_beat.min(last_gain_tick + PATIENCE_TICKS)
            && !self.search.is_stopped()
        {
            tick += self.move_ticks;
            let candidates = self.expand(&states[..nodes.len()], &seen_kinds);
            let finishes = candidates.iter().filter_map(|it| match it.outcome {
                Outcome::FinishedAt(tick) if tick < tick_to_beat => Some((tick, it)),
                _ => None,
            });
            if let Some((tick, best)) = finishes.min_by_key(|&(tick, _)| tick) {
                let node = tree.add(nodes[best.parent], tick, best.frame);
                return Some(tree.inputs(node));
            }

            let chosen = self.choose(&candidates, &mut seen_kinds);
            self.replay(&chosen, &states, &mut spare_states);
            std::mem::swap(&mut states, &mut spare_states);
            let add = |(_, it): &(u32, Candidate<_>)| tree.add(nodes[it.parent], tick, it.frame);
            nodes = chosen.iter().map(add).collect();
            if let Some(&(distance, _)) = chosen.first()
                && distance < min_distance
            {
                min_distance = distance;
                last_gain_tick = tick;
            }
        }
        None
    }

    /// Tries each move from each state, and leaves out what is lost or has been seen before.
    fn expand(
        &self,
        states: &[State<S>],
        seen_kinds: &FxHashSet<u64>,
    ) -> Vec<Candidate<S::Action>> {
        let expand_some = |run: &mut Run<S>, (task, states): (usize, &[State<S>])| {
            let mut candidates = Vec::new();
            let mut moves = Vec::new();
            for (parent, state) in (task * RUNS_PER_TASK..).zip(states) {
                self.guide.list_moves(state, &mut moves);
                for &frame in &moves {
                    let outcome = match self.hold(run, state, frame) {
                        Some(end) if end.finished() => Outcome::FinishedAt(end.tick()),
                        Some(end) if !end.lost() => match self.guide.standing(end) {
                            Some(it) if !seen_kinds.contains(&it.kind) => Outcome::Standing(it),
                            _ => continue,
                        },
                        _ => continue,
                    };
                    candidates.push(Candidate {
                        parent,
                        frame,
                        outcome,
                    });
                }
            }
            candidates
        };
        let tasks = states.par_chunks(RUNS_PER_TASK).enumerate();
        let found = tasks.map_init(|| self.start.clone(), expand_some);
        found.flatten_iter().collect()
    }

    /// Picks the runs that go on, each with its distance. The first is the nearest to the goal.
    ///
    /// Each run of a region makes the next one of it dearer, so the beam spreads over several ways.
    fn choose(
        &self,
        candidates: &[Candidate<S::Action>],
        seen_kinds: &mut FxHashSet<u64>,
    ) -> Vec<(u32, Candidate<S::Action>)> {
        let mut standings = Vec::new();
        for (index, candidate) in candidates.iter().enumerate() {
            if let Outcome::Standing(standing) = candidate.outcome {
                standings.push((standing, index));
            }
        }
        standings.sort_unstable_by_key(|&(standing, index)| (standing.distance, index));

        let mut kinds = FxHashSet::default();
        let mut region_counts = FxHashMap::default();
        let mut ranked = Vec::new();
        for (standing, index) in standings {
            if kinds.insert(standing.kind) {
                let count: &mut u64 = region_counts.entry(standing.region).or_default();
                let cost =
                    u64::from(standing.distance) * self.width as u64 + *count * CROWDING_TICKS;
                *count += 1;
                ranked.push((cost, index, standing));
            }
        }
        ranked.sort_unstable_by_key(|&(cost, index, _)| (cost, index));
        ranked.truncate(self.width);
        seen_kinds.extend(ranked.iter().map(|(.., standing)| standing.kind));
        let with_distance = |&(_, index, standing): &(u64, usize, Assessment)| {
            (standing.distance, candidates[index])
        };
        ranked.iter().map(with_distance).collect()
    }

    /// Makes the states of the chosen runs again, which costs less than keeping every candidate's.
    fn replay(
        &self,
        chosen: &[(u32, Candidate<S::Action>)],
        parents: &[State<S>],
        states: &mut Vec<State<S>>,
    ) {
        if states.len() < chosen.len() {
            states.resize(chosen.len(), self.start.state().clone());
        }
        let tasks = states
            .par_iter_mut()
            .zip(chosen)
            .with_min_len(RUNS_PER_TASK);
        tasks.for_each_init(
            || self.start.clone(),
            |run, (state, (_, it))| {
                if let Some(end) = self.hold(run, &parents[it.parent], it.frame) {
                    state.clone_from(end);
                }
            },
        );
    }

    fn hold<'r>(
        &self,
        run: &'r mut Run<S>,
        from: &State<S>,
        frame: Frame<S::Action>,
    ) -> Option<&'r State<S>> {
        run.restore(from);
        for _ in 0..self.move_ticks {
            self.search.step(run, frame)?;
        }
        Some(run.state())
    }
}
