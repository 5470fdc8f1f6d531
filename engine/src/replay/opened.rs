//! A replay as it was read from a file, and the level to play it on.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file::is_text_name;
use super::verdict::Failure;
use super::{Inputs, LevelRef, Replay, Status, binary, is_bundled, text};
use crate::files::{self, Data, Kind};
use crate::page::{self, Contents, PackedFile};
use crate::sim::{Setup, Simulation};
use crate::text::{Node, Source};
use crate::{Error, Result};

/// Which level and rules to play a replay's inputs on.
#[derive(Clone, PartialEq)]
#[doc(hidden)]
pub enum PlayOn {
    /// The level and rules that the replay embeds or names.
    Recorded,
    /// The current version of the replay's level, tuning and rules.
    Current,
    /// Another level, under the current rules.
    Level(LevelRef),
}

/// A replay, and the file that it came from.
#[doc(hidden)]
pub struct ReplayFile<S: Simulation> {
    pub replay: Replay<S>,
    pub path: PathBuf,
    /// The file's text, or `None` for the binary form.
    pub source: Option<Source>,
    /// Whether the file is a web page that holds the replay.
    pub is_page: bool,
    /// The level's art, if that page has any.
    pub(crate) page_art: Option<PackedFile>,
    /// The error to report if the file is truncated. `replay` then holds the part that is there.
    pub truncation: Option<Error>,
}

