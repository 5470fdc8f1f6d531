//! Recording a live run so that it cannot be lost, and looking after the folder of recordings.

mod archive;
mod facts;
mod housekeeping;
mod identity;
mod journal;
mod ledger;
mod library;
mod naming;
mod past_runs;
mod pruning;
mod recorder;
mod recovery;

pub(crate) use facts::{FactsCache, KnownRecording};
pub(crate) use housekeeping::{delete_recording, is_being_recorded, rename_recording};
pub(crate) use identity::{Identity, Runner};
pub(crate) use library::{list_recordings, records};
pub(crate) use naming::{Destination, automatic_name_time, toggle_kept};
pub(crate) use past_runs::ListedRun;
pub use past_runs::PastRuns;
#[cfg(test)]
pub(super) use pruning::prune_to;
pub(crate) use pruning::{automatic_recordings, prune};
pub(crate) use recorder::{Recorder, RecordingPath, RecordingPrefix, Update};
pub(crate) use recovery::recover;
