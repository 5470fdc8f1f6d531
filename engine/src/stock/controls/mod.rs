//! The controls screen. `layout` says what is on it, `edits` changes the bindings, and `drawing` shows it.

mod drawing;
mod edits;
mod layout;

use edits::Asking;
use layout::{Cell, Item, Page};

use crate::app::{Context, Next, Scene};
use crate::draw::Canvas;
use crate::input::Menu;
use crate::ui::{CONFIRM_SOUND, MOVE_SOUND, go_back, wrapped};

/// Rebinds any action, by keyboard, mouse or pad alone. Each change is saved into the user's file at once.
#[derive(Default)]
pub struct ControlsScreen {
    tab: usize,
    /// The cursor. Row 0 is the tabs, and the last row is the buttons.
    row: usize,
    column: usize,
    /// How many rows of the list are scrolled out of sight.
    scrolled: usize,
    asking: Asking,
}

impl ControlsScreen {
    /// Returns the cell that was clicked, if any.
    fn move_cursor(&mut self, page: &Page, cx: &Context) -> Option<Item> {
        let input = &cx.input;
        let across = input.steps(Menu::Left, Menu::Right);
        let turned =
            input.steps(Menu::Previous, Menu::Next) + if self.row == 0 { across } else { 0 };
        self.tab = wrapped(self.tab, turned, page.rows[0].cells.len());
        let row = wrapped(self.row, input.steps(Menu::Up, Menu::Down), page.rows.len());
        if row != self.row
            && [row, self.row]
                .iter()
                .any(|&row| row == 0 || row + 1 == page.rows.len())
        {
            self.column = 0;
        }
        self.row = row;
        let last = page.rows[row].cells.len() - 1;
        self.column = if row == 0 {
            self.tab
        } else {
            self.column
                .min(last)
                .saturating_add_signed(across)
                .min(last)
        };

        let is_under_pointer = |cell: &Cell| {
            cell.place
                .is_some_and(|place| place.contains(input.pointer()))
        };
        let mut rows = page.rows.iter().enumerate();
        let (row, column) =
            rows.find_map(|(row, it)| Some((row, it.cells.iter().position(is_under_pointer)?)))?;
        let is_clicked = input.pressed(Menu::Click);
        // Passing over a tab does not open it, so the cursor does not go there either.
        if is_clicked || (input.pointer_moved() && row != 0) {
            (self.row, self.column) = (row, column);
        }
        is_clicked.then(|| page.rows[row].cells[column].item)
    }
}

impl Scene for ControlsScreen {
    fn load(&mut self, _: &mut Context) {
        self.row = 1;
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        if let Some((question, dialog)) = self.asking.take() {
            self.asking = question.update(dialog, cx);
            return Next::Stay;
        }
        let before = (self.tab, self.row, self.column);
        // The tab or the file may have changed, and taken the cursor's cell away.
        let page = self.settle(cx);
        let clicked = self.move_cursor(&page, cx);
        if self.tab != before.0 && self.row != 0 {
            (self.row, self.column) = (1, 0);
        }
        let item = self.settle(cx).rows[self.row].cells[self.column].item;
        if before != (self.tab, self.row, self.column) {
            cx.play_sound(MOVE_SOUND);
        }

        let chosen = clicked.or(cx.input.pressed(Menu::Confirm).then_some(item));
        if cx.input.pressed(Menu::Back) || chosen == Some(Item::Done) {
            return go_back(cx);
        }
        let chosen = match (chosen, item) {
            (None, Item::Input(action, binding)) if cx.input.pressed(Menu::Remove) => {
                Some(Item::Remove(action, binding))
            }
            (None, _) if cx.input.pressed(Menu::Reset) => {
                Some(item.action().map_or(Item::ResetAll, Item::Reset))
            }
            _ => chosen,
        };
        if let Some(chosen) = chosen {
            cx.play_sound(CONFIRM_SOUND);
            match chosen {
                Item::Tab(tab) => self.tab = tab,
                _ => self.asking = edits::choose(chosen, cx),
            }
        }
        Next::Stay
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, _: f64) {
        self.draw_page(&self.page(cx), cx, canvas);
        if let Some((_, dialog)) = &self.asking {
            dialog.draw(canvas);
        }
    }
}
