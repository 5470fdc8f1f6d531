//! The piano roll: an editor of inputs, with a row for each tick and a column for each action.
//!
//! It turns the user's input into [`Change`]s, and the theatre plays them.

mod column;
mod drawing;
mod grid;

use std::ops::Range;

use column::Column;
pub(super) use grid::Grid;

use super::{Roll, Theatre};
use crate::Result;
use crate::app::Context;
use crate::replay::{History, Inputs, MAX_TICKS};
use crate::sim::{Action, MAX_PLAYERS, Run, Simulation};
use crate::value::Vec2;
use crate::wording::count;

const ROWS_PER_NOTCH: i32 = 4;

pub(super) struct PianoRoll<A> {
    pub is_open: bool,
    pub history: History<A>,
    first_row: u32,
    /// The tick that was last scrolled into sight.
    followed_tick: Option<u32>,
    /// The selection runs from this row to the current tick.
    anchor: Option<u32>,
    drag: Option<Drag<A>>,
    clipboard: Inputs<A>,
    /// The stick or the pointer that was last painted, and that `Aim` aims.
    aimed: Option<Column<A>>,
}

enum Drag<A> {
    Paint(Stroke<A>),
    Select,
}

/// A drag along one action's column, which turns that action on or off.
struct Stroke<A> {
    /// The inputs before the stroke. Each move paints them afresh, so dragging back shortens it.
    before: Inputs<A>,
    column: Column<A>,
    is_on: bool,
    start_row: u32,
    /// The row that the stroke was last painted to.
    end_row: Option<u32>,
}

/// What the roll wants of the theatre: to go to a tick, and perhaps to play new inputs.
pub(super) struct Change<A> {
    pub inputs: Option<Inputs<A>>,
    pub tick: u32,
}

impl<A> Change<A> {
    fn seek(tick: u32) -> Self {
        Self { inputs: None, tick }
    }

    fn edit(inputs: Inputs<A>, tick: u32) -> Self {
        Self {
            inputs: Some(inputs),
            tick,
        }
    }
}

/// What the roll needs to know of the theatre to make an edit.
pub(super) struct EditContext<'a, A> {
    pub inputs: &'a Inputs<A>,
    pub tick: u32,
    /// The world position that the pointer is on.
    pub world_pointer: Option<Vec2>,
    /// Where each player is.
    pub positions: [Vec2; MAX_PLAYERS],
    pub grid: Grid,
}

impl<A: Action> Default for PianoRoll<A> {
    fn default() -> Self {
        let mut columns = A::ALL.iter().map(|&action| Column { player: 0, action });
        Self {
            is_open: false,
            history: History::default(),
            first_row: 0,
            followed_tick: None,
            anchor: None,
            drag: None,
            clipboard: Inputs::default(),
            aimed: columns.find(|column| column.can_aim()),
        }
    }
}

impl<A: Action> PianoRoll<A> {
    pub fn width(&self, run: &Run<impl Simulation>) -> i32 {
        if self.is_open {
            Grid::panel_width(run)
        } else {
            0
        }
    }

    /// The action that was asked for in this tick, by its input or its button. A drag blocks all.
    pub fn requested_action(&self, grid: Grid, cx: &Context) -> Option<Roll> {
        if self.drag.is_some() {
            return None;
        }
        for &action in Roll::ALL {
            if cx.input.pressed(action) || (action.repeats() && cx.input.repeated(action)) {
                return Some(action);
            }
        }
        grid.buttons(cx).clicked(Theatre::Click, cx)
    }

    /// Keeps the current tick in sight. A move that the roll did not ask for drops the selection.
    pub fn follow(&mut self, tick: u32, grid: Grid) {
        if self.followed_tick != Some(tick) {
            self.anchor = None;
            self.scroll_to(tick, grid);
        }
    }

    /// Opens the roll with nothing selected.
    pub fn open_afresh(&mut self) {
        self.is_open = true;
        self.anchor = None;
    }

    /// Ends any drag. A stroke that has led to `inputs` becomes one step to undo.
    pub fn end_drag(&mut self, inputs: &Inputs<A>) {
        if let Some(Drag::Paint(stroke)) = self.drag.take() {
            self.history.record(&stroke.before, inputs);
        }
    }

