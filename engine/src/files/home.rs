//! Where a user's own files live.

use std::path::{Path, PathBuf};

use super::slug;
use crate::{Error, Result, time};

/// The folders for one user's settings and recordings.
///
/// Nothing is created until something is saved.
///
/// ```
/// # use reprise_engine::example::Walk;
/// use reprise_engine::{app::Folders, files::Home};
///
/// let mut folders = Folders::of::<Walk>("first-player");
/// folders.home = Home::at("second-player");
/// assert!(!std::path::Path::new("second-player").exists());
/// ```
#[derive(Clone, Debug)]
pub struct Home {
    config: PathBuf,
    data: PathBuf,
    /// Where pages and videos go, for the user to send on.
    shared: PathBuf,
}

impl Home {
    /// Keeps all of the user's files in one folder.
    pub fn at(folder: impl AsRef<Path>) -> Self {
        Self {
            config: folder.as_ref().to_owned(),
            data: folder.as_ref().to_owned(),
            shared: folder.as_ref().join("shared"),
        }
    }

    /// A file that a game saves for itself.
    pub(crate) fn save_file(&self, name: &str) -> PathBuf {
        self.saves().join(format!("{name}.ron"))
    }

    fn saves(&self) -> PathBuf {
        self.data.join("saves")
    }

    /// The system's usual folders for the game of this name.
    pub(crate) fn of_game(name: &str) -> Result<Self> {
        let Some(folders) = directories::ProjectDirs::from("", "", name) else {
            return Err(Error::new("this user has no home folder")
                .help("name one with `--home DIR`")
                .unusable());
        };
        let user_folders = directories::UserDirs::new();
        let downloads = user_folders.and_then(|user| user.download_dir().map(Path::to_owned));
        Ok(Self {
            shared: downloads.unwrap_or_else(|| folders.data_dir().join("shared")),
            config: folders.config_dir().to_owned(),
            data: folders.data_dir().to_owned(),
        })
    }

    /// The user's bindings file.
    pub(crate) fn bindings(&self) -> PathBuf {
        self.config.join("bindings.ron")
    }

    pub(crate) fn settings(&self) -> PathBuf {
        self.config.join("settings.ron")
    }

    pub(crate) fn preferences(&self) -> PathBuf {
        self.config.join("preferences.ron")
    }

    /// The file that tells the user's own recordings from other people's.
    pub(crate) fn identity(&self) -> PathBuf {
        self.data.join("identity.ron")
    }

    /// The times of the pruned recordings whose names started with `slug`.
    pub(crate) fn attempt_history(&self, slug: &str) -> PathBuf {
        self.history().join(format!("{slug}.ron"))
    }

    fn history(&self) -> PathBuf {
        self.data.join("history")
    }

    /// The piano roll's markers and branches for the run with this hash.
    pub(crate) fn roll_notes(&self, run_hash: u64) -> PathBuf {
        self.notes().join(format!("{run_hash:016x}.ron"))
    }

    fn notes(&self) -> PathBuf {
        self.data.join("roll-notes")
    }

    #[doc(hidden)]
    pub fn progress(&self) -> PathBuf {
        self.data.join("progress.ron")
    }

    /// The progress in the pack of this name.
    #[doc(hidden)]
    pub fn pack_progress(&self, name: &str) -> PathBuf {
        self.packs().join(format!("{}.ron", slug(name)))
    }

    fn packs(&self) -> PathBuf {
        self.data.join("pack-progress")
    }

    /// The file with the order that the user has given their levels and packs.
    #[doc(hidden)]
    pub fn level_order(&self) -> PathBuf {
        self.data.join("level-order.ron")
    }

    /// The folder that deleted levels and packs go to.
    #[doc(hidden)]
    pub fn deleted(&self) -> PathBuf {
        self.data.join("deleted")
    }

    /// The folder of automatic recordings.
    pub(crate) fn replays(&self) -> PathBuf {
        self.data.join("replays")
    }

    /// The folder of the user's own levels.
    #[doc(hidden)]
    pub fn levels(&self) -> PathBuf {
        self.data.join("levels")
    }

    /// The folder of unsaved work on levels and replays.
    pub(crate) fn autosaves(&self) -> PathBuf {
        self.data.join("autosaves")
    }

    /// The path for a screenshot that is taken now.
    pub(crate) fn new_screenshot_path(&self) -> PathBuf {
        let now = time::local_now();
        let name = now.strftime("%Y-%m-%d_%H-%M-%S%.3f.png");
        self.screenshots().join(name.to_string())
    }

    /// The file with the labels of the user's keys.
    pub(crate) fn key_labels(&self) -> PathBuf {
        self.data.join("keyboard.ron")
    }

    /// The file that remembers what each recording came to.
    pub(crate) fn recordings_cache(&self) -> PathBuf {
        self.data.join("replays-cache.json")
    }

    /// Every folder that the game saves in of its own accord.
    pub(crate) fn folders(&self) -> [PathBuf; 11] {
        [
            self.config.clone(),
            self.data.clone(),
            self.replays(),
            self.levels(),
            self.packs(),
            self.saves(),
            self.history(),
            self.notes(),
            self.deleted(),
            self.autosaves(),
            self.screenshots(),
        ]
    }

    /// The folder of what the user has shared.
    pub(crate) fn shared(&self) -> &Path {
        &self.shared
    }

    pub(crate) fn screenshots(&self) -> PathBuf {
        self.data.join("screenshots")
    }

    /// The folder with a marker for each recording that is still open.
    pub(crate) fn open_recordings(&self) -> PathBuf {
        self.data.join("recording")
    }
}

/// Reads an environment variable such as `MY_GAME_HOME`. An empty one counts as unset.
pub(crate) fn path_variable(game_name: &str, suffix: &str) -> Option<PathBuf> {
    let prefix = game_name.to_uppercase().replace('-', "_");
    std::env::var_os(format!("{prefix}_{suffix}"))
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
}
