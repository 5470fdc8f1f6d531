//! Atomic saves, which leave either the old file or the new one, and which take turns.
//!
//! A save writes a draft beside the file and then renames it. A file's draft always has the same
//! name and is locked, so it also keeps two programs from saving that file at once. A draft that
//! is not locked was left by a crash.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use xxhash_rust::xxh3::xxh3_64;

use super::access::{info, info_if_exists, is_locked, lock, remove};
use super::storage::{Create, EntryKind, LockedFile, storage};
use super::{
    MAX_FILE_BYTES, file_name, folder_of, is_file, list_folder, numbered, read, real_path,
    too_large_error,
};
use crate::{Error, Result};

const DRAFT_PREFIX: &str = ".saving-";
/// How many letters and digits follow the prefix: in release 0.1, and now.
const DRAFT_NAME_LENGTHS: [usize; 2] = [6, 16];
/// A save waits for its turn this often, and this long each time. Bare wasm cannot sleep.
const MAX_WAITS: u32 = if cfg!(bare_wasm) { 0 } else { 500 };
const WAIT: Duration = Duration::from_millis(10);

/// Replaces a file in one step, through any symlinks and keeping its permissions.
///
/// Missing folders are created.
#[doc(hidden)]
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    AtomicFile::new(path)?.replace_with(bytes)
}

/// Empties or creates a file, and opens it for a stream that is of use even if it is cut short.
pub(crate) fn open_empty(path: &Path) -> Result<Box<dyn Write + Send>> {
    // An empty file is not replaced, since it may be where standard output goes.
    if !info(path).is_ok_and(|info| info.size_bytes == 0) {
        write_atomically(path, b"")?;
    }
    match lock(path, Create::Never) {
        Ok(file) => Ok(file),
        Err(error) => Err(write_error(path, &error)),
    }
}

/// Writes a file under the first name that is free of `name(1)`, `name(2)` and so on.
pub(crate) fn write_new(name: &dyn Fn(u64) -> PathBuf, bytes: &[u8]) -> Result<PathBuf> {
    for number in 1.. {
        let path = name(number);
        let is_free = || match info_if_exists(&path) {
            Ok(info) => Ok(info.is_none()),
            Err(error) => Err(write_error(&path, &error)),
        };
        if !is_free()? {
            continue;
        }
        // Another program may have taken the name while this one waited for its turn.
        let draft = AtomicFile::new(&path)?;
        if is_free()? {
            return draft.replace_with(bytes).map(|()| path);
        }
    }
    unreachable!("the numbers do not run out")
}

/// Writes a new file as `wanted`, or else as `NAME-2` and so on. Returns its path.
#[doc(hidden)]
pub fn write_numbered(wanted: &Path, bytes: &[u8]) -> Result<PathBuf> {
    write_new(&|number| numbered(wanted, number), bytes)
}

/// Moves a file, to where [`write_numbered`] puts it. It goes only once its copy is whole.
#[doc(hidden)]
pub fn move_file(from: &Path, wanted: &Path) -> Result<PathBuf> {
    let path = write_numbered(wanted, &read(from)?)?;
    remove(from).map_err(|error| Error::io("remove", from, &error))?;
    Ok(path)
}

/// The right to save one file, and a draft that replaces the file once it is committed.
///
/// To change a file without losing another program's change, make this first and then read the
/// file. Dropping it leaves the file as it was.
#[doc(hidden)]
pub struct AtomicFile {
    file: Box<dyn LockedFile>,
    /// The file to replace, as the caller named it.
    path: PathBuf,
    /// `None` once it is committed, and for a device or a pipe, which is written to directly.
    rename: Option<PendingRename>,
}

struct PendingRename {
    draft: PathBuf,
    /// The file to replace, with its symlinks followed.
    target: PathBuf,
}

