//! Where the parts of the theatre are.

use crate::app::Screen;
use crate::draw::Canvas;
use crate::value::{Rect, Vec2};

const BAR_HEIGHT: i32 = 38;
const GRAPH_HEIGHT: i32 = 32;
/// In a window with less height than this, the piano roll needs the graph's room.
const MIN_HEIGHT_FOR_BOTH: i32 = 300;

/// The panels' areas are in panel pixels, which are finer than the picture's.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub bar: Rect,
    /// The strip over the bar, which has no height unless there is a ghost to compare with.
    pub graph: Rect,
    /// The piano roll's panel, which has no width while the roll is closed.
    pub roll: Rect,
    /// What the bar and the roll leave free.
    pub free: Rect,
    /// The game's picture, in window pixels.
    pub picture: Rect,
    pub picture_scale: i32,
    screen: Screen,
}

impl Layout {
    /// If the bar would hide row `kept_row` of the picture, that slides up and loses its top instead.
    pub fn new(
        screen: Screen,
        picture_size: Vec2,
        roll_width: i32,
        has_graph: bool,
        kept_row: Option<i32>,
    ) -> Self {
        let size = screen.panel_bounds().max;
        let has_room = roll_width == 0 || size.y >= MIN_HEIGHT_FOR_BOTH;
        let graph_height = if has_graph && has_room {
            GRAPH_HEIGHT
        } else {
            0
        };
        let bar_top = size.y - BAR_HEIGHT;
        let free = Rect::new(0, 0, size.x - roll_width, bar_top - graph_height);
        let (whole_picture, mut picture_scale) = Canvas::fit(picture_size, screen.size);
        let is_hidden = |row: i32| {
            whole_picture.min.y + row * picture_scale > free.max.y * screen.panel_scale()
        };
        let hides_kept_row = kept_row.is_some_and(is_hidden);
        let mut middle = screen.size / 2;
        if roll_width != 0 {
            // In the smallest window the picture cannot shrink, and loses its sides.
            let space = free.size() * screen.panel_scale();
            (_, picture_scale) = Canvas::fit(picture_size, space);
            middle = space / 2;
        } else if hides_kept_row {
            middle.y -= (size.y - free.max.y) * screen.panel_scale();
        }
        let picture_size = picture_size * picture_scale;
        Self {
            // One more row covers the window's last pixels, which may be less than a panel pixel.
            bar: Rect::new(0, bar_top, size.x, BAR_HEIGHT + 1),
            graph: Rect::new(0, free.max.y, size.x, graph_height),
            roll: Rect::new(free.max.x, 0, roll_width, free.max.y),
            free,
            picture: Rect::at(middle - picture_size / 2, picture_size),
            picture_scale,
            screen,
        }
    }

    /// The pointer, in panel pixels.
    pub fn pointer(self) -> Vec2 {
        self.screen.panel_pointer()
    }

    /// The pixel of the picture that the pointer is on, unless a panel is there.
    pub fn picture_pointer(self) -> Option<Vec2> {
        if !self.free.contains(self.pointer()) || !self.picture.contains(self.screen.pointer) {
            return None;
        }
        Some((self.screen.pointer - self.picture.min) / self.picture_scale)
    }
}
