//! Draws a level's own art.

use std::ops::Range;

use reprise_engine::draw::{Canvas, Color, Point};
use reprise_engine::sim::TICKS_PER_SECOND;
use reprise_engine::value::{Name, Rect, Vec2};

use super::sheet::Sheet;
use super::{FigureId, Item, Layer, MAX_DETAIL, PlacedArt, in_grid};
use crate::rules::grid::TILE;

/// Many games draw their sky apart from the map, and most of those are blue.
const SKY: Color = Color::rgb(0x8e_c8f0);
/// A tile that reaches further than this from its cell is drawn only while that is this near.
const MAX_REACH_CELLS: i32 = 48;
/// An image that is smaller than this is stretched to it before it is repeated.
const MIN_REPEAT_PIXELS: f64 = 4.0;

/// Art at one moment.
pub(crate) struct ArtFrame<'a> {
    pub placed: &'a PlacedArt,
    pub ticks: u32,
    /// The middle of the screen, for parallax. With `None`, every layer is in its own place.
    pub focus: Option<Point>,
    /// Whether this tile has gone from this cell of the level, so that its picture goes too.
    pub is_gone: &'a dyn Fn(Vec2, Name) -> bool,
}

impl ArtFrame<'_> {
    /// Fills the canvas with what is behind all the layers.
    ///
    /// Returns `false` instead if the ground is the theme's, whose own backdrop then suits it.
    pub fn draw_background(&self, canvas: &mut Canvas) -> bool {
        let art = &self.placed.art;
        let color = match art.background {
            Some(stated @ [.., 1..=255]) => Color(stated).alpha(255),
            _ if !art.has_terrain => return false,
            _ if self.sheet(canvas).is_dark => Color::INK,
            _ => SKY,
        };
        canvas.fill(canvas.bounds(), color);
        true
    }

    /// Draws the layers that are behind the hero, on a canvas in world pixels.
    pub fn draw_back(&self, canvas: &mut Canvas) {
        self.draw_layers(0..self.placed.art.first_front_layer, canvas);
    }

    pub fn draw_front(&self, canvas: &mut Canvas) {
        self.draw_layers(self.placed.art.first_front_layer..usize::MAX, canvas);
    }

    fn sheet(&self, canvas: &Canvas) -> &Sheet {
        let art = &self.placed.art;
        let scale = canvas.scale().min(MAX_DETAIL);
        art.sheets[scale as usize - 1].get_or_init(|| Sheet::new(art, scale))
    }

    fn draw_layers(&self, indices: Range<usize>, canvas: &mut Canvas) {
        let reach_cells = self.sheet(canvas).reach_cells.min(MAX_REACH_CELLS);
        let layers = self.placed.art.layers.iter().enumerate();
        for (index, layer) in layers.filter(|(index, _)| indices.contains(index)) {
            let origin = self.origin_of(layer);
            self.draw_grid(layer, index, origin, reach_cells, canvas);
            for item in &layer.items {
                self.draw_item(layer, item, origin, canvas);
            }
        }
    }

    /// Where in the world a layer's top left is.
    fn origin_of(&self, layer: &Layer) -> Point {
        let corner = Point::from(self.placed.corner * TILE);
        let resting = corner + layer.offset.into();
        let Some(focus) = self.focus else {
            return resting;
        };
        let moved = focus - corner - layer.parallax_origin.into();
        let lag_x = moved.x * (1.0 - layer.parallax.0);
        let lag_y = moved.y * (1.0 - layer.parallax.1);
        resting + Point::new(lag_x, lag_y)
    }

    fn draw_grid(
        &self,
        layer: &Layer,
        index: usize,
        origin: Point,
        reach_cells: i32,
        canvas: &mut Canvas,
    ) {
        let seen = canvas.bounds().moved(-origin.pixel());
        let near = Rect {
            min: seen.min / TILE,
            max: seen.max / TILE,
        };
        let shift = layer.shift_cells();
        let [is_right_to_left, is_bottom_up] = layer.is_reversed;
        for chunk in &layer.chunks {
            let area = overlap(chunk.area, near.grown(1 + reach_cells));
            let mirrored = area.min + area.max - Vec2::new(1, 1);
            for point in area.points() {
                let x = if is_right_to_left {
                    mirrored.x.wrapping_sub(point.x)
                } else {
                    point.x
                };
                let y = if is_bottom_up {
                    mirrored.y.wrapping_sub(point.y)
                } else {
                    point.y
                };
                let cell = Vec2::new(x, y);
                let number = in_grid(&chunk.figures, chunk.area, cell);
                if let Some(figure) = number.copied().and_then(FigureId::new)
                    && !self.has_lost(cell + shift, Some(index as u16))
                {
                    let position = origin + Point::from(cell * TILE);
                    self.draw_figure(figure, position, None, Color(layer.tint), canvas);
                }
            }
        }
    }

    /// Whether one of the art's cells has lost a tile that is shown by this layer, or by an item.
    fn has_lost(&self, cell: Vec2, layer: Option<u16>) -> bool {
        let shown = self.placed.art.cells.get(cell);
        shown.is_some_and(|(tile, by)| {
            by == layer && (self.is_gone)(cell + self.placed.corner, tile)
        })
    }

    fn draw_item(&self, layer: &Layer, item: &Item, origin: Point, canvas: &mut Canvas) {
        if item.cell.is_some_and(|cell| self.has_lost(cell, None)) {
            return;
        }
        let tint = Color(layer.tint).alpha((f64::from(layer.tint[3]) * item.opacity) as u8);
        let position = origin + item.position.into();
        if !layer.repeats.contains(&true) {
            return self.draw_figure(item.figure, position, None, tint, canvas);
        }

        let [min, max] = self.placed.art.corners_of(item.figure, position);
        let size = Point::new(
            (max.x - min.x).max(MIN_REPEAT_PIXELS),
            (max.y - min.y).max(MIN_REPEAT_PIXELS),
        );
        let seen = canvas.bounds();
        let [repeats_across, repeats_down] = layer.repeats;
        for y in copies(position.y, size.y, seen.min.y..seen.max.y, repeats_down) {
            for x in copies(position.x, size.x, seen.min.x..seen.max.x, repeats_across) {
                self.draw_figure(item.figure, Point::new(x, y), Some(size), tint, canvas);
            }
        }
    }

    /// Without a `size`, the figure has its own.
    fn draw_figure(
        &self,
        figure: FigureId,
        position: Point,
        size: Option<Point>,
        tint: Color,
        canvas: &mut Canvas,
    ) {
        let art = &self.placed.art;
        let sheet = self.sheet(canvas);
        let milliseconds = u64::from(self.ticks) * 1000 / u64::from(TICKS_PER_SECOND);
        if let Some(index) = art.picture_index(figure, milliseconds)
            && let Some(&source) = sheet.rects.get(index)
        {
            let [min, max] = art.pictures[index].corners(position);
            let corners = [min, size.map_or(max, |size| min + size)];
            canvas.image(&sheet.image, source, corners, tint);
        }
    }
}

/// Where the copies of something start along one axis, to cover what is seen.
fn copies(start: f64, length: f64, seen: Range<i32>, repeats: bool) -> impl Iterator<Item = f64> {
    let seen_from = f64::from(seen.start);
    let (first, count) = if repeats {
        let first = seen_from - (seen_from - start).rem_euclid(length);
        (first, (seen.len() as f64 / length) as u32 + 2)
    } else {
        (start, 1)
    };
    (0..count).map(move |copy| first + f64::from(copy) * length)
}

/// The cells that are in both rectangles.
pub(crate) fn overlap(one: Rect, other: Rect) -> Rect {
    let min = Vec2::new(one.min.x.max(other.min.x), one.min.y.max(other.min.y));
    let max = Vec2::new(one.max.x.min(other.max.x), one.max.y.min(other.max.y));
    Rect { min, max }
}
