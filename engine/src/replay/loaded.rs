//! A replay's file, made ready to be shown.

use std::path::{Path, PathBuf};

use super::{Against, Header, Inputs, LevelRef, Mark, Opened, Playback, Replay, is_being_recorded};
use crate::files::{Data, Live};
use crate::sim::{Setup, Simulation};
use crate::{Error, Result};

#[doc(hidden)]
pub struct LoadedReplay<S: Simulation> {
    pub path: PathBuf,
    pub header: Header<S>,
    pub level: LevelRef,
    pub setup: Setup<S>,
    /// At tick 0. Play a copy of it.
    pub playback: Playback<S>,
    /// Why the file ends early, if it does.
    pub cut: Option<Error>,
}

impl<S: Simulation> LoadedReplay<S> {
    /// So many `sharers` together take the memory of one.
    pub fn of(opened: Opened<S>, data: &Data, sharers: usize) -> Result<Self> {
        let (setup, level) = (
            opened.setup(data, &Against::ItsOwn)?,
            opened.level_or_its_name(data),
        );
        let Opened {
            replay, path, cut, ..
        } = opened;
        let (header, cut) = (
            replay.header.clone(),
            cut.filter(|_| !is_being_recorded(&path)),
        );
        Ok(Self {
            playback: Playback::sharing(replay, &setup, sharers),
            path,
            header,
            level,
            setup,
            cut,
        })
    }

    /// Loads it again whenever the file or its linked level is saved.
    pub fn follow(path: &Path, data: &Data) -> Live<Self> {
        let path = path.to_owned();
        Live::spawn(data, move |data| {
            data.watch(&path);
            Self::of(Opened::open(&path)?, data, 1)
        })
    }

    /// This replay with other inputs and no checksums, as it has to be to be saved at `path`.
    pub fn edited(&self, inputs: Inputs<S::Action>, path: &Path) -> Replay<S> {
        let mut header = Header {
            level: self.level.name_in(path),
            recorded: None,
            ..self.header.clone()
        };
        header.marks.insert(Mark::Tool);
        Replay::of(header, inputs)
    }
}
