//! Where the piano roll's rows, columns and buttons are.

use std::ops::Range;

use super::Column;
use crate::app::Context;
use crate::sim::Action;
use crate::stock::theatre::layout::Layout;
use crate::stock::theatre::{Roll, Study};
use crate::ui::Buttons;
use crate::value::{Rect, Vec2};

pub(super) const ROW_HEIGHT: i32 = 8;
/// The space at the left, for the ticks' numbers.
const GUTTER_WIDTH: i32 = 40;
const HEADER_HEIGHT: i32 = 32;
const FOOTER_HEIGHT: i32 = 3 * Buttons::<Roll>::HEIGHT + 3;
const MIN_PANEL_WIDTH: i32 = 140;
const MAX_CELLS_WIDTH: i32 = 200;
const MAX_COLUMN_WIDTH: i32 = 12;

/// The roll's layout and the pointer, in panel pixels.
#[derive(Clone, Copy)]
pub(in crate::stock::theatre) struct Grid {
    pub panel: Rect,
    pub cells: Rect,
    pub column_width: i32,
    pub players: usize,
    pub pointer: Vec2,
}

impl Grid {
    pub fn new<A: Action>(layout: Layout, players: usize) -> Self {
        let panel = layout.roll;
        let column_width = column_width::<A>(players);
        let rows = (panel.size().y - HEADER_HEIGHT - FOOTER_HEIGHT) / ROW_HEIGHT;
        let size = Vec2::new(column_width * column_count::<A>(players), rows * ROW_HEIGHT);
        Self {
            panel,
            cells: Rect::at(panel.min + Vec2::new(GUTTER_WIDTH, HEADER_HEIGHT), size),
            column_width,
            players,
            pointer: layout.pointer(),
        }
    }

    /// How wide the panel has to be for a game with these actions.
    pub fn panel_width<A: Action>(players: usize) -> i32 {
        let cells_width = column_width::<A>(players) * column_count::<A>(players);
        (GUTTER_WIDTH + cells_width + 4).max(MIN_PANEL_WIDTH)
    }

    pub fn rows_shown(self) -> u32 {
        (self.cells.size().y / ROW_HEIGHT) as u32
    }

    pub(super) fn columns<A: Action>(self) -> impl Iterator<Item = Column<A>> {
        Column::all(self.players)
    }

    pub(super) fn left_of<A: Action>(self, column: Column<A>) -> i32 {
        self.cells.min.x + column.index() as i32 * self.column_width
    }

    /// The row that is level with the pointer, counted from the first that is shown.
    pub fn hovered_row(self) -> i32 {
        (self.pointer.y - self.cells.min.y).div_euclid(ROW_HEIGHT)
    }

    /// The column that is in line with the pointer.
    pub(super) fn hovered_column<A: Action>(self) -> Option<Column<A>> {
        let index = (self.pointer.x - self.cells.min.x).div_euclid(self.column_width);
        self.columns().nth(index.try_into().ok()?)
    }

    pub fn is_pointer_on_row(self) -> bool {
        let rows = 0..self.rows_shown() as i32;
        self.panel.contains(self.pointer) && rows.contains(&self.hovered_row())
    }

    pub fn buttons(self, cx: &Context) -> Buttons<Roll> {
        let actions = [
            (Roll::Insert, "add"),
            (Roll::Delete, "remove"),
            (Roll::Undo, "undo"),
            (Roll::Save, "save"),
        ];
        Buttons::of_actions(self.button_rows(0..2), cx, actions)
    }

    pub fn study_buttons(self, cx: &Context) -> Buttons<Study> {
        let mut actions = vec![(Study::Improve, "improve"), (Study::Branches, "branch")];
        actions.retain(|&(action, _)| cx.input.knows(action));
        Buttons::of_actions(self.button_rows(2..3), cx, actions)
    }

    fn button_rows(self, rows: Range<i32>) -> Rect {
        let top_of = |row| self.panel.max.y - FOOTER_HEIGHT + 2 + row * Buttons::<Roll>::HEIGHT;
        Rect {
            min: Vec2::new(self.panel.min.x + 2, top_of(rows.start)),
            max: Vec2::new(self.panel.max.x, top_of(rows.end)),
        }
    }
}

fn column_count<A: Action>(players: usize) -> i32 {
    (players * A::ALL.len()) as i32
}

fn column_width<A: Action>(players: usize) -> i32 {
    (MAX_CELLS_WIDTH / column_count::<A>(players)).clamp(2, MAX_COLUMN_WIDTH)
}
