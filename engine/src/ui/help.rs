use super::key_cap;
use crate::app::{Context, Next, Scene};
use crate::draw::{Anchor, Canvas, Color, Text};
use crate::input::{GLOBAL, Menu};
use crate::value::{Rect, Vec2};
use crate::wording::sentence_case;

const COLUMN: i32 = 123;

/// Every action of a context and the global ones, with the user's own bindings. Confirm, Back or any letter closes it.
pub struct Help {
    pub context: &'static str,
    /// What the mouse does, and whatever else no action's name tells.
    pub notes: &'static [&'static str],
}

impl Scene for Help {
    fn update(&mut self, cx: &mut Context) -> Next {
        let is_done = [Menu::Confirm, Menu::Back, Menu::Click]
            .into_iter()
            .any(|action| cx.input.pressed(action));
        if is_done || !cx.input.typed().is_empty() {
            Next::Pop(1)
        } else {
            Next::Stay
        }
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, _: f64) {
        let canvas = &mut canvas.finer();
        let controls = &cx.input.bindings().controls;
        let actions: Vec<_> = controls
            .in_context(self.context)
            .chain(controls.in_context(GLOBAL))
            .collect();
        let columns = ((canvas.bounds().size().x - 14) / COLUMN).min(4);
        let rows = actions.len().div_ceil(columns as usize) as i32;
        let rest = self.notes.len() as i32 * 9 + 14;
        let pitch = ((canvas.bounds().size().y - 4 - rest) / rows).min(11);
        let size = Vec2::new(columns * COLUMN + 10, rows * pitch + rest);
        let panel = Rect::at(canvas.bounds().centre() - size / 2, size);
        canvas.fill(canvas.bounds().grown(1), Color::INK.alpha(160));
        canvas.panel(panel, Color::BORDER);
        for (index, action) in (0..).zip(actions) {
            let at = panel.min + Vec2::new(5 + index / rows * COLUMN, 5 + index % rows * pitch);
            let prompt = cx.font().shortened(&cx.input.prompt_of(action), 50);
            key_cap(
                canvas,
                &prompt,
                at + Vec2::new(50 - cx.font().width(&prompt), 0),
            );
            canvas.text(
                &sentence_case(controls.info(action).name),
                at + Vec2::new(59, 2),
                Text::new(Color::TEXT),
            );
        }
        for (row, note) in (0..).zip(self.notes) {
            let at = Vec2::new(panel.centre().x, panel.min.y + 11 + rows * pitch + row * 9);
            canvas.text(note, at, Text::new(Color::DIM).anchored(Anchor::Top));
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
