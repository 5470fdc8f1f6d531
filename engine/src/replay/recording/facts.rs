//! What ranking and pruning need to know of each recording, and a cache of it.
//!
//! The cache only saves playing a file again. Any figure that is shown comes from playing.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};

use super::identity::Runner;
use super::naming::{automatic_stem, slug_of_header};
use crate::codec;
use crate::files::{self, Data, Home, file_name, write_atomically};
use crate::replay::verdict::Failure;
use crate::replay::{
    AttemptSummary, LevelRef, Mark, PlayOn, ReplayFile, Status, Verdict, VerifyOptions, is_bundled,
    level_hash,
};
use crate::sim::{Setup, Simulation};

/// What playing a recording showed.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Facts {
    /// The level, or the pack of a whole-game run. It is `None` if the file could not be played.
    pub level: Option<String>,
    /// How an automatic name for the run would start.
    pub(super) slug: String,
    /// Each level of a whole-game run.
    levels: Vec<String>,
    pub(super) players: usize,
    pub(super) upgrades: Vec<String>,
    /// Whether it competes for a record: it is on a stock level with its default seed, or does as
    /// well there as on the version that it was played on.
    is_ranked: bool,
    /// Whether it verifies.
    pub(super) is_sound: bool,
    /// Whether it is a player's try from the level's start, and not a tool's run or practice.
    pub(super) is_attempt: bool,
    pub(super) setup_hash: u64,
    pub(super) summary: AttemptSummary,
    pub runner: Runner,
    /// The name that the game gave the file, without any number, if it is a sound recording.
    pub(super) automatic_stem: Option<String>,
    /// The hash of the last state.
    pub(super) end_hash: String,
    /// Whether the same file is sure to give the same facts again.
    is_lasting: bool,
}

impl Facts {
    /// Verifies a recording.
    fn examine<S: Simulation>(path: &Path, data: &Data) -> (Verdict, Self) {
        let open = || {
            let opened = ReplayFile::<S>::open(path)?;
            let setup = opened.setup(data, &PlayOn::Recorded)?;
            Ok::<_, Failure>((opened, setup))
        };
        match open() {
            Ok((opened, setup)) => Self::play(&opened, &setup, data),
            Err(failure) => {
                let facts = Self {
                    // A file that cannot be read now may be readable later.
                    is_lasting: failure.status != Status::Unusable,
                    ..Self::default()
                };
                (Verdict::refused(path, failure), facts)
            }
        }
    }

    fn play<S: Simulation>(
        opened: &ReplayFile<S>,
        setup: &Setup<S>,
        data: &Data,
    ) -> (Verdict, Self) {
        let mut splits = Vec::new();
        let (verdict, _) = opened.verify(setup, &VerifyOptions::new(data), |batch| {
            batch.for_each_split(|place| splits.push((place, batch.tick())));
        });
        let run = verdict.played.as_ref().expect("it has just been played");
        let header = &opened.replay.header;
        let is_sound = verdict.status() == Status::Ok;
        let is_help = |mark: &Mark| matches!(mark, Mark::Rewound | Mark::Slowed | Mark::Assisted);
        let summary = AttemptSummary {
            recorded: header.recorded.clone(),
            ticks: run.ticks,
            finished: run.finished,
            fair: is_sound && run.marks.is_empty(),
            splits,
        };
        let is_carried_over =
            || run.has_default_seed && holds_on_stock_level(opened, &summary, data);
        let facts = Self {
            level: Some(run.subject().to_owned()),
            slug: slug_of_header(header),
            levels: run.levels.clone(),
            players: run.players,
            upgrades: run.upgrades.iter().map(|&name| name.to_owned()).collect(),
            is_ranked: verdict.is_ranked() || is_carried_over(),
            is_sound,
            is_attempt: is_sound && run.ticks > 0 && run.marks.iter().all(is_help),
            setup_hash: setup_hash(setup),
            summary,
            runner: Runner::of(&opened.replay),
            automatic_stem: automatic_stem(header).filter(|_| is_sound),
            end_hash: run.hash.clone(),
            // A linked replay changes with its level's file.
            is_lasting: header.pinned.is_some(),
        };
        (verdict, facts)
    }

    /// What the run competes for a record in, if anything: its levels, upgrades and players.
    pub(super) fn record_category(&self) -> Option<(&str, &[String], &[String], usize)> {
        let level = self.level.as_deref().filter(|_| self.is_ranked)?;
        Some((level, &self.levels, &self.upgrades, self.players))
    }
}

