//! The results of a finished run: a menu, the splits, and where the time went.
//!
//! They are a part of play and not a scene, so that one press of Restart begins the next attempt.

mod losses;
mod split_table;

use losses::Losses;
use split_table::SplitTable;

use super::{Attempt, Request};
use crate::app::{Context, Next};
use crate::draw::{Anchor, Canvas, Color, SCREEN, Text};
use crate::input::Menu;
use crate::replay::{Playback, Splits, Stretch};
use crate::sim::Simulation;
use crate::stock::{Ghost, Session, View, seconds};
use crate::ui::{CONFIRM_SOUND, MOVE_SOUND, Question, Sender, draw_hints, wrap_index};
use crate::value::{Rect, Vec2};

/// Where the card with the run's time goes. A game may draw its own there.
#[doc(hidden)]
pub const RESULTS_CARD: Rect = Rect::new(6, 6, 172, 78);
const MENU_CORNER: Vec2 = Vec2::new(6, 89);
const MENU_WIDTH: i32 = 80;
const ROW_HEIGHT: i32 = 11;
const TABLES_CORNER: Vec2 = Vec2::new(184, 6);
const TABLES_WIDTH: i32 = 194;
/// Until then the menu is not there, so that a late press in play cannot choose from it.
const DELAY_TICKS: u32 = 40;

