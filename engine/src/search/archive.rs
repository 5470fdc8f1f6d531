//! The distinct states that a search has met, and which of them to go back to next.
//!
//! Effort goes to the region with the lowest distance plus a penalty for each visit that it has had. So a dead end
//! that looks near the goal fills up, and the search spills out of it.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use rustc_hash::FxHashMap;

use super::tree::NodeId;
use crate::sim::Standing;
use crate::value::Random;

/// The penalties take turns, in quarters of a tick a visit. The first keeps at a hard jump, the second presses on,
/// and the third ignores distance, for when the guide is wrong.
const PENALTIES: [u64; 3] = [1, 24, 1 << 20];
/// A region's first visits all go to its most promising states.
const ORDERLY_VISITS: u32 = 6;

#[derive(Default)]
pub(super) struct Archive {
    /// The earliest tick of each kind of state.
    earliest: FxHashMap<u64, u32>,
    regions: Vec<Region>,
    region_index: FxHashMap<u64, u32>,
    /// For each penalty, every region by its rank.
    queues: [BTreeSet<(u64, u32)>; PENALTIES.len()],
}

struct Region {
    distance: u32,
    visits: u32,
    /// The soonest that a member is expected to finish.
    soonest: u32,
    members: Vec<NodeId>,
    /// Those not yet branched from, by when they are expected to finish.
    untried: BinaryHeap<Reverse<(u32, NodeId)>>,
}

/// A piece of work.
#[derive(Clone, Copy)]
pub(super) enum Visit {
    /// Try each move once.
    Branch(NodeId),
    /// Make many moves at random, from this seed. That also passes through states that are no news.
    Wander(NodeId, u32),
}

impl Archive {
    pub fn is_news(&self, standing: Standing, tick: u32) -> bool {
        self.earliest
            .get(&standing.kind)
            .is_none_or(|&earliest| tick < earliest)
    }

    pub fn is_empty(&self) -> bool {
        self.regions.is_empty()
    }

    /// With `racing`, a region that is reached sooner than ever counts as unvisited, so that the gain is passed on.
    pub fn add(&mut self, node: NodeId, standing: Standing, tick: u32, racing: bool) {
        let (distance, arrival) = (standing.distance, standing.distance.saturating_add(tick));
        self.earliest.insert(standing.kind, tick);
        let index = *self
            .region_index
            .entry(standing.region)
            .or_insert(self.regions.len() as u32);
        let is_new = index as usize == self.regions.len();
        if is_new {
            let (members, untried) = Default::default();
            self.regions.push(Region {
                distance,
                visits: 0,
                soonest: arrival,
                members,
                untried,
            });
        }
        let region = &mut self.regions[index as usize];
        region.members.push(node);
        region.untried.push(Reverse((arrival, node)));
        let visits = if racing && arrival < region.soonest {
            0
        } else {
            region.visits
        };
        region.soonest = region.soonest.min(arrival);
        let distance = region.distance.min(distance);
        if is_new || (distance, visits) != (region.distance, region.visits) {
            self.rank(index, distance, visits);
        }
    }

    /// The archive must not be empty.
    pub fn choose(&mut self, turn: usize, random: &mut Random) -> Visit {
        let &(_, index) = self.queues[turn % PENALTIES.len()]
            .first()
            .expect("there is a region");
        let Region {
            distance, visits, ..
        } = self.regions[index as usize];
        self.rank(index, distance, visits.saturating_add(1));
        let region = &mut self.regions[index as usize];
        match (visits < ORDERLY_VISITS || visits % 2 == 0)
            .then(|| region.untried.pop())
            .flatten()
        {
            Some(Reverse((_, node))) => Visit::Branch(node),
            None => Visit::Wander(
                region.members[random.index(region.members.len())],
                random.word(),
            ),
        }
    }

    fn rank(&mut self, index: u32, distance: u32, visits: u32) {
        let region = &mut self.regions[index as usize];
        for (queue, penalty) in self.queues.iter_mut().zip(PENALTIES) {
            let key =
                |distance, visits| (4 * u64::from(distance) + penalty * u64::from(visits), index);
            queue.remove(&key(region.distance, region.visits));
            queue.insert(key(distance, visits));
        }
        (region.distance, region.visits) = (distance, visits);
    }
}
