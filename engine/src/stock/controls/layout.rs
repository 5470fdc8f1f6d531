//! What is on the controls screen, as rows of cells.

use std::collections::BTreeSet;

use super::ControlsScreen;
use super::sticks::{Setting, settings_row, source_row};
use crate::app::Context;
use crate::draw::SCREEN;
use crate::input::{ActionId, Binding, Opposite, PLAY, Role};
use crate::ui::scroll_to_show;
use crate::value::{Rect, Vec2};
use crate::wording::sentence_case;

pub(super) const LIST: Rect = Rect::new(8, 38, SCREEN.x - 16, ROWS_SHOWN as i32 * ROW_HEIGHT + 5);
pub(super) const ROWS_SHOWN: usize = 11;
pub(super) const TAB_ROW: usize = 0;
pub(super) const FIRST_LIST_ROW: usize = 1;
const ROW_HEIGHT: i32 = 12;
const CELL_HEIGHT: i32 = 11;
const CELL_GAP: i32 = 2;
const FIRST_CELL_X: i32 = 76;

const DEAD_ZONE_PERCENTS: &[u8] = &[10, 15, 20, 25, 30, 40, 50, 60];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tab {
    /// The actions of one input context.
    Context(&'static str),
    Options,
}

impl Default for Tab {
    fn default() -> Self {
        Self::Context(PLAY)
    }
}

impl Tab {
    /// Every tab, from left to right.
    pub fn all(cx: &Context) -> Vec<Self> {
        let contexts = cx.input.bindings().controls.contexts();
        let mut tabs: Vec<Self> = contexts.into_iter().map(Self::Context).collect();
        tabs.push(Self::Options);
        tabs
    }

    fn label(self) -> String {
        match self {
            Self::Context(context) => match context.strip_prefix("player") {
                Some(number @ ("2" | "3" | "4")) => format!("Player {number}"),
                _ => sentence_case(context),
            },
            Self::Options => "Options".to_owned(),
        }
    }
}

/// What choosing a cell stands for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Item {
    Tab(Tab),
    Input(ActionId, Binding),
    /// No cell has this: it is what the `Remove` action makes of an `Input`.
    Remove(ActionId, Binding),
    Add(ActionId),
    /// Whether an action is held, toggled or repeated.
    Mode(ActionId),
    Reset(ActionId),
    /// Whether a stick has the source at this index.
    Source(ActionId, usize),
    Tune(ActionId, Setting),
    Opposite(Opposite),
    DeadZone(u8),
    Presets,
    ResetAll,
    Done,
}

impl Item {
    /// The action whose row this item is in.
    pub fn action(self) -> Option<ActionId> {
        match self {
            Self::Input(action, _)
            | Self::Add(action)
            | Self::Mode(action)
            | Self::Source(action, _)
            | Self::Tune(action, _)
            | Self::Reset(action) => Some(action),
            _ => None,
        }
    }
}

pub(super) struct Cell {
    pub item: Item,
    pub label: String,
    /// Whether the cell shows the current choice, or something that is not the default.
    pub is_lit: bool,
    /// `None` while the cell is scrolled out of sight.
    pub area: Option<Rect>,
}

impl Cell {
    pub fn new(item: Item, label: impl Into<String>, is_lit: bool) -> Self {
        Self {
            item,
            label: label.into(),
            is_lit,
            area: None,
        }
    }

    fn width(&self, cx: &Context) -> i32 {
        let label_width = cx.font().width(&self.label);
        match self.item {
            Item::Mode(_) => 38,
            Item::Input(..) | Item::Add(_) | Item::Reset(_) => (label_width + 5).max(11),
            Item::Source(..) | Item::Tune(..) => label_width + 7,
            _ => label_width + 11,
        }
    }
}

pub(super) struct Row {
    pub label: String,
    pub cells: Vec<Cell>,
    /// `None` while the row is scrolled out of sight.
    pub top: Option<i32>,
}

impl Row {
    pub fn new(label: &str, cells: Vec<Cell>) -> Self {
        Self {
            label: label.to_owned(),
            cells,
            top: None,
        }
    }

