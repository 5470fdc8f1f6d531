use std::cell::Cell;
use std::rc::Rc;

use super::choices::{BACK_SOUND, Dialog};
use super::{ControlsScreen, OptionsScreen, hints};
use crate::engine::app::{Context, Next, Scene};
use crate::engine::draw::{Canvas, SCREEN};
use crate::engine::input::Menu;
use crate::engine::sim::Action;

/// The menu over a run. It ticks no world, so a pause leaves no trace in a recording.
pub(super) struct Pause {
    dialog: Dialog,
    /// Tells the scene below to start again.
    restart: Rc<Cell<bool>>,
}

impl Pause {
    pub fn new(restart: Rc<Cell<bool>>) -> Self {
        let choices = ["Resume", "Restart", "Controls", "Options", "Leave"].map(String::from).to_vec();
        Self { dialog: Dialog::new("Paused", Vec::new(), choices), restart }
    }
}

impl Scene for Pause {
    fn context(&self) -> &'static str {
        Menu::CONTEXT
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        if cx.input.pressed(Menu::Back) {
            cx.play_sound(BACK_SOUND);
            return Next::Pop(1);
        }
        match self.dialog.choices.update(cx) {
            None => Next::Stay,
            Some(0) => Next::Pop(1),
            Some(1) => {
                self.restart.set(true);
                Next::Pop(1)
            }
            Some(2) => Next::Push(Box::new(ControlsScreen::default())),
            Some(3) => Next::Push(Box::new(OptionsScreen::default())),
            Some(_) => Next::Pop(2),
        }
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, _: f64) {
        self.dialog.draw(canvas);
        hints(
            canvas,
            SCREEN.y - 46,
            &[(cx.input.prompt(Menu::Confirm), "choose"), (cx.input.prompt(Menu::Back), "resume")],
        );
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
