//! Plays a replay and checks it. Every figure comes from playing, and none from the file.

use std::path::Path;

use super::checks::{Check, Checker};
use super::determinism;
use super::levels::{is_bundled, stock_id};
use super::paranoid::Paranoid;
use super::stamp::Stamp;
use super::verdict::{Failure, RunSummary};
use super::{PlayOn, ReplayFile, Status, Verdict};
use crate::files::{Data, read_all};
use crate::sim::{Batch, Run, Setup, Simulation, State};
use crate::stop::Stop;
use crate::{Error, Result, profile};

/// The options for verifying.
#[doc(hidden)]
pub struct VerifyOptions<'a> {
    pub data: &'a Data,
    pub against: PlayOn,
    /// Whether to check each tick against the game's invariants, and redo it from copies.
    pub paranoid: bool,
    /// Playing ends once this is overdue, and the verdict then means nothing.
    pub(crate) stop: Option<&'a Stop>,
}

impl<'a> VerifyOptions<'a> {
    /// The default options: the replay's own level and rules, and no paranoid checks.
    pub fn new(data: &'a Data) -> Self {
        Self {
            data,
            against: PlayOn::Recorded,
            paranoid: false,
            stop: None,
        }
    }
}

/// Plays a replay file, and checks its checksums and expectations.
///
/// Every fault is reported in the verdict, even a file that cannot be read.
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
    let data = Data::new(S::files());
    verify_with::<S>(path.as_ref(), &VerifyOptions::new(&data))
}

/// Like [`verify`], for the bytes of a file.
///
/// `path` names the file in the verdict. The path of a linked level is relative to its folder.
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
    let data = Data::new(S::files());
    let open = || ReplayFile::decode(path, read_all(bytes, path)?);
    open_and_verify::<S>(path, &VerifyOptions::new(&data), open)
}

/// Like [`verify`], with options.
pub(crate) fn verify_with<S: Simulation>(path: &Path, options: &VerifyOptions) -> Verdict {
    open_and_verify::<S>(path, options, || ReplayFile::open(path))
}

/// Verifies the replay that `open` returns, or reports why there is none.
pub(super) fn open_and_verify<S: Simulation>(
    path: &Path,
    options: &VerifyOptions,
    open: impl FnOnce() -> Result<ReplayFile<S>, Failure>,
) -> Verdict {
    let result: Result<Verdict, Failure> = profile::scoped("verify", || {
        let opened = profile::scoped("load", open)?;
        let setup = opened.setup(options.data, &options.against)?;
        let (verdict, _) = opened.verify(&setup, options, |_| {});
        Ok(verdict)
    });
    result.unwrap_or_else(|failure| Verdict::refused(path, failure))
}

/// What was seen while a replay was played.
struct Findings {
    passed_checks: u32,
    split_ticks: Vec<u32>,
    desync: Option<Desync>,
}

/// The ticks between which a run went wrong, and how.
struct Desync {
    last_good_tick: u32,
    first_bad_tick: u32,
    error: Error,
}

impl Desync {
    /// The checksum mismatch that `checker` found, if any, in a run that ended on `end_tick`.
    fn from_checker(checker: &Checker<&[Check]>, end_tick: u32) -> Option<Self> {
        let first_bad_tick = checker.first_bad_tick?;
        let last_good_tick = checker.last_good_tick;
        let mut message = format!(
            "the checksums hold to tick {last_good_tick} and fail at tick {first_bad_tick}"
        );
        if first_bad_tick > end_tick {
            message += &format!(", as the run now ends at tick {end_tick}");
        }
        let help = "if the change is deliberate, `bless` writes fresh ones";
        Some(Self {
            last_good_tick,
            first_bad_tick,
            error: Error::new(message).help(help),
        })
    }

    /// Runs the paranoid checks on the run's last step, and returns the fault that they find.
    #[cold]
    fn from_paranoid<S: Simulation>(paranoid: &mut Paranoid<S>, run: &Run<S>) -> Option<Self> {
        let state = run.state();
        let invariants = run.rules().check(state);
        let fault = invariants.and_then(|()| paranoid.check(state)).err()?;
        let tick = state.tick();
        Some(Self {
            last_good_tick: tick.saturating_sub(1),
            first_bad_tick: tick,
            error: Error::new(format_args!("at tick {tick}, {fault}")),
        })
    }
}

impl<S: Simulation> ReplayFile<S> {
    /// Like [`verify`](Self::verify), on the replay's own setup, which is returned too.
    pub fn verify_as_recorded(
        &self,
        data: &Data,
        visit: impl FnMut(&mut Batch<S>),
    ) -> Result<(Verdict, Run<S>, Setup<S>)> {
        let setup = self.setup(data, &PlayOn::Recorded)?;
        let (verdict, run) = self.verify(&setup, &VerifyOptions::new(data), visit);
        Ok((verdict, run, setup))
    }

