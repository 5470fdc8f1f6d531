use super::PianoRoll;
use super::grid::{Grid, ROW};
use crate::app::Context;
use crate::draw::{Anchor, Canvas, Color, Text};
use crate::replay::{LandmarkKind, Playback};
use crate::sim::{Action, Frame, Simulation, TICKS_PER_SECOND};
use crate::stock::ghost_color;
use crate::stock::overlays::symbol;
use crate::value::{Rect, Vec2};
use crate::wording::count;

impl<A: Action> PianoRoll<A> {
    pub fn draw<S>(
        &self,
        playback: &Playback<S>,
        is_edited: bool,
        grid: Grid,
        cx: &Context,
        canvas: &mut Canvas,
    ) where
        S: Simulation<Action = A>,
    {
        let (panel, tick) = (grid.panel, playback.tick());
        canvas.fill(
            Rect {
                max: panel.max + Vec2::new(1, 0),
                ..panel
            },
            Color::INK,
        );
        canvas.fill(
            Rect::at(panel.min, Vec2::new(1, panel.size().y)),
            Color::BORDER,
        );
        let rows = self.first_row..self.first_row + grid.rows();
        let frames = playback
            .inputs()
            .frames_after(rows.start)
            .map(Some)
            .chain(std::iter::repeat(None));
        for (row, frame) in rows.clone().zip(frames) {
            self.draw_row(row, frame, playback, grid, canvas);
        }
        playback.landmarks(|all| {
            for landmark in all.iter().filter(|landmark| rows.contains(&landmark.tick)) {
                let color = if landmark.kind == LandmarkKind::Death {
                    Color::BAD
                } else {
                    Color::GOOD
                };
                canvas.fill(
                    Rect::new(
                        panel.min.x + 1,
                        self.top_of(landmark.tick, grid),
                        panel.size().x,
                        1,
                    ),
                    color,
                );
            }
        });
        for (x, &action) in (grid.cells.min.x..)
            .step_by(grid.column as usize)
            .zip(A::ALL)
        {
            let (letter, style) = (
                String::from_iter(symbol(action).chars().take(1)),
                Text::new(ghost_color(action.index())),
            );
            canvas.text(
                &letter,
                (x + grid.column / 2, grid.cells.min.y - 8),
                style.anchored(Anchor::Top),
            );
        }

        let (heading, right) = (
            panel.min + Vec2::new(5, 4),
            Text::new(Color::HIGHLIGHT).anchored(Anchor::TopRight),
        );
        let flag = canvas.text(
            if is_edited { "edited" } else { "" },
            (panel.max.x - 4, heading.y),
            right,
        );
        let caption = self.caption(playback, tick, grid);
        canvas.text_within(
            &caption,
            heading,
            panel.size().x - 12 - flag,
            Text::new(Color::TEXT),
        );
        grid.buttons(cx).draw(cx, canvas);
    }

    /// What the pointer is on, or else what is selected.
    fn caption<S: Simulation<Action = A>>(
        &self,
        playback: &Playback<S>,
        tick: u32,
        grid: Grid,
    ) -> String {
        let row = self.first_row.saturating_add_signed(grid.pointed_row());
        let pointer = playback
            .inputs()
            .frames_after(row)
            .next()
            .and_then(Frame::pointer);
        match (
            grid.pointed_action::<A>().filter(|_| grid.is_on_a_row()),
            self.selection(tick).len(),
        ) {
            (Some(action), _) => match pointer.filter(|_| A::POINTER == Some(action)) {
                Some(pointer) => format!("{}{pointer:?}", action.name()),
                None => format!("{} at {row}", action.name()),
            },
            (None, 1) => "Piano roll".to_owned(),
            (None, rows) => format!("{} selected", count(rows, "row")),
        }
    }

    fn top_of(&self, row: u32, grid: Grid) -> i32 {
        grid.cells.min.y + (row - self.first_row) as i32 * ROW
    }

    fn draw_row<S>(
        &self,
        row: u32,
        frame: Option<Frame<A>>,
        playback: &Playback<S>,
        grid: Grid,
        canvas: &mut Canvas,
    ) where
        S: Simulation<Action = A>,
    {
        let (top, is_now, is_played) = (
            self.top_of(row, grid),
            row == playback.tick(),
            row < playback.length(),
        );
        let strip = Rect::new(grid.panel.min.x + 1, top, grid.panel.size().x, ROW);
        if self.selection(playback.tick()).contains(&row) {
            canvas.fill(strip, Color::HIGHLIGHT.alpha(if is_now { 110 } else { 60 }));
        }
        let number = match is_played {
            _ if is_now => Color::TEXT,
            true if row.is_multiple_of(TICKS_PER_SECOND) => Color::TEXT,
            true => Color::BORDER,
            false => Color::PANEL,
        };
        canvas.text(
            &row.to_string(),
            (grid.cells.min.x - 3, top + 2),
            Text::new(number).anchored(Anchor::TopRight),
        );

        for (x, &action) in (grid.cells.min.x..)
            .step_by(grid.column as usize)
            .zip(A::ALL)
        {
            let cell = Rect::new(x, top + 1, grid.column - 1, ROW - 1);
            let color = match frame {
                Some(frame) if frame.holds(action) => ghost_color(action.index()),
                _ => Color::PANEL,
            };
            canvas.fill(cell, color.alpha(if is_played { 255 } else { 90 }));
            if Rect::new(x, top, grid.column, ROW).contains(grid.pointer) {
                canvas.outline(cell.grown(1), Color::TEXT);
            }
        }
    }
}
