//! Reads with a bound, and writes that leave the old file or the new one.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::text::Source;
use crate::{Error, Result};

/// The limit on any input file, also once it is decompressed.
#[doc(hidden)]
pub const MAX_FILE_BYTES: usize = 64 << 20;

#[doc(hidden)]
pub fn too_large() -> Error {
    Error::new(format_args!(
        "larger than the limit of {} MiB",
        MAX_FILE_BYTES >> 20
    ))
    .unusable()
}

#[doc(hidden)]
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(|error| Error::io("read the file", path, &error))?;
    if file
        .metadata()
        .is_ok_and(|file| file.len() > MAX_FILE_BYTES as u64)
    {
        return Err(too_large().in_file(path.display()));
    }
    read_all(file, path)
}

/// A pipe or a device claims no length, so the read itself is bounded.
pub(crate) fn read_all(file: impl Read, path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(4096);
    let read = file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|error| Error::io("read the file", path, &error))?;
    if bytes.len() > MAX_FILE_BYTES {
        Err(too_large().in_file(path.display()))
    } else {
        Ok(bytes)
    }
}

#[doc(hidden)]
pub fn read_text(path: &Path) -> Result<Source> {
    Source::decode(path.display().to_string(), read(path)?)
}

/// The paths in a folder, by name.
#[doc(hidden)]
pub fn list_folder(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        paths.map_err(|error| Error::io("list the folder", folder, &error))?;
    paths.sort();
    Ok(paths)
}

/// The folder that holds `file`, which is `.` for a bare name.
#[doc(hidden)]
pub fn folder_of(file: &Path) -> &Path {
    file.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Replaces a file in one step, through any symlinks and keeping its permissions. Makes missing folders.
#[doc(hidden)]
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(too_large()
            .help("it could not be read back, so it was not written")
            .in_file(path.display()));
    }
    let mut draft = Draft::new(path)?;
    draft
        .write_all(bytes)
        .map_err(|error| Error::io("write the file", path, &error))?;
    draft.commit()
}

/// The next content of a file, which takes its place in one step. Dropping it leaves the file as it was.
pub(crate) struct Draft {
    file: NamedTempFile,
    path: PathBuf,
    /// `None` for a device or a pipe, where a rename would put a plain file.
    target: Option<PathBuf>,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Self> {
        Self::create(path).map_err(|error| Error::io("write the file", path, &error))
    }

    fn create(path: &Path) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        match &old {
            Some(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Some(old) if !old.is_file() => {
                return Ok(Self {
                    file: NamedTempFile::new()?,
                    path: path.to_owned(),
                    target: None,
                });
            }
            Some(old) if old.permissions().readonly() => {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            _ => {}
        }
        let target = follow_links(path)?;
        fs::create_dir_all(folder_of(&target))?;
        let create = |path: &Path| File::create_new(path);
        let file = tempfile::Builder::new()
            .prefix(".saving-")
            .make_in(folder_of(&target), create)?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self {
            file,
            path: path.to_owned(),
            target: Some(target),
        })
    }

    /// Where another program may write it.
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn commit(self) -> Result<()> {
        let Self { file, path, target } = self;
        let commit = || match target {
            Some(target) => file
                .as_file()
                .sync_all()
                .and_then(|()| Ok(file.persist(target).map(drop)?)),
            None => io::copy(&mut file.reopen()?, &mut File::create(&path)?).map(drop),
        };
        commit().map_err(|error| Error::io("write the file", &path, &error))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.as_file_mut().flush()
    }
}

/// Unlike `canonicalize`, this also follows a link whose target does not exist yet.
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
        let (link, target) = (
            folder.path().join("link"),
            folder.path().join("dotfiles/real"),
        );
        symlink("dotfiles/real", &link).unwrap();
        write_atomically(&link, b"one").unwrap();
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        write_atomically(&link, b"two").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&target).unwrap(), b"two");
        assert_eq!(
            fs::metadata(&target).unwrap().permissions().mode() & 0o777,
            0o640
        );
    }

    #[test]
    fn at_every_moment_of_a_save_the_old_file_or_the_new_one_is_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("bindings.ron");
        let versions = [vec![b'a'; 200_000], vec![b'b'; 100_000]];
        write_atomically(&path, &versions[0]).unwrap();
        std::thread::scope(|scope| {
            let saver = scope.spawn(|| {
                (1..40).for_each(|turn| write_atomically(&path, &versions[turn % 2]).unwrap())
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
        assert_eq!(
            read(file.path()).unwrap_err().message(),
            "larger than the limit of 64 MiB"
        );
    }
}
