//! The trait for one screen of the application, and how a scene changes the stack.

use super::Context;
use crate::draw::Canvas;
use crate::input::Menu;
use crate::replay::LevelRef;
use crate::sim::{Action, Setup, Simulation};
use crate::value::{Name, Rect};
use crate::wording::printable;

/// One screen of the application. It takes actions, and gives a picture and sounds.
///
/// ```
/// # use reprise_engine::example::{Walk, WalkView};
/// use reprise_engine::app::{App, Context, Folders, Next, Scene};
/// use reprise_engine::draw::{Canvas, Color, Text};
/// use reprise_engine::input::{Key, Menu, RawInput};
/// use reprise_engine::stock::{self, OptionsScreen};
///
/// struct Title;
///
/// impl Scene for Title {
///     fn update(&mut self, cx: &mut Context) -> Next {
///         if cx.input.pressed(Menu::Confirm) {
///             Next::Push(Box::new(OptionsScreen::default()))
///         } else if cx.input.pressed(Menu::Back) {
///             Next::Pop(1)
///         } else {
///             Next::Stay
///         }
///     }
///
///     fn draw(&self, cx: &Context, canvas: &mut Canvas, _blend: f64) {
///         let hint = format!("{} for options", cx.input.prompt(Menu::Confirm));
///         canvas.text(&hint, (8, 8), Text::new(Color::TEXT));
///     }
/// }
///
/// # let home = tempfile::tempdir().unwrap();
/// let folders = Folders::of::<Walk>(home.path());
/// let mut app = App::new(folders, stock::bindings::<WalkView>(), Box::new(Title))?;
/// app.handle(RawInput::KeyDown { key: Key::Escape, printed: None });
/// app.tick();
/// assert!(!app.is_running());
/// # Ok::<(), reprise_engine::Error>(())
/// ```
pub trait Scene {
    /// The bindings context that is active while this scene is on top. The default is [`Menu`]'s.
    fn context(&self) -> &'static str {
        Menu::CONTEXT
    }

    /// Runs once, as the scene goes on the stack.
    fn load(&mut self, _cx: &mut Context) {}

    /// Runs once a tick while the scene is on top.
    fn update(&mut self, cx: &mut Context) -> Next;

    /// Runs once a tick in place of [`update`](Self::update), while another scene is on top.
    fn update_covered(&mut self, _cx: &mut Context) {}

    /// Draws the scene. `blend` goes from 0 at the previous tick to 1 at the latest.
    fn draw(&self, cx: &Context, canvas: &mut Canvas, blend: f64);

    /// Whether this scene is drawn over the nearest scene below it that is not an overlay.
    fn is_overlay(&self) -> bool {
        false
    }

    /// The tune of the asset list to loop. With `None`, the scene under this one decides.
    fn music(&self) -> Option<Name> {
        None
    }

    /// A scene that asks a question before the window closes, such as whether to save.
    ///
    /// The question replaces any scenes above this one.
    fn question_before_closing(&mut self) -> Option<Box<dyn Scene>> {
        None
    }

    /// Whether the user's speed option applies, if the context is that of play.
    #[doc(hidden)]
    fn can_be_slowed(&self) -> bool {
        true
    }

    /// The run that the scene shows, for a web page to put in words.
    #[doc(hidden)]
    fn caption(&self) -> Option<Caption> {
        None
    }

    /// Where notices may be drawn, in panel pixels, if some of the screen has to stay in sight.
    #[doc(hidden)]
    fn notice_area(&self, _cx: &Context) -> Option<Rect> {
        None
    }

    /// Runs once, as the scene leaves the stack, also when the application ends.
    fn unload(&mut self, _cx: &mut Context) {}
}

/// A level's name, and the time of a run of it.
#[doc(hidden)]
pub struct Caption {
    pub level: String,
    pub ticks: u32,
}

impl Caption {
    pub(crate) fn new<S: Simulation>(level: &LevelRef, setup: &Setup<S>, ticks: u32) -> Self {
        let level = setup.title().map_or_else(|| level.slug(), printable);
        Self { level, ticks }
    }
}

/// What a scene wants done with the stack. The application ends when the stack is empty.
///
/// See [`Scene`] for an example.
#[non_exhaustive]
pub enum Next {
    /// Leave the stack as it is.
    Stay,
    /// Put another scene on top.
    Push(Box<dyn Scene>),
    /// Take this many scenes off.
    Pop(usize),
    /// Put another scene in the place of this one.
    Replace(Box<dyn Scene>),
    /// Take this many scenes off, and put another in their place.
    PopAndPush(usize, Box<dyn Scene>),
}
