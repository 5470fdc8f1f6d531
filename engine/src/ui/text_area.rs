//! A text field of many lines.

use super::field::typed_on_pad;
use super::keyboard::Keyboard;
use super::{Typed, draw_scrollbar, scroll_to_show};
use crate::app::Context;
use crate::draw::{Canvas, Color, Text};
use crate::input::{Key, Keystroke};
use crate::value::{Rect, Vec2};

const ROW_HEIGHT: i32 = 9;
const PADDING: i32 = 4;
/// No more letters than this fit in a row of any window.
const MAX_LETTERS_SHOWN: usize = 1000;

/// Lines that are being typed. It reads raw keys, whatever they are bound to.
pub struct TextArea {
    /// There is always at least one.
    lines: Vec<Vec<char>>,
    row: usize,
    column: usize,
    first_row: usize,
    /// How far the caret's line has scrolled. The other lines show their starts.
    first_column: usize,
    /// The text may start out selected, so that typing replaces all of it.
    pub is_selected: bool,
    keyboard: Keyboard,
}

impl TextArea {
    /// The caret starts at the end.
    pub fn new(text: &str) -> Self {
        let lines = text.split('\n').map(|line| line.chars().collect());
        let mut area = Self {
            lines: lines.collect(),
            row: 0,
            column: 0,
            first_row: 0,
            first_column: 0,
            is_selected: false,
            keyboard: Keyboard::default(),
        };
        area.move_to(usize::MAX, usize::MAX);
        area
    }

    pub fn text(&self) -> String {
        self.lines.join(&'\n').into_iter().collect()
    }

    /// Puts the caret as near as it can go to a place, which is counted from 0.
    pub fn move_to(&mut self, row: usize, column: usize) {
        self.row = row.min(self.lines.len() - 1);
        self.column = column.min(self.lines[self.row].len());
        self.is_selected = false;
    }

    /// Edits the text by this tick's input, and returns the first key that is not for the text.
    ///
    /// `click` is in the same pixels as `area`, and `scroll` is the wheel's turn downward.
    pub fn update(
        &mut self,
        area: Rect,
        click: Option<Vec2>,
        scroll: isize,
        cx: &Context,
    ) -> Option<Typed> {
        let inside = area.grown(-PADDING);
        let rows_shown = rows_in(inside);
        if let Some(click) = click.filter(|&click| area.contains(click)) {
            self.click(click - inside.min, cx);
        }
        let strokes = self.keyboard.strokes(&cx.input);
        // The actions that scroll are also bound to keys, which are meant as text here.
        if scroll != 0 && strokes.is_empty() {
            self.move_to(self.row.saturating_add_signed(scroll), self.column);
        }
        for stroke in strokes {
            match stroke {
                Keystroke::Key(Key::Escape) => return Some(Typed::Escape),
                Keystroke::Key(Key::Tab) => return Some(Typed::Tab),
                Keystroke::Key(key) => self.press(key, rows_shown),
                Keystroke::Char(letter) => {
                    self.clear_selection();
                    self.lines[self.row].insert(self.column, letter);
                    self.column += 1;
                }
            }
        }
        self.first_row = scroll_to_show(self.row, self.first_row, rows_shown);
        let before_caret = self.lines[self.row][..self.column].iter().rev();
        self.first_column = self.column - letters_within(before_caret, inside.size().x - 8, cx);
        typed_on_pad(&cx.input)
    }

    fn click(&mut self, offset: Vec2, cx: &Context) {
        let row = self.first_row + (offset.y.max(0) / ROW_HEIGHT) as usize;
        let first_column = if row == self.row {
            self.first_column
        } else {
            0
        };
        self.move_to(row, first_column);
        let letters = self.lines[self.row][self.column..].iter();
        self.column += letters_within(letters, offset.x + 2, cx);
    }

    fn clear_selection(&mut self) {
        if self.is_selected {
            self.lines = vec![Vec::new()];
            self.move_to(0, 0);
        }
    }

