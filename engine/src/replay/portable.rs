//! A replay that needs no other file, and so can be sent to someone else.

use std::path::Path;

use super::{Header, Inputs, LevelRef, Replay, ReplayFile, Verdict, binary, looks_like_path};
use crate::Result;
use crate::files::{Data, split_name};
use crate::sim::{Setup, Simulation};

/// A whole replay that embeds its level, and names none of its maker's folders.
pub(crate) struct Portable<S: Simulation> {
    /// The name of its file, without an extension.
    pub stem: String,
    pub replay: Replay<S>,
    pub setup: Setup<S>,
}

/// Whether a run's level is to be shown, and so needs its art. A ghost's is not.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Art {
    Load,
    Skip,
}

impl<S: Simulation> Portable<S> {
    /// Also returns the verdict on the file as it was. Failing checksums are kept.
    pub fn of_run(opened: ReplayFile<S>, art: Art, data: &Data) -> Result<(Self, Verdict)> {
        let (verdict, run, setup) = opened.verify_as_recorded(data, |_| {})?;
        if art == Art::Load {
            opened.load_art(&setup.level, data);
        }
        let lacks_end = opened.lacks_end();
        let mut replay = opened.replay;
        if lacks_end {
            replay.stamp_end(run.state());
        }
        replay.header.pin(&setup);
        replay.header.level = without_folders(&replay.header.level);
        let series = setup.series.as_ref();
        replay.header.series = series.map(|series| series.renamed(without_folders));
        let (stem, _) = split_name(&opened.path);
        let portable = Self {
            stem,
            replay,
            setup,
        };
        Ok((portable, verdict))
    }

    /// A level, as a replay with no inputs.
    pub fn of_level(level: &LevelRef, setup: Setup<S>) -> Self {
        let name = without_folders(&level.name_in(Path::new("")));
        Self {
            stem: level.slug(),
            replay: Replay::from_parts(Header::pinned_to(name, &setup), Inputs::default()),
            setup,
        }
    }

    /// How long the run lasts. This plays it.
    pub fn ticks(&self) -> u32 {
        self.replay.play(&self.setup, |_| {}).state().tick()
    }

    pub fn file_name(&self) -> String {
        format!("{}.replay", self.stem)
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        binary::write(&self.replay)
    }

    /// The title of what was played, or else its id or its file's name.
    pub fn level_name(&self) -> &str {
        self.setup.title().unwrap_or(&self.replay.header.level)
    }
}

fn without_folders(level: &str) -> String {
    match level.rsplit_once(['/', '\\']) {
        None => level.to_owned(),
        Some((_, name)) if looks_like_path(name) => name.to_owned(),
        // A bare name would be taken for a bundled level's id.
        Some((_, name)) => format!("./{name}"),
    }
}
