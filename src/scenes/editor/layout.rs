//! Where the parts of the editor are, and which part of the level is in sight.

use reprise_engine::app::Screen;
use reprise_engine::draw::{Canvas, Point};
use reprise_engine::value::{Rect, Vec2};

use crate::rules::grid::TILE;

const PALETTE_WIDTH: i32 = 81;
const PANEL_WIDTH: i32 = 140;
/// Window pixels to a cell. Under `TILE`, a cell is a patch of colour.
const ZOOMS: [i32; 9] = [1, 2, 4, 8, 16, 32, 48, 64, 96];

/// In the panels' pixels, but for `map`.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub top: Rect,
    pub bottom: Rect,
    pub palette: Rect,
    /// It has no width while it is closed.
    pub panel: Rect,
    /// In window pixels.
    pub map: Rect,
    pub screen: Screen,
}

impl Layout {
    pub fn new(screen: Screen, has_panel: bool) -> Self {
        let (whole, panel_width) = (
            screen.panel_bounds().max,
            if has_panel { PANEL_WIDTH } else { 0 },
        );
        let (top, bottom) = (
            Rect::new(0, 0, whole.x + 1, 15),
            Rect::new(0, whole.y - 25, whole.x + 1, 26),
        );
        let column = |left, width| Rect::new(left, top.max.y, width, bottom.min.y - top.max.y);
        let map = column(PALETTE_WIDTH, whole.x - PALETTE_WIDTH - panel_width);
        let map = Rect {
            min: map.min * screen.panel_scale(),
            max: map.max * screen.panel_scale(),
        };
        Self {
            top,
            bottom,
            palette: column(0, PALETTE_WIDTH),
            panel: column(whole.x - panel_width, panel_width),
            map,
            screen,
        }
    }

    pub fn pointer(self) -> Vec2 {
        self.screen.panel_pointer()
    }

    pub fn is_on_the_map(self) -> bool {
        self.map.contains(self.screen.pointer)
    }
}

/// Between cells and window pixels.
#[derive(Clone, Copy)]
pub(super) struct Lens {
    /// Window pixels to a cell.
    pub cell: i32,
    /// Where in the window the level's top left corner is.
    pub origin: Vec2,
}

impl Lens {
    /// A little further away than play, with a cell in sight and the map filling as much as it can.
    pub fn on(cell: Vec2, size: Vec2, layout: Layout) -> Self {
        let mut lens = Self {
            cell: TILE * (layout.screen.scale - 1).clamp(1, 4),
            origin: Vec2::ZERO,
        };
        lens.centre_on(cell, layout);
        let (Rect { min, max }, far) = (
            layout.map.grown(-12 * layout.screen.panel_scale()),
            size * lens.cell,
        );
        let within = |at: i32, min: i32, max: i32, far: i32| {
            if far < max - min {
                (min + max - far) / 2
            } else {
                at.clamp(max - far, min)
            }
        };
        Self {
            origin: Vec2::new(
                within(lens.origin.x, min.x, max.x, far.x),
                within(lens.origin.y, min.y, max.y, far.y),
            ),
            ..lens
        }
    }

    pub fn on_all(size: Vec2, layout: Layout) -> Self {
        let room = layout.map.size();
        let cell = ZOOMS
            .into_iter()
            .rfind(|cell| size.x * cell <= room.x && size.y * cell <= room.y)
            .unwrap_or(ZOOMS[0]);
        Self {
            cell,
            origin: layout.map.centre() - size * cell / 2,
        }
    }

    pub fn centre_on(&mut self, cell: Vec2, layout: Layout) {
        self.origin = layout.map.centre() - cell * self.cell;
    }

    /// What is at `pivot` stays there.
    pub fn zoom(&mut self, steps: isize, pivot: Vec2) {
        let index = ZOOMS
            .partition_point(|&cell| cell < self.cell)
            .saturating_add_signed(steps)
            .min(ZOOMS.len() - 1);
        let scaled = |length: i32| {
            (i64::from(length) * i64::from(ZOOMS[index]) / i64::from(self.cell)) as i32
        };
        let way = pivot - self.origin;
        *self = Self {
            cell: ZOOMS[index],
            origin: pivot - Vec2::new(scaled(way.x), scaled(way.y)),
        };
    }

    /// Keeps some of the map in sight.
    pub fn keep_near(&mut self, size: Vec2, layout: Layout) {
        let (Rect { min, max }, far) = (layout.map.grown(-8), size * self.cell);
        self.origin = Vec2::new(
            self.origin.x.clamp(min.x - far.x, max.x),
            self.origin.y.clamp(min.y - far.y, max.y),
        );
    }

    pub fn cell_at(self, pixel: Vec2) -> Vec2 {
        (pixel - self.origin) / self.cell
    }

    /// In the world's pixels.
    pub fn place_at(self, pixel: Vec2) -> Vec2 {
        (pixel - self.origin) * TILE / self.cell
    }

    pub fn pixel_of(self, place: Vec2) -> Vec2 {
        let scaled =
            |length: i32| (i64::from(length) * i64::from(self.cell)).div_euclid(TILE.into()) as i32;
        self.origin + Vec2::new(scaled(place.x), scaled(place.y))
    }

    pub fn pixels_of(self, cells: Rect) -> Rect {
        Rect {
            min: self.origin + cells.min * self.cell,
            max: self.origin + cells.max * self.cell,
        }
    }

    pub fn cells_in_sight(self, layout: Layout) -> Rect {
        Rect {
            min: self.cell_at(layout.map.min),
            max: self.cell_at(layout.map.max) + Vec2::new(1, 1),
        }
    }

    /// A canvas in the world's pixels, if the cells are large enough for their pictures.
    pub fn world<'a>(self, layout: Layout, canvas: &'a mut Canvas) -> Option<Canvas<'a>> {
        let (scale, way) = (self.cell / TILE, layout.map.min - self.origin);
        let camera = Point::new(
            f64::from(way.x) / f64::from(scale),
            f64::from(way.y) / f64::from(scale),
        );
        (scale > 0).then(|| canvas.inset(layout.map, scale).moved_to(camera))
    }
}
