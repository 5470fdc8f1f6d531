//! The overlay that lists a scene's controls.

use super::draw_key_cap;
use crate::app::{Context, Next, Scene};
use crate::draw::{Anchor, Canvas, Color, Text};
use crate::input::{ActionId, GLOBAL, Menu};
use crate::value::{Rect, Vec2};
use crate::wording::sentence_case;

const COLUMN_WIDTH: i32 = 123;
const MAX_COLUMNS: i32 = 4;
const MAX_ROW_HEIGHT: i32 = 11;
const NOTE_HEIGHT: i32 = 9;
const PROMPT_WIDTH: i32 = 50;

/// Lists the actions of a context and the global ones, with the user's own bindings.
///
/// Confirm, Back, a click or any letter closes it.
pub struct Help {
    pub context: &'static str,
    /// What the mouse does, and whatever else no action's name tells.
    pub notes: &'static [&'static str],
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
        let controls = &cx.input.bindings().controls;
        let mut actions: Vec<ActionId> = controls.in_context(self.context).collect();
        actions.extend(controls.in_context(GLOBAL));

        let bounds = canvas.bounds();
        let columns = ((bounds.size().x - 14) / COLUMN_WIDTH).min(MAX_COLUMNS);
        let rows = actions.len().div_ceil(columns as usize) as i32;
        let notes_height = self.notes.len() as i32 * NOTE_HEIGHT + 14;
        let row_height = ((bounds.size().y - 4 - notes_height) / rows).min(MAX_ROW_HEIGHT);
        let table_height = rows * row_height;
        let size = Vec2::new(columns * COLUMN_WIDTH + 10, table_height + notes_height);
        let panel = Rect::at(bounds.centre() - size / 2, size);

        canvas.fill(bounds.grown(1), Color::INK.alpha(160));
        canvas.panel(panel, Color::BORDER);
        for (index, action) in (0..).zip(actions) {
            let x = 5 + index / rows * COLUMN_WIDTH;
            let y = 5 + index % rows * row_height;
            draw_action(action, panel.min + Vec2::new(x, y), cx, canvas);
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

/// Draws an action's prompt, aligned to the right, and then its name.
fn draw_action(action: ActionId, corner: Vec2, cx: &Context, canvas: &mut Canvas) {
    let font = cx.font();
    let prompt = font.shortened(&cx.input.prompt_of(action), PROMPT_WIDTH);
    let indent = PROMPT_WIDTH - font.width(&prompt);
    draw_key_cap(canvas, &prompt, corner + Vec2::new(indent, 0));

    let name = sentence_case(cx.input.bindings().controls.info(action).name);
    let name_at = corner + Vec2::new(PROMPT_WIDTH + 9, 2);
    canvas.text(&name, name_at, Text::new(Color::TEXT));
}
