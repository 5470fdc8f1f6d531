//! Opening the window, for the commands that have one.

use super::{Environment, Exit};
use crate::app::{App, Scene};
use crate::stock::{self, View};
use crate::{Error, Result};

/// Runs the application in a window, until that is closed or no scene is left.
#[doc(hidden)]
pub fn open_window<V: View>(
    environment: &Environment,
    first_scene: Box<dyn Scene>,
) -> Result<Exit> {
    open_window_with::<V>(environment, || Ok(first_scene))
}

/// Like [`open_window`], but makes the scene only once there is known to be a display.
pub(super) fn open_window_with<V: View>(
    environment: &Environment,
    first_scene: impl FnOnce() -> Result<Box<dyn Scene>>,
) -> Result<Exit> {
    let folders = environment.folders()?;
    let start = || {
        let mut app = App::new(folders, stock::base_bindings::<V>(), first_scene()?)?;
        app.set_picture_size(V::SIZE);
        app.tidy_up::<V::Game>();
        Ok(app)
    };
    run_in_window(V::TITLE, start).map_err(Error::unusable)?;
    Ok(Exit::Yes)
}

#[cfg(feature = "window")]
fn run_in_window(title: &str, start: impl FnOnce() -> Result<App>) -> Result<()> {
    let display = crate::platform::Display::open().map_err(no_window_error)?;
    crate::platform::run(&display, title, start)
}

#[cfg(not(feature = "window"))]
fn run_in_window(_: &str, _: impl FnOnce() -> Result<App>) -> Result<()> {
    Err(no_window_error(
        "this build cannot use a display, as it was made without the feature `window`",
    ))
}

fn no_window_error(cause: impl std::fmt::Display) -> Error {
    Error::new(cause)
        .help("only the commands that open a window need one: try `verify`, `render` or `solve`")
}
