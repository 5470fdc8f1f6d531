//! Other runs, shown beside the main one. Each has a world of its own, so none can touch another.

mod drawing;

use std::path::Path;

pub use drawing::gap;
pub(crate) use drawing::ghost_color;

use crate::Error;
use crate::app::Notifier;
use crate::replay::{Landmark, LevelRef, LoadedReplay, Playback, automatic_moment, split_name};
use crate::sim::{Setup, Simulation, State};

#[doc(hidden)]
pub struct Ghosts<S: Simulation> {
    /// Those that the user asked for.
    given: Vec<(Ghost<S>, Origin<S>)>,
    /// The one that the scene supplies, such as the best run.
    pub own: Option<Ghost<S>>,
    /// The splits of the best run, for when its replay is not at hand.
    pub record: Vec<Landmark>,
    /// The gaps are shown all the same.
    pub is_hidden: bool,
}

#[doc(hidden)]
pub struct Ghost<S: Simulation> {
    name: String,
    playback: Playback<S>,
    before: State<S>,
    /// The main run's, which goes on after the ghost has ended.
    tick: u32,
}

/// What a ghost was played on.
struct Origin<S: Simulation> {
    file: String,
    level: LevelRef,
    setup: Setup<S>,
}

impl<S: Simulation> Ghosts<S> {
    /// More could not be told apart.
    pub const MAX: usize = 16;

    pub fn of(tapes: impl IntoIterator<Item = LoadedReplay<S>>) -> Self {
        let given = |LoadedReplay {
                         path,
                         level,
                         setup,
                         playback,
                         ..
                     }: LoadedReplay<S>| {
            (
                Ghost::new(&run_name(&path), playback),
                Origin {
                    file: path.display().to_string(),
                    level,
                    setup,
                },
            )
        };
        Self {
            given: tapes.into_iter().map(given).collect(),
            own: None,
            record: Vec::new(),
            is_hidden: false,
        }
    }

    pub fn are_given(&self) -> bool {
        !self.given.is_empty()
    }

    /// What a run has to beat to take the place of the scene's own ghost.
    pub fn own_length(&self) -> u32 {
        self.own.as_ref().map_or(u32::MAX, Ghost::length)
    }

    pub fn warn_of_strangers(&self, level: &LevelRef, setup: &Setup<S>, notifier: &Notifier) {
        for (_, origin) in &self.given {
            origin
                .strangeness(level, setup)
                .into_iter()
                .for_each(|warning| notifier.warn(&warning));
        }
    }

    pub(super) fn follow(&mut self, tick: u32) {
        let given = self.given.iter_mut().map(|(ghost, _)| ghost);
        given
            .chain(&mut self.own)
            .for_each(|ghost| ghost.follow(tick));
    }

    pub(super) fn reach(&self) -> u32 {
        self.all()
            .map(|ghost| ghost.playback.reach())
            .min()
            .unwrap_or(u32::MAX)
    }

    fn all(&self) -> impl Iterator<Item = &Ghost<S>> {
        self.given.iter().map(|(ghost, _)| ghost).chain(&self.own)
    }
}

impl<S: Simulation> Ghost<S> {
    pub fn new(name: &str, mut playback: Playback<S>) -> Self {
        playback.seek(0);
        Self {
            name: name.to_owned(),
            before: playback.run().state().clone(),
            playback,
            tick: 0,
        }
    }

    pub fn length(&self) -> u32 {
        self.playback.length()
    }

    fn follow(&mut self, tick: u32) {
        if std::mem::replace(&mut self.tick, tick) != tick {
            self.playback.seek(tick.saturating_sub(1));
        }
        self.before.clone_from(self.playback.run().state());
        self.playback.seek(tick);
    }
}

impl<S: Simulation> Origin<S> {
    fn strangeness(&self, level: &LevelRef, setup: &Setup<S>) -> Option<Error> {
        stranger(&self.level, &self.setup, level, setup).map(|warning| warning.in_file(&self.file))
    }
}

/// The warning for a run that is shown on another level than it was played on.
pub(crate) fn stranger<S: Simulation>(
    its_level: &LevelRef,
    its_setup: &Setup<S>,
    level: &LevelRef,
    setup: &Setup<S>,
) -> Option<Error> {
    let which = if its_level.slug() == level.slug() {
        "another version of the level"
    } else {
        "another level"
    };
    let warning =
        Error::new(format_args!("this ghost is from {which}")).help("it runs as it did there");
    (its_setup.level != setup.level).then_some(warning)
}

/// Automatic names all start alike, so one of those is told by its time of day.
pub(crate) fn run_name(path: &Path) -> String {
    automatic_moment(path).map_or_else(
        || split_name(path).0,
        |moment| moment.strftime("%H:%M:%S").to_string(),
    )
}

impl<S: Simulation> Default for Ghosts<S> {
    fn default() -> Self {
        Self::of([])
    }
}

impl<S: Simulation> Clone for Ghosts<S> {
    fn clone(&self) -> Self {
        let copy = |(ghost, Origin { file, level, setup }): &(Ghost<S>, Origin<S>)| {
            (
                ghost.clone(),
                Origin {
                    file: file.clone(),
                    level: level.clone(),
                    setup: setup.clone(),
                },
            )
        };
        Self {
            given: self.given.iter().map(copy).collect(),
            own: self.own.clone(),
            record: self.record.clone(),
            ..*self
        }
    }
}

impl<S: Simulation> Clone for Ghost<S> {
    fn clone(&self) -> Self {
        Self {
            name: self.name.clone(),
            playback: self.playback.clone(),
            before: self.before.clone(),
            ..*self
        }
    }
}
