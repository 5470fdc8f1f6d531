//! One run through several levels, as in a whole-game run.
//!
//! Each level starts afresh in the tick that finishes the one before, and plays just as it does
//! alone. The run's inputs are therefore those of each level, end to end.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Setup, Simulation};

/// The levels that follow a setup's own.
#[doc(hidden)]
pub struct Series<S: Simulation> {
    /// What all the levels are called together, such as the name of their pack.
    pub name: String,
    /// Each level's id or path, and the level.
    pub later: Vec<(String, Arc<S::Level>)>,
}

impl<S: Simulation> Series<S> {
    pub(crate) fn later_levels(&self) -> impl Iterator<Item = &Arc<S::Level>> {
        self.later.iter().map(|(_, level)| level)
    }

    /// A copy in which `rename` has changed each later level's id or path.
    pub(crate) fn renamed(&self, rename: impl Fn(&str) -> String) -> Arc<Self> {
        let later = self.later.iter();
        Arc::new(Self {
            name: self.name.clone(),
            later: Vec::from_iter(later.map(|(name, level)| (rename(name), Arc::clone(level)))),
        })
    }
}

/// Names do not count, as no rule reads them.
impl<S: Simulation> PartialEq for Series<S> {
    fn eq(&self, other: &Self) -> bool {
        self.later_levels().eq(other.later_levels())
    }
}

impl<S: Simulation> Setup<S> {
    /// The name of the series, or else of the level if it has one.
    pub(crate) fn title(&self) -> Option<&str> {
        match &self.series {
            Some(series) => Some(&series.name),
            None => S::level_name(&self.level),
        }
    }

    /// The setup of each level in turn. Each later level has its own default seed and start.
    pub(crate) fn of_each_level(&self) -> Vec<Self> {
        let mut setups = vec![self.clone()];
        for level in self.series.iter().flat_map(|series| series.later_levels()) {
            setups.push(Self {
                level: Arc::clone(level),
                seed: S::default_seed(level),
                start: None,
                ..self.clone()
            });
        }
        setups
    }
}

/// How far a state is through a series. It keeps its default during the first level.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Stage {
    /// How many levels have been finished.
    pub index: u32,
    /// The run's tick at this level's own tick 0.
    pub start_tick: u32,
    /// What each of the game's counters came to in the finished levels.
    pub earlier_counts: Vec<u32>,
}
