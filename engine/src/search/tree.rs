//! Every run that a search has kept, as a tree of holds. A node is a few bytes, and its state is made by replaying.

use std::collections::VecDeque;
use std::iter::successors;

use rustc_hash::FxHashMap;

use crate::replay::Inputs;
use crate::sim::{Frame, Run, Simulation, State};

pub(super) type NodeId = u32;
pub(super) const ROOT: NodeId = 0;

/// For the states that spare replaying from the root. Which are kept changes the speed, and never the result.
const MAX_SAVED_BYTES: usize = 192 << 20;
/// A state is worth saving once it takes this long to replay.
const SAVING_GAP_TICKS: u32 = 12;

pub(super) struct Tree<S: Simulation> {
    nodes: Vec<Node<S::Action>>,
    saved: FxHashMap<NodeId, Box<State<S>>>,
    /// The saved nodes but the root, oldest first.
    saving_order: VecDeque<NodeId>,
    most_saved: usize,
}

/// The run of its parent, and then one frame held until `tick`.
struct Node<A> {
    parent: NodeId,
    tick: u32,
    frame: Frame<A>,
}

/// A state for [`Tree::save`].
pub(super) struct Waypoint<S: Simulation>(NodeId, Box<State<S>>);

impl<S: Simulation> Tree<S> {
    /// A round hands in up to `round` waypoints at once, and a world may be too large for that.
    pub fn new(start: &State<S>, round: usize) -> Self {
        let fitting = MAX_SAVED_BYTES / start.footprint();
        Self {
            nodes: vec![Node {
                parent: ROOT,
                tick: start.tick(),
                frame: Frame::EMPTY,
            }],
            saved: FxHashMap::from_iter([(ROOT, Box::new(start.clone()))]),
            saving_order: VecDeque::new(),
            most_saved: if fitting < round { 0 } else { fitting },
        }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn tick(&self, node: NodeId) -> u32 {
        self.nodes[node as usize].tick
    }

    pub fn add(&mut self, parent: NodeId, tick: u32, frame: Frame<S::Action>) -> NodeId {
        self.nodes.push(Node {
            parent,
            tick,
            frame,
        });
        self.nodes.len() as NodeId - 1
    }

    pub fn save(&mut self, Waypoint(node, state): Waypoint<S>) {
        if self.saved.insert(node, state).is_none() {
            self.saving_order.push_back(node);
        }
        if self.saving_order.len() > self.most_saved {
            self.saving_order
                .pop_front()
                .map(|oldest| self.saved.remove(&oldest));
        }
    }

    /// Brings a run to a node's state. If that took long, returns its parent's, which serves its siblings too.
    pub fn visit(&self, node: NodeId, run: &mut Run<S>) -> Option<Waypoint<S>> {
        let unsaved: Vec<NodeId> = self
            .lineage(node)
            .take_while(|node| !self.saved.contains_key(node))
            .collect();
        let from = unsaved
            .last()
            .map_or(node, |&first| self.nodes[first as usize].parent);
        run.restore(&self.saved[&from]);
        let mut waypoint = None;
        for &next in unsaved.iter().rev() {
            let Node {
                parent,
                tick,
                frame,
            } = self.nodes[next as usize];
            if next == node
                && self.most_saved > 0
                && self.tick(parent) - self.tick(from) >= SAVING_GAP_TICKS
            {
                waypoint = Some(Waypoint(parent, Box::new(run.state().clone())));
            }
            (self.tick(parent)..tick).for_each(|_| run.step(frame));
        }
        waypoint
    }

    pub fn inputs(&self, node: NodeId) -> Inputs<S::Action> {
        let backwards: Vec<&Node<_>> = self
            .lineage(node)
            .map(|node| &self.nodes[node as usize])
            .collect();
        Inputs::of_holds(
            backwards
                .into_iter()
                .rev()
                .map(|node| (node.tick - self.tick(node.parent), node.frame)),
        )
    }

    /// A node and its ancestors.
    fn lineage(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| {
            (node != ROOT).then(|| self.nodes[node as usize].parent)
        })
    }
}
