//! A level's own art: layers of pictures, which an importer makes from another tool's map.
//!
//! No rule can read any of it. Lengths are in world pixels.

mod drawing;
mod packing;
mod sheet;

use std::num::NonZeroU32;
use std::sync::{Arc, OnceLock};

pub(crate) use drawing::{ArtFrame, overlap};
use reprise_engine::assets::Image;
use reprise_engine::draw::Point;
use reprise_engine::value::{Name, Rect, Vec2};
use serde::{Deserialize, Serialize};
use sheet::Sheet;
pub(crate) use sheet::resample;

use crate::rules::grid::TILE;

/// Pictures keep at most this many texels to a world pixel.
pub(crate) const MAX_DETAIL: i32 = 4;
/// The limit for all of an art's pictures together.
pub(crate) const MAX_PIXELS: usize = 48_000_000;

/// Art, and how it lies on one level.
#[derive(Serialize, Deserialize)]
pub(crate) struct PlacedArt {
    pub art: Arc<Art>,
    /// The level's cell that the art's top left is in.
    pub corner: Vec2,
    /// Whether the level was edited from the art's map, so that a tile which it lacks was erased.
    ///
    /// Otherwise the level is of an older map, or was read with other flags, and all the art stays.
    pub follows_edits: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Art {
    pub background: Option<[u8; 4]>,
    #[serde(with = "packing")]
    pub pictures: Vec<Picture>,
    pub figures: Vec<Figure>,
    /// From back to front.
    pub layers: Vec<Layer>,
    /// This layer and the later ones are drawn over the hero.
    pub first_front_layer: usize,
    /// Whether the ground has pictures here, so that the theme's plants and hills would not fit.
    pub has_terrain: bool,
    pub cells: Cells,
    /// One for each scale up to `MAX_DETAIL`, made when it is first drawn.
    #[serde(skip)]
    pub sheets: [OnceLock<Sheet>; MAX_DETAIL as usize],
}

/// A [`Point`] that can be saved.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Pair(pub f64, pub f64);

impl From<Point> for Pair {
    fn from(Point { x, y }: Point) -> Self {
        Self(x, y)
    }
}

impl From<Pair> for Point {
    fn from(Pair(x, y): Pair) -> Self {
        Self::new(x, y)
    }
}

/// An image, and the box that it is stretched over.
pub(crate) struct Picture {
    pub image: Image,
    /// From the top left of its cell, or from its item's position.
    pub offset: Pair,
    pub size: Pair,
}

/// One more than an index in `Art::figures`.
pub(crate) type FigureId = NonZeroU32;

/// A picture, or a loop of them.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Figure {
    /// The index of each picture, and the millisecond at which it ends.
    frames: Vec<(usize, u32)>,
}

impl Figure {
    pub fn add_frame(&mut self, picture: usize, milliseconds: u32) {
        let end = self.length().saturating_add(milliseconds);
        self.frames.push((picture, end));
    }

    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    fn length(&self) -> u32 {
        self.frames.last().map_or(0, |&(_, end)| end)
    }

