use std::marker::PhantomData;
use std::sync::mpsc::Sender;

use crate::engine::app::{Context, Next, Scene};
use crate::engine::draw::{Canvas, SCREEN};
use crate::engine::input::Menu;
use crate::engine::stock::{ControlsScreen, Library, OptionsScreen, View};
use crate::engine::ui::{Dialog, Mailbox, action_hints};

/// The menu over a run. It ticks no world, so a pause leaves no trace in a recording.
pub(super) struct Pause<V> {
    dialog: Dialog,
    is_take_over: bool,
    restarts: Sender<Restart>,
    game: PhantomData<V>,
}

/// Tells the scene below to start again.
pub(super) struct Restart;

impl<V> Pause<V> {
    /// A take-over offers no replays: the theatre is just below it, and the two could be stacked without end.
    pub fn new(restarts: &Mailbox<Restart>, is_take_over: bool) -> Self {
        let choices = [
            "Resume", "Restart", "Controls", "Options", "Replays", "Leave",
        ];
        let choices = choices
            .into_iter()
            .filter(|&choice| choice != "Replays" || !is_take_over);
        Self {
            dialog: Dialog::new("Paused", Vec::new(), choices.map(String::from).collect()),
            is_take_over,
            restarts: restarts.address.clone(),
            game: PhantomData,
        }
    }
}

impl<V: View> Scene for Pause<V> {
    fn update(&mut self, cx: &mut Context) -> Next {
        self.dialog.update(cx, |chosen| match chosen {
            0 => Next::Pop(1),
            1 => {
                let _ = self.restarts.send(Restart);
                Next::Pop(1)
            }
            2 => Next::Push(Box::new(ControlsScreen::default())),
            3 => Next::Push(Box::new(OptionsScreen::default())),
            4 if !self.is_take_over => Next::Push(Box::new(Library::<V>::default())),
            _ => Next::Pop(2),
        })
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, _: f64) {
        self.dialog.draw(canvas);
        action_hints(
            canvas,
            SCREEN.y - 40,
            &[(Menu::Confirm, "choose"), (Menu::Back, "resume")],
            cx,
        );
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
