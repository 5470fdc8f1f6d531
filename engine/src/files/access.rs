//! Looking at, reading and moving files, in whichever store keeps them.

use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::storage::{Create, EntryKind, Info, LockedFile, storage};
use crate::text::Source;
use crate::{Error, Result};

/// The limit on any input file, also once it is decompressed.
#[doc(hidden)]
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// The error for a file past [`MAX_FILE_BYTES`].
#[doc(hidden)]
pub fn too_large_error() -> Error {
    let max_mib = MAX_FILE_BYTES >> 20;
    Error::new(format_args!("larger than the limit of {max_mib} MiB")).unusable()
}

pub(crate) fn info(path: &Path) -> io::Result<Info> {
    storage(path).info(path)
}

/// Like [`info`], with `None` if there is certainly nothing at `path`.
pub(crate) fn info_if_exists(path: &Path) -> io::Result<Option<Info>> {
    match info(path) {
        Ok(info) => Ok(Some(info)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// Whether there is certainly nothing at `path`, as opposed to something that cannot be reached.
#[doc(hidden)]
pub fn is_missing(path: &Path) -> bool {
    matches!(info_if_exists(path), Ok(None))
}

#[doc(hidden)]
pub fn is_file(path: &Path) -> bool {
    info(path).is_ok_and(|info| info.kind == EntryKind::File)
}

#[doc(hidden)]
pub fn is_folder(path: &Path) -> bool {
    info(path).is_ok_and(|info| info.kind == EntryKind::Folder)
}

/// Whether `path` is a device or a pipe.
pub(crate) fn is_stream(path: &Path) -> bool {
    info(path).is_ok_and(|info| info.kind == EntryKind::Stream)
}

/// The absolute path with every symlink followed. The file need not exist.
#[doc(hidden)]
pub fn real_path(path: &Path) -> PathBuf {
    storage(path).real_path(path)
}

/// Like [`real_path`], but the file itself keeps its name even if it is a symlink.
pub(crate) fn with_real_folder(file: &Path) -> PathBuf {
    real_path(folder_of(file)).join(file.file_name().unwrap_or_default())
}

pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    real_path(one) == real_path(other)
}

/// The folder that holds `file`, which is `.` for a bare name.
#[doc(hidden)]
pub fn folder_of(file: &Path) -> &Path {
    match file.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// The paths in a folder, sorted by name.
#[doc(hidden)]
pub fn list_folder(folder: &Path) -> Result<Vec<PathBuf>> {
    let listed = storage(folder).list(folder);
    let mut paths = listed.map_err(|error| Error::io("list the folder", folder, &error))?;
    paths.sort();
    Ok(paths)
}

/// Opens a file as a stream, which has no limit.
#[doc(hidden)]
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    let opened = storage(path).open(path);
    opened.map_err(|error| Error::io("read the file", path, &error))
}

/// Reads a file of at most [`MAX_FILE_BYTES`].
#[doc(hidden)]
pub fn read(path: &Path) -> Result<Vec<u8>> {
    if info(path).is_ok_and(|info| info.size_bytes > MAX_FILE_BYTES as u64) {
        return Err(too_large_error().in_file(path.display()));
    }
    read_all(open(path)?, path)
}

/// Like [`read`], with `None` if there is certainly no such file.
#[doc(hidden)]
pub fn read_if_exists(path: &Path) -> Result<Option<Vec<u8>>> {
    if is_missing(path) {
        return Ok(None);
    }
    read(path).map(Some)
}

/// Reads a stream of at most [`MAX_FILE_BYTES`]. `path` names it in errors.
pub(crate) fn read_all(file: impl Read, path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(4096);
    // A pipe or a device reports no length, so the read itself is bounded.
    file.take(MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| Error::io("read the file", path, &error))?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(too_large_error().in_file(path.display()));
    }
    Ok(bytes)
}

#[doc(hidden)]
pub fn read_text(path: &Path) -> Result<Source> {
    Source::decode(path.display().to_string(), read(path)?)
}

/// Opens a file as its only writer. See [`Storage::lock`](super::Storage::lock).
pub(crate) fn lock(path: &Path, create: Create) -> io::Result<Box<dyn LockedFile>> {
    storage(path).lock(path, create)
}

/// Whether a running program is writing the file.
pub(crate) fn is_locked(path: &Path) -> bool {
    storage(path).is_locked(path)
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    storage(path).remove(path)
}

/// Renames a file. Fails with `AlreadyExists` instead of replacing another.
pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    // The store's rename replaces whatever has the name, so the name is claimed first.
    drop(lock(to, Create::New)?);
    let renamed = storage(from).rename(from, to);
    if renamed.is_err() {
        let _ = remove(to);
    }
    renamed
}

/// Gives a file the first name that is free of `name(1)`, `name(2)` and so on, and returns it.
pub(crate) fn set_aside(path: &Path, name: impl Fn(u64) -> PathBuf) -> io::Result<PathBuf> {
    for number in 1.. {
        let new_path = name(number);
        match rename(path, &new_path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            result => return result.map(|()| new_path),
        }
    }
    unreachable!("the numbers do not run out")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_past_the_limit_is_refused_by_name() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(MAX_FILE_BYTES as u64).unwrap();
        assert!(read(file.path()).is_ok());
        file.as_file().set_len(MAX_FILE_BYTES as u64 + 1).unwrap();
        let error = read(file.path()).unwrap_err();
        assert_eq!(error.message(), "larger than the limit of 64 MiB");
    }
}
