//! The pause menu.

use super::Request;
use crate::app::{Context, Next, Scene};
use crate::draw::{Canvas, SCREEN};
use crate::input::Menu;
use crate::stock::{ControlsScreen, GhostMenu, OptionsScreen, Session};
use crate::ui::{Dialog, Sender, draw_action_hints};

/// The menu over a run. It ticks no world, so a pause leaves no trace in a recording.
pub(super) struct Pause {
    dialog: Dialog<Item>,
    requests: Sender<Request>,
}

enum Item {
    Resume,
    Request(Request),
    Controls,
    Options,
    Ghosts(GhostMenu),
    Replays(fn() -> Box<dyn Scene>),
    Leave,
}

impl Pause {
    pub fn new(
        requests: &Sender<Request>,
        ghosts: &GhostMenu,
        open_library: Option<fn() -> Box<dyn Scene>>,
    ) -> Self {
        let mut items = vec![
            ("Resume", Item::Resume),
            ("Restart", Item::Request(Request::Restart)),
            ("Controls", Item::Controls),
            ("Options", Item::Options),
            ("Practice", Item::Request(Request::OpenPractice)),
            ("Ghosts", Item::Ghosts(ghosts.clone())),
        ];
        if let Some(open) = open_library {
            items.push(("Replays", Item::Replays(open)));
        }
        items.push(("Leave", Item::Leave));
        Self {
            dialog: Dialog::new("Paused", Vec::new(), items),
            requests: requests.clone(),
        }
    }
}

impl Scene for Pause {
    fn update(&mut self, cx: &mut Context) -> Next {
        if cx.input.would_have_pressed(Session::Restart) {
            self.requests.send(Request::Restart);
            return Next::Pop(1);
        }
        self.dialog.update(cx, |item, _| match item {
            Item::Resume => Next::Pop(1),
            Item::Request(request) => {
                self.requests.send(*request);
                Next::Pop(1)
            }
            Item::Ghosts(menu) => menu.open(),
            Item::Controls => Next::Push(Box::new(ControlsScreen::default())),
            Item::Options => Next::Push(Box::new(OptionsScreen::default())),
            Item::Replays(open) => Next::Push(open()),
            // Leaving closes both this menu and the run under it.
            Item::Leave => Next::Pop(2),
        })
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, _: f64) {
        self.dialog.draw(canvas);
        let hints = [(Menu::Confirm, "choose"), (Menu::Back, "resume")];
        draw_action_hints(canvas, SCREEN.y - 30, &hints, cx);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
