//! Stepping a game, one tick at a time.

use std::sync::Arc;

use super::outcome::Outcome;
use super::series::Stage;
use super::{
    Action, Frame, MAX_PLAYERS, Schedule, Scratch, Setup, Simulation, Split, State, Tick, counter,
};
use crate::ecs::{Despawned, Events, World};
use crate::value::{Random, Vec2};

/// A game in progress. Live input, replays and tests all go through [`step`](Self::step).
///
/// ```
/// # use reprise_engine::example::{Action, Walk};
/// use reprise_engine::{replay, sim::{Frame, Run, Setup}};
///
/// let mut run = Run::new(&Setup::<Walk>::new(replay::level::<Walk>("meadow")?));
/// let start = run.state().clone();
///
/// run.step(Frame::from_iter([Action::Right, Action::Jump]));
/// let hash = run.state().hash();
///
/// run.restore(&start);
/// run.step(Frame::from_iter([Action::Right, Action::Jump]));
/// assert_eq!(run.state().hash(), hash);
/// # Ok::<(), reprise_engine::Error>(())
/// ```
pub struct Run<S: Simulation> {
    shared: Arc<Shared<S>>,
    state: State<S>,
    events: Events,
    scratch: Scratch,
}

/// The parts of a run that never change, which its copies share.
struct Shared<S: Simulation> {
    /// Only a whole-game run has more than one.
    levels: Vec<LevelRules<S>>,
    is_series: bool,
    players: usize,
}

struct LevelRules<S: Simulation> {
    rules: S,
    schedule: Schedule<S>,
    seed: u64,
}

impl<S: Simulation> Shared<S> {
    #[inline]
    fn level_of(&self, state: &State<S>) -> &LevelRules<S> {
        let level = self.levels.get(state.level_index());
        level.unwrap_or(&self.levels[0])
    }
}

impl<S: Simulation> LevelRules<S> {
    fn new(setup: &Setup<S>) -> Self {
        let rules = S::new(setup);
        Self {
            schedule: rules.schedule(),
            rules,
            seed: setup.seed,
        }
    }

    /// The level's state before any system has run.
    fn empty_state(&self, stage: Stage) -> State<S> {
        State {
            tick: stage.start_tick,
            outcome: Outcome::Unfinished,
            input: Frame::EMPTY,
            random: Random::new(self.seed),
            globals: S::Globals::default(),
            world: World::new(self.rules.capacity()),
            stage,
        }
    }
}

impl<S: Simulation> Run<S> {
    /// A run at tick 0.
    pub fn new(setup: &Setup<S>) -> Self {
        const {
            if let Some(error) = counter::find_error(S::COUNTERS) {
                panic!("{}", error);
            }
            assert!(
                matches!(S::MAX_PLAYERS, 1..=MAX_PLAYERS),
                "a game has one to four players"
            );
            assert!(
                S::MAX_PLAYERS == 1 || S::Action::ALL.len() < 32,
                "a game for several players has at most 31 actions"
            );
        }
        let players = setup.players.clamp(1, S::MAX_PLAYERS);
        let setup = &Setup {
            players,
            ..setup.clone()
        };
        let levels = Vec::from_iter(setup.of_each_level().iter().map(LevelRules::new));
        let is_series = setup.series.is_some();
        let mut run = Self {
            state: levels[0].empty_state(Stage::default()),
            shared: Arc::new(Shared {
                levels,
                is_series,
                players,
            }),
            events: Events::default(),
            scratch: Scratch::new(),
        };
        run.run_systems_cold(&Frame::EMPTY);
        run.go_on_to_next_level();
        run
    }

    /// Plays one tick. A run that is over stays as it is.
    ///
    /// The input of a player who is not in the setup is dropped.
    pub fn step(&mut self, frame: Frame<S::Action>) {
        self.step_in_level(&frame);
        if self.state.finished() {
            self.go_on_to_next_level();
        }
    }

    pub(super) fn step_in_level(&mut self, frame: &Frame<S::Action>) {
        self.events.clear();
        if !self.state.is_over() {
            self.state.tick = self.state.tick.saturating_add(1);
            self.state.world.sweep();
            if frame.player_count() > self.players() {
                self.run_systems_cold(&frame.first_players(self.players()));
            } else {
                self.run_systems(frame);
            }
        }
    }

