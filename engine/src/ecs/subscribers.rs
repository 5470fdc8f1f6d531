//! Handlers that hear a tick's events from outside the state.

use std::any::{Any, TypeId};

use super::{Component, Components, Despawned, Entity, Event, Events, World};

/// Which events of its type a handler hears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum About {
    /// Those about this entity. The subscription ends once the entity is gone.
    Entity(Entity),
    /// Those about any entity.
    AnyEntity,
    /// Those about no entity.
    NoEntity,
}

/// Identifies a handler, to unsubscribe it with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subscription(u64);

/// Closures that hear events after a step. They read the world and change an `Out`, such as a list of sounds.
///
/// Events arrive in the order emitted. Each goes to the handlers of its own entity and then to the others, oldest
/// first, until one [stops](Heard::stop) it.
///
/// ```
/// # reprise_engine::components! { struct Parts {} }
/// use reprise_engine::ecs::{About, Events, Subscribers, World};
///
/// #[derive(Clone, Copy, Debug)]
/// struct Hurt;
///
/// let mut world = World::<Parts>::new(8);
/// let boss = world.spawn(()).unwrap();
///
/// let mut sounds = Subscribers::<Parts, Vec<&str>>::default();
/// sounds.on(About::AnyEntity, |Hurt, heard| heard.out.push("ouch"));
/// let mut roars_left = 2;
/// sounds.on(About::Entity(boss), move |Hurt, heard| {
///     heard.out.push("roar");
///     heard.stop();
///     roars_left -= 1;
///     if roars_left == 0 {
///         heard.unsubscribe(heard.subscription);
///     }
/// });
///
/// let (mut events, mut played) = (Events::default(), Vec::new());
/// (0..3).for_each(|_| events.emit(boss, Hurt));
/// sounds.dispatch(&events, &world, &mut played);
/// assert_eq!(played, ["roar", "roar", "ouch"]);
/// ```
pub struct Subscribers<C: Components, Out> {
    handlers: Vec<Handler<C, Out>>,
    /// Unsubscribed by a handler, and still in the list while that is being gone through.
    leaving: Vec<Subscription>,
    issued: u64,
}

struct Handler<C: Components, Out> {
    subscription: Subscription,
    kind: TypeId,
    about: About,
    call: Call<C, Out>,
}

type Call<C, Out> = Box<dyn FnMut(&dyn Any, &mut Heard<C, Out>) + Send>;

/// What a handler gets beside the event.
pub struct Heard<'a, C: Components, Out> {
    /// The entity that the event is about.
    pub entity: Option<Entity>,
    /// The world after the step.
    pub world: &'a World<C>,
    /// What handlers may change.
    pub out: &'a mut Out,
    /// This handler's own subscription.
    pub subscription: Subscription,
    leaving: &'a mut Vec<Subscription>,
    stopped: bool,
}

impl<'a, C: Components, Out> Heard<'a, C, Out> {
    /// A component of the event's entity, even if that was despawned in this tick.
    pub fn get<T: Component<C>>(&self) -> Option<&'a T> {
        self.world.last_known(self.entity?)
    }

    /// Keeps this event from the handlers that have not had it yet.
    pub fn stop(&mut self) {
        self.stopped = true;
    }

    /// Ends a subscription, this one or another, at once.
    pub fn unsubscribe(&mut self, subscription: Subscription) {
        self.leaving.push(subscription);
    }
}

impl<C: Components, Out> Default for Subscribers<C, Out> {
    fn default() -> Self {
        Self {
            handlers: Vec::new(),
            leaving: Vec::new(),
            issued: 0,
        }
    }
}

impl<C: Components, Out> Subscribers<C, Out> {
    /// Subscribes a handler to the events of type `T`.
    pub fn on<T: Event>(
        &mut self,
        about: About,
        mut handler: impl FnMut(T, &mut Heard<C, Out>) + Send + 'static,
    ) -> Subscription {
        self.issued += 1;
        let subscription = Subscription(self.issued);
        let call: Call<C, Out> = Box::new(move |event, heard| {
            handler(
                *event
                    .downcast_ref()
                    .expect("a handler gets the type that it is filed under"),
                heard,
            );
        });
        let is_specific = |about| matches!(about, About::Entity(_));
        let at = self
            .handlers
            .partition_point(|other| is_specific(other.about) || !is_specific(about));
        self.handlers.insert(
            at,
            Handler {
                subscription,
                kind: TypeId::of::<T>(),
                about,
                call,
            },
        );
        subscription
    }

    /// Ends a subscription, and drops its handler.
    pub fn unsubscribe(&mut self, subscription: Subscription) {
        self.handlers
            .retain(|handler| handler.subscription != subscription);
    }

    /// Hands each event to its handlers.
    pub fn dispatch(&mut self, events: &Events, world: &World<C>, out: &mut Out) {
        for (entity, event) in events.all() {
            let event: &dyn Any = event;
            for Handler {
                subscription,
                kind,
                about,
                call,
            } in &mut self.handlers
            {
                let is_wanted = match *about {
                    About::Entity(wanted) => entity == Some(wanted),
                    About::AnyEntity => entity.is_some(),
                    About::NoEntity => entity.is_none(),
                };
                if is_wanted && *kind == event.type_id() && !self.leaving.contains(subscription) {
                    let (subscription, leaving) = (*subscription, &mut self.leaving);
                    let mut heard = Heard {
                        entity,
                        world,
                        out,
                        subscription,
                        leaving,
                        stopped: false,
                    };
                    call(event, &mut heard);
                    if heard.stopped {
                        break;
                    }
                }
            }
        }
        for (entity, Despawned) in events.read() {
            self.handlers
                .retain(|handler| Some(handler.about) != entity.map(About::Entity));
        }
        while let Some(subscription) = self.leaving.pop() {
            self.unsubscribe(subscription);
        }
    }
}
