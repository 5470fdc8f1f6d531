//! Finishing the recordings that a crash left open.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::files::{Data, Home, list_folder, read_all};
use crate::replay::{Opened, Status};
use crate::sim::Simulation;
use crate::{Error, Result};

/// A small file that names an open recording, wherever that is. Its game keeps it locked, and the system lets go of
/// the lock however the game ends: so an unlocked marker means a crash.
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
        file.write_all(std::path::absolute(recording)?.to_string_lossy().as_bytes())?;
        Ok(Self { path, file })
    }

    pub fn remove(self) {
        // Emptied first, for the sake of another game that has it open already.
        let _ = self.file.set_len(0).and(fs::remove_file(&self.path));
    }

    /// The marker at `path` and the recording that it names, if its game is gone.
    fn abandoned(path: PathBuf) -> Option<(Self, PathBuf)> {
        let (mut file, mut recording) = (
            File::options().read(true).write(true).open(&path).ok()?,
            String::new(),
        );
        file.try_lock().ok()?;
        (&mut file)
            .take(1 << 16)
            .read_to_string(&mut recording)
            .ok()?;
        // An empty marker is one that its game has yet to lock.
        (!recording.is_empty()).then(|| (Self { path, file }, recording.into()))
    }
}

/// Makes whole files of abandoned recordings. Gives each one's path and length in ticks, or why it was left alone.
pub(crate) fn recover<S: Simulation>(home: &Home, data: &Data) -> Vec<Result<(PathBuf, u32)>> {
    let abandoned = list_folder(&home.open_recordings())
        .into_iter()
        .flatten()
        .filter_map(Marker::abandoned);
    let recover = |(marker, recording): (Marker, PathBuf)| {
        let ticks = recording
            .is_file()
            .then(|| make_whole::<S>(&recording, data).transpose())
            .flatten();
        // A disk that is still full may have room next time.
        if !matches!(&ticks, Some(Err(error)) if error.is_unusable()) {
            marker.remove();
        }
        Some(ticks?.map(|ticks| (recording, ticks)))
    };
    abandoned.filter_map(recover).collect()
}

/// Returns `None` for a file that is whole already, or that a later game is recording to under the same name.
fn make_whole<S: Simulation>(path: &Path, data: &Data) -> Result<Option<u32>> {
    let file = File::open(path).map_err(|error| Error::io("read the file", path, &error))?;
    if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        return Ok(None);
    }
    let mut opened = Opened::<S>::decode(path, read_all(&file, path)?)?;
    let (verdict, run, _) = opened.judge_as_it_is(data, |_| {})?;
    match verdict.error() {
        None => Ok(None),
        Some(error) if verdict.status() != Status::Truncated => Err(error.clone()),
        Some(_) => {
            opened.replay.stamp_end(run.state());
            opened.replay.save(path)?;
            Ok(Some(run.state().tick()))
        }
    }
}
