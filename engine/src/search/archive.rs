//! The distinct states that a search has met, and which of them to go back to next.
//!
//! Effort goes to the region with the lowest cost: its distance from the goal, plus a penalty for
//! each visit that it has had. So a dead end that looks near the goal grows costly, and the search
//! moves on.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use rustc_hash::FxHashMap;

use super::tree::NodeId;
use crate::sim::Assessment;
use crate::value::Random;

/// The cost of each tick of distance.
const COST_PER_TICK: u64 = 4;
/// The costs of a visit, which are used in turn. The first keeps trying a hard jump, the second
/// presses on, and the third ignores distance, for when the guide is wrong.
const VISIT_PENALTIES: [u64; 3] = [1, 24, 1 << 20];
/// A region's first visits all go to its most promising states. Later, every other one is random.
const GREEDY_VISITS: u32 = 6;

#[derive(Default)]
pub(super) struct Archive {
    /// The earliest tick at which each kind of state was reached.
    earliest_ticks: FxHashMap<u64, u32>,
    regions: Vec<Region>,
    /// From the hash of a region to its index in `regions`.
    region_indices: FxHashMap<u64, u32>,
    /// For each penalty, every region's cost and index, cheapest first.
    queues: [BTreeSet<(u64, u32)>; VISIT_PENALTIES.len()],
}

struct Region {
    /// The lowest distance of any member.
    distance: u32,
    visits: u32,
    /// The earliest tick at which any member is expected to finish.
    best_finish_tick: u32,
    members: Vec<NodeId>,
    /// The members not yet branched from, by the tick at which they are expected to finish.
    untried: BinaryHeap<Reverse<(u32, NodeId)>>,
}

/// A piece of work that starts from one node.
#[derive(Clone, Copy)]
pub(super) enum Visit {
    /// Tries each move once.
    Branch { node: NodeId },
    /// Makes many random moves in a row, which can also pass through states that are not novel.
    RandomWalk { node: NodeId, seed: u32 },
}

impl Archive {
    /// Whether no state of this kind has been reached by `tick`.
    pub fn is_novel(&self, standing: Assessment, tick: u32) -> bool {
        self.earliest_ticks
            .get(&standing.kind)
            .is_none_or(|&earliest| tick < earliest)
    }

    pub fn is_empty(&self) -> bool {
        self.regions.is_empty()
    }

    /// Adds a novel state.
    ///
    /// Once the search `has_solution`, a region that is reached sooner than ever counts as
    /// unvisited, so that the gain is passed on toward the goal.
    pub fn add(&mut self, node: NodeId, standing: Assessment, tick: u32, has_solution: bool) {
        self.earliest_ticks.insert(standing.kind, tick);
        let finish_tick = standing.distance.saturating_add(tick);

        let next_index = self.regions.len() as u32;
        let entry = self.region_indices.entry(standing.region);
        let index = *entry.or_insert(next_index);
        let is_new = index == next_index;
        if is_new {
            self.regions.push(Region {
                distance: standing.distance,
                visits: 0,
                best_finish_tick: finish_tick,
                members: Vec::new(),
                untried: BinaryHeap::new(),
            });
        }

        let region = &mut self.regions[index as usize];
        region.members.push(node);
        region.untried.push(Reverse((finish_tick, node)));
        let visits = if has_solution && finish_tick < region.best_finish_tick {
            0
        } else {
            region.visits
        };
        region.best_finish_tick = region.best_finish_tick.min(finish_tick);
        let distance = region.distance.min(standing.distance);
        if is_new || distance != region.distance || visits != region.visits {
            self.requeue(index, distance, visits);
        }
    }

    /// Picks a visit to the cheapest region by this turn's penalty. The archive must not be empty.
    pub fn next_visit(&mut self, turn: usize, random: &mut Random) -> Visit {
        let queue = &self.queues[turn % VISIT_PENALTIES.len()];
        let &(_, index) = queue.first().expect("there is a region");
        let region = &self.regions[index as usize];
        let is_greedy = region.visits < GREEDY_VISITS || region.visits.is_multiple_of(2);
        self.requeue(index, region.distance, region.visits.saturating_add(1));

        let region = &mut self.regions[index as usize];
        if is_greedy && let Some(Reverse((_, node))) = region.untried.pop() {
            return Visit::Branch { node };
        }
        Visit::RandomWalk {
            node: region.members[random.index(region.members.len())],
            seed: random.word(),
        }
    }

    /// Sets a region's distance and visits, and moves it to its new place in every queue.
    fn requeue(&mut self, index: u32, distance: u32, visits: u32) {
        let region = &mut self.regions[index as usize];
        for (queue, penalty) in self.queues.iter_mut().zip(VISIT_PENALTIES) {
            let cost = |distance, visits| {
                COST_PER_TICK * u64::from(distance) + penalty * u64::from(visits)
            };
            queue.remove(&(cost(region.distance, region.visits), index));
            queue.insert((cost(distance, visits), index));
        }
        region.distance = distance;
        region.visits = visits;
    }
}
