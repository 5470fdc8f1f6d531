//! What the Editor menu does to the user's files. Everything here blocks on the disk.
//!
//! No file is replaced or erased: a taken name gets a number, and what is deleted is moved.

use std::path::{Path, PathBuf};

use reprise_engine::app::{Folders, Notifier, Saved};
use reprise_engine::files::{
    AtomicFile, file_name, is_file, is_missing, move_file, read, read_text, real_path, unused_path,
    write_numbered,
};
use reprise_engine::replay::{LevelRef, bundled_text};
use reprise_engine::{Error, Result};

use super::rows::{LevelRow, Place};
use crate::authoring::{Draft, Runner};
use crate::packs::{
    Entry, LOOSE_LEVELS, LevelFolder, Medals, PackFile, PackLevel, Progress, is_level_name,
    pack_name, title_of,
};
use crate::scenes::editor::new_level_source;

pub(super) enum Change {
    /// Makes a level, at the end of a pack's file if one is given.
    NewLevel(PathBuf, Option<PathBuf>),
    NewPack(PathBuf),
    CopyFromCampaign(String),
    /// From the first path to the second, as for a pack.
    RenameLevel(PathBuf, PathBuf),
    RenamePack(PathBuf, PathBuf),
    DuplicateLevel(LevelRow),
    DuplicatePack(PathBuf),
    DeleteLevel(PathBuf),
    DeletePack(PathBuf),
    /// Moves a level or a pack so many places down the list that it is in.
    Move(PathBuf, Place, isize),
    AddToPack {
        level: PathBuf,
        pack: PathBuf,
    },
    TakeOutOfPack(LevelRow),
    SetMedals(LevelRow, Option<Medals>),
    SetAuthor(PathBuf, String),
}

impl Change {
    /// Returns the file to put the cursor on.
    pub fn apply(self, folders: &Folders, notifier: &Notifier) -> Result<PathBuf> {
        match self {
            Self::NewLevel(path, _) | Self::RenameLevel(_, path) if !is_level_name(&path) => {
                let name = file_name(&path);
                Err(Error::new(format_args!(
                    "`{name}` would not be taken for a level"
                )))
            }
            Self::NewLevel(wanted, pack) => {
                let level = write_numbered(&wanted, new_level_source(&wanted).text().as_bytes())?;
                match pack {
                    Some(pack) => Self::AddToPack { level, pack }.apply(folders, notifier),
                    None => Ok(level),
                }
            }
            Self::NewPack(wanted) => {
                let path = unused_path(&wanted);
                write_numbered(&path, &PackFile::blank(&path).to_bytes()?)
            }
            Self::CopyFromCampaign(id) => {
                let wanted = folders.home.levels().join(format!("{id}.ron"));
                write_numbered(&wanted, bundled_text(&id, &folders.data)?.text().as_bytes())
            }
            Self::RenameLevel(from, to) => rename_level(&from, &to, folders, notifier),
            Self::RenamePack(from, to) => rename_pack(&from, &to, folders),
            Self::DuplicateLevel(level) => {
                let copy = copy_level(&level.path)?;
                retitle(&copy, folders)?;
                if let Place::Pack(..) = level.place {
                    change_entry(&level.path, &level.place, |entries, index| {
                        let name = with_file_name(&entries[index].level, &copy);
                        entries.insert(index + 1, Entry::new(name, None));
                    })?;
                }
                Ok(copy)
            }
            Self::DuplicatePack(path) => duplicate_pack(&path, folders),
            Self::DeleteLevel(path) => {
                relist(&path, None, folders)?;
                move_level(&path, &folders.home.deleted().join(file_name(&path)))
            }
            Self::DeletePack(path) => {
                move_file(&path, &folders.home.deleted().join(file_name(&path)))
            }
            Self::Move(path, place @ Place::Pack(..), steps) => {
                change_entry(&path, &place, |entries, index| shift(entries, index, steps))
            }
            Self::Move(path, _, steps) => {
                let mut listing = LevelFolder::list(&folders.home, &folders.data);
                for list in [&mut listing.packs, &mut listing.loose] {
                    if let Some(index) = list.iter().position(|other| *other == path) {
                        shift(list, index, steps);
                    }
                }
                listing.save_order(&folders.home).map(|()| path)
            }
            Self::AddToPack { level, pack } => {
                let entry = Entry::new(file_name(&level), None);
                PackFile::change(&pack, |pack| pack.entries.push(entry)).map(|()| level)
            }
            Self::TakeOutOfPack(level) => {
                change_entry(&level.path, &level.place, |entries, index| {
                    drop(entries.remove(index))
                })
            }
            Self::SetMedals(level, medals) => {
                change_entry(&level.path, &level.place, |entries, index| {
                    entries[index].medals = medals
                })
            }
            Self::SetAuthor(path, author) => {
                PackFile::change(&path, |pack| pack.author = author).map(|()| path)
            }
        }
    }
}

fn shift<T>(items: &mut [T], index: usize, steps: isize) {
    items.swap(
        index,
        index.saturating_add_signed(steps).min(items.len() - 1),
    );
}

/// Changes the entries of a level's pack, unless another program has moved that level's.
fn change_entry(
    level: &Path,
    place: &Place,
    change: impl FnOnce(&mut Vec<Entry>, usize),
) -> Result<PathBuf> {
    if let &Place::Pack(ref path, index) = place {
        PackFile::change(path, |pack| {
            let entry = pack.entries.get(index);
            if entry.is_some_and(|entry| pack.path_of(entry).ends_with(level)) {
                change(&mut pack.entries, index);
            }
        })?;
    }
    Ok(level.to_owned())
}