impl AtomicFile {
    /// Waits a few seconds at most for any other program that is writing the file.
    pub fn new(path: &Path) -> Result<Self> {
        let mut waits_left = MAX_WAITS;
        loop {
            match Self::try_new(path) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                result => return result.map_err(|error| write_error(path, &error)),
            }
            if waits_left == 0 {
                let busy = io::Error::other("another program is writing it");
                return Err(write_error(path, &busy));
            }
            waits_left -= 1;
            thread::sleep(WAIT);
        }
    }

    fn try_new(path: &Path) -> io::Result<Self> {
        let old = info_if_exists(path)?;
        match old {
            Some(old) if old.kind == EntryKind::Folder => {
                return Err(ErrorKind::IsADirectory.into());
            }
            Some(old) if old.kind == EntryKind::Stream => {
                return Ok(Self {
                    file: lock(path, Create::Never)?,
                    path: path.to_owned(),
                    rename: None,
                });
            }
            Some(old) if old.is_read_only => return Err(ErrorKind::PermissionDenied.into()),
            _ => {}
        }
        let target = real_path(path);
        if is_locked(&target) {
            return Err(ErrorKind::WouldBlock.into());
        }
        remove_abandoned_drafts_once(folder_of(&target));
        let draft = draft_path(&target);
        let atomic_file = Self {
            file: create_draft(&draft)?,
            path: path.to_owned(),
            rename: Some(PendingRename {
                draft: draft.clone(),
                target: target.clone(),
            }),
        };
        if old.is_some() {
            storage(&target).copy_permissions(&target, &draft)?;
        }
        Ok(atomic_file)
    }

    /// Writes `bytes` and commits them, unless they are too many to be read back.
    pub fn replace_with(mut self, bytes: &[u8]) -> Result<()> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(too_large_error()
                .help("it could not be read back, so it was not written")
                .in_file(self.path.display()));
        }
        self.write_all(bytes)
            .map_err(|error| write_error(&self.path, &error))?;
        self.commit()
    }

    /// Deletes the draft of `path`, for a program that has to exit without dropping it.
    pub(crate) fn remove_draft_of(path: &Path) {
        let _ = remove(&draft_path(&real_path(path)));
    }

    /// Replaces the file with what was written.
    pub(crate) fn commit(mut self) -> Result<()> {
        if let Some(PendingRename { draft, target }) = &self.rename {
            self.file
                .sync()
                .and_then(|()| storage(target).rename(draft, target))
                .map_err(|error| write_error(&self.path, &error))?;
        }
        self.rename = None;
        Ok(())
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for AtomicFile {
    fn drop(&mut self) {
        if let Some(rename) = &self.rename {
            let _ = remove(&rename.draft);
        }
    }
}

fn write_error(path: &Path, error: &io::Error) -> Error {
    Error::io("write the file", path, error)
}

/// The name is a hash, because the file's own name may be too long to add to.
fn draft_path(target: &Path) -> PathBuf {
    let name = target.file_name().unwrap_or_default();
    let hash = xxh3_64(name.as_encoded_bytes());
    target.with_file_name(format!("{DRAFT_PREFIX}{hash:016x}"))
}

/// Fails with `WouldBlock` if it is worth trying again.
fn create_draft(draft: &Path) -> io::Result<Box<dyn LockedFile>> {
    match lock(draft, Create::New) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists && is_file(draft) => {
            match remove_if_abandoned(draft) {
                Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
                _ => Err(ErrorKind::WouldBlock.into()),
            }
        }
        // The draft that was in the way has been committed since.
        Err(error) if error.kind() == ErrorKind::AlreadyExists => lock(draft, Create::New),
        result => result,
    }
}

fn remove_if_abandoned(draft: &Path) -> io::Result<()> {
    let _lock = lock(draft, Create::Never)?;
    remove(draft)
}

/// Deletes the drafts that crashes have left in a folder.
pub(crate) fn remove_abandoned_drafts(folder: &Path) {
    for path in list_folder(folder).unwrap_or_default() {
        if is_draft_name(&path) && is_file(&path) {
            let _ = remove_if_abandoned(&path);
        }
    }
}

/// Looks at a folder only the first time, or saving all its files would list it for each one.
fn remove_abandoned_drafts_once(folder: &Path) {
    static SEEN: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let mut seen = SEEN.lock().unwrap_or_else(PoisonError::into_inner);
    let is_new = seen.insert(folder.to_owned());
    drop(seen);
    if is_new {
        remove_abandoned_drafts(folder);
    }
}

fn is_draft_name(path: &Path) -> bool {
    let name = file_name(path);
    name.strip_prefix(DRAFT_PREFIX).is_some_and(|rest| {
        DRAFT_NAME_LENGTHS.contains(&rest.len())
            && rest.bytes().all(|byte| byte.is_ascii_alphanumeric())
    })
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_save_goes_through_a_symlink_and_keeps_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        let target = folder.path().join("dotfiles/real");
        symlink("dotfiles/real", &link).unwrap();
        write_atomically(&link, b"one").unwrap();
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        write_atomically(&link, b"two").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&target).unwrap(), b"two");
        let mode = fs::metadata(&target).unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o640);
    }

    #[test]
    fn at_every_moment_of_a_save_the_old_file_or_the_new_one_is_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("bindings.ron");
        let versions = [vec![b'a'; 200_000], vec![b'b'; 100_000]];
        write_atomically(&path, &versions[0]).unwrap();
        std::thread::scope(|scope| {
            let saver = scope.spawn(|| {
                for turn in 1..40 {
                    write_atomically(&path, &versions[turn % 2]).unwrap();
                }
            });
            // What a reader sees at some moment is what a kill at that moment would leave.
            while !saver.is_finished() {
                assert!(versions.contains(&fs::read(&path).unwrap()));
            }
        });
    }

    #[test]
    fn changes_from_several_writers_at_once_are_all_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tally");
        write_atomically(&path, b"").unwrap();
        let add_marks = || {
            for _ in 0..10 {
                let draft = AtomicFile::new(&path).unwrap();
                let mut tally = fs::read(&path).unwrap();
                tally.push(b'|');
                draft.replace_with(&tally).unwrap();
            }
        };
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(add_marks);
            }
        });
        assert_eq!(fs::read(&path).unwrap().len(), 40);
    }

    #[test]
    fn a_save_clears_away_abandoned_drafts_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        for name in [".saving-aB3xYz", ".saving-tips.txt"] {
            fs::write(path(name), "left").unwrap();
        }
        fs::write(draft_path(&path("other")), "left").unwrap();
        let in_use = draft_path(&path("busy"));
        let _lock = lock(&in_use, Create::New).unwrap();

        write_atomically(&path("level.ron"), b"()").unwrap();
        let expected = [in_use, path(".saving-tips.txt"), path("level.ron")];
        assert_eq!(list_folder(folder.path()).unwrap(), expected);
    }
}
