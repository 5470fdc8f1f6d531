//! The command line that serves any game. `docs/commands.md` describes it.
//!
//! A game calls [`main`], or [`main_with`] to open with a scene of its own.

mod batch;
mod bindings;
mod bless;
mod check;
mod compare;
mod convert;
mod diff;
mod environment;
mod fuzz;
mod ghosts;
mod junit;
mod levels;
mod lss;
mod manual;
mod named_runs;
#[cfg(not(target_family = "wasm"))]
mod online;
mod output;
mod play;
mod progress;
mod queue;
mod render;
mod repair;
mod replays;
mod searching;
mod share;
mod shrink;
mod solve;
mod splits;
mod state;
mod usage;
mod verify;
mod watchdog;
mod window;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};
pub use environment::{Environment, Exit, print};
pub use window::open_window;

use crate::app::{Folders, Scene, claim_terminal, print_error};
use crate::files::{Data, Kind, open_empty};
use crate::profile::Trace;
use crate::replay::level_ids;
use crate::sim::Simulation;
use crate::stock::{Hooks, Play, View};
use crate::{Error, Result};

const GLOBAL_HEADING: &str = "Global options";

// Doc comments on the items that derive from clap, here and in each command, are the help text.
#[derive(clap::Parser)]
#[command(max_term_width = 100)]
struct Arguments<X: GameCommand> {
    #[command(subcommand)]
    command: Option<Command<X>>,
    /// Keep all the user's files in this folder
    #[arg(long, global = true, value_name = "DIR", help_heading = GLOBAL_HEADING)]
    home: Option<PathBuf>,
    /// Overlay the built-in assets/, levels/ and bindings/ with this folder's, and follow edits to
    /// them
    #[arg(long, global = true, value_name = "DIR", help_heading = GLOBAL_HEADING)]
    data: Option<PathBuf>,
    /// Use this bindings file instead of the user's
    #[arg(long, global = true, value_name = "FILE", help_heading = GLOBAL_HEADING)]
    bindings: Option<PathBuf>,
    /// Write a Chrome trace, which Perfetto opens
    #[arg(long, global = true, value_name = "FILE", help_heading = GLOBAL_HEADING)]
    profile: Option<PathBuf>,
    #[command(flatten)]
    own: X::Options,
}

#[derive(clap::Subcommand)]
enum Command<X: GameCommand> {
    /// Play a level in a window, recording
    Play(play::Play),
    /// Open a replay in the theatre, or with none the library of your recordings
    Watch(play::Watch),
    /// Wait for a friend to join over the network, and play together
    #[cfg(not(target_family = "wasm"))]
    Host(online::Host),
    /// Play with a friend who is hosting
    #[cfg(not(target_family = "wasm"))]
    Join(online::Join),
    #[command(flatten)]
    Own(X),
    /// Simulate replays, or folders of them, and check them
    Verify(verify::Verify),
    /// Print the world at a tick
    State(state::State),
    /// Print every tick's state, as JSON lines
    Trace(state::Trace),
    /// Name the first tick, entity and field at which two replays or traces differ
    Diff(diff::Diff),
    /// Say where one run gains and loses time against another
    Compare(compare::Compare),
    /// Print your attempts, best run and best segments, or write them for LiveSplit
    Splits(splits::SplitsCommand),
    /// Turn a binary replay into text, or back
    Convert(convert::Convert),
    /// Write fresh checksums after a deliberate change
    Bless(bless::Bless),
    /// Write a PNG, a GIF or an MP4 of a replay, or a map of many
    Render(render::Render),
    /// Write a replay, a level or the whole game as one web page
    Share(share::Share),
    /// Find a run that finishes a level, or a shorter one
    Solve(solve::Solve),
    /// Make an old run finish today's version of its level, or another
    Repair(repair::Repair),
    /// Cut a run down to the fewest inputs that still meet a condition
    Shrink(shrink::Shrink),
    /// Play at random, and check the world's invariants
    Fuzz(fuzz::Fuzz),
    /// Validate bindings, levels, packs or an asset list
    Check(check::Check),
    /// List the bundled levels
    Levels(levels::Levels),
    /// List your recordings
    Replays(replays::Replays),
    /// Show the controls, or start a file of your own
    #[command(subcommand)]
    Bindings(bindings::Command),
    /// Print a script that completes these commands in a shell
    Completions(manual::Completions),
    /// Print the man page
    Manual,
}

