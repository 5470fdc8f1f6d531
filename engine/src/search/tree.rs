//! Every run that a search has kept, as a tree of holds.
//!
//! A node takes only a few bytes. Its state is made by replaying from the nearest cached ancestor.

use std::collections::VecDeque;
use std::iter::successors;

use rustc_hash::FxHashMap;

use super::Search;
use crate::replay::Inputs;
use crate::sim::{Frame, MAX_PLAYERS, PlayerInput, Run, Simulation, State};

pub(super) type NodeId = u32;
pub(super) const ROOT: NodeId = 0;

/// The limit on cached states. Which states are cached changes the speed, and never the result.
const MAX_CACHE_BYTES: usize = 192 << 20;
/// A state is worth caching once it takes this long to replay.
const MIN_CACHE_GAP_TICKS: u32 = 12;

pub(super) struct Tree<S: Simulation> {
    nodes: Vec<Node>,
    /// Each frame that some node holds. There are few, and a frame is large beside a node.
    frames: Vec<Frame<S::Action>>,
    frame_indices: FxHashMap<[PlayerInput; MAX_PLAYERS], u32>,
    cache: FxHashMap<NodeId, Box<State<S>>>,
    /// The cached nodes, oldest first. The root is not listed, so it is never evicted.
    eviction_queue: VecDeque<NodeId>,
    max_cached: usize,
}

/// The run of the parent, and then one frame held until `tick`.
struct Node {
    parent: NodeId,
    tick: u32,
    frame_index: u32,
}

/// A node's state, to pass to [`Tree::cache`].
pub(super) struct Snapshot<S: Simulation> {
    node: NodeId,
    state: Box<State<S>>,
}

impl<S: Simulation> Tree<S> {
    /// Caching is off if the world is so large that one round's snapshots would not fit.
    pub fn new(start: &State<S>, snapshots_per_round: usize) -> Self {
        let mut max_cached = MAX_CACHE_BYTES / start.estimated_bytes();
        if max_cached < snapshots_per_round {
            max_cached = 0;
        }
        let root = Node {
            parent: ROOT,
            tick: start.tick(),
            frame_index: 0,
        };
        Self {
            nodes: vec![root],
            frames: vec![Frame::EMPTY],
            frame_indices: FxHashMap::default(),
            cache: FxHashMap::from_iter([(ROOT, Box::new(start.clone()))]),
            eviction_queue: VecDeque::new(),
            max_cached,
        }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn tick(&self, id: NodeId) -> u32 {
        self.node(id).tick
    }

    pub fn add(&mut self, parent: NodeId, tick: u32, frame: Frame<S::Action>) -> NodeId {
        let frame_index = *self.frame_indices.entry(frame.inputs()).or_insert_with(|| {
            self.frames.push(frame);
            self.frames.len() as u32 - 1
        });
        self.nodes.push(Node {
            parent,
            tick,
            frame_index,
        });
        self.nodes.len() as NodeId - 1
    }

    /// Keeps a snapshot, and evicts the oldest if the cache is full.
    pub fn cache(&mut self, snapshot: Snapshot<S>) {
        if self.cache.insert(snapshot.node, snapshot.state).is_none() {
            self.eviction_queue.push_back(snapshot.node);
        }
        if self.eviction_queue.len() > self.max_cached
            && let Some(oldest) = self.eviction_queue.pop_front()
        {
            self.cache.remove(&oldest);
        }
    }

    /// Brings `run` to the state of `target`, unless the search is stopped on the way.
    ///
    /// If that took long, returns a snapshot of the parent, which serves the siblings too.
    pub fn seek(&self, target: NodeId, run: &mut Run<S>, search: &Search) -> Option<Snapshot<S>> {
        let uncached: Vec<NodeId> = self
            .path_to_root(target)
            .take_while(|id| !self.cache.contains_key(id))
            .collect();
        let cached = match uncached.last() {
            Some(&earliest) => self.node(earliest).parent,
            None => target,
        };
        run.restore(&self.cache[&cached]);

        let mut snapshot = None;
        for &id in uncached.iter().rev() {
            let node = self.node(id);
            let parent_tick = self.tick(node.parent);
            if id == target
                && self.max_cached > 0
                && parent_tick - self.tick(cached) >= MIN_CACHE_GAP_TICKS
            {
                snapshot = Some(Snapshot {
                    node: node.parent,
                    state: Box::new(run.state().clone()),
                });
            }
            for _ in parent_tick..node.tick {
                search.step(run, self.frames[node.frame_index as usize])?;
            }
        }
        snapshot
    }

    /// The inputs that lead from the root to `target`.
    pub fn inputs(&self, target: NodeId) -> Inputs<S::Action> {
        let mut holds = Vec::new();
        for id in self.path_to_root(target) {
            let node = self.node(id);
            holds.push((
                node.tick - self.tick(node.parent),
                self.frames[node.frame_index as usize],
            ));
        }
        holds.reverse();
        Inputs::from_holds(holds)
    }

    fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    /// A node and then its ancestors, the root included.
    fn path_to_root(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(id), |&id| (id != ROOT).then(|| self.node(id).parent))
    }
}
