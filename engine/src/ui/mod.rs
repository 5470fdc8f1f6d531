//! The parts that menus and tools are made of.

mod buttons;
mod choices;
mod dialog;
mod field;
mod help;
mod hints;
mod lists;
mod mailbox;
mod naming;
mod question;
mod sounds;

pub use buttons::Buttons;
pub use choices::Choices;
pub use dialog::Dialog;
pub use field::{Field, Typed};
pub use help::Help;
pub use hints::{action_hints, hints, key_cap};
pub use lists::{draw_thumb, revealing, wrapped};
pub use mailbox::{Mailbox, Sender};
pub use naming::Naming;
pub use question::Question;
pub use sounds::{CONFIRM_SOUND, MOVE_SOUND, go_back};