    fn press(&mut self, key: Key, rows_shown: usize) {
        let row = self.row;
        let column = self.column;
        let is_at_end = column == self.lines[row].len();
        let is_last_row = row + 1 == self.lines.len();
        match key {
            Key::Backspace | Key::Delete if self.is_selected => self.clear_selection(),
            Key::Backspace if row > 0 || column > 0 => {
                self.press(Key::Left, rows_shown);
                self.press(Key::Delete, rows_shown);
            }
            Key::Delete if !is_at_end => drop(self.lines[row].remove(column)),
            Key::Delete if !is_last_row => {
                let next = self.lines.remove(row + 1);
                self.lines[row].extend(next);
            }
            Key::Enter | Key::NumpadEnter => {
                let rest = self.lines[row].split_off(column);
                self.lines.insert(row + 1, rest);
                self.move_to(row + 1, 0);
            }
            Key::Left if column == 0 && row > 0 => self.move_to(row - 1, usize::MAX),
            Key::Left => self.move_to(row, column.saturating_sub(1)),
            Key::Right if is_at_end && !is_last_row => self.move_to(row + 1, 0),
            Key::Right => self.move_to(row, column + 1),
            Key::Up => self.move_to(row.saturating_sub(1), column),
            Key::Down => self.move_to(row + 1, column),
            Key::PageUp => self.move_to(row.saturating_sub(rows_shown), column),
            Key::PageDown => self.move_to(row + rows_shown, column),
            Key::Home => self.move_to(row, 0),
            Key::End => self.move_to(row, usize::MAX),
            _ => {}
        }
    }

    /// Draws the text, with a band behind any `marked_row`.
    pub fn draw(&self, area: Rect, marked_row: Option<usize>, canvas: &mut Canvas) {
        let style = Text::new(Color::TEXT);
        let inside = area.grown(-PADDING);
        canvas.rounded(area, Color::INK);
        let shown = self.first_row..self.first_row + rows_in(inside);
        let mut pen = inside.min + Vec2::new(0, 1);
        for (row, line) in shown.clone().zip(self.lines.iter().skip(self.first_row)) {
            let band = |width| Rect::new(pen.x - 1, pen.y - 2, width, ROW_HEIGHT);
            let first = if row == self.row {
                self.first_column.min(self.column)
            } else {
                0
            };
            let text = spelled(line[first..].iter().take(MAX_LETTERS_SHOWN));
            if marked_row == Some(row) {
                canvas.fill(band(inside.size().x), Color::BAD.alpha(70));
            }
            if self.is_selected {
                let width = canvas.text_width(&text, style).min(inside.size().x);
                canvas.fill(band(width + 1), Color::BORDER);
            }
            canvas.text_within(&text, pen, inside.size().x, style);
            if row == self.row && self.keyboard.shows_caret() {
                let x = canvas.text_width(&spelled(line[first..self.column].iter()), style);
                canvas.fill(band(1).moved(Vec2::new(x, 0)), Color::HIGHLIGHT);
            }
            pen.y += ROW_HEIGHT;
        }
        draw_scrollbar(inside, 1, shown, self.lines.len(), Color::BORDER, canvas);
    }
}

fn rows_in(area: Rect) -> usize {
    (area.size().y / ROW_HEIGHT).max(1) as usize
}

/// The letters as they are shown. A tab or a carriage return is a space.
fn spelled<'a>(letters: impl Iterator<Item = &'a char>) -> String {
    let shown = letters.map(|&letter| if letter.is_control() { ' ' } else { letter });
    shown.collect()
}

/// How many of the letters fit in a width.
fn letters_within<'a>(letters: impl Iterator<Item = &'a char>, width: i32, cx: &Context) -> usize {
    let mut used = 0;
    let fits = |letter: &&char| {
        used += cx.font().width(&spelled([*letter].into_iter()));
        used <= width
    };
    letters.take(MAX_LETTERS_SHOWN).take_while(fits).count()
}
