//! Parents and children. A child is moved, deactivated and despawned with its parent.

use std::iter::successors;

use serde::{Deserialize, Serialize};

use super::bits::{copy_into, locate, set_slots};
use super::busy::BusyWords;
use super::{Component, Components, Entity, World};
use crate::value::Vec2;

/// What a child is attached to.
///
/// ```
/// # reprise_engine::components! { struct Parts {} }
/// # use reprise_engine::{ecs::World, value::Vec2};
/// let mut world = World::<Parts>::new(8);
/// let knight = world.spawn(()).unwrap();
/// let sword = world.spawn(()).unwrap();
/// world.attach(sword, knight, Vec2::new(6, 0));
/// assert_eq!(world.parent(sword).unwrap().entity, knight);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Parent {
    /// The parent.
    pub entity: Entity,
    /// From the parent's position to the child's.
    pub offset: Vec2,
}

/// The component that holds an entity's position, for [`World::carry_children`].
///
/// ```
/// # use serde::{Deserialize, Serialize};
/// use reprise_engine::ecs::{Placed, World};
/// use reprise_engine::value::Vec2;
///
/// #[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
/// struct Position(Vec2);
/// # reprise_engine::components! { struct Parts { Position } }
///
/// impl Placed for Position {
///     fn position(&self) -> Vec2 {
///         self.0
///     }
///
///     fn place(&mut self, position: Vec2) {
///         self.0 = position;
///     }
/// }
///
/// let mut world = World::<Parts>::new(8);
/// let knight = world.spawn((Position(Vec2::new(40, 8)),)).unwrap();
/// let sword = world.spawn((Position(Vec2::ZERO),)).unwrap();
/// world.attach(sword, knight, Vec2::new(6, 0));
/// world.carry_children::<Position>();
/// assert_eq!(world.get::<Position>(sword).unwrap().0, Vec2::new(46, 8));
/// ```
pub trait Placed {
    /// Where the entity is.
    fn position(&self) -> Vec2;
    /// Moves the entity to a position.
    fn place(&mut self, position: Vec2);
}

/// Which slots are the children of which. Each parent's children form a doubly linked list.
#[derive(Default)]
pub(super) struct Hierarchy {
    /// Indexed by slot. Siblings are listed from the highest slot down, so a new one is usually put
    /// first.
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

impl Hierarchy {
    pub fn copy_from(&mut self, source: &Self) {
        copy_into(&mut self.links, &source.links);
        copy_into(&mut self.attached, &source.attached);
    }

    /// Each child's slot, in order, with its parent.
    pub fn parents(&self) -> impl Iterator<Item = (usize, Parent)> {
        self.attached
            .iter()
            .enumerate()
            .flat_map(|(word_index, &bits)| set_slots(word_index, bits))
            .filter_map(|slot| Some((slot, self.parent(slot)?)))
    }

    #[inline]
    fn parent(&self, slot: usize) -> Option<Parent> {
        self.links.get(slot)?.parent
    }

    /// Whether a slot has a parent or a child.
    #[inline]
    pub fn involves(&self, slot: usize) -> bool {
        self.first_child(slot).is_some() || self.parent(slot).is_some()
    }

    /// A slot and all its descendants, depth first.
    pub fn subtree(&self, root: usize) -> impl Iterator<Item = usize> {
        successors(Some(root), move |&slot| {
            let mut path_below_root = self.path_to_root(slot).take_while(|&above| above != root);
            self.first_child(slot)
                .or_else(|| path_below_root.find_map(|above| self.next_sibling(above)))
        })
    }

    /// A slot and all its ancestors.
    fn path_to_root(&self, slot: usize) -> impl Iterator<Item = usize> {
        successors(Some(slot), |&slot| {
            self.parent(slot).map(|parent| parent.entity.slot())
        })
    }

    #[inline]
    fn is_in_subtree(&self, slot: usize, root: usize) -> bool {
        self.path_to_root(slot).any(|ancestor| ancestor == root)
    }

    fn children(&self, slot: usize) -> impl Iterator<Item = usize> {
        successors(self.first_child(slot), |&child| self.next_sibling(child))
    }

    #[inline]
    fn first_child(&self, slot: usize) -> Option<usize> {
        let child = self.links.get(slot)?.first_child?;
        Some(child as usize)
    }

