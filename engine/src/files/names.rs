//! Making names for files: safe ones, and numbered ones.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::info;

const MAX_SLUG_CHARS: usize = 40;

/// The last part of a path, as text. It is empty if the path has no such part.
#[doc(hidden)]
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

/// A short form of `name` that is safe in a file's name, whatever it holds.
pub(crate) fn slug(name: &str) -> String {
    let short: String = name.chars().take(MAX_SLUG_CHARS).collect();
    let safe = short.replace(|letter: char| !letter.is_alphanumeric(), "-");
    match safe.trim_matches('-') {
        "" => "level".to_owned(),
        slug => slug.to_owned(),
    }
}

/// The first of `wanted`, `NAME-2`, `NAME-3` and so on that does not seem to exist.
///
/// This is a name to suggest. To be sure of replacing nothing, write with `write_numbered`.
#[doc(hidden)]
pub fn unused_path(wanted: &Path) -> PathBuf {
    (1..)
        .map(|number| numbered(wanted, number))
        .find(|path| info(path).is_err())
        .expect("the numbers do not run out")
}

/// `path` itself for 1, and then `NAME-2`, `NAME-3` and so on.
pub(crate) fn numbered(path: &Path, number: u64) -> PathBuf {
    if number == 1 {
        path.to_owned()
    } else {
        with_suffix(path, number)
    }
}

/// `run.replay.ron` becomes `run-SUFFIX.replay.ron`.
pub(crate) fn with_suffix(path: &Path, suffix: impl Display) -> PathBuf {
    let (stem, extension) = split_name(path);
    path.with_file_name(format!("{stem}-{suffix}{extension}"))
}

/// Splits a file's name into its stem and its whole extension, such as `run` and `.replay.ron`.
pub(crate) fn split_name(path: &Path) -> (String, String) {
    let name = file_name(path);
    let dot = name
        .rfind(".replay")
        .or(name.rfind(".pack.ron"))
        .or(name.rfind('.'));
    let (stem, extension) = name.split_at(dot.unwrap_or(name.len()));
    (stem.to_owned(), extension.to_owned())
}
