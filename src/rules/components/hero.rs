//! What only the player has.

use reprise_engine::value::{Fixed, Name, Vec2};

use crate::rules::tuning::speed;

plain_data! {
    /// Takes the player's input.
    #[serde(default)]
    pub struct Hero {
        pub stance: Stance,
        /// How much longer the stance lasts, if it is one that ends by itself.
        pub stance_ticks: u8,
        /// How much longer a jump is allowed after losing a footing.
        pub coyote_ticks: u8,
        /// How much longer an early press of Jump is remembered.
        pub jump_buffer_ticks: u8,
        /// How much longer an early press of Dash is remembered.
        pub dash_buffer_ticks: u8,
        /// The cooldown before the next dash.
        pub dash_rest_ticks: u8,
        /// Dashes since the hero last had a footing.
        pub dashes_used: u8,
        /// Whether the hero is rising off a spring. Releasing Jump does not cut that rise short.
        pub is_launched: bool,
        /// The sideways speed of the last platform stood on, which the hero keeps in the air.
        pub drift: Fixed,
        pub respawn_at: Vec2,
    }

    /// The second player's hero. It shares the first one's `Score`.
    pub struct Partner;

    /// The state of the hero's movement.
    #[serde(rename_all = "lowercase")]
    pub enum Stance {
        #[default]
        Free,
        Dashing,
        /// Sliding down a wall.
        Sliding,
        /// Just after a wall jump, when the hero cannot steer back.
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
        /// Until the gun has reloaded.
        #[serde(default)]
        pub ticks_left: u8,
        /// How long Shoot has been held, up to a full charge.
        #[serde(default)]
        pub held_ticks: u8,
    }
}

impl Hero {
    /// Ends every stance and timer.
    pub fn come_to_rest(&mut self) {
        *self = Self {
            respawn_at: self.respawn_at,
            ..Self::default()
        };
    }
}

impl Gun {
    pub fn is_charged(self) -> bool {
        self.held_ticks >= self.charge_ticks.max(1)
    }
}
