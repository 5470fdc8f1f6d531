//! Drawing the controls screen.

use super::ControlsScreen;
use super::layout::{Cell, Item, LIST, Page, ROWS_SHOWN, Row};
use crate::app::Context;
use crate::draw::{Anchor, Canvas, Color, SCREEN, Text};
use crate::input::Menu;
use crate::stock::lamps::draw_stick;
use crate::ui::{draw_action_hints, draw_scrollbar};
use crate::value::{Rect, Vec2};

const KEY_CAP_COLOR: Color = Color::rgb(0x57_4a7c);
const PAD_CAP_COLOR: Color = Color::rgb(0x2f_5f7c);

impl ControlsScreen {
    pub(super) fn draw_page(&self, page: &Page, cx: &Context, canvas: &mut Canvas) {
        canvas.cover(Color::INK);
        let heading_style = Text::new(Color::HIGHLIGHT).zoom(2);
        canvas.text("Controls", (LIST.min.x, 8), heading_style);
        canvas.panel(LIST, Color::BORDER);
        for (index, row) in page.rows.iter().enumerate() {
            let cursor_column = (index == self.cursor.row).then_some(self.cursor.column);
            draw_row(row, cursor_column, cx, canvas);
        }
        let shown = self.scrolled_rows..self.scrolled_rows + ROWS_SHOWN;
        draw_scrollbar(LIST, 2, shown, page.list_len(), Color::DIM, canvas);

        let selected = page.item(self.cursor).unwrap_or(Item::Done);
        let note_style = Text::new(Color::DIM).anchored(Anchor::TopRight);
        canvas.text(explanation(selected), (LIST.max.x, 12), note_style);
        // While a question is open, the hinted actions would not do what the hints say.
        if self.question.is_none() {
            draw_prompts(selected, cx, canvas);
        }
    }
}

fn draw_prompts(selected: Item, cx: &Context, canvas: &mut Canvas) {
    let mut actions = match selected {
        Item::Input(..) => vec![(Menu::Confirm, "change"), (Menu::Remove, "remove")],
        _ => vec![(Menu::Confirm, "choose")],
    };
    let reset_label = match selected.action() {
        Some(_) => "reset",
        None => "reset all",
    };
    actions.push((Menu::Reset, reset_label));
    actions.push((Menu::Next, "next page"));
    actions.push((Menu::Back, "back"));
    draw_action_hints(canvas, SCREEN.y - 16, &actions, cx);
}

fn draw_row(row: &Row, cursor_column: Option<usize>, cx: &Context, canvas: &mut Canvas) {
    let Some(top) = row.top else { return };
    if cursor_column.is_some() && !row.label.is_empty() {
        let strip = Rect::new(LIST.min.x + 1, top, LIST.size().x - 2, 11);
        canvas.fill(strip, Color::INK.alpha(110));
    }
    let action = row.cells[0].item.action();
    let is_firing = action.is_some_and(|action| cx.input.would_fire(action));
    if let Item::Source(stick, _) | Item::Tune(stick, _) = row.cells[0].item {
        let area = Rect::new(LIST.min.x + 3, top + 2, 7, 7);
        canvas.rounded(area.grown(1), Color::INK);
        draw_stick(cx.input.pad_tilt(stick, None), area, Color::GOOD, canvas);
    } else if action.is_some() {
        let lamp = Rect::new(LIST.min.x + 4, top + 3, 5, 5);
        canvas.rounded(lamp, if is_firing { Color::GOOD } else { Color::INK });
    }
    let label_style = Text::new(if is_firing { Color::GOOD } else { Color::TEXT });
    canvas.text(&row.label, (LIST.min.x + 13, top + 3), label_style);
    for (column, cell) in row.cells.iter().enumerate() {
        draw_cell(cell, cursor_column == Some(column), canvas);
    }
    // An ellipsis says that there are more inputs than fit.
    for [cell, next] in row.cells.array_windows() {
        if let Some(area) = cell.area
            && next.area.is_none()
        {
            canvas.text("…", (area.max.x + 2, top + 3), Text::new(Color::DIM));
            break;
        }
    }
}

fn draw_cell(cell: &Cell, is_selected: bool, canvas: &mut Canvas) {
    let Some(area) = cell.area else { return };
    let (fill, text_color) = match cell.item {
        _ if is_selected => (Some(Color::HIGHLIGHT), Color::INK),
        Item::Input(_, input) if input.is_on_pad() => (Some(PAD_CAP_COLOR), Color::TEXT),
        Item::Input(..) => (Some(KEY_CAP_COLOR), Color::TEXT),
        Item::Add(_) => (Some(Color::INK.alpha(110)), Color::DIM),
        Item::Mode(_) | Item::Reset(_) if cell.is_lit => (None, Color::HIGHLIGHT),
        Item::Mode(_) | Item::Reset(_) => (None, Color::BORDER),
        _ if cell.is_lit => (Some(Color::DIM), Color::INK),
        Item::Tune(..) => (Some(KEY_CAP_COLOR), Color::TEXT),
        Item::Source(..) => (Some(Color::INK.alpha(110)), Color::DIM),
        Item::Tab(_) | Item::Presets | Item::ResetAll | Item::Done => {
            (Some(Color::PANEL), Color::TEXT)
        }
        _ => (Some(KEY_CAP_COLOR), Color::DIM),
    };
    if let Some(fill) = fill {
        canvas.rounded(area, fill);
    }
    // The cursor's colour hides that a tab or an option is the current one, so an outline says so.
    if is_selected && cell.is_lit && !matches!(cell.item, Item::Mode(_) | Item::Reset(_)) {
        canvas.outline(area.grown(-1), Color::INK);
    }
    let top_middle = area.min + Vec2::new(area.size().x / 2, 3);
    let style = Text::new(text_color).anchored(Anchor::Top);
    canvas.text(&cell.label, top_middle, style);
}

fn explanation(item: Item) -> &'static str {
    match item {
        Item::Add(_) => "Add another input",
        Item::Mode(_) => "Hold it, tap it on and off, or let it repeat",
        Item::Reset(_) => "Give this action its default inputs",
        Item::Source(..) => "Switch this on or off, for all directions",
        Item::Tune(_, setting) => setting.explanation(),
        Item::Opposite(_) => "What happens when opposite directions are held",
        Item::DeadZone(_) => "How far a stick or trigger moves before it counts",
        Item::Input(..) => "A lamp lights while its action fires",
        _ => "Each change is saved at once",
    }
}
