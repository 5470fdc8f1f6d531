//! The library: the user's recordings, to watch, keep, rename and delete.

mod catalogue;
mod drawing;

use std::collections::BTreeSet;
use std::path::PathBuf;

use catalogue::{Catalogue, Entry};
use drawing::Layout;

use super::share::ShareDialog;
use super::{Sharing, View, Watch};
use crate::app::{Context, Next, Scene};
use crate::draw::Canvas;
use crate::files::{Live, file_name, folder_of, split_name};
use crate::input::Menu;
use crate::replay::{
    Identity, LoadedReplay, Runner, delete_recording, rename_recording, toggle_kept,
};
use crate::ui::{
    CONFIRM_SOUND, MOVE_SOUND, Mailbox, NameDialog, Question, go_back, scroll_to_show, wrap_index,
};
use crate::value::Rect;
use crate::wording::printable;

crate::actions! {
    /// What the library does beside the actions of any menu.
    pub enum LibraryAction in "menu" { Keep, Rename, PageUp, PageDown }
    optional: [Keep, Rename, PageUp, PageDown];
}

crate::actions! {
    /// Asks whether the selected run is the user's own, or someone else's.
    pub enum Claim in "menu" { Whose }
    optional: [Whose];
}

pub(super) const CLAIM_BINDINGS: &str = r#"(menu: { Whose: ["M"] })"#;

/// Which recordings are listed. The tabs are drawn in this order.
#[derive(Clone, Copy, PartialEq)]
enum Tab {
    All,
    Finished,
    Best,
    Kept,
}

impl Tab {
    const IN_ORDER: [Self; 4] = [Self::All, Self::Finished, Self::Best, Self::Kept];

    fn label(self) -> &'static str {
        match self {
            Self::All => "All",
            Self::Finished => "Finished",
            Self::Best => "Best",
            Self::Kept => "Kept",
        }
    }

    fn lists(self, entry: &Entry, catalogue: &Catalogue) -> bool {
        match self {
            Self::All => true,
            Self::Finished => entry.is_finished(),
            Self::Best => catalogue.best.contains(&entry.path),
            Self::Kept => entry.is_kept(),
        }
    }

    /// The tab that is `steps` to the right of this one, wrapping round.
    fn stepped(self, steps: isize) -> Self {
        Self::IN_ORDER[wrap_index(self as usize, steps, Self::IN_ORDER.len())]
    }
}

/// Lists the user's recordings. No frame waits on the disk, however many there are.
///
/// ```
/// # use reprise_engine::example::{Walk, WalkView};
/// use reprise_engine::app::{App, Folders};
/// use reprise_engine::input::{Key, RawInput};
/// use reprise_engine::stock::{self, Library};
///
/// # let home = tempfile::tempdir().unwrap();
/// let folders = Folders::of::<Walk>(home.path());
/// let library = Box::new(Library::<WalkView>::default());
/// let mut app = App::new(folders, stock::bindings::<WalkView>(), library)?;
///
/// // Back leaves the library.
/// app.handle(RawInput::KeyDown { key: Key::Escape, printed: None });
/// app.tick();
/// assert!(!app.is_running());
/// # Ok::<(), reprise_engine::Error>(())
/// ```
pub struct Library<V: View> {
    catalogue: Catalogue,
    tab: Tab,
    /// The only level to list, or `None` for all of them.
    level: Option<String>,
    /// The indices of the entries that the tab and the level let through.
    rows: Vec<usize>,
    selected: usize,
    first_shown: usize,
    /// The file that the cursor stays on as the list changes around it.
    tracked_path: Option<PathBuf>,
    /// The replay that is being loaded for the theatre.
    loading: Option<Live<LoadedReplay<V::Game>>>,
    /// Whether the folder may have changed.
    is_stale: bool,
    /// The changes that the user has confirmed in a dialog.
    file_changes: Mailbox<FileChange>,
}

/// What the user asks for, by an action or a button.
#[derive(Clone, Copy, PartialEq)]
enum Command {
    Watch,
    Share,
    Keep,
    Rename,
    Delete,
    Claim,
    Back,
}

enum FileChange {
    Rename { from: PathBuf, to: PathBuf },
    Delete(PathBuf),
    Claim { runner: Runner, is_own: bool },
}

impl<V: View> Default for Library<V> {
    fn default() -> Self {
        Self {
            catalogue: Catalogue::default(),
            tab: Tab::All,
            level: None,
            rows: Vec::new(),
            selected: 0,
            first_shown: 0,
            tracked_path: None,
            loading: None,
            is_stale: true,
            file_changes: Mailbox::default(),
        }
    }
}

impl<V: View> Library<V> {
    fn selected_entry(&self) -> Option<&Entry> {
        let index = *self.rows.get(self.selected)?;
        Some(&self.catalogue.entries[index])
    }

    fn last_row(&self) -> usize {
        self.rows.len().saturating_sub(1)
    }

