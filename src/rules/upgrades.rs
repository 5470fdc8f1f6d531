//! What the shop sells. Each upgrade is part of a run's setup.

use super::components::{Gun, Health};

pub(crate) const NAMES: &[&str] = &["battery", "magnet", "capacitor", "overdrive"];

#[derive(Clone, Copy)]
pub(super) struct Upgrades {
    battery: bool,
    magnet: bool,
    capacitor: bool,
    overdrive: bool,
}

impl Upgrades {
    pub fn new(names: &[&str]) -> Self {
        let [battery, magnet, capacitor, overdrive] =
            std::array::from_fn(|index| names.contains(&NAMES[index]));
        Self {
            battery,
            magnet,
            capacitor,
            overdrive,
        }
    }

    pub fn fit(self, health: Option<&mut Health>, gun: Option<&mut Gun>) {
        if let Some(health) = health.filter(|_| self.battery) {
            health.most = health.most.saturating_add(1);
        }
        if let Some(gun) = gun.filter(|_| self.capacitor) {
            gun.charge_ticks /= 2;
        }
    }

    /// How far beyond its box the hero takes coins, in pixels.
    pub fn coin_reach(self) -> i32 {
        if self.magnet { 20 } else { 0 }
    }

    pub fn extra_dashes(self) -> u8 {
        self.overdrive.into()
    }
}
