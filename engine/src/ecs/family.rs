//! Children, which move, sleep and die with their parent.

use std::iter::successors;

use serde::{Deserialize, Serialize};

use super::bits::{locate, ones, refill};
use super::{Component, Components, Entity, World};
use crate::value::Vec2;

/// What a child is attached to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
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
    /// Siblings are listed from the highest slot down, so a new one is usually put first.
    links: Vec<Links>,
    /// A bit for each slot that has a parent.
    attached: Vec<u64>,
}

#[derive(Clone, Copy, Default)]
struct Links {
    parent: Option<Parent>,
    first_child: Option<u32>,
    previous_sibling: Option<u32>,
    next_sibling: Option<u32>,
}

impl Family {
    pub fn copy_from(&mut self, source: &Self) {
        refill(&mut self.links, &source.links);
        refill(&mut self.attached, &source.attached);
    }

    /// Each child's slot, in order, with its parent.
    pub fn parents(&self) -> impl Iterator<Item = (usize, Parent)> {
        let slots = self
            .attached
            .iter()
            .enumerate()
            .flat_map(|(word, &bits)| ones(word, bits));
        slots.filter_map(|slot| Some((slot, self.parent(slot)?)))
    }

    #[inline]
    fn parent(&self, slot: usize) -> Option<Parent> {
        self.links.get(slot)?.parent
    }

    #[inline]
    pub fn involves(&self, slot: usize) -> bool {
        self.first_child(slot).is_some() || self.parent(slot).is_some()
    }

    /// A slot and all its descendants.
    pub fn subtree(&self, root: usize) -> impl Iterator<Item = usize> {
        successors(Some(root), move |&slot| {
            let mut unfinished = self.lineage(slot).take_while(|&slot| slot != root);
            self.first_child(slot)
                .or_else(|| unfinished.find_map(|slot| self.next_sibling(slot)))
        })
    }

    /// A slot and all its ancestors.
    fn lineage(&self, slot: usize) -> impl Iterator<Item = usize> {
        successors(Some(slot), |&slot| {
            self.parent(slot).map(|parent| parent.entity.slot())
        })
    }

    fn children(&self, slot: usize) -> impl Iterator<Item = usize> {
        successors(self.first_child(slot), |&child| self.next_sibling(child))
    }

    #[inline]
    fn first_child(&self, slot: usize) -> Option<usize> {
        self.links
            .get(slot)?
            .first_child
            .map(|child| child as usize)
    }

    fn next_sibling(&self, slot: usize) -> Option<usize> {
        self.links
            .get(slot)?
            .next_sibling
            .map(|sibling| sibling as usize)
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
        self.links.resize(
            self.links.len().max(child + 1).max(slot + 1),
            Links::default(),
        );
        let previous = self
            .children(slot)
            .take_while(|&sibling| sibling > child)
            .last();
        let next = previous.map_or(self.links[slot].first_child, |previous| {
            self.links[previous].next_sibling
        });
        self.join(
            slot,
            previous.map(|previous| previous as u32),
            Some(child as u32),
        );
        self.join(slot, Some(child as u32), next);
        self.links[child].parent = Some(parent);
        let (word, bit) = locate(child);
        self.attached.resize(self.attached.len().max(word + 1), 0);
        self.attached[word] |= bit;
    }

    fn unlink(&mut self, child: usize) -> Option<Parent> {
        let parent = self.links.get_mut(child)?.parent.take()?;
        let (word, bit) = locate(child);
        self.attached[word] &= !bit;
        let (previous, next) = (
            self.links[child].previous_sibling.take(),
            self.links[child].next_sibling.take(),
        );
        self.join(parent.entity.slot(), previous, next);
        Some(parent)
    }
}

impl<C: Components> World<C> {
    /// Makes one entity the child of another. Returns `false`, and changes nothing, if either is not alive or the
    /// child would become its own ancestor.
    ///
    /// ```
    /// # reprise_engine::components! { struct Parts {} }
    /// # use reprise_engine::{ecs::World, value::Vec2};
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
        let (Some(slot), Some(parent_slot)) = (self.slot_of(child), self.slot_of(parent)) else {
            return false;
        };
        let is_leaf = self.family.first_child(slot).is_none();
        if slot == parent_slot
            || (!is_leaf
                && self
                    .family
                    .lineage(parent_slot)
                    .any(|ancestor| ancestor == slot))
        {
            return false;
        }
        self.family.unlink(slot);
        self.family.link(
            slot,
            Parent {
                entity: parent,
                offset,
            },
        );
        true
    }

    /// Frees a child from its parent, and returns what it was attached to.
    pub fn detach(&mut self, child: Entity) -> Option<Parent> {
        self.family.unlink(self.slot_of(child)?)
    }

    /// What an entity is attached to.
    pub fn parent(&self, child: Entity) -> Option<Parent> {
        self.family.parent(self.slot_of(child)?)
    }

    /// An entity's children, from the highest slot down.
    pub fn children(&self, parent: Entity) -> impl Iterator<Item = Entity> {
        let children = self
            .slot_of(parent)
            .into_iter()
            .flat_map(|slot| self.family.children(slot));
        children.map(|slot| self.slots.entity(slot))
    }

    /// Puts each active child at its offset from its parent. Call it once a tick, after things have moved.
    pub fn carry_children<T: Component<C> + Placed>(&mut self) {
        for word in 0..self.family.attached.len() {
            for child in ones(
                word,
                self.family.attached[word] & self.slots.words[word].active,
            ) {
                // Measuring from the root makes the result independent of the order of slots.
                let (mut root, mut offset) = (child, Vec2::ZERO);
                while let Some(parent) = self.family.parent(root) {
                    (root, offset) = (parent.entity.slot(), offset + parent.offset);
                }
                let origin = self.get(self.slots.entity(root)).map(T::position);
                if let (Some(origin), Some(placed)) =
                    (origin, self.get_mut::<T>(self.slots.entity(child)))
                {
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
