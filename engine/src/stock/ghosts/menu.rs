//! The dialog in which the user chooses ghosts.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::app::{Context, Next, Scene};
use crate::draw::{Canvas, SCREEN};
use crate::input::Menu;
use crate::sim::clock;
use crate::ui::{Dialog, Sender, draw_action_hints};

/// Which run a row stands for.
#[derive(Clone, PartialEq)]
pub(super) enum GhostKey {
    /// One of the ghosts that the scene was started with.
    Given(usize),
    /// The best run, or one that comes with the level.
    Named(String),
    File(PathBuf),
}

pub(super) struct Row {
    pub key: GhostKey,
    pub label: String,
    pub ticks: u32,
    pub is_on: bool,
}

pub(super) enum Request {
    Refresh,
    Toggle(GhostKey),
}

/// What opens the dialog. The scene below keeps the rows up to date.
#[derive(Clone)]
pub(crate) struct GhostMenu {
    pub(super) rows: Arc<Mutex<Vec<Row>>>,
    pub(super) requests: Sender<Request>,
}

impl GhostMenu {
    pub fn open(&self) -> Next {
        self.requests.send(Request::Refresh);
        Next::Push(Box::new(GhostDialog {
            dialog: self.dialog(),
            menu: self.clone(),
        }))
    }

    pub(super) fn rows(&self) -> MutexGuard<'_, Vec<Row>> {
        self.rows.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn dialog(&self) -> Dialog<GhostKey> {
        let rows = self.rows();
        let line = if rows.is_empty() {
            "No run of this level has finished yet."
        } else {
            "The first that is on sets the pace."
        };
        let choices = rows.iter().map(|row| (&row.label, row.key.clone()));
        let mut dialog = Dialog::new("Ghosts", vec![line.to_owned()], choices.collect());
        dialog.choices.set_details(|key| {
            let row = rows.iter().find(|row| row.key == *key)?;
            let switch = if row.is_on { "On " } else { "Off" };
            Some(format!("{}   {switch}", clock(row.ticks)))
        });
        dialog
    }
}

struct GhostDialog {
    menu: GhostMenu,
    dialog: Dialog<GhostKey>,
}

impl Scene for GhostDialog {
    fn update(&mut self, cx: &mut Context) -> Next {
        let old = std::mem::replace(&mut self.dialog, self.menu.dialog());
        self.dialog.choices.keep_place_of(&old.choices);
        self.dialog.update(cx, |key, _| {
            self.menu.requests.send(Request::Toggle(key.clone()));
            Next::Stay
        })
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, _: f64) {
        self.dialog.draw(canvas);
        let hints = [(Menu::Confirm, "switch"), (Menu::Back, "done")];
        draw_action_hints(canvas, SCREEN.y - 16, &hints, cx);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
