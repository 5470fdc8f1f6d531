//! Cuts tiles out of their images, and bakes in their flips and rotation.

use std::rc::Rc;

use reprise_engine::assets::Image;
use reprise_engine::draw::Point;
use reprise_engine::value::{Rect, Vec2};
use rustc_hash::FxHashMap;

use super::images::Images;
use crate::art::{Figure, FigureId, MAX_DETAIL, MAX_PIXELS, Picture, resample};
use crate::import::Warnings;
use crate::import::tiled::Analysis;
use crate::import::tiled::geometry::{Parallelogram, bounding_box, divide, multiply, times};
use crate::import::tiled::map::{ImageRef, Map, Object, TileRef, Tileset};
use crate::rules::grid::TILE;

const MAX_FRAMES: usize = 200_000;
/// Once so many texels have been read, shrinking no longer averages them.
const MAX_SAMPLES: f64 = 60e6;

/// A tile, with an object's width, height and rotation as bits, so that they can be hashed.
type Key = (TileRef, Option<[u64; 3]>);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum TilesetArt {
    /// It is the game's own, so the theme draws its tiles.
    Bundled,
    /// It only marks things for its game.
    Hidden,
    /// None of its tiles has been cut, perhaps because its image is missing.
    Unused,
    Shown,
}

pub(super) struct Figures<'a, 'w> {
    map: &'a Map,
    images: Images<'a>,
    warnings: &'a mut Warnings<'w>,
    pub pictures: Vec<Picture>,
    pub figures: Vec<Figure>,
    /// What has become of each tileset.
    pub tilesets: Vec<TilesetArt>,
    known_pictures: FxHashMap<Key, Option<usize>>,
    known_figures: FxHashMap<Key, Option<FigureId>>,
    pixel_count: usize,
    sample_count: f64,
    frame_count: usize,
}

impl<'a, 'w> Figures<'a, 'w> {
    pub fn new(analysis: &'a Analysis, images: Images<'a>, warnings: &'a mut Warnings<'w>) -> Self {
        let map = &analysis.map;
        let kind_of = |tileset: &Tileset| {
            if tileset.is_bundled() {
                TilesetArt::Bundled
            } else if analysis.conventions.is_of_markers(&tileset.name) {
                TilesetArt::Hidden
            } else {
                TilesetArt::Unused
            }
        };
        Self {
            map,
            images,
            warnings,
            pictures: Vec::new(),
            figures: Vec::new(),
            tilesets: map.tilesets.all.iter().map(kind_of).collect(),
            known_pictures: FxHashMap::default(),
            known_figures: FxHashMap::default(),
            pixel_count: 0,
            sample_count: 0.0,
            frame_count: 0,
        }
    }

    /// The figure of a tile in a cell, or as an object. There is none if its image is missing.
    pub fn of_tile(&mut self, tile: TileRef, object: Option<&Object>) -> Option<FigureId> {
        if matches!(
            self.tilesets[tile.tileset],
            TilesetArt::Bundled | TilesetArt::Hidden
        ) {
            return None;
        }
        let key = key_of(tile, object);
        if let Some(&known) = self.known_figures.get(&key) {
            return known;
        }
        let definition = self.map.tilesets.tile(tile);
        let frames = match definition.map(|tile| &tile.animation) {
            Some(frames) if !frames.is_empty() => frames,
            _ => &[(tile.id, 0)][..],
        };
        self.frame_count += frames.len();
        let mut figure = Figure::default();
        if self.is_within_limits() {
            for &(id, milliseconds) in frames {
                if let Some(picture) = self.picture_of(TileRef { id, ..tile }, object) {
                    figure.add_frame(picture, milliseconds);
                }
            }
        }
        let id = self.add_figure(figure);
        if id.is_some() {
            self.tilesets[tile.tileset] = TilesetArt::Shown;
        }
        self.known_figures.insert(key, id);
        id
    }

    /// The figure of an image layer.
    pub fn of_image(&mut self, image: &ImageRef) -> Option<FigureId> {
        let image = self.images.get(image, self.warnings)?;
        let place = Parallelogram::upright(Point::default(), image.size().into());
        let mut figure = Figure::default();
        let picture = self.bake(&image, Rect::at(Vec2::ZERO, image.size()), place)?;
        figure.add_frame(picture, 0);
        self.add_figure(figure)
    }

    fn add_figure(&mut self, figure: Figure) -> Option<FigureId> {
        if figure.is_empty() {
            return None;
        }
        self.figures.push(figure);
        FigureId::new(self.figures.len() as u32)
    }

