//! Renaming and deleting a recording, without harm to any other or to one that is still being written.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

use crate::{Error, Result};

pub(crate) fn rename_recording(old: &Path, new: &Path) -> Result<()> {
    refuse_if_open(old)?;
    // A rename replaces whatever has the name, so the name is claimed first.
    File::create_new(new).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => {
            Error::new("another recording has this name").in_file(new.display())
        }
        _ => Error::io("rename the file", new, &error),
    })?;
    fs::rename(old, new).map_err(|error| {
        let _ = fs::remove_file(new);
        Error::io("rename the file", old, &error)
    })
}

pub(crate) fn delete_recording(path: &Path) -> Result<()> {
    refuse_if_open(path)?;
    fs::remove_file(path).map_err(|error| Error::io("delete the file", path, &error))
}

/// Whether a running game is still writing it.
pub(crate) fn is_being_recorded(path: &Path) -> bool {
    File::open(path)
        .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

fn refuse_if_open(path: &Path) -> Result<()> {
    if is_being_recorded(path) {
        return Err(Error::new("this run is still being recorded").in_file(path.display()));
    }
    Ok(())
}
