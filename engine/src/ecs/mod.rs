//! Entities and components, in a shape that is cheap to copy, hash and restore exactly.
//!
//! Each component type has one contiguous column, indexed by slot, and a presence bitset. A query
//! ANDs bitsets and runs in slot order, and a new entity takes the lowest free slot. So ids and
//! order follow from the state alone.
//!
//! ```
//! use reprise_engine::ecs::World;
//! use serde::{Deserialize, Serialize};
//!
//! #[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
//! struct Height(i32);
//! #[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
//! struct Falls(i32);
//!
//! reprise_engine::components! {
//!     struct Parts { Height, Falls }
//! }
//!
//! let mut world = World::<Parts>::new(100);
//! let apple = world.spawn((Height(10), Falls(3))).unwrap();
//! world.spawn((Height(50),));
//!
//! for (height, falls) in world.query_mut::<(&mut Height, &Falls)>() {
//!     height.0 -= falls.0;
//! }
//! assert_eq!(world.get::<Height>(apple).unwrap().0, 7);
//! ```

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod bits;
mod busy;
mod column;
mod compare;
mod components;
mod cursor;
mod describe;
mod entity;
mod events;
mod hierarchy;
mod iter;
mod load;
mod prefab;
mod query;
mod save;
mod slots;
mod subscribers;
#[cfg(test)]
mod tests;
mod world;

pub use components::{Bundle, Component, Components, Plain};
pub use entity::Entity;
pub use events::{Despawned, Event, Events};
pub use hierarchy::{Parent, Placed};
pub use iter::{Matches, Walk};
pub use prefab::Prefab;
pub use query::{Query, ReadQuery, With, WithEither, Without};
/// Another name for [`EventContext`]: what a handler gets when it has heard an event.
pub use subscribers::EventContext as Heard;
/// Another name for [`EventFilter`]: whom an event is about.
pub use subscribers::EventFilter as About;
pub use subscribers::{EventContext, EventFilter, Subscribers, Subscription};
pub use world::World;

/// What [`components!`](crate::components) expands to. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use super::column::Column;
    pub use super::components::Visitor;
}
