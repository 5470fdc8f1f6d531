//! Works out which of the level's tiles the map has pictures of. The theme draws the others.

use std::collections::BTreeMap;

use reprise_engine::draw::Point;
use reprise_engine::value::{Name, Rect, Vec2};
use rustc_hash::FxHashMap;

use super::figures::TilesetArt;
use crate::art::{Art, Cells, FigureId, Layer, Shown, overlap};
use crate::import::tiled::Analysis;
use crate::import::tiled::collect::Source;
use crate::import::tiled::geometry::{box_area, times};
use crate::import::tiled::layout::Layout;
use crate::import::tiled::map::Content;
use crate::import::tiled::meaning::{GROUND, LEDGE};
use crate::rules::components::Pickup;
use crate::rules::grid::TILE;

/// If this share of the terrain has pictures, then the rest is meant to be invisible.
const PICTURED_SHARE: f64 = 0.2;
/// A layer of so few different tiles that covers this share of the level is a plain backdrop.
const BACKDROP_SHARE: f64 = 0.85;
const MAX_BACKDROP_TILES: usize = 3;
/// Limits the time that many large pictures on one spot can take.
const MAX_ITEM_CELLS: usize = 16_000_000;

/// The topmost tile that is drawn in a cell, with the index of its layer.
type Top = Option<(u16, FigureId)>;

/// Where each object is among its layer's items, by the layer's index and the object's.
pub(super) type ItemIndices = FxHashMap<(usize, usize), usize>;

/// Fills in `art.cells`, and ties each object to the cell that it stands for.
pub(super) fn match_to_level(
    analysis: &Analysis,
    item_indices: &ItemIndices,
    tilesets: &[TilesetArt],
    art: &mut Art,
) {
    let layout = &analysis.layout;
    let tops = find_tops(analysis, art);
    let telling = telling_figures(analysis, &tops);
    let is_drawn_by_own_layer = cells_drawn_by_own_layer(analysis, art);

    // `None` is for terrain that has no picture, and may or may not be meant to.
    let find = |index: usize, cell: Vec2| {
        let Some(tile) = layout.tile_at(cell) else {
            return Some(Shown::ByTheme);
        };
        let source = &tile.source;
        if lacks_picture(analysis, source, tilesets) {
            return Some(Shown::ByTheme);
        }
        if item_of(source, item_indices).is_some() {
            return Some(Shown::Elsewhere);
        }
        if source.object.is_none() && is_drawn_by_own_layer[index] {
            return Some(Shown::ByLayer(source.layer as u16));
        }
        match tops[index] {
            Some((layer, _)) if is_terrain(tile.prefab) => Some(Shown::ByLayer(layer)),
            Some((layer, top)) if telling.get(&top) == Some(&tile.prefab) => {
                Some(Shown::ByLayer(layer))
            }
            _ => (!is_terrain(tile.prefab)).then_some(Shown::ByTheme),
        }
    };
    let cells = layout.area().points().enumerate();
    let found: Vec<_> = cells.map(|(index, cell)| find(index, cell)).collect();

    tie_items_to_cells(layout, item_indices, art);
    art.has_terrain = has_terrain(analysis, &found, art);
    let unpictured = if art.has_terrain {
        Shown::Elsewhere
    } else {
        Shown::ByTheme
    };
    let shown = found.into_iter().map(|shown| shown.unwrap_or(unpictured));
    let prefab_at = |cell| Some(layout.tile_at(cell)?.prefab);
    let prefabs = layout.area().points().map(prefab_at);
    art.cells = Cells::new(layout.bounds.size(), prefabs.zip(shown));
}

fn item_of(source: &Source, item_indices: &ItemIndices) -> Option<usize> {
    item_indices.get(&(source.layer, source.object?)).copied()
}

/// An object that has become one cell's tile loses its picture when that tile goes.
fn tie_items_to_cells(layout: &Layout, item_indices: &ItemIndices, art: &mut Art) {
    for cell in layout.area().points() {
        if let Some(tile) = layout.tile_at(cell)
            && tile.area.size() == Vec2::new(1, 1)
            && let Some(item) = item_of(&tile.source, item_indices)
        {
            art.layers[tile.source.layer].items[item].cell = Some(cell);
        }
    }
}

/// Whether something is a tile that would be seen in Tiled, but has no picture here.
fn lacks_picture(analysis: &Analysis, source: &Source, tilesets: &[TilesetArt]) -> bool {
    let is_visible = analysis.map.layers[source.layer].style.is_visible;
    let tileset = source.tileset.map(|index| tilesets[index]);
    is_visible && matches!(tileset, Some(TilesetArt::Bundled | TilesetArt::Unused))
}

