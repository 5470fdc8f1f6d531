//! What the shop sells, and what the Assist page gives. Each is part of a run's setup.

use super::components::{Gun, Health};

pub(crate) const NAMES: &[&str] = &["battery", "magnet", "capacitor", "overdrive"];
pub(crate) const ASSISTS: &[&str] = &["invincibility", "extra_dashes"];

const MAGNET_REACH_PIXELS: i32 = 20;
const ASSIST_DASHES: u8 = 2;

/// Which upgrades and assists a run has.
#[derive(Clone, Copy)]
pub(super) struct Upgrades {
    battery: bool,
    magnet: bool,
    capacitor: bool,
    overdrive: bool,
    pub is_invincible: bool,
    has_assist_dashes: bool,
}

impl Upgrades {
    pub fn new(names: &[&str], assists: &[&str]) -> Self {
        let [battery, magnet, capacitor, overdrive] =
            std::array::from_fn(|index| names.contains(&NAMES[index]));
        let [is_invincible, has_assist_dashes] =
            std::array::from_fn(|index| assists.contains(&ASSISTS[index]));
        Self {
            battery,
            magnet,
            capacitor,
            overdrive,
            is_invincible,
            has_assist_dashes,
        }
    }

    /// Upgrades the hero's components: a battery adds health, and a capacitor charges faster.
    pub fn apply(self, health: Option<&mut Health>, gun: Option<&mut Gun>) {
        if self.battery
            && let Some(health) = health
        {
            health.most = health.most.saturating_add(1);
        }
        if self.capacitor
            && let Some(gun) = gun
        {
            gun.charge_ticks /= 2;
        }
    }

    /// How far beyond its box the hero collects coins.
    pub fn coin_reach_pixels(self) -> i32 {
        if self.magnet { MAGNET_REACH_PIXELS } else { 0 }
    }

    pub fn extra_dashes(self) -> u8 {
        u8::from(self.overdrive) + ASSIST_DASHES * u8::from(self.has_assist_dashes)
    }
}