    /// Gives the row and its cells their places on the screen.
    ///
    /// The mode and reset cells stand at the right. The others flow from the left, and scroll to
    /// keep the cell in `cursor_column` in sight when there are too many.
    fn place(&mut self, corner: Vec2, cursor_column: usize, cx: &Context) {
        self.top = Some(corner.y);
        let flowing_count = self
            .cells
            .iter()
            .take_while(|cell| !matches!(cell.item, Item::Mode(_) | Item::Reset(_)))
            .count();
        let (flowing, fixed) = self.cells.split_at_mut(flowing_count);

        let mut right = LIST.max.x - 3;
        for cell in fixed.iter_mut().rev() {
            let width = cell.width(cx);
            cell.area = Some(Rect::new(right - width, corner.y, width, CELL_HEIGHT));
            right -= width + CELL_GAP;
        }

        let must_show = cursor_column.min(flowing.len() - 1);
        let total_width =
            |cells: &[Cell]| -> i32 { cells.iter().map(|cell| cell.width(cx) + CELL_GAP).sum() };
        let first_shown = (0..must_show)
            .find(|&first| corner.x + total_width(&flowing[first..=must_show]) <= right)
            .unwrap_or(must_show);
        let mut x = corner.x;
        for cell in &mut flowing[first_shown..] {
            let width = cell.width(cx);
            if x + width <= right {
                cell.area = Some(Rect::new(x, corner.y, width, CELL_HEIGHT));
            }
            x += width + CELL_GAP;
        }
    }
}

/// Which cell of a [`Page`] is selected.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Cursor {
    pub row: usize,
    pub column: usize,
}

/// All that one tab shows. It is made afresh from the bindings each time, so it is never stale.
pub(super) struct Page {
    /// The row of tabs, then the scrolling list, and last the row of buttons.
    pub rows: Vec<Row>,
}

impl Page {
    /// How many rows the scrolling list has.
    pub fn list_len(&self) -> usize {
        self.rows.len() - 2
    }

    fn button_row(&self) -> usize {
        self.rows.len() - 1
    }

    pub fn is_in_list(&self, row: usize) -> bool {
        (FIRST_LIST_ROW..self.button_row()).contains(&row)
    }

    pub fn item(&self, cursor: Cursor) -> Option<Item> {
        Some(self.rows.get(cursor.row)?.cells.get(cursor.column)?.item)
    }

    pub fn cell_at(&self, point: Vec2) -> Option<Cursor> {
        for (row, Row { cells, .. }) in self.rows.iter().enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                if cell.area.is_some_and(|area| area.contains(point)) {
                    return Some(Cursor { row, column });
                }
            }
        }
        None
    }

    /// Where a row's first cell starts, unless the row is scrolled out of sight.
    fn row_corner(&self, row: usize, scrolled_rows: usize) -> Option<Vec2> {
        if row == TAB_ROW {
            return Some(Vec2::new(LIST.min.x, LIST.min.y - CELL_HEIGHT - 3));
        }
        if row == self.button_row() {
            return Some(Vec2::new(LIST.min.x, LIST.max.y + 4));
        }
        let rows_above = row.checked_sub(FIRST_LIST_ROW + scrolled_rows)?;
        let top = LIST.min.y + 3 + rows_above as i32 * ROW_HEIGHT;
        (rows_above < ROWS_SHOWN).then_some(Vec2::new(FIRST_CELL_X, top))
    }
}

impl ControlsScreen {
    /// Keeps the cursor on a cell and in sight, and returns the page as it then is.
    pub(super) fn clamp_cursor(&mut self, cx: &Context) -> Page {
        let page = self.page(cx);
        let row = self.cursor.row.min(page.button_row());
        let column = self.cursor.column.min(page.rows[row].cells.len() - 1);
        self.cursor = Cursor { row, column };

        let list_index = row.min(page.list_len()).saturating_sub(FIRST_LIST_ROW);
        let max_scroll = page.list_len().saturating_sub(ROWS_SHOWN);
        self.scrolled_rows =
            scroll_to_show(list_index, self.scrolled_rows, ROWS_SHOWN).min(max_scroll);
        self.page(cx)
    }

    pub(super) fn page(&self, cx: &Context) -> Page {
        let mut rows = vec![tab_row(self.tab, cx)];
        match self.tab {
            Tab::Context(context) => {
                for action in cx.input.bindings().controls.in_context(context) {
                    rows.extend(rows_of(action, cx));
                }
            }
            Tab::Options => rows.extend(option_rows(cx)),
        }
        rows.push(button_row());

        let mut page = Page { rows };
        for row in 0..page.rows.len() {
            if let Some(corner) = page.row_corner(row, self.scrolled_rows) {
                let has_cursor = row == self.cursor.row;
                let column = if has_cursor { self.cursor.column } else { 0 };
                page.rows[row].place(corner, column, cx);
            }
        }
        page
    }
}