    /// Puts the start of the next level in the place of a finished one, if there is a next.
    #[cold]
    pub(super) fn go_on_to_next_level(&mut self) {
        while self.state.finished()
            && let Some(next) = self.shared.levels.get(self.state.level_index() + 1)
        {
            let last_frame = self.state.input;
            self.state = next.empty_state(Stage {
                index: self.state.stage.index + 1,
                start_tick: self.state.tick,
                earlier_counts: self.state.counts().map(|(_, count)| count).collect(),
            });
            self.events.clear();
            self.run_systems_cold(&Frame::EMPTY);
            self.state.input = last_frame;
        }
    }

    /// The places of the splits in the last step.
    ///
    /// A whole-game run has a split for each level instead, whose `x` counts the finished levels.
    pub(crate) fn splits(&self) -> impl Iterator<Item = Vec2> {
        let stage = &self.state.stage;
        let has_changed_level = stage.index > 0 && self.state.level_tick() == 0;
        let level_split = has_changed_level.then_some(Vec2::new(stage.index as i32, 0));
        let checkpoints = self.events.read::<Split>().map(|(_, split)| split.at);
        checkpoints.filter(|_| !self.is_series()).chain(level_split)
    }

    /// How many are playing.
    #[inline]
    pub fn players(&self) -> usize {
        // The constant lets a game for one compile to no work at all.
        if S::MAX_PLAYERS == 1 {
            1
        } else {
            self.shared.players
        }
    }

    pub(crate) fn is_series(&self) -> bool {
        self.shared.is_series
    }

    /// The level and all else that never changes.
    pub fn rules(&self) -> &S {
        &self.shared.level_of(&self.state).rules
    }

    /// The state after the last step.
    pub fn state(&self) -> &State<S> {
        &self.state
    }

    /// What happened in the last step.
    pub fn events(&self) -> &Events {
        &self.events
    }

    /// Jumps to another state of a run with the same setup, and clears the events.
    pub fn restore(&mut self, state: &State<S>) {
        self.state.clone_from(state);
        self.events.clear();
    }

    pub(crate) fn clear_events(&mut self) {
        self.events.clear();
    }

    /// Runs the schedule once, then emits [`Despawned`] for each entity that it despawned.
    #[inline(always)]
    fn run_systems(&mut self, input: &Frame<S::Action>) {
        let (schedule, mut tick) = self.schedule_and_tick(*input);
        schedule.run(&mut tick);
        self.state.input = *input;
        if self.state.world.has_changed() {
            self.emit_despawned();
        }
    }

    #[cold]
    fn run_systems_cold(&mut self, input: &Frame<S::Action>) {
        self.run_systems(input);
    }

    #[inline(never)]
    fn emit_despawned(&mut self) {
        for entity in self.state.world.despawned() {
            self.events.emit(entity, Despawned);
        }
    }

    /// What a system would be given, for a game to work on the state with no tick passing.
    pub(super) fn between_ticks(&mut self) -> Tick<'_, S> {
        let (_, tick) = self.schedule_and_tick(self.state.input);
        tick
    }

    #[inline(always)]
    fn schedule_and_tick(&mut self, input: Frame<S::Action>) -> (&Schedule<S>, Tick<'_, S>) {
        let level = self.shared.level_of(&self.state);
        let number = self.state.level_tick();
        let state = &mut self.state;
        let tick = Tick {
            rules: &level.rules,
            number,
            input,
            world: &mut state.world,
            globals: &mut state.globals,
            random: &mut state.random,
            events: &mut self.events,
            scratch: &mut self.scratch,
            // Nothing is held as a level begins, whatever finished the one before.
            last_input: if number == 1 {
                &Frame::EMPTY
            } else {
                &state.input
            },
            outcome: &mut state.outcome,
        };
        (&level.schedule, tick)
    }
}

/// The copy shares the rules, and starts with no events.
impl<S: Simulation> Clone for Run<S> {
    fn clone(&self) -> Self {
        Self {
            shared: Arc::clone(&self.shared),
            state: self.state.clone(),
            events: Events::default(),
            scratch: Scratch::new(),
        }
    }
}
