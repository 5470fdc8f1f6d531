//! Children, which move, sleep and die with their parent.

use std::iter::successors;

use serde::{Deserialize, Serialize};

use super::bits::{ones, refill};
use super::column::Column;
use super::{Component, Components, Entity, World};
use crate::engine::value::Vec2;

/// What a child is attached to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parent {
    /// The parent.
    pub entity: Entity,
    /// From the parent's position to the child's.
    pub offset: Vec2,
}

/// The component that holds an entity's position, for [`World::carry_children`].
pub trait Placed {
    /// Where the entity is.
    fn position(&self) -> Vec2;
    /// Puts it somewhere else.
    fn place(&mut self, position: Vec2);
}

#[derive(Default)]
pub(super) struct Family {
    pub parents: Column<Parent>,
    /// Follows from `parents`. Siblings are listed from the highest slot down, so a new one is usually put first.
    links: Vec<Links>,
}

#[derive(Clone, Copy, Default)]
struct Links {
    first_child: Option<u32>,
    previous_sibling: Option<u32>,
    next_sibling: Option<u32>,
}

impl Family {
    pub fn copy_from(&mut self, source: &Self) {
        self.parents.copy_from(&source.parents);
        refill(&mut self.links, &source.links);
    }

    #[inline]
    pub fn involves(&self, slot: usize) -> bool {
        self.first_child(slot).is_some() || self.parents.has(slot)
    }

    /// A slot and all its descendants.
    pub fn subtree(&self, root: usize) -> impl Iterator<Item = usize> {
        successors(Some(root), move |&slot| {
            let mut unfinished = self.lineage(slot).take_while(|&slot| slot != root);
            self.first_child(slot).or_else(|| unfinished.find_map(|slot| self.next_sibling(slot)))
        })
    }

    /// A slot and all its ancestors.
    fn lineage(&self, slot: usize) -> impl Iterator<Item = usize> {
        successors(Some(slot), |&slot| self.parents.get(slot).map(|parent| parent.entity.slot()))
    }

    fn children(&self, slot: usize) -> impl Iterator<Item = usize> {
        successors(self.first_child(slot), |&child| self.next_sibling(child))
    }

    #[inline]
    fn first_child(&self, slot: usize) -> Option<usize> {
        self.links.get(slot)?.first_child.map(|child| child as usize)
    }

    fn next_sibling(&self, slot: usize) -> Option<usize> {
        self.links.get(slot)?.next_sibling.map(|sibling| sibling as usize)
    }

    /// Makes `next` follow `previous` among a parent's children. `None` is either end of the list.
    fn join(&mut self, parent: usize, previous: Option<u32>, next: Option<u32>) {
        match previous {
            Some(previous) => self.links[previous as usize].next_sibling = next,
            None => self.links[parent].first_child = next,
        }
        if let Some(next) = next {
            self.links[next as usize].previous_sibling = previous;
        }
    }

    fn link(&mut self, child: usize, parent: Parent) {
        let slot = parent.entity.slot();
        self.links.resize(self.links.len().max(child + 1).max(slot + 1), Links::default());
        let previous = self.children(slot).take_while(|&sibling| sibling > child).last();
        let next = previous.map_or(self.links[slot].first_child, |previous| self.links[previous].next_sibling);
        self.join(slot, previous.map(|previous| previous as u32), Some(child as u32));
        self.join(slot, Some(child as u32), next);
        self.parents.set(child, parent);
    }

    fn unlink(&mut self, child: usize) -> Option<Parent> {
        let parent = self.parents.take(child)?;
        let (previous, next) = (self.links[child].previous_sibling.take(), self.links[child].next_sibling.take());
        self.join(parent.entity.slot(), previous, next);
        Some(parent)
    }
}

impl<C: Components> World<C> {
    /// Makes one entity the child of another. Returns `false`, and changes nothing, if either is not alive or the
    /// child would become its own ancestor.
    ///
    /// ```
    /// # reprise::components! { struct Parts {} }
    /// # use reprise::engine::{ecs::World, value::Vec2};
    /// let mut world = World::<Parts>::new(8);
    /// let [knight, sword, shield] = [(); 3].map(|()| world.spawn(()).unwrap());
    /// world.attach(sword, knight, Vec2::new(6, 0));
    /// world.attach(shield, knight, Vec2::new(-6, 0));
    /// assert_eq!(world.children(knight).count(), 2);
    ///
    /// world.detach(shield);
    /// world.despawn(knight);
    /// assert!(world.contains(shield) && !world.contains(sword));
    /// ```
    pub fn attach(&mut self, child: Entity, parent: Entity, offset: Vec2) -> bool {
        let (Some(slot), Some(parent_slot)) = (self.slot_of(child), self.slot_of(parent)) else { return false };
        let is_leaf = self.family.first_child(slot).is_none();
        if slot == parent_slot || (!is_leaf && self.family.lineage(parent_slot).any(|ancestor| ancestor == slot)) {
            return false;
        }
        self.family.unlink(slot);
        self.family.link(slot, Parent { entity: parent, offset });
        true
    }

    /// Frees a child from its parent, and returns what it was attached to.
    pub fn detach(&mut self, child: Entity) -> Option<Parent> {
        self.family.unlink(self.slot_of(child)?)
    }

    /// What an entity is attached to.
    pub fn parent(&self, child: Entity) -> Option<Parent> {
        self.family.parents.get(self.slot_of(child)?).copied()
    }

    /// An entity's children, from the highest slot down.
    pub fn children(&self, parent: Entity) -> impl Iterator<Item = Entity> {
        let children = self.slot_of(parent).into_iter().flat_map(|slot| self.family.children(slot));
        children.map(|slot| self.slots.entity(slot))
    }

    /// Puts each active child at its offset from its parent. Call it once a tick, after things have moved.
    pub fn carry_children<T: Component<C> + Placed>(&mut self) {
        let column = T::column_mut(&mut self.components);
        for (word, (children, slots)) in self.family.parents.present.iter().zip(&self.slots.words).enumerate() {
            for child in ones(word, children & slots.active) {
                // Measuring from the root makes the result independent of the order of slots.
                let (mut root, mut offset) = (child, Vec2::ZERO);
                while let Some(parent) = self.family.parents.get(root) {
                    (root, offset) = (parent.entity.slot(), offset + parent.offset);
                }
                if let (Some(origin), Some(placed)) = (column.get(root).map(T::position), column.get_mut(child)) {
                    placed.place(origin + offset);
                }
            }
        }
    }

    /// Goes leaf by leaf, so that no depth of family can overflow the stack.
    pub(super) fn despawn_family(&mut self, root: usize) {
        let mut slot = root;
        loop {
            while let Some(child) = self.family.first_child(slot) {
                slot = child;
            }
            self.slots.despawn(slot);
            match self.family.unlink(slot) {
                Some(parent) if slot != root => slot = parent.entity.slot(),
                _ => return,
            }
        }
    }
}
