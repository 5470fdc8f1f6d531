use std::path::{Path, PathBuf};

use super::{CONFIRM_SOUND, Field, Typed, go_back, hints};
use crate::app::{Context, Next, Scene};
use crate::draw::{Anchor, Canvas, Color, Text};
use crate::input::Menu;
use crate::value::{Rect, Vec2};

const PANEL: Rect = Rect::new(62, 62, 260, 78);
/// With an ending, this is within what any file system takes.
const MAX_BYTES: usize = 200;

/// Asks for the name of a file in a folder.
pub struct Naming {
    heading: &'static str,
    folder: PathBuf,
    field: Field,
    /// The one in use is first.
    endings: Vec<String>,
    fault: Option<&'static str>,
    answer: Box<dyn Fn(PathBuf)>,
}

impl Naming {
    pub fn ask(
        heading: &'static str,
        folder: &Path,
        stem: &str,
        endings: Vec<String>,
        answer: impl Fn(PathBuf) + 'static,
    ) -> Next {
        let (folder, field, answer) = (folder.to_owned(), Field::new(stem), Box::new(answer));
        Next::Push(Box::new(Self {
            heading,
            folder,
            field,
            endings,
            fault: None,
            answer,
        }))
    }

    /// An ending that was typed out is taken at its word.
    fn path(&self) -> Result<PathBuf, &'static str> {
        let text = self.field.text();
        let typed = self
            .endings
            .iter()
            .find_map(|ending| Some((text.trim().strip_suffix(ending)?, ending)));
        match typed.unwrap_or((text.trim(), &self.endings[0])) {
            ("", _) => Err("Type a name"),
            (stem, _) if stem.starts_with('.') => Err("A name cannot start with a dot"),
            (stem, _) if stem.contains(['/', '\\', ':', '*', '?', '"', '<', '>', '|']) => {
                Err("A name cannot have any of / \\ : * ? \" < > |")
            }
            (stem, _) if stem.len() > MAX_BYTES => Err("This name is too long"),
            (stem, ending) => Ok(self.folder.join(format!("{stem}{ending}"))),
        }
    }
}

impl Scene for Naming {
    fn update(&mut self, cx: &mut Context) -> Next {
        self.fault = self.fault.filter(|_| cx.input.strokes().is_empty());
        match self
            .field
            .update(&cx.input)
            .map(|typed| (typed, self.path()))
        {
            None => {}
            Some((Typed::Tab, _)) => self.endings.rotate_left(1),
            Some((Typed::Enter, Err(fault))) => self.fault = Some(fault),
            Some((Typed::Enter, Ok(path))) => {
                (self.answer)(path);
                cx.play_sound(CONFIRM_SOUND);
                return Next::Pop(1);
            }
            Some((Typed::Escape, _)) => return go_back(cx),
        }
        Next::Stay
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, _: f64) {
        let (inside, dim) = (PANEL.grown(-8), Text::new(Color::DIM));
        canvas.fill(canvas.bounds(), Color::INK.alpha(160));
        canvas.panel(PANEL, Color::BORDER);
        canvas.text(
            self.heading,
            inside.min,
            Text::new(Color::HIGHLIGHT).zoom(2),
        );
        let top = inside.min.y + 18;
        let ending = canvas.text(
            &self.endings[0],
            (inside.max.x, top + 4),
            dim.anchored(Anchor::TopRight),
        );
        self.field.draw(
            Rect::new(
                inside.min.x,
                top,
                inside.size().x - ending - 3,
                Field::HEIGHT,
            ),
            canvas,
        );
        let (note, style) = match self.fault {
            Some(fault) => (fault.to_owned(), Text::new(Color::BAD)),
            None => (format!("In {}", self.folder.display()), dim),
        };
        canvas.text_within(
            &note,
            Vec2::new(inside.min.x, top + 18),
            inside.size().x,
            style,
        );

        let prompt = |key: &str, action| {
            if cx.input.is_on_pad() {
                cx.input.prompt(action)
            } else {
                key.to_owned()
            }
        };
        let prompts = [
            Some((prompt("Enter", Menu::Confirm), "done")),
            (self.endings.len() > 1).then(|| (prompt("Tab", Menu::Next), "other form")),
            Some((prompt("Esc", Menu::Back), "cancel")),
        ];
        hints(
            canvas,
            inside.max.y - 8,
            &Vec::from_iter(prompts.into_iter().flatten()),
        );
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
