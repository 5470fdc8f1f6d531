//! The one interface behind which files are kept, and the choice of a store for each path.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock};
use std::time::SystemTime;

use super::disk::Disk;

/// A place that keeps files. It is the disk, unless another store is [mounted](mount).
///
/// These few calls promise little. Atomic saves and the like are built on top of them, so a test
/// that makes one of them fail also tests that code.
#[doc(hidden)]
pub trait Storage: Send + Sync {
    /// Describes what is at `path`, through any symlinks.
    fn info(&self, path: &Path) -> io::Result<Info>;

    /// The paths in a folder, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// Opens a file to read, even if it is locked.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>>;

    /// Opens a file to append to, as its only writer. Creating one also creates its folders.
    ///
    /// The lock lasts until the file is dropped or the program ends, however it ends. Fails with
    /// `WouldBlock` if the file is locked already, by this program or another.
    fn lock(&self, path: &Path, create: Create) -> io::Result<Box<dyn LockedFile>>;

    /// Whether anyone holds the file's lock.
    fn is_locked(&self, path: &Path) -> bool;

    /// Renames a file in one step, and replaces any file at `to`.
    ///
    /// `from` may be locked. `to` must not be, because Windows cannot replace an open file.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// Deletes a file, even if it is locked.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// The absolute path with every symlink followed. The file need not exist.
    fn real_path(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    /// Lets the same people read and write `to` as may read and write `from`.
    fn copy_permissions(&self, _from: &Path, _to: &Path) -> io::Result<()> {
        Ok(())
    }
}

/// A file from [`Storage::lock`].
#[doc(hidden)]
pub trait LockedFile: Write + Send + Sync {
    /// Returns once what was written would survive a power cut.
    fn sync(&mut self) -> io::Result<()>;
}

/// Whether [`Storage::lock`] creates the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Create {
    /// Fails with `AlreadyExists` if the name is taken.
    New,
    /// Fails with `NotFound` if there is no such file.
    Never,
}

/// What is at a path. Two that are equal mean that the file has not changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Info {
    pub kind: EntryKind,
    pub size_bytes: u64,
    pub modified: Option<SystemTime>,
    /// A number that changes with the file, even if its size and date are put back.
    pub revision: u64,
    pub is_read_only: bool,
}

impl Info {
    /// Whether this is an ordinary file that is not empty.
    pub(crate) fn has_content(self) -> bool {
        self.kind == EntryKind::File && self.size_bytes > 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum EntryKind {
    File,
    Folder,
    /// A device or a pipe.
    Stream,
}

/// The stores that stand in for the disk, each with its folder. A later one hides an earlier one.
///
/// This is global because the public API takes bare paths, and uses them on many threads.
static MOUNTS: RwLock<Vec<(PathBuf, Arc<dyn Storage>)>> = RwLock::new(Vec::new());

/// From now on, keeps all that is under `folder` in `store`.
#[doc(hidden)]
pub fn mount(folder: &Path, store: Arc<dyn Storage>) {
    let mut mounts = MOUNTS.write().unwrap_or_else(PoisonError::into_inner);
    mounts.retain(|(old_folder, _)| old_folder != folder);
    mounts.push((folder.to_owned(), store));
}

/// The store that keeps `path`.
pub(super) fn storage(path: &Path) -> Arc<dyn Storage> {
    let mounts = MOUNTS.read().unwrap_or_else(PoisonError::into_inner);
    match mounts.iter().rfind(|(folder, _)| path.starts_with(folder)) {
        Some((_, store)) => Arc::clone(store),
        None => Arc::new(Disk),
    }
}
