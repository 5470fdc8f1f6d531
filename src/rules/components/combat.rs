//! Giving and taking harm.

plain! {
    /// Without this, one hit is enough.
    pub struct Health {
        pub most: u8,
        #[serde(default)]
        pub lost: u8,
        /// It cannot be hurt meanwhile.
        #[serde(default)]
        pub safe_ticks: u8,
    }

    /// The hero's: it hurts an enemy or breaks a brick, and is spent.
    pub struct Shot {
        pub damage: u8,
        /// It then also passes shields, breaks tough tiles, and flies on through an enemy that it defeats.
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
    pub fn left(self) -> u8 {
        self.most.saturating_sub(self.lost)
    }
}
