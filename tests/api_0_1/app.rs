//! `engine::app`.

use std::fmt::Debug;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use reprise::engine::Result;
use reprise::engine::app::{App, Context, Folders, Inspect, Next, Scene, Settings};
use reprise::engine::assets::Image;
use reprise::engine::draw::{Canvas, DrawList};
use reprise::engine::files::{Data, Home};
use reprise::engine::input::{Bindings, Mapper, RawInput};
use reprise::engine::sim::{Action, Simulation};
use reprise::engine::value::{Name, Rect, Vec2};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Auto, field, yields};

pub fn app(app: &mut App) {
    implements!(App: Unpin);
    let _: fn(Folders, Bindings, Box<dyn Scene>) -> Result<App> = App::new;
    let _: fn(&App) -> bool = App::is_running;
    let _: fn(&mut App) = App::close;
    let _: fn(&mut App, Vec2) = App::resize;
    let _: fn(&App) -> Rect = App::viewport;
    let _: fn(&mut App, RawInput) = App::handle;
    let _: fn(&mut App, Duration) = App::advance;
    let _: fn(&mut App) = App::tick;
    let _: fn(&mut App) -> &DrawList = App::draw;
    let _: fn(&mut App) -> Image = App::pixels;
    let _: fn(&mut App) -> Image = App::screenshot;
    let _: fn(&App) -> Option<Name> = App::music;
    let _: fn(&App) -> Settings = App::settings;
    let _: fn(&App) -> Vec<String> = App::notices;
    yields::<Name>(App::take_sounds(app));
}

pub fn context(cx: &Context) {
    implements!(Context: Send + Unpin);
    field::<Mapper>(&cx.input);
    field::<Folders>(&cx.folders);
    let _: fn(&mut Context, Name) = Context::play_sound;
    let _: fn(&Context) -> &Settings = Context::settings;
    let _: fn(&Context, Inspect) -> bool = Context::is_on;

    implements!(Inspect: Action + Ord + Hash + Auto);
    variants!(Inspect: HideTextures ShowBoxes ShowGrid);
}

pub fn folders<S: Simulation, P: AsRef<Path>>(folders: Folders) {
    implements!(Folders: Clone + Auto);
    field::<Data>(&folders.data);
    field::<Home>(&folders.home);
    field::<PathBuf>(&folders.bindings);
    let _: fn(P) -> Folders = Folders::of::<S>;
}

pub fn settings(settings: Settings) {
    implements!(Settings: Copy + Debug + Default + Eq + Serialize + DeserializeOwned + Auto);
    field::<u8>(&settings.music_volume);
    field::<u8>(&settings.effects_volume);
    field::<u8>(&settings.scale);
    field::<bool>(&settings.shake);
    field::<bool>(&settings.flashing);
}

pub fn next() {
    implements!(Next: Unpin);
    variants!(Next: Stay);
    let _: fn(Box<dyn Scene>) -> Next = Next::Push;
    let _: fn(usize) -> Next = Next::Pop;
    let _: fn(Box<dyn Scene>) -> Next = Next::Replace;
}

pub fn scene<T: Scene + ?Sized>() {
    let _: fn(&T) -> &'static str = T::context;
    let _: fn(&mut T, &mut Context) = T::load;
    let _: fn(&mut T, &mut Context) -> Next = T::update;
    let _: fn(&mut T, &mut Context) = T::update_covered;
    let _: fn(&T, &Context, &mut Canvas<'_>, f64) = T::draw;
    let _: fn(&T) -> bool = T::is_overlay;
    let _: fn(&T) -> Option<Name> = T::music;
    let _: fn(&mut T) -> Option<Box<dyn Scene>> = T::question_before_closing;
    let _: fn(&mut T, &mut Context) = T::unload;
}

/// A scene with only the required items. It is neither `Send`, `Sync` nor `'static`.
pub struct BareScene<'a>(pub Rc<&'a str>);

impl Scene for BareScene<'_> {
    fn update(&mut self, _: &mut Context) -> Next {
        Next::Stay
    }

    fn draw(&self, _: &Context, _: &mut Canvas, _: f64) {}
}

/// A scene with every item.
pub struct FullScene;

impl Scene for FullScene {
    fn context(&self) -> &'static str {
        "play"
    }

    fn load(&mut self, _: &mut Context) {}

    fn update(&mut self, _: &mut Context) -> Next {
        Next::Pop(1)
    }

    fn update_covered(&mut self, _: &mut Context) {}

    fn draw(&self, _: &Context, _: &mut Canvas, _: f64) {}

    fn is_overlay(&self) -> bool {
        true
    }

    fn music(&self) -> Option<Name> {
        None
    }

    fn question_before_closing(&mut self) -> Option<Box<dyn Scene>> {
        None
    }

    fn unload(&mut self, _: &mut Context) {}
}
