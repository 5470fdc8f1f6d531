//! A replay, and opening and saving one in either form.

use std::path::Path;

use super::checks::{Check, Density};
use super::{Against, Header, Inputs, Mark, Opened, binary, text};
use crate::files::{self, Data};
use crate::sim::{Run, Setup, Simulation};
use crate::{Error, Result};

/// One setup plus frames, with checksums of the states that they lead to.
///
/// ```
/// # use reprise_engine::example::{Action, Walk};
/// use reprise_engine::replay::{self, Inputs, Replay, Status};
/// use reprise_engine::sim::{Frame, Setup};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("bot.replay");
/// let mut inputs = Inputs::default();
/// inputs.push(90, Frame::from_iter([Action::Right]))?;
/// Replay::new("meadow", &Setup::<Walk>::new(replay::level::<Walk>("meadow")?), inputs).save(&path)?;
/// assert_eq!(replay::verify::<Walk>(&path).status(), Status::Ok);
/// # Ok::<(), reprise_engine::Error>(())
/// ```
pub struct Replay<S: Simulation> {
    pub(crate) header: Header<S>,
    pub(super) inputs: Inputs<S::Action>,
    /// In rising order of tick.
    pub(super) checks: Vec<Check>,
}

impl<S: Simulation> Replay<S> {
    /// A pinned replay of inputs that a program made, marked as such, with a checksum a second.
    pub fn new(level_name: &str, setup: &Setup<S>, inputs: Inputs<S::Action>) -> Self {
        let mut replay = Self::of(Header::pinning(level_name.to_owned(), setup), inputs);
        replay.header.marks.insert(Mark::Tool);
        replay.stamp(setup, Density::EverySecond);
        replay
    }

    /// Reads a whole replay of either form, and the setup to play it with. Its checksums are not looked at.
    pub fn open(path: impl AsRef<Path>) -> Result<(Self, Setup<S>)> {
        let opened = Opened::<S>::open(path.as_ref())?;
        let setup = opened.setup(&Data::new(S::files()), &Against::ItsOwn)?;
        opened.cut.map_or(Ok((opened.replay, setup)), Err)
    }

    /// Writes the text form if the name ends in `.ron`, and else the binary form. The save is atomic.
    ///
    /// Rules or upgrades that the game does not have are refused. A linked level's path is written as it was read, and
    /// starts at the replay's folder, so it does not survive a save into another.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let named = |error: Error| error.in_file(path.display());
        self.header.check().map_err(named)?;
        let bytes = if is_text_name(path) {
            text::write(self).map(String::into_bytes)
        } else {
            binary::write(self)
        };
        files::write_atomically(path, &bytes.map_err(named)?)
    }

    /// The frames.
    pub fn inputs(&self) -> &Inputs<S::Action> {
        &self.inputs
    }

    /// With no checksums.
    pub(crate) fn of(header: Header<S>, inputs: Inputs<S::Action>) -> Self {
        Self {
            header,
            inputs,
            checks: Vec::new(),
        }
    }

    pub(super) fn empty(header: Header<S>) -> Self {
        Self::of(header, Inputs::default())
    }

    /// Plays to the end, showing `visit` tick 0 and each tick after it.
    pub(crate) fn play(&self, setup: &Setup<S>, mut visit: impl FnMut(&Run<S>)) -> Run<S> {
        let mut run = Run::new(setup);
        visit(&run);
        for frame in self.inputs.frames_after(0) {
            if run.state().finished() {
                break;
            }
            run.step(frame);
            visit(&run);
        }
        run
    }

    /// Forgets all that came after a tick.
    pub(super) fn rewind(&mut self, tick: u32) {
        self.inputs.truncate(tick);
        self.checks
            .truncate(self.checks.partition_point(|check| check.tick <= tick));
        self.header.marks.insert(Mark::Rewound);
    }
}

pub(crate) fn is_replay_name(path: &Path) -> bool {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    !name.starts_with('.') && (name.ends_with(".replay") || name.ends_with(".replay.ron"))
}

pub(super) fn is_text_name(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}
