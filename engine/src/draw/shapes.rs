//! Boxes, lines and circles, all made of plain rectangles.

use super::{Canvas, Color, Point};
use crate::value::{Fixed, Rect, Vec2};

impl Canvas<'_> {
    /// Draws the outermost pixels of a rectangle.
    pub fn outline(&mut self, rect: Rect, color: Color) {
        let Rect { min, max } = rect;
        let size = rect.size();
        self.fill(Rect::new(min.x, min.y, size.x, 1), color);
        self.fill(Rect::new(min.x, max.y - 1, size.x, 1), color);
        self.fill(Rect::new(min.x, min.y + 1, 1, size.y - 2), color);
        self.fill(Rect::new(max.x - 1, min.y + 1, 1, size.y - 2), color);
    }

    /// Fills a rectangle but for its four corner pixels.
    pub fn rounded(&mut self, rect: Rect, color: Color) {
        let Rect { min, max } = rect;
        let size = rect.size();
        self.fill(Rect::new(min.x + 1, min.y, size.x - 2, 1), color);
        self.fill(Rect::new(min.x, min.y + 1, size.x, size.y - 2), color);
        self.fill(Rect::new(min.x + 1, max.y - 1, size.x - 2, 1), color);
    }

    /// Draws a rounded box with a border, as a background for text.
    pub fn panel(&mut self, rect: Rect, border: Color) {
        self.rounded(rect.grown(1), Color::INK);
        self.rounded(rect, border);
        self.rounded(rect.grown(-1), Color::PANEL);
    }

    /// Draws a straight line `width` pixels wide, which stops at its two points.
    pub fn line(&mut self, from: impl Into<Point>, to: impl Into<Point>, width: i32, color: Color) {
        let from = from.into();
        let to = to.into();
        let Point { x, y } = to - from;
        let length = (x * x + y * y).sqrt();
        let scaled = |part: f64| Fixed((part / length * 65536.0) as i32);
        let angle = Vec2::new(scaled(x), scaled(y)).angle();
        self.fill_rotated(
            from.toward(to, 0.5),
            Point::new(length, width.into()),
            angle,
            color,
        );
    }

    /// Draws a straight line of squares.
    ///
    /// It starts at the pixel after `from`, so that the lines of a path do not overlap.
    #[doc(hidden)]
    pub fn stepped_line(&mut self, from: Vec2, to: Vec2, width: i32, color: Color) {
        let size = Vec2::new(width, width);
        for point in from.line_to(to) {
            self.fill(Rect::at(point - size / 2, size), color);
        }
    }

    /// Fills a circle, in whole pixels.
    pub fn circle(&mut self, centre: impl Into<Point>, radius: i32, color: Color) {
        self.ring(centre, radius, radius, color);
    }

    /// Draws the outermost `width` pixels of a circle.
    pub fn ring(&mut self, centre: impl Into<Point>, radius: i32, width: i32, color: Color) {
        let centre = centre.into();
        let visible = self.bounds().grown(1).moved(-centre.pixel());
        for y in radius.saturating_neg().max(visible.min.y)..radius.min(visible.max.y) {
            let outer = half_chord(radius, y);
            let inner = half_chord(radius.saturating_sub(width), y);
            let mut fill = |left: i32, right: i32| {
                let left = left.max(visible.min.x);
                let size = Vec2::new(right.min(visible.max.x).saturating_sub(left), 1);
                self.fill_at(centre + (left, y).into(), size, color);
            };
            if inner == 0 {
                fill(-outer, outer);
            } else {
                fill(-outer, -inner);
                fill(inner, outer);
            }
        }
    }

    /// Fills all of the canvas but a rectangle.
    #[doc(hidden)]
    pub fn fill_around(&mut self, hole: Rect, color: Color) {
        let Rect { min, max } = self.bounds().grown(1);
        let above = Rect {
            min,
            max: Vec2::new(max.x, hole.min.y),
        };
        let below = Rect {
            min: Vec2::new(min.x, hole.max.y),
            max,
        };
        let left = Rect::new(min.x, hole.min.y, hole.min.x - min.x, hole.size().y);
        let right = Rect::new(hole.max.x, hole.min.y, max.x - hole.max.x, hole.size().y);
        for side in [above, below, left, right] {
            self.fill(side, color);
        }
    }

    /// Draws a screen wipe: squares that grow in a wave from the right, as `share` rises to 1.
    #[doc(hidden)]
    pub fn wipe(&mut self, share: f64) {
        const CELL_SIDE: i32 = 24;
        if share <= 0.0 {
            return;
        }
        let mut canvas = self.seen_from(Point::default());
        let grid_size =
            (canvas.bounds().size() + Vec2::new(CELL_SIDE - 1, CELL_SIDE - 1)) / CELL_SIDE;
        for cell in Rect::at(Vec2::ZERO, grid_size).points() {
            let head_start = f64::from(cell.x + cell.y) / f64::from(grid_size.x + grid_size.y);
            let growth = (2.0 * share - 1.0 + head_start).clamp(0.0, 1.0);
            let radius = (growth * f64::from(CELL_SIDE / 2)).round() as i32;
            let centre = cell * CELL_SIDE + Vec2::new(CELL_SIDE / 2, CELL_SIDE / 2);
            canvas.fill(Rect::at(centre, Vec2::ZERO).grown(radius), Color::INK);
        }
    }
}

/// How far a circle reaches to either side, in the middle of the row `y` below its centre.
fn half_chord(radius: i32, y: i32) -> i32 {
    let squared = f64::from(radius.max(0)).powi(2) - (f64::from(y) + 0.5).powi(2);
    squared.max(0.0).sqrt().round() as i32
}
