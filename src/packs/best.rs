//! A best time, and the version of its level that it was set on.

use reprise_engine::app::Folders;
use reprise_engine::replay::{Landmark, LandmarkKind, PastRuns};
use reprise_engine::sim::{Setup, Simulation};
use reprise_engine::value::Vec2;
use serde::{Deserialize, Serialize};

use super::{Category, PackLevel};
use crate::rules::Reprise;

/// The hash of each level of release 0.1. Format 1 cannot name a level's content, so its best
/// times were set on these. The list must never change.
const FORMAT_1_LEVELS: [(&str, u64); 11] = [
    ("1-1", 0xe144_47b5_6644_1636),
    ("1-2", 0x514c_c23e_6544_399e),
    ("1-3", 0xf82f_f393_ffc7_cc46),
    ("2-1", 0x3fed_ff80_12ef_3be3),
    ("2-2", 0xfcf3_c57f_63b7_0d25),
    ("2-3", 0x4a32_2c43_be84_eac6),
    ("3-1", 0x65ef_ba78_100b_fb82),
    ("3-2", 0x1a08_c674_35d5_37f8),
    ("3-3", 0x52b4_f7e8_d1f2_641d),
    ("3-boss", 0x4b90_e5f8_fb35_d6bd),
    ("bonus", 0x16c9_cc96_d7c9_4a8a),
];

/// Later versions of those levels, in which every run that finished the first finishes no later.
///
/// A best from 0.1 holds on these even if its recording is gone.
const NO_SLOWER_LEVELS: &[(&str, u64)] = &[
    // These have a taller goal, and the first has two more signs.
    ("1-1", 0xb567_7140_31d1_c9e9),
    ("1-2", 0xc627_829e_405b_74f1),
    ("1-3", 0xd817_0319_32f2_6f8f),
    ("2-3", 0x058b_aa1e_3fdd_928f),
    ("3-1", 0x330f_757e_d1db_fc2a),
    ("3-2", 0xc743_656c_a7fa_c8a2),
    ("bonus", 0x1af9_d829_6eb2_417d),
];

/// A best time, with its splits.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Best {
    pub ticks: u32,
    /// Each checkpoint's position and tick. A route may skip some, so order cannot identify them.
    #[serde(default)]
    splits: Vec<(Vec2, u32)>,
    /// The hash of the level, unless that is in [`FORMAT_1_LEVELS`]. It takes format 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    level_hash: Option<u64>,
}

impl Best {
    pub fn new(level: &PackLevel, ticks: u32, landmarks: &[Landmark]) -> Self {
        let mut splits = Vec::new();
        for landmark in landmarks {
            if let LandmarkKind::Split(position) = landmark.kind {
                splits.push((position, landmark.tick));
            }
        }
        Self::of_times(level, ticks, splits)
    }

    fn of_times(level: &PackLevel, ticks: u32, splits: Vec<(Vec2, u32)>) -> Self {
        let is_implied = format_1_hash(&level.id) == Some(level.hash);
        Self {
            ticks,
            splits,
            level_hash: (!is_implied).then_some(level.hash),
        }
    }

    /// The same best, for a level that plays just like its own.
    pub(super) fn moved_to(&self, level: &PackLevel) -> Self {
        Self {
            level_hash: Some(level.hash),
            ..self.clone()
        }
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

    pub(super) fn needs_format_2(&self) -> bool {
        self.level_hash.is_some()
    }

    /// Whether this takes the place of `old`, the best of the same level id.
    pub(super) fn replaces(&self, old: &Self) -> bool {
        self.level_hash != old.level_hash || self.ticks < old.ticks
    }

    /// Whether this was set on `level` as it is now.
    pub(super) fn was_set_on(&self, level: &PackLevel) -> bool {
        self.hash_of_own_level(&level.id) == Some(level.hash)
    }

    /// This best on a level that has changed since, if its run still finishes in no more time.
    ///
    /// The run is looked for among the user's recordings, so this waits on the disk.
    pub(super) fn carried_over_to(
        &self,
        level: &PackLevel,
        category: Category,
        folders: &Folders,
    ) -> Option<Self> {
        let find = |upgrades: &[String]| {
            let mut setup = Setup::<Reprise>::new(level.data.clone());
            if category == Category::Together {
                setup.players = 2;
            }
            setup.upgrades = Reprise::UPGRADES.to_vec();
            setup
                .upgrades
                .retain(|name| upgrades.iter().any(|wanted| wanted == name));
            PastRuns::find(&level.source, &setup, &folders.home, &folders.data)
        };
        let plain = find(&[]);
        let mut all_splits = vec![plain.splits];
        if category == Category::Upgraded {
            let sets = plain.upgrade_sets.iter().filter(|set| !set.is_empty());
            all_splits = sets.map(|set| find(set).splits).collect();
        }
        let bests = all_splits.iter().filter_map(|splits| splits.best_times());
        let (ticks, splits) = bests.min()?;
        (ticks <= self.ticks).then(|| Self::of_times(level, ticks, splits.to_vec()))
    }

    /// Whether this was set on release 0.1's version of a level, and is sure to hold on today's.
    pub(super) fn holds_on(&self, level: &PackLevel) -> bool {
        self.level_hash.is_none() && NO_SLOWER_LEVELS.contains(&(&level.id, level.hash))
    }

    fn hash_of_own_level(&self, level_id: &str) -> Option<u64> {
        self.level_hash.or(format_1_hash(level_id))
    }
}

fn format_1_hash(level_id: &str) -> Option<u64> {
    let (_, hash) = FORMAT_1_LEVELS.iter().find(|(id, _)| *id == level_id)?;
    Some(*hash)
}

#[cfg(test)]
mod tests {
    use reprise_engine::files::Data;

    use super::*;
    use crate::packs::Plan;

    /// A change that can slow a run down belongs in neither list. Leave that level out here.
    #[test]
    fn a_best_of_the_first_release_holds_on_each_of_its_levels() {
        let plan = Plan::of_campaign(&Data::new(Reprise::files()), None).unwrap();
        let best = Best {
            ticks: 1,
            splits: Vec::new(),
            level_hash: None,
        };
        for (id, _) in FORMAT_1_LEVELS {
            let level = plan.levels.iter().find(|level| level.id == id).unwrap();
            let holds = best.was_set_on(level) || best.holds_on(level);
            assert!(holds, "{id} now has the hash {:#x}", level.hash);
        }
    }
}