    fn passes_filters(&self, entry: &Entry) -> bool {
        let is_level_wanted = self.level.is_none() || entry.level() == self.level.as_deref();
        is_level_wanted && self.tab.lists(entry, &self.catalogue)
    }

    /// Lists the entries that pass the filters, and keeps the cursor on its file if that does.
    fn rebuild_rows(&mut self) {
        let entries = &self.catalogue.entries;
        self.rows = (0..entries.len())
            .filter(|&index| self.passes_filters(&entries[index]))
            .collect();
        let tracked_row = self
            .rows
            .iter()
            .position(|&index| Some(&entries[index].path) == self.tracked_path.as_ref());
        self.selected = tracked_row.unwrap_or(self.selected.min(self.last_row()));
    }

    /// Changes the tab and the level by this tick's input, and returns whether either changed.
    fn update_filters(&mut self, layout: &Layout, cx: &Context) -> bool {
        let input = &cx.input;
        let old_tab = self.tab;
        let old_level = self.level.clone();
        let is_clicked =
            |area: Rect| input.pressed(Menu::Click) && area.contains(cx.screen.panel_pointer());

        self.tab = self
            .tab
            .stepped(input.repeated_axis(Menu::Previous, Menu::Next));
        for tab in Tab::IN_ORDER {
            if is_clicked(layout.tab(tab)) {
                self.tab = tab;
            }
        }
        let mut level_steps = input.repeated_axis(Menu::Left, Menu::Right);
        if is_clicked(layout.level_filter()) {
            level_steps += 1;
        }
        if level_steps != 0 {
            self.step_level(level_steps);
        }
        self.tab != old_tab || self.level != old_level
    }

    /// Steps the level filter through "all levels" and each level that has a recording.
    fn step_level(&mut self, steps: isize) {
        let mut levels: BTreeSet<_> = self.catalogue.entries.iter().map(Entry::level).collect();
        levels.insert(None);
        let levels = Vec::from_iter(levels);
        let current = levels.binary_search(&self.level.as_deref()).unwrap_or(0);
        self.level = levels[wrap_index(current, steps, levels.len())].map(str::to_owned);
    }

    /// Moves the cursor, and returns whether the row that was already selected was clicked.
    fn move_cursor(&mut self, layout: &Layout, cx: &mut Context) -> bool {
        let input = &cx.input;
        let old_row = self.selected;
        let rows_shown = layout.rows_shown();
        let pages = input.repeated_axis(LibraryAction::PageUp, LibraryAction::PageDown);
        let steps = input.repeated_axis(Menu::Up, Menu::Down) + pages * rows_shown as isize;
        self.selected = old_row.saturating_add_signed(steps).min(self.last_row());

        let mut is_clicked_again = false;
        if input.pressed(Menu::Click)
            && let Some(offset) = layout.row_at(cx.screen.panel_pointer())
            && self.first_shown + offset < self.rows.len()
        {
            self.selected = self.first_shown + offset;
            is_clicked_again = self.selected == old_row;
        }

        let max_scroll = self.rows.len().saturating_sub(rows_shown);
        self.first_shown =
            scroll_to_show(self.selected, self.first_shown.min(max_scroll), rows_shown);
        if self.selected != old_row {
            self.tracked_path = self.selected_entry().map(|entry| entry.path.clone());
            cx.play_sound(MOVE_SOUND);
        }
        is_clicked_again
    }

    fn run_command(&mut self, command: Command, cx: &mut Context) -> Option<Next> {
        if command == Command::Back {
            return Some(go_back(cx));
        }
        let path = self.selected_entry()?.path.clone();
        self.tracked_path = Some(path.clone());
        cx.play_sound(CONFIRM_SOUND);
        match command {
            Command::Watch => self.loading = Some(LoadedReplay::follow(&path, &cx.folders.data)),
            Command::Share => return Some(Next::Push(ShareDialog::<V>::of_file(path))),
            Command::Keep => self.toggle_keeping(path, cx),
            Command::Rename => return Some(self.ask_to_rename(path)),
            Command::Delete => return Some(self.ask_to_delete(path)),
            Command::Claim => return self.ask_whose(cx),
            Command::Back => {}
        }
        None
    }

    fn toggle_keeping(&mut self, path: PathBuf, cx: &Context) {
        match toggle_kept(&path) {
            Some(to) => self.change_file(FileChange::Rename { from: path, to }, cx),
            None => {
                let message = "A recording with a name of its own is always kept";
                cx.notify(message);
            }
        }
    }

    fn ask_to_rename(&self, path: PathBuf) -> Next {
        let (stem, extension) = split_name(&path);
        let folder = folder_of(&path).to_owned();
        let sender = self.file_changes.sender.clone();
        NameDialog::ask("Rename", &folder, &stem, vec![extension], move |to| {
            let from = path.clone();
            sender.send(FileChange::Rename { from, to });
        })
    }

