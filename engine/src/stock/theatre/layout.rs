//! Where the parts of the theatre are.

use crate::app::Screen;
use crate::draw::SCREEN;
use crate::value::{Rect, Vec2};

const BAR_HEIGHT: i32 = 38;

/// The panels' areas are in panel pixels, which are finer than the picture's.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub bar: Rect,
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
    /// `is_lifted` slides the picture up, so that the bar hides its top instead of its bottom.
    pub fn new(screen: Screen, roll_width: i32, is_lifted: bool) -> Self {
        let size = screen.panel_bounds().max;
        let free = Rect::new(0, 0, size.x - roll_width, size.y - BAR_HEIGHT);

        let mut picture_scale = screen.scale;
        let mut middle = SCREEN * screen.scale / 2;
        if roll_width != 0 {
            // In the smallest window the picture cannot shrink, and loses its sides.
            let space = free.size() * screen.panel_scale();
            picture_scale = (space.x / SCREEN.x).min(space.y / SCREEN.y).max(1);
            middle = space / 2;
        } else if is_lifted {
            middle.y -= BAR_HEIGHT * screen.panel_scale();
        }
        let picture_size = SCREEN * picture_scale;
        Self {
            // One more row covers the window's last pixels, which may be less than a panel pixel.
            bar: Rect::new(0, free.max.y, size.x, BAR_HEIGHT + 1),
            roll: Rect::new(free.max.x, 0, roll_width, free.max.y),
            free,
            picture: Rect::at(middle - picture_size / 2, picture_size),
            picture_scale,
            screen,
        }
    }

    /// Whether the bar would hide row `y` of the picture.
    pub fn bar_hides(screen: Screen, y: i32) -> bool {
        let bar_top = screen.panel_bounds().max.y - BAR_HEIGHT;
        y * screen.scale > bar_top * screen.panel_scale()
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
