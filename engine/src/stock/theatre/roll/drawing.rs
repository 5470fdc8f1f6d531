//! Drawing the piano roll.

use super::grid::{Grid, ROW_HEIGHT};
use super::{Column, PianoRoll};
use crate::app::Context;
use crate::draw::{Anchor, Canvas, Color, Text};
use crate::replay::{Inputs, Landmark, LandmarkKind, Playback};
use crate::sim::{Action, Frame, Simulation, TICKS_PER_SECOND, is_analog};
use crate::stock::ghost_color;
use crate::stock::lamps::{draw_stick, symbol};
use crate::stock::theatre::notes::Markers;
use crate::stock::theatre::timeline::MARKER_COLOR;
use crate::value::{Rect, Vec2};
use crate::wording::{count, printable};

impl<A: Action> PianoRoll<A> {
    pub fn draw<S: Simulation<Action = A>>(
        &self,
        playback: &Playback<S>,
        markers: &Markers,
        is_edited: bool,
        grid: Grid,
        cx: &Context,
        canvas: &mut Canvas,
    ) {
        let panel = grid.panel;
        let mut background = panel;
        background.max.x += 1;
        canvas.fill(background, Color::INK);
        let left_edge = Rect::at(panel.min, Vec2::new(1, panel.size().y));
        canvas.fill(left_edge, Color::BORDER);

        let mut frames = playback.inputs().frames_after(self.first_row);
        for row in self.shown_rows(grid) {
            let is_played = row < playback.length();
            self.draw_row_number(row, playback.tick(), is_played, grid, canvas);
            draw_cells(
                frames.next(),
                self.top_of(row, grid),
                is_played,
                grid,
                canvas,
            );
        }
        playback.landmarks(|all| self.draw_landmarks(all, grid, canvas));
        self.draw_markers(markers, grid, canvas);
        draw_column_headings::<A>(grid, canvas);
        let caption = self.caption(playback.inputs(), markers, playback.tick(), grid);
        draw_header(&caption, is_edited, panel, canvas);
        grid.buttons(cx).draw(cx, canvas);
        grid.study_buttons(cx).draw(cx, canvas);
    }

    /// What the pointer is on, or else what is selected.
    fn caption(&self, inputs: &Inputs<A>, markers: &Markers, tick: u32, grid: Grid) -> String {
        if grid.is_pointer_on_row()
            && let Some(column) = grid.hovered_column::<A>()
        {
            let row = self.first_row.saturating_add_signed(grid.hovered_row());
            let frame = inputs.frames_after(row).next().unwrap_or_default();
            let cell = if column.can_aim() && column.is_held_in(frame) {
                frame.player(column.player).spell(column.action)
            } else {
                format!("{} at {row}", column.action.name())
            };
            return match grid.players {
                1 => cell,
                _ => format!("Player {}: {cell}", column.player + 1),
            };
        }
        match self.selection(tick).len() {
            1 => printable(markers.get(&tick).map_or("Piano roll", String::as_str)),
            rows => format!("{} selected", count(rows, "row")),
        }
    }

    fn top_of(&self, row: u32, grid: Grid) -> i32 {
        grid.cells.min.y + (row - self.first_row) as i32 * ROW_HEIGHT
    }

    /// Draws a row's number, on a highlight across the panel if the row is selected.
    fn draw_row_number(
        &self,
        row: u32,
        tick: u32,
        is_played: bool,
        grid: Grid,
        canvas: &mut Canvas,
    ) {
        let top = self.top_of(row, grid);
        if self.selection(tick).contains(&row) {
            let strip = Rect::new(grid.panel.min.x + 1, top, grid.panel.size().x, ROW_HEIGHT);
            let alpha = if row == tick { 110 } else { 60 };
            canvas.fill(strip, Color::HIGHLIGHT.alpha(alpha));
        }
        let color = if row == tick || (is_played && row.is_multiple_of(TICKS_PER_SECOND)) {
            Color::TEXT
        } else if is_played {
            Color::BORDER
        } else {
            Color::PANEL
        };
        let style = Text::new(color).anchored(Anchor::TopRight);
        canvas.text(&row.to_string(), (grid.cells.min.x - 3, top + 2), style);
    }

