//! The disk: bounded reads, atomic writes, a game's data files, and loading in the background.

mod data;
mod disk;
mod home;
mod live;

pub use data::{BuiltIn, Data};
pub(crate) use disk::{AtomicFile, is_missing, read_all};
pub use disk::{
    MAX_FILE_BYTES, folder_of, list_folder, read, read_text, too_large_error, write_atomically,
};
pub use home::Home;
pub use live::Live;
