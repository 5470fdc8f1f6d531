//! The names of recordings' files, and how to claim one that is unused.

use std::io;
use std::path::{Path, PathBuf};

use jiff::ZonedDateTime;
use jiff::civil::DateTime;

use super::recovery::is_taken;
use crate::files::{self, Create, Home, LockedFile, numbered, slug, split_name, with_suffix};
use crate::replay::{Header, LevelRef};
use crate::sim::{Setup, Simulation};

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
    pub(super) fn wanted_path(&self, home: &Home, slug: &str, now: &ZonedDateTime) -> PathBuf {
        match self {
            Self::Automatic => {
                let name = format!("{slug}_{}.replay", now.strftime(TIME_FORMAT));
                home.replays().join(name)
            }
            Self::Named(path) => path.clone(),
        }
    }
}

/// How the names of a setup's automatic recordings start.
pub(super) fn slug_of<S: Simulation>(level: &LevelRef, setup: &Setup<S>) -> String {
    match &setup.series {
        Some(series) => slug(&series.name),
        None => level.slug(),
    }
}

/// Like [`slug_of`], for a recording that has been made.
pub(super) fn slug_of_header<S: Simulation>(header: &Header<S>) -> String {
    match &header.series {
        Some(series) => slug(&series.name),
        None => LevelRef::named(&header.level, Path::new("")).slug(),
    }
}

/// The name that the game gives a recording with this header, without its number and extension.
pub(super) fn automatic_stem<S: Simulation>(header: &Header<S>) -> Option<String> {
    let slug = slug_of_header(header);
    let time: DateTime = header.recorded.as_ref()?.parse().ok()?;
    Some(format!("{slug}_{}", time.strftime(TIME_FORMAT)))
}

/// The slug that an automatic recording's name starts with.
pub(super) fn slug_in_name(path: &Path) -> Option<&str> {
    let (slug, _) = path.file_name()?.to_str()?.split_once('_')?;
    Some(slug)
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
pub(super) fn claim_file(wanted: &Path) -> io::Result<(PathBuf, Box<dyn LockedFile>)> {
    for number in 1.. {
        let path = numbered(wanted, number);
        let locked = match files::info_if_exists(&path)? {
            None => files::lock(&files::real_path(&path), Create::New),
            Some(info) if info.has_content() => continue,
            Some(_) => files::lock(&path, Create::Never),
        };
        match locked {
            // Another game may have come and gone since the file was seen to be empty.
            Ok(file) if files::info(&path)?.size_bytes == 0 => return Ok((path, file)),
            Err(error) if !is_taken(&error) => return Err(error),
            _ => {}
        }
    }
    unreachable!("the numbers do not run out")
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
