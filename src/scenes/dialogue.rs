//! A conversation, over whatever is on screen. It ticks no world, so it leaves no trace in a recording.

use reprise_engine::app::{Context, Next, Scene};
use reprise_engine::assets::Line;
use reprise_engine::draw::{Canvas, Color, Text};
use reprise_engine::input::Menu;
use reprise_engine::ui::{MOVE_SOUND, action_hints};
use reprise_engine::value::{Name, Rect, Vec2};
use reprise_engine::wording::printable;

use crate::view::picture;

const BOX: Rect = Rect::new(52, 30, 280, 46);
const LETTERS_A_BLIP: usize = 4;

pub(super) struct Dialogue {
    lines: Name,
    index: usize,
    speech: Speech,
}

/// A line that is being typed out, at a letter a tick.
#[derive(Default)]
pub(super) struct Speech {
    letters: usize,
}

impl Dialogue {
    pub fn new(lines: Name) -> Self {
        Self {
            lines,
            index: 0,
            speech: Speech::default(),
        }
    }
}

impl Scene for Dialogue {
    fn update(&mut self, cx: &mut Context) -> Next {
        let assets = cx.assets.clone();
        let lines = assets.lines(self.lines);
        let Some(line) = lines
            .get(self.index)
            .filter(|_| !cx.input.pressed(Menu::Back))
        else {
            return Next::Pop(1);
        };
        if !(cx.input.pressed(Menu::Confirm) || cx.input.pressed(Menu::Click)) {
            self.speech.update(line, cx);
        } else if self.speech.is_under_way(line) {
            self.speech.letters = usize::MAX;
        } else {
            (self.index, self.speech) = (self.index + 1, Speech::default());
            cx.play_sound(MOVE_SOUND);
        }
        if self.index < lines.len() {
            Next::Stay
        } else {
            Next::Pop(1)
        }
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, _: f64) {
        if let Some(line) = cx.assets.lines(self.lines).get(self.index) {
            self.speech.draw(line, BOX, canvas);
            action_hints(
                canvas,
                BOX.max.y + 4,
                &[(Menu::Confirm, "next"), (Menu::Back, "skip")],
                cx,
            );
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

impl Speech {
    pub fn update(&mut self, line: &Line, cx: &mut Context) {
        if self.is_under_way(line) {
            if self.letters.is_multiple_of(LETTERS_A_BLIP) {
                cx.play_sound(Name::new("talk"));
            }
            self.letters += 1;
        }
    }

    fn is_under_way(&self, line: &Line) -> bool {
        self.letters < line.text.chars().count()
    }

    pub fn draw(&self, line: &Line, place: Rect, canvas: &mut Canvas) {
        canvas.panel(place, Color::DIM);
        let mut pen = place.min + Vec2::new(7, 7);
        let face = picture(&format!("face_{}", line.speaker.to_lowercase()));
        if let Some(size) = canvas.sprite_size(face) {
            canvas.rounded(Rect::at(pen, size).grown(2), Color::BORDER);
            canvas.sprite(
                face.aged(if self.is_under_way(line) {
                    self.letters as u32
                } else {
                    0
                }),
                pen,
            );
            pen.x += size.x + 8;
        }
        canvas.text(&printable(&line.speaker), pen, Text::new(Color::HIGHLIGHT));
        let (text, style, mut left) = (printable(&line.text), Text::new(Color::TEXT), self.letters);
        // The whole line is wrapped first, so that a word does not jump down as it is typed.
        for (row, part) in (1..).zip(canvas.wrap(&text, place.max.x - 5 - pen.x, style)) {
            canvas.text(
                &String::from_iter(part.chars().take(left)),
                pen + Vec2::new(0, 1 + row * 9),
                style,
            );
            left = left.saturating_sub(part.chars().count() + 1);
        }
    }
}
