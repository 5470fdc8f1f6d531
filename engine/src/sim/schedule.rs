use super::{Simulation, Tick};
use crate::profile;

/// One rule of a game. It is a plain function, so it has no state for a snapshot to miss.
pub type System<S> = fn(&mut Tick<S>);

/// When a system runs.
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
/// Adding a name twice, or naming a system that is not there, is a mistake in the program and panics.
pub struct Schedule<S: Simulation> {
    systems: Vec<Scheduled<S>>,
    /// How many of them are in the start phase.
    starts: usize,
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
            starts: 0,
        }
    }
}

impl<S: Simulation> Schedule<S> {
    /// Adds a system at the end of a phase.
    #[must_use]
    pub fn add(self, phase: Phase, name: &'static str, system: System<S>) -> Self {
        let at = self.systems.partition_point(|other| other.phase <= phase);
        self.insert(
            at,
            Scheduled {
                phase,
                name,
                system,
            },
        )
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
    #[must_use]
    pub fn insert_before(self, other: &str, name: &'static str, system: System<S>) -> Self {
        let at = self.position(other);
        let phase = self.systems[at].phase;
        self.insert(
            at,
            Scheduled {
                phase,
                name,
                system,
            },
        )
    }

    /// Takes a system out.
    #[must_use]
    pub fn remove(mut self, name: &str) -> Self {
        self.starts -= usize::from(self.systems.remove(self.position(name)).phase == Phase::Start);
        self
    }

    /// The systems, in the order that they run.
    pub fn list(&self) -> impl Iterator<Item = (Phase, &'static str)> {
        self.systems
            .iter()
            .map(|scheduled| (scheduled.phase, scheduled.name))
    }

    /// Runs the start phase for tick 0, and the other phases for any other.
    pub(super) fn run(&self, tick: &mut Tick<S>) {
        let (starts, others) = self.systems.split_at(self.starts);
        let systems = if tick.number == 0 { starts } else { others };
        if profile::is_on() {
            let run = |scheduled: &Scheduled<S>| {
                profile::scoped(scheduled.name, || (scheduled.system)(tick))
            };
            profile::scoped("tick", || systems.iter().for_each(run));
        } else {
            systems
                .iter()
                .for_each(|scheduled| (scheduled.system)(tick));
        }
    }

    fn insert(mut self, at: usize, new: Scheduled<S>) -> Self {
        assert!(
            self.list().all(|(_, name)| name != new.name),
            "the schedule already has a system `{}`",
            new.name
        );
        self.starts += usize::from(new.phase == Phase::Start);
        self.systems.insert(at, new);
        self
    }

    fn position(&self, name: &str) -> usize {
        let position = self.list().position(|(_, other)| other == name);
        position.unwrap_or_else(|| panic!("the schedule has no system `{name}`"))
    }
}
