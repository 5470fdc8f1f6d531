//! A replay file that is loaded and ready to be shown.

use std::path::{Path, PathBuf};

use super::{
    Header, Inputs, LevelRef, Mark, PlayOn, Playback, Replay, ReplayFile, is_being_recorded,
};
use crate::files::{Data, Live};
use crate::sim::{Setup, Simulation};
use crate::{Error, Result};

/// A replay with its level loaded and its playback being indexed.
#[doc(hidden)]
pub struct LoadedReplay<S: Simulation> {
    pub path: PathBuf,
    pub header: Header<S>,
    pub level: LevelRef,
    pub setup: Setup<S>,
    /// A playback that stays at tick 0. Clone it to play the replay.
    pub playback: Playback<S>,
    /// The error to report if the file is truncated.
    pub truncation: Option<Error>,
}

impl<S: Simulation> LoadedReplay<S> {
    /// Loads an opened replay, with its level's art.
    pub fn new(opened: ReplayFile<S>, data: &Data) -> Result<Self> {
        let setup = opened.setup(data, &PlayOn::Recorded)?;
        opened.load_art(&setup.level, data);
        Ok(Self::with_setup(opened, setup, data, 1))
    }

    /// Loads one of `count` ghosts, which need no art and share one memory budget.
    pub(crate) fn ghost(opened: ReplayFile<S>, data: &Data, count: usize) -> Result<Self> {
        let setup = opened.setup(data, &PlayOn::Recorded)?;
        Ok(Self::with_setup(opened, setup, data, count))
    }

    fn with_setup(opened: ReplayFile<S>, setup: Setup<S>, data: &Data, shares: usize) -> Self {
        let level = opened.level_or_bundled_id(data);
        // A recording in progress has no end yet, which is not a fault.
        let truncation = opened
            .truncation
            .filter(|_| !is_being_recorded(&opened.path));
        let header = Header {
            marks: opened.replay.all_marks(),
            ..opened.replay.header.clone()
        };
        Self {
            playback: Playback::with_shared_budget(opened.replay, &setup, shares),
            path: opened.path,
            header,
            level,
            setup,
            truncation,
        }
    }

    /// Loads a replay, and loads it again whenever its file or its linked level is saved.
    pub fn follow(path: &Path, data: &Data) -> Live<Self> {
        let path = path.to_owned();
        Live::spawn(data, move |data| {
            data.watch(&path);
            Self::new(ReplayFile::open(&path)?, data)
        })
    }

    /// A copy with other inputs and no checksums, which names its level as seen from `path`.
    pub fn edited(&self, inputs: Inputs<S::Action>, path: &Path) -> Replay<S> {
        let mut header = Header {
            level: self.level.name_in(path),
            recorded: None,
            ..self.header.clone()
        };
        header.marks.insert(Mark::Tool);
        Replay::from_parts(header, inputs)
    }
}
