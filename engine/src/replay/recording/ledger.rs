//! The files in which the game keeps notes on the user's recordings.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Result;
use crate::files::{AtomicFile, read_if_exists};
use crate::text::{Source, to_ron};

pub(super) const FORMAT: u32 = 1;

/// Returns `None` if there is no file.
pub(super) fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    let Some(bytes) = read_if_exists(path)? else {
        return Ok(None);
    };
    let source = Source::decode(path.display().to_string(), bytes)?;
    let root = source.root()?;
    root.check_format(FORMAT)?;
    root.parse().map(Some)
}

/// Reads a file and saves what `change` makes of it, with no other program's save in between.
pub(super) fn change<T: Serialize + DeserializeOwned>(
    path: &Path,
    change: impl FnOnce(Option<T>) -> T,
) -> Result<T> {
    let draft = AtomicFile::new(path)?;
    let value = change(read(path)?);
    let text = format!("// The game rewrites this file.\n{}\n", to_ron(&value, 2)?);
    draft.replace_with(text.as_bytes())?;
    Ok(value)
}
