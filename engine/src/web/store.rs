//! The files of a page: in the browser's store where they can be, and else in memory.
//!
//! Locks hold only within one tab, which loses nothing. A save is one uninterrupted call. Another
//! tab may take a live recording for a crashed one and finish it, but its next piece writes the
//! whole of it again.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, UNIX_EPOCH};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::bridge;
use super::messages::Request;
use crate::files::{Create, EntryKind, Info, LockedFile, Storage, file_name};
use crate::time;

/// What becomes of a file that is saved.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Saving {
    /// It goes into `localStorage`, under its path.
    Keeps,
    Downloads,
}

/// Clones share their files.
#[derive(Clone)]
pub(super) struct Store {
    saving: Saving,
    memory: Arc<Mutex<Memory>>,
    has_been_refused: Arc<AtomicBool>,
}

#[derive(Default)]
struct Memory {
    /// These hide any that the browser has at the same paths.
    files: BTreeMap<PathBuf, File>,
    locked: BTreeSet<PathBuf>,
    folder_count: u32,
    /// The files that this tab has created, in order. Other tabs may share the browser's store.
    created: Vec<PathBuf>,
}

#[derive(Clone)]
struct File {
    bytes: Vec<u8>,
    modified_ms: u64,
}

impl File {
    fn new(bytes: Vec<u8>) -> Self {
        let modified_ms = time::local_now().timestamp().as_millisecond() as u64;
        Self { bytes, modified_ms }
    }

    fn to_value(&self) -> String {
        let base64 = BASE64_STANDARD.encode(&self.bytes);
        format!("{} {base64}", self.modified_ms)
    }

    fn from_value(value: &str) -> Option<Self> {
        let (modified_ms, base64) = value.split_once(' ')?;
        Some(Self {
            bytes: BASE64_STANDARD.decode(base64).ok()?,
            modified_ms: modified_ms.parse().ok()?,
        })
    }
}

impl Store {
    pub fn new(saving: Saving) -> Self {
        Self {
            saving,
            memory: Arc::default(),
            has_been_refused: Arc::default(),
        }
    }

    /// Adds a file that lasts only as long as the page.
    pub fn add(&self, path: &Path, bytes: Vec<u8>) {
        let file = File::new(bytes);
        self.memory().files.insert(path.to_owned(), file);
    }

    /// A folder in `parent` that no file is in yet.
    pub fn new_folder(&self, parent: &Path) -> PathBuf {
        let mut memory = self.memory();
        memory.folder_count += 1;
        parent.join(memory.folder_count.to_string())
    }

    pub fn created_files(&self) -> Vec<PathBuf> {
        self.memory().created.clone()
    }

    pub fn forget_created_files(&self) {
        self.memory().created.clear();
    }

    /// Whether the browser has ever refused to keep a file.
    pub fn has_been_refused(&self) -> bool {
        self.has_been_refused.load(Ordering::Relaxed)
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().expect("a panic ends the program")
    }

    fn get(&self, path: &Path) -> io::Result<File> {
        if let Some(file) = self.memory().files.get(path) {
            return Ok(file.clone());
        }
        let key = &path.to_string_lossy();
        let value: Option<String> = match self.saving {
            Saving::Keeps => bridge::ask(&Request::StoreGet { key }),
            Saving::Downloads => None,
        };
        let value = value.ok_or(ErrorKind::NotFound)?;
        // What is not in the usual form is taken as it is, and its reader reports the damage.
        Ok(File::from_value(&value).unwrap_or(File {
            bytes: value.into_bytes(),
            modified_ms: 0,
        }))
    }

    /// Returns whether the file will outlast the page.
    fn put(&self, path: &Path, file: File) -> bool {
        let is_draft = file_name(path).starts_with('.');
        if self.saving == Saving::Keeps && !is_draft {
            let key = &path.to_string_lossy();
            let value = &file.to_value();
            if bridge::ask(&Request::StoreSet { key, value }) {
                self.memory().files.remove(path);
                return true;
            }
            self.has_been_refused.store(true, Ordering::Relaxed);
        }
        self.memory().files.insert(path.to_owned(), file);
        false
    }
}

impl Storage for Store {
    fn info(&self, path: &Path) -> io::Result<Info> {
        let describe = |file: &File| Info {
            kind: EntryKind::File,
            size_bytes: file.bytes.len() as u64,
            modified: UNIX_EPOCH.checked_add(Duration::from_millis(file.modified_ms)),
            revision: file.modified_ms,
            is_read_only: false,
        };
        // The tunes are in memory, and too large to copy each time that they are looked at.
        let in_memory = self.memory().files.get(path).map(describe);
        match in_memory {
            Some(info) => Ok(info),
            None => Ok(describe(&self.get(path)?)),
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let mut paths: BTreeSet<PathBuf> = match self.saving {
            Saving::Keeps => bridge::ask(&Request::StoreKeys),
            Saving::Downloads => BTreeSet::new(),
        };
        paths.extend(self.memory().files.keys().cloned());
        paths.retain(|path| path.parent() == Some(folder));
        Ok(Vec::from_iter(paths))
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(Cursor::new(self.get(path)?.bytes)))
    }

    fn lock(&self, path: &Path, create: Create) -> io::Result<Box<dyn LockedFile>> {
        if self.is_locked(path) {
            return Err(ErrorKind::WouldBlock.into());
        }
        let bytes = match (self.get(path), create) {
            (Ok(_), Create::New) => return Err(ErrorKind::AlreadyExists.into()),
            (Ok(file), Create::Never) => file.bytes,
            (Err(error), Create::Never) => return Err(error),
            (Err(_), Create::New) => {
                self.add(path, Vec::new());
                self.memory().created.push(path.to_owned());
                Vec::new()
            }
        };
        self.memory().locked.insert(path.to_owned());
        Ok(Box::new(OpenFile {
            store: self.clone(),
            path: path.to_owned(),
            bytes,
        }))
    }

    fn is_locked(&self, path: &Path) -> bool {
        self.memory().locked.contains(path)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let file = self.get(from)?;
        if self.saving == Saving::Downloads {
            let name = &file_name(to);
            bridge::send_bytes(&Request::Download { name }, &file.bytes);
        }
        let was_kept = !self.memory().files.contains_key(from);
        let is_kept = self.put(to, file);
        if was_kept && !is_kept {
            return Err(ErrorKind::StorageFull.into());
        }
        self.remove(from)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.info(path)?;
        self.memory().files.remove(path);
        if self.saving == Saving::Keeps {
            let key = &path.to_string_lossy();
            bridge::send(&Request::StoreRemove { key });
        }
        Ok(())
    }
}

struct OpenFile {
    store: Store,
    path: PathBuf,
    bytes: Vec<u8>,
}

impl Write for OpenFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.extend(bytes);
        self.store.put(&self.path, File::new(self.bytes.clone()));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl LockedFile for OpenFile {
    fn sync(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for OpenFile {
    fn drop(&mut self) {
        self.store.memory().locked.remove(&self.path);
    }
}
