//! The picture of a tile. Ground, ledges and pipes choose their edges from their neighbours.

use reprise_engine::draw::{Canvas, Color, Sprite};
use reprise_engine::value::{Name, Rect, Vec2};

use super::theme::{scatter, themed};
use crate::rules::grid::TILE;

/// The animations that stand for the theme's own.
pub(crate) const GROUND: Name = Name::new("ground");
const LEDGE: Name = Name::new("ledge");
const PIPE: Name = Name::new("pipe");

const HALF: i32 = TILE / 2;

/// The frames of a theme's ground. Each quarter of a cell is cut from the one that fits its three neighbours.
mod frame {
    pub const OUTER_CORNERS: u32 = 0;
    pub const SIDES: u32 = 1;
    pub const TOP_AND_BOTTOM: u32 = 2;
    pub const INNER_CORNERS: u32 = 3;
    /// Each as often as it should be seen.
    pub const INTERIORS: [u32; 16] = [4, 4, 4, 4, 4, 4, 4, 4, 4, 5, 5, 5, 6, 6, 6, 7];
}

pub(super) const PLAIN_INTERIOR: u32 = frame::INTERIORS[0];

#[derive(Clone, Copy)]
pub(crate) struct TileArt {
    ground: Sprite,
    ledge: Sprite,
}

impl TileArt {
    pub fn new(theme: Name, canvas: &Canvas) -> Self {
        let [ground, ledge] = [GROUND, LEDGE].map(|name| themed(theme, name.as_str(), canvas));
        Self { ground, ledge }
    }

    /// A tile on its own, as while it is dragged.
    pub fn lone(self, name: Name) -> Sprite {
        match name {
            GROUND => self.ground,
            LEDGE => self.ledge,
            _ => Sprite::new(name),
        }
    }

    /// For any tile but ground. `at` gives the animation of a cell.
    pub fn joined(self, name: Name, cell: Vec2, at: impl Fn(Vec2) -> Option<Name>) -> Sprite {
        let is =
            |x, y, names: &[Name]| at(cell + Vec2::new(x, y)).is_some_and(|it| names.contains(&it));
        match name {
            LEDGE => {
                let [left, right] = [-1, 1].map(|x| usize::from(is(x, 0, &[LEDGE, GROUND])));
                self.ledge.frame([[0, 1], [3, 2]][left][right])
            }
            PIPE => {
                let to_the_left = (1..=16).take_while(|x| is(-x, 0, &[PIPE])).count() as u32;
                Sprite::new(PIPE).frame(to_the_left % 2 + if is(0, -1, &[PIPE]) { 0 } else { 2 })
            }
            _ => Sprite::new(name),
        }
    }

    pub fn draw_ground(
        self,
        cell: Vec2,
        is_ground: impl Fn(Vec2) -> bool,
        tint: Color,
        canvas: &mut Canvas,
    ) {
        let (ground, joins) = (self.ground.tinted(tint), |x, y| {
            is_ground(cell + Vec2::new(x, y))
        });
        // A detail may span quarters, so only a cell that is interior all over gets one.
        if Rect::new(-1, -1, 3, 3).points().all(|to| joins(to.x, to.y)) {
            let interior = frame::INTERIORS[scatter(cell) as usize % frame::INTERIORS.len()];
            return canvas.sprite(ground.frame(interior), cell * TILE);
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
            let part = Rect::at(quarter * HALF, Vec2::new(HALF, HALF));
            canvas.sprite(ground.frame(frame).part(part), cell * TILE + part.min);
        }
    }
}
