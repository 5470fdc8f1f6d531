//! `engine::ecs`.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::RefUnwindSafe;

use reprise::engine::ecs::{
    About, Bundle, Component, Components, Despawned, Entity, Event, Events, Heard, Matches, Parent,
    Placed, Plain, Prefab, Query, ReadQuery, Subscribers, Subscription, Walk, With, Without, World,
};
use reprise::engine::value::{Name, Vec2};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Auto, field, yields};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Position(pub Vec2);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Frozen;

impl Placed for Position {
    fn position(&self) -> Vec2 {
        self.0
    }

    fn place(&mut self, position: Vec2) {
        self.0 = position;
    }
}

reprise::components! {
    /// Everything that an entity can have.
    pub struct Parts {
        Position,
        Frozen,
    }
}

pub fn supertraits<C: Components, T: Component<C>, P: Plain, E: Event, Q: ReadQuery<C>>() {
    implements!(C: Default + Send + Sync + 'static);
    implements!(T: Plain);
    implements!(P: Copy + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static);
    implements!(E: Copy + Debug + Send + Sync + 'static);
    let _: &'static [&'static str] = C::NAMES;
    let _: Option<<Q as Query<C>>::Item<'_>> = None;
}

pub fn blanket_impls<P, E>()
where
    P: Copy + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static,
    E: Copy + Debug + Send + Sync + 'static,
{
    implements!(P: Plain);
    implements!(E: Event);
}

pub fn entity() {
    implements!(Entity: Copy + Debug + Display + Ord + Hash + Serialize + DeserializeOwned + Auto);
    let _: fn(Entity) -> u32 = Entity::index;
    let _: fn(Entity) -> u32 = Entity::generation;
}

pub fn world<C: Components, T: Component<C>, B: Bundle<C>>(world: &World<C>) {
    implements!(World<C>: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync);
    implements!(World<Parts>: Auto);
    let _: fn(u32) -> World<C> = World::new;
    let _: fn(&World<C>) -> u32 = World::capacity;
    let _: fn(&World<C>) -> u32 = World::len;
    let _: fn(&World<C>) -> bool = World::is_empty;
    let _: fn(&mut World<C>, B) -> Option<Entity> = World::spawn::<B>;
    let _: fn(&mut World<C>, &Prefab<C>) -> Option<Entity> = World::spawn_prefab;
    let _: fn(&mut World<C>, Entity) -> Option<Entity> = World::spawn_copy;
    let _: fn(&mut World<C>, Entity) -> bool = World::despawn;
    let _: fn(&mut World<C>) = World::despawn_all;
    let _: fn(&mut World<C>) = World::sweep;
    let _: fn(&World<C>, Entity) -> bool = World::contains;
    let _: fn(&World<C>, Entity) -> bool = World::is_active;
    let _: fn(&mut World<C>, Entity, bool) = World::set_active;
    let _: fn(&mut World<C>, Entity, T) -> bool = World::insert::<T>;
    let _: fn(&mut World<C>, Entity) -> Option<T> = World::remove::<T>;
    let _: fn(&World<C>, Entity) -> bool = World::has::<T>;
    let _: fn(&World<C>) -> bool = World::any::<T>;
    let _: fn(&World<C>, Entity) -> Option<&T> = World::get::<T>;
    let _: fn(&mut World<C>, Entity) -> Option<&mut T> = World::get_mut::<T>;
    let _: fn(&World<C>, Entity) -> Option<&T> = World::last_known::<T>;
    yields::<Entity>(World::despawned(world));
    yields::<Entity>(World::entities(world));
}

pub fn family<C: Components, T: Component<C> + Placed>(world: &World<C>, parent: Parent) {
    let _: fn(&mut World<C>, Entity, Entity, Vec2) -> bool = World::attach;
    let _: fn(&mut World<C>, Entity) -> Option<Parent> = World::detach;
    let _: fn(&World<C>, Entity) -> Option<Parent> = World::parent;
    let _: fn(&mut World<C>) = World::carry_children::<T>;
    yields::<Entity>(World::children(world, parent.entity));

    implements!(Parent: Copy + Debug + Eq + Serialize + DeserializeOwned + Auto);
    field::<Entity>(&parent.entity);
    field::<Vec2>(&parent.offset);

    let _: fn(&(dyn Placed + 'static)) -> Vec2 = Placed::position;
    let _: fn(&mut (dyn Placed + 'static), Vec2) = Placed::place;
}

pub fn queries<'w, C: Components, R: ReadQuery<C>, Q: Query<C>>(_: &'w World<C>) {
    let _: fn(&'w World<C>, Entity) -> Option<R::Item<'w>> = World::fetch::<R>;
    let _: fn(&'w mut World<C>, Entity) -> Option<Q::Item<'w>> = World::fetch_mut::<Q>;
    let _: fn(&World<C>) -> Matches<'_, C, R> = World::query::<R>;
    let _: fn(&mut World<C>) -> Matches<'_, C, Q> = World::query_mut::<Q>;
    let _: fn(&World<C>) -> Walk<R> = World::walk::<R>;

    implements!(Matches<'w, Parts, &Position>: Auto);
    implements!(Matches<'w, Parts, &mut Position>: Send + Sync + Unpin);
    let _: fn(Matches<'w, C, Q>) -> Matches<'w, C, Q> = Matches::and_inactive;
    let _: fn(Matches<'w, C, Q>) -> Option<Q::Item<'w>> = Matches::single;
    let _: fn(&mut Matches<'w, C, Q>) -> Option<Q::Item<'w>> = Iterator::next;

    implements!(Walk<&Position>: Auto);
    let _: fn(Walk<Q>) -> Walk<Q> = Walk::and_inactive;
    let _: fn(&mut Walk<R>, &World<C>) -> Option<Entity> = Walk::next::<C>;
}

pub fn kinds_of_query<'w, C: Components, T: Component<C>>(_: &'w World<C>) {
    fn reads<'w, C: Components, Q: ReadQuery<C, Item<'w> = Item>, Item>() {}
    fn writes<'w, C: Components, Q: Query<C, Item<'w> = Item>, Item>() {}

    reads::<C, Entity, Entity>();
    reads::<C, &T, &'w T>();
    reads::<C, Option<&T>, Option<&'w T>>();
    reads::<C, With<Entity, T>, Entity>();
    reads::<C, Without<Entity, T>, Entity>();
    reads::<C, (Entity, &T), (Entity, &'w T)>();
    writes::<C, &mut T, &'w mut T>();
    writes::<C, Option<&mut T>, Option<&'w mut T>>();
    writes::<C, With<&mut T, T>, &'w mut T>();
    writes::<C, Without<&mut T, T>, &'w mut T>();
    writes::<C, (Entity, &mut T), (Entity, &'w mut T)>();
    implements!(With<Entity, Frozen>: Auto);
    implements!(Without<Entity, Frozen>: Auto);
}

pub fn tuples<T: Component<Parts>, Q: Query<Parts>, R: ReadQuery<Parts>>() {
    macro_rules! up_to_eight {
        ($T:ident: $bound:path) => {
            implements!(($T,): $bound);
            implements!(($T, $T): $bound);
            implements!(($T, $T, $T): $bound);
            implements!(($T, $T, $T, $T): $bound);
            implements!(($T, $T, $T, $T, $T): $bound);
            implements!(($T, $T, $T, $T, $T, $T): $bound);
            implements!(($T, $T, $T, $T, $T, $T, $T): $bound);
            implements!(($T, $T, $T, $T, $T, $T, $T, $T): $bound);
        };
    }

    implements!((): Bundle<Parts>);
    up_to_eight!(T: Bundle<Parts>);
    up_to_eight!(Q: Query<Parts>);
    up_to_eight!(R: ReadQuery<Parts>);
}

pub fn prefab<C: Components, T: Component<C>, B: Bundle<C>>() {
    implements!(Prefab<C>: Clone + Debug + Default + PartialEq + Serialize + DeserializeOwned);
    implements!(Prefab<Parts>: Auto);
    let _: fn(B) -> Prefab<C> = Prefab::new::<B>;
    let _: fn(&Prefab<C>) -> Option<&T> = Prefab::get::<T>;
    let _: fn(&Prefab<C>) -> bool = Prefab::has::<T>;
    let _: fn(&mut Prefab<C>, T) = Prefab::insert::<T>;
}

pub fn events<T: Event, A: Into<Option<Entity>>>(events: &Events) {
    implements!(Events: Default + Send + Sync + Unpin);
    let _: fn(&mut Events, A, T) = Events::emit::<T>;
    let _: fn(&mut Events) = Events::clear;
    yields::<(Option<Entity>, T)>(Events::read::<T>(events));

    implements!(Despawned: Copy + Debug + Eq + Auto);
    let Despawned = Despawned;
}

pub fn subscribers<C: Components, Out, T: Event, F>()
where
    F: FnMut(T, &mut Heard<'_, C, Out>) + Send + 'static,
{
    implements!(Subscribers<C, Out>: Default + Send + Unpin);
    let _: fn(&mut Subscribers<C, Out>, About, F) -> Subscription = Subscribers::on::<T>;
    let _: fn(&mut Subscribers<C, Out>, Subscription) = Subscribers::unsubscribe;
    let _: fn(&mut Subscribers<C, Out>, &Events, &World<C>, &mut Out) = Subscribers::dispatch;
    implements!(Subscription: Copy + Debug + Eq + Auto);

    // A type alias would not allow this import.
    use reprise::engine::ecs::About::{AnyEntity, NoEntity};
    implements!(About: Copy + Debug + Eq + Auto);
    let _: [About; 2] = [AnyEntity, NoEntity];
    let _: fn(Entity) -> About = About::Entity;
}

pub fn heard<'a, C: Components, Out, T: Component<C>>(heard: Heard<'a, C, Out>) {
    implements!(Heard<'a, Parts, u32>: Send + Sync + Unpin + RefUnwindSafe);
    field::<Option<Entity>>(&heard.entity);
    field::<&'a World<C>>(&heard.world);
    field::<&'a mut Out>(&heard.out);
    field::<Subscription>(&heard.subscription);
    let _: fn(&Heard<'a, C, Out>) -> Option<&'a T> = Heard::get::<T>;
    let _: fn(&mut Heard<'a, C, Out>) = Heard::stop;
    let _: fn(&mut Heard<'a, C, Out>, Subscription) = Heard::unsubscribe;
}

#[test]
fn a_world_spawns_queries_and_despawns() {
    let mut world = World::<Parts>::new(2);
    let apple = world
        .spawn((Position(Vec2::ZERO), Name::new("apple")))
        .unwrap();
    let icicle = world.spawn((Position(Vec2::ZERO), Frozen)).unwrap();
    assert_eq!(world.spawn(()), None);

    for position in world.query_mut::<Without<&mut Position, Frozen>>() {
        position.0.y += 3;
    }
    assert_eq!(world.get::<Position>(apple).unwrap().0, Vec2::new(0, 3));
    assert_eq!(world.get::<Position>(icicle).unwrap().0, Vec2::ZERO);

    assert!(world.despawn(apple));
    assert_eq!(world.get::<Name>(apple), None);
    assert_eq!(world.last_known::<Name>(apple), Some(&Name::new("apple")));
    assert!(world.entities().eq([icicle]));
}

#[test]
fn a_subscriber_hears_only_what_it_asked_for() {
    let mut world = World::<Parts>::new(1);
    let boss = world.spawn(()).unwrap();
    let mut subscribers = Subscribers::<Parts, Vec<u8>>::default();
    subscribers.on(About::Entity(boss), |damage: u8, heard| {
        heard.out.push(damage)
    });

    let mut events = Events::default();
    let mut hits = Vec::new();
    events.emit(boss, 1_u8);
    events.emit(None, 2_u8);
    subscribers.dispatch(&events, &world, &mut hits);
    assert_eq!(hits, [1]);
}
