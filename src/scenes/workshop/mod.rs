//! The Editor menu: the user's packs and levels, to make, arrange, open and share.

mod changes;
mod dialogs;
mod rows;

use std::path::PathBuf;

use changes::Change;
use dialogs::{Ask, actions_on};
use reprise_engine::Result;
use reprise_engine::app::{Context, Next, Scene};
use reprise_engine::draw::{Anchor, Canvas, Color, SCREEN, Text};
use reprise_engine::input::Menu;
use reprise_engine::stock::share_pack;
use reprise_engine::ui::{CONFIRM_SOUND, Mailbox, draw_action_hints, go_back};
use reprise_engine::value::Rect;
use rows::{LevelRow, Place, Row, Subject, first_rows, list_rows};

use super::row_list::{RowList, draw_heading};
use super::{LevelSelect, Opening};
use crate::packs::{Pack, Plan, title_of};
use crate::view::RepriseView;

const LIST: Rect = Rect::new(8, 26, 236, 169);
/// The column beside the list, for a few words on the selected row and for notices.
const SIDE: Rect = Rect::new(252, 26, 126, 169);

pub(super) struct Workshop {
    rows: Vec<Row>,
    list: RowList,
    /// Whether a scene has been opened that may have changed the files.
    is_stale: bool,
    mailbox: Mailbox<Message>,
}

enum Message {
    /// The rows, and the file to put the cursor on.
    Listed(Vec<Row>, Option<PathBuf>),
    Ask(Ask),
    Change(Change),
    Edit(PathBuf),
    Opened(Result<Box<Opening>>),
    Play(PathBuf),
    SharePack(PathBuf),
    ShareLevel(PathBuf),
}

impl Default for Workshop {
    fn default() -> Self {
        Self {
            rows: first_rows(),
            list: RowList::new(LIST),
            is_stale: true,
            mailbox: Mailbox::default(),
        }
    }
}

impl Workshop {
    /// Makes any change in the background, after the saves before it, and lists the rows anew.
    fn start_listing(&self, change: Option<Change>, cx: &Context) {
        let folders = cx.folders.clone();
        let sender = self.mailbox.sender.clone();
        let notifier = cx.notices.notifier.clone();
        cx.worker.run("list levels", move || {
            let opens_editor = matches!(change, Some(Change::NewLevel(..)));
            let applied = change.map(|change| change.apply(&folders, &notifier));
            let changed =
                applied.and_then(|result| result.inspect_err(|error| notifier.warn(error)).ok());
            sender.send(Message::Listed(list_rows(&folders), changed.clone()));
            if let Some(path) = changed.filter(|_| opens_editor) {
                sender.send(Message::Edit(path));
            }
        });
    }

    fn handle(&mut self, message: Message, cx: &Context) -> Next {
        match message {
            Message::Listed(rows, changed) => {
                // A level can be in several packs, and the nearest row is the one that was meant.
                let wanted = changed.as_deref().or(self.selected().and_then(Row::path));
                let matching = (0..rows.len())
                    .filter(|&index| wanted.is_some() && rows[index].path() == wanted);
                let nearest = matching.min_by_key(|index| index.abs_diff(self.list.selected));
                self.list.selected = nearest.unwrap_or(self.list.selected);
                self.rows = rows;
            }
            Message::Ask(ask) => return ask.open(&self.rows, &self.mailbox.sender, cx),
            Message::Change(change) => self.start_listing(Some(change), cx),
            Message::Edit(path) => {
                let folders = cx.folders.clone();
                let sender = self.mailbox.sender.clone();
                cx.worker.run_detached("open a level", move || {
                    let opening = Opening::new(&path, &folders.data, &folders.home);
                    sender.send(Message::Opened(opening.map(Box::new)));
                });
            }
            Message::Opened(Ok(opening)) => {
                self.is_stale = true;
                return Next::Push(opening.into_scene());
            }
            Message::Opened(Err(error)) => cx.notices.notifier.warn(&error),
            Message::Play(path) => {
                return Next::Push(Box::new(LevelSelect::new(Pack::start_opening(path, cx), 1)));
            }
            Message::SharePack(path) => {
                share_pack::<RepriseView>(cx, move |data| {
                    Plan::open_filled(&path, data)?.into_portable()
                });
            }
            Message::ShareLevel(path) => {
                share_pack::<RepriseView>(cx, move |data| {
                    Plan::of_files(title_of(&path), &[path], data).into_portable()
                });
            }
        }
        Next::Stay
    }

    fn selected(&self) -> Option<&Row> {
        self.rows.get(self.list.selected)
    }

