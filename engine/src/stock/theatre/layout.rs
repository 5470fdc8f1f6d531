//! Where the parts of the theatre are. The panels are in their own pixels, which are finer than the picture's.

use crate::app::Screen;
use crate::draw::SCREEN;
use crate::value::{Rect, Vec2};

const BAR_HEIGHT: i32 = 38;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub bar: Rect,
    /// It has no width while the roll is closed.
    pub roll: Rect,
    /// What the bar and the roll leave free.
    pub room: Rect,
    /// In window pixels.
    pub picture: Rect,
    pub picture_scale: i32,
    screen: Screen,
}

impl Layout {
    /// `is_lifted` slides the picture up, so that the bar hides its top instead of its bottom.
    pub fn new(screen: Screen, roll_width: i32, is_lifted: bool) -> Self {
        let whole = screen.panel_bounds().max;
        let room = Rect::new(0, 0, whole.x - roll_width, whole.y - BAR_HEIGHT);
        let (picture_scale, middle) = if roll_width == 0 {
            let lift = if is_lifted {
                BAR_HEIGHT * screen.panel_scale()
            } else {
                0
            };
            (screen.scale, SCREEN * screen.scale / 2 - Vec2::new(0, lift))
        } else {
            // In the smallest window the picture cannot shrink, and loses its sides.
            let free = room.size() * screen.panel_scale();
            ((free.x / SCREEN.x).min(free.y / SCREEN.y).max(1), free / 2)
        };
        Self {
            // The window's last pixels may be less than one of the panel's.
            bar: Rect::new(0, room.max.y, whole.x, BAR_HEIGHT + 1),
            roll: Rect::new(room.max.x, 0, roll_width, room.max.y),
            room,
            picture: Rect::at(middle - SCREEN * picture_scale / 2, SCREEN * picture_scale),
            picture_scale,
            screen,
        }
    }

    /// Whether the bar would hide a row of the picture.
    pub fn bar_hides(screen: Screen, y: i32) -> bool {
        y * screen.scale > (screen.panel_bounds().max.y - BAR_HEIGHT) * screen.panel_scale()
    }

    pub fn pointer(self) -> Vec2 {
        self.screen.panel_pointer()
    }

    /// The pixel of the picture that the pointer is on, unless a panel is there.
    pub fn picture_pointer(self) -> Option<Vec2> {
        let is_on_it =
            self.room.contains(self.pointer()) && self.picture.contains(self.screen.pointer);
        is_on_it.then(|| (self.screen.pointer - self.picture.min) / self.picture_scale)
    }
}
