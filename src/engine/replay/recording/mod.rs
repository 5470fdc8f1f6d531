//! Recording a live run so that it cannot be lost, and looking after the folder of recordings.

mod journal;
mod library;
mod naming;
mod recorder;
mod recovery;

#[cfg(test)]
pub(super) use library::prune_to;
pub(crate) use library::{best_runs, list_recordings, prune};
pub(crate) use naming::{Destination, unused_path, with_suffix};
pub(crate) use recorder::{News, Recorder};
pub(crate) use recovery::recover;
