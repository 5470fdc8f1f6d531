//! Finishing the recordings that a crash left open.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::files::{self, Create, Data, Home, Info, LockedFile, list_folder, real_path};
use crate::replay::{ReplayFile, Status};
use crate::sim::Simulation;
use crate::{Error, Result};

/// A small file that holds the path of an open recording, wherever that is.
///
/// The game that records keeps the marker locked, and the system releases the lock however the
/// game ends. An unlocked marker therefore means a crash.
pub(super) struct Marker {
    path: PathBuf,
    file: Box<dyn LockedFile>,
}

impl Marker {
    pub fn create(home: &Home, recording: &Path) -> io::Result<Self> {
        let mut marker = Self::create_empty(home)?;
        let recording = real_path(recording);
        let text = recording.to_string_lossy();
        if let Err(error) = marker.file.write_all(text.as_bytes()) {
            marker.remove();
            return Err(error);
        }
        Ok(marker)
    }

    fn create_empty(home: &Home) -> io::Result<Self> {
        for number in 1_u64.. {
            let path = home.open_recordings().join(format!("open-{number}"));
            match files::lock(&path, Create::New) {
                Ok(file) => return Ok(Self { path, file }),
                Err(error) if is_taken(&error) => {}
                Err(error) => return Err(error),
            }
        }
        unreachable!("the numbers do not run out")
    }

    pub fn remove(self) {
        let _ = files::remove(&self.path);
    }

    /// Locks the marker at `path` if its game is gone, and returns it with its recording's path.
    fn open_abandoned(path: PathBuf) -> Option<(Self, PathBuf)> {
        let file = files::lock(&path, Create::Never).ok()?;
        let bytes = files::read(&path).ok()?;
        let recording = PathBuf::from(&*String::from_utf8_lossy(&bytes));
        Some((Self { path, file }, recording))
    }
}

/// Whether an attempt to lock a file failed because another game has it.
pub(super) fn is_taken(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::AlreadyExists | ErrorKind::WouldBlock
    )
}

/// Finishes the abandoned recordings.
///
/// Returns each one's path and length in ticks, or why it was left alone.
pub(crate) fn recover<S: Simulation>(home: &Home, data: &Data) -> Vec<Result<(PathBuf, u32)>> {
    let mut results = Vec::new();
    for marker_path in list_folder(&home.open_recordings()).unwrap_or_default() {
        let Some((marker, recording)) = Marker::open_abandoned(marker_path) else {
            continue;
        };
        let result = finish_recording::<S>(&recording, data);
        // A disk that is still full may have room next time.
        let should_retry = result.as_ref().is_err_and(Error::is_unusable);
        if !should_retry {
            marker.remove();
        }
        match result {
            Ok(Some(ticks)) => results.push(Ok((recording, ticks))),
            Ok(None) => {}
            Err(error) => results.push(Err(error)),
        }
    }
    results
}

/// Saves a truncated recording as a complete file, and returns its length in ticks.
///
/// Returns `None` if the file is gone or complete, or if a later game is recording to that name.
fn finish_recording<S: Simulation>(path: &Path, data: &Data) -> Result<Option<u32>> {
    let info =
        files::info_if_exists(path).map_err(|error| Error::io("read the file", path, &error))?;
    if !info.is_some_and(Info::has_content) || files::is_locked(path) {
        return Ok(None);
    }
    let mut opened = ReplayFile::<S>::open(path)?;
    let (verdict, run, _) = opened.verify_as_recorded(data, |_| {})?;
    let Some(error) = verdict.error() else {
        return Ok(None);
    };
    if verdict.status() != Status::Truncated {
        return Err(error.clone());
    }
    opened.replay.stamp_end(run.state());
    opened.replay.save(path)?;
    Ok(Some(run.state().tick()))
}
