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
    /// This takes format 2.
    #[serde(skip_serializing_if = "Option::is_none")]
    best_together: Option<Best>,
}

/// The kinds of run that are ranked apart.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Category {
    Plain,
    Upgraded,
    /// Two players, with no upgrades.
    Together,
}

impl Category {
    pub const ALL: [Self; 3] = [Self::Plain, Self::Upgraded, Self::Together];

    pub fn of(players: usize, upgrades: &[&str]) -> Self {
        match (players, upgrades) {
            (2.., _) => Self::Together,
            (_, []) => Self::Plain,
            _ => Self::Upgraded,
        }
    }
}

/// A run that reached the goal of a pack's level.
pub(crate) struct Finish {
    pub level_id: String,
    pub coins: u32,
    pub has_tape: bool,
    pub category: Category,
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
        let best = match finish.category {
            Category::Plain => &mut record.best,
            Category::Upgraded => &mut record.best_upgraded,
            Category::Together => &mut record.best_together,
        };
        if let Some(time) = &finish.time
            && best.as_ref().is_none_or(|best| time.replaces(best))
        {
            *best = Some(time.clone());
            if time.needs_format_2() || finish.category == Category::Together {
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
                best_together: carry(&record.best_together),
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
    pub(super) fn stored_best(&self, level_id: &str, category: Category) -> Option<&Best> {
        let record = self.levels.get(level_id)?;
        match category {
            Category::Plain => record.best.as_ref(),
            Category::Upgraded => record.best_upgraded.as_ref(),
            Category::Together => record.best_together.as_ref(),
        }
    }

    /// The best time on a level as it is now.
    pub fn best<'a>(&'a self, level: &'a PackLevel, category: Category) -> Option<&'a Best> {
        let stored = self.stored_best(&level.id, category)?;
        if stored.was_set_on(level) {
            Some(stored)
        } else {
            let carried = level.carried_best(category).get();
            carried.or(Some(stored).filter(|stored| stored.holds_on(level)))
        }
    }

    pub fn best_ticks(&self, level: &PackLevel, category: Category) -> Option<u32> {
        Some(self.best(level, category)?.ticks)
    }

    /// Buys an upgrade and switches it on, unless it is owned already or costs too much.
    pub fn buy(&mut self, upgrade: &str, price: u32) {
        if self.coins >= price && !self.upgrades.contains_key(upgrade) {
            self.coins -= price;
            self.upgrades.insert(upgrade.to_owned(), true);
        }
    }

    /// The upgrades that are switched on. Two play without, so that they need only one record.
    pub fn upgrades_for(&self, players: usize) -> Vec<&'static str> {
        if players > 1 {
            return Vec::new();
        }
        Reprise::UPGRADES
            .iter()
            .copied()
            .filter(|&name| self.upgrades.get(name) == Some(&true))
            .collect()
    }
}
