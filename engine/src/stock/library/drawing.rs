use super::catalogue::{Entry, Reading};
use super::{Command, Library, LibraryAction, TABS};
use crate::app::Context;
use crate::draw::{Anchor, Canvas, Color, Text};
use crate::input::Menu;
use crate::replay::{Status, split_name, toggle_kept};
use crate::sim::clock;
use crate::stock::View;
use crate::ui::{Buttons, draw_thumb, key_cap};
use crate::value::{Rect, Vec2};
use crate::wording::{count, sentence_case};

const ROW: i32 = 11;
const TAB_WIDTH: i32 = 42;
/// Each column's heading, and its width in thousandths of the list's.
const COLUMNS: [(&str, i32); 6] = [
    ("Level", 120),
    ("Date", 215),
    ("Time", 120),
    ("Outcome", 135),
    ("Marks", 220),
    ("Name", 190),
];

pub(super) struct Layout {
    whole: Rect,
    list: Rect,
}

impl Layout {
    pub fn new(cx: &Context) -> Self {
        let whole = cx.screen.panel_bounds();
        Self {
            whole,
            list: Rect::new(8, 37, whole.max.x - 16, (whole.max.y - 37 - 41) / ROW * ROW),
        }
    }

    pub fn rows(&self) -> usize {
        (self.list.size().y / ROW) as usize
    }

    pub fn row_at(&self, pointer: Vec2) -> Option<usize> {
        self.list
            .contains(pointer)
            .then(|| ((pointer.y - self.list.min.y) / ROW) as usize)
    }

    pub fn tab(&self, index: usize) -> Rect {
        Rect::new(102 + index as i32 * (TAB_WIDTH + 2), 8, TAB_WIDTH, 11)
    }

    pub fn level_filter(&self) -> Rect {
        Rect::new(self.list.max.x - 84, 8, 84, 11)
    }

    pub fn buttons(&self, cx: &Context) -> Buttons<Command> {
        let wanted = [
            (Command::Watch, cx.input.prompt(Menu::Confirm), "watch"),
            (Command::Keep, cx.input.prompt(LibraryAction::Keep), "keep"),
            (
                Command::Rename,
                cx.input.prompt(LibraryAction::Rename),
                "rename",
            ),
            (Command::Delete, cx.input.prompt(Menu::Remove), "delete"),
            (Command::Back, cx.input.prompt(Menu::Back), "back"),
        ];
        Buttons::new(
            Rect::new(0, self.whole.max.y - 16, self.whole.max.x, 16),
            cx,
            wanted,
        )
    }

    fn draw_cells(&self, cells: [(String, Color); 6], top: i32, canvas: &mut Canvas) {
        let mut x = self.list.min.x + 4;
        for ((text, color), (_, share)) in cells.into_iter().zip(COLUMNS) {
            let width = (self.list.size().x - 6) * share / 1000;
            canvas.text_within(&text, (x, top + 3), width - 3, Text::new(color));
            x += width;
        }
    }
}

impl<V: View> Library<V> {
    pub(super) fn draw_all(&self, layout: &Layout, cx: &Context, canvas: &mut Canvas) {
        let list = layout.list;
        canvas.fill(layout.whole.grown(1), Color::INK);
        canvas.text(
            "Replays",
            (list.min.x, 8),
            Text::new(Color::HIGHLIGHT).zoom(2),
        );
        self.draw_filters(layout, cx, canvas);
        layout.draw_cells(
            COLUMNS.map(|(heading, _)| (heading.to_owned(), Color::BORDER)),
            list.min.y - ROW - 2,
            canvas,
        );
        canvas.panel(list.grown(2), Color::BORDER);

        let shown = self
            .rows
            .iter()
            .enumerate()
            .skip(self.first_shown)
            .take(layout.rows());
        for (top, (row, &index)) in (list.min.y..).step_by(ROW as usize).zip(shown) {
            let mut cells = self.cells(&self.catalogue.entries[index]);
            if row == self.selected {
                canvas.rounded(
                    Rect::new(list.min.x, top, list.size().x, ROW),
                    Color::HIGHLIGHT,
                );
                cells.iter_mut().for_each(|cell| cell.1 = Color::INK);
            }
            layout.draw_cells(cells, top, canvas);
        }
        draw_thumb(
            list,
            4,
            self.first_shown..self.first_shown + layout.rows(),
            self.rows.len(),
            Color::DIM,
            canvas,
        );
        if self.rows.is_empty() && self.catalogue.is_listed && self.catalogue.unread() == 0 {
            let why = if self.catalogue.entries.is_empty() {
                "Each run that you play will be here."
            } else {
                "There are none of this kind."
            };
            canvas.text(
                why,
                list.centre(),
                Text::new(Color::DIM).anchored(Anchor::Centre),
            );
        }
        self.draw_details(list, canvas);
        layout.buttons(cx).draw(cx, canvas);
    }

