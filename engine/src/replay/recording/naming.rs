//! What a recording's file is called, and how it gets a name that nobody else has.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use jiff::ZonedDateTime;
use jiff::civil::DateTime;

use crate::files::{Home, folder_of};
use crate::replay::LevelRef;

const MOMENT: &str = "%Y-%m-%d_%H-%M-%S";

/// Where a recording goes.
#[derive(Clone, Default)]
#[doc(hidden)]
pub enum Destination {
    /// The user's folder of recordings, under the level and the time.
    #[default]
    Automatic,
    Named(PathBuf),
}

impl Destination {
    pub(super) fn wanted(&self, home: &Home, level: &LevelRef, now: &ZonedDateTime) -> PathBuf {
        match self {
            Self::Automatic => {
                home.replays()
                    .join(format!("{}_{}.replay", level.slug(), now.strftime(MOMENT)))
            }
            Self::Named(path) => path.clone(),
        }
    }
}

/// Whether a file's name starts as that of an automatic recording of this level does, with nothing put before it.
pub(super) fn is_named_for(path: &Path, level: &str) -> bool {
    let levels = [
        LevelRef::Bundled(level.to_owned()),
        LevelRef::File(level.into()),
    ];
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    levels
        .iter()
        .any(|level| name.starts_with(&format!("{}_", level.slug())))
}

/// When an automatic recording was made. A name that does not end as theirs do gives `None`.
pub(crate) fn automatic_moment(path: &Path) -> Option<DateTime> {
    let (_, moment) = path
        .file_name()?
        .to_str()?
        .strip_suffix(".replay")?
        .split_once('_')?;
    let unnumbered = moment
        .rsplit_once('-')
        .filter(|(_, number)| number.parse::<u32>().is_ok())
        .map(|(rest, _)| rest);
    [Some(moment), unnumbered]
        .into_iter()
        .flatten()
        .find_map(|moment| DateTime::strptime(MOMENT, moment).ok())
}

/// Opens `wanted`, or else the first of `NAME-2`, `NAME-3`… that is missing or empty and that no other game holds.
pub(super) fn claim(wanted: &Path) -> io::Result<(PathBuf, File)> {
    fs::create_dir_all(folder_of(wanted))?;
    for number in 1.. {
        let path = numbered(wanted, number);
        if path.is_file() && fs::metadata(&path)?.len() > 0 {
            continue;
        }
        let file = File::options().append(true).create(true).open(&path)?;
        // Some file systems have no locks. The file's emptiness then has to do.
        let is_held = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        if !is_held && file.metadata()?.len() == 0 && fs::metadata(&path)?.len() == 0 {
            return Ok((path, file));
        }
    }
    unreachable!("the numbers do not run out")
}

/// `wanted`, or else the first of `NAME-2`, `NAME-3`… that is missing.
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
    let (stem, ending) = split_name(path);
    path.with_file_name(format!("{stem}-{suffix}{ending}"))
}

/// `run` and `.replay.ron`
pub(crate) fn split_name(path: &Path) -> (String, String) {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let (stem, ending) = name.split_at(
        name.rfind(".replay")
            .or(name.rfind('.'))
            .unwrap_or(name.len()),
    );
    (stem.to_owned(), ending.to_owned())
}

/// The name that keeps an automatic recording from being pruned, or the one that it had before. A file that the user
/// named has no other.
pub(crate) fn toggle_kept(path: &Path) -> Option<PathBuf> {
    const KEPT: &str = "kept";
    if automatic_moment(path).is_some() {
        return Some(with_suffix(path, KEPT));
    }
    let (stem, ending) = split_name(path);
    let before = path.with_file_name(format!(
        "{}{ending}",
        stem.strip_suffix(KEPT)?.strip_suffix('-')?
    ));
    automatic_moment(&before).map(|_| before)
}
