//! Where the piano roll's rows, columns and buttons are.

use std::ops::Range;

use super::Column;
use crate::app::Context;
use crate::sim::{Action, Run, Simulation};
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
    /// How many columns each player has.
    actions: usize,
    pub pointer: Vec2,
}

impl Grid {
    pub fn new(layout: Layout, run: &Run<impl Simulation>) -> Self {
        let panel = layout.roll;
        let column_width = column_width(run);
        let rows = (panel.size().y - HEADER_HEIGHT - FOOTER_HEIGHT) / ROW_HEIGHT;
        let size = Vec2::new(column_width * column_count(run), rows * ROW_HEIGHT);
        Self {
            panel,
            cells: Rect::at(panel.min + Vec2::new(GUTTER_WIDTH, HEADER_HEIGHT), size),
            column_width,
            players: run.players(),
            actions: run.rules().actions().len(),
            pointer: layout.pointer(),
        }
    }

    /// How wide the panel has to be for a run's columns.
    pub fn panel_width(run: &Run<impl Simulation>) -> i32 {
        let cells_width = column_width(run) * column_count(run);
        (GUTTER_WIDTH + cells_width + 4).max(MIN_PANEL_WIDTH)
    }

    pub fn rows_shown(self) -> u32 {
        (self.cells.size().y / ROW_HEIGHT) as u32
    }

    pub(super) fn columns<A: Action>(self) -> impl Iterator<Item = Column<A>> {
        let actions = &A::ALL[..self.actions];
        (0..self.players)
            .flat_map(move |player| actions.iter().map(move |&action| Column { player, action }))
    }

    pub(super) fn left_of<A: Action>(self, column: Column<A>) -> i32 {
        let index = column.player * self.actions + column.action.index();
        self.cells.min.x + index as i32 * self.column_width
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

fn column_count(run: &Run<impl Simulation>) -> i32 {
    (run.players() * run.rules().actions().len()) as i32
}

fn column_width(run: &Run<impl Simulation>) -> i32 {
    (MAX_CELLS_WIDTH / column_count(run)).clamp(2, MAX_COLUMN_WIDTH)
}
