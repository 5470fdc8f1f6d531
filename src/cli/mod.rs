//! The command line: the engine's commands, `edit`, `import`, and the title screen by default.

mod edit;
mod import;

use std::path::Path;
use std::process::ExitCode;

use reprise_engine::Result;
use reprise_engine::app::{Folders, Scene};
use reprise_engine::commands::{self, Environment, Exit, GameCommand};
use reprise_engine::files::Data;
use reprise_engine::stock::{Hooks, Packs};

use crate::import::{check_flags, check_rules_file};
use crate::packs::{CAMPAIGN, Pack, Plan};
use crate::rules::Reprise;
use crate::scenes::{Editor, LevelScene, LevelSelect, OpenedLevel, Title};
use crate::view::RepriseView;

#[derive(clap::Subcommand)]
enum Command {
    /// Open the level editor in a window
    #[command(after_help = "Examples:\n  reprise edit mine.ron")]
    Edit(edit::Edit),
    /// Turn a Tiled map or a course level.txt into a level
    #[command(after_help = concat!(
        "Examples:\n",
        "  reprise import map.tmx mine.ron\n",
        "  reprise import map.tmx mine.ron --as lava=spikes --as tiles:1-40=ground\n",
        "  reprise import level.txt mine.ron --assets assets.txt"
    ))]
    Import(import::Import),
}

#[derive(clap::Args)]
struct Options {
    /// In a Tiled map, take a layer, class, name, property or tiles:1-40 for a prefab, or for none,
    /// start or goal
    #[arg(
        long = "as",
        global = true,
        value_name = "NAME=PREFAB",
        help_heading = "Global options"
    )]
    meanings: Vec<String>,
}

impl GameCommand for Command {
    type Options = Options;

    fn apply(options: Options, data: Data) -> Result<Data> {
        let data = data.with_import_options(&options.meanings);
        if !options.meanings.is_empty() {
            check_flags(&data)?;
        }
        Ok(data)
    }

    fn run(self, environment: &Environment) -> Result<Exit> {
        match self {
            Self::Edit(command) => command.run(environment),
            Self::Import(command) => command.run(environment),
        }
    }
}

/// How the commands take a pack. It is public for the fuzzer.
#[doc(hidden)]
pub const PACKS: Packs<Reprise> = Packs {
    play: |path, players, data| {
        let pack = Pack::open(path, data)?;
        Ok(Box::new(LevelSelect::playing(pack, players)))
    },
    read: |path, data| Plan::open_filled(path, data)?.into_portable(),
    bundled_name: CAMPAIGN,
    whole_game: |path, data| match path {
        Some(path) => Plan::open_filled(path, data)?.whole_game(),
        None => Plan::of_campaign(data, None)?.whole_game(),
    },
};

/// Runs the `reprise` command with this process's arguments.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     reprise::main()
/// }
/// ```
pub fn main() -> ExitCode {
    let hooks = Hooks {
        wrap_play: |play, data| Ok(Box::new(LevelScene::standalone(play, data)?)),
        #[cfg(not(target_family = "wasm"))]
        wrap_online: |online, data| {
            let campaign = Pack::campaign(data)?;
            Ok(crate::scenes::online::keeping_progress(online, campaign))
        },
        packs: Some(PACKS),
        check_file: check_rules_file,
    };
    commands::main_with_commands::<RepriseView, Command>(title, hooks)
}

/// The title screen, from which an [`App`](reprise_engine::app::App) can reach the whole game.
///
/// ```
/// use reprise::engine::app::{App, Folders};
/// use reprise::engine::stock;
///
/// # let home = tempfile::tempdir().unwrap();
/// let folders = Folders::of::<reprise::Reprise>(home.path());
/// let title = reprise::title(&folders)?;
/// App::new(folders, stock::bindings::<reprise::Picture>(), title)?.tick();
/// # Ok::<(), reprise::engine::Error>(())
/// ```
pub fn title(folders: &Folders) -> Result<Box<dyn Scene>> {
    Ok(Box::new(Title::new(&folders.data)?))
}

/// The level editor, on a file that need not exist.
///
/// # Errors
///
/// Fails if the file exists but cannot be read or imported as a level.
///
/// # Examples
///
/// ```
/// use reprise::engine::app::{App, Folders};
/// use reprise::engine::stock;
///
/// # let home = tempfile::tempdir().unwrap();
/// let folders = Folders::of::<reprise::Reprise>(home.path());
/// let editor = reprise::editor(home.path().join("mine.ron"), &folders)?;
/// App::new(folders, stock::bindings::<reprise::Picture>(), editor)?.tick();
/// # Ok::<(), reprise::engine::Error>(())
/// ```
pub fn editor(file: impl AsRef<Path>, folders: &Folders) -> Result<Box<dyn Scene>> {
    let opened = OpenedLevel::open(file.as_ref(), &folders.data, &folders.home)?;
    Ok(Box::new(Editor::new(opened)))
}