    /// Runs an action, or follows the pointer if there is none.
    pub fn update(
        &mut self,
        action: Option<Roll>,
        edit: &EditContext<A>,
        cx: &Context,
    ) -> Result<Option<Change<A>>> {
        let change = match action {
            Some(action) => self.run_action(action, edit, cx)?,
            None => self.follow_pointer(edit, cx)?,
        };
        if let Some(change) = &change
            && change.tick != edit.tick
        {
            self.scroll_to(change.tick, edit.grid);
        }
        Ok(change)
    }

    /// Scrolls a tick into sight, with some rows around it unless they would move under a drag.
    fn scroll_to(&mut self, tick: u32, grid: Grid) {
        let rows = grid.rows_shown();
        let margin = if self.drag.is_some() { 0 } else { rows / 4 };
        let min_first_row = (tick + 1 + 2 * margin).saturating_sub(rows);
        let max_first_row = tick.saturating_sub(margin);
        self.first_row = self.first_row.clamp(min_first_row, max_first_row);
        self.followed_tick = Some(tick);
    }

    fn shown_rows(&self, grid: Grid) -> Range<u32> {
        self.first_row..self.first_row + grid.rows_shown()
    }

    pub fn selection(&self, tick: u32) -> Range<u32> {
        rows_between(self.anchor.unwrap_or(tick), tick)
    }

    fn run_action(
        &mut self,
        action: Roll,
        edit: &EditContext<A>,
        cx: &Context,
    ) -> Result<Option<Change<A>>> {
        let inputs = edit.inputs;
        let selected = self.selection(edit.tick);
        let start = selected.start;
        let insert = |rows: &Inputs<A>| inputs.spliced(start..start, rows);
        let mut tick = edit.tick;
        let edited = match action {
            Roll::SelectUp => return Ok(Some(self.extend_selection(-1, edit))),
            Roll::SelectDown => return Ok(Some(self.extend_selection(1, edit))),
            Roll::Undo | Roll::Redo => return Ok(self.undo_or_redo(action, edit, cx)),
            Roll::Copy => {
                self.clipboard = inputs.rows(selected);
                let copied = count(self.clipboard.ticks(), "row");
                cx.notify(format!("Copied {copied}"));
                return Ok(None);
            }
            Roll::Insert => {
                let blank_rows = Inputs::default().rows(selected);
                insert(&blank_rows)?
            }
            Roll::Duplicate => insert(&inputs.rows(selected))?,
            Roll::Paste => insert(&self.clipboard)?,
            Roll::Delete => {
                self.anchor = None;
                tick = start;
                inputs.spliced(selected, &Inputs::default())?
            }
            Roll::Aim => match (self.aimed, edit.world_pointer) {
                (Some(column), Some(target)) => {
                    column.aim(inputs, selected, edit.positions[column.player], target)?
                }
                _ => return Ok(None),
            },
            _ => match action
                .column()
                .and_then(|index| edit.grid.columns().nth(index))
            {
                Some(column) => {
                    self.remember_if_aimable(column);
                    toggle(column, selected, edit)?
                }
                None => return Ok(None),
            },
        };
        self.history.record(inputs, &edited);
        Ok(Some(Change::edit(edited, tick)))
    }

    fn remember_if_aimable(&mut self, column: Column<A>) {
        if column.can_aim() {
            self.aimed = Some(column);
        }
    }

    fn extend_selection(&mut self, rows: i32, edit: &EditContext<A>) -> Change<A> {
        self.anchor.get_or_insert(edit.tick);
        let tick = edit.tick.saturating_add_signed(rows);
        Change::seek(tick.min(edit.inputs.ticks()))
    }

    /// Undoes or redoes a step, and goes to its first row if that is out of sight.
    fn undo_or_redo(
        &mut self,
        action: Roll,
        edit: &EditContext<A>,
        cx: &Context,
    ) -> Option<Change<A>> {
        let step = if action == Roll::Undo {
            self.history.undo(edit.inputs)
        } else {
            self.history.redo(edit.inputs)
        };
        let Some((inputs, changed_row)) = step else {
            let message = format!("There is nothing to {}", action.name().to_lowercase());
            cx.notify(message);
            return None;
        };
        self.anchor = None;
        let is_in_sight = self.shown_rows(edit.grid).contains(&changed_row);
        let tick = if is_in_sight { edit.tick } else { changed_row };
        Some(Change::edit(inputs, tick))
    }

