//! What the application has to tell the user, on the screen and on the terminal alike.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};

use super::terminal::{print_error, say};
use crate::Error;
use crate::draw::{Canvas, Color, Text};
use crate::sim::TICKS_PER_SECOND;
use crate::value::{Rect, Vec2};
use crate::wording::printable;

const TOAST_TICKS: u32 = 4 * TICKS_PER_SECOND;
const MAX_TOASTS: usize = 4;
const LINE: i32 = 9;

/// A file that can be broken. Each has one error on screen at most, until it is mended.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[doc(hidden)]
pub enum Topic {
    Bindings,
    Assets,
    Level,
    /// Whatever else a game's menus read.
    Menus,
    Replay,
}

/// Posts short-lived notices from any thread.
#[derive(Clone)]
#[doc(hidden)]
pub struct Notifier(Sender<(String, Color)>);

impl Notifier {
    pub fn toast(&self, text: impl AsRef<str>) {
        let _ = self.0.send((printable(text.as_ref()), Color::TEXT));
    }

    /// The screen has room for the file's name, and the terminal gets its whole path.
    pub fn file(&self, what: &str, path: &Path) {
        say(printable(&format!("{what} {}", path.display())));
        self.toast(format!(
            "{what} {}",
            path.file_name().unwrap_or_default().display()
        ));
    }

    pub fn warn(&self, warning: &Error) {
        print_error("warning", warning);
        let _ = self.0.send((
            format!("{}{}", short_place(warning), warning.message()),
            Color::HIGHLIGHT,
        ));
    }
}

#[doc(hidden)]
pub struct Notices {
    pub notifier: Notifier,
    inbox: Receiver<(String, Color)>,
    /// Each with the ticks that it has left.
    toasts: Vec<(String, Color, u32)>,
    /// Each with what the game does meanwhile.
    faults: BTreeMap<Topic, (Error, &'static str)>,
}

impl Notices {
    pub(super) fn new() -> Self {
        let (sender, inbox) = mpsc::channel();
        Self {
            notifier: Notifier(sender),
            inbox,
            toasts: Vec::new(),
            faults: BTreeMap::new(),
        }
    }

    pub fn show_error(&mut self, topic: Topic, error: Error, meanwhile: &'static str) {
        print_error("error", &error);
        say(format_args!("  note: {meanwhile}"));
        self.faults.insert(topic, (error, meanwhile));
        // They spoke of the file as it was before.
        self.toasts.clear();
    }

    pub fn clear_error(&mut self, topic: Topic) {
        if self.faults.remove(&topic).is_some() {
            self.toasts.clear();
        }
    }

    pub fn has_error(&self, topic: Topic) -> bool {
        self.faults.contains_key(&topic)
    }

    pub(super) fn tick(&mut self) {
        self.toasts
            .retain_mut(|(.., ticks)| std::mem::replace(ticks, *ticks - 1) > 1);
        for (text, color) in self.inbox.try_iter() {
            self.toasts.retain(|(other, ..)| *other != text);
            self.toasts.push((
                text,
                color,
                if color == Color::TEXT {
                    TOAST_TICKS
                } else {
                    2 * TOAST_TICKS
                },
            ));
        }
        self.toasts
            .drain(..self.toasts.len().saturating_sub(MAX_TOASTS));
    }

    /// Everything that is on screen, as text.
    pub(super) fn texts(&self) -> Vec<String> {
        let faults = self
            .faults
            .values()
            .map(|(error, meanwhile)| format!("{} ({meanwhile})", error.summary()));
        faults
            .chain(self.toasts.iter().map(|(text, ..)| text.clone()))
            .collect()
    }

    /// Stacked down from under the HUD, since prompts and the way out of a menu are at the bottom.
    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let canvas = &mut canvas.finer();
        let mut room = canvas.bounds().grown(-5);
        room.min.y = canvas.bounds().max.y / 11;
        for (error, meanwhile) in self.faults.values() {
            room.min.y += draw_fault(canvas, room, error, meanwhile) + 4;
        }
        for (text, color, _) in self.toasts.iter().rev() {
            let style = Text::new(*color);
            let lines = canvas.wrap(text, room.size().x - 8, style);
            let width = lines
                .iter()
                .map(|line| canvas.text_width(line, style))
                .max()
                .unwrap_or(0)
                + 7;
            let height = lines.len() as i32 * LINE + 2;
            let toast = Rect::new(room.max.x - width, room.min.y, width, height);
            canvas.rounded(toast, Color::INK.alpha(230));
            for (row, line) in (0..).zip(lines) {
                canvas.text(line, toast.min + Vec2::new(4, 3 + row * LINE), style);
            }
            room.min.y += height + 2;
        }
    }
}

fn short_place(error: &Error) -> String {
    let file = error
        .file()
        .map(|file| Path::new(file).file_name().unwrap_or_default().display());
    let place = error
        .place()
        .map(|place| format!(":{}:{}", place.line, place.column))
        .unwrap_or_default();
    file.map(|file| format!("{file}{place}: "))
        .unwrap_or_default()
}

/// Returns the height that it took.
fn draw_fault(canvas: &mut Canvas, room: Rect, error: &Error, meanwhile: &str) -> i32 {
    let heading = format!("{}{}", short_place(error), error.message());
    let wrap = |text, color| {
        canvas
            .wrap(text, room.size().x - 12, Text::new(color))
            .into_iter()
            .take(3)
            .map(move |line| (line, color))
    };
    let above: Vec<_> = wrap(&heading, Color::BAD).collect();
    let below: Vec<_> = error
        .help_text()
        .into_iter()
        .flat_map(|mend| wrap(mend, Color::HIGHLIGHT))
        .chain(wrap(meanwhile, Color::DIM))
        .collect();
    let quote_height = if error.place().is_some() { LINE + 6 } else { 0 };
    let height = (above.len() + below.len()) as i32 * LINE + quote_height + 8;

    let panel = Rect::new(room.min.x, room.min.y, room.size().x, height);
    canvas.panel(panel, Color::BAD);
    let mut pen = panel.min + Vec2::new(6, 6);
    let write = |canvas: &mut Canvas, pen: &mut Vec2, lines: Vec<(&str, Color)>| {
        for (line, color) in lines {
            canvas.text(line, *pen, Text::new(color));
            pen.y += LINE;
        }
    };
    write(canvas, &mut pen, above);
    if let Some(place) = error.place() {
        canvas.fill(
            Rect::new(pen.x, pen.y - 1, panel.size().x - 12, LINE + 4),
            Color::INK,
        );
        let mut at = pen + Vec2::new(4, 2);
        at.x += canvas.text(&format!("{}   ", place.line), at, Text::new(Color::BORDER));
        at.x += canvas.text(place.before.trim_start(), at, Text::new(Color::TEXT));
        let width = canvas.text(&place.marked, at, Text::new(Color::BAD));
        canvas.fill(Rect::new(at.x, at.y + 7, width.max(3), 1), Color::BAD);
        canvas.text(
            &place.after,
            at + Vec2::new(width, 0),
            Text::new(Color::TEXT),
        );
        pen.y += quote_height;
    }
    write(canvas, &mut pen, below);
    height
}
