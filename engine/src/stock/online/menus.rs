//! The menus of a match, and what their rows do.

use super::{Online, Role};
use crate::Error;
use crate::app::{Context, Next};
use crate::input::Menu;
use crate::net::MAX_INPUT_DELAY;
use crate::sim::clock;
use crate::stock::figures::counters_line;
use crate::stock::share::ShareDialog;
use crate::stock::{ControlsScreen, OptionsScreen, Session, Sharing, View};
use crate::ui::{Dialog, MOVE_SOUND, wrap_index};
use crate::value::Vec2;
use crate::wording::{capitalized, count};

/// The room in the host's lobby for the address and the code, which are drawn large.
pub(super) const INVITATION_SIZE: Vec2 = Vec2::new(260, 75);

pub(super) struct Page {
    pub kind: PageKind,
    pub dialog: Dialog<Item>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PageKind {
    /// Before the first level: the host's invitation, or the guest's wait to get in.
    Lobby,
    Pause,
    Results,
    Levels,
    End,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Item {
    Close,
    Level(usize),
    Share,
    ChooseLevel,
    InputDelay,
    Controls,
    Options,
    BeginAgain,
    Leave,
}

impl<V: View> Online<V> {
    pub(super) fn update_menus(&mut self, cx: &mut Context) -> Next {
        if self.over_ticks > 0 && Sharing::is_pressed(&cx.input) {
            return self.share();
        }
        let Some(page) = &mut self.page else {
            self.update_keys_of_play(cx);
            return Next::Stay;
        };
        let choices = &mut page.dialog.choices;
        if choices.selected() == Some(&Item::InputDelay) {
            step_input_delay(cx.input.repeated_axis(Menu::Left, Menu::Right), cx);
        }
        let chosen = match page.kind {
            _ if !cx.input.pressed(Menu::Back) => choices.update(cx).copied(),
            PageKind::Lobby | PageKind::End => Some(Item::Leave),
            _ => Some(Item::Close),
        };
        chosen.map_or(Next::Stay, |item| self.choose(item, cx))
    }

    fn update_keys_of_play(&mut self, cx: &Context) {
        if cx.input.pressed(Session::Pause) {
            let is_over = self.over_ticks > 0;
            self.open(if is_over {
                PageKind::Results
            } else {
                PageKind::Pause
            });
        } else if cx.input.pressed(Session::Restart) {
            match &self.role {
                Role::Host(hosting) => self.go_to_level(hosting.chosen, cx),
                Role::Guest(_) => cx.notify("Only the host can restart"),
            }
        }
    }

    fn choose(&mut self, item: Item, cx: &mut Context) -> Next {
        match item {
            Item::Close => self.close_page(),
            Item::Level(index) => self.go_to_level(index, cx),
            Item::Share => return self.share(),
            Item::ChooseLevel => self.open(PageKind::Levels),
            Item::InputDelay => step_input_delay(1, cx),
            Item::Controls => return Next::Push(Box::new(ControlsScreen::default())),
            Item::Options => return Next::Push(Box::new(OptionsScreen::default())),
            Item::BeginAgain => {
                self.session = None;
                self.begin(cx);
            }
            Item::Leave => match &mut self.session {
                Some(session) if session.end().is_none() => session.leave(),
                _ => return Next::Pop(1),
            },
        }
        Next::Stay
    }

    fn share(&self) -> Next {
        self.recordings.as_ref().map_or(Next::Stay, |recordings| {
            Next::Push(ShareDialog::<V>::of_recording(recordings.last_path.clone()))
        })
    }

    fn close_page(&mut self) {
        self.page = None;
        if self.shown.is_none() {
            self.open(PageKind::Lobby);
        }
    }

    fn go_to_level(&mut self, index: usize, cx: &Context) {
        if let (Role::Host(hosting), Some(session)) = (&mut self.role, &mut self.session) {
            hosting.chosen = index;
            match hosting.offer() {
                Ok(offer) => session.offer(offer),
                Err(error) => cx.notices.notifier.warn(&error),
            }
        }
        self.close_page();
    }

    /// Keeps the values at the right of the rows up to date.
    pub(super) fn update_details(&mut self, cx: &Context) {
        // Rows with no values among them stay centred.
        let is_joining = matches!(self.role, Role::Guest(_)) && self.shown.is_none();
        let has_values = |page: &&mut Page| page.kind != PageKind::End && !is_joining;
        let Some(page) = self.page.as_mut().filter(has_values) else {
            return;
        };
        let delay = format!("◀ {} ▶", count(cx.preferences().input_delay, "tick"));
        page.dialog
            .choices
            .set_details(|item| match (item, &self.role) {
                (Item::InputDelay, _) => Some(delay.clone()),
                (Item::ChooseLevel, Role::Host(it)) => Some(it.levels[it.chosen].0.slug()),
                _ => Some(String::new()),
            });
    }

    pub(super) fn open(&mut self, kind: PageKind) {
        let dialog = match kind {
            PageKind::Lobby => self.lobby(),
            PageKind::Levels => self.level_list(),
            PageKind::Results => self.results(),
            PageKind::Pause | PageKind::End => self.pause_menu(),
        };
        self.page = Some(Page { kind, dialog });
    }

    fn lobby(&self) -> Dialog<Item> {
        let cancel = ("Cancel", Item::Leave);
        match &self.role {
            Role::Host(_) => {
                let level = ("Level", Item::ChooseLevel);
                let rows = vec![level, ("Input delay", Item::InputDelay), cancel];
                Dialog::with_blank_body("Waiting for a friend", INVITATION_SIZE, rows)
            }
            Role::Guest(form) => Dialog::new("Joining…", vec![form.address()], vec![cancel]),
        }
    }

    fn level_list(&self) -> Dialog<Item> {
        let mut rows = Vec::new();
        if let Role::Host(hosting) = &self.role {
            // The list starts at the present level, and wraps round.
            let indices = (hosting.chosen..hosting.levels.len()).chain(0..hosting.chosen);
            rows.extend(indices.map(|index| (hosting.label(index), Item::Level(index))));
        }
        Dialog::new("Level", Vec::new(), rows)
    }

    fn pause_menu(&self) -> Dialog<Item> {
        let mut rows = vec![("Resume", Item::Close)];
        if let Role::Host(hosting) = &self.role {
            rows.push(("Restart", Item::Level(hosting.chosen)));
        }
        rows.extend(self.common_rows());
        Dialog::new("Menu", vec!["The game goes on meanwhile.".to_owned()], rows)
    }

    fn results(&self) -> Dialog<Item> {
        let Some(state) = self.round().map(|round| round.confirmed()) else {
            return self.pause_menu();
        };
        let mut rows = Vec::new();
        match &self.role {
            Role::Host(hosting) => {
                if state.finished() && hosting.chosen + 1 < hosting.levels.len() {
                    rows.push(("Next level", Item::Level(hosting.chosen + 1)));
                }
                rows.push(("Play again", Item::Level(hosting.chosen)));
            }
            Role::Guest(_) => rows.push(("Wait for the host", Item::Close)),
        }
        rows.push(("Share", Item::Share));
        rows.extend(self.common_rows());
        let heading = if state.finished() {
            format!("Finished in {}", clock(state.tick()))
        } else {
            "Game over".to_owned()
        };
        Dialog::new(heading, vec![counters_line(state)], rows)
    }

    fn common_rows(&self) -> Vec<(&'static str, Item)> {
        let mut rows = Vec::new();
        if matches!(self.role, Role::Host(_)) {
            rows.push(("Level", Item::ChooseLevel));
        }
        rows.extend([
            ("Input delay", Item::InputDelay),
            ("Controls", Item::Controls),
            ("Options", Item::Options),
            ("Leave", Item::Leave),
        ]);
        rows
    }

    /// Says why the match is over. With no error, the other player has left.
    pub(super) fn end_page(&self, error: Option<&Error>, cx: &Context) -> Page {
        let (failure, again) = match self.role {
            Role::Host(_) => ("Cannot host", "Host again"),
            Role::Guest(_) => ("Cannot join", "Join again"),
        };
        let heading = match error {
            None => "Your friend has left",
            Some(_) if self.shown.is_none() => failure,
            Some(_) => "The match is over",
        };
        let mut sentences = Vec::from_iter(error.map(Error::message));
        sentences.extend(error.and_then(Error::help_text));
        let played_ticks = self.round().map_or(0, |round| round.confirmed().tick());
        if played_ticks > 0 {
            sentences.push("what you played is recorded");
        }

        let sentences = Vec::from_iter(sentences.into_iter().map(as_sentence));
        let rows = vec![(again, Item::BeginAgain), ("Leave", Item::Leave)];
        Page {
            kind: PageKind::End,
            dialog: Dialog::wrapping(heading, &sentences, rows, cx),
        }
    }
}

fn step_input_delay(steps: isize, cx: &mut Context) {
    if steps != 0 {
        let choices = usize::from(MAX_INPUT_DELAY) + 1;
        let ticks = wrap_index(cx.preferences().input_delay.into(), steps, choices) as u8;
        cx.change_preferences(move |preferences| preferences.input_delay = ticks);
        cx.play_sound(MOVE_SOUND);
    }
}

fn as_sentence(message: &str) -> String {
    let full_stop = if message.ends_with('?') { "" } else { "." };
    capitalized(message) + full_stop
}
