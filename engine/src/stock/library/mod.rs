//! The library: the user's recordings, to watch, keep, rename and delete.

mod catalogue;
mod drawing;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use catalogue::{Catalogue, Entry};
use drawing::Layout;

use super::{View, Watch};
use crate::app::{Context, Next, Scene};
use crate::draw::Canvas;
use crate::files::{Live, folder_of};
use crate::input::Menu;
use crate::replay::{LoadedReplay, delete_recording, rename_recording, split_name, toggle_kept};
use crate::ui::{
    CONFIRM_SOUND, MOVE_SOUND, Mailbox, Naming, Question, go_back, revealing, wrapped,
};
use crate::value::Rect;
use crate::wording::printable;

crate::actions! {
    /// What the library does beside the actions of any menu.
    pub enum LibraryAction in "menu" { Keep, Rename, PageUp, PageDown }
    optional: [Keep, Rename, PageUp, PageDown];
}

/// Each tab's name, and what it lists.
type Tab = (&'static str, fn(&Entry, &Catalogue) -> bool);

const TABS: [Tab; 4] = [
    ("All", |_, _| true),
    ("Finished", |entry, _| {
        entry
            .verdict()
            .and_then(|it| it.played.as_ref())
            .is_some_and(|run| run.finished)
    }),
    ("Best", |entry, catalogue| {
        catalogue.best.contains(&entry.path)
    }),
    ("Kept", |entry, _| entry.is_kept()),
];

/// Lists the user's recordings. No frame waits on the disk, however many there are.
pub struct Library<V: View> {
    catalogue: Catalogue,
    tab: usize,
    level: Option<String>,
    /// The indices of the entries that the tab and the level let through.
    rows: Vec<usize>,
    selected: usize,
    first_shown: usize,
    /// The file that the cursor stays on as the list changes around it.
    held: Option<PathBuf>,
    opening: Option<Live<LoadedReplay<V::Game>>>,
    /// Whether the folder may have changed.
    is_stale: bool,
    orders: Mailbox<Order>,
}

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Watch,
    Keep,
    Rename,
    Delete,
    Back,
}

enum Order {
    Rename(PathBuf, PathBuf),
    Delete(PathBuf),
}

impl<V: View> Default for Library<V> {
    fn default() -> Self {
        let (catalogue, rows, orders) = Default::default();
        Self {
            catalogue,
            tab: 0,
            level: None,
            rows,
            selected: 0,
            first_shown: 0,
            held: None,
            opening: None,
            is_stale: true,
            orders,
        }
    }
}

impl<V: View> Library<V> {
    fn entry(&self) -> Option<&Entry> {
        self.rows
            .get(self.selected)
            .map(|&index| &self.catalogue.entries[index])
    }

    fn level_of(entry: &Entry) -> Option<&String> {
        Some(&entry.verdict()?.played.as_ref()?.level)
    }

    fn filter(&mut self) {
        let (entries, (_, lists)) = (&self.catalogue.entries, TABS[self.tab]);
        let is_wanted = |entry| {
            lists(entry, &self.catalogue)
                && self
                    .level
                    .as_ref()
                    .is_none_or(|it| Self::level_of(entry) == Some(it))
        };
        self.rows = (0..entries.len())
            .filter(|&index| is_wanted(&entries[index]))
            .collect();
        let held = self
            .rows
            .iter()
            .position(|&index| Some(&entries[index].path) == self.held.as_ref());
        self.selected = held.unwrap_or(self.selected.min(self.rows.len().saturating_sub(1)));
    }

    /// Returns whether the tab or the level changed.
    fn turn_filters(&mut self, layout: &Layout, cx: &Context) -> bool {
        let (input, before) = (&cx.input, (self.tab, self.level.clone()));
        let is_clicked =
            |place: Rect| input.pressed(Menu::Click) && place.contains(cx.screen.panel_pointer());
        let clicked_tab = (0..TABS.len()).find(|&tab| is_clicked(layout.tab(tab)));
        self.tab = clicked_tab.unwrap_or(wrapped(
            self.tab,
            input.steps(Menu::Previous, Menu::Next),
            TABS.len(),
        ));

        let across =
            input.steps(Menu::Left, Menu::Right) + isize::from(is_clicked(layout.level_filter()));
        if across != 0 {
            let levels: BTreeSet<_> = self
                .catalogue
                .entries
                .iter()
                .map(Self::level_of)
                .chain([None])
                .collect();
            let at = levels
                .iter()
                .position(|&level| level == self.level.as_ref())
                .unwrap_or(0);
            self.level = levels
                .iter()
                .nth(wrapped(at, across, levels.len()))
                .copied()
                .flatten()
                .cloned();
        }
        before != (self.tab, self.level.clone())
    }

