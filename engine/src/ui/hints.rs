//! Prompts that show the user's own bindings.

use crate::app::Context;
use crate::draw::{Canvas, Color, Text};
use crate::sim::Action;
use crate::value::{Rect, Vec2};

/// A centred row of prompts, each an input on a key cap and what it does.
pub fn hints(canvas: &mut Canvas, top: i32, hints: &[(String, &str)]) {
    const GAP: i32 = 9;
    let (cap, meaning) = (Text::new(Color::INK), Text::new(Color::TEXT).outlined());
    let width = |(input, does): &(String, &str)| {
        canvas.text_width(input, cap) + 8 + canvas.text_width(does, meaning) + GAP
    };
    let mut x = canvas.bounds().centre().x - (hints.iter().map(width).sum::<i32>() - GAP) / 2;
    for (input, does) in hints {
        x += key_cap(canvas, input, Vec2::new(x, top)) + 3;
        x += canvas.text(does, (x, top + 2), meaning) + GAP;
    }
}

/// Like [`hints`], with each action's own prompt.
pub fn action_hints(canvas: &mut Canvas, top: i32, actions: &[(impl Action, &str)], cx: &Context) {
    hints(
        canvas,
        top,
        &Vec::from_iter(
            actions
                .iter()
                .map(|&(action, does)| (cx.input.prompt(action), does)),
        ),
    );
}

/// Returns its width, which is 5 more than its label's.
pub fn key_cap(canvas: &mut Canvas, label: &str, corner: Vec2) -> i32 {
    let key = Rect::at(
        corner,
        Vec2::new(
            canvas.text_width(label, Text::new(Color::INK)) + 5,
            Canvas::CAPITAL + 4,
        ),
    );
    canvas.rounded(key.grown(1), Color::INK);
    canvas.rounded(key, Color::DIM);
    canvas.text(label, corner + Vec2::new(3, 2), Text::new(Color::INK));
    key.size().x
}
