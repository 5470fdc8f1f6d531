//! Other runs, shown beside the main one. Each has a world of its own, so none can touch another.

mod drawing;
mod ghost;
mod menu;
mod rivals;

use std::path::Path;

pub(crate) use drawing::ghost_color;
pub use ghost::Ghost;
pub(crate) use ghost::PendingComparison;
pub(crate) use menu::GhostMenu;
pub(crate) use rivals::Rivals;

use crate::app::Notifier;
use crate::files::{Data, split_name};
use crate::replay::{Landmark, LevelRef, LoadedReplay, ReplayFile, automatic_name_time};
use crate::sim::{Setup, Simulation};
use crate::{Error, Result};

/// What the user's best run is called on the screen.
pub(super) const BEST_NAME: &str = "Best";

/// More ghosts than this could not be told apart.
pub(crate) const MAX_GHOSTS: usize = 16;

/// All the ghosts of a scene.
#[doc(hidden)]
pub struct Ghosts<S: Simulation> {
    /// The ghosts that the user asked for.
    given: Vec<(Ghost<S>, Origin<S>)>,
    /// The ghost that the scene itself supplies, such as the run as it was before an edit.
    pub own: Option<Ghost<S>>,
    /// Whether the run is a race against `own`, which then sets the pace.
    pub is_race: bool,
    /// The ghosts that are chosen on screen.
    pub chosen: Vec<Ghost<S>>,
    /// The splits of the best run, for when its replay is not at hand.
    pub best_splits: Vec<Landmark>,
    /// Where the race began. An earlier split has no gaps to show.
    pub start_tick: u32,
    /// Whether the ghosts are left undrawn. The time gaps to them show all the same.
    pub is_hidden: bool,
}

/// Where a ghost came from, and what it was played on.
struct Origin<S: Simulation> {
    file: String,
    level: LevelRef,
    setup: Setup<S>,
}

impl<S: Simulation> Ghosts<S> {
    /// Loads the ghosts that the user has asked for. They share one budget for snapshots.
    pub fn load(replays: Vec<ReplayFile<S>>, data: &Data) -> Result<Self> {
        let mut ghosts = Self::default();
        let count = replays.len();
        for opened in replays {
            let replay = LoadedReplay::ghost(opened, data, count)?;
            let ghost = Ghost::of_file(&replay);
            let origin = Origin {
                file: replay.path.display().to_string(),
                level: replay.level,
                setup: replay.setup,
            };
            ghosts.given.push((ghost, origin));
        }
        Ok(ghosts)
    }

    /// Whether the user asked for any ghosts.
    pub fn are_given(&self) -> bool {
        !self.given.is_empty()
    }

    /// The ghost that the main run is measured against: the first in sight, or else the first.
    pub fn pacemaker(&self) -> Option<&Ghost<S>> {
        if self.is_race && self.own.is_some() {
            return self.own.as_ref();
        }
        let in_sight = self.all().find(|ghost| !ghost.is_hidden);
        in_sight.or_else(|| self.all().next())
    }

    /// Warns of each given ghost that was played on another level than this one.
    pub fn warn_of_level_mismatches(
        &self,
        level: &LevelRef,
        setup: &Setup<S>,
        notifier: &Notifier,
    ) {
        for (_, origin) in &self.given {
            if let Some(warning) =
                level_mismatch_warning(&origin.level, &origin.setup, level, setup)
            {
                notifier.warn(&warning.in_file(&origin.file));
            }
        }
    }

    /// Brings every ghost to the main run's tick.
    pub(super) fn follow(&mut self, tick: u32) {
        for ghost in self.all_mut() {
            ghost.follow(tick);
        }
    }

    /// The last tick that every ghost can seek to without holding up a frame.
    pub(super) fn seekable_until(&self) -> u32 {
        self.all()
            .map(|ghost| ghost.playback.seekable_until())
            .min()
            .unwrap_or(u32::MAX)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Ghost<S>> {
        let given = self.given.iter().map(|(ghost, _)| ghost);
        given.chain(&self.own).chain(&self.chosen)
    }

    pub(super) fn all_mut(&mut self) -> impl Iterator<Item = &mut Ghost<S>> {
        let given = self.given.iter_mut().map(|(ghost, _)| ghost);
        given.chain(&mut self.own).chain(&mut self.chosen)
    }
}

/// The warning for a ghost that is shown on another level than it was played on, if it is.
pub(crate) fn level_mismatch_warning<S: Simulation>(
    ghost_level: &LevelRef,
    ghost_setup: &Setup<S>,
    level: &LevelRef,
    setup: &Setup<S>,
) -> Option<Error> {
    if ghost_setup.level == setup.level {
        return None;
    }
    let source = if ghost_level.slug() == level.slug() {
        "another version of the level"
    } else {
        "another level"
    };
    Some(Error::new(format_args!("this ghost is from {source}")).help("it runs as it did there"))
}

/// A short name for a replay. Automatic names all start alike, so those give their time of day.
pub(crate) fn run_name(path: &Path) -> String {
    match automatic_name_time(path) {
        Some(date) => date.strftime("%H:%M:%S").to_string(),
        None => split_name(path).0,
    }
}

// Deriving the traits below would require them of `S` too.

impl<S: Simulation> Default for Ghosts<S> {
    fn default() -> Self {
        Self {
            given: Vec::new(),
            own: None,
            is_race: false,
            chosen: Vec::new(),
            best_splits: Vec::new(),
            start_tick: 0,
            is_hidden: false,
        }
    }
}

impl<S: Simulation> Clone for Ghosts<S> {
    fn clone(&self) -> Self {
        Self {
            given: self.given.clone(),
            own: self.own.clone(),
            is_race: self.is_race,
            chosen: self.chosen.clone(),
            best_splits: self.best_splits.clone(),
            start_tick: self.start_tick,
            is_hidden: self.is_hidden,
        }
    }
}

impl<S: Simulation> Clone for Origin<S> {
    fn clone(&self) -> Self {
        Self {
            file: self.file.clone(),
            level: self.level.clone(),
            setup: self.setup.clone(),
        }
    }
}