    /// Draws each marker that is in sight as a line, with its name in the place of the row's number.
    fn draw_markers(&self, markers: &Markers, grid: Grid, canvas: &mut Canvas) {
        for (&tick, name) in markers.range(self.shown_rows(grid)) {
            let top = self.top_of(tick, grid);
            let left = grid.panel.min.x + 1;
            let tag = Rect::new(left, top, grid.cells.min.x - 1 - left, ROW_HEIGHT);
            canvas.fill(Rect::new(left, top, grid.panel.size().x, 1), MARKER_COLOR);
            canvas.fill(tag, MARKER_COLOR);
            let at = tag.min + Vec2::new(2, 2);
            canvas.text_within(
                &printable(name),
                at,
                tag.size().x - 2,
                Text::new(Color::INK),
            );
        }
    }

    /// Draws a line across the panel at each landmark that is in sight.
    fn draw_landmarks(&self, landmarks: &[Landmark], grid: Grid, canvas: &mut Canvas) {
        let rows = self.shown_rows(grid);
        for landmark in landmarks {
            if !rows.contains(&landmark.tick) {
                continue;
            }
            let color = match landmark.kind {
                LandmarkKind::Death => Color::BAD,
                LandmarkKind::Split(_) | LandmarkKind::Finish => Color::GOOD,
            };
            let top = self.top_of(landmark.tick, grid);
            let line = Rect::new(grid.panel.min.x + 1, top, grid.panel.size().x, 1);
            canvas.fill(line, color);
        }
    }
}

/// Draws one row's cells. There is no frame for a row past the end of the inputs.
fn draw_cells<A: Action>(
    frame: Option<Frame<A>>,
    top: i32,
    is_played: bool,
    grid: Grid,
    canvas: &mut Canvas,
) {
    let alpha = if is_played { 255 } else { 90 };
    let frame = frame.unwrap_or_default();
    for column in grid.columns::<A>() {
        let left = grid.left_of(column);
        let cell = Rect::new(left, top + 1, grid.column_width - 1, ROW_HEIGHT - 1);
        let color = color_of(column, grid).alpha(alpha);
        if !column.is_held_in(frame) {
            canvas.fill(cell, Color::PANEL.alpha(alpha));
        } else if is_analog(column.action) {
            draw_stick(
                frame.player(column.player).stick(column.action),
                cell,
                color,
                canvas,
            );
        } else {
            canvas.fill(cell, color);
        }
        if Rect::new(left, top, grid.column_width, ROW_HEIGHT).contains(grid.pointer) {
            canvas.outline(cell.grown(1), Color::TEXT);
        }
    }
}

/// A colour for each action, or where there are several players for each of those.
fn color_of<A: Action>(column: Column<A>, grid: Grid) -> Color {
    ghost_color(if grid.players > 1 {
        column.player
    } else {
        column.action.index()
    })
}

fn draw_column_headings<A: Action>(grid: Grid, canvas: &mut Canvas) {
    for column in grid.columns::<A>() {
        let initial: String = symbol(column.action).chars().take(1).collect();
        let middle = grid.left_of(column) + grid.column_width / 2;
        let style = Text::new(color_of(column, grid)).anchored(Anchor::Top);
        canvas.text(&initial, (middle, grid.cells.min.y - 8), style);
    }
}

fn draw_header(caption: &str, is_edited: bool, panel: Rect, canvas: &mut Canvas) {
    let corner = panel.min + Vec2::new(5, 4);
    let flag = if is_edited { "edited" } else { "" };
    let flag_style = Text::new(Color::HIGHLIGHT).anchored(Anchor::TopRight);
    let flag_width = canvas.text(flag, (panel.max.x - 4, corner.y), flag_style);
    let caption_width = panel.size().x - 12 - flag_width;
    canvas.text_within(caption, corner, caption_width, Text::new(Color::TEXT));
}
