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

pub(crate) use buttons::Buttons;
pub(crate) use choices::Choices;
pub(crate) use dialog::Dialog;
pub(crate) use field::{Field, Typed};
pub(crate) use help::Help;
pub(crate) use hints::{action_hints, hints, key_cap};
pub(crate) use lists::{draw_thumb, revealing, wrapped};
pub(crate) use mailbox::Mailbox;
pub(crate) use naming::Naming;
pub(crate) use question::Question;
pub(crate) use sounds::{CONFIRM_SOUND, MOVE_SOUND, go_back};
