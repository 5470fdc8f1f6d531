//! A conversation over whatever is on screen.

use reprise_engine::app::{Context, Next, Scene};
use reprise_engine::assets::DialogueLine;
use reprise_engine::draw::{Canvas, Color, Text};
use reprise_engine::input::Menu;
use reprise_engine::sim::Run;
use reprise_engine::ui::{MOVE_SOUND, draw_action_hints};
use reprise_engine::value::{Name, Rect, Vec2};
use reprise_engine::wording::printable;

use crate::rules::{Action, Reprise};
use crate::view::{available_dialogue, sprite_named};

const SPEECH_BOX: Rect = Rect::new(52, 30, 280, 46);
const TEXT_WIDTH: i32 = 228;
const ROWS_IN_BOX: i32 = 3;
const LETTERS_PER_BLIP: usize = 4;

/// Shows a dialogue line by line. It ticks no world, so it leaves no trace in a recording.
pub(super) struct Dialogue {
    lines: Vec<DialogueLine>,
    line_index: usize,
    typewriter: Typewriter,
}

impl Dialogue {
    /// A dialogue of the asset list.
    pub fn named(name: Name, cx: &Context) -> Self {
        Self::new(cx.assets.dialogue(name).to_vec())
    }

    /// The talk with a friend that the player starts in this tick, if any.
    pub fn with_friend(run: &Run<Reprise>, cx: &Context) -> Option<Self> {
        if !cx.input.pressed(Action::Up) {
            return None;
        }
        available_dialogue(run, cx).map(Self::new)
    }

    fn new(lines: Vec<DialogueLine>) -> Self {
        Self {
            lines,
            line_index: 0,
            typewriter: Typewriter::default(),
        }
    }
}

impl Scene for Dialogue {
    fn update(&mut self, cx: &mut Context) -> Next {
        if cx.input.pressed(Menu::Back) {
            return Next::Pop(1);
        }
        let lines = &self.lines;
        let Some(line) = lines.get(self.line_index) else {
            return Next::Pop(1);
        };
        let is_confirmed = cx.input.pressed(Menu::Confirm)
            || cx.input.pressed(Menu::Click)
            || cx.input.pressed_in_own_context(Action::Jump);
        if !is_confirmed {
            self.typewriter.update(line, cx);
        } else if self.typewriter.is_typing(line) {
            self.typewriter.skip_to_end();
        } else {
            self.line_index += 1;
            self.typewriter = Typewriter::default();
            cx.play_sound(MOVE_SOUND);
        }
        if self.line_index < lines.len() {
            Next::Stay
        } else {
            Next::Pop(1)
        }
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, _: f64) {
        if let Some(line) = self.lines.get(self.line_index) {
            // The box grows for a long line. It is measured as if there were a portrait.
            let text = printable(&line.text);
            let rows = canvas.wrap(&text, TEXT_WIDTH, Text::new(Color::TEXT)).len() as i32;
            let mut area = SPEECH_BOX;
            area.max.y += (rows - ROWS_IN_BOX).max(0) * 9;
            self.typewriter.draw(line, area, canvas);
            let hints = [(Menu::Confirm, "next"), (Menu::Back, "skip")];
            draw_action_hints(canvas, area.max.y + 4, &hints, cx);
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

/// Types out a line of dialogue, at one letter a tick.
#[derive(Default)]
pub(super) struct Typewriter {
    letters_shown: usize,
}

impl Typewriter {
    pub fn update(&mut self, line: &DialogueLine, cx: &mut Context) {
        if self.is_typing(line) {
            if self.letters_shown.is_multiple_of(LETTERS_PER_BLIP) {
                cx.play_sound(Name::new("talk"));
            }
            self.letters_shown += 1;
        }
    }

    fn is_typing(&self, line: &DialogueLine) -> bool {
        self.letters_shown < line.text.chars().count()
    }

    fn skip_to_end(&mut self) {
        self.letters_shown = usize::MAX;
    }

    /// Draws a box with the speaker's face and name, and the text so far.
    pub fn draw(&self, line: &DialogueLine, area: Rect, canvas: &mut Canvas) {
        canvas.panel(area, Color::DIM);
        let mut pen = area.min + Vec2::new(7, 7);
        let face = sprite_named(&format!("face_{}", line.speaker.to_lowercase()));
        if let Some(size) = canvas.sprite_size(face) {
            let talking_ticks = if self.is_typing(line) {
                self.letters_shown as u32
            } else {
                0
            };
            canvas.rounded(Rect::at(pen, size).grown(2), Color::BORDER);
            canvas.sprite(face.aged(talking_ticks), pen);
            pen.x += size.x + 8;
        }
        canvas.text(&printable(&line.speaker), pen, Text::new(Color::HIGHLIGHT));

        // The whole line is wrapped first, so that a word does not jump down as it is typed.
        let text = printable(&line.text);
        let style = Text::new(Color::TEXT);
        let rows = canvas.wrap(&text, area.max.x - 5 - pen.x, style);
        let mut letters_left = self.letters_shown;
        for (row, row_text) in (1..).zip(rows) {
            let shown: String = row_text.chars().take(letters_left).collect();
            canvas.text(&shown, pen + Vec2::new(0, 1 + row * 9), style);
            // The extra letter is the space at which the row was broken.
            letters_left = letters_left.saturating_sub(row_text.chars().count() + 1);
        }
    }
}
