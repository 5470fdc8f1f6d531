//! The parts that menus and tools are made of.

mod buttons;
mod choices;
mod dialog;
mod field;
mod help;
mod hints;
mod mailbox;
mod naming;

pub(crate) use buttons::Buttons;
pub(crate) use choices::{BACK_SOUND, CONFIRM_SOUND, Choices, MOVE_SOUND};
pub(crate) use dialog::{Dialog, Question};
pub(crate) use field::{Field, Typed};
pub(crate) use help::Help;
pub(crate) use hints::{hints, key_cap};
pub(crate) use mailbox::Mailbox;
pub(crate) use naming::Naming;
