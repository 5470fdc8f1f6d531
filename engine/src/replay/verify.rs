//! Plays a replay and judges it. Every figure comes from playing, and none from the file.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::checks::Checker;
use super::levels::{is_bundled, is_stock};
use super::paranoid::Paranoid;
use super::stamp::Stamp;
use super::{Against, Mark, Opened};
use crate::files::{Data, read_all};
use crate::sim::{Run, Setup, Simulation, Split};
use crate::{Error, Result, profile};

/// What `verify` makes of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// The inputs lead where the file says.
    Ok,
    /// A checksum differs.
    Desync,
    /// An expectation was missed, or a finish was lost.
    Failed,
    /// The file ends early. What is there plays.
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

/// Why a replay is not fine.
#[derive(Debug)]
#[doc(hidden)]
pub struct Refusal {
    pub status: Status,
    pub error: Error,
}

/// The result of verifying one file.
pub struct Verdict {
    pub(crate) file: PathBuf,
    pub(crate) played: Option<Played>,
    /// A file can be cut and have a worse fault too, which is then its status.
    pub(crate) is_cut: bool,
    refusal: Option<Refusal>,
}

/// The figures of a replay that could be played. These names are JSON keys, and promised.
#[derive(Serialize)]
pub(crate) struct Played {
    pub level: String,
    pub stock: bool,
    pub seed: u64,
    pub rules: u32,
    pub upgrades: Vec<&'static str>,
    pub marks: Vec<Mark>,
    pub ticks: u32,
    pub checks: u32,
    pub outcome: &'static str,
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

impl Played {
    /// `deaths 2`, `with dash`, and so on.
    pub fn particulars(&self) -> impl Iterator<Item = String> {
        let counts = self.figures.iter().filter(|(_, value)| value.is_number());
        let upgrades = self
            .upgrades
            .iter()
            .map(|upgrade| format!("with {upgrade}"));
        counts
            .map(|(name, value)| format!("{name} {value}"))
            .chain(upgrades)
    }
}

impl Verdict {
    /// The judgement.
    pub fn status(&self) -> Status {
        self.refusal
            .as_ref()
            .map_or(Status::Ok, |refusal| refusal.status)
    }

    /// What is wrong, unless the status is `Ok`.
    pub fn error(&self) -> Option<&Error> {
        self.refusal.as_ref().map(|refusal| &refusal.error)
    }

    /// The line that `verify --json` prints.
    pub fn to_json(&self) -> String {
        let mut line = Map::from_iter([
            ("file".into(), json!(self.file.to_string_lossy())),
            ("status".into(), json!(self.status())),
        ]);
        match json!(self.played) {
            Value::Object(figures) => line.extend(figures),
            _ => line
                .extend((self.status() == Status::Truncated).then(|| ("ticks".into(), json!(0)))),
        }
        line.extend(
            self.error()
                .map(|error| ("error".into(), json!(error.summary()))),
        );
        Value::Object(line).to_string()
    }

    /// Whether the run is of the kind that has records: a stock level on its default seed.
    pub(crate) fn is_ranked(&self) -> bool {
        self.played
            .as_ref()
            .is_some_and(|run| run.stock && run.has_default_seed)
    }

    pub(crate) fn refused(file: &Path, refusal: impl Into<Refusal>) -> Self {
        Self {
            file: file.to_owned(),
            played: None,
            is_cut: false,
            refusal: Some(refusal.into()),
        }
    }
}

/// How to verify.
#[doc(hidden)]
pub struct Checking<'a> {
    pub data: &'a Data,
    pub against: Against,
    pub paranoid: bool,
}

impl<'a> Checking<'a> {
    pub fn printable(data: &'a Data) -> Self {
        Self {
            data,
            against: Against::ItsOwn,
            paranoid: false,
        }
    }
}

/// Plays a replay file, and checks its checksums and expectations.
///
/// ```
/// # use reprise_engine::example::Walk;
/// use reprise_engine::replay::{self, Status};
///
/// let verdict = replay::verify::<Walk>("missing.replay");
/// assert_eq!(verdict.status(), Status::Unusable);
/// assert!(verdict.to_json().starts_with(r#"{"file":"missing.replay","status":"unusable""#));
/// ```
pub fn verify<S: Simulation>(path: impl AsRef<Path>) -> Verdict {
    verify_with::<S>(path.as_ref(), &Checking::printable(&Data::new(S::files())))
}

/// Like [`verify`], for a file's bytes. `path` names it in the verdict, and is where a linked level's path starts from.
///
/// ```
/// # use reprise_engine::example::Walk;
/// use reprise_engine::replay::{self, Status};
///
/// let text = r#"(level: "meadow", inputs: [(30, [Right])], expect: (distance: 30))"#;
/// assert_eq!(replay::verify_bytes::<Walk>("upload", text.as_bytes()).status(), Status::Ok);
/// ```
pub fn verify_bytes<S: Simulation>(path: impl AsRef<Path>, bytes: &[u8]) -> Verdict {
    let path = path.as_ref();
    verify_opening::<S>(path, &Checking::printable(&Data::new(S::files())), || {
        Opened::decode(path, read_all(bytes, path)?)
    })
}

pub(crate) fn verify_with<S: Simulation>(path: &Path, checking: &Checking) -> Verdict {
    verify_opening::<S>(path, checking, || Opened::open(path))
}

