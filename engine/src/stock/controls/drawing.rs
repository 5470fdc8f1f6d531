use super::ControlsScreen;
use super::layout::{Cell, Item, LIST, Page, ROWS_SHOWN, Row};
use crate::app::Context;
use crate::draw::{Anchor, Canvas, Color, SCREEN, Text};
use crate::input::Menu;
use crate::ui::{action_hints, draw_thumb};
use crate::value::{Rect, Vec2};

const KEY_CAP: Color = Color::rgb(0x57_4a7c);
const PAD_CAP: Color = Color::rgb(0x2f_5f7c);

impl ControlsScreen {
    pub(super) fn draw_page(&self, page: &Page, cx: &Context, canvas: &mut Canvas) {
        canvas.fill(canvas.bounds(), Color::INK);
        canvas.text(
            "Controls",
            (LIST.min.x, 8),
            Text::new(Color::HIGHLIGHT).zoom(2),
        );
        canvas.panel(LIST, Color::BORDER);
        for (index, row) in page.rows.iter().enumerate() {
            draw_row(row, (index == self.row).then_some(self.column), cx, canvas);
        }
        draw_thumb(
            LIST,
            2,
            self.scrolled..self.scrolled + ROWS_SHOWN,
            page.rows.len() - 2,
            Color::DIM,
            canvas,
        );

        let item = page
            .rows
            .get(self.row)
            .and_then(|row| row.cells.get(self.column))
            .map_or(Item::Done, |cell| cell.item);
        let note = Text::new(Color::DIM).anchored(Anchor::TopRight);
        canvas.text(explanation(item), (LIST.max.x, 12), note);
        // While an input is being captured, none of them would do what they say.
        if self.asking.is_some() {
            return;
        }
        let is_input = matches!(item, Item::Input(..));
        let actions = [
            Some((Menu::Confirm, if is_input { "change" } else { "choose" })),
            is_input.then_some((Menu::Remove, "remove")),
            Some((
                Menu::Reset,
                if item.action().is_some() {
                    "reset"
                } else {
                    "reset all"
                },
            )),
            Some((Menu::Next, "next page")),
            Some((Menu::Back, "back")),
        ];
        action_hints(
            canvas,
            SCREEN.y - 16,
            &Vec::from_iter(actions.into_iter().flatten()),
            cx,
        );
    }
}

fn draw_row(row: &Row, cursor: Option<usize>, cx: &Context, canvas: &mut Canvas) {
    let Some(top) = row.top else { return };
    if cursor.is_some() && !row.label.is_empty() {
        canvas.fill(
            Rect::new(LIST.min.x + 1, top, LIST.size().x - 2, 11),
            Color::INK.alpha(110),
        );
    }
    let action = row.cells[0].item.action();
    let is_firing = action.is_some_and(|action| cx.input.would_fire(action));
    if action.is_some() {
        canvas.rounded(
            Rect::new(LIST.min.x + 4, top + 3, 5, 5),
            if is_firing { Color::GOOD } else { Color::INK },
        );
    }
    canvas.text(
        &row.label,
        (LIST.min.x + 13, top + 3),
        Text::new(if is_firing { Color::GOOD } else { Color::TEXT }),
    );
    for (column, cell) in row.cells.iter().enumerate() {
        draw_cell(cell, cursor == Some(column), canvas);
    }
    // Says that there are more inputs than fit.
    if let Some([shown, _]) = row
        .cells
        .array_windows()
        .find(|[one, next]| one.place.is_some() && next.place.is_none())
    {
        let end = shown.place.unwrap_or_default().max;
        canvas.text("…", (end.x + 2, top + 3), Text::new(Color::DIM));
    }
}

fn draw_cell(cell: &Cell, is_selected: bool, canvas: &mut Canvas) {
    let Some(place) = cell.place else { return };
    let (fill, ink) = match cell.item {
        _ if is_selected => (Some(Color::HIGHLIGHT), Color::INK),
        Item::Input(_, input) => (
            Some(if input.is_on_pad() { PAD_CAP } else { KEY_CAP }),
            Color::TEXT,
        ),
        Item::Add(_) => (Some(Color::INK.alpha(110)), Color::DIM),
        Item::Mode(_) | Item::Reset(_) => (
            None,
            if cell.is_lit {
                Color::HIGHLIGHT
            } else {
                Color::BORDER
            },
        ),
        _ if cell.is_lit => (Some(Color::DIM), Color::INK),
        Item::Tab(_) | Item::Presets | Item::ResetAll | Item::Done => {
            (Some(Color::PANEL), Color::TEXT)
        }
        _ => (Some(KEY_CAP), Color::DIM),
    };
    if let Some(fill) = fill {
        canvas.rounded(place, fill);
    }
    if is_selected && cell.is_lit && cell.item.action().is_none() {
        canvas.outline(place.grown(-1), Color::INK);
    }
    canvas.text(
        &cell.label,
        place.min + Vec2::new(place.size().x / 2, 3),
        Text::new(ink).anchored(Anchor::Top),
    );
}

fn explanation(item: Item) -> &'static str {
    match item {
        Item::Add(_) => "Add another input",
        Item::Mode(_) => "Hold it, tap it on and off, or let it repeat",
        Item::Reset(_) => "Give this action its default inputs",
        Item::Opposite(_) => "What happens when opposite directions are held",
        Item::DeadZone(_) => "How far a stick or trigger moves before it counts",
        Item::Speed(_) => "A slowed run is marked as assisted",
        Item::Input(..) => "A lamp lights while its action fires",
        _ => "Each change is saved at once",
    }
}