    fn draw_filters(&self, layout: &Layout, cx: &Context, canvas: &mut Canvas) {
        let prompt = cx.font().shortened(&cx.input.prompt(Menu::Next), 22);
        key_cap(
            canvas,
            &prompt,
            layout.tab(0).min + Vec2::new(-8 - cx.font().width(&prompt), 1),
        );
        let level = cx
            .font()
            .shortened(self.level.as_deref().unwrap_or("All levels"), 60);
        let tabs = TABS
            .iter()
            .enumerate()
            .map(|(tab, (name, _))| (layout.tab(tab), (*name).to_owned(), tab == self.tab));
        for (place, label, is_lit) in tabs.chain([(
            layout.level_filter(),
            format!("◀ {level} ▶"),
            self.level.is_some(),
        )]) {
            canvas.rounded(place, if is_lit { Color::DIM } else { Color::PANEL });
            let style =
                Text::new(if is_lit { Color::INK } else { Color::TEXT }).anchored(Anchor::Centre);
            canvas.text_within(&label, place.centre(), place.size().x, style);
        }
    }

    fn cells(&self, entry: &Entry) -> [(String, Color); 6] {
        let run = entry.verdict().and_then(|verdict| verdict.played.as_ref());
        let outcome = match &entry.reading {
            Reading::Unread | Reading::Asked => ("…".to_owned(), Color::BORDER),
            Reading::StillRecording => ("Recording".to_owned(), Color::HIGHLIGHT),
            Reading::Read(verdict) if verdict.status() != Status::Ok => {
                (sentence_case(&verdict.status().name()), Color::BAD)
            }
            Reading::Read(_) if run.is_some_and(|run| run.finished) => {
                ("Finished".to_owned(), Color::GOOD)
            }
            Reading::Read(_) => ("Unfinished".to_owned(), Color::DIM),
        };
        let is_best = self.catalogue.best.contains(&entry.path);
        let flags = [
            (is_best, "best"),
            (entry.is_kept(), "kept"),
            (run.is_some_and(|run| !run.stock), "not stock"),
        ];
        let helps = run
            .iter()
            .flat_map(|run| &run.marks)
            .map(|mark| mark.name().replace('_', " "));
        let marks: Vec<_> = helps
            .chain(
                flags
                    .into_iter()
                    .filter(|it| it.0)
                    .map(|it| it.1.to_owned()),
            )
            .collect();
        let has_own_name = toggle_kept(&entry.path).is_none();
        [
            (
                run.map_or(String::new(), |run| run.level.rsplit('/').take(1).collect()),
                Color::TEXT,
            ),
            (
                entry.moment.strftime("%Y-%m-%d %H:%M").to_string(),
                Color::DIM,
            ),
            (
                run.map_or(String::new(), |run| clock(run.ticks)),
                Color::TEXT,
            ),
            outcome,
            (
                marks.join(", "),
                if is_best {
                    Color::HIGHLIGHT
                } else {
                    Color::DIM
                },
            ),
            (
                if has_own_name {
                    split_name(&entry.path).0
                } else {
                    String::new()
                },
                Color::TEXT,
            ),
        ]
    }

    fn draw_details(&self, list: Rect, canvas: &mut Canvas) {
        let tally = match self.catalogue.unread() {
            0 => count(self.rows.len(), "recording"),
            unread => format!("Checking {unread} more"),
        };
        let (top, dim) = (list.max.y + 7, Text::new(Color::DIM));
        let taken = canvas.text(
            &tally,
            (list.max.x, top),
            Text::new(Color::BORDER).anchored(Anchor::TopRight),
        );
        let Some(entry) = self.entry() else { return };
        let name = entry.path.file_name().unwrap_or_default().to_string_lossy();
        canvas.text_within(
            &name,
            (list.min.x, top),
            list.size().x - taken - 8,
            Text::new(Color::TEXT),
        );
        let (details, style) = match entry
            .verdict()
            .map(|verdict| (verdict.error(), &verdict.played))
        {
            Some((Some(error), _)) => (error.message().to_owned(), Text::new(Color::BAD)),
            Some((None, Some(run))) => (Vec::from_iter(run.particulars()).join(", "), dim),
            _ => return,
        };
        canvas.text_within(&details, (list.min.x, top + 9), list.size().x, style);
    }
}
