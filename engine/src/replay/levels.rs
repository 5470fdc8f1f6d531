//! Finding the level that a name stands for.

use std::fs;
use std::path::{Path, PathBuf};

use crate::files::{Data, folder_of};
use crate::sim::Simulation;
use crate::text::Source;
use crate::{Error, Result};

/// Loads a level by its bundled id, or from a path.
///
/// ```
/// # use reprise_engine::example::Walk;
/// use reprise_engine::{replay, sim::Setup};
///
/// let setup = Setup::<Walk>::new(replay::level::<Walk>("meadow")?);
/// assert!(replay::level::<Walk>("missing.ron").is_err());
/// # Ok::<(), reprise_engine::Error>(())
/// ```
pub fn level<S: Simulation>(name: &str) -> Result<S::Level> {
    let data = Data::new(S::files());
    LevelRef::find(name, Path::new(""), &data)?.load::<S>(&data)
}

/// The bundled levels' ids, in order.
pub(crate) fn level_ids(data: &Data) -> Vec<String> {
    data.names("levels", ".ron").into_iter().collect()
}

#[doc(hidden)]
pub fn bundled_text(id: &str, data: &Data) -> Result<Source> {
    data.text(&format!("levels/{id}.ron"))
}

pub(super) fn is_bundled(name: &str, data: &Data) -> bool {
    !name.contains('/') && data.contains(&format!("levels/{name}.ron"))
}

#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub enum LevelRef {
    Bundled(String),
    File(PathBuf),
}

impl LevelRef {
    /// A bundled id, or else a path from `folder`.
    pub fn find(name: impl AsRef<Path>, folder: &Path, data: &Data) -> Result<Self> {
        let path = folder.join(&name);
        match name.as_ref().to_str() {
            Some(id) if is_bundled(id, data) => Ok(Self::Bundled(id.to_owned())),
            Some(id) if !id.contains(['.', '/']) && !path.is_file() => {
                Err(
                    Error::unknown("level", id, level_ids(data).iter().map(String::as_str))
                        .unusable(),
                )
            }
            _ => Ok(Self::File(path)),
        }
    }

    pub fn load<S: Simulation>(&self, data: &Data) -> Result<S::Level> {
        Ok(self.load_with_warnings::<S>(data)?.0)
    }

    /// There are warnings only if the file is another tool's.
    pub fn load_with_warnings<S: Simulation>(&self, data: &Data) -> Result<(S::Level, Vec<Error>)> {
        let (source, path) = match self {
            Self::Bundled(id) => (bundled_text(id, data)?, Path::new("")),
            Self::File(path) => (data.outside_text(path)?, path.as_path()),
        };
        match source.root() {
            Ok(root) => S::read_level(root, Some(data))
                .map(|level| (level, Vec::new()))
                .map_err(|error| super::opened::other_kind(root, "a level").unwrap_or(error)),
            Err(error) => read_foreign::<S>(&source, path, data).unwrap_or(Err(error)),
        }
    }

    /// What a replay saved at `replay` calls this level, such that [`find`](Self::find) leads back to it.
    pub fn name_in(&self, replay: &Path) -> String {
        let file = match self {
            Self::Bundled(id) => return id.clone(),
            Self::File(file) => real_folder(file).join(file.file_name().unwrap_or_default()),
        };
        let folder = real_folder(replay);
        let shares_a_folder = folder.components().nth(1) == file.components().nth(1);
        let path = pathdiff::diff_paths(&file, folder)
            .filter(|_| shares_a_folder)
            .unwrap_or(file);
        let name = path
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/");
        if name.contains(['/', '.']) {
            name
        } else {
            format!("./{name}")
        }
    }

    /// A short name that is safe in a file's name, whatever the level is called.
    pub fn slug(&self) -> String {
        let name = match self {
            Self::Bundled(id) => id.into(),
            Self::File(path) => path.file_stem().unwrap_or_default().to_string_lossy(),
        };
        let safe = name.chars().take(40).map(|letter| {
            if letter.is_alphanumeric() {
                letter
            } else {
                '-'
            }
        });
        Some(safe.collect::<String>().trim_matches('-'))
            .filter(|slug| !slug.is_empty())
            .unwrap_or("level")
            .to_owned()
    }
}

/// `None` if the file is not one that the game imports.
pub(crate) fn read_foreign<S: Simulation>(
    file: &Source,
    path: &Path,
    data: &Data,
) -> Option<Result<(S::Level, Vec<Error>)>> {
    Some(
        S::import_level(file, path, data)?.and_then(|(text, warnings)| {
            // A place in text that the user has never seen would help nobody.
            let level = Source::new("", text)
                .root()
                .and_then(|root| S::read_level(root, Some(data)));
            Ok((
                level.map_err(|error| error.unplaced().in_file(file.name()))?,
                warnings,
            ))
        }),
    )
}

/// The folder that holds `file`, with symlinks resolved as far as it exists.
fn real_folder(file: &Path) -> PathBuf {
    let folder = std::path::absolute(folder_of(file)).unwrap_or_default();
    let resolve = |part: &Path| {
        Some(
            fs::canonicalize(part)
                .ok()?
                .join(folder.strip_prefix(part).ok()?),
        )
    };
    folder.ancestors().find_map(resolve).unwrap_or(folder)
}

/// Whether a level is a built-in one, unaltered. One that goes by a built-in id has to be that very level.
#[doc(hidden)]
pub fn is_stock<S: Simulation>(name: &str, level: &S::Level, data: &Data) -> bool {
    let built_in = data.without_overlay();
    let ids = level_ids(&built_in);
    let is_it = |id: &String| {
        LevelRef::Bundled(id.clone())
            .load::<S>(&built_in)
            .is_ok_and(|stock| stock == *level)
    };
    // Reading them all would take longer than verifying most runs, and only one that has its title can be it.
    let has_its_title = |id: &&String| {
        let title = S::level_name(level).filter(|title| !title.contains(['"', '\\']));
        title.is_none_or(|title| {
            bundled_text(id, &built_in).is_ok_and(|file| file.text().contains(title))
        })
    };
    ids.iter()
        .find(|id| *id == name)
        .map_or_else(|| ids.iter().filter(has_its_title).any(is_it), is_it)
}

impl std::fmt::Display for LevelRef {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Bundled(id) => f.write_str(id),
            Self::File(path) => path.display().fmt(f),
        }
    }
}
