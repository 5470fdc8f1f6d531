//! Everything that stops a body: the tiles, and the few entities that are solid or can be stood on.

use super::components::{BoundingBox, OneWay, Parts, Solid, Transform};
use super::{TILE, Tiles, feet_of};
use crate::engine::ecs::{Entity, With, World};
use crate::engine::value::{Rect, Vec2};

pub(super) const UP: Vec2 = Vec2::new(0, -1);
pub(super) const DOWN: Vec2 = Vec2::new(0, 1);

/// -1 is left, and 1 right.
pub(super) const fn sideways(side: i32) -> Vec2 {
    Vec2::new(side, 0)
}

#[derive(Clone, Copy)]
pub(super) struct Solids<'a> {
    pub tiles: Tiles<'a>,
    world: &'a World<Parts>,
    ignored: Option<Entity>,
}

impl<'a> Solids<'a> {
    pub fn new(tiles: Tiles<'a>, world: &'a World<Parts>) -> Self {
        Self { tiles, world, ignored: None }
    }

    pub fn ignoring(self, entity: Entity) -> Self {
        Self { ignored: Some(entity), ..self }
    }

    pub fn overlap(self, area: Rect) -> bool {
        self.tiles.solid_in(area).is_some() || self.blocks().any(|block| block.overlaps(area))
    }

    /// How much of a move along one axis a box can make.
    #[inline]
    pub fn sweep(self, area: Rect, direction: Vec2, distance: i32) -> i32 {
        if distance == 0 {
            return 0;
        }
        let stop = |free, block| gap(area, direction, block).map_or(free, |gap| gap.min(free));
        let free = self.blocks().fold(self.tiles.sweep(area, direction, distance), stop);
        if direction == DOWN { self.platforms().fold(free, stop) } else { free }
    }

    #[inline]
    pub fn support(self, area: Rect) -> bool {
        self.sweep(area, DOWN, 1) == 0
    }

    /// Where a box can stand clear of solids: here, or else in one of the nearest cells.
    pub fn clear_spot(self, bounds: BoundingBox, feet: Vec2) -> Vec2 {
        const REACH: i32 = 8;
        let cell = (feet + UP) / TILE;
        let is_clear = |&feet: &Vec2| !self.overlap(bounds.at(feet));
        let near = || nearest_cell(feet, REACH, |cell| is_clear(&feet_of(cell))).map(feet_of);
        // The sky over the map is always open.
        Some(feet).filter(is_clear).or_else(near).unwrap_or(feet_of(Vec2::new(cell.x, -1)))
    }

    #[inline]
    fn blocks(self) -> impl Iterator<Item = Rect> {
        let blocks = self.world.query::<With<(Entity, &Transform, &BoundingBox), Solid>>();
        blocks.filter(move |it| Some(it.0) != self.ignored).map(|(_, transform, bounds)| bounds.at(transform.position))
    }

    #[inline]
    fn platforms(self) -> impl Iterator<Item = Rect> {
        let platforms = self.world.query::<With<(Entity, &Transform, &BoundingBox), OneWay>>();
        platforms.filter(move |it| Some(it.0) != self.ignored).map(|(_, at, bounds)| bounds.at(at.position))
    }
}

/// How far a box can go in a direction before it meets another, if it ever does.
#[inline]
pub(super) fn gap(area: Rect, direction: Vec2, other: Rect) -> Option<i32> {
    let is_level = area.min.y < other.max.y && other.min.y < area.max.y;
    let is_plumb = area.min.x < other.max.x && other.min.x < area.max.x;
    let gap = match (direction.x, direction.y) {
        (1, _) if is_level => other.min.x - area.max.x,
        (-1, _) if is_level => area.min.x - other.max.x,
        (_, 1) if is_plumb => other.min.y - area.max.y,
        (_, -1) if is_plumb => area.min.y - other.max.y,
        _ => return None,
    };
    (gap >= 0).then_some(gap)
}

/// Of the cells within reach that fit, the one whose feet are nearest. Of two as near, the upper and then the left.
pub(super) fn nearest_cell(feet: Vec2, reach: i32, fits: impl Fn(Vec2) -> bool) -> Option<Vec2> {
    let around = Rect::at((feet + UP) / TILE, Vec2::new(1, 1)).grown(reach);
    let distance = |&cell: &Vec2| (feet_of(cell) - feet).x.pow(2) + (feet_of(cell) - feet).y.pow(2);
    around.points().filter(|&cell| fits(cell)).min_by_key(distance)
}
