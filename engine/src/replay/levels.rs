//! Finding and loading the level that a name stands for.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf, is_separator};

use super::opened::wrong_kind_error;
use crate::files::{Data, Kind, folder_of, is_file, real_path, slug, with_real_folder};
use crate::sim::Simulation;
use crate::text::Source;
use crate::{Error, Result, codec, page};

/// Loads a level by its bundled id, or from a path.
///
/// # Errors
///
/// Fails if there is no such level, or if its file cannot be read or is not a valid level.
///
/// # Examples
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

/// The bundled levels' ids, in order, with any that an overlay adds.
pub fn level_ids(data: &Data) -> Vec<String> {
    data.file_stems("levels", ".ron").into_iter().collect()
}

/// The source text of a bundled level.
#[doc(hidden)]
pub fn bundled_text(id: &str, data: &Data) -> Result<Source> {
    data.text(&format!("levels/{id}.ron"))
}

pub(crate) fn is_bundled(name: &str, data: &Data) -> bool {
    !name.contains(is_separator) && data.contains(&format!("levels/{name}.ron"))
}

/// Where a level comes from.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub enum LevelRef {
    Bundled(String),
    File(PathBuf),
}

impl LevelRef {
    /// Like [`find`](Self::find), but goes by the look of the name alone.
    pub(crate) fn named(name: &str, folder: &Path) -> Self {
        if looks_like_path(name) {
            Self::File(folder.join(name))
        } else {
            Self::Bundled(name.to_owned())
        }
    }

    /// Takes `name` as a bundled id, or else as a path relative to `folder`.
    pub fn find(name: impl AsRef<Path>, folder: &Path, data: &Data) -> Result<Self> {
        let path = folder.join(&name);
        if let Some(id) = name.as_ref().to_str() {
            if is_bundled(id, data) {
                return Ok(Self::Bundled(id.to_owned()));
            }
            if !looks_like_path(id) && !is_file(&path) {
                let known = level_ids(data);
                let error = Error::unknown("level", id, known.iter().map(String::as_str));
                return Err(error.unusable());
            }
        }
        Ok(Self::File(path))
    }

    pub fn load<S: Simulation>(&self, data: &Data) -> Result<S::Level> {
        let (level, _warnings) = self.load_with_warnings::<S>(data)?;
        Ok(level)
    }

    /// Only a file that is imported from another tool's format can have warnings.
    pub fn load_with_warnings<S: Simulation>(&self, data: &Data) -> Result<(S::Level, Vec<Error>)> {
        let (source, path) = match self {
            Self::Bundled(id) => (bundled_text(id, data)?, Path::new("")),
            Self::File(path) => (data.read_external_text(path)?, path.as_path()),
        };
        if page::is_page(source.text()) {
            let error = Error::new("this is a web page, not a level").help("open it in a browser");
            return Err(error.in_file(source.name()).unusable());
        }
        let root = match source.root() {
            Ok(root) => root,
            Err(error) => return import_level_file::<S>(&source, path, data).unwrap_or(Err(error)),
        };
        if S::is_for_import(root)
            && let Some(imported) = import_level_file::<S>(&source, path, data)
        {
            return imported;
        }
        match S::read_level(root, Some(data)) {
            Ok(level) => Ok((level, Vec::new())),
            Err(error) => Err(wrong_kind_error(root, Kind::Level).unwrap_or(error)),
        }
    }

    /// The name for this level in a replay saved at `replay`. [`find`](Self::find) reverses it.
    pub fn name_in(&self, replay: &Path) -> String {
        let file = match self {
            Self::Bundled(id) => return id.clone(),
            Self::File(file) => with_real_folder(file),
        };
        let folder = real_path(folder_of(replay));
        let path = if top_folder(&folder) == top_folder(&file) {
            pathdiff::diff_paths(&file, folder).unwrap_or(file)
        } else {
            file
        };
        let name = path.to_string_lossy().replace(MAIN_SEPARATOR, "/");
        if looks_like_path(&name) {
            name
        } else {
            format!("./{name}")
        }
    }

    /// A short name that is safe in a file's name, whatever the level is called.
    pub fn slug(&self) -> String {
        match self {
            Self::Bundled(id) => slug(id),
            Self::File(path) => slug(&path.file_stem().unwrap_or_default().to_string_lossy()),
        }
    }
}

impl std::fmt::Display for LevelRef {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Bundled(id) => f.write_str(id),
            Self::File(path) => path.display().fmt(f),
        }
    }
}

pub(crate) fn looks_like_path(name: &str) -> bool {
    name.contains('.') || name.contains(is_separator)
}

/// Imports another tool's file as a level with warnings, or gives `None` for an unknown format.
pub(crate) fn import_level_file<S: Simulation>(
    file: &Source,
    path: &Path,
    data: &Data,
) -> Option<Result<(S::Level, Vec<Error>)>> {
    let (text, warnings) = match S::import_level(file, path, data)? {
        Ok(imported) => imported,
        Err(error) => return Some(Err(error)),
    };
    let source = Source::new("", text);
    let level = source
        .root()
        .and_then(|root| S::read_level(root, Some(data)));
    Some(match level {
        Ok(level) => Ok((level, warnings)),
        // The user has never seen the converted text, so a line and column in it would not help.
        Err(error) => Err(error.unplaced().in_file(file.name())),
    })
}

/// An absolute path up to its first name, such as `/home` or `C:\Users`.
fn top_folder(path: &Path) -> PathBuf {
    let mut top = PathBuf::new();
    for part in path.components() {
        top.push(part);
        if matches!(part, Component::Normal(_)) {
            break;
        }
    }
    top
}

/// A hash of a level's content, apart from its art and its words.
#[doc(hidden)]
pub fn level_hash<S: Simulation>(level: &S::Level) -> u64 {
    codec::hash(S::hashed_text(level).unwrap_or_default().as_bytes())
}

/// Whether `level` is an unaltered built-in level. If `name` is a built-in id, it must be that one.
#[doc(hidden)]
pub fn is_stock<S: Simulation>(name: &str, level: &S::Level, data: &Data) -> bool {
    stock_id::<S>(name, level, data).is_some()
}

/// The id of the built-in level that `level` is, if it [is stock](is_stock).
pub(super) fn stock_id<S: Simulation>(name: &str, level: &S::Level, data: &Data) -> Option<String> {
    let built_in = data.without_overlay();
    let equals_built_in = |id: &str| {
        let loaded = LevelRef::Bundled(id.to_owned()).load::<S>(&built_in);
        loaded.is_ok_and(|stock| stock == *level)
    };
    let ids = level_ids(&built_in);
    if ids.iter().any(|id| id == name) {
        return equals_built_in(name).then(|| name.to_owned());
    }

    // Parsing every bundled level takes longer than verifying most runs, so skip those whose text
    // lacks this level's title. A title that needs escapes cannot be searched for.
    let title = S::level_name(level).filter(|title| !title.contains(['"', '\\']));
    let may_match = |id: &str| match title {
        Some(title) => bundled_text(id, &built_in).is_ok_and(|file| file.text().contains(title)),
        None => true,
    };
    ids.into_iter()
        .find(|id| may_match(id) && equals_built_in(id))
}
