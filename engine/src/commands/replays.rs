//! The command `replays`, which lists the user's recordings.

use std::path::Path;

use super::batch::BatchItem;
use super::queue::work_through;
use super::verify::print_verdict;
use super::{Environment, Exit};
use crate::app::print_message;
use crate::files::{Data, Home};
use crate::replay::{
    FactsCache, Identity, KnownRecording, LevelRef, Verdict, list_recordings, records,
};
use crate::sim::Simulation;
use crate::wording::printable;
use crate::{Error, Result};

#[derive(clap::Args)]
pub(super) struct Replays {
    /// Only the recordings of this level, by its id or its file
    #[arg(long, value_name = "LEVEL")]
    level: Option<String>,
    /// Only the records: your fastest unassisted run of each stock level and set of upgrades
    #[arg(long)]
    best: bool,
    /// Print a line of JSON for each file, as `verify` does
    #[arg(long)]
    json: bool,
}

/// The names that a recording may have for the wanted level. With none, every level is wanted.
struct LevelFilter(Vec<String>);

impl LevelFilter {
    fn new(level: Option<String>, home: &Home) -> Self {
        let Some(level) = level else {
            return Self(Vec::new());
        };
        // A recording names its level's file from its own folder.
        let any_recording = home.replays().join("run.replay");
        let from_recordings = LevelRef::named(&level, Path::new("")).name_in(&any_recording);
        Self(vec![level, from_recordings])
    }

    fn accepts(&self, seen: &KnownRecording) -> bool {
        let level = seen.facts.level.as_ref();
        self.0.is_empty() || level.is_some_and(|level| self.0.contains(level))
    }
}

impl Replays {
    pub fn run<S: Simulation>(self, environment: &Environment) -> Result<Exit> {
        let home = environment.home()?;
        let data = &environment.data;
        let cache = FactsCache::read::<S>(&home);
        let filter = LevelFilter::new(self.level, &home);
        let paths = list_recordings(&home).into_iter();
        let items: Vec<BatchItem> = paths.map(BatchItem::from_folder).collect();

        let mut listed_count = 0;
        let mut list = |verdict: &Verdict| {
            listed_count += 1;
            print_verdict(verdict, self.json).map(drop)
        };
        let recordings = if self.best {
            let look_up = |item: &BatchItem| cache.facts::<S>(&item.path, data);
            let mut recordings = work_through(&items, look_up, |_, _| Ok(()))?;
            let identity = Identity::read(&home).map_err(Error::unusable)?;
            for verdict in verify_records::<S>(&filter, &mut recordings, &identity, data) {
                list(&verdict)?;
            }
            recordings
        } else {
            let examine = |item: &BatchItem| examine_if_wanted::<S>(&filter, item, &cache, data);
            let results = work_through(&items, examine, |_, (verdict, _)| match verdict {
                Some(verdict) => list(verdict),
                None => Ok(()),
            })?;
            results.into_iter().map(|(_, seen)| seen).collect()
        };
        cache.save(&recordings, &home);

        if listed_count == 0 {
            let message = format!("There are none in {}", home.replays().display());
            print_message(printable(&message));
        }
        Ok(Exit::Yes)
    }
}

/// A recording of another level than the wanted one gets no verdict.
fn examine_if_wanted<S: Simulation>(
    filter: &LevelFilter,
    item: &BatchItem,
    cache: &FactsCache,
    data: &Data,
) -> (Option<Verdict>, KnownRecording) {
    if let Some(seen) = cache.get(&item.path)
        && !filter.accepts(&seen)
    {
        return (None, seen);
    }
    let (verdict, seen) = KnownRecording::examine::<S>(&item.path, data);
    (filter.accepts(&seen).then_some(verdict), seen)
}

/// Plays the runs that seem to be the records, and chooses again if any was misjudged.
fn verify_records<S: Simulation>(
    filter: &LevelFilter,
    recordings: &mut [KnownRecording],
    identity: &Identity,
    data: &Data,
) -> Vec<Verdict> {
    loop {
        let mut verdicts = Vec::new();
        let mut corrections = Vec::new();
        let wanted = recordings.iter().filter(|seen| filter.accepts(seen));
        for record in records(wanted, identity) {
            let (verdict, seen) = KnownRecording::examine::<S>(&record.path, data);
            verdicts.push(verdict);
            if seen.facts != record.facts {
                corrections.push(seen);
            }
        }
        if corrections.is_empty() {
            return verdicts;
        }
        for correction in corrections {
            if let Some(seen) = recordings
                .iter_mut()
                .find(|seen| seen.path == correction.path)
            {
                *seen = correction;
            }
        }
    }
}
