//! What the application has to tell the user, on the screen and on the terminal alike.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};

use super::terminal::{print_error, print_message};
use crate::Error;
use crate::draw::{Canvas, Color, Text};
use crate::error::Place;
use crate::files::file_name;
use crate::sim::TICKS_PER_SECOND;
use crate::value::{Rect, Vec2};
use crate::wording::printable;

const TOAST_TICKS: u32 = 4 * TICKS_PER_SECOND;
const WARNING_TICKS: u32 = 2 * TOAST_TICKS;
const MAX_TOASTS: usize = 4;
/// An error's message, its help and its note are each cut to this many lines.
const MAX_PARAGRAPH_LINES: usize = 3;
const LINE_HEIGHT: i32 = 9;
const QUOTE_HEIGHT: i32 = LINE_HEIGHT + 6;

/// A kind of file that can be broken. Each has at most one error on screen, until it is fixed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[doc(hidden)]
pub enum ErrorTopic {
    Bindings,
    Assets,
    Level,
    /// Whatever else a game's menus read.
    Menus,
    Replay,
}

/// A short-lived notice.
struct Toast {
    text: String,
    color: Color,
    ticks_left: u32,
    /// Whether it is about a long task, and so gives way to the next word on that.
    is_progress: bool,
}

/// An error that stays on screen until its file is fixed.
struct FileError {
    error: Error,
    /// What the game does until then.
    note: &'static str,
}

/// Posts short-lived notices from any thread.
#[derive(Clone)]
#[doc(hidden)]
pub struct Notifier(Sender<Toast>);

impl Notifier {
    /// Shows a message on screen for a few seconds.
    pub fn toast(&self, text: impl AsRef<str>) {
        self.post(printable(text.as_ref()), Color::TEXT, TOAST_TICKS);
    }

    /// Shows a message followed by a file's name. The terminal has room for the whole path.
    pub fn toast_with_path(&self, message: &str, path: &Path) {
        print_message(printable(&format!("{message} {}", path.display())));
        self.toast(format!("{message} {}", file_name(path)));
    }

    /// Shows a warning briefly on screen, and in full on the terminal.
    pub fn warn(&self, warning: &Error) {
        print_error("warning", warning);
        self.post(warning.headline(), Color::HIGHLIGHT, WARNING_TICKS);
    }

    /// Shows how a long task is going or has ended, in place of the last such message.
    pub(crate) fn progress(&self, text: &str, color: Color) {
        let _ = self.0.send(Toast {
            text: printable(text),
            color,
            ticks_left: WARNING_TICKS,
            is_progress: true,
        });
    }

    fn post(&self, text: String, color: Color, ticks_left: u32) {
        let _ = self.0.send(Toast {
            text,
            color,
            ticks_left,
            is_progress: false,
        });
    }
}

/// The toasts and the errors that are on screen.
#[doc(hidden)]
pub struct Notices {
    pub notifier: Notifier,
    inbox: Receiver<Toast>,
    /// The oldest toast is first.
    toasts: Vec<Toast>,
    errors: BTreeMap<ErrorTopic, FileError>,
}

impl Notices {
    pub(super) fn new() -> Self {
        let (sender, inbox) = mpsc::channel();
        Self {
            notifier: Notifier(sender),
            inbox,
            toasts: Vec::new(),
            errors: BTreeMap::new(),
        }
    }

    /// Shows an error until it is cleared. `note` says what the game does until then.
    pub fn show_error(&mut self, topic: ErrorTopic, error: Error, note: &'static str) {
        print_error("error", &error);
        print_message(format_args!("  note: {note}"));
        self.errors.insert(topic, FileError { error, note });
        // Any toasts are about an earlier version of the file.
        self.toasts.clear();
    }

    pub fn clear_error(&mut self, topic: ErrorTopic) {
        if self.errors.remove(&topic).is_some() {
            self.toasts.clear();
        }
    }

    pub fn has_error(&self, topic: ErrorTopic) -> bool {
        self.errors.contains_key(&topic)
    }

    /// Ages the toasts, and adds those that were posted since the last tick.
    pub(super) fn tick(&mut self) {
        for toast in &mut self.toasts {
            toast.ticks_left -= 1;
        }
        self.toasts.retain(|toast| toast.ticks_left > 0);
        for toast in self.inbox.try_iter() {
            let is_outdated =
                |older: &Toast| older.text == toast.text || older.is_progress && toast.is_progress;
            self.toasts.retain(|older| !is_outdated(older));
            self.toasts.push(toast);
        }
        let excess = self.toasts.len().saturating_sub(MAX_TOASTS);
        self.toasts.drain(..excess);
    }

