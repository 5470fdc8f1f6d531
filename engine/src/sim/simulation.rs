use std::path::Path;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::guide::Blind;
use super::{Action, Counter, Guide, Run, Schedule, State};
use crate::ecs::Components;
use crate::files::{BuiltIn, Data};
use crate::text::{Node, Source};
use crate::value::Vec2;
use crate::{Error, Result};

/// The rules of a game, set up for one level.
///
/// A value of this type never changes during a run, and is shared by all copies of the state. Whatever does change
/// belongs in a component or in [`Globals`](Self::Globals). `examples/orchard` is a whole game.
pub trait Simulation: Sized + Send + Sync + 'static {
    /// Names the user's folder and goes in each replay. Use lower-case letters and `-`.
    const NAME: &'static str;
    /// What `--version` prints. With `None`, there is no such flag.
    const VERSION: Option<&'static str> = None;
    /// The newest version of the rules. Raise it when a change of code alters outcomes, and keep the old behaviour
    /// for an older [`Setup::rules`].
    const RULES: u32 = 1;
    /// The names that [`Setup::upgrades`] may hold.
    const UPGRADES: &'static [&'static str] = &[];
    /// What is worth counting in a run.
    ///
    /// Names become fields of replays and of JSON, so each has up to 24 lower-case letters, digits and `_`, starts with
    /// a letter, and is no key that the engine writes itself, such as `level`, `ticks` or `finished`. A game that breaks
    /// this rule, repeats a name or has over 63 counters does not build.
    const COUNTERS: &'static [Counter<Self>] = &[];
    /// The counter whose every rise is marked as a death, on timelines and maps.
    const DEATH_COUNTER: &'static str = "deaths";

    /// The actions that are recorded.
    type Action: Action;
    /// The list made by [`components!`](crate::components).
    type Components: Components;
    /// State that belongs to no entity, or `()`.
    type Globals: Clone + Default + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static;
    /// A level with everything that the rules read, such as prefabs and tuning. Each recording embeds it.
    type Level: PartialEq + Serialize + Send + Sync + 'static;

    /// The files built into the game: `levels/ID.ron`, `bindings/default.ron` and any `assets/`.
    fn files() -> Vec<BuiltIn>;

    /// Reads and checks a level. For a type that is `Deserialize`, `node.parse()` will do.
    ///
    /// A level file comes with `data`, to look up prefabs and tuning in. A level embedded in a replay comes without,
    /// just as it was serialized.
    fn read_level(node: Node, data: Option<&Data>) -> Result<Self::Level>;

    /// Turns another tool's file into the text of a level, with warnings, or gives `None` if it is no such file. It is
    /// asked about any level file that is neither RON nor JSON, so that every command takes those too.
    fn import_level(
        _file: &Source,
        _path: &Path,
        _data: &Data,
    ) -> Option<Result<(String, Vec<Error>)>> {
        None
    }

    /// The warnings that `check` gives of a level that was read from `node`.
    fn doubt_level(_level: &Self::Level, _node: Node) -> Vec<Error> {
        Vec::new()
    }

    /// Prepares the rules for a run.
    fn new(setup: &Setup<Self>) -> Self;

    /// The systems, in order. This is asked once, before tick 0.
    fn schedule(&self) -> Schedule<Self>;

    /// How many entities there can be at once.
    fn capacity(&self) -> u32 {
        1024
    }

    /// The seed for a run that names none.
    fn default_seed(_level: &Self::Level) -> u64 {
        0
    }

    /// What a level is called, if that is more than its id.
    fn level_name(_level: &Self::Level) -> Option<&str> {
        None
    }

    /// Where the player is, in pixels, for reports, ghosts and routes.
    fn player(_state: &State<Self>) -> Option<Vec2> {
        None
    }

    /// What `solve` steers by, made from a run at tick 0. The default knows only the actions and the counters.
    fn guide(_start: &Run<Self>) -> Box<dyn Guide<Self>> {
        Box::new(Blind::new())
    }

    /// Says what is wrong with a state that the rules should never reach. `fuzz` asks on every tick.
    fn check(&self, _state: &State<Self>) -> Result<(), String> {
        Ok(())
    }
}

/// All that a run depends on, beside its frames.
#[non_exhaustive]
pub struct Setup<S: Simulation> {
    /// The level.
    pub level: Arc<S::Level>,
    /// The version of the rules to play by.
    pub rules: u32,
    /// Seeds the state's random numbers.
    pub seed: u64,
    /// Some of [`Simulation::UPGRADES`], in that order.
    pub upgrades: Vec<&'static str>,
    /// Whether the game's sandbox mode is on.
    pub sandbox: bool,
    /// Where the player starts, in pixels, if not at the level's own start.
    pub start: Option<Vec2>,
}

impl<S: Simulation> Setup<S> {
    /// An ordinary run of a level: the newest rules, its default seed and no upgrades.
    pub fn new(level: impl Into<Arc<S::Level>>) -> Self {
        let level = level.into();
        Self {
            seed: S::default_seed(&level),
            level,
            rules: S::RULES,
            upgrades: Vec::new(),
            sandbox: false,
            start: None,
        }
    }
}

impl<S: Simulation> Clone for Setup<S> {
    fn clone(&self) -> Self {
        Self {
            level: Arc::clone(&self.level),
            upgrades: self.upgrades.clone(),
            ..*self
        }
    }
}

impl<S: Simulation> PartialEq for Setup<S> {
    fn eq(&self, other: &Self) -> bool {
        let Self {
            level,
            rules,
            seed,
            upgrades,
            sandbox,
            start,
        } = other;
        (self.rules, self.seed, self.sandbox, self.start) == (*rules, *seed, *sandbox, *start)
            && (&self.upgrades, &self.level) == (upgrades, level)
    }
}