fn tab_row(current: Tab, cx: &Context) -> Row {
    let cells = Tab::all(cx)
        .into_iter()
        .map(|tab| Cell::new(Item::Tab(tab), tab.label(), tab == current));
    Row::new("", cells.collect())
}

fn button_row() -> Row {
    let cells = vec![
        Cell::new(Item::Presets, "Load a preset", false),
        Cell::new(Item::ResetAll, "Reset all", false),
        Cell::new(Item::Done, "Done", false),
    ];
    Row::new("", cells)
}

/// An action's rows. A direction has none of its own, as it is among its stick's.
fn rows_of(action: ActionId, cx: &Context) -> Vec<Row> {
    let controls = &cx.input.bindings().controls;
    let info = controls.info(action);
    match info.role {
        Role::Button => vec![action_row(action, sentence_case(&info.name), cx)],
        Role::Trigger => vec![
            action_row(action, sentence_case(&info.name), cx),
            settings_row(action, cx),
        ],
        Role::Direction => Vec::new(),
        Role::Analog(_) => {
            let mut rows = vec![source_row(action, cx)];
            for direction in info.directions() {
                let suffix = &controls.info(direction).name[info.name.len()..];
                rows.push(action_row(direction, format!("   {suffix}"), cx));
            }
            rows.push(settings_row(action, cx));
            rows
        }
    }
}

fn action_row(action: ActionId, name: String, cx: &Context) -> Row {
    let bindings = cx.input.bindings();
    let info = bindings.controls.info(action);

    let mut cells = Vec::new();
    for &input in bindings.inputs(action) {
        let label = input_label(input, cx);
        cells.push(Cell::new(Item::Input(action, input), label, false));
    }
    cells.push(Cell::new(Item::Add(action), "+", false));

    let (is_toggle, turbo_rate) = bindings.options.mode(action);
    let has_special_mode = is_toggle || turbo_rate.is_some();
    if (info.is_for_play() && info.role == Role::Button) || has_special_mode {
        let label = match (is_toggle, turbo_rate) {
            (false, None) => "Hold".to_owned(),
            (true, None) => "Toggle".to_owned(),
            (false, Some(rate)) => format!("Turbo {rate}"),
            (true, Some(_)) => "Both".to_owned(),
        };
        cells.push(Cell::new(Item::Mode(action), label, has_special_mode));
    }

    let is_changed = !bindings.is_default(action, &cx.bindings_file.defaults);
    cells.push(Cell::new(Item::Reset(action), "Reset", is_changed));
    Row::new(&name, cells)
}

/// An input's label. A pad's `X` becomes `Pad X`, to tell it from the key.
pub(super) fn input_label(input: Binding, cx: &Context) -> String {
    let label = cx.input.label(input);
    if input.is_on_pad() && !label.contains(' ') {
        format!("Pad {label}")
    } else {
        label
    }
}

fn option_rows(cx: &Context) -> [Row; 2] {
    let options = &cx.input.bindings().options;
    let rule_cell = |rule, label| Cell::new(Item::Opposite(rule), label, rule == options.opposite);
    let rules = vec![
        rule_cell(Opposite::Newest, "Newest wins"),
        rule_cell(Opposite::Oldest, "Oldest wins"),
        rule_cell(Opposite::Cancel, "They cancel"),
    ];
    let dead_zones = dead_zone_cells(options.dead_zone);
    [
        Row::new("Opposites", rules),
        Row::new("Dead zone", dead_zones),
    ]
}

/// A cell for each usual value, and for the current one, which a file may have set to any other.
fn dead_zone_cells(current: u8) -> Vec<Cell> {
    let mut percents: BTreeSet<u8> = DEAD_ZONE_PERCENTS.iter().copied().collect();
    percents.insert(current);
    percents
        .into_iter()
        .map(|percent| {
            Cell::new(
                Item::DeadZone(percent),
                format!("{percent}%"),
                percent == current,
            )
        })
        .collect()
}
