use super::Context;
use crate::draw::Canvas;
use crate::input::Menu;
use crate::sim::Action;
use crate::value::Name;

/// One screen of the application. It takes actions, and gives a picture and sounds.
///
/// ```
/// use reprise_engine::app::{Context, Next, Scene};
/// use reprise_engine::draw::{Canvas, Color, Text};
/// use reprise_engine::input::Menu;
/// use reprise_engine::stock::OptionsScreen;
///
/// struct Title;
///
/// impl Scene for Title {
///     fn update(&mut self, cx: &mut Context) -> Next {
///         if cx.input.pressed(Menu::Confirm) { Next::Push(Box::new(OptionsScreen::default())) } else { Next::Stay }
///     }
///
///     fn draw(&self, cx: &Context, canvas: &mut Canvas, _blend: f64) {
///         canvas.text(&format!("{} for options", cx.input.prompt(Menu::Confirm)), (8, 8), Text::new(Color::TEXT));
///     }
/// }
/// ```
pub trait Scene {
    /// The context of the bindings that is active while this scene is on top. The default is [`Menu`]'s.
    fn context(&self) -> &'static str {
        Menu::CONTEXT
    }

    /// Runs once, as the scene goes on the stack.
    fn load(&mut self, _cx: &mut Context) {}

    /// Runs once a tick while the scene is on top.
    fn update(&mut self, cx: &mut Context) -> Next;

    /// Runs once a tick instead, while another scene is on top.
    fn update_covered(&mut self, _cx: &mut Context) {}

    /// Draws the scene, `blend` of the way from the tick before the last to the last.
    fn draw(&self, cx: &Context, canvas: &mut Canvas, blend: f64);

    /// Whether the nearest scene under this one that is no overlay shows through.
    fn is_overlay(&self) -> bool {
        false
    }

    /// The tune of the asset list to loop. With `None`, the scene under this one decides.
    fn music(&self) -> Option<Name> {
        None
    }

    /// What to ask before the window closes, as of unsaved work. It takes the place of any scenes over this one.
    fn question_before_closing(&mut self) -> Option<Box<dyn Scene>> {
        None
    }

    /// Runs once, as the scene leaves the stack, also when the application ends.
    fn unload(&mut self, _cx: &mut Context) {}
}

/// What a scene wants done with the stack. The application ends when that is empty.
#[non_exhaustive]
pub enum Next {
    /// Nothing.
    Stay,
    /// Put another scene on top.
    Push(Box<dyn Scene>),
    /// Take this many scenes off.
    Pop(usize),
    /// Put another scene in the place of this one.
    Replace(Box<dyn Scene>),
}
