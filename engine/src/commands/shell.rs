//! What all commands share: the global flags, the exit codes, and the ways of reporting.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::app::{Folders, print_error};
use crate::files::{Data, Home, list_folder};
use crate::replay::{LevelRef, Status, Verdict, is_replay_name};
use crate::sim::Simulation;
use crate::{Error, Result};

/// A batch exits with its highest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[doc(hidden)]
pub enum Exit {
    Yes = 0,
    No = 1,
    Unable = 2,
}

impl Exit {
    pub fn report(error: &Error) -> Self {
        print_error("error", error);
        if error.is_unusable() {
            Self::Unable
        } else {
            Self::No
        }
    }

    pub fn of(verdict: &Verdict) -> Self {
        match verdict.status() {
            Status::Ok => Self::Yes,
            Status::Unusable => Self::Unable,
            _ => Self::No,
        }
    }

    /// Only `verify` stops at a stale or failing replay, so that editing is easy. A cut one is still a "no".
    pub fn warn(verdict: &Verdict) -> Self {
        verdict
            .error()
            .into_iter()
            .for_each(|error| print_error("warning", error));
        if verdict.is_cut { Self::No } else { Self::Yes }
    }
}

#[doc(hidden)]
pub struct Shell {
    pub data: Data,
    game: &'static str,
    home: Option<PathBuf>,
    bindings: Option<PathBuf>,
}

impl Shell {
    pub fn new<S: Simulation>(
        home: Option<PathBuf>,
        overlay: Option<PathBuf>,
        bindings: Option<PathBuf>,
    ) -> Result<Self> {
        let variable = |suffix| {
            let name = format!("{}_{suffix}", S::NAME.to_uppercase().replace('-', "_"));
            std::env::var_os(name)
                .filter(|value| !value.is_empty())
                .map(PathBuf::from)
        };
        let mut data = Data::new(S::files());
        if let Some(overlay) = overlay.or_else(|| variable("DATA")) {
            list_folder(&overlay)?;
            data = data.overlaid(overlay);
        }
        Ok(Self {
            data,
            game: S::NAME,
            home: home.or_else(|| variable("HOME")),
            bindings,
        })
    }

    /// Asked only by the commands that need it, since there may be none.
    pub fn home(&self) -> Result<Home> {
        self.home
            .as_ref()
            .map_or_else(|| Home::of_game(self.game), |folder| Ok(Home::at(folder)))
    }

    pub fn bindings_path(&self) -> Result<PathBuf> {
        self.bindings
            .clone()
            .map_or_else(|| Ok(self.home()?.bindings()), Ok)
    }

    /// Like `bindings_path`, but a file named with `--bindings` has to be there.
    pub fn bindings_to_read(&self) -> Result<PathBuf> {
        if let Some(path) = &self.bindings {
            std::fs::metadata(path).map_err(|error| Error::io("read the file", path, &error))?;
        }
        self.bindings_path()
    }

    pub fn level<S: Simulation>(&self, name: &LevelRef) -> Result<S::Level> {
        let (level, warnings) = name
            .load_with_warnings::<S>(&self.data)
            .map_err(Error::unusable)?;
        warnings
            .iter()
            .for_each(|warning| print_error("warning", warning));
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
    match writeln!(io::stdout(), "{line}") {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(Error::io("write", Path::new("standard output"), &error)),
    }
}

/// Each path, or for a folder its replays by name, at any depth. A folder with none is an error, lest a typo pass.
pub(super) fn replay_files(paths: &[PathBuf]) -> Vec<(PathBuf, Option<Error>)> {
    let expand = |path: &PathBuf| {
        let mut found = Vec::new();
        if path.is_dir() {
            gather(path, &mut BTreeSet::new(), &mut found);
        }
        if found.is_empty() {
            let none = || {
                Error::new("there are no replays in this folder")
                    .in_file(path.display())
                    .unusable()
            };
            found.push((path.clone(), path.is_dir().then(none)));
        }
        found
    };
    paths.iter().flat_map(expand).collect()
}

fn gather(folder: &Path, seen: &mut BTreeSet<PathBuf>, found: &mut Vec<(PathBuf, Option<Error>)>) {
    // Symlinks can lead back to a folder above.
    if !folder.canonicalize().is_ok_and(|real| seen.insert(real)) {
        return;
    }
    let paths = list_folder(folder).unwrap_or_else(|error| {
        found.push((folder.to_owned(), Some(error)));
        Vec::new()
    });
    for path in paths {
        if path.is_dir()
            && !path
                .file_name()
                .unwrap_or_default()
                .as_encoded_bytes()
                .starts_with(b".")
        {
            gather(&path, seen, found);
        } else if is_replay_name(&path) {
            found.push((path, None));
        }
    }
}

/// It shows only on a terminal.
pub(super) fn progress_bar(steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {eta}")
        .expect("the template is valid");
    ProgressBar::new(steps as u64).with_style(style)
}

/// Works through items on all cores, with a progress bar if there is a terminal. The results keep their order.
pub(super) fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    if items.len() < 2 {
        return items.iter().map(work).collect();
    }
    let bar = progress_bar(items.len());
    let results = items
        .par_iter()
        .with_max_len(1)
        .map(&work)
        .inspect(|_| bar.inc(1))
        .collect();
    bar.finish_and_clear();
    results
}

/// Refuses to let `--junit *.replay`, with the report's name forgotten, write over the first replay.
pub(super) fn report_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_a_users_file = [".replay", ".ron"]
        .iter()
        .any(|ending| text.to_lowercase().ends_with(ending));
    if is_a_users_file {
        Err("a report would replace this file; give the report a name of its own")
    } else {
        Ok(text.into())
    }
}
