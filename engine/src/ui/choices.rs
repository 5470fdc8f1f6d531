//! A menu's rows and its cursor.

use super::{CONFIRM_SOUND, MOVE_SOUND, draw_scrollbar, scroll_to_show, wrap_index};
use crate::app::Context;
use crate::draw::{Anchor, Canvas, Color, Text};
use crate::input::Menu;
use crate::value::{Rect, Vec2};

pub(super) const ROW_SIZE: Vec2 = Vec2::new(132, 13);
pub(super) const MAX_ROWS_SHOWN: usize = 10;

/// A column of things to choose from, by keyboard, mouse or pad. Each row stands for a `T`.
pub struct Choices<T> {
    rows: Vec<Row<T>>,
    selected: usize,
    first_shown: usize,
    corner: Vec2,
}

struct Row<T> {
    label: String,
    value: T,
    /// Shown at the right, such as a price or a setting.
    detail: Option<String>,
}

impl<T> Choices<T> {
    /// Takes each row's label and value. Ten rows show at once, and more scroll.
    pub fn new(rows: impl IntoIterator<Item = (impl Into<String>, T)>, top_middle: Vec2) -> Self {
        let rows = rows.into_iter().map(|(label, value)| Row {
            label: label.into(),
            value,
            detail: None,
        });
        Self {
            rows: rows.collect(),
            selected: 0,
            first_shown: 0,
            corner: top_middle - Vec2::new(ROW_SIZE.x / 2, 0),
        }
    }

    /// The value under the cursor, unless there are no rows.
    pub fn selected(&self) -> Option<&T> {
        self.rows.get(self.selected).map(|row| &row.value)
    }

    /// Takes over the cursor and the scrolling of the list that this one replaces.
    pub(crate) fn keep_place_of(&mut self, old: &Self) {
        self.selected = old.selected.min(self.rows.len().saturating_sub(1));
        self.first_shown = old.first_shown.min(self.selected);
    }

    #[doc(hidden)]
    pub fn select_last(&mut self) {
        self.selected = self.rows.len().saturating_sub(1);
    }

    /// Sets the text at the right of each row.
    pub fn set_details(&mut self, detail_of: impl Fn(&T) -> Option<String>) {
        for row in &mut self.rows {
            row.detail = detail_of(&row.value);
        }
    }

    /// What the rows cover.
    #[doc(hidden)]
    pub fn bounds(&self) -> Rect {
        let rows_shown = self.rows.len().min(MAX_ROWS_SHOWN) as i32;
        Rect::at(self.corner, Vec2::new(ROW_SIZE.x, ROW_SIZE.y * rows_shown))
    }

    /// Moves the cursor, and returns the value that was chosen in this tick.
    pub fn update(&mut self, cx: &mut Context) -> Option<&mut T> {
        let input = &cx.input;
        let before = self.selected;
        let hovered = self
            .shown_rows()
            .find(|(_, area)| area.contains(input.pointer()))
            .map(|(index, _)| index);
        let is_clicked = hovered.is_some() && input.pressed(Menu::Click);
        self.selected = match hovered {
            Some(index) if is_clicked || input.pointer_moved() => index,
            _ => wrap_index(
                before,
                input.repeated_axis(Menu::Up, Menu::Down),
                self.rows.len(),
            ),
        };
        self.first_shown = scroll_to_show(self.selected, self.first_shown, MAX_ROWS_SHOWN);

        let row = self.rows.get_mut(self.selected)?;
        if is_clicked || input.pressed(Menu::Confirm) {
            cx.play_sound(CONFIRM_SOUND);
            return Some(&mut row.value);
        }
        if self.selected != before {
            cx.play_sound(MOVE_SOUND);
        }
        None
    }

    /// Draws the rows and the cursor.
    pub fn draw(&self, canvas: &mut Canvas) {
        let shown = self.first_shown..self.first_shown + MAX_ROWS_SHOWN;
        draw_scrollbar(self.bounds(), 3, shown, self.rows.len(), Color::DIM, canvas);
        for (index, area) in self.shown_rows() {
            let row = &self.rows[index];
            let is_selected = index == self.selected;
            if is_selected {
                let highlight = Rect::at(area.min + Vec2::new(0, 1), ROW_SIZE - Vec2::new(0, 2));
                canvas.rounded(highlight, Color::HIGHLIGHT);
            }
            let style = Text::new(if is_selected { Color::INK } else { Color::TEXT });
            if let Some(detail) = &row.detail {
                let top_right = (area.max.x - 5, area.min.y + 4);
                let detail_width = canvas.text(detail, top_right, style.anchored(Anchor::TopRight));
                let width = ROW_SIZE.x - 12 - detail_width;
                canvas.text_within(&row.label, area.min + Vec2::new(5, 4), width, style);
            } else {
                let label = canvas.wrap(&row.label, ROW_SIZE.x - 4, style)[0];
                canvas.text(label, area.centre(), style.anchored(Anchor::Centre));
            }
        }
    }

    /// The index and the area of each row that is in sight.
    fn shown_rows(&self) -> impl Iterator<Item = (usize, Rect)> {
        let shown = (self.first_shown..self.rows.len()).take(MAX_ROWS_SHOWN);
        shown.map(|index| {
            let y = (index - self.first_shown) as i32 * ROW_SIZE.y;
            (index, Rect::at(self.corner + Vec2::new(0, y), ROW_SIZE))
        })
    }
}
