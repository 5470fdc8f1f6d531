//! Where the parts of the library are, and drawing them.

use super::catalogue::{Entry, ReadState};
use super::{Claim, Command, Library, LibraryAction, Tab};
use crate::app::Context;
use crate::draw::{Anchor, Canvas, Color, Text};
use crate::files::{file_name, split_name};
use crate::input::Menu;
use crate::replay::{Mark, Status, toggle_kept};
use crate::sim::clock;
use crate::stock::{Sharing, View};
use crate::ui::{Buttons, draw_key_cap, draw_scrollbar};
use crate::value::{Rect, Vec2};
use crate::wording::{count, printable, sentence_case};

const HEADER_HEIGHT: i32 = 37;
const FOOTER_HEIGHT: i32 = 41;
const ROW_HEIGHT: i32 = 11;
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

/// The text and the colour of each column of a row.
type Cells = [(String, Color); COLUMNS.len()];

pub(super) struct Layout {
    bounds: Rect,
    list: Rect,
}

impl Layout {
    pub fn new(cx: &Context) -> Self {
        let bounds = cx.screen.panel_bounds();
        let rows = (bounds.max.y - HEADER_HEIGHT - FOOTER_HEIGHT) / ROW_HEIGHT;
        let list = Rect::new(8, HEADER_HEIGHT, bounds.max.x - 16, rows * ROW_HEIGHT);
        Self { bounds, list }
    }

    pub fn rows_shown(&self) -> usize {
        (self.list.size().y / ROW_HEIGHT) as usize
    }

    /// The row under the pointer, counted from the first that is shown.
    pub fn row_at(&self, pointer: Vec2) -> Option<usize> {
        if !self.list.contains(pointer) {
            return None;
        }
        Some(((pointer.y - self.list.min.y) / ROW_HEIGHT) as usize)
    }

    pub fn tab(&self, tab: Tab) -> Rect {
        Rect::new(102 + tab as i32 * (TAB_WIDTH + 2), 8, TAB_WIDTH, 11)
    }

    pub fn level_filter(&self) -> Rect {
        Rect::new(self.list.max.x - 84, 8, 84, 11)
    }

    pub fn buttons(&self, cx: &Context) -> Buttons<Command> {
        let input = &cx.input;
        let mut items = vec![
            (Command::Watch, input.prompt(Menu::Confirm), "watch"),
            (Command::Keep, input.prompt(LibraryAction::Keep), "keep"),
            (
                Command::Rename,
                input.prompt(LibraryAction::Rename),
                "rename",
            ),
            (Command::Delete, input.prompt(Menu::Remove), "delete"),
            (Command::Back, input.prompt(Menu::Back), "back"),
        ];
        if let Some(prompt) = Sharing::prompt(input) {
            items.insert(1, (Command::Share, prompt, "share"));
        }
        if let Some(prompt) = input.prompt_if_known(Claim::Whose) {
            items.insert(items.len() - 1, (Command::Claim, prompt, "whose"));
        }
        let area = Rect::new(0, self.bounds.max.y - 16, self.bounds.max.x, 16);
        Buttons::new(area, cx, items)
    }

    fn draw_cells(&self, cells: Cells, top: i32, canvas: &mut Canvas) {
        let mut x = self.list.min.x + 4;
        for ((text, color), (_, thousandths)) in cells.into_iter().zip(COLUMNS) {
            let width = (self.list.size().x - 6) * thousandths / 1000;
            canvas.text_within(&text, (x, top + 3), width - 3, Text::new(color));
            x += width;
        }
    }
}

impl<V: View> Library<V> {
    pub(super) fn draw_all(&self, layout: &Layout, cx: &Context, canvas: &mut Canvas) {
        canvas.fill(layout.bounds.grown(1), Color::INK);
        let heading_style = Text::new(Color::HIGHLIGHT).zoom(2);
        canvas.text("Replays", (layout.list.min.x, 8), heading_style);
        self.draw_filters(layout, cx, canvas);
        self.draw_list(layout, canvas);
        self.draw_details(layout.list, canvas);
        layout.buttons(cx).draw(cx, canvas);
    }

    fn draw_filters(&self, layout: &Layout, cx: &Context, canvas: &mut Canvas) {
        let font = cx.font();
        let prompt = font.shortened(&cx.input.prompt(Menu::Next), 22);
        let prompt_at = layout.tab(Tab::All).min + Vec2::new(-8 - font.width(&prompt), 1);
        draw_key_cap(canvas, &prompt, prompt_at);
        for tab in Tab::IN_ORDER {
            draw_filter(tab.label(), layout.tab(tab), tab == self.tab, canvas);
        }
        let level = font.shortened(self.level.as_deref().unwrap_or("All levels"), 60);
        let label = format!("◀ {level} ▶");
        draw_filter(&label, layout.level_filter(), self.level.is_some(), canvas);
    }

