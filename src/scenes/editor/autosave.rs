//! Unsaved work, and telling whether a level's file has changed since. All of this waits on the disk.

use std::path::{Path, PathBuf};

use reprise_engine::Result;
use reprise_engine::files::{self, Data, Home, list_folder, write_atomically};
use reprise_engine::replay::{LevelRef, unused_path};
use reprise_engine::text::Source;

use crate::authoring::Draft;

/// Of a file's content, or `None` for no file.
pub(super) type Fingerprint = Option<u64>;

pub(super) fn fingerprint(bytes: &[u8]) -> Fingerprint {
    Some(xxhash_rust::xxh3::xxh3_64(bytes))
}

pub(super) fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>> {
    if matches!(path.try_exists(), Ok(false)) {
        Ok(None)
    } else {
        files::read(path).map(Some)
    }
}

/// The unsaved work on one level: a whole level file, and beside it a note with the fingerprint and the path of
/// the file that it is for.
#[derive(Clone)]
pub(super) struct Autosave {
    file: PathBuf,
    level: PathBuf,
}

impl Autosave {
    pub fn of(level: &Path, home: &Home) -> Self {
        let folder = files::folder_of(level);
        let folder = folder
            .canonicalize()
            .or_else(|_| std::path::absolute(folder))
            .unwrap_or_default();
        let level = folder.join(level.file_name().unwrap_or_default());
        let mark = fingerprint(level.as_os_str().as_encoded_bytes()).unwrap_or_default();
        Self {
            file: home.autosaves().join(format!(
                "{}-{mark:016x}.ron",
                LevelRef::File(level.clone()).slug()
            )),
            level,
        }
    }

    /// The levels that have one.
    pub fn list(home: &Home) -> Vec<PathBuf> {
        let notes = list_folder(&home.autosaves())
            .into_iter()
            .flatten()
            .filter(|it| it.extension().is_some_and(|it| it == "for"));
        notes.filter_map(|note| Some(read_note(&note)?.1)).collect()
    }

    pub fn write(&self, bytes: &[u8], on_disk: Fingerprint) -> Result<()> {
        write_atomically(&self.file, bytes)?;
        let note = format!(
            "{}\n{}",
            on_disk.map(|it| it.to_string()).unwrap_or_default(),
            self.level.display()
        );
        write_atomically(&self.file.with_extension("for"), note.as_bytes())
    }

    pub fn remove(&self) {
        let _ = [self.file.with_extension("for"), self.file.clone()].map(std::fs::remove_file);
    }

    /// One that no longer loads is moved out of the way of the next.
    pub fn read(&self, on_disk: Fingerprint, data: &Data) -> Result<Option<(Draft, Fingerprint)>> {
        let Some(bytes) = read_if_there(&self.file)?.filter(|bytes| fingerprint(bytes) != on_disk)
        else {
            return Ok(None);
        };
        let draft = Source::decode(self.file.display().to_string(), bytes)
            .and_then(|file| Draft::read(file, data));
        let then = read_note(&self.file.with_extension("for")).and_then(|note| note.0);
        draft.map(|draft| Some((draft, then))).map_err(|error| {
            let aside = unused_path(&self.file.with_extension("damaged.ron"));
            let _ = std::fs::rename(&self.file, &aside);
            error.help(format_args!(
                "this unsaved work cannot be opened, and is kept as {}",
                aside.display()
            ))
        })
    }
}

fn read_note(path: &Path) -> Option<(Fingerprint, PathBuf)> {
    let note = std::fs::read_to_string(path).ok()?;
    note.split_once('\n')
        .map(|(on_disk, level)| (on_disk.parse().ok(), level.into()))
}
