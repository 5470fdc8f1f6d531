//! A replay, and opening and saving one in either form.

use std::path::{Path, PathBuf};

use super::checks::{Check, Density};
use super::{Header, Inputs, Mark, PlayOn, ReplayFile, binary, text};
use crate::Result;
use crate::files::{self, Data};
use crate::sim::{Batch, Run, Setup, Simulation};
use crate::stop::Stop;

/// One setup plus frames, with checksums of the states that they lead to.
///
/// ```
/// # use reprise_engine::example::{Action, Walk};
/// use reprise_engine::replay::{self, Inputs, Replay, Status};
/// use reprise_engine::sim::{Frame, Setup};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("bot.replay");
/// let setup = Setup::<Walk>::new(replay::level::<Walk>("meadow")?);
/// let mut inputs = Inputs::default();
/// inputs.push(90, Frame::from_iter([Action::Right]))?;
/// Replay::new("meadow", &setup, inputs).save(&path)?;
/// assert_eq!(replay::verify::<Walk>(&path).status(), Status::Ok);
///
/// let (replay, _setup) = Replay::<Walk>::open(&path)?;
/// assert_eq!(replay.inputs().ticks(), 90);
/// # Ok::<(), reprise_engine::Error>(())
/// ```
pub struct Replay<S: Simulation> {
    pub(crate) header: Header<S>,
    pub(super) inputs: Inputs<S::Action>,
    /// In rising order of tick.
    pub(super) checks: Vec<Check>,
}

impl<S: Simulation> Replay<S> {
    /// Makes a replay from inputs that a program produced.
    ///
    /// The replay embeds its level, is marked as made by a tool, and has a checksum every second.
    pub fn new(level_name: &str, setup: &Setup<S>, inputs: Inputs<S::Action>) -> Self {
        let mut replay = Self::from_parts(Header::pinned_to(level_name.to_owned(), setup), inputs);
        replay.header.marks.insert(Mark::Tool);
        replay.stamp(setup, Density::EverySecond);
        replay
    }

    /// Like [`new`](Self::new), for inputs that a person has played with no assistance.
    #[doc(hidden)]
    pub fn played(level_name: &str, setup: &Setup<S>, inputs: Inputs<S::Action>) -> Self {
        let mut replay = Self::new(level_name, setup, inputs);
        replay.header.marks.clear();
        replay
    }

    /// Reads a replay of either form, and the setup to play it with. It does not verify it.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be read, is damaged or truncated, is too new or of another game,
    /// or links to a level that does not load.
    pub fn open(path: impl AsRef<Path>) -> Result<(Self, Setup<S>)> {
        let opened = ReplayFile::<S>::open(path.as_ref())?;
        let setup = opened.setup(&Data::new(S::files()), &PlayOn::Recorded)?;
        match opened.truncation {
            Some(truncation) => Err(truncation),
            None => Ok((opened.replay, setup)),
        }
    }

    /// Saves atomically: as text if the name ends in `.ron`, and otherwise in the binary form.
    ///
    /// A linked level's path is written as it was read. It is relative to the replay's folder, so
    /// saving into another folder breaks the link.
    ///
    /// # Errors
    ///
    /// Fails if the replay names rules or upgrades that the game does not have, if it is too large
    /// to be read back, or if the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        files::write_atomically(path, &self.to_bytes(path)?)
    }

    /// Like [`save`](Self::save), under a numbered name if `wanted` is taken. Returns the path.
    pub(crate) fn save_new(&self, wanted: &Path) -> Result<PathBuf> {
        files::write_numbered(wanted, &self.to_bytes(wanted)?)
    }

    /// The replay in the form that the name of `path` asks for.
    #[doc(hidden)]
    pub fn to_bytes(&self, path: &Path) -> Result<Vec<u8>> {
        let bytes = self.header.check().and_then(|()| {
            if is_text_name(path) {
                text::write(self).map(String::into_bytes)
            } else {
                binary::write(self)
            }
        });
        bytes.map_err(|error| error.in_file(path.display()))
    }

    /// The replay's frames.
    pub fn inputs(&self) -> &Inputs<S::Action> {
        &self.inputs
    }

    /// A replay with no checksums.
    pub(crate) fn from_parts(header: Header<S>, inputs: Inputs<S::Action>) -> Self {
        Self {
            header,
            inputs,
            checks: Vec::new(),
        }
    }

    /// Plays to the end, and calls `visit` on tick 0 and on each tick after it.
    pub(crate) fn play(&self, setup: &Setup<S>, visit: impl FnMut(&mut Batch<S>)) -> Run<S> {
        self.play_until(setup, None, visit)
    }

    /// Like [`play`](Self::play), but ends early once `stop` is overdue.
    pub(super) fn play_until(
        &self,
        setup: &Setup<S>,
        stop: Option<&Stop>,
        mut visit: impl FnMut(&mut Batch<S>),
    ) -> Run<S> {
        let mut run = Run::new(setup);
        let mut batch = run.batch();
        visit(&mut batch);
        'holds: for (ticks, frame) in self.inputs.holds() {
            for _ in 0..ticks {
                if batch.is_over() || stop.is_some_and(Stop::is_overdue) {
                    break 'holds;
                }
                batch.step(&frame);
                visit(&mut batch);
            }
        }
        drop(batch);
        run
    }

    /// Drops the frames and checksums after `tick`, and marks the replay as rewound.
    pub(super) fn rewind(&mut self, tick: u32) {
        self.inputs.truncate(tick);
        let kept = self.checks.partition_point(|check| check.tick <= tick);
        self.checks.truncate(kept);
        self.header.marks.insert(Mark::Rewound);
    }
}

/// Whether a file has a replay's extension and is not hidden.
pub(crate) fn is_replay_name(path: &Path) -> bool {
    let name = files::file_name(path).to_lowercase();
    !name.starts_with('.') && (name.ends_with(".replay") || name.ends_with(".replay.ron"))
}

pub(super) fn is_text_name(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}
