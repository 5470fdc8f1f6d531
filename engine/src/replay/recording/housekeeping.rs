//! Renaming and deleting recordings, without overwriting one or touching one in progress.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

use crate::{Error, Result};

pub(crate) fn rename_recording(old: &Path, new: &Path) -> Result<()> {
    refuse_if_open(old)?;
    // A rename replaces whatever has the name, so the name is claimed first.
    if let Err(error) = File::create_new(new) {
        if error.kind() == io::ErrorKind::AlreadyExists {
            return Err(Error::new("another recording has this name").in_file(new.display()));
        }
        return Err(Error::io("rename the file", new, &error));
    }
    if let Err(error) = fs::rename(old, new) {
        let _ = fs::remove_file(new);
        return Err(Error::io("rename the file", old, &error));
    }
    Ok(())
}

pub(crate) fn delete_recording(path: &Path) -> Result<()> {
    refuse_if_open(path)?;
    fs::remove_file(path).map_err(|error| Error::io("delete the file", path, &error))
}

/// Whether a running game is still writing the file, which it keeps locked.
pub(crate) fn is_being_recorded(path: &Path) -> bool {
    let Ok(file) = File::open(path) else {
        return false;
    };
    matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock))
}

fn refuse_if_open(path: &Path) -> Result<()> {
    if is_being_recorded(path) {
        return Err(Error::new("this run is still being recorded").in_file(path.display()));
    }
    Ok(())
}
