//! What is on the controls screen, as rows of cells. It is made afresh from the bindings, so it is never stale.

use super::ControlsScreen;
use crate::app::Context;
use crate::assets::Assets;
use crate::draw::SCREEN;
use crate::input::{ActionId, Binding, Opposite, PLAY};
use crate::ui::revealing;
use crate::value::Rect;
use crate::wording::sentence_case;

pub(super) const LIST: Rect = Rect::new(8, 38, SCREEN.x - 16, ROWS_SHOWN as i32 * ROW_HEIGHT + 5);
pub(super) const ROWS_SHOWN: usize = 11;
pub(super) const ROW_HEIGHT: i32 = 12;
const CELL_HEIGHT: i32 = 11;
const FIRST_CELL_X: i32 = 76;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Item {
    Tab(usize),
    Input(ActionId, Binding),
    /// No cell has this: it is what the `Remove` action makes of an `Input`.
    Remove(ActionId, Binding),
    Add(ActionId),
    Mode(ActionId),
    Reset(ActionId),
    Opposite(Opposite),
    DeadZone(u8),
    Speed(u8),
    Presets,
    ResetAll,
    Done,
}

impl Item {
    pub fn action(self) -> Option<ActionId> {
        match self {
            Self::Input(action, _)
            | Self::Add(action)
            | Self::Mode(action)
            | Self::Reset(action) => Some(action),
            _ => None,
        }
    }
}

pub(super) struct Cell {
    pub item: Item,
    pub label: String,
    /// Whether it shows the present choice, or something that is not the default.
    pub is_lit: bool,
    /// `None` while it is scrolled out of sight.
    pub place: Option<Rect>,
}

pub(super) struct Row {
    pub label: String,
    pub cells: Vec<Cell>,
    pub top: Option<i32>,
}

pub(super) struct Page {
    pub rows: Vec<Row>,
}

fn cell(item: Item, label: impl Into<String>, is_lit: bool) -> Cell {
    Cell {
        item,
        label: label.into(),
        is_lit,
        place: None,
    }
}

fn row(label: impl Into<String>, cells: impl IntoIterator<Item = Cell>) -> Row {
    Row {
        label: label.into(),
        cells: cells.into_iter().collect(),
        top: None,
    }
}

impl ControlsScreen {
    /// Keeps the cursor on a cell and in sight.
    pub(super) fn settle(&mut self, cx: &Context) -> Page {
        let rows = self.page(cx).rows;
        self.row = self.row.min(rows.len() - 1);
        self.column = self.column.min(rows[self.row].cells.len() - 1);
        let in_list = self.row.clamp(1, (rows.len() - 2).max(1)) - 1;
        self.scrolled = revealing(in_list, self.scrolled, ROWS_SHOWN);
        self.scrolled = self
            .scrolled
            .min((rows.len() - 2).saturating_sub(ROWS_SHOWN));
        self.page(cx)
    }

    pub(super) fn page(&self, cx: &Context) -> Page {
        let controls = &cx.input.bindings().controls;
        let contexts = controls.contexts();
        let tabs = contexts.iter().chain(&["options"]).enumerate();
        let mut rows = vec![row(
            "",
            tabs.map(|(tab, name)| cell(Item::Tab(tab), sentence_case(name), tab == self.tab)),
        )];
        match contexts.get(self.tab) {
            Some(context) => rows.extend(
                controls
                    .in_context(context)
                    .map(|action| action_row(action, cx)),
            ),
            None => rows.extend(option_rows(cx)),
        }
        let buttons = [
            (Item::Presets, "Load a preset"),
            (Item::ResetAll, "Reset all"),
            (Item::Done, "Done"),
        ];
        rows.push(row(
            "",
            buttons.map(|(item, label)| cell(item, label, false)),
        ));

        let last = rows.len() - 1;
        for (index, row) in rows.iter_mut().enumerate() {
            let shown = index
                .checked_sub(1 + self.scrolled)
                .filter(|&shown| shown < ROWS_SHOWN);
            let (left, top) = match index {
                0 => (LIST.min.x, Some(LIST.min.y - CELL_HEIGHT - 3)),
                _ if index == last => (LIST.min.x, Some(LIST.max.y + 4)),
                _ => (
                    FIRST_CELL_X,
                    shown.map(|shown| LIST.min.y + 3 + shown as i32 * ROW_HEIGHT),
                ),
            };
            row.top = top;
            if let Some(top) = top {
                place(
                    &mut row.cells,
                    left,
                    top,
                    if index == self.row { self.column } else { 0 },
                    &cx.assets,
                );
            }
        }
        Page { rows }
    }
}