/// The commands that a game adds to the engine's.
#[doc(hidden)]
pub trait GameCommand: clap::Subcommand {
    /// The game's own global flags.
    type Options: clap::Args;

    /// Passes those flags on to whatever loads the game's files.
    fn apply(_options: Self::Options, data: Data) -> Result<Data> {
        Ok(data)
    }

    fn run(self, environment: &Environment) -> Result<Exit>;
}

#[derive(clap::Subcommand)]
enum NoCommand {}

#[derive(clap::Args)]
struct NoOptions {}

impl GameCommand for NoCommand {
    type Options = NoOptions;

    fn run(self, _: &Environment) -> Result<Exit> {
        match self {}
    }
}

/// Runs a game's command line. With no command, it plays the first level.
///
/// The exit code is 0 for yes, 1 for no, and 2 if the job could not be done. The process exits
/// without returning after `--help`, `--version` or arguments that do not parse.
///
/// Built for `wasm32-unknown-unknown` with the feature `web`, it starts the game in a web page.
///
/// ```no_run
/// # use reprise_engine::example::WalkView;
/// fn main() -> std::process::ExitCode {
///     reprise_engine::commands::main::<WalkView>()
/// }
/// ```
pub fn main<V: View>() -> ExitCode {
    main_with::<V>(|Folders { data, .. }| {
        let Some(first_level) = level_ids(data).into_iter().next() else {
            return Err(Error::new("the game has no levels"));
        };
        Ok(Box::new(Play::<V>::new(first_level, data)?))
    })
}

/// Like [`main`], for a game that opens with a scene of its own.
///
/// `first_scene` is called only if there is no command. Its error is printed, with exit code 2.
///
/// ```no_run
/// # use reprise_engine::example::WalkView;
/// use reprise_engine::{commands, stock::Play};
///
/// fn main() -> std::process::ExitCode {
///     commands::main_with::<WalkView>(|folders| {
///         let scene = Play::<WalkView>::new("meadow", &folders.data)?;
///         Ok(Box::new(scene))
///     })
/// }
/// ```
pub fn main_with<V: View>(
    first_scene: impl FnOnce(&Folders) -> Result<Box<dyn Scene>>,
) -> ExitCode {
    main_with_commands::<V, NoCommand>(first_scene, Hooks::stock())
}

/// Like [`main_with`], for a game that also adds the commands `X` and has `hooks`.
#[doc(hidden)]
pub fn main_with_commands<V: View, X: GameCommand>(
    first_scene: impl FnOnce(&Folders) -> Result<Box<dyn Scene>>,
    hooks: Hooks<V>,
) -> ExitCode {
    if cfg!(page) {
        #[cfg(page)]
        crate::web::start::<V>(first_scene, hooks);
        return ExitCode::SUCCESS;
    }
    claim_terminal();
    let matches = usage::parse_or_exit(command_line::<V, X>);
    let arguments = Arguments::<X>::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let exit = run_profiled::<V, X>(arguments, first_scene, hooks).unwrap_or_else(|error| {
        print_error("error", &error);
        Exit::Unable
    });
    ExitCode::from(exit as u8)
}

