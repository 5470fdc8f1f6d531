//! A game's data files: built into the binary, and overlaid by a folder.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use super::disk;
use crate::text::Source;
use crate::{Error, Result};

/// A file built into the binary: its path, such as `levels/1-1.ron`, and its bytes.
pub type BuiltIn = (&'static str, &'static [u8]);

/// The files under `assets/`, `levels/` and `bindings/`. One in the overlay folder hides the built-in one.
///
/// ```
/// use reprise_engine::files::Data;
///
/// let data = Data::new(vec![("levels/one.ron", b"(coins: 3)")]);
/// assert_eq!(data.text("levels/one.ron")?.text(), "(coins: 3)");
/// # Ok::<(), reprise_engine::Error>(())
/// ```
#[derive(Clone)]
pub struct Data {
    built_in: Arc<[BuiltIn]>,
    overlay: Option<PathBuf>,
    /// The paths looked at, found or not, for `Live` to watch.
    log: Option<Arc<Mutex<Vec<FileState>>>>,
}

/// What a path held at some moment.
#[derive(Clone, PartialEq)]
pub(super) struct FileState {
    pub path: PathBuf,
    state: Option<(Option<SystemTime>, u64)>,
}

impl FileState {
    pub fn of(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            state: fs::metadata(path)
                .ok()
                .map(|file| (file.modified().ok(), file.len())),
        }
    }
}

impl Data {
    /// The built-in files alone.
    pub fn new(built_in: Vec<BuiltIn>) -> Self {
        Self {
            built_in: built_in.into(),
            overlay: None,
            log: None,
        }
    }

    /// Looks in `folder` first.
    #[must_use]
    pub fn overlaid(self, folder: impl Into<PathBuf>) -> Self {
        Self {
            overlay: Some(folder.into()),
            ..self
        }
    }

    /// Reads a data file as text.
    pub fn text(&self, path: &str) -> Result<Source> {
        let name = self
            .on_disk(path)
            .map_or(path.to_owned(), |path| path.display().to_string());
        Source::decode(name, self.bytes(path)?)
    }

    /// Reads a data file.
    pub fn bytes(&self, path: &str) -> Result<Vec<u8>> {
        match (self.on_disk(path), self.built_in(path)) {
            (Some(path), _) => disk::read(&path),
            (None, Some(bytes)) => Ok(bytes.to_vec()),
            (None, None) => Err(Error::new(format_args!("there is no file `{path}`")).unusable()),
        }
    }

    pub(crate) fn contains(&self, path: &str) -> bool {
        self.on_disk(path).is_some() || self.built_in(path).is_some()
    }

    /// The names of the files in a folder that end in `ending`, without it, in order.
    pub(crate) fn names(&self, folder: &str, ending: &str) -> BTreeSet<String> {
        let overlaid = self
            .overlay
            .iter()
            .flat_map(|overlay| disk::list_folder(&overlay.join(folder)))
            .flatten();
        let overlaid = overlaid.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()));
        let built_in = self
            .built_in
            .iter()
            .filter_map(|(path, _)| path.strip_prefix(folder)?.strip_prefix('/'));
        let names = overlaid
            .chain(built_in.map(str::to_owned))
            .filter(|name| !name.starts_with('.'));
        names
            .filter_map(|name| Some(name.strip_suffix(ending)?.to_owned()))
            .collect()
    }

    /// Reads a file from anywhere on the disk, such that a `Live` value made of it follows the file.
    #[doc(hidden)]
    pub fn outside_text(&self, path: &Path) -> Result<Source> {
        self.watch(path);
        disk::read_text(path)
    }

    pub(crate) fn has_no_overlay(&self) -> bool {
        self.overlay.is_none()
    }

    #[doc(hidden)]
    pub fn without_overlay(&self) -> Self {
        Self {
            built_in: self.built_in.clone(),
            overlay: None,
            log: None,
        }
    }

    #[doc(hidden)]
    pub fn watch(&self, path: &Path) {
        if let Some(mut log) = self.log.as_ref().and_then(|log| log.lock().ok()) {
            log.push(FileState::of(path));
        }
    }

    /// Runs `load`, and also returns the state of each path that it looked at, from just before it looked.
    pub(super) fn logged<T>(&self, load: impl FnOnce(&Self) -> T) -> (T, Vec<FileState>) {
        let log = Arc::default();
        let value = load(&Self {
            log: Some(Arc::clone(&log)),
            ..self.clone()
        });
        (value, log.lock().map(|log| log.clone()).unwrap_or_default())
    }

    fn built_in(&self, path: &str) -> Option<&'static [u8]> {
        self.built_in
            .iter()
            .find(|(name, _)| *name == path)
            .map(|&(_, bytes)| bytes)
    }

    fn on_disk(&self, path: &str) -> Option<PathBuf> {
        let stays_inside = Path::new(path)
            .components()
            .all(|part| matches!(part, Component::Normal(_)));
        let path = self.overlay.as_ref().filter(|_| stays_inside)?.join(path);
        self.watch(&path);
        path.is_file().then_some(path)
    }
}
