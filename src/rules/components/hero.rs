//! What only the player has.

use reprise_engine::value::{Fixed, Name, Vec2};

use crate::rules::tuning::speed;

plain! {
    /// Takes the player's input.
    #[serde(default)]
    pub struct Hero {
        pub stance: Stance,
        /// How much longer the stance lasts, for those that end by themselves.
        pub stance_ticks: u8,
        pub coyote_ticks: u8,
        pub jump_buffer_ticks: u8,
        pub dash_buffer_ticks: u8,
        pub dash_rest_ticks: u8,
        /// Since it last had a footing.
        pub dashes_used: u8,
        /// Rising off a spring, which letting go of Jump does not cut short.
        pub is_launched: bool,
        /// The sideways speed of the platform that it last stood on, which it keeps in the air.
        pub drift: Fixed,
        pub respawn_at: Vec2,
    }

    #[serde(rename_all = "lowercase")]
    pub enum Stance {
        #[default]
        Free,
        Dashing,
        /// Down a wall.
        Sliding,
        /// Just after a wall jump, when it cannot steer back.
        Kicking,
        Climbing,
        /// Knocked back by a hit.
        Reeling,
    }

    #[serde(default)]
    pub struct Score {
        pub coins: u32,
        pub deaths: u32,
        pub keys: u32,
        pub secrets: u32,
    }

    /// A hero that is waiting to respawn.
    pub struct Dead {
        pub ticks_left: u8,
    }

    /// Fires one prefab on a press, and another on letting go after a charge.
    pub struct Gun {
        pub shot: Name,
        pub charged_shot: Name,
        #[serde(deserialize_with = "speed")]
        pub speed: Fixed,
        pub reload_ticks: u8,
        pub charge_ticks: u8,
        #[serde(default)]
        pub ticks_left: u8,
        #[serde(default)]
        pub held_ticks: u8,
    }
}

impl Gun {
    pub fn is_charged(self) -> bool {
        self.held_ticks >= self.charge_ticks.max(1)
    }
}