    fn next_sibling(&self, slot: usize) -> Option<usize> {
        let sibling = self.links.get(slot)?.next_sibling?;
        Some(sibling as usize)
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

    /// Adds a slot that has no parent to a parent's children.
    fn link(&mut self, child: usize, parent: Parent) {
        let parent_slot = parent.entity.slot();
        let slot_count = self.links.len().max(child + 1).max(parent_slot + 1);
        self.links.resize(slot_count, Links::default());

        let previous = self
            .children(parent_slot)
            .take_while(|&sibling| sibling > child)
            .last();
        let first_child = self.links[parent_slot].first_child;
        let next = match previous {
            Some(previous) => self.links[previous].next_sibling,
            None => first_child,
        };
        let previous = previous.map(|slot| slot as u32);
        self.join(parent_slot, previous, Some(child as u32));
        self.join(parent_slot, Some(child as u32), next);
        self.links[child].parent = Some(parent);

        let (word_index, bit) = locate(child);
        let word_count = self.attached.len().max(word_index + 1);
        self.attached.resize(word_count, 0);
        self.attached[word_index] |= bit;
    }

    /// Removes a slot from its parent's children, and returns the parent if it had one.
    fn unlink(&mut self, child: usize) -> Option<Parent> {
        let parent = self.links.get_mut(child)?.parent.take()?;
        let (word_index, bit) = locate(child);
        self.attached[word_index] &= !bit;
        let previous = self.links[child].previous_sibling.take();
        let next = self.links[child].next_sibling.take();
        self.join(parent.entity.slot(), previous, next);
        Some(parent)
    }
}

impl<C: Components> World<C> {
    /// Makes one entity the child of another.
    ///
    /// Returns `false`, and changes nothing, if either is not alive or the child would become its
    /// own ancestor.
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
        let (Some(child_slot), Some(parent_slot)) = (self.slot_of(child), self.slot_of(parent))
        else {
            return false;
        };
        if child_slot == parent_slot {
            return false;
        }
        let has_children = self.hierarchy.first_child(child_slot).is_some();
        if has_children && self.hierarchy.is_in_subtree(parent_slot, child_slot) {
            return false;
        }
        self.hierarchy.unlink(child_slot);
        let parent = Parent {
            entity: parent,
            offset,
        };
        self.hierarchy.link(child_slot, parent);
        true
    }

    /// Frees a child from its parent, and returns what it was attached to.
    pub fn detach(&mut self, child: Entity) -> Option<Parent> {
        self.hierarchy.unlink(self.slot_of(child)?)
    }

    /// What an entity is attached to.
    pub fn parent(&self, child: Entity) -> Option<Parent> {
        self.hierarchy.parent(self.slot_of(child)?)
    }

    /// An entity's children, from the highest slot down.
    pub fn children(&self, parent: Entity) -> impl Iterator<Item = Entity> {
        self.slot_of(parent)
            .into_iter()
            .flat_map(|slot| self.hierarchy.children(slot))
            .map(|slot| self.slots.entity(slot))
    }

    /// Puts each active child at its offset from its parent.
    ///
    /// Call it once a tick, after things have moved.
    pub fn carry_children<T: Component<C> + Placed>(&mut self) {
        let mut words = BusyWords::new(self.slots.busy.having::<T>());
        while let Some(word_index) = words.next()
            && let Some(attached) = self.hierarchy.attached.get(word_index)
        {
            let active_children = attached & self.slots.words[word_index].active;
            for child in set_slots(word_index, active_children) {
                // Measuring from the root makes the result independent of the order of slots.
                let mut root = child;
                let mut offset = Vec2::ZERO;
                while let Some(parent) = self.hierarchy.parent(root) {
                    root = parent.entity.slot();
                    offset += parent.offset;
                }
                let origin = self.get(self.slots.entity(root)).map(T::position);
                let placed = self.get_mut::<T>(self.slots.entity(child));
                if let (Some(origin), Some(placed)) = (origin, placed) {
                    placed.place(origin + offset);
                }
            }
        }
    }

    /// Despawns a slot and its descendants leaf by leaf, so that no depth can overflow the stack.
    pub(super) fn despawn_subtree(&mut self, root: usize) {
        let mut slot = root;
        loop {
            while let Some(child) = self.hierarchy.first_child(slot) {
                slot = child;
            }
            self.slots.despawn(slot);
            match self.hierarchy.unlink(slot) {
                Some(parent) if slot != root => slot = parent.entity.slot(),
                _ => return,
            }
        }
    }
}
