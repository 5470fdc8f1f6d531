//! Making the page of a run, a level, a pack or the whole game.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::assets::{Assets, Selection};
use crate::files::Data;
use crate::page::{Contents, PackedFile, Player};
use crate::replay::{LevelRef, Portable, level_ids, pack_art};
use crate::sim::{Run, Setup, Simulation, clock};
use crate::stock::View;
use crate::value::Name;
use crate::{Error, Result};

/// A pack that needs no other file, and so can be sent to someone else.
#[doc(hidden)]
pub struct PortablePack<S: Simulation> {
    pub name: String,
    /// The levels that load, each with where it came from.
    pub levels: Vec<(LevelRef, Arc<S::Level>)>,
    /// Why each of the others is left out.
    pub faults: Vec<Error>,
    /// What its maker should know before they send it.
    pub warnings: Vec<Error>,
    /// The names and the bytes of the files to put in one folder. The pack's own is first.
    pub files: Vec<(String, Vec<u8>)>,
}

/// What a page opens on.
pub(crate) enum Subject<S: Simulation> {
    Game,
    Level(Portable<S>),
    Run(Portable<S>),
    Pack(PortablePack<S>),
}

pub(crate) fn make_page<V: View>(
    subject: &Subject<V::Game>,
    ghosts: &[Portable<V::Game>],
    player: &Player,
    data: &Data,
) -> Result<Vec<u8>> {
    let mut contents = Contents::new(V::Game::NAME);
    for ghost in ghosts {
        contents.ghosts.push(pack(ghost)?);
    }
    let title = match subject {
        Subject::Game => {
            contents.data = data_files(data, &|_| true)?;
            V::TITLE.to_owned()
        }
        Subject::Level(level) => {
            contents.level = Some(pack(level)?);
            contents.data = data_files_of::<V>(std::slice::from_ref(&level.setup), data)?;
            format!("{} · {}", level.level_name(), V::TITLE)
        }
        Subject::Pack(pack) => {
            let mut setups = Vec::new();
            for (source, level) in &pack.levels {
                source.load_art::<V::Game>(level, data);
                setups.push(Setup::new(Arc::clone(level)));
            }
            if setups.is_empty() {
                return Err(Error::new("the pack has no level that loads"));
            }
            for (name, bytes) in &pack.files {
                contents.pack.push(PackedFile::new(name, bytes));
            }
            contents.data = data_files_of::<V>(&setups, data)?;
            format!("{} · {}", pack.name, V::TITLE)
        }
        Subject::Run(run) => {
            contents.run = Some(pack(run)?);
            contents.data = data_files_of::<V>(&run.setup.of_each_level(), data)?;
            format!(
                "{}, {} · {}",
                run.level_name(),
                clock(run.ticks()),
                V::TITLE
            )
        }
    };
    player.showing(&title, &contents)
}

fn pack<S: Simulation>(portable: &Portable<S>) -> Result<PackedFile> {
    Ok(PackedFile::new(
        &portable.file_name(),
        &portable.to_bytes()?,
    ))
}

/// Music is most of a page, so the page of some levels has only the tunes that they start with.
fn data_files_of<V: View>(setups: &[Setup<V::Game>], data: &Data) -> Result<Vec<PackedFile>> {
    let mut tunes = BTreeSet::new();
    let mut art = Vec::new();
    for setup in setups {
        let run = Run::new(setup);
        tunes.extend(V::new(&run).music(run.rules()));
        art.extend(pack_art::<V::Game>(&setup.level)?);
    }
    let mut files = data_files(data, &|name| tunes.contains(&name))?;
    files.extend(art);
    Ok(files)
}

/// The wanted tunes with a list that names no others, and whatever the overlay has changed.
fn data_files(data: &Data, is_wanted_tune: &dyn Fn(Name) -> bool) -> Result<Vec<PackedFile>> {
    let selection = Selection::new(data, is_wanted_tune)?;
    let mut files = vec![PackedFile::new(Assets::LIST, selection.list.as_bytes())];
    for path in &selection.tunes {
        files.push(PackedFile::new(path, &data.bytes(path)?));
    }

    let mut paths = BTreeSet::from_iter(selection.others);
    paths.extend(data.built_in_paths().map(str::to_owned));
    paths.extend(level_ids(data).iter().map(|id| format!("levels/{id}.ron")));
    paths.remove(Assets::LIST);
    for tune in selection.tunes.iter().chain(&selection.left_out) {
        paths.remove(tune);
    }
    for path in paths {
        if let Some(bytes) = data.changed_bytes(&path)? {
            files.push(PackedFile::new(&path, &bytes));
        }
    }
    Ok(files)
}