    /// Plays to the end whatever goes wrong, and calls `visit` on each tick.
    pub fn verify(
        &self,
        setup: &Setup<S>,
        options: &VerifyOptions,
        mut visit: impl FnMut(&mut Batch<S>),
    ) -> (Verdict, Run<S>) {
        let checks: &[Check] = match options.against {
            PlayOn::Recorded => &self.replay.checks,
            // The checksums mean nothing on another level or under other rules.
            PlayOn::Current | PlayOn::Level(_) => &[],
        };
        let mut checker = Checker::new(checks);
        let mut split_ticks = Vec::new();
        let mut paranoid = None;
        let mut paranoid_fault = None;
        let run = self.replay.play_until(setup, options.stop, |batch| {
            checker.visit_batch(batch);
            batch.for_each_split(|_| split_ticks.push(batch.tick()));
            if options.paranoid && paranoid_fault.is_none() {
                let run = batch.run();
                let paranoid = paranoid.get_or_insert_with(|| Paranoid::new(run, 1));
                paranoid_fault = Desync::from_paranoid(paranoid, run);
            }
            visit(batch);
        });
        let end = run.state();
        checker.finish(end.tick(), self.lacks_end());

        let mut desync = paranoid_fault.or_else(|| Desync::from_checker(&checker, end.tick()));
        if let Some(desync) = &mut desync
            && let Err(cause) = determinism::check(
                setup,
                &self.replay.inputs,
                desync.first_bad_tick,
                options.stop,
            )
        {
            desync.error = cause;
        }
        let findings = Findings {
            passed_checks: checker.passed,
            split_ticks,
            desync,
        };
        let verdict = self.verdict(setup, options, end, findings);
        (verdict, run)
    }

    fn verdict(
        &self,
        setup: &Setup<S>,
        options: &VerifyOptions,
        end: &State<S>,
        findings: Findings,
    ) -> Verdict {
        let header = &self.replay.header;
        let mut changes = Vec::new();
        let mut lost_finish = false;
        if options.against != PlayOn::Recorded
            && let Some(original) = self.original_result(options.data)
        {
            changes = original.changes_to(&Stamp::of(end));
            lost_finish = original.finished && !end.finished();
        }
        let desync = findings.desync.as_ref();
        let failure = self.worst_failure(desync, end, lost_finish);

        let level = match &options.against {
            PlayOn::Level(other) => other.to_string(),
            PlayOn::Recorded | PlayOn::Current => header.level.clone(),
        };
        // A level that was just loaded from the built-in files need not be compared with them.
        let is_built_in = options.against == PlayOn::Recorded
            && header.pinned.is_none()
            && options.data.has_no_overlay()
            && is_bundled(&level, options.data);
        let stock_id = if is_built_in {
            Some(level.clone())
        } else {
            stock_id::<S>(&level, &setup.level, options.data)
        };
        let mut played = RunSummary {
            stock: stock_id.is_some(),
            // A file can give its level any name, so a stock level goes by its own.
            level: stock_id.unwrap_or(level),
            seed: setup.seed,
            rules: setup.rules,
            players: setup.players,
            upgrades: setup.upgrades.clone(),
            marks: self.replay.all_marks().into_iter().collect(),
            assists: setup.assists.clone(),
            runner: header.runner_name().map(str::to_owned),
            pack: None,
            levels: Vec::new(),
            ticks: end.tick(),
            checks: findings.passed_checks,
            outcome: end.outcome(),
            splits: findings.split_ticks,
            hash: end.hash_hex(),
            figures: end.figures(),
            last_good_tick: desync.map(|desync| desync.last_good_tick),
            first_bad_tick: desync.map(|desync| desync.first_bad_tick),
            changes,
            recorded: header.recorded.clone(),
            finished: end.finished(),
            has_default_seed: setup.seed == S::default_seed(&setup.level),
        };
        if let Some(series) = &setup.series {
            played.add_later_levels(series, options.data);
        }
        Verdict {
            file: self.path.clone(),
            played: Some(played),
            is_truncated: self.truncation.is_some(),
            failure,
        }
    }

    fn worst_failure(
        &self,
        desync: Option<&Desync>,
        end: &State<S>,
        lost_finish: bool,
    ) -> Option<Failure> {
        let (status, error) = if let Some(desync) = desync {
            (Status::Desync, desync.error.clone())
        } else if let Some(truncation) = &self.truncation {
            (Status::Truncated, truncation.clone())
        } else if let Some(missed) = self.replay.header.expect.missed(end) {
            (Status::Failed, self.locate("expect", Error::new(missed)))
        } else if lost_finish {
            (Status::Failed, Error::new("the run no longer finishes"))
        } else {
            return None;
        };
        let error = error.in_file(self.path.display());
        Some(Failure { status, error })
    }

    /// How the run came out on the level that it was made on.
    pub(super) fn original_result(&self, data: &Data) -> Option<Stamp> {
        let header = &self.replay.header;
        // A linked level may have changed since, so the stamp is more reliable than playing again.
        if header.pinned.is_none() && header.stamped.is_some() {
            return header.stamped.clone();
        }
        let setup = self.setup(data, &PlayOn::Recorded).ok()?;
        let run = self.replay.play(&setup, |_| {});
        Some(Stamp::of(run.state()))
    }
}
