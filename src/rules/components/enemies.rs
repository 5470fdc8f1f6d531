//! One component for each way that an enemy behaves. A `sight` is a range in pixels.

use reprise_engine::value::{Fixed, Name, Vec2};

use crate::rules::tuning::speed;

plain_data! {
    /// Walks back and forth, with rests. The length of each walk and rest is drawn from a range.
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
        /// How far into its period the turret is. It waits at 0 until it sees the hero.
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

    /// The state of a charger or a dropper.
    #[serde(rename_all = "lowercase")]
    pub enum Mood {
        #[default]
        Calm,
        Alert,
        Attacking,
    }

    /// Hovers after the hero and slams the floor, in three phases. Its defeat finishes the run.
    pub struct Boss {
        /// The prefab that runs along the floor after a slam.
        pub wave: Name,
        /// The prefab that the boss fires.
        pub shot: Name,
        /// How far the boss goes to each side of `origin`, in pixels.
        pub reach: u8,
        #[serde(default)]
        pub act: Act,
        /// How long the current act has lasted.
        #[serde(default)]
        pub ticks: u16,
        /// Counted from 0.
        #[serde(default)]
        pub phase: u8,
        /// Slams since the boss was last stunned.
        #[serde(default)]
        pub slams: u8,
        /// Where the boss started, on the floor.
        #[serde(default)]
        pub origin: Vec2,
    }

    /// Makes a `Boss` keep to a perch, face the nearest hero, and take harm only from behind.
    pub struct Feedback {
        /// Where it hovers in each phase, in cells from the boss's `origin`.
        pub perches: (Vec2<i16>, Vec2<i16>, Vec2<i16>),
    }

    /// What the boss is doing.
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
