//! What a level is furnished with.

use reprise_engine::value::{Fixed, Name, Vec2};

use crate::rules::tuning::speed;

plain! {
    /// Lives in the level's grid, and costs no entity.
    pub struct Tile;

    /// Blocks bodies. A tile fills its cell, and an entity its box.
    pub struct Solid;

    /// Blocks only what comes down on it.
    pub struct OneWay;

    /// A tile to climb. Its top can be stood on.
    pub struct Ladder;

    /// A solid tile that a shot or a head bump destroys.
    pub struct Breakable;

    /// A solid tile that only a charged shot destroys, with its like above and below.
    pub struct Tough;

    /// A solid tile that gives a pickup when it is bumped. The three names are prefabs.
    pub struct Prize {
        pub usual: Name,
        pub rare: Name,
        pub rare_percent: u8,
        pub leaves: Name,
    }

    /// A solid tile that a key opens, with its like in the same row and column.
    pub struct Door;

    /// A solid tile that gives way under the hero, and comes back.
    pub struct Crumbles {
        pub hold_ticks: u8,
        pub gone_ticks: u8,
    }

    /// Keeps the time for one crumbling cell.
    pub struct Crumbling {
        pub cell: Vec2,
        pub tile: Name,
        pub is_gone: bool,
        pub ticks_left: u8,
    }

    /// A tile that the pointer can move. In the sandbox, every tile can be.
    pub struct Draggable;

    /// A tile in the air.
    pub struct Dragged {
        pub tile: Name,
        /// From the pointer to its feet.
        pub grip: Vec2,
        pub is_held: bool,
    }

    pub struct Spring {
        #[serde(deserialize_with = "speed")]
        pub speed: Fixed,
    }

    #[serde(default)]
    pub struct Pickup {
        pub coins: u16,
        pub health: u8,
        pub keys: u8,
        pub secrets: u8,
    }

    /// Where the hero comes back after a death, once it has been touched. The first touch is a split, and heals.
    #[serde(default)]
    pub struct Checkpoint {
        pub is_reached: bool,
    }

    /// Finishes the run on touch.
    pub struct Goal;

    /// A tile that is drawn in front, and fades as the hero comes in. No rule reads it.
    pub struct Veil;

    /// Is drawn behind the tiles, so many pixels from where it stands. No rule reads it.
    #[serde(default)]
    pub struct Scenery {
        pub offset: Vec2<i16>,
    }

    /// Has something to say, under this name in the dialogue files. No rule reads it.
    pub struct Speaks {
        pub lines: Name,
    }
}
