//! Prompts that show the user's own bindings.

use crate::app::Context;
use crate::draw::{Canvas, Color, Text};
use crate::sim::Action;
use crate::value::{Rect, Vec2};

const CAP_STYLE: Text = Text::new(Color::INK);

/// Draws a centred row of hints. Each is a prompt on a key cap, and a label for what it does.
#[doc(hidden)]
pub fn draw_hints(canvas: &mut Canvas, top: i32, hints: &[(String, &str)]) {
    const GAP: i32 = 9;
    let label_style = Text::new(Color::TEXT).outlined();
    let mut row_width = -GAP;
    for (prompt, label) in hints {
        row_width += canvas.text_width(prompt, CAP_STYLE) + 8;
        row_width += canvas.text_width(label, label_style) + GAP;
    }
    let mut x = canvas.bounds().centre().x - row_width / 2;
    for (prompt, label) in hints {
        x += draw_key_cap(canvas, prompt, Vec2::new(x, top)) + 3;
        x += canvas.text(label, (x, top + 2), label_style) + GAP;
    }
}

/// Like [`draw_hints`], with each action's own prompt.
pub fn draw_action_hints(
    canvas: &mut Canvas,
    top: i32,
    actions: &[(impl Action, &str)],
    cx: &Context,
) {
    let prompts: Vec<_> = actions
        .iter()
        .map(|&(action, label)| (cx.input.prompt(action), label))
        .collect();
    draw_hints(canvas, top, &prompts);
}

/// Draws a label on a key cap, and returns the cap's width, which is 5 more than the label's.
pub fn draw_key_cap(canvas: &mut Canvas, label: &str, corner: Vec2) -> i32 {
    let width = canvas.text_width(label, CAP_STYLE) + 5;
    let cap = Rect::at(corner, Vec2::new(width, Canvas::CAPITAL_HEIGHT + 4));
    canvas.rounded(cap.grown(1), Color::INK);
    canvas.rounded(cap, Color::DIM);
    canvas.text(label, corner + Vec2::new(3, 2), CAP_STYLE);
    width
}
