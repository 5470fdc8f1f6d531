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
    /// The opening dialogues that have been shown, and are not shown again.
    pub heard: BTreeSet<Name>,
    /// The finished levels, by id.
    pub levels: BTreeMap<String, Record>,
}

/// What the user has achieved in a finished level.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Record {
    has_tape: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<Best>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_upgraded: Option<Best>,
}

/// A best time, with its splits.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Best {
    pub ticks: u32,
    /// Each checkpoint's position and tick. A route may skip some, so order cannot identify them.
    #[serde(default)]
    splits: Vec<(Vec2, u32)>,
}

impl Best {
    pub fn new(ticks: u32, landmarks: &[Landmark]) -> Self {
        let mut splits = Vec::new();
        for landmark in landmarks {
            if let LandmarkKind::Split(position) = landmark.kind {
                splits.push((position, landmark.tick));
            }
        }
        Self { ticks, splits }
    }

    pub fn landmarks(&self) -> Vec<Landmark> {
        self.splits
            .iter()
            .map(|&(position, tick)| Landmark {
                tick,
                kind: LandmarkKind::Split(position),
            })
            .collect()
    }
}

/// A run that reached the goal of a campaign level.
pub(crate) struct Finish {
    pub level_id: String,
    pub coins: u32,
    pub has_tape: bool,
    pub is_upgraded: bool,
    /// `None` if the run can set no record.
    pub time: Option<Best>,
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            format: Self::FORMAT,
            coins: 0,
            upgrades: BTreeMap::new(),
            heard: BTreeSet::new(),
            levels: BTreeMap::new(),
        }
    }
}

impl Persistent for Progress {
    const FORMAT: u32 = 1;
}

impl Progress {
    pub fn add_finish(&mut self, finish: &Finish) {
        self.coins = self.coins.saturating_add(finish.coins);
        let record = self.levels.entry(finish.level_id.clone()).or_default();
        record.has_tape |= finish.has_tape;
        let best = if finish.is_upgraded {
            &mut record.best_upgraded
        } else {
            &mut record.best
        };
        if let Some(time) = &finish.time
            && best.as_ref().is_none_or(|best| time.ticks < best.ticks)
        {
            *best = Some(time.clone());
        }
    }

    pub fn has_finished(&self, level_id: &str) -> bool {
        self.levels.contains_key(level_id)
    }

    pub fn has_found_tape(&self, level_id: &str) -> bool {
        let record = self.levels.get(level_id);
        record.is_some_and(|record| record.has_tape)
    }

    /// A level's best time. Runs with upgrades and runs without are ranked apart.
    pub fn best(&self, level_id: &str, is_upgraded: bool) -> Option<&Best> {
        let record = self.levels.get(level_id)?;
        if is_upgraded {
            record.best_upgraded.as_ref()
        } else {
            record.best.as_ref()
        }
    }

    pub fn best_ticks(&self, level_id: &str, is_upgraded: bool) -> Option<u32> {
        Some(self.best(level_id, is_upgraded)?.ticks)
    }

    /// Buys an upgrade and switches it on, unless it is owned already or costs too much.
    pub fn buy(&mut self, upgrade: &str, price: u32) {
        if self.coins >= price && !self.upgrades.contains_key(upgrade) {
            self.coins -= price;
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