    fn choose(&mut self, cx: &mut Context) -> Next {
        let Some(row) = self.selected() else {
            return Next::Stay;
        };
        let message = match &row.subject {
            Subject::Back => return go_back(cx),
            Subject::NewLevel => Message::Ask(Ask::NewLevel(cx.folders.home.levels(), None)),
            Subject::NewPack => Message::Ask(Ask::NewPack),
            Subject::CopyFromCampaign => Message::Ask(Ask::CampaignLevel),
            Subject::Unsaved(path) => Message::Edit(path.clone()),
            _ => return actions_on(row, &self.mailbox.sender),
        };
        self.handle(message, cx)
    }

    fn draw_row(row: &Row, is_selected: bool, area: Rect, canvas: &mut Canvas) {
        let (indent, color) = match &row.subject {
            Subject::Heading => return draw_heading(&row.label, area, canvas),
            Subject::Level(LevelRow {
                place: Place::Loose,
                ..
            })
            | Subject::Unsaved(_) => (5, Color::TEXT),
            Subject::Level(_) => (14, Color::TEXT),
            Subject::PackFile { .. } | Subject::BrokenPack(_) | Subject::Folder(_) => {
                (5, Color::GOOD)
            }
            _ => (3, Color::DIM),
        };
        if is_selected {
            canvas.rounded(area, Color::HIGHLIGHT);
        }
        let style = |color| Text::new(if is_selected { Color::INK } else { color });
        let top = area.min.y + 3;
        let (note, note_color) = &row.note;
        let note_style = style(*note_color).anchored(Anchor::TopRight);
        let note_width =
            canvas.text_within(note, (area.max.x - 3, top), area.size().x / 2, note_style);
        let width = area.size().x - indent - note_width - 8;
        canvas.text_within(&row.label, (area.min.x + indent, top), width, style(color));
    }
}

fn explain(subject: &Subject) -> &'static str {
    match subject {
        Subject::NewLevel => "A level on its own. It can join a pack later.",
        Subject::NewPack => {
            "Levels that are played in order, with records of their own, \
             and that can be sent as one web page."
        }
        Subject::CopyFromCampaign => "A copy to take apart. The campaign stays as it is.",
        Subject::Unsaved(_) => "A window was closed before this was saved.",
        Subject::PackFile { .. } => "Add levels to it, play it, or share it as one web page.",
        Subject::BrokenPack(_) => "Its file has to be mended in a text editor.",
        Subject::Folder(_) => "A folder is a pack, in the order of its files' names.",
        Subject::Level(_) => {
            "To clear a level, finish it from its start in the editor. \
             Your best run becomes its ghost, and sets its medals."
        }
        Subject::Heading | Subject::Back => "",
    }
}

impl Scene for Workshop {
    fn update(&mut self, cx: &mut Context) -> Next {
        if std::mem::take(&mut self.is_stale) {
            self.start_listing(None, cx);
        }
        while let Some(message) = self.mailbox.receive() {
            let next = self.handle(message, cx);
            if !matches!(next, Next::Stay) {
                return next;
            }
        }
        let selectable = self.rows.iter().map(|row| row.subject != Subject::Heading);
        let is_chosen = self.list.update(&Vec::from_iter(selectable), cx);
        if cx.input.pressed(Menu::Back) {
            go_back(cx)
        } else if is_chosen {
            cx.play_sound(CONFIRM_SOUND);
            self.choose(cx)
        } else {
            Next::Stay
        }
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, _: f64) {
        canvas.fill(canvas.bounds(), Color::VOID);
        canvas.text(
            "Editor",
            (LIST.min.x + 2, 9),
            Text::new(Color::HIGHLIGHT).zoom(2),
        );
        canvas.panel(LIST, Color::BORDER);
        for (index, area) in self.list.visible_rows(self.rows.len()) {
            Self::draw_row(&self.rows[index], index == self.list.selected, area, canvas);
        }
        let style = Text::new(Color::DIM);
        let text = self.selected().map_or("", |row| explain(&row.subject));
        let lines = canvas.wrap(text, SIDE.size().x, style);
        for (row, line) in (1..).zip(lines.into_iter().rev()) {
            canvas.text(line, (SIDE.min.x, SIDE.max.y - 9 * row), style);
        }
        let hints = [(Menu::Confirm, "choose"), (Menu::Back, "back")];
        draw_action_hints(canvas, SCREEN.y - 14, &hints, cx);
    }

    fn notice_area(&self, cx: &Context) -> Option<Rect> {
        Some(cx.screen.to_panel(SIDE.grown(5)))
    }
}
