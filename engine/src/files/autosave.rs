//! Copies of unsaved work, which are offered after a crash. Each window keeps its own.
//!
//! An autosave is three files of one name: the work, a note that says which file it is for, and a
//! lock that its window holds. Work whose lock is free has been abandoned.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use xxhash_rust::xxh3::xxh3_64;

use super::{
    Create, Home, LockedFile, file_name, info_if_exists, is_locked, is_missing, list_folder, lock,
    read, remove, set_aside, slug, with_real_folder, write_atomically,
};
use crate::{Error, Result};

const NOTE_EXTENSION: &str = "for";
const LOCK_EXTENSION: &str = "lock";

/// One window's autosave of one file. Clones share it. All but `new` waits on the disk.
#[derive(Clone)]
#[doc(hidden)]
pub struct Autosave {
    /// The file that is being worked on, which need not exist.
    file: PathBuf,
    folder: PathBuf,
    /// The extension of the work, which tells the kinds of work apart.
    extension: &'static str,
    /// `None` while this window has no unsaved work.
    slot: Arc<Mutex<Option<Arc<Slot>>>>,
}

/// Work that another window abandoned. Dropping every clone leaves it for another time.
#[derive(Clone)]
#[doc(hidden)]
pub struct Unsaved {
    /// A hash of the file as it was when the work was done, if there was such a file.
    pub based_on: Option<u64>,
    slot: Arc<Slot>,
}

impl Autosave {
    pub fn new(file: &Path, extension: &'static str, home: &Home) -> Self {
        Self {
            file: file.to_owned(),
            folder: home.autosaves(),
            extension,
            slot: Arc::default(),
        }
    }

    /// The files that have abandoned work with this extension.
    pub fn list_files(extension: &str, home: &Home) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for path in list_folder(&home.autosaves()).unwrap_or_default() {
            if is_abandoned(&path, extension)
                && let Some(note) = Note::read(&path)
                && !files.contains(&note.file)
            {
                files.push(note.file);
            }
        }
        files
    }

    /// Finds and reads abandoned work on the file. Any more of it waits for another time.
    pub fn find_unsaved(&self) -> Result<Option<(Unsaved, Vec<u8>)>> {
        let stem = self.stem();
        for path in list_folder(&self.folder).unwrap_or_default() {
            if !file_name(&path).starts_with(&stem) || !is_abandoned(&path, self.extension) {
                continue;
            }
            if let Some(slot) = Slot::take(&path)? {
                let unsaved = Unsaved {
                    based_on: Note::read(&path).and_then(|note| note.based_on),
                    slot: Arc::new(slot),
                };
                return Ok(Some((unsaved, read(&path)?)));
            }
        }
        Ok(None)
    }

    /// Makes abandoned work this window's own, in place of any that it has.
    pub fn adopt(&self, unsaved: Unsaved) {
        if let Some(old) = self.slot().replace(unsaved.slot) {
            old.delete_work();
        }
    }

    pub fn write(&self, bytes: &[u8], based_on: Option<u64>) -> Result<()> {
        let mut slot = self.slot();
        let slot = match &mut *slot {
            Some(slot) => slot,
            None => slot.insert(Arc::new(self.take_empty_slot()?)),
        };
        // The note goes first, so that there is never work without one.
        let note = Note {
            based_on,
            file: with_real_folder(&self.file),
        };
        note.write(&slot.path)?;
        write_atomically(&slot.path, bytes)
    }

    /// Deletes this window's autosave, and no other's.
    pub fn remove(&self) {
        if let Some(slot) = self.slot().take() {
            slot.delete_work();
        }
    }

    fn slot(&self) -> MutexGuard<'_, Option<Arc<Slot>>> {
        self.slot.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// How the names of all this file's autosaves begin.
    fn stem(&self) -> String {
        let file = with_real_folder(&self.file);
        let name = slug(&file.file_stem().unwrap_or_default().to_string_lossy());
        let path_hash = xxh3_64(file.as_os_str().as_encoded_bytes());
        format!("{name}-{path_hash:016x}")
    }

    fn take_empty_slot(&self) -> Result<Slot> {
        let stem = self.stem();
        for number in 1_u64.. {
            let name = format!("{stem}-{number}.{}", self.extension);
            let path = self.folder.join(name);
            let Some(slot) = Slot::take(&path)? else {
                continue;
            };
            let old_work = info_if_exists(&path)
                .map_err(|error| Error::io("write the file", &path, &error))?;
            if old_work.is_none() {
                return Ok(slot);
            }
        }
        unreachable!("the numbers do not run out")
    }
}

impl Unsaved {
    /// The file that holds the work.
    pub fn path(&self) -> &Path {
        &self.slot.path
    }

    pub fn discard(self) {
        self.slot.delete_work();
    }

    /// Renames work that does not load, so that it is not offered again, and says so in `error`.
    pub fn set_aside(self, error: Error) -> Error {
        let path = &self.slot.path;
        let extension = path.extension().unwrap_or_default().display();
        let name = |number| path.with_extension(format!("damaged-{number}.{extension}"));
        let kept_as = set_aside(path, name).unwrap_or_else(|_| path.clone());
        error.help(format_args!(
            "this unsaved work cannot be opened, and is kept as {}",
            kept_as.display()
        ))
    }
}

fn is_abandoned(path: &Path, extension: &str) -> bool {
    let name = file_name(path);
    // Work that was set aside has two extensions.
    let is_work = name
        .split_once('.')
        .is_some_and(|(_, end)| end == extension);
    is_work && !is_locked(&path.with_extension(LOCK_EXTENSION))
}

/// The sole right to one autosave's name.
struct Slot {
    /// Where the work is.
    path: PathBuf,
    _lock: Box<dyn LockedFile>,
}

impl Slot {
    /// Returns `None` if another window has it.
    fn take(path: &Path) -> Result<Option<Self>> {
        let lock_path = path.with_extension(LOCK_EXTENSION);
        let is_left_over = |error: &io::Error| error.kind() == ErrorKind::AlreadyExists;
        let locked = match lock(&lock_path, Create::New) {
            Err(error) if is_left_over(&error) => lock(&lock_path, Create::Never),
            result => result,
        };
        match locked {
            Ok(file) => Ok(Some(Self {
                path: path.to_owned(),
                _lock: file,
            })),
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(None),
            Err(error) => Err(Error::io("write the file", &lock_path, &error)),
        }
    }

    fn delete_work(&self) {
        let _ = remove(&self.path);
        if is_missing(&self.path) {
            let _ = remove(&self.path.with_extension(NOTE_EXTENSION));
        }
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let _ = remove(&self.path.with_extension(LOCK_EXTENSION));
    }
}

/// Says which file some work is for. On disk, each field is one line.
struct Note {
    based_on: Option<u64>,
    file: PathBuf,
}

impl Note {
    fn read(work: &Path) -> Option<Self> {
        let bytes = read(&work.with_extension(NOTE_EXTENSION)).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        let (based_on, file) = text.split_once('\n')?;
        Some(Self {
            based_on: based_on.parse().ok(),
            file: file.into(),
        })
    }

    fn write(&self, work: &Path) -> Result<()> {
        let based_on = self.based_on.map(|hash| hash.to_string());
        let text = format!("{}\n{}", based_on.unwrap_or_default(), self.file.display());
        write_atomically(&work.with_extension(NOTE_EXTENSION), text.as_bytes())
    }
}