impl<S: Simulation> ReplayFile<S> {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        Self::decode(path, files::read(path)?)
    }

    /// Reads a replay of either form, or a page of one, from the bytes of the file at `path`.
    pub fn decode(path: &Path, bytes: Vec<u8>) -> Result<Self, Failure> {
        // The content decides the form, because a recording is binary while it grows even if it
        // will be saved as text. Only an empty file is told by its name.
        let is_empty_text = bytes.is_empty() && is_text_name(path);
        if binary::recognises(&bytes) && !is_empty_text {
            return Self::from_binary(path, &bytes);
        }
        let Ok(source) = Source::decode(path.display().to_string(), bytes) else {
            return Err(not_a_replay(path.display()).into());
        };
        if page::is_page(source.text()) {
            return Self::from_page(path, source.text());
        }
        let replay = text::read(&source)?;
        Ok(Self {
            source: Some(source),
            ..Self::unsaved(replay, path)
        })
    }

    /// A replay that is treated as if it were in a file at `path`.
    pub(crate) fn unsaved(replay: Replay<S>, path: &Path) -> Self {
        Self {
            replay,
            path: path.to_owned(),
            source: None,
            is_page: false,
            page_art: None,
            truncation: None,
        }
    }

    pub(crate) fn from_binary(path: &Path, bytes: &[u8]) -> Result<Self, Failure> {
        let (mut replay, truncation) = binary::read::<S>(bytes).map_err(|failure| Failure {
            status: failure.status,
            error: failure.error.in_file(path.display()),
        })?;
        if let (Some(_), Some(stamp)) = (&truncation, &mut replay.header.stamped) {
            stamp.cut_to(replay.inputs.ticks());
        }
        Ok(Self {
            truncation: truncation.map(|error| error.in_file(path.display())),
            ..Self::unsaved(replay, path)
        })
    }

    /// The run comes early in a page, so one that is cut short usually still has all of it.
    fn from_page(path: &Path, text: &str) -> Result<Self, Failure> {
        let truncation = page::truncation(text).map(|error| error.in_file(path.display()));
        let to_failure = |error: Error| {
            let mut failure = Failure::from(error.in_file(path.display()));
            if failure.status == Status::Damaged && truncation.is_some() {
                failure.status = Status::Truncated;
            }
            failure
        };
        let contents = Contents::of_page(text, S::NAME).map_err(to_failure)?;
        let Some(run) = &contents.run else {
            let what = if contents.pack.is_empty() {
                "no run"
            } else {
                "a pack, and no run"
            };
            let error = Error::new(format_args!("this page holds {what}"))
                .help("play in it, and press Save page to get one that does");
            return Err(to_failure(error.unusable()));
        };
        let opened = Self::from_binary(path, &run.unpack().map_err(to_failure)?)?;
        if let Some(error) = opened.truncation {
            return Err(error.help("`share` never writes such a page").into());
        }
        Ok(Self {
            is_page: true,
            page_art: contents.art().next().cloned(),
            truncation,
            ..opened
        })
    }

    /// Whether the run itself has lost its end. The run in a page that is cut short has not.
    pub(crate) fn lacks_end(&self) -> bool {
        self.truncation.is_some() && !self.is_page
    }

    /// The setup to play the replay with. Loads the level, unless the embedded one is wanted.
    pub fn setup(&self, data: &Data, against: &PlayOn) -> Result<Setup<S>> {
        let header = &self.replay.header;
        let level = match (against, &header.pinned) {
            (PlayOn::Recorded, Some(pinned)) => return Ok(header.setup(Arc::clone(pinned))),
            (PlayOn::Level(level), _) => level.load::<S>(data),
            (PlayOn::Recorded | PlayOn::Current, _) => self.load_linked_level(data),
        };
        let level = level.map_err(Error::unusable)?;
        let mut setup = header.setup(Arc::new(level));
        if *against != PlayOn::Recorded {
            setup.rules = S::RULES;
        }
        match (against, &header.series) {
            (PlayOn::Level(_), _) => setup.series = None,
            (PlayOn::Current, Some(series)) => {
                setup.series = Some(Arc::new(series.with_current_levels(data)?));
            }
            _ => {}
        }
        Ok(setup)
    }

    /// The run that comes with a bundled level, if there is one.
    pub(crate) fn bundled(level_id: &str, data: &Data) -> Option<Result<Self>> {
        let path = format!("replays/{level_id}.replay.ron");
        if !is_bundled(level_id, data) || !data.contains(&path) {
            return None;
        }
        let decode = |bytes| Ok(Self::decode(Path::new(&path), bytes)?);
        Some(data.bytes(&path).and_then(decode))
    }

    /// The inputs of the bundled run of each of a setup's levels, end to end, if each has one.
    pub(crate) fn bundled_inputs(
        level: &LevelRef,
        setup: &Setup<S>,
        data: &Data,
    ) -> Option<Inputs<S::Action>> {
        let later = setup.series.iter().flat_map(|series| &series.later);
        let ids = [level.to_string()]
            .into_iter()
            .chain(later.map(|(id, _)| id.clone()));
        let mut holds = Vec::new();
        for id in ids {
            holds.extend(Self::bundled(&id, data)?.ok()?.replay.inputs.holds());
        }
        Some(Inputs::from_holds(holds))
    }

    /// Refuses a whole-game run, for a job that can take only one level.
    pub(crate) fn check_is_of_one_level(&self) -> Result<()> {
        if self.replay.header.series.is_none() {
            return Ok(());
        }
        let error = Error::new("this is a whole-game run, and this command takes one of one level");
        Err(error.in_file(self.path.display()).unusable())
    }

    /// The level that the replay names.
    pub fn level(&self, data: &Data) -> Result<LevelRef> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        LevelRef::find(&self.replay.header.level, folder, data)
            .map_err(|error| self.locate("level", error))
    }

    /// Like [`level`](Self::level), but takes an unknown name as a bundled id, because a pinned
    /// replay may name a level that this game does not have.
    pub fn level_or_bundled_id(&self, data: &Data) -> LevelRef {
        self.level(data)
            .unwrap_or_else(|_| LevelRef::Bundled(self.replay.header.level.clone()))
    }

    /// Loads the level that the replay names. Anyone may have written that name.
    fn load_linked_level(&self, data: &Data) -> Result<S::Level> {
        let level = self.level(data)?;
        let LevelRef::File(path) = &level else {
            return level.load::<S>(data);
        };
        // The name must not make the game read from a pipe or a device.
        if !files::is_file(path) {
            data.watch(path);
            let error = Error::new(format_args!("there is no level file `{}`", path.display()))
                .help("a level's path starts at the replay's folder");
            return Err(self.locate("level", error));
        }
        let loaded = level.load::<S>(data);
        // An error quotes from its file, and the name may lead to a private file of another kind.
        let is_level = || {
            let text = files::read_text(path);
            text.is_ok_and(|text| Kind::of_text(&text) == Some(Kind::Level))
        };
        if loaded.is_err() && !is_level() {
            let message = format!("`{}` is not a level; `check` says why", path.display());
            return Err(self.locate("level", Error::new(message)));
        }
        loaded
    }

    /// Points an error at a field of the text form, or else at the file as a whole.
    pub fn locate(&self, field: &str, error: Error) -> Error {
        if let Some(source) = &self.source
            && let Ok(root) = source.root()
            && let Some(node) = root.field(field)
        {
            node.locate(error)
        } else {
            error.in_file(self.path.display())
        }
    }
}

pub(super) fn not_a_replay(file: impl Display) -> Error {
    Error::new("this is not a replay").in_file(file).unusable()
}

/// An error that says what a file is, if its fields show that it is not the `wanted` kind.
pub(super) fn wrong_kind_error(root: Node, wanted: Kind) -> Option<Error> {
    let kind = Kind::of_fields(root).filter(|&kind| kind != wanted)?;
    let error = root.error(format_args!(
        "this is {}, not {}",
        kind.name(),
        wanted.name()
    ));
    Some(error.unusable())
}
