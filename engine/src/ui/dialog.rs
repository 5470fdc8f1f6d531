//! A modal panel with some text and a menu.

use super::choices::{MAX_ROWS_SHOWN, ROW_SIZE};
use super::{Choices, go_back};
use crate::app::{Context, Next};
use crate::draw::{Anchor, Canvas, Color, SCREEN, Text};
use crate::input::Menu;
use crate::value::{Rect, Vec2};

const HEADING_HEIGHT: i32 = 26;
const LINE_HEIGHT: i32 = 9;
const MAX_TEXT_WIDTH: i32 = SCREEN.x - 30;
const LINE_STYLE: Text = Text::new(Color::DIM).anchored(Anchor::Top);

/// A heading, a few lines of text and some choices, in a panel over a dimmed screen.
pub struct Dialog<T> {
    heading: String,
    #[doc(hidden)]
    pub lines: Vec<String>,
    /// The menu under the text.
    pub choices: Choices<T>,
    top: i32,
    /// The panel's inside is at least this wide, however short its text is.
    min_width: i32,
}

impl<T> Dialog<T> {
    /// `choices` has each row's label and value.
    pub fn new(
        heading: impl Into<String>,
        lines: Vec<String>,
        choices: Vec<(impl Into<String>, T)>,
    ) -> Self {
        let gap = if lines.is_empty() { 0 } else { 3 };
        let body_size = Vec2::new(0, lines.len() as i32 * LINE_HEIGHT + gap);
        Self {
            lines,
            ..Self::with_blank_body(heading, body_size, choices)
        }
    }

    /// Leaves room in the place of the text, for the owner to draw in from [`Self::body_top`] down.
    pub(crate) fn with_blank_body(
        heading: impl Into<String>,
        body_size: Vec2,
        choices: Vec<(impl Into<String>, T)>,
    ) -> Self {
        let text_height = HEADING_HEIGHT + body_size.y;
        let choices_height = choices.len().min(MAX_ROWS_SHOWN) as i32 * ROW_SIZE.y;
        let top = (SCREEN.y - text_height - choices_height - 16) / 2;
        Self {
            heading: heading.into(),
            lines: Vec::new(),
            choices: Choices::new(choices, Vec2::new(SCREEN.x / 2, top + text_height)),
            top,
            min_width: body_size.x.max(ROW_SIZE.x),
        }
    }

    /// Like [`new`](Self::new), but breaks each long paragraph into lines.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn wrapping(
        heading: &str,
        paragraphs: &[String],
        choices: Vec<(&str, T)>,
        cx: &Context,
    ) -> Self {
        const WRAP_WIDTH: i32 = 300;
        // The choices' place depends on the lines, so those are needed before the first draw.
        let font = cx.assets.font(LINE_STYLE.font);
        let lines = paragraphs
            .iter()
            .flat_map(|paragraph| font.wrap(paragraph, WRAP_WIDTH));
        Self::new(heading, lines.map(str::to_owned).collect(), choices)
    }

    /// Where the part between the heading and the choices begins.
    pub(crate) fn body_top(&self) -> i32 {
        self.top + HEADING_HEIGHT
    }

    /// Back closes the dialog, and a choice leads wherever `on_choice` says.
    pub fn update(
        &mut self,
        cx: &mut Context,
        on_choice: impl FnOnce(&mut T, &mut Context) -> Next,
    ) -> Next {
        if cx.input.pressed(Menu::Back) {
            return go_back(cx);
        }
        match self.choices.update(cx) {
            Some(chosen) => on_choice(chosen, cx),
            None => Next::Stay,
        }
    }

    /// Dims all that has been drawn, and draws the panel.
    pub fn draw(&self, canvas: &mut Canvas) {
        let heading_style = Text::new(Color::HIGHLIGHT).zoom(2).anchored(Anchor::Top);

        let heading_width = canvas.text_width(&self.heading, heading_style);
        let mut widest = self.min_width.max(heading_width);
        for line in &self.lines {
            widest = widest.max(canvas.text_width(line, LINE_STYLE));
        }
        let text_width = widest.min(MAX_TEXT_WIDTH);
        let half_width = text_width / 2 + 10;
        let height = self.choices.bounds().max.y + 6 - self.top;
        let middle = SCREEN.x / 2;
        let panel = Rect::new(middle - half_width, self.top, 2 * half_width, height);

        canvas.cover(Color::INK.alpha(160));
        canvas.panel(panel, Color::BORDER);
        canvas.text(&self.heading, (middle, self.top + 9), heading_style);
        for (row, line) in (0..).zip(&self.lines) {
            let y = self.body_top() + row * LINE_HEIGHT;
            canvas.text_within(line, (middle, y), text_width, LINE_STYLE);
        }
        self.choices.draw(canvas);
    }
}
