use crate::draw::{Canvas, Color, Text};
use crate::input::{Key, Mapper, Menu, Stroke};
use crate::value::{Rect, Vec2};

const MAX_LETTERS: usize = 240;
const REPEAT_AFTER_TICKS: u32 = 20;

/// One line of text that is being typed. It takes the keys as they are, whatever they are bound to.
pub struct Field {
    letters: Vec<char>,
    caret: usize,
    /// At first, typing replaces all of it.
    is_selected: bool,
    last_key: Option<Key>,
    ticks_since_key: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Typed {
    Enter,
    Escape,
    Tab,
}

impl Field {
    pub const HEIGHT: i32 = 13;

    pub fn new(text: &str) -> Self {
        let letters: Vec<char> = text.chars().collect();
        Self {
            caret: letters.len(),
            letters,
            is_selected: true,
            last_key: None,
            ticks_since_key: 0,
        }
    }

    pub fn text(&self) -> String {
        self.letters.iter().collect()
    }

    /// Returns a key that is not for the text. A pad has the menu's own actions for those.
    pub fn update(&mut self, input: &Mapper) -> Option<Typed> {
        self.ticks_since_key = self.ticks_since_key.saturating_add(1);
        let repeats =
            self.ticks_since_key >= REPEAT_AFTER_TICKS && self.ticks_since_key.is_multiple_of(2);
        if let Some(key) = self.last_key.filter(|&key| repeats && input.is_down(key)) {
            self.press(key);
        }
        for &stroke in input.strokes() {
            match stroke {
                Stroke::Key(Key::Enter | Key::NumpadEnter) => return Some(Typed::Enter),
                Stroke::Key(Key::Escape) => return Some(Typed::Escape),
                Stroke::Key(Key::Tab) => return Some(Typed::Tab),
                Stroke::Key(key) => {
                    (self.last_key, self.ticks_since_key) = (Some(key), 0);
                    self.press(key);
                }
                Stroke::Message(letter) => self.insert(letter),
            }
        }
        let on_pad = [
            (Menu::Confirm, Typed::Enter),
            (Menu::Back, Typed::Escape),
            (Menu::Next, Typed::Tab),
        ];
        on_pad
            .into_iter()
            .find(|&(action, _)| input.is_on_pad() && input.pressed(action))
            .map(|(_, typed)| typed)
    }

    fn insert(&mut self, letter: char) {
        if std::mem::take(&mut self.is_selected) {
            (self.letters, self.caret) = (Vec::new(), 0);
        }
        if self.letters.len() < MAX_LETTERS {
            self.letters.insert(self.caret, letter);
            self.caret += 1;
        }
    }

    fn press(&mut self, key: Key) {
        match key {
            Key::Backspace | Key::Delete if self.is_selected => {
                (self.letters, self.caret) = (Vec::new(), 0)
            }
            Key::Backspace if self.caret > 0 => {
                self.caret -= 1;
                self.letters.remove(self.caret);
            }
            Key::Delete if self.caret < self.letters.len() => _ = self.letters.remove(self.caret),
            Key::Left => self.caret = self.caret.saturating_sub(1),
            Key::Right => self.caret = (self.caret + 1).min(self.letters.len()),
            Key::Home => self.caret = 0,
            Key::End => self.caret = self.letters.len(),
            _ => return,
        }
        self.is_selected = false;
    }

    /// A long text slides along to keep the caret in sight.
    pub fn draw(&self, place: Rect, canvas: &mut Canvas) {
        let (style, room) = (Text::new(Color::TEXT), place.size().x - 12);
        let width = |letters: &[char]| canvas.text_width(&String::from_iter(letters), style);
        let fitting = (0..self.caret)
            .rev()
            .take_while(|&first| width(&self.letters[first..self.caret]) <= room);
        let first = fitting.last().unwrap_or(0);
        let (pen, caret_x) = (
            place.min + Vec2::new(4, 4),
            width(&self.letters[first..self.caret]),
        );
        canvas.rounded(place, Color::INK);
        if self.is_selected {
            canvas.fill(
                Rect::new(pen.x - 1, pen.y - 2, caret_x + 1, 9),
                Color::BORDER,
            );
        }
        canvas.text_within(
            &String::from_iter(&self.letters[first..]),
            pen,
            room + 6,
            style,
        );
        if self.ticks_since_key % 60 < 40 {
            canvas.fill(
                Rect::new(pen.x + caret_x - 1, pen.y - 2, 1, 9),
                Color::HIGHLIGHT,
            );
        }
    }
}