fn verify_opening<S: Simulation>(
    path: &Path,
    checking: &Checking,
    open: impl FnOnce() -> Result<Opened<S>, Refusal>,
) -> Verdict {
    let judge = || -> Result<Verdict, Refusal> {
        let opened = profile::scoped("load", open)?;
        Ok(opened
            .judge(
                &opened.setup(checking.data, &checking.against)?,
                checking,
                |_| {},
            )
            .0)
    };
    profile::scoped("verify", judge).unwrap_or_else(|refusal| Verdict::refused(path, refusal))
}

impl<S: Simulation> Opened<S> {
    /// Like [`judge`](Self::judge), on the replay's own setup, which is returned too.
    pub fn judge_as_it_is(
        &self,
        data: &Data,
        visit: impl FnMut(&Run<S>),
    ) -> Result<(Verdict, Run<S>, Setup<S>)> {
        let setup = self.setup(data, &Against::ItsOwn)?;
        let (verdict, run) = self.judge(&setup, &Checking::printable(data), visit);
        Ok((verdict, run, setup))
    }

    /// Plays to the end whatever goes wrong, showing `visit` each tick.
    pub fn judge(
        &self,
        setup: &Setup<S>,
        checking: &Checking,
        mut visit: impl FnMut(&Run<S>),
    ) -> (Verdict, Run<S>) {
        let header = &self.replay.header;
        let is_own = checking.against == Against::ItsOwn;
        let mut checker = Checker::new(if is_own { &self.replay.checks } else { &[] });
        let (mut splits, mut paranoid, mut fault) = (Vec::new(), None, None);
        let run = self.replay.play(setup, |run| {
            checker.visit(run.state());
            splits.extend(run.events().read::<Split>().map(|_| run.state().tick()));
            if checking.paranoid && fault.is_none() {
                let paranoid = paranoid.get_or_insert_with(|| Paranoid::new(run, 1));
                let checked = run
                    .rules()
                    .check(run.state())
                    .and_then(|()| paranoid.check(run.state()));
                fault = checked.err().map(|fault| (run.state().tick(), fault));
            }
            visit(run);
        });
        checker.end(run.state().tick(), self.cut.is_some());
        let end = run.state();

        let desync = match fault {
            Some((tick, fault)) => Some((
                tick.saturating_sub(1),
                tick,
                Error::new(format_args!("at tick {tick}, {fault}")),
            )),
            None => checker.first_bad_tick.map(|bad| {
                (
                    checker.last_good_tick,
                    bad,
                    desync(checker.last_good_tick, bad, end.tick()),
                )
            }),
        };
        let before = if is_own {
            None
        } else {
            self.own_result(checking.data)
        };
        let lost_finish = before
            .as_ref()
            .is_some_and(|before| before.finished && !end.finished());
        let refusal = |status, error: Error| {
            Some(Refusal {
                status,
                error: error.in_file(self.path.display()),
            })
        };
        let refusal = match (&desync, &self.cut, header.expect.missed(end)) {
            (Some((.., error)), ..) => refusal(Status::Desync, error.clone()),
            (_, Some(cut), _) => refusal(Status::Truncated, cut.clone()),
            (.., Some(missed)) => {
                refusal(Status::Failed, self.locate("expect", Error::new(missed)))
            }
            _ if lost_finish => refusal(Status::Failed, Error::new("the run no longer finishes")),
            _ => None,
        };
        let level = if let Against::Level(other) = &checking.against {
            other.to_string()
        } else {
            header.level.clone()
        };
        // A level that was just loaded from the built-in files need not be loaded again to be compared with them.
        let is_built_in = is_own
            && header.pinned.is_none()
            && checking.data.has_no_overlay()
            && is_bundled(&level, checking.data);
        let played = Played {
            stock: is_built_in || is_stock::<S>(&level, &setup.level, checking.data),
            level,
            seed: setup.seed,
            rules: setup.rules,
            upgrades: setup.upgrades.clone(),
            marks: header.all_marks().into_iter().collect(),
            ticks: end.tick(),
            checks: checker.passed,
            outcome: end.outcome(),
            splits,
            hash: end.hash_text(),
            figures: end.figures(),
            last_good_tick: desync.as_ref().map(|desync| desync.0),
            first_bad_tick: desync.as_ref().map(|desync| desync.1),
            changes: before
                .map(|before| before.changes_to(&Stamp::of(end)))
                .unwrap_or_default(),
            recorded: header.recorded.clone(),
            finished: end.finished(),
            has_default_seed: setup.seed == S::default_seed(&setup.level),
        };
        (
            Verdict {
                file: self.path.clone(),
                played: Some(played),
                is_cut: self.cut.is_some(),
                refusal,
            },
            run,
        )
    }

    /// How the run came out where it was made. The level of a linked replay may have changed since, so for one of
    /// those the stamp is the better witness.
    pub(super) fn own_result(&self, data: &Data) -> Option<Stamp> {
        let header = &self.replay.header;
        let play = || {
            Some(Stamp::of(
                self.replay
                    .play(&self.setup(data, &Against::ItsOwn).ok()?, |_| {})
                    .state(),
            ))
        };
        header
            .stamped
            .clone()
            .filter(|_| header.pinned.is_none())
            .or_else(play)
    }
}

fn desync(last_good: u32, first_bad: u32, end: u32) -> Error {
    let why = if first_bad > end {
        format!(", as the run now ends at tick {end}")
    } else {
        String::new()
    };
    Error::new(format_args!(
        "the checksums hold to tick {last_good} and fail at tick {first_bad}{why}"
    ))
    .help("if the change is deliberate, `bless` writes fresh ones")
}
