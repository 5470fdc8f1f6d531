//! The controls screen: `layout` says what is on it, `edits` changes bindings, `drawing` shows it.

mod drawing;
mod edits;
mod layout;
mod sticks;

use edits::Question;
pub(super) use edits::warn_of_given_up;
use layout::{Cursor, FIRST_LIST_ROW, Item, Page, TAB_ROW, Tab};

use crate::app::{Context, Next, Scene};
use crate::draw::Canvas;
use crate::input::Menu;
use crate::ui::{CONFIRM_SOUND, MOVE_SOUND, go_back, wrap_index};

/// Rebinds any action, by keyboard, mouse or pad alone.
///
/// Each change is saved into the user's file at once.
///
/// ```
/// # use reprise_engine::example::{Walk, WalkView};
/// use reprise_engine::app::{App, Folders};
/// use reprise_engine::input::{Key, RawInput};
/// use reprise_engine::stock::{self, ControlsScreen};
///
/// # let home = tempfile::tempdir().unwrap();
/// let folders = Folders::of::<Walk>(home.path());
/// let controls = Box::new(ControlsScreen::default());
/// let mut app = App::new(folders, stock::bindings::<WalkView>(), controls)?;
///
/// // Back leaves the screen.
/// app.handle(RawInput::KeyDown { key: Key::Escape, printed: None });
/// app.tick();
/// assert!(!app.is_running());
/// # Ok::<(), reprise_engine::Error>(())
/// ```
#[derive(Default)]
pub struct ControlsScreen {
    tab: Tab,
    cursor: Cursor,
    /// How many rows of the list are scrolled out of sight.
    scrolled_rows: usize,
    /// The question that is open over the screen.
    question: Option<Question>,
}

impl ControlsScreen {
    /// Moves the cursor and changes the tab by the menu's actions.
    fn navigate(&mut self, page: &Page, cx: &Context) {
        let input = &cx.input;
        let sideways = input.repeated_axis(Menu::Left, Menu::Right);
        let mut tab_steps = input.repeated_axis(Menu::Previous, Menu::Next);
        if self.cursor.row == TAB_ROW {
            tab_steps += sideways;
        }
        let tabs = Tab::all(cx);
        let old_tab_column = tabs.iter().position(|&tab| tab == self.tab).unwrap_or(0);
        let tab_column = wrap_index(old_tab_column, tab_steps, tabs.len());
        self.tab = tabs[tab_column];

        let Cursor {
            row: old_row,
            mut column,
        } = self.cursor;
        let row = wrap_index(
            old_row,
            input.repeated_axis(Menu::Up, Menu::Down),
            page.rows.len(),
        );
        // The cursor keeps its column only from one row of the list to another.
        if row != old_row && !(page.is_in_list(row) && page.is_in_list(old_row)) {
            column = 0;
        }
        if row == TAB_ROW {
            column = tab_column;
        } else {
            let last = page.rows[row].cells.len() - 1;
            column = column.min(last).saturating_add_signed(sideways).min(last);
        }
        self.cursor = Cursor { row, column };
    }

    /// Moves the cursor to the pointer, and returns the item that was clicked.
    fn follow_pointer(&mut self, page: &Page, cx: &Context) -> Option<Item> {
        let hovered = page.cell_at(cx.input.pointer())?;
        if cx.input.pressed(Menu::Click) {
            self.cursor = hovered;
            return page.item(hovered);
        }
        // Passing over a tab does not open it, so the cursor does not go there either.
        if cx.input.pointer_moved() && hovered.row != TAB_ROW {
            self.cursor = hovered;
        }
        None
    }
}

/// The item that this tick's action chooses, while the cursor is on `selected`.
fn chosen_by_action(selected: Item, cx: &Context) -> Option<Item> {
    if cx.input.pressed(Menu::Confirm) {
        Some(selected)
    } else if let Item::Input(action, binding) = selected
        && cx.input.pressed(Menu::Remove)
    {
        Some(Item::Remove(action, binding))
    } else if cx.input.pressed(Menu::Reset) {
        Some(selected.action().map_or(Item::ResetAll, Item::Reset))
    } else {
        None
    }
}

impl Scene for ControlsScreen {
    fn load(&mut self, _: &mut Context) {
        self.cursor.row = FIRST_LIST_ROW;
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        if let Some(question) = self.question.take() {
            self.question = question.update(cx);
            return Next::Stay;
        }
        let old_tab = self.tab;
        let old_cursor = self.cursor;
        // The tab or the file may have changed, and taken the cursor's cell away.
        let page = self.clamp_cursor(cx);
        self.navigate(&page, cx);
        let clicked = self.follow_pointer(&page, cx);
        if self.tab != old_tab && self.cursor.row != TAB_ROW {
            self.cursor.row = FIRST_LIST_ROW;
            self.cursor.column = 0;
        }
        let page = self.clamp_cursor(cx);
        let selected = page.rows[self.cursor.row].cells[self.cursor.column].item;
        if self.tab != old_tab || self.cursor != old_cursor {
            cx.play_sound(MOVE_SOUND);
        }

        let chosen = clicked.or(chosen_by_action(selected, cx));
        if cx.input.pressed(Menu::Back) || chosen == Some(Item::Done) {
            return go_back(cx);
        }
        if let Some(chosen) = chosen {
            cx.play_sound(CONFIRM_SOUND);
            match chosen {
                Item::Tab(tab) => self.tab = tab,
                _ => self.question = edits::choose(chosen, cx),
            }
        }
        Next::Stay
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, _: f64) {
        self.draw_page(&self.page(cx), cx, canvas);
        if let Some(question) = &self.question {
            question.dialog.draw(canvas);
        }
    }
}
