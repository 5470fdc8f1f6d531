//! Deleting old recordings, and only those that nobody will miss.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use jiff::civil::Date;

use super::facts::{FactsCache, KnownRecording};
use super::library::{fastest_of_each, list_recordings};
use super::naming::{automatic_name_time, slug_in_name};
use super::{Identity, archive};
use crate::files::{self, Data, Home, numbered};
use crate::sim::Simulation;
use crate::time;

/// How many automatic recordings are kept, if that can be done without losing one that matters.
/// A browser's store holds only a few megabytes.
const MAX_AUTOMATIC_RECORDINGS: usize = if cfg!(page) { 200 } else { 1000 };

/// Deletes the oldest automatic recordings past the limit, and returns how many it deleted.
pub(crate) fn prune<S: Simulation>(home: &Home, data: &Data) -> usize {
    let today = time::local_now().date();
    prune_to::<S>(MAX_AUTOMATIC_RECORDINGS, today, home, data)
}

/// Like [`prune`], for any limit and date.
///
/// It keeps today's runs, the best of each setup, renamed files, other people's runs, and files
/// that do not verify. The times of those that it deletes go on counting in the user's splits.
pub(in crate::replay) fn prune_to<S: Simulation>(
    max_recordings: usize,
    today: Date,
    home: &Home,
    data: &Data,
) -> usize {
    let paths = list_recordings(home);
    if paths.len() <= max_recordings {
        return 0;
    }
    let Ok(identity) = Identity::read(home) else {
        return 0;
    };
    // Verifying stays on one core, because the game needs the other.
    let cache = FactsCache::read::<S>(home);
    let recordings: Vec<KnownRecording> = paths
        .iter()
        .map(|path| cache.facts::<S>(path, data))
        .collect();
    cache.save(&recordings, home);

    let own = recordings.iter().filter(|seen| identity.owns(seen));
    let fastest = fastest_of_each(own, |facts| Some(facts.setup_hash));
    let best_paths: BTreeSet<_> = fastest.into_iter().map(|seen| &seen.path).collect();
    let mut automatic = automatic_recordings(&recordings);
    automatic.retain(|seen| identity.owns(seen));
    // Of those from one second the last goes first, so that the rest still count as automatic.
    automatic.reverse();
    automatic.sort_by_cached_key(|seen| automatic_name_time(&seen.path));

    let excess = automatic.len().saturating_sub(max_recordings);
    let is_expendable = |seen: &&KnownRecording| {
        let is_old = automatic_name_time(&seen.path).is_some_and(|time| time.date() < today);
        is_old && !best_paths.contains(&seen.path)
    };
    let mut by_level: BTreeMap<&str, Vec<&KnownRecording>> = BTreeMap::new();
    for seen in automatic.into_iter().filter(is_expendable).take(excess) {
        let slug = slug_in_name(&seen.path).unwrap_or_default();
        by_level.entry(slug).or_default().push(seen);
    }
    let mut deleted = 0;
    for (slug, expendable) in by_level {
        if archive::add(home, slug, &expendable).is_err() {
            continue;
        }
        for seen in expendable {
            if seen.is_unchanged() && files::remove(&seen.path).is_ok() {
                deleted += 1;
            }
        }
    }
    deleted
}

/// The recordings that verify, and that still have the names that the game gave them.
///
/// The game numbers a name only if another run has the number before, so a number that does not
/// follow one was added by the user.
pub(crate) fn automatic_recordings<'a>(
    recordings: impl IntoIterator<Item = &'a KnownRecording>,
) -> Vec<&'a KnownRecording> {
    let by_path: BTreeMap<&Path, &KnownRecording> = recordings
        .into_iter()
        .map(|seen| (seen.path.as_path(), seen))
        .collect();
    let mut automatic = Vec::new();
    for (path, first) in &by_path {
        let Some(stem) = &first.facts.automatic_stem else {
            continue;
        };
        if **path != path.with_file_name(format!("{stem}.replay")) {
            continue;
        }
        let mut end_hashes = BTreeSet::new();
        for number in 1.. {
            let Some(&seen) = by_path.get(numbered(path, number).as_path()) else {
                break;
            };
            let is_copy = !end_hashes.insert(&seen.facts.end_hash);
            if is_copy || seen.facts.automatic_stem.as_ref() != Some(stem) {
                break;
            }
            automatic.push(seen);
        }
    }
    automatic
}
