use super::choices::{MAX_ROWS_SHOWN, ROW_SIZE};
use super::{Choices, go_back};
use crate::app::{Context, Next};
use crate::draw::{Anchor, Canvas, Color, SCREEN, Text};
use crate::input::Menu;
use crate::value::{Rect, Vec2};

/// A heading, a few lines of text and some choices, in a panel over a dimmed screen.
pub struct Dialog<T> {
    heading: String,
    pub lines: Vec<String>,
    pub choices: Choices<T>,
    top: i32,
}

impl<T> Dialog<T> {
    const HEADING: i32 = 26;
    const LINE: i32 = 9;

    pub fn new(
        heading: impl Into<String>,
        lines: Vec<String>,
        choices: Vec<(impl Into<String>, T)>,
    ) -> Self {
        let above =
            Self::HEADING + lines.len() as i32 * Self::LINE + if lines.is_empty() { 0 } else { 3 };
        let top =
            (SCREEN.y - above - choices.len().min(MAX_ROWS_SHOWN) as i32 * ROW_SIZE.y - 16) / 2;
        Self {
            heading: heading.into(),
            lines,
            choices: Choices::new(choices, Vec2::new(SCREEN.x / 2, top + above)),
            top,
        }
    }

    /// Back closes it, and a choice leads wherever `act` says.
    pub fn update(&mut self, cx: &mut Context, act: impl FnOnce(&mut T) -> Next) -> Next {
        if cx.input.pressed(Menu::Back) {
            return go_back(cx);
        }
        self.choices.update(cx).map_or(Next::Stay, act)
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let (heading, line) = (Text::new(Color::HIGHLIGHT).zoom(2), Text::new(Color::DIM));
        let widths = self.lines.iter().map(|text| canvas.text_width(text, line));
        let width = widths
            .chain([ROW_SIZE.x, canvas.text_width(&self.heading, heading)])
            .max()
            .unwrap_or(0)
            .min(SCREEN.x - 30);
        let half = width / 2 + 10;
        let middle = SCREEN.x / 2;
        canvas.fill(canvas.bounds(), Color::INK.alpha(160));
        canvas.panel(
            Rect::new(
                middle - half,
                self.top,
                2 * half,
                self.choices.bounds().max.y + 6 - self.top,
            ),
            Color::BORDER,
        );
        canvas.text(
            &self.heading,
            (middle, self.top + 9),
            heading.anchored(Anchor::Top),
        );
        for (row, text) in (0..).zip(&self.lines) {
            canvas.text_within(
                text,
                (middle, self.top + Self::HEADING + row * Self::LINE),
                width,
                line.anchored(Anchor::Top),
            );
        }
        self.choices.draw(canvas);
    }
}
