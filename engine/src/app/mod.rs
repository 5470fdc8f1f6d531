//! The application with no window: a stack of scenes, stepped at a fixed rate.
//!
//! Raw events go in, and pixels come out.
//!
//! ```
//! # use reprise_engine::example::{Walk, WalkView};
//! use reprise_engine::app::{App, Folders};
//! use reprise_engine::input::{Key, RawInput};
//! use reprise_engine::stock::{self, Play};
//!
//! # let home = tempfile::tempdir().unwrap();
//! let folders = Folders::of::<Walk>(home.path());
//! let play = Play::<WalkView>::new("meadow", &folders.data)?;
//! let mut app = App::new(folders, stock::bindings::<WalkView>(), Box::new(play))?;
//!
//! let before = app.pixels();
//! app.handle(RawInput::KeyDown { key: Key::D, printed: None });
//! for _ in 0..30 {
//!     app.tick();
//! }
//! assert!(app.pixels() != before);
//! # Ok::<(), reprise_engine::Error>(())
//! ```

mod application;
mod clock;
mod context;
mod cue;
mod folders;
mod frame_times;
mod global;
mod notices;
#[cfg(page)]
mod page;
mod preferences;
mod save_file;
mod saved;
mod scene;
mod screen;
mod settings;
mod signals;
mod terminal;
mod tidying;
mod user_bindings;
mod worker;

pub use application::App;
pub use context::Context;
pub use cue::Cue;
pub use folders::Folders;
pub(crate) use global::Global;
pub use global::Inspect;
pub use notices::{ErrorTopic, Notifier};
pub use preferences::Preferences;
pub use save_file::SaveFile;
pub use saved::{Persistent, Saved};
pub use scene::{Caption, Next, Scene};
pub use screen::Screen;
pub use settings::Settings;
pub(crate) use signals::catch_signals;
pub use terminal::print_error;
pub(crate) use terminal::{claim_terminal, print_message, print_result};
pub(crate) use user_bindings::{default_bindings, user_bindings};
