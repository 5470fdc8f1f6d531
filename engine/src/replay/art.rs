//! Giving a level its own art, just before it is shown.
//!
//! A replay holds no art. It gets that of the level file that it names, or of the page that it is
//! in, and with neither it is shown in the game's usual pictures.

use super::{LevelRef, ReplayFile, level_hash};
use crate::files::{Data, MAX_FILE_BYTES, folder_of, is_file, too_large_error};
use crate::page::{ART_FOLDER, PackedFile};
use crate::sim::Simulation;
use crate::{Error, Result};

impl LevelRef {
    /// Puts this file's art in `level`, and returns the warnings.
    pub fn load_art<S: Simulation>(&self, level: &S::Level, data: &Data) -> Vec<Error> {
        let Some(slot) = S::art_slot(level) else {
            return Vec::new();
        };
        if cfg!(page)
            && let Ok(bytes) = data.bytes(&packed_name::<S>(level))
        {
            slot.set(S::unpack_art(&bytes));
        } else if let Self::File(path) = self
            && is_file(path)
        {
            let (art, warnings) = S::load_art(level, path, data);
            slot.set(art);
            return warnings;
        }
        Vec::new()
    }
}

impl<S: Simulation> ReplayFile<S> {
    /// Puts this replay's art in `level`, as far as that can be found.
    pub(crate) fn load_art(&self, level: &S::Level, data: &Data) {
        if let Some(series) = &self.replay.header.series {
            series.load_art(folder_of(&self.path), data);
        }
        let Some(packed) = &self.page_art else {
            // Warnings quote from files, and anyone may have written the level's name.
            self.level_or_bundled_id(data).load_art::<S>(level, data);
            return;
        };
        if let Some(slot) = S::art_slot(level)
            && let Ok(bytes) = packed.unpack()
        {
            slot.set(S::unpack_art(&bytes));
        }
    }
}

/// A level's art as one of a page's data files, if it has any.
pub(crate) fn pack_art<S: Simulation>(level: &S::Level) -> Result<Option<PackedFile>> {
    let Some(art) = S::art_slot(level).and_then(|slot| slot.get_any()) else {
        return Ok(None);
    };
    let bytes = art.to_bytes()?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(too_large_error().in_file("the level's art"));
    }
    Ok(Some(PackedFile::new(&packed_name::<S>(level), &bytes)))
}

/// The name goes by the level's content, so that the runs which are played in a page find it too.
fn packed_name<S: Simulation>(level: &S::Level) -> String {
    format!("{ART_FOLDER}/{:016x}", level_hash::<S>(level))
}
