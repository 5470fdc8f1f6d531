//! The user's folder of recordings: listing it, and finding the best runs.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::facts::{Facts, KnownRecording};
use super::identity::Identity;
use crate::files::{Home, is_file, list_folder};
use crate::replay::is_replay_name;

pub(crate) fn list_recordings(home: &Home) -> Vec<PathBuf> {
    let mut paths = list_folder(&home.replays()).unwrap_or_default();
    paths.retain(|path| is_replay_name(path) && is_file(path));
    paths
}

/// The records: the user's fastest fair run of each stock level and set of upgrades.
pub(crate) fn records<'a>(
    recordings: impl IntoIterator<Item = &'a KnownRecording>,
    identity: &Identity,
) -> Vec<&'a KnownRecording> {
    let own = recordings.into_iter().filter(|seen| identity.owns(seen));
    fastest_of_each(own, Facts::record_category)
}

/// The fastest verified, finished and unassisted run in each category. The first wins a tie.
pub(super) fn fastest_of_each<'a, C: Ord>(
    recordings: impl IntoIterator<Item = &'a KnownRecording>,
    category: impl Fn(&'a Facts) -> Option<C>,
) -> Vec<&'a KnownRecording> {
    let mut fastest = BTreeMap::new();
    for seen in recordings {
        if seen.facts.summary.fair_ticks().is_some()
            && let Some(category) = category(&seen.facts)
        {
            let best: &mut &KnownRecording = fastest.entry(category).or_insert(seen);
            if seen.facts.summary.fair_ticks() < best.facts.summary.fair_ticks() {
                *best = seen;
            }
        }
    }
    fastest.into_values().collect()
}
