//! The world: spawning, despawning, and reading and writing components.

use super::bits::TypeSet;
use super::components::{Visitor, copy_slot};
use super::cursor::Cursor;
use super::hierarchy::Hierarchy;
use super::query::assert_distinct;
use super::slots::Slots;
use super::{Bundle, Component, Components, Entity, Matches, Prefab, Query, ReadQuery, Walk};

/// All entities and their components, as one plain value.
///
/// A world can be cloned, compared and serialized. `clone_from` is a few `memcpy`s and reuses its
/// memory, so a snapshot costs little. Columns grow to the most entities there have been at once,
/// and then nothing allocates.
///
/// ```
/// # reprise_engine::components! { struct Parts {} }
/// use reprise_engine::{ecs::World, value::Name};
///
/// let mut world = World::<Parts>::new(8);
/// let coin = world.spawn((Name::new("coin"),)).unwrap();
/// let snapshot = world.clone();
///
/// world.despawn(coin);
/// assert!(world.is_empty());
///
/// world.clone_from(&snapshot);
/// assert_eq!(world.get(coin), Some(&Name::new("coin")));
/// ```
pub struct World<C: Components> {
    pub(super) slots: Slots<C>,
    pub(super) hierarchy: Hierarchy,
    pub(super) components: C,
}

impl<C: Components> World<C> {
    /// An empty world with room for `capacity` entities at once. Memory follows use, not capacity.
    pub fn new(capacity: u32) -> Self {
        Self {
            slots: Slots::new(capacity),
            hierarchy: Hierarchy::default(),
            components: C::default(),
        }
    }

    /// How many entities there can be at once.
    pub fn capacity(&self) -> u32 {
        self.slots.capacity
    }

    /// How many entities there are, inactive ones included.
    pub fn len(&self) -> u32 {
        self.slots.alive_count
    }

    /// Whether there are no entities.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Makes an active entity in the lowest free slot.
    ///
    /// A full world returns `None` and stays as it was.
    ///
    /// ```
    /// # reprise_engine::components! { struct Parts {} }
    /// # use reprise_engine::{ecs::World, value::Name};
    /// let mut world = World::<Parts>::new(1);
    /// assert_eq!(world.spawn((Name::new("first"),)).unwrap().to_string(), "0@1");
    /// assert_eq!(world.spawn(()), None);
    /// ```
    #[inline]
    pub fn spawn<B: Bundle<C>>(&mut self, components: B) -> Option<Entity> {
        let entity = self.slots.allocate()?;
        self.slots
            .mark_present(entity.slot(), B::INDICES.iter().copied());
        components.write_to(&mut self.components, entity.slot());
        Some(entity)
    }

    /// Spawns an entity with a prefab's components. A full world returns `None`.
    pub fn spawn_prefab(&mut self, prefab: &Prefab<C>) -> Option<Entity> {
        self.spawn_from(prefab.types, Some(&prefab.components), Prefab::<C>::SLOT)
    }

    /// Spawns an entity with the same components as another.
    ///
    /// The copy is active, and has no parent or children. Returns `None` if the original is not
    /// alive or the world is full.
    ///
    /// ```
    /// # reprise_engine::components! { struct Parts {} }
    /// # use reprise_engine::{ecs::World, value::Name};
    /// let mut world = World::<Parts>::new(8);
    /// let sheep = world.spawn((Name::new("sheep"),)).unwrap();
    /// let copy = world.spawn_copy(sheep).unwrap();
    /// assert_eq!(world.get::<Name>(copy), world.get::<Name>(sheep));
    /// ```
    pub fn spawn_copy(&mut self, original: Entity) -> Option<Entity> {
        let from = self.slot_of(original)?;
        self.spawn_from(self.slots.types_of(from), None, from)
    }

    /// Spawns an entity with the components in slot `from` of `source`, or else of this world.
    fn spawn_from(&mut self, types: TypeSet, source: Option<&C>, from: usize) -> Option<Entity> {
        let entity = self.slots.allocate()?;
        self.slots.mark_present(entity.slot(), types.iter());
        copy_slot(types, source, from, &mut self.components, entity.slot());
        Some(entity)
    }

