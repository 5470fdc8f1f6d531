//! Chooses a level to edit: a new one, one with unsaved work, or one of the user's.

use std::path::PathBuf;

use super::autosave::Autosave;
use super::{Editor, Opening};
use crate::engine::app::{Context, Next, Scene};
use crate::engine::draw::Canvas;
use crate::engine::files::{Home, list_folder};
use crate::engine::input::Menu;
use crate::engine::text::{Result, plain};
use crate::engine::ui::{Dialog, Mailbox, Naming, go_back};

#[derive(Default)]
pub(in crate::scenes) struct Picker {
    /// Once the folders have been listed.
    menu: Option<(Dialog, Vec<PathBuf>)>,
    mail: Mailbox<Letter>,
}

enum Letter {
    Listed(Box<(Dialog, Vec<PathBuf>)>),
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

fn menu(unsaved: Vec<PathBuf>, mut own: Vec<PathBuf>) -> (Dialog, Vec<PathBuf>) {
    own.retain(|path| {
        !unsaved
            .iter()
            .any(|other| other == path || path.canonicalize().is_ok_and(|real| real == *other))
    });
    let name = |path: &PathBuf| plain(&path.file_name().unwrap_or_default().to_string_lossy());
    let files = unsaved
        .iter()
        .map(|path| format!("Unsaved: {}", name(path)))
        .chain(own.iter().map(name));
    let labels = files
        .chain(["New level", "Back"].map(String::from))
        .collect();
    (
        Dialog::new("Editor", Vec::new(), labels),
        [unsaved, own].concat(),
    )
}

impl Picker {
    fn open(&self, path: PathBuf, cx: &Context) {
        let (folders, address) = (cx.folders.clone(), self.mail.address.clone());
        cx.worker.then_apart("open a level", move || {
            let _ = address.send(Letter::Opened(
                Opening::of(&path, &folders.data, &folders.home).map(Box::new),
            ));
        });
    }
}

impl Scene for Picker {
    fn load(&mut self, cx: &mut Context) {
        let (home, address) = (cx.folders.home.clone(), self.mail.address.clone());
        cx.worker.run("list levels", move || {
            _ = address.send(Letter::Listed(Box::new(menu(
                Autosave::list(&home),
                own_levels(&home),
            ))))
        });
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        match self.mail.next() {
            Some(Letter::Listed(menu)) => self.menu = Some(*menu),
            Some(Letter::Chosen(path)) => self.open(path, cx),
            Some(Letter::Opened(Ok(opening))) => {
                return Next::Replace(Box::new(Editor::new(*opening)));
            }
            Some(Letter::Opened(Err(error))) => cx.notices.teller.warn(&error),
            None => {}
        }
        let Some((dialog, paths)) = &mut self.menu else {
            return Next::Stay;
        };
        match dialog.choices.update(cx) {
            Some(chosen) if chosen < paths.len() => drop(
                self.mail
                    .address
                    .send(Letter::Chosen(paths[chosen].clone())),
            ),
            Some(chosen) if chosen == paths.len() => {
                let (address, stem) = (
                    self.mail.address.clone(),
                    format!("level {}", paths.len() + 1),
                );
                let answer = move |path| _ = address.send(Letter::Chosen(path));
                return Naming::ask(
                    "New level",
                    &cx.folders.home.levels(),
                    &stem,
                    vec![".ron".to_owned()],
                    answer,
                );
            }
            None if !cx.input.pressed(Menu::Back) => {}
            _ => return go_back(cx),
        }
        Next::Stay
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas, _: f64) {
        self.menu.iter().for_each(|(dialog, _)| dialog.draw(canvas));
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