pub(super) struct Review<S: Simulation> {
    age_ticks: u32,
    menu: Vec<(&'static str, Request)>,
    /// A row of the menu, or after those a stretch.
    selected: Option<usize>,
    table: SplitTable,
    losses: Option<Losses<S>>,
    /// The time of the best run before this one.
    pub best_ticks: Option<u32>,
}

impl<S: Simulation> Review<S> {
    /// `past` lacks this attempt. `rivals` are the runs that it can be compared with.
    pub fn new<V: View<Game = S>>(
        attempt: &Attempt<V>,
        past: &Splits,
        rivals: Vec<Ghost<S>>,
        menu: Vec<(&'static str, Request)>,
    ) -> Self {
        let best_splits = &attempt.viewer.ghosts.best_splits;
        // Any other first row would undo the finish for a player who is still pressing Jump.
        let can_continue = menu[0].1 == Request::Continue;
        Self {
            age_ticks: 0,
            selected: can_continue.then_some(0),
            menu,
            table: SplitTable::new(&attempt.summary(), &attempt.setup, past, best_splits),
            losses: Losses::new(&attempt.viewer.playback, rivals),
            best_ticks: past.best_ticks(),
        }
    }

    pub fn rival(&self) -> Option<&Ghost<S>> {
        self.losses.as_ref().map(Losses::rival)
    }

    pub fn compare_with(&mut self, rival: Ghost<S>, run: &Playback<S>) {
        match &mut self.losses {
            Some(losses) => losses.choose_rival(rival, run),
            None => self.losses = Losses::new(run, vec![rival]),
        }
    }

    fn stretches(&self) -> Vec<Stretch> {
        self.losses
            .as_ref()
            .map(Losses::stretches)
            .unwrap_or_default()
    }

    /// Sends what is chosen to `requests`, or returns the question to ask about a chosen stretch.
    pub fn update(
        &mut self,
        run: &Playback<S>,
        is_confirmed: bool,
        requests: &Sender<Request>,
        cx: &mut Context,
    ) -> Option<Next> {
        self.age_ticks = self.age_ticks.saturating_add(1);
        if self.age_ticks < DELAY_TICKS {
            return None;
        }
        if cx.input.pressed(Menu::Back) {
            requests.send(Request::Leave);
        } else if cx.input.pressed(Menu::Next)
            && let Some(losses) = &mut self.losses
        {
            losses.next_rival(run);
            cx.play_sound(MOVE_SOUND);
        }
        let is_clicked = self.move_cursor(cx);
        let is_chosen = is_clicked || is_confirmed || cx.input.pressed(Menu::Confirm);
        let selected = self.selected.filter(|_| is_chosen)?;
        cx.play_sound(CONFIRM_SOUND);
        if let Some(&(_, request)) = self.menu.get(selected) {
            requests.send(request);
            return None;
        }
        let stretch = *self.stretches().get(selected - self.menu.len())?;
        Some(self.ask_about(stretch, requests))
    }

    /// Returns whether a row was clicked.
    fn move_cursor(&mut self, cx: &mut Context) -> bool {
        let input = &cx.input;
        let before = self.selected;
        let row_count = self.menu.len() + self.stretches().len();
        let hovered = (0..row_count).find(|&row| self.row_area(row).contains(input.pointer()));
        let is_clicked = hovered.is_some() && input.pressed(Menu::Click);
        let steps = input.repeated_axis(Menu::Up, Menu::Down);
        self.selected = match before {
            _ if hovered.is_some() && (is_clicked || input.pointer_moved()) => hovered,
            _ if input.pressed(Menu::Right) && row_count > self.menu.len() => Some(self.menu.len()),
            Some(row) if row >= self.menu.len() && input.pressed(Menu::Left) => Some(0),
            Some(row) if steps != 0 => Some(wrap_index(row, steps, row_count)),
            None if steps != 0 => Some(if steps > 0 { 0 } else { self.menu.len() - 1 }),
            _ => before,
        };
        if self.selected != before {
            cx.play_sound(MOVE_SOUND);
        }
        is_clicked
    }

    fn ask_about(&self, stretch: Stretch, requests: &Sender<Request>) -> Next {
        let rival = self.rival().map_or("", |rival| &rival.name);
        let [own_time, rival_time] = stretch.ticks.map(seconds);
        let lines = vec![
            losses::describe(&stretch),
            format!("You took {own_time}, and {rival} took {rival_time}."),
        ];
        let mut answers = vec![("Practise it", Request::PractiseStretch(stretch))];
        let mut offered = self.menu.iter().map(|&(_, request)| request);
        if offered.any(|request| request == Request::Watch(None)) {
            let watch = Request::Watch(Some(stretch));
            answers.insert(0, ("Watch it beside the ghost", watch));
        }
        Question::new("This stretch", lines, answers, requests).ask()
    }

    fn menu_panel(&self) -> Rect {
        let height = self.menu.len() as i32 * ROW_HEIGHT + 6;
        Rect::at(MENU_CORNER, Vec2::new(MENU_WIDTH, height))
    }

    fn table_panel(&self) -> Rect {
        Rect::at(TABLES_CORNER, Vec2::new(TABLES_WIDTH, self.table.height()))
    }

    fn losses_panel(&self) -> Rect {
        let top = self.table_panel().max.y + 5;
        Rect::new(TABLES_CORNER.x, top, TABLES_WIDTH, losses::HEIGHT)
    }

    fn row_area(&self, row: usize) -> Rect {
        match row.checked_sub(self.menu.len()) {
            Some(index) => Losses::<S>::row_area(self.losses_panel(), index),
            None => {
                let corner = MENU_CORNER + Vec2::new(3, 3 + row as i32 * ROW_HEIGHT);
                Rect::at(corner, Vec2::new(MENU_WIDTH - 6, ROW_HEIGHT))
            }
        }
    }

    /// The part of the picture that the results leave free.
    pub fn free_area(&self) -> Rect {
        Rect::new(0, self.menu_panel().max.y, TABLES_CORNER.x, SCREEN.y)
    }

    /// A dialog that covers the results has hints of its own.
    pub fn draw(&self, is_covered: bool, cx: &Context, canvas: &mut Canvas) {
        if self.age_ticks < DELAY_TICKS {
            return;
        }
        canvas.panel(self.menu_panel(), Color::BORDER);
        for (row, (label, _)) in self.menu.iter().enumerate() {
            let mut color = Color::TEXT;
            if self.selected == Some(row) {
                canvas.rounded(self.row_area(row), Color::HIGHLIGHT);
                color = Color::INK;
            }
            let style = Text::new(color).anchored(Anchor::Centre);
            canvas.text(label, self.row_area(row).centre(), style);
        }
        self.table.draw(self.table_panel(), canvas);
        if let Some(losses) = &self.losses {
            let stretch = self
                .selected
                .and_then(|row| row.checked_sub(self.menu.len()));
            losses.draw(self.losses_panel(), stretch, canvas);
        }
        if !is_covered {
            draw_hints(canvas, SCREEN.y - 13, &self.hints(cx));
        }
    }

    fn hints(&self, cx: &Context) -> Vec<(String, &'static str)> {
        let input = &cx.input;
        let first = match self.selected {
            Some(_) => (input.prompt(Menu::Confirm), "choose"),
            None => (input.prompt_pair(Menu::Up, Menu::Down), "select"),
        };
        let mut hints = vec![first, (input.prompt(Session::Restart), "again")];
        if self.losses.as_ref().is_some_and(Losses::has_other_rivals) {
            hints.push((input.prompt(Menu::Next), "other rival"));
        }
        hints.push((input.prompt(Menu::Back), "leave"));
        hints
    }
}