fn action_row(action: ActionId, cx: &Context) -> Row {
    let (bindings, defaults) = (cx.input.bindings(), &cx.bindings_file.defaults);
    let (info, options) = (bindings.controls.info(action), &bindings.options);
    let inputs = bindings
        .of(action)
        .iter()
        .map(|&input| cell(Item::Input(action, input), input_label(input, cx), false));
    let mode = match options.mode(action) {
        (false, None) => "Hold".to_owned(),
        (true, None) => "Toggle".to_owned(),
        (false, Some(rate)) => format!("Turbo {rate}"),
        (true, Some(_)) => "Both".to_owned(),
    };
    let is_plain = mode == "Hold";
    let mode =
        (info.context == PLAY || !is_plain).then(|| cell(Item::Mode(action), mode, !is_plain));
    let reset = cell(
        Item::Reset(action),
        "Reset",
        !bindings.is_reset(action, defaults),
    );
    row(
        sentence_case(info.name),
        inputs
            .chain([cell(Item::Add(action), "+", false)])
            .chain(mode)
            .chain([reset]),
    )
}

/// Beside keys, a pad's `X` has to say whose it is.
pub(super) fn input_label(input: Binding, cx: &Context) -> String {
    let label = cx.input.label(input);
    if input.is_on_pad() && !label.contains(' ') {
        format!("Pad {label}")
    } else {
        label
    }
}

fn option_rows(cx: &Context) -> [Row; 3] {
    let options = &cx.input.bindings().options;
    let percents = |item: fn(u8) -> Item, usual: &[u8], now: u8| {
        let values: std::collections::BTreeSet<u8> = usual.iter().copied().chain([now]).collect();
        values
            .into_iter()
            .map(move |value| cell(item(value), format!("{value}%"), value == now))
    };
    let rules = [
        (Opposite::Newest, "Newest wins"),
        (Opposite::Oldest, "Oldest wins"),
        (Opposite::Cancel, "They cancel"),
    ];
    [
        row(
            "Opposites",
            rules.map(|(rule, label)| cell(Item::Opposite(rule), label, rule == options.opposite)),
        ),
        row(
            "Dead zone",
            percents(
                Item::DeadZone,
                &[10, 15, 20, 25, 30, 40, 50, 60],
                options.dead_zone,
            ),
        ),
        row(
            "Game speed",
            percents(Item::Speed, &[25, 50, 60, 70, 80, 90, 100], options.speed),
        ),
    ]
}

/// The mode and reset cells stand at the right. The others flow from the left, and slide along to keep the one at
/// `cursor` in sight when there are too many.
fn place(cells: &mut [Cell], left: i32, top: i32, cursor: usize, assets: &Assets) {
    const GAP: i32 = 2;
    let width = |cell: &Cell| match cell.item {
        Item::Mode(_) => 38,
        Item::Input(..) | Item::Add(_) | Item::Reset(_) => {
            (assets.font(Assets::TEXT_FONT).width(&cell.label) + 5).max(11)
        }
        _ => assets.font(Assets::TEXT_FONT).width(&cell.label) + 11,
    };
    let flowing = cells
        .iter()
        .take_while(|cell| !matches!(cell.item, Item::Mode(_) | Item::Reset(_)))
        .count();
    let (flowing, fixed) = cells.split_at_mut(flowing);
    let mut right = LIST.max.x - 3;
    for cell in fixed.iter_mut().rev() {
        right -= width(cell) + GAP;
        cell.place = Some(Rect::new(right + GAP, top, width(cell), CELL_HEIGHT));
    }
    let cursor = cursor.min(flowing.len() - 1);
    let fits = |&first: &usize| {
        left + flowing[first..=cursor]
            .iter()
            .map(|cell| width(cell) + GAP)
            .sum::<i32>()
            <= right
    };
    let (first, mut x) = ((0..cursor).find(fits).unwrap_or(cursor), left);
    for cell in &mut flowing[first..] {
        cell.place =
            Some(Rect::new(x, top, width(cell), CELL_HEIGHT)).filter(|place| place.max.x <= right);
        x += width(cell) + GAP;
    }
}