/// Whether a fair run of another version of a bundled level finishes the stock one in no more time.
fn holds_on_stock_level<S: Simulation>(
    opened: &ReplayFile<S>,
    summary: &AttemptSummary,
    data: &Data,
) -> bool {
    let built_in = data.without_overlay();
    let header = &opened.replay.header;
    if summary.fair_ticks().is_none()
        || header.series.is_some()
        || !is_bundled(&header.level, &built_in)
    {
        return false;
    }
    let stock = PlayOn::Level(LevelRef::Bundled(header.level.clone()));
    let setup = opened.setup(&built_in, &stock);
    setup.is_ok_and(|setup| {
        summary
            .carried_over(&opened.replay.inputs, &setup)
            .is_some()
    })
}

/// The same for runs with the same levels, seed, rules, upgrades and players. The history keeps it.
pub(super) fn setup_hash<S: Simulation>(setup: &Setup<S>) -> u64 {
    let setups = setup.of_each_level();
    let levels = Vec::from_iter(setups.iter().map(|setup| level_hash::<S>(&setup.level)));
    let is_series = setup.series.is_some();
    let parts = (levels, is_series, setup.seed, setup.rules, &setup.upgrades);
    let parts = (parts, setup.players as u32);
    codec::hash(&codec::encode_state(&parts))
}

/// The facts of the recordings that have been seen, as kept in the user's folder.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct FactsCache {
    /// Identifies the build, since another may judge the same file otherwise.
    build: u64,
    /// By the file's name: a hash of its size and dates, and its facts.
    files: BTreeMap<String, (u64, Facts)>,
}

impl FactsCache {
    /// A cache that is missing, damaged or another build's is empty.
    pub fn read<S: Simulation>(home: &Home) -> Self {
        let build = build_hash::<S>();
        let bytes = files::read(&home.recordings_cache()).unwrap_or_default();
        match serde_json::from_slice::<Self>(&bytes) {
            Ok(cache) if cache.build == build => cache,
            _ => Self {
                build,
                files: BTreeMap::new(),
            },
        }
    }

    /// What is known of a recording, unless the file has changed since.
    pub fn get(&self, path: &Path) -> Option<KnownRecording> {
        let (version, facts) = self.files.get(&file_name(path))?;
        let seen = KnownRecording {
            path: path.to_owned(),
            version: *version,
            facts: facts.clone(),
        };
        seen.is_unchanged().then_some(seen)
    }

    /// Like [`get`](Self::get), but plays a recording that is not known.
    pub fn facts<S: Simulation>(&self, path: &Path, data: &Data) -> KnownRecording {
        self.get(path)
            .unwrap_or_else(|| KnownRecording::examine::<S>(path, data).1)
    }

    /// Makes the cache hold these recordings alone. If it cannot be written, only time is lost.
    pub fn save(mut self, recordings: &[KnownRecording], home: &Home) {
        let mut files = BTreeMap::new();
        for seen in recordings.iter().filter(|seen| seen.facts.is_lasting) {
            let name = file_name(&seen.path);
            files.insert(name, (seen.version, seen.facts.clone()));
        }
        if files == self.files {
            return;
        }
        self.files = files;
        if let Ok(bytes) = serde_json::to_vec(&self) {
            let _ = write_atomically(&home.recordings_cache(), &bytes);
        }
    }
}

/// One version of a recording's file, and its facts.
pub(crate) struct KnownRecording {
    pub path: PathBuf,
    version: u64,
    pub facts: Facts,
}

impl KnownRecording {
    /// Verifies a recording.
    pub fn examine<S: Simulation>(path: &Path, data: &Data) -> (Verdict, Self) {
        // The version is taken first, so that a change during the work shows later.
        let version = file_version(path);
        let (verdict, facts) = Facts::examine::<S>(path, data);
        let seen = Self {
            path: path.to_owned(),
            version,
            facts,
        };
        (verdict, seen)
    }

    pub(super) fn is_unchanged(&self) -> bool {
        file_version(&self.path) == self.version
    }
}

fn file_version(path: &Path) -> u64 {
    let version = files::info(path).ok().map(|info| {
        let age = info
            .modified
            .map(|time| time.duration_since(UNIX_EPOCH).ok());
        (info.size_bytes, age, info.revision)
    });
    codec::hash(&codec::encode_state(&version))
}

fn build_hash<S: Simulation>() -> u64 {
    let files: Vec<_> = S::files()
        .into_iter()
        .map(|(path, bytes)| (path, codec::hash(bytes)))
        .collect();
    let engine_version = env!("CARGO_PKG_VERSION");
    let build = (engine_version, S::NAME, S::VERSION, S::RULES, files);
    codec::hash(&codec::encode_state(&build))
}
