//! All that the user's folder knows of one setup: attempts, the best run, and other runs to race.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::facts::setup_hash;
use super::naming::{automatic_name_time, slug_in_name, slug_of};
use super::{FactsCache, Identity, KnownRecording, archive, list_recordings};
use crate::Error;
use crate::files::{Data, Home};
use crate::replay::{AttemptSummary, Inputs, LevelRef, Mark, ReplayFile, Splits};
use crate::sim::{Setup, Simulation};

#[doc(hidden)]
pub struct PastRuns {
    pub splits: Splits,
    /// The user's fastest fair run. It may have been played on an older version of the level.
    pub(crate) best_path: Option<PathBuf>,
    /// Anyone's finished runs of the level, the fastest first.
    pub(crate) finished: Vec<ListedRun>,
    /// Each set of upgrades that those were played with.
    pub upgrade_sets: BTreeSet<Vec<String>>,
    /// Why a file could not be read, which leaves the rest incomplete.
    pub(crate) faults: Vec<Error>,
}

/// A run in the library.
#[derive(Clone)]
pub(crate) struct ListedRun {
    pub path: PathBuf,
    pub ticks: u32,
    pub runner_name: Option<String>,
    pub is_own: bool,
}

impl PastRuns {
    /// Goes through the user's recordings. This waits on the disk, and plays any that are new.
    pub fn find<S: Simulation>(
        level: &LevelRef,
        setup: &Setup<S>,
        home: &Home,
        data: &Data,
    ) -> Self {
        let mut faults = Vec::new();
        let identity = Identity::read(home).map_err(|error| faults.push(error));
        let identity = identity.unwrap_or_default();
        let slug = slug_of(level, setup);
        let archived = archive::read(home, &slug).map_err(|error| faults.push(error));
        let wanted_hash = setup_hash(setup);
        // Only a name that is no path is sure to mean one level, and so lets times carry over.
        let has_lasting_name = matches!(level, LevelRef::Bundled(_));

        let mut attempts = Vec::new();
        let mut finished = Vec::new();
        let mut upgrade_sets = BTreeSet::new();
        let mut counted = BTreeSet::new();
        for seen in candidates::<S>(level, &slug, home, data) {
            let facts = &seen.facts;
            let is_of_setup = facts.setup_hash == wanted_hash;
            let is_of_level = is_of_setup || facts.slug == slug;
            if !facts.is_sound || !is_of_level {
                continue;
            }
            let is_own = identity.owns(&seen);
            if facts.summary.finished {
                finished.push(ListedRun::of(&seen, is_own));
                upgrade_sets.insert(facts.upgrades.clone());
            }
            // A copy of a file is no second attempt.
            let key = (facts.summary.recorded.clone(), facts.end_hash.clone());
            if is_own && facts.is_attempt && counted.insert(key) {
                let summary = match is_of_setup {
                    true => Some(facts.summary.clone()),
                    false if has_lasting_name => carry_over(&seen, setup),
                    false => None,
                };
                attempts.extend(summary.map(|summary| (summary, Some(seen.path))));
            }
        }
        for old in archived.unwrap_or_default() {
            let key = (old.summary.recorded.clone(), old.end_hash);
            if old.setup_hash == wanted_hash && counted.insert(key) {
                attempts.push((old.summary, None));
            }
        }
        attempts.sort_by(|(one, _), (other, _)| one.recorded.cmp(&other.recorded));
        finished.sort_by_key(|run| run.ticks);

        let best_path = attempts
            .iter()
            .filter_map(|(summary, path)| Some((summary.fair_ticks()?, path.as_ref()?)))
            .min_by_key(|&(ticks, _)| ticks)
            .map(|(_, path)| path.clone());
        let mut splits = Splits::default();
        for (summary, _) in attempts {
            splits.add(summary);
        }
        Self {
            splits,
            best_path,
            finished,
            upgrade_sets,
            faults,
        }
    }

    /// The inputs of the user's fastest fair run.
    pub fn best_inputs<S: Simulation>(&self) -> Option<Inputs<S::Action>> {
        let opened = ReplayFile::<S>::open(self.best_path.as_ref()?).ok()?;
        Some(opened.replay.inputs)
    }
}

impl ListedRun {
    fn of(seen: &KnownRecording, is_own: bool) -> Self {
        Self {
            path: seen.path.clone(),
            ticks: seen.facts.summary.ticks,
            runner_name: seen.facts.runner.name.clone(),
            is_own,
        }
    }
}

/// The facts of each recording that may be of the level, and of any others that are known already.
fn candidates<S: Simulation>(
    level: &LevelRef,
    slug: &str,
    home: &Home,
    data: &Data,
) -> Vec<KnownRecording> {
    // A level's file may have been renamed since it was played, so every recording is looked at.
    // A page cannot spare the time for that.
    let goes_by_name = cfg!(page) || matches!(level, LevelRef::Bundled(_));
    let is_for_other_level =
        |path: &Path| automatic_name_time(path).is_some() && slug_in_name(path) != Some(slug);
    let cache = FactsCache::read::<S>(home);
    let mut recordings = Vec::new();
    for path in list_recordings(home) {
        if goes_by_name && is_for_other_level(&path) {
            recordings.extend(cache.get(&path));
        } else if !super::is_being_recorded(&path) {
            recordings.push(cache.facts::<S>(&path, data));
        }
    }
    cache.save(&recordings, home);
    recordings
}

/// An attempt at an older version of a level as it goes on `setup`, if it does as well there.
fn carry_over<S: Simulation>(seen: &KnownRecording, setup: &Setup<S>) -> Option<AttemptSummary> {
    if seen.facts.upgrades != setup.upgrades || seen.facts.players != setup.players {
        return None;
    }
    let replay = ReplayFile::<S>::open(&seen.path).ok()?.replay;
    let played_on = replay.header.setup(replay.header.pinned.clone()?);
    let is_default = |setup: &Setup<S>| setup.seed == S::default_seed(&setup.level);
    let is_same_seed =
        played_on.seed == setup.seed || (is_default(&played_on) && is_default(setup));
    // An assisted run would not go the same way without its assists.
    if !is_same_seed || replay.all_marks().contains(&Mark::Assisted) {
        return None;
    }
    seen.facts.summary.carried_over(&replay.inputs, setup)
}
