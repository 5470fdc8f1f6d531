//! What entities and tiles are made of. `assets/prefabs.ron` puts these together by name.
//!
//! Speeds are in 1/256 pixel a tick. A field with a default is either optional, or run-time state
//! that a data file need not mention.
//!
//! Hashes cover each component's name, its fields in order and its variants by position. So new
//! state goes in a new component, and a new variant goes last.

/// Derives the traits that a component needs, for each item inside.
macro_rules! plain_data {
    ($($item:item)*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        $item
    )*};
}

mod basics;
mod combat;
mod echoes;
mod enemies;
mod fixtures;
mod hero;
mod waypoints;

pub use basics::*;
pub use combat::*;
pub use echoes::*;
pub use enemies::*;
pub use fixtures::*;
pub use hero::*;
pub use waypoints::*;

reprise_engine::components! {
    pub struct Parts {
        Transform,
        BoundingBox,
        Body,
        Gravity,
        Path,
        Animation,
        Lifespan,
        Sleeper,
        Carries,

        Hero,
        Score,
        Dead,
        Gun,

        Health,
        Shot,
        Missile,
        Harmful,
        Hazard,
        Enemy,
        Shield,
        Dazed,

        Walker,
        Hopper,
        Turret,
        Charger,
        Dropper,
        Boss,

        Tile,
        Solid,
        OneWay,
        Ladder,
        Breakable,
        Tough,
        Prize,
        Door,
        Crumbles,
        Crumbling,
        Draggable,
        Dragged,
        Spring,
        Pickup,
        Checkpoint,
        Goal,
        Veil,
        Speaks,
        Scenery,
        Waypoints,

        Recorder,
        Echo,
        Plate,
        Gate,
        Driven,
        Rooms,
        Feedback,
        Partner,
    }
}
