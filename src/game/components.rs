//! What entities and tiles are made of. `assets/prefabs.ron` puts these together by name.
//!
//! Speeds are in 1/256 pixel a tick. A field with a default is state that a data file need not mention.

use serde::{Deserialize, Serialize};

use super::tuning::speed;
use crate::engine::ecs::Placed;
use crate::engine::value::{Fixed, Name, Rect, Vec2};

crate::components! {
    pub struct Parts {
        Transform,
        BoundingBox,
        Body,
        Gravity,
        Animation,
        Hero,
        Score,
        Dead,
        Gun,
        Shot,
        Lifespan,
        Walker,
        Enemy,
        Sleeper,
        Carries,
        Tile,
        Solid,
        Breakable,
        Prize,
        Pickup,
        Hazard,
        Goal,
    }
}

/// Derives what a component needs.
macro_rules! plain {
    ($($item:item)*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
        $item
    )*};
}

plain! {
    #[serde(default)]
    pub struct Transform {
        /// Between the feet: the middle of the box's bottom edge, in whole pixels.
        pub position: Vec2,
        pub faces_left: bool,
    }

    pub struct BoundingBox {
        pub width: u8,
        pub height: u8,
    }

    /// Moves, and stops at solid tiles.
    #[serde(default)]
    pub struct Body {
        pub velocity: Vec2<Fixed>,
        /// What has been travelled beyond whole pixels.
        pub remainder: Vec2<Fixed>,
        pub on_ground: bool,
        /// Whether a wall stopped it in this tick.
        pub against_wall: bool,
    }

    /// Pulls a body down. The hero has none: its falling is in the tuning.
    pub struct Gravity {
        #[serde(deserialize_with = "speed")]
        pub pull: Fixed,
        #[serde(deserialize_with = "speed")]
        pub fall_speed: Fixed,
    }

    /// The state names an animation, and the view picks the picture.
    pub struct Animation {
        pub name: Name,
        #[serde(default)]
        pub since_tick: u32,
    }

    /// Takes the player's input.
    #[serde(default)]
    pub struct Hero {
        pub respawn_at: Vec2,
        pub coyote_ticks: u8,
        pub jump_buffer_ticks: u8,
        /// Enemies cannot hurt it meanwhile.
        pub safe_ticks: u8,
    }

    #[serde(default)]
    pub struct Score {
        pub coins: u32,
        pub deaths: u32,
    }

    /// A hero that is waiting to respawn.
    pub struct Dead {
        pub ticks_left: u8,
    }

    pub struct Gun {
        /// A prefab.
        pub shot: Name,
        #[serde(deserialize_with = "speed")]
        pub speed: Fixed,
        /// Above the feet, in pixels.
        pub height: u8,
        pub reload_ticks: u8,
        #[serde(default)]
        pub ticks_left: u8,
    }

    /// Defeats an enemy or breaks a brick, and is spent.
    pub struct Shot;

    pub struct Lifespan {
        pub ticks_left: u16,
    }

    /// Paces to and fro, and rests now and then. How long it does each is drawn from a range.
    pub struct Walker {
        #[serde(deserialize_with = "speed")]
        pub speed: Fixed,
        pub walk_ticks: (u16, u16),
        pub rest_ticks: (u16, u16),
        #[serde(default)]
        pub walking: bool,
        #[serde(default)]
        pub ticks_left: u16,
    }

    /// Kills on touch, and falls to a stomp or a shot.
    pub struct Enemy;

    /// Is inactive while the hero is far away.
    pub struct Sleeper;

    /// Starts with a child, which moves and dies with it.
    pub struct Carries {
        pub prefab: Name,
        pub offset: Vec2,
    }

    /// Lives in the level's grid, and costs no entity.
    pub struct Tile;

    /// A tile that fills its cell and blocks bodies.
    pub struct Solid;

    /// A solid tile that a shot or a head bump destroys.
    pub struct Breakable;

    /// A solid tile that gives a pickup when it is bumped. The three names are prefabs.
    pub struct Prize {
        pub usual: Name,
        pub rare: Name,
        pub rare_percent: u8,
        pub leaves: Name,
    }

    pub struct Pickup {
        pub coins: u16,
    }

    /// Kills on touch, even from above.
    pub struct Hazard;

    /// Finishes the run on touch.
    pub struct Goal;
}

impl Transform {
    /// -1 or 1.
    pub fn facing(self) -> i32 {
        if self.faces_left { -1 } else { 1 }
    }
}

impl Placed for Transform {
    fn position(&self) -> Vec2 {
        self.position
    }

    fn place(&mut self, position: Vec2) {
        self.position = position;
    }
}

impl BoundingBox {
    #[inline]
    pub fn at(self, feet: Vec2) -> Rect {
        let size = Vec2::new(self.width.into(), self.height.into());
        Rect::at(feet - Vec2::new(size.x / 2, size.y), size)
    }
}

impl Animation {
    /// Starts an animation, unless it is the one playing.
    #[inline]
    pub fn play(&mut self, name: Name, tick: u32) {
        if self.name != name {
            *self = Self { name, since_tick: tick };
        }
    }
}
