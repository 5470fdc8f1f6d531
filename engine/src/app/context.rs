//! The input, assets, settings and services that the application shares with its scenes.

use std::any::Any;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::notices::Notices;
use super::user_bindings::UserBindings;
use super::worker::Worker;
use super::{Cue, Folders, Inspect, Persistent, Preferences, Saved, Screen, Settings};
use crate::Result;
use crate::assets::{Assets, Font};
use crate::files::{Data, Home};
use crate::input::{Bindings, Mapper};
use crate::page::Player;
use crate::value::{Name, Vec2};

/// The input, settings and services that every scene is given.
///
/// See [`Scene`](super::Scene) for an example.
pub struct Context {
    /// This tick's actions. Its pointer is in pixels of a scene's canvas.
    pub input: Mapper,
    /// Where the game's files and the user's are.
    pub folders: Folders,
    #[doc(hidden)]
    pub screen: Screen,
    #[doc(hidden)]
    pub assets: Arc<Assets>,
    #[doc(hidden)]
    pub notices: Notices,
    pub(crate) bindings_file: UserBindings,
    #[doc(hidden)]
    pub worker: Worker,
    /// Writes what the user shares. A video takes long, and no save should wait behind one.
    pub(crate) exporter: Worker,
    /// In a web page, gives the player to make other pages with.
    pub(crate) own_player: Option<fn() -> Player>,
    pub(super) settings: Saved<Settings>,
    pub(super) preferences: Saved<Preferences>,
    /// The sounds that have been asked for and not yet played.
    pub(super) cues: Vec<Cue>,
    /// A `Saved<T>` for each [`SaveFile`](super::SaveFile) that has been opened.
    pub(super) save_files: Vec<Box<dyn Any + Send>>,
    /// The debug views that are switched on.
    pub(super) debug_views: BTreeSet<Inspect>,
}

impl Context {
    /// A context for drawing a view with no application. It touches none of the user's files.
    pub(crate) fn without_app(data: &Data, bindings: Bindings) -> Result<Self> {
        let notices = Notices::new();
        Ok(Self {
            input: Mapper::new(bindings.clone()),
            folders: Folders {
                data: data.clone(),
                home: Home::at(""),
                bindings: PathBuf::new(),
            },
            screen: Screen::default(),
            assets: Arc::new(Assets::load(data)?),
            bindings_file: UserBindings::fixed(bindings),
            worker: Worker::new("worker"),
            exporter: Worker::new("exporter"),
            own_player: None,
            settings: Saved::new(Settings::default(), PathBuf::new(), &notices.notifier),
            preferences: Saved::new(Preferences::default(), PathBuf::new(), &notices.notifier),
            notices,
            cues: Vec::new(),
            save_files: Vec::new(),
            debug_views: BTreeSet::new(),
        })
    }

    pub(crate) fn take_cues(&mut self) -> impl Iterator<Item = Cue> {
        self.cues.drain(..)
    }

    pub(crate) fn font(&self) -> &Font {
        self.assets.font(Assets::TEXT_FONT)
    }

    /// Plays a sound of the asset list. Asking for one twice in a frame plays it once.
    pub fn play_sound(&mut self, name: Name) {
        self.play_cue(Cue::new(name));
    }

    /// Like [`play_sound`](Self::play_sound), with a volume, a pitch and a pan.
    ///
    /// A sound has one voice, and starts over when it is asked for again. Of two cues for it in one
    /// frame, the louder is played.
    pub fn play_cue(&mut self, cue: Cue) {
        let cue = cue.clamped();
        match self.cues.iter_mut().find(|other| other.name == cue.name) {
            Some(other) if other.volume < cue.volume => *other = cue,
            Some(_) => {}
            None => self.cues.push(cue),
        }
    }

    /// Shows a message in a corner for a few seconds.
    pub fn notify(&self, message: impl std::fmt::Display) {
        self.notices.notifier.toast(message.to_string());
    }

    /// The pointer, in pixels of a [fitted](crate::draw::Canvas::fitted) picture of this size.
    pub fn pointer_in(&self, size: Vec2) -> Vec2 {
        self.screen.pointer_in(size)
    }

    /// Runs `work`, and drops the sounds that it asks for.
    #[doc(hidden)]
    pub fn muted(&mut self, work: impl FnOnce(&mut Self)) {
        let earlier = std::mem::take(&mut self.cues);
        work(self);
        self.cues = earlier;
    }

    /// The user's options for sound and picture.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn set_settings(&mut self, new: Settings) {
        let old = *self.settings;
        let change = move |settings: &mut Settings| settings.apply_changes(old, new);
        self.settings.change(&self.worker, change);
    }

    #[doc(hidden)]
    pub fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    pub(crate) fn change_preferences(
        &mut self,
        change: impl Fn(&mut Preferences) + Send + 'static,
    ) {
        self.preferences.change(&self.worker, change);
    }

    /// Changes a value of the game's own, and saves it off the frame's thread.
    #[doc(hidden)]
    pub fn change_saved<T: Persistent>(
        &self,
        saved: &mut Saved<T>,
        change: impl Fn(&mut T) + Send + 'static,
    ) {
        saved.change(&self.worker, change);
    }
}
