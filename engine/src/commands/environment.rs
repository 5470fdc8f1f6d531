//! What all commands share: the global flags, the exit codes, and the ways of reporting.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::app::{Folders, print_error, print_message};
use crate::files::{self, Data, Home, list_folder, path_variable};
use crate::replay::{LevelRef, ReplayFile, Status, Verdict};
use crate::sim::Simulation;
use crate::wording::{escape_output, printable};
use crate::{Error, Result};

/// The program's exit code. A command that handles many files exits with the highest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[doc(hidden)]
pub enum Exit {
    /// The job was done, and the answer is yes.
    Yes = 0,
    /// The job was done, and the answer is no, as for a replay that fails.
    No = 1,
    /// The job could not be done.
    Unable = 2,
}

impl Exit {
    /// Prints an error, and returns its exit code.
    pub fn report(error: &Error) -> Self {
        print_error("error", error);
        if error.is_unusable() {
            Self::Unable
        } else {
            Self::No
        }
    }

    /// The exit code that `verify` gives for a verdict.
    pub fn of_verdict(verdict: &Verdict) -> Self {
        match verdict.status() {
            Status::Ok => Self::Yes,
            Status::Unusable => Self::Unable,
            _ => Self::No,
        }
    }

    /// Prints a verdict's error as a warning, and returns `No` only for a truncated replay.
    ///
    /// Only `verify` fails on a stale or failing replay, so that editing one is easy.
    pub fn warn(verdict: &Verdict) -> Self {
        if let Some(error) = verdict.error() {
            print_error("warning", error);
        }
        if verdict.is_truncated {
            Self::No
        } else {
            Self::Yes
        }
    }
}

/// The environment of a command: where the global flags and variables say that the files are.
#[doc(hidden)]
pub struct Environment {
    pub data: Data,
    game_name: &'static str,
    home_override: Option<PathBuf>,
    bindings_override: Option<PathBuf>,
}

impl Environment {
    /// Takes the global flags. `GAME_HOME` and `GAME_DATA` stand in for those that are not given.
    pub fn new<S: Simulation>(
        home: Option<PathBuf>,
        overlay: Option<PathBuf>,
        bindings: Option<PathBuf>,
    ) -> Result<Self> {
        let mut data = Data::new(S::files());
        if let Some(overlay) = overlay.or_else(|| path_variable(S::NAME, "DATA")) {
            // An overlay that cannot be read is an error, rather than an empty one.
            list_folder(&overlay)?;
            data = data.overlaid(overlay);
        }
        Ok(Self {
            data,
            game_name: S::NAME,
            home_override: home.or_else(|| path_variable(S::NAME, "HOME")),
            bindings_override: bindings,
        })
    }

    /// The user's folders. They are looked up only on demand, since a system may have none.
    pub fn home(&self) -> Result<Home> {
        match &self.home_override {
            Some(folder) => Ok(Home::at(folder)),
            None => Home::of_game(self.game_name),
        }
    }

    /// Where the user's bindings file is, or would be.
    pub fn bindings_path(&self) -> Result<PathBuf> {
        match &self.bindings_override {
            Some(path) => Ok(path.clone()),
            None => Ok(self.home()?.bindings()),
        }
    }

    /// Like `bindings_path`, but a file named with `--bindings` has to exist.
    pub fn bindings_to_read(&self) -> Result<PathBuf> {
        if let Some(path) = &self.bindings_override {
            files::info(path).map_err(|error| Error::io("read the file", path, &error))?;
        }
        self.bindings_path()
    }

    /// Resolves an argument that is a bundled level's id, or a path from the current folder.
    pub(super) fn find_level(&self, argument: &Path) -> Result<LevelRef> {
        LevelRef::find(argument, Path::new(""), &self.data)
    }

    /// Loads a level, and prints its warnings.
    pub fn load_level<S: Simulation>(&self, level_ref: &LevelRef) -> Result<S::Level> {
        let (level, warnings) = level_ref
            .load_with_warnings::<S>(&self.data)
            .map_err(Error::unusable)?;
        print_warnings(&warnings);
        Ok(level)
    }

    pub fn folders(&self) -> Result<Folders> {
        Ok(Folders {
            data: self.data.clone(),
            home: self.home()?,
            bindings: self.bindings_to_read()?,
        })
    }
}

/// Prints a line of results. Returns whether anyone is still reading: a closed pipe is no error.
#[doc(hidden)]
pub fn print(line: impl Display) -> Result<bool> {
    let line = escape_output(format!("{line}\n"));
    match io::stdout().write_all(line.as_bytes()) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(Error::io("write", Path::new("standard output"), &error)),
    }
}

/// Like [`print()`], for one line with users' text in it, which may be long or hold line breaks.
pub(super) fn print_escaped(line: &str) -> Result<bool> {
    print(printable(line))
}

/// Prints a remark under a result or an error, on standard error.
pub(super) fn print_note(note: &str) {
    print_message(printable(&format!("  note: {note}")));
}

pub(super) fn print_warnings(warnings: &[Error]) {
    for warning in warnings {
        print_error("warning", warning);
    }
}

pub(super) fn warn_if_truncated<S: Simulation>(opened: &ReplayFile<S>) {
    if let Some(cause) = &opened.truncation {
        print_error("warning", cause);
    }
}
