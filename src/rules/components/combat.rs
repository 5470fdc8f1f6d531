//! Dealing and taking damage.

plain_data! {
    /// Hit points. An entity without them dies of one hit.
    pub struct Health {
        /// The maximum.
        pub most: u8,
        #[serde(default)]
        pub lost: u8,
        /// How much longer the entity is invulnerable.
        #[serde(default)]
        pub safe_ticks: u8,
    }

    /// The hero's shot, which hurts an enemy or breaks a brick, and is then spent.
    pub struct Shot {
        pub damage: u8,
        /// A charged shot also passes shields, breaks tough tiles, and flies on through an enemy
        /// that it defeats.
        #[serde(default)]
        pub is_charged: bool,
    }

    /// An enemy's shot, which ends at a wall.
    pub struct Missile;

    /// Costs the hero health on touch, even from above.
    pub struct Harmful;

    /// Kills on touch.
    pub struct Hazard;

    /// Costs the hero health on touch, unless that is a stomp. Stomps and shots hurt it.
    pub struct Enemy;

    /// Turns aside plain shots from the front.
    #[serde(default)]
    pub struct Shield {
        pub is_all_round: bool,
    }

    /// An enemy that harms nothing for now, and has its shield down.
    pub struct Dazed;
}

impl Health {
    /// The hit points that remain.
    pub fn remaining(self) -> u8 {
        self.most.saturating_sub(self.lost)
    }
}
