//! What is in the user's folder of levels, and in what order. Everything here blocks on the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use reprise_engine::Result;
use reprise_engine::files::{
    Data, Home, file_name, is_file, is_folder, list_folder, real_path, write_atomically,
};
use reprise_engine::text::to_ron;

use super::{PACK_SUFFIX, PackFile, title_of};

const LEVEL_SUFFIXES: [&str; 5] = [".ron", ".json", ".tmx", ".tmj", ".txt"];
/// How the names end of the files that are kept with levels, and that look like them.
const OTHER_SUFFIXES: [&str; 3] = [".replay.ron", PACK_SUFFIX, "reprise-import.ron"];
const OTHER_NAMES: [&str; 5] = [
    "readme.txt",
    "license.txt",
    "licence.txt",
    "credits.txt",
    "assets.txt",
];

#[derive(Default)]
pub(crate) struct LevelFolder {
    /// Packs' files, and the folders that hold levels.
    pub packs: Vec<PathBuf>,
    /// The levels that no pack lists.
    pub loose: Vec<PathBuf>,
}

impl LevelFolder {
    pub fn list(home: &Home, data: &Data) -> Self {
        let mut listing = Self::default();
        let mut paths = natural_listing(&home.levels(), data).unwrap_or_default();
        let order = read_order(home, data);
        paths.sort_by_cached_key(|path| order.get(&file_name(path)).copied().unwrap_or(usize::MAX));

        let mut listed = BTreeSet::new();
        for path in paths {
            if is_level_file(&path) {
                listing.loose.push(path);
            } else if file_name(&path).ends_with(PACK_SUFFIX) && is_file(&path) {
                if let Ok(pack) = PackFile::open(&path, data) {
                    listed.extend(
                        pack.entries
                            .iter()
                            .map(|entry| real_path(&pack.path_of(entry))),
                    );
                }
                listing.packs.push(path);
            } else if is_folder(&path)
                && levels_in(&path, data).is_ok_and(|levels| !levels.is_empty())
            {
                listing.packs.push(path);
            }
        }
        listing
            .loose
            .retain(|path| !listed.contains(&real_path(path)));
        listing
    }

    /// Keeps the present order. Whatever is added later comes after it.
    pub fn save_order(&self, home: &Home) -> Result<()> {
        let paths = self.packs.iter().chain(&self.loose);
        let names: Vec<String> = paths.map(|path| file_name(path)).collect();
        write_atomically(&home.level_order(), (to_ron(&names, 1)? + "\n").as_bytes())
    }
}

/// What a pack in the folder is called, even if it does not load.
pub(crate) fn pack_name(path: &Path, data: &Data) -> String {
    match PackFile::open(path, data) {
        Ok(pack) => pack.name,
        Err(_) if is_folder(path) => file_name(path),
        Err(_) => title_of(path),
    }
}

/// Each file's place in the order that the user has given. Without one, the order is natural.
fn read_order(home: &Home, data: &Data) -> BTreeMap<String, usize> {
    let source = data.read_external_text(&home.level_order());
    let names: Result<Vec<String>> = source.and_then(|source| source.root()?.parse());
    names.unwrap_or_default().into_iter().zip(0..).collect()
}

/// The level files in a folder, in natural order.
pub(crate) fn levels_in(folder: &Path, data: &Data) -> Result<Vec<PathBuf>> {
    let mut paths = natural_listing(folder, data)?;
    paths.retain(|path| is_level_file(path));
    Ok(paths)
}

/// What is in a folder and not hidden, with `level` before `level 2`, and that before `level 10`.
fn natural_listing(folder: &Path, data: &Data) -> Result<Vec<PathBuf>> {
    data.watch(folder);
    let mut paths = list_folder(folder)?;
    paths.retain(|path| !file_name(path).starts_with('.'));
    let key = |path: &Path| title_of(path).to_lowercase();
    paths.sort_by(|one, other| alphanumeric_sort::compare_str(key(one), key(other)));
    Ok(paths)
}

fn is_level_file(path: &Path) -> bool {
    is_level_name(path) && is_file(path)
}

pub(crate) fn is_level_name(path: &Path) -> bool {
    let name = file_name(path).to_lowercase();
    let has_suffix = |suffix: &&str| name.ends_with(suffix);
    LEVEL_SUFFIXES.iter().any(has_suffix)
        && !OTHER_SUFFIXES.iter().any(has_suffix)
        && !OTHER_NAMES.contains(&name.as_str())
}