    fn draw_list(&self, layout: &Layout, canvas: &mut Canvas) {
        let list = layout.list;
        let headings = COLUMNS.map(|(heading, _)| (heading.to_owned(), Color::BORDER));
        layout.draw_cells(headings, list.min.y - ROW_HEIGHT - 2, canvas);
        canvas.panel(list.grown(2), Color::BORDER);

        let shown = self.first_shown..self.first_shown + layout.rows_shown();
        for row in shown.start..shown.end.min(self.rows.len()) {
            let top = list.min.y + (row - shown.start) as i32 * ROW_HEIGHT;
            let entry = &self.catalogue.entries[self.rows[row]];
            let mut cells = cells_of(entry, self.catalogue.best.contains(&entry.path));
            if row == self.selected {
                let strip = Rect::new(list.min.x, top, list.size().x, ROW_HEIGHT);
                canvas.rounded(strip, Color::HIGHLIGHT);
                for (_, color) in &mut cells {
                    *color = Color::INK;
                }
            }
            layout.draw_cells(cells, top, canvas);
        }
        draw_scrollbar(list, 4, shown, self.rows.len(), Color::DIM, canvas);

        if self.rows.is_empty() && self.catalogue.is_listed && self.catalogue.unread_count() == 0 {
            let message = if self.catalogue.entries.is_empty() {
                "Each run that you play will be here."
            } else {
                "There are none of this kind."
            };
            let style = Text::new(Color::DIM).anchored(Anchor::Centre);
            canvas.text(message, list.centre(), style);
        }
    }

    /// Draws the lines under the list: the count of recordings, and more of the selected one.
    fn draw_details(&self, list: Rect, canvas: &mut Canvas) {
        let left = list.min.x;
        let top = list.max.y + 7;
        let total = match self.catalogue.unread_count() {
            0 => count(self.rows.len(), "recording"),
            unread => format!("Checking {unread} more"),
        };
        let total_style = Text::new(Color::BORDER).anchored(Anchor::TopRight);
        let total_width = canvas.text(&total, (list.max.x, top), total_style);

        let Some(entry) = self.selected_entry() else {
            return;
        };
        let name = file_name(&entry.path);
        let name_width = list.size().x - total_width - 8;
        canvas.text_within(&name, (left, top), name_width, Text::new(Color::TEXT));
        if let Some((details, color)) = details_of(entry) {
            canvas.text_within(&details, (left, top + 9), list.size().x, Text::new(color));
        }
    }
}

fn draw_filter(label: &str, area: Rect, is_lit: bool, canvas: &mut Canvas) {
    canvas.rounded(area, if is_lit { Color::DIM } else { Color::PANEL });
    let color = if is_lit { Color::INK } else { Color::TEXT };
    let style = Text::new(color).anchored(Anchor::Centre);
    canvas.text_within(label, area.centre(), area.size().x, style);
}

fn cells_of(entry: &Entry, is_best: bool) -> Cells {
    let level_id = entry.level().unwrap_or_default();
    let level = level_id.rsplit('/').next().unwrap_or_default().to_owned();
    let date = entry.date.strftime("%Y-%m-%d %H:%M").to_string();
    let time = match entry.verdict().and_then(|verdict| verdict.played.as_ref()) {
        Some(run) => clock(run.ticks),
        None => String::new(),
    };
    let marks_color = if is_best {
        Color::HIGHLIGHT
    } else {
        Color::DIM
    };
    let has_own_name = toggle_kept(&entry.path).is_none();
    let runner = entry
        .seen()
        .and_then(|seen| seen.facts.runner.name.as_ref());
    let name = match runner {
        Some(runner) if entry.is_theirs => printable(runner),
        _ if has_own_name => split_name(&entry.path).0,
        _ => String::new(),
    };
    [
        (level, Color::TEXT),
        (date, Color::DIM),
        (time, Color::TEXT),
        outcome_of(entry),
        (marks_of(entry, is_best), marks_color),
        (name, Color::TEXT),
    ]
}

fn outcome_of(entry: &Entry) -> (String, Color) {
    match &entry.state {
        ReadState::Unread | ReadState::Queued => ("…".to_owned(), Color::BORDER),
        ReadState::StillRecording => ("Recording".to_owned(), Color::HIGHLIGHT),
        ReadState::Read(verdict, _) if verdict.status() != Status::Ok => {
            (sentence_case(&verdict.status().name()), Color::BAD)
        }
        ReadState::Read(..) if entry.is_finished() => ("Finished".to_owned(), Color::GOOD),
        ReadState::Read(verdict, _) => {
            let outcome = verdict.played.as_ref().map_or("", |run| run.outcome);
            (sentence_case(outcome), Color::DIM)
        }
    }
}

/// The replay's own marks, and then what the library knows of it.
fn marks_of(entry: &Entry, is_best: bool) -> String {
    let run = entry.verdict().and_then(|verdict| verdict.played.as_ref());
    let mut marks = Vec::new();
    match run {
        // Practice is rewound by its nature.
        Some(run) if run.marks.contains(&Mark::Practice) => marks.push("practice".to_owned()),
        Some(run) => marks.extend(run.marks.iter().map(|mark| mark.name().replace('_', " "))),
        None => {}
    }
    if let Some(run) = run.filter(|run| run.players > 1) {
        marks.push(format!("{} players", run.players));
    }
    if is_best {
        marks.push("best".to_owned());
    }
    if entry.is_theirs {
        marks.push("theirs".to_owned());
    } else if entry.is_kept() {
        marks.push("kept".to_owned());
    }
    if run.is_some_and(|run| !run.stock) {
        marks.push("not stock".to_owned());
    }
    marks.join(", ")
}

/// What is wrong with a recording, or else its counters and upgrades.
fn details_of(entry: &Entry) -> Option<(String, Color)> {
    let verdict = entry.verdict()?;
    if let Some(error) = verdict.error() {
        return Some((error.message().to_owned(), Color::BAD));
    }
    let details: Vec<String> = verdict.played.as_ref()?.details().collect();
    Some((printable(&details.join(", ")), Color::DIM))
}
