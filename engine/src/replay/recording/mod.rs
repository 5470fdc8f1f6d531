//! Recording a live run so that it cannot be lost, and looking after the folder of recordings.

mod housekeeping;
mod journal;
mod library;
mod naming;
mod recorder;
mod recovery;

pub(crate) use housekeeping::{delete_recording, is_being_recorded, rename_recording};
#[cfg(test)]
pub(super) use library::prune_to;
pub(crate) use library::{best_runs, find_best, list_recordings, prune};
pub use naming::unused_path;
pub(crate) use naming::{Destination, automatic_name_time, split_name, toggle_kept, with_suffix};
pub(crate) use recorder::{Recorder, RecordingPrefix, Update};
pub(crate) use recovery::recover;
