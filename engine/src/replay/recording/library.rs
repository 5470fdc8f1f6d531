//! The user's folder of recordings: listing it, finding the best runs, and deleting old ones.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::civil::Date;

use super::naming::{automatic_name_time, is_named_for};
use crate::files::{Data, Home, list_folder};
use crate::replay::{
    Replay, ReplayFile, Status, Verdict, VerifyOptions, is_replay_name, verify_with,
};
use crate::sim::{Setup, Simulation};

/// How many automatic recordings are kept, if that can be done without losing one that matters.
const MAX_AUTOMATIC_RECORDINGS: usize = 1000;

pub(crate) fn list_recordings(home: &Home) -> Vec<PathBuf> {
    let mut paths = list_folder(&home.replays()).unwrap_or_default();
    paths.retain(|path| is_replay_name(path) && path.is_file());
    paths
}

/// The fastest verified, finished and unassisted run for each level and set of upgrades.
///
/// Runs that can set a record (a stock level on its default seed) are ranked apart from the rest.
pub(crate) fn best_runs<'a>(verdicts: impl IntoIterator<Item = &'a Verdict>) -> Vec<&'a Verdict> {
    let mut best = BTreeMap::new();
    for verdict in verdicts {
        let Some(run) = &verdict.played else { continue };
        if verdict.status() != Status::Ok || !run.finished || !run.marks.is_empty() {
            continue;
        }
        let category = (&run.level, &run.upgrades, verdict.is_ranked());
        let (best_ticks, best_verdict) = best.entry(category).or_insert((run.ticks, verdict));
        if run.ticks < *best_ticks {
            *best_ticks = run.ticks;
            *best_verdict = verdict;
        }
    }
    best.into_values().map(|(_, verdict)| verdict).collect()
}

/// The fastest verified, finished and unassisted recording that has exactly this setup.
pub(crate) fn find_best<S: Simulation>(
    home: &Home,
    level: &str,
    setup: &Setup<S>,
    data: &Data,
) -> Option<Replay<S>> {
    let mut best = None;
    let mut best_ticks = u32::MAX;
    for path in list_recordings(home) {
        let is_for_other_level =
            automatic_name_time(&path).is_some() && !is_named_for(&path, level);
        if is_for_other_level {
            continue;
        }
        let Ok(opened) = ReplayFile::<S>::open(&path) else {
            continue;
        };
        // A file's own claims are only used to skip playing the runs that cannot win.
        if opened.replay.inputs.ticks() >= best_ticks || !claims_fair_finish(&opened.replay, setup)
        {
            continue;
        }
        let (verdict, run) = opened.verify(setup, &VerifyOptions::new(data), |_| {});
        if verdict.status() == Status::Ok && run.state().finished() {
            best_ticks = run.state().tick();
            best = Some(opened.replay);
        }
    }
    best
}

/// Whether the header says that the run finished, unassisted, with exactly this setup.
fn claims_fair_finish<S: Simulation>(replay: &Replay<S>, setup: &Setup<S>) -> bool {
    let header = &replay.header;
    let (Some(stamp), Some(level)) = (&header.stamped, &header.pinned) else {
        return false;
    };
    stamp.finished && header.all_marks().is_empty() && header.setup(Arc::clone(level)) == *setup
}

/// Deletes the oldest automatic recordings past the limit, and returns how many it deleted.
pub(crate) fn prune<S: Simulation>(home: &Home, data: &Data) -> usize {
    let today = jiff::ZonedDateTime::now().date();
    prune_to::<S>(MAX_AUTOMATIC_RECORDINGS, today, home, data)
}

/// Like [`prune`], for any limit and date.
///
/// It keeps today's runs, best runs, files that the user named, and files that do not verify.
pub(in crate::replay) fn prune_to<S: Simulation>(
    max_recordings: usize,
    today: Date,
    home: &Home,
    data: &Data,
) -> usize {
    let mut automatic = Vec::new();
    for path in list_recordings(home) {
        if let Some(time) = automatic_name_time(&path) {
            automatic.push((time, path));
        }
    }
    automatic.sort();
    let mut excess = automatic.len().saturating_sub(max_recordings);
    if excess == 0 {
        return 0;
    }

    // Verifying stays on one core, because the game needs the other.
    let verdicts: Vec<Verdict> = automatic
        .iter()
        .map(|(_, path)| verify_with::<S>(path, &VerifyOptions::new(data)))
        .collect();
    let best_paths: Vec<&Path> = best_runs(&verdicts)
        .into_iter()
        .map(|verdict| verdict.file.as_path())
        .collect();

    let mut deleted = 0;
    for ((time, path), verdict) in automatic.iter().zip(&verdicts) {
        let Some(run) = &verdict.played else { continue };
        let is_expendable = time.date() < today
            && is_named_for(path, &run.level)
            && verdict.status() == Status::Ok
            && !best_paths.contains(&path.as_path());
        if !is_expendable {
            continue;
        }
        if fs::remove_file(path).is_ok() {
            deleted += 1;
        }
        excess -= 1;
        if excess == 0 {
            break;
        }
    }
    deleted
}
