//! The user's own levels, at the foot of the list.

use std::path::PathBuf;
use std::sync::Arc;

use reprise_engine::Result;
use reprise_engine::app::Context;
use reprise_engine::files::Live;
use reprise_engine::replay::LevelRef;

use crate::rules::{Level, Reprise};
use crate::scenes::editor::own_levels;

pub(super) struct OwnLevels {
    pub paths: Vec<PathBuf>,
    listing: Live<Vec<PathBuf>>,
    /// Only the one that is selected is loaded.
    selected: Option<(PathBuf, Live<Level>)>,
    pub loaded: Option<Result<Arc<Level>>>,
}

impl OwnLevels {
    pub fn new(cx: &Context) -> Self {
        let home = cx.folders.home.clone();
        let listing = Live::spawn(&cx.folders.data, move |data| {
            data.watch(&home.levels());
            Ok(own_levels(&home))
        });
        Self {
            paths: Vec::new(),
            listing,
            selected: None,
            loaded: None,
        }
    }

    pub fn follow_folder(&mut self) {
        if let Some(Ok(paths)) = self.listing.poll() {
            self.paths = paths;
        }
    }

    /// Returns the level when it has just been loaded.
    pub fn select(&mut self, index: Option<usize>, cx: &Context) -> Option<Arc<Level>> {
        let path = index.and_then(|index| self.paths.get(index));
        if path != self.selected.as_ref().map(|it| &it.0) {
            let follow = |path: &PathBuf| {
                let name = LevelRef::File(path.clone());
                (
                    path.clone(),
                    Live::spawn(&cx.folders.data, move |data| name.load::<Reprise>(data)),
                )
            };
            (self.selected, self.loaded) = (path.map(follow), None);
        }
        self.loaded
            .insert(self.selected.as_mut()?.1.poll()?.map(Arc::new))
            .clone()
            .ok()
    }
}
