use std::sync::mpsc::Sender;

use super::choices::{MOST_ROWS, ROW};
use super::{BACK_SOUND, Choices};
use crate::engine::app::{Context, Next, Scene};
use crate::engine::draw::{Anchor, Canvas, Color, SCREEN, Text};
use crate::engine::input::Menu;
use crate::engine::sim::Action;
use crate::engine::value::{Rect, Vec2};

/// A heading, a few lines of text and some choices, in a panel over a dimmed screen.
pub(crate) struct Dialog {
    heading: String,
    pub lines: Vec<String>,
    pub choices: Choices,
    top: i32,
}

impl Dialog {
    const HEADING: i32 = 26;
    const LINE: i32 = 9;

    pub fn new(heading: impl Into<String>, lines: Vec<String>, choices: Vec<String>) -> Self {
        let above = Self::HEADING + lines.len() as i32 * Self::LINE + if lines.is_empty() { 0 } else { 3 };
        let top = (SCREEN.y - above - choices.len().min(MOST_ROWS) as i32 * ROW.y - 16) / 2;
        Self {
            heading: heading.into(),
            lines,
            choices: Choices::new(choices, Vec2::new(SCREEN.x / 2, top + above)),
            top,
        }
    }

    /// Back closes it, and a choice leads wherever `act` says.
    pub fn update(&mut self, cx: &mut Context, act: impl FnOnce(usize) -> Next) -> Next {
        if cx.input.pressed(Menu::Back) {
            cx.play_sound(BACK_SOUND);
            return Next::Pop(1);
        }
        self.choices.update(cx).map_or(Next::Stay, act)
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let (heading, line) = (Text::new(Color::HIGHLIGHT).zoom(2), Text::new(Color::DIM));
        let widths = self.lines.iter().map(|text| canvas.text_width(text, line));
        let width =
            widths.chain([ROW.x, canvas.text_width(&self.heading, heading)]).max().unwrap_or(0).min(SCREEN.x - 30);
        let half = width / 2 + 10;
        let middle = SCREEN.x / 2;
        canvas.fill(canvas.bounds(), Color::INK.alpha(160));
        canvas.panel(
            Rect::new(middle - half, self.top, 2 * half, self.choices.bounds().max.y + 6 - self.top),
            Color::BORDER,
        );
        canvas.text(&self.heading, (middle, self.top + 9), heading.anchored(Anchor::Top));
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

/// A dialog that sends its answer to the scene that asked. Its last choice cancels, as Back does, and sends nothing.
pub(crate) struct Question<T> {
    dialog: Dialog,
    answers: Vec<T>,
    asker: Sender<T>,
}

impl<T: 'static> Question<T> {
    pub fn new(heading: &str, lines: Vec<String>, answers: Vec<(&str, T)>, asker: &Sender<T>) -> Self {
        let labels = answers.iter().map(|(label, _)| *label).chain(["Cancel"]).map(String::from).collect();
        let answers = answers.into_iter().map(|(_, answer)| answer).collect();
        Self { dialog: Dialog::new(heading, lines, labels), answers, asker: asker.clone() }
    }

    pub fn ask(self) -> Next {
        Next::Push(Box::new(self))
    }

    /// With the cursor on Cancel, so that a stray press destroys nothing.
    pub fn ask_warily(mut self) -> Next {
        self.dialog.choices.select_last();
        self.ask()
    }
}

impl<T> Scene for Question<T> {
    fn context(&self) -> &'static str {
        Menu::CONTEXT
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        self.dialog.update(cx, |chosen| {
            if chosen < self.answers.len() {
                let _ = self.asker.send(self.answers.swap_remove(chosen));
            }
            Next::Pop(1)
        })
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas, _: f64) {
        self.dialog.draw(canvas);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
