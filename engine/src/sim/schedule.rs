//! A game's systems, and the order that they run in.

use super::{Simulation, Tick};
use crate::profile;

/// One rule of a game. It is a plain function, so it has no state for a snapshot to miss.
///
/// ```
/// # use reprise_engine::example::Walk;
/// use reprise_engine::sim::{Phase, Schedule, System};
///
/// let wind: System<Walk> = |tick| *tick.globals -= 1;
/// let schedule = Schedule::default().add(Phase::Update, "wind", wind);
/// assert!(schedule.list().eq([(Phase::Update, "wind")]));
/// ```
pub type System<S> = fn(&mut Tick<S>);

/// When a system runs.
///
/// ```
/// use reprise_engine::sim::Phase;
///
/// assert!([Phase::Start, Phase::Update, Phase::LateUpdate].is_sorted());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Phase {
    /// Once, to make tick 0.
    Start,
    /// Every tick.
    Update,
    /// Every tick, after all of `Update`.
    LateUpdate,
}

/// Named systems in order. It can be changed until a run takes it, and not after.
///
/// ```
/// # use reprise_engine::example::Walk;
/// use reprise_engine::sim::{Phase, Schedule};
///
/// let schedule = Schedule::<Walk>::default()
///     .add(Phase::LateUpdate, "score", |_| {})
///     .add(Phase::Update, "move", |_| {})
///     .add(Phase::Update, "cheat", |_| {})
///     .insert_before("move", "steer", |_| {})
///     .remove("cheat");
/// assert!(schedule.list().map(|(_, name)| name).eq(["steer", "move", "score"]));
/// ```
///
/// # Panics
/// Adding a name twice, or naming a system that is not there, is a mistake in the program and
/// panics.
pub struct Schedule<S: Simulation> {
    /// Sorted by phase.
    systems: Vec<Scheduled<S>>,
    /// How many systems are in the start phase.
    start_count: usize,
}

struct Scheduled<S: Simulation> {
    phase: Phase,
    name: &'static str,
    system: System<S>,
}

impl<S: Simulation> Default for Schedule<S> {
    fn default() -> Self {
        Self {
            systems: Vec::new(),
            start_count: 0,
        }
    }
}

impl<S: Simulation> Schedule<S> {
    /// Adds a system at the end of a phase.
    ///
    /// # Panics
    /// If the schedule already has a system of that name.
    #[must_use]
    pub fn add(self, phase: Phase, name: &'static str, system: System<S>) -> Self {
        let index = self.systems.partition_point(|other| other.phase <= phase);
        self.insert(index, phase, name, system)
    }

    /// Like [`add`](Self::add), for a system that not every level needs.
    #[must_use]
    pub fn add_if(
        self,
        is_needed: bool,
        phase: Phase,
        name: &'static str,
        system: System<S>,
    ) -> Self {
        if is_needed {
            self.add(phase, name, system)
        } else {
            self
        }
    }

    /// Adds a system just before another, in the same phase.
    ///
    /// # Panics
    /// If there is no system called `other`, or there is already one called `name`.
    #[must_use]
    pub fn insert_before(self, other: &str, name: &'static str, system: System<S>) -> Self {
        let index = self.position(other);
        let phase = self.systems[index].phase;
        self.insert(index, phase, name, system)
    }

    /// Takes a system out.
    ///
    /// # Panics
    /// If there is no system of that name.
    #[must_use]
    pub fn remove(mut self, name: &str) -> Self {
        let removed = self.systems.remove(self.position(name));
        if removed.phase == Phase::Start {
            self.start_count -= 1;
        }
        self
    }

    /// The systems, in the order that they run.
    pub fn list(&self) -> impl Iterator<Item = (Phase, &'static str)> {
        self.systems
            .iter()
            .map(|scheduled| (scheduled.phase, scheduled.name))
    }

    /// Runs the start phase for tick 0, and the other phases for any other.
    #[inline(always)]
    pub(super) fn run(&self, tick: &mut Tick<S>) {
        let (start_systems, update_systems) = self.systems.split_at(self.start_count);
        let systems = if tick.number == 0 {
            start_systems
        } else {
            update_systems
        };
        if profile::is_on() {
            Self::run_profiled(systems, tick);
        } else {
            for scheduled in systems {
                (scheduled.system)(tick);
            }
        }
    }

    #[cold]
    fn run_profiled(systems: &[Scheduled<S>], tick: &mut Tick<S>) {
        profile::scoped("tick", || {
            for scheduled in systems {
                profile::scoped(scheduled.name, || (scheduled.system)(tick));
            }
        });
    }

    fn insert(mut self, index: usize, phase: Phase, name: &'static str, system: System<S>) -> Self {
        assert!(
            self.list().all(|(_, other)| other != name),
            "the schedule already has a system `{name}`"
        );
        if phase == Phase::Start {
            self.start_count += 1;
        }
        let scheduled = Scheduled {
            phase,
            name,
            system,
        };
        self.systems.insert(index, scheduled);
        self
    }

    fn position(&self, name: &str) -> usize {
        let position = self.list().position(|(_, other)| other == name);
        position.unwrap_or_else(|| panic!("the schedule has no system `{name}`"))
    }
}
