//! A dialog that is a scene of its own.

use super::{Dialog, Sender};
use crate::app::{Context, Next, Scene};
use crate::draw::Canvas;

/// A dialog that sends its answer to the scene that asked.
///
/// Its last choice cancels, as Back does, and sends nothing.
pub struct Question<T> {
    /// Cancel is the row that has no answer.
    dialog: Dialog<Option<T>>,
    asker: Sender<T>,
}

impl<T: 'static> Question<T> {
    /// `answers` has each choice's label, and the message that choosing it sends.
    pub fn new(
        heading: &str,
        lines: Vec<String>,
        answers: Vec<(impl Into<String>, T)>,
        asker: &Sender<T>,
    ) -> Self {
        let choices = answers
            .into_iter()
            .map(|(label, answer)| (label.into(), Some(answer)))
            .chain([("Cancel".to_owned(), None)])
            .collect();
        Self {
            dialog: Dialog::new(heading, lines, choices),
            asker: asker.clone(),
        }
    }

    /// Opens the dialog with the cursor on the first answer.
    pub fn ask(self) -> Next {
        Next::Push(Box::new(self))
    }

    /// Opens the dialog with the cursor on Cancel, so that a stray press destroys nothing.
    pub fn ask_defaulting_to_cancel(mut self) -> Next {
        self.dialog.choices.select_last();
        self.ask()
    }
}

impl<T> Scene for Question<T> {
    fn update(&mut self, cx: &mut Context) -> Next {
        self.dialog.update(cx, |chosen, _| {
            if let Some(answer) = chosen.take() {
                self.asker.send(answer);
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
