//! The attempts whose recordings have been pruned, in a file for each level.

use serde::{Deserialize, Serialize};

use super::{KnownRecording, ledger};
use crate::Result;
use crate::files::Home;
use crate::replay::AttemptSummary;

#[derive(Default, Serialize, Deserialize)]
struct Archive {
    format: u32,
    attempts: Vec<Archived>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Archived {
    pub setup_hash: u64,
    /// With the date, this identifies the attempt, so it counts once even if its recording exists.
    pub end_hash: String,
    pub summary: AttemptSummary,
}

/// `slug` starts the names of the level's recordings.
pub(super) fn read(home: &Home, slug: &str) -> Result<Vec<Archived>> {
    let archive: Option<Archive> = ledger::read(&home.attempt_history(slug))?;
    Ok(archive.unwrap_or_default().attempts)
}

pub(super) fn add(home: &Home, slug: &str, recordings: &[&KnownRecording]) -> Result<()> {
    let add_all = |archive: Option<Archive>| {
        let mut attempts = archive.unwrap_or_default().attempts;
        for seen in recordings.iter().filter(|seen| seen.facts.is_attempt) {
            attempts.push(Archived {
                setup_hash: seen.facts.setup_hash,
                end_hash: seen.facts.end_hash.clone(),
                summary: seen.facts.summary.clone(),
            });
        }
        let format = ledger::FORMAT;
        Archive { format, attempts }
    };
    ledger::change(&home.attempt_history(slug), add_all).map(drop)
}
