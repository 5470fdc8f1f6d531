use crate::app::Context;
use crate::sim::Action;
use crate::stock::theatre::Roll;
use crate::stock::theatre::layout::Layout;
use crate::ui::Buttons;
use crate::value::{Rect, Vec2};

pub(super) const ROW: i32 = 8;
/// For the ticks' numbers.
const GUTTER: i32 = 40;
const HEAD: i32 = 23;
const FOOT: i32 = 2 * Buttons::<Roll>::HEIGHT + 3;

/// Where the rows and columns are.
#[derive(Clone, Copy)]
pub(in crate::stock::theatre) struct Grid {
    pub panel: Rect,
    pub cells: Rect,
    pub column: i32,
    pub pointer: Vec2,
}

impl Grid {
    pub fn new<A: Action>(layout: Layout) -> Self {
        let (panel, column) = (layout.roll, column_width::<A>());
        let rows = (panel.size().y - HEAD - FOOT) / ROW;
        let cells = Rect::new(
            panel.min.x + GUTTER,
            panel.min.y + HEAD,
            column * A::ALL.len() as i32,
            rows * ROW,
        );
        Self {
            panel,
            cells,
            column,
            pointer: layout.pointer(),
        }
    }

    /// How wide the panel has to be.
    pub fn width<A: Action>() -> i32 {
        (GUTTER + column_width::<A>() * A::ALL.len() as i32 + 4).max(140)
    }

    pub fn rows(self) -> u32 {
        (self.cells.size().y / ROW) as u32
    }

    /// The row that is level with the pointer, counted from the first that is shown.
    pub fn pointed_row(self) -> i32 {
        (self.pointer.y - self.cells.min.y).div_euclid(ROW)
    }

    pub fn pointed_action<A: Action>(self) -> Option<A> {
        A::ALL
            .get(
                usize::try_from((self.pointer.x - self.cells.min.x).div_euclid(self.column))
                    .ok()?,
            )
            .copied()
    }

    pub fn is_on_a_row(self) -> bool {
        self.panel.contains(self.pointer) && (0..self.rows() as i32).contains(&self.pointed_row())
    }

    pub fn buttons(self, cx: &Context) -> Buttons<Roll> {
        let wanted = [
            (Roll::Insert, "add"),
            (Roll::Delete, "remove"),
            (Roll::Undo, "undo"),
            (Roll::Save, "save"),
        ];
        let room = Rect::new(
            self.panel.min.x + 2,
            self.panel.max.y - FOOT + 2,
            self.panel.size().x - 2,
            FOOT - 2,
        );
        Buttons::of_actions(room, cx, wanted)
    }
}

fn column_width<A: Action>() -> i32 {
    (200 / A::ALL.len() as i32).min(12)
}
