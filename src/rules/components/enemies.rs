//! One component for each way that an enemy behaves. A `sight` is in pixels.

use reprise_engine::value::{Fixed, Name, Vec2};

use crate::rules::tuning::speed;

plain! {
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

    /// Rests, crouches, and leaps at the hero.
    pub struct Hopper {
        #[serde(deserialize_with = "speed")]
        pub speed: Fixed,
        #[serde(deserialize_with = "speed")]
        pub jump_speed: Fixed,
        pub sight: u8,
        pub rest_ticks: (u16, u16),
        #[serde(default)]
        pub ticks_left: u16,
    }

    /// Turns to the hero, and fires a prefab straight ahead.
    pub struct Turret {
        pub shot: Name,
        #[serde(deserialize_with = "speed")]
        pub speed: Fixed,
        pub sight: u8,
        pub period_ticks: u16,
        #[serde(default)]
        pub ticks: u16,
    }

    /// Waits until the hero is level with it, and then rushes that way as far as the floor goes.
    pub struct Charger {
        #[serde(deserialize_with = "speed")]
        pub speed: Fixed,
        pub sight: u8,
        pub alert_ticks: u8,
        pub rest_ticks: u8,
        #[serde(default)]
        pub mood: Mood,
        #[serde(default)]
        pub ticks_left: u8,
    }

    /// Hangs until the hero passes under it, and then falls and bursts.
    pub struct Dropper {
        #[serde(deserialize_with = "speed")]
        pub speed: Fixed,
        pub sight: u8,
        pub alert_ticks: u8,
        #[serde(default)]
        pub mood: Mood,
    }

    #[serde(rename_all = "lowercase")]
    pub enum Mood {
        #[default]
        Calm,
        Alert,
        Attacking,
    }

    /// Hovers after the hero and slams the floor, in three phases. Its end finishes the run.
    pub struct Boss {
        /// Prefabs: what runs along the floor after a slam, and what it fires.
        pub wave: Name,
        pub shot: Name,
        /// How far it goes to each side of where it starts, in pixels.
        pub reach: u8,
        #[serde(default)]
        pub act: Act,
        #[serde(default)]
        pub ticks: u16,
        /// From 0.
        #[serde(default)]
        pub phase: u8,
        #[serde(default)]
        pub slams: u8,
        #[serde(default)]
        pub origin: Vec2,
    }

    #[serde(rename_all = "lowercase")]
    pub enum Act {
        #[default]
        Waiting,
        Roaring,
        Hunting,
        WindingUp,
        Diving,
        Stunned,
        Rising,
        Dying,
    }
}
