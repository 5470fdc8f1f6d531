//! What the designer has settled, with `--as` or in `reprise-import.ron`.

use std::ops::RangeInclusive;
use std::path::Path;

use reprise_engine::files::{Data, is_file, real_path};
use reprise_engine::{Error, Result};
use rustc_hash::FxHashMap;

use super::Role;
use crate::authoring::Draft;
use crate::import::check_limit;

const FILE_NAME: &str = "reprise-import.ron";
/// Each tile is compared with every range.
const MAX_TILE_RANGES: usize = 1000;

#[derive(Default)]
pub(in crate::import::tiled) struct Overrides {
    /// A later one outranks an earlier one.
    pub(super) all: Vec<Override>,
    /// Indices in `all`, by name in lower case.
    by_name: FxHashMap<String, usize>,
    by_tile_ids: Vec<(RangeInclusive<u32>, usize)>,
}

pub(super) struct Override {
    pub name: String,
    pub role: Role,
    /// A file serves a whole game, so only a flag is expected to match something in each map.
    pub is_flag: bool,
}

impl Overrides {
    pub fn is_their_file(path: &Path) -> bool {
        path.ends_with(FILE_NAME)
    }

    /// Reads the files in the map's folder and above it, and then the flags.
    pub fn load(map: &Path, data: &Data, defaults: &Draft) -> Result<Self> {
        let mut overrides = Self::default();
        let map = real_path(map);
        let folders: Vec<&Path> = map.ancestors().skip(1).collect();
        for folder in folders.iter().rev() {
            let path = folder.join(FILE_NAME);
            data.watch(&path);
            if is_file(&path) {
                overrides.add_file(&path, data, defaults)?;
            }
        }
        overrides.add_flags(data.import_options(), defaults)?;
        Ok(overrides)
    }

    pub fn add_flags(&mut self, flags: &[String], defaults: &Draft) -> Result<()> {
        for flag in flags {
            let in_flag = |error: Error| error.in_file(format_args!("--as {flag}")).unusable();
            let (name, prefab) = split_flag(flag).map_err(in_flag)?;
            self.add(name, prefab, true, defaults).map_err(in_flag)?;
        }
        Ok(())
    }

    pub fn add_file(&mut self, path: &Path, data: &Data, defaults: &Draft) -> Result<()> {
        let file = data.read_external_text(path)?;
        if file.is_blank() {
            return Ok(());
        }
        // The pairs may be under the flag's own name, and may be a list of the flag's values.
        let root = file.root()?;
        let pairs = root.field("as").unwrap_or(root);
        if pairs.is_list() {
            for item in pairs.items() {
                let flag = item.text()?;
                let (name, prefab) = split_flag(&flag).map_err(|error| item.locate(error))?;
                self.add(name, prefab, false, defaults)
                    .map_err(|error| item.locate(error))?;
            }
            return Ok(());
        }
        for entry in pairs.entries()? {
            self.add(&entry.key.text()?, &entry.value.text()?, false, defaults)
                .map_err(|error| entry.value.locate(error))?;
        }
        Ok(())
    }

    fn add(&mut self, name: &str, prefab: &str, is_flag: bool, defaults: &Draft) -> Result<()> {
        let index = self.all.len();
        let key = name.trim().to_lowercase();
        if let Some(ranges) = key.strip_prefix("tiles:") {
            for range in ranges.split(',') {
                self.by_tile_ids.push((parse_range(range)?, index));
                let count = self.by_tile_ids.len();
                check_limit(count, MAX_TILE_RANGES, "more ranges of tiles")?;
            }
        } else {
            self.by_name.insert(key, index);
        }
        self.all.push(Override {
            name: name.trim().to_owned(),
            role: Role::parse(prefab, defaults)?,
            is_flag,
        });
        Ok(())
    }

    /// The index of the override for a name.
    pub(super) fn for_name(&self, name: &str) -> Option<usize> {
        if self.by_name.is_empty() || name.is_empty() {
            return None;
        }
        self.by_name.get(&name.trim().to_lowercase()).copied()
    }

    pub(super) fn for_tile(&self, global_id: u32) -> Option<usize> {
        let mut ranges = self.by_tile_ids.iter();
        let (_, index) = ranges.rfind(|(range, _)| range.contains(&global_id))?;
        Some(*index)
    }
}

/// The last `=` counts, since a name may be a property with its value.
fn split_flag(flag: &str) -> Result<(&str, &str)> {
    flag.rsplit_once('=')
        .ok_or_else(|| Error::new("expected NAME=PREFAB").help("as in `lava=spikes`"))
}

fn parse_range(text: &str) -> Result<RangeInclusive<u32>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err(Error::new(format!("`{text}` is no range of tiles"))
            .help("write it as in `tiles:1-40` or `tiles:3,7-9`")),
    }
}
