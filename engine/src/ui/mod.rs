//! The parts that menus are made of. They work by keyboard, mouse and pad, with the user's bindings.
//!
//! They play the sounds `menu_move`, `menu_confirm` and `menu_back`, if the asset list has those.
//!
//! ```
//! use reprise_engine::app::{Context, Next, Scene};
//! use reprise_engine::stock::ControlsScreen;
//! use reprise_engine::{draw::Canvas, ui::Dialog};
//!
//! enum Item {
//!     Controls,
//!     Quit,
//! }
//!
//! struct Title(Dialog<Item>);
//!
//! impl Scene for Title {
//!     fn update(&mut self, cx: &mut Context) -> Next {
//!         self.0.update(cx, |item, _cx| match item {
//!             Item::Controls => Next::Push(Box::new(ControlsScreen::default())),
//!             Item::Quit => Next::Pop(1),
//!         })
//!     }
//!
//!     fn draw(&self, _: &Context, canvas: &mut Canvas, _: f64) {
//!         self.0.draw(canvas);
//!     }
//! }
//!
//! let items = vec![("Controls", Item::Controls), ("Quit", Item::Quit)];
//! let title = Title(Dialog::new("My game", Vec::new(), items));
//! ```

// Most of these are hidden, and serve the stock scenes and the platformer.
#![allow(missing_docs)]

mod buttons;
mod choices;
mod dialog;
mod field;
mod help;
mod hints;
mod keyboard;
mod lists;
mod mailbox;
mod name_dialog;
mod question;
mod sounds;
mod text_area;

pub use choices::Choices;
pub use dialog::Dialog;
pub use hints::draw_hints;
pub use sounds::go_back;
#[doc(hidden)]
pub use {
    buttons::Buttons,
    field::{TextField, Typed},
    help::Help,
    hints::{draw_action_hints, draw_key_cap},
    lists::{draw_scrollbar, scroll_to_show, wrap_index},
    mailbox::{Mailbox, Sender},
    name_dialog::NameDialog,
    question::Question,
    sounds::{CONFIRM_SOUND, MOVE_SOUND},
    text_area::TextArea,
};
