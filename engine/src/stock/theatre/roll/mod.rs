//! The piano roll: a row a tick, and a column an action. It turns input into edits, and the theatre plays them.

mod drawing;
mod grid;

use std::ops::Range;

pub(super) use grid::Grid;

use super::{Roll, Theatre};
use crate::Result;
use crate::app::Context;
use crate::replay::{History, Inputs, MAX_TICKS};
use crate::sim::{Action, Frame};
use crate::value::Vec2;
use crate::wording::count;

const ROWS_A_NOTCH: i32 = 4;

pub(super) struct PianoRoll<A> {
    pub is_open: bool,
    pub history: History<A>,
    first_row: u32,
    /// The tick that was last brought into sight.
    followed: Option<u32>,
    /// The selection runs from here to the present tick.
    anchor: Option<u32>,
    drag: Option<Drag<A>>,
    copied: Inputs<A>,
}

enum Drag<A> {
    /// Each move paints `before` afresh, so that drawing back shortens the stroke.
    Paint {
        before: Inputs<A>,
        action: A,
        is_on: bool,
        from: u32,
        to: u32,
    },
    Select,
}

/// What the roll wants of the theatre.
pub(super) struct Change<A> {
    pub inputs: Option<Inputs<A>>,
    pub tick: u32,
}

/// The theatre as the roll sees it.
pub(super) struct Desk<'a, A> {
    pub inputs: &'a Inputs<A>,
    pub tick: u32,
    /// The place in the world that the pointer is on.
    pub pointed: Option<Vec2>,
    /// Where the pointer action starts out when it is painted.
    pub player: Vec2,
    pub grid: Grid,
}

impl<A: Action> Default for PianoRoll<A> {
    fn default() -> Self {
        let (history, copied) = Default::default();
        Self {
            is_open: false,
            history,
            first_row: 0,
            followed: None,
            anchor: None,
            drag: None,
            copied,
        }
    }
}

impl<A: Action> PianoRoll<A> {
    pub fn width(&self) -> i32 {
        if self.is_open { Grid::width::<A>() } else { 0 }
    }

    /// The action that was asked for in this tick, by its input or its button.
    pub fn asked(&self, grid: Grid, cx: &Context) -> Option<Roll> {
        let input = &cx.input;
        let pressed = Roll::ALL
            .iter()
            .copied()
            .find(|&it| input.pressed(it) || (it.repeats() && input.repeated(it)));
        pressed
            .or_else(|| grid.buttons(cx).clicked(Theatre::Click, cx))
            .filter(|_| self.drag.is_none())
    }

    /// Keeps the present tick in sight. Any move that the roll did not ask for drops the selection.
    pub fn follow(&mut self, tick: u32, grid: Grid) {
        if self.followed != Some(tick) {
            self.anchor = None;
            self.show(tick, grid);
        }
    }

    /// Ends a stroke, as when the inputs are about to be replaced.
    pub fn let_go(&mut self, inputs: &Inputs<A>) {
        if let Some(Drag::Paint { before, .. }) = self.drag.take() {
            self.history.note(&before, inputs);
        }
    }

    pub fn update(
        &mut self,
        asked: Option<Roll>,
        desk: &Desk<A>,
        cx: &Context,
    ) -> Result<Option<Change<A>>> {
        let change = match asked {
            Some(action) => self.act(action, desk, cx)?,
            None => self.follow_pointer(desk, cx)?,
        };
        if let Some(change) = change.as_ref().filter(|change| change.tick != desk.tick) {
            self.show(change.tick, desk.grid);
        }
        Ok(change)
    }

    fn show(&mut self, tick: u32, grid: Grid) {
        let margin = if self.drag.is_some() {
            0
        } else {
            grid.rows() / 4
        };
        self.first_row = self.first_row.clamp(
            (tick + 1 + 2 * margin).saturating_sub(grid.rows()),
            tick.saturating_sub(margin),
        );
        self.followed = Some(tick);
    }

    fn selection(&self, tick: u32) -> Range<u32> {
        let anchor = self.anchor.unwrap_or(tick);
        anchor.min(tick)..anchor.max(tick) + 1
    }