/// An entry's path, with the name of another file in the same folder.
fn with_file_name(entry: &str, file: &Path) -> String {
    let folder_length = entry.rfind(['/', '\\']).map_or(0, |index| index + 1);
    format!("{}{}", &entry[..folder_length], file_name(file))
}

/// In each of the user's packs, gives a level its new name, or takes it out if it has none.
fn relist(level: &Path, new_path: Option<&Path>, folders: &Folders) -> Result<()> {
    let level = real_path(level);
    for path in LevelFolder::list(&folders.home, &folders.data).packs {
        // A folder has no list to change.
        let Ok(pack) = PackFile::open(&path, &folders.data) else {
            continue;
        };
        let is_it = |entry: &Entry| real_path(&pack.path_of(entry)) == level;
        if !pack.entries.iter().any(is_it) {
            continue;
        }
        PackFile::change(&path, |pack| match new_path {
            None => pack.entries.retain(|entry| !is_it(entry)),
            Some(new_path) => {
                for entry in pack.entries.iter_mut().filter(|entry| is_it(entry)) {
                    entry.level = with_file_name(&entry.level, new_path);
                }
            }
        })?;
    }
    Ok(())
}

/// Moves a level, with the runs that have cleared it.
fn move_level(from: &Path, wanted: &Path) -> Result<PathBuf> {
    transfer_level(from, wanted, move_file)
}

fn copy_level(path: &Path) -> Result<PathBuf> {
    transfer_level(path, path, |from, wanted| {
        write_numbered(wanted, &read(from)?)
    })
}

fn transfer_level(
    from: &Path,
    wanted: &Path,
    transfer: fn(&Path, &Path) -> Result<PathBuf>,
) -> Result<PathBuf> {
    let to = transfer(from, wanted)?;
    for runner in Runner::ALL {
        if is_file(&runner.path_beside(from)) {
            transfer(&runner.path_beside(from), &runner.path_beside(&to))?;
        }
    }
    Ok(to)
}

/// Names a level after its file. One that does not load, or is another tool's, stays as it is.
fn retitle(path: &Path, folders: &Folders) -> Result<()> {
    let file = AtomicFile::new(path)?;
    let Ok(mut draft) = Draft::read(read_text(path)?, &folders.data) else {
        return Ok(());
    };
    draft.name = title_of(path);
    file.replace_with(&draft.check()?.bytes)
}

/// Runs `rename`, and leaves the file where it was in any order that the user has given.
fn rename_in_order(
    from: &Path,
    to: &Path,
    folders: &Folders,
    rename: fn(&Path, &Path) -> Result<PathBuf>,
) -> Result<PathBuf> {
    if from == to {
        return Ok(to.to_owned());
    }
    if !is_missing(to) {
        return Err(Error::new(format_args!(
            "there is a `{}` already",
            file_name(to)
        )));
    }
    let mut listing = LevelFolder::list(&folders.home, &folders.data);
    let renamed = rename(from, to)?;
    if is_file(&folders.home.level_order()) {
        let listed = listing.packs.iter_mut().chain(&mut listing.loose);
        for path in listed.filter(|path| *path == from) {
            path.clone_from(&renamed);
        }
        listing.save_order(&folders.home)?;
    }
    Ok(renamed)
}

/// A level's name is part of its content, so its records are carried over to the new one.
fn rename_level(from: &Path, to: &Path, folders: &Folders, notifier: &Notifier) -> Result<PathBuf> {
    let load = |path: &Path| PackLevel::load(LevelRef::File(path.to_owned()), &folders.data);
    let before = load(from);
    let renamed = rename_in_order(from, to, folders, move_level)?;
    relist(from, Some(&renamed), folders)?;
    retitle(&renamed, folders)?;
    if let (Ok(old), Ok(new)) = (before, load(&renamed)) {
        let packs = LevelFolder::list(&folders.home, &folders.data).packs;
        let names = packs.iter().map(|path| pack_name(path, &folders.data));
        for name in names.chain([LOOSE_LEVELS.to_owned()]) {
            let mut progress = Saved::<Progress>::open(folders.home.pack_progress(&name), notifier);
            if progress.has_finished(&old.id) {
                let (old, new) = (old.clone(), new.clone());
                progress.change_now(move |progress| progress.carry_over(&old, &new));
            }
        }
    }
    Ok(renamed)
}

/// The progress in a pack goes by its name, and so is copied to the new one.
fn rename_pack(from: &Path, to: &Path, folders: &Folders) -> Result<PathBuf> {
    let old_progress = folders
        .home
        .pack_progress(&PackFile::open(from, &folders.data)?.name);
    let renamed = rename_in_order(from, to, folders, move_file)?;
    let name = title_of(&renamed);
    let new_progress = folders.home.pack_progress(&name);
    if is_file(&old_progress) && is_missing(&new_progress) {
        write_numbered(&new_progress, &read(&old_progress)?)?;
    }
    PackFile::change(&renamed, |pack| pack.name = name).map(|()| renamed)
}

/// The copy gets copies of the levels, so that editing one pack leaves the other alone.
fn duplicate_pack(path: &Path, folders: &Folders) -> Result<PathBuf> {
    let mut pack = PackFile::open(path, &folders.data)?;
    for index in 0..pack.entries.len() {
        let level = pack.path_of(&pack.entries[index]);
        if is_file(&level) {
            let entry = &mut pack.entries[index];
            entry.level = with_file_name(&entry.level, &copy_level(&level)?);
        }
    }
    let copy = unused_path(path);
    pack.name = title_of(&copy);
    write_numbered(&copy, &pack.to_bytes()?)
}
