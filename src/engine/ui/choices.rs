use super::{CONFIRM_SOUND, MOVE_SOUND, revealing, wrapped};
use crate::engine::app::Context;
use crate::engine::draw::{Anchor, Canvas, Color, Text};
use crate::engine::input::Menu;
use crate::engine::value::{Rect, Vec2};

pub(super) const ROW: Vec2 = Vec2::new(132, 13);
pub(super) const MOST_ROWS: usize = 8;

/// A column of things to choose from, by keyboard, mouse or pad.
pub(crate) struct Choices {
    labels: Vec<String>,
    /// Shown at the right of the first so many rows.
    pub values: Vec<String>,
    selected: usize,
    first_shown: usize,
    corner: Vec2,
}

impl Choices {
    pub fn new(labels: impl IntoIterator<Item = impl Into<String>>, top_middle: Vec2) -> Self {
        let corner = top_middle - Vec2::new(ROW.x / 2, 0);
        Self {
            labels: labels.into_iter().map(Into::into).collect(),
            values: Vec::new(),
            selected: 0,
            first_shown: 0,
            corner,
        }
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn select_last(&mut self) {
        self.selected = self.labels.len().saturating_sub(1);
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(
            self.corner.x,
            self.corner.y,
            ROW.x,
            ROW.y * self.labels.len().min(MOST_ROWS) as i32,
        )
    }

    /// Returns the index that was chosen in this tick.
    pub fn update(&mut self, cx: &mut Context) -> Option<usize> {
        let (input, count, before) = (&cx.input, self.labels.len(), self.selected);
        let under_pointer = self
            .rows()
            .find(|(_, row)| row.contains(input.pointer()))
            .map(|(index, _)| index);
        let clicked = under_pointer.filter(|_| input.pressed(Menu::Click));
        let pointed = clicked.or(under_pointer.filter(|_| input.pointer_moved()));
        self.selected =
            pointed.unwrap_or(wrapped(before, input.steps(Menu::Up, Menu::Down), count));
        self.first_shown = revealing(self.selected, self.first_shown, MOST_ROWS);

        let is_chosen = clicked.is_some() || (count > 0 && input.pressed(Menu::Confirm));
        if is_chosen || self.selected != before {
            cx.play_sound(if is_chosen { CONFIRM_SOUND } else { MOVE_SOUND });
        }
        is_chosen.then_some(self.selected)
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        for (index, row) in self.rows() {
            let is_selected = index == self.selected;
            if is_selected {
                canvas.rounded(
                    Rect::at(row.min + Vec2::new(0, 1), ROW - Vec2::new(0, 2)),
                    Color::HIGHLIGHT,
                );
            }
            let style = Text::new(if is_selected { Color::INK } else { Color::TEXT });
            let label = canvas.wrap(&self.labels[index], ROW.x - 4, style)[0];
            if let Some(value) = self.values.get(index) {
                canvas.text(label, row.min + Vec2::new(5, 4), style);
                canvas.text(
                    value,
                    (row.max.x - 5, row.min.y + 4),
                    style.anchored(Anchor::TopRight),
                );
            } else {
                canvas.text(label, row.centre(), style.anchored(Anchor::Centre));
            }
        }
    }

    fn rows(&self) -> impl Iterator<Item = (usize, Rect)> + use<> {
        let corner = self.bounds().min;
        let shown = (self.first_shown..self.labels.len()).take(MOST_ROWS);
        shown
            .zip(0..)
            .map(move |(index, row)| (index, Rect::at(corner + Vec2::new(0, row * ROW.y), ROW)))
    }
}