    fn picture_at(&self, milliseconds: u64) -> Option<usize> {
        let index = match milliseconds.checked_rem(self.length().into()) {
            Some(time) => self
                .frames
                .partition_point(|&(_, end)| u64::from(end) <= time),
            None => 0,
        };
        Some(self.frames.get(index)?.0)
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Layer {
    pub tint: [u8; 4],
    pub offset: Pair,
    /// The share of the camera's movement by which the layer scrolls.
    pub parallax: Pair,
    /// The layer is in its own place when the middle of the screen is here.
    pub parallax_origin: Pair,
    /// Whether the columns and the rows are drawn from last to first.
    pub is_reversed: [bool; 2],
    /// Whether the items repeat across and down.
    pub repeats: [bool; 2],
    /// In order of their corners.
    pub chunks: Vec<Chunk>,
    pub items: Vec<Item>,
}

impl Layer {
    pub fn has_parallax(&self) -> bool {
        Point::from(self.parallax) != Point::new(1.0, 1.0)
    }

    /// The offset, in whole cells.
    pub fn shift_cells(&self) -> Vec2 {
        let rounded = |pixels: f64| (pixels / f64::from(TILE)).round() as i32;
        Vec2::new(rounded(self.offset.0), rounded(self.offset.1))
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty() && self.cells().next().is_none()
    }

    /// Each cell of the layer's own grid that has a figure.
    pub fn cells(&self) -> impl Iterator<Item = (Vec2, FigureId)> {
        let chunks = self.chunks.iter();
        let cells = chunks.flat_map(|chunk| chunk.area.points().zip(&chunk.figures));
        cells.filter_map(|(cell, &id)| Some((cell, FigureId::new(id)?)))
    }
}

/// A rectangle of a layer's grid.
#[derive(Serialize, Deserialize)]
pub(crate) struct Chunk {
    area: Rect,
    /// Row by row, with 0 for no figure.
    figures: Vec<u32>,
}

impl Chunk {
    pub fn new(area: Rect, figures: impl Iterator<Item = Option<FigureId>>) -> Self {
        Self {
            area,
            figures: figures.map(|id| id.map_or(0, FigureId::get)).collect(),
        }
    }
}

/// A figure that is off the grid.
#[derive(Serialize, Deserialize)]
pub(crate) struct Item {
    pub figure: FigureId,
    pub position: Pair,
    pub opacity: f64,
    /// The cell whose tile it is the picture of, and goes when that goes.
    pub cell: Option<Vec2>,
}

/// What shows one of the level's tiles.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shown {
    ByTheme,
    /// By the figure in the same cell of this layer, which goes when the tile goes.
    ByLayer(u16),
    /// By an item, or by nothing because the tile is meant to be invisible.
    Elsewhere,
}

/// The tiles that the level had when it was imported, and what shows each.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Cells {
    pub size: Vec2,
    /// The different tiles, each with the layer that shows it. `None` is for `Shown::Elsewhere`.
    kinds: Vec<(Name, Option<u16>)>,
    /// Row by row: one more than an index in `kinds`, or 0 if the art shows no tile there.
    numbers: Vec<u32>,
}

impl Cells {
    pub fn new(size: Vec2, tiles: impl Iterator<Item = (Option<Name>, Shown)>) -> Self {
        let mut cells = Self {
            size,
            ..Self::default()
        };
        let mut numbers = rustc_hash::FxHashMap::default();
        for tile in tiles {
            let kind = match tile {
                (Some(name), Shown::ByLayer(layer)) => (name, Some(layer)),
                (Some(name), Shown::Elsewhere) => (name, None),
                _ => {
                    cells.numbers.push(0);
                    continue;
                }
            };
            let number = *numbers.entry(kind).or_insert_with(|| {
                cells.kinds.push(kind);
                cells.kinds.len() as u32
            });
            cells.numbers.push(number);
        }
        cells
    }

    fn get(&self, cell: Vec2) -> Option<(Name, Option<u16>)> {
        let number = *in_grid(&self.numbers, Rect::at(Vec2::ZERO, self.size), cell)?;
        self.kinds.get(number.checked_sub(1)? as usize).copied()
    }
}

impl Art {
    /// The top left and bottom right of a figure's first picture.
    pub fn corners_of(&self, figure: FigureId, position: Point) -> [Point; 2] {
        let picture = self
            .picture_index(figure, 0)
            .map(|index| &self.pictures[index]);
        picture.map_or([position; 2], |picture| picture.corners(position))
    }

    /// Art from a page may be damaged, so this finds only what exists.
    fn picture_index(&self, figure: FigureId, milliseconds: u64) -> Option<usize> {
        let figure = self.figures.get(figure.get() as usize - 1)?;
        let index = figure.picture_at(milliseconds)?;
        (index < self.pictures.len()).then_some(index)
    }
}

impl Picture {
    fn corners(&self, position: Point) -> [Point; 2] {
        let min = position + self.offset.into();
        [min, min + self.size.into()]
    }
}

impl PlacedArt {
    /// The tile that the art has a picture of in one of the level's cells.
    pub fn tile_in(&self, cell: Vec2) -> Option<Name> {
        Some(self.art.cells.get(cell - self.corner)?.0)
    }
}

/// The value for a cell, in a list that covers `area` row by row.
fn in_grid<T>(values: &[T], area: Rect, cell: Vec2) -> Option<&T> {
    let offset = cell - area.min;
    let index = i64::from(offset.y) * i64::from(area.size().x) + i64::from(offset.x);
    let value = values.get(usize::try_from(index).ok()?);
    value.filter(|_| area.contains(cell))
}