    fn picture_of(&mut self, tile: TileRef, object: Option<&Object>) -> Option<usize> {
        let key = key_of(tile, object);
        if let Some(&known) = self.known_pictures.get(&key) {
            return known;
        }
        let picture = self.find_source(tile).and_then(|(image, source)| {
            let place = self.place_of(tile, object, source.size().into());
            self.bake(&image, source, place)
        });
        self.known_pictures.insert(key, picture);
        picture
    }

    /// A tile's image, and where in that it is.
    fn find_source(&mut self, tile: TileRef) -> Option<(Rc<Image>, Rect)> {
        let tileset = &self.map.tilesets.all[tile.tileset];
        if let Some(definition) = self.map.tilesets.tile(tile)
            && let Some(image) = &definition.image
        {
            let image = self.images.get(image, self.warnings)?;
            let whole = Rect::at(Vec2::ZERO, image.size());
            let part = definition.part.filter(|&part| whole.union(part) == whole);
            return Some((image, part.unwrap_or(whole)));
        }
        // As in Tiled, the image decides how many columns there are.
        let image = self.images.get(tileset.image.as_ref()?, self.warnings)?;
        let step = tileset.tile_size + Vec2::new(tileset.spacing, tileset.spacing);
        let count = |pixels: i32, step| (pixels - tileset.margin + tileset.spacing) / step;
        let columns = count(image.size().x, step.x);
        let rows = count(image.size().y, step.y);
        let id = i32::try_from(tile.id).ok()?;
        if columns < 1 || id / columns >= rows {
            return None;
        }
        let x = tileset.margin + id % columns * step.x;
        let y = tileset.margin + id / columns * step.y;
        Some((image, Rect::at(Vec2::new(x, y), tileset.tile_size)))
    }

    fn place_of(&self, tile: TileRef, object: Option<&Object>, size: Point) -> Parallelogram {
        let tileset = &self.map.tilesets.all[tile.tileset];
        let mut place = match object {
            Some(object) => Parallelogram::of_object(self.map, object, size),
            None => Parallelogram::of_tile(self.map, tile, size),
        };
        if tileset.keeps_aspect {
            place = place.fitted_to(size);
        }
        let stretch = divide(place.side_lengths(), size);
        place.moved(multiply(tileset.offset, stretch))
    }

    /// Draws `source` over `place`, with the detail that it has or that a large window can show.
    fn bake(&mut self, image: &Image, source: Rect, place: Parallelogram) -> Option<usize> {
        let [min, max] = bounding_box(&place.corners());
        let extent = max - min;
        let source_size = Point::from(source.size());
        let world_size = to_world(self.map, extent);
        // A side of the source may run along either axis, or between them.
        let natural = place.bounding_size_with_sides(source_size);
        let texels = |natural: f64, world: f64| {
            let wanted = natural.min(world * f64::from(MAX_DETAIL)).round();
            (wanted as i32).clamp(1, Image::MAX_SIDE)
        };
        let size = Vec2::new(
            texels(natural.x, world_size.x),
            texels(natural.y, world_size.y),
        );
        self.pixel_count += (size.x * size.y) as usize;
        if !(natural.x + natural.y).is_finite() || !self.is_within_limits() {
            return None;
        }

        self.sample_count += natural.x * natural.y;
        let sampled = if self.sample_count <= MAX_SAMPLES {
            natural
        } else {
            size.into()
        };
        let image = resample(size, sampled, |shares| {
            let inside = multiply(place.shares_at(min + multiply(shares, extent)), source_size);
            let texel = source.min + inside.pixel();
            if !source.contains(texel) {
                return [0; 4];
            }
            image.row(texel.y)[texel.x as usize]
        });
        self.pictures.push(Picture {
            image,
            offset: to_world(self.map, min).into(),
            size: world_size.into(),
        });
        Some(self.pictures.len() - 1)
    }

    fn is_within_limits(&mut self) -> bool {
        let is_within = self.pixel_count <= MAX_PIXELS && self.frame_count <= MAX_FRAMES;
        if !is_within {
            self.warnings.add_unplaced(format!(
                "some tiles are not shown, since those in use are past the limit of \
                 {MAX_PIXELS} pixels or {MAX_FRAMES} frames"
            ));
        }
        is_within
    }
}

fn key_of(tile: TileRef, object: Option<&Object>) -> Key {
    let numbers = object.map(|object| [object.size.x, object.size.y, object.degrees]);
    (tile, numbers.map(|numbers| numbers.map(f64::to_bits)))
}

/// Converts the map's pixels to the world's.
pub(super) fn to_world(map: &Map, point: Point) -> Point {
    times(divide(point, map.cell_size), TILE.into())
}
