//! Converts Tiled's positions and sizes to cells. A pair of floats is an x and a y.

use reprise_engine::value::Rect;
use tiled::{ChunkData, Map, ObjectAlignment, TileLayer};

/// An object further out than this would be past the limit on a map's size anyway.
const MAX_DISTANCE_CELLS: f32 = 1e8;

pub(super) fn pixels_to_cells(map: &Map, [x, y]: [f32; 2]) -> [f32; 2] {
    let cells = [x / map.tile_width as f32, y / map.tile_height as f32];
    cells.map(|cells| cells.clamp(-MAX_DISTANCE_CELLS, MAX_DISTANCE_CELLS))
}

/// The areas in which a layer can have tiles: the whole of a finite layer, or else each chunk.
pub(super) fn stored_areas(layer: &TileLayer) -> Vec<Rect> {
    match layer {
        TileLayer::Finite(layer) => {
            vec![Rect::new(0, 0, layer.width() as i32, layer.height() as i32)]
        }
        TileLayer::Infinite(layer) => {
            let side = ChunkData::WIDTH as i32;
            let mut areas: Vec<Rect> = layer
                .chunks()
                .map(|((x, y), _)| Rect::new(x * side, y * side, side, side))
                .collect();
            // Chunks come in a hash map's order.
            areas.sort_by_key(|area| area.min);
            areas
        }
    }
}

/// The cells that an object takes, given its top left corner and its size in cells.
///
/// A tile fills the cells that the object mostly covers. An entity stands in the cell at the middle
/// of the object's bottom edge.
pub(super) fn object_area([x, y]: [f32; 2], [width, height]: [f32; 2], is_tile: bool) -> Rect {
    let foot_column = (x + width / 2.0).floor() as i32;
    let foot_row = (y + height - 0.25).floor() as i32;
    let left = x.round() as i32;
    let top = y.round() as i32;
    let columns = (x + width).round() as i32 - left;
    let rows = (y + height).round() as i32 - top;

    let fills_columns = is_tile && columns > 0;
    let fills_rows = is_tile && rows > 0;
    match (fills_columns, fills_rows) {
        (true, true) => Rect::new(left, top, columns, rows),
        (true, false) => Rect::new(left, foot_row, columns, 1),
        (false, true) => Rect::new(foot_column, top, 1, rows),
        (false, false) => Rect::new(foot_column, foot_row, 1, 1),
    }
}

/// Which point of a tile object its position is, in widths and heights from its top left.
pub(super) fn anchor(alignment: ObjectAlignment) -> [f32; 2] {
    use ObjectAlignment::*;
    let across = match alignment {
        Top | Center | Bottom => 0.5,
        TopRight | Right | BottomRight => 1.0,
        _ => 0.0,
    };
    let down = match alignment {
        TopLeft | Top | TopRight => 0.0,
        Left | Center | Right => 0.5,
        _ => 1.0,
    };
    [across, down]
}
