//! The result of verifying a replay.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::Mark;
use super::levels::stock_id;
use crate::Error;
use crate::files::Data;
use crate::sim::{Series, Simulation};
use crate::wording::escape_output;

/// Whether a replay verified, or what kind of fault it has.
///
/// ```
/// # use reprise_engine::example::Walk;
/// use reprise_engine::replay::{self, Status};
///
/// let status = |text: &str| replay::verify_bytes::<Walk>("upload", text.as_bytes()).status();
/// assert_eq!(status(r#"(level: "meadow", inputs: [(30, [Right])])"#), Status::Ok);
/// assert_eq!(status(r#"(level: "meadow", inputs: [(30, [Fly])])"#), Status::Damaged);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// The inputs lead where the file says.
    Ok,
    /// A checksum differs.
    Desync,
    /// An expectation was missed, or a run that finished on its own level does not on another.
    Failed,
    /// The file ends early. The part that is there plays.
    Truncated,
    /// The file is corrupt, or has a syntax error.
    Damaged,
    /// The file is missing, of another kind or game, too new, or past a limit.
    Unusable,
}

impl Status {
    pub(crate) fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// Why a replay does not verify.
#[derive(Debug)]
#[doc(hidden)]
pub struct Failure {
    pub status: Status,
    pub error: Error,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = if error.is_unusable() {
            Status::Unusable
        } else {
            Status::Damaged
        };
        Self { status, error }
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        failure.error
    }
}

/// The result of verifying one file.
///
/// ```
/// # use reprise_engine::example::Walk;
/// use reprise_engine::replay::{self, Status};
///
/// let text = r#"(level: "meadow", inputs: [(30, [Right])], expect: (distance: 50))"#;
/// let verdict = replay::verify_bytes::<Walk>("upload", text.as_bytes());
/// assert_eq!(verdict.status(), Status::Failed);
/// assert_eq!(verdict.error().unwrap().message(), "expected distance: 50, found 30");
/// assert_eq!((verdict.ticks(), verdict.counter("distance")), (Some(30), Some(30)));
/// assert!(verdict.to_json().contains(r#""ticks":30"#));
/// ```
pub struct Verdict {
    pub(crate) file: PathBuf,
    /// `None` if the replay could not be played at all.
    pub(crate) played: Option<RunSummary>,
    /// Whether the file is truncated. The status does not say so if there is a worse fault too.
    pub(crate) is_truncated: bool,
    pub(super) failure: Option<Failure>,
}

impl Verdict {
    /// Whether the replay verified, or what kind of fault it has.
    pub fn status(&self) -> Status {
        match &self.failure {
            Some(failure) => failure.status,
            None => Status::Ok,
        }
    }

    /// What is wrong, or `None` if the status is [`Status::Ok`].
    pub fn error(&self) -> Option<&Error> {
        self.failure.as_ref().map(|failure| &failure.error)
    }

    /// How many ticks were played, or `None` if the replay could not be played at all.
    pub fn ticks(&self) -> Option<u32> {
        Some(self.played.as_ref()?.ticks)
    }

    /// The [hash](crate::sim::State::hash) of the last state, if the replay could be played.
    pub fn hash(&self) -> Option<u64> {
        u64::from_str_radix(&self.played.as_ref()?.hash, 16).ok()
    }

    /// Whether the run reached its goal. To trust that, check the [status](Self::status) too.
    pub fn finished(&self) -> bool {
        self.played.as_ref().is_some_and(|run| run.finished)
    }

    /// Whether the run ended as a loss.
    pub fn lost(&self) -> bool {
        self.played
            .as_ref()
            .is_some_and(|run| run.outcome == "lost")
    }

    /// What one of the game's [counters](Simulation::COUNTERS) came to.
    pub fn counter(&self, name: &str) -> Option<u32> {
        let value = self.played.as_ref()?.figures.get(name)?.as_u64()?;
        value.try_into().ok()
    }

    /// The line that `verify --json` prints.
    pub fn to_json(&self) -> String {
        let mut line = Map::new();
        line.insert("file".into(), json!(self.file.to_string_lossy()));
        line.insert("status".into(), json!(self.status()));
        if let Value::Object(figures) = json!(self.played) {
            line.extend(figures);
        } else if self.status() == Status::Truncated {
            line.insert("ticks".into(), json!(0));
        }
        if let Some(error) = self.error() {
            line.insert("error".into(), json!(error.summary()));
        }
        escape_output(Value::Object(line).to_string())
    }

    /// Whether the run is of the kind that has records: a stock level on its default seed.
    pub(crate) fn is_ranked(&self) -> bool {
        self.played
            .as_ref()
            .is_some_and(|run| run.stock && run.has_default_seed)
    }

    /// The verdict on a file that could not be played.
    pub(crate) fn refused(file: &Path, failure: impl Into<Failure>) -> Self {
        Self {
            file: file.to_owned(),
            played: None,
            is_truncated: false,
            failure: Some(failure.into()),
        }
    }
}

/// The figures of a replay that could be played. The field names are JSON keys, and must stay.
#[derive(Serialize)]
pub(crate) struct RunSummary {
    pub level: String,
    /// Whether the level is an unaltered built-in one.
    pub stock: bool,
    pub seed: u64,
    pub rules: u32,
    #[serde(skip_serializing_if = "is_one")]
    pub players: usize,
    pub upgrades: Vec<&'static str>,
    pub marks: Vec<Mark>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub assists: Vec<&'static str>,
    /// The name that the player gave, which proves nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub runner: Option<String>,
    /// What a whole-game run calls its levels together.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pack: Option<String>,
    /// Each level of a whole-game run.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub levels: Vec<String>,
    pub ticks: u32,
    /// How many checksums matched.
    pub checks: u32,
    pub outcome: &'static str,
    /// The tick of each split.
    pub splits: Vec<u32>,
    pub hash: String,
    #[serde(flatten)]
    pub figures: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_good_tick: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_bad_tick: Option<u32>,
    /// How the result differs from the replay's own, when it is tried on another level.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recorded: Option<String>,
    #[serde(skip)]
    pub finished: bool,
    #[serde(skip)]
    pub has_default_seed: bool,
}

fn is_one(count: &usize) -> bool {
    *count == 1
}

impl RunSummary {
    /// Makes this the summary of a whole-game run, which must not pass for one of any single level.
    pub(super) fn add_later_levels<S: Simulation>(&mut self, series: &Series<S>, data: &Data) {
        self.pack = Some(series.name.clone());
        self.levels.push(self.level.clone());
        for (name, level) in &series.later {
            let id = stock_id::<S>(name, level, data);
            self.stock &= id.is_some();
            self.levels.push(id.unwrap_or_else(|| name.clone()));
        }
        self.level = format!("{} to {}", self.level, self.levels[series.later.len()]);
    }

    /// What was played: the pack of a whole-game run, or else the level.
    pub fn subject(&self) -> &str {
        self.pack.as_ref().unwrap_or(&self.level)
    }

    /// A phrase for each counter and upgrade, such as `deaths 2` and `with dash`.
    pub fn details(&self) -> impl Iterator<Item = String> {
        let counts = self
            .figures
            .iter()
            .filter(|(_, value)| value.is_number())
            .map(|(name, value)| format!("{name} {value}"));
        let players = (self.players > 1).then(|| format!("{} players", self.players));
        let aids = self.upgrades.iter().chain(&self.assists);
        let aids = aids.map(|name| format!("with {name}"));
        let runner = self.runner.iter().map(|name| format!("by {name}"));
        counts.chain(players).chain(aids).chain(runner)
    }
}
