//! The file of a recording in progress.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::naming;
use super::recovery::Marker;
use crate::files::Home;
use crate::{Error, Result};

/// A file that only grows. Whatever happens to the disk, it holds a prefix of the recording.
pub(super) struct Journal {
    pub path: PathBuf,
    file: File,
    marker: Option<Marker>,
}

impl Journal {
    pub fn create(wanted: &Path, home: &Home) -> Result<Self> {
        let (path, file) =
            naming::claim(wanted).map_err(|error| Error::io("record", wanted, &error))?;
        // Without a marker, a crash leaves a cut file that still plays. That is no reason not to record.
        Ok(Self {
            marker: Marker::create(home, &path).ok(),
            path,
            file,
        })
    }

    /// Moves bytes from `pending` to the file. What does not fit stays, for the next try.
    pub fn append(&mut self, pending: &mut Vec<u8>) -> Result<()> {
        while !pending.is_empty() {
            match self.file.write(pending) {
                Ok(0) => {
                    return Err(Error::io(
                        "record",
                        &self.path,
                        &std::io::ErrorKind::WriteZero.into(),
                    ));
                }
                Ok(written) => drop(pending.drain(..written)),
                Err(error) if error.kind() == std::io::ErrorKind::Interrupted => {}
                Err(error) => return Err(Error::io("record", &self.path, &error)),
            }
        }
        Ok(())
    }

    /// Says that the file needs no recovery.
    pub fn close(self) {
        self.marker.into_iter().for_each(Marker::remove);
    }
}
