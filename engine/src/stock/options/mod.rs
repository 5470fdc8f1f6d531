//! The screen for volumes, the window and comfort, with its pages for assists and speedrunning.

mod rows;

use rows::Row;

use crate::app::{Context, Next, Scene};
use crate::draw::{Canvas, SCREEN};
use crate::input::Menu;
use crate::ui::{Dialog, MOVE_SOUND, Mailbox, NameDialog, draw_hints, go_back};
use crate::wording::printable;

const MAX_NAME_CHARS: usize = 24;

#[derive(Clone, Copy)]
enum Item {
    Value(Row),
    AssistPage,
    SpeedrunPage,
    Name,
    Done,
}

impl Item {
    fn label(self) -> String {
        match self {
            Self::Value(row) => row.label(),
            Self::AssistPage => "Assist".to_owned(),
            Self::SpeedrunPage => "Speedrunning".to_owned(),
            Self::Name => "Your name".to_owned(),
            Self::Done => "Done".to_owned(),
        }
    }

    fn detail(self, cx: &Context) -> Option<String> {
        let name = &cx.preferences().name;
        match self {
            Self::Value(row) => Some(row.detail(cx)),
            Self::AssistPage | Self::SpeedrunPage => Some("…".to_owned()),
            Self::Name if name.is_empty() => Some("None".to_owned()),
            Self::Name => Some(cx.font().shortened(&printable(name), 76)),
            Self::Done => None,
        }
    }
}

/// Changes the user's [`Settings`](crate::app::Settings). Each change takes effect and is saved at once.
///
/// ```
/// # use reprise_engine::example::{Walk, WalkView};
/// use reprise_engine::app::{App, Folders};
/// use reprise_engine::input::{Key, RawInput};
/// use reprise_engine::stock::{self, OptionsScreen};
///
/// # let home = tempfile::tempdir().unwrap();
/// let folders = Folders::of::<Walk>(home.path());
/// let options = Box::new(OptionsScreen::default());
/// let mut app = App::new(folders, stock::bindings::<WalkView>(), options)?;
///
/// let before = app.settings().music_volume;
/// app.handle(RawInput::KeyDown { key: Key::Left, printed: None });
/// app.tick();
/// assert_eq!(app.settings().music_volume, before - 10);
/// # Ok::<(), reprise_engine::Error>(())
/// ```
pub struct OptionsScreen {
    dialog: Dialog<Item>,
    /// Where a name arrives once it has been typed.
    names: Mailbox<String>,
}

impl Default for OptionsScreen {
    fn default() -> Self {
        use Row::*;
        let rows = [
            Music, Effects, Fullscreen, Window, Shake, Flashing, BestGhost,
        ];
        let mut items = rows.map(Item::Value).to_vec();
        items.extend([Item::AssistPage, Item::SpeedrunPage]);
        Self::page("Options", &[], items)
    }
}

impl OptionsScreen {
    fn page(heading: &str, lines: &[&str], items: Vec<Item>) -> Self {
        let items = items.into_iter().chain([Item::Done]);
        let choices = items.map(|item| (item.label(), item)).collect();
        let lines = lines.iter().map(|&line| line.to_owned()).collect();
        Self {
            dialog: Dialog::new(heading, lines, choices),
            names: Mailbox::default(),
        }
    }

    fn assist_page(cx: &Context) -> Self {
        let assists = cx.input.bindings().controls.assists.iter();
        let mut rows = vec![Row::Speed];
        rows.extend(assists.map(|name| Row::Assist(name)));
        rows.push(Row::Timer);
        let lines = [
            "Play the way that suits you.",
            "An assisted run still finishes a level.",
            "It is marked, and sets no record.",
        ];
        Self::page(
            "Assist",
            &lines,
            rows.into_iter().map(Item::Value).collect(),
        )
    }

    fn speedrun_page() -> Self {
        let mut items = vec![Item::Name, Item::Value(Row::LiveDelta)];
        // A web page has no sockets.
        if !cfg!(page) {
            items.push(Item::Value(Row::LiveSplit));
        }
        Self::page("Speedrunning", &[], items)
    }

    fn ask_for_name(&self, cx: &Context) -> Next {
        let sender = self.names.sender.clone();
        let on_answer = move |name: &str| {
            if name.chars().count() > MAX_NAME_CHARS {
                return Err("A name has at most 24 letters");
            }
            sender.send(name.to_owned());
            Ok(())
        };
        let note = "It goes in each run that you play from now on.";
        NameDialog::ask_for_text("Your name", note, &cx.preferences().name, on_answer)
    }

    fn show_values(&mut self, cx: &Context) {
        self.dialog.choices.set_details(|item| item.detail(cx));
    }

    fn is_left_arrow_clicked(&self, row: Row, cx: &Context) -> bool {
        let detail_width = cx.font().width(&row.detail(cx));
        let arrow_x = self.dialog.choices.bounds().max.x - 5 - detail_width;
        let is_on_arrow = (arrow_x - 8..arrow_x + 8).contains(&cx.input.pointer().x);
        is_on_arrow && cx.input.pressed(Menu::Click)
    }
}

impl Scene for OptionsScreen {
    fn load(&mut self, cx: &mut Context) {
        self.show_values(cx);
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        if let Some(name) = self.names.receive() {
            cx.change_preferences(move |preferences| preferences.name.clone_from(&name));
        }
        let chosen = self.dialog.choices.update(cx).copied();
        if cx.input.pressed(Menu::Back) {
            return go_back(cx);
        }
        let steps = match chosen {
            Some(Item::Done) => return go_back(cx),
            Some(Item::AssistPage) => return Next::Push(Box::new(Self::assist_page(cx))),
            Some(Item::SpeedrunPage) => return Next::Push(Box::new(Self::speedrun_page())),
            Some(Item::Name) => return self.ask_for_name(cx),
            Some(Item::Value(row)) if self.is_left_arrow_clicked(row, cx) => -1,
            Some(Item::Value(_)) => 1,
            None => cx.input.pressed_axis(Menu::Left, Menu::Right),
        };
        if let Some(&Item::Value(row)) = self.dialog.choices.selected()
            && steps != 0
        {
            row.step(steps, cx);
            cx.play_sound(MOVE_SOUND);
        }
        self.show_values(cx);
        Next::Stay
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, _: f64) {
        self.dialog.draw(canvas);
        let prompts = [
            (cx.input.prompt_pair(Menu::Left, Menu::Right), "change"),
            (cx.input.prompt(Menu::Back), "back"),
        ];
        draw_hints(canvas, SCREEN.y - 20, &prompts);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
