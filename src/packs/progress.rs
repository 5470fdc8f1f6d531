//! What the user has finished, won and bought in one pack.

use std::collections::{BTreeMap, BTreeSet};

use reprise_engine::app::Persistent;
use reprise_engine::sim::Simulation;
use reprise_engine::value::Name;
use serde::{Deserialize, Serialize};

use super::{Best, PackLevel};
use crate::rules::Reprise;

#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Progress {
    /// The lowest format that holds the rest.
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

/// A run that reached the goal of a pack's level.
pub(crate) struct Finish {
    pub level_id: String,
    pub coins: u32,
    pub has_tape: bool,
    pub is_upgraded: bool,
    /// `None` if the run sets no record.
    pub time: Option<Best>,
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            format: 1,
            coins: 0,
            upgrades: BTreeMap::new(),
            heard: BTreeSet::new(),
            levels: BTreeMap::new(),
        }
    }
}

impl Persistent for Progress {
    const FORMAT: u32 = 2;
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
            && best.as_ref().is_none_or(|best| time.replaces(best))
        {
            *best = Some(time.clone());
            if time.needs_format_2() {
                self.format = 2;
            }
        }
    }

    /// Gives a level the record that it had under its old name, unless it has one already.
    pub fn carry_over(&mut self, old: &PackLevel, new: &PackLevel) {
        if let Some(record) = self.levels.get(&old.id) {
            let carry = |best: &Option<Best>| best.as_ref().map(|best| best.moved_to(new));
            let carried = Record {
                has_tape: record.has_tape,
                best: carry(&record.best),
                best_upgraded: carry(&record.best_upgraded),
            };
            self.levels.entry(new.id.clone()).or_insert(carried);
        }
    }

    pub fn has_finished(&self, level_id: &str) -> bool {
        self.levels.contains_key(level_id)
    }

    pub fn has_found_tape(&self, level_id: &str) -> bool {
        let record = self.levels.get(level_id);
        record.is_some_and(|record| record.has_tape)
    }

    /// The best time under a level's id, on whatever version of that level.
    pub(super) fn stored_best(&self, level_id: &str, is_upgraded: bool) -> Option<&Best> {
        let record = self.levels.get(level_id)?;
        if is_upgraded {
            record.best_upgraded.as_ref()
        } else {
            record.best.as_ref()
        }
    }

    /// The best time on a level as it is now. Runs with upgrades and without are ranked apart.
    pub fn best<'a>(&'a self, level: &'a PackLevel, is_upgraded: bool) -> Option<&'a Best> {
        let stored = self.stored_best(&level.id, is_upgraded)?;
        if stored.was_set_on(level) {
            Some(stored)
        } else {
            let carried = level.carried_best(is_upgraded).get();
            carried.or(Some(stored).filter(|stored| stored.holds_on(level)))
        }
    }

    pub fn best_ticks(&self, level: &PackLevel, is_upgraded: bool) -> Option<u32> {
        Some(self.best(level, is_upgraded)?.ticks)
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
