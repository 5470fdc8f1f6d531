//! The user's folder of recordings: what is in it, which runs are the best, and what may be cleared away.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::civil::Date;

use super::naming::{automatic_moment, is_named_for};
use crate::files::{Data, Home, list_folder};
use crate::replay::{Checking, Opened, Replay, Status, Verdict, is_replay_name, verify_with};
use crate::sim::{Setup, Simulation};

/// How many automatic recordings are kept, if that can be done without losing one that matters.
const MAX_AUTOMATIC: usize = 1000;

pub(crate) fn list_recordings(home: &Home) -> Vec<PathBuf> {
    list_folder(&home.replays())
        .into_iter()
        .flatten()
        .filter(|path| is_replay_name(path) && path.is_file())
        .collect()
}

/// The fastest sound, finished and unassisted run of each level and set of upgrades. Runs that can set a record
/// (a stock level on its default seed) are ranked apart from those that cannot.
pub(crate) fn best_runs<'a>(verdicts: impl IntoIterator<Item = &'a Verdict>) -> Vec<&'a Verdict> {
    let mut best = BTreeMap::new();
    for verdict in verdicts
        .into_iter()
        .filter(|verdict| verdict.status() == Status::Ok)
    {
        if let Some(run) = verdict
            .played
            .as_ref()
            .filter(|run| run.finished && run.marks.is_empty())
        {
            let category = (&run.level, &run.upgrades, verdict.is_ranked());
            let held = best.entry(category).or_insert((run.ticks, verdict));
            if run.ticks < held.0 {
                *held = (run.ticks, verdict);
            }
        }
    }
    best.into_values().map(|(_, verdict)| verdict).collect()
}

/// The fastest sound, finished and unassisted recording that has exactly this setup.
pub(crate) fn find_best<S: Simulation>(
    home: &Home,
    level: &str,
    setup: &Setup<S>,
    data: &Data,
) -> Option<Replay<S>> {
    let could_be = |path: &PathBuf| automatic_moment(path).is_none() || is_named_for(path, level);
    let mut best: Option<(u32, Replay<S>)> = None;
    for opened in list_recordings(home)
        .into_iter()
        .filter(could_be)
        .filter_map(|path| Opened::<S>::open(&path).ok())
    {
        // What a file claims only spares the playing of those that cannot win.
        let Replay { header, inputs, .. } = &opened.replay;
        let is_contender = header.stamped.as_ref().is_some_and(|stamp| stamp.finished)
            && best
                .as_ref()
                .is_none_or(|(ticks, _)| inputs.ticks() < *ticks)
            && header.all_marks().is_empty()
            && header
                .pinned
                .as_ref()
                .is_some_and(|level| header.setup(Arc::clone(level)) == *setup);
        if is_contender {
            let (verdict, run) = opened.judge(setup, &Checking::printable(data), |_| {});
            if verdict.status() == Status::Ok && run.state().finished() {
                best = Some((run.state().tick(), opened.replay));
            }
        }
    }
    best.map(|(_, replay)| replay)
}

/// Deletes the oldest automatic recordings past the cap, and returns how many.
pub(crate) fn prune<S: Simulation>(home: &Home, data: &Data) -> usize {
    prune_to::<S>(MAX_AUTOMATIC, jiff::ZonedDateTime::now().date(), home, data)
}

/// Spares today's runs, best runs, files that the user named, and any file that does not verify.
pub(in crate::replay) fn prune_to<S: Simulation>(
    cap: usize,
    today: Date,
    home: &Home,
    data: &Data,
) -> usize {
    let recordings = list_recordings(home).into_iter();
    let mut automatic: Vec<_> = recordings
        .filter_map(|path| Some((automatic_moment(&path)?, path)))
        .collect();
    automatic.sort();
    let excess = automatic.len().saturating_sub(cap);
    if excess == 0 {
        return 0;
    }
    // One core is enough, and the game needs the other.
    let verdicts: Vec<Verdict> = automatic
        .iter()
        .map(|(_, path)| verify_with::<S>(path, &Checking::printable(data)))
        .collect();
    let best: Vec<&Path> = best_runs(&verdicts)
        .into_iter()
        .map(|verdict| verdict.file.as_path())
        .collect();
    let expendable = automatic
        .iter()
        .zip(&verdicts)
        .filter(|((moment, path), verdict)| {
            let is_unrenamed = verdict
                .played
                .as_ref()
                .is_some_and(|run| is_named_for(path, &run.level));
            moment.date() < today
                && is_unrenamed
                && verdict.status() == Status::Ok
                && !best.contains(&path.as_path())
        });
    expendable
        .take(excess)
        .filter(|((_, path), _)| std::fs::remove_file(path).is_ok())
        .count()
}
