use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::notices::Notices;
use super::user_bindings::UserBindings;
use super::worker::Worker;
use super::{Keepsake, Saved, Settings};
use crate::engine::assets::Assets;
use crate::engine::files::{Data, Home};
use crate::engine::input::Mapper;
use crate::engine::sim::Simulation;
use crate::engine::value::Name;

crate::actions! {
    /// The actions that work in every scene.
    #[non_exhaustive]
    pub enum Global in "global" {
        /// Saves the picture in the user's folder.
        Screenshot,
        /// Switches between a window and the whole screen.
        Fullscreen,
        /// Shows or hides a graph of how long frames take.
        ShowFrameTimes,
    }
    optional: [Screenshot, Fullscreen, ShowFrameTimes];
}

crate::actions! {
    /// Switches for debug views. A game that draws them adds these to its controls, and asks [`Context::is_on`].
    #[allow(missing_docs)]
    #[non_exhaustive]
    pub enum Inspect in "global" { HideTextures, ShowBoxes, ShowGrid }
    optional: [HideTextures, ShowBoxes, ShowGrid];
}

/// Where the application's files are.
#[derive(Clone)]
#[non_exhaustive]
pub struct Folders {
    /// The game's own files.
    pub data: Data,
    /// The user's.
    pub home: Home,
    /// The user's bindings file, which need not exist.
    pub bindings: PathBuf,
}

impl Folders {
    /// A game's built-in files, and all of the user's in one folder.
    pub fn of<S: Simulation>(home: impl AsRef<Path>) -> Self {
        let home = Home::at(home);
        Self { data: Data::new(S::files()), bindings: home.bindings(), home }
    }
}

/// What every scene can reach.
pub struct Context {
    /// This tick's actions. Its pointer is in pixels of the 384×216 picture.
    pub input: Mapper,
    /// Where the files are.
    pub folders: Folders,
    pub(crate) assets: Arc<Assets>,
    pub(crate) notices: Notices,
    pub(crate) bindings_file: UserBindings,
    pub(crate) worker: Worker,
    pub(super) settings: Saved<Settings>,
    pub(super) sounds: Vec<Name>,
    pub(super) inspecting: Vec<Inspect>,
}

impl Context {
    /// Plays a sound of the asset list. Asking for one twice in a frame plays it once.
    pub fn play_sound(&mut self, name: Name) {
        if !self.sounds.contains(&name) {
            self.sounds.push(name);
        }
    }

    /// Runs `work`, and drops the sounds that it asks for.
    pub(crate) fn muted(&mut self, work: impl FnOnce(&mut Self)) {
        let before = self.sounds.len();
        work(self);
        self.sounds.truncate(before);
    }

    /// The user's options for sound and picture.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn set_settings(&mut self, new: Settings) {
        self.settings.change(&self.worker, &self.notices.teller, move |settings| *settings = new);
    }

    /// Changes a value of the game's own, and saves it off the frame's thread.
    pub(crate) fn save<T: Keepsake>(&self, saved: &mut Saved<T>, change: impl Fn(&mut T) + Send + 'static) {
        saved.change(&self.worker, &self.notices.teller, change);
    }

    /// Whether a debug view is switched on.
    pub fn is_on(&self, view: Inspect) -> bool {
        self.inspecting.contains(&view)
    }
}
