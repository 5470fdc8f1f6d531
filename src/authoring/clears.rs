//! The runs that show that a level can be finished. They are replays beside the level's file.
//!
//! One counts only if its inputs finish the level as it is now, so none can go stale unnoticed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use reprise_engine::Result;
use reprise_engine::files::{Data, Kind, file_name, is_file};
use reprise_engine::replay::{Inputs, Replay, ReplayFile};
use reprise_engine::sim::{Run, Setup, TICKS_PER_SECOND, clock};

use crate::rules::{Action, Level, Reprise};

/// A longer run does not count, so that trying one is always quick.
const MAX_TICKS: usize = 60 * 60 * TICKS_PER_SECOND as usize;

/// Who has played a run. The better proof comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Runner {
    Author,
    Solver,
}

impl Runner {
    pub const ALL: [Self; 2] = [Self::Author, Self::Solver];

    /// Where this runner's replay of a level is kept.
    pub fn path_beside(self, level: &Path) -> PathBuf {
        level.with_extension(match self {
            Self::Author => "author.replay",
            Self::Solver => "solver.replay",
        })
    }
}

/// A run that has finished some version of a level.
#[derive(Clone)]
pub(crate) struct Clear {
    pub runner: Runner,
    pub inputs: Inputs<Action>,
}

impl Clear {
    /// Reads the runs beside a level. One that cannot be read proves nothing, and is left out.
    pub fn read_all(level: &Path, data: &Data) -> Vec<Self> {
        let read = |runner: Runner| {
            let path = runner.path_beside(level);
            data.watch(&path);
            let opened = is_file(&path).then(|| ReplayFile::<Reprise>::open(&path))?;
            let inputs = opened.ok()?.replay.inputs().clone();
            Some(Self { runner, inputs })
        };
        Runner::ALL.into_iter().filter_map(read).collect()
    }

    /// Of the runs that finish a level, the author's fastest, or else the solver's.
    pub fn best_of(clears: &[Self], level: &Arc<Level>) -> Option<Self> {
        let finishing = clears.iter().filter_map(|clear| clear.on(level));
        finishing.min_by_key(|clear| (clear.runner, clear.inputs.ticks()))
    }

    /// This run up to where it finishes a level, if it does.
    fn on(&self, level: &Arc<Level>) -> Option<Self> {
        let mut run = Run::<Reprise>::new(&Setup::new(Arc::clone(level)));
        for frame in self.inputs.frames_after(0).take(MAX_TICKS) {
            run.step(frame);
            if run.state().finished() {
                let mut clear = self.clone();
                clear.inputs.truncate(run.state().tick());
                return Some(clear);
            }
        }
        None
    }

    /// The run as a replay of the level whose file is at `path`.
    pub fn to_replay(&self, path: &Path, level: &Arc<Level>) -> Replay<Reprise> {
        let name = format!("./{}", file_name(path));
        let setup = Setup::new(Arc::clone(level));
        match self.runner {
            Runner::Author => Replay::played(&name, &setup, self.inputs.clone()),
            Runner::Solver => Replay::new(&name, &setup, self.inputs.clone()),
        }
    }

    /// Saves the run beside the level at `path`, unless it is there already.
    pub fn store(&self, path: &Path, level: &Arc<Level>) -> Result<()> {
        let replay_path = self.runner.path_beside(path);
        Kind::Replay.check_output(&replay_path)?;
        if let Ok((old, setup)) = Replay::<Reprise>::open(&replay_path)
            && setup.level == *level
            && old.inputs().holds().eq(self.inputs.holds())
        {
            return Ok(());
        }
        self.to_replay(path, level).save(replay_path)
    }

    /// A few words on who has finished the level.
    pub fn summary(&self) -> String {
        match self.runner {
            Runner::Author => format!("Cleared in {}", clock(self.inputs.ticks())),
            Runner::Solver => "Cleared by the solver".to_owned(),
        }
    }
}
