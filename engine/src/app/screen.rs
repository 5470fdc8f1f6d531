//! Conversions between window pixels, pixels of the picture and pixels of the tool panels.

use crate::draw::{Canvas, SCREEN};
use crate::value::{Rect, Vec2};

/// The picture's scale and the exact pointer, for panels on [`Canvas::with_finer_pixels`].
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Screen {
    /// The size in window pixels of all that is drawn, which has room for a scene and for the game.
    pub size: Vec2,
    /// How many window pixels one pixel of a scene's canvas takes.
    pub scale: i32,
    /// The pointer, in window pixels from the picture's top left.
    pub pointer: Vec2,
}

impl Default for Screen {
    fn default() -> Self {
        Self {
            size: SCREEN,
            scale: 1,
            pointer: Vec2::ZERO,
        }
    }
}

impl Screen {
    /// How many window pixels one pixel of a panel takes.
    pub fn panel_scale(self) -> i32 {
        Canvas::finer_scale(self.scale)
    }

    /// The whole picture, in panel pixels.
    pub fn panel_bounds(self) -> Rect {
        Rect::at(Vec2::ZERO, self.size / self.panel_scale())
    }

    /// An area of a scene's canvas, in panel pixels.
    pub fn to_panel(self, area: Rect) -> Rect {
        let (scene, _) = Canvas::fit(SCREEN, self.size);
        let to_window = |at| scene.min + at * self.scale;
        let [min, max] = [area.min, area.max].map(|at| to_window(at) / self.panel_scale());
        Rect { min, max }
    }

    /// A canvas on the whole picture, in window pixels.
    pub fn window_canvas<'a>(self, canvas: &'a mut Canvas) -> Canvas<'a> {
        canvas.inset(Rect::at(Vec2::ZERO, self.size), 1)
    }

    /// The pointer, in pixels of a [fitted](Canvas::fitted) picture.
    pub(super) fn pointer_in(self, size: Vec2) -> Vec2 {
        let (area, scale) = Canvas::fit(size, self.size);
        (self.pointer - area.min) / scale
    }

    /// The pointer, in panel pixels.
    pub fn panel_pointer(self) -> Vec2 {
        self.pointer / self.panel_scale()
    }
}
