//! Replays: one setup plus frames, with checksums. `docs/replay-format.md` specifies the files.
//!
//! A snapshot test for every replay in a folder is three lines, with [`transcript()`] and insta:
//!
//! ```no_run
//! # use reprise_engine::example::Walk;
//! insta::glob!("../replays", "*.replay*", |path| {
//!     insta::assert_snapshot!(reprise_engine::replay::transcript::<Walk>(path).unwrap());
//! });
//! ```

mod art;
mod binary;
mod bless;
mod checks;
mod compare;
mod determinism;
mod diff;
mod differences;
mod editing;
mod embedded;
mod expect;
mod file;
mod header;
mod index;
mod inputs;
mod landmark;
mod levels;
mod loaded;
mod opened;
mod paranoid;
mod playback;
mod portable;
mod recording;
mod series;
mod splits;
mod stamp;
mod tampering;
#[cfg(test)]
mod tests;
mod text;
mod transcript;
mod verdict;
mod verify;

pub(crate) use art::pack_art;
pub(crate) use bless::bless;
pub(crate) use checks::Density;
pub(crate) use compare::{Comparison, Pace, Stretch, Track, rescale};
pub use diff::diff;
pub(crate) use diff::{Timeline, diff_timelines};
pub use differences::diff_states;
pub(crate) use differences::differences;
pub(crate) use editing::History;
pub use embedded::embedded_level;
pub use file::Replay;
pub(crate) use file::is_replay_name;
pub(crate) use header::Header;
pub use header::Mark;
pub use inputs::Inputs;
pub(crate) use inputs::{MAX_TICKS, frames_of};
pub use landmark::{Landmark, LandmarkKind, Route, step_with_landmarks};
pub use levels::{LevelRef, bundled_text, is_stock, level, level_hash, level_ids};
pub(crate) use levels::{import_level_file, is_bundled, looks_like_path};
pub(crate) use loaded::LoadedReplay;
pub use opened::{PlayOn, ReplayFile};
pub(crate) use paranoid::Paranoid;
pub use playback::Playback;
pub(crate) use portable::{Art, Portable};
pub use recording::PastRuns;
pub(crate) use recording::{
    Destination, FactsCache, Identity, KnownRecording, ListedRun, Recorder, RecordingPath,
    RecordingPrefix, Runner, Update, automatic_name_time, automatic_recordings, delete_recording,
    is_being_recorded, list_recordings, prune, records, recover, rename_recording, toggle_kept,
};
pub use splits::Splits;
pub(crate) use splits::{AttemptSummary, Ends, long_clock, segment_name};
pub use transcript::transcript;
/// An alias of [`transcript()`]: the same function under another name.
pub use transcript::transcript as story;
pub use verdict::{Status, Verdict};
pub(crate) use verify::{VerifyOptions, verify_with};
pub use verify::{verify, verify_bytes};

/// The newest format version, of both the text and the binary form.
const FORMAT: u32 = 2;
