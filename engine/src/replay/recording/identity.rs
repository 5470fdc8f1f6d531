//! Telling the user's own recordings from those that were copied in.
//!
//! Each user's folder has a random id, which goes in the stamp of each recording. Release 0.1 wrote
//! none. Such a run is the user's if it was there before the id was, or has the game's own name.

use std::collections::BTreeMap;
use std::path::Path;

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use super::naming::{automatic_name_time, toggle_kept};
use super::{KnownRecording, ledger, list_recordings};
use crate::files::Home;
use crate::replay::{Replay, ReplayFile};
use crate::sim::Simulation;
use crate::{Result, codec, time};

/// Who the user is. The default is for a folder in which nothing has been recorded with an id.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Identity {
    format: u32,
    id: Option<u32>,
    /// Whether the runs of each key are the user's, where that has been settled.
    claims: BTreeMap<u32, bool>,
}

/// What a recording says of who played it.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Runner {
    pub name: Option<String>,
    has_id: bool,
    /// The runner's id, or else a number for this one run.
    key: u32,
}

impl Runner {
    pub(super) fn of<S: Simulation>(replay: &Replay<S>) -> Self {
        let header = &replay.header;
        let date = header.recorded.as_ref().and_then(|date| date.parse().ok());
        let run_key = || date.map_or_else(|| replay.inputs.hash() as u32, key_of_date);
        Self {
            name: header.runner_name().map(str::to_owned),
            has_id: header.runner_id().is_some(),
            key: header.runner_id().unwrap_or_else(run_key),
        }
    }
}

fn key_of_date(date: DateTime) -> u32 {
    codec::hash(date.to_string().as_bytes()) as u32
}

impl Identity {
    pub fn read(home: &Home) -> Result<Self> {
        Ok(ledger::read(&home.identity())?.unwrap_or_default())
    }

    /// The user's id, which is made if there is none yet.
    pub(super) fn own_id<S: Simulation>(home: &Home) -> Result<Option<u32>> {
        match ledger::read::<Self>(&home.identity())? {
            Some(identity) => Ok(identity.id),
            None => Ok(Self::change::<S>(home, |_| {})?.id),
        }
    }

    /// Settles whether a runner's runs are the user's own, as they are from another computer.
    pub fn claim<S: Simulation>(home: &Home, runner: &Runner, is_own: bool) -> Result<Self> {
        Self::change::<S>(home, |identity| {
            identity.claims.insert(runner.key, is_own);
        })
    }

    fn change<S: Simulation>(home: &Home, change: impl FnOnce(&mut Self)) -> Result<Self> {
        ledger::change(&home.identity(), |stored| {
            let mut identity = stored.unwrap_or_else(|| Self::adopting_all_in::<S>(home));
            change(&mut identity);
            identity
        })
    }

    /// A new identity, which claims the runs with no id so that they can be renamed.
    fn adopting_all_in<S: Simulation>(home: &Home) -> Self {
        let key_of = |path: &Path| {
            if let Some(date) = automatic_name_time(path) {
                return Some(key_of_date(date));
            }
            let runner = Runner::of(&ReplayFile::<S>::open(path).ok()?.replay);
            (!runner.has_id).then_some(runner.key)
        };
        let paths = list_recordings(home);
        let keys = paths.iter().filter_map(|path| key_of(path));
        // The id need only differ from a friend's. It is no secret.
        let entropy = format!("{:?} {home:?}", time::local_now());
        Self {
            format: ledger::FORMAT,
            id: Some(codec::hash(entropy.as_bytes()) as u32),
            claims: keys.map(|key| (key, true)).collect(),
        }
    }

    /// Whether a run has this folder's own id. Claims go by id, so it cannot be disowned alone.
    pub fn has_played(&self, runner: &Runner) -> bool {
        runner.has_id && self.id == Some(runner.key)
    }

    pub fn owns(&self, seen: &KnownRecording) -> bool {
        let runner = &seen.facts.runner;
        if let Some(&is_own) = self.claims.get(&runner.key) {
            is_own
        } else if runner.has_id {
            self.has_played(runner)
        } else {
            let has_automatic_name = toggle_kept(&seen.path).is_some();
            self.id.is_none() || has_automatic_name
        }
    }
}
