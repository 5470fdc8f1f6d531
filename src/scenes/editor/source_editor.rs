//! Edits the text of a level that does not load, and shows its error, until it does load.

use std::path::{Path, PathBuf};

use reprise_engine::app::{Context, Folders, Next, Scene};
use reprise_engine::draw::{Canvas, Color, Text};
use reprise_engine::files::{AtomicFile, file_name, is_file, read, read_text};
use reprise_engine::sim::Action;
use reprise_engine::text::Source;
use reprise_engine::ui::{Mailbox, Question, TextArea, Typed, draw_hints};
use reprise_engine::value::{Rect, Vec2};
use reprise_engine::wording::printable;
use reprise_engine::{Error, Result};

use super::scroll_list::ROWS_PER_NOTCH;
use super::{Editor, OpenedLevel};
use crate::view::Edit;

/// The height of the heading, the error and its help.
const HEADER_HEIGHT: i32 = 46;

pub(super) struct SourceEditor {
    path: PathBuf,
    /// The file as it was last read or written.
    saved: Source,
    text: TextArea,
    error: Error,
    is_saving: bool,
    mailbox: Mailbox<Message>,
}

enum Message {
    Save,
    Leave { scenes_to_close: usize },
    NotSaved(Error),
    Saved(Source, Result<Box<OpenedLevel>>),
}

impl SourceEditor {
    /// Opens a level's text at its error. Another tool's file is for that tool to mend.
    pub fn open(path: &Path, error: Error) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        if !(extension == "ron" || extension == "json") || !is_file(path) || error.is_unusable() {
            return Err(error);
        }
        let Ok(saved) = read_text(path) else {
            return Err(error);
        };
        let mut editor = Self {
            path: path.to_owned(),
            text: TextArea::new(&as_typed(&saved)),
            saved,
            error,
            is_saving: false,
            mailbox: Mailbox::default(),
        };
        editor.go_to_error();
        Ok(editor)
    }

    /// The row and the column of the error, from 0, if it is in this file.
    fn error_place(&self) -> Option<(usize, usize)> {
        let place = self.error.place()?;
        let is_here = self.error.file() == Some(self.saved.name());
        is_here.then(|| (place.line - 1, place.column - 1))
    }

    fn go_to_error(&mut self) {
        let (row, column) = self.error_place().unwrap_or_default();
        self.text.move_to(row, column);
    }

    fn start_saving(&mut self, cx: &Context) {
        if std::mem::replace(&mut self.is_saving, true) {
            return;
        }
        let path = self.path.clone();
        let saved = self.saved.clone();
        let text = self.text.text();
        let Folders { data, home, .. } = cx.folders.clone();
        let sender = self.mailbox.sender.clone();
        cx.worker.run("save a level", move || {
            sender.send(match save(&path, &saved, &text) {
                Ok(saved) => {
                    Message::Saved(saved, OpenedLevel::open(&path, &data, &home).map(Box::new))
                }
                Err(error) => Message::NotSaved(error),
            });
        });
    }

    fn question_before_leaving(&self, scenes_to_close: usize) -> Option<Question<Message>> {
        if self.text.text() == as_typed(&self.saved) {
            return None;
        }
        let leave = Message::Leave { scenes_to_close };
        let answers = vec![("Save", Message::Save), ("Leave without saving", leave)];
        let lines = vec!["The text has changes that are not saved.".to_owned()];
        Some(Question::new(
            "Leave?",
            lines,
            answers,
            &self.mailbox.sender,
        ))
    }
}

fn as_typed(source: &Source) -> String {
    source.text().replace("\r\n", "\n")
}

/// Replaces the file's text, in its own encoding and with its own line ends.
fn save(path: &Path, old: &Source, text: &str) -> Result<Source> {
    let file = AtomicFile::new(path)?;
    if Source::decode("", read(path)?)?.text() != old.text() {
        let error = Error::new("another program has changed this file, so it is left as it is");
        return Err(error.in_file(path.display()));
    }
    let bytes = old.rewritten(text);
    file.replace_with(&bytes)?;
    Source::decode(old.name(), bytes)
}

fn text_area(cx: &Context) -> Rect {
    let mut area = cx.screen.panel_bounds().grown(-6);
    area.min.y += HEADER_HEIGHT;
    area.max.y -= 14;
    area
}

impl Scene for SourceEditor {
    fn context(&self) -> &'static str {
        Edit::CONTEXT
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        match self.mailbox.receive() {
            Some(Message::Save) => self.start_saving(cx),
            Some(Message::Leave { scenes_to_close }) => return Next::Pop(scenes_to_close),
            Some(Message::NotSaved(error)) => {
                self.is_saving = false;
                cx.notices.notifier.warn(&error);
            }
            Some(Message::Saved(_, Ok(opened))) => {
                return Next::Replace(Box::new(Editor::new(*opened)));
            }
            Some(Message::Saved(saved, Err(error))) => {
                self.is_saving = false;
                self.saved = saved;
                self.error = error;
                self.go_to_error();
            }
            None => {}
        }
        // What is typed during a save would be lost if that save opened the editor.
        if self.is_saving {
            return Next::Stay;
        }
        let click = cx
            .input
            .pressed(Edit::Use)
            .then(|| cx.screen.panel_pointer());
        let scroll = ROWS_PER_NOTCH * cx.input.pressed_axis(Edit::ZoomIn, Edit::ZoomOut);
        match self.text.update(text_area(cx), click, scroll, cx) {
            Some(Typed::Escape) => self
                .question_before_leaving(1)
                .map_or(Next::Pop(1), Question::ask),
            _ => {
                // Save may be bound to a letter, which is then meant as text.
                if cx.input.pressed(Edit::Save) && cx.input.typed().is_empty() {
                    self.start_saving(cx);
                }
                Next::Stay
            }
        }
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, _: f64) {
        canvas.fill(canvas.bounds(), Color::PANEL);
        let canvas = &mut canvas.with_finer_pixels();
        let area = text_area(cx);
        let width = area.size().x;
        let name = file_name(&self.path);
        let heading = Text::new(Color::HIGHLIGHT).zoom(2);
        canvas.text_within(&format!("{name} does not load"), (8, 8), width, heading);

        let row = self.error_place().map(|(row, _)| row);
        let message = match row {
            Some(row) => format!("Line {}: {}", row + 1, self.error.message()),
            None => self.error.summary(),
        };
        canvas.text_within(&message, (8, 24), width, Text::new(Color::BAD));
        let help = printable(self.error.help_text().unwrap_or_default());
        let style = Text::new(Color::DIM);
        for (index, line) in (0..2).zip(canvas.wrap(&help, width, style)) {
            canvas.text(line, Vec2::new(8, 33 + 9 * index), style);
        }
        self.text.draw(area, row, canvas);
        let hints = [
            (cx.input.prompt(Edit::Save), "save and try again"),
            ("Esc".to_owned(), "leave"),
        ];
        draw_hints(canvas, area.max.y + 5, &hints);
    }

    fn question_before_closing(&mut self) -> Option<Box<dyn Scene>> {
        Some(Box::new(self.question_before_leaving(usize::MAX)?))
    }
}