    /// Scrolls, and begins, continues or ends a drag.
    fn follow_pointer(&mut self, edit: &EditContext<A>, cx: &Context) -> Result<Option<Change<A>>> {
        let grid = edit.grid;
        self.scroll_by_pointer(edit, cx);
        let nearest_shown = grid.hovered_row().clamp(0, grid.rows_shown() as i32 - 1);
        let row = (self.first_row + nearest_shown as u32).min(MAX_TICKS - 1);

        if cx.input.pressed(Theatre::Click) && grid.is_pointer_on_row() {
            self.begin_drag(row, edit);
        }
        let change = self.drag_to(row, edit)?;
        if !cx.input.held(Theatre::Click) {
            let painted = change.as_ref().and_then(|change| change.inputs.as_ref());
            self.end_drag(painted.unwrap_or(edit.inputs));
        }
        Ok(change)
    }

    /// Scrolls by the wheel, and by a row a tick while a drag is above or below the rows.
    fn scroll_by_pointer(&mut self, edit: &EditContext<A>, cx: &Context) {
        let grid = edit.grid;
        let mut rows = 0;
        if grid.panel.contains(grid.pointer) {
            let notches = cx
                .input
                .pressed_axis(Theatre::ScrollUp, Theatre::ScrollDown);
            rows += notches as i32 * ROWS_PER_NOTCH;
        }
        if self.drag.is_some() {
            if grid.hovered_row() < 0 {
                rows -= 1;
            } else if grid.hovered_row() >= grid.rows_shown() as i32 {
                rows += 1;
            }
        }
        if rows != 0 {
            let first_row = self.first_row.saturating_add_signed(rows);
            self.first_row = first_row.min(edit.inputs.ticks());
        }
    }

    /// Begins to paint if the pointer is on a cell, and otherwise to select.
    fn begin_drag(&mut self, row: u32, edit: &EditContext<A>) {
        if let Some(column) = edit.grid.hovered_column::<A>() {
            self.remember_if_aimable(column);
            let frame = edit.inputs.frames_after(row).next();
            let was_on = frame.is_some_and(|frame| column.is_held_in(frame));
            self.drag = Some(Drag::Paint(Stroke {
                before: edit.inputs.clone(),
                column,
                is_on: !was_on,
                start_row: row,
                end_row: None,
            }));
        } else {
            self.anchor = Some(row.min(edit.inputs.ticks()));
            self.drag = Some(Drag::Select);
        }
    }

    fn drag_to(&mut self, row: u32, edit: &EditContext<A>) -> Result<Option<Change<A>>> {
        match &mut self.drag {
            Some(Drag::Paint(stroke)) if stroke.end_row != Some(row) => {
                stroke.end_row = Some(row);
                let rows = rows_between(stroke.start_row, row);
                let position = edit.positions[stroke.column.player];
                let painted = stroke
                    .column
                    .paint(&stroke.before, rows, stroke.is_on, position)?;
                Ok(Some(Change::edit(painted, edit.tick)))
            }
            Some(Drag::Select) => Ok(Some(Change::seek(row.min(edit.inputs.ticks())))),
            _ => Ok(None),
        }
    }
}

/// The rows from one to another, in either order, with both included.
fn rows_between(one: u32, other: u32) -> Range<u32> {
    one.min(other)..one.max(other) + 1
}

/// Turns an action off in some rows if all of them hold it, and otherwise turns it on.
fn toggle<A: Action>(
    column: Column<A>,
    rows: Range<u32>,
    edit: &EditContext<A>,
) -> Result<Inputs<A>> {
    let selected = edit.inputs.rows(rows.clone());
    let all_hold_it = selected.holds().all(|(_, frame)| column.is_held_in(frame));
    column.paint(
        edit.inputs,
        rows,
        !all_hold_it,
        edit.positions[column.player],
    )
}