    fn act(&mut self, action: Roll, desk: &Desk<A>, cx: &Context) -> Result<Option<Change<A>>> {
        let (inputs, rows, tick) = (desk.inputs, self.selection(desk.tick), desk.tick);
        let before_them = rows.start..rows.start;
        let (new, tick) = match action {
            Roll::SelectUp | Roll::SelectDown => {
                self.anchor.get_or_insert(tick);
                let tick =
                    tick.saturating_add_signed(if action == Roll::SelectUp { -1 } else { 1 });
                return Ok(Some(Change {
                    inputs: None,
                    tick: tick.min(inputs.ticks()),
                }));
            }
            Roll::Undo | Roll::Redo => return Ok(self.retrace(action, desk, cx)),
            Roll::Copy => {
                self.copied = inputs.rows(rows);
                cx.notices
                    .notifier
                    .toast(format!("Copied {}", count(self.copied.ticks(), "row")));
                return Ok(None);
            }
            Roll::Insert => (
                inputs.spliced(before_them, &Inputs::default().rows(rows))?,
                tick,
            ),
            Roll::Duplicate => (inputs.spliced(before_them, &inputs.rows(rows))?, tick),
            Roll::Paste => (inputs.spliced(before_them, &self.copied)?, tick),
            Roll::Delete => {
                self.anchor = None;
                (
                    inputs.spliced(rows.clone(), &Inputs::default())?,
                    rows.start,
                )
            }
            Roll::Aim => match desk.pointed {
                Some(at) => (inputs.painted(rows, |frame| frame.pointing(at))?, tick),
                None => return Ok(None),
            },
            _ => match action.column().and_then(|column| A::ALL.get(column)) {
                Some(&action) => {
                    let is_on = !inputs
                        .rows(rows.clone())
                        .holds()
                        .all(|(_, frame)| frame.holds(action));
                    (paint(inputs, rows, action, is_on, desk.player)?, tick)
                }
                None => return Ok(None),
            },
        };
        self.history.note(inputs, &new);
        Ok(Some(Change {
            inputs: Some(new),
            tick,
        }))
    }

    /// Undoes or redoes, and goes to the change if it is out of sight.
    fn retrace(&mut self, action: Roll, desk: &Desk<A>, cx: &Context) -> Option<Change<A>> {
        let step = if action == Roll::Undo {
            History::undo
        } else {
            History::redo
        };
        let Some((inputs, row)) = step(&mut self.history, desk.inputs) else {
            cx.notices.notifier.toast(format!(
                "There is nothing to {}",
                action.name().to_lowercase()
            ));
            return None;
        };
        let is_in_sight = (self.first_row..self.first_row + desk.grid.rows()).contains(&row);
        self.anchor = None;
        Some(Change {
            inputs: Some(inputs),
            tick: if is_in_sight { desk.tick } else { row },
        })
    }

    fn follow_pointer(&mut self, desk: &Desk<A>, cx: &Context) -> Result<Option<Change<A>>> {
        let (input, grid, inputs) = (&cx.input, desk.grid, desk.inputs);
        let notches = input.notches(Theatre::ScrollUp, Theatre::ScrollDown) as i32;
        let wheeled = if grid.panel.contains(grid.pointer) {
            notches * ROWS_A_NOTCH
        } else {
            0
        };
        let shown_row = grid.pointed_row().clamp(0, grid.rows() as i32 - 1);
        let pulled = if self.drag.is_some() {
            (grid.pointed_row() - shown_row).signum()
        } else {
            0
        };
        if wheeled + pulled != 0 {
            self.first_row = self
                .first_row
                .saturating_add_signed(wheeled + pulled)
                .min(inputs.ticks());
        }
        let row = (self.first_row + shown_row as u32).min(MAX_TICKS - 1);

        if input.pressed(Theatre::Click) && grid.is_on_a_row() {
            self.drag = Some(match grid.pointed_action::<A>() {
                Some(action) => {
                    let is_on = !inputs
                        .frames_after(row)
                        .next()
                        .is_some_and(|frame| frame.holds(action));
                    Drag::Paint {
                        before: inputs.clone(),
                        action,
                        is_on,
                        from: row,
                        to: u32::MAX,
                    }
                }
                None => {
                    self.anchor = Some(row.min(inputs.ticks()));
                    Drag::Select
                }
            });
        }
        let change = match &mut self.drag {
            Some(Drag::Paint {
                before,
                action,
                is_on,
                from,
                to,
            }) if *to != row => {
                *to = row;
                let new = paint(
                    before,
                    row.min(*from)..row.max(*from) + 1,
                    *action,
                    *is_on,
                    desk.player,
                )?;
                Some(Change {
                    inputs: Some(new),
                    tick: desk.tick,
                })
            }
            Some(Drag::Select) => Some(Change {
                inputs: None,
                tick: row.min(inputs.ticks()),
            }),
            _ => None,
        };
        if !input.held(Theatre::Click) {
            self.let_go(
                change
                    .as_ref()
                    .and_then(|change| change.inputs.as_ref())
                    .unwrap_or(inputs),
            );
        }
        Ok(change)
    }
}

/// A direction takes the place of its opposite. The pointer action goes on from the row before, or starts at `player`.
fn paint<A: Action>(
    inputs: &Inputs<A>,
    rows: Range<u32>,
    action: A,
    is_on: bool,
    player: Vec2,
) -> Result<Inputs<A>> {
    let pairs = A::OPPOSITES
        .iter()
        .flat_map(|&(one, other)| [(one, other), (other, one)]);
    let opposite = pairs
        .into_iter()
        .find(|pair| pair.0 == action)
        .map(|pair| pair.1);
    let pointer = inputs
        .frames_after(rows.start.saturating_sub(1))
        .next()
        .and_then(Frame::pointer)
        .unwrap_or(player);
    inputs.painted(rows, |frame| match frame.holds(action) {
        _ if !is_on => frame.without(action),
        false if A::POINTER == Some(action) => frame.pointing(pointer),
        _ => opposite
            .into_iter()
            .fold(frame.with(action), Frame::without),
    })
}
