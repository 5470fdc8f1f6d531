//! What happened during one tick. Events are no part of the state.

use std::any::{Any, TypeId};
use std::fmt;

use super::Entity;

/// Any small value that says what happened: a struct or an enum with `Clone, Copy, Debug`.
///
/// ```
/// use reprise_engine::ecs::{Event, Events};
///
/// fn count<T: Event>(events: &Events) -> usize {
///     events.read::<T>().count()
/// }
///
/// #[derive(Clone, Copy, Debug)]
/// struct Jumped;
/// assert_eq!(count::<Jumped>(&Events::default()), 0);
/// ```
pub trait Event: Copy + fmt::Debug + Send + Sync + 'static {}

impl<T: Copy + fmt::Debug + Send + Sync + 'static> Event for T {}

/// Emitted at the end of a tick for each entity despawned in it.
///
/// A handler can still read the entity's components.
///
/// ```
/// # reprise_engine::components! { struct Parts {} }
/// # use reprise_engine::ecs::{Despawned, EventFilter, Events, Subscribers, World};
/// # use reprise_engine::value::Name;
/// # let mut world = World::<Parts>::new(8);
/// # let mut events = Events::default();
/// let mut subscribers = Subscribers::<Parts, Vec<Name>>::default();
/// subscribers.on(EventFilter::AnyEntity, |Despawned, context| {
///     context.out.extend(context.get::<Name>());
/// });
///
/// let bat = world.spawn((Name::new("bat"),)).unwrap();
/// world.despawn(bat);
/// events.emit(bat, Despawned); // A `Run` does this.
///
/// let mut names = Vec::new();
/// subscribers.dispatch(&events, &world, &mut names);
/// assert_eq!(names, [Name::new("bat")]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Despawned;

/// Events of any types, each about an entity or about none, in the order that they were emitted.
///
/// A rule that reacts to an event is a later system that reads it here. Everything else, such as
/// sound, is one of the [`Subscribers`](super::Subscribers).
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
    /// One queue for each type. Clearing keeps their memory, so emitting stops allocating.
    queues: Vec<Queue>,
    order: Vec<Emitted>,
}

/// The events of one type.
struct Queue {
    type_id: TypeId,
    items: Box<dyn AnyVec>,
}

/// Whom an event is about, and where it is stored.
struct Emitted {
    entity: Option<Entity>,
    queue_index: usize,
    item_index: usize,
}

/// An event whose type is known only at run time.
pub(crate) trait AnyEvent: Any + fmt::Debug {}

impl<T: Event> AnyEvent for T {}

/// A `Vec` of events whose type is known only at run time.
trait AnyVec: Any + Send + Sync {
    fn clear(&mut self);
    fn item(&self, index: usize) -> &dyn AnyEvent;
}

impl<T: Event> AnyVec for Vec<T> {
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
        let existing = self
            .queues
            .iter()
            .position(|queue| queue.type_id == TypeId::of::<T>());
        let queue_index = match existing {
            Some(index) => index,
            None => {
                self.queues.push(Queue {
                    type_id: TypeId::of::<T>(),
                    items: Box::<Vec<T>>::default(),
                });
                self.queues.len() - 1
            }
        };
        let items: &mut dyn Any = self.queues[queue_index].items.as_mut();
        let items: &mut Vec<T> = items
            .downcast_mut()
            .expect("a queue has the type that it is filed under");
        self.order.push(Emitted {
            entity: entity.into(),
            queue_index,
            item_index: items.len(),
        });
        items.push(event);
    }

    /// The events of one type in the order emitted, each with the entity that it is about.
    #[inline]
    pub fn read<T: Event>(&self) -> impl Iterator<Item = (Option<Entity>, T)> {
        self.order
            .iter()
            .filter(|emitted| self.queues[emitted.queue_index].type_id == TypeId::of::<T>())
            .filter_map(|emitted| {
                let event: &dyn Any = self.event(emitted);
                Some((emitted.entity, *event.downcast_ref()?))
            })
    }

    /// Removes all events. A [`Run`](crate::sim::Run) does this before each tick.
    #[inline]
    pub fn clear(&mut self) {
        if !self.order.is_empty() {
            self.order.clear();
            for queue in &mut self.queues {
                queue.items.clear();
            }
        }
    }

    /// The events of every type in the order emitted, each with the entity that it is about.
    #[inline]
    pub(crate) fn all(&self) -> impl Iterator<Item = (Option<Entity>, &dyn AnyEvent)> {
        self.order
            .iter()
            .map(|emitted| (emitted.entity, self.event(emitted)))
    }

    #[inline]
    #[doc(hidden)]
    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    #[inline(always)]
    fn event(&self, emitted: &Emitted) -> &dyn AnyEvent {
        self.queues[emitted.queue_index]
            .items
            .item(emitted.item_index)
    }
}
