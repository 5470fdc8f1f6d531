//! The only code that names SFML or gilrs: the window, input devices and sound.

mod audio;
mod display;
mod events;
mod pads;
mod renderer;
mod window;

pub(crate) use display::check_display;
pub(crate) use window::run;