    /// Despawns an entity and all its descendants. Returns whether it was alive.
    ///
    /// Its id is invalid at once. Until the next [`sweep`](Self::sweep) it keeps its slot, and
    /// [`last_known`](Self::last_known) can still read it.
    #[inline]
    pub fn despawn(&mut self, entity: Entity) -> bool {
        let Some(slot) = self.slot_of(entity) else {
            return false;
        };
        if self.hierarchy.involves(slot) {
            self.despawn_subtree(slot);
        } else {
            self.slots.despawn(slot);
        }
        true
    }

    /// Despawns every entity.
    ///
    /// ```
    /// # reprise_engine::components! { struct Parts {} }
    /// let mut world = reprise_engine::ecs::World::<Parts>::new(8);
    /// let old = world.spawn(()).unwrap();
    /// world.despawn_all();
    /// world.sweep();
    /// assert_eq!(world.spawn(()).unwrap().to_string(), "0@2");
    /// assert!(!world.contains(old));
    /// ```
    pub fn despawn_all(&mut self) {
        for slot in 0..self.slots.generations.len() {
            self.despawn(self.slots.entity(slot));
        }
    }

    /// Frees the slots of despawned entities.
    ///
    /// A [`Run`](crate::sim::Run) does this before each tick.
    #[inline]
    pub fn sweep(&mut self) {
        self.slots.sweep();
    }

    /// The entities despawned since the last sweep, in slot order.
    #[inline]
    pub fn despawned(&self) -> impl Iterator<Item = Entity> {
        self.slots.despawned()
    }

    /// Whether anything was spawned or despawned since the last sweep.
    #[inline]
    pub(crate) fn has_changed(&self) -> bool {
        self.slots.has_changed()
    }