    /// Returns whether the row that was selected already was clicked.
    fn move_cursor(&mut self, layout: &Layout, cx: &mut Context) -> bool {
        let (input, before, page) = (&cx.input, self.selected, layout.rows() as isize);
        let step = input.steps(Menu::Up, Menu::Down)
            + page * input.steps(LibraryAction::PageUp, LibraryAction::PageDown);
        let pointed = layout
            .row_at(cx.screen.panel_pointer())
            .map(|row| self.first_shown + row);
        let clicked = pointed.filter(|&row| row < self.rows.len() && input.pressed(Menu::Click));
        self.selected = clicked.unwrap_or(
            before
                .saturating_add_signed(step)
                .min(self.rows.len().saturating_sub(1)),
        );
        self.first_shown = self
            .first_shown
            .min(self.rows.len().saturating_sub(layout.rows()));
        self.first_shown = revealing(self.selected, self.first_shown, layout.rows());
        if self.selected != before {
            self.held = self.entry().map(|entry| entry.path.clone());
            cx.play_sound(MOVE_SOUND);
        }
        clicked == Some(before)
    }

    fn obey(&mut self, command: Command, cx: &mut Context) -> Option<Next> {
        if command == Command::Back {
            return Some(go_back(cx));
        }
        let path = self.entry()?.path.clone();
        self.held = Some(path.clone());
        cx.play_sound(CONFIRM_SOUND);
        match command {
            Command::Watch => self.opening = Some(LoadedReplay::follow(&path, &cx.folders.data)),
            Command::Keep => match toggle_kept(&path) {
                Some(new) => self.carry_out(Order::Rename(path, new), cx),
                None => cx
                    .notices
                    .notifier
                    .toast("A recording with a name of its own is always kept"),
            },
            Command::Rename => return Some(self.ask_for_a_name(&path)),
            Command::Delete => return Some(self.ask_to_delete(path)),
            Command::Back => {}
        }
        None
    }

    fn ask_for_a_name(&self, path: &Path) -> Next {
        let ((stem, ending), old, sender) = (
            split_name(path),
            path.to_owned(),
            self.orders.sender.clone(),
        );
        Naming::ask("Rename", folder_of(path), &stem, vec![ending], move |new| {
            _ = sender.send(Order::Rename(old.clone(), new))
        })
    }

    fn ask_to_delete(&self, path: PathBuf) -> Next {
        let warning = if self.catalogue.best.contains(&path) {
            "This is a best run. It"
        } else {
            "It"
        };
        let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
        let lines = vec![name, format!("{warning} cannot be brought back.")];
        Question::new(
            "Delete?",
            lines,
            vec![("Delete it", Order::Delete(path))],
            &self.orders.sender,
        )
        .ask_warily()
    }

    fn carry_out(&mut self, order: Order, cx: &Context) {
        if let Order::Rename(_, new) = &order {
            self.held = Some(new.clone());
        }
        let notifier = cx.notices.notifier.clone();
        cx.worker.run("tidy recordings", move || {
            let result = match &order {
                Order::Rename(old, new) if old == new => Ok(()),
                Order::Rename(old, new) => rename_recording(old, new),
                Order::Delete(path) => {
                    delete_recording(path).map(|()| notifier.file("Deleted", path))
                }
            };
            result.unwrap_or_else(|error| notifier.warn(&error));
        });
        self.is_stale = true;
    }

    fn open(&mut self, cx: &Context) -> Option<Next> {
        let loaded = self.opening.as_mut()?.poll()?;
        let live = self.opening.take()?;
        let loaded = loaded
            .inspect_err(|error| cx.notices.notifier.warn(error))
            .ok()?;
        self.is_stale = true;
        Some(Next::Push(Box::new(Watch::<V>::of(loaded, live))))
    }
}

impl<V: View> Scene for Library<V> {
    fn update(&mut self, cx: &mut Context) -> Next {
        self.orders
            .next()
            .into_iter()
            .for_each(|order| self.carry_out(order, cx));
        if std::mem::take(&mut self.is_stale) {
            self.catalogue.refresh::<V::Game>(cx);
        }
        let layout = Layout::new(cx);
        let is_turned = self.turn_filters(&layout, cx);
        if is_turned {
            (self.selected, self.held) = (0, None);
            cx.play_sound(MOVE_SOUND);
        }
        if self.catalogue.hear() || is_turned {
            self.filter();
        }
        let is_chosen = self.move_cursor(&layout, cx) || cx.input.pressed(Menu::Confirm);
        self.catalogue.ask_for(
            &self.rows[self.first_shown..self.rows.len().min(self.first_shown + layout.rows())],
        );

        let pressed = [
            (is_chosen, Command::Watch),
            (cx.input.pressed(LibraryAction::Keep), Command::Keep),
            (cx.input.pressed(LibraryAction::Rename), Command::Rename),
            (cx.input.pressed(Menu::Remove), Command::Delete),
            (cx.input.pressed(Menu::Back), Command::Back),
        ];
        let command = pressed
            .into_iter()
            .find(|it| it.0)
            .map(|it| it.1)
            .or(layout.buttons(cx).clicked(Menu::Click, cx));
        command
            .and_then(|command| self.obey(command, cx))
            .or_else(|| self.open(cx))
            .unwrap_or(Next::Stay)
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, _: f64) {
        self.draw_all(&Layout::new(cx), cx, &mut canvas.finer());
    }
}
