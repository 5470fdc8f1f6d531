//! What happened during one tick. Events are no part of the state.

use std::any::{Any, TypeId};
use std::fmt;

use super::Entity;

/// Any small value that says what happened: a struct or an enum with `Clone, Copy, Debug`.
pub trait Event: Copy + fmt::Debug + Send + Sync + 'static {}

impl<T: Copy + fmt::Debug + Send + Sync + 'static> Event for T {}

/// Emitted at the end of a tick for each entity despawned in it. A handler can still read its components.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Despawned;

/// Events of any types, each about an entity or about none, in the order that they were emitted.
///
/// A rule that reacts to an event is a later system that reads it here. Everything else, such as sound, is one of
/// the [`Subscribers`](super::Subscribers).
///
/// ```
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// struct Thunder {
///     loudness: u8,
/// }
///
/// let mut events = reprise_engine::ecs::Events::default();
/// events.emit(None, Thunder { loudness: 9 });
/// assert!(events.read::<Thunder>().eq([(None, Thunder { loudness: 9 })]));
/// ```
#[derive(Default)]
pub struct Events {
    /// A `Vec<T>` for each type. They keep their room, so emitting stops allocating.
    queues: Vec<(TypeId, Box<dyn Queue>)>,
    order: Vec<Emitted>,
}

struct Emitted {
    entity: Option<Entity>,
    queue: usize,
    item: usize,
}

/// An event whose type is known only at run time.
pub(crate) trait AnyEvent: Any + fmt::Debug {}

impl<T: Event> AnyEvent for T {}

trait Queue: Any + Send + Sync {
    fn clear(&mut self);
    fn item(&self, index: usize) -> &dyn AnyEvent;
}

impl<T: Event> Queue for Vec<T> {
    fn clear(&mut self) {
        Vec::clear(self);
    }

    fn item(&self, index: usize) -> &dyn AnyEvent {
        &self[index]
    }
}

impl Events {
    /// Adds an event about an entity, or about `None`.
    pub fn emit<T: Event>(&mut self, entity: impl Into<Option<Entity>>, event: T) {
        let queue = self
            .queues
            .iter()
            .position(|(kind, _)| *kind == TypeId::of::<T>())
            .unwrap_or_else(|| {
                self.queues
                    .push((TypeId::of::<T>(), Box::<Vec<T>>::default()));
                self.queues.len() - 1
            });
        let items: &mut dyn Any = self.queues[queue].1.as_mut();
        let items: &mut Vec<T> = items
            .downcast_mut()
            .expect("a queue has the type that it is filed under");
        self.order.push(Emitted {
            entity: entity.into(),
            queue,
            item: items.len(),
        });
        items.push(event);
    }

    /// The events of one type.
    #[inline]
    pub fn read<T: Event>(&self) -> impl Iterator<Item = (Option<Entity>, T)> {
        let emitted = self
            .order
            .iter()
            .filter(|emitted| self.queues[emitted.queue].0 == TypeId::of::<T>());
        emitted.filter_map(|it| {
            Some((
                it.entity,
                *(self.queues[it.queue].1.item(it.item) as &dyn Any).downcast_ref()?,
            ))
        })
    }

    /// Forgets them all. A [`Run`](crate::sim::Run) does this before each tick.
    #[inline]
    pub fn clear(&mut self) {
        if !self.order.is_empty() {
            self.order.clear();
            self.queues.iter_mut().for_each(|(_, queue)| queue.clear());
        }
    }

    #[inline]
    pub(crate) fn all(&self) -> impl Iterator<Item = (Option<Entity>, &dyn AnyEvent)> {
        self.order.iter().map(|emitted| {
            (
                emitted.entity,
                self.queues[emitted.queue].1.item(emitted.item),
            )
        })
    }
}
