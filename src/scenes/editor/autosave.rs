//! Unsaved work, and fingerprints of level files. Everything here blocks on the disk.

use std::path::{Path, PathBuf};

use reprise_engine::Result;
use reprise_engine::files::{self, Data, Home, list_folder, write_atomically};
use reprise_engine::replay::{LevelRef, unused_path};
use reprise_engine::text::Source;

use crate::authoring::Draft;

const NOTE_EXTENSION: &str = "for";

/// A hash of a file's content, which tells whether it has changed. `None` stands for no file.
pub(super) type Fingerprint = Option<u64>;

pub(super) fn fingerprint(bytes: &[u8]) -> Fingerprint {
    Some(xxhash_rust::xxh3::xxh3_64(bytes))
}

pub(super) fn read_if_exists(path: &Path) -> Result<Option<Vec<u8>>> {
    if matches!(path.try_exists(), Ok(false)) {
        Ok(None)
    } else {
        files::read(path).map(Some)
    }
}

/// Where the unsaved work on one level is kept: a whole level file, with a [`Note`] beside it.
#[derive(Clone)]
pub(super) struct Autosave {
    path: PathBuf,
    level_path: PathBuf,
}

/// What an autosave holds.
pub(super) struct UnsavedWork {
    pub draft: Draft,
    /// The level's file as it was when this work was done.
    pub based_on: Fingerprint,
}

/// Says which file an autosave is for. On disk, each field is one line.
struct Note {
    based_on: Fingerprint,
    level_path: PathBuf,
}

impl Note {
    fn read(path: &Path) -> Option<Self> {
        let text = std::fs::read_to_string(path).ok()?;
        let (based_on, level_path) = text.split_once('\n')?;
        Some(Self {
            based_on: based_on.parse().ok(),
            level_path: level_path.into(),
        })
    }
}

impl Autosave {
    pub fn for_level(level_path: &Path, home: &Home) -> Self {
        let folder = files::folder_of(level_path);
        let folder = folder
            .canonicalize()
            .or_else(|_| std::path::absolute(folder))
            .unwrap_or_default();
        let level_path = folder.join(level_path.file_name().unwrap_or_default());
        let slug = LevelRef::File(level_path.clone()).slug();
        let path_hash = fingerprint(level_path.as_os_str().as_encoded_bytes()).unwrap_or_default();
        let name = format!("{slug}-{path_hash:016x}.ron");
        Self {
            path: home.autosaves().join(name),
            level_path,
        }
    }

    /// The paths of the levels that have an autosave.
    pub fn list_levels(home: &Home) -> Vec<PathBuf> {
        let mut levels = Vec::new();
        for path in list_folder(&home.autosaves()).unwrap_or_default() {
            if path.extension().unwrap_or_default() == NOTE_EXTENSION
                && let Some(note) = Note::read(&path)
            {
                levels.push(note.level_path);
            }
        }
        levels
    }

    fn note_path(&self) -> PathBuf {
        self.path.with_extension(NOTE_EXTENSION)
    }

    pub fn write(&self, bytes: &[u8], on_disk: Fingerprint) -> Result<()> {
        write_atomically(&self.path, bytes)?;
        let based_on = on_disk.map(|hash| hash.to_string()).unwrap_or_default();
        let note = format!("{based_on}\n{}", self.level_path.display());
        write_atomically(&self.note_path(), note.as_bytes())
    }

    pub fn remove(&self) {
        let _ = std::fs::remove_file(self.note_path());
        let _ = std::fs::remove_file(&self.path);
    }

    /// Reads the autosave, if there is one and it differs from the level's file.
    ///
    /// An autosave that does not load is renamed, so that the next one cannot overwrite it.
    pub fn read(&self, on_disk: Fingerprint, data: &Data) -> Result<Option<UnsavedWork>> {
        let Some(bytes) = read_if_exists(&self.path)? else {
            return Ok(None);
        };
        if fingerprint(&bytes) == on_disk {
            return Ok(None);
        }
        let source = Source::decode(self.path.display().to_string(), bytes);
        match source.and_then(|source| Draft::read(source, data)) {
            Ok(draft) => {
                let based_on = Note::read(&self.note_path()).and_then(|note| note.based_on);
                Ok(Some(UnsavedWork { draft, based_on }))
            }
            Err(error) => {
                let aside = unused_path(&self.path.with_extension("damaged.ron"));
                let _ = std::fs::rename(&self.path, &aside);
                Err(error.help(format_args!(
                    "this unsaved work cannot be opened, and is kept as {}",
                    aside.display()
                )))
            }
        }
    }
}
