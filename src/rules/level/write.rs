//! A level as a file that needs no other, with the whole tuning and just the prefabs that it uses.

use std::collections::BTreeMap;

use reprise_engine::Result;
use reprise_engine::text::to_ron;
use reprise_engine::value::Name;
use serde::{Serialize, Serializer};

use super::{Dialogues, FORMAT, Level, Placement, Prefab, is_for_echoes};
use crate::rules::components::Waypoints;
use crate::rules::tuning::Tuning;

/// Records go by a hash of this, so a new field has to be left out of a level that lacks it.
#[derive(Serialize)]
struct LevelFile<'a> {
    #[serde(skip_serializing_if = "is_first_format")]
    format: u32,
    name: &'a str,
    theme: Name,
    seed: u64,
    map: &'a [String],
    entities: &'a [Placement],
    legend: &'a BTreeMap<char, Name>,
    tuning: &'a Tuning,
    prefabs: &'a BTreeMap<Name, Prefab>,
    #[serde(skip_serializing_if = "Dialogues::is_empty")]
    dialogue: &'a Dialogues,
}

fn is_first_format(format: &u32) -> bool {
    *format == 1
}

impl Level {
    fn as_file<'a>(&'a self, dialogue: &'a Dialogues) -> LevelFile<'a> {
        let needs_newer_format = !dialogue.is_empty()
            || self.uses::<Waypoints>()
            || self.all_prefabs().any(is_for_echoes)
            || self
                .entities
                .iter()
                .any(|entity| !entity.without.is_empty());
        LevelFile {
            format: if needs_newer_format { FORMAT } else { 1 },
            name: &self.name,
            theme: self.theme,
            seed: self.seed,
            map: &self.map,
            entities: &self.entities,
            legend: &self.legend,
            tuning: &self.tuning,
            prefabs: &self.prefabs,
            dialogue,
        }
    }

    pub(crate) fn text_without_words(&self) -> Result<String> {
        to_ron(&self.as_file(&Dialogues::new()), 0)
    }
}

impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_file(&self.words.get()).serialize(serializer)
    }
}