    /// Whether an entity is alive, active or not.
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.slots.matches(entity, |word| word.alive)
    }

    /// Every entity, inactive ones included, in slot order.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.query::<Entity>().and_inactive()
    }

    /// Whether an entity is alive and queries see it.
    #[inline]
    pub fn is_active(&self, entity: Entity) -> bool {
        self.slots.matches(entity, |word| word.active)
    }

    /// Activates or deactivates an entity and its descendants.
    ///
    /// Queries skip inactive entities unless asked.
    pub fn set_active(&mut self, entity: Entity, active: bool) {
        if let Some(slot) = self.slot_of(entity) {
            self.slots.set_active(self.hierarchy.subtree(slot), active);
        }
    }

    /// A quick test for an active entity with a `T`. It may say yes when there is none.
    #[inline(always)]
    #[doc(hidden)]
    pub fn may_have<T: Component<C>>(&self) -> bool {
        self.slots.busy.having::<T>() != 0
    }

    /// Activates or deactivates many entities, which have to be alive, and not their descendants.
    #[doc(hidden)]
    pub fn set_all_active(&mut self, entities: &[Entity], active: bool) {
        assert!(entities.iter().all(|&entity| self.contains(entity)));
        let slots = entities.iter().map(|entity| entity.slot());
        self.slots.set_active(slots, active);
    }

    /// Whether an entity is alive, and has no component but those that `Q` borrows.
    #[doc(hidden)]
    pub fn has_only<Q: Query<C>>(&self, entity: Entity) -> bool {
        let is_borrowed = |index: usize| Q::BORROWED_TYPES & 1 << index != 0;
        let types = self.slot_of(entity).map(|slot| self.slots.types_of(slot));
        types.is_some_and(|types| types.iter().all(is_borrowed))
    }

    /// Gives an entity a component, replacing any of that type. Returns whether it is alive.
    #[inline]
    pub fn insert<T: Component<C>>(&mut self, entity: Entity, component: T) -> bool {
        let Some(slot) = self.slot_of(entity) else {
            return false;
        };
        self.slots.mark_present(slot, [T::INDEX]);
        T::column_mut(&mut self.components).set(slot, component);
        true
    }

    /// Removes a component from a living entity, and returns it.
    pub fn remove<T: Component<C>>(&mut self, entity: Entity) -> Option<T> {
        let component = *self.get(entity)?;
        self.slots.mark_absent(entity.slot(), T::INDEX);
        Some(component)
    }

    /// Whether an entity is alive and has a `T`.
    #[inline]
    pub fn has<T: Component<C>>(&self, entity: Entity) -> bool {
        self.slots
            .matches(entity, |word| word.alive & word.having::<T>())
    }

    /// Whether any active entity has a `T`.
    #[inline]
    pub fn any<T: Component<C>>(&self) -> bool {
        !self.query::<&T>().has_none()
    }

    /// One component of a living entity.
    #[inline]
    pub fn get<T: Component<C>>(&self, entity: Entity) -> Option<&T> {
        let component = T::column(&self.components).values.get(entity.slot())?;
        self.has::<T>(entity).then_some(component)
    }

    /// One component of a living entity, to change.
    #[inline(always)]
    pub fn get_mut<T: Component<C>>(&mut self, entity: Entity) -> Option<&mut T> {
        self.fetch_mut::<&mut T>(entity)
    }

    /// Like [`get`](Self::get), but also reads an entity that was despawned since the last sweep.
    pub fn last_known<T: Component<C>>(&self, entity: Entity) -> Option<&T> {
        let is_known = self.slots.matches(entity, |word| {
            (word.alive | word.despawned) & word.having::<T>()
        });
        let component = T::column(&self.components).values.get(entity.slot())?;
        is_known.then_some(component)
    }

    /// Several components of one living entity, active or not, if it matches.
    #[inline(always)]
    pub fn fetch<Q: ReadQuery<C>>(&self, entity: Entity) -> Option<Q::Item<'_>> {
        let is_match = self
            .slots
            .matches(entity, |word| word.alive & Q::mask(word));
        is_match.then(|| Q::open(&self.components, &self.slots).at(entity.slot()))
    }

    /// Like [`fetch`](Self::fetch), with mutable access.
    #[inline(always)]
    pub fn fetch_mut<Q: Query<C>>(&mut self, entity: Entity) -> Option<Q::Item<'_>> {
        const { assert_distinct::<C, Q>() };
        let is_match = self
            .slots
            .matches(entity, |word| word.alive & Q::mask(word));
        if is_match {
            let mut borrows = self.components.borrow_columns();
            Some(Q::open_mut(&mut borrows, &self.slots).at(entity.slot()))
        } else {
            None
        }
    }

    /// The active entities that match, in slot order. See [`Query`] for what `Q` can be.
    #[inline(always)]
    pub fn query<Q: ReadQuery<C>>(&self) -> Matches<'_, C, Q> {
        Matches::new(&self.slots, Q::open(&self.components, &self.slots))
    }

    /// Like [`query`](Self::query), with mutable access.
    ///
    /// Asking for one component twice does not build. A debug build names the line of the call,
    /// though `cargo check` does not look that far:
    ///
    /// ```compile_fail
    /// # reprise_engine::components! { struct Parts {} }
    /// # use reprise_engine::{ecs::World, value::Name};
    /// World::<Parts>::new(8).query_mut::<(&mut Name, &Name)>().count();
    /// ```
    #[inline(always)]
    pub fn query_mut<Q: Query<C>>(&mut self) -> Matches<'_, C, Q> {
        const { assert_distinct::<C, Q>() };
        let cursor = Q::open_mut(&mut self.components.borrow_columns(), &self.slots);
        Matches::new(&self.slots, cursor)
    }

    /// Starts a pass over the matching entities, during which the world may change in any way.
    #[inline]
    pub fn walk<Q: ReadQuery<C>>(&self) -> Walk<Q> {
        Walk::new(self.slots.lowest_free())
    }

    /// About how many bytes a copy allocates.
    pub(crate) fn estimated_bytes(&self) -> usize {
        struct ColumnBytes<'a, C>(&'a C);

        impl<C: Components> Visitor<C> for ColumnBytes<'_, C> {
            type Output = usize;

            fn visit<T: Component<C>>(self) -> usize {
                size_of_val(T::column(self.0).values.as_slice())
            }
        }

        // Allows for each slot's generation and hierarchy links, and for the allocator's
        // bookkeeping on each column.
        const OVERHEAD_BYTES: usize = 64;
        let column_bytes: usize = (0..C::NAMES.len())
            .map(|index| C::visit(index, ColumnBytes(&self.components)))
            .sum();
        column_bytes + (self.slots.generations.len() + C::NAMES.len()) * OVERHEAD_BYTES
    }

    /// The slot of an entity, if it is alive.
    #[inline]
    pub(super) fn slot_of(&self, entity: Entity) -> Option<usize> {
        self.contains(entity).then_some(entity.slot())
    }
}

impl<C: Components> Clone for World<C> {
    fn clone(&self) -> Self {
        let mut copy = Self::new(0);
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.slots.copy_from(&source.slots);
        self.hierarchy.copy_from(&source.hierarchy);
        self.components.copy_from(&source.components);
    }
}
