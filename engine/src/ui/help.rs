//! The overlay that lists a scene's controls.

use super::draw_key_cap;
use crate::app::{Context, Next, Scene};
use crate::draw::{Anchor, Canvas, Color, Text};
use crate::input::{GLOBAL, Menu};
use crate::value::{Rect, Vec2};
use crate::wording::sentence_case;

const MAX_COLUMNS: i32 = 4;
const MAX_ROW_HEIGHT: i32 = 11;
const NOTE_HEIGHT: i32 = 9;
const PROMPT_WIDTH: i32 = 50;
/// What a column takes beside its longest label.
const COLUMN_PADDING: i32 = PROMPT_WIDTH + 12;

/// Lists what the user's own inputs do.
///
/// Confirm, Back, a click or any letter closes it.
pub struct Help {
    /// Each row's prompt, and what that does.
    pub rows: Vec<(String, String)>,
    /// What the mouse does, and whatever else no row tells.
    pub notes: &'static [&'static str],
}

impl Help {
    /// A row for each action of a context and each global one, labelled with its name.
    pub fn of_context(context: &str, notes: &'static [&'static str], cx: &Context) -> Self {
        let controls = &cx.input.bindings().controls;
        let actions = controls
            .in_context(context)
            .chain(controls.in_context(GLOBAL));
        let row = |id| {
            (
                cx.input.prompt_of(id),
                sentence_case(&controls.info(id).name),
            )
        };
        Self {
            rows: actions.map(row).collect(),
            notes,
        }
    }
}

impl Scene for Help {
    fn update(&mut self, cx: &mut Context) -> Next {
        let is_dismissed = cx.input.pressed(Menu::Confirm)
            || cx.input.pressed(Menu::Back)
            || cx.input.pressed(Menu::Click)
            || !cx.input.typed().is_empty();
        if is_dismissed {
            Next::Pop(1)
        } else {
            Next::Stay
        }
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, _: f64) {
        let canvas = &mut canvas.with_finer_pixels();
        let label_widths = self.rows.iter().map(|(_, label)| cx.font().width(label));
        let column_width = label_widths.max().unwrap_or(0) + COLUMN_PADDING;

        let bounds = canvas.bounds();
        let columns = ((bounds.size().x - 14) / column_width).clamp(1, MAX_COLUMNS);
        let rows = self.rows.len().div_ceil(columns as usize) as i32;
        let notes_height = self.notes.len() as i32 * NOTE_HEIGHT + 14;
        let row_height = ((bounds.size().y - 4 - notes_height) / rows).min(MAX_ROW_HEIGHT);
        let table_height = rows * row_height;
        let size = Vec2::new(columns * column_width + 10, table_height + notes_height);
        let panel = Rect::at(bounds.centre() - size / 2, size);

        canvas.fill(bounds.grown(1), Color::INK.alpha(160));
        canvas.panel(panel, Color::BORDER);
        for (index, (prompt, label)) in (0..).zip(&self.rows) {
            let x = 5 + index / rows * column_width;
            let y = 5 + index % rows * row_height;
            draw_row(prompt, label, panel.min + Vec2::new(x, y), cx, canvas);
        }
        let note_style = Text::new(Color::DIM).anchored(Anchor::Top);
        for (row, note) in (0..).zip(self.notes) {
            let y = panel.min.y + 11 + table_height + row * NOTE_HEIGHT;
            canvas.text(note, Vec2::new(panel.centre().x, y), note_style);
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

/// Draws a prompt, aligned to the right, and then its label.
fn draw_row(prompt: &str, label: &str, corner: Vec2, cx: &Context, canvas: &mut Canvas) {
    let font = cx.font();
    let prompt = font.shortened(prompt, PROMPT_WIDTH);
    let indent = PROMPT_WIDTH - font.width(&prompt);
    draw_key_cap(canvas, &prompt, corner + Vec2::new(indent, 0));
    let label_at = corner + Vec2::new(PROMPT_WIDTH + 9, 2);
    canvas.text(label, label_at, Text::new(Color::TEXT));
}