fn has_terrain(analysis: &Analysis, found: &[Option<Shown>], art: &Art) -> bool {
    let layout = &analysis.layout;
    let is_under_item = cells_under_items(analysis, art);
    let mut terrain_count = 0.0;
    let mut pictured_count = 0.0;
    for (index, cell) in layout.area().points().enumerate() {
        if layout
            .tile_at(cell)
            .is_some_and(|tile| is_terrain(tile.prefab))
        {
            let is_pictured = found[index].map_or(is_under_item[index], |by| by != Shown::ByTheme);
            terrain_count += 1.0;
            pictured_count += f64::from(is_pictured);
        }
    }
    pictured_count >= terrain_count * PICTURED_SHARE
}

fn is_terrain(prefab: Name) -> bool {
    prefab == GROUND || prefab == LEDGE
}

fn cells_in_level(layer: &Layer) -> impl Iterator<Item = (Vec2, FigureId)> {
    let shift = layer.shift_cells();
    let cells = layer.cells();
    cells.map(move |(cell, figure)| (cell + shift, figure))
}

/// Whether each cell has a figure on the layer that its tile comes from.
fn cells_drawn_by_own_layer(analysis: &Analysis, art: &Art) -> Vec<bool> {
    let layout = &analysis.layout;
    let mut is_drawn = vec![false; layout.cell_count()];
    for (layer_index, layer) in art.layers.iter().enumerate() {
        for (cell, _) in cells_in_level(layer) {
            if let Some((index, tile)) = layout.index(cell).zip(layout.tile_at(cell)) {
                is_drawn[index] |= tile.source.layer == layer_index;
            }
        }
    }
    is_drawn
}

fn find_tops(analysis: &Analysis, art: &Art) -> Vec<Top> {
    let layout = &analysis.layout;
    let mut tops = vec![None; layout.cell_count()];
    for (index, layer) in art.layers.iter().enumerate() {
        if layer.has_parallax() {
            continue;
        }
        let sky = sky_of(layer, tops.len());
        for (cell, figure) in cells_in_level(layer).filter(|&(_, figure)| Some(figure) != sky) {
            if let Some(cell_index) = layout.index(cell) {
                tops[cell_index] = Some((index as u16, figure));
            }
        }
    }
    tops
}

/// The commonest figure of a layer that fills the level with a few.
fn sky_of(layer: &Layer, level_cells: usize) -> Option<FigureId> {
    let mut counts: BTreeMap<FigureId, usize> = BTreeMap::new();
    for (_, figure) in layer.cells() {
        *counts.entry(figure).or_default() += 1;
        if counts.len() > MAX_BACKDROP_TILES {
            return None;
        }
    }
    let total: usize = counts.values().sum();
    let (commonest, _) = counts.into_iter().max_by_key(|&(_, count)| count)?;
    (total as f64 >= level_cells as f64 * BACKDROP_SHARE).then_some(commonest)
}

/// The figures that are mostly seen where one prefab is, such as lava under a hazard's rectangle.
fn telling_figures(analysis: &Analysis, tops: &[Top]) -> FxHashMap<FigureId, Name> {
    let layout = &analysis.layout;
    let mut totals: FxHashMap<FigureId, usize> = FxHashMap::default();
    let mut counts: FxHashMap<(FigureId, Name), usize> = FxHashMap::default();
    for (cell, top) in layout.area().points().zip(tops) {
        let Some((_, figure)) = *top else { continue };
        *totals.entry(figure).or_default() += 1;
        if let Some(tile) = layout.tile_at(cell) {
            *counts.entry((figure, tile.prefab)).or_default() += 1;
        }
    }
    // A coin that hangs before a rare tile is still a coin.
    let is_pickup = |name| {
        let prefab = analysis.defaults.prefab(name);
        prefab.is_some_and(|prefab| prefab.has::<Pickup>())
    };
    let is_telling = |&((figure, name), count): &((FigureId, Name), usize)| {
        2 * count > totals[&figure] && !is_pickup(name)
    };
    let telling = counts.into_iter().filter(is_telling);
    telling.map(|(pair, _)| pair).collect()
}

/// Whether each cell has an object's picture over it, or an image that is no background.
fn cells_under_items(analysis: &Analysis, art: &Art) -> Vec<bool> {
    let layout = &analysis.layout;
    let area = layout.area();
    let mut is_covered = vec![false; layout.cell_count()];
    let mut cells_left = MAX_ITEM_CELLS;
    for (layer, source) in art.layers.iter().zip(&analysis.map.layers) {
        let is_background = matches!(source.content, Content::Image { .. })
            && analysis.conventions.means_picture(source.name());
        if is_background || layer.has_parallax() || layer.repeats.contains(&true) {
            continue;
        }
        for item in &layer.items {
            let corners = art.corners_of(
                item.figure,
                Point::from(layer.offset) + item.position.into(),
            );
            let cells: Rect = box_area(corners.map(to_cells));
            for cell in overlap(cells, area).points().take(cells_left) {
                is_covered[layout.index(cell).expect("it is in the area")] = true;
                cells_left -= 1;
            }
        }
    }
    is_covered
}

fn to_cells(world: Point) -> Point {
    let cells = times(world, 1.0 / f64::from(TILE));
    Point::new(cells.x.clamp(-1e8, 1e8), cells.y.clamp(-1e8, 1e8))
}
