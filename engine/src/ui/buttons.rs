//! Rows of prompts that can also be clicked.

use super::draw_key_cap;
use crate::app::Context;
use crate::draw::{Canvas, Color, Text};
use crate::sim::Action;
use crate::value::{Rect, Vec2};

const GAP: i32 = 2;

/// Prompts on a panel, each of which stands for a `T` when it is clicked.
pub struct Buttons<T>(Vec<Button<T>>);

struct Button<T> {
    value: T,
    /// The input that does the same as a click, shown on a key cap.
    prompt: String,
    label: &'static str,
    area: Rect,
}

impl<T: Copy> Buttons<T> {
    pub const HEIGHT: i32 = 13;

    /// Takes each button's value, prompt and label. The buttons are centred in rows, and those
    /// that do not fit in `bounds` are left out.
    pub fn new(
        bounds: Rect,
        cx: &Context,
        items: impl IntoIterator<Item = (T, String, &'static str)>,
    ) -> Self {
        let mut buttons = Vec::new();
        let mut corner = bounds.min;
        for (value, prompt, label) in items {
            let width = cx.font().width(&prompt) + cx.font().width(label) + 12;
            if corner.x + width > bounds.max.x {
                corner = Vec2::new(bounds.min.x, corner.y + Self::HEIGHT);
            }
            if corner.y + Self::HEIGHT <= bounds.max.y {
                buttons.push(Button {
                    value,
                    prompt,
                    label,
                    area: Rect::at(corner, Vec2::new(width, Self::HEIGHT)),
                });
                corner.x += width + GAP;
            }
        }
        for row in buttons.chunk_by_mut(|left, right| left.area.min.y == right.area.min.y) {
            let spare_width = bounds.max.x - row[row.len() - 1].area.max.x;
            for button in row {
                button.area = button.area.moved(Vec2::new(spare_width / 2, 0));
            }
        }
        Self(buttons)
    }

    /// Like [`new`](Self::new), with each action's own prompt.
    pub fn of_actions(
        bounds: Rect,
        cx: &Context,
        actions: impl IntoIterator<Item = (T, &'static str)>,
    ) -> Self
    where
        T: Action,
    {
        let items = actions
            .into_iter()
            .map(|(action, label)| (action, cx.input.prompt(action), label));
        Self::new(bounds, cx, items)
    }

    /// The value of the button under the pointer, if `click` was pressed in this tick.
    pub fn clicked(&self, click: impl Action, cx: &Context) -> Option<T> {
        let pointer = cx.screen.panel_pointer();
        let hovered = self.0.iter().find(|button| button.area.contains(pointer))?;
        cx.input.pressed(click).then_some(hovered.value)
    }

    /// Highlights the button that has this value. Call it before [`draw`](Self::draw).
    pub fn highlight(&self, value: T, canvas: &mut Canvas)
    where
        T: PartialEq,
    {
        for button in &self.0 {
            if button.value == value {
                canvas.rounded(button.area, Color::BORDER);
            }
        }
    }

    pub fn draw(&self, cx: &Context, canvas: &mut Canvas) {
        for button in &self.0 {
            let mut color = Color::TEXT;
            if button.area.contains(cx.screen.panel_pointer()) {
                canvas.rounded(button.area, Color::BORDER.alpha(130));
                color = Color::HIGHLIGHT;
            }
            let cap_width = draw_key_cap(canvas, &button.prompt, button.area.min + Vec2::new(2, 2));
            let label_at = button.area.min + Vec2::new(cap_width + 5, 4);
            canvas.text(button.label, label_at, Text::new(color));
        }
    }
}