/// The definition of the whole command line, with the game's name, version and examples.
fn command_line<V: View, X: GameCommand>() -> clap::Command {
    let title = V::TITLE;
    let about = format!("{title}: every run is a recording. With no command, opens the game.");
    let mut program = Arguments::<X>::command().name(V::Game::NAME).about(about);
    if let Some(version) = V::Game::VERSION {
        program = program.version(version);
    }
    program = program.mut_subcommands(|command| {
        let needs_two = matches!(command.get_name(), "host" | "join");
        command.hide(needs_two && V::Game::MAX_PLAYERS == 1)
    });
    let levels = level_ids(&Data::new(V::Game::files()));
    manual::with_examples(program, levels.first().map_or("LEVEL", String::as_str))
}

/// Runs the command and reports its error. Fails only if the trace of `--profile` does.
fn run_profiled<V: View, X: GameCommand>(
    arguments: Arguments<X>,
    first_scene: impl FnOnce(&Folders) -> Result<Box<dyn Scene>>,
    hooks: Hooks<V>,
) -> Result<Exit> {
    let mut trace = None;
    if let Some(path) = &arguments.profile {
        Kind::Profile.check_output(path)?;
        trace = Some(Trace::start(path, open_empty)?);
    }
    let result = run::<V, X>(arguments, first_scene, hooks);
    let exit = result.unwrap_or_else(|error| Exit::report(&error));
    if let Some(trace) = trace {
        trace.finish()?;
    }
    Ok(exit)
}

fn run<V: View, X: GameCommand>(
    arguments: Arguments<X>,
    first_scene: impl FnOnce(&Folders) -> Result<Box<dyn Scene>>,
    hooks: Hooks<V>,
) -> Result<Exit> {
    let mut environment =
        Environment::new::<V::Game>(arguments.home, arguments.data, arguments.bindings)?;
    environment.data = X::apply(arguments.own, environment.data)?;
    let environment = &environment;
    match arguments.command {
        None => {
            let scene = first_scene(&environment.folders()?).map_err(Error::unusable)?;
            open_window::<V>(environment, scene)
        }
        Some(Command::Play(command)) => command.run::<V>(environment, &hooks),
        Some(Command::Watch(command)) => command.run::<V>(environment),
        #[cfg(not(target_family = "wasm"))]
        Some(Command::Host(command)) => command.run::<V>(environment, &hooks),
        #[cfg(not(target_family = "wasm"))]
        Some(Command::Join(command)) => command.run::<V>(environment, &hooks),
        Some(Command::Own(command)) => command.run(environment),
        Some(Command::Verify(command)) => command.run::<V::Game>(environment),
        Some(Command::State(command)) => command.run::<V::Game>(environment),
        Some(Command::Trace(command)) => command.run::<V::Game>(environment),
        Some(Command::Diff(command)) => command.run::<V::Game>(environment),
        Some(Command::Compare(command)) => command.run::<V>(environment),
        Some(Command::Splits(command)) => command.run::<V>(environment, &hooks),
        Some(Command::Convert(command)) => command.run::<V::Game>(environment),
        Some(Command::Bless(command)) => command.run::<V::Game>(environment),
        Some(Command::Render(command)) => command.run::<V>(environment),
        Some(Command::Share(command)) => command.run::<V>(environment, &hooks),
        Some(Command::Solve(command)) => command.run::<V::Game>(environment),
        Some(Command::Repair(command)) => command.run::<V::Game>(environment),
        Some(Command::Shrink(command)) => command.run::<V::Game>(environment),
        Some(Command::Fuzz(command)) => command.run::<V::Game>(environment),
        Some(Command::Check(command)) => command.run::<V>(environment, &hooks),
        Some(Command::Levels(command)) => command.run::<V::Game>(environment),
        Some(Command::Replays(command)) => command.run::<V::Game>(environment),
        Some(Command::Bindings(command)) => command.run::<V>(environment),
        Some(Command::Completions(command)) => command.run(command_line::<V, X>()),
        Some(Command::Manual) => manual::print_manual(command_line::<V, X>()),
    }
}
