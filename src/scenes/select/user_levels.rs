//! The user's own levels, at the foot of the list.

use std::path::PathBuf;
use std::sync::Arc;

use reprise_engine::Result;
use reprise_engine::app::Context;
use reprise_engine::files::Live;
use reprise_engine::replay::LevelRef;

use crate::rules::{Level, Reprise};
use crate::scenes::editor::list_user_levels;

/// The files in the user's levels folder. Only the selected one is loaded.
pub(super) struct UserLevels {
    pub paths: Vec<PathBuf>,
    listing: Live<Vec<PathBuf>>,
    selected: Option<SelectedFile>,
    /// The selected level, once it has loaded or failed to.
    pub loaded: Option<Result<Arc<Level>>>,
}

struct SelectedFile {
    path: PathBuf,
    loader: Live<Level>,
}

impl SelectedFile {
    fn start_loading(path: PathBuf, cx: &Context) -> Self {
        let level_ref = LevelRef::File(path.clone());
        let loader = Live::spawn(&cx.folders.data, move |data| {
            level_ref.load::<Reprise>(data)
        });
        Self { path, loader }
    }
}

impl UserLevels {
    pub fn new(cx: &Context) -> Self {
        let home = cx.folders.home.clone();
        let listing = Live::spawn(&cx.folders.data, move |data| {
            data.watch(&home.levels());
            Ok(list_user_levels(&home))
        });
        Self {
            paths: Vec::new(),
            listing,
            selected: None,
            loaded: None,
        }
    }

    pub fn refresh_paths(&mut self) {
        if let Some(Ok(paths)) = self.listing.poll() {
            self.paths = paths;
        }
    }

    /// Selects one of `paths`, or none, and starts to load it if it is a different file.
    pub fn select(&mut self, index: Option<usize>, cx: &Context) {
        let path = index.and_then(|index| self.paths.get(index));
        if path != self.selected.as_ref().map(|file| &file.path) {
            self.selected = path.map(|path| SelectedFile::start_loading(path.clone(), cx));
            self.loaded = None;
        }
    }

    /// Updates `loaded`, and returns the selected level if it has just loaded or reloaded.
    pub fn poll_selected(&mut self) -> Option<Arc<Level>> {
        let file = self.selected.as_mut()?;
        let loaded = file.loader.poll()?.map(Arc::new);
        self.loaded = Some(loaded.clone());
        loaded.ok()
    }
}