    fn ask_to_delete(&self, path: PathBuf) -> Next {
        let name = printable(&file_name(&path));
        let warning = if self.catalogue.best.contains(&path) {
            "This is a best run. It cannot be brought back."
        } else {
            "It cannot be brought back."
        };
        let lines = vec![name, warning.to_owned()];
        let answers = vec![("Delete it", FileChange::Delete(path))];
        Question::new("Delete?", lines, answers, &self.file_changes.sender)
            .ask_defaulting_to_cancel()
    }

    fn ask_whose(&self, cx: &Context) -> Option<Next> {
        let runner = &self.selected_entry()?.seen()?.facts.runner;
        if self.catalogue.identity.has_played(runner) {
            cx.notify("This run was played here, so it is yours");
            return None;
        }
        let lines = [
            "Only your own runs count as your records and splits.",
            "The answer holds for every run from the same game folder.",
        ];
        let claim = |is_own| FileChange::Claim {
            runner: runner.clone(),
            is_own,
        };
        let answers = vec![
            ("It is mine", claim(true)),
            ("It is someone else's", claim(false)),
        ];
        let lines = lines.map(str::to_owned).to_vec();
        let question = Question::new("Whose run?", lines, answers, &self.file_changes.sender);
        Some(question.ask_defaulting_to_cancel())
    }

    /// Renames, deletes or claims a file on the worker thread.
    fn change_file(&mut self, change: FileChange, cx: &Context) {
        if let FileChange::Rename { to, .. } = &change {
            self.tracked_path = Some(to.clone());
        }
        let notifier = cx.notices.notifier.clone();
        let home = cx.folders.home.clone();
        cx.worker.run("tidy recordings", move || match change {
            FileChange::Claim { runner, is_own } => {
                if let Err(error) = Identity::claim::<V::Game>(&home, &runner, is_own) {
                    notifier.warn(&error);
                }
            }
            FileChange::Rename { from, to } => {
                if from != to
                    && let Err(error) = rename_recording(&from, &to)
                {
                    notifier.warn(&error);
                }
            }
            FileChange::Delete(path) => match delete_recording(&path) {
                Ok(()) => notifier.toast_with_path("Deleted", &path),
                Err(error) => notifier.warn(&error),
            },
        });
        self.is_stale = true;
    }

    /// Opens the theatre, once the replay that was chosen has loaded.
    fn watch_if_loaded(&mut self, cx: &Context) -> Next {
        let Some(result) = self.loading.as_mut().and_then(Live::poll) else {
            return Next::Stay;
        };
        let live = self.loading.take().expect("it has just been polled");
        match result {
            Ok(loaded) => {
                // The theatre may save new files.
                self.is_stale = true;
                Next::Push(Box::new(Watch::<V>::from_loaded(loaded, live)))
            }
            Err(error) => {
                cx.notices.notifier.warn(&error);
                Next::Stay
            }
        }
    }
}

/// The command that was asked for in this tick, by its action or its button.
fn requested_command(layout: &Layout, cx: &Context) -> Option<Command> {
    if cx.input.pressed(Menu::Confirm) {
        Some(Command::Watch)
    } else if Sharing::is_pressed(&cx.input) {
        Some(Command::Share)
    } else if cx.input.pressed(LibraryAction::Keep) {
        Some(Command::Keep)
    } else if cx.input.pressed(LibraryAction::Rename) {
        Some(Command::Rename)
    } else if cx.input.pressed_if_known(Claim::Whose) {
        Some(Command::Claim)
    } else if cx.input.pressed(Menu::Remove) {
        Some(Command::Delete)
    } else if cx.input.pressed(Menu::Back) {
        Some(Command::Back)
    } else {
        layout.buttons(cx).clicked(Menu::Click, cx)
    }
}

impl<V: View> Scene for Library<V> {
    fn update(&mut self, cx: &mut Context) -> Next {
        if let Some(change) = self.file_changes.receive() {
            self.change_file(change, cx);
        }
        if self.is_stale {
            self.is_stale = false;
            self.catalogue.refresh::<V::Game>(cx);
        }

        let layout = Layout::new(cx);
        let filters_changed = self.update_filters(&layout, cx);
        if filters_changed {
            self.selected = 0;
            self.tracked_path = None;
            cx.play_sound(MOVE_SOUND);
        }
        let catalogue_changed = self.catalogue.poll();
        if catalogue_changed || filters_changed {
            self.rebuild_rows();
        }
        let is_clicked_again = self.move_cursor(&layout, cx);
        let end_shown = self.rows.len().min(self.first_shown + layout.rows_shown());
        let in_sight = &self.rows[self.first_shown..end_shown];
        self.catalogue.queue_unread(in_sight);

        let command = if is_clicked_again {
            Some(Command::Watch)
        } else {
            requested_command(&layout, cx)
        };
        if let Some(command) = command
            && let Some(next) = self.run_command(command, cx)
        {
            return next;
        }
        self.watch_if_loaded(cx)
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, _: f64) {
        self.draw_all(&Layout::new(cx), cx, &mut canvas.with_finer_pixels());
    }
}
