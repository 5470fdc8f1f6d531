use crate::draw::{Canvas, SCREEN};
use crate::value::{Rect, Vec2};

/// The picture in window pixels, for the panels that are drawn on [`Canvas::finer`].
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Screen {
    /// Window pixels to a pixel of the picture.
    pub scale: i32,
    /// From the picture's top left.
    pub pointer: Vec2,
}

impl Default for Screen {
    fn default() -> Self {
        Self {
            scale: 1,
            pointer: Vec2::ZERO,
        }
    }
}

impl Screen {
    pub fn panel_scale(self) -> i32 {
        Canvas::finer_scale(self.scale)
    }

    pub fn panel_bounds(self) -> Rect {
        Rect::at(Vec2::ZERO, SCREEN * self.scale / self.panel_scale())
    }

    /// A canvas on the whole picture, in window pixels.
    pub fn window<'a>(self, canvas: &'a mut Canvas) -> Canvas<'a> {
        canvas.inset(Rect::at(Vec2::ZERO, SCREEN * self.scale), 1)
    }

    pub fn panel_pointer(self) -> Vec2 {
        self.pointer / self.panel_scale()
    }
}
