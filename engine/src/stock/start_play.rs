//! The ways to start [`Play`], with the library and the theatre in its menus.
//!
//! The library opens the theatre, and the theatre opens play. Play is therefore handed both
//! here, so that it depends on neither.

use std::path::Path;
use std::sync::Arc;

use super::play::{Level, LoadedLevel, Tools};
use super::{Library, Play, View, Watch, WholeGame};
use crate::Result;
use crate::files::{Data, Live};
use crate::replay::LevelRef;

impl<V: View> Play<V> {
    /// Loads a level by its bundled id, or from a path.
    ///
    /// # Errors
    /// If there is no such level, or it cannot be read.
    pub fn new(level: impl AsRef<Path>, data: &Data) -> Result<Self> {
        let name = LevelRef::find(level, Path::new(""), data)?;
        let mut live = watch_level::<V>(&name, data);
        let (level, warnings) = live.wait_for_first()?;
        let play = Self::from_parts(name, Arc::new(level), live, Some(tools::<V>()));
        Ok(play.with_warnings(warnings))
    }

    /// Starts from a level that was loaded earlier, so that no frame waits on the disk.
    #[doc(hidden)]
    pub fn loaded(name: LevelRef, level: Arc<Level<V>>, data: &Data) -> Self {
        let live = watch_level::<V>(&name, data);
        Self::from_parts(name, level, live, Some(tools::<V>()))
    }

    /// Starts from a level that differs from its file, and so does not follow that file.
    #[doc(hidden)]
    pub fn unsaved(name: LevelRef, level: Arc<Level<V>>) -> Self {
        Self::from_parts(name, level, Live::never(), Some(tools::<V>()))
    }

    /// Plays several levels as one run.
    #[doc(hidden)]
    pub fn whole_game(game: WholeGame<V::Game>) -> Self {
        Self::unsaved(game.first, game.setup.level).with_series(game.setup.series)
    }
}

#[cfg(page)]
impl<V: View> Watch<V> {
    /// Offers the run as one to race, as its web page does.
    pub(crate) fn offering_race(mut self) -> Self {
        self.challenge = Some(tools::<V>());
        self
    }
}

/// Loads the level now, and again whenever its files change.
fn watch_level<V: View>(name: &LevelRef, data: &Data) -> Live<LoadedLevel<V>> {
    let name = name.clone();
    Live::spawn(data, move |data| {
        let (level, mut warnings) = name.load_with_warnings::<V::Game>(data)?;
        warnings.extend(name.load_art::<V::Game>(&level, data));
        Ok((level, warnings))
    })
}

fn tools<V: View>() -> Tools<V::Game> {
    Tools {
        open_library: || Box::new(Library::<V>::default()),
        open_theatre: |run, rival, stretch| Box::new(Watch::<V>::studying(run, rival, stretch)),
    }
}
