//! Files: bounded reads, atomic saves, a game's data files, and loading in the background.
//!
//! All access goes through one interface, so that files can be kept elsewhere than on a disk.

mod access;
mod atomic;
mod autosave;
mod data;
mod disk;
mod home;
mod kind;
mod live;
mod names;
mod storage;

pub use access::{
    MAX_FILE_BYTES, folder_of, is_file, is_folder, is_missing, list_folder, open, read,
    read_if_exists, read_text, real_path, too_large_error,
};
pub(crate) use access::{
    info, info_if_exists, is_locked, is_same_file, is_stream, lock, read_all, remove, rename,
    set_aside, with_real_folder,
};
pub use atomic::{AtomicFile, move_file, write_atomically, write_numbered};
pub(crate) use atomic::{open_empty, remove_abandoned_drafts, write_new};
pub use autosave::{Autosave, Unsaved};
pub use data::{BuiltIn, Data};
pub use home::Home;
pub(crate) use home::path_variable;
pub use kind::Kind;
pub(crate) use kind::{PAGE_MARK, REPLAY_MAGIC};
pub use live::Live;
pub use names::{file_name, unused_path};
pub(crate) use names::{numbered, slug, split_name, with_suffix};
pub use storage::{Create, EntryKind, Info, LockedFile, Storage, mount};

/// Builds files into the game, for [`Simulation::files`](crate::sim::Simulation::files).
///
/// Each path starts at the source file that this is in, or at the folder before a colon. The game
/// knows a file by the rest of its path.
///
/// ```standalone_crate
/// # // Merged with the other doctests, this would not find its file.
/// let files = reprise_engine::built_in!["../../examples/skirmish": "levels/1.ron"];
/// assert_eq!(files[0].0, "levels/1.ron");
/// ```
#[macro_export]
macro_rules! built_in {
    ($folder:literal: $($path:literal),* $(,)?) => {
        vec![$(($path, &include_bytes!(concat!($folder, "/", $path))[..])),*]
    };
    ($($path:literal),* $(,)?) => {
        vec![$(($path, &include_bytes!($path)[..])),*]
    };
}
