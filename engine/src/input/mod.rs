//! From raw events, through a user's bindings, to one set of actions a tick.
//!
//! Nothing here touches a device, a file or a clock, so all of it can be tested with plain values.
//!
//! ```
//! # use reprise_engine::example::{Action, WalkView};
//! use reprise_engine::input::{Key, Mapper, RawInput};
//! use reprise_engine::{stock, text::Source};
//!
//! let defaults = stock::bindings::<WalkView>();
//! let file = Source::new("mine.ron", r#"(play: { Jump: "K" })"#);
//! let (bindings, _warnings) = defaults.changed_by(&file)?;
//! let mut mapper = Mapper::new(bindings);
//! mapper.enter("play");
//!
//! mapper.handle(RawInput::KeyDown { key: Key::K, printed: None });
//! mapper.handle(RawInput::KeyUp { key: Key::K });
//! mapper.tick();
//! assert!(mapper.pressed(Action::Jump));
//! # Ok::<(), reprise_engine::Error>(())
//! ```

mod action_set;
mod binding;
mod bindings;
mod controls;
mod file;
mod labels;
mod latch;
mod mapper;
mod names;
mod pad;
mod raw;
mod save;
mod seats;
mod stick;
#[cfg(test)]
mod tests;

pub(crate) use action_set::ActionId;
pub(crate) use binding::{Binding, input_names};
pub use bindings::Bindings;
pub(crate) use bindings::{Opposite, Options};
pub use controls::{Controls, Menu};
pub(crate) use controls::{GLOBAL, PLAY, Role};
pub(crate) use labels::Labels;
pub(crate) use mapper::Keystroke;
pub use mapper::Mapper;
#[cfg(page)]
pub(crate) use mapper::Purpose;
pub use names::{Key, MouseButton, PadAxis, PadButton, Wheel};
pub use raw::{PadId, PadKind, RawInput};
pub(crate) use save::rewrite_bindings_file;
pub(crate) use stick::{Curve, STICK_SOURCES, StickOptions, StickSource};
