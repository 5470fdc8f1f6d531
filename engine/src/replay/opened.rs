//! A replay as it was read from a file, and the level to play it on.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file::is_text_name;
use super::verify::{Refusal, Status};
use super::{LevelRef, Replay, binary, text};
use crate::files::{self, Data};
use crate::sim::{Setup, Simulation};
use crate::text::{Node, Source};
use crate::{Error, Result};

/// Which level and rules to play a replay's inputs on.
#[derive(Clone, PartialEq)]
#[doc(hidden)]
pub enum Against {
    ItsOwn,
    /// Today's version of its level, tuning and rules.
    Current,
    Level(LevelRef),
}

/// A replay, and the file that it came from.
#[doc(hidden)]
pub struct Opened<S: Simulation> {
    pub replay: Replay<S>,
    pub path: PathBuf,
    /// The text, if that is the form.
    pub source: Option<Source>,
    /// Why the file ends early, if it does. The replay is then what came before.
    pub cut: Option<Error>,
}

impl<S: Simulation> Opened<S> {
    pub fn open(path: &Path) -> Result<Self, Refusal> {
        Self::decode(path, files::read(path)?)
    }

    /// The form is told by content, since a recording that will end as text is binary while it grows.
    pub fn decode(path: &Path, bytes: Vec<u8>) -> Result<Self, Refusal> {
        let named = |error: Error| error.in_file(path.display());
        if binary::recognises(&bytes) && !(bytes.is_empty() && is_text_name(path)) {
            let (replay, cut) = binary::read(&bytes).map_err(|it| Refusal {
                error: named(it.error),
                ..it
            })?;
            return Ok(Self {
                replay,
                path: path.to_owned(),
                source: None,
                cut: cut.map(named),
            });
        }
        let not_a_replay = |_| named(Error::new("this is not a replay").unusable());
        let source = Source::decode(path.display().to_string(), bytes).map_err(not_a_replay)?;
        Ok(Self {
            replay: text::read(&source)?,
            path: path.to_owned(),
            source: Some(source),
            cut: None,
        })
    }

    pub fn setup(&self, data: &Data, against: &Against) -> Result<Setup<S>> {
        let header = &self.replay.header;
        let level = match (against, &header.pinned) {
            (Against::ItsOwn, Some(pinned)) => return Ok(header.setup(Arc::clone(pinned))),
            (Against::Level(level), _) => level.load::<S>(data),
            _ => self
                .level(data)
                .and_then(|level| self.load_linked(&level, data)),
        };
        let setup = header.setup(Arc::new(level.map_err(Error::unusable)?));
        Ok(if *against == Against::ItsOwn {
            setup
        } else {
            Setup {
                rules: S::RULES,
                ..setup
            }
        })
    }

    /// The level that the replay names.
    pub fn level(&self, data: &Data) -> Result<LevelRef> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        LevelRef::find(&self.replay.header.level, folder, data)
            .map_err(|error| self.locate("level", error))
    }

    /// A pinned replay may name a level that this game does not have.
    pub fn level_or_its_name(&self, data: &Data) -> LevelRef {
        self.level(data)
            .unwrap_or_else(|_| LevelRef::Bundled(self.replay.header.level.clone()))
    }

    /// The name comes from a file that anyone may have written, so it must not lead to a pipe or a device.
    fn load_linked(&self, level: &LevelRef, data: &Data) -> Result<S::Level> {
        match level {
            LevelRef::File(path) if !path.is_file() => {
                data.watch(path);
                let error = Error::new(format_args!("there is no level file `{}`", path.display()));
                Err(self.locate(
                    "level",
                    error.help("a level's path starts at the replay's folder"),
                ))
            }
            // Nor may a message quote from whatever private file it names.
            LevelRef::File(path)
                if !path
                    .extension()
                    .is_some_and(|it| it == "ron" || it == "json") =>
            {
                let not_a_level = Error::new(format_args!(
                    "`{}` is not a level; `check` says why",
                    path.display()
                ));
                level
                    .load::<S>(data)
                    .map_err(|_| self.locate("level", not_a_level))
            }
            _ => level.load::<S>(data),
        }
    }

    /// Places an error at a field, or else in the file.
    pub fn locate(&self, field: &str, error: Error) -> Error {
        match self
            .source
            .as_ref()
            .and_then(|source| source.root().ok()?.field(field))
        {
            Some(node) => node.locate(error),
            None => error.in_file(self.path.display()),
        }
    }
}

/// Says what a file is, if it is plainly not the kind that was wanted.
pub(super) fn other_kind(root: Node, wanted: &str) -> Option<Error> {
    let kinds: [(&str, &[&str]); 3] = [
        ("a replay", &["inputs"]),
        ("a level", &["map"]),
        ("a bindings file", &["play", "menu", "global", "options"]),
    ];
    let (kind, _) = kinds
        .into_iter()
        .find(|(_, fields)| fields.iter().any(|field| root.field(field).is_some()))?;
    (kind != wanted).then(|| {
        root.error(format_args!("this is {kind}, not {wanted}"))
            .unusable()
    })
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self {
            status: if error.is_unusable() {
                Status::Unusable
            } else {
                Status::Damaged
            },
            error,
        }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        refusal.error
    }
}
