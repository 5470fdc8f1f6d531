//! Reads with a size limit, and atomic writes, which leave either the old file or the new one.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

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

/// Reads a file of at most [`MAX_FILE_BYTES`].
#[doc(hidden)]
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(|error| Error::io("read the file", path, &error))?;
    if let Ok(metadata) = file.metadata()
        && metadata.len() > MAX_FILE_BYTES as u64
    {
        return Err(too_large_error().in_file(path.display()));
    }
    read_all(file, path)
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

/// Whether there is certainly no such file, as opposed to one that cannot be reached.
pub(crate) fn is_missing(path: &Path) -> bool {
    matches!(path.try_exists(), Ok(false))
}

#[doc(hidden)]
pub fn read_text(path: &Path) -> Result<Source> {
    Source::decode(path.display().to_string(), read(path)?)
}

/// The paths in a folder, sorted by name.
#[doc(hidden)]
pub fn list_folder(folder: &Path) -> Result<Vec<PathBuf>> {
    let failed = |error: io::Error| Error::io("list the folder", folder, &error);
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).map_err(failed)? {
        paths.push(entry.map_err(failed)?.path());
    }
    paths.sort();
    Ok(paths)
}

/// The folder that holds `file`, which is `.` for a bare name.
#[doc(hidden)]
pub fn folder_of(file: &Path) -> &Path {
    match file.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// Replaces a file in one step, through any symlinks and keeping its permissions.
///
/// Missing folders are created.
#[doc(hidden)]
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(too_large_error()
            .help("it could not be read back, so it was not written")
            .in_file(path.display()));
    }
    let mut draft = AtomicFile::new(path)?;
    draft
        .write_all(bytes)
        .map_err(|error| Error::io("write the file", path, &error))?;
    draft.commit()
}

/// A temporary file that replaces another in one step, once it is committed.
///
/// Dropping it instead leaves the other file as it was.
pub(crate) struct AtomicFile {
    file: NamedTempFile,
    /// The file to replace, as the caller named it.
    path: PathBuf,
    /// Where the commit renames the temporary file to: `path`, with its symlinks followed.
    /// It is `None` for a device or a pipe, which a rename would replace with a plain file.
    target: Option<PathBuf>,
}

impl AtomicFile {
    pub fn new(path: &Path) -> Result<Self> {
        Self::create(path).map_err(|error| Error::io("write the file", path, &error))
    }

    fn create(path: &Path) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        if let Some(old) = &old {
            if old.is_dir() {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            if !old.is_file() {
                return Ok(Self {
                    file: NamedTempFile::new()?,
                    path: path.to_owned(),
                    target: None,
                });
            }
            if old.permissions().readonly() {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
        }
        let target = follow_links(path)?;
        let folder = folder_of(&target);
        fs::create_dir_all(folder)?;
        let create = |path: &Path| File::create_new(path);
        let file = tempfile::Builder::new()
            .prefix(".saving-")
            .make_in(folder, create)?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self {
            file,
            path: path.to_owned(),
            target: Some(target),
        })
    }

    /// The temporary file's path, for another program to write to.
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// Replaces the file with what was written.
    pub fn commit(self) -> Result<()> {
        let path = self.path.clone();
        self.replace_file()
            .map_err(|error| Error::io("write the file", &path, &error))
    }

    fn replace_file(self) -> io::Result<()> {
        if let Some(target) = self.target {
            self.file.as_file().sync_all()?;
            self.file.persist(target)?;
        } else {
            io::copy(&mut self.file.reopen()?, &mut File::create(&self.path)?)?;
        }
        Ok(())
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.as_file_mut().flush()
    }
}

/// Follows symlinks. Unlike `canonicalize`, it also follows one whose target does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else {
            return Ok(path);
        };
        path = folder_of(&path).join(target);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

#[cfg(all(test, unix))]
mod tests {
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
    fn a_file_past_the_limit_is_refused_by_name() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(MAX_FILE_BYTES as u64).unwrap();
        assert!(read(file.path()).is_ok());
        file.as_file().set_len(MAX_FILE_BYTES as u64 + 1).unwrap();
        let error = read(file.path()).unwrap_err();
        assert_eq!(error.message(), "larger than the limit of 64 MiB");
    }
}
