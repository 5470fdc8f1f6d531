//! What a game adds to the stock commands and to its web page.

use std::path::Path;
use std::sync::Arc;

use super::{Play, PortablePack, View};
use crate::app::Scene;
use crate::files::{Data, Kind, is_file, is_folder};
use crate::replay::{LevelRef, embedded_level, is_bundled};
use crate::sim::{Series, Setup, Simulation};
use crate::{Error, Result};

type Opened = Result<Box<dyn Scene>>;

#[doc(hidden)]
pub struct Hooks<V: View> {
    /// Makes the game's own scene for a single level out of the stock one.
    pub wrap_play: fn(Play<V>, &Data) -> Opened,
    #[cfg(not(target_family = "wasm"))]
    pub wrap_online: fn(super::Online<V>, &Data) -> Result<super::Online<V>>,
    pub packs: Option<Packs<V::Game>>,
    /// Checks a file of a kind that only the game knows, and names the kind. `None` is any other.
    pub check_file: fn(&Path, &Data) -> Option<Result<&'static str>>,
}

/// How a game takes a pack, which is a file or a folder of levels that are played in order.
#[doc(hidden)]
pub struct Packs<S: Simulation> {
    /// Opens a pack for so many players.
    pub play: fn(&Path, usize, &Data) -> Opened,
    pub read: fn(&Path, &Data) -> Result<PortablePack<S>>,
    /// What the game's own pack is called on the command line.
    pub bundled_name: &'static str,
    /// Loads a pack for a whole-game run. `None` is the game's own.
    pub whole_game: fn(Option<&Path>, &Data) -> Result<WholeGame<S>>,
}

/// Levels to play one after another, in one run.
#[doc(hidden)]
pub struct WholeGame<S: Simulation> {
    pub first: LevelRef,
    pub setup: Setup<S>,
}

impl<S: Simulation> WholeGame<S> {
    /// Returns `None` if there are no levels.
    pub fn new(
        name: &str,
        mut levels: impl Iterator<Item = (LevelRef, Arc<S::Level>)>,
    ) -> Option<Self> {
        let (first, level) = levels.next()?;
        let later = levels.map(|(source, level)| (source.to_string(), level));
        let mut setup = Setup::new(level);
        setup.series = Some(Arc::new(Series {
            name: name.to_owned(),
            later: later.collect(),
        }));
        Some(Self { first, setup })
    }
}

impl<V: View> Hooks<V> {
    pub(crate) fn stock() -> Self {
        Self {
            wrap_play: |play, _| Ok(Box::new(play)),
            #[cfg(not(target_family = "wasm"))]
            wrap_online: |online, _| Ok(online),
            packs: None,
            check_file: |_, _| None,
        }
    }

    /// How to take what a user has named, if that is a pack.
    pub(crate) fn packs_for(&self, name: &Path, data: &Data) -> Option<&Packs<V::Game>> {
        let is_pack_file = || is_file(name) && matches!(Kind::of_file(name), Ok(Some(Kind::Pack)));
        let packs = self.packs.as_ref()?;
        (!is_bundled_id(name, data) && (is_folder(name) || is_pack_file())).then_some(packs)
    }

    /// Loads what a user has named for a whole-game run, if that is a pack or the game's own.
    pub(crate) fn whole_game(
        &self,
        name: &Path,
        data: &Data,
    ) -> Result<Option<WholeGame<V::Game>>> {
        let loaded = match (self.packs_for(name, data), &self.packs) {
            (Some(packs), _) => (packs.whole_game)(Some(name), data),
            (None, Some(packs)) if name == packs.bundled_name && !is_file(name) => {
                (packs.whole_game)(None, data)
            }
            _ => return Ok(None),
        };
        loaded.map(Some).map_err(Error::unusable)
    }
}

impl<V: View> Play<V> {
    /// Like [`new`](Self::new), but a replay or a page stands for the level in it.
    pub(crate) fn of_any(name: &Path, data: &Data) -> Result<Self> {
        if !is_bundled_id(name, data)
            && let Some((level_ref, level)) = embedded_level::<V::Game>(name, data)?
        {
            return Ok(Self::unsaved(level_ref, level));
        }
        Self::new(name, data)
    }
}

fn is_bundled_id(name: &Path, data: &Data) -> bool {
    name.to_str().is_some_and(|id| is_bundled(id, data))
}
