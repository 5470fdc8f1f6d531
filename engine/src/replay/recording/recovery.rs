//! Finishing the recordings that a crash left open.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::files::{Data, Home, list_folder, read_all};
use crate::replay::{ReplayFile, Status};
use crate::sim::Simulation;
use crate::{Error, Result};

const MAX_MARKER_BYTES: u64 = 64 << 10;

/// A small file that holds the path of an open recording, wherever that is.
///
/// The game that records keeps the marker locked, and the system releases the lock however the
/// game ends. An unlocked marker therefore means a crash.
pub(super) struct Marker {
    path: PathBuf,
    file: File,
}

impl Marker {
    pub fn create(home: &Home, recording: &Path) -> io::Result<Self> {
        fs::create_dir_all(home.open_recordings())?;
        let (mut file, path) = tempfile::Builder::new()
            .prefix("open-")
            .tempfile_in(home.open_recordings())?
            .keep()?;
        file.lock()?;
        let recording = std::path::absolute(recording)?;
        file.write_all(recording.to_string_lossy().as_bytes())?;
        Ok(Self { path, file })
    }

    pub fn remove(self) {
        // Another game may have the marker open already, and will ignore it if it is empty.
        let _ = self.file.set_len(0);
        let _ = fs::remove_file(&self.path);
    }

    /// Locks the marker at `path` if its game is gone, and returns it with its recording's path.
    fn open_abandoned(path: PathBuf) -> Option<(Self, PathBuf)> {
        let file = File::options().read(true).write(true).open(&path).ok()?;
        file.try_lock().ok()?;
        let recording = io::read_to_string((&file).take(MAX_MARKER_BYTES)).ok()?;
        // An empty marker may be a new one that its game has yet to lock.
        if recording.is_empty() {
            return None;
        }
        Some((Self { path, file }, recording.into()))
    }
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
    if !path.is_file() {
        return Ok(None);
    }
    let file = File::open(path).map_err(|error| Error::io("read the file", path, &error))?;
    if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        return Ok(None);
    }
    let mut opened = ReplayFile::<S>::decode(path, read_all(&file, path)?)?;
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
