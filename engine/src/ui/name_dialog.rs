//! The dialog that asks for a file's name, or for other text.

use std::path::{Path, PathBuf};

use super::{CONFIRM_SOUND, TextField, Typed, draw_hints, go_back};
use crate::app::{Context, Next, Scene};
use crate::draw::{Anchor, Canvas, Color, Text};
use crate::input::Menu;
use crate::value::{Rect, Vec2};

const PANEL: Rect = Rect::new(62, 62, 260, 78);
/// With an extension added, this is still within what any file system takes.
const MAX_STEM_BYTES: usize = 200;

/// Takes the text and the chosen extension, or says why they are refused.
type OnAnswer = Box<dyn Fn(&str, &str) -> Result<(), &'static str>>;

/// Asks for one line of text.
pub struct NameDialog {
    heading: &'static str,
    note: String,
    field: TextField,
    /// The extensions to choose from, each with its dot. The chosen one is first.
    extensions: Vec<String>,
    /// Why the name was refused. It shows until the next key.
    error: Option<&'static str>,
    on_answer: OnAnswer,
}

impl NameDialog {
    /// Opens the dialog with `stem` filled in. `on_answer` gets the path, unless the user cancels.
    pub fn ask(
        heading: &'static str,
        folder: &Path,
        stem: &str,
        extensions: Vec<String>,
        on_answer: impl Fn(PathBuf) + 'static,
    ) -> Next {
        let note = format!("In {}", folder.display());
        let folder = folder.to_owned();
        let on_name = move |stem: &str, extension: &str| {
            check_stem(stem)?;
            on_answer(folder.join(format!("{stem}{extension}")));
            Ok(())
        };
        Self::open(heading, note, stem, extensions, Box::new(on_name))
    }

    /// Asks for text that is no file's name. The dialog stays open if `on_answer` refuses it.
    pub fn ask_for_text(
        heading: &'static str,
        note: &str,
        text: &str,
        on_answer: impl Fn(&str) -> Result<(), &'static str> + 'static,
    ) -> Next {
        let on_text = Box::new(move |text: &str, _: &str| on_answer(text));
        Self::open(heading, note.to_owned(), text, vec![String::new()], on_text)
    }

    fn open(
        heading: &'static str,
        note: String,
        text: &str,
        extensions: Vec<String>,
        on_answer: OnAnswer,
    ) -> Next {
        Next::Push(Box::new(Self {
            heading,
            note,
            field: TextField::new(text),
            extensions,
            error: None,
            on_answer,
        }))
    }

    /// Splits a name into stem and extension. An extension that was typed wins over the chosen one.
    fn split<'a>(&'a self, name: &'a str) -> (&'a str, &'a str) {
        for extension in &self.extensions {
            if let Some(stem) = name.strip_suffix(extension) {
                return (stem, extension);
            }
        }
        (name, &self.extensions[0])
    }

    fn answer(&self) -> Result<(), &'static str> {
        let text = self.field.text();
        let (stem, extension) = self.split(text.trim());
        (self.on_answer)(stem, extension)
    }

    fn draw_hints(&self, top: i32, cx: &Context, canvas: &mut Canvas) {
        // The field reads raw keys, so only a pad's prompts come from the bindings.
        let prompt = |key: &str, pad_action| {
            if cx.input.is_on_pad() {
                cx.input.prompt(pad_action)
            } else {
                key.to_owned()
            }
        };
        let mut prompts = vec![(prompt("Enter", Menu::Confirm), "done")];
        if self.extensions.len() > 1 {
            prompts.push((prompt("Tab", Menu::Next), "other form"));
        }
        prompts.push((prompt("Esc", Menu::Back), "cancel"));
        draw_hints(canvas, top, &prompts);
    }
}

fn check_stem(stem: &str) -> Result<(), &'static str> {
    if stem.is_empty() {
        Err("Type a name")
    } else if stem.starts_with('.') {
        Err("A name cannot start with a dot")
    } else if stem.contains(['/', '\\', ':', '*', '?', '"', '<', '>', '|']) {
        Err("A name cannot have any of / \\ : * ? \" < > |")
    } else if stem.len() > MAX_STEM_BYTES {
        Err("This name is too long")
    } else {
        Ok(())
    }
}

impl Scene for NameDialog {
    fn update(&mut self, cx: &mut Context) -> Next {
        if !cx.input.keystrokes().is_empty() {
            self.error = None;
        }
        match self.field.update(&cx.input) {
            Some(Typed::Enter) => match self.answer() {
                Ok(()) => {
                    cx.play_sound(CONFIRM_SOUND);
                    return Next::Pop(1);
                }
                Err(error) => self.error = Some(error),
            },
            Some(Typed::Escape) => return go_back(cx),
            Some(Typed::Tab) => self.extensions.rotate_left(1),
            None => {}
        }
        Next::Stay
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, _: f64) {
        let inside = PANEL.grown(-8);
        let width = inside.size().x;
        let heading_style = Text::new(Color::HIGHLIGHT).zoom(2);
        canvas.cover(Color::INK.alpha(160));
        canvas.panel(PANEL, Color::BORDER);
        canvas.text(self.heading, inside.min, heading_style);

        let field_top = inside.min.y + 18;
        let extension_at = (inside.max.x, field_top + 4);
        let extension_style = Text::new(Color::DIM).anchored(Anchor::TopRight);
        let extension_width = canvas.text(&self.extensions[0], extension_at, extension_style);
        let field_width = width - extension_width - 3;
        let field_area = Rect::new(inside.min.x, field_top, field_width, TextField::HEIGHT);
        self.field.draw(field_area, canvas);

        let (note, color) = match self.error {
            Some(error) => (error, Color::BAD),
            None => (self.note.as_str(), Color::DIM),
        };
        let note_at = Vec2::new(inside.min.x, field_top + 18);
        canvas.text_within(note, note_at, width, Text::new(color));
        self.draw_hints(inside.max.y - 8, cx, canvas);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
