//! The trait that a game's rules implement.

use std::path::Path;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::guide::DefaultGuide;
use super::{Action, Counter, Guide, Run, Schedule, Setup, State, Tick};
use crate::assets::{ArtSlot, LevelArt};
use crate::ecs::Components;
use crate::files::{BuiltIn, Data};
use crate::text::{Node, Source};
use crate::value::Vec2;
use crate::{Error, Result};

/// The rules of a game, set up for one level.
///
/// A value of this type never changes during a run, and is shared by all copies of the state.
/// Whatever does change belongs in a component or in [`Globals`](Self::Globals). `examples/orchard`
/// is a whole game.
///
/// ```
/// use reprise_engine::files::{BuiltIn, Data};
/// use reprise_engine::sim::{Frame, Phase, Run, Schedule, Setup, Simulation, Tick};
/// use reprise_engine::text::Node;
///
/// reprise_engine::actions! { enum Action in "play" { Click } }
/// reprise_engine::components! { struct Parts {} }
///
/// /// A level is the number of clicks that finish it.
/// struct Clicker {
///     goal: i32,
/// }
///
/// impl Simulation for Clicker {
///     const NAME: &'static str = "clicker";
///     type Action = Action;
///     type Components = Parts;
///     type Globals = i32;
///     type Level = i32;
///
///     fn files() -> Vec<BuiltIn> {
///         Vec::new()
///     }
///
///     fn read_level(node: Node, _: Option<&Data>) -> reprise_engine::Result<i32> {
///         node.parse()
///     }
///
///     fn new(setup: &Setup<Self>) -> Self {
///         Self { goal: *setup.level }
///     }
///
///     fn schedule(&self) -> Schedule<Self> {
///         Schedule::default().add(Phase::Update, "count clicks", count_clicks)
///     }
/// }
///
/// fn count_clicks(tick: &mut Tick<Clicker>) {
///     if tick.pressed(Action::Click) {
///         *tick.globals += 1;
///     }
///     if *tick.globals == tick.rules.goal {
///         tick.finish();
///     }
/// }
///
/// let mut run = Run::new(&Setup::<Clicker>::new(1));
/// run.step(Frame::from_iter([Action::Click]));
/// assert!(run.state().finished());
/// ```
pub trait Simulation: Sized + Send + Sync + 'static {
    /// Names the user's folder and goes in each replay. Use lower-case letters and `-`.
    const NAME: &'static str;
    /// What `--version` prints. With `None`, there is no such flag.
    const VERSION: Option<&'static str> = None;
    /// The newest version of the rules.
    ///
    /// Raise it when a change of code alters outcomes, and keep the old behaviour for an older
    /// [`Setup::rules`].
    const RULES: u32 = 1;
    /// How many can play at once, up to 4. [`Setup::players`] says how many do.
    const MAX_PLAYERS: usize = 1;
    /// The names that [`Setup::upgrades`] may hold.
    const UPGRADES: &'static [&'static str] = &[];
    /// The names that `Setup::assists` may hold. The Assist page has a switch for each.
    #[doc(hidden)]
    const ASSISTS: &'static [&'static str] = &[];
    /// The numbers that are reported about a run.
    ///
    /// Names become fields of replays and of JSON, so each has up to 24 lower-case letters, digits
    /// and `_`, starts with a letter, and is no key that the engine writes itself, such as `level`,
    /// `ticks` or `finished`. A game that breaks this rule, repeats a name or has over 63 counters
    /// does not build. Also avoid `players`, `runner`, `runner_id` and `input_sum`, which build, but
    /// which the engine writes for some runs.
    const COUNTERS: &'static [Counter<Self>] = &[];
    /// The counter whose every rise is marked as a death, on timelines and maps.
    const DEATH_COUNTER: &'static str = "deaths";

    /// The actions that are recorded.
    type Action: Action;
    /// The list made by [`components!`](crate::components).
    type Components: Components;
    /// State that belongs to no entity, or `()`.
    #[rustfmt::skip] // Left alone, rustfmt joins these lines into one that is too long.
    type Globals: Clone + Default + PartialEq + Serialize + DeserializeOwned
        + Send + Sync + 'static;
    /// A level with everything that the rules read, such as prefabs and tuning. Each recording
    /// embeds it.
    type Level: PartialEq + Serialize + Send + Sync + 'static;

    /// The files built into the game: `levels/ID.ron`, `bindings/default.ron` and any `assets/`.
    fn files() -> Vec<BuiltIn>;

    /// Reads and checks a level. For a type that is `Deserialize`, `node.parse()` will do.
    ///
    /// A level file comes with `data`, to look up prefabs and tuning in. A level embedded in a
    /// replay comes without, just as it was serialized.
    ///
    /// # Errors
    /// If `node` is no valid level.
    fn read_level(node: Node, data: Option<&Data>) -> Result<Self::Level>;

    /// Turns another tool's file into the text of a level, with warnings.
    ///
    /// The engine calls this for any level file that is neither RON nor JSON, so that every command
    /// takes those too. Return `None` for a file of an unknown kind.
    ///
    /// # Errors
    /// If the file is of a known kind but cannot be imported.
    fn import_level(
        _file: &Source,
        _path: &Path,
        _data: &Data,
    ) -> Option<Result<(String, Vec<Error>)>> {
        None
    }

    /// Whether a file that is valid JSON or RON is another tool's, for `import_level` to read.
    #[doc(hidden)]
    fn is_for_import(_root: Node) -> bool {
        false
    }

    /// Where a level keeps its own art, in a game whose levels can have any.
    #[doc(hidden)]
    fn art_slot(_level: &Self::Level) -> Option<&ArtSlot> {
        None
    }

    /// Gives a level that is in use all that no rule reads, from a newer and equal copy of it.
    #[doc(hidden)]
    fn copy_looks(_from: &Self::Level, _to: &Self::Level) {}

    /// The text whose hash stands for a level. Equal levels have the same text.
    #[doc(hidden)]
    fn hashed_text(level: &Self::Level) -> Result<String> {
        crate::text::to_ron(level, 0)
    }

    /// Loads the art of the level file at `path`, to show `level` in. Faults are only warnings.
    ///
    /// `level` may be an older version of that file, from a replay.
    #[doc(hidden)]
    fn load_art(
        _level: &Self::Level,
        _path: &Path,
        _data: &Data,
    ) -> (Option<Arc<dyn LevelArt>>, Vec<Error>) {
        (None, Vec::new())
    }

    /// Reverses `LevelArt::to_bytes`, or returns `None` if the bytes are damaged.
    #[doc(hidden)]
    fn unpack_art(_bytes: &[u8]) -> Option<Arc<dyn LevelArt>> {
        None
    }

    /// Lists warnings ("doubts") about a valid level, for the `check` command to print.
    ///
    /// The level was read from `node`, which gives each warning its place in the file.
    fn doubt_level(_level: &Self::Level, _node: Node) -> Vec<Error> {
        Vec::new()
    }

    /// Prepares the rules for a run.
    fn new(setup: &Setup<Self>) -> Self;

    /// The systems, in order. The engine calls this once, before tick 0.
    fn schedule(&self) -> Schedule<Self>;

    /// Lets the systems put off work until `catch_up`, in a `Batch`.
    ///
    /// `tick` is the last that was played. Unless `is_first`, only the systems have changed the
    /// state since the last call.
    #[doc(hidden)]
    fn begin_laziness(_tick: &mut Tick<Self>, _is_first: bool) {}

    /// Does all the work that was put off.
    #[doc(hidden)]
    fn catch_up(_tick: &mut Tick<Self>) {}

    /// The first so many actions, which are those that this level has a use for.
    ///
    /// Live input leaves out the others, and no tool shows them.
    #[doc(hidden)]
    fn actions(&self) -> &'static [Self::Action] {
        Self::Action::ALL
    }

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

    /// Where any player is, counted from 0. A mouse that is bound to a stick aims from there.
    fn position_of(state: &State<Self>, player: usize) -> Option<Vec2> {
        Self::player(state).filter(|_| player == 0)
    }

    /// Makes the guide that steers `solve`, from a run at tick 0.
    ///
    /// The default knows only the actions and the counters.
    fn guide(start: &Run<Self>) -> Box<dyn Guide<Self>> {
        Box::new(DefaultGuide::new(start.players()))
    }

    /// Checks the game's invariants. `fuzz` calls this on every tick.
    ///
    /// # Errors
    /// With what is wrong, if the rules should never reach this state.
    fn check(&self, _state: &State<Self>) -> Result<(), String> {
        Ok(())
    }
}
