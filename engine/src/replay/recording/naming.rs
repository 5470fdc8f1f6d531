//! The names of recordings' files, and how to claim one that is unused.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use jiff::ZonedDateTime;
use jiff::civil::DateTime;

use crate::files::{Home, folder_of};
use crate::replay::LevelRef;

/// How the time is written in the name of an automatic recording.
const TIME_FORMAT: &str = "%Y-%m-%d_%H-%M-%S";
/// The suffix that keeps an automatic recording from being pruned.
const KEPT_SUFFIX: &str = "kept";

/// Where a recording goes.
#[derive(Clone, Default)]
#[doc(hidden)]
pub enum Destination {
    /// The user's folder of recordings, named after the level and the time.
    #[default]
    Automatic,
    Named(PathBuf),
}

impl Destination {
    /// The path to record to, unless it turns out to be taken.
    pub(super) fn wanted_path(
        &self,
        home: &Home,
        level: &LevelRef,
        now: &ZonedDateTime,
    ) -> PathBuf {
        match self {
            Self::Automatic => {
                let name = format!("{}_{}.replay", level.slug(), now.strftime(TIME_FORMAT));
                home.replays().join(name)
            }
            Self::Named(path) => path.clone(),
        }
    }
}

/// Whether a file's name starts like that of an automatic recording of `level`, an id or a path.
pub(super) fn is_named_for(path: &Path, level: &str) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let has_prefix = |level: LevelRef| name.starts_with(&format!("{}_", level.slug()));
    has_prefix(LevelRef::Bundled(level.to_owned())) || has_prefix(LevelRef::File(level.into()))
}

/// The time in an automatic recording's name, `LEVEL_TIME.replay` or `LEVEL_TIME-N.replay`.
///
/// Any other name gives `None`.
pub(crate) fn automatic_name_time(path: &Path) -> Option<DateTime> {
    let stem = path.file_name()?.to_str()?.strip_suffix(".replay")?;
    let (_level, time) = stem.split_once('_')?;
    if let Ok(time) = DateTime::strptime(TIME_FORMAT, time) {
        return Some(time);
    }
    let (time, number) = time.rsplit_once('-')?;
    if number.parse::<u32>().is_err() {
        return None;
    }
    DateTime::strptime(TIME_FORMAT, time).ok()
}

/// Opens and locks the first free one of `wanted`, `NAME-2`, `NAME-3` and so on.
///
/// A file is free if it is missing or empty, and no other game has locked it.
pub(super) fn claim_file(wanted: &Path) -> io::Result<(PathBuf, File)> {
    fs::create_dir_all(folder_of(wanted))?;
    for number in 1.. {
        let path = numbered(wanted, number);
        if path.is_file() && fs::metadata(&path)?.len() > 0 {
            continue;
        }
        let file = File::options().append(true).create(true).open(&path)?;
        // Some file systems have no locks. There, it has to be enough that the file is empty.
        let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        if !is_taken && file.metadata()?.len() == 0 && fs::metadata(&path)?.len() == 0 {
            return Ok((path, file));
        }
    }
    unreachable!("the numbers do not run out")
}

/// The first of `wanted`, `NAME-2`, `NAME-3` and so on that does not exist.
#[doc(hidden)]
pub fn unused_path(wanted: &Path) -> PathBuf {
    (1..)
        .map(|number| numbered(wanted, number))
        .find(|path| !path.exists())
        .expect("the numbers do not run out")
}

fn numbered(path: &Path, number: u64) -> PathBuf {
    if number == 1 {
        path.to_owned()
    } else {
        with_suffix(path, number)
    }
}

/// `run.replay.ron` becomes `run-SUFFIX.replay.ron`.
pub(crate) fn with_suffix(path: &Path, suffix: impl std::fmt::Display) -> PathBuf {
    let (stem, extension) = split_name(path);
    path.with_file_name(format!("{stem}-{suffix}{extension}"))
}

/// Splits a file's name into its stem and its whole extension, such as `run` and `.replay.ron`.
pub(crate) fn split_name(path: &Path) -> (String, String) {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let dot = name.rfind(".replay").or(name.rfind('.'));
    let (stem, extension) = name.split_at(dot.unwrap_or(name.len()));
    (stem.to_owned(), extension.to_owned())
}

/// Adds or removes the suffix that keeps an automatic recording from being pruned.
///
/// Returns `None` for a file that the user named.
pub(crate) fn toggle_kept(path: &Path) -> Option<PathBuf> {
    if automatic_name_time(path).is_some() {
        return Some(with_suffix(path, KEPT_SUFFIX));
    }
    let (stem, extension) = split_name(path);
    let stem = stem.strip_suffix(KEPT_SUFFIX)?.strip_suffix('-')?;
    let original = path.with_file_name(format!("{stem}{extension}"));
    automatic_name_time(&original).is_some().then_some(original)
}
