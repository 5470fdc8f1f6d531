//! Chooses a level to edit: a new one, one with unsaved work, or one of the user's.

use std::path::PathBuf;

use reprise_engine::Result;
use reprise_engine::app::{Context, Next, Scene};
use reprise_engine::draw::Canvas;
use reprise_engine::files::{Home, list_folder};
use reprise_engine::input::Menu;
use reprise_engine::ui::{Dialog, Mailbox, Naming, go_back};
use reprise_engine::wording::printable;

use super::autosave::Autosave;
use super::{Editor, Opening};

#[derive(Default)]
pub(in crate::scenes) struct Picker {
    /// Once the folders have been listed.
    menu: Option<Dialog<Item>>,
    mail: Mailbox<Message>,
}

enum Item {
    Level(PathBuf),
    New { suggested_name: String },
    Back,
}

enum Message {
    Listed(Dialog<Item>),
    Chosen(PathBuf),
    Opened(Result<Box<Opening>>),
}

/// In order of name.
pub(in crate::scenes) fn own_levels(home: &Home) -> Vec<PathBuf> {
    let is_level = |path: &PathBuf| {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let is_named_so = [".ron", ".json", ".tmx", ".txt"]
            .iter()
            .any(|ending| name.ends_with(ending));
        is_named_so && !name.starts_with('.') && !name.ends_with(".replay.ron") && path.is_file()
    };
    list_folder(&home.levels())
        .into_iter()
        .flatten()
        .filter(is_level)
        .collect()
}

fn menu(unsaved: Vec<PathBuf>, mut own: Vec<PathBuf>) -> Dialog<Item> {
    own.retain(|path| {
        !unsaved
            .iter()
            .any(|other| other == path || path.canonicalize().is_ok_and(|real| real == *other))
    });
    let name = |path: &PathBuf| printable(&path.file_name().unwrap_or_default().to_string_lossy());
    let mut items = Vec::new();
    for path in unsaved {
        items.push((format!("Unsaved: {}", name(&path)), Item::Level(path)));
    }
    for path in own {
        items.push((name(&path), Item::Level(path)));
    }
    let suggested_name = format!("level {}", items.len() + 1);
    items.push(("New level".to_owned(), Item::New { suggested_name }));
    items.push(("Back".to_owned(), Item::Back));
    Dialog::new("Editor", Vec::new(), items)
}

impl Picker {
    fn open(&self, path: PathBuf, cx: &Context) {
        let (folders, sender) = (cx.folders.clone(), self.mail.sender.clone());
        cx.worker.run_detached("open a level", move || {
            let _ = sender.send(Message::Opened(
                Opening::of(&path, &folders.data, &folders.home).map(Box::new),
            ));
        });
    }
}

impl Scene for Picker {
    fn load(&mut self, cx: &mut Context) {
        let (home, sender) = (cx.folders.home.clone(), self.mail.sender.clone());
        cx.worker.run("list levels", move || {
            let menu = menu(Autosave::list(&home), own_levels(&home));
            let _ = sender.send(Message::Listed(menu));
        });
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        match self.mail.next() {
            Some(Message::Listed(menu)) => self.menu = Some(menu),
            Some(Message::Chosen(path)) => self.open(path, cx),
            Some(Message::Opened(Ok(opening))) => {
                return Next::Replace(Box::new(Editor::new(*opening)));
            }
            Some(Message::Opened(Err(error))) => cx.notices.notifier.warn(&error),
            None => {}
        }
        let Some(menu) = &mut self.menu else {
            return Next::Stay;
        };
        match menu.choices.update(cx) {
            Some(Item::Level(path)) => {
                let _ = self.mail.sender.send(Message::Chosen(path.clone()));
            }
            Some(Item::New { suggested_name }) => {
                let sender = self.mail.sender.clone();
                return Naming::ask(
                    "New level",
                    &cx.folders.home.levels(),
                    suggested_name,
                    vec![".ron".to_owned()],
                    move |path| _ = sender.send(Message::Chosen(path)),
                );
            }
            Some(Item::Back) => return go_back(cx),
            None if cx.input.pressed(Menu::Back) => return go_back(cx),
            None => {}
        }
        Next::Stay
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas, _: f64) {
        if let Some(menu) = &self.menu {
            menu.draw(canvas);
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
