//! The form in which a guest types the host's address and code.

use std::net::SocketAddr;
use std::sync::mpsc::{self, Receiver};

use crate::Result;
use crate::app::Context;
use crate::draw::{Anchor, Canvas, Color, Text};
use crate::input::{Key, Keystroke, Menu};
use crate::net::{Code, find_host};
use crate::ui::{CONFIRM_SOUND, TextField, Typed, draw_hints};
use crate::value::{Rect, Vec2};
use crate::wording::capitalized;

const PANEL: Rect = Rect::new(62, 50, 260, 116);
const LABELS: [&str; 2] = ["Address", "Code"];
const ADDRESS: usize = 0;
const CODE: usize = 1;

pub(super) struct JoinForm {
    fields: [TextField; 2],
    focus: usize,
    /// Why the form was refused. It shows until the next key.
    error: Option<String>,
    /// A computer's name may take seconds to look up, so a job does that.
    lookup: Option<Receiver<Result<(SocketAddr, Code)>>>,
}

pub(super) enum Outcome {
    Typing,
    Cancelled,
    Found(SocketAddr, Code),
}

impl Default for JoinForm {
    fn default() -> Self {
        Self::filled("", "")
    }
}

impl JoinForm {
    pub fn filled(address: &str, code: &str) -> Self {
        Self {
            fields: [address, code].map(TextField::new),
            focus: ADDRESS,
            error: None,
            lookup: None,
        }
    }

    pub fn address(&self) -> String {
        self.fields[ADDRESS].text().trim().to_owned()
    }

    /// Fills an empty form with the address of the last time, and selects a code to type over.
    pub fn reopen(&mut self, cx: &Context) {
        self.fields[CODE] = TextField::new(&self.fields[CODE].text());
        if self.address().is_empty() {
            self.fields[ADDRESS] = TextField::new(&cx.preferences().last_host);
        }
    }

    pub fn update(&mut self, cx: &mut Context) -> Outcome {
        if let Some(Ok(found)) = self.lookup.as_ref().map(Receiver::try_recv) {
            self.lookup = None;
            match found {
                Ok((host, code)) => {
                    let address = self.address();
                    cx.change_preferences(move |it| it.last_host.clone_from(&address));
                    return Outcome::Found(host, code);
                }
                Err(error) => self.error = Some(capitalized(error.message())),
            }
        }

        let keystrokes = cx.input.keystrokes();
        if !keystrokes.is_empty() {
            self.error = None;
        }
        if keystrokes
            .iter()
            .any(|key| matches!(key, Keystroke::Key(Key::Up | Key::Down)))
        {
            self.focus = 1 - self.focus;
        }
        if cx.input.pressed(Menu::Click) {
            let is_clicked = |&field: &usize| area_of(field).contains(cx.input.pointer());
            self.focus = [ADDRESS, CODE]
                .into_iter()
                .find(is_clicked)
                .unwrap_or(self.focus);
        }
        match self.fields[self.focus].update(&cx.input) {
            Some(Typed::Escape) => return Outcome::Cancelled,
            Some(Typed::Enter) if self.focus == CODE => self.submit(cx),
            Some(Typed::Enter | Typed::Tab) => self.focus = 1 - self.focus,
            None => {}
        }
        Outcome::Typing
    }

    fn submit(&mut self, cx: &mut Context) {
        cx.play_sound(CONFIRM_SOUND);
        let address = self.address();
        if address.is_empty() {
            self.focus = ADDRESS;
            self.error = Some("Type the host's address".to_owned());
            return;
        }
        let code = Code::new(&self.fields[CODE].text());
        let (sender, lookup) = mpsc::channel();
        cx.worker.run_detached("find the host", move || {
            let _ = sender.send(code.and_then(|code| Ok((find_host(&address)?, code))));
        });
        self.lookup = Some(lookup);
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let inside = PANEL.grown(-8);
        let middle = inside.centre().x;
        canvas.cover(Color::INK.alpha(160));
        canvas.panel(PANEL, Color::BORDER);
        let heading_style = Text::new(Color::HIGHLIGHT).zoom(2).anchored(Anchor::Top);
        canvas.text("Join a friend", (middle, inside.min.y + 1), heading_style);

        for (index, field) in self.fields.iter().enumerate() {
            let area = area_of(index);
            let label_at = (inside.min.x, area.min.y + 4);
            if index == self.focus {
                canvas.text(LABELS[index], label_at, Text::new(Color::HIGHLIGHT));
                field.draw(area, canvas);
            } else {
                canvas.text(LABELS[index], label_at, Text::new(Color::DIM));
                canvas.rounded(area, Color::INK);
                let text_at = area.min + Vec2::new(4, 4);
                let width = area.size().x - 8;
                canvas.text_within(&field.text(), text_at, width, Text::new(Color::TEXT));
            }
        }

        let (note, color) = match (&self.error, &self.lookup) {
            (Some(error), _) => (error.as_str(), Color::BAD),
            (None, Some(_)) => ("Looking for the host…", Color::DIM),
            (None, None) if self.address().is_empty() => (
                "Such as 192.168.1.20. The host's screen shows it.",
                Color::DIM,
            ),
            (None, None) => ("Your friend chooses Host, and sees both.", Color::DIM),
        };
        let note_style = Text::new(color).anchored(Anchor::Top);
        canvas.text_within(
            note,
            (middle, inside.max.y - 28),
            inside.size().x,
            note_style,
        );
        let next = if self.focus == CODE { "join" } else { "next" };
        let hints = [("Enter".to_owned(), next), ("Esc".to_owned(), "cancel")];
        draw_hints(canvas, inside.max.y - 10, &hints);
    }
}

fn area_of(field: usize) -> Rect {
    let top = PANEL.min.y + 32 + 20 * field as i32;
    Rect::new(
        PANEL.min.x + 48,
        top,
        PANEL.size().x - 56,
        TextField::HEIGHT,
    )
}
