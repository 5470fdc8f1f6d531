//! The picture of a tile. Ground, ledges and pipes choose their edges from their neighbours.

use reprise_engine::draw::{Canvas, Color, Sprite};
use reprise_engine::value::{Name, Rect, Vec2};

use super::theme::{cell_hash, themed};
use crate::rules::grid::TILE;

/// The animations `ground` and `ledge` stand for the theme's own, such as `meadow_ground`.
pub(crate) const GROUND: Name = Name::new("ground");
const LEDGE: Name = Name::new("ledge");
const PIPE: Name = Name::new("pipe");

const HALF_TILE: i32 = TILE / 2;
/// Limits the search for the left end of a row of pipes.
const MAX_PIPE_ROW_CELLS: i32 = 16;

/// The frames of a theme's ground and back wall. Each quarter of a cell is cut from the frame that
/// fits its three neighbours.
mod frame {
    pub const OUTER_CORNERS: u32 = 0;
    pub const SIDES: u32 = 1;
    pub const TOP_AND_BOTTOM: u32 = 2;
    pub const INNER_CORNERS: u32 = 3;
    /// The interior frames, each repeated as often as it should be seen.
    pub const INTERIORS: [u32; 16] = [4, 4, 4, 4, 4, 4, 4, 4, 4, 5, 5, 5, 6, 6, 6, 7];
}

pub(super) const PLAIN_INTERIOR: u32 = frame::INTERIORS[0];

/// Whether a tile's animation stands for one of the theme's.
pub(super) fn is_themed(name: Name) -> bool {
    matches!(name, GROUND | LEDGE)
}

/// The tile sprites of one theme.
#[derive(Clone, Copy)]
pub(crate) struct TileArt {
    ground: Sprite,
    ledge: Sprite,
}

impl TileArt {
    pub fn new(theme: Name, canvas: &Canvas) -> Self {
        Self {
            ground: themed(theme, GROUND.as_str(), canvas),
            ledge: themed(theme, LEDGE.as_str(), canvas),
        }
    }

    /// The sprite of a tile on its own, as while it is dragged.
    pub fn standalone_sprite(self, name: Name) -> Sprite {
        match name {
            GROUND => self.ground,
            LEDGE => self.ledge,
            _ => Sprite::new(name),
        }
    }

    /// The sprite of any tile but ground, with the edges that fit its neighbours.
    pub fn connected_sprite(
        self,
        name: Name,
        cell: Vec2,
        animation_at: impl Fn(Vec2) -> Option<Name>,
    ) -> Sprite {
        let neighbour = |x, y| animation_at(cell + Vec2::new(x, y));
        match name {
            LEDGE => {
                let joins_left = matches!(neighbour(-1, 0), Some(LEDGE | GROUND));
                let joins_right = matches!(neighbour(1, 0), Some(LEDGE | GROUND));
                let frame = match (joins_left, joins_right) {
                    (false, false) => 0,
                    (false, true) => 1,
                    (true, true) => 2,
                    (true, false) => 3,
                };
                self.ledge.frame(frame)
            }
            PIPE => {
                // A pipe is two cells wide. Its frames are the shaft's halves and then the top's.
                let pipes_to_the_left = (1..=MAX_PIPE_ROW_CELLS)
                    .take_while(|distance| neighbour(-distance, 0) == Some(PIPE))
                    .count() as u32;
                let left_frame = if neighbour(0, -1) == Some(PIPE) { 0 } else { 2 };
                Sprite::new(PIPE).frame(left_frame + pipes_to_the_left % 2)
            }
            _ => Sprite::new(name),
        }
    }

    /// Draws a cell of ground, with the edges that fit its neighbours.
    pub fn draw_ground(
        self,
        cell: Vec2,
        is_ground: impl Fn(Vec2) -> bool,
        tint: Color,
        canvas: &mut Canvas,
    ) {
        draw_joined(self.ground.tinted(tint), cell, is_ground, canvas);
    }
}

/// Draws a cell of ground or of back wall, with an edge wherever it does not join its neighbour.
pub(super) fn draw_joined(
    sprite: Sprite,
    cell: Vec2,
    is_joined: impl Fn(Vec2) -> bool,
    canvas: &mut Canvas,
) {
    let joins = |x, y| is_joined(cell + Vec2::new(x, y));
    // A detail may span quarters, so only a cell that is interior all over gets one.
    let mut around = Rect::new(-1, -1, 3, 3).points();
    if around.all(|offset| joins(offset.x, offset.y)) {
        let interior = frame::INTERIORS[cell_hash(cell) as usize % frame::INTERIORS.len()];
        canvas.sprite(sprite.frame(interior), cell * TILE);
        return;
    }
    for quarter in Rect::new(0, 0, 2, 2).points() {
        let outward = quarter * 2 - Vec2::new(1, 1);
        let frame = match (joins(outward.x, 0), joins(0, outward.y)) {
            (false, false) => frame::OUTER_CORNERS,
            (false, true) => frame::SIDES,
            (true, false) => frame::TOP_AND_BOTTOM,
            (true, true) if !joins(outward.x, outward.y) => frame::INNER_CORNERS,
            (true, true) => PLAIN_INTERIOR,
        };
        let part = Rect::at(quarter * HALF_TILE, Vec2::new(HALF_TILE, HALF_TILE));
        canvas.sprite(sprite.frame(frame).part(part), cell * TILE + part.min);
    }
}
