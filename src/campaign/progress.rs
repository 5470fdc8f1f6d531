//! `progress.ron`: what the user has finished, won and bought.

use std::collections::{BTreeMap, BTreeSet};

use reprise_engine::app::Persistent;
use reprise_engine::replay::{Landmark, LandmarkKind};
use reprise_engine::sim::Simulation;
use reprise_engine::value::{Name, Vec2};
use serde::{Deserialize, Serialize};

use crate::rules::Reprise;

#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Progress {
    format: u32,
    pub coins: u32,
    /// Each upgrade that was bought, and whether it is switched on.
    pub upgrades: BTreeMap<String, bool>,
    /// The dialogue that has been shown before a level, and is not shown again.
    pub heard: BTreeSet<Name>,
    /// Those that were finished, by id.
    pub levels: BTreeMap<String, Record>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Record {
    pub has_tape: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<Best>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_upgraded: Option<Best>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Best {
    pub ticks: u32,
    /// Each checkpoint's place and tick. A route may skip some, so their order would not do.
    #[serde(default)]
    splits: Vec<(Vec2, u32)>,
}

impl Best {
    pub fn new(ticks: u32, landmarks: &[Landmark]) -> Self {
        let split = |it: &Landmark| {
            if let LandmarkKind::Split(at) = it.kind {
                Some((at, it.tick))
            } else {
                None
            }
        };
        Self {
            ticks,
            splits: landmarks.iter().filter_map(split).collect(),
        }
    }

    pub fn landmarks(&self) -> Vec<Landmark> {
        self.splits
            .iter()
            .map(|&(at, tick)| Landmark {
                tick,
                kind: LandmarkKind::Split(at),
            })
            .collect()
    }
}

/// A run that reached the goal of a campaign level.
pub(crate) struct Finish {
    pub level: String,
    pub coins: u32,
    pub has_tape: bool,
    pub is_upgraded: bool,
    /// `None` if the run can set no record.
    pub time: Option<Best>,
}

impl Default for Progress {
    fn default() -> Self {
        let (upgrades, heard, levels) = Default::default();
        Self {
            format: Self::FORMAT,
            coins: 0,
            upgrades,
            heard,
            levels,
        }
    }
}

impl Persistent for Progress {
    const FORMAT: u32 = 1;
}

impl Progress {
    pub fn add(&mut self, finish: &Finish) {
        self.coins = self.coins.saturating_add(finish.coins);
        let record = self.levels.entry(finish.level.clone()).or_default();
        record.has_tape |= finish.has_tape;
        let best = if finish.is_upgraded {
            &mut record.best_upgraded
        } else {
            &mut record.best
        };
        if let Some(time) = finish
            .time
            .as_ref()
            .filter(|time| best.as_ref().is_none_or(|best| time.ticks < best.ticks))
        {
            *best = Some(time.clone());
        }
    }

    pub fn best(&self, level: &str, is_upgraded: bool) -> Option<&Best> {
        let record = self.levels.get(level)?;
        if is_upgraded {
            record.best_upgraded.as_ref()
        } else {
            record.best.as_ref()
        }
    }

    /// Does nothing without the coins for it.
    pub fn buy(&mut self, upgrade: &str, price: u32) {
        if let Some(left) = self
            .coins
            .checked_sub(price)
            .filter(|_| !self.upgrades.contains_key(upgrade))
        {
            self.coins = left;
            self.upgrades.insert(upgrade.to_owned(), true);
        }
    }

    pub fn upgrades_in_use(&self) -> Vec<&'static str> {
        Reprise::UPGRADES
            .iter()
            .copied()
            .filter(|&name| self.upgrades.get(name) == Some(&true))
            .collect()
    }
}
