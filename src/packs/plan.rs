//! A pack's levels, loaded and in order.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use reprise_engine::replay::{LevelRef, level_hash};
use reprise_engine::stock::WholeGame;
use reprise_engine::value::Name;
use reprise_engine::wording::sentence_case;
use reprise_engine::{Error, Result};

use super::{Best, CAMPAIGN, Category, Medal, Medals, Progress, ShopItem, title_of};
use crate::authoring::{Clear, Runner};
use crate::rules::components::Pickup;
use crate::rules::{Level, Reprise};

/// The part of a pack that is the same for every user.
#[derive(Default)]
pub(crate) struct Plan {
    pub name: String,
    pub author: String,
    /// Only the campaign's levels are locked at first, and are known by ids.
    pub is_campaign: bool,
    pub levels: Vec<PackLevel>,
    pub broken: Vec<BrokenLevel>,
    pub shop: Vec<ShopItem>,
}

/// A level that does not load. The pack plays without it.
pub(crate) struct BrokenLevel {
    /// How many of the levels that load come before it.
    pub position: usize,
    pub name: String,
    pub error: Error,
}

/// A level, with what its pack adds to it.
#[derive(Clone)]
pub(crate) struct PackLevel {
    /// What its progress is kept under: an id in the campaign, and elsewhere its content's hash.
    pub id: String,
    pub source: LevelRef,
    pub world: String,
    pub data: Arc<Level>,
    pub(super) hash: u64,
    /// Best times from another version of the level that hold on this one, by category.
    pub(super) carried_bests: Arc<[OnceLock<Best>; Category::ALL.len()]>,
    pub medals: Option<Medals>,
    pub clear: Option<Arc<Clear>>,
    pub opening_dialogue: Option<Name>,
    /// If there is one, finishing the level leads to the ending.
    pub ending_dialogue: Option<Name>,
    /// How many master tapes unlock the level, if it is a bonus level.
    pub tapes_to_unlock: Option<usize>,
    /// The id of the level that unlocks this one, if it begins a side story.
    pub opens_after: Option<String>,
    /// Such levels are a story of their own, which is open from the start.
    pub needs_two: bool,
}

impl Plan {
    /// Finds a level. `hint` is where it was, which tells apart two entries for one file.
    pub fn index_of(&self, source: &LevelRef, hint: usize) -> Option<usize> {
        let is_it = |level: &PackLevel| level.source == *source;
        if self.levels.get(hint).is_some_and(is_it) {
            return Some(hint);
        }
        self.levels.iter().position(is_it)
    }

    /// The levels of the story that one is in: the main story, or a side story.
    pub fn story_of(&self, index: usize) -> Range<usize> {
        let is_start = |&index: &usize| {
            let level = &self.levels[index];
            let follows_duet = index > 0 && self.levels[index - 1].needs_two;
            level.opens_after.is_some() || level.needs_two != follows_duet
        };
        let start = (0..=index).rfind(is_start).unwrap_or(0);
        let end = (index + 1..self.levels.len()).find(is_start);
        start..end.unwrap_or(self.levels.len())
    }

    /// The start of a side story that is open, and that the user has not yet looked into.
    pub fn unseen_side_story(&self, progress: &Progress) -> Option<usize> {
        self.levels.iter().position(|level| {
            let is_open = level
                .opens_after
                .as_ref()
                .is_some_and(|id| progress.has_finished(id));
            is_open
                && level
                    .opening_dialogue
                    .is_some_and(|name| !progress.heard.contains(&name))
        })
    }

    /// The index of the level that follows one in its story. Bonus levels are skipped, and lead
    /// nowhere.
    pub fn next_level(&self, index: usize) -> Option<usize> {
        if self.levels.get(index)?.is_bonus() {
            return None;
        }
        (index + 1..self.story_of(index).end).find(|&later| !self.levels[later].is_bonus())
    }

    /// All but the bonus levels and those that need two, to play as one run.
    pub fn whole_game(&self) -> Result<WholeGame<Reprise>> {
        if let Some(broken) = self.broken.first() {
            return Err(broken
                .error
                .clone()
                .help("a whole-game run needs every level"));
        }
        let name = if self.is_campaign {
            CAMPAIGN
        } else {
            &self.name
        };
        let levels = self
            .levels
            .iter()
            .filter(|level| !level.is_bonus() && !level.needs_two);
        let levels = levels.map(|level| (level.source.clone(), Arc::clone(&level.data)));
        WholeGame::new(name, levels).ok_or_else(|| Error::new("the pack has no levels"))
    }

    /// How many master tapes the pack hides.
    pub fn total_tapes(&self) -> usize {
        self.levels.iter().filter(|level| level.has_tape()).count()
    }

    pub fn tapes_found(&self, progress: &Progress) -> usize {
        self.levels
            .iter()
            .filter(|level| level.has_tape() && progress.has_found_tape(&level.id))
            .count()
    }

    pub fn is_unlocked(&self, index: usize, progress: &Progress) -> bool {
        let level = &self.levels[index];
        if !self.is_campaign || level.needs_two || progress.has_finished(&level.id) {
            return true;
        }
        if let Some(tapes) = level.tapes_to_unlock {
            return self.tapes_found(progress) >= tapes;
        }
        if let Some(id) = &level.opens_after {
            return progress.has_finished(id);
        }
        let previous = self.levels[..index].iter().rfind(|level| !level.is_bonus());
        previous.is_none_or(|previous| progress.has_finished(&previous.id))
    }
}

impl PackLevel {
    pub fn new(source: LevelRef, data: Arc<Level>) -> Self {
        let hash = level_hash::<Reprise>(&data);
        Self {
            id: format!("{hash:016x}"),
            source,
            world: String::new(),
            data,
            hash,
            carried_bests: Arc::default(),
            medals: None,
            clear: None,
            opening_dialogue: None,
            ending_dialogue: None,
            tapes_to_unlock: None,
            opens_after: None,
            needs_two: false,
        }
    }

    /// The level's own name, or else its file's.
    pub fn title(&self) -> String {
        match &self.source {
            LevelRef::File(path) if self.data.name.is_empty() => title_of(path),
            _ => self.data.name.clone(),
        }
    }

    pub fn author_run(&self) -> Option<&Clear> {
        self.clear
            .as_deref()
            .filter(|clear| clear.runner == Runner::Author)
    }

    pub(super) fn carried_best(&self, category: Category) -> &OnceLock<Best> {
        &self.carried_bests[category as usize]
    }

    pub fn is_bonus(&self) -> bool {
        self.tapes_to_unlock.is_some()
    }

    /// The best medal that a time wins.
    pub fn medal_for(&self, ticks: u32) -> Option<Medal> {
        self.medals?.won_by(ticks)
    }

    /// Each medal's name and time, for its ghost.
    pub fn medal_times(&self) -> Vec<(String, u32)> {
        let names = Medal::ALL.map(|medal| sentence_case(medal.name()));
        let times = self.medals.iter().flat_map(|medals| medals.0);
        names.into_iter().zip(times).collect()
    }

    /// Whether the level hides a master tape.
    pub fn has_tape(&self) -> bool {
        self.data.tile_kinds().any(|tile| {
            let pickup = tile.prefab.get::<Pickup>();
            pickup.is_some_and(|pickup| pickup.secrets > 0)
        })
    }
}