    /// Everything that is on screen, as text.
    pub(super) fn texts(&self) -> Vec<String> {
        let mut texts = Vec::new();
        for FileError { error, note } in self.errors.values() {
            texts.push(format!("{} ({note})", error.summary()));
        }
        for toast in &self.toasts {
            texts.push(toast.text.clone());
        }
        texts
    }

    /// Stacks the notices down from under the HUD, since prompts and a menu's way out are at the
    /// bottom.
    pub(super) fn draw(&self, area: Option<Rect>, canvas: &mut Canvas) {
        let canvas = &mut canvas.with_finer_pixels();
        let mut free_area = area.unwrap_or(canvas.bounds()).grown(-5);
        free_area.min.y = free_area.min.y.max(canvas.bounds().max.y / 11);
        for FileError { error, note } in self.errors.values() {
            free_area.min.y += draw_error(canvas, free_area, error, note) + 4;
        }
        for toast in self.toasts.iter().rev() {
            free_area.min.y += draw_toast(canvas, free_area, toast) + 2;
        }
    }
}

/// Draws a toast at the top right of `area`, and returns its height.
fn draw_toast(canvas: &mut Canvas, area: Rect, toast: &Toast) -> i32 {
    let style = Text::new(toast.color);
    let lines = canvas.wrap(&toast.text, area.size().x - 8, style);
    let line_widths = lines.iter().map(|line| canvas.text_width(line, style));
    let width = line_widths.max().unwrap_or(0) + 7;
    let height = lines.len() as i32 * LINE_HEIGHT + 2;

    let bounds = Rect::new(area.max.x - width, area.min.y, width, height);
    canvas.rounded(bounds, Color::INK.alpha(230));
    draw_lines(canvas, &lines, bounds.min + Vec2::new(4, 3), toast.color);
    height
}

/// Draws an error's panel across the top of `area`, and returns its height.
fn draw_error(canvas: &mut Canvas, area: Rect, error: &Error, note: &str) -> i32 {
    let text_width = area.size().x - 12;
    let wrap = |text, color| {
        let mut lines = canvas.wrap(text, text_width, Text::new(color));
        lines.truncate(MAX_PARAGRAPH_LINES);
        lines
    };
    let headline = error.headline();
    let headline_lines = wrap(&headline, Color::BAD);
    let help_lines = match error.help_text() {
        Some(help) => wrap(help, Color::HIGHLIGHT),
        None => Vec::new(),
    };
    let note_lines = wrap(note, Color::DIM);

    let line_count = headline_lines.len() + help_lines.len() + note_lines.len();
    let quote_height = if error.place().is_some() {
        QUOTE_HEIGHT
    } else {
        0
    };
    let height = line_count as i32 * LINE_HEIGHT + quote_height + 8;
    let panel = Rect::new(area.min.x, area.min.y, area.size().x, height);
    canvas.panel(panel, Color::BAD);

    let mut pen = panel.min + Vec2::new(6, 6);
    pen.y += draw_lines(canvas, &headline_lines, pen, Color::BAD);
    if let Some(place) = error.place() {
        draw_quote(canvas, place, pen, text_width);
        pen.y += QUOTE_HEIGHT;
    }
    pen.y += draw_lines(canvas, &help_lines, pen, Color::HIGHLIGHT);
    draw_lines(canvas, &note_lines, pen, Color::DIM);
    height
}

/// Draws the file's line that an error is on, with the faulty part underlined.
fn draw_quote(canvas: &mut Canvas, place: &Place, corner: Vec2, width: i32) {
    let background = Rect::new(corner.x, corner.y - 1, width, LINE_HEIGHT + 4);
    canvas.fill(background, Color::INK);

    let mut pen = corner + Vec2::new(4, 2);
    let line_number = format!("{}   ", place.line);
    pen.x += canvas.text(&line_number, pen, Text::new(Color::BORDER));
    pen.x += canvas.text(place.before.trim_start(), pen, Text::new(Color::TEXT));
    let marked_width = canvas.text(&place.marked, pen, Text::new(Color::BAD));
    let underline = Rect::new(pen.x, pen.y + 7, marked_width.max(3), 1);
    canvas.fill(underline, Color::BAD);
    pen.x += marked_width;
    canvas.text(&place.after, pen, Text::new(Color::TEXT));
}

/// Draws lines of text one under another, and returns their height.
fn draw_lines(canvas: &mut Canvas, lines: &[&str], corner: Vec2, color: Color) -> i32 {
    let mut height = 0;
    for line in lines {
        canvas.text(line, corner + Vec2::new(0, height), Text::new(color));
        height += LINE_HEIGHT;
    }
    height
}
